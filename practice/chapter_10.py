"""Practice questions on chapter 10."""

from numpy import sqrt

from coursetools.practice.question import Question, ask, mistake, steps

from .common import BOTH_UNKNOWN, OF_MU, UPPER_END

TWO_GROUPS_TEMPLATE = (
    "Two groups of {things} share one unknown variance, whose posterior is IG({{alpha_n}}, "
    "{{beta_n}}). Group A has posterior mean {{m_A}} and κ = {{kappa_A}}. Group B has {{m_B}} and "
    "κ = {{kappa_B}}. "
)
TWO_GROUPS_VALUES: dict[str, list[float]] = {
    "alpha_n": steps(4, 7, 0.5),
    "beta_n": steps(90, 200, 10),
    "m_A": steps(30, 34),
    "m_B": steps(38, 44),
    "kappa_A": [4, 5],
    "kappa_B": [6, 8, 10],
}
DIFFERENCE_STEPS = {
    **BOTH_UNKNOWN,
    **OF_MU,
    "centre": lambda w: w.m_B - w.m_A,
    "k": lambda w: 1 / w.kappa_A + 1 / w.kappa_B,
    "scale": lambda w: w.noise * sqrt(w.k),
}

QUESTIONS = [
    Question(
        name="two-feeds",
        text=TWO_GROUPS_TEMPLATE.format(things="lambs' weights, in kg,")
        + "Find the 95% credible interval for the difference of means, B − A.",
        label="Upper end, in kg",
        given=TWO_GROUPS_VALUES,
        lines={**DIFFERENCE_STEPS, **UPPER_END},
        working=[
            "The centre is {m_B} − {m_A} = {centre}.",
            "Variances add, so the scale is √(({beta_n}/{alpha_n}) × (1/{kappa_A} + 1/{kappa_B})) "
            "= {scale}.",
            "There are 2αₙ = {df} degrees of freedom, for which the table gives {multiplier}.",
            "The upper end is {centre} + {multiplier} × {scale} = {answer}.",
        ],
        table="t",
        mistakes=[
            mistake(
                "if the two means' variances are not added",
                see=(10, "With a shared variance"),
                k=[
                    lambda w, x: 1 / (w.kappa_A + w.kappa_B),
                    lambda w, x: x - 2 / w.kappa_B,
                    lambda w, x: (w.kappa_A ** (-0.5) + w.kappa_B ** (-0.5)) ** 2,
                ],
            ),
            mistake(
                "for two individuals; the question is about means",
                see=(10, "Means are not individuals"),
                k=lambda w, x: x + 2,
            ),
        ],
    ),
    Question(
        name="two-individuals",
        text=TWO_GROUPS_TEMPLATE.format(things="trout's lengths, in cm,")
        + "One new fish is caught from each. Their difference has a t distribution.",
        label="Its scale, in cm",
        given=TWO_GROUPS_VALUES,
        lines={
            **DIFFERENCE_STEPS,
            **ask("scale"),
            "k": lambda w: 2 + 1 / w.kappa_A + 1 / w.kappa_B,
        },
        working=[
            "Each fish adds σ² to the variance, and each mean adds σ²/κ. In all that is σ² times "
            "2 + 1/{kappa_A} + 1/{kappa_B} = {k}.",
            "So the scale is √({k} × {beta_n}/{alpha_n}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "unless both fish, and both means, add their variance",
                see=(10, "Means are not individuals"),
                k=[lambda w, x: x - 2, lambda w, x: x - 1, lambda w, x: 2],
            )
        ],
        meaning="Suppose that B's mean is almost certainly the larger. Then the fish from B is",
        options={
            "more likely to be the longer, but perhaps far from certain": (
                "Individuals can overlap widely, however well the means are known."
            ),
            "almost certainly the longer": "Compare this scale with the gap, {m_B} − {m_A}.",
            "equally likely to be the shorter": "The difference is centred on {m_B} − {m_A}.",
        },
    ),
]
