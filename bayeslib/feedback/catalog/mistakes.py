"""The common mistakes, each defined once as overrides of steps in `solutions`.

In an override, ``w`` is the `SolutionEvaluator` and ``x`` is the step's right value. An override is
rare unless it is marked `often` or `sometimes`. This file is a table, and is formatted by hand.
"""

# fmt: off
from dataclasses import replace

import numpy as np
from numpy import exp, log, sqrt
from scipy.special import gamma

from bayeslib.distributions import InverseGamma, Normal, RootInverseGamma, StudentT
from bayeslib.feedback.solution_graph import Mistake, Overrides, often, sometimes

from .overrides import (
    centre_interval,
    convert_guess,
    convert_moments,
    freeze_scipy,
    match_mean,
    only_for,
    raise_to,
    round_to,
    scale_by,
)
from .solutions import STEP_NAMES

MISTAKES: list[Mistake] = []


def define_mistake(
    id: str, hint: str, chapter: int, heading: str, /, *,
    is_rounding_error: bool = False, is_homework_only: bool = False, **overrides: Overrides,
) -> Mistake:
    """Create a mistake from ``overrides`` by step name, and append it to `MISTAKES`."""
    mistake = replace(
        Mistake.from_overrides(id, hint, (chapter, heading), overrides),
        is_rounding_error=is_rounding_error, is_homework_only=is_homework_only,
    )
    mistake.validate_steps(STEP_NAMES)
    MISTAKES.append(mistake)
    return mistake


_LOCATION, _VARIANCE, _SIGMA = Normal | StudentT, InverseGamma, RootInverseGamma

# Parameters

