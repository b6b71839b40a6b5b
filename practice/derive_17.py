"""Derivation questions for chapter 17."""

from coursetools.practice.derivation import Derivation, Slip, Step

JACOBIAN_SECTION = (17, "First, the midges")

DERIVATIONS = [
    Derivation(
        name="laplace-for-log-odds",
        title="Laplace's approximation for the log odds",
        section="Completing the square once more",
        text=r"A proportion has the posterior $\theta \sim \mathrm{Beta}(a, b)$. Its log odds are "
        r"$\eta$, so that $\theta = e^\eta/(1 + e^\eta)$. Approximate their posterior by a normal.",
        symbols=r"""
            a, b: positive, 2 to 4
            \eta: real
            varying \eta
            s(x) = 1/(1 + e^{-x})
            \theta = s(\eta)
            J = \frac{d}{d\eta} s(\eta)
            f(x) = \mathrm{Beta}(s(x) \mid a, b)\, s(x)(1 - s(x))
            p(\eta) = \mathrm{Beta}(\theta \mid a, b)\, J
            \ell'(\eta) = \frac{d}{d\eta} \log f(\eta)
            \ell''(\eta) = \frac{d^2}{d\eta^2} \log f(\eta)
            \hat\eta = \mathrm{logit}(a/(a + b))
            A = -\ell''(\hat\eta)
        """,
        steps=[
            Step(
                ask=r"The Jacobian $J$ is the derivative of $\theta$ in $\eta$. "
                r"Write it in terms of $\theta$.",
                line=r"J = \theta(1 - \theta)",
                aliases=["Jacobian", "dθ/dη"],
                why=r"The quotient rule gives $e^\eta/(1 + e^\eta)^2$.",
                without=r"\eta",
                slips=[
                    Slip(
                        "for the derivative of η in θ", r"1/(\theta(1 - \theta))", JACOBIAN_SECTION
                    )
                ],
            ),
            Step(
                ask=r"Multiply the beta kernel by $J$, and take the logarithm to get $\ell$. "
                r"Differentiate that in $\eta$.",
                line=r"\ell'(\eta) = a(1 - \theta) - b\theta",
                aliases=["derivative", "slope", "dl/dη"],
                why=r"The kernel becomes $\theta^a(1 - \theta)^b$, and the chain rule brings $J$.",
                marks=2,
                slips=[
                    Slip(
                        "if the Jacobian is left out of the density",
                        r"(a - 1)(1 - \theta) - (b - 1)\theta",
                        JACOBIAN_SECTION,
                    ),
                    Slip("for the derivative in θ, and not in η", r"a/\theta - b/(1 - \theta)"),
                ],
            ),
            Step(
                ask=r"Set that slope to zero, and find the mode.",
                line=r"\hat\eta = \log(a/b)",
                aliases=["mode", "η"],
                why=r"There $\theta = a/(a + b)$, so the odds are $a/b$.",
                without=r"\eta, \theta",
                slips=[Slip("for θ at the mode, and not its log odds", "a/(a + b)")],
            ),
            Step(
                ask="Differentiate again. The curvature $A$ is minus that, at the mode.",
                line=r"A = \frac{ab}{a + b}",
                aliases=["curvature", "-l''(η hat)"],
                why=r"So the variance is $1/a + 1/b$, and the rarer outcome matters more.",
                without=r"\eta, \theta",
                slips=[
                    Slip("for the variance", "1/a + 1/b"),
                    Slip("if the chain rule is left out", "a + b"),
                ],
            ),
        ],
    ),
]
