"""Practice questions on chapter 16."""

from numpy import exp

from coursetools.practice.question import Question, mistake, steps

BINOMIAL_SECTION = (16, "Successes and failures add")
POISSON_SECTION = (16, "Counts of rare events")
PROPORTION_STEPS = {"a": lambda w: w.a_0 + w.k, "b": lambda w: w.b_0 + w.trials - w.k}
WRONG_FAILURE_COUNT = mistake(
    "if b grows by every trial, and not by the failures",
    see=BINOMIAL_SECTION,
    b=lambda w, x: x + w.k,
)
RATE_STEPS = {"events": lambda w: w.shape + w.count, "time": lambda w: w.rate + w.weeks}
RATE_VALUES = {
    "shape": steps(2, 5),
    "rate": steps(2, 4),
    "count": steps(6, 17),
    "weeks": steps(5, 12),
}
WRONG_EXPOSURE = mistake(
    "if β does not grow by the time watched",
    see=POISSON_SECTION,
    time=[lambda w, x: w.rate + 1, lambda w, x: w.rate + w.weeks / 2],
)

QUESTIONS = [
    Question(
        name="free-throws",
        text="You guess that a player makes a proportion {guess} of her free throws, and your beta "
        "prior has a sample size of {worth} throws. She then makes {k} of {trials}.",
        label="Probability that she makes the next, as a decimal",
        answer_type="probability",
        given={
            "guess": [0.4, 0.5, 0.6],
            "worth": [10, 20, 30, 40, 50],
            "k": steps(17, 24),
            "trials": steps(25, 34),
        },
        lines={
            **PROPORTION_STEPS,
            "a_0": lambda w: w.guess * w.worth,
            "b_0": lambda w: (1 - w.guess) * w.worth,
            "answer": lambda w: w.a / (w.a + w.b),
        },
        working=[
            "The prior is Beta({a_0}, {b_0}). Adding the successes and the failures gives "
            "Beta({a}, {b}).",
            "The chance of a success next time is its mean, {a}/({a} + {b}) = {answer}.",
        ],
        mistakes=[
            WRONG_FAILURE_COUNT,
            mistake(
                "if the prior is left out", see=BINOMIAL_SECTION, answer=lambda w, x: w.k / w.trials
            ),
        ],
        meaning="Had she made the same throws in another order, this probability would be",
        options={
            "the same": "The likelihood depends only on the numbers of successes and failures.",
            "higher, if the successes came last": (
                "The model gives every throw the same chance, so recent ones count no more."
            ),
            "lower, if the failures came first": (
                "Updating one throw at a time ends at the same posterior in any order."
            ),
        },
    ),
    Question(
        name="two-grafts",
        text="Your prior for the chance that a graft takes is Beta({a_0}, {b_0}). Of {trials} "
        "grafts, {k} take. You are about to make two more.",
        label="Probability that both take, as a decimal",
        answer_type="probability",
        given={"a_0": steps(1, 4), "b_0": steps(1, 5), "k": steps(2, 6), "trials": steps(7, 17)},
        lines={
            **PROPORTION_STEPS,
            "first": lambda w: w.a / (w.a + w.b),
            "second": lambda w: (w.a + 1) / (w.a + w.b + 1),
            "answer": lambda w: w.first * w.second,
        },
        working=[
            "The posterior is Beta({a}, {b}), so the first takes with probability {first}.",
            "If it does, a grows by 1, and the second takes with probability {second}.",
            "The product is {answer}, which is the beta-binomial's B({a} + 2, {b})/B({a}, {b}).",
        ],
        mistakes=[
            mistake(
                "if the posterior mean is plugged in for both grafts",
                see=(16, "The next flights"),
                second=lambda w, x: w.first,
            ),
            WRONG_FAILURE_COUNT,
        ],
    ),
    Question(
        name="power-cuts",
        text="Your prior for a village's power cuts per week is gamma, with α = {shape} and rate "
        "β = {rate}. In {weeks} weeks there are {count} cuts.",
        label="Posterior standard deviation of the cuts per week, λ",
        given=RATE_VALUES,
        lines={**RATE_STEPS, "answer": lambda w: w.events**0.5 / w.time},
        working=[
            "Add the cuts to α and the weeks to β, to get Gamma({events}, {time}).",
            "Its variance is α/β², so the standard deviation is √{events}/{time} = {answer}.",
        ],
        mistakes=[
            mistake("for the variance", see=POISSON_SECTION, answer=lambda w, x: x**2),
            mistake(
                "if β is taken for a scale", see=POISSON_SECTION, answer=lambda w, x: x * w.time**2
            ),
            WRONG_EXPOSURE,
        ],
    ),
    Question(
        name="quiet-week",
        text="Your prior for a lifeboat's call-outs per week is gamma, with α = {shape} and rate "
        "β = {rate}. In {weeks} weeks it is called out {count} times.",
        label="Probability of no call-out next week, as a decimal",
        answer_type="probability",
        given=RATE_VALUES,
        lines={**RATE_STEPS, "answer": lambda w: (w.time / (w.time + 1)) ** w.events},
        working=[
            "Add the call-outs to α and the weeks to β, to get Gamma({events}, {time}).",
            "At zero the negative binomial is ({time}/({time} + 1)) to the power {events}, "
            "which is {answer}.",
        ],
        mistakes=[
            mistake(
                "if the posterior mean is plugged into a Poisson",
                see=POISSON_SECTION,
                answer=lambda w, x: exp(-w.events / w.time),
            ),
            WRONG_EXPOSURE,
        ],
        meaning="If storms made some weeks much busier than others, the counts would be",
        options={
            "more variable than the model predicts": (
                "A rate that changes makes counts overdispersed."
            ),
            "less variable than the model predicts": (
                "A changing rate adds to the Poisson's own variance."
            ),
            "just as the negative binomial predicts": (
                "It allows for doubt about one fixed rate, and not for a rate that changes."
            ),
        },
    ),
]
