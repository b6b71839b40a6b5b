"""Open, write and back up ``gradebook.sqlite``. Each table holds one type of record."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

import msgspec

from coursetools import UserError
from coursetools.files import open_atomic_file
from coursetools.grading.autograde.outcome import Cell

from . import format2
from .journal import append_to_journal
from .reader import RECORD_TABLES, SETTINGS_ROW_ID, GradebookReader
from .records import Edit, Settings, Student, Submission, WrittenRow, create_portable_edit
from .rows import load_rows

FORMAT_VERSION = 3
GRADEBOOK_FILE_NAME = "gradebook.sqlite"
BACKUP_FILE_NAME = "backup.sqlite"
_BUSY_TIMEOUT_SECONDS = 120
_SCHEMA = f"""
    BEGIN;
    CREATE TABLE settings (id INTEGER PRIMARY KEY, record BLOB);
    CREATE TABLE students (id INTEGER PRIMARY KEY, student INTEGER, record BLOB);
    CREATE TABLE submissions (id INTEGER PRIMARY KEY, student INTEGER, record BLOB);
    CREATE TABLE edits (id INTEGER PRIMARY KEY, student INTEGER, record BLOB);
    CREATE INDEX submissions_of ON submissions (student);
    CREATE INDEX edits_of ON edits (student);
    CREATE TABLE contents (id TEXT PRIMARY KEY, record BLOB);  -- submitted files, by SHA-256
    CREATE TABLE cells (id INTEGER PRIMARY KEY, record BLOB);  -- executed cells, by submission
    CREATE TABLE work (id INTEGER PRIMARY KEY, record BLOB);  -- the same cells, as HTML
    CREATE TABLE written_rows (id TEXT PRIMARY KEY, record BLOB);  -- sheet rows, by row_id
    CREATE TABLE notes (id TEXT PRIMARY KEY, record BLOB);  -- caches and other disposable state
    PRAGMA user_version = {FORMAT_VERSION};
    COMMIT;
"""


class CorruptDatabaseError(UserError):
    """A gradebook file fails SQLite's checks, or contains a record that cannot be decoded."""


def translate_database_error(path: Path, error: BaseException | None) -> UserError | None:
    """Return a UserError for a SQLite or decoding `error` on `path`, or None for any other."""
    if (
        isinstance(error, sqlite3.OperationalError)
        and error.sqlite_errorcode != sqlite3.SQLITE_ERROR
    ):
        return UserError(
            f"cannot use {path} ({error}). Its disk may be full or read-only, or its folder not "
            "yours; nothing that was saved earlier is lost"
        )
    if isinstance(error, sqlite3.DatabaseError | msgspec.DecodeError):
        return CorruptDatabaseError(f"{path} is damaged ({error})")
    return None


