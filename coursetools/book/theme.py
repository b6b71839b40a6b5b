"""The Sphinx extension that adjusts the theme, and helpers for the other extensions."""

import re
from pathlib import Path
from typing import Any

import jinja2.ext
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.jinja2glue import BuiltinTemplateLoader
from sphinx.util.docutils import SphinxDirective

from coursetools.files import compute_files_digest

_ICON_SCRIPT = "_static/scripts/fontawesome.js"


class MarkdownDirective(SphinxDirective):
    """A directive whose content is generated as Markdown."""

    def build_markdown(self) -> str:
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        return self.parse_text_to_nodes(self.build_markdown())


def add_menu_link(context: dict[str, Any], menu_label: str, **link: str) -> None:
    """Add ``link`` to a header menu, if the page has it. Call this at a priority above 501."""
    for group in context.get("header_buttons", []):
        if group.get("label") == menu_label:
            group["buttons"].append({"type": "link", **link})


def _remove_thebe(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    """Jupyter Book always loads Thebe. The book does not use it, and its script raises an error."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body', '')}"
    ]


def _empty_icon_script(app: Sphinx, error: Exception | None) -> None:
    """The theme always loads this 1.5 MB script, but its icon font draws the same icons."""
    if error is None:
        (app.outdir / _ICON_SCRIPT).write_text("")


def _delete_icon_script(app: Sphinx) -> None:
    """Otherwise Sphinx reports that it overwrites the emptied script."""
    (app.outdir / _ICON_SCRIPT).unlink(missing_ok=True)


def _remove_summary_labels(
    app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any
) -> None:
    """A control's accessible name must include its visible text, here "Show the code"."""
    if body := context.get("body"):
        context["body"] = body.replace('<summary aria-label="Toggle hidden content">', "<summary>")


class _TemplatePatcher(jinja2.ext.Extension):
    """Makes the changes to the theme's templates for which it has no option."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if name and name.endswith("search-button-field.html"):  # the label omits its visible text
            source = re.sub(r' aria-label="[^"]*"', "", source)
        sphinx_search_script = r"<script .*(searchtools|language_data|searchindex)\.js.*</script>"
        return re.sub(sphinx_search_script, "", source)


def _configure_templates(app: Sphinx) -> None:
    if isinstance(templates := getattr(app.builder, "templates", None), BuiltinTemplateLoader):
        templates.environment.add_extension(_TemplatePatcher)
        # Compiling the templates would take a tenth of a rebuild's time.
        directory = Path(app.doctreedir, "templates", compute_files_digest([Path(__file__)]))
        directory.mkdir(parents=True, exist_ok=True)
        templates.environment.bytecode_cache = jinja2.FileSystemBytecodeCache(str(directory))


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.githubpages")  # writes .nojekyll, or Pages would drop _static
    app.connect("builder-inited", _configure_templates)
    app.connect("html-page-context", _remove_thebe)
    app.connect("html-page-context", _remove_summary_labels)
    app.connect("builder-inited", _delete_icon_script)
    app.connect("build-finished", _empty_icon_script)
    return {"parallel_read_safe": True}
