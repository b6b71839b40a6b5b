"""Keep outdated files out of the upload directory (the --out of `export`)."""

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from coursetools import UserError, print_status
from coursetools.files import compute_sha256, write_atomically
from coursetools.grading.lms.adapter import FEEDBACK_ARCHIVE_NAME, GRADES_FILE_NAME

_CHECKSUMS_FILE_NAME = ".upload.sha256"  # of the files that the last export wrote


@contextmanager
def replace_upload_files(directory: Path) -> Iterator[None]:
    """Clear the upload files from `directory`, for a block that writes new ones.

    They are cleared first, so that even a killed process leaves no outdated file. If the block
    raises, its own files are deleted too. If it succeeds, they get the old files' permissions.
    """
    paths = [directory / GRADES_FILE_NAME, directory / FEEDBACK_ARCHIVE_NAME]
    checksums_path = directory / _CHECKSUMS_FILE_NAME
    checksums = checksums_path.read_bytes().splitlines() if checksums_path.is_file() else []
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in paths if path.is_file()}
    for path in modes:
        _clear_file(path, checksums)
    try:
        yield
        write_atomically(checksums_path, b"".join(_format_checksum(path) + b"\n" for path in paths))
        for path, mode in modes.items():
            path.chmod(mode)
    except BaseException:
        for path in filter(Path.is_file, paths):
            path.unlink()
        raise


def _clear_file(path: Path, checksums: list[bytes]) -> None:
    """Delete `path` if it is in `checksums`. Otherwise it may be the user's work, so rename it."""
    try:
        if _format_checksum(path) in checksums:
            path.unlink()
            return
        candidates = (path.with_name(f"{path.name}.old-{number}") for number in count(1))
        new_path = path.rename(next(each for each in candidates if not each.exists()))
    except PermissionError:
        raise UserError(
            f"cannot replace {path}, so do not upload it; close it in Excel or correct its "
            "permissions, and run this again"
        ) from None
    print_status(
        f"renamed {path} to {new_path.name}: its checksum is not in {_CHECKSUMS_FILE_NAME}"
    )


def _format_checksum(path: Path) -> bytes:
    return f"{compute_sha256(path.read_bytes())}  {path.name}".encode()
