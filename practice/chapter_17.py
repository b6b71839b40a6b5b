"""Practice questions on chapter 17."""

from numpy import exp, log, sqrt

from coursetools.practice.question import Question, mistake, steps

LAPLACE_SECTION = (17, "Completing the square once more")
METROPOLIS_SECTION = (17, "The Metropolis algorithm")
CONVERGENCE_SECTION = (17, "Have the chains converged?")
LOGISTIC_SECTION = (17, "Challenger")

QUESTIONS = [
    Question(
        name="peak-and-curvature",
        text="For θ > 0, a log posterior is {power} log θ − {pull} θ², plus a constant.",
        label="Standard deviation of Laplace's approximation",
        given={"power": steps(3, 48), "pull": steps(1.5, 16, 0.5)},
        lines={
            "peak": lambda w: sqrt(w.power / (2 * w.pull)),
            "curvature": lambda w: w.power / w.peak**2 + 2 * w.pull,
            "answer": lambda w: w.curvature**-0.5,
        },
        working=[
            "The slope {power}/θ − 2 × {pull} θ is zero at θ = {peak}.",
            "There the curvature is {power}/{peak}² + 2 × {pull} = {curvature}.",
            "That is the precision, so the standard deviation is 1/√{curvature} = {answer}.",
        ],
        mistakes=[
            mistake("for the variance", see=LAPLACE_SECTION, answer=lambda w, x: x**2),
            mistake(
                "if the curvature is taken for the variance",
                see=LAPLACE_SECTION,
                answer=lambda w, x: 1 / x,
            ),
            mistake(
                "if only one term is differentiated twice",
                see=LAPLACE_SECTION,
                curvature=lambda w, x: 2 * w.pull,
            ),
        ],
    ),
    Question(
        name="step-downhill",
        text="A posterior has the kernel θ to the power {power}, times exp(−{pull} θ). A "
        "Metropolis chain is at θ = {here}, and a normal step proposes θ = {there}.",
        label="Probability that the proposal is accepted, as a decimal",
        answer_type="probability",
        given={
            "power": [2, 3, 4],
            "pull": [2, 2.5, 3],
            "here": steps(2, 2.6, 0.1),
            "there": steps(3, 3.9, 0.1),
        },
        lines={
            "log_r": lambda w: w.power * log(w.there / w.here) - w.pull * (w.there - w.here),
            "answer": lambda w: exp(w.log_r),
        },
        working=[
            "log r = {power} log({there}/{here}) − {pull} × ({there} − {here}) = {log_r}.",
            "This is negative, so the proposal is accepted with probability r = {answer}.",
        ],
        mistakes=[
            mistake("with the ratio upside down", see=METROPOLIS_SECTION, log_r=lambda w, x: -x),
            mistake(
                "for the chance of rejecting", see=METROPOLIS_SECTION, answer=lambda w, x: 1 - x
            ),
        ],
        meaning="If the proposal is rejected, the chain's next draw is",
        options={
            "the current point again": "Repeats give probable values their correct frequency.",
            "the next proposal to be accepted": (
                "Skipping the repeats would under-count the points that are hard to leave."
            ),
            "the proposal, with a smaller weight": (
                "A rejected proposal is never recorded, and all draws count equally."
            ),
        },
    ),
    Question(
        name="chains-apart",
        text="Two chains are split in half. The four halves have means {first}, {second}, {third} "
        "and {fourth}, and each has standard deviation {spread}.",
        label="Basic R-hat, without ranking or folding",
        given={
            "first": steps(10, 13),
            "second": steps(11, 14),
            "third": steps(16, 19),
            "fourth": steps(17, 20),
            "spread": steps(2, 5, 0.5),
        },
        lines={
            "centre": lambda w: (w.first + w.second + w.third + w.fourth) / 4,
            "between": lambda w: (
                sum((m - w.centre) ** 2 for m in (w.first, w.second, w.third, w.fourth)) / 4
            ),
            "within": lambda w: w.spread**2,
            "answer": lambda w: sqrt(1 + w.between / w.within),
        },
        working=[
            "The means average {centre}, and their mean squared distance from it is B = {between}.",
            "W = {spread}² = {within}, so R-hat is √(({within} + {between})/{within}) = {answer}.",
        ],
        mistakes=[
            mistake("without the square root", see=CONVERGENCE_SECTION, answer=lambda w, x: x**2),
            mistake(
                "if W is a standard deviation",
                see=CONVERGENCE_SECTION,
                within=lambda w, x: w.spread,
            ),
            mistake(
                "if B divides by 3; this book's divides by 4",
                see=CONVERGENCE_SECTION,
                between=lambda w, x: x * 4 / 3,
            ),
        ],
        meaning="With this R-hat, you should",
        options={
            "fix the sampler or run it for longer": (
                "The chains have not yet converged to the same distribution."
            ),
            "keep the chain that looks better": (
                "Nothing says that either has covered the posterior."
            ),
            "conclude that the model fits badly": "R-hat checks convergence, and not the model.",
        },
    ),
    Question(
        name="odds-of-passing",
        text="In one posterior draw, the log odds of passing a test are {intercept} + {slope} x, "
        "where x is hours of practice. A student practises for {hours} hours.",
        label="That draw's chance that the student passes, as a decimal",
        answer_type="probability",
        given={
            "intercept": steps(-3, -1.2, 0.2),
            "slope": steps(0.25, 0.6, 0.05),
            "hours": steps(2, 9),
        },
        lines={
            "eta": lambda w: w.intercept + w.slope * w.hours,
            "odds": lambda w: exp(w.eta),
            "answer": lambda w: w.odds / (1 + w.odds),
        },
        working=[
            "The log odds are {eta}, so the odds are {odds}.",
            "The chance is {odds}/(1 + {odds}) = {answer}.",
        ],
        mistakes=[
            mistake(
                "for the odds, and not the chance", see=LOGISTIC_SECTION, answer=lambda w, x: w.odds
            ),
            mistake("for the chance of failing", see=LOGISTIC_SECTION, answer=lambda w, x: 1 - x),
        ],
    ),
]