VARIANCE_FOR_SD = define_mistake(
    "variance-for-sd", "if a variance and a standard deviation are mixed up", 1, "The model",
    variances=[often(raise_to([0.5, 0.5])), raise_to([0.5, 1], [1, 0.5], [2, 1], [1, 2], [2, 2])],
    prior=[sometimes(convert_moments(lambda E, V: match_mean(E, E**2 / sqrt(V) + 2)),
                     convert_guess(lambda nu, v: (nu / 2, nu * sqrt(v) / 2))),
           convert_moments(lambda E, V: match_mean(E, E**2 / V**2 + 2)),
           convert_guess(lambda nu, v: (nu / 2, nu * v**2 / 2))],
    a=[lambda w, x: 1 / w.tau_0 + w.data_precision, lambda w, x: w.prior_precision + w.n / w.sigma],
    b=[lambda w, x: x + w.mu_0 * (1 / w.tau_0 - w.prior_precision),
       lambda w, x: x + w.ybar * (w.n / w.sigma - w.data_precision)],
    S=[lambda w, x: sqrt(w.n * x), lambda w, x: (w.n - 1) * sqrt(x / w.n),
       lambda w, x: w.n * sqrt(w.s2)],
    s2=[sometimes(raise_to(0.5)), raise_to(2)], tau_n=often(raise_to(2)), noise=raise_to(0.5, 2),
    scale=[sometimes(raise_to(2)), raise_to(0.5)],
    next_scale=[lambda w, x: sqrt(w.mean_scale + w.noise**2),
                lambda w, x: sqrt(w.mean_scale + w.noise)],
    mu_sd=often(raise_to(2)), std=raise_to(2), var=raise_to(0.5), reported=raise_to(0.5),
)
PRIOR_ON_SD = define_mistake(
    "prior-on-sd", "if σ and σ² are mixed up; the inverse gamma describes σ²", 2, "The update",
    sigma_law=lambda w, x: w.variance_law,
    variance_law=lambda w, x: w.sigma_law,
    interval=only_for(_SIGMA, *raise_to(4)),
    sf=only_for(_SIGMA, lambda w, x: w.variance_law.sf(sqrt(w.x))),
    mean=only_for(_VARIANCE, *raise_to(0.5)), mode=only_for(_VARIANCE, *raise_to(0.5)),
    stages=lambda w, x: np.array([w.variance_law.logpdf(sqrt(w.sigma2)), x[1]]),
)
SHORT_ROOT = define_mistake(
    "short-root", "if a square root covers only part of what it should", 4, "The integral in full",
    mean_scale=[lambda w, x: x / sqrt(w.kappa_n), lambda w, x: x / sqrt(w.alpha_n * w.kappa_n)],
    next_scale=lambda w, x: x * sqrt(1 + 1 / w.kappa_n),
    mu_sd=[lambda w, x: x / sqrt(w.kappa_n), lambda w, x: x**2 * sqrt(w.kappa_n)],
    std=lambda w, x: w.scale * w.df / (w.df - 2),
)
PRECISION_FOR_VARIANCE = define_mistake(
    "precision-for-variance", "if a precision and a variance are mixed up", 1, "Precisions add",
    variances=sometimes(raise_to(-1)), prior_precision=raise_to(-1), data_precision=raise_to(-1),
    a=[lambda w, x: 1 / w.prior_precision + 1 / w.data_precision,
       lambda w, x: 1 / (1 / w.prior_precision + 1 / w.data_precision)],
    mu_n=[lambda w, x: w.b * w.a, lambda w, x: w.a / w.b, lambda w, x: w.b,
          lambda w, x: w.b / sqrt(w.a)],
    tau_n=[sometimes(raise_to(-2, -1)),
           lambda w, x: sqrt(1 / w.prior_precision + 1 / w.data_precision)],
)
RATE_FOR_SCALE = define_mistake(
    "rate-for-scale",
    "with a rate in place of a scale, or the reverse", 2, "The inverse gamma distribution",
    variance_law=lambda w, x: InverseGamma(alpha=x.alpha, beta=1 / x.beta),
    sigma_law=lambda w, x: RootInverseGamma(alpha=x.alpha, beta=1 / x.beta),
)
SCALE_AS_SHIFT = define_mistake(
    "scale-as-shift",
    "if SciPy's scale is left out, or is passed without scale= and so taken for a shift",
    2, "The inverse gamma distribution",
    variance_law=[lambda w, x: freeze_scipy("invgamma", x.alpha, x.beta),
                  lambda w, x: InverseGamma(alpha=x.alpha, beta=1)],
    sigma_law=lambda w, x: RootInverseGamma(alpha=x.alpha, beta=1),
    interval=[*only_for(_VARIANCE, lambda w, x: 1 / (1 / w.beta_n + w.beta_n / x),
                        lambda w, x: 1 / (w.beta_n + w.beta_n / x)),
              *only_for(_SIGMA, lambda w, x: sqrt(w.beta_n + x**2 / w.beta_n))],
    sf=only_for(_SIGMA, lambda w, x: freeze_scipy("invgamma", w.alpha_n, w.beta_n).sf(w.x**2)),
    scale=lambda w, x: 1,
)
SWAPPED = define_mistake(
    "swapped", "if two parameters change places", 2, "The inverse gamma distribution",
    prior=lambda w, x: x[::-1], variances=lambda w, x: x[::-1], gains=lambda w, x: x[::-1],
    variance_law=lambda w, x: InverseGamma(alpha=x.beta, beta=x.alpha),
    noise=lambda w, x: sqrt(w.alpha_n / w.beta_n),
    bell=[lambda w, x: StudentT(df=w.centre, loc=w.df, scale=w.scale),
          lambda w, x: StudentT(df=w.df, loc=w.scale, scale=w.centre)],
)
NU_FOR_ALPHA = define_mistake(
    "nu-for-alpha",
    "if ν₀ and σ₀² are not turned into α₀ and β₀ correctly", 3, "A prior for two unknowns",
    prior=[sometimes(convert_guess(lambda nu, v: (nu, v))), convert_guess(
        lambda nu, v: (nu, sqrt(v)), lambda nu, v: (nu, nu * v),
        lambda nu, v: (nu, nu * v / 2), lambda nu, v: (nu / 2, nu * v), lambda nu, v: (nu / 2, v),
        lambda nu, v: (nu / 2, v / 2),
    )],
)
MOMENTS = define_mistake(
    "moments",
    "if a mean and a variance are not turned into α and β correctly", 2, "Choosing α and β",
    prior=[sometimes(convert_moments(
        lambda E, V: match_mean(E, E**2 / V), lambda E, V: match_mean(E, E**2 / V + 1),
        lambda E, V: (E**2 / V + 2, E * (E**2 / V + 2)),
    )), convert_moments(
        lambda E, V: match_mean(E, E / V + 2), lambda E, V: match_mean(E, E / sqrt(V) + 2),
        lambda E, V: match_mean(E, V / E**2 + 2), lambda E, V: (E**2 / V, E / V),
        lambda E, V: (E, V), lambda E, V: (E, sqrt(V)),
        lambda E, V: (E**2 / V + 2, E * (E**2 / V + 3)),
        lambda E, V: (E**2 / V + 2, E**3 / V), lambda E, V: (E**2 / V + 2, E / (E**2 / V + 1)),
    )],
)

