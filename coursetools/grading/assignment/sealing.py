"""Converts a master's self-checks to their released form: one sealed cell, and a call for each."""

import ast
import re

from bayeslib.feedback.sealed import seal_checks

from . import static_analysis
from .records import AssignmentCell, CellKind

_OUTPUT_CALL = re.compile(r"(print|display|plt\.\w+|(bl\.)?plots\.\w+|ax\w*\.\w+)\(")


def build_self_check_call(cell: AssignmentCell) -> str:
    """Return the source that replaces the self-check ``cell`` in the released notebook."""
    return f'self_check("{_get_check_name(cell)}")'


def _get_check_name(cell: AssignmentCell) -> str:
    return cell.name.removesuffix("-check")


def build_sealed_source(
    cells: list[AssignmentCell], book_url: str, last_chapter: int | None
) -> str:
    """Return the source that defines ``self_check`` for the self-checks among ``cells``."""
    checks = {
        _get_check_name(cell): _build_payload(cell, cells[:index]) | {"chapter": last_chapter}
        for index, cell in enumerate(cells)
        if cell.kind == CellKind.CHECK
    }
    return (
        "#@title Run this cell too: it loads the self-checks.\n"
        "from bayeslib.feedback import SelfChecks\n\n"
        f'self_check = SelfChecks(globals(), "{seal_checks(checks, book_url)}")'
    )


def _build_payload(check: AssignmentCell, earlier_cells: list[AssignmentCell]) -> dict[str, object]:
    statements = static_analysis.parse_statements(check.source)
    answer_names: set[str] = set()
    data_names: set[str] = set()
    for cell in earlier_cells:
        if cell.kind == CellKind.ANSWER and cell.is_code:
            answer_names.update(static_analysis.find_answer_names(cell.source))
        elif cell.kind == CellKind.SETUP and not cell.question:
            setup = static_analysis.parse_statements(cell.source)
            data_names |= static_analysis.find_bound_names(*setup)
    return {
        "setup": "\n".join(map(ast.unparse, _select_setup(statements, earlier_cells))),
        "code": "\n".join(map(ast.unparse, statements)),
        "answers": sorted(answer_names),
        "data": sorted(data_names - answer_names),
    }


def _select_setup(check: list[ast.stmt], earlier_cells: list[AssignmentCell]) -> list[ast.stmt]:
    """Return the earlier setup without its output, and what ``check`` needs of earlier checks."""
    required_names = static_analysis.find_required_names(check, set())
    selected: list[ast.stmt] = []
    for cell in reversed(earlier_cells):
        if cell.kind not in (CellKind.SETUP, CellKind.CHECK):
            continue
        for statement in reversed(static_analysis.parse_statements(cell.source)):
            is_setup = cell.kind == CellKind.SETUP and not _OUTPUT_CALL.match(
                ast.unparse(statement)
            )
            if is_setup or static_analysis.find_bound_names(statement) & required_names:
                selected.append(statement)
                required_names = static_analysis.find_required_names([statement], required_names)
    return selected[::-1]
