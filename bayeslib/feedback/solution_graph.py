"""A worked solution is a graph of named steps, and a mistake overrides one step's value.

Steps are evaluated lazily. So an override that is defined once applies to every question whose
answer depends on its step, and to no other.
"""

import difflib
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from bayeslib._base.types import Array

from .sections import Section

Solution = Mapping[str, Any]
"""Maps a step's name to a given value, or to a function of the `SolutionEvaluator`."""

OverrideFunction = Callable[["SolutionEvaluator", Any], Any]
"""Returns a step's wrong value, from the evaluator and the step's right value."""


class Frequency(IntEnum):
    """How often learners make an error. These are estimates, and not measured counts."""

    OFTEN, SOMETIMES, SELDOM = range(3)


@dataclass(frozen=True)
class StepOverride:
    """One form of a mistake: ``function`` replaces the value of the step named ``step``."""

    function: OverrideFunction
    frequency: Frequency = Frequency.SELDOM
    step: str = ""


Overrides = OverrideFunction | StepOverride | list[Any]  # lists may be nested


def _flatten_overrides(overrides: Overrides) -> list[StepOverride]:
    if isinstance(overrides, list):
        return [override for item in overrides for override in _flatten_overrides(item)]
    return [overrides if isinstance(overrides, StepOverride) else StepOverride(overrides)]


def often(*overrides: Overrides) -> list[StepOverride]:
    """Mark ``overrides`` as errors that learners make often."""
    flattened = _flatten_overrides(list(overrides))
    return [replace(override, frequency=Frequency.OFTEN) for override in flattened]


def sometimes(*overrides: Overrides) -> list[StepOverride]:
    """Mark ``overrides`` as errors that learners make sometimes."""
    flattened = _flatten_overrides(list(overrides))
    return [replace(override, frequency=Frequency.SOMETIMES) for override in flattened]


@dataclass(frozen=True, eq=False)
class Mistake:
    """A named error and its hint. Mistakes compare by identity, since two may share a hint."""

    id: str  # stored in gradebooks
    hint: str  # completes the sentence "This is what you get ..."
    section: Section | None = None
    overrides: tuple[StepOverride, ...] = field(default=(), repr=False)
    is_rounding_error: bool = False  # it ranks last, and never makes the right answer ambiguous
    is_homework_only: bool = False  # practice questions and answer boxes do not report it

    @classmethod
    def from_overrides(
        cls, id: str, hint: str, see: tuple[int, str] | None, overrides: Mapping[str, Overrides]
    ) -> "Mistake":
        """Create a mistake from ``overrides`` by step name. ``see`` is (chapter, heading)."""
        bound_overrides = tuple(
            replace(override, step=step)
            for step, step_overrides in overrides.items()
            for override in _flatten_overrides(step_overrides)
        )
        return cls(id, hint, Section(*see) if see else None, bound_overrides)

    @cached_property
    def overrides_by_step(self) -> dict[str, list[StepOverride]]:
        groups: dict[str, list[StepOverride]] = {}
        for override in self.overrides:
            groups.setdefault(override.step, []).append(override)
        return groups

    def validate_steps(self, step_names: Collection[str]) -> None:
        """Raise ValueError if the mistake overrides a step that is not in ``step_names``."""
        unknown_steps = [step for step in self.overrides_by_step if step not in step_names]
        if unknown_steps:
            matches = difflib.get_close_matches(unknown_steps[0], step_names, n=1)
            suggestion = f" (is it {matches[0]}?)" if matches else ""
            raise ValueError(
                f"mistake {self.hint!r} overrides unknown step {unknown_steps[0]!r}{suggestion}"
            )

    def get_section(self, last_chapter: int | None) -> Section | None:
        """Return the section that explains the mistake, unless it is after ``last_chapter``."""
        if self.section and last_chapter is not None and self.section.chapter > last_chapter:
            return None
        return self.section


class SolutionEvaluator:
    """Evaluate the steps of ``solution`` on attribute access, applying ``override`` if given."""

    def __init__(self, solution: Solution, override: StepOverride | None = None) -> None:
        self._solution, self._override = solution, override
        self.evaluated_steps: dict[str, Any] = {}  # in order of evaluation

    def __getattr__(self, name: str) -> Any:
        if name not in self.evaluated_steps:
            if name not in self._solution:
                raise AttributeError(f"the solution has no step {name!r}")
            step = self._solution[name]
            value = step(self) if callable(step) else step
            if self._override and self._override.step == name:
                value = self._override.function(self, value)
            self.evaluated_steps[name] = value
        return self.evaluated_steps[name]


def evaluate_override(override: StepOverride, solution: Solution) -> Array:
    """Return the answer with ``override`` applied; nan if it needs a missing step or is invalid."""
    try:
        with np.errstate(all="ignore"):
            return np.asarray(SolutionEvaluator(solution, override).answer, dtype=float)
    except (AttributeError, ValueError, ArithmeticError):
        return np.asarray(np.nan)


def _perturb_inputs(solution: Solution) -> Solution:
    """Reduce each given number by 1% to 4%, with a factor that depends on its name."""

    def perturb_value(name: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(perturb_value(f"{name} {i}", item) for i, item in enumerate(value))
        factor = 0.96 + 0.03 * zlib.crc32(name.encode()) / 2**32
        return value * factor if isinstance(value, int | float) else value

    return {name: perturb_value(name, value) for name, value in solution.items()}


@dataclass(frozen=True, eq=False)
class WrongAnswer:
    """The value that a mistake gives. If ``mistake`` is None, a match gets no hint."""

    mistake: Mistake | None
    value: Array
    frequency: Frequency = Frequency.OFTEN
    source: tuple[StepOverride, Solution] | None = field(
        default=None, repr=False
    )  # what gave `value`

    @property
    def is_rounding_error(self) -> bool:
        return self.mistake is not None and self.mistake.is_rounding_error

    @cached_property
    def _perturbed_value(self) -> Array:
        if self.source is None:
            return np.asarray(np.nan)
        override, solution = self.source
        return evaluate_override(override, _perturb_inputs(solution))

    def always_equals(self, other: "WrongAnswer") -> bool:
        """Test that the two values agree, and still agree when the inputs are perturbed."""
        return _are_close(self.value, other.value) and _are_close(
            self._perturbed_value, other._perturbed_value
        )


def _are_close(x: Array, y: Array) -> bool:
    with np.errstate(invalid="ignore"):
        return bool(np.all((x == y) | (abs(x - y) <= 1e-9 * np.minimum(abs(x), abs(y)))))


def generate_wrong_answers(
    solution: Solution, mistakes: Sequence[Mistake]
) -> Iterator[WrongAnswer]:
    """Yield the result of each override in ``mistakes`` that the step ``answer`` depends on.

    Later steps come first: of two overrides with one result, the later is the simpler explanation.
    """
    evaluator = SolutionEvaluator(solution)
    with np.errstate(all="ignore"):
        shape = np.shape(evaluator.answer)
    for step in reversed(evaluator.evaluated_steps):
        for mistake in mistakes:
            for override in mistake.overrides_by_step.get(step, []):
                value = evaluate_override(override, solution)
                if value.shape == shape and (value < np.inf).all():  # a log density may be −inf
                    yield WrongAnswer(mistake, value, override.frequency, (override, solution))
