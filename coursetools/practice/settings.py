"""The course content that practice questions and answer boxes need from ``practice/``."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from bayeslib.feedback.keys import Key
from bayeslib.feedback.solution_graph import Mistake, WrongAnswer


@dataclass(frozen=True, kw_only=True)
class PracticeSettings:
    """The course declares one of these as ``SETTINGS``, in ``practice/settings.py``."""

    shared_mistakes: Sequence[Mistake]  # each applies to every question that has its steps
    list_box_mistakes: Callable[[Key], list[WrongAnswer]]  # added to the key of an answer box
    reference_html: str  # shown with each set of practice questions


@cache
def load_settings() -> PracticeSettings:
    """Import and return the course's settings."""
    return import_module("practice.settings").SETTINGS
