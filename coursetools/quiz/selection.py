"""Select a quiz's chapters and questions."""

import difflib
import random
import re
import textwrap
from collections.abc import Collection
from itertools import groupby, zip_longest

from coursetools import UserError, course
from coursetools.practice import bank
from coursetools.practice.derivation import Derivation
from coursetools.practice.question import Question

_MIN_DEFAULT_LENGTH = 4  # questions
_MAX_DERIVATION_FRACTION = 0.4  # of an exam's duration
_MIN_FILLED_FRACTION = 0.8

type BankEntry = Question | Derivation


def estimate_minutes(question: BankEntry) -> float:
    """Estimate the time to answer. A step of algebra takes longer than one of arithmetic."""
    if isinstance(question, Derivation):
        return 2.5 * sum(step.marks for step in question.steps)
    return 1.5 * (len(question.working) + 1)


def _get_bank_chapters() -> set[int]:
    return {question.chapter for question in bank.load_questions()}


def list_available_chapters() -> list[int]:
    """Return the chapters that have questions and are in this edition."""
    return sorted(_get_bank_chapters() & course.get_chapter_pages().keys())


def _list_all_entries() -> list[BankEntry]:
    """List the bank in a paper's order: numeric questions, and then derivations."""
    return [*bank.load_questions(), *bank.load_derivations()]


def _list_entries(chapters: list[int] | None) -> list[BankEntry]:
    chapters = list_available_chapters() if chapters is None else chapters
    return [entry for entry in _list_all_entries() if entry.chapter in chapters]


def format_chapters(chapters: list[int]) -> str:
    """Return a phrase such as "chapter 3" or "chapters 1–4, 7"."""
    numbers, spans = sorted(set(chapters)), []
    # Consecutive numbers have the same offset from their index.
    for _, group in groupby(numbers, key=lambda number: number - numbers.index(number)):
        first, *rest = group
        spans.append(f"{first}–{rest[-1]}" if rest else str(first))
    return f"{'chapters' if len(numbers) > 1 else 'chapter'} {', '.join(spans)}"


def _describe_exclusion(chapters: list[int]) -> str:
    available = list_available_chapters()
    scope = f"only on {format_chapters(available)}" if available else "on no chapter"
    return f"_toc.yml leaves out {format_chapters(chapters)}, so there are questions {scope}"


