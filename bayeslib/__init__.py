"""Conjugate analysis of normal data.

>>> import bayeslib as bl
>>> prior = bl.NormalInverseGamma.from_prior_sample(loc=1.9, kappa=1, nu=1, sigma2=0.01)
>>> posterior = prior.update(bl.datasets.midges())
>>> print("{:.4f} to {:.4f} mm".format(*posterior.mu.interval(0.95)))
1.7268 to 1.9012 mm
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from . import datasets
from ._base.display import Table
from ._base.distribution import Distribution
from .distributions import InverseGamma, Normal, RootInverseGamma, StudentT
from .models import KnownMean, KnownVariance, NormalInverseGamma
from .regression import Regression
from .summary import Summary

__all__ = [
    "Distribution",
    "InverseGamma",
    "KnownMean",
    "KnownVariance",
    "Normal",
    "NormalInverseGamma",
    "Regression",
    "RootInverseGamma",
    "StudentT",
    "Summary",
    "Table",
    "datasets",
    "plots",
    "sliders",
]

if TYPE_CHECKING:
    from . import plots, sliders
else:

    def __getattr__(name: str) -> ModuleType:
        # Matplotlib triples the start-up time, so these modules are imported on first use.
        if name in ("plots", "sliders"):
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module 'bayeslib' has no attribute {name!r}")
