"""The base class of the one-population models."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Self

from bayeslib.summary import Data

from .display import Table, format_number
from .distribution import Distribution
from .record import Record
from .types import Real

_ATTRIBUTE_BY_ROW_LABEL = {"μ": "mu", "σ²": "sigma2", "σ": "sigma", "next value": "predictive"}


class Model(Record, ABC):
    """What is believed about normal data: a prior or, after ``update``, a posterior.

    ``mu``, ``sigma2`` and ``sigma`` are each a number when known and a distribution when not.
    """

    @abstractmethod
    def update(self, data: Data) -> Self: ...

    @abstractmethod
    def log_evidence(self, data: Data) -> Real: ...

    @property
    @abstractmethod
    def predictive(self) -> Distribution: ...

    def summary(self, probability: float = 0.95) -> Table:
        """Mean, median, standard deviation and equal-tailed interval of each unknown."""
        if self.shape:
            raise ValueError(f"summary() shows one model, not {self.shape}; use mu.interval()")
        quantities = {label: getattr(self, name) for label, name in _ATTRIBUTE_BY_ROW_LABEL.items()}
        unknowns = [
            (label, value) for label, value in quantities.items() if isinstance(value, Distribution)
        ]
        return build_summary_table(unknowns, probability)


def build_summary_table(unknowns: Iterable[tuple[str, Distribution]], probability: float) -> Table:
    """Tabulate each (label, distribution) in ``unknowns``, with its ``probability`` interval."""
    rows = []
    for label, distribution in unknowns:
        lower, upper = map(float, distribution.interval(probability))
        mean = format_number(float(distribution.mean()), spread=upper - lower)
        median = format_number(float(distribution.median()), spread=upper - lower)
        rows.append([label, mean, median, distribution.std(), (lower, upper)])
    return Table(["unknown", "mean", "median", "sd", f"{100 * probability:g}% interval"], rows)
