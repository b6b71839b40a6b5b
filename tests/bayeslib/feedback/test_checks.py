"""`check`, `Choice` and `own_sample`. tests/homework runs the masters' own checks."""

import numpy as np
import pandas as pd
import pytest

import bayeslib as bl
from bayeslib import feedback


def get_problem(answer, key):
    return feedback.check("x", lambda: answer, key).problem


@pytest.mark.parametrize(
    "text, expected",
    [
        ("b) a little more than half", "b"),
        ("(B) 1/2", "b"),
        ("Option b: larger than (a)", "b"),
        ("b - a half", "b"),
        (["a. the mean", "c. the mode"], "ac"),
        ("b) a half, or c", "bc"),
        ("a little more than half", ""),
        ("not b)", ""),
    ],
)
def test_choice_is_parsed_from_option_text(text, expected):
    assert feedback.Choice.parse_options(text) == set(expected)


@pytest.mark.parametrize(
    "answer, message",
    [
        (1.23, "four significant figures"),
        (None, "return"),
        (np.mean, "brackets"),
        ((1, 2), "Expected 1 number"),
        (np.nan, "nan"),
        ("about one", "Could not get an answer"),
        (9, "not a mistake that we recognise"),
    ],
)
def test_failure_message_does_not_reveal_answer(answer, message, capsys):
    assert not feedback.check("x", lambda: answer, feedback.Key(1.2341, [("so", 1.2312)])).passed
    output = capsys.readouterr().out
    assert message in output and "1.234" not in output


def test_own_sample_depends_only_on_normalized_id():
    def draw_sample(student):
        return feedback.own_sample(bl.datasets.michelson(), 12, student, "hw1").tolist()

    assert (
        draw_sample("José 12") == draw_sample(" JOSE\u030112\u00a0\u200b") != draw_sample("jose12")
    )
    assert draw_sample(123) == draw_sample("123")
    with pytest.raises(ValueError, match="STUDENT_ID is empty"):
        draw_sample("  ")


@pytest.mark.parametrize(
    "answer, expected",
    [
        *[(text, "✓") for text in ["b", " B ", "(b)", "b.", ["b"], "Option B"]],
        ("a", "That is the mean's interval."),
        ("ab", "not the right choice"),
        ("a, b", "not the right choice"),
        ("b is wrong", "Give the letter"),
        ("", "Give the letter"),
    ],
)
def test_choice_accepts_common_formats(answer, expected, capsys):
    key = feedback.Choice("b", {"a": "That is the mean's interval."})
    assert bool(feedback.check("x", lambda: answer, key)) == (expected == "✓")
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_own_sample_keeps_table_type_and_column_names(library):
    module = pytest.importorskip(library)
    columns = {"x": list(range(100)), "name": [f"row {index}" for index in range(100)]}
    table = module.table(columns) if library == "pyarrow" else module.DataFrame(columns)
    sample = feedback.own_sample(table, 3, "ab12", "hw1")
    assert type(sample) is type(table)
    assert np.asarray(sample["x"]).tolist() == [3, 31, 40]
    assert np.asarray(sample["name"]).tolist() == ["row 3", "row 31", "row 40"]


def test_own_sample_selects_by_position_whatever_the_index():
    table = pd.DataFrame({"x": range(100)}, index=range(99, -1, -1))
    assert feedback.own_sample(table, 3, "ab12", "hw1").x.to_dict() == {96: 3, 68: 31, 59: 40}
    column = feedback.own_sample(table.x, 3, "ab12", "hw1")
    assert type(column) is np.ndarray and column.tolist() == [3, 31, 40]
    with pytest.raises(TypeError, match="values is a dict"):
        feedback.own_sample({"x": [1, 2]}, 1, "ab12", "hw1")


@pytest.mark.parametrize("key_type", [dict, pd.Series])
@pytest.mark.parametrize("answer_type", [dict, pd.Series])
def test_labelled_answer_is_paired_with_key_by_label(key_type, answer_type):
    key = feedback.Key(key_type({"a": 1.5, "b": 7.5}), [("so", key_type({"b": 9, "a": 4}))])
    assert not get_problem(answer_type({"b": 7.5, "a": 1.5}), key)
    assert "wrong order" in get_problem(answer_type({"b": 1.5, "a": 7.5}), key).text
    assert get_problem(answer_type({"a": 4, "b": 9}), key).text == "This is what you get so."
    assert not get_problem([1.5, 7.5], key)
    assert not get_problem(answer_type({"first": 1.5, "second": 7.5}), key)


def test_table_answer_is_paired_on_both_axes():
    table = pd.DataFrame([[1, 2], [3, 4]], index=["r", "s"], columns=["a", "b"])
    assert not get_problem(table.iloc[::-1, ::-1], feedback.Key(table))
    assert get_problem(table.set_axis(["b", "a"], axis=1), feedback.Key(table))


def test_regression_coefficients_are_paired_by_name():
    prior, data = bl.Regression.reference(2), ({"one": 1, "x": [0, 1, 2, 3]}, [1, 4, 4, 9])
    key = feedback.key(prior, "coefficients.mean", data=data)
    assert not get_problem(pd.Series({"x": 2.4, "one": 0.9}), key)
    assert get_problem(pd.Series({"x": 0.9, "one": 2.4}), key)


def test_accept_passes_either_right_answer():
    key = feedback.Key([1, 5]).accept(feedback.Key([0.5, 4]))
    assert not get_problem([1, 5], key) and not get_problem([0.5, 4], key)
    assert get_problem([1, 4], key)
    with pytest.raises(ValueError, match=r"must have shape \(2,\)"):
        key.accept(feedback.Key(3))


def test_reject_if_applies_within_tolerance_unless_predicate_raises():
    key = feedback.Key(2.0, absolute=0.1).reject_if("exactly", lambda value: value == 2)
    assert get_problem(2.0, key).text == "This is what you get exactly."
    assert not get_problem(2.05, key)
    assert not get_problem(2.05, key.reject_if("never", lambda value: {}["undefined"]))


@pytest.mark.parametrize(
    "answer, key, expected",
    [
        ((5, np.pi), feedback.Key([5.5, np.pi]), "look again at the first"),
        ((5, np.pi), feedback.Key([5.5, np.pi], [("with //", [5, np.pi])]), "what you get with //"),
        (900, feedback.Key(919.35, [("with no prior", 900)]), "can get this with no prior"),
    ],
)
def test_unrounded_mistake_is_not_reported_as_rounded(answer, key, expected):
    problem = get_problem(answer, key)
    assert expected in problem.text and not problem.needs_more_digits
