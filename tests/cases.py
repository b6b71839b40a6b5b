"""The data and priors that several test files share."""

import numpy as np

import bayeslib as bl

MIDGES = np.array([1.64, 1.70, 1.72, 1.74, 1.82, 1.82, 1.82, 1.90, 2.08])

# Three priors for the midges, with both parameters unknown. A is Hoff's.
A = bl.NormalInverseGamma.from_prior_sample(loc=1.9, kappa=1, nu=1, sigma2=0.01)
B = bl.NormalInverseGamma(loc=1.9, kappa=1, alpha=18, beta=0.34)
C = bl.NormalInverseGamma(loc=1.5, kappa=5, alpha=3, beta=0.02)  # kappa = 1 hides many bugs

KNOWN_VARIANCE = bl.KnownVariance(mu=bl.Normal(loc=1.9, scale=0.3), sigma2=0.01)
KNOWN_MEAN = bl.KnownMean(mu=1.8, sigma2=bl.InverseGamma(alpha=18, beta=0.34))
PROPER = [KNOWN_VARIANCE, KNOWN_MEAN, C]
REFERENCE = bl.NormalInverseGamma.reference()
