"""Derivation questions for chapter 3."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="joint-posterior",
        title="the joint posterior",
        section="The joint posterior",
        text=r"You have $n$ values $y_i \sim \mathrm{N}(\mu, \sigma^2)$, with mean $\bar y$ and "
        r"$S = \sum (y_i - \bar y)^2$. The prior is $\sigma^2 \sim \mathrm{IG}(\alpha_0, \beta_0)$ "
        r"and $\mu \mid \sigma^2 \sim \mathrm{N}(\mu_0, \sigma^2/\kappa_0)$. "
        r"Write $\kappa_n = \kappa_0 + n$.",
        symbols="use both-unknown",
        steps=[
            Step(
                ask=r"Write this sum in terms of $S$ and $\bar y$.",
                line=r"\sum (y_i - \mu)^2 = S + n(\bar y - \mu)^2",
                why=r"The cross term is a multiple of $\sum (y_i - \bar y)$, which is zero.",
                without="y_i",
                slips=[Slip("if n is left out", r"S + (\bar y - \mu)^2")],
            ),
            Step(
                ask="Multiply the likelihood by both stages of the prior.",
                line=r"p(\mu, \sigma^2 \mid y) \propto (\sigma^2)^{-(\alpha_0 + n/2 + 3/2)} "
                r"\exp\left\{-\frac{2\beta_0 + S + n(\bar y - \mu)^2 + \kappa_0(\mu - \mu_0)^2}"
                r"{2\sigma^2}\right\}",
                why=r"The prior for $\mu$ brings a factor $(\sigma^2)^{-1/2}$ of its own.",
                marks=2,
                slips=[
                    Slip(
                        "if the 1/σ in front of the prior for μ is dropped. It depends on σ², and "
                        "that is a variable here",
                        r"(\sigma^2)^{-(\alpha_n + 1)} e^{-A/(2\sigma^2)}",
                        (3, "A prior for two unknowns"),
                    ),
                    Slip(
                        "if S is dropped as a constant. It is divided by σ², a variable here",
                        r"(\sigma^2)^{-(\alpha_n + 3/2)} e^{-(A - S)/(2\sigma^2)}",
                    ),
                ],
            ),
            Step(
                ask=r"The two squares in $\mu$ make one, $\kappa_n(\mu - \mu_n)^2$, "
                r"and a leftover. Find its centre.",
                line=r"\mu_n = \frac{\kappa_0\mu_0 + n\bar y}{\kappa_n}",
                aliases=["mean", "centre", "center", "E[mu|y]"],
                why=r"The terms in $\mu$ must match: $\kappa_n\mu_n = \kappa_0\mu_0 + n\bar y$.",
                slips=[
                    Slip("if the weights are swapped", r"(n\mu_0 + \kappa_0\bar y)/\kappa_n"),
                    Slip("if n is left out of the top", r"(\kappa_0\mu_0 + \bar y)/\kappa_n"),
                ],
            ),
            Step(
                ask=r"Gather all that is left, so that the exponent is "
                r"$-[2\beta_n + \kappa_n(\mu - \mu_n)^2]/(2\sigma^2)$.",
                line=r"\beta_n = \beta_0 + \frac S2 + \frac{\kappa_0 n}{2\kappa_n}(\bar y - "
                r"\mu_0)^2",
                aliases=["scale"],
                why="The last term is the leftover. It measures the conflict of prior and data.",
                without=r"\mu",
                marks=2,
                slips=[
                    Slip("if the square's leftover is lost", r"\beta_0 + S/2"),
                    Slip("if the leftover is not halved", r"2\beta_n - \beta_0 - S/2"),
                    Slip("for 2βₙ", r"2\beta_n"),
                ],
            ),
        ],
    ),
    Derivation(
        name="variance-by-itself",
        title="the variance by itself",
        section="The variance by itself",
        text=r"With both parameters unknown, $\kappa_n = \kappa_0 + n$ and "
        r"$\alpha_n = \alpha_0 + n/2$, the joint posterior is proportional to "
        r"$$(\sigma^2)^{-(\alpha_n + 3/2)} "
        r"\exp\left\{-\frac{2\beta_0 + S + Q}{2\sigma^2}\right\},$$ where "
        r"$Q = n(\bar y - \mu)^2 + \kappa_0(\mu - \mu_0)^2$. Integrate $\mu$ out.",
        symbols=r"""
            use both-unknown
            Q = n(\bar y - \mu)^2 + \kappa_0(\mu - \mu_0)^2
            D = n(\bar y - \mu_n)^2 + \kappa_0(\mu_n - \mu_0)^2
        """,
        steps=[
            Step(
                ask=r"Completing the square gives $Q = \kappa_n(\mu - \mu_n)^2 + D$. Find the "
                r"leftover, in terms of $\bar y - \mu_0$.",
                line=r"D = \frac{\kappa_0 n}{\kappa_n}(\bar y - \mu_0)^2",
                aliases=["leftover"],
                why="It is zero only if the sample mean is exactly the prior guess.",
                without=r"\mu, \mu_n, Q",
                slips=[Slip("if the square's leftover is lost", "0", (3, "The joint posterior"))],
            ),
            Step(
                ask="Do the integral, and keep every factor.",
                line=r"\int e^{-Q/(2\sigma^2)}\, d\mu = "
                r"\sqrt{\frac{2\pi\sigma^2}{\kappa_n}}\; e^{-D/(2\sigma^2)}",
                aliases=["I", "integral"],
                why=r"It is free of $\mu$, but both of its factors depend on $\sigma^2$.",
                marks=2,
                slips=[
                    Slip("if the leftover D is lost", r"\sqrt{2\pi\sigma^2/\kappa_n}"),
                    Slip(
                        "if μ is set to its best value, and not integrated out",
                        r"e^{-D/(2\sigma^2)}",
                    ),
                    Slip(
                        "if the kernel is taken for a density. Its area depends on σ²",
                        "1",
                    ),
                ],
            ),
            Step(
                ask=r"So find the posterior of $\sigma^2$.",
                line=r"p(\sigma^2 \mid y) \propto (\sigma^2)^{-(\alpha_n + 1)} "
                r"\exp\left\{-\frac{2\beta_0 + S + D}{2\sigma^2}\right\}",
                why=r"It is inverse gamma, with shape $\alpha_n$ and scale $\beta_0 + (S + D)/2$.",
                marks=2,
                slips=[
                    Slip(
                        "if you integrate μ out as the old slides did, and call the integral a "
                        "constant. It depends on σ², and that is the variable here",
                        rf"(\sigma^2)^{{-(\alpha_n + {power})}} e^{{-(\beta_0 + S/2)/\sigma^2}}",
                    )
                    for power in ("1/2", "3/2")  # the slides move a 1/σ² into the integral
                ]
                + [
                    Slip(
                        "if the integral's factor σ is dropped. It depends on σ², and that is the "
                        "variable here",
                        r"(\sigma^2)^{-(\alpha_n + 3/2)} e^{-\beta_n/\sigma^2}",
                    ),
                    Slip(
                        "if the leftover D is dropped as a constant. It is divided by σ², and "
                        "that is the variable here",
                        r"(\sigma^2)^{-(\alpha_n + 1)} e^{-(\beta_0 + S/2)/\sigma^2}",
                    ),
                ],
            ),
        ],
    ),
]
