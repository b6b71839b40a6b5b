"""Checks every displayed =, ∝ and ∼ of the book, from its TeX source."""

from functools import cache
from pathlib import Path

import pytest

from coursetools import course
from coursetools.algebra.page_checker import Outcome, PageChecker, list_checked_pages

MEANINGS_DIRECTORY = Path(__file__).parent / "meanings"
PART_ONE_CHAPTERS = range(1, 7)
PAGES = list_checked_pages()


@cache
def check_page(name):
    """Return the page's verdicts, and the problems with its selectors."""
    checker = PageChecker(name, MEANINGS_DIRECTORY)
    return checker.check_page(), checker.find_selector_problems()


@pytest.mark.parametrize("name", PAGES)
def test_each_relation_is_true_or_exempted(name):
    verdicts, selector_problems = check_page(name)
    failures = [str(verdict) for verdict in verdicts if verdict.outcome.is_failure]
    if failures or selector_problems:
        pytest.fail("\n".join(failures + selector_problems), pytrace=False)


@pytest.mark.parametrize("is_part_one, min_checked_share", [(True, 0.95), (False, 0.8)])
def test_checked_share_of_relations_meets_minimum(is_part_one, min_checked_share):
    names = [
        name
        for name in PAGES
        if (course.get_chapter_number(name) in PART_ONE_CHAPTERS) == is_part_one
    ]
    if not names:
        pytest.skip("not in this edition")
    outcomes = [verdict.outcome for name in names for verdict in check_page(name)[0]]
    assert outcomes, f"no relation was extracted from {names}"
    assert outcomes.count(Outcome.UNCHECKED) <= (1 - min_checked_share) * len(outcomes)


@pytest.mark.skipif("tempting-errors" not in PAGES, reason="not in this edition")
def test_tempting_errors_are_false_at_the_lines_marked_faulty():
    """Error 3 is a misnomer, and has no algebra. Every other relation on the page is true."""
    verdicts, _ = check_page("tempting-errors")
    wrong_verdicts = [verdict for verdict in verdicts if verdict.outcome is Outcome.WRONG]
    lines = wrong_verdicts[0].path.read_text("utf-8").splitlines()
    error_numbers = []
    for verdict in wrong_verdicts:
        first_line, last_line = verdict.lines[0], verdict.lines[-1]
        if lines[first_line - 1].startswith("|"):  # a row of a table
            continue
        text_before_next_display = "\n".join(lines[last_line + 1 :]).partition("$$")[0]
        assert "**The faulty line**" in text_before_next_display
        heading = [line for line in lines[:first_line] if line.startswith("## ")][-1]
        error_numbers.append(heading.removeprefix("## ")[0])
    assert error_numbers == ["1", "2", "4"]
