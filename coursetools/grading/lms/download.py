"""List the files in a download, which is a zip, a directory or one file. Nothing is written."""

import io
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO, Any

from coursetools import UserError
from coursetools.execution.outputs import replace_surrogates
from coursetools.grading.autograde.notebook import MAX_NOTEBOOK_BYTES

_IGNORED_NAMES = frozenset(
    {".ipynb_checkpoints", "__MACOSX", ".git", "__pycache__", ".DS_Store", "Thumbs.db"}
)
MAX_DOWNLOAD_FILES, MAX_DOWNLOAD_BYTES = 20_000, 4 * 2**30
MAX_NESTED_ZIP_FILES, MAX_NESTED_ZIP_BYTES = 2_000, 200 * 2**20
MAX_NESTED_ZIP_DEPTH = 3


@dataclass
class ExtractionQuota:
    """How much more a zip may extract to, including the zips inside it."""

    file_count: int
    byte_count: int

    def try_reserve(self, archive: zipfile.ZipFile) -> bool:
        """Subtract the members of `archive`, and return whether the quota still holds."""
        members = archive.infolist()
        self.file_count -= len(members)
        self.byte_count -= sum(member.file_size for member in members)
        return self.file_count >= 0 and self.byte_count >= 0


@dataclass(frozen=True)
class DownloadedFile:
    name: str  # the path within the download, through any zips
    source_path: str  # the absolute path, through any zips
    modified_time: float
    content: bytes = b""  # truncated to one byte more than the largest file that is graded
    error: str = ""  # why there is no content


def iter_download_files(download_path: Path, output_directory: Path) -> Iterator[DownloadedFile]:
    """Yield each file in `download_path`, except those in `output_directory`.

    A file that cannot be read is yielded with an `error`. Raise UserError if `download_path` itself
    is a truncated zip, or exceeds `MAX_DOWNLOAD_FILES` or `MAX_DOWNLOAD_BYTES`.
    """
    path = download_path.resolve()
    if path.is_dir():
        yield from _iter_directory(path, output_directory.resolve())
    elif not zipfile.is_zipfile(path) and path.suffix.casefold() != ".zip":
        yield from _expand_file(_stat_file(path, path.name), partial(path.open, "rb"))
    else:
        try:
            archive = zipfile.ZipFile(path)
        except zipfile.BadZipFile:
            raise UserError(f"{path} is not a whole zip file; download it again") from None
        with archive:
            if not ExtractionQuota(MAX_DOWNLOAD_FILES, MAX_DOWNLOAD_BYTES).try_reserve(archive):
                raise UserError(f"{path} holds over 20,000 files or 4 GB; grade it in parts")
            yield from _iter_archive(archive, _stat_file(path, ""))


def _stat_file(path: Path, name: str) -> DownloadedFile:
    source_path = replace_surrogates(path.as_posix())
    return DownloadedFile(_normalize_name(name), source_path, path.stat().st_mtime)


def _iter_directory(directory: Path, excluded_directory: Path) -> Iterator[DownloadedFile]:
    for path in sorted(directory.rglob("*")):
        name = path.relative_to(directory).as_posix()
        if _is_ignored(name) or not path.is_file() or path.is_relative_to(excluded_directory):
            continue
        if path.is_symlink() and not path.resolve().is_relative_to(directory):
            yield replace(_stat_file(path, name), error="it is a link to a file elsewhere")
        else:
            yield from _expand_file(_stat_file(path, name), partial(path.open, "rb"))


def _iter_archive(
    archive: zipfile.ZipFile,
    parent: DownloadedFile,
    quota: ExtractionQuota | None = None,
    depth: int = 0,
) -> Iterator[DownloadedFile]:
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        name = _normalize_name(member.filename.replace("\\", "/"))
        if name.endswith("/") or _is_ignored(name):
            continue
        file = DownloadedFile(
            name=f"{parent.name}/{name}".lstrip("/"),
            source_path=f"{parent.source_path}/{name}",
            modified_time=time.mktime((*member.date_time, 0, 0, -1)),
        )
        yield from _expand_file(file, partial(archive.open, member), quota, depth)


def _expand_file(
    file: DownloadedFile,
    open_stream: Callable[[], IO[Any]],
    quota: ExtractionQuota | None = None,
    depth: int = 0,
) -> Iterator[DownloadedFile]:
    """Yield `file` with its content or, for a zip, its members. A failure affects only `file`."""
    is_zip = file.name.casefold().endswith(".zip")
    try:
        with open_stream() as stream:
            content = stream.read((MAX_NESTED_ZIP_BYTES if is_zip else MAX_NOTEBOOK_BYTES) + 1)
        archive = zipfile.ZipFile(io.BytesIO(content)) if is_zip else None
    except Exception:  # zipfile propagates each decompressor's own exception types
        yield replace(file, error="it is damaged, locked or too large")
        return
    quota = quota or ExtractionQuota(MAX_NESTED_ZIP_FILES, MAX_NESTED_ZIP_BYTES)
    if archive is None:
        yield replace(file, content=content)
    elif depth < MAX_NESTED_ZIP_DEPTH and quota.try_reserve(archive):
        yield from _iter_archive(archive, file, quota, depth + 1)
    else:
        yield replace(file, error="it unpacks to over 2,000 files or 200 MB, or is nested too deep")


def _is_ignored(name: str) -> bool:
    return any(part in _IGNORED_NAMES or part.startswith("._") for part in name.split("/"))


def _normalize_name(name: str) -> str:
    return unicodedata.normalize("NFC", replace_surrogates(name))
