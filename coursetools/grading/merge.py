"""The ``merge_copies`` command: import the marks from copies of an output directory."""

from contextlib import ExitStack
from pathlib import Path

from coursetools import UserError, print_status

from .gradebook.merging import export_edits, import_edits, merge_gradebook
from .gradebook.recovery import replay_journal
from .gradebook.rows import count_awaiting_marks
from .gradebook.store import BACKUP_FILE_NAME, GRADEBOOK_FILE_NAME, CorruptDatabaseError, Gradebook
from .output_directory import open_output_directory
from .publish import import_sheet_edits, publish_reports
from .reports.sheet import SHEET_FILE_NAME
from .sheet_import.importer import (
    SHEET_FILE_NAMES,
    describe_unread_sheet,
    import_sheet,
    list_unread_sheets,
)


def merge_copies(output_directory: Path, copy_paths: list[Path]) -> str:
    """Merge each directory, gradebook file or sheet in `copy_paths`, and return a summary.

    Each copy is merged atomically, and a failure does not stop the others. At the end, raise
    UserError that lists any failures and conflicts.
    """
    errors = []
    with open_output_directory(output_directory) as gradebook:
        import_sheet_edits(gradebook)
        own_paths = (output_directory.resolve(), gradebook.path.resolve())
        for copy_path in copy_paths:
            if copy_path.resolve() in own_paths:
                continue  # `copies/*` may include it
            is_sheet = copy_path.suffix.casefold() in (".csv", ".xlsx") and copy_path.is_file()
            try:
                if is_sheet:
                    _merge_sheet(gradebook, copy_path)
                else:
                    errors += _merge_database(gradebook, copy_path)
            except UserError as error:
                errors.append(f"{copy_path} was not merged: {error}")
        named_paths = {*map(Path.resolve, copy_paths)}
        for directory in filter(Path.is_dir, copy_paths):
            for path in list_unread_sheets(directory):
                if path.resolve() not in named_paths and directory.resolve() not in own_paths:
                    print_status(describe_unread_sheet(path))
        rows = publish_reports(gradebook)
    if conflict_count := sum(len(row.conflicting_fields) for row in rows):
        errors.append(
            f"{_format_count(conflict_count, 'conflict')}, listed above, will not be exported "
            f"until you choose: run `mark {output_directory}`, or type into the sheet. All else "
            "was merged"
        )
    if errors:
        raise UserError("\n".join(errors))
    sheet_path = output_directory / SHEET_FILE_NAME
    return f"{sheet_path}: {len(rows)} rows, {count_awaiting_marks(rows)} awaiting marks"


def _merge_sheet(gradebook: Gradebook, path: Path) -> None:
    with gradebook.begin_transaction():
        gradebook.reload_settings()
        notices = import_sheet(gradebook, path, is_copy=True)
    print_status(*notices or [f"{path}: nothing new"])


def _merge_database(gradebook: Gradebook, copy_path: Path) -> list[str]:
    """Merge a gradebook file, or a directory with its sheets, and return any error messages."""
    with _open_copy(copy_path) as remote:
        unmatched_files = []
        if copy_path.is_dir():
            unmatched_files = replay_journal(remote)
            _import_copy_sheets(gradebook, remote)
        with gradebook.translate_errors(), gradebook.begin_transaction():
            gradebook.reload_settings()
            result = merge_gradebook(gradebook, remote, copy_path)
    for file_name in unmatched_files:
        print_status(f"{copy_path} has marks for {file_name!r} only in its journal; grade it there")
    errors = [f"{copy_path}: {message}; enter it again" for message in result.invalid_values]
    print_status(f"{copy_path}: took {_format_count(result.changed_field_count, 'change')}")
    for file_name in result.unmatched_files:
        errors.append(
            f"{copy_path} has marks for {file_name!r}, which {gradebook.directory} lacks; "
            "grade it, and merge again"
        )
    return errors


def _import_copy_sheets(gradebook: Gradebook, remote: Gradebook) -> None:
    """Import a copy's sheets into its snapshot `remote`, given what earlier merges read in them."""
    paths = [path for name in SHEET_FILE_NAMES if (path := remote.directory / name).is_file()]
    sheet_paths = {str(path.resolve()) for path in paths}
    read_edits = [
        each
        for each in export_edits(gradebook)
        if each.edit.cell and each.edit.cell.sheet_path in sheet_paths
    ]
    with remote.begin_transaction():
        import_edits(remote, read_edits)
        for path in paths:
            print_status(*import_sheet(remote, path, is_copy=True))


def _open_copy(copy_path: Path) -> Gradebook:
    """Return a snapshot of the gradebook at or in `copy_path`, or raise UserError."""
    candidates = [copy_path / GRADEBOOK_FILE_NAME, copy_path / BACKUP_FILE_NAME, copy_path]
    path = next(filter(Path.is_file, candidates), None)
    if path is None or path.suffix.casefold() == ".zip":
        raise UserError(
            f"name a folder that holds {GRADEBOOK_FILE_NAME}, or that file, or a sheet; unzip a zip"
        )
    try:
        with ExitStack() as on_error:
            remote = Gradebook(path.parent, path.name, create=False, snapshot=True)
            on_error.enter_context(remote).check_integrity()
            if remote.is_empty:
                raise UserError(f"{path} holds no grades")
            on_error.pop_all()
    except CorruptDatabaseError as error:
        raise UserError(
            f"{error}; merge its folder's {BACKUP_FILE_NAME}, or copy it again"
        ) from None
    return remote


def _format_count(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
