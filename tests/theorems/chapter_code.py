"""Load a chapter's visible code, so that a test can compare its results with reference values."""

import ast
import re
from functools import cache, wraps
from types import SimpleNamespace

import jupytext

from coursetools import CHAPTERS


def is_visible_code(cell):
    """Return whether `cell` is a code cell whose input the book does not fold."""
    return cell.cell_type == "code" and "hide-input" not in cell.metadata.get("tags", [])


def run_visible_cells(chapter_name):
    """Run the visible cells of chapters/`chapter_name`.md up to its exercises.

    Return the resulting variables as a namespace.
    """
    namespace = {}
    for cell in jupytext.read(CHAPTERS / f"{chapter_name}.md").cells:
        if cell.cell_type == "markdown" and re.search(r"(?m)^## Exercises", cell.source):
            break
        if is_visible_code(cell):
            exec(cell.source.replace("plots.use_style()", ""), namespace)
    return SimpleNamespace(**namespace)


@cache
def parse_definitions(chapter):
    """Return the imports and functions in the visible cells of `chapter`, solutions included."""
    [path] = CHAPTERS.glob(f"{chapter:02}-*.md")
    cells = filter(is_visible_code, jupytext.read(path).cells)
    statements = [*ast.parse(cell.source).body for cell in cells]
    return [
        statement
        for statement in statements
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.FunctionDef)
        and ast.unparse(statement) != "import pymc as pm"  # slow, and no function uses it
    ]


def get_function_names(chapter):
    return {node.name for node in parse_definitions(chapter) if isinstance(node, ast.FunctionDef)}


class FunctionLoader:
    """Defines the functions of `chapter`, and records in `called_names` which of them run."""

    def __init__(self, chapter):
        self.chapter = chapter
        self.called_names = set()

    def load_functions(self, **namespace):
        """Return the functions as attributes. `namespace` gives the globals that they read."""
        module = ast.Module(parse_definitions(self.chapter), [])
        exec(compile(module, f"chapter {self.chapter}", "exec"), namespace)
        for name in get_function_names(self.chapter):
            namespace[name] = self._record_calls(namespace[name])
        return SimpleNamespace(**namespace)

    def _record_calls(self, function):
        @wraps(function)
        def call_and_record(*args, **kwargs):
            self.called_names.add(function.__name__)
            return function(*args, **kwargs)

        return call_and_record
