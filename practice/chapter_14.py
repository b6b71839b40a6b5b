"""Practice questions on chapter 14."""

from coursetools.practice.question import Question, ask, mistake, steps

WEIGHT_VALUES = {"w_1": steps(1.1, 1.5, 0.2), "w_2": [0.7, 0.8, 0.9], "w_3": [0.1, 0.15, 0.25]}
CONDITIONALS_HEADING = "Three full conditionals"
THREE_WEIGHTS_TEMPLATE = (
    "A Gibbs sampler is fitting t errors to three {things}: {{y_1}}, {{y_2}} and {{y_3}} {unit}. "
    "The prior is the reference prior. The current weights are {{w_1}}, {{w_2}} and {{w_3}}, in "
    "that order. "
)

QUESTIONS = [
    Question(
        name="one-weight",
        text="Readings of a pond's depth have t errors with ν = {nu}. A Gibbs sampler is at μ = "
        "{level} cm and σ² = {current} cm². One reading is {reading} cm, and its weight is to be "
        "drawn next.",
        label="Mean of the gamma that the weight is drawn from",
        given={
            "nu": [3, 4, 5],
            "level": steps(80, 84),
            "current": steps(4, 16),
            "reading": steps(97, 104),
        },
        lines={
            "gap": lambda w: w.reading - w.level,
            "z2": lambda w: w.gap**2 / w.current,
            "shape": lambda w: (w.nu + 1) / 2,
            "rate": lambda w: (w.nu + w.z2) / 2,
            "answer": lambda w: w.shape / w.rate,
        },
        working=[
            "The squared distance in scales is z² = ({reading} − {level})²/{current} = {z2}.",
            "The gamma has shape ({nu} + 1)/2 = {shape} and rate ({nu} + {z2})/2 = {rate}.",
            "Its mean is {shape}/{rate} = {answer}.",
        ],
        mistakes=[
            mistake(
                "with a square lost or gained in z², or with σ² left out",
                see=(14, CONDITIONALS_HEADING),
                z2=[
                    lambda w, x: w.gap**2,
                    lambda w, x: x / w.current,
                    lambda w, x: x**0.5,
                    lambda w, x: w.gap**2 / w.current**0.5,
                ],
            ),
            mistake(
                "if the shape stays at ν/2; the reading adds a half to it",
                see=(14, CONDITIONALS_HEADING),
                shape=lambda w, x: w.nu / 2,
            ),
            mistake(
                "if the gamma's rate is taken for a scale, or is divided by the shape",
                see=(14, CONDITIONALS_HEADING),
                answer=[lambda w, x: w.shape * w.rate, lambda w, x: 1 / x],
            ),
        ],
        meaning="What does a small weight say about this reading?",
        options={
            "It is treated as imprecise, and counts for little in μ.": (
                "Its variance is σ² divided by its weight."
            ),
            "It has been deleted.": "It is still in the likelihood, and still tells us about σ.",
            "It has that probability of being correct.": (
                "A weight is a relative precision, and not a probability. It can exceed 1."
            ),
        },
    ),
    Question(
        name="weighted-centre",
        text=THREE_WEIGHTS_TEMPLATE.format(things="lap times", unit="seconds")
        + "μ is to be drawn next.",
        label="Mean of the normal that μ is drawn from, in seconds",
        given={"y_1": steps(60, 62), "y_2": steps(63, 65), "y_3": steps(85, 95), **WEIGHT_VALUES},
        lines={
            "W": lambda w: w.w_1 + w.w_2 + w.w_3,
            "total": lambda w: w.w_1 * w.y_1 + w.w_2 * w.y_2 + w.w_3 * w.y_3,
            "weighted": lambda w: w.total / w.W,
            **ask("weighted", unit=5),
        },
        working=[
            "The total weight is W = {w_1} + {w_2} + {w_3} = {W}.",
            "The weighted sum is {w_1} × {y_1} + {w_2} × {y_2} + {w_3} × {y_3} = {total}.",
            "The mean is {total}/{W} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the weighted sum is divided by n, and not by the total weight",
                see=(14, CONDITIONALS_HEADING),
                W=lambda w, x: 3,
            ),
            mistake(
                "if the weights are left out",
                see=(14, CONDITIONALS_HEADING),
                weighted=lambda w, x: (w.y_1 + w.y_2 + w.y_3) / 3,
            ),
            mistake(
                "if the outlier is deleted; a small weight still counts",
                see=(14, "What the t does not do"),
                weighted=[
                    lambda w, x: (w.y_1 + w.y_2) / 2,
                    lambda w, x: (w.total - w.w_3 * w.y_3) / (w.w_1 + w.w_2),
                ],
            ),
        ],
        meaning="Suppose that the stopwatch adds 2 seconds to every lap. With t errors, the "
        "posterior of μ",
        options={
            "is 2 seconds too high": "The distances between laps do not change, so no weight does.",
            "is too high, but by less than with normal errors": (
                "A weight falls when a lap is far from the others. Here they all move together."
            ),
            "is in the right place, but wider": "Nothing in the scatter shows a shared error.",
        },
    ),
    Question(
        name="weighted-squares",
        text=THREE_WEIGHTS_TEMPLATE.format(things="tree heights", unit="metres")
        + "The current draw of μ is {level}, and σ² is to be drawn next.",
        label="β of the inverse gamma that σ² is drawn from",
        given={
            "y_1": [17, 18],
            "y_2": [23, 24],
            "y_3": steps(31, 37),
            "level": [20, 21],
            **WEIGHT_VALUES,
        },
        lines={
            "e_1": lambda w: (w.y_1 - w.level) ** 2,
            "e_2": lambda w: (w.y_2 - w.level) ** 2,
            "e_3": lambda w: (w.y_3 - w.level) ** 2,
            "total": lambda w: w.w_1 * w.e_1 + w.w_2 * w.e_2 + w.w_3 * w.e_3,
            "answer": lambda w: w.total / 2,
        },
        working=[
            "The squared errors about {level} are {e_1}, {e_2} and {e_3}.",
            "Weighted, they add to {w_1} × {e_1} + {w_2} × {e_2} + {w_3} × {e_3} = {total}.",
            "The reference prior adds nothing, so β = {total}/2 = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the weights are left out, inverted or squared",
                see=(14, CONDITIONALS_HEADING),
                total=[
                    lambda w, x: w.e_1 + w.e_2 + w.e_3,
                    lambda w, x: w.e_1 / w.w_1 + w.e_2 / w.w_2 + w.e_3 / w.w_3,
                    lambda w, x: w.w_1**2 * w.e_1 + w.w_2**2 * w.e_2 + w.w_3**2 * w.e_3,
                ],
            ),
            mistake(
                "if the weighted sum of squares is not halved",
                see=(14, CONDITIONALS_HEADING),
                answer=lambda w, x: w.total,
            ),
        ],
        meaning="With ν = 4, the standard deviation of a tree's height is",
        options={
            "larger than σ": "σ is a scale. The standard deviation is σ√(ν/(ν − 2)), or 1.41σ.",
            "equal to σ": "That holds for normal errors, or when wᵢ is known to be 1.",
            "smaller than σ": "The weights average 1, but the small ones add a lot of variance.",
        },
    ),
]
