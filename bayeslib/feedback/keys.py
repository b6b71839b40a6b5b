"""The key of a numeric answer: its right value, its tolerance and its known wrong values."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np

from bayeslib._base.labels import AxisLabels
from bayeslib._base.types import Array, Real

from .alignment import align_to_labels, get_labels
from .solution_graph import Mistake, WrongAnswer

AnswerType = Literal[
    "number", "fraction", "probability", "percentage", "percent probability", "minimum count"
]
"""The form in which an answer is requested. docs/practice.md gives the effect of each."""

PERCENTAGE_TYPES: tuple[AnswerType, ...] = ("percentage", "percent probability")


def validate_answer_type(answer_type: str) -> None:
    """Raise ValueError unless ``answer_type`` is an `AnswerType`."""
    if answer_type not in get_args(AnswerType):
        raise ValueError(f"answer_type must be one of {get_args(AnswerType)}, not {answer_type!r}")


@dataclass(frozen=True)
class Key:
    """The right value of a numeric answer, and the values that known mistakes give.

    Parameters
    ----------
    right : float or array_like
        The right value. If it is a dict or has labels, an answer with the same labels is paired
        with it by label.
    mistakes : iterable of (str, float or array_like), optional
        Each hint and its wrong value, likeliest first. A hint completes "This is what you get".
    absolute, relative : float
        An answer may differ from ``right`` by ``absolute`` plus ``relative`` times its magnitude.
    reduce : callable
        Converts an answer to the numbers that are compared.
    patterns : iterable of (Mistake, callable), optional
        Mistakes that are recognised by a predicate on the answer, and not by one value.
    unit : float, optional
        The scale against which an error counts as small, if that is not the value's magnitude.
    noisy : bool
        The answer comes from a simulation.
    names : sequence of str, optional
        For each element of ``right``, the name by which a hint refers to it.
    shape_mistake : Mistake, optional
        The mistake to report for incompatible arrays, in a check with ``by_hand``.
    exact : bool
        Accept only ``right`` itself, as for a count.
    see : (int, str), optional
        The chapter and heading to which the hints in ``mistakes`` link.
    answer_type : str
        The form that an answer box asks for: ``"number"``, ``"fraction"``, ``"probability"``,
        ``"percentage"``, ``"percent probability"`` or ``"minimum count"``. `check` ignores it.
    labels : sequence, optional
        The label of each element of ``right``, if it has none of its own.
    alternatives : sequence of Key, optional
        The keys of other right answers. Set it with `accept`.
    rejections : sequence of (Mistake, callable), optional
        Mistakes that fail even within the tolerance. Set it with `reject_if`.

    Examples
    --------
    >>> from bayeslib import feedback
    >>> key = feedback.Key(3.0, [("without the square root", 9.0)])
    >>> verdict = feedback.check("sd", lambda: 9, key)
    ✗ sd: This is what you get without the square root.
    """

    right: Real
    mistakes: Iterable[tuple[str, Real] | WrongAnswer] = field(default_factory=list)
    absolute: Real = 0.0
    relative: float = 1e-4
    reduce: Callable[[Any], Real] = np.asarray
    patterns: Iterable[tuple[Mistake, Callable[[Array], bool]]] = ()
    unit: Real | None = None
    noisy: bool = False
    names: Sequence[str] = ()
    shape_mistake: Mistake | None = None
    exact: bool = False
    see: tuple[int, str] | None = None
    answer_type: AnswerType = "number"
    labels: Sequence[Any] = ()
    alternatives: Sequence["Key"] = ()
    rejections: Sequence[tuple[Mistake, Callable[[Array], Any]]] = ()

    def __post_init__(self) -> None:
        validate_answer_type(self.answer_type)

    def also(self, hint: str, value: Real, see: tuple[int, str] | None = None) -> "Key":
        """Return a copy of this key with one more mistake, which ranks first.

        Parameters
        ----------
        hint : str
            Completes "This is what you get".
        value : float or array_like
            The answer that the mistake gives.
        see : (int, str), optional
            The chapter and heading to which the hint links.
        """
        return replace(self, mistakes=[(hint, value), *self.wrong_answers], see=see or self.see)

    def accept(self, alternative: "Key") -> "Key":
        """Return a copy of this key that also passes any answer that ``alternative`` passes.

        Parameters
        ----------
        alternative : Key
            The key of another right answer, with the same shape.

        Raises
        ------
        ValueError
            If the two right values have different shapes.
        """
        shape, expected_shape = alternative.right_array.shape, self.right_array.shape
        if shape != expected_shape:
            raise ValueError(f"alternative must have shape {expected_shape}, but has {shape}")
        return replace(self, alternatives=[*self.alternatives, alternative])

    def reject_if(
        self, hint: str, predicate: Callable[[Array], Any], see: tuple[int, str] | None = None
    ) -> "Key":
        """Return a copy of this key with a mistake that fails even within the tolerance.

        Parameters
        ----------
        hint : str
            Completes "This is what you get".
        predicate : callable
            Takes the answer as an array, and returns whether the student made the mistake. It may
            use the student's other variables. If it raises an exception, as when one of those is
            undefined, it does not match.
        see : (int, str), optional
            The chapter and heading to which the hint links.
        """
        mistake = Mistake.from_overrides(hint, hint, see or self.see, {})
        return replace(self, rejections=[*self.rejections, (mistake, predicate)])

    @property
    def axis_labels(self) -> AxisLabels:
        return {-1: tuple(self.labels)} if len(self.labels) else get_labels(self.right)

    @property
    def right_array(self) -> Array:
        return self._convert_to_array(self.right)

    def _convert_to_array(self, value: Any) -> Array:
        return np.asarray(align_to_labels(value, self.axis_labels), dtype=float)

    @cached_property
    def wrong_answers(self) -> list[WrongAnswer]:
        """``mistakes``, with each pair converted. Pairs with the same hint share one `Mistake`."""
        wrong_answers = []
        mistakes_by_hint: dict[str, Mistake] = {}
        for entry in self.mistakes:
            if isinstance(entry, WrongAnswer):
                wrong_answers.append(entry)
                continue
            hint, value = entry
            if hint not in mistakes_by_hint:
                mistakes_by_hint[hint] = Mistake.from_overrides(hint, hint, self.see, {})
            value_array = self._convert_to_array(value)
            wrong_answers.append(WrongAnswer(mistakes_by_hint[hint], value_array))
        return wrong_answers
