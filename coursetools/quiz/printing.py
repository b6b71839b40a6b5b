"""Lay out the papers and the key in Chromium. Pages are A4, with margins that also fit Letter.

A paper is a sequence of blocks: the heading, each question, and then each table.
"""

import math
import re
import shlex

from playwright.sync_api import Page

from coursetools import UserError
from coursetools.practice.question import format_number
from coursetools.templating import create_template_environment

from .papers import PaperItem, Quiz

_COMMAND_LINE_CHARS = 90
_ANSWER_TABLE_CHARS = 104  # the width available for answers in the key's first table
_MAX_WRONG_VALUE_CHARS = 9
_FORMULA_SPACE = re.compile(r" (?==)|(?<==) |(?<=\d,) (?=[\d.]+\))")  # as in n = 5, or f(3, 8)
_MEASURE_BLOCKS_SCRIPT = """() => {
    const tallest = [];
    for (const block of document.querySelectorAll("[data-block]")) {
        const i = block.dataset.block;
        tallest[i] = Math.max(tallest[i] ?? 0, block.getBoundingClientRect().height);
    }
    return [tallest, document.querySelector("main").clientHeight];
}"""


def _format_wrong_value(value: float) -> str:
    """Format ``value`` for a narrow column. An extreme value needs few digits."""
    if not math.isfinite(value):
        return ""
    text = format_number(value, 4)
    return text if len(text) <= _MAX_WRONG_VALUE_CHARS else f"{value:.1e}".replace("-", "−")


def _format_range(bounds: tuple[float, float]) -> str:
    return " to ".join(map(format_number, dict.fromkeys(bounds)))


def _format_marks(count: int) -> str:
    return f"[{count}\N{NO-BREAK SPACE}{'marks' if count > 1 else 'mark'}]"


def _prevent_formula_breaks(text: str) -> str:
    return _FORMULA_SPACE.sub("\N{NO-BREAK SPACE}", text)


_TEMPLATES = create_template_environment(__package__)
_TEMPLATES.filters.update(
    format_number=format_number,
    format_wrong_value=_format_wrong_value,
    format_range=_format_range,
    format_marks=_format_marks,
    prevent_formula_breaks=_prevent_formula_breaks,
)


def _render_template(page: Page, template_name: str, **context: object) -> None:
    page.set_content(_TEMPLATES.get_template(template_name).render(context), timeout=0)


def export_pdf(page: Page) -> bytes:
    return page.pdf(prefer_css_page_size=True, print_background=True)


def _pack_in_order(sizes: list[float], capacity: float) -> list[list[int]]:
    """Group the indices of ``sizes`` into consecutive bins of ``capacity`` (next fit)."""
    bins: list[list[int]] = [[]]
    for index, size in enumerate(sizes):
        if sum(sizes[i] for i in bins[-1]) + size > capacity:
            bins.append([])
        bins[-1].append(index)
    return bins


def paginate_blocks(heights: list[float], page_height: float) -> list[list[int]]:
    """Return the block indices on each side of the fewest sheets, with spare space spread evenly.

    The heading is never alone on a side, and the last side may be empty. Raise UserError if a block
    is taller than ``page_height``.
    """
    min_height = math.ceil(max(heights[0] + heights[1], *heights))
    if min_height > page_height:
        raise UserError("a question, a table or the title is too long for one page")
    side_count = 2 * math.ceil(len(_pack_in_order(heights, page_height)) / 2)
    height_limits = [*range(min_height, math.ceil(page_height)), page_height]
    layouts = (_pack_in_order(heights, limit) for limit in height_limits)
    sides = next(layout for layout in layouts if len(layout) <= side_count)
    return sides + [[]] * (side_count - len(sides))


def count_single_sheet_questions(
    heights: list[float], page_height: float, question_count: int
) -> int:
    """Count the leading questions that fit on one sheet, with the heading and the tables."""
    table_heights = heights[1 + question_count :]
    for count in range(question_count, 0, -1):
        if len(_pack_in_order(heights[: 1 + count] + table_heights, page_height)) <= 2:
            return count
    return 0


def render_papers(page: Page, quiz: Quiz, title: str) -> tuple[int, int]:
    """Load the papers into ``page``, all in one layout that fits the longest variants.

    Return the number of sides of each paper, and how many of its questions one sheet would hold.
    """
    blocks = list(range(1 + quiz.question_count + len(quiz.tables)))
    _render_template(page, "papers.html", quiz=quiz, title=title, sides=[blocks], measuring=True)
    heights, page_height = page.evaluate(_MEASURE_BLOCKS_SCRIPT)
    sides = paginate_blocks(heights, page_height)
    _render_template(page, "papers.html", quiz=quiz, title=title, sides=sides, measuring=False)
    return len(sides), count_single_sheet_questions(heights, page_height, quiz.question_count)


def _wrap_command(arguments: list[str]) -> str:
    """Quote and wrap a command with line continuations, so that it can be pasted into a shell."""
    lines = [""]
    for argument in map(shlex.quote, arguments):
        if len(lines[-1] + argument) > _COMMAND_LINE_CHARS:
            lines.append("")
        lines[-1] += f"{argument} "
    return "\\\n".join(lines).strip()


def _measure_answer_chars(item: PaperItem) -> int:
    return len(format_number(item.answer, 4) + _format_range(item.accepted_range)) + 2


def render_key(page: Page, quiz: Quiz, title: str, rerun_command: list[str]) -> None:
    """Load the key into ``page``. It prints ``rerun_command``, which makes the same quiz again."""
    items_by_question = zip(*(paper.items for paper in quiz.papers), strict=True)
    widths: list[float] = [max(map(_measure_answer_chars, items)) for items in items_by_question]
    _render_template(
        page,
        "key.html",
        quiz=quiz,
        title=title,
        rerun_command=_wrap_command(rerun_command),
        answer_tables=[group for group in _pack_in_order(widths, _ANSWER_TABLE_CHARS) if group],
    )
