"""A numeric question is a worked solution with random inputs. A variant fixes the inputs."""

import math
import operator
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from inspect import signature
from string import Formatter
from typing import Any, Literal

import numpy as np

from bayeslib.feedback.keys import AnswerType, Key, validate_answer_type
from bayeslib.feedback.solution_graph import (
    Mistake,
    Overrides,
    Solution,
    SolutionEvaluator,
    StepOverride,
    evaluate_override,
    generate_wrong_answers,
    often,
)
from coursetools import UserError

from . import answer_ranges
from .settings import load_settings

_MAX_DRAW_ATTEMPTS = 400
_PROBE_COUNT = 8  # variants on which a property is tested, to decide if it holds for any input
_PRINTED_NUMBER = re.compile(r"−?[0-9]+(?:\.[0-9]+)?")

type _Cause = Mistake | None
"""The origin of an unearned answer: a mistake, or None for a number printed in the question."""


def ask(line: str, **more: Any) -> Solution:
    """Return the steps that make ``line`` the answer, and any ``more`` steps."""
    return {"answer": lambda w: getattr(w, line), **more}


def steps(first: float, last: float, step: float = 1) -> list[float]:
    """Return the numbers from ``first`` to ``last`` inclusive, ``step`` apart."""
    return np.round(np.arange(first, last + step / 2, step), 6).tolist()


def mistake(hint: str, /, *, see: tuple[int, str], **overrides: Overrides) -> Mistake:
    """Define a question's own mistake, which counts as frequent, from ``overrides`` by step name.

    ``see`` is the chapter and heading to which ``hint`` links; otherwise raise ValueError.
    """
    if isinstance(see, str) or len(see) != 2:
        raise ValueError(f'see needs a chapter and a heading, as in (1, "Heading"), not {see!r}')
    frequent_overrides = {step: often(override) for step, override in overrides.items()}
    return Mistake.from_overrides("own", hint, see, frequent_overrides)


def find_placeholders(template: str) -> list[str]:
    """Return each ``{name}`` in ``template``. Raise ValueError for an unmatched brace."""
    try:
        return [name for _, name, *_ in Formatter().parse(template) if name]
    except ValueError:
        raise ValueError(f"unmatched brace in {template!r}") from None


def format_number(value: float, significant_digits: int = 5) -> str:
    """Round ``value``, and write it with a true minus sign and no exponent."""
    digits = np.format_float_positional(float(f"{value:.{significant_digits}g}"), trim="-")
    return digits.replace("-", "−")


@dataclass(frozen=True, eq=False, kw_only=True)
class Question:
    """A numeric question. docs/practice.md describes each field.

    In any text, ``{name}`` stands for a given number or a step in ``lines``. The step ``answer``
    must be matched exactly if it is an ``int``. The optional step ``unit`` is `Key.unit`.
    """

    name: str
    text: str
    label: str
    given: Mapping[str, Sequence[float]]
    lines: Solution
    working: list[str]
    answer_type: AnswerType = "number"
    section: str = ""  # the heading in its chapter that teaches it
    table: Literal["normal", "t", "normal areas"] | None = None  # what a paper quiz must print
    mistakes: list[Mistake] = field(default_factory=list)  # in addition to the shared mistakes
    meaning: str = ""  # a multiple-choice follow-up about interpretation
    options: dict[str, str] = field(default_factory=dict)  # each option's reply; the first is right
    misleading: tuple[Mistake, ...] = ()  # shared mistakes that do not apply to this question
    chapter: int = 0  # the bank sets this from the module's name

    def __post_init__(self) -> None:
        """Raise ValueError for a misspelt name, which would otherwise silently lose a hint."""
        validate_answer_type(self.answer_type)
        if isinstance(self.working, str):
            raise ValueError(f"question {self.name!r}: working must be a list, not a string")
        step_names = {*self.lines, *self.given}
        if undefined := {"answer", *self.placeholders} - step_names:
            raise ValueError(f"question {self.name!r} has no {min(undefined)!r} in lines or given")
        probes = self._draw_probes()
        for own_mistake in self.mistakes:
            own_mistake.validate_steps(step_names)
            for override in own_mistake.overrides:
                self._validate_override(override, own_mistake.hint, probes)

    def _validate_override(self, override: StepOverride, hint: str, probes: list[Variant]) -> None:
        function, step = override.function, override.step
        if not callable(function) or len(signature(function).parameters) != 2:
            raise ValueError(
                f"question {self.name!r}: write an override as {step}=lambda w, x: ..."
            )
        errors = (evaluate_override(override, probe.solution) - probe.answer for probe in probes)
        if not any(abs(error) > 0 for error in errors):
            # Evaluate it unguarded, so that an exception in the override is reported as the cause.
            SolutionEvaluator(probes[0].solution, override).answer  # noqa: B018
            raise ValueError(
                f"question {self.name!r}: mistake {hint!r} overrides {step!r}, "
                "but never changes the answer"
            )

    @property
    def review_heading(self) -> str:
        """The heading to reread: ``section``, or else that of its first mistake in its chapter."""
        sections = (own.section for own in self.mistakes if own.section)
        headings = (section.heading for section in sections if section.chapter == self.chapter)
        return self.section or next(headings, "")

    @cached_property
    def applicable_mistakes(self) -> list[Mistake]:
        """Its own mistakes, and then the course's shared mistakes that are not excluded."""
        shared_mistakes = [
            shared
            for shared in load_settings().shared_mistakes
            if not shared.is_homework_only and shared not in self.misleading
        ]
        return [*self.mistakes, *shared_mistakes]

    @cached_property
    def placeholders(self) -> list[str]:
        templates = [self.text, *self.working, self.meaning, *self.options, *self.options.values()]
        return sorted({name for template in templates for name in find_placeholders(template)})

    @cached_property
    def identity_counts(self) -> Counter[_Cause]:
        """How many values of each cause equal the answer for any input, and so are not errors."""
        return reduce(operator.and_, (probe.coincidence_counts for probe in self._draw_probes()))

    def _draw_inputs(self, rng: random.Random) -> dict[str, float]:
        return {name: rng.choice(values) for name, values in self.given.items()}

    def _draw_probes(self) -> list[Variant]:
        rng = random.Random(self.name)
        return [Variant(self, self._draw_inputs(rng)) for _ in range(_PROBE_COUNT)]

    def draw_variants(self, count: int, seed: str) -> list[Variant]:
        """Draw ``count`` distinct, unambiguous variants. Raise UserError if there are too few."""
        rng = random.Random(f"{self.name} {seed}")
        variants: list[Variant] = []
        drawn_inputs = set()
        for _ in range(_MAX_DRAW_ATTEMPTS):
            variant = Variant(self, self._draw_inputs(rng))
            inputs = tuple(variant.given.values())
            if inputs not in drawn_inputs and variant.is_unambiguous:
                variants.append(variant)
                if len(variants) == count:
                    return variants
            drawn_inputs.add(inputs)
        raise UserError(
            f"question {self.name!r} has {len(variants)} usable variants, and needs {count}; "
            "add values to its given"
        )


