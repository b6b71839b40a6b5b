"""Practice questions on chapter 1."""

import math

from coursetools.practice.question import Question, ask, mistake, steps

from .common import (
    KNOWN_VARIANCE,
    OF_NEXT,
    PRECISION_TEXT,
    UPPER_END,
    UPPER_END_TEXT,
    WEIGHTED_MEAN_TEXT,
)

QUESTIONS = [
    Question(
        name="blood-pressure",
        section="Precisions add",
        text="From her records, a nurse's prior for a patient's mean diastolic pressure is "
        "normal, with mean {mu_0} and standard deviation {tau_0} mmHg. Readings scatter with a "
        "known standard deviation of {sigma} mmHg. She takes {n}, and they average {ybar}.",
        label="Posterior mean, in mmHg",
        given={
            "mu_0": steps(70, 80),
            "tau_0": [4, 5, 10],
            "sigma": [6, 8],
            "n": [3, 5, 6],
            "ybar": steps(86, 96),
        },
        lines={**KNOWN_VARIANCE, **ask("mu_n", unit=lambda w: w.tau_n)},
        working=[PRECISION_TEXT, WEIGHTED_MEAN_TEXT],
        meaning="Had twice as many readings given the same average, the posterior mean would be",
        options={
            "nearer to {ybar}": "The data's precision doubles, and the prior's stays as it was.",
            "the same": "The average is the same, but its weight is not. What sets the weight?",
            "above {ybar}": "A weighted average always lies between the things averaged.",
        },
    ),
    Question(
        name="well-depth",
        section="Precisions add",
        text="A surveyor's prior for the depth of a well has standard deviation {tau_0} cm. Her "
        "echo sounder has normal errors, with standard deviation {sigma} cm. She plans {n} "
        "soundings.",
        label="Posterior standard deviation of the depth, in cm",
        given={"tau_0": steps(4, 15), "sigma": steps(6, 16), "n": steps(3, 9)},
        lines={**KNOWN_VARIANCE, **ask("tau_n")},
        working=[
            PRECISION_TEXT,
            "Turn the precision back into a standard deviation: τₙ = 1/√{a} = {answer}.",
        ],
        meaning="If the soundings then land far from her prior mean, this standard deviation is",
        options={
            "unchanged": "With σ known, τₙ depends on how many values there are, and not on them.",
            "larger": "That would be sensible, but this model cannot do it. Chapter 3's can.",
            "smaller": "Look at the formula for τₙ. Where do the values come in?",
        },
    ),
    Question(
        name="next-espresso",
        section="Predicting the next measurement",
        text="An espresso machine's shots vary with a known standard deviation of {sigma} ml. "
        "After a few trials, the posterior for their mean is normal, with mean {mu_n} and "
        "standard deviation {tau_n} ml. Find the 95% interval for the next shot.",
        label="Upper end, in ml",
        given={
            "sigma": steps(2, 4, 0.5),
            "mu_n": steps(26, 40, 0.5),
            "tau_n": steps(1.2, 1.8, 0.1),
        },
        lines={**KNOWN_VARIANCE, **OF_NEXT, **UPPER_END},
        working=[
            "Variances add, so the next shot has standard deviation √({tau_n}² + {sigma}²) = "
            "{scale}.",
            UPPER_END_TEXT,
        ],
        table="normal",
        meaning="After a million trials, the width of this interval would be near",
        options={
            "2 × 1.96 × {sigma} ml": "The mean would be known, but single shots would still vary.",
            "0 ml": "That is true of the interval for the mean. This one is for a single shot.",
            "what it is now": "Part of today's width is doubt about the mean, and that part goes.",
        },
    ),
    Question(
        name="how-many-cores",
        text="An engineer's prior for the mean strength of some concrete has standard deviation "
        "{tau_0} MPa. Test cores vary with a known standard deviation of {sigma} MPa. He wants a "
        "posterior standard deviation of at most {target} MPa.",
        label="Fewest cores that will do",
        given={
            "tau_0": steps(1.7, 3.1, 0.1),
            "sigma": steps(3.5, 6.5, 0.1),
            "target": [0.8, 0.9, 1.1, 1.2],
        },
        lines={
            "wanted": lambda w: 1 / w.target**2,
            "prior_precision": lambda w: 1 / w.tau_0**2,
            "exact": lambda w: w.sigma**2 * (w.wanted - w.prior_precision),
            "answer": lambda w: math.ceil(round(w.exact, 9)),
        },
        working=[
            "He wants a precision of 1/{target}² = {wanted}. The prior supplies {prior_precision}.",
            "Each core adds 1/{sigma}², so n ≥ {sigma}² × ({wanted} − {prior_precision}) = "
            "{exact}.",
            "Round up, to {answer}.",
        ],
        mistakes=[
            mistake(
                "if you do not round up to a whole number",
                see=(1, "Precisions add"),
                answer=[lambda w, x: x - 1, lambda w, x: w.exact],
            )
        ],
    ),
]
