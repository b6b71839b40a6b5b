"""The journal: a second, append-only record of every edit, for recovery.

Each process appends to its own file. A copy of the directory that is pasted over the original
overwrites the gradebook and its backup, but not the journal files that were created since.
"""

import os
import secrets
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from .records import PortableEdit

JOURNAL_FILE_PATTERN = "journal*.jsonl"
_PROCESS_FILE_NAME = f"journal-{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.jsonl"


def append_to_journal(gradebook_path: Path, edits: list[PortableEdit]) -> None:
    """Append `edits`, and sync them to disk. The caller must hold the gradebook's write lock."""
    path = gradebook_path.with_name(_PROCESS_FILE_NAME)
    if not path.exists():
        path.touch(0o600)
        with suppress(FileNotFoundError):  # the gradebook was deleted while it was open
            shutil.copymode(gradebook_path, path)
    with path.open("ab") as file:
        # The leading newline terminates a line that an interrupted write left incomplete.
        file.write(b"".join(b"\n" + msgspec.json.encode(edit) for edit in edits))
        file.flush()
        os.fsync(file.fileno())


def read_journal(directory: Path) -> list[PortableEdit]:
    """Return the journal's edits. An incomplete line was never acknowledged, and is skipped."""
    paths = sorted(directory.glob(JOURNAL_FILE_PATTERN), key=lambda path: path.stem)
    decoder, edits = msgspec.json.Decoder(PortableEdit), []
    for line in [*path.read_bytes().splitlines() for path in paths]:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            edits.append(decoder.decode(line))
    return edits
