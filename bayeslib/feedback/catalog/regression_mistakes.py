"""The common mistakes of chapter 12, as overrides of steps in `regression_solutions`.

Many restate an earlier mistake for matrices. The conventions are those of `mistakes`.
"""

# fmt: off
from typing import Any

import numpy as np
from numpy import exp, log, log10, sqrt
from numpy.linalg import inv, lstsq, solve

from bayeslib.feedback.solution_graph import Mistake, Overrides, SolutionEvaluator, often

from . import mistakes as earlier
from .overrides import scale_by
from .regression_solutions import STEP_NAMES

# These have nothing to do with matrices, so their own chapters still explain them best.
MISTAKES: list[Mistake] = [
    earlier.PRIOR_ON_SD, earlier.RATE_FOR_SCALE, earlier.SCALE_AS_SHIFT, earlier.SWAPPED,
    earlier.NU_FOR_ALPHA, earlier.LOST_CONSTANT, earlier.ADDED_SDS, earlier.PLUG_IN,
    earlier.WRONG_T_SCALE, earlier.T_SCALE, earlier.NOT_CENTRED, earlier.NOT_INVERTED,
    earlier.MEAN_PRECISION, earlier.MEAN_FOR_MODE, earlier.OTHER_TAIL, earlier.NOT_A_TAIL,
    earlier.WRONG_TAILS, earlier.WRONG_MULTIPLIER, earlier.PERCENTILE, earlier.LOGARITHM,
    earlier.ROUNDED,
]


def define_mistake(
    id: str, hint: str, heading: str, base: Mistake | None = None, /, **overrides: Overrides
) -> Mistake:
    """Create a mistake and append it to `MISTAKES`. It inherits other steps from ``base``."""
    base_overrides = base.overrides_by_step if base else {}
    inherited = {step: base_overrides[step] for step in base_overrides if step in STEP_NAMES}
    mistake = Mistake.from_overrides(id, hint, (12, heading), inherited | overrides)
    mistake.validate_steps(STEP_NAMES)
    MISTAKES.append(mistake)
    return mistake


def _is_intercept(w: SolutionEvaluator) -> Any:
    return np.all(w.design == 1, axis=0)


def _find_largest_residual(w: SolutionEvaluator) -> Any:
    return np.argmax(abs(w.response - w.design @ lstsq(w.design, w.response)[0]))


def _return_unchanged(x: Any) -> Any:
    return x


def _raise_ten(x: Any) -> Any:
    return 10.0**x


# The headings that the hints link to.
_MATRICES, _UPDATE = "A line as a matrix product", "The same update"
_PREDICTION, _LEAST_SQUARES = "The slope, the line and the next nebula", "Old friends"
_LOGS = "A model for logarithms"

# Matrices

STAR_FOR_AT = define_mistake(
    "regression-star-for-at",
    "if * is used where @ belongs; * multiplies entry by entry", _MATRICES,
    XX=lambda w, x: w.X.T * w.X,
    guess=lambda w, x: np.diag(w.K_0 * w.m_0), m_n=lambda w, x: np.diag(w.inverse * w.total),
    conflict=[lambda w, x: np.sum(w.gap * w.K_0 * w.gap),
              lambda w, x: w.gap**2 @ w.K_0.diagonal()],
    k=[lambda w, x: w.c**2 @ w.inverse.sum(axis=0), lambda w, x: w.c**2 @ w.inverse.diagonal()],
)
RECIPROCALS = define_mistake(
    "regression-reciprocals",
    "from 1 / K or K ** -1, which invert each entry; the matrix's inverse is np.linalg.inv(K)",
    _MATRICES,
    inverse=often(lambda w, x: 1 / w.K_n),
)
NO_INTERCEPT = define_mistake(
    "regression-no-intercept",
    "if the intercept is left out; X needs a column of ones, and a row needs its 1", _MATRICES,
    columns=lambda w, x: x[~_is_intercept(w)],
    c=lambda w, x: x * ~_is_intercept(w),
)
OUTLIER_DROPPED = define_mistake(
    "regression-outlier-dropped",
    "if the point that fits worst is left out; this question uses every row of X",
    "Checking the line",
    rows=lambda w, x: np.delete(x, _find_largest_residual(w)),
)
WRONG_ROW = define_mistake(
    "regression-wrong-row",
    "if the entries of c are not in the order of the columns of X", _PREDICTION,
    c=lambda w, x: x[..., ::-1],
)

