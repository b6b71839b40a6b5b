"""Derivation questions for chapter 16."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="waiting-times",
        title="a conjugate prior for waiting times",
        section="Counts of rare events",
        text=r"You time $n$ independent gaps between buses, and their mean is $\bar y$. Each gap "
        r"$y_i$ has the exponential density $\lambda e^{-\lambda y_i}$. Your prior is "
        r"$\lambda \sim \mathrm{Gamma}(\alpha_0, \beta_0)$.",
        symbols=r"""
            n: one of 2, 3, 4
            i: index to n
            data y
            \alpha_0: positive, 2 to 4
            \beta_0: positive
            \lambda \sim \mathrm{Gamma}(\alpha_0, \beta_0)
            y_i, \tilde y \sim \mathrm{Exponential}(\lambda)
            \bar y = \sum y_i/n
            \beta_n = \mathrm{E}[\lambda \mid y]/\mathrm{Var}[\lambda \mid y]
            \alpha_n = \beta_n \mathrm{E}[\lambda \mid y]
        """,
        steps=[
            Step(
                ask=r"Multiply the likelihood by the prior, and keep what depends on $\lambda$.",
                line=r"p(\lambda \mid y) \propto "
                r"\lambda^{\alpha_0 + n - 1} e^{-(\beta_0 + n\bar y)\lambda}",
                why=r"Each gap brings one factor $\lambda$, and adds its length to the exponent.",
                slips=[
                    Slip(
                        "if the λ in front of each density is dropped",
                        r"\lambda^{\alpha_0 - 1} e^{-(\beta_0 + n\bar y)\lambda}",
                    ),
                    Slip("if the prior is left out", r"\lambda^n e^{-n\bar y\lambda}"),
                ],
            ),
            Step(
                ask=r"That is the kernel of $\mathrm{Gamma}(\alpha_n, \beta_n)$. Find $\alpha_n$.",
                line=r"\alpha_n = \alpha_0 + n",
                aliases=["shape"],
                why="As with counts, it grows by the number of events.",
                slips=[
                    Slip("if the power is read as αₙ, and not αₙ − 1", r"\alpha_n - 1"),
                    Slip("with the update for Poisson counts", r"\alpha_0 + n\bar y"),
                ],
            ),
            Step(
                ask=r"Find $\beta_n$.",
                line=r"\beta_n = \beta_0 + n\bar y",
                aliases=["rate"],
                why="As with counts, it grows by the time spent watching.",
                slips=[
                    Slip("with the update for Poisson counts", r"\beta_0 + n"),
                    Slip("if n is left out", r"\beta_0 + \bar y"),
                ],
            ),
            Step(
                ask=r"Average the density of the next gap, $\tilde y$, over the posterior. Keep "
                r"what depends on $\tilde y$.",
                line=r"p(\tilde y \mid y) \propto (\beta_n + \tilde y)^{-(\alpha_n + 1)}",
                why="The integrand is a gamma kernel. The tail is heavier than any exponential's.",
                marks=2,
                slips=[
                    Slip("if the posterior mean is plugged in", r"e^{-\alpha_n\tilde y/\beta_n}"),
                    Slip(
                        "if the λ in front of the new density is dropped",
                        r"(\beta_n + \tilde y)^{-\alpha_n}",
                    ),
                ],
            ),
        ],
    ),
]
