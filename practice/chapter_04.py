"""Practice questions on chapter 4."""

import bayeslib as bl
from bayeslib.feedback.catalog.mistakes import PLUG_IN
from coursetools.practice.question import Question, ask, mistake, steps

from .common import (
    BOTH_UNKNOWN,
    MULTIPLIER_TEXT,
    OF_MU,
    POSTERIOR_VALUES,
    SCALE_TEXT,
    UPPER_END,
    UPPER_END_TEXT,
)

QUESTIONS = [
    Question(
        name="batteries",
        section="The integral in full",
        text="The posterior for the lives of some batteries, in hours, is NIG(μₙ = {mu_n}, κₙ = "
        "{kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). By itself, μ has a t distribution.",
        label="Its scale, in hours",
        given={"mu_n": steps(40, 60), **POSTERIOR_VALUES, "beta_n": steps(90, 200, 10)},
        lines={**BOTH_UNKNOWN, **OF_MU, **ask("scale")},
        working=[SCALE_TEXT],
        meaning="Why is it a t, and not a normal?",
        options={
            "It averages normals over the possible values of σ².": (
                "The wide ones among them give it its heavy tails."
            ),
            "The lives themselves are not normal.": "The model says that they are, given μ and σ².",
            "The prior and the data disagree.": "It would be a t even if they agreed exactly.",
        },
    ),
    Question(
        name="reaction-times",
        section="The integral in full",
        text="The posterior for a driver's reaction times, in hundredths of a second, is NIG(μₙ = "
        "{mu_n}, κₙ = {kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). Find the 95% credible interval "
        "for their mean.",
        label="Upper end",
        given={"mu_n": steps(60, 80), **POSTERIOR_VALUES, "beta_n": steps(150, 400, 25)},
        lines={**BOTH_UNKNOWN, **OF_MU, **UPPER_END},
        working=[SCALE_TEXT, MULTIPLIER_TEXT, UPPER_END_TEXT],
        table="t",
        meaning="What does this interval say?",
        options={
            "Given the model and data, μ is in it with probability 0.95.": (
                "It is a statement about the mean, for these very data."
            ),
            "95% of the driver's reactions fall in it.": (
                "Single reactions vary far more than their mean does. Chapter 5 predicts them."
            ),
            "95% of future sample means will fall in it.": (
                "A future sample has noise of its own, which this interval leaves out."
            ),
        },
    ),
    Question(
        name="river-nitrate",
        section="The t as a mixture of normals",
        text="The posterior for nitrate in a river, in mg/l, is NIG(μₙ = {mu_n}, κₙ = {kappa_n}, "
        "αₙ = {alpha_n}, βₙ = {beta_n}).",
        label="Posterior standard deviation of μ, in mg/l",
        given={"mu_n": steps(20, 35), **POSTERIOR_VALUES, "beta_n": steps(60, 150, 10)},
        lines={**BOTH_UNKNOWN, **OF_MU, **ask("std")},
        working=[
            SCALE_TEXT,
            "With ν = 2αₙ = {df}, the standard deviation is the scale times √(ν/(ν − 2)): {scale} "
            "× √({df}/({df} − 2)) = {answer}.",
        ],
    ),
    Question(
        name="plug-in",
        text="The posterior for a crop's yields, in kg a plot, is NIG(μₙ = {mu_n}, κₙ = "
        "{kappa_n}, αₙ = {alpha_n}, βₙ = {beta_n}). A colleague treats σ² as known to be βₙ/αₙ, "
        "and so gives a normal 95% interval for μ.",
        label="Width of the right interval minus the width of theirs, in kg",
        given={
            "mu_n": steps(30, 50),
            **POSTERIOR_VALUES,
            "alpha_n": steps(2.5, 6, 0.5),
            "beta_n": steps(60, 250, 10),
        },
        lines={
            **BOTH_UNKNOWN,
            **OF_MU,
            **ask("extra", unit=lambda w: w.scale),
            "normal": lambda w: bl.Normal(loc=w.centre, scale=w.scale),
            "theirs": lambda w: w.normal.ppf(w.tails),
            "extra": lambda w: 2 * (w.interval[1] - w.theirs[1]),
        },
        working=[
            SCALE_TEXT + " Both intervals use it.",
            MULTIPLIER_TEXT + " The normal's multiplier is 1.96.",
            "The widths differ by 2 × ({multiplier} − 1.96) × {scale} = {answer}.",
        ],
        table="t",
        mistakes=[
            mistake(
                "for the gap at one end; the intervals differ at both",
                see=(4, "What plugging in costs"),
                extra=lambda w, x: x / 2,
            )
        ],
        misleading=(PLUG_IN,),
    ),
]
