"""The book's calculations as named steps. ``w`` is the `SolutionEvaluator`.

Practice questions and mistakes refer to the steps by name, so the names are public. Those that are
not the book's symbols:

- ``law``: the distribution that the question is about
- ``bell``: the normal or t distribution with location ``centre`` and ``scale``
- ``variance_law``, ``sigma_law``: the posteriors of σ² and σ
- ``noise``: σ, or its estimate √(βₙ/αₙ)
- ``mean_scale``, ``next_scale``: the scales of μ and of a new observation
- ``gains``: the increments of α and β
"""

from typing import Any

import numpy as np
from scipy.special import gammaln

from bayeslib.distributions import InverseGamma, Normal, RootInverseGamma, StudentT
from bayeslib.feedback.solution_graph import Solution
from bayeslib.models import KnownMean, KnownVariance
from bayeslib.summary import Summary

_QUANTILE_LEVELS = (np.arange(2000) + 0.5) / 2000  # midpoints of equally probable bins

KNOWN_VARIANCE: Solution = {
    "variances": lambda w: np.square([w.tau_0, w.sigma]),
    "prior_precision": lambda w: 1 / w.variances[0],
    "data_precision": lambda w: w.n / w.variances[1],
    "a": lambda w: w.prior_precision + w.data_precision,
    "b": lambda w: w.prior_precision * w.mu_0 + w.data_precision * w.ybar,
    "mu_n": lambda w: w.b / w.a,
    "tau_n": lambda w: np.sqrt(1 / w.a),
    "mean_scale": lambda w: w.tau_n,
    "noise": lambda w: w.sigma,
    "next_scale": lambda w: np.sqrt(w.tau_n**2 + w.noise**2),
    "centre": lambda w: w.mu_n,
    "bell": lambda w: Normal(loc=w.centre, scale=w.scale),
    "parameters": lambda w: (w.mu_n, w.tau_n),
}

UNKNOWN_VARIANCE: Solution = {
    "S": lambda w: (w.n - 1) * w.s2,
    "alpha_0": lambda w: w.prior[0],
    "beta_0": lambda w: w.prior[1],
    "gains": lambda w: np.array([w.n / 2, w.squares / 2]),
    "alpha_n": lambda w: w.alpha_0 + w.gains[0],
    "beta_n": lambda w: w.beta_0 + w.gains[1],
    "variance_law": lambda w: InverseGamma(alpha=w.alpha_n, beta=w.beta_n),
    "sigma_law": lambda w: RootInverseGamma(alpha=w.alpha_n, beta=w.beta_n),
    "noise": lambda w: np.sqrt(w.beta_n / w.alpha_n),
    "df": lambda w: 2 * w.alpha_n,
    "bell": lambda w: StudentT(df=w.df, loc=w.centre, scale=w.scale),
    "two_pi_term": lambda w: -w.n / 2 * np.log(2 * np.pi),
    "gamma_terms": lambda w: np.array([gammaln(w.alpha_n), -gammaln(w.alpha_0)]),
    "beta_terms": lambda w: np.array([w.alpha_0, -w.alpha_n]) * np.log([w.beta_0, w.beta_n]),
    "log_evidence": lambda w: w.two_pi_term + w.kappa_term + sum(w.gamma_terms) + sum(w.beta_terms),
}

KNOWN_MEAN: Solution = {
    **UNKNOWN_VARIANCE,
    "nw": lambda w: w.S + w.n * (w.ybar - w.mu) ** 2,
    "squares": lambda w: w.nw,
    "centre": lambda w: w.mu,
    "next_scale": lambda w: w.noise,
    "kappa_term": 0.0,
    "parameters": lambda w: (w.alpha_n, w.beta_n),
}

