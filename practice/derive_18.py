"""Derivation questions for chapter 18."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="bowl-for-the-mean",
        title="what the non-centred form does for the mean",
        section="Straightening the funnel",
        text=r"There are $n$ schools, whose estimates $y_i$ all have the standard error $\sigma$. "
        r"Their effects are $\theta_i \sim \mathrm{N}(\mu, \tau^2)$, the prior for $\mu$ is flat, "
        r"and $\tau$ is held fixed. How wide is the conditional posterior of $\mu$? You may write "
        r"$\bar\theta$, $\bar y$ and $\bar z$ for averages over the schools.",
        symbols=r"""
            n: one of 2, 3, 4
            i: index to n
            \mu, z_i: real
            \sigma, \tau: positive
            p(\mu) \propto 1
            \theta_i \sim \mathrm{N}(\mu, \tau^2)
            y_i \sim \mathrm{N}(\mu + \tau z_i, \sigma^2)
            z_i \sim \mathrm{N}(0, 1)
            \bar\theta = \sum \theta_i/n
            \bar y = \sum y_i/n
            \bar z = \sum z_i/n
        """,
        steps=[
            Step(
                ask=r"In the centred form, hold every $\theta_i$ fixed. The estimates then say "
                r"nothing more of $\mu$. Keep what depends on it.",
                line=r"p(\mu \mid \theta) \propto "
                r"\exp\left\{-\frac{\sum (\theta_i - \mu)^2}{2\tau^2}\right\}",
                why=r"The effects are $n$ measurements of $\mu$, each with variance $\tau^2$.",
                slips=[
                    Slip("if σ is used for τ", r"e^{-\sum (\theta_i - \mu)^2/(2\sigma^2)}"),
                ],
            ),
            Step(
                ask="Find the variance of that conditional posterior.",
                line=r"\mathrm{Var}[\mu \mid \theta] = \tau^2/n",
                why=r"It closes up as $\tau$ falls, so $\mu$ is caught in the funnel too.",
                slips=[
                    Slip("for the precision", r"n/\tau^2"),
                    Slip("if n is left out", r"\tau^2"),
                    Slip("for the standard deviation", r"\tau/\sqrt n"),
                ],
            ),
            Step(
                ask=r"In the non-centred form, hold every $z_i$ fixed instead. Now $y_i$ has the "
                r"mean $\mu + \tau z_i$. Keep what depends on $\mu$.",
                line=r"p(\mu \mid z, y) \propto "
                r"\exp\left\{-\frac{\sum (y_i - \mu - \tau z_i)^2}{2\sigma^2}\right\}",
                why=r"The prior of $z_i$ has no $\mu$ in it, so only the likelihood is left.",
                without=r"\theta_i",
                slips=[
                    Slip(
                        "if z is not multiplied by τ", r"e^{-\sum (y_i - \mu - z_i)^2/(2\sigma^2)}"
                    )
                ],
            ),
            Step(
                ask="Find the variance of this conditional posterior.",
                line=r"\mathrm{Var}[\mu \mid z, y] = \sigma^2/n",
                why=r"It is the same for every $\tau$, so one step size serves.",
                slips=[
                    Slip(
                        "if the effects are averaged over, and not fixed", r"(\sigma^2 + \tau^2)/n"
                    ),
                    Slip("for the precision", r"n/\sigma^2"),
                    Slip("for the standard deviation", r"\sigma/\sqrt n"),
                ],
            ),
        ],
    ),
]
