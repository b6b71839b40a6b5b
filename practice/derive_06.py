"""Derivation questions for chapter 6."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="one-more-midge",
        title="one more midge",
        section="Doing it with your own data",
        text=r"After nine midges, the posterior is "
        r"$\mathrm{NIG}(\mu_n, \kappa_n, \alpha_n, \beta_n)$. A tenth wing arrives, "
        r"of length $x \sim \mathrm{N}(\mu, \sigma^2)$. Update without the first nine lengths.",
        symbols=r"""
            y, \mu_n: real
            \kappa_n: positive, 1.5 to 4
            \alpha_n, \beta_n: positive, 3.2 to 4.4
            \sigma^2 \sim \mathrm{IG}(\alpha_n, \beta_n)
            \mu \sim \mathrm{N}(\mu_n, \sigma^2/\kappa_n)
            x \sim \mathrm{N}(\mu, \sigma^2)
            B = \mathrm{E}[1/\sigma^2 \mid x]/\mathrm{Var}[1/\sigma^2 \mid x]
        """,
        steps=[
            Step(
                ask="The old posterior is the new prior. Multiply it by the new wing's density.",
                line=r"p(\mu, \sigma^2 \mid y, x) \propto (\sigma^2)^{-(\alpha_n + 2)} "
                r"\exp\left\{-\frac{2\beta_n + \kappa_n(\mu - \mu_n)^2 + (x - \mu)^2}"
                r"{2\sigma^2}\right\}",
                why=r"The power was $\alpha_n + 3/2$, and one wing adds a half.",
                marks=2,
                slips=[
                    Slip(
                        "if one of the two normal densities loses its 1/σ. That depends on σ², a "
                        "variable here",
                        r"(\sigma^2)^{-(\alpha_n + 3/2)} "
                        r"e^{-[2\beta_n + \kappa_n(\mu - \mu_n)^2 + (x - \mu)^2]/(2\sigma^2)}",
                        (3, "The joint posterior"),
                    )
                ],
            ),
            Step(
                ask=r"By how much does the posterior mean of $\mu$ move?",
                line=r"\mathrm{E}[\mu \mid y, x] - \mu_n = \frac{x - \mu_n}{\kappa_n + 1}",
                aliases=["shift", "change"],
                why=r"The new wing is one voice among $\kappa_n + 1$.",
                slips=[
                    Slip(
                        "for the new mean, and not its move", r"(\kappa_n\mu_n + x)/(\kappa_n + 1)"
                    ),
                    Slip("if the new wing is not counted in κ", r"(x - \mu_n)/\kappa_n"),
                ],
            ),
            Step(
                ask=r"The new posterior of $\sigma^2$ is $\mathrm{IG}(\alpha_n + 1/2,\ B)$. "
                r"Find $B$.",
                line=r"B = \beta_n + \frac{\kappa_n(x - \mu_n)^2}{2(\kappa_n + 1)}",
                aliases=["scale", "beta_new"],
                why="One wing has no spread of its own, so all that it adds is its conflict term.",
                without=r"\mu",
                slips=[
                    Slip(
                        "if the conflict term is dropped",
                        r"\beta_n",
                        (3, "When prior and data disagree"),
                    ),
                    Slip("if μ is taken to be known", r"\beta_n + (x - \mu_n)^2/2"),
                ],
            ),
        ],
    ),
    Derivation(
        name="two-notebooks",
        title="two collectors' notebooks",
        section="Doing it with your own data",
        text=r"Two collectors measured wings of one species, and kept only summaries. One has the "
        r"count $n_A$, the mean $\bar y_A$ and the sum of squares about it, $S_A$. The other has "
        r"$n_B$, $\bar y_B$ and $S_B$. Find the summaries of all the wings together.",
        symbols=r"""
            n_A: one of 2, 5, 4
            n_B: one of 3, 2, 7
            i: index to n_A
            j: index to n_B
            y_{Ai}, y_{Bj}, \mu: real
            \bar y_A = \sum y_{Ai}/n_A
            \bar y_B = \sum y_{Bj}/n_B
            S_A = \sum (y_{Ai} - \bar y_A)^2
            S_B = \sum (y_{Bj} - \bar y_B)^2
            Q = \sum (y_{Ai} - \mu)^2 + \sum (y_{Bj} - \mu)^2
            \bar y = (\sum y_{Ai} + \sum y_{Bj})/(n_A + n_B)
            S = \sum (y_{Ai} - \bar y)^2 + \sum (y_{Bj} - \bar y)^2
        """,
        steps=[
            Step(
                ask=r"Let $Q$ be the sum of the squared distances of all the wings from any $\mu$. "
                "Write it in terms of the summaries.",
                line=r"Q = S_A + n_A(\bar y_A - \mu)^2 + S_B + n_B(\bar y_B - \mu)^2",
                why="Split each collector's squares about that collector's own mean.",
                slips=[
                    Slip(
                        "if the counts are left out",
                        r"S_A + S_B + (\bar y_A - \mu)^2 + (\bar y_B - \mu)^2",
                        (3, "The joint posterior"),
                    )
                ],
            ),
            Step(
                ask="$Q$ is least at the mean of all the wings. Find it.",
                line=r"\bar y = \frac{n_A\bar y_A + n_B\bar y_B}{n_A + n_B}",
                aliases=["mean"],
                why="Each mean is weighted by its count.",
                slips=[Slip("if the two means count equally", r"(\bar y_A + \bar y_B)/2")],
            ),
            Step(
                ask="The least value is $S$. Write it in terms of the six summaries alone.",
                line=r"S = S_A + S_B + \frac{n_An_B}{n_A + n_B}(\bar y_A - \bar y_B)^2",
                why=r"The last term is the conflict term: a prior acts like a second notebook.",
                without=r"\bar y, \mu, Q",
                marks=2,
                slips=[Slip("if the gap between the two means is ignored", "S_A + S_B")],
            ),
        ],
    ),
]
