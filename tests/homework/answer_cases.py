"""Runs the table of right and wrong answers against the masters' tests, without the sandbox."""

import ast
import functools
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from bayeslib.feedback import checks
from coursetools.grading.assignment.records import CellKind
from coursetools.grading.assignment.static_analysis import plan_test_steps
from tests.grading.students import load_master

TABLE_DIRECTORY = Path(__file__).parent / "answers"


class Case(NamedTuple):
    """The master's solution with ``old`` replaced by ``new``. If ``old`` is "", ``new`` follows it.

    ``hint`` is a mistake's ID, or a part of the first message that the self-check prints.
    """

    old: str
    new: str
    hint: str = ""


@functools.cache
def load_cases(name):
    """Return ``{question: {"right": [Case], "wrong": [Case]}}`` for assignment ``name``."""
    table = yaml.safe_load((TABLE_DIRECTORY / f"{name}.yml").read_bytes())
    return {
        question: {kind: [Case(*row) for row in rows] for kind, rows in groups.items()}
        for question, groups in table.items()
    }


@functools.cache
def compile_cell(source):
    """Return the code of a cell's statements, and that of its last line if it is an expression."""
    module = ast.parse(source)
    has_value = module.body and isinstance(module.body[-1], ast.Expr)
    value = module.body.pop().value if has_value else ast.Constant(None)
    expression = ast.fix_missing_locations(ast.Expression(value))
    return compile(module, "cell", "exec"), compile(expression, "cell", "eval")


def get_solution(name, question):
    [cell] = load_master(name).assignment.get_cells(question, CellKind.ANSWER)
    return cell.source


@functools.cache
def get_test_steps(name):
    return plan_test_steps(load_master(name).assignment)


class Attempt:
    """One student's notebook, with the master's solutions, up to the test of ``question``."""

    def __init__(self, name, question, student_index):
        assignment = load_master(name).assignment
        [self._test] = assignment.get_cells(question, CellKind.TEST)
        [self._self_check] = assignment.get_cells(question, CellKind.CHECK)
        self._solution = get_solution(name, question)
        self._seed = student_index
        self._namespace = {"STUDENT_ID": f"s{student_index}"}
        for step in get_test_steps(name):
            if step.cell.kind == CellKind.ANSWER:
                self._run_answer(step.cell.source)
            elif step.cell.kind != CellKind.TEST:
                self._run_cell(step.code)
            elif step.cell.name == question:
                break
        self._solved_namespace = dict(self._namespace)

    def grade(self, case):
        """Return the points that ``case`` loses in the hidden test, and the failed checks."""
        points, problems = self._run_checks(case, self._test.source)
        return self._test.points - points, problems

    def run_self_check(self, case):
        """Return the problems that the self-check reports for ``case``."""
        return self._run_checks(case, self._self_check.source)[1]

    def _run_checks(self, case, source):
        assert case.old in self._solution, f"the solution does not contain {case.old!r}"
        verdicts = []
        token = checks.verdict_listener.set(verdicts.append)
        try:
            with np.errstate(all="ignore"):
                self._run_answer(
                    self._solution.replace(case.old, case.new) if case.old else case.new
                )
                value = self._run_cell(source)
        finally:
            checks.verdict_listener.reset(token)
            self._namespace.clear()  # in place, since it is the globals of the cells' functions
            self._namespace.update(self._solved_namespace)
        return value, [verdict.problem for verdict in verdicts if verdict.problem]

    def _run_answer(self, source):
        """Run ``source`` with this student's own random seed."""
        self._run_cell(re.sub(r"default_rng\(\d+\)", f"default_rng({self._seed})", source))

    def _run_cell(self, source):
        statements, expression = compile_cell(source)
        exec(statements, self._namespace)
        return eval(expression, self._namespace)
