"""The student distribution: the notebooks, the released assignments and bayeslib.

The site's zip and the published branch, which Colab and Binder open, hold these same files.
"""

import copy
import re
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

import nbformat
from nbformat import NotebookNode, v4

from coursetools import (
    GITHUB,
    ROOT,
    course,
    get_book_url,
    list_library_files,
    list_source_files,
    parse_repository_url,
)
from coursetools.grading.assignment.install_cell import build_install_cell

BRANCH = "colab-notebooks"  # notebooks already handed out install bayeslib from this name
BINDER_URL = "https://mybinder.org"
_PAGE_LINK = re.compile(r"\[([^][]+)\]\(([\w-]+)\.(md|ipynb)(#[\w-]+)?\)")


def get_colab_url(repository_url: str, path: str) -> str:
    repository = repository_url.removeprefix(GITHUB)
    return f"https://colab.research.google.com/github/{repository}/blob/{BRANCH}/{path}"


def get_binder_url(repository_url: str, path: str) -> str:
    repository = repository_url.removeprefix(GITHUB)
    return f"{BINDER_URL}/v2/gh/{repository}/{BRANCH}?urlpath=lab/tree/{path}"


def prepare_chapter(notebook: NotebookNode, *, is_standalone: bool = False) -> bytes:
    """Return a chapter's exported ``notebook`` as it is published, with working links.

    Links go to the site. If that has no URL, a link to another notebook stays relative, unless this
    one ``is_standalone``, and any other link becomes plain text.
    """
    site_url = get_book_url().rstrip("/")

    def replace_link(match: re.Match[str]) -> str:
        text, page, suffix, fragment = match.groups("")
        if site_url:
            return f"[{text}]({site_url}/chapters/{page}.html{fragment})"
        return match[0] if suffix == "ipynb" and not is_standalone else text

    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _PAGE_LINK.sub(replace_link, cell.source)
    sources = "\n".join(cell.source for cell in notebook.cells)
    return _serialize_notebook(notebook, "chapters", course.find_referenced_assets(sources))


def prepare_assignment(content: bytes, data_files: Collection[str]) -> bytes:
    """Return a released notebook as it is published, so that Colab fetches its ``data_files``."""
    return _serialize_notebook(nbformat.reader.reads(content.decode()), "assignments", data_files)


def _serialize_notebook(
    notebook: NotebookNode, directory: str, data_files: Collection[str]
) -> bytes:
    repository_url, _ = parse_repository_url()
    if repository_url:
        _add_colab_folding(notebook)
        notebook.cells.insert(0, build_install_cell(repository_url, BRANCH, directory, data_files))
    return f"{v4.writes(notebook)}\n".encode()


def _add_colab_folding(notebook: NotebookNode) -> None:
    """Colab ignores JupyterLab's keys. It folds code as a titled form, and a section by its id."""
    collapsed_sections = []
    for cell in notebook.cells:
        if cell.metadata.get("jp-MarkdownHeadingCollapsed"):
            collapsed_sections.append(cell.metadata.setdefault("id", cell.id))
        elif cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.cellView = "form"
            if not cell.source.startswith("#@title"):
                cell.source = f"#@title Draw the figure\n{cell.source}"
    notebook.metadata.colab = {"collapsed_sections": collapsed_sections}


def collect_files(
    chapters: Mapping[str, bytes], assignments: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return the distribution's files, by relative path.

    ``chapters`` has the notebooks by relative path, and ``assignments`` has the contents of the
    directory of that name.
    """
    paths = [ROOT / name for name in ("pyproject.toml", "LICENSE", "LICENSE-TEXT")]
    paths += [*list_source_files(ROOT / "binder"), *list_library_files()]
    paths += course.find_referenced_assets(b"".join(chapters.values()).decode()).values()
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
    files |= {f"assignments/{name}": content for name, content in assignments.items()}
    return dict(sorted((files | dict(chapters)).items()))


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """Write ``files`` in a directory named after ``path``. Equal files give an equal zip."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(str(PurePosixPath(path.stem, name)))
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
