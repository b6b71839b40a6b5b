"""Detect calls to forbidden library code from an answer that must be written by hand."""

import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

active_tracer: ContextVar["CallTracer | None"] = ContextVar("active", default=None)
"""The tracer of the running answer. The grader forwards it with each call into the sandbox."""


@dataclass
class CallTracer:
    """Record in ``used`` the names in ``forbidden`` that an answer calls.

    ``forbidden`` maps a SciPy distribution's name to its class, and a package's name to None.
    """

    forbidden: dict[str, type | None]
    used: set[str] = field(default_factory=set)

    @classmethod
    def from_options(cls, by_hand: bool, without: Any) -> "CallTracer":
        """Create the tracer for the ``by_hand`` and ``without`` options of `check`."""
        forbidden: dict[str, type | None] = {"bayeslib": None} if by_hand else {}
        if without is not None:
            forbidden[f"stats.{without.name}"] = type(without)
        return cls(forbidden)

    def run(self, answer: Callable[[], Any]) -> Any:
        """Return ``answer()``. An iterator is consumed here, so that its calls are traced too."""
        record_call = self._record_call  # one bound method, for the identity test below
        token, previous_profiler = active_tracer.set(self), sys.getprofile()
        sys.setprofile(record_call if self.forbidden else previous_profiler)
        try:
            value = answer()
            return tuple(value) if isinstance(value, Iterator) else value
        finally:
            if sys.getprofile() is not record_call:  # tracing was disabled: anything may have run
                self.used.update(self.forbidden)
            sys.setprofile(previous_profiler)
            active_tracer.reset(token)

    def _record_call(self, frame: FrameType, event: str, _: object) -> None:
        if event != "call":
            return
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        for name, distribution_class in self.forbidden.items():
            if distribution_class is None:
                is_forbidden = package == name
            else:
                is_forbidden = type(frame.f_locals.get("self")) is distribution_class
            if is_forbidden:
                self.used.add(name)
