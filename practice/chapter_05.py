"""Practice questions on chapter 5."""

from numpy import sqrt

from coursetools.practice.question import Question, ask, mistake, steps

from .common import (
    BOTH_UNKNOWN,
    MULTIPLIER_TEXT,
    OF_NEXT,
    POSTERIOR_VALUES,
    UPPER_END,
    UPPER_END_TEXT,
)

PREDICTIVE_SCALE_TEXT = (
    "A new value has scale √(βₙ(κₙ + 1)/(αₙκₙ)) = √({beta_n} × ({kappa_n} + 1)/({alpha_n} × "
    "{kappa_n})) = {scale}."
)

QUESTIONS = [
    Question(
        name="next-apple",
        section="The next bird",
        text="The posterior for the diameters of an orchard's apples, in mm, is NIG(μₙ = {mu_n}, "
        "κₙ = {kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). Find the 95% interval for the next apple "
        "picked.",
        label="Upper end, in mm",
        given={"mu_n": steps(62, 78), **POSTERIOR_VALUES, "beta_n": steps(60, 150, 10)},
        lines={**BOTH_UNKNOWN, **OF_NEXT, **UPPER_END},
        working=[PREDICTIVE_SCALE_TEXT, MULTIPLIER_TEXT, UPPER_END_TEXT],
        table="t",
        meaning="Who needs this interval, and not the one for μ?",
        options={
            "A packer, asking whether an apple will fit its slot.": "That is about one individual.",
            "A grower, asking whether apples are larger this year.": "That is about the mean.",
            "A buyer, asking the average size in a lorry load.": (
                "The average of thousands is all but equal to μ."
            ),
        },
    ),
    Question(
        name="next-bus",
        section="The next bird",
        text="The posterior for a bus's journey times, in minutes, is NIG(μₙ = {mu_n}, κₙ = "
        "{kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). The next journey has a t distribution.",
        label="Its scale, in minutes",
        given={"mu_n": steps(25, 45), **POSTERIOR_VALUES, "beta_n": steps(40, 120, 10)},
        lines={**BOTH_UNKNOWN, **OF_NEXT, **ask("scale")},
        working=[PREDICTIVE_SCALE_TEXT],
    ),
    Question(
        name="one-draw",
        text="The posterior for the wing lengths of some finches, in mm, is NIG(μₙ = {mu_n}, κₙ = "
        "{kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). Make one joint draw by hand. Your gamma "
        "number, of shape αₙ and rate 1, is g = {g}. Your standard normal number is z = {z}.",
        label="The draw of μ, in mm",
        given={
            "mu_n": steps(65, 75),
            **POSTERIOR_VALUES,
            "beta_n": steps(40, 90, 10),
            "g": [2.5, 3.2, 8],
            "z": [-1.5, -0.8, 0.6, 1.2],
        },
        lines={
            **BOTH_UNKNOWN,
            "sigma2": lambda w: w.beta_n / w.g,
            "unit": lambda w: w.mu_sd,
            "answer": lambda w: w.centre + w.z * w.mu_sd,
        },
        working=[
            "First the variance: σ² = βₙ/g = {beta_n}/{g} = {sigma2}.",
            "Given that, μ has standard deviation √({sigma2}/{kappa_n}) = {mu_sd}.",
            "So μ = {mu_n} + ({z}) × {mu_sd} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if σ² is not taken as βₙ/g",
                see=(5, "Drawing in two stages"),
                sigma2=[lambda w, x: 1 / x, lambda w, x: x * w.g**2, lambda w, x: 1 / w.g],
            )
        ],
    ),
    Question(
        name="simulation-error",
        text="You simulate {M} parcels from a predictive distribution, and {count} are over the "
        "weight limit. Their share estimates the probability of that.",
        label="Monte Carlo standard error of the estimate, as a decimal",
        answer_type="fraction",
        given={"M": [400, 500, 600, 800, 1200, 1500, 2000], "count": steps(60, 180)},
        lines={
            "p": lambda w: w.count / w.M,
            "spread": lambda w: w.p * (1 - w.p),
            "answer": lambda w: sqrt(w.spread / w.M),
        },
        working=[
            "The estimate is p = {count}/{M} = {p}.",
            "Each draw counts 0 or 1, with variance p(1 − p) = {spread}.",
            "Their average has standard error √({spread}/{M}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the variance of one draw is not both divided by the number of draws "
                "and square-rooted",
                see=(5, "How many draws?"),
                answer=[lambda w, x: x**2, lambda w, x: sqrt(w.spread), lambda w, x: x / sqrt(w.M)],
            ),
            mistake(
                "if the factor 1 − p is left out",
                see=(5, "How many draws?"),
                spread=lambda w, x: w.p,
            ),
        ],
        meaning="What would a hundred times as many draws do?",
        options={
            "Make this error ten times smaller.": "It falls with the square root of the number.",
            "Make this error a hundred times smaller.": "The number is under a square root.",
            "Narrow the posterior.": "Only data can do that. More draws describe it more exactly.",
        },
    ),
]
