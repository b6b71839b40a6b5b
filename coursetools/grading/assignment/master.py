"""Parses a master, and builds the students' version of it with nbgrader's preprocessors."""

import copy
import math
import re
from pathlib import Path

import jupytext
import yaml
from nbformat import NotebookNode, v4
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from coursetools import HOMEWORK, KERNELSPEC, UserError, course, get_book_url

from . import sealing
from .records import (
    COLLAPSED_METADATA,
    ID_CELL_NAME,
    NOTEBOOK_FORMAT_VERSION,
    Assignment,
    AssignmentCell,
    CellKind,
)

REGION_DELIMITER = re.compile(r"(?m)^\W*(BEGIN|END) [A-Z]")  # as in "### BEGIN SOLUTION"
_SEALED_CELL_NAME = "sealed-self-checks"
_NBGRADER_DEFAULTS = frozendict(
    grade=False, solution=False, locked=False, task=False, schema_version=3
)


def find_master_paths(source: Path) -> list[Path]:
    """Return the masters in the directory ``source``. Raise UserError if there are none."""
    paths = sorted(path for path in source.glob("*.md") if path.stem.casefold() != "readme")
    if not paths:
        raise UserError(f"there are no masters (.md files) in {source}")
    return paths


def load_masters(source: Path) -> list[Master]:
    return [Master(source, path.stem) for path in find_master_paths(source)]


def load_assigned_masters(source: Path) -> list[Master]:
    """Return the masters whose chapters are all in this edition, in the order of teaching."""
    masters = [master for master in load_masters(source) if not master.missing_chapters]
    return sorted(masters, key=lambda master: master.assignment.last_chapter or math.inf)


class Master:
    """The master ``name`` in the directory ``source``. Raises UserError if it is invalid.

    ``notebook`` has the solutions and tests, ``released`` is the students' notebook, and
    ``assignment`` describes both for grading.
    """

    def __init__(self, source: Path, name: str) -> None:
        names = [path.stem for path in find_master_paths(source)]
        if name not in names:
            raise UserError(f"there is no assignment {name!r} in {source}; choose from {names}")
        self.name, self.path = name, source / f"{name}.md"
        is_private = source.resolve() != HOMEWORK
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            notebook = jupytext.reads(text, fmt="md:myst")
            files = _read_data_files(source, notebook.metadata.get("files") or [])
            self.chapters = _validate_chapters(notebook.metadata.get("chapters") or [])
            last_chapter = max(self.chapters, default=None)
            notebook.metadata = {
                "kernelspec": KERNELSPEC,
                "coursetools": {"format": NOTEBOOK_FORMAT_VERSION, "private": is_private},
            }
            self.notebook = self._complete_metadata(notebook)
            self.released = self._build_released_notebook()
            self._seal_self_checks(last_chapter)
        except (ValueError, RuntimeError, ValidationError, yaml.YAMLError) as error:
            raise UserError(f"{self.path}: {error}") from None
        heading = re.search(r"(?m)^# +(.*)", text)
        title = heading[1] if heading else name
        cells = self._build_assignment_cells()
        self.assignment = Assignment(
            name, title, is_private, cells, files, get_book_url(), last_chapter
        )

    @property
    def missing_chapters(self) -> list[int]:
        """The chapters that it needs, and that this edition omits."""
        return sorted(self.chapters - course.get_chapter_pages().keys())

    def _complete_metadata(self, notebook: NotebookNode) -> NotebookNode:
        """Fill in nbgrader's defaults, and prefix each grade_id with the assignment's name."""
        for index, cell in enumerate(notebook.cells):
            cell.id = f"text{index}"
            options = cell.metadata.get("nbgrader", {})
            if "grade_id" in options:
                cell.id = f"{self.name}-{options['grade_id']}"
                defaults = {**_NBGRADER_DEFAULTS, "grade": "points" in options}
                cell.metadata.nbgrader = {**defaults, **options, "grade_id": cell.id}
            elif cell.cell_type == "code":
                raise ValueError(f"give this cell an nbgrader grade_id: {cell.source[:60]!r}")
        if f"{self.name}-{ID_CELL_NAME}" not in (cell.id for cell in notebook.cells):
            raise ValueError(
                f"there must be a cell with the grade_id {ID_CELL_NAME!r}, for STUDENT_ID"
            )
        MetadataValidator().validate_nb(notebook)
        return _apply_preprocessors(notebook, preprocessors.LockCells)

    def _build_released_notebook(self) -> NotebookNode:
        notebook = _apply_preprocessors(
            self.notebook,
            preprocessors.ClearSolutions,
            preprocessors.ClearHiddenTests,
            preprocessors.ClearOutput,
        )
        for cell in notebook.cells:
            kind = self._classify_cell(cell)
            if kind == CellKind.ID:
                cell.source = 'STUDENT_ID = ""  # type your ID between the quotes'
            elif REGION_DELIMITER.search(cell.source):
                raise ValueError(f"{cell.id} has a misspelt or unpaired BEGIN or END line")
            elif kind == CellKind.TEST and re.search(r"(?m)^\s*[^#\s]", cell.source):
                raise ValueError(f"{cell.id} must be all between BEGIN and END HIDDEN TESTS")
        return notebook

    def _seal_self_checks(self, last_chapter: int | None) -> None:
        """Replace each released self-check with a call, and add the cell that defines them."""
        cells = self._build_assignment_cells()
        check_indices = [index for index, cell in enumerate(cells) if cell.kind == CellKind.CHECK]
        if not check_indices:
            return
        for index in check_indices:
            self.released.cells[index].source = sealing.build_self_check_call(cells[index])
        cell_id = f"{self.name}-{_SEALED_CELL_NAME}"
        metadata = {
            "nbgrader": {**_NBGRADER_DEFAULTS, "grade_id": cell_id, "locked": True},
            "deletable": False,
            "editable": False,
            **COLLAPSED_METADATA,
        }
        source = sealing.build_sealed_source(cells, get_book_url(), last_chapter)
        sealed_cell = v4.new_code_cell(source, id=cell_id, metadata=metadata)
        opening_cell_count = sum(not cell.question for cell in cells)
        insertion_index = min(check_indices[0], opening_cell_count)
        for notebook in (self.notebook, self.released):
            notebook.cells.insert(insertion_index, copy.deepcopy(sealed_cell))

    def _classify_cell(self, cell: NotebookNode) -> CellKind:
        if cell.id == f"{self.name}-{ID_CELL_NAME}":
            return CellKind.ID
        if cell.id == f"{self.name}-{_SEALED_CELL_NAME}":
            return CellKind.SEALED
        if utils.is_solution(cell):
            return CellKind.ANSWER
        if cell.cell_type != "code":
            return CellKind.TEXT
        if utils.is_grade(cell):
            return CellKind.TEST
        return CellKind.CHECK if "self-check" in cell.metadata.get("tags", []) else CellKind.SETUP

    def _build_assignment_cells(self) -> list[AssignmentCell]:
        cells = [
            AssignmentCell(
                name=cell.id.removeprefix(f"{self.name}-"),
                kind=self._classify_cell(cell),
                is_code=cell.cell_type == "code",
                source=cell.source,
                released=released.source,
                points=float(cell.metadata.nbgrader.points) if utils.is_grade(cell) else None,
            )
            for cell, released in zip(self.notebook.cells, self.released.cells, strict=True)
        ]
        if all(cell.points is None for cell in cells):
            raise UserError(f"{self.path}: no cell has points")
        _assign_questions(cells)
        return cells


