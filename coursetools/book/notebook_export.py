"""Converts an executed page to a notebook that any Jupyter displays: plain Markdown, and no MyST.

The notebook has text outputs and the values of inline expressions, but no images, so it is small
and the same on every machine.
"""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from myst_parser.config.main import read_topmatter
from nbformat import NotebookNode, from_dict, v4

from coursetools import KERNELSPEC

from .labels import REFERENCE, get_label_names
from .page_execution.program import ANSWER_BOX, INLINE_EXPRESSION, PageResult

SOLUTION_HEADING = "#### Solution"
_DIRECTIVE_OPENING = re.compile(r"(?m)^:{3,}\{([\w:-]+)\} ?(.*)\n((?::\w+:.*\n)*)")
_IGNORE_OUTPUT_TAG = "nbval-ignore-output"


def has_code_cells(source: Path) -> bool:
    return "```{code-cell}" in source.read_text(encoding="utf-8")


def list_required_packages(source: Path) -> list[str]:
    """Return the packages under ``needs`` in the front matter of ``source``."""
    front_matter = read_topmatter(source.read_text(encoding="utf-8-sig")) or {}
    return front_matter.get("needs", [])


def find_missing_packages(source: Path) -> list[str]:
    return [name for name in list_required_packages(source) if not find_spec(name)]


def convert_to_plain_markdown(text: str, directory: Path, label_names: dict[str, str]) -> str:
    """Return ``text`` with directives as headings, and references as their ``label_names``.

    ``directory`` holds the pages to which ``text`` may link.
    """

    def get_name(label: str) -> str:
        return label_names.get(label, "the figure" if label.startswith("fig") else label)

    def convert_directive(match: re.Match[str]) -> str:
        directive, title, options = match.groups()
        label = options.partition(":label: ")[2].split("\n")[0]
        match directive:
            case "prf:theorem":
                return f"**{get_name(label)}: {title}**\n"
            case "exercise":
                return f"### {get_name(label)}: {title}\n"
            case "prf:proof":
                return "*Proof.* "
            case "solution-start":
                return f"{SOLUTION_HEADING}\n"
            case "practice":
                return "Questions that mark themselves are here in the online book.\n"
            case "solution-end" | "div":
                return ""
            case "image" | "figure":
                return f"![]({title})\n\n"
        return f"**{title or directive.rpartition(':')[2].capitalize()}.**\n\n"

    def convert_equation_label(match: re.Match[str]) -> str:
        return f"\n\\tag{{{get_name(match[1]).strip('()')}}}\n$$"

    def convert_link(match: re.Match[str]) -> str:
        return f"]({match[1]}.ipynb)" if has_code_cells(directory / f"{match[1]}.md") else match[0]

    text = re.sub(r"(?ms)^(`{3,})(\{[\w:-]+\}.*?)^\1$", r":::\2:::", text)
    text = ANSWER_BOX.sub("", text)
    text = re.sub(r"(?ms)^(:::\{prf:proof\}.*?)^:::$", r"\1\n∎", text)
    text = _DIRECTIVE_OPENING.sub(convert_directive, text)
    text = re.sub(r"(?m)^:{3,}$", "", text)
    text = re.sub(r"\n\$\$ \((eq-\S+)\)", convert_equation_label, text)
    # In equation*, jupyterlab-myst adds no equation numbers of its own.
    text = re.sub(r"(?ms)^\$\$$(.*?)^\$\$$", r"$$\n\\begin{equation*}\1\\end{equation*}\n$$", text)
    text = REFERENCE.sub(lambda match: get_name(match[1]), text)
    text = re.sub(r"\]\(([\w-]+)\.md(#[\w-]+)?\)", convert_link, text)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _split_at_headings(text: str) -> list[str]:
    """Split before each heading, and after a solution's, so that Jupyter can fold the solution."""
    parts = re.split(rf"(?m)^(?=##+ )|(?<={SOLUTION_HEADING}\n)", text)
    return [part.strip() for part in parts if part.strip()]


def _remove_images(output: dict[str, Any], execution_count: int) -> dict[str, Any]:
    output = dict(output)
    if "data" in output:
        output["data"] = {
            mime_type: content
            for mime_type, content in output["data"].items()
            if mime_type.startswith("text/") and "bl-live" not in content
        }
        output["metadata"] = {}
    if "execution_count" in output:
        output["execution_count"] = execution_count
    return output


def _export_cells(
    notebook: NotebookNode, result: PageResult, directory: Path
) -> Iterator[dict[str, Any]]:
    values, execution_count = iter(result.expression_values), 0
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            text = INLINE_EXPRESSION.sub(lambda _: next(values), cell.source)
            text = convert_to_plain_markdown(text, directory, get_label_names(directory))
            for part in _split_at_headings(text):
                folding = {"jp-MarkdownHeadingCollapsed": True} if part == SOLUTION_HEADING else {}
                yield {"cell_type": "markdown", "metadata": folding, "source": part}
        elif cell.cell_type == "code":
            outputs = result.cell_outputs[execution_count]
            execution_count += 1
            tags, metadata = cell.metadata.get("tags", []), dict[str, object]()
            if _IGNORE_OUTPUT_TAG in tags:
                metadata["tags"] = [_IGNORE_OUTPUT_TAG]
            if "hide-input" in tags:
                metadata["jupyter"] = {"source_hidden": True}
            yield {
                "cell_type": "code",
                "metadata": metadata,
                "source": cell.source,
                "execution_count": execution_count,
                "outputs": [_remove_images(output, execution_count) for output in outputs],
            }
            if caption := cell.metadata.get("mystnb", {}).get("figure", {}).get("caption"):
                yield {"cell_type": "markdown", "metadata": {}, "source": f"*{caption}*"}


def export_notebook(notebook: NotebookNode, result: PageResult, directory: Path) -> NotebookNode:
    """Return the MyST ``notebook``, whose source is in ``directory``, with its ``result``."""
    cells = [
        from_dict(cell | {"id": f"cell-{index}"})
        for index, cell in enumerate(_export_cells(notebook, result, directory))
    ]
    metadata = {"kernelspec": KERNELSPEC, "language_info": {"name": "python"}}
    return v4.new_notebook(cells=cells, metadata=from_dict(metadata))
