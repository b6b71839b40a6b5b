"""The committed ``.ipynb`` beside each MyST notebook, which nbval checks; and copies to work in."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

import nbformat
from myst_nb.core.read import read_myst_markdown_notebook
from nbformat import NotebookNode, v4

from coursetools import CHAPTERS, HOMEWORK, ROOT, UserError, course, print_status

from .notebook_export import export_notebook, find_missing_packages, has_code_cells
from .page_execution.pool import PagePool
from .page_execution.program import InlineExpression, PageResult, extract_program
from .page_source import read_page_source


def list_notebook_sources() -> list[Path]:
    sources = [*sorted(CHAPTERS.glob("*.md")), *sorted(HOMEWORK.glob("*.md"))]
    return list(filter(has_code_cells, sources))


def parse_notebook(text: str, source: Path) -> NotebookNode:
    return read_myst_markdown_notebook(text, add_source_map=True, path=source)


def serialize_snapshot(notebook: NotebookNode, result: PageResult, source: Path) -> str:
    """Return a snapshot's JSON. Its metadata lists the inline expressions, for nbval to check."""
    snapshot = export_notebook(notebook, result, source.parent)
    expressions = extract_program(notebook, source).expressions
    snapshot.metadata.quotes = [
        json.dumps([expression.cell_count, expression.source, value], ensure_ascii=False)
        for expression, value in zip(expressions, result.expression_values, strict=True)
    ]
    return f"{v4.writes(snapshot)}\n"


def _execute_notebooks(texts: dict[Path, str]) -> Iterator[tuple[Path, str]]:
    """Execute the MyST ``texts``, and yield each one's path and snapshot."""
    if not texts:
        return
    notebooks = {source: parse_notebook(text, source) for source, text in texts.items()}
    programs = {str(source): extract_program(notebooks[source], source) for source in texts}
    with PagePool(programs) as pool:
        for index, (source, notebook) in enumerate(notebooks.items(), start=1):
            yield source, serialize_snapshot(notebook, pool.wait_for_result(str(source)), source)
            print_status(f"[{index}/{len(notebooks)}] {source.stem}.ipynb")


def _export_without_executing(source: Path, text: str) -> str:
    """Return a notebook with no outputs. Its inline expressions take the snapshot's values."""
    quotes = nbformat.read(source.with_suffix(".ipynb"), as_version=4).metadata.quotes
    values = {
        InlineExpression(cell_count, expression): value
        for cell_count, expression, value in map(json.loads, quotes)
    }
    notebook = parse_notebook(text, source)
    program = extract_program(notebook, source)
    if not values.keys() >= set(program.expressions):
        raise UserError(f"the snapshot of {source.name} is out of date; run `make snapshots`")
    result = PageResult(
        cell_outputs=[[] for _ in program.cells],
        expression_values=[values[expression] for expression in program.expressions],
    )
    return serialize_snapshot(notebook, result, source)


def write_snapshots(sources: list[Path]) -> None:
    """Execute ``sources``, or every notebook if it is empty, and rewrite their snapshots."""
    for source in sources:
        if source.suffix != ".md" or not source.is_file():
            raise UserError(f"{source} is not a MyST notebook; name a chapter's .md file")
    texts = {path: path.read_text("utf-8-sig") for path in sources or list_notebook_sources()}
    for source, snapshot in _execute_notebooks(texts):
        source.with_suffix(".ipynb").write_text(snapshot, encoding="utf-8", newline="\n")


def write_copies(output_directory: Path) -> None:
    """Write this edition's pages as notebooks. An existing copy may hold work, so it is kept."""
    output_directory.mkdir(parents=True, exist_ok=True)
    sources = [ROOT / f"{page}.md" for page in course.list_pages()]
    copies = {
        source: output_directory / f"{source.stem}.{'ipynb' if has_code_cells(source) else 'md'}"
        for source in sources
    }
    texts = {
        source: read_page_source(source, course.get_title())
        for source in sources
        if not copies[source].exists()
    }
    for name, path in course.find_referenced_assets("".join(texts.values())).items():
        if not (output_directory / name).exists():
            (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, output_directory / name)
    executable_texts = {}
    for source in filter(has_code_cells, list(texts)):
        if find_missing_packages(source):
            texts[source] = _export_without_executing(source, texts[source])
        else:
            executable_texts[source] = texts[source]
    texts.update(_execute_notebooks(executable_texts))
    for source, text in texts.items():
        copies[source].write_text(text, encoding="utf-8", newline="\n")
    for source, copy in copies.items():
        if copy.stat().st_mtime < source.stat().st_mtime:
            print_status(f"{copy} is older than its chapter; delete it to get a new copy")
