"""Practice questions on chapter 3."""

from coursetools.practice.question import Question, ask, mistake, steps

from .common import ALPHA_TEXT, BETA_TEXTS, BOTH_UNKNOWN, KAPPA_TEXT, MU_TEXT, OF_SIGMA2, PRIOR_TEXT

SAMPLE_SIZE_VALUES = {"kappa_0": [2, 3, 4], "n": [5, 6, 7, 8, 9]}

QUESTIONS = [
    Question(
        name="commute",
        section="The joint posterior",
        text="You guess that a new commute takes {mu_0} minutes on average, and think the guess "
        "worth κ₀ = {kappa_0} journeys. The variance is unknown. Your first {n} journeys average "
        "{ybar}.",
        label="μₙ, in minutes",
        given={"mu_0": steps(22, 30), **SAMPLE_SIZE_VALUES, "ybar": steps(34, 45)},
        lines={**BOTH_UNKNOWN, **ask("mu_n", unit=2)},
        working=[KAPPA_TEXT, MU_TEXT],
        meaning="Had the journeys varied twice as much about the same average, μₙ would be",
        options={
            "the same": "The prior's variance and the data's both scale with σ², so it cancels.",
            "nearer to {mu_0}": "So it would in chapter 1. Here the prior widens with σ² too.",
            "nearer to {ybar}": "Look at the weights, κ₀ and n. Does the spread come in?",
        },
    ),
    Question(
        name="eggs",
        section="The joint posterior",
        text="The prior for the weights of a flock's eggs, in grams, is NIG(μ₀ = {mu_0}, κ₀ = "
        "{kappa_0}, α₀ = {alpha_0}, β₀ = {beta_0}). A sample of {n} eggs has mean {ybar} and "
        "standard deviation s = {s}.",
        label="βₙ, in g²",
        given={
            "mu_0": [55, 56],
            **SAMPLE_SIZE_VALUES,
            "alpha_0": [2, 3],
            "beta_0": steps(20, 40, 5),
            "ybar": steps(60, 64),
            "s": [3, 4, 5],
        },
        lines={**BOTH_UNKNOWN, **ask("beta_n")},
        working=[KAPPA_TEXT, *BETA_TEXTS],
        meaning="What does the conflict term do here?",
        options={
            "It makes a large σ² more believable.": (
                "A large σ² is the model's only way to explain the gap between {mu_0} and {ybar}."
            ),
            "It moves μₙ towards the data.": "μₙ has its own formula, and βₙ is not in it.",
            "It weakens the prior, by lowering κ₀.": "κₙ is κ₀ + n, whatever the data are.",
        },
    ),
    Question(
        name="seedlings",
        section="The mean, given the variance",
        text="A prior for the mean height of some seedlings is worth κ₀ = {kappa_0} plants, and "
        "you measure {n} more. Suppose for a moment that the variance of heights is σ² = {sigma2} "
        "mm².",
        label="Posterior standard deviation of μ, given that variance, in mm",
        given={**SAMPLE_SIZE_VALUES, "sigma2": steps(30, 90)},
        lines={**BOTH_UNKNOWN, **ask("mu_sd")},
        working=[
            KAPPA_TEXT,
            "Given σ², the variance of μ is σ²/κₙ. So take √({sigma2}/{kappa_n}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if κₙ is taken as n or as κ₀, and not as their sum",
                see=(3, "The joint posterior"),
                kappa_n=[lambda w, x: w.n, lambda w, x: w.kappa_0],
            )
        ],
    ),
    Question(
        name="loaves",
        section="The variance by itself",
        text="A baker guesses that her loaves' mean rise is {mu_0} mm (worth κ₀ = {kappa_0} "
        "loaves), and that its standard deviation is σ₀ = {sigma_0} mm (worth ν₀ = {nu_0}). Then "
        "{n} loaves have mean {ybar} and standard deviation s = {s}.",
        label="Posterior mean of σ², in mm²",
        given={
            "mu_0": [38, 39, 40],
            **SAMPLE_SIZE_VALUES,
            "sigma_0": [3, 5],
            "nu_0": [4, 6],
            "ybar": steps(44, 48),
            "s": [4, 6],
        },
        lines={**BOTH_UNKNOWN, **OF_SIGMA2, **ask("mean")},
        working=[
            PRIOR_TEXT,
            KAPPA_TEXT,
            ALPHA_TEXT,
            *BETA_TEXTS,
            "The mean is {beta_n}/({alpha_n} − 1) = {answer}.",
        ],
    ),
]
