"""Derivation questions for chapter 15."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="independent-priors-for-pairs",
        title="a sampler for pairs, with independent priors",
        section="The update",
        text=r"Each of $n$ vectors $y_i$ holds $d$ measurements, and is $\mathrm{N}(\mu, \Sigma)$. "
        r"Their mean is $\bar y$, and $D$ is the sum of the outer products of the $y_i - \mu$. "
        r"This time the priors are independent: $\mu \sim \mathrm{N}(\mu_0, V)$ and "
        r"$\Sigma \sim \mathrm{IW}(\nu_0, \Psi_0)$. Find the two steps of a Gibbs sampler.",
        symbols=r"""
            n: one of 2, 4, 3
            d = 2
            i: index to n
            data y
            \mu, \mu_0, y_i: vector d
            \Sigma, \Psi_0, V: covariance d
            \nu_0: positive, 4 to 6
            \Sigma \sim \mathrm{IW}(\nu_0, \Psi_0)
            \mu \sim \mathrm{N}(\mu_0, V)
            y_i \sim \mathrm{N}(\mu, \Sigma)
            \bar y = \sum y_i/n
            D = \sum (y_i - \mu)(y_i - \mu)^\top
            # The prior mean, plus the gain matrix times the residual.
            m = \mu_0 + V(V + \Sigma/n)^{-1}(\bar y - \mu_0)
        """,
        steps=[
            Step(
                ask=r"Multiply the likelihood by both priors, and keep what depends on $\Sigma$.",
                line=r"p(\Sigma \mid \mu, y) \propto (\det\Sigma)^{-(\nu_0 + n + d + 1)/2}\, "
                r"e^{-\mathrm{tr}((\Psi_0 + D)\Sigma^{-1})/2}",
                why=r"It is $\mathrm{IW}(\nu_0 + n,\ \Psi_0 + D)$, as in chapter 2.",
                slips=[
                    Slip(
                        "with the conjugate prior's extra half power; this prior for μ has no Σ",
                        r"(\det\Sigma)^{-(\nu_0 + n + d + 2)/2} "
                        r"e^{-\mathrm{tr}((\Psi_0 + D)\Sigma^{-1})/2}",
                    ),
                    Slip(
                        "if the likelihood's power of det Σ is dropped",
                        r"(\det\Sigma)^{-(\nu_0 + d + 1)/2} "
                        r"e^{-\mathrm{tr}((\Psi_0 + D)\Sigma^{-1})/2}",
                        (15, "A normal model for pairs"),
                    ),
                ],
            ),
            Step(
                ask=r"Now keep what depends on $\mu$. Write it with $\bar y$, and without $D$.",
                line=r"p(\mu \mid \Sigma, y) \propto \exp\left\{-\frac{n(\bar y - \mu)^\top"
                r"\Sigma^{-1}(\bar y - \mu) + (\mu - \mu_0)^\top V^{-1}(\mu - \mu_0)}{2}\right\}",
                why=r"$D$ is the scatter matrix, which has no $\mu$ in it, plus $n$ times the "
                r"outer product of $\bar y - \mu$.",
                without="D",
                slips=[
                    Slip(
                        "if n is left out",
                        r"e^{-((\bar y - \mu)^\top\Sigma^{-1}(\bar y - \mu)"
                        r" + (\mu - \mu_0)^\top V^{-1}(\mu - \mu_0))/2}",
                    )
                ],
            ),
            Step(
                ask=r"Complete the square, to find the mean $m$ of this normal.",
                line=r"m = (V^{-1} + n\Sigma^{-1})^{-1}(V^{-1}\mu_0 + n\Sigma^{-1}\bar y)",
                aliases=["mean", "mu_n"],
                why=r"It is chapter 1's average, weighted by precisions that are now matrices. "
                r"Unlike the conjugate $\mu_n$, it depends on $\Sigma$.",
                marks=2,
                slips=[
                    Slip(
                        "for b; the mean is A⁻¹b",
                        r"V^{-1}\mu_0 + n\Sigma^{-1}\bar y",
                        (12, "Completing the square with a vector"),
                    ),
                    Slip(
                        "if n is left out",
                        r"(V^{-1} + \Sigma^{-1})^{-1}(V^{-1}\mu_0 + \Sigma^{-1}\bar y)",
                    ),
                ],
            ),
        ],
    ),
]