# The update

NOT_INVERTED = define_mistake(
    "regression-not-inverted",
    "if a matrix K is used where its inverse belongs, or the reverse", _UPDATE,
    inverse=lambda w, x: w.K_n, K_0=lambda w, x: inv(x),
    guess=lambda w, x: solve(w.K_0, w.m_0),
    conflict=lambda w, x: w.gap @ solve(w.K_0, w.gap),
    parameters=lambda w, x: [*w.m_n, *w.inverse.ravel(), w.alpha_n, w.beta_n],
)
NO_PRIOR = define_mistake(
    "regression-no-prior",
    "if the prior is left out of the update, or its guess is not weighted by K₀", _UPDATE,
    guess=[*scale_by(0), lambda w, x: w.m_0], K_0=scale_by(0), K_n=lambda w, x: w.XX,
    m_n=lambda w, x: solve(w.XX, w.Xy), prior=scale_by(0), alpha_0=scale_by(0), beta_0=scale_by(0),
)
COUNT_FOR_XX = define_mistake(
    "regression-count-for-xx", "if K grows by n, as κ did, and not by XᵀX", _UPDATE,
    XX=[lambda w, x: w.n + 0 * x, lambda w, x: w.n * np.eye(len(x))],
)
LOST_HALF = define_mistake(
    "regression-lost-half",
    "if a factor of ½ is lost from αₙ or βₙ, or is applied twice", _UPDATE, earlier.LOST_HALF,
    alpha_n=scale_by(0.5, 2), beta_n=scale_by(0.5, 2),
)
NO_CONFLICT = define_mistake(
    "regression-no-conflict", "without the term in βₙ for conflict between mₙ and the prior's m₀",
    _UPDATE, earlier.NO_CONFLICT,
)
WRONG_CONFLICT = define_mistake(
    "regression-wrong-conflict",
    "if the conflict term is not mₙ − m₀, twice, with K₀ between", _UPDATE,
    conflict=[*scale_by(-1), lambda w, x: w.gap @ w.gap, lambda w, x: w.gap @ w.K_n @ w.gap,
              lambda w, x: w.gap @ w.XX @ w.gap, lambda w, x: np.sum((w.K_0 @ w.gap) ** 2)],
    gap=[lambda w, x: w.m_n, lambda w, x: solve(w.XX, w.Xy) - w.m_0],
)
WRONG_RESIDUALS = define_mistake(
    "regression-wrong-residuals", "if the residuals are not measured from the line Xmₙ", _UPDATE,
    residuals=[lambda w, x: w.y - w.X @ w.m_0, lambda w, x: w.y - w.X @ solve(w.XX, w.Xy),
               lambda w, x: w.y - w.y.mean(), lambda w, x: w.y],
)
NOT_SQUARED = define_mistake(
    "regression-not-squared", "if ‖y − Xmₙ‖² is not the sum of the squared residuals", _MATRICES,
    S=[lambda w, x: sqrt(x), lambda w, x: w.residuals.sum() ** 2, lambda w, x: x / w.n],
)
COSTS_TWICE = define_mistake(
    "regression-costs-twice",
    "if αₙ gains less than n/2; only the reference prior takes p/2 away", _LEAST_SQUARES,
    gains=[lambda w, x: x - [w.p / 2, 0], lambda w, x: x - [0.5, 0]],
)

# Which distribution

