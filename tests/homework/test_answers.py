"""Every right answer in ``answers/`` earns full marks, and no wrong one does, for any ID.

Set HOMEWORK_ID_COUNT to try more IDs than the default.
"""

import os

import numpy as np
import pytest

import bayeslib as bl
from coursetools import course
from tests.grading.students import ASSIGNMENT_NAMES, load_master

from .answer_cases import Attempt, Case, get_solution, load_cases

ID_COUNT = int(os.environ.get("HOMEWORK_ID_COUNT", 12))
UNCHANGED = Case("", "")
ROUNDED = Case(
    "",
    """
for _name in {"estimate", "interval", "next_run", "chance", "likeliest", "sd", "slope", "spread",
              "p_value", "factor"} & globals().keys():
    globals()[_name] = np.vectorize(lambda x: float(f"{x:.4g}"))(globals()[_name])
""",
)
QUESTIONS = [
    (name, question)
    for name in ASSIGNMENT_NAMES
    for question in load_master(name).assignment.autograded_questions
]


def get_student_indices(name, question):
    """A function is tested on fixed inputs, so one ID covers it."""
    return range(1 if get_solution(name, question).startswith("def ") else ID_COUNT)


@pytest.mark.parametrize("name, question", QUESTIONS)
def test_only_right_answers_earn_full_marks(name, question):
    cases = load_cases(name)[question]
    assert cases["right"] and cases["wrong"]
    failures = {}
    for student_index in get_student_indices(name, question):
        attempt = Attempt(name, question, student_index)
        for case in [UNCHANGED, ROUNDED, *cases["right"]]:
            if attempt.grade(case)[0]:
                failures.setdefault(f"right, but lost points: {case}", []).append(student_index)
        for case in cases["wrong"]:
            points_lost, problems = attempt.grade(case)
            if not points_lost:
                failures.setdefault(f"wrong, with full marks: {case}", []).append(student_index)
            if any(problem.needs_more_digits for problem in problems):
                failures.setdefault(f"reported as rounded: {case}", []).append(student_index)
    assert not failures, "\n".join(f"{text} for IDs {ids}" for text, ids in failures.items())


@pytest.mark.parametrize("name, question", QUESTIONS)
def test_self_check_passes_the_solution_and_gives_each_hint(name, question):
    attempt = Attempt(name, question, 0)
    assert not attempt.run_self_check(UNCHANGED)
    for case in load_cases(name)[question]["wrong"]:
        if case.hint:
            problems = attempt.run_self_check(case)
            assert problems, case
            mistake_ids = [mistake.id for mistake in problems[0].mistakes]
            message = f"{problems[0].text} {problems[0].detail}"
            assert case.hint in mistake_ids or case.hint in message, case
            for section in problems[0].get_sections(None):
                assert course.has_section(section.chapter, section.heading)


@pytest.mark.parametrize(
    "name, case",
    [
        ("hw5", Case("", "interval = np.percentile(birds, [5, 95])", "each tail")),
        (
            "hw1",
            Case("estimate, tau_n = ", "estimate = y.mean(); _, tau_n = ", "prior is left out"),
        ),
    ],
)
def test_chance_match_is_not_reported_as_another_mistake(name, case):
    for student_index in range(25):
        text = Attempt(name, "q3", student_index).grade(case)[1][0].text
        assert case.hint in text or "what you get" not in text


def test_wrong_log_posterior_is_not_attributed_to_last_step():
    case = Case("np.where(male == 1, -x, x)", "np.where(male == 1, -x, x) / 2")
    for student_index in range(3):
        _, problems = Attempt("hw10", "q3", student_index).grade(case)
        assert problems
        assert not any("plugging" in each.text or "This is" in each.text for each in problems)


def test_short_simulated_proportion_is_not_reported_as_rounded():
    """For this ID, the mistake gives a p-value of exactly 0.3, and the right one is 0.258."""
    _, problems = Attempt("hw8", "q3", 55).grade(Case("sigma2=0.2**2", "sigma2=0.2"))
    assert not any(problem.needs_more_digits for problem in problems)
    assert "You can get this if 0.2 is taken as the prior's variance" in problems[1].text


def test_underflowing_grid_gets_partial_credit():
    attempt, case = Attempt("hw1", "q2", 0), Case(" - log_height.max()", "")
    assert attempt.grade(case)[0] == 1 and not attempt.run_self_check(case)


def test_hw7_outlier_claim_holds_for_any_id():
    setup = next(cell for cell in load_master("hw7").assignment.cells if cell.name == "setup")
    code = compile(setup.source, "setup", "exec")
    for student in range(300):
        exec(code, scope := {"STUDENT_ID": student})
        x, y = scope["boiling"], np.log(scope["pressure"])
        assert {*zip(x, scope["pressure"], strict=True)} < {
            *zip(*bl.datasets.forbes(), strict=True)
        }
        all_residuals, ten_residuals = (
            y[:n] - np.polyval(np.polyfit(x[:n], y[:n], 1), x[:n]) for n in (11, 10)
        )
        assert x[abs(all_residuals).argmax()] == 204.6 and x.min() < 202
        assert ten_residuals @ ten_residuals < 0.1 * all_residuals @ all_residuals
