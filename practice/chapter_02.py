"""Practice questions on chapter 2."""

from bayeslib.feedback.catalog.mistakes import JOINT_MODE, NO_PRIOR
from coursetools.practice.question import Question, ask, steps

from .common import ALPHA_TEXT, KNOWN_MEAN

QUESTIONS = [
    Question(
        name="check-weight",
        section="The update",
        text="A {mu} g standard weight is put on a kitchen scale four times. It reads {y1}, {y2}, "
        "{y3} and {y4} g. The prior for the variance of a reading is IG({alpha_0}, {beta_0}), "
        "and the posterior is IG(αₙ, βₙ).",
        label="βₙ, in g²",
        given={
            "mu": [200],
            "y1": steps(201, 204),
            "y2": steps(197, 199),
            "y3": steps(202, 206),
            "y4": steps(193, 198),
            "alpha_0": [3, 4],
            "beta_0": steps(5, 30),
        },
        lines={
            **KNOWN_MEAN,
            **ask("beta_n"),
            "n": 4,
            "y": lambda w: [w.y1, w.y2, w.y3, w.y4],
            "nw": lambda w: sum((y - w.mu) ** 2 for y in w.y),
            "ybar": lambda w: sum(w.y) / 4,
            "s2": lambda w: sum((y - sum(w.y) / 4) ** 2 for y in w.y) / 3,
        },
        working=[
            "Measure each error from the known mean: ({y1} − {mu})² + ({y2} − {mu})² + ({y3} − "
            "{mu})² + ({y4} − {mu})² = {nw}.",
            "Add half of that: βₙ = {beta_0} + {nw}/2 = {answer}.",
        ],
        meaning="Suppose that the scale always read 2 g too high. This model would",
        options={
            "count the bias as noise": "It takes every departure from {mu} g for random error.",
            "correct for the bias": "The mean is fixed at {mu} g, so nothing can absorb a bias.",
            "be unaffected": "Errors are measured from {mu} g, not from the readings' own mean.",
        },
    ),
    Question(
        name="clock-errors",
        section="The update",
        text="A clock is compared with a time signal on {n} days. Its errors, in seconds, have "
        "known mean 0, and their mean square is w = {w}. The prior for their variance is "
        "IG({alpha_0}, {beta_0}).",
        label="Posterior mean of the variance, in seconds squared",
        given={
            "n": steps(6, 14, 2),
            "w": steps(2.5, 7.5, 0.5),
            "alpha_0": [3, 4, 5],
            "beta_0": steps(6, 14),
        },
        lines={**KNOWN_MEAN, **ask("mean"), "nw": lambda w: w.n * w.w},
        working=[
            ALPHA_TEXT,
            "βₙ = β₀ + nw/2 = {beta_0} + {nw}/2 = {beta_n}.",
            "The mean is βₙ/(αₙ − 1) = {beta_n}/({alpha_n} − 1) = {answer}.",
        ],
    ),
    Question(
        name="pipette-prior",
        section="Choosing α and β",
        text="A technician's beliefs about the variance of a pipette's deliveries have mean {E} "
        "and standard deviation {sd}, both in µl². Find the IG(α, β) that says so.",
        label="β, in µl²",
        given={"E": steps(8, 20, 0.5), "sd": steps(2.5, 6, 0.1)},
        lines={
            "mu": 0,
            "V": lambda w: w.sd**2,
            "shape": lambda w: w.E**2 / w.V + 2,
            "prior": lambda w: (w.shape, w.E * (w.shape - 1)),
            "answer": lambda w: w.prior[1],
        },
        working=[
            "The variance of her beliefs is V = {sd}² = {V}.",
            "α = E²/V + 2 = {E}²/{V} + 2 = {shape}.",
            "β = E(α − 1) = {E} × ({shape} − 1) = {answer}.",
        ],
        misleading=(NO_PRIOR,),
    ),
    Question(
        name="archer",
        section="The inverse gamma distribution",
        text="An archer's sideways misses have known mean 0. After one round, the posterior for "
        "their variance, in cm², is IG({alpha_n}, {beta_n}).",
        label="Most probable variance (the mode), in cm²",
        given={"alpha_n": steps(3.5, 10, 0.5), "beta_n": steps(110, 390, 5)},
        lines={**KNOWN_MEAN, **ask("mode")},
        working=["The mode is β/(α + 1) = {beta_n}/({alpha_n} + 1) = {answer}."],
        meaning="The probability that the variance is above its mode is",
        options={
            "more than a half": "The long tail is on the right, so the median is above the mode.",
            "exactly a half": "That is true of the median. Is this density symmetric?",
            "less than a half": "Sketch the density. On which side is its long tail?",
        },
        misleading=(JOINT_MODE,),
    ),
]
