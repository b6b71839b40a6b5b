"""Practice questions on chapter 6."""

from coursetools.practice.question import Question, ask, mistake, steps

from .common import (
    ALPHA_TEXT,
    BETA_TEXTS,
    BOTH_UNKNOWN,
    KAPPA_TEXT,
    KNOWN_VARIANCE,
    MU_TEXT,
    MULTIPLIER_TEXT,
    OF_MU,
    POSTERIOR_VALUES,
    PRECISION_TEXT,
    PRIOR_TEXT,
    SCALE_TEXT,
    UPPER_END,
    UPPER_END_TEXT,
    WEIGHTED_MEAN_TEXT,
)

QUESTIONS = [
    Question(
        name="beetle-range",
        text="A field guide puts a beetle's mean length between {low} and {high} mm. Read that as "
        "the mean of a normal prior, give or take two standard deviations. Lengths have a known "
        "standard deviation of {sigma} mm, and your {n} beetles average {ybar} mm.",
        label="Posterior mean, in mm",
        given={
            "low": [9, 10, 11, 12],
            "high": [18, 19, 20],
            "sigma": [3, 3.5, 4],
            "n": [3, 5, 6, 7],
            "ybar": steps(18.4, 21, 0.2),
        },
        lines={
            **KNOWN_VARIANCE,
            **ask("mu_n", unit=lambda w: w.tau_n),
            "mu_0": lambda w: (w.low + w.high) / 2,
            "tau_0": lambda w: (w.high - w.low) / 4,
        },
        working=[
            "The prior mean is the middle of the range, {mu_0}. The range is four standard "
            "deviations wide, so τ₀ = {tau_0}.",
            PRECISION_TEXT,
            WEIGHTED_MEAN_TEXT,
        ],
        mistakes=[
            mistake(
                "if the range is not taken as four standard deviations",
                see=(6, "Example 1(a): the variance is known"),
                tau_0=[lambda w, x: 2 * x, lambda w, x: 4 * x],
            )
        ],
    ),
    Question(
        name="moth-wings",
        section="Example 1(b): both are unknown",
        text="You guess that a moth's mean wingspan is {mu_0} mm (worth κ₀ = {kappa_0} moths), "
        "and its standard deviation σ₀ = {sigma_0} mm (worth ν₀ = {nu_0}). Then {n} moths have "
        "mean {ybar} and standard deviation s = {s}. Find the 95% credible interval for the mean.",
        label="Upper end, in mm",
        given={
            "mu_0": steps(24, 30),
            "kappa_0": [2, 3],
            "n": [3, 4, 5],
            "sigma_0": [3, 4],
            "nu_0": [3, 4],
            "ybar": steps(36, 42),
            "s": [5, 6, 7],
        },
        lines={**BOTH_UNKNOWN, **OF_MU, **UPPER_END},
        working=[
            PRIOR_TEXT,
            KAPPA_TEXT,
            MU_TEXT,
            ALPHA_TEXT,
            *BETA_TEXTS,
            SCALE_TEXT,
            MULTIPLIER_TEXT,
            UPPER_END_TEXT,
        ],
        table="t",
        meaning="Another reasonable prior gives a clearly different interval. You should",
        options={
            "report both": "These few moths do not settle the matter, and readers should know.",
            "report the narrower": "A narrow interval is no better if the prior made it narrow.",
            "move μ₀ to {ybar}": "A prior chosen to match the data counts the data twice.",
        },
    ),
    Question(
        name="other-units",
        text="The posterior for some greenhouse temperatures, in °C, is NIG(μₙ = {mu_n}, κₙ = "
        "{kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). A colleague wants it in °F, which is 1.8 × °C "
        "+ 32.",
        label="βₙ in the new units",
        given={"mu_n": steps(18, 26), **POSTERIOR_VALUES, "beta_n": steps(11, 60, 0.5)},
        lines={"answer": lambda w: 1.8**2 * w.beta_n},
        working=[
            "β is built from squared differences. The 32 cancels in each, and the 1.8 is squared.",
            "So βₙ becomes 1.8² × {beta_n} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if β is not given the units of a variance",
                see=(6, "Doing it with your own data"),
                answer=[
                    lambda w, x: x / 1.8,
                    lambda w, x: w.beta_n,
                    lambda w, x: w.beta_n / 1.8**2,
                ],
            ),
            mistake(
                "if the shift of 32 is applied to a spread",
                see=(6, "Doing it with your own data"),
                answer=[lambda w, x: x + 32, lambda w, x: x / 1.8 + 32],
            ),
        ],
    ),
    Question(
        name="one-more",
        section="Doing it with your own data",
        text="So far, the posterior for the lengths of some newts, in mm, is NIG(μ = {mu_0}, κ = "
        "{kappa_0}, α = {alpha_0}, β = {beta_0}). You catch one more, of {ybar} mm.",
        label="The new β, in mm²",
        given={
            "mu_0": steps(80, 84),
            "kappa_0": steps(4, 9),
            "alpha_0": [3, 4, 5],
            "beta_0": steps(40, 70, 10),
            "ybar": steps(90, 96),
        },
        lines={**BOTH_UNKNOWN, **ask("beta_n"), "n": 1, "S": 0},
        working=[
            "The old posterior is the new prior. One value has n = 1 and S = 0.",
            KAPPA_TEXT,
            *BETA_TEXTS[1:],
        ],
        meaning="Starting again from the first prior, with all of the newts at once, would give",
        options={
            "the same posterior": "The likelihood is the same product, in any grouping.",
            "a narrower posterior": "Both ways use the prior once, and each newt once.",
            "less weight to the last newt": "Order does not matter: each newt counts once.",
        },
    ),
]