# The update

NO_PRIOR = define_mistake(
    "no-prior", "if the prior is left out, wholly or in part", 1, "Precisions add",
    prior_precision=sometimes(scale_by(0)), kappa_0=scale_by(0), prior=scale_by(0),
    alpha_0=scale_by(0), beta_0=scale_by(0),
    mu_0=scale_by(0), a=lambda w, x: w.data_precision, kappa_n=lambda w, x: w.n,
    mu_n=sometimes(lambda w, x: w.ybar), centre=lambda w, x: w.ybar,
    tau_n=sometimes(lambda w, x: sqrt(1 / w.data_precision)),
    mean_scale=lambda w, x: sqrt(w.s2 / w.n),
    std=lambda w, x: sqrt(w.s2 / w.n),
    mean=[sometimes(only_for(_VARIANCE, lambda w, x: w.nw / w.n)),
          only_for(_VARIANCE, lambda w, x: w.s2, lambda w, x: w.S / w.n)],
    mode=only_for(_VARIANCE, lambda w, x: w.s2, lambda w, x: w.S / w.n),
)
NO_DATA = define_mistake(
    "no-data",
    "if a prior value is used where the updated one belongs", 1, "The posterior by algebra",
    data_precision=scale_by(0), gains=[sometimes(scale_by(0)), scale_by([0, 1], [1, 0])],
    mu_n=sometimes(lambda w, x: w.mu_0), tau_n=lambda w, x: w.tau_0, kappa_n=lambda w, x: w.kappa_0,
    mean_scale=lambda w, x: w.noise / sqrt(w.kappa_0),
)
NO_N = define_mistake(
    "no-n", "if the sample size is left out, or is counted twice", 1, "The posterior by algebra",
    data_precision=[sometimes(lambda w, x: x / w.n), lambda w, x: x / w.n**2,
                    lambda w, x: x * w.n, lambda w, x: x / sqrt(w.n)],
    a=[lambda w, x: w.prior_precision + w.data_precision / w.n,
       lambda w, x: w.prior_precision + w.data_precision / w.n**2],
    ybar=[lambda w, x: x / w.n, lambda w, x: x * w.n],
    nw=[sometimes(lambda w, x: x / w.n), lambda w, x: x * w.n,
        lambda w, x: w.S + (w.ybar - w.mu) ** 2],
    kappa_n=lambda w, x: w.kappa_0 + 1, gains=lambda w, x: [0.5, x[1]],
    mean_scale=lambda w, x: x / sqrt(w.n), two_pi_term=lambda w, x: x / w.n,
)
WEIGHTS = define_mistake(
    "weights",
    "if the prior guess and the sample mean are given the wrong weights", 1, "Precisions add",
    mu_n=[sometimes(lambda w, x: w.mu_0 + w.ybar - x, lambda w, x: (w.mu_0 + w.ybar) / 2),
          lambda w, x: x * w.kappa_n, lambda w, x: x * w.kappa_n / w.n,
          lambda w, x: (w.mu_0 + w.n * w.ybar) / w.kappa_n,
          lambda w, x: (w.mu_0 + w.n * w.ybar) / (w.n + 1),
          lambda w, x: (w.kappa_0 * w.mu_0 + w.ybar) / w.kappa_n,
          lambda w, x: w.kappa_0 * w.mu_0 + w.n * w.ybar / w.kappa_n],
)
LOST_HALF = define_mistake(
    "lost-half", "if a factor of ½ is lost from α or β, or is applied twice", 2, "The update",
    gains=[often(scale_by([1, 2], [2, 1])), sometimes(scale_by([2, 2])), scale_by([1, 0.5])],
    S=scale_by(2), conflict=scale_by(2, 0.5),
    beta_0=scale_by(0.5), alpha_n=scale_by(0.5), beta_n=[scale_by(0.5), sometimes(scale_by(2))],
)
HALVED_KAPPA = define_mistake(
    "halved-kappa", "if κ grows by n/2, and not by n", 3, "The joint posterior",
    kappa_n=lambda w, x: w.kappa_0 + w.n / 2,
)
DIVISOR = define_mistake(
    "divisor", "if n and n − 1 are mixed up", 3, "The joint posterior",
    S=[sometimes(lambda w, x: x * w.n / (w.n - 1)), lambda w, x: x * (w.n - 1) / w.n],
    gains=lambda w, x: x - [0.5, 0], data_precision=lambda w, x: x * (w.n - 1) / w.n,
    kappa_n=lambda w, x: w.kappa_0 + w.n - 1,
)
VARIANCE_FOR_S = define_mistake(
    "variance-for-s", "with a variance in place of S, which is the sum of the squares",
    3, "The joint posterior",
    S=[sometimes(lambda w, x: w.s2), lambda w, x: x / w.n],
)
NO_CONFLICT = define_mistake(
    "no-conflict", "without the term for conflict between the prior mean and the data",
    3, "When prior and data disagree",
    conflict=often(scale_by(0)),
)
SLIDES = define_mistake(
    "slides", "from the older slides' posterior for σ², which loses a ½ and the conflict term",
    3, "The variance by itself",
    is_homework_only=True,
    gains=lambda w, x: x - [0.5, w.conflict / 2],
)
WRONG_CONFLICT = define_mistake(
    "wrong-conflict",
    "if the conflict term has the wrong weight, or the wrong gap", 3, "The joint posterior",
    conflict=[*scale_by(-1), lambda w, x: x * w.kappa_n, lambda w, x: x / w.kappa_0,
              lambda w, x: x / w.n, sometimes(lambda w, x: (w.ybar - w.mu_0) ** 2),
              lambda w, x: w.n * (w.ybar - w.mu_0) ** 2,
              lambda w, x: w.kappa_0 * (w.ybar - w.mu_0) ** 2,
              lambda w, x: x * ((w.ybar - w.mu_n) / (w.ybar - w.mu_0)) ** 2,
              lambda w, x: x * ((w.mu_n - w.mu_0) / (w.ybar - w.mu_0)) ** 2],
)
BRACKETS = define_mistake(
    "brackets", "if the brackets round a denominator are lost", 3, "The joint posterior",
    conflict=[lambda w, x: x * w.kappa_n**2, lambda w, x: 2 * w.n * (w.ybar - w.mu_0) ** 2],
    mu_n=lambda w, x: x * w.kappa_n / w.kappa_0 + w.n,
    mean=only_for(_VARIANCE, lambda w, x: w.beta_n / w.alpha_n - 1),
    mode=only_for(_VARIANCE, lambda w, x: w.beta_n / w.alpha_n + 1),
)
NOT_SQUARED = define_mistake(
    "not-squared",
    "if a difference is not squared, or is squared after summing", 2, "One number carries the data",
    conflict=[sometimes(lambda w, x: x / (w.ybar - w.mu_0)), lambda w, x: x / abs(w.ybar - w.mu_0)],
    nw=[sometimes(lambda w, x: w.n * (w.ybar - w.mu)), lambda w, x: (w.n * (w.ybar - w.mu)) ** 2,
        lambda w, x: w.S + w.n * (w.ybar**2 - w.mu),
        lambda w, x: w.S + w.n * (w.ybar**2 - w.mu**2)],
)
OWN_MEAN = define_mistake(
    "own-mean",
    "if deviations are not taken from the known mean μ", 2, "One number carries the data",
    nw=[often(lambda w, x: w.S), lambda w, x: w.n * w.s2, lambda w, x: w.S + w.n * w.ybar**2,
        lambda w, x: x - w.S],
)
WRONG_CENTRE = define_mistake(
    "wrong-centre", "if S is not measured from the sample mean", 3, "The joint posterior",
    S=[lambda w, x: x + w.n * (w.ybar - w.mu_0) ** 2,
       lambda w, x: x + w.n * (w.ybar - w.mu_n) ** 2],
)
OWN_SD = define_mistake(
    "own-sd",
    "if the sample's own standard deviation is used in place of the model's", 1, "The model",
    sigma=[lambda w, x: sqrt(w.s2), lambda w, x: sqrt(w.s2 * (w.n - 1) / w.n)],
    noise=[lambda w, x: sqrt(w.s2), lambda w, x: sqrt(w.s2 * (w.n - 1) / w.n)],
    std=[lambda w, x: sqrt(w.s2), lambda w, x: sqrt(w.S / w.n)],
)
LOST_CONSTANT = define_mistake(
    "lost-constant", "if one term of the evidence is lost, or has the wrong sign or factor",
    9, "The constant we kept dropping",
    two_pi_term=[*scale_by(0, -1, 2), lambda w, x: -w.n / 2 * log(np.pi)],
    kappa_term=scale_by(0, -1, 2),
    gamma_terms=scale_by([1, 0], [0, 1], 0, -1, [1, -1]),
    beta_terms=[*scale_by([1, 0], [0, 1], -1, [1, -1], [-1, 1]),
                lambda w, x: [w.alpha_n * log(w.beta_0), -w.alpha_0 * log(w.beta_n)],
                lambda w, x: [x[0], -w.alpha_0 * log(w.beta_n)]],
)

