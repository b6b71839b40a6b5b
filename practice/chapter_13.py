"""Practice questions on chapter 13."""

from numpy import sqrt

from coursetools.practice.question import Question, mistake, steps

GROUP_HEADING = "Each school, given the population"
MEAN_HEADING = "The mean, given the spread"
SAMPLING_HEADING = "Drawing in three stages"
RAW_DATA_HEADING = "Raw groups, with an unknown variance"

QUESTIONS = [
    Question(
        name="one-clinic",
        text="Across clinics, the true effect of a diet is normal, with mean μ = {mu} and "
        "standard deviation τ = {tau} kg lost. One clinic estimates its own effect as {y} kg, "
        "with a standard error of {se}.",
        label="Posterior mean of that clinic's effect, in kg",
        given={
            "mu": steps(2, 4, 0.5),
            "tau": [1, 1.5, 2],
            "y": steps(8, 12, 0.2),
            "se": [2.5, 3, 4],
        },
        lines={
            "B": lambda w: w.se**2 / (w.se**2 + w.tau**2),
            "answer": lambda w: w.B * w.mu + (1 - w.B) * w.y,
            "unit": lambda w: w.se * sqrt(1 - w.B),
        },
        working=[
            "The shrinkage factor is B = {se}²/({se}² + {tau}²) = {B}.",
            "The estimate moves that fraction of the way to μ: {B} × {mu} + (1 − {B}) × {y} = "
            "{answer}.",
        ],
        mistakes=[
            mistake(
                "if the weights are swapped; B is the weight of μ",
                see=(13, GROUP_HEADING),
                B=lambda w, x: 1 - x,
            ),
            mistake(
                "if B is made from standard deviations, and not from variances",
                see=(13, GROUP_HEADING),
                B=lambda w, x: w.se / (w.se + w.tau),
            ),
            mistake("with no pooling", see=(13, GROUP_HEADING), B=lambda w, x: 0),
            mistake("with complete pooling", see=(13, GROUP_HEADING), B=lambda w, x: 1),
        ],
        meaning="A larger clinic reports the same estimate, with a smaller standard error. Its "
        "posterior mean is",
        options={
            "higher": "Less of its estimate is noise, so it shrinks less towards μ.",
            "the same": "The shrinkage factor depends on the standard error.",
            "lower": "That would be more shrinkage. Is a precise estimate trusted more, or less?",
        },
    ),
    Question(
        name="three-laboratories",
        text="Three laboratories estimate the nitrate in one water sample as {y_1}, {y_2} and "
        "{y_3} mg/l, with standard errors {se_1}, {se_2} and {se_3}. Their long-run averages "
        "differ, with standard deviation τ = {tau} about a mean μ, whose prior is flat.",
        label="Posterior mean of μ, in mg/l",
        given={
            "y_1": steps(30, 33),
            "y_2": steps(38, 41),
            "y_3": steps(45, 49),
            "se_1": [0.5, 1],
            "se_2": [2, 3],
            "se_3": [5, 6],
            "tau": [2, 3, 4],
        },
        lines={
            "power": 2,
            "spread": lambda w: w.tau,
            "V_1": lambda w: w.se_1**w.power + w.spread**w.power,
            "V_2": lambda w: w.se_2**w.power + w.spread**w.power,
            "V_3": lambda w: w.se_3**w.power + w.spread**w.power,
            "total": lambda w: 1 / w.V_1 + 1 / w.V_2 + 1 / w.V_3,
            "answer": lambda w: (w.y_1 / w.V_1 + w.y_2 / w.V_2 + w.y_3 / w.V_3) / w.total,
            "unit": lambda w: 1 / sqrt(w.total),
        },
        working=[
            "Add τ² to each squared standard error. The variances are {V_1}, {V_2} and {V_3}.",
            "The precisions add to 1/{V_1} + 1/{V_2} + 1/{V_3} = {total}.",
            "They weight the mean: ({y_1}/{V_1} + {y_2}/{V_2} + {y_3}/{V_3})/{total} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if τ is left out, which is complete pooling",
                see=(13, MEAN_HEADING),
                spread=lambda w, x: 0,
            ),
            mistake(
                "if standard deviations are added in place of variances",
                see=(13, MEAN_HEADING),
                power=lambda w, x: 1,
            ),
            mistake(
                "if the three estimates get equal weights",
                see=(13, MEAN_HEADING),
                answer=lambda w, x: (w.y_1 + w.y_2 + w.y_3) / 3,
            ),
        ],
        meaning="Suppose that all three calibrated their instruments on one faulty standard. "
        "Would the interval for μ allow for that error?",
        options={
            "No: it moves all three alike.": (
                "Comparing groups cannot reveal a bias that they share."
            ),
            "Yes: that is what τ is for.": (
                "τ measures how the laboratories differ from one another."
            ),
            "Yes, given many more such laboratories.": (
                "The interval would only close in on the wrong value."
            ),
        },
    ),
    Question(
        name="new-farm",
        text="A new wheat is tried on {J} farms, and each estimates its gain in yield with a "
        "standard error of {se}. The estimates average {m} percentage points. True gains vary "
        "between farms with standard deviation τ = {tau}, and the prior for their mean μ is flat.",
        label="Standard deviation of the true gain on a new farm, given the data, in percentage "
        "points",
        answer_type="percentage",
        given={
            "J": steps(3, 8),
            "se": steps(4, 7, 0.5),
            "m": steps(7, 11),
            "tau": steps(1.5, 3.5, 0.5),
        },
        lines={
            "V_j": lambda w: w.se**2 + w.tau**2,
            "V": lambda w: w.V_j / w.J,
            "total": lambda w: w.V + w.tau**2,
            "answer": lambda w: sqrt(w.total),
        },
        working=[
            "Each estimate measures μ with variance {se}² + {tau}² = {V_j}.",
            "So μ has posterior variance V = {V_j}/{J} = {V}.",
            "The new farm will not be average, which adds τ²: √({V} + {tau}²) = {answer}.",
        ],
        mistakes=[
            mistake(
                "if τ² is left out of each estimate's variance",
                see=(13, MEAN_HEADING),
                V_j=lambda w, x: w.se**2,
            ),
            mistake(
                "for μ, and not for a new farm", see=(13, SAMPLING_HEADING), total=lambda w, x: w.V
            ),
            mistake(
                "if μ is taken as known", see=(13, SAMPLING_HEADING), total=lambda w, x: w.tau**2
            ),
            mistake(
                "if standard deviations are added in place of variances",
                see=(13, SAMPLING_HEADING),
                total=lambda w, x: (sqrt(w.V) + w.tau) ** 2,
            ),
            mistake(
                "for a new farm's estimate; its true gain has no experimental noise",
                see=(13, SAMPLING_HEADING),
                total=lambda w, x: x + w.se**2,
            ),
            mistake(
                "for the variance, and not its square root",
                see=(13, SAMPLING_HEADING),
                answer=lambda w, x: x**2,
            ),
        ],
        meaning="With trials on thousands of farms, this standard deviation would be close to",
        options={
            "τ": "We would know μ, but farms would still differ.",
            "zero": "That is true of μ. A new farm is not the average farm.",
            "the standard error, {se}": "That is the noise in a trial, and not in a true gain.",
        },
    ),
    Question(
        name="one-litter",
        text="A Gibbs sampler is fitting the weights of piglets, with their litters as groups. It "
        "is at μ = {mu} kg, with σ² = {within} within litters and τ² = {between} between them. "
        "One litter has {size} piglets, which average {ybar} kg. Its θ is to be drawn next.",
        label="Mean of the normal that θ is drawn from, in kg",
        given={
            "mu": steps(6, 7, 0.5),
            "within": [2, 2.5, 3, 3.5],
            "between": [0.2, 0.3, 1.5],
            "size": steps(4, 7),
            "ybar": steps(8.6, 9.8, 0.2),
        },
        lines={
            "noise": lambda w: w.within / w.size,
            "B": lambda w: w.noise / (w.noise + w.between),
            "answer": lambda w: w.B * w.mu + (1 - w.B) * w.ybar,
            "unit": lambda w: sqrt((1 - w.B) * w.noise),
        },
        working=[
            "The litter's average has the variance {within}/{size} = {noise}.",
            "So its shrinkage factor is B = {noise}/({noise} + {between}) = {B}.",
            "The mean is {B} × {mu} + (1 − {B}) × {ybar} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if σ² is not divided by the size of the litter",
                see=(13, RAW_DATA_HEADING),
                noise=lambda w, x: w.within,
            ),
            mistake(
                "if the weights are swapped; B is the weight of μ",
                see=(13, GROUP_HEADING),
                B=lambda w, x: 1 - x,
            ),
            mistake(
                "if the two variances are squared again",
                see=(13, RAW_DATA_HEADING),
                B=lambda w, x: w.within**2 / (w.within**2 + w.size * w.between**2),
            ),
        ],
        meaning="Later in the sweep, τ² is drawn. Its distribution is worked out from",
        options={
            "the current θs and μ": "The θs stand between τ and the piglets, and act as its data.",
            "the litters' averages and μ": "Those averages include noise, which is not part of τ.",
            "the piglets' distances from their own θs": "Those give σ², the spread within litters.",
        },
    ),
]
