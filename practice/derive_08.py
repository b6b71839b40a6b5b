"""Derivation questions for chapter 8."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="allow-for-a-bias",
        title="allow for a bias",
        section="Do the data measure the right thing?",
        text=r"All $n$ readings share an unknown bias $\delta$, so their mean is "
        r"$\bar y \sim \mathrm{N}(\mu + \delta,\ \sigma^2/n)$, with $\sigma^2$ known. Take a flat "
        r"prior for $\mu$ and, independently, $\delta \sim \mathrm{N}(0, \tau^2)$.",
        symbols=r"""
            n: one of 2, 3, 5
            \sigma^2, \tau^2: positive
            \mu: real
            p(\mu) \propto 1
            \delta \sim \mathrm{N}(0, \tau^2)
            \bar y \sim \mathrm{N}(\mu + \delta, \sigma^2/n)
        """,
        steps=[
            Step(
                ask="Write down the joint posterior.",
                line=r"p(\mu, \delta \mid \bar y) \propto "
                r"\exp\left\{-\frac{n(\bar y - \mu - \delta)^2}{2\sigma^2} - "
                r"\frac{\delta^2}{2\tau^2}\right\}",
                why=r"The data see only the sum $\mu + \delta$.",
                slips=[
                    Slip(
                        "if the prior for δ is left out",
                        r"e^{-n(\bar y - \mu - \delta)^2/(2\sigma^2)}",
                    )
                ],
            ),
            Step(
                ask=r"Integrate $\mu$ out, to see what the data say about the bias.",
                line=r"p(\delta \mid \bar y) \propto \exp\left\{-\frac{\delta^2}{2\tau^2}\right\}",
                why="It is the prior. No number of readings can reveal a bias that they all share.",
                without=r"\mu",
            ),
            Step(
                ask=r"Go back to the joint posterior, and integrate $\delta$ out instead.",
                line=r"p(\mu \mid \bar y) \propto "
                r"\exp\left\{-\frac{(\mu - \bar y)^2}{2(\sigma^2/n + \tau^2)}\right\}",
                why=r"The variances add, so the posterior's never falls below $\tau^2$.",
                without=r"\delta",
                marks=2,
                slips=[
                    Slip(
                        "if δ is set to zero, and not integrated out",
                        r"e^{-n(\mu - \bar y)^2/(2\sigma^2)}",
                    ),
                    Slip(
                        "if each reading has a bias of its own, which averages away",
                        r"e^{-n(\mu - \bar y)^2/(2(\sigma^2 + \tau^2))}",
                    ),
                ],
            ),
        ],
    ),
]
