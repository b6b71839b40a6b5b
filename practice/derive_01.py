"""Derivation questions for chapter 1."""

from coursetools.practice.derivation import Derivation, Slip, Step

KERNEL_SECTION = (1, "Recognising a normal density")

DERIVATIONS = [
    Derivation(
        name="complete-the-square",
        title="complete the square",
        section="The posterior by algebra",
        text=r"You have $n$ measurements $y_i \sim \mathrm{N}(\mu, \sigma^2)$, with mean $\bar y$. "
        r"The variance is known, and the prior is $\mu \sim \mathrm{N}(\mu_0, \tau_0^2)$.",
        symbols=r"""
            use known-variance
            a = 1/\tau_n^2
            b = \mu_n/\tau_n^2
        """,
        steps=[
            Step(
                ask=r"Multiply the likelihood by the prior. "
                r"You may drop what is constant in $\mu$.",
                line=r"p(\mu \mid y) \propto \exp\left\{-\frac{\sum (y_i - \mu)^2}{2\sigma^2}"
                r" - \frac{(\mu - \mu_0)^2}{2\tau_0^2}\right\}",
                why=r"The square roots in front of the densities have no $\mu$ in them.",
                slips=[
                    Slip("if the prior is left out", r"e^{-\sum (y_i - \mu)^2/(2\sigma^2)}"),
                    Slip(
                        "if the mean is counted as one measurement, and not as n",
                        r"e^{-(\bar y - \mu)^2/(2\sigma^2) - (\mu - \mu_0)^2/(2\tau_0^2)}",
                    ),
                ],
            ),
            Step(
                ask=r"Apart from a constant, the exponent is $-\frac12 a\mu^2 + b\mu$. Find $a$.",
                line=r"a = \frac{1}{\tau_0^2} + \frac{n}{\sigma^2}",
                aliases=["precision", "prec", "1/tau_n^2"],
                why=r"Each of the $n$ squares brings one $\mu^2$, and the prior brings another.",
                slips=[
                    Slip("if n is left out", r"1/\tau_0^2 + 1/\sigma^2"),
                    Slip(
                        "if the half is kept in a", r"(1/\tau_0^2 + n/\sigma^2)/2", KERNEL_SECTION
                    ),
                ],
            ),
            Step(
                ask=r"Now collect the terms in $\mu$.",
                line=r"b = \frac{\mu_0}{\tau_0^2} + \frac{n\bar y}{\sigma^2}",
                why="The 2 of each cross term cancels the 2 in its denominator.",
                slips=[
                    Slip("if n is left out", r"\mu_0/\tau_0^2 + \bar y/\sigma^2"),
                    Slip("if the cross terms lose their 2", "b/2"),
                ],
            ),
            Step(
                ask=r"Complete the square, so that $\mu$ appears only once. Use $a$ and $b$.",
                line=r"-\tfrac12 a\mu^2 + b\mu = "
                r"-\frac a2\left(\mu - \frac ba\right)^2 + \frac{b^2}{2a}",
                why="The last term puts back what the square took away.",
                once=r"\mu",
                marks=2,
                slips=[
                    Slip("if the square's leftover is lost", r"-a(\mu - b/a)^2/2", KERNEL_SECTION),
                    Slip(
                        "if the leftover comes out of the bracket with the wrong sign",
                        r"-a(\mu - b/a)^2/2 - b^2/(2a)",
                        KERNEL_SECTION,
                    ),
                ],
            ),
            Step(
                ask="Read off the posterior mean.",
                line=r"\mu_n = b/a",
                aliases=["mean", "E[mu|y]"],
                why="It is where the square is zero. The posterior variance is $1/a$.",
                slips=[Slip("if a is taken for the variance", "ab", KERNEL_SECTION)],
            ),
        ],
    ),
    Derivation(
        name="two-instruments",
        title="two instruments, one better than the other",
        section="Precisions add",
        text=r"Two instruments measure the same $\mu$, once each. Independently, "
        r"$y_1 \sim \mathrm{N}(\mu, \sigma_1^2)$ and $y_2 \sim \mathrm{N}(\mu, \sigma_2^2)$, and "
        r"both variances are known. Take a flat prior, which is the same for every $\mu$.",
        symbols=r"""
            \mu: real
            \sigma_1^2, \sigma_2^2: positive
            p(\mu) \propto 1
            y_1 \sim \mathrm{N}(\mu, \sigma_1^2)
            y_2 \sim \mathrm{N}(\mu, \sigma_2^2)
            y = (y_1, y_2)
        """,
        steps=[
            Step(
                ask="Write down the posterior, up to a constant factor.",
                line=r"p(\mu \mid y) \propto \exp\left\{-\frac{(y_1 - \mu)^2}{2\sigma_1^2}"
                r" - \frac{(y_2 - \mu)^2}{2\sigma_2^2}\right\}",
                why="With a flat prior, the posterior has the likelihood's shape.",
                slips=[
                    Slip(
                        "if the 2 under each square is lost",
                        r"e^{-(y_1 - \mu)^2/\sigma_1^2 - (y_2 - \mu)^2/\sigma_2^2}",
                        (1, "The model"),
                    )
                ],
            ),
            Step(
                ask=r"Collect the terms in $\mu^2$, and so find the posterior variance.",
                line=r"\mathrm{Var}[\mu \mid y] = \frac{1}{1/\sigma_1^2 + 1/\sigma_2^2}",
                why="Precisions add, so even a poor instrument helps.",
                slips=[
                    Slip("for the precision", r"1/\sigma_1^2 + 1/\sigma_2^2"),
                    Slip(
                        "if variances are added in place of precisions", r"\sigma_1^2 + \sigma_2^2"
                    ),
                    Slip("for the plain average of the readings", r"(\sigma_1^2 + \sigma_2^2)/4"),
                ],
            ),
            Step(
                ask=r"Collect the terms in $\mu$, and so find the posterior mean.",
                line=r"\mathrm{E}[\mu \mid y] = "
                r"\frac{y_1/\sigma_1^2 + y_2/\sigma_2^2}{1/\sigma_1^2 + 1/\sigma_2^2}",
                why="Each reading is weighted by its precision.",
                slips=[
                    Slip("if the readings count equally", "(y_1 + y_2)/2"),
                    Slip(
                        "if each reading is weighted by its own variance",
                        r"(\sigma_1^2y_1 + \sigma_2^2y_2)/(\sigma_1^2 + \sigma_2^2)",
                    ),
                    Slip(
                        "if the weighted sum is not divided by the total precision",
                        r"y_1/\sigma_1^2 + y_2/\sigma_2^2",
                        KERNEL_SECTION,
                    ),
                ],
            ),
        ],
    ),
]
