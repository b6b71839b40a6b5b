"""The cell that embeds bayeslib and an assignment's data, so that Colab needs nothing else."""

import base64
import io
import re
import zipfile

lazy from nbformat import NotebookNode, v4

from coursetools import ROOT, UserError, list_library_files

from .records import COLLAPSED_METADATA, Assignment

MAX_ARCHIVE_BYTES = 5 * 2**20  # it returns in every submission, which is limited to 20 MB

# Grading recognises the cell by this text, so after a change it must still match released ones.
_SOURCE_TEMPLATE = """\
#@title In Colab, run this cell first: it unpacks bayeslib and the data.
import sys

if "google.colab" in sys.modules:
    import base64, importlib, io, os, zipfile

    _packed = "{packed}"
    zipfile.ZipFile(io.BytesIO(base64.b64decode(_packed))).extractall()
    sys.path.insert(0, os.getcwd())
    importlib.invalidate_caches()"""


def build_colab_cell(assignment: Assignment) -> NotebookNode:
    """Raise UserError if the library and the data compress to over `MAX_ARCHIVE_BYTES`."""
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in list_library_files()}
    files |= {"bayeslib/LICENSE": (ROOT / "LICENSE").read_bytes()} | assignment.files
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):  # with no dates, so it is reproducible
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    if buffer.tell() > MAX_ARCHIVE_BYTES:
        raise UserError(
            f"{assignment.name}: its files pack to {buffer.tell() / 2**20:.1f} MB, and "
            f"--colab carries at most {MAX_ARCHIVE_BYTES >> 20} MB; hand out less data, "
            "or leave out --colab"
        )
    source = _SOURCE_TEMPLATE.format(packed=base64.b64encode(buffer.getvalue()).decode())
    return v4.new_code_cell(source, id="unpack-in-colab", metadata=dict(COLLAPSED_METADATA))


def is_colab_cell(source: str) -> bool:
    """Whether ``source`` is the Colab cell, with any archive and no edits by the student."""
    without_archive = re.sub(r'_packed = "[\w+/=]*"', '_packed = ""', source)
    return without_archive.split() == _SOURCE_TEMPLATE.format(packed="").split()
