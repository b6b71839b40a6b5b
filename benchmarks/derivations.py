"""Counts the relations that are checked, and measures how many mutations of them are detected.

``python -m benchmarks.derivations [SEED]``
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from coursetools import ROOT, course
from coursetools.algebra.page_checker import PageChecker, list_checked_pages

MEANINGS_DIRECTORY = ROOT / "tests/derivations/meanings"
PART_ONE_CHAPTERS = range(1, 7)
TRIAL_COUNT = 1000
_NOT_ALGEBRA = re.compile(r"\{\{ .+? \}\}|\\text\w*\{[^{}]*\}|\\vphantom\{(?:[^{}]|\{[^{}]*\})*\}")
_SUBSTITUTIONS = {
    "sign": [(r"\+", "-"), (r"-", "+")],
    "power": [
        (r"\^2", "^3"),
        (r"\^2", ""),
        (r"\^\{-", "^{1 - "),
        (r"\^\{(?!-)", "^{1 + "),
        (r"\^k", "^2"),
    ],
    "subscript": [(r"_0", "_n"), (r"_n", "_0"), (r"_[ij2]", "_1"), (r"_1", "_2")],
}


class Mutation(NamedTuple):
    kind: str
    tex: str
    line_offset: int  # of the change, from the formula's first line


def iter_mutations(tex: str) -> Iterator[Mutation]:
    """Yield each result of changing one sign, power or subscript in ``tex``."""
    masked = _NOT_ALGEBRA.sub(lambda match: " " * len(match[0]), tex)
    for kind, substitutions in _SUBSTITUTIONS.items():
        for pattern, replacement in substitutions:
            for match in re.finditer(pattern, masked):
                mutated = tex[: match.start()] + replacement + tex[match.end() :]
                yield Mutation(kind, mutated, tex.count("\n", 0, match.start()))


def print_outcome_counts(title: str, checkers: list[PageChecker]) -> None:
    counts = Counter(
        verdict.outcome.value for checker in checkers for verdict in checker.check_page()
    )
    print(f"{title}: {counts.total()} relations, {dict(counts)}")


def print_detection_rate(checkers: list[PageChecker], seed: int) -> None:
    """Check a random sample of mutations, and count those that fail at the mutated line."""
    candidates = [
        (checker, path, formula, mutation)
        for checker in checkers
        for path, formula in checker.formulas
        for mutation in iter_mutations(formula.tex)
    ]
    counts: Counter[tuple[str, str]] = Counter()
    for checker, path, formula, mutation in random.Random(seed).sample(candidates, TRIAL_COUNT):
        line = formula.line + mutation.line_offset
        failures = [
            verdict.outcome.value
            for verdict in checker.check_formula(path, formula._replace(tex=mutation.tex))
            if verdict.outcome.is_failure and line in verdict.lines
        ]
        counts[mutation.kind, min(failures, default="missed")] += 1
        if not failures:
            mutated_line = mutation.tex.splitlines()[mutation.line_offset].strip()
            print(f"missed {path.relative_to(ROOT)}:{line}: {mutated_line}")
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind}, {result}: {count}")
    detected_count = sum(count for (_, result), count in counts.items() if result != "missed")
    print(
        f"{detected_count} of {TRIAL_COUNT} changes, drawn from {len(candidates)}, "
        "fail at the line changed"
    )


def main(seed: int = 0) -> None:
    part_one: list[PageChecker] = []
    others: list[PageChecker] = []
    for name in list_checked_pages():
        group = part_one if course.get_chapter_number(name) in PART_ONE_CHAPTERS else others
        group.append(PageChecker(name, MEANINGS_DIRECTORY))
    print_outcome_counts("Part I", part_one)
    print_outcome_counts("the rest", others)
    print_detection_rate(part_one, seed)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
