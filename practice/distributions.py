r"""The distributions that checked algebra can name, in the book's parameters.

A key is the name in ``\mathrm{NAME}(...)``. A subscript, as in ``t_\nu``, is the first parameter.
Every density comes from SciPy, so that a check shares no formula with the book.
"""

import numpy as np
from scipy import stats

from coursetools.algebra.distributions import UnivariateFamily as Family
from coursetools.algebra.domains import Support
from coursetools.algebra.matrices import Matrix, Value, to_array

# Each lambda takes the book's parameters, and returns SciPy's positional arguments.
UNIVARIATE_FAMILIES = {
    "N": Family(Support.REAL, stats.norm, lambda mean, variance: (mean, np.sqrt(variance))),
    "t": Family(Support.REAL, stats.t, lambda df, location, scale: (df, location, scale)),
    "IG": Family(Support.POSITIVE, stats.invgamma, lambda shape, scale: (shape, 0, scale)),
    "Gamma": Family(Support.POSITIVE, stats.gamma, lambda shape, rate: (shape, 0, 1 / rate)),
    "Exponential": Family(Support.POSITIVE, stats.expon, lambda rate: (0, 1 / rate)),
    "Beta": Family(Support.FRACTION, stats.beta, lambda a, b: (a, b)),
    "Bernoulli": Family(Support.BINARY, stats.bernoulli, lambda p: (p,)),
    "Binomial": Family(Support.COUNT, stats.binom, lambda n, p: (n, p)),
    "BetaBinomial": Family(Support.COUNT, stats.betabinom, lambda n, a, b: (n, a, b)),
    "Poisson": Family(Support.COUNT, stats.poisson, lambda mean: (mean,)),
    "NegativeBinomial": Family(Support.COUNT, stats.nbinom, lambda r, p: (r, p)),
}


def _compute_multivariate_normal_pdf(x: Matrix, mean: Value, covariance: Matrix) -> Value:
    # stats.multivariate_normal takes one covariance, but an integration grid has one at each node.
    cholesky_factor = np.linalg.cholesky(covariance.array)
    standardized = np.linalg.inv(cholesky_factor) @ (x.array - to_array(mean))
    return stats.norm.pdf(standardized).prod(axis=(-2, -1)) / np.linalg.det(cholesky_factor)


def _compute_multivariate_t_pdf(x: Matrix, df: float, location: Matrix, shape: Matrix) -> Value:
    return stats.multivariate_t.pdf(x.array[..., 0], location.array[:, 0], shape.array, df)


def _compute_inverse_wishart_pdf(x: Matrix, df: float, scale: Matrix) -> Value:
    return stats.invwishart.pdf(x.array, float(df), scale.array)


# Each takes a vector or matrix, and then the book's parameters.
MULTIVARIATE_DENSITIES = {
    "N": _compute_multivariate_normal_pdf,
    "MVT": _compute_multivariate_t_pdf,
    "IW": _compute_inverse_wishart_pdf,
}
