"""Derivation questions for chapter 5."""

from coursetools.practice.derivation import Derivation, Slip, Step

# The posterior is declared directly, so y is only a placeholder for the conditioning data.
POSTERIOR_SYMBOLS = r"""
    y, \mu_n: real
    \kappa_n: positive, 1.5 to 4
    \alpha_n, \beta_n: positive, 3.2 to 4.4
    \sigma^2 \sim \mathrm{IG}(\alpha_n, \beta_n)
    \mu \sim \mathrm{N}(\mu_n, \sigma^2/\kappa_n)
"""

DERIVATIONS = [
    Derivation(
        name="mean-of-the-next-few",
        title="the average of the next few",
        section="The next bird",
        text=r"The posterior is $\mathrm{NIG}(\mu_n, \kappa_n, \alpha_n, \beta_n)$. "
        r"You will measure $m$ more birds, each $\mathrm{N}(\mu, \sigma^2)$. "
        r"Predict their average, $x$.",
        symbols=POSTERIOR_SYMBOLS
        + r"""
            m: one of 2, 3, 7
            x \sim \mathrm{N}(\mu, \sigma^2/m)
            c^2 = \mathrm{Var}[x \mid \sigma^2]/(\sigma^2\,\mathrm{E}[1/\sigma^2])
        """,
        steps=[
            Step(
                ask="First suppose that both parameters are known.",
                line=r"\mathrm{Var}[x \mid \mu, \sigma^2] = \sigma^2/m",
                why="Given both parameters, the birds are independent.",
                slips=[
                    Slip("for one bird", r"\sigma^2"),
                    Slip("for their total", r"m\sigma^2"),
                    Slip("for the standard deviation", r"\sigma/\sqrt m"),
                ],
            ),
            Step(
                ask=r"Now average over $\mu$, with $\sigma^2$ still held fixed.",
                line=r"\mathrm{Var}[x \mid \sigma^2, "
                r"y] = \frac{\sigma^2}{m} + \frac{\sigma^2}{\kappa_n}",
                why=r"All the new birds share one $\mu$, so doubt about it does not average away.",
                slips=[
                    Slip("if μ is held at μₙ", r"\sigma^2/m"),
                    Slip("if each bird is given a μ of its own", r"\sigma^2(1 + 1/\kappa_n)/m"),
                    Slip("for one bird", r"\sigma^2(1 + 1/\kappa_n)"),
                ],
            ),
            Step(
                ask=r"Averaging over $\sigma^2$ gives $t_{2\alpha_n}(\mu_n, c)$. Find the scale.",
                line=r"c = \sqrt{\frac{\beta_n}{\alpha_n}\left(\frac1m + "
                r"\frac{1}{\kappa_n}\right)}",
                aliases=["scale"],
                why=r"With $m = 1$ it is the predictive's. As $m$ grows it tends to that of $\mu$.",
                slips=[
                    Slip("for the square of the scale", "c^2"),
                    Slip(
                        "for the standard deviation",
                        r"c\sqrt{\alpha_n/(\alpha_n - 1)}",
                        (4, "The t as a mixture of normals"),
                    ),
                ],
            ),
        ],
    ),
    Derivation(
        name="density-of-the-spread",
        title="the posterior of the standard deviation",
        section="Any function of the parameters",
        text=r"Draws of $\sigma^2 \mid y \sim \mathrm{IG}(\alpha_n, \beta_n)$ become draws of "
        r"$s = \sqrt{\sigma^2}$ by a square root. Find the curve that their histogram follows.",
        symbols=POSTERIOR_SYMBOLS
        + r"""
            s: positive
            p(s \mid y) = \frac{d}{ds} P(\sigma^2 < s^2)
        """,
        steps=[
            Step(
                ask=r"Change the variable from $\sigma^2$ to $s$.",
                line=r"p(s \mid y) \propto s^{-(2\alpha_n + 1)} e^{-\beta_n/s^2}",
                aliases=["p(sigma|y)"],
                why=r"The stretching factor is $d\sigma^2/ds = 2s$.",
                without=r"\sigma",
                slips=[
                    Slip(
                        "if the stretching factor is forgotten. It depends on s, and that is the "
                        "variable here",
                        r"s^{-(2\alpha_n + 2)} e^{-\beta_n/s^2}",
                        (2, "The inverse gamma distribution"),
                    ),
                    Slip(
                        "if s itself is taken as inverse gamma",
                        r"s^{-(\alpha_n + 1)} e^{-\beta_n/s}",
                    ),
                ],
            ),
            Step(
                ask="To find its peak, differentiate its logarithm.",
                line=r"\frac{d}{ds} \log p(s \mid y) = -\frac{2\alpha_n + 1}{s} + "
                r"\frac{2\beta_n}{s^3}",
                aliases=["derivative", "slope", "d/ds", "d/ds log p", "dlogp/ds", "dl/ds"],
                why=r"It is zero at $s^2 = \beta_n/(\alpha_n + 1/2)$, which is not the mode of "
                r"$\sigma^2$. Quantiles carry over to a new scale; modes do not.",
                without=r"\sigma",
                slips=[Slip("if a minus sign is lost", r"-(2\alpha_n + 1)/s - 2\beta_n/s^3")],
            ),
            Step(
                ask=r"Find its mean. The area under $v^{-(a + 1)} e^{-b/v}$ is $\Gamma(a)/b^a$.",
                line=r"\mathrm{E}[\sigma \mid y] = "
                r"\sqrt{\beta_n}\; \frac{\Gamma(\alpha_n - 1/2)}{\Gamma(\alpha_n)}",
                aliases=["E[s|y]", "E[s]"],
                why=r"Multiplying the density of $\sigma^2$ by $\sigma$ lowers its shape by a "
                r"half.",
                marks=2,
                slips=[
                    Slip(
                        "if you average first and take the root after",
                        r"\sqrt{\beta_n/(\alpha_n - 1)}",
                    )
                ],
            ),
        ],
    ),
]
