"""Keeps a diagnosis only if its mistake also explains the same function's other results.

One input can match many mistakes: almost any of them can give 0, −inf or a constant chain.
"""

from dataclasses import replace

import numpy as np

from bayeslib.feedback import Key
from bayeslib.feedback.checks import Verdict
from bayeslib.feedback.diagnosis import NOT_FINITE_MESSAGE, UNKNOWN_MISTAKE_MESSAGE, Problem
from bayeslib.feedback.solution_graph import StepOverride, WrongAnswer

type Cause = StepOverride | str


def _get_cause(wrong_answer: WrongAnswer) -> Cause:
    """Return what identifies ``wrong_answer`` across keys."""
    if wrong_answer.source:
        return wrong_answer.source[0]
    return wrong_answer.mistake.id if wrong_answer.mistake else ""


def _match_causes(verdict: Verdict) -> dict[Cause, bool]:
    """For each cause that this check can test, return whether it gives the student's value."""
    key = verdict.key
    if not isinstance(key, Key) or key.noisy:
        return {}
    value = verdict.problem.value if verdict.problem else key.right
    if value is None:
        return {}
    matches: dict[Cause, bool] = {}
    for wrong_answer in key.wrong_answers:
        cause = _get_cause(wrong_answer)
        matches[cause] = matches.get(cause, False) or np.allclose(
            value, wrong_answer.value, rtol=10 * key.relative, atol=2 * np.max(key.absolute)
        )
    return matches


def _list_diagnosed_causes(verdict: Verdict, problem: Problem) -> list[Cause]:
    if not isinstance(verdict.key, Key) or not problem.mistakes:
        return []
    matches = _match_causes(verdict)
    causes = [
        _get_cause(wrong_answer)
        for wrong_answer in verdict.key.wrong_answers
        if wrong_answer.mistake in problem.mistakes
    ]
    return [cause for cause in causes if matches.get(cause)]


def remove_inconsistent_mistakes(verdict: Verdict, related: list[Verdict]) -> Problem | None:
    """Return the problem of ``verdict``, without its mistakes if ``related`` checks refute them."""
    problem = verdict.problem
    if problem is None:
        return None
    causes = _list_diagnosed_causes(verdict, problem)
    if not causes:
        return problem
    related_matches = [_match_causes(other) for other in related]
    if any(all(matches.get(cause, True) for matches in related_matches) for cause in causes):
        return problem
    is_finite = np.isfinite(np.asarray(problem.value, dtype=float)).all()
    return replace(
        problem, text=UNKNOWN_MISTAKE_MESSAGE if is_finite else NOT_FINITE_MESSAGE, mistakes=()
    )
