"""Derivation questions for chapter 7."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="any-power-prior",
        title="a family of improper priors",
        section="With no expert: the reference prior",
        text=r"Take the prior $p(\mu, \sigma^2) \propto (\sigma^2)^{-k}$. The reference prior has "
        r"$k = 1$, and Jeffreys' has $k = 3/2$. You have $n$ values "
        r"$y_i \sim \mathrm{N}(\mu, \sigma^2)$, with mean $\bar y$ and "
        r"$S = \sum (y_i - \bar y)^2$.",
        symbols=r"""
            use sample
            n: one of 8, 9, 11
            k: positive
            p(\mu) \propto 1
            p(\sigma^2) \propto (\sigma^2)^{-k}
            \nu = 2\,\mathrm{E}[1/\sigma^2 \mid y]^2/\mathrm{Var}[1/\sigma^2 \mid y]
        """,
        steps=[
            Step(
                ask="Multiply the likelihood by the prior.",
                line=r"p(\mu, \sigma^2 \mid y) \propto (\sigma^2)^{-(n/2 + k)} "
                r"\exp\left\{-\frac{S + n(\bar y - \mu)^2}{2\sigma^2}\right\}",
                why="This prior changes only the power.",
                slips=[
                    Slip(
                        "if S is dropped as a constant. It is divided by σ², a variable here",
                        r"(\sigma^2)^{-(n/2 + k)} e^{-n(\bar y - \mu)^2/(2\sigma^2)}",
                    )
                ],
            ),
            Step(
                ask=r"Integrate $\mu$ out.",
                line=r"p(\sigma^2 \mid y) \propto (\sigma^2)^{-(n/2 + k - 1/2)} e^{-S/(2\sigma^2)}",
                why=r"The integral over $\mu$ is $\sqrt{2\pi\sigma^2/n}$.",
                without=r"\mu",
                slips=[
                    Slip(
                        "if the integral over μ is called a constant. It depends on σ², and "
                        "that is the variable here",
                        r"(\sigma^2)^{-(n/2 + k)} e^{-S/(2\sigma^2)}",
                        (3, "The variance by itself"),
                    )
                ],
            ),
            Step(
                ask=r"That is inverse gamma. Twice its shape is the degrees of freedom of the t "
                r"for $\mu$. Find them.",
                line=r"\nu = n + 2k - 3",
                aliases=["degrees of freedom", "dof"],
                why="The reference prior gives $n - 1$, and Jeffreys' gives $n$.",
                slips=[
                    Slip(
                        "if the power is read as the shape, and not the shape plus 1",
                        "n + 2k - 1",
                        (2, "The inverse gamma distribution"),
                    )
                ],
            ),
        ],
    ),
]
