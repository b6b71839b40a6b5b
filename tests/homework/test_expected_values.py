"""The right answers that the marking page shows beside a student's work."""

import pytest

from tests.grading.students import grade_notebook, load_master, make_submission


@pytest.mark.parametrize(
    "name, expected_labels",
    [("hw8", ["p_value", "factor", "chance"]), ("hw10", ["chance", "slope", "estimate"])],
)
def test_only_values_of_variables_are_shown(name, expected_labels):
    """hw8's draws are compared by summaries, and hw10's test also calls log_posterior."""
    notebook = make_submission(name, "ann", q4="pass", q5_code="pass")
    outcome, _ = grade_notebook(notebook, load_master(name))
    checks = [check for score in outcome.scores.values() for check in score.checks]
    assert [check.label for check in checks if check.expected_value] == expected_labels
