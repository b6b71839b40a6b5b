"""The built-in functions of a formula, for both the parser and the evaluator.

The page has its own table for what a student types. See "Adding a function" in docs/algebra.md.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from . import matrices
from .distributions import Distribution
from .matrices import Value


class Function(NamedTuple):
    implementation: Callable[..., Value]  # must broadcast over arrays, for use inside an integral
    command: str | None = None  # the TeX before its arguments; None if it has its own syntax
    accepts_matrix: bool = False


FUNCTIONS = {
    "exp": Function(np.exp, r"\exp"),
    "log": Function(np.log, r"\log"),
    "Gamma": Function(special.gamma, r"\Gamma"),
    "Phi": Function(special.ndtr, r"\Phi"),
    "B": Function(special.beta, r"\mathrm{B}"),
    "logit": Function(special.logit, r"\mathrm{logit}"),
    "quantile": Function(Distribution.ppf, r"\mathrm{quantile}"),
    "det": Function(matrices.compute_determinant, r"\det", accepts_matrix=True),
    "tr": Function(matrices.compute_trace, r"\mathrm{tr}", accepts_matrix=True),
    "sqrt": Function(np.sqrt),
    "binom": Function(special.binom),
    "factorial": Function(lambda x: special.gamma(x + 1)),
    "transpose": Function(matrices.transpose, accepts_matrix=True),
    "magnitude": Function(matrices.compute_magnitude, accepts_matrix=True),
}
FUNCTION_NAMES_BY_COMMAND = {
    function.command: name for name, function in FUNCTIONS.items() if function.command
}
