"""The Python evaluator and the page's evaluator agree with one table of cases."""

from pathlib import Path

import numpy as np
import pytest
import yaml

from coursetools.algebra.errors import EvaluationError
from coursetools.algebra.evaluator import get_point_scope
from coursetools.algebra.matrices import Matrix
from coursetools.algebra.scope import Variable
from coursetools.algebra.symbol_table import parse_symbol_table
from coursetools.algebra.syntax_tree import make_symbol
from coursetools.practice.typed_algebra import start_judge

TABLE = yaml.safe_load(Path(__file__).with_name("evaluation_cases.yml").read_text("utf-8"))
VALUES = TABLE["values"]


@pytest.fixture(scope="module")
def judge():
    with start_judge() as judge:
        yield judge


def assert_matches(actual, expected):
    if expected is None:
        assert actual is None
    else:
        assert np.shape(actual) == np.shape(expected)
        np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("tex, expected", TABLE["cases"].items())
def test_python_evaluator(tex, expected):
    table = parse_symbol_table(f"{', '.join(VALUES)}: real")
    bindings = {
        Variable(make_symbol(name)): Matrix(np.array(value, float)) if np.ndim(value) else value
        for name, value in VALUES.items()
    }
    tree = table.parse_tex(tex)
    try:
        with np.errstate(invalid="ignore"):
            result = get_point_scope(table, 0).evaluate_tree(tree, bindings)
    except EvaluationError:
        result = np.nan
    result = result.array if isinstance(result, Matrix) else result
    assert_matches(None if np.isnan(result).any() else result, expected)


@pytest.mark.parametrize("tex, expected", TABLE["cases"].items())
def test_javascript_evaluator(tex, expected, judge):
    question = {
        "symbols": [{"base": name, "patterns": [name]} for name in VALUES],
        "points": [{"values": list(VALUES.values())}],
    }
    text = judge.call_function("normalizeText", tex)
    result = judge.call_function("listReadings", text, question, {"varying": []})
    assert_matches(result["readings"][0]["values"][0], expected)