class Gradebook(GradebookReader):
    """A connection for one thread. Other connections, in any process, may be open concurrently.

    As a context manager, it closes the connection and translates database errors to UserError.

    Args:
        directory: The output directory.
        file_name: The database file in `directory`.
        create: Whether to create the schema in an uninitialized database, or raise UserError.
        snapshot: Work on a private copy of the file, which is discarded on closing. Nothing in
            `directory` is created or changed.
    """

    def __init__(
        self,
        directory: Path,
        file_name: str = GRADEBOOK_FILE_NAME,
        *,
        create: bool = True,
        snapshot: bool = False,
    ) -> None:
        self.directory, self.path, self.is_snapshot = directory, directory / file_name, snapshot
        self._unjournaled_edits: list[Edit] = []
        if not (snapshot or self.path.exists()):
            directory.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
        # "" is SQLite's temporary database, which stays in memory until it outgrows the cache.
        with self.translate_errors():
            super().__init__(_open_connection("" if snapshot else self.path))
        with ExitStack() as on_error:
            on_error.push(self)
            if snapshot and self.path.exists():
                with closing(_open_connection(self.path)) as source:
                    source.backup(self._connection)
            self._ensure_schema(create)
            on_error.pop_all()

    def _ensure_schema(self, create: bool) -> None:
        version = self._read_format_version()
        if version > FORMAT_VERSION:
            raise UserError(
                f"{self.path} is in format {version}, from a newer version of the course. This "
                f"one reads formats up to {FORMAT_VERSION}; update it"
            )
        if version == 0:
            if not create:
                raise UserError(f"{self.path} is not a gradebook")
            self._connection.executescript(_SCHEMA)
        elif version < FORMAT_VERSION:
            self._migrate_to_current_format()

    def _read_format_version(self) -> int:
        return self._connection.execute("PRAGMA user_version").fetchone()[0]

    def _migrate_to_current_format(self) -> None:
        self.check_integrity()
        with self.begin_transaction():
            # Read it again: another connection may have held the lock, and migrated the file.
            if self._read_format_version() == 2 and not self.is_empty:
                for row in load_rows(self, include_retired=True):
                    for edit in format2.migrate_edits(row):
                        self.save_record(edit)
            self._unjournaled_edits.clear()  # this file may be a backup, or another copy's
            self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self.close()
        if user_error := translate_database_error(self.path, error):
            raise user_error from None

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def translate_errors(self) -> Iterator[None]:
        """Re-raise the block's database errors as a UserError that names this gradebook."""
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise translate_database_error(self.path, error) or error from None

    @contextmanager
    def begin_transaction(self) -> Iterator[None]:
        """Hold the write lock for the block. Commit at its end, or roll back on an exception.

        The block's edits reach the journal before they are committed.
        """
        self._connection.execute("BEGIN IMMEDIATE")
        self._unjournaled_edits.clear()
        with self._connection:
            yield
            if self._unjournaled_edits and not self.is_snapshot:
                self._write_journal()

    def _write_journal(self) -> None:
        portable_edits = []
        for edit in self._unjournaled_edits:
            student = self._load_json("students", edit.student_record_id, Student)
            submission = self._load_json("submissions", edit.submission_id, Submission)
            portable_edits.append(create_portable_edit(edit, self.settings, student, submission))
        append_to_journal(self.path, portable_edits)

    def check_integrity(self) -> None:
        """Run `PRAGMA integrity_check` and decode the records; raise CorruptDatabaseError if bad.

        A file that was copied during a write can open without an error and return wrong rows.
        """
        with self.translate_errors():
            [result] = self._connection.execute("PRAGMA integrity_check(1)").fetchone()
            if result != "ok":
                raise sqlite3.DatabaseError(result.splitlines()[-1])
            self.load_records(Student)
            self.load_records(Submission)
            self.load_records(Edit)

    def copy_to(self, destination: Gradebook) -> None:
        """Replace the contents of `destination` with a consistent copy of this gradebook."""
        self._connection.backup(destination._connection)
        destination.reload_settings()

    def write_backup(self, file_name: str = BACKUP_FILE_NAME) -> None:
        """Atomically write a consistent copy to `file_name` in the output directory."""
        backup_path = self.directory / file_name
        with (
            open_atomic_file(backup_path) as temporary_path,
            closing(sqlite3.connect(temporary_path)) as destination,
        ):
            self._connection.backup(destination)
        shutil.copymode(self.path, backup_path)

    def save_settings(self, settings: Settings) -> None:
        self._save_json("settings", SETTINGS_ROW_ID, settings)
        self.settings = settings

    def add_custom_columns(self, headers: Iterable[str]) -> None:
        """Append those of `headers` that the settings lack to their custom columns."""
        columns = list(dict.fromkeys([*self.settings.custom_columns, *headers]))
        if columns != self.settings.custom_columns:
            self.settings.custom_columns = columns
            self.save_settings(self.settings)

    def save_record[Record: (Student, Submission, Edit)](self, record: Record) -> Record:
        """Update `record`, or insert it and set its `id` if that is 0. Return `record`."""
        table = RECORD_TABLES[type(record)]
        if not record.id:
            student_record_id = None if isinstance(record, Student) else record.student_record_id
            insert = f"INSERT INTO {table} (student) VALUES (?)"
            record.id = self._connection.execute(insert, [student_record_id]).lastrowid or 0
        if isinstance(record, Edit):
            record.time = record.time or datetime.now(UTC).isoformat(timespec="seconds")
            record.uid = record.uid or secrets.token_hex(8)
            record.revision = record.revision or record.uid
            self._unjournaled_edits.append(record)
        update = f"UPDATE {table} SET record = ? WHERE id = ?"
        self._connection.execute(update, [msgspec.json.encode(record), record.id])
        return record

    def save_content(self, sha256: str, content: bytes) -> None:
        if not self.has_content(sha256):
            self._save_blob("contents", sha256, content)

    def save_work(self, submission_id: int, cells: list[Cell], work_html: dict[str, str]) -> None:
        """Store a submission's executed `cells`, and their HTML by question."""
        self._save_json("cells", submission_id, cells)
        self._save_json("work", submission_id, work_html)

    def save_written_row(self, row_id: str, written_row: WrittenRow) -> None:
        self._save_json("written_rows", row_id, written_row)

    def save_note(self, name: str, text: str) -> None:
        self._save_json("notes", name, text)

    def _save_json(self, table: str, key: int | str, value: object) -> None:
        self._save_blob(table, key, msgspec.json.encode(value))

    def _save_blob(self, table: str, key: int | str, blob: bytes) -> None:
        self._connection.execute(f"REPLACE INTO {table} (id, record) VALUES (?, ?)", [key, blob])


def _open_connection(database: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(database, timeout=_BUSY_TIMEOUT_SECONDS, isolation_level=None)
