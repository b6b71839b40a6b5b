"""Practice questions on chapter 8."""

from numpy import sqrt

from coursetools.practice.question import Question, mistake, steps

QUESTIONS = [
    Question(
        name="lowest-value",
        text="The lowest of your rainfall totals looks odd. You simulate {M} replicate data sets "
        "from the fitted model. In {above} of them, the lowest value is above yours. Your test "
        "statistic T is minus the lowest value, so that a lower value gives a larger T.",
        label="Posterior predictive p-value of T, as a decimal",
        answer_type="probability",
        given={"M": steps(2000, 9500, 500), "below": steps(3, 49)},
        lines={"above": lambda w: w.M - w.below, "answer": lambda w: w.below / w.M},
        working=[
            "The other {M} − {above} = {below} replicates reach as low as your data, so their T "
            "is at least as large as yours.",
            "Their share is {below}/{M} = {answer}.",
        ],
        mistakes=[
            mistake(
                "by counting the replicates that are less extreme than the data",
                see=(8, "Could the model have produced these data?"),
                answer=lambda w, x: 1 - x,
            ),
            mistake(
                "from a count, a percentage or two tails, and not from one tail's share",
                see=(8, "Could the model have produced these data?"),
                answer=[lambda w, x: w.below, lambda w, x: 100 * x, lambda w, x: 2 * x],
            ),
        ],
        meaning="What does so small a value tell you?",
        options={
            "The model seldom produces a value as low as yours.": (
                "So look into that value, and doubt the normal's thin tails."
            ),
            "It is the probability that the model is true.": (
                "It is worked out by assuming the model. It is a probability about data."
            ),
            "The lowest value should be deleted.": "The model may be wrong, and not the value.",
        },
    ),
    Question(
        name="coverage",
        text="To test some code, you run {M} trials, each with parameters drawn from the prior. "
        "Its 95% intervals miss the true mean in {misses} of them.",
        label="By how many standard errors does this exceed the misses expected of correct code?",
        given={"M": steps(1000, 1500, 50), "misses": steps(105, 170)},
        lines={
            "expected": lambda w: 0.05 * w.M,
            "error": lambda w: sqrt(w.M * 0.05 * 0.95),
            "answer": lambda w: (w.misses - w.expected) / w.error,
        },
        working=[
            "Correct code misses in 5% of trials: 0.05 × {M} = {expected}.",
            "That count has standard error √({M} × 0.05 × 0.95) = {error}.",
            "({misses} − {expected})/{error} = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the standard error is not √(M × 0.05 × 0.95), that of correct code",
                see=(8, "Does the code compute the posterior?"),
                error=[
                    lambda w, x: x**2,
                    lambda w, x: sqrt(w.expected),
                    lambda w, x: sqrt(w.misses * (1 - w.misses / w.M)),
                ],
            )
        ],
        meaning="Which bug could explain it?",
        options={
            "Using a normal in place of the t.": (
                "That makes intervals too narrow, so they miss more."
            ),
            "Returning the prior, and ignoring the data.": (
                "That is useless, but calibrated: the truth was drawn from the prior."
            ),
            "Doubling the posterior's scale.": "Wider intervals would miss less often.",
        },
    ),
]