@dataclass(frozen=True)
class Variant:
    """A question with one value for each of its given numbers."""

    question: Question
    given: dict[str, float]

    @cached_property
    def solution(self) -> dict[str, Any]:
        return {"unit": None, **self.question.lines, **self.given}

    @cached_property
    def evaluator(self) -> SolutionEvaluator:
        return SolutionEvaluator(self.solution)

    @property
    def answer(self) -> float:
        return float(self.evaluator.answer)

    @cached_property
    def key(self) -> Key:
        answer = self.evaluator.answer
        wrong_answers = [*generate_wrong_answers(self.solution, self.question.applicable_mistakes)]
        return Key(answer, wrong_answers, unit=self.evaluator.unit, exact=isinstance(answer, int))

    @cached_property
    def _unearned_answers(self) -> list[tuple[_Cause, float]]:
        """Each number printed in the question, and the value of each mistake but rounding."""
        question = self.question
        template = " ".join([question.text, question.label, question.meaning, *question.options])
        printed = _PRINTED_NUMBER.findall(self.fill_template(template))
        wrong_answers = [wrong for wrong in self.key.wrong_answers if not wrong.is_rounding_error]
        return [
            *((None, float(number.replace("−", "-"))) for number in printed),
            *((wrong.mistake, float(wrong.value)) for wrong in wrong_answers),
        ]

    @cached_property
    def coincidence_counts(self) -> Counter[_Cause]:
        """How many values of each cause equal the answer, for these inputs."""
        answer = self.answer
        return Counter(cause for cause, x in self._unearned_answers if math.isclose(x, answer))

    @cached_property
    def rejected_values(self) -> list[float]:
        """The values that must not be marked right.

        They include the right answer if a cause gives it for these inputs, but not for all.
        """
        answer = self.answer
        values = [value for _, value in self._unearned_answers if not math.isclose(value, answer)]
        if self.coincidence_counts - self.question.identity_counts:
            values.append(answer)
        return values

    @property
    def is_unambiguous(self) -> bool:
        """Whether no mistake and no printed number would be marked right."""
        return not answer_ranges.is_any_too_close(self.key, self.rejected_values)

    def format_placeholders(self) -> list[str]:
        """Return the text for each of `Question.placeholders`."""
        return [self._format_step(name) for name in self.question.placeholders]

    def fill_template(self, template: str) -> str:
        """Return one of the question's texts, with this variant's numbers in its placeholders."""
        values = {name: self._format_step(name) for name in find_placeholders(template)}
        return template.format_map(values)

    def _format_step(self, name: str) -> str:
        return format_number(getattr(self.evaluator, name))
