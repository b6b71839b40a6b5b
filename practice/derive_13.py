"""Derivation questions for chapter 13."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="two-schools",
        title="what one school says about another",
        section="The mean, given the spread",
        text=r"There are just two schools. Their effects $\theta_1$ and $\theta_2$ are drawn from "
        r"$\mathrm{N}(\mu, \tau^2)$, and their estimates $y_1$ and $y_2$ each have the standard "
        r"error $\sigma$. Both $\tau$ and $\sigma$ are known, and the prior for $\mu$ is flat. "
        r"Find the posterior of $\theta_1$, taking the second school's result first.",
        symbols=r"""
            \sigma^2, \tau^2: positive
            \mu: real
            p(\mu) \propto 1
            \theta_1 \sim \mathrm{N}(\mu, \tau^2)
            y_1 \sim \mathrm{N}(\theta_1, \sigma^2)
            y_2 \sim \mathrm{N}(\mu, \sigma^2 + \tau^2)
        """,
        steps=[
            Step(
                ask=r"You have seen only $y_2$. How unsure are you of $\theta_1$?",
                line=r"\mathrm{Var}[\theta_1 \mid y_2] = \sigma^2 + 2\tau^2",
                why=r"There are three steps: from $y_2$ to $\theta_2$, up to $\mu$, and down to "
                r"$\theta_1$. Their variances add.",
                slips=[
                    Slip("for μ; the first school will not be average", r"\sigma^2 + \tau^2"),
                    Slip("if μ is taken as known", r"\tau^2"),
                    Slip(
                        "for the first school's estimate, and not its effect",
                        r"2\sigma^2 + 2\tau^2",
                    ),
                ],
            ),
            Step(
                ask=r"That is your prior for $\theta_1$. Multiply it by the likelihood of $y_1$.",
                line=r"p(\theta_1 \mid y_1, y_2) \propto \exp\left\{-\frac{(\theta_1 - y_2)^2}"
                r"{2(\sigma^2 + 2\tau^2)} - \frac{(y_1 - \theta_1)^2}{2\sigma^2}\right\}",
                why="The other school acts as one more measurement, but a noisier one.",
                slips=[Slip("with no pooling", r"e^{-(y_1 - \theta_1)^2/(2\sigma^2)}")],
            ),
            Step(
                ask="Find the posterior mean.",
                line=r"\mathrm{E}[\theta_1 \mid y_1, y_2] = y_1 + "
                r"\frac{\sigma^2(y_2 - y_1)}{2(\sigma^2 + \tau^2)}",
                why=r"The estimate moves towards the other school's, by half of the way at most. "
                r"It is the average of $y_1$ and $y_2$, weighted by the precisions "
                r"$1/\sigma^2$ and $1/(\sigma^2 + 2\tau^2)$.",
                marks=2,
                slips=[
                    Slip("with complete pooling", r"(y_1 + y_2)/2"),
                    Slip(
                        "if the other school's estimate is taken for μ itself",
                        r"y_1 + \sigma^2(y_2 - y_1)/(\sigma^2 + \tau^2)",
                    ),
                ],
            ),
        ],
    ),
]