BOTH_UNKNOWN: Solution = {
    **UNKNOWN_VARIANCE,
    "kappa_n": lambda w: w.kappa_0 + w.n,
    "mu_n": lambda w: (w.kappa_0 * w.mu_0 + w.n * w.ybar) / w.kappa_n,
    "conflict": lambda w: w.kappa_0 * w.n / w.kappa_n * (w.ybar - w.mu_0) ** 2,
    "squares": lambda w: w.S + w.conflict,
    "centre": lambda w: w.mu_n,
    "mean_scale": lambda w: w.noise / np.sqrt(w.kappa_n),
    "next_scale": lambda w: w.noise * np.sqrt(1 + 1 / w.kappa_n),
    "kappa_term": lambda w: np.log(w.kappa_0 / w.kappa_n) / 2,
    "parameters": lambda w: (w.mu_n, w.kappa_n, w.alpha_n, w.beta_n),
    # The two stages, at given values of σ² or at equally probable ones.
    "sigma2": lambda w: w.variance_law.ppf(_QUANTILE_LEVELS),
    "mu_sd": lambda w: np.sqrt(w.sigma2 / w.kappa_n),
    "mu_given": lambda w: Normal(loc=w.centre, scale=w.mu_sd),
    "stages": lambda w: np.array([w.variance_law.logpdf(w.sigma2), w.mu_given.logpdf(w.x)]),
    "logpdf": lambda w: w.stages.sum(axis=0),
    "mixture": lambda w: np.mean(w.mu_given.pdf(w.x)),
    # For joint draws: the σ² that is returned, and the variance of standardised μ.
    "reported": lambda w: w.sigma2,
    "z_variance": lambda w: np.mean(w.mu_sd**2 * w.kappa_n / w.reported),
}

SUMMARIES: Solution = {
    "tails": lambda w: np.array([1 - w.probability, 1 + w.probability]) / 2,
    "interval": lambda w: w.law.ppf(w.tails),
    "upper_end": lambda w: w.interval[1],
    "hdi": lambda w: w.law.hdi(w.probability),
    "ppf": lambda w: w.law.ppf(w.x),
    "cdf": lambda w: w.law.cdf(w.x),
    "sf": lambda w: w.law.sf(w.x),
    "pdf": lambda w: w.law.pdf(w.x),
    "mean": lambda w: w.law.mean(),
    "median": lambda w: w.law.median(),
    "mode": lambda w: w.law.mode(),
    "std": lambda w: w.law.std(),
    "var": lambda w: w.law.var(),
}

# The steps that select each attribute of a model, as in the quantity "mu.interval".
PARTS: dict[str, Solution] = {
    "mu": {"scale": lambda w: w.mean_scale, "law": lambda w: w.bell},
    "predictive": {"scale": lambda w: w.next_scale, "law": lambda w: w.bell},
    "sigma2": {"law": lambda w: w.variance_law},
    "sigma": {"law": lambda w: w.sigma_law},
    "": {},
}

_INPUT_NAMES = {"mu_0", "tau_0", "sigma", "kappa_0", "prior", "n", "ybar", "s2"}
STEP_NAMES = _INPUT_NAMES.union(
    KNOWN_VARIANCE, KNOWN_MEAN, BOTH_UNKNOWN, SUMMARIES, *PARTS.values()
)


def build_solution(model: Any, y: Summary | None) -> dict[str, Any]:
    """Return the steps that update ``model`` on ``y``. If ``y`` is None, it is the posterior."""
    as_prior: dict[str, Any]
    as_posterior: dict[str, Any]
    if isinstance(model, KnownVariance):
        steps = {**KNOWN_VARIANCE, "sigma": model.sigma}
        as_prior = {"mu_0": model.mu.loc, "tau_0": model.mu.scale}
        as_posterior = {"mu_n": model.mu.loc, "tau_n": model.mu.scale}
    elif isinstance(model, KnownMean):
        steps = {**KNOWN_MEAN, "mu": model.mu}
        as_prior = {"prior": (model.sigma2.alpha, model.sigma2.beta)}
        as_posterior = {"alpha_n": model.sigma2.alpha, "beta_n": model.sigma2.beta}
    else:
        steps = {**BOTH_UNKNOWN}
        as_prior = {"mu_0": model.loc, "kappa_0": model.kappa, "prior": (model.alpha, model.beta)}
        as_posterior = {
            "mu_n": model.loc,
            "kappa_n": model.kappa,
            "alpha_n": model.alpha,
            "beta_n": model.beta,
        }
    if y is None:
        return {**SUMMARIES, **steps, **as_posterior}
    data = {"n": y.n, "ybar": y.mean} | ({} if y.variance is None else {"s2": y.variance})
    return {**SUMMARIES, **steps, **as_prior, **data}


def resolve_quantity(model: Any, quantity: str, args: Any, data: Any) -> tuple[Any, dict[str, Any]]:
    """Return the model or distribution that has ``quantity``, and the steps that compute it."""
    part, _, method = quantity.rpartition(".")
    posterior = model if data is None else model.update(data)
    if method == "log_evidence":
        model, data = posterior, args[0]
    elif quantity == "logpdf":
        model, data = posterior, None
    solution = build_solution(model, None if data is None else Summary.of(data)) | {**PARTS[part]}
    return getattr(posterior, part) if part else posterior, solution