LINE_FOR_NEW = define_mistake(
    "regression-line-for-new",
    "for the height of the line; a new observation has 1 + k in place of k",
    _PREDICTION, earlier.MEAN_FOR_NEXT,
)
NEW_FOR_LINE = define_mistake(
    "regression-new-for-line",
    "for a new observation; the line or a coefficient has k, and not 1 + k",
    _PREDICTION, earlier.NEXT_FOR_MEAN,
)
NOISE_ALONE = define_mistake(
    "regression-noise-alone",
    "if the prediction leaves out the uncertainty about the line", _PREDICTION, earlier.NOISE_ALONE,
)
WRONG_K = define_mistake(
    "regression-wrong-k", "if k is not cᵀKₙ⁻¹c, with the inverse of Kₙ", _PREDICTION,
    k=[lambda w, x: np.sum(w.c @ w.K_n * w.c, axis=-1), lambda w, x: 1 / x,
       lambda w, x: 1 / np.sum(w.c @ w.K_n * w.c, axis=-1), lambda w, x: 0 * x + 1 / w.n],
)
NO_ROOT = define_mistake(
    "regression-no-root",
    "if the t's scale is not the square root of the whole of kβₙ/αₙ, or of (1 + k)βₙ/αₙ",
    _PREDICTION,
    scale=lambda w, x: x**2, noise=lambda w, x: x**2,
    mean_scale=lambda w, x: x * sqrt(w.k),
    next_scale=[lambda w, x: x * sqrt(1 + w.k), lambda w, x: sqrt(1 + w.mean_scale**2)],
)
VARIANCE_FOR_SD = define_mistake(
    "regression-variance-for-sd",
    "with a variance in place of a standard deviation, or the reverse", _PREDICTION,
    prior=[lambda w, x: (x[0], sqrt(x[0] * x[1])), lambda w, x: (x[0], x[1] ** 2 / x[0])],
    std=lambda w, x: x**2, var=lambda w, x: sqrt(x),
)
WRONG_DF = define_mistake(
    "regression-wrong-df",
    "if the degrees of freedom are not 2αₙ, which is n − p under the reference prior", _PREDICTION,
    df=[often(scale_by(0.5), lambda w, x: x - w.p), scale_by(0.25), lambda w, x: x - 1,
        lambda w, x: x - 2, lambda w, x: x + 1, lambda w, x: x / 2 - 1, lambda w, x: w.n,
        lambda w, x: w.n - 1, lambda w, x: w.n - w.p],
    freedom=often(lambda w, x: w.n, lambda w, x: w.n - 1),
)

# Logarithms

NO_LOGS = define_mistake(
    "regression-no-logs",
    "from a line fitted to the measurements, and not to their logarithms", _LOGS,
    logs=lambda w, x: (_return_unchanged, _return_unchanged),
)
BASE_TEN = define_mistake(
    "regression-base-ten", "with logarithms or powers to base 10; use np.log and np.exp", _LOGS,
    logs=[lambda w, x: (log10, exp), lambda w, x: (log, _raise_ten),
          lambda w, x: (log10, _raise_ten), lambda w, x: (log10, _return_unchanged)],
)
STILL_LOGS = define_mistake(
    "regression-still-logs",
    "if the answer is left as a logarithm; np.exp takes it back to the original units", _LOGS,
    logs=often(lambda w, x: (log, _return_unchanged)),
)
CENTRE_ALONE = define_mistake(
    "regression-centre-alone",
    "if only the centre is taken back from logarithms; exponentiate each end", _LOGS,
    interval=[lambda w, x: w.law.exp(w.centre) + log(x) - w.centre,
              lambda w, x: w.law.exp(w.centre) + np.array([-1, 1]) * sqrt(x[1] / x[0])],
)

# This one is recognised by an array of the wrong shape, and not by a value.
MISSHAPEN = define_mistake(
    "regression-misshapen",
    "if * is used where @ belongs, or a transpose or a sum is left out", _MATRICES,
)
