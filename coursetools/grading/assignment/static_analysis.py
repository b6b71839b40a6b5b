"""Finds the names that a master's cells bind and read, without running them."""

import ast
import functools
import re
import symtable
from collections.abc import Iterator

from msgspec import Struct

from .records import Assignment, AssignmentCell, CellKind

_IMPORT_NODES = (ast.Import, ast.ImportFrom)
_MUTATING_METHODS = frozenset({"append", "extend", "add", "update", "insert"})
_CHECK_CALL = "feedback.check("
_PREDICATE_CALL = re.compile(r"[\w.]*(isclose|allclose|array_equal|isinstance)\(")
_MAGIC_OR_SHELL_LINE = re.compile(r"(?m)^(\s*)(%time +|(%%?[a-z]|!).*)")
_MAX_CHECK_CHARS = 5000


class Step(Struct):
    """What the hidden-test process does for one of the master's cells."""

    cell: AssignmentCell
    code: str  # for an answer cell, only its imports
    answer_names: list[str] = []  # from this step on, these are read from the sandbox
    master_names: list[str] = []  # from this step on, these are the master's own


def plan_test_steps(assignment: Assignment) -> list[Step]:
    """Return the master's code up to its last test, without self-checks that nothing depends on."""
    steps: list[Step] = []
    required_names: set[str] = set()
    for cell in reversed(assignment.cells):
        is_after_last_test = not steps and cell.kind != CellKind.TEST
        if is_after_last_test or not cell.is_code or cell.kind in (CellKind.ID, CellKind.SEALED):
            continue
        statements = parse_statements(cell.source)
        bound_names = find_bound_names(*statements)
        if cell.kind == CellKind.ANSWER:
            imports = [ast.unparse(node) for node in statements if isinstance(node, _IMPORT_NODES)]
            steps.append(
                Step(cell, "\n".join(imports), answer_names=find_answer_names(cell.source))
            )
        elif cell.kind != CellKind.CHECK or bound_names & required_names:
            code = _remove_check_calls(statements) if cell.kind == CellKind.CHECK else cell.source
            steps.append(Step(cell, code, master_names=sorted(bound_names)))
            required_names = find_required_names(statements, required_names)
    return steps[::-1]


def _remove_check_calls(statements: list[ast.stmt]) -> str:
    """Return a self-check without the statements that call an answer, which may never return."""
    helper_calls = [
        f"{node.name}("
        for node in statements
        if isinstance(node, ast.FunctionDef) and _CHECK_CALL in ast.unparse(node)
    ]
    sources = map(ast.unparse, statements)
    return "\n".join(text for text in sources if not text.startswith((_CHECK_CALL, *helper_calls)))


def find_required_names(statements: list[ast.stmt], required_after: set[str]) -> set[str]:
    """Return the names that must be set before ``statements``, given those needed after them."""
    required_names = required_after
    for statement in reversed(statements):
        required_names = (required_names - find_bound_names(statement)) | _find_read_names(
            statement
        )
    return required_names


@functools.lru_cache(maxsize=256)  # a class's notebooks share their self-checks
def has_only_checks(source: str) -> bool:
    """Whether ``source`` calls feedback.check, and otherwise only binds names starting with _."""
    if len(source) >= _MAX_CHECK_CHARS:
        return False
    statements = parse_statements(source)
    check_count = sum(ast.unparse(statement).startswith(_CHECK_CALL) for statement in statements)
    private_count = sum(
        bool(names) and all(name.startswith("_") for name in names)
        for names in map(find_bound_names, statements)
    )
    return check_count > 0 and check_count + private_count == len(statements)


def find_unused_comparisons(source: str) -> list[str]:
    """Return the statements that compute a truth value and discard it, and so lack an assert."""
    expressions = [
        node.value for node in parse_statements(source)[:-1] if isinstance(node, ast.Expr)
    ]
    return [
        ast.unparse(expression)
        for expression in expressions
        if isinstance(expression, ast.Compare) or _PREDICATE_CALL.match(ast.unparse(expression))
    ]


def find_overwritten_setup_names(steps: list[Step]) -> list[str]:
    """Return the setup's names that a solution rebinds, and a test then reads from the student."""
    setup_names: set[str] = set()
    answer_names: set[str] = set()
    overwritten_names: set[str] = set()
    for step in steps:
        if step.cell.kind == CellKind.SETUP:
            setup_names.update(step.master_names)
        answer_names.update(step.answer_names)
        answer_names.difference_update(step.master_names)
        if step.cell.kind == CellKind.TEST:
            read_names = {*_find_read_names(node) for node in parse_statements(step.code)}
            overwritten_names |= read_names & setup_names & answer_names
    return sorted(overwritten_names)


def find_answer_names(source: str) -> list[str]:
    """Return the names that the solution ``source`` binds or mutates, except by importing."""
    names: list[str] = []
    for statement in parse_statements(source):
        if not isinstance(statement, _IMPORT_NODES):
            names += [*sorted(find_bound_names(statement)), *_find_mutated_names(statement)]
    return [name for name in dict.fromkeys(names) if name != "STUDENT_ID"]


def parse_statements(source: str) -> list[ast.stmt]:
    """Parse a cell, ignoring magics. Return [] if it is invalid: running it reports the error."""
    for text in (source, _MAGIC_OR_SHELL_LINE.sub(r"\1pass;", source)):
        try:
            return ast.parse(text).body
        except SyntaxError, ValueError, MemoryError, RecursionError:
            continue
    return []


def find_bound_names(*statements: ast.stmt) -> set[str]:
    """Return the global names that ``statements`` assign or import."""
    return {
        symbol.get_name()
        for statement in statements
        for symbol in symtable.symtable(ast.unparse(statement), "cell", "exec").get_symbols()
        if symbol.is_assigned() or symbol.is_imported()
    }


def _find_read_names(statement: ast.stmt) -> set[str]:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    is_augmented = isinstance(statement, ast.AugAssign)
    return {name.id for name in names if is_augmented or isinstance(name.ctx, ast.Load)}


def _find_mutated_names(node: ast.AST) -> Iterator[str]:
    """Yield the names that are changed in place, as by ``table["a"] = 1`` or ``xs.append(1)``."""
    match node:
        case ast.FunctionDef() | ast.ClassDef() | ast.Lambda():
            return
        case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
            yield name
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(id=name), method))):
            if method in _MUTATING_METHODS:
                yield name
    for child in ast.iter_child_nodes(node):
        yield from _find_mutated_names(child)
