"""The Sphinx extension that publishes the script of "Derive it yourself" questions."""

from typing import Any

from sphinx.application import Sphinx

from coursetools.practice.typed_algebra import build_script

_FILE_NAME = "practice-algebra.js"


def _write_script(app: Sphinx) -> None:
    """Write it before the pages, whose script tags have its checksum."""
    if app.builder.format == "html":
        path = app.outdir / "_static" / _FILE_NAME
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(build_script(), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_js_file(_FILE_NAME)
    app.connect("builder-inited", _write_script)
    return {"parallel_read_safe": True}
