"""Derivation questions for chapter 10."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="unequal-known-variances",
        title="two groups with unequal, known variances",
        section="With unequal variances",
        text=r"Group A has $n_A$ values, with mean $\bar y_A$, "
        r"from $\mathrm{N}(\mu_A, \sigma_A^2)$. Group B has $n_B$, with mean $\bar y_B$, "
        r"from $\mathrm{N}(\mu_A + \Delta,\ \sigma_B^2)$. Both variances are known, "
        r"and the priors for $\mu_A$ and $\Delta$ are flat.",
        symbols=r"""
            n_A: one of 2, 5, 4
            n_B: one of 3, 2, 7
            \sigma_A^2, \sigma_B^2: positive, 1 to 3
            \mu_A, \Delta: real
            p(\mu_A) \propto 1
            p(\Delta) \propto 1
            \bar y_A \sim \mathrm{N}(\mu_A, \sigma_A^2/n_A)
            \bar y_B \sim \mathrm{N}(\mu_A + \Delta, \sigma_B^2/n_B)
            y = (\bar y_A, \bar y_B)
            \tilde y_B - \tilde y_A \sim \mathrm{N}(\Delta, \sigma_A^2 + \sigma_B^2)
        """,
        steps=[
            Step(
                ask="Write down the joint posterior.",
                line=r"p(\mu_A, \Delta \mid y) \propto \exp\left\{-\frac{n_A(\bar y_A - \mu_A)^2}"
                r"{2\sigma_A^2} - \frac{n_B(\bar y_B - \mu_A - \Delta)^2}{2\sigma_B^2}\right\}",
                why="With a known variance, a group's mean carries all that its values say.",
                slips=[
                    Slip(
                        "if each mean is counted as one value",
                        r"e^{-(\bar y_A - \mu_A)^2/(2\sigma_A^2)"
                        r" - (\bar y_B - \mu_A - \Delta)^2/(2\sigma_B^2)}",
                    )
                ],
            ),
            Step(
                ask=r"Integrate $\mu_A$ out.",
                line=r"p(\Delta \mid y) \propto \exp\left\{-\frac{(\Delta - \bar y_B + \bar y_A)^2}"
                r"{2(\sigma_A^2/n_A + \sigma_B^2/n_B)}\right\}",
                why="Variances add in a difference, just as in a sum.",
                without=r"\mu_A",
                marks=2,
                slips=[
                    Slip(
                        "if A's mean is fixed at its sample mean, and not integrated out",
                        r"e^{-n_B(\Delta - \bar y_B + \bar y_A)^2/(2\sigma_B^2)}",
                    )
                ],
            ),
            Step(
                ask="Take one new member of each group. How uncertain is their difference?",
                line=r"\mathrm{Var}[\tilde y_B - \tilde y_A \mid y] = \sigma_A^2\left(1 + "
                r"\frac{1}{n_A}\right) + \sigma_B^2\left(1 + \frac{1}{n_B}\right)",
                why="More data remove the doubt about the means, but not the individuals' spread.",
                slips=[
                    Slip(
                        "for the difference of the means",
                        r"\sigma_A^2/n_A + \sigma_B^2/n_B",
                        (10, "Means are not individuals"),
                    ),
                    Slip("if the means are taken as known", r"\sigma_A^2 + \sigma_B^2"),
                ],
            ),
        ],
    ),
]
