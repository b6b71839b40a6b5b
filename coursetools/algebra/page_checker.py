"""Checks the relations that a page prints, using its meanings file."""

from collections.abc import Collection, Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from coursetools import CHAPTERS, ROOT, course

from .chains import Chain, split_chains
from .errors import FormulaError
from .extraction import Context, Formula, extract_formulas
from .meanings_file import format_path, load_meanings_file, matches_selector
from .relations import Relation, iter_relations
from .symbol_table import expand_includes, parse_symbol_table
from .tokenizer import Token


class Outcome(StrEnum):
    TRUE = "true"
    DEFINITION = "definition"  # true, but it only restates a declaration
    UNCHECKED = "unchecked"  # listed under ``unchecked``
    WRONG = "wrong"  # false, and listed under ``wrong`` as a deliberate error
    FALSE = "false"
    UNREADABLE = "unreadable"

    @property
    def is_failure(self) -> bool:
        return self in (Outcome.FALSE, Outcome.UNREADABLE)


class Verdict(NamedTuple):
    path: Path
    lines: range
    relation: str
    outcome: Outcome
    reason: str = ""

    def __str__(self) -> str:
        first, last = self.lines[0], self.lines[-1]
        lines = f"{first}-{last}" if last > first else f"{first}"
        summary = f"{format_path(self.path)}:{lines}: {self.outcome}: {self.relation}"
        return f"{summary}\n    {self.reason}" if self.reason else summary


def list_checked_pages() -> list[str]:
    """Return the file stems of this edition's chapters, and of its other pages with a display."""
    names = (
        Path(page).name for page in course.list_pages() if page.startswith(f"{CHAPTERS.name}/")
    )
    return [
        name
        for name in names
        if course.get_chapter_number(name) or any(_collect_formulas(name, [Context.DISPLAY]))
    ]


def _collect_formulas(page: str, contexts: Collection[Context]) -> Iterator[tuple[Path, Formula]]:
    """Yield the formulas of ``page``, of its slides, and of its blocks in the formula sheets.

    ``contexts`` does not restrict the formula sheets.
    """
    page_paths = [CHAPTERS / f"{page}.md", ROOT / "slides" / f"{page}.md"]
    page_paths += sorted(ROOT.glob(f"slides/{page}-[2-9].md"))
    sheet_paths = sorted(CHAPTERS.glob("*formula-sheet.md"))
    for path in dict.fromkeys(page_paths + sheet_paths):
        if not path.exists():
            continue
        for formula in extract_formulas(path.read_text("utf-8")):
            if path not in sheet_paths:
                is_included = formula.context in contexts
            elif formula.chapter:
                is_included = formula.chapter == course.get_chapter_number(page)
            else:
                is_included = path in page_paths
            if is_included:
                yield path, formula


class PageChecker:
    """Checks the page ``name`` against NAME.yml in ``meanings_directory``.

    Raise UserError if that file is missing or invalid.
    """

    def __init__(self, name: str, meanings_directory: Path) -> None:
        self.name = name
        self._meanings_path = meanings_directory / f"{name}.yml"
        self._meanings = load_meanings_file(self._meanings_path)
        self._matches_by_selector: dict[str, set[tuple[Path, Formula]]] = {
            selector: set() for selector in self._meanings.selectors
        }
        contexts = [Context.DISPLAY]
        if self._meanings.tables:
            contexts.append(Context.TABLE)
        if self._meanings.proofs:
            contexts.append(Context.PROOF)
        self.formulas = list(_collect_formulas(name, contexts))

    def check_page(self) -> list[Verdict]:
        """Return a verdict for each relation of the page."""
        return [
            verdict
            for path, formula in self.formulas
            for verdict in self.check_formula(path, formula)
        ]

    def check_formula(self, path: Path, formula: Formula) -> list[Verdict]:
        """Return a verdict for each relation of ``formula``, which is in the file ``path``."""
        try:
            chains = split_chains(formula.tex, formula.line)
        except FormulaError as error:
            lines = range(formula.line, formula.line + formula.tex.count("\n") + 1)
            return [Verdict(path, lines, formula.tex.strip(), Outcome.UNREADABLE, str(error))]
        return [verdict for chain in chains for verdict in self._check_chain(path, formula, chain)]

    def find_selector_problems(self) -> list[str]:
        """Report selectors that matched nothing, or that left several formulas unchecked.

        Call ``check_page`` first.
        """
        problems = [
            f"{selector} matches nothing"
            for selector, matches in self._matches_by_selector.items()
            if not matches
        ]
        problems += [
            f"{selector} matches {match_count} formulas; give each an entry of its own"
            for selector in self._meanings.unchecked
            if (match_count := len(self._matches_by_selector[selector])) > 1
        ]
        return [f"{format_path(self._meanings_path)}: {problem}" for problem in problems]

    def _match_selectors(
        self, selectors: Iterable[str], path: Path, formula: Formula, tokens: list[Token]
    ) -> list[str]:
        """Return the ``selectors`` that match, and record each for ``find_selector_problems``."""
        matching = [key for key in selectors if matches_selector(key, formula, tokens)]
        for selector in matching:
            self._matches_by_selector[selector].add((path, formula))
        return matching

    def _check_chain(self, path: Path, formula: Formula, chain: Chain) -> Iterator[Verdict]:
        meanings = self._meanings
        symbols, printed_tokens = meanings.symbols, chain.tokens
        for entry in meanings.places:
            if self._match_selectors(entry.at, path, formula, printed_tokens):
                symbols += "\n" + entry.symbols
                if entry.starts:
                    chain = chain.with_left_side(entry.starts)
        for relation in iter_relations(chain):
            tokens = relation.tokens
            unchecked = self._match_selectors(meanings.unchecked, path, formula, tokens)
            wrong = self._match_selectors(meanings.wrong, path, formula, tokens)
            if unchecked:
                outcome, reason = Outcome.UNCHECKED, meanings.unchecked[unchecked[-1]]
            else:
                outcome, reason = self._check_relation(relation, symbols, bool(wrong))
            lines = range(tokens[0].line, tokens[-1].line + 1)
            yield Verdict(path, lines, str(relation), outcome, reason)

    def _check_relation(
        self, relation: Relation, symbols: str, is_listed_as_wrong: bool
    ) -> tuple[Outcome, str]:
        declarations = expand_includes(symbols, self._meanings_path.parent / "shared")
        try:
            symbol_table = parse_symbol_table(declarations)
            violation = relation.find_violation(symbol_table)
        except FormulaError as error:
            advice = "Give a meaning, or list it as unchecked"
            return Outcome.UNREADABLE, f"{error}. {advice}, in {format_path(self._meanings_path)}"
        if violation:
            return Outcome.WRONG if is_listed_as_wrong else Outcome.FALSE, violation
        if is_listed_as_wrong:
            return Outcome.FALSE, "it is listed as wrong, but it holds"
        return Outcome.DEFINITION if relation.is_definition(symbol_table) else Outcome.TRUE, ""
