"""Removes the exercises' solutions from the chapters after ``solutions_up_to``."""

import re
from pathlib import Path

from coursetools import UserError, course

from .page_execution.program import EXERCISES_HEADING

_SOLUTION = re.compile(
    r"(?ms)^[:`]{3,}\{solution-start\}.*?^([:`]{3,})\{solution-end\}\s*^\1$"
    r"|^([:`]{3,})\{solution\}.*?^\2$"
)
_NOTICE = "The solutions to these exercises are held back for now."


def has_held_solutions(source: Path) -> bool:
    last_chapter = course.get_last_solution_chapter()
    return last_chapter is not None and (course.get_chapter_number(source.name) or 0) > last_chapter


def remove_solutions(text: str, source: Path) -> str:
    """Return ``text`` with a notice in place of its solutions.

    Raise `UserError`, naming ``source``, if a solution is not terminated.
    """
    text = EXERCISES_HEADING.sub(rf"\g<0>\n\n{_NOTICE}", _SOLUTION.sub("", text))
    if "{solution" in text:
        raise UserError(f"{source.name} has a solution with no end, which cannot be held back")
    return re.sub(r"\n{3,}(?=:{3,}\{exercise|\Z)", "\n\n", text)
