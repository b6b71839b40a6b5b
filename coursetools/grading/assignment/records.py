"""An assignment, as the rest of grading uses it. The gradebook stores these records."""

import re
from enum import StrEnum
from functools import cached_property

from msgspec import Struct, field

NOTEBOOK_FORMAT_VERSION = 1  # of a released notebook
ID_CELL_NAME = "student"
MAX_RUBRIC_ITEMS = 9  # the marking page selects an item with a digit key
# Hides a cell's source, in JupyterLab and in Colab.
COLLAPSED_METADATA = frozendict(jupyter={"source_hidden": True}, cellView="form")

_RUBRIC = re.compile(r"(?s)Rubric:\**(.*?)[.*_\s]*(?:\n\n|\Z)")
_RUBRIC_ITEM_START = re.compile(r"(?:^|[;,.]) ?(\d+(?:\.\d+)?) (?:points? )?for ")


class CellKind(StrEnum):
    TEXT = "text"
    ID = "id"
    SETUP = "setup"  # any code that is given to the student, and is not a self-check
    CHECK = "check"
    SEALED = "sealed"  # the self-checks' code, added at release
    ANSWER = "answer"
    TEST = "test"


class AssignmentCell(Struct):
    """One cell of a master."""

    name: str  # its grade_id, or "text3" for prose at index 3
    kind: CellKind
    is_code: bool
    source: str
    released: str  # the source that students receive
    question: str = ""  # the name of the next cell that has points; "" for the opening cells
    points: float | None = None


class RubricItem(Struct, frozen=True):
    points: float
    text: str


class Assignment(Struct, dict=True):
    name: str
    title: str
    private: bool  # its master is outside the course's homework directory
    cells: list[AssignmentCell] = field(name="parts")
    files: dict[str, bytes]  # data files, by their paths relative to the notebook
    book_url: str = field(default="", name="book")  # the book's URL, for the links in hints
    last_chapter: int | None = field(default=None, name="chapter")  # no hint refers to a later one

    @cached_property
    def points(self) -> dict[str, float]:
        """The maximum points of each question."""
        return {cell.name: cell.points for cell in self.cells if cell.points is not None}

    @cached_property
    def autograded_questions(self) -> list[str]:
        """The questions that a hidden test scores."""
        return [cell.name for cell in self.cells if cell.kind == CellKind.TEST]

    @cached_property
    def written_questions(self) -> list[str]:
        """The questions that a person marks."""
        return [question for question in self.points if question not in self.autograded_questions]

    @cached_property
    def scratch_cells(self) -> list[AssignmentCell]:
        """The code cells for written answers. They have no points, and no test depends on them."""
        test_indices = [
            index for index, cell in enumerate(self.cells) if cell.kind == CellKind.TEST
        ]
        return [
            cell
            for cell in self.cells[max(test_indices, default=0) :]
            if cell.kind == CellKind.ANSWER and cell.is_code and cell.points is None
        ]

    def get_cells(self, question: str, kind: CellKind) -> list[AssignmentCell]:
        """Return the cells of ``question`` that have ``kind``."""
        return [cell for cell in self.cells if (cell.question, cell.kind) == (question, kind)]

    def get_prompt(self, question: str) -> str:
        """Return the Markdown that states ``question``."""
        return "\n\n".join(cell.source for cell in self.get_cells(question, CellKind.TEXT))

    def get_heading(self, question: str) -> str:
        """Return the prompt's last heading without its points, or ``question`` if it has none."""
        headings = re.findall(r"(?m)^#+ +(.*?)(?: \([\d.]+ points?\))?$", self.get_prompt(question))
        return headings[-1] if headings else question

    def parse_rubric(self, question: str) -> list[RubricItem]:
        """Parse "*Rubric: 1 point for this; 2 for that.*" in the prompt of ``question``.

        The first item that starts with "each" is repeated to use the remaining points. Return []
        unless the items then add up to the question's points, and number at most 9.
        """
        items = _parse_rubric_items(self.get_prompt(question))
        remaining_points = self.points[question] - sum(item.points for item in items)
        if repeated := next((item for item in items if item.text.startswith("each ")), None):
            repeat_count = max(0, int(remaining_points // (repeated.points or 1)))
            repetition = RubricItem(repeated.points, f"{repeated.text} (another)")
            next_index = items.index(repeated) + 1
            items[next_index:next_index] = [repetition] * repeat_count
            remaining_points -= repeated.points * repeat_count
        return items if abs(remaining_points) < 1e-9 and len(items) <= MAX_RUBRIC_ITEMS else []


def _parse_rubric_items(prompt: str) -> list[RubricItem]:
    match = _RUBRIC.search(prompt)
    if not match:
        return []
    _, *fields = _RUBRIC_ITEM_START.split(" ".join(match[1].split()))
    return [
        RubricItem(float(points), text)
        for points, text in zip(fields[::2], fields[1::2], strict=True)
    ]
