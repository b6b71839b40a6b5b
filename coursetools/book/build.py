"""The ``build`` command: Jupyter Book's HTML build, skipped if nothing has changed."""

import gc
import os
import sys
from pathlib import Path

lazy from jupyter_book.cli.main import main as run_jupyter_book

from coursetools import ROOT, SITE, UserError, list_source_files, print_status
from coursetools.files import compute_short_digest

_STAMP = ROOT / "_build" / "stamp"

# The imports in these modules serve features that most builds never use, such as executing with a
# kernel, and take about a third of a rebuild's time.
_LAZY_IMPORTERS = frozenset(
    {
        "bayeslib",
        "bayeslib.feedback",
        "jupyter_book.utils",
        "myst_nb.core.execute.cache",
        "myst_nb.core.execute.direct",
        "myst_nb.core.execute.inline",
        "myst_nb.ext.glue",
    }
)


def _compute_tree_digest(directory: Path) -> str:
    """Return a digest of the paths, sizes and modification times below ``directory``."""
    statuses = {path: path.stat() for path in list_source_files(directory) if path.exists()}
    return compute_short_digest(
        [(str(path), status.st_size, status.st_mtime_ns) for path, status in statuses.items()]
    )


def build_book() -> None:
    """Build the site in ``_build/html``. Exit with a non-zero code on any warning or error."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("BOOK_"))
    input_digest = compute_short_digest(_compute_tree_digest(ROOT), settings, sys.version)
    if _STAMP.exists() and _STAMP.read_text() == input_digest + _compute_tree_digest(SITE):
        print_status(f"The book is up to date: {SITE / 'index.html'}")
        return
    _STAMP.unlink(missing_ok=True)
    sys.set_lazy_imports_filter(_is_import_lazy)
    sys.set_lazy_imports("all")
    gc.set_threshold(200_000)  # doctrees are many small objects, which live until the build ends
    arguments = ["build", str(ROOT), "--warningiserror", "--keep-going"]
    try:
        run_jupyter_book(arguments, standalone_mode=False)
    except RuntimeError as error:  # Jupyter Book's wrapper for whatever stopped Sphinx
        if user_error := _find_user_error(error):
            raise user_error from None
        raise
    _STAMP.write_text(input_digest + _compute_tree_digest(SITE))
    gc.freeze()  # otherwise the interpreter spends half a second collecting as it exits


def _find_user_error(error: BaseException | None) -> BaseException | None:
    """Return the cause of ``error`` that the command line reports without a traceback, if any."""
    while error and not isinstance(error, UserError | KeyboardInterrupt):
        error = error.__cause__
    return error


def _is_import_lazy(importer: str | None, *_: object) -> bool:
    """The filter also applies to explicit ``lazy`` imports, so it must accept this package's."""
    return importer in _LAZY_IMPORTERS or str(importer).startswith("coursetools.")
