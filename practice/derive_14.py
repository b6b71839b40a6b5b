"""Derivation questions for chapter 14."""

from coursetools.practice.derivation import Derivation, Slip, Step

DERIVATIONS = [
    Derivation(
        name="sound-or-faulty",
        title="another model for outliers",
        section="A weight for each observation",
        text=r"Suppose that runs are of just two kinds. With probability $q$ a run is faulty, and "
        r"its error $z$ is $\mathrm{N}(0, k)$, for some large $k$. Otherwise it is sound, and $z$ "
        r"is $\mathrm{N}(0, 1)$. So its weight $w$ is either $1/k$ or 1. Both $q$ and $k$ are "
        r"known.",
        symbols=r"""
            q: fraction
            k: positive, 3 to 6
            f \sim \mathrm{Bernoulli}(q)
            w = 1/(1 + (k - 1)f)
            z \sim \mathrm{N}(0, 1/w)
            R = \mathrm{E}[f \mid z]/\mathrm{E}[1 - f \mid z]
        """,
        steps=[
            Step(
                ask="Average over the two kinds, to find the density of an error.",
                line=r"p(z) \propto (1 - q)\,e^{-z^2/2} + \frac{q}{\sqrt k}\,e^{-z^2/(2k)}",
                why="Like the t, this is a mixture of normals. A factor may be dropped only if "
                "both terms have it.",
                without="w, R",
                slips=[
                    Slip(
                        "if 1/√k is dropped. It multiplies only one of the two terms",
                        r"(1 - q)e^{-z^2/2} + qe^{-z^2/(2k)}",
                    )
                ],
            ),
            Step(
                ask=r"Find the posterior odds $R$ that a run with the error $z$ was faulty.",
                line=r"R = \frac{q}{(1 - q)\sqrt k}\,"
                r"\exp\left\{\frac{z^2}{2}\left(1 - \frac1k\right)\right\}",
                aliases=["odds"],
                why="It is the ratio of the two terms, and it grows very fast with the error.",
                marks=2,
                slips=[
                    Slip(
                        "for the Bayes factor, without the prior odds",
                        r"e^{z^2(1 - 1/k)/2}/\sqrt k",
                        (9, "Two models"),
                    ),
                    Slip(
                        "for the probability, and not the odds",
                        r"1/(1 + (1 - q)\sqrt k\, e^{-z^2(1 - 1/k)/2}/q)",
                        (9, "Two models"),
                    ),
                    Slip("if 1/√k is dropped", r"qe^{z^2(1 - 1/k)/2}/(1 - q)"),
                ],
            ),
            Step(
                ask=r"Find the run's expected weight, in terms of $R$.",
                line=r"\mathrm{E}[w \mid z] = \frac{1 + R/k}{1 + R}",
                why=r"Far out, this levels off at $1/k$, where the t's falls to 0. So in this "
                r"model the pull of a very wild run grows without bound after all.",
                slips=[
                    Slip("if the odds are taken for a probability", r"1 - R + R/k"),
                    Slip("for the expected variance, and not the weight", r"(1 + Rk)/(1 + R)"),
                ],
            ),
        ],
    ),
]
