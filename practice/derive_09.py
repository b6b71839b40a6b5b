"""Derivation questions for chapter 9."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="bayes-factor-known-variance",
        title="a Bayes factor when the variance is known",
        section="A vague prior is not neutral",
        text=r"An estimate $x \sim \mathrm{N}(\mu, \sigma^2)$ has a known variance. Under $H_0$, "
        r"$\mu = 0$. Under $H_1$, $\mu \sim \mathrm{N}(0, \tau^2)$. Evidence is compared between "
        "models, so keep every constant.",
        symbols=r"""
            \sigma^2, \tau^2: positive
            \mu \sim \mathrm{N}(0, \tau^2)
            x \sim \mathrm{N}(\mu, \sigma^2)
            p(x \mid H_0) = p(x \mid \mu = 0)
            p(x \mid H_1) = p(x)
            \mathrm{BF}_{10} = p(x \mid H_1)/p(x \mid H_0)
        """,
        steps=[
            Step(
                ask="Find the evidence for $H_0$.",
                line=r"p(x \mid H_0) = \frac{1}{\sqrt{2\pi\sigma^2}} "
                r"\exp\left\{-\frac{x^2}{2\sigma^2}\right\}",
                aliases=["p(x|mu=0)"],
                why="Nothing is unknown, so there is nothing to average over.",
                slips=[
                    Slip(
                        "if the constant is dropped",
                        r"e^{-x^2/(2\sigma^2)}",
                        (9, "The constant we kept dropping"),
                    )
                ],
            ),
            Step(
                ask=r"Find the evidence for $H_1$, by averaging over $\mu$.",
                line=r"p(x \mid H_1) = \frac{1}{\sqrt{2\pi(\sigma^2 + \tau^2)}} "
                r"\exp\left\{-\frac{x^2}{2(\sigma^2 + \tau^2)}\right\}",
                why=r"$x$ is $\mu$ plus an independent error, so the variances add.",
                without=r"\mu",
                slips=[
                    Slip(
                        "if μ is set to its best value, and not averaged over",
                        r"1/\sqrt{2\pi\sigma^2}",
                    ),
                    Slip("if the error of x is left out", r"e^{-x^2/(2\tau^2)}/\sqrt{2\pi\tau^2}"),
                ],
            ),
            Step(
                ask="Divide, and simplify until $x$ appears only once.",
                line=r"\mathrm{BF}_{10} = \sqrt{\frac{\sigma^2}{\sigma^2 + \tau^2}} "
                r"\exp\left\{\frac{\tau^2x^2}{2\sigma^2(\sigma^2 + \tau^2)}\right\}",
                aliases=["BF", "Bayes factor", "B10", "p(x|H1)/p(x|H0)"],
                why=r"As $\tau$ grows the exponential levels off, and the root takes it to zero.",
                once="x",
                marks=2,
                slips=[
                    Slip(
                        "for the factor in favour of H₀", r"1/\mathrm{BF}_{10}", (9, "Two models")
                    ),
                    Slip(
                        "if the constants in front are taken to cancel",
                        r"e^{\tau^2x^2/(2\sigma^2(\sigma^2 + \tau^2))}",
                    ),
                ],
            ),
        ],
    ),
]
