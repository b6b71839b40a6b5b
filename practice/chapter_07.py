"""Practice questions on chapter 7."""

from bayeslib.feedback.catalog.mistakes import (
    HALVED_KAPPA,
    LOST_HALF,
    NO_DATA,
    NO_KAPPA,
    NO_PRIOR,
    WEIGHTS,
)
from coursetools.practice.question import Question, ask, mistake, steps

from .common import BOTH_UNKNOWN, OF_MU, OF_SIGMA2, UPPER_END

REFERENCE_PRIOR_STEPS = {
    **BOTH_UNKNOWN,
    "kappa_0": 0,
    "mu_n": lambda w: w.ybar,
    "squares": lambda w: w.S,
    "alpha_n": lambda w: (w.n - 1) / 2,
    "beta_n": lambda w: w.squares / 2,
}

QUESTIONS = [
    Question(
        name="no-expert",
        text="With no expert to ask, you use the reference prior for the lead in a town's soil. "
        "Your {n} samples have mean {ybar} and standard deviation s = {s} mg/kg. Find the 95% "
        "credible interval for the mean.",
        label="Upper end, in mg/kg",
        given={"n": steps(5, 10), "ybar": steps(40, 70), "s": steps(5, 12)},
        lines={**REFERENCE_PRIOR_STEPS, **OF_MU, **UPPER_END},
        working=[
            "μ is a t, centred on ȳ, with scale s/√n = {s}/√{n} = {scale}.",
            "There are n − 1 = {df} degrees of freedom, for which the table gives {multiplier}.",
            "The upper end is {ybar} + {multiplier} × {scale} = {answer}.",
        ],
        table="t",
        mistakes=[
            mistake(
                "if s is not divided by √n",
                see=(7, "With no expert: the reference prior"),
                mean_scale=[lambda w, x: w.s, lambda w, x: w.s / w.n],
            )
        ],
        meaning="Could you use this prior to predict the first sample, before taking any?",
        options={
            "No: it is improper.": "Its area is infinite, so it gives no distribution for data.",
            "Yes: the prediction is a t.": "With how many degrees of freedom, when n is 0?",
            "Yes: the prediction is normal.": "With what mean? This prior is flat in μ.",
        },
        misleading=(NO_PRIOR, NO_DATA, WEIGHTS, NO_KAPPA, HALVED_KAPPA, LOST_HALF),
    ),
    Question(
        name="reference-variance",
        text="The {n} tiles in a sample have lengths with standard deviation s = {s} mm. Use the "
        "reference prior.",
        label="Posterior mean of σ², in mm²",
        given={"n": steps(6, 24), "s": steps(1.2, 4.8, 0.1)},
        lines={**REFERENCE_PRIOR_STEPS, **OF_SIGMA2, **ask("mean")},
        working=[
            "S = (n − 1)s² = {S}. The posterior is IG((n − 1)/2, S/2) = IG({alpha_n}, {beta_n}).",
            "Its mean is {beta_n}/({alpha_n} − 1) = {answer}, which is more than s².",
        ],
        mistakes=[
            mistake(
                "if the shape is n/2; the reference prior gives (n − 1)/2",
                see=(7, "With no expert: the reference prior"),
                alpha_n=lambda w, x: x + 0.5,
            )
        ],
        misleading=(NO_PRIOR,),
    ),
]
