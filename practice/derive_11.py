"""Derivation questions for chapter 11."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="unsure-of-the-prior",
        title="a sampler for an uncertain prior variance",
        section="Two problems that we have already solved",
        text=r"The mean of $n$ values is $\bar y \sim \mathrm{N}(\mu,\ \sigma^2/n)$, "
        r"with $\sigma^2$ known. The prior is $\mu \mid \tau^2 \sim \mathrm{N}(\mu_0, \tau^2)$, "
        r"but you are unsure how wide it should be, so $\tau^2 \sim \mathrm{IG}(\alpha, \beta)$. "
        r"Find the two steps of a Gibbs sampler.",
        symbols=r"""
            n: one of 2, 3, 5
            \mu_0: real
            \sigma^2, \alpha, \beta: positive
            \tau^2 \sim \mathrm{IG}(\alpha, \beta)
            \mu \sim \mathrm{N}(\mu_0, \tau^2)
            \bar y \sim \mathrm{N}(\mu, \sigma^2/n)
        """,
        steps=[
            Step(
                ask=r"Multiply the three densities, and keep what depends on $\tau^2$.",
                line=r"p(\tau^2 \mid \mu, \bar y) \propto (\tau^2)^{-(\alpha + 3/2)} "
                r"\exp\left\{-\frac{\beta + (\mu - \mu_0)^2/2}{\tau^2}\right\}",
                why=r"It is inverse gamma. For $\tau^2$, the one observation is $\mu$ itself.",
                marks=2,
                slips=[
                    Slip(
                        "if the 1/τ in front of the prior for μ is dropped. It depends on τ², and "
                        "that is the variable here",
                        r"(\tau^2)^{-(\alpha + 1)} e^{-(\beta + (\mu - \mu_0)^2/2)/\tau^2}",
                    )
                ],
            ),
            Step(
                ask=r"Now keep what depends on $\mu$.",
                line=r"p(\mu \mid \tau^2, \bar y) \propto \exp\left\{-\frac{n(\bar y - \mu)^2}"
                r"{2\sigma^2} - \frac{(\mu - \mu_0)^2}{2\tau^2}\right\}",
                why=r"Given $\tau^2$, this is chapter 1's problem.",
                slips=[Slip("if the prior is left out", r"e^{-n(\bar y - \mu)^2/(2\sigma^2)}")],
            ),
            Step(
                ask=r"Find the mean of the normal that $\mu$ is drawn from.",
                line=r"\mathrm{E}[\mu \mid \tau^2, \bar y] = "
                r"\frac{\mu_0/\tau^2 + n\bar y/\sigma^2}{1/\tau^2 + n/\sigma^2}",
                why=r"A $\mu$ far from $\mu_0$ makes the next $\tau^2$ large, "
                r"which weakens the prior.",
                slips=[
                    Slip(
                        "if n is left out",
                        r"(\mu_0/\tau^2 + \bar y/\sigma^2)/(1/\tau^2 + 1/\sigma^2)",
                        (1, "Precisions add"),
                    )
                ],
            ),
        ],
    ),
]
