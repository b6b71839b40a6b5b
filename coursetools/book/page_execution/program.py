"""A page's code without its prose, and the results of executing that code."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from nbformat import NotebookNode

from coursetools import course
from coursetools.files import compute_sha256

from .deck_fields import DeckProgram, extract_deck_program

INLINE_EXPRESSION = re.compile(r"\{eval\}`([^`]+)`")
EXERCISES_HEADING = re.compile(r"(?m)^## Exercises$")
_DIRECTIVE = r"(?ms)^:::\{(%s)\} *([^\n]*)\n(.*?)^:::$"
ANSWER_BOX = re.compile(_DIRECTIVE % "answer")
WIDGET = re.compile(_DIRECTIVE % "answer|practice")


class InlineExpression(Struct, frozen=True):
    cell_count: int  # of the code cells before it
    source: str


class Widget(Struct):
    """An ``{answer}`` or ``{practice}`` directive."""

    directive: str
    argument: str
    source: str


class PageProgram(Struct):
    """All of a page that is executed. An edit to prose changes only ``cell_lines``."""

    directory: str
    chapter: int | None
    renders_figures: bool
    cells: list[str] = []
    cell_lines: list[int] = []  # in the source file, for error messages
    expressions: list[InlineExpression] = []
    # Widgets and decks see the variables as they are after this many cells, where the exercises
    # begin, because solutions reuse names.
    body_cell_count: int = 0
    widget_groups: list[list[Widget]] = []  # the widgets of one exercise share their variables
    decks: dict[str, DeckProgram] = {}

    def compute_digest(self) -> str:
        return compute_sha256(msgspec.json.encode(msgspec.structs.replace(self, cell_lines=[])))


class PageResult(Struct):
    """The lists follow the order of the program's cells, expressions and widgets."""

    cell_outputs: list[list[dict[str, Any]]] = []
    expression_values: list[str] = []
    widget_html: list[str] = []
    deck_values: dict[str, list[str]] = {}
    deck_errors: dict[str, str] = {}
    section_lookups: list[tuple[int, str, bool]] = []  # each call of `course.has_section`


def extract_program(notebook: NotebookNode, source: Path) -> PageProgram:
    """Return the cells and inline expressions of ``notebook``, which has a source map."""
    chapter = course.get_chapter_number(source.name)
    program = PageProgram(str(source.resolve().parent), chapter, renders_figures=False)
    for cell, line in zip(notebook.cells, notebook.metadata.source_map, strict=True):
        if cell.cell_type == "code":
            program.cells.append(cell.source)
            program.cell_lines.append(line)
        elif cell.cell_type == "markdown":
            for expression in INLINE_EXPRESSION.findall(cell.source):
                program.expressions.append(InlineExpression(len(program.cells), expression))
    return program


def extract_site_program(
    notebook: NotebookNode, source: Path, deck_sources: Mapping[str, str]
) -> PageProgram:
    """Like `extract_program`, with the figures, widgets and decks that the site needs."""
    program = extract_program(notebook, source)
    program.renders_figures = True
    program.decks = {name: extract_deck_program(text) for name, text in deck_sources.items()}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            program.body_cell_count += 1
        elif EXERCISES_HEADING.search(cell.source):
            break
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    for exercise in prose.split("{exercise}"):
        if widgets := [Widget(*groups) for groups in WIDGET.findall(exercise)]:
            program.widget_groups.append(widgets)
    return program