# Which distribution

MEAN_FOR_NEXT = define_mistake(
    "mean-for-next",
    "for the mean μ; the question is about a new observation", 1, "Predicting the next measurement",
    next_scale=often(lambda w, x: w.mean_scale),
)
NEXT_FOR_MEAN = define_mistake(
    "next-for-mean",
    "for a new observation; the question is about the mean μ", 1, "Predicting the next measurement",
    mean_scale=sometimes(lambda w, x: w.noise * np.hypot(1, x / w.noise)),
    mu_sd=sometimes(lambda w, x: x * sqrt(w.kappa_n + 1)),
)
NOISE_ALONE = define_mistake(
    "noise-alone",
    "if the prediction leaves out the uncertainty about μ", 1, "Predicting the next measurement",
    next_scale=often(lambda w, x: w.noise),
)
COUNTED_TWICE = define_mistake(
    "counted-twice",
    "if the uncertainty about μ is counted twice", 1, "Predicting the next measurement",
    next_scale=[lambda w, x: np.hypot(x, w.mean_scale), lambda w, x: sqrt(2) * w.mean_scale],
)
ADDED_SDS = define_mistake(
    "added-sds", "if standard deviations are added; it is variances that add",
    1, "Predicting the next measurement",
    next_scale=often(lambda w, x: w.mean_scale + w.noise),
)
NO_KAPPA = define_mistake(
    "no-kappa", "if the variance of μ is not σ² divided by κ", 3, "The mean, given the variance",
    mean_scale=[often(lambda w, x: x * sqrt(w.kappa_n)), lambda w, x: x * w.kappa_n,
                lambda w, x: x * sqrt(w.kappa_n / w.n)],
    next_scale=[lambda w, x: x * sqrt(w.kappa_n), lambda w, x: w.noise * sqrt(1 - 1 / w.kappa_n),
                lambda w, x: x / sqrt(w.kappa_n),
                lambda w, x: sqrt(w.noise**2 + 1 / w.kappa_n),
                lambda w, x: w.noise * sqrt(1 + 1 / (w.kappa_n - w.kappa_0))],
    mu_sd=[often(lambda w, x: x * sqrt(w.kappa_n)), lambda w, x: x * w.kappa_n,
           lambda w, x: 1 / sqrt(w.kappa_n) + 0 * x],
)
HELD_FIXED = define_mistake(
    "held-fixed", "if μ is held at one value, and not drawn", 5, "Drawing in two stages",
    z_variance=scale_by(0),
)
UNPAIRED = define_mistake(
    "unpaired", "if each μ is not drawn with its own σ²", 5, "Drawing in two stages",
    z_variance=[lambda w, x: w.alpha_n / (w.alpha_n - 1)],
)
PLUG_IN = define_mistake(
    "plug-in", "from a normal, with one value of σ² plugged in; averaging over σ² gives a t",
    4, "What plugging in costs",
    bell=[often(lambda w, x: Normal(loc=x.loc, scale=x.scale * w.df / x.df)),
          lambda w, x: Normal(loc=x.loc, scale=x.std() * w.df / x.df)],
    sigma2=[lambda w, x: 0 * x + w.beta_n / w.alpha_n, lambda w, x: 0 * x + w.variance_law.mean(),
            lambda w, x: 0 * x + w.variance_law.median(),
            lambda w, x: 0 * x + w.variance_law.mode()],
)
NEEDLESS_T = define_mistake(
    "needless-t",
    "from a t; with σ known, the distribution is normal", 1, "The posterior by algebra",
    bell=lambda w, x: StudentT(df=w.n - 1 + 0 * w.sigma, loc=x.loc, scale=x.scale),
)
WRONG_DF = define_mistake(
    "wrong-df", "with the wrong degrees of freedom", 4, "The integral in full",
    df=[often(scale_by(0.5), lambda w, x: x - 1), scale_by(0.25),
        lambda w, x: x - 2, lambda w, x: x + 1,
        lambda w, x: x / 2 - 1, lambda w, x: w.kappa_n, lambda w, x: w.kappa_n - 1,
        lambda w, x: w.n, lambda w, x: w.n - 1],
)
WRONG_T_SCALE = define_mistake(
    "wrong-t-scale",
    "if the t's scale is not built from the right estimate of σ²", 4, "The integral in full",
    noise=[lambda w, x: sqrt(w.beta_n), lambda w, x: sqrt(w.beta_n / (2 * w.alpha_n)),
           lambda w, x: sqrt(2 * w.beta_n / w.alpha_n),
           lambda w, x: sqrt(w.beta_n / (w.alpha_n + 1))],
)
T_SCALE = define_mistake(
    "t-scale",
    "if a t's scale is confused with its standard deviation", 4, "The t as a mixture of normals",
    scale=[sometimes(lambda w, x: x * sqrt(w.df / (w.df - 2))),
           lambda w, x: x * sqrt((w.df - 2) / w.df)],
    std=[often(lambda w, x: w.scale), lambda w, x: w.scale * sqrt((w.df - 2) / w.df),
         lambda w, x: w.scale * sqrt(w.df / (w.df - 1))],
)
NOT_CENTRED = define_mistake(
    "not-centred", "if the distribution is left centred on 0", 4, "The integral in full",
    centre=scale_by(0),
)
NOT_INVERTED = define_mistake(
    "not-inverted",
    "from a gamma where the inverse gamma belongs; the gamma describes the precision",
    2, "The inverse gamma distribution",
    variance_law=[lambda w, x: freeze_scipy("gamma", x.alpha, scale=1 / x.beta),
                  lambda w, x: freeze_scipy("gamma", x.alpha, scale=x.beta)],
    sigma_law=[lambda w, x: freeze_scipy("gengamma", x.alpha, 2, scale=x.beta**-0.5),
               lambda w, x: freeze_scipy("gengamma", x.alpha, 2, scale=x.beta**0.5)],
    interval=only_for(_VARIANCE, *raise_to(-1)),
)
NO_STRETCH = define_mistake(
    "no-stretch", "if the precision's density is used for σ², without the change of variable",
    2, "The inverse gamma distribution",
    stages=lambda w, x: np.array([x[0] + 2 * log(w.sigma2), x[1]]),
)
ONE_STAGE = define_mistake(
    "one-stage",
    "if the two stages' log densities are not both added", 3, "A prior for two unknowns",
    stages=scale_by([1, 0], [0, 1], [1, -1], [-1, 1]),
    logpdf=lambda w, x: w.stages.prod(axis=0),
)

