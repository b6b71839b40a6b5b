"""Practice questions on chapter 11."""

from numpy import sqrt

from bayeslib.feedback.catalog.mistakes import OWN_MEAN
from coursetools.practice.question import Question, ask, mistake, steps

from .common import KNOWN_MEAN, KNOWN_VARIANCE

QUESTIONS = [
    Question(
        name="half-a-sweep",
        section="Two problems that we have already solved",
        text="A Gibbs sampler is fitting {n} pulse rates, whose mean is {ybar}. The prior for μ "
        "is normal, with mean {mu_0} and standard deviation {tau_0}, independently of σ². The "
        "current draw of σ² is {current}, and μ is to be drawn next.",
        label="Mean of the normal that μ is drawn from",
        given={
            "n": [5, 6, 8],
            "ybar": steps(76, 84),
            "mu_0": [65, 70],
            "tau_0": [4, 5, 6],
            "current": steps(50, 110, 5),
        },
        lines={
            **KNOWN_VARIANCE,
            **ask("mu_n", unit=lambda w: w.tau_n),
            "sigma": lambda w: sqrt(w.current),
        },
        working=[
            "Treat σ² as known. The precision is 1/{tau_0}² + {n}/{current} = {a}.",
            "The mean is ({mu_0}/{tau_0}² + {n} × {ybar}/{current})/{a} = {answer}.",
        ],
    ),
    Question(
        name="other-half",
        text="A Gibbs sampler is fitting {n} marathon times, with mean {ybar} minutes and sum of "
        "squares S = {S}. The prior for σ² is IG({alpha_0}, {beta_0}), independently of μ. The "
        "current draw of μ is {mu}, and σ² is to be drawn next.",
        label="β of the inverse gamma that σ² is drawn from",
        given={
            "n": [5, 6, 8],
            "ybar": steps(235, 239),
            "S": steps(300, 700, 100),
            "alpha_0": [2, 3],
            "beta_0": [80, 120],
            "mu": steps(228, 231),
        },
        lines={**KNOWN_MEAN, **ask("beta_n")},
        working=[
            "Treat μ as known. The squares about it add to S + n(ȳ − μ)² = {S} + {n} × ({ybar} − "
            "{mu})² = {nw}.",
            "β = {beta_0} + {nw}/2 = {answer}.",
        ],
        mistakes=[
            mistake(
                "if the squares are not taken about the current draw of μ",
                see=(11, "Two problems that we have already solved"),
                nw=[lambda w, x: w.S, lambda w, x: x - w.S],
            )
        ],
        misleading=(OWN_MEAN,),
    ),
    Question(
        name="sticky-chain",
        text="A chain for a drug's mean effect has {M} draws. Its autocorrelation at lag k is "
        "{rho} to the power k.",
        label="Effective sample size",
        given={"M": steps(2000, 12000, 500), "rho": steps(0.55, 0.9, 0.01)},
        lines={"total": lambda w: w.rho / (1 - w.rho), "answer": lambda w: w.M / (1 + 2 * w.total)},
        working=[
            "The autocorrelations are a geometric series, with sum {rho}/(1 − {rho}) = {total}.",
            "So the chain is worth {M}/(1 + 2 × {total}) = {answer} independent draws.",
        ],
        mistakes=[
            mistake(
                "unless the sum is over every lag from 1, and is then doubled",
                see=(11, "What is a dependent draw worth?"),
                total=[lambda w, x: w.rho, lambda w, x: x + 1, lambda w, x: x / 2],
            )
        ],
        meaning="A much larger effective sample size would show that",
        options={
            "averages along the chain have little Monte Carlo error": (
                "That is all that it measures."
            ),
            "the sampler has no bug": "A wrong sampler can mix perfectly, about the wrong answer.",
            "the drug's effect is well known": "That depends on the data, and not on the chain.",
        },
    ),
]
