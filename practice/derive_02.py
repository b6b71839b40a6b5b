"""Derivation questions for chapter 2."""

from coursetools.practice.derivation import Derivation, Slip, Step

LIKELIHOOD_SECTION = (2, "One number carries the data")
KERNEL_SECTION = (2, "The inverse gamma distribution")
SYMBOLS = r"""
    use sample
    use variance-prior
    w = \sum (y_i - \mu)^2/n
"""
DATA_DESCRIPTION = (
    r"You have $n$ values $y_i \sim \mathrm{N}(\mu, \sigma^2)$, where $\mu$ is known. Their mean "
    r"squared error is $w = \frac1n \sum (y_i - \mu)^2$. "
)

DERIVATIONS = [
    Derivation(
        name="known-mean-update",
        title="the update when the mean is known",
        section="The update",
        text=DATA_DESCRIPTION + r"The prior is $\sigma^2 \sim \mathrm{IG}(\alpha_0, \beta_0)$.",
        symbols=SYMBOLS,
        steps=[
            Step(
                ask=r"Write the likelihood as a function of $\sigma^2$.",
                line=r"p(y \mid \sigma^2) \propto (\sigma^2)^{-n/2} e^{-nw/(2\sigma^2)}",
                why=r"The factor in front of each density holds $\sigma^2$, so this time it stays.",
                slips=[
                    Slip(
                        "if the factor in front is dropped as it was in chapter 1. It depends on "
                        "σ², and that is the variable here",
                        r"e^{-nw/(2\sigma^2)}",
                        LIKELIHOOD_SECTION,
                    ),
                    Slip(
                        "if the factor in front is counted once, and not n times",
                        r"e^{-nw/(2\sigma^2)}/\sigma",
                        LIKELIHOOD_SECTION,
                    ),
                ],
            ),
            Step(
                ask="Multiply by the prior.",
                line=r"p(\sigma^2 \mid y) \propto (\sigma^2)^{-(\alpha_0 + n/2 + 1)} "
                r"\exp\left\{-\frac{\beta_0 + nw/2}{\sigma^2}\right\}",
                why="Powers add, and so do exponents.",
                slips=[
                    Slip(
                        "if the prior's power is taken as α₀, and not α₀ + 1",
                        r"(\sigma^2)^{-(\alpha_0 + n/2)} e^{-(\beta_0 + nw/2)/\sigma^2}",
                        KERNEL_SECTION,
                    ),
                    Slip("if the prior is left out", r"\sigma^{-n} e^{-nw/(2\sigma^2)}"),
                ],
            ),
            Step(
                ask=r"That is the kernel of $\mathrm{IG}(\alpha_n, \beta_n)$. Read off the shape.",
                line=r"\alpha_n = \alpha_0 + n/2",
                aliases=["shape"],
                why="Each observation adds a half.",
                slips=[
                    Slip(
                        "if the power is read as αₙ, and not αₙ + 1",
                        r"\alpha_n + 1",
                        KERNEL_SECTION,
                    ),
                    Slip("if the half is lost", r"\alpha_0 + n"),
                ],
            ),
            Step(
                ask="And the scale.",
                line=r"\beta_n = \beta_0 + nw/2",
                aliases=["scale"],
                why="Each observation adds half of its squared error.",
                slips=[
                    Slip("if the half is lost", r"\beta_0 + nw"),
                    Slip("if n is left out", r"\beta_0 + w/2"),
                ],
            ),
        ],
    ),
    Derivation(
        name="prior-on-the-precision",
        title="a prior on the precision",
        section="The inverse gamma distribution",
        text=DATA_DESCRIPTION
        + r"Work with the precision, $\lambda = 1/\sigma^2$. Its prior is gamma, with "
        r"density proportional to $\lambda^{\alpha_0 - 1} e^{-\beta_0\lambda}$.",
        symbols=SYMBOLS
        + r"""
            \lambda \sim \mathrm{Gamma}(\alpha_0, \beta_0)
            \sigma^2 = 1/\lambda
        """,
        steps=[
            Step(
                ask=r"Write the likelihood as a function of $\lambda$.",
                line=r"p(y \mid \lambda) \propto \lambda^{n/2} e^{-nw\lambda/2}",
                why="A likelihood is a density of the data, so it needs no stretching factor.",
                without=r"\sigma",
                slips=[
                    Slip(
                        "if the factor in front is dropped. It depends on λ, and that is the "
                        "variable here",
                        r"e^{-nw\lambda/2}",
                        LIKELIHOOD_SECTION,
                    ),
                    Slip("if the power keeps its minus sign", r"\lambda^{-n/2} e^{-nw\lambda/2}"),
                ],
            ),
            Step(
                ask="Multiply by the prior.",
                line=r"p(\lambda \mid y) \propto "
                r"\lambda^{\alpha_0 + n/2 - 1} e^{-(\beta_0 + nw/2)\lambda}",
                why="It is a gamma kernel again, so this prior is conjugate too.",
                without=r"\sigma",
                slips=[
                    Slip(
                        "if 1/λ is put into the density of σ² with no stretching factor",
                        r"\lambda^{\alpha_0 + n/2 + 1} e^{-(\beta_0 + nw/2)\lambda}",
                    )
                ],
            ),
            Step(
                ask="A gamma's mean is its shape over its rate. Find the posterior mean.",
                line=r"\mathrm{E}[\lambda \mid y] = \frac{\alpha_0 + n/2}{\beta_0 + nw/2}",
                aliases=["alpha_n/beta_n"],
                why="With much data it tends to $1/w$.",
                slips=[
                    Slip(
                        "if the power of λ is read as the shape, or the mean of σ² is inverted",
                        r"(\alpha_n - 1)/\beta_n",
                    ),
                    Slip("if the rate is taken for a scale", r"\alpha_n\beta_n"),
                ],
            ),
        ],
    ),
]
