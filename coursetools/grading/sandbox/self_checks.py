"""Self-checks in the sandbox: disabled in grading, and reported to the author at release."""

from typing import Any

import numpy as np

from bayeslib.feedback import Choice, checks
from bayeslib.feedback.sealed import SelfChecks

from .shell import RestrictedShell


class SelfCheckError(Exception):
    """A master's solution failed one of its own self-checks."""


def disable_self_checks() -> None:
    """Replace self-checks with a message. A notebook could read the answer that one computes."""

    def print_notice(*_: object, **__: object) -> None:
        print("Self-checks are not run in grading.")

    SelfChecks.__call__ = print_notice  # type: ignore[method-assign]


def report_failures_as_errors(shell: RestrictedShell) -> None:
    """Record each failed check as an error output of the current cell, in place of its hint."""

    def report_verdict(verdict: checks.Verdict) -> None:
        if (
            verdict.problem and not verdict.problem.needs_more_digits
        ):  # too few digits is only a warning
            message = f"check {verdict.label!r}: {describe_failure(verdict)}"
            shell.collector.add_error(SelfCheckError(message))

    checks.verdict_listener.set(report_verdict)


def describe_failure(verdict: checks.Verdict) -> str:
    """Tell a master's author what the solution gave in a failed check, and what was expected."""
    problem, key = verdict.problem, verdict.key
    assert problem is not None
    if key is None:
        return problem.text
    expected = repr(key.right) if isinstance(key, Choice) else _format_numbers(key.right)
    if problem.value is not None:
        return f"the solution gave {_format_numbers(problem.value)}, expected {expected}"
    if isinstance(key, Choice) and problem.mistakes:  # the text is the hint for that option
        return f"the solution chose another option, expected {expected}"
    reason = f"{problem.text} {problem.detail}".strip()
    return f"the solution was rejected ({reason}), expected {expected}"


def _format_numbers(value: Any) -> str:
    return np.array2string(
        np.asarray(value, dtype=float),
        max_line_width=1000,
        separator=", ",
        formatter={"float_kind": "{:.8g}".format},
        threshold=12,
    )
