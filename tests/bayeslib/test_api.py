"""The examples on the API page, run as a reader would paste them."""

import doctest
import inspect
import pkgutil
import re
import textwrap

import pytest

import bayeslib as bl
from bayeslib import feedback
from coursetools import CHAPTERS

API_PAGE = (CHAPTERS / "api.md").read_text(encoding="utf-8")
DOCUMENTED_NAMES = re.findall(r"\.\. auto\w+:: ([\w.]+)", API_PAGE)
# doctest skips what a package imports from its own modules, so those names are listed separately.
SLIDER_NAMES = [f"bayeslib.sliders.{name}" for name in bl.sliders.__all__]
DOCTESTS = {
    test.name: test
    for name in [*DOCUMENTED_NAMES, *SLIDER_NAMES]
    for test in doctest.DocTestFinder().find(pkgutil.resolve_name(name), name, globs={})
    if test.examples
}


@pytest.mark.parametrize(
    "model", [bl.KnownVariance, bl.KnownMean, bl.NormalInverseGamma, bl.Regression]
)
def test_model_example_prints_its_commented_output(model, capsys):
    code = textwrap.dedent(inspect.getdoc(model).partition("::\n")[2])
    exec(code, {})
    printed, _, table = capsys.readouterr().out.partition("unknown ")
    assert printed.splitlines() == re.findall(r"  # (.*)", code) and "95% interval" in table
    directive = API_PAGE.partition(f".{model.__name__}\n")[2].partition("\n\n")[0]
    for method in ("update", "predictive", "log_evidence", "summary"):
        assert f".{method}" in code and method in directive


def test_api_page_lists_every_exported_name():
    exported = {f"{module.__name__}.{name}" for module in (bl, feedback) for name in module.__all__}
    assert exported <= set(DOCUMENTED_NAMES)


@pytest.mark.parametrize("prefix", ["bayeslib.Normal", "bayeslib.sliders", "bayeslib.feedback"])
def test_doctests_are_collected(prefix):
    """With none collected, the next test would be skipped and could not fail."""
    assert any(f"{name}.".startswith(f"{prefix}.") for name in DOCTESTS)


@pytest.mark.parametrize("name", DOCTESTS)
def test_doctest_needs_only_its_own_imports(name):
    results = doctest.DocTestRunner().run(DOCTESTS[name])
    assert results.attempted > 0 and results.failed == 0
