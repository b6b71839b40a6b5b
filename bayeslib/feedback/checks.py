"""Run an answer, compare it with its key, and report the verdict."""

import re
import time
from collections.abc import Callable, Mapping, Set
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from bayeslib._base.types import Array

from .alignment import align_to_labels
from .call_tracer import CallTracer
from .choice import Choice
from .diagnosis import Problem, diagnose_value
from .keys import Key
from .solution_graph import Mistake

SELF_CHECK_REMINDER = "A self-check is not full marks: grading also tries other inputs."
_SLOW_CHECK_SECONDS = 2
_MAX_DETAIL_CHARS = 300
_SEEDS = (1, 1, 2)  # the first seed twice, to test reproducibility, and then another
# NumPy raises a plain ValueError for incompatible shapes, so only the message identifies one.
_SHAPE_ERROR_PATTERN = re.compile("shape|broadcast|matmul")


@dataclass(frozen=True)
class Verdict:
    """The result of `check`. It is true if the answer passed."""

    label: str
    key: Key | Choice | None  # None if a self-check raised an exception outside `check`
    problem: Problem | None
    referenced_names: frozenset[str] = frozenset()  # the global names in the answer's code

    @property
    def passed(self) -> bool:
        return self.problem is None

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        print(SELF_CHECK_REMINDER)


def _print_verdict(verdict: Verdict) -> None:
    if problem := verdict.problem:
        symbol = "?" if problem.needs_more_digits else "✗"
        print(f"{symbol} {verdict.label}: {problem.text} {problem.detail}".rstrip())
        for section in problem.get_sections(last_chapter.get()):
            print(f"  See {section}. {section.get_url(book_url.get())}".rstrip())
    else:
        print(f"✓ {verdict.label}")


book_url: ContextVar[str] = ContextVar("book_url", default="")
"""The URL of the published book, for the links in hints. It is empty if there is none."""

last_chapter: ContextVar[int | None] = ContextVar("last_chapter", default=None)
"""The last chapter that the assignment requires. No hint links to a later one."""

verdict_listener: ContextVar[Callable[[Verdict], None]] = ContextVar(
    "listener", default=_print_verdict
)
"""The callback that receives each verdict. The grader replaces it."""


def check(
    label: str,
    answer: Callable[..., Any],
    key: Key | Choice,
    *,
    by_hand: bool = False,
    without: Any = None,
    seeded: bool = False,
) -> Verdict:
    """Print whether ``answer()`` is right and, if it matches a known mistake, which one.

    Parameters
    ----------
    label : str
        The name under which the result is printed.
    answer : callable
        Returns the answer. If it raises an exception, the check fails; only ``MemoryError``
        propagates.
    key : Key or Choice
        The right answer and the known wrong ones.
    by_hand : bool
        Fail an answer that calls ``bayeslib``.
    without : SciPy distribution, optional
        Fail an answer that uses this distribution, such as ``stats.t``.
    seeded : bool
        Pass ``answer`` a NumPy generator, from which all its randomness must come.

    Returns
    -------
    Verdict
        True if the answer passed. `marks` turns verdicts into points.
    """
    start_time = time.perf_counter()
    problem = _find_problem(answer, key, CallTracer.from_options(by_hand, without), seeded)
    shape_mistake = key.shape_mistake if by_hand and isinstance(key, Key) else None
    if problem and problem.is_shape_error and shape_mistake:
        text = f"{problem.text} That can happen {shape_mistake.hint}."
        problem = Problem(text, problem.detail, (shape_mistake,))
    referenced_names = getattr(getattr(answer, "__code__", None), "co_names", ())
    verdict = Verdict(label, key, problem, frozenset(referenced_names))
    verdict_listener.get()(verdict)
    if time.perf_counter() - start_time > _SLOW_CHECK_SECONDS:
        print("That was slow, and may run out of time in grading. Use arrays in place of loops.")
    return verdict


