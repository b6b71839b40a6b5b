"""Aligns a submission with its master: which cells to run, in what order, and which to show."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace

import msgspec

from coursetools.execution.outputs import CellResult, Output, OutputType
from coursetools.files import compute_short_digest
from coursetools.grading.assignment.colab_cell import is_colab_cell
from coursetools.grading.assignment.install_cell import is_install_cell
from coursetools.grading.assignment.records import Assignment, AssignmentCell, CellKind

from .cell_matching import (
    CellPair,
    is_unchanged,
    match_cells,
    normalize_whitespace,
    restore_deleted_cells,
)
from .notebook import SavedCell, SavedNotebook, UngradableError, find_student_ids, parse_notebook
from .outcome import Answer, Cell, Flag, Role, StatusCode

_STUDENT_ROLES = (Role.ANSWER, Role.ADDED, Role.EDITED)
_MEMORY_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}")  # as in <Legend at 0x7f...>; differs by run


@dataclass
class Alignment:
    """A submission that is ready to run. The indices refer to ``cells``."""

    student_id: str = ""
    cells: list[Cell] = field(default_factory=list)  # in the student's order
    flags: list[Flag] = field(default_factory=list)
    is_runnable: bool = False
    is_reordered: bool = False
    saved_cells: dict[int, SavedCell] = field(default_factory=dict)  # each cell's origin
    # For each question, the cell after which its test reads the variables.
    checkpoint_indices: dict[str, int] = field(default_factory=dict)

    def truncate_after(self, question: str) -> Alignment:
        """Return a copy without the cells after the checkpoint of ``question``."""
        last_index = self.checkpoint_indices[question]
        checkpoints = {
            name: index for name, index in self.checkpoint_indices.items() if index <= last_index
        }
        return replace(self, cells=self.cells[: last_index + 1], checkpoint_indices=checkpoints)

    def find_passed_self_checks(self, question: str) -> set[str]:
        """Return the labels that the saved outputs show as passed. The file has only their text."""
        printed = "\n".join(
            output.content
            for index, cell in enumerate(self.cells)
            if cell.question == question and index in self.saved_cells
            for output in self.saved_cells[index].outputs
        )
        return set(re.findall(r"(?m)^✓ (.*)", printed))

    def find_lost_outputs(self, index: int, was_stopped: bool) -> list[Output]:
        """Return a cell's saved outputs if its new run was stopped, failed, or shows fewer."""
        saved = self.saved_cells.get(index)
        if saved is None:
            return []
        new_outputs = self.cells[index].outputs
        old_outputs = [output for output in saved.outputs if output.output_type != OutputType.ERROR]
        has_new_error = CellResult(new_outputs).has_error and not saved.has_error
        missing_types = _count_output_types(old_outputs) - _count_output_types(new_outputs)
        if was_stopped or has_new_error or missing_types:
            return [output for output in old_outputs if output not in new_outputs]
        return []


def _count_output_types(outputs: list[Output]) -> Counter[OutputType]:
    """Printed text may be split into any number of outputs, so it counts once."""
    counts = Counter(output.output_type for output in outputs if output.content.strip())
    counts[OutputType.TEXT] = min(counts[OutputType.TEXT], 1)
    return counts


def align_notebook(content: bytes, assignment: Assignment) -> Alignment:
    """Align the notebook file ``content``. A problem with it is returned as a flag.

    All the student's cells are kept, in their order. The master's setup is restored.
    """
    try:
        notebook = parse_notebook(content)
    except UngradableError as error:
        return Alignment(flags=[error.flag])
    cells = [cell for cell in notebook.cells if not _is_colab_setup(cell.source)]
    pairs = match_cells(cells, assignment)
    alignment = Alignment()
    alignment.student_id, other_ids = _select_student_id(pairs, notebook)
    fatal_flag = _find_fatal_flag(alignment.student_id, pairs, notebook, assignment)
    if fatal_flag:
        alignment.flags.append(fatal_flag)
    elif other_ids:
        note = (
            f"STUDENT_ID is also set to {min(other_ids)!r}. "
            f"The data are those of {alignment.student_id!r}."
        )
        alignment.flags.append(Flag(StatusCode.TWO_IDS, note))
    alignment.is_runnable = fatal_flag is None
    if not (fatal_flag and fatal_flag.status == StatusCode.WRONG_ASSIGNMENT):
        _flag_structure_errors(alignment, pairs, notebook, assignment)
        restore_deleted_cells(pairs, assignment)
    _build_cells(alignment, pairs)
    return alignment


