"""The sets from which a symbol's value is drawn. The docs call these the kinds of symbol."""

from dataclasses import dataclass
from enum import StrEnum

from .syntax_tree import Node


class Support(StrEnum):
    REAL = "real"
    POSITIVE = "positive"
    FRACTION = "fraction"
    COUNT = "count"
    BINARY = "binary"

    @property
    def is_discrete(self) -> bool:
        return self in (Support.COUNT, Support.BINARY)


class MatrixType(StrEnum):
    VECTOR = "vector"
    MATRIX = "matrix"
    COVARIANCE = "covariance"
    IDENTITY = "identity"


@dataclass(frozen=True)
class Range:
    """A scalar that is drawn between ``low`` and ``high``, and integrated over all ``support``."""

    support: Support
    low: float
    high: float


@dataclass(frozen=True)
class Choices:
    """``one of 3, 5``: each random point takes the next of ``values``."""

    values: tuple[float, ...]


@dataclass(frozen=True)
class Observations:
    """``values 1.64, 1.70``: a fixed value for each member of a family."""

    values: tuple[float, ...]


@dataclass(frozen=True)
class IndexRange:
    """``index to n``: the integers from 1 to ``last``."""

    last: Node


@dataclass(frozen=True)
class MatrixDomain:
    """``vector p``, ``matrix n by p``, ``covariance p`` or ``identity n``."""

    matrix_type: MatrixType
    dimensions: tuple[Node, ...]


type Domain = Range | Choices | Observations | IndexRange | MatrixDomain

DEFAULT_RANGES = {
    Support.REAL: Range(Support.REAL, -1.5, 1.5),
    Support.POSITIVE: Range(Support.POSITIVE, 0.6, 2.4),
    Support.FRACTION: Range(Support.FRACTION, 0.2, 0.8),
    Support.COUNT: Range(Support.COUNT, 0, 3),
    Support.BINARY: Range(Support.BINARY, 0, 1),
}
