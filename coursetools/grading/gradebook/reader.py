"""The read-only interface to ``gradebook.sqlite``. `store.Gradebook` adds the writes."""

import sqlite3
from functools import cached_property
from typing import Any

import msgspec

from coursetools.grading.autograde.outcome import Cell

from .records import Edit, Settings, Student, Submission, WrittenRow

RECORD_TABLES = frozendict({Student: "students", Submission: "submissions", Edit: "edits"})
SETTINGS_ROW_ID = 1


class GradebookReader:
    """Queries on an open `connection`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @property
    def is_empty(self) -> bool:
        """Whether no settings have been saved yet, in which case `settings` must not be read."""
        return self._load_blob("settings", SETTINGS_ROW_ID) is None

    @cached_property
    def settings(self) -> Settings:
        return self._load_json("settings", SETTINGS_ROW_ID, Settings)

    def reload_settings(self) -> None:
        """Refresh the cached `settings`, which another connection may have changed."""
        self.settings = self._load_json("settings", SETTINGS_ROW_ID, Settings)

    def load_records[Record: (Student, Submission, Edit)](
        self, record_type: type[Record], student_record_id: int | None = None
    ) -> list[Record]:
        """Return the records of `record_type`, oldest first, for one student or (None) for all."""
        condition, parameters = "", []
        if student_record_id is not None:
            condition = "WHERE id = ?" if record_type is Student else "WHERE student = ?"
            parameters = [student_record_id]
        query = f"SELECT record FROM {RECORD_TABLES[record_type]} {condition} ORDER BY id"
        cursor = self._connection.execute(query, parameters)
        return [msgspec.json.decode(blob, type=record_type) for (blob,) in cursor]

    def load_content(self, sha256: str) -> bytes | None:
        """Return the submitted file with this hash, or None if it was not stored."""
        return self._load_blob("contents", sha256)

    def has_content(self, sha256: str) -> bool:
        cursor = self._connection.execute("SELECT 1 FROM contents WHERE id = ?", [sha256])
        return cursor.fetchone() is not None

    def load_cells(self, submission_id: int | None) -> list[Cell]:
        """Return a submission's cells as they were executed, or [] if it has not been run."""
        return self._load_json("cells", submission_id, list[Cell]) or []

    def load_work_html(self, submission_id: int | None) -> dict[str, str]:
        """Return a submission's rendered cells by question ("" for the opening cells)."""
        return self._load_json("work", submission_id, dict[str, str]) or {}

    def load_written_row(self, row_id: str) -> WrittenRow | None:
        """Return the sheet row `row_id`, or None if this gradebook did not write it."""
        return self._load_json("written_rows", row_id, WrittenRow)

    def load_note(self, name: str) -> str | None:
        return self._load_json("notes", name, str)

    def _load_blob(self, table: str, key: int | str | None) -> bytes | None:
        row = self._connection.execute(f"SELECT record FROM {table} WHERE id = ?", [key]).fetchone()
        return row[0] if row else None

    def _load_json(self, table: str, key: int | str | None, value_type: Any) -> Any:
        blob = self._load_blob(table, key)
        return msgspec.json.decode(blob, type=value_type) if blob else None
