"""Printed statistical tables, and the answer that a student gets by using them.

A question is solved once with each distribution wrapped in a proxy. That gives both the table
entries that it needs and the answer that their rounded values lead to.
"""

import math
from dataclasses import dataclass, field
from functools import partial
from itertools import batched
from typing import Any

import numpy as np
from scipy import special

import bayeslib as bl
from bayeslib.feedback.solution_graph import SolutionEvaluator
from coursetools import UserError
from coursetools.practice.question import Variant, find_placeholders

_NORMAL_DF = math.inf
_DEFAULT_DFS = range(2, 31)
_DEFAULT_LEVELS = frozenset({0.95, 0.975, 0.995})
_COLUMNS_PER_BAND = 15
_MAX_Z = 3.49
_TABULATED_METHODS = ("ppf", "interval", "hdi", "cdf", "sf")  # a calculator lacks these


class _MissingTableError(Exception):
    """The question's table lacks a value. The message names that value."""


def _get_printed_quantile(df: float, level: float) -> float:
    quantile = special.ndtri(level) if df == _NORMAL_DF else special.stdtrit(df, level)
    return round(float(quantile), 3)


def _get_printed_area(z: float) -> float:
    return round(float(special.ndtr(z)), 4)


def _read_normal_cdf(z: float) -> float:
    area = _get_printed_area(round(abs(z), 2)) if abs(z) <= _MAX_Z else 1.0
    return area if z >= 0 else 1 - area


@dataclass
class TableLookup:
    """The result of solving one variant with the question's declared ``table``."""

    table: str | None
    answer: float = math.nan
    quantiles: set[tuple[float, float]] = field(default_factory=set)  # each (df, level) read

    def evaluate_method(self, distribution: Any, method: str, x: Any = 0.95) -> Any:
        """Return ``distribution.<method>(x)`` from the table, or raise _MissingTableError."""
        is_normal = isinstance(distribution, bl.Normal)
        is_tabulated_t = isinstance(distribution, bl.StudentT) and self.table == "t"
        if method in ("interval", "hdi"):
            return tuple(self.evaluate_method(distribution, "ppf", [(1 - x) / 2, (1 + x) / 2]))
        if method == "ppf" and self.table and (is_normal or is_tabulated_t):
            df = _NORMAL_DF if is_normal else distribution.df
            return distribution.loc + distribution.scale * np.vectorize(self._read_quantile)(df, x)
        if method in ("cdf", "sf") and self.table == "normal areas" and is_normal:
            z = (np.asarray(x) - distribution.loc) / distribution.scale
            return np.vectorize(_read_normal_cdf)(z if method == "cdf" else -z)[()]
        raise _MissingTableError(f"{type(distribution).__name__}.{method}")

    def _read_quantile(self, df: float, p: float) -> float:
        df, level = round(float(df), 9), round(float(max(p, 1 - p)), 9)
        if level == 0.5:
            return 0.0
        if df != _NORMAL_DF and not df.is_integer():
            raise _MissingTableError(f"a t with {df:g} degrees of freedom")
        self.quantiles.add((df, level))
        return math.copysign(_get_printed_quantile(df, level), p - 0.5)


@dataclass(frozen=True)
class _TabulatedDistribution:
    """A proxy for ``distribution`` whose quantiles and tail areas come from ``lookup``."""

    distribution: Any
    lookup: TableLookup

    def __getattr__(self, name: str) -> Any:
        if name in _TABULATED_METHODS:
            return partial(self.lookup.evaluate_method, self.distribution, name)
        if name == "median" and not isinstance(self.distribution, bl.Normal | bl.StudentT):
            return partial(self.lookup.evaluate_method, self.distribution, "ppf", 0.5)
        return getattr(self.distribution, name)


def solve_with_tables(variant: Variant) -> TableLookup:
    """Solve ``variant`` from printed values. Raise UserError if its ``table`` lacks one."""
    question = variant.question
    lookup = TableLookup(question.table)

    def evaluate_step(step: Any, evaluator: SolutionEvaluator) -> Any:
        value = step(evaluator) if callable(step) else step
        is_distribution = isinstance(value, bl.Distribution)
        return _TabulatedDistribution(value, lookup) if is_distribution else value

    steps = {name: partial(evaluate_step, step) for name, step in variant.solution.items()}
    # A value that the question states needs no table.
    stated = {name: getattr(variant.evaluator, name) for name in find_placeholders(question.text)}
    try:
        lookup.answer = float(SolutionEvaluator(steps | stated).answer)
    except _MissingTableError as missing_value:
        raise UserError(
            f"{question.name} cannot be set on paper: it needs {missing_value}, and has "
            f'table={question.table!r}. The tables are "normal" and "t", for quantiles, and '
            '"normal areas"'
        ) from None
    return lookup


@dataclass(frozen=True)
class Table:
    """A printed table. Each band is a list of rows, with headers in its first row and column."""

    caption: str
    bands: list[list[list[str]]]


def build_tables(lookups: list[TableLookup]) -> list[Table]:
    """Build the tables for every paper, with many more entries than ``lookups`` read."""
    entries = {entry for lookup in lookups for entry in lookup.quantiles}
    levels = sorted(_DEFAULT_LEVELS | {level for _, level in entries})
    declared_tables = {lookup.table for lookup in lookups}
    tables = []
    if "t" in declared_tables:
        tables.append(_build_t_table({int(df) for df, _ in entries if df != _NORMAL_DF}, levels))
    elif "normal" in declared_tables or entries:
        tables.append(_build_normal_quantile_table(levels))
    if "normal areas" in declared_tables:
        tables.append(_build_normal_area_table())
    return tables


def _format_quantile(df: float, level: float) -> str:
    return f"{_get_printed_quantile(df, level):.3f}"


def _build_t_table(required_dfs: set[int], levels: list[float]) -> Table:
    dfs: set[float] = {*_DEFAULT_DFS, _NORMAL_DF}
    for required_df in required_dfs.difference(_DEFAULT_DFS):
        # Add its block of ten, such as 41 to 50, so that the required column does not stand out.
        first_df = (required_df - 1) // 10 * 10 + 1
        dfs.update(range(first_df, first_df + 10))
    bands = []
    for band_dfs in batched(sorted(dfs), _COLUMNS_PER_BAND, strict=False):
        header = ["ν", *("∞" if df == _NORMAL_DF else str(df) for df in band_dfs)]
        rows = [[f"p = {p}", *(_format_quantile(df, p) for df in band_dfs)] for p in levels]
        bands.append([header, *rows])
    caption = "The standard t with ν degrees of freedom: the value with probability p below it"
    return Table(f"{caption} (ν = ∞ is the normal)", bands)


def _build_normal_quantile_table(levels: list[float]) -> Table:
    rows = [["p", *map(str, levels)], ["z", *(_format_quantile(_NORMAL_DF, p) for p in levels)]]
    return Table("The standard normal: the value z with probability p below it", [rows])


def _build_normal_area_table() -> Table:
    rows = [["z", *(f"+ 0.0{hundredths}" for hundredths in range(10))]]
    for tenths in range(math.ceil(10 * _MAX_Z)):
        areas = (_get_printed_area(tenths / 10 + hundredths / 100) for hundredths in range(10))
        rows.append([f"{tenths / 10:.1f}", *(f"{area:.4f}" for area in areas)])
    return Table("The standard normal: the probability below z", [rows])
