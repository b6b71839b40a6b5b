"""Practice questions on chapter 18."""

from numpy import sqrt

from coursetools.practice.question import Question, mistake, steps

MIDGES_SECTION = (18, "The midges")
HMC_SECTION = (18, "How PyMC moves")
FUNNEL_SECTION = (18, "Straightening the funnel")

QUESTIONS = [
    Question(
        name="draws-against-exact",
        text="Of a sampler's 4000 draws, {below} fall below the exact median. For that share, the "
        "effective sample size is {worth}.",
        label="Monte Carlo standard errors by which the share exceeds one half",
        given={"below": steps(2030, 2110, 2), "worth": steps(500, 1400, 50)},
        lines={
            "share": lambda w: w.below / 4000,
            "error": lambda w: sqrt(0.25 / w.worth),
            "answer": lambda w: (w.share - 0.5) / w.error,
        },
        working=[
            "The share is {share}, and its standard error is √(0.5 × 0.5/{worth}) = {error}.",
            "So it exceeds one half by ({share} − 0.5)/{error} = {answer} standard errors.",
        ],
        mistakes=[
            mistake(
                "if all 4000 draws are taken as independent",
                see=MIDGES_SECTION,
                error=lambda w, x: sqrt(0.25 / 4000),
            ),
            mistake(
                "if the variance is used as the error", see=MIDGES_SECTION, error=lambda w, x: x**2
            ),
        ],
        meaning="This result",
        options={
            "is consistent with Monte Carlo error": "It is well within four standard errors.",
            "shows that the sampler has a fault": "Exact draws often differ by this much.",
            "shows that the tails are right too": "A test at the median says little about them.",
        },
    ),
    Question(
        name="one-leap",
        text="A posterior is normal, with mean 0 and standard deviation {width}. The particle is "
        "at θ = {place}, with momentum {speed}, and makes one leapfrog step of size {size}.",
        label="Its new position",
        given={
            "width": [0.5, 0.8, 2],
            "place": steps(2, 4, 0.2),
            "speed": steps(1, 4, 0.5),
            "size": [0.2, 0.3, 0.4],
        },
        lines={
            "gradient": lambda w: -w.place / w.width**2,
            "momentum": lambda w: w.speed + w.size * w.gradient,
            "answer": lambda w: w.place + w.size * w.momentum,
        },
        working=[
            "The gradient of the log posterior is −{place}/{width}² = {gradient}.",
            "The momentum becomes {speed} + {size} × ({gradient}) = {momentum}.",
            "The position becomes {place} + {size} × ({momentum}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the particle moves with its old momentum",
                see=HMC_SECTION,
                momentum=lambda w, x: w.speed,
            ),
            mistake(
                "if the gradient pushes away from the peak",
                see=HMC_SECTION,
                gradient=lambda w, x: -x,
            ),
            mistake(
                "if τ is used where τ² belongs", see=HMC_SECTION, gradient=lambda w, x: x * w.width
            ),
        ],
    ),
    Question(
        name="widest-step",
        text="In a non-centred model, one hospital's estimate has standard error {noise}. The "
        "spread between hospitals is held at τ = {between}, and μ is held fixed too. The particle "
        "moves only that hospital's z.",
        label="Step size above which the leapfrog trajectory diverges",
        given={"noise": steps(2, 12, 0.5), "between": steps(3, 40)},
        lines={
            "variance": lambda w: w.noise**2 / (w.noise**2 + w.between**2),
            "answer": lambda w: 2 * sqrt(w.variance),
        },
        working=[
            "The posterior of z has variance {noise}²/({noise}² + {between}²) = {variance}.",
            "The step must be under two standard deviations: 2 × √{variance} = {answer}.",
        ],
        mistakes=[
            mistake(
                "for one standard deviation, and not two",
                see=HMC_SECTION,
                answer=lambda w, x: x / 2,
            ),
            mistake(
                "if the variance is used as the standard deviation",
                see=HMC_SECTION,
                answer=lambda w, x: 2 * w.variance,
            ),
            mistake("for θ, and not z", see=FUNNEL_SECTION, variance=lambda w, x: x * w.between**2),
        ],
        meaning="If a run reports many divergences, its draws",
        options={
            "may be missing part of the posterior": "The chain could not enter a narrow region.",
            "are fine once those are deleted": "The fault is in the draws that were never made.",
            "show that the model fits badly": "The same model in another form may have none.",
        },
    ),
]
