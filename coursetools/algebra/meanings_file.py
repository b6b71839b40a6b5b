"""A page's meanings file: its symbols, and the relations that are exempt from checking."""

from dataclasses import dataclass, field, fields
from pathlib import Path

import yaml

from coursetools import ROOT, UserError

from .extraction import Formula
from .tokenizer import Token, tokenize_tex


@dataclass(frozen=True)
class LocalSymbols:
    """An entry of ``places``. The fields are its YAML keys."""

    at: list[str]  # selectors of the formulas that it applies to
    symbols: str = ""
    starts: str = ""  # the left side and sign, for a formula that has none


@dataclass(frozen=True)
class MeaningsFile:
    """The fields are the YAML keys that docs/algebra.md describes."""

    symbols: str = ""
    places: list[LocalSymbols] = field(default_factory=list)
    unchecked: dict[str, str] = field(default_factory=dict)  # selector: reason
    wrong: dict[str, str] = field(default_factory=dict)  # selector: reason
    tables: bool = False
    proofs: bool = False

    @property
    def selectors(self) -> list[str]:
        local_selectors = [selector for entry in self.places for selector in entry.at]
        return [*local_selectors, *self.unchecked, *self.wrong]


def format_path(path: Path) -> str:
    """Return ``path`` for a message, relative to the project if it is inside it."""
    return (path.relative_to(ROOT) if path.is_relative_to(ROOT) else path).as_posix()


def load_meanings_file(path: Path) -> MeaningsFile:
    """Read the YAML file at ``path``. Raise UserError if it is missing or invalid."""
    if not path.exists():
        raise UserError(
            f"chapters/{path.stem}.md has no meanings for its symbols, so its algebra is "
            f"unchecked. Write {format_path(path)}, as docs/algebra.md describes. An empty file "
            "will do to start: the test then lists each line that needs a meaning."
        )
    valid_keys = {key.name for key in fields(MeaningsFile)}
    try:
        entries = yaml.safe_load(path.read_bytes()) or {}
        if unknown_keys := set(entries) - valid_keys:
            raise TypeError(f"{unknown_keys} is not among {sorted(valid_keys)}")
        entries["places"] = [LocalSymbols(**entry) for entry in entries.get("places", [])]
    except (yaml.YAMLError, TypeError) as error:
        raise UserError(f"{format_path(path)} cannot be read: {error}") from None
    return MeaningsFile(**entries)


def matches_selector(selector: str, formula: Formula, tokens: list[Token]) -> bool:
    """Return whether ``selector`` matches the part of ``formula`` that is ``tokens``.

    A selector is anchors separated by `` / ``, or a ``$fragment of TeX$``, or both.
    """
    anchors, _, fragment = selector.partition("$")
    if not all(anchor in formula.anchors for anchor in anchors.strip().split(" / ") if anchor):
        return False
    fragment_text = " ".join(token.text for token in tokenize_tex(fragment.strip("$")))
    formula_text = " ".join(token.text for token in tokens)
    return not fragment_text or f" {fragment_text} " in f" {formula_text} "