def read_student_id(content: bytes, assignment: Assignment) -> tuple[str, bool]:
    """Return the ID in the notebook file ``content``, and whether it can be run.

    It never raises: grading reports any failure.
    """
    with suppress(Exception):
        alignment = align_notebook(content, assignment)
        return alignment.student_id, alignment.is_runnable
    return "", False


def _is_colab_setup(source: str) -> bool:
    return is_colab_cell(source) or is_install_cell(source)


def _select_student_id(pairs: list[CellPair], notebook: SavedNotebook) -> tuple[str, set[str]]:
    """Return the ID in effect at the first setup cell (or else the next one), and any others."""
    kinds = [pair.original.kind if pair.original else None for pair in pairs]
    setup_index = kinds.index(CellKind.SETUP) if CellKind.SETUP in kinds else len(kinds)
    ids_by_cell = [find_student_ids(cell) for cell in notebook.cells]
    earlier_ids = [*ids for ids in ids_by_cell[: setup_index + 1]]
    later_ids = [*ids for ids in ids_by_cell[setup_index + 1 :]]
    student_id = earlier_ids[-1] if earlier_ids else next(iter(later_ids), "")
    return student_id, {*earlier_ids, *later_ids} - {student_id}


def _find_fatal_flag(
    student_id: str, pairs: list[CellPair], notebook: SavedNotebook, assignment: Assignment
) -> Flag | None:
    """Return the reason that the notebook cannot be run, if there is one."""
    if not any(pair.original and pair.original.kind != CellKind.TEXT for pair in pairs):
        return Flag(StatusCode.WRONG_ASSIGNMENT, f"It has none of the cells of {assignment.name}.")
    if notebook.is_private and not assignment.private:
        note = "It was released from another master than the course's."
        return Flag(StatusCode.NEEDS_SOURCE, note)
    if not student_id:
        note = "STUDENT_ID is empty, or is not text in quotes, so there are no data."
        return Flag(StatusCode.NO_ID, note)
    return None


def _flag_structure_errors(
    alignment: Alignment, pairs: list[CellPair], notebook: SavedNotebook, assignment: Assignment
) -> None:
    def flag_cells(status: StatusCode, description: str, cells: list[AssignmentCell]) -> None:
        if cells:
            names = ", ".join(cell.name for cell in cells)
            alignment.flags.append(Flag(status, f"{description}: {names}."))

    present = [original for _, original in pairs if original]
    present_as_code = [original for saved, original in pairs if saved and saved.is_code]
    answer_cells = [cell for cell in assignment.cells if cell.kind == CellKind.ANSWER]
    deleted = [cell for cell in answer_cells if cell not in present + assignment.scratch_cells]
    flag_cells(StatusCode.CELLS_MISSING, "These answer cells were deleted", deleted)
    converted = [
        cell
        for cell in answer_cells
        if cell.is_code and cell in present and cell not in present_as_code
    ]
    description = "These answer cells were turned into text, so did not run"
    flag_cells(StatusCode.NOT_CODE, description, converted)
    if assignment.private and not notebook.is_private:
        sources = {normalize_whitespace(cell.source) for cell in notebook.cells}
        given = [cell for cell in assignment.cells if cell.kind in (CellKind.TEXT, CellKind.SETUP)]
        if any(normalize_whitespace(cell.released) not in sources for cell in given):
            note = "This is the public notebook, and the one that was set differs from it."
            alignment.flags.append(Flag(StatusCode.PUBLIC_VERSION, note))
    order = [assignment.cells.index(cell) for cell in present if cell.is_code]
    alignment.is_reordered = order != sorted(order)


