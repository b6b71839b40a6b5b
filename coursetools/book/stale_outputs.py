"""The Sphinx extension that deletes an earlier build's pages and images. Sphinx never does."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from coursetools import course


def _remove_excluded_pages(app: Sphinx) -> None:
    for source in course.list_excluded_sources():
        for directory in ("chapters", "_sources/chapters"):
            for path in Path(app.outdir, directory).glob(f"{source.stem}.*"):
                path.unlink()


def _remove_unused_images(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    used_names = {name for _, name in app.env.images.values()}
    for path in Path(app.outdir, "_images").glob("*"):
        if path.name not in used_names:
            path.unlink()


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _remove_excluded_pages)
    app.connect("build-finished", _remove_unused_images)
    return {"parallel_read_safe": True}