def _assign_questions(cells: list[AssignmentCell]) -> None:
    """Give each cell after the opening the next question, or the last one if none follows.

    The opening ends at the last ID, setup or sealed cell before the first answer or question.
    """
    opening_cell_count = 0
    for index, cell in enumerate(cells):
        if cell.points is not None or cell.kind == CellKind.ANSWER:
            break
        if cell.kind in (CellKind.ID, CellKind.SETUP, CellKind.SEALED):
            opening_cell_count = index + 1
    question = next(cell.name for cell in reversed(cells) if cell.points is not None)
    for cell in reversed(cells[opening_cell_count:]):
        if cell.points is not None:
            question = cell.name
        cell.question = question


def _apply_preprocessors(notebook: NotebookNode, *preprocessor_types: type) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    for preprocessor_type in preprocessor_types:
        notebook, _ = preprocessor_type().preprocess(notebook, {"nbgrader": {}})
    return notebook


def _validate_chapters(value: object) -> set[int]:
    numbers: list = value if isinstance(value, list) else [value]
    if not all(type(number) is int for number in numbers):
        raise ValueError(f"chapters: must list numbers, as in [3, 4], not {value!r}")
    return set(numbers)


def _read_data_files(source: Path, names: list[str] | str) -> dict[str, bytes]:
    files = {}
    for name in [names] if isinstance(names, str) else names:
        path = Path(str(name))
        if path.is_absolute() or ".." in path.parts or not (source / path).is_file():
            raise ValueError(f"files: {path} is not a file in or below the master's folder")
        if path.suffix == ".ipynb" or source / path in find_master_paths(source):
            raise ValueError(f"files: {path} would be handed out, and may hold solutions")
        files[path.as_posix()] = (source / path).read_bytes()
    return files
