"""Executes one page's program, in a process of its own."""

import ast
import copy
import faulthandler
import io
import os
import re
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import msgspec
import numpy as np
from scipy import stats

import bayeslib as bl
from bayeslib import feedback
from coursetools import UserError, course
from coursetools.execution.shell import TEXT_MIME_TYPES, NotebookShell
from coursetools.practice import bank, boxes
from coursetools.practice import page as html

from .deck_fields import DeckProgram
from .pool import PAGE_TIMEOUT_SECONDS
from .program import PageProgram, PageResult, Widget

type Namespace = dict[str, Any]

_WIDGET_NAMES = {"np": np, "stats": stats, "bl": bl, "key": feedback.key, "Key": feedback.Key}


def main(program: PageProgram, result_path: Path) -> None:
    """Write a `PageResult` to ``result_path``, or else an error message."""
    os.dup2(2, 1)  # stdout is the pool's channel
    faulthandler.dump_traceback_later(PAGE_TIMEOUT_SECONDS, exit=True)
    os.chdir(program.directory)  # a page reads data files and imports modules beside it
    sys.path.insert(0, "")
    try:
        result: PageResult | str = _execute_program(program)
    except UserError as error:
        result = str(error)
    result_path.write_bytes(msgspec.msgpack.encode(result, enc_hook=_convert_numpy_scalar))


def _convert_numpy_scalar(value: np.generic) -> Any:
    """Output metadata may hold these, as in an image's width."""
    return value.item()


@contextmanager
def _add_error_context(location: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        prefix = "" if isinstance(error, UserError) else f"{type(error).__name__}: "
        raise UserError(f"{prefix}{error}\n  in {location}") from None


def _execute_program(program: PageProgram) -> PageResult:
    shell, result = NotebookShell.get_instance(), PageResult()
    if not program.renders_figures:
        shell.set_active_mime_types(TEXT_MIME_TYPES)
    for cell_count in range(len(program.cells) + 1):
        for expression in program.expressions:
            if expression.cell_count == cell_count:
                with _add_error_context(f"{{eval}}`{expression.source}`"):
                    value = shell.evaluate_expression(expression.source)
                    result.expression_values.append(str(value))
        if cell_count == program.body_cell_count:
            _evaluate_widgets(program, shell.user_ns, result)
            _evaluate_decks(program, shell.user_ns, result)
        if cell_count < len(program.cells):
            with _add_error_context(f"the cell at line {program.cell_lines[cell_count]}"):
                execution = shell.execute_cell(program.cells[cell_count])
                execution.raise_error()
            result.cell_outputs.append(execution.outputs)
    for chapter, heading in sorted(course.section_queries):
        result.section_lookups.append((chapter, heading, course.has_section(chapter, heading)))
    return result


@contextmanager
def _isolate_namespace(namespace: Namespace, source: str) -> Iterator[None]:
    """Undo the changes that ``source`` makes to the page's variables and random generators."""
    original, identifiers = dict(namespace), set(re.findall(r"\w+", source))
    mutable_values = {
        name: value
        for name, value in namespace.items()
        if isinstance(value, np.random.Generator)
        or (name in identifiers and isinstance(value, np.ndarray | list | dict | set))
    }
    namespace.update(copy.deepcopy(mutable_values))
    try:
        yield
    finally:
        namespace.clear()
        namespace.update(original)


def _evaluate_widgets(program: PageProgram, namespace: Namespace, result: PageResult) -> None:
    for widgets in program.widget_groups:
        with _isolate_namespace(namespace, " ".join(widget.source for widget in widgets)):
            namespace.update(_WIDGET_NAMES)
            for widget in widgets:
                with _add_error_context(f"{{{widget.directive}}} {widget.argument}"):
                    if widget.directive == "answer":
                        widget_html = _render_answer_box(widget, namespace, program.chapter)
                    else:
                        widget_html = _render_practice(widget.argument)
                result.widget_html.append(widget_html)


def _render_answer_box(widget: Widget, namespace: Namespace, chapter: int | None) -> str:
    *statements, last_expression = map(ast.unparse, ast.parse(widget.source).body)
    exec("\n".join(statements), namespace)
    answer = eval(last_expression, namespace)
    return html.render_data_element(
        "answer-box", boxes.serialize_box(widget.argument, answer, chapter)
    )


def _render_practice(argument: str) -> str:
    """Render the questions of the chapter numbered ``argument``, or of all if it is "mixed"."""
    if argument == "mixed":
        chapters = course.get_chapter_pages()
        questions = [question for question in bank.load_questions() if question.chapter in chapters]
        derivations = [each for each in bank.load_derivations(None) if each.chapter in chapters]
        return html.render_practice_section(questions, derivations, True)
    chapter = int(argument)
    if not (questions := bank.load_questions(chapter)):
        raise ValueError(f"there is no {bank.BANK_DIRECTORY.name}/chapter_{chapter:02}.py")
    return html.render_practice_section(questions, bank.load_derivations(chapter), False)


def _evaluate_decks(program: PageProgram, namespace: Namespace, result: PageResult) -> None:
    """A deck's error is recorded and not raised, so that it is reported against the deck."""
    for name, deck in program.decks.items():
        try:
            with _isolate_namespace(namespace, " ".join(deck.blocks + deck.fields)):
                result.deck_values[name] = evaluate_deck_fields(deck, namespace)
        except UserError as error:
            result.deck_errors[name] = str(error)


def evaluate_deck_fields(deck: DeckProgram, namespace: Namespace) -> list[str]:
    """Run the deck's blocks, and return its formatted fields. Raise `UserError` if one fails."""
    namespace["picture"] = _render_current_figure
    values = []
    with redirect_stdout(io.StringIO()):
        for block in deck.blocks:
            with _add_error_context("a {numbers} block"):
                exec(block, namespace)
        for field in deck.fields:
            with _add_error_context(f"{{{{ {field} }}}}"):
                values.append(eval(f"f'''{{{field}}}'''", namespace))
    return values


def _render_current_figure(alt: str) -> str:
    image = io.BytesIO()
    plt.gcf().savefig(image, format="png", dpi=170)
    plt.close()
    url = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
    return f'<div class="beside"><figure><img src="{url}" alt="{escape(alt)}"></figure></div>'
