"""Open an output directory (the --out of `grade`), creating or migrating its gradebook."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from coursetools import UserError, print_status

from . import format1
from .assignment.records import Assignment
from .gradebook.records import Settings
from .gradebook.recovery import open_with_recovery, require_same_assignment
from .gradebook.store import BACKUP_FILE_NAME, GRADEBOOK_FILE_NAME, Gradebook
from .publish import FEEDBACK_DIRECTORY_NAME
from .reports.sheet import SHEET_FILE_NAME
from .sheet_import.bases import ORPHANED_PAGES_NOTE
from .sheet_import.parsing import read_sheet

_RECOVERY_DIRECTORY_NAME = "before-recovery"


def load_saved_settings(directory: Path) -> Settings | None:
    """Return the settings of the last run in `directory`, or None if it has no gradebook."""
    if not _has_database(directory):
        return None
    with open_with_recovery(directory) as gradebook:
        return None if gradebook.is_empty else gradebook.settings


def open_output_directory(
    directory: Path, assignment: Assignment | None = None, *, snapshot: bool = False
) -> Gradebook:
    """Return the gradebook of `directory`, after any recovery or migration.

    Args:
        directory: The output directory.
        assignment: The assignment that the gradebook must be for. If it is given and there is no
            gradebook, one is created.
        snapshot: Return a private copy, and change nothing in `directory`.

    Raises:
        UserError: If there are no grades and no `assignment`, or they are for another assignment.
    """
    legacy_marks = format1.load_marks(directory)
    has_grades = legacy_marks or _has_database(directory) or (directory / SHEET_FILE_NAME).exists()
    if not (has_grades or assignment):
        raise UserError(f"there are no grades in {directory}; name the --out folder of `grade`")
    with ExitStack() as on_error:
        gradebook = on_error.enter_context(open_with_recovery(directory, snapshot=snapshot))
        if not gradebook.is_empty:
            require_same_assignment(directory, gradebook.settings.assignment.name, assignment)
        elif not format1.try_migrate(gradebook, legacy_marks, assignment):
            _initialize_gradebook(gradebook, assignment)
        on_error.pop_all()
    return gradebook


def _has_database(directory: Path) -> bool:
    return any((directory / name).exists() for name in (GRADEBOOK_FILE_NAME, BACKUP_FILE_NAME))


def _initialize_gradebook(gradebook: Gradebook, assignment: Assignment | None) -> None:
    """Save the first settings. If a sheet exists, its gradebook was lost: prepare to import it."""
    directory = gradebook.directory
    sheet_path = directory / SHEET_FILE_NAME
    if assignment is None:
        message = f"there is no gradebook in {directory}; run `grade` again"
        if sheet_path.exists():
            message += f", which will take the marks in {SHEET_FILE_NAME}"
        raise UserError(message)
    settings = Settings(assignment)
    lines = read_sheet(sheet_path, settings) if sheet_path.exists() else []
    orphaned_pages = [line.cells.get("feedback", "") for line in lines]
    with gradebook.begin_transaction():
        gradebook.save_settings(settings)
        gradebook.save_note(ORPHANED_PAGES_NOTE, "\n".join(orphaned_pages))
    if orphaned_pages and not gradebook.is_snapshot:
        _archive_orphaned_reports(directory)
        print_status(
            f"{directory} has lost its gradebook, so the marks will be taken from "
            f"{SHEET_FILE_NAME} and any journal. The sheet has no ticks, nor comments "
            f"on questions: if those are lost, `merge` any copy, or see {_RECOVERY_DIRECTORY_NAME}"
        )


def _archive_orphaned_reports(directory: Path) -> None:
    archive_directory = directory / _RECOVERY_DIRECTORY_NAME
    archive_directory.mkdir(mode=0o700, exist_ok=True)
    shutil.copy2(directory / SHEET_FILE_NAME, archive_directory)
    feedback_directory = directory / FEEDBACK_DIRECTORY_NAME
    if feedback_directory.exists() and not (archive_directory / FEEDBACK_DIRECTORY_NAME).exists():
        shutil.move(feedback_directory, archive_directory)
