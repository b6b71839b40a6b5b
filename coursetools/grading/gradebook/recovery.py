"""Open a gradebook that may have been corrupted, deleted, or overwritten by another copy."""

from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from coursetools import UserError, print_status
from coursetools.grading.assignment.records import Assignment

from .journal import JOURNAL_FILE_PATTERN, read_journal
from .merging import import_edits, merge_gradebook
from .records import Edit, Submission
from .store import BACKUP_FILE_NAME, GRADEBOOK_FILE_NAME, CorruptDatabaseError, Gradebook


def open_with_recovery(directory: Path, *, snapshot: bool = False) -> Gradebook:
    """Open the gradebook in `directory`, and restore whatever only its backup or journal has.

    With `snapshot`, recover into a private copy and change no file. Raise UserError, with the
    remedy, if the gradebook is corrupt.
    """
    has_backup = (directory / BACKUP_FILE_NAME).exists()
    try:
        with ExitStack() as on_error:
            gradebook = on_error.enter_context(Gradebook(directory, snapshot=snapshot))
            gradebook.check_integrity()
            if has_backup:
                _recover_from_backup(gradebook)
            replay_journal(gradebook)
            on_error.pop_all()
    except CorruptDatabaseError as error:
        if has_backup:
            remedy = f"run this again, and {BACKUP_FILE_NAME} will take its place"
        else:
            remedy = (
                "put an earlier copy in its place, or run `grade` to take the marks in the sheet"
            )
        raise UserError(f"{error}. Move it out of the folder; then {remedy}") from None
    return gradebook


def replay_journal(gradebook: Gradebook) -> list[str]:
    """Apply the edits that only the journal has. Return the names of the files it cannot match."""
    if gradebook.is_empty:
        return []
    journal_edits = read_journal(gradebook.directory)
    with gradebook.begin_transaction():
        gradebook.reload_settings()
        result = import_edits(gradebook, journal_edits)
    if result.changed_field_count:
        journal_path = gradebook.directory / JOURNAL_FILE_PATTERN
        print_status(f"recovered {result.changed_field_count} saved values from {journal_path}")
    return result.unmatched_files


def require_same_assignment(directory: Path, stored_name: str, expected: Assignment | None) -> None:
    """Raise UserError if `directory`, with the grades of `stored_name`, is not for `expected`."""
    if expected and stored_name != expected.name:
        raise UserError(f"{directory} holds the grades of {stored_name}; choose another --out")


def _recover_from_backup(gradebook: Gradebook) -> None:
    try:
        with Gradebook(
            gradebook.directory, BACKUP_FILE_NAME, snapshot=gradebook.is_snapshot
        ) as backup:
            if backup.is_empty or not (gradebook.is_empty or _has_missing_work(gradebook, backup)):
                return
            backup.check_integrity()
            if gradebook.is_empty:
                _restore_backup(gradebook, backup)
            else:
                _merge_with_backup(gradebook, backup)
    except CorruptDatabaseError as error:
        print_status(f"{error}, and will be made again")


def _has_missing_work(gradebook: Gradebook, backup: Gradebook) -> bool:
    """Return whether `backup` has an edit that `gradebook` lacks, or more submissions."""
    uids = {edit.uid for edit in gradebook.load_records(Edit)}
    if any(edit.uid not in uids for edit in backup.load_records(Edit)):
        return True
    return len(backup.load_records(Submission)) > len(gradebook.load_records(Submission))


def _restore_backup(gradebook: Gradebook, backup: Gradebook) -> None:
    backup.copy_to(gradebook)
    if gradebook.is_snapshot:
        print_status(f"{gradebook.path} is missing, so {BACKUP_FILE_NAME} was read instead")
    else:
        print_status(f"{gradebook.path} was missing, and has been restored from {BACKUP_FILE_NAME}")


def _merge_with_backup(gradebook: Gradebook, backup: Gradebook) -> None:
    """Replace `gradebook` with `backup`, and merge the replaced contents into the result."""
    assignment_name = gradebook.settings.assignment.name
    if assignment_name != backup.settings.assignment.name:
        raise UserError(
            f"{gradebook.path} is that of {assignment_name}, and belongs in another folder; move it"
        )
    message = f"{GRADEBOOK_FILE_NAME} lacked work that {BACKUP_FILE_NAME} has, so "
    if gradebook.is_snapshot:
        replaced_name = GRADEBOOK_FILE_NAME  # the file itself is not overwritten
        message += f"both were read in {gradebook.directory}"
    else:
        replaced_name = f"replaced-{datetime.now():%Y%m%d-%H%M%S}.sqlite"
        message += f"the two have been merged. The one that was there is kept as {replaced_name}"
        gradebook.write_backup(replaced_name)
    backup.copy_to(gradebook)
    with (
        Gradebook(gradebook.directory, replaced_name, snapshot=True) as replaced,
        gradebook.begin_transaction(),
    ):
        result = merge_gradebook(gradebook, replaced, replaced.path)
    print_status(message)
    for file_name in result.unmatched_files:
        print_status(
            f"to take its marks for {file_name!r}, grade that file, and merge {replaced_name}"
        )
