"""Results that one build stores for the next, in Sphinx's doctree directory."""

import sys
from functools import cache
from pathlib import Path

import msgspec
from sphinx.application import Sphinx

from coursetools import ROOT, list_source_files
from coursetools.files import compute_files_digest, compute_short_digest, write_atomically


@cache
def compute_code_digest(*packages: str) -> str:
    """Return a digest of ``packages`` (paths relative to the project), Python and the lock."""
    paths = [*list_source_files(ROOT / package) for package in packages]
    paths += [ROOT / "requirements.txt", *ROOT.glob("coursetools/*.py")]
    return compute_short_digest(sys.version, compute_files_digest(paths))


class Cache[Record]:
    """One record for each name, stored with a key that identifies the record's inputs."""

    def __init__(self, directory_name: str, record_type: type[Record]) -> None:
        self._directory_name, self._record_type = directory_name, record_type

    def load(self, app: Sphinx, name: str, key: str = "") -> Record | None:
        """Return the record saved under ``name`` and ``key``, or None."""
        try:
            content = self._get_path(app, name).read_bytes()
            saved_key, record = msgspec.msgpack.decode(content, type=tuple[str, msgspec.Raw])
            if saved_key != key:
                return None
            return msgspec.msgpack.decode(record, type=self._record_type)
        except FileNotFoundError, msgspec.DecodeError:
            return None

    def save(self, app: Sphinx, name: str, record: Record, key: str = "") -> None:
        write_atomically(self._get_path(app, name), msgspec.msgpack.encode((key, record)))

    def _get_path(self, app: Sphinx, name: str) -> Path:
        return Path(app.doctreedir, self._directory_name, f"{name}.msgpack")
