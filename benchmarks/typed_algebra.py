"""Measures how the page judges typed algebra.

``python -m benchmarks.typed_algebra --list [--answers]`` prints each step as a student sees it.

``python -m benchmarks.typed_algebra LINES.tsv`` judges labelled lines. The file's first row names
the columns ``derivation``, ``step`` (from 1), ``label`` (right or wrong) and ``typed``.
"""

import argparse
import csv
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

from coursetools.practice import bank
from coursetools.practice.derivation import Derivation
from coursetools.practice.derivation_page import build_derivation_data
from coursetools.practice.typed_algebra import Judge, format_message, start_judge

COLUMNS = ("derivation", "step", "label", "typed")
ACCEPTABLE_OUTCOMES = {
    "right": ("passes at once", "passes by one choice"),
    "wrong": ("crossed", "asked to clarify"),
}


@cache
def load_derivations() -> dict[str, Derivation]:
    return {derivation.name: derivation for derivation in bank.load_derivations()}


@cache
def get_page_data(name: str) -> dict[str, Any]:
    """Return the page data of the derivation ``name``, with its formulas left as TeX."""
    return build_derivation_data(load_derivations()[name], lambda *texts: texts)


def print_steps(includes_answers: bool) -> None:
    for name, derivation in load_derivations().items():
        data = get_page_data(name)
        print(f"\n{name}\n  {derivation.text}")
        for step_index, step in enumerate(derivation.steps):
            forbidden = data["steps"][step_index]["forbidden"]
            buttons = [
                symbol["buttonText"]
                for index, symbol in enumerate(data["symbols"])
                if index not in forbidden
            ]
            print(f"  step {step_index + 1}: {step.ask}")
            print(f"    prompt: {step.prompt_tex}\n    symbols: {' '.join(buttons)}")
            if includes_answers:
                print(f"    answer: {step.answer_tex}")


def read_lines(path: Path) -> list[dict[str, str]]:
    """Return the rows of ``path``. Exit with a message if one does not name a step and a label."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row_number, row in enumerate(rows, 1):
        location = f"{path}, row {row_number}"
        if any(row.get(column) is None for column in COLUMNS):
            raise SystemExit(f"{location}: expected the tab-separated columns {COLUMNS}")
        if row["label"] not in ACCEPTABLE_OUTCOMES:
            raise SystemExit(f"{location}: label must be right or wrong, not {row['label']!r}")
        derivation = load_derivations().get(row["derivation"])
        step_numbers = range(1, len(derivation.steps) + 1) if derivation else ()
        if row["step"] not in map(str, step_numbers):
            raise SystemExit(f"{location}: no step {row['step']!r} in {row['derivation']!r}")
    return rows


def classify_line(judge: Judge, row: dict[str, str]) -> tuple[str, str]:
    """Return the outcome of the line in ``row``, and the page's first reply."""
    arguments = row["typed"], get_page_data(row["derivation"]), int(row["step"]) - 1
    verdict = judge.judge_line(*arguments)
    if verdict["right"] is not None:
        outcome = "passes at once" if verdict["right"] else "crossed"
    else:
        outcome = "passes by one choice" if judge.can_pass(*arguments) else "asked to clarify"
    return outcome, format_message(verdict)


def print_outcomes(path: Path) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    with start_judge() as judge:
        for row in read_lines(path):
            outcome, reply = classify_line(judge, row)
            counts[row["label"], outcome] += 1
            if outcome not in ACCEPTABLE_OUTCOMES[row["label"]]:
                print(*(row[column] for column in COLUMNS), outcome, reply, sep="\t")
    for (label, outcome), count in sorted(counts.items()):
        total = sum(other_count for key, other_count in counts.items() if key[0] == label)
        print(f"{label}, {outcome}: {count} of {total} ({count / total:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("path", nargs="?", type=Path, help="a TSV file of labelled lines")
    source.add_argument("--list", action="store_true", help="print each derivation's steps")
    parser.add_argument("--answers", action="store_true", help="with --list, print the answers too")
    arguments = parser.parse_args()
    if arguments.list:
        print_steps(arguments.answers)
    else:
        print_outcomes(arguments.path)


if __name__ == "__main__":
    main()