def parse_chapters(text: str) -> list[int]:
    """Parse ``--chapters``, such as "3", "1-4" or "1, 3 and 5–7".

    A range skips chapters that this edition excludes. Raise UserError if ``text`` is malformed, or
    a part of it selects no chapter.
    """
    normalized = re.sub(r"\s*(?:[-‐‑‒–—−]+|\.\.|to)\s*", "-", text.casefold())
    spans = re.sub(r"[,;&]|\band\b", " ", normalized).split()
    available, bank_chapters = list_available_chapters(), _get_bank_chapters()
    selected: set[int] = set()
    for span in spans or [""]:
        if not (match := re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", span)):
            raise UserError(f"cannot read --chapters {text!r}; write it as 3, or 1-4, or 1,3,5")
        first, last = int(match[1]), int(match[2] or match[1])
        if first > last:
            raise UserError(f"--chapters {span} runs backwards; write {last}-{first}")
        if unknown := {first, last} - bank_chapters:
            raise UserError(
                f"there are no questions on chapter {min(unknown)}, "
                f"only on {format_chapters(available)}"
            )
        requested = [chapter for chapter in bank_chapters if first <= chapter <= last]
        if not (included := set(requested).intersection(available)):
            raise UserError(_describe_exclusion(requested))
        selected |= included
    return sorted(selected)


def find_named_questions(names_text: str, chapters: list[int] | None) -> list[BankEntry]:
    """Return the questions in ``names_text``, in that order but with derivations last.

    Raise UserError if a name is unknown, repeated, or outside ``chapters`` or this edition.
    """
    entries_by_name = {entry.name: entry for entry in _list_all_entries()}
    available_names = [entry.name for entry in _list_entries(None)]
    names = names_text.casefold().replace(",", " ").split()
    for name in names or [""]:
        if name not in entries_by_name:
            matches = difflib.get_close_matches(name, available_names, n=1)
            suggestion = f" (is it {matches[0]}?)" if matches else ""
            raise UserError(
                f"there is no question {name!r}{suggestion}; `quiz --list` gives the names"
            )
        chapter = entries_by_name[name].chapter
        if name not in available_names:
            raise UserError(f"cannot set {name}: {_describe_exclusion([chapter])}")
        if names.count(name) > 1:
            raise UserError(f"--questions has {name} twice")
        if chapters and chapter not in chapters:
            raise UserError(f"{name} is on chapter {chapter}, which is not among --chapters")
    entries = [entries_by_name[name] for name in names]
    return sorted(entries, key=lambda entry: isinstance(entry, Derivation))


def _shuffle_round_robin(
    entry_type: type[BankEntry], chapters: list[int], rng: random.Random, used: Collection[str]
) -> list[BankEntry]:
    """Order the entries not named in ``used``: one from each chapter, then another, and so on."""
    unused = [e for e in _list_all_entries() if isinstance(e, entry_type) and e.name not in used]
    groups = [[entry for entry in unused if entry.chapter == chapter] for chapter in chapters]
    rounds = zip_longest(*(rng.sample(group, len(group)) for group in groups))
    return [entry for entries in rounds for entry in entries if entry]


def _describe_scope(chapters: list[int], used_names: Collection[str]) -> str:
    return f"{'not yet set ' if used_names else ''}on {format_chapters(chapters)}"


def select_quiz_questions(
    chapters: list[int], length: int | None, seed: int, used_names: Collection[str] = ()
) -> list[BankEntry]:
    """Draw ``length`` numeric questions evenly from ``chapters``, in the book's order.

    Raise UserError if the bank has too few besides ``used_names``.
    """
    rng = random.Random(f"questions {seed}")
    shuffled_chapters = rng.sample(chapters, len(chapters))
    candidates = _shuffle_round_robin(Question, shuffled_chapters, rng, used_names)
    if (length or 1) > len(candidates):
        raise UserError(
            f"the quiz needs {length or 'some'} questions, but the bank has {len(candidates)} "
            f"{_describe_scope(chapters, used_names)}"
        )
    count = length or max(_MIN_DEFAULT_LENGTH, len(chapters))
    return sorted(candidates[:count], key=_list_entries(chapters).index)


def select_exam_questions(
    chapters: list[int], minutes: int, seed: int, used_names: Collection[str] = ()
) -> list[BankEntry]:
    """Fill ``minutes`` with derivations and then numeric questions, uncovered chapters first.

    Raise UserError if the bank has too few besides ``used_names``.
    """
    rng = random.Random(f"exam {seed}")
    chapter_order = rng.sample(chapters, len(chapters))
    selected: list[BankEntry] = []
    time_limits = [(Derivation, _MAX_DERIVATION_FRACTION * minutes), (Question, minutes)]
    for entry_type, time_limit in time_limits:
        chapter_order.sort(key=lambda chapter: any(entry.chapter == chapter for entry in selected))
        for entry in _shuffle_round_robin(entry_type, chapter_order, rng, used_names):
            if sum(map(estimate_minutes, [*selected, entry])) <= time_limit:
                selected.append(entry)
    filled_minutes = sum(map(estimate_minutes, selected))
    if filled_minutes < _MIN_FILLED_FRACTION * minutes:
        raise UserError(
            f"--minutes is {minutes}, but the questions {_describe_scope(chapters, used_names)} "
            f"fill {filled_minutes:.0f}"
        )
    return sorted(selected, key=_list_entries(chapters).index)


def format_question_list(
    chapters: list[int] | None, names: str | None, used_names: Collection[str]
) -> str:
    """Return the output of ``quiz --list``: each question's name, size and example text."""
    entries = _list_entries(chapters) if names is None else find_named_questions(names, chapters)
    return "\n\n".join(_describe_entry(entry) for entry in entries if entry.name not in used_names)


def _describe_entry(entry: BankEntry) -> str:
    if isinstance(entry, Derivation):
        size, text = f"a derivation in {len(entry.steps)} steps", entry.title
    else:
        [example] = entry.draw_variants(1, "listing")
        size = f"{len(entry.working)} {'steps' if len(entry.working) > 1 else 'step'}"
        text = textwrap.fill(f"{example.fill_template(entry.text)} [{entry.label}]", 76)
    heading = f"{entry.name} (chapter {entry.chapter}; {size}; {estimate_minutes(entry):g} min)"
    return f"{heading}\n{textwrap.indent(text, '    ')}"
