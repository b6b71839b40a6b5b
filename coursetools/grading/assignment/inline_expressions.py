"""The {eval}`...` expressions in a written model answer, which take their values from a run."""

import json
import re

from .records import AssignmentCell, CellKind

_INLINE_EXPRESSION = re.compile(r"\{eval\}`([^`]+)`")


def build_evaluation_code(cell: AssignmentCell) -> str:
    """Return code that prints the values of the expressions in ``cell``, or "" if it has none."""
    if cell.kind != CellKind.ANSWER or cell.is_code:
        return ""
    expressions = _INLINE_EXPRESSION.findall(cell.source)
    if not expressions:
        return ""
    values = ", ".join(f"str(({expression}))" for expression in expressions)
    return f"import json as _json\nprint(_json.dumps([{values}]))"


def substitute_values(text: str, stdout: str) -> str:
    """Replace the expressions in ``text`` with the values that their code printed to ``stdout``."""
    values = iter(json.loads(stdout.splitlines()[-1]))
    return _INLINE_EXPRESSION.sub(lambda _: next(values), text)


def substitute_ellipses(text: str) -> str:
    """Replace each expression in ``text`` with an ellipsis."""
    return _INLINE_EXPRESSION.sub("…", text)


def select_paragraphs_with_expressions(text: str) -> str:
    """Return the paragraphs of ``text`` that contain an expression."""
    return "\n\n".join(filter(_INLINE_EXPRESSION.search, text.split("\n\n")))