def _build_cells(alignment: Alignment, pairs: list[CellPair]) -> None:
    cells, question = alignment.cells, ""
    for saved, original in pairs:
        if original:
            question = original.question
        if saved and (cell := _convert_student_cell(saved, original, question)):
            alignment.saved_cells[len(cells)] = saved
            cells.append(cell)
        if original is None:
            continue
        if original.kind in (CellKind.ID, CellKind.SETUP):
            cells.append(
                Cell(Role.SILENT, question, True, f"STUDENT_ID = {alignment.student_id!r}")
            )
        if original.kind == CellKind.SETUP:  # after the student's copy, which may add an import
            cells.append(Cell(Role.GIVEN, question, True, original.released))
        elif original.kind == CellKind.SEALED:
            cells.append(Cell(Role.SILENT, question, True, original.released))
        elif original.is_code and original.kind in (CellKind.ANSWER, CellKind.CHECK, CellKind.TEST):
            alignment.checkpoint_indices[question] = len(cells) - 1


def _convert_student_cell(
    saved: SavedCell, original: AssignmentCell | None, question: str
) -> Cell | None:
    """Return None for a cell that is empty, or that holds only the master's prose or setup."""
    source = saved.source
    if original is None:
        role = Role.ADDED
    elif original.kind in (CellKind.ID, CellKind.ANSWER):
        role = Role.ANSWER
    elif not is_unchanged(saved, original):
        role = Role.EDITED
        if not saved.is_code:
            source = _extract_added_paragraphs(original.released, source)
    elif original.kind in (CellKind.TEXT, CellKind.SETUP, CellKind.SEALED):
        return None
    else:
        role = Role.SILENT
    if role in (Role.ADDED, Role.EDITED) and not (source.strip() or saved.attachments):
        return None
    outputs = [] if role == Role.SILENT else saved.outputs
    return Cell(role, question, saved.is_code, source, outputs, saved.attachments)


def _extract_added_paragraphs(released: str, edited: str) -> str:
    released_paragraphs = set(map(normalize_whitespace, released.split("\n\n")))
    return "\n\n".join(
        paragraph
        for paragraph in edited.split("\n\n")
        if normalize_whitespace(paragraph) not in released_paragraphs
    )


def summarize_answers(cells: list[Cell], assignment: Assignment) -> dict[str, Answer]:
    """Return an `Answer` for each question of ``assignment``, from ``cells`` after their run."""
    return {
        question: _summarize_answer(cells, assignment, question) for question in assignment.points
    }


def _summarize_answer(cells: list[Cell], assignment: Assignment, question: str) -> Answer:
    originals = assignment.get_cells(question, CellKind.ANSWER)
    answer_cells = [
        cell for cell in cells if cell.question == question and cell.role in _STUDENT_ROLES
    ]
    stubs = {"", *(normalize_whitespace(original.released) for original in originals)}
    is_blank = all(
        normalize_whitespace(cell.source) in stubs and not cell.attachments for cell in answer_cells
    )
    expected_cell_types = {original.is_code for original in originals}
    other_questions = {
        cell.question
        for cell in cells
        if cell.role in (Role.ADDED, Role.EDITED)
        and cell.question != question
        and (cell.is_code in expected_cell_types or cell.attachments)
    }
    fingerprint = compute_short_digest([_get_visible_content(cell) for cell in answer_cells])
    return Answer(fingerprint, is_blank, sorted(other_questions))


def _get_visible_content(cell: Cell) -> tuple[object, ...]:
    outputs = [_MEMORY_ADDRESS.sub("", output.content) for output in cell.outputs]
    attachments = msgspec.to_builtins(cell.attachments) or None
    saved_outputs = [output.content for output in cell.lost_outputs]
    return cell.source, attachments, outputs if cell.is_code else None, *saved_outputs
