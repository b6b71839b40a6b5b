"""Content hashes and atomic file writes."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from coursetools import UserError


def compute_short_digest(*parts: object) -> str:
    """Return 12 hexadecimal digits that identify ``parts``, which must be JSON values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def compute_sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def compute_files_digest(paths: Iterable[Path]) -> str:
    """Return a digest of the names and contents of ``paths``, in any order."""
    entries = sorted((path.name, compute_sha256(path.read_bytes())) for path in paths)
    return compute_short_digest(entries)


@contextmanager
def open_atomic_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path, which atomically replaces ``path`` if the block succeeds.

    A new file is readable by its owner alone. An existing file keeps its permissions.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    os.close(descriptor)
    temporary_path = Path(name)
    try:
        yield temporary_path
        if path.exists():
            shutil.copymode(path, temporary_path)
        temporary_path.replace(path)
    except PermissionError:
        raise UserError(f"cannot replace {path}; close it in Excel, and run this again") from None
    finally:
        temporary_path.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes) -> None:
    with open_atomic_file(path) as temporary_path:
        temporary_path.write_bytes(content)


def write_files(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write ``files``, whose keys are paths relative to ``directory``."""
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content)
