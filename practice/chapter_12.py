"""Practice questions on chapter 12."""

from numpy import sqrt

from coursetools.practice.question import Question, mistake, steps

from .common import BOTH_UNKNOWN, OF_MU, UPPER_END

PREDICTION_HEADING = "The slope, the line and the next nebula"
LEAST_SQUARES_HEADING = "Old friends"
ADJUSTMENT_HEADING = "Holding the others fixed"
RESIDUAL_STEPS = {
    "freedom": lambda w: w.n - 2,
    "residual_variance": lambda w: w.squares / w.freedom,
}
WRONG_DF = mistake(
    "if the degrees of freedom are not n − 2; each coefficient costs one",
    see=(12, LEAST_SQUARES_HEADING),
    freedom=[lambda w, x: x + 1, lambda w, x: x + 2],
)

QUESTIONS = [
    Question(
        name="spring",
        text="A spring stretches by θ mm for each newton, plus noise, so X is a single column of "
        "loads. Your prior has m₀ = {m_0} and K₀ = {K_0}. A load of {x_1} N stretches it by {y_1} "
        "mm, and a load of {x_2} N by {y_2} mm.",
        label="Posterior mean of θ, in mm per newton",
        given={
            "m_0": [2, 2.5, 3],
            "K_0": [4, 6, 9, 12],
            "x_1": [2, 3],
            "y_1": steps(9, 14),
            "x_2": [4, 5, 6],
            "y_2": steps(22, 29),
        },
        lines={
            "XX": lambda w: w.x_1**2 + w.x_2**2,
            "Xy": lambda w: w.x_1 * w.y_1 + w.x_2 * w.y_2,
            "K_n": lambda w: w.K_0 + w.XX,
            "guess": lambda w: w.K_0 * w.m_0,
            "answer": lambda w: (w.guess + w.Xy) / w.K_n,
        },
        working=[
            "XᵀX = {x_1}² + {x_2}² = {XX}, so Kₙ = {K_0} + {XX} = {K_n}.",
            "Xᵀy = {x_1} × {y_1} + {x_2} × {y_2} = {Xy}.",
            "mₙ = ({K_0} × {m_0} + {Xy})/{K_n} = {answer}.",
        ],
        mistakes=[
            mistake(
                "from least squares, with the prior left out",
                see=(12, "The same update"),
                answer=lambda w, x: w.Xy / w.XX,
            ),
            mistake(
                "if K₀ grows by n or by the sum of the loads, and not by XᵀX",
                see=(12, "The same update"),
                XX=[lambda w, x: 2, lambda w, x: w.x_1 + w.x_2],
            ),
            mistake(
                "if the guess m₀ is not weighted by K₀",
                see=(12, "The same update"),
                guess=lambda w, x: w.m_0,
            ),
            mistake("if K₀m₀ is left out", see=(12, "The same update"), guess=lambda w, x: 0),
            mistake(
                "if the stretches are added without being multiplied by their loads",
                see=(12, "A line as a matrix product"),
                Xy=lambda w, x: w.y_1 + w.y_2,
            ),
        ],
        meaning="Which of the two measurements has more weight?",
        options={
            "The heavier load.": "Each adds the square of its load to K.",
            "They have equal weight.": "That is so for a mean, where every entry of X is 1.",
            "The lighter load.": "With a light load, the same noise hides more of the stretch.",
        },
    ),
    Question(
        name="line-slope",
        text="You fit a line to the yields of {n} plots, against their fertiliser x. The "
        "least-squares slope is {slope} kg a bag, the squared residuals sum to {squares}, and Σ(x "
        "− x̄)² = {S_x}. For a slope, k = 1/Σ(x − x̄)². Find the slope's 95% interval under the "
        "reference prior.",
        label="Upper end, in kg a bag",
        given={
            "n": steps(6, 11),
            "slope": steps(2, 5, 0.5),
            "squares": steps(60, 140, 10),
            "S_x": [12, 15, 18, 20, 24],
        },
        lines={
            **BOTH_UNKNOWN,
            **OF_MU,
            **UPPER_END,
            **RESIDUAL_STEPS,
            "df": lambda w: w.freedom,
            "centre": lambda w: w.slope,
            "k": lambda w: 1 / w.S_x,
            "scale": lambda w: sqrt(w.k * w.residual_variance),
        },
        working=[
            "There are n − 2 = {df} degrees of freedom, and βₙ/αₙ = {squares}/{df} = "
            "{residual_variance}.",
            "The scale is √({residual_variance}/{S_x}) = {scale}, and the table gives "
            "{multiplier}.",
            "The upper end is {slope} + {multiplier} × {scale} = {answer}.",
        ],
        table="t",
        mistakes=[
            WRONG_DF,
            mistake(
                "with the k of a mean or of a new observation, and not of a slope",
                see=(12, PREDICTION_HEADING),
                k=[lambda w, x: 1 / w.n, lambda w, x: 1 + x, lambda w, x: 1],
            ),
        ],
        meaning="With as many plots again, how would you narrow this interval most?",
        options={
            "Give them very little or very much fertiliser.": "That makes Σ(x − x̄)² largest.",
            "Give them all the average amount.": "Plots at x̄ add nothing to Σ(x − x̄)².",
            "It makes no difference.": (
                "It would not for a mean. Here k depends on where the x lie."
            ),
        },
    ),
    Question(
        name="next-on-line",
        text="A line predicts a café's daily sales from the temperature x, under the reference "
        "prior. Over {n} days, x̄ = {xbar} °C, Σ(x − x̄)² = {S_x}, and the squared residuals sum "
        "to {squares}. At x, the line has k = 1/n + (x − x̄)²/Σ(x − x̄)². Tomorrow will be "
        "{x_new} °C.",
        label="Scale of the t for tomorrow's sales",
        given={
            "n": steps(7, 12),
            "xbar": steps(15, 18),
            "S_x": [80, 100, 120, 150],
            "squares": steps(400, 900, 50),
            "x_new": steps(23, 27),
        },
        lines={
            **RESIDUAL_STEPS,
            "far": lambda w: (w.x_new - w.xbar) ** 2 / w.S_x,
            "k": lambda w: 1 / w.n + w.far,
            "spread": lambda w: 1 + w.k,
            "answer": lambda w: sqrt(w.spread * w.residual_variance),
        },
        working=[
            "βₙ/αₙ = {squares}/({n} − 2) = {residual_variance}.",
            "k = 1/{n} + ({x_new} − {xbar})²/{S_x} = {k}.",
            "A new observation needs 1 + k: √({spread} × {residual_variance}) = {answer}.",
        ],
        mistakes=[
            WRONG_DF,
            mistake(
                "for the height of the line, and not for a new observation",
                see=(12, PREDICTION_HEADING),
                spread=lambda w, x: w.k,
            ),
            mistake(
                "if the line is taken as known, or its slope is",
                see=(12, PREDICTION_HEADING),
                spread=lambda w, x: 1,
                far=lambda w, x: 0,
            ),
            mistake(
                "without the square root", see=(12, PREDICTION_HEADING), answer=lambda w, x: x**2
            ),
        ],
    ),
    Question(
        name="central-flats",
        text="Monthly rents are regressed on floor area and on an indicator for the city centre, "
        "with an intercept and the reference prior. The coefficients have posterior means of "
        "£{per_metre} a square metre, and £{central} for the centre. In these data, central flats "
        "average {inner} m² and the others {outer} m².",
        label="Average rent of the central flats minus that of the others, in £",
        given={
            "per_metre": steps(11, 17),
            "central": steps(110, 190, 10),
            "inner": steps(42, 49),
            "outer": steps(71, 78),
        },
        lines={
            "smaller": lambda w: w.outer - w.inner,
            "from_area": lambda w: w.per_metre * w.smaller,
            "answer": lambda w: w.central - w.from_area,
        },
        working=[
            "At the same area, a central flat costs £{central} more.",
            "But central flats are {outer} − {inner} = {smaller} m² smaller, which takes off "
            "{per_metre} × {smaller} = £{from_area}.",
            "The difference between the averages is {central} − {from_area} = {answer}.",
        ],
        mistakes=[
            mistake(
                "for two flats of the same area; these two groups differ in area too",
                see=(12, ADJUSTMENT_HEADING),
                from_area=lambda w, x: 0,
            ),
            mistake(
                "if the central flats are taken to be the larger",
                see=(12, ADJUSTMENT_HEADING),
                smaller=lambda w, x: -x,
            ),
            mistake(
                "from the areas alone, without the centre's coefficient",
                see=(12, ADJUSTMENT_HEADING),
                answer=lambda w, x: -w.from_area,
            ),
        ],
        meaning="You want a flat of 60 m². Should you expect to pay more in the centre?",
        options={
            "Yes, about £{central} more.": "The coefficient compares flats of the same area.",
            "No: central flats are cheaper on average.": (
                "That is because they are smaller, and you have fixed the size."
            ),
            "The two results contradict each other.": (
                "They compare different flats. One holds the area fixed, and the other does not."
            ),
        },
    ),
]