def marks(points: float, *verdicts: Verdict) -> float:
    """Return the points that some checks earn. Use it as the last line of a hidden test.

    Parameters
    ----------
    points : float
        The points for passing every check.
    *verdicts : Verdict
        One or more results of `check`, each worth an equal share.

    Returns
    -------
    float
        The points earned, rounded to two decimals.
    """
    passed_count = sum(verdict.passed for verdict in verdicts)
    return round(points * passed_count / len(verdicts), 2)


def _find_problem(
    answer: Callable[..., Any], key: Key | Choice, tracer: CallTracer, seeded: bool
) -> Problem | None:
    """Run ``answer`` under ``tracer``. Return why it fails, or None if it passes."""
    try:
        calls = [answer]
        if seeded:
            calls = [partial(answer, np.random.default_rng(seed)) for seed in _SEEDS]
        result, *reruns = [tracer.run(call) for call in calls]
        if tracer.used:
            forbidden_calls = " and ".join(sorted(tracer.used))
            return Problem(f"Write this one yourself. It calls {forbidden_calls}.")
        if callable(result):
            return Problem("That is a function, not a number. Did you leave out the brackets, ()?")
        if result is None:
            return Problem("There is no value. Does your function end with `return`?")
        if isinstance(key, Choice):
            return _diagnose_choice(result, key)
        if seeded and not _is_determined_by_seed(result, *reruns):
            return Problem("Take every random number from the generator that you are given.")
        if key.reduce is np.asarray:  # any other `reduce` receives the answer as it was given
            result = align_to_labels(result, key.axis_labels)
        value = np.squeeze(_convert_to_array(result, key.reduce))
    except NotImplementedError:
        return Problem("Not answered yet.")
    except MemoryError:
        raise
    except Exception as error:
        text = f"Could not get an answer ({type(error).__name__})."
        detail = str(error)[:_MAX_DETAIL_CHARS]
        return Problem(text, detail, is_shape_error=bool(_SHAPE_ERROR_PATTERN.search(detail)))
    return _diagnose_array(value, key)


def _diagnose_array(value: Array, key: Key) -> Problem | None:
    expected = key.right_array
    if value.shape != expected.shape:
        noun = "numbers" if expected.size > 1 else "number"
        return Problem(
            "Your answer has the wrong shape.",
            f"Expected {expected.size} {noun}, but got {value.shape}.",
            is_shape_error=value.size > expected.size,
        )
    problem = diagnose_value(value, key)
    return replace(problem, value=value) if problem else None


def _convert_to_array(result: Any, reduce: Callable[[Any], Any] = np.asarray) -> Array:
    try:
        return np.asarray(reduce(result), dtype=float)
    except TypeError:  # NumPy does not convert every iterable that ``a, b = result`` would unpack
        return np.asarray(reduce(_convert_to_lists(result)), dtype=float)


def _convert_to_lists(value: Any) -> Any:
    """Replace ordered iterables with lists, recursively."""
    if isinstance(value, str | bytes | Mapping | Set | np.ndarray) or not np.iterable(value):
        return value
    return [_convert_to_lists(item) for item in value]


def _is_determined_by_seed(first_run: Any, same_seed_run: Any, other_seed_run: Any) -> bool:
    """Test that one seed reproduces every row of draws, and another changes each varying row."""
    first, repeated, reseeded = (
        np.atleast_2d(_convert_to_array(run)) for run in (first_run, same_seed_run, other_seed_run)
    )
    row_ignores_seed = np.all(first == reseeded, axis=1) & (np.ptp(first, axis=1) > 0)
    return np.array_equal(first, repeated, equal_nan=True) and not row_ignores_seed.any()


def _diagnose_choice(answer: object, key: Choice) -> Problem | None:
    selected = key.parse_options(answer)
    if selected == key.parse_options(key.right):
        return None
    if not selected:
        return Problem(
            'Give the letter of your choice in quotes, such as "a", or "a, c" for several.'
        )
    for option, hint in key.hints.items():
        if key.parse_options(option) == selected:
            return Problem(hint, mistakes=(Mistake(id=hint, hint=hint),))
    return Problem("That is not the right choice.")
