"""Load and validate the questions in the course's ``practice/`` directory."""

import traceback
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from coursetools import ROOT, UserError, course

from .derivation import Derivation
from .question import Question

BANK_DIRECTORY = ROOT / "practice"


def _find_modules(prefix: str) -> dict[int, Path]:
    """Return the files named ``<prefix>_NN.py``, by chapter."""
    paths = sorted(BANK_DIRECTORY.glob(f"{prefix}_[0-9][0-9].py"))
    return {int(path.stem[-2:]): path for path in paths}


def _import_attribute(path: Path, attribute: str) -> Any:
    """Import ``attribute`` from ``path``. Raise any error as a UserError with its line number."""
    try:
        return getattr(import_module(f"{BANK_DIRECTORY.name}.{path.stem}"), attribute)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line_numbers = [frame.lineno for frame in frames if frame.filename == str(path)]
        location = f", line {line_numbers[-1]}" if line_numbers else ""
        raise UserError(f"{BANK_DIRECTORY.name}/{path.name}{location}: {error}") from None


def _validate_sections(question_name: str, sections: list[tuple[int, str] | None]) -> None:
    for chapter, heading in filter(None, sections):
        is_in_edition = chapter in course.get_chapter_pages()
        if heading and is_in_edition and not course.has_section(chapter, heading):
            raise UserError(
                f"question {question_name!r} refers to {heading!r}, "
                f"which is not a heading of chapter {chapter}; if you renamed it, "
                f"rename it in {BANK_DIRECTORY.name}/ too"
            )


def _require_unique_names(entries: Sequence[Question | Derivation]) -> None:
    """The browser stores a reader's progress by question name."""
    names = [entry.name for entry in entries]
    if duplicates := [name for name in names if names.count(name) > 1]:
        raise UserError(
            f"two questions in {BANK_DIRECTORY.name}/ are called {duplicates[0]}; rename one"
        )


@cache
def load_questions(chapter: int | None = None) -> list[Question]:
    """Return the numeric questions of ``chapter``, or of every chapter in order.

    Raise UserError if a module cannot be imported, or has a broken link or a duplicate name.
    """
    modules = _find_modules("chapter")
    if chapter is None:
        loaded = [question for number in modules for question in load_questions(number)]
        _require_unique_names(loaded)
        return loaded
    if chapter not in modules:
        return []
    declared = _import_attribute(modules[chapter], "QUESTIONS")
    loaded = [replace(question, chapter=chapter) for question in declared]
    for question in loaded:
        hint_sections = [mistake.section for mistake in question.mistakes]
        _validate_sections(question.name, [(chapter, question.section), *hint_sections])
    return loaded


@cache
def load_derivations(chapter: int | None = None) -> list[Derivation]:
    """Return the derivations of ``chapter``, or of every chapter. Errors are as for questions."""
    loaded = [
        replace(derivation, chapter=number)
        for number, path in _find_modules("derive").items()
        if chapter in (None, number)
        for derivation in _import_attribute(path, "DERIVATIONS")
    ]
    for derivation in loaded:
        own_section = (derivation.chapter, derivation.section)
        hint_sections = [slip.see for step in derivation.steps for slip in step.slips]
        _validate_sections(derivation.name, [own_section, *hint_sections])
    _require_unique_names([*load_questions(chapter), *loaded])
    return loaded
