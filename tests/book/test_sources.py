"""The rules that every chapter's source follows, and that each snapshot matches its source."""

import ast
import json
import re

import jupytext
import nbformat
import pytest

from coursetools import CHAPTERS, ROOT
from coursetools.book import notebook_export, snapshots
from coursetools.book.page_execution.program import PageResult, extract_program

NUMBERED_CHAPTERS = sorted(CHAPTERS.glob("[0-9]*.md"))


def get_stem(path):
    return path.stem


@pytest.mark.parametrize("source", snapshots.list_notebook_sources(), ids=get_stem)
def test_snapshot_matches_its_source(source):
    """Rebuild the snapshot from `source` and the stored outputs. nbval checks those outputs."""
    snapshot = source.with_suffix(".ipynb")
    assert snapshot.exists(), f"{snapshot.name} does not exist; run `make snapshots`"
    stored_text = snapshot.read_text(encoding="utf-8")
    stored = nbformat.reader.reads(stored_text)
    result = PageResult(
        cell_outputs=[cell.outputs for cell in stored.cells if cell.cell_type == "code"],
        expression_values=[json.loads(quote)[2] for quote in stored.metadata.quotes],
    )
    notebook = snapshots.parse_notebook(source.read_text(encoding="utf-8"), source)
    program = extract_program(notebook, source)
    assert (len(program.cells), len(program.expressions)) == (
        len(result.cell_outputs),
        len(result.expression_values),
    ), "the source has other cells or inline expressions; run `make snapshots`"

    expected_text = snapshots.serialize_snapshot(notebook, result, source)
    assert stored_text.splitlines() == expected_text.splitlines(), (
        "if you meant to change this, run `make snapshots` and read the diff"
    )


def test_every_snapshot_has_a_source():
    snapshot_paths = {*ROOT.glob("chapters/*.ipynb"), *ROOT.glob("homework/*.ipynb")}
    assert {path.with_suffix(".md") for path in snapshot_paths} == set(
        snapshots.list_notebook_sources()
    )


@pytest.mark.parametrize("snapshot", sorted(CHAPTERS.glob("*.ipynb")), ids=get_stem)
def test_snapshot_prose_has_no_myst_syntax(snapshot):
    cells = nbformat.read(snapshot, 4).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.findall(r":::|\{[\w:]+\}`|\$\$ \(", prose)


def test_every_theorem_has_a_test_named_for_it():
    text = "".join(page.read_text(encoding="utf-8") for page in CHAPTERS.glob("*.md"))
    labels = re.findall(r"\{prf:theorem\}.*\n(?::label: (\S+))?", text)
    code = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tests/theorems/*.py"))
    tests = re.findall(r"(?m)^def (test_thm_\w+)", code)
    assert sorted(f"test_{label.replace('-', '_')}" for label in labels) == sorted(tests)


@pytest.mark.parametrize("chapter", NUMBERED_CHAPTERS, ids=get_stem)
def test_chapter_has_theorems_exercises_and_figures(chapter):
    text = chapter.read_text(encoding="utf-8")
    assert text.count("{prf:theorem}") == text.count("{prf:proof}") > 0
    assert text.count("{exercise}") == text.count("{solution-start}") >= 5, (
        "a chapter needs five exercises, each with a solution"
    )
    cells = jupytext.read(chapter).cells
    figures = [cell.metadata for cell in cells if "plt.show()" in cell.source]
    assert len(figures) >= 3
    assert all(figure.mystnb.figure.caption and figure.mystnb.image.alt for figure in figures)


@pytest.mark.parametrize("chapter", NUMBERED_CHAPTERS, ids=get_stem)
def test_chapter_does_not_instruct_the_reader_to_use_a_slider(chapter):
    slider_instruction = r"(?:[.?]\s|\n\n)((?:Move|Drag|Slide|Step through) .*)"
    assert not re.findall(slider_instruction, chapter.read_text(encoding="utf-8"))


def test_myst_is_converted_to_plain_markdown():
    margin = "```{margin}\nAside.\n```"
    assert (
        notebook_export.convert_to_plain_markdown(margin, CHAPTERS, {}) == "**Margin.**\n\nAside."
    )
    myst = ":::{prf:theorem} Name\n:label: thm-a\n\n$$\nx\n$$ (eq-b)\n:::\n\nSee {eq}`eq-b`."
    text = notebook_export.convert_to_plain_markdown(
        myst, CHAPTERS, {"thm-a": "Theorem 2.1", "eq-b": "(2.3)"}
    )
    equation = "$$\n\\begin{equation*}\nx\n\\tag{2.3}\n\\end{equation*}\n$$"
    assert text == f"**Theorem 2.1: Name**\n\n{equation}\n\nSee (2.3)."


@pytest.mark.parametrize("source", snapshots.list_notebook_sources(), ids=get_stem)
def test_visible_code_uses_no_name_from_folded_code(source):
    visible_names, folded_names = set(), set()
    code_cells = [cell for cell in jupytext.read(source).cells if cell.cell_type == "code"]
    for cell in code_cells:
        nodes = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)]
        assigned_names = {node.id for node in nodes if isinstance(node.ctx, ast.Store)}
        if "hide-input" in cell.metadata.get("tags", []):
            folded_names |= assigned_names
            continue
        signatures = " ".join(re.findall(r"(?:def|lambda) .*:", cell.source))
        visible_names |= assigned_names | set(re.findall(r"\w+", signatures))
        used_names = {node.id for node in nodes}
        assert not used_names & (folded_names - visible_names)


@pytest.mark.parametrize("chapter", sorted(CHAPTERS.glob("*.md")), ids=get_stem)
def test_code_has_no_awkward_line_wrapping(chapter):
    """No expression continues after a line's leading closing bracket, or wraps one argument."""
    continued_after_bracket = r"^ *[)\]][.( \[].*"
    single_wrapped_line = r".*[(\[]\n.*\n *[)\]]$"
    text = chapter.read_text(encoding="utf-8")
    assert not re.findall(f"(?m){continued_after_bracket}|{single_wrapped_line}", text)
