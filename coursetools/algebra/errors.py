"""Errors for formulas that have no value."""

from coursetools import UserError


class FormulaError(UserError):
    """A formula cannot be checked. This is different from a formula that is false."""


class ParseError(FormulaError):
    """The TeX of a formula, or of a symbol's declaration, is malformed or unsupported."""


class EvaluationError(FormulaError):
    """A formula parses but has no value, as when a symbol is undefined or shapes do not match."""