# Which summary

JOINT_MODE = define_mistake(
    "joint-mode", "from the joint density's peak; the question is about σ² by itself",
    3, "The variance by itself",
    mode=sometimes(only_for(_VARIANCE, lambda w, x: w.beta_n / (w.alpha_n + 1.5))),
)
MEAN_PRECISION = define_mistake(
    "mean-precision", "from β/α, which is 1/E[precision], and neither the mean nor the mode of σ²",
    2, "The inverse gamma distribution",
    mean=often(only_for(_VARIANCE, lambda w, x: w.beta_n / w.alpha_n)),
    mode=often(only_for(_VARIANCE, lambda w, x: w.beta_n / w.alpha_n)),
)
MEAN_FOR_MODE = define_mistake(
    "mean-for-mode",
    "if the mean, the median and the mode are mixed up", 2, "The inverse gamma distribution",
    mean=[often(lambda w, x: w.law.mode()), lambda w, x: w.law.median()],
    mode=[often(lambda w, x: w.law.mean()), lambda w, x: w.law.median()],
    median=[lambda w, x: w.law.mean(), lambda w, x: w.law.mode()],
)
ROOT_OF_MEAN = define_mistake(
    "root-of-mean", "from the square root of the mean of σ², which is not the mean of σ",
    5, "Any function of the parameters",
    mean=often(only_for(_SIGMA, lambda w, x: sqrt(w.variance_law.mean()))),
)
OTHER_TAIL = define_mistake(
    "other-tail", "from the other tail; cdf is the probability below, and sf the probability above",
    2, "The update",
    sf=often(lambda w, x: 1 - x), cdf=often(lambda w, x: 1 - x),
    ppf=lambda w, x: w.law.ppf(1 - w.x),
)
NOT_A_TAIL = define_mistake(
    "not-a-tail", "from a density, a percentage or two tails, and not from one tail's probability",
    2, "The update",
    sf=[*scale_by(100, 2), lambda w, x: w.law.pdf(w.x), lambda w, x: w.variance_law.pdf(w.x**2)],
    cdf=[*scale_by(100, 2), lambda w, x: w.law.pdf(w.x)],
    mixture=lambda w, x: np.mean(w.mu_given.cdf(w.x)),
)
WRONG_TAILS = define_mistake(
    "wrong-tails", "if the wrong probability is left in each tail", 1, "The posterior by algebra",
    tails=[often(lambda w, x: [1 - w.probability, w.probability]),
           lambda w, x: [x[0], w.probability],
           lambda w, x: [w.probability / 2, 1 - w.probability / 2],
           lambda w, x: [x[0] / 2, 1 - x[0] / 2], lambda w, x: [0.025, 0.975],
           lambda w, x: [0.005, 0.995], lambda w, x: [1 - w.probability, x[1]],
           lambda w, x: [1 - w.probability / 2, w.probability / 2],
           lambda w, x: [w.probability, 1 - w.probability]],
)
WRONG_MULTIPLIER = define_mistake(
    "wrong-multiplier",
    "with a multiplier of 1, 2 or the probability itself, in place of the right quantile",
    1, "The posterior by algebra",
    interval=only_for(_LOCATION, lambda w, x: centre_interval(w, w.scale),
                      lambda w, x: centre_interval(w, 2 * w.scale),
                      lambda w, x: centre_interval(w, w.probability * w.scale)),
)
LOWER_END = define_mistake(
    "lower-end", "for the lower end", 1, "The posterior by algebra",
    upper_end=sometimes(lambda w, x: w.interval[0]),
)
PERCENTILE = define_mistake(
    "percentile", "if np.percentile is given fractions; it wants percentages",
    5, "Any function of the parameters",
    tails=scale_by(0.01),
)
LOGARITHM = define_mistake(
    "logarithm", "if a density or a gamma function is mixed up with its natural logarithm",
    9, "The constant we kept dropping",
    pdf=lambda w, x: log(x), mixture=lambda w, x: np.mean(w.mu_given.logpdf(w.x)),
    logpdf=[lambda w, x: exp(x), *scale_by(1 / log(10))],
    log_evidence=[lambda w, x: exp(x), *scale_by(1 / log(10))],
    stages=[lambda w, x: exp(x), lambda w, x: np.array([exp(x[0]), x[1]]),
            lambda w, x: np.array([x[0], exp(x[1])])],
    gamma_terms=lambda w, x: [gamma(w.alpha_n), -gamma(w.alpha_0)],
)
ROUNDED = define_mistake(
    "rounded", "if a value is rounded midway; keep every digit until the end",
    6, "Example 1(b): both are unknown",
    is_rounding_error=True,
    ybar=round_to(0, 1, 2), mu_n=round_to(0, 1, 2), tau_n=round_to(0, 1, 2),
    scale=round_to(0, 1, 2), beta_n=round_to(1, 2), alpha_0=round_to(0, 1), s2=round_to(1, 2),
)

# These are recognised by a predicate in `keys`, and not by one value.
WRONG_FAMILY = Mistake(
    "wrong-family",
    "if the draws have the right centre and spread, but come from another distribution",
)
WRONG_AREA = define_mistake(
    "wrong-area", "if the curve has the right shape, but its area is not scaled to 1",
    1, "The posterior by brute force",
)
LOST_FACTOR = define_mistake(
    "lost-factor", "if a constant factor is left out of the density", 3, "A prior for two unknowns"
)
