"""Derivation questions for chapter 12."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="unequal-noise",
        title="a line through points of unequal quality",
        section="Completing the square with a vector",
        text=r"Far nebulae are measured less well than near ones. So let "
        r"$y \sim \mathrm{N}(X\theta, V)$, where the covariance matrix $V$ is known. The prior is "
        r"$\theta \sim \mathrm{N}(0, A_0^{-1})$. Show that the posterior is "
        r"$\mathrm{N}(m, A^{-1})$, and find $A$ and $m$.",
        symbols=r"""
            X: matrix 3 by 2
            V: covariance 3
            A_0: covariance 2
            \theta: vector 2
            y: vector 3
            \theta \sim \mathrm{N}((0, 0), A_0^{-1})
            y \sim \mathrm{N}(X\theta, V)
            # By conditioning the joint normal of θ and y, and not by completing the square.
            G = A_0^{-1}X^\top(XA_0^{-1}X^\top + V)^{-1}
            m = Gy
            A = (A_0^{-1} - GXA_0^{-1})^{-1}
        """,
        steps=[
            Step(
                ask="Multiply the likelihood by the prior.",
                line=r"p(\theta \mid y) \propto \exp\left\{-\frac{(y - X\theta)^\top V^{-1}"
                r"(y - X\theta) + \theta^\top A_0\theta}{2}\right\}",
                why="Each exponent has the inverse of its covariance matrix in the middle.",
                slips=[
                    Slip(
                        "if the prior is left out",
                        r"e^{-(y - X\theta)^\top V^{-1}(y - X\theta)/2}",
                    ),
                    Slip(
                        "if V is not inverted",
                        r"e^{-((y - X\theta)^\top V(y - X\theta) + \theta^\top A_0\theta)/2}",
                        (12, "A normal distribution for a vector"),
                    ),
                ],
            ),
            Step(
                ask=r"Multiply out, and read off the matrix between $\theta^\top$ and $\theta$.",
                line=r"A = A_0 + X^\top V^{-1}X",
                aliases=["precision"],
                why="Precisions add, and a noisy point adds less.",
                slips=[
                    Slip("if every point is given the variance 1", r"A_0 + X^\top X"),
                    Slip("if V is not inverted", r"A_0 + X^\top VX"),
                    Slip("if the prior is left out", r"X^\top V^{-1}X"),
                ],
            ),
            Step(
                ask=r"Find the terms with one $\theta$ in them, and so the mean.",
                line=r"m = A^{-1}X^\top V^{-1}y",
                aliases=["mean", "E[theta|y]", "theta hat"],
                why="With a flat prior and independent errors, this is weighted least squares: "
                "each point counts by its precision.",
                slips=[
                    Slip("if y is not weighted by its precision", r"A^{-1}X^\top y"),
                    Slip("for b; the mean is A⁻¹b", r"X^\top V^{-1}y"),
                ],
            ),
        ],
    ),
]
