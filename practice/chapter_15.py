"""Practice questions on chapter 15."""

from numpy import sqrt

from coursetools.practice.question import Question, mistake, steps

COSTS_HEADING = "When the two mistakes cost different amounts"
MISSING_HEADING = "A missing measurement"

QUESTIONS = [
    Question(
        name="shell-scatter",
        text="You measure the length and width of {n} shells, in mm. Their means are {length} and "
        "{width}, and the off-diagonal entry of the scatter matrix S is {products}. The "
        "normal-inverse-Wishart prior has μ₀ = ({length_0}, {width_0}) and κ₀ = {worth}, and the "
        "off-diagonal entry of Ψ₀ is {imagined}.",
        label="Off-diagonal entry of Ψₙ, in mm²",
        given={
            "n": [6, 8, 10],
            "length": steps(43, 46),
            "width": steps(25, 28),
            "length_0": [40],
            "width_0": [30],
            "products": steps(50, 90, 10),
            "worth": [2, 3],
            "imagined": [4, 6, 9],
        },
        lines={
            "gap_1": lambda w: w.length - w.length_0,
            "gap_2": lambda w: w.width - w.width_0,
            "share": lambda w: w.worth * w.n / (w.worth + w.n),
            "clash": lambda w: w.share * w.gap_1 * w.gap_2,
            "answer": lambda w: w.imagined + w.products + w.clash,
        },
        working=[
            "ȳ − μ₀ = ({gap_1}, {gap_2}), and κ₀n/κₙ = {worth} × {n}/({worth} + {n}) = {share}.",
            "Off the diagonal, the conflict term is {share} × {gap_1} × ({gap_2}) = {clash}.",
            "Prior, data and conflict add to {imagined} + {products} + ({clash}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the prior's scatter or the conflict term is left out",
                see=(15, "The update"),
                answer=[lambda w, x: x - w.imagined, lambda w, x: x - w.clash],
            ),
            mistake(
                "if a sign is dropped from ȳ − μ₀, or one entry is squared",
                see=(15, "The update"),
                clash=[
                    lambda w, x: -x,
                    lambda w, x: w.share * w.gap_1**2,
                    lambda w, x: w.share * w.gap_2**2,
                ],
            ),
            mistake(
                "if part of the factor κ₀n/κₙ is lost",
                see=(15, "The update"),
                share=[lambda w, x: 1, lambda w, x: x / w.n, lambda w, x: x / w.worth],
            ),
            mistake(
                "with the halves of βₙ; Ψₙ is like 2βₙ, and has none",
                see=(15, "The update"),
                share=lambda w, x: x / 2,
                answer=lambda w, x: (x + w.imagined) / 2,
            ),
        ],
        meaning="The shells were longer and narrower than the prior guessed. That conflict",
        options={
            "raises both variances, and lowers the covariance": (
                "Its outer product has squares on the diagonal, and a negative product off it."
            ),
            "raises every entry of Ψₙ": "Off the diagonal is a product, not a square.",
            "moves only the mean": "As in chapter 3, a poor guess of the mean counts as scatter.",
        },
    ),
    Question(
        name="next-skull",
        text="The length, width and height of some voles' skulls have a normal-inverse-Wishart "
        "posterior, with κₙ = {worth} and νₙ = {count}. The top left entry of Ψₙ is {scatter} "
        "mm². The next skull has a multivariate t distribution. The scale for its length is the "
        "square root of the top left entry of the shape matrix.",
        label="That scale, in mm",
        given={"worth": steps(5, 8), "count": steps(10, 16), "scatter": steps(18, 45)},
        lines={
            "freedom": lambda w: w.count - 2,
            "widening": lambda w: (w.worth + 1) / w.worth,
            "entry": lambda w: w.widening * w.scatter / w.freedom,
            "answer": lambda w: sqrt(w.entry),
        },
        working=[
            "With d = 3 measurements there are νₙ − d + 1 = {freedom} degrees of freedom.",
            "The shape's entry is (({worth} + 1)/{worth}) × {scatter}/{freedom} = {entry}.",
            "Its square root is {answer}.",
        ],
        mistakes=[
            mistake(
                "with the wrong degrees of freedom; they are νₙ − d + 1",
                see=(15, "The next midge"),
                freedom=[
                    lambda w, x: w.count,
                    lambda w, x: x + 1,
                    lambda w, x: x - 1,
                    lambda w, x: x - 2,
                ],
            ),
            mistake(
                "if (κₙ + 1)/κₙ is upside down, or has lost a term",
                see=(15, "The next midge"),
                widening=[lambda w, x: 1, lambda w, x: x - 1, lambda w, x: 1 / x],
            ),
            mistake(
                "for the shape's entry, which is a squared scale",
                see=(15, "The next midge"),
                answer=lambda w, x: w.entry,
            ),
        ],
    ),
    Question(
        name="weed-or-crop",
        text="A machine measures a seed. The predictive density of its measurements is {if_weed} "
        "for a weed, and {if_crop} for the crop. Of all seeds, {percent}% are weeds. Throwing "
        "away a crop seed costs 1 unit.",
        label="Cost of keeping a weed, in units, above which this seed should be thrown away",
        given={
            "if_weed": steps(1.2, 2.4, 0.1),
            "if_crop": steps(0.5, 0.9, 0.05),
            "percent": steps(3, 10),
        },
        lines={
            "factor": lambda w: w.if_weed / w.if_crop,
            "before": lambda w: w.percent / (100 - w.percent),
            "odds": lambda w: w.factor * w.before,
            "answer": lambda w: 1 / w.odds,
        },
        working=[
            "The Bayes factor for a weed is {if_weed}/{if_crop} = {factor}.",
            "The prior odds are {percent}/(100 − {percent}) = {before}, so the posterior odds are "
            "{odds}.",
            "Throw it away if those odds exceed 1/cost, that is, if the cost exceeds 1/{odds} = "
            "{answer}.",
        ],
        mistakes=[
            mistake(
                "if the prior odds are left out", see=(15, "Which species?"), before=lambda w, x: 1
            ),
            mistake(
                "if the Bayes factor is upside down",
                see=(15, "Which species?"),
                factor=lambda w, x: 1 / x,
            ),
            mistake(
                "if odds and probabilities are mixed up",
                see=(15, COSTS_HEADING),
                before=lambda w, x: w.percent / 100,
                odds=lambda w, x: x / (1 + x),
            ),
            mistake(
                "if the two costs change places", see=(15, COSTS_HEADING), answer=lambda w, x: 1 / x
            ),
        ],
        meaning="Keeping a weed turns out to cost far more than that. This seed is then",
        options={
            "probably crop, and thrown away": (
                "The costs move the threshold, and not the probability."
            ),
            "probably a weed, and thrown away": (
                "The odds on a weed are {odds}, whatever the costs."
            ),
            "probably crop, and so kept": "The more probable label is best when costs are equal.",
        },
    ),
    Question(
        name="missed-exam",
        text="Marks in two exams are jointly normal, with correlation {rho}. The first has mean "
        "{mean_1} and standard deviation {sd_1}, and the second has mean {mean_2} and standard "
        "deviation {sd_2}. A student was ill for the first, and scored {mark} in the second.",
        label="Conditional mean of the missing mark",
        given={
            "rho": [0.4, 0.6, 0.7],
            "mean_1": steps(52, 58, 2),
            "sd_1": steps(13, 16),
            "mean_2": steps(61, 65, 2),
            "sd_2": [7, 8, 9],
            "mark": steps(76, 82, 2),
        },
        lines={
            "z": lambda w: (w.mark - w.mean_2) / w.sd_2,
            "expected": lambda w: w.rho * w.z,
            "answer": lambda w: w.mean_1 + w.expected * w.sd_1,
            "unit": lambda w: w.sd_1 * sqrt(1 - w.rho**2),
        },
        working=[
            "The second mark is ({mark} − {mean_2})/{sd_2} = {z} standard deviations above its "
            "mean.",
            "So expect the first to be {rho} × {z} = {expected} standard deviations above its own.",
            "That is {mean_1} + {expected} × {sd_1} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the correlation is left out, or is squared",
                see=(15, MISSING_HEADING),
                expected=[lambda w, x: w.z, lambda w, x: w.rho * x],
            ),
            mistake(
                "if the ratio of the standard deviations is left out, or is upside down",
                see=(15, MISSING_HEADING),
                z=[lambda w, x: x * w.sd_2 / w.sd_1, lambda w, x: x * (w.sd_2 / w.sd_1) ** 2],
            ),
        ],
        meaning="Another student missed the first exam, and scored exactly the mean in the second. "
        "The standard deviation of that student's missing mark is",
        options={
            "the same as for the first student": "It is σ₁√(1 − ρ²), whatever the second mark.",
            "{sd_1}, since an average mark tells us nothing": (
                "It leaves the mean where it was, but it makes an extreme mark less likely."
            ),
            "smaller than for the first student": "Only the mean depends on the second mark.",
        },
    ),
]
