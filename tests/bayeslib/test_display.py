"""Text, HTML and LaTeX representations, and import cost."""

import subprocess
import sys

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import stats

import bayeslib as bl
from bayeslib import sliders
from tests.cases import MIDGES, REFERENCE, A


def test_import_does_not_load_heavy_dependencies():
    code = "import sys, bayeslib; print({'matplotlib', 'scipy.stats', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_model_renders_as_latex_and_summary_table():
    posterior = A.update(MIDGES)
    assert r"\mathrm{N}(1.814,\ \sigma^2/10)" in posterior._repr_latex_()
    assert posterior.summary().rows[0] == ("μ", "1.814", "1.814", "0.04377", "(1.727, 1.901)")


def test_interval_endpoints_stay_distinct_at_large_offset():
    assert REFERENCE.update(MIDGES + 1e9).summary().rows[0][-1] == "(1000000001.7, 1000000001.9)"


def test_html_in_slider_and_table_text_is_escaped():
    text = '<img src=x onerror="alert(1)">'
    marks = sliders.dots([0, 1], [0, 1], "prior", text)
    slider = sliders.Slider(lambda _: (marks, text), [1, 2], name=text, xlabel=text, alt=text)
    for value in [slider, bl.Table([text], [[text]])]:
        page = BeautifulSoup(value._repr_html_(), "html.parser")
        assert page.img is None and text in page.text


def test_summary_includes_sigma_and_requested_probability():
    table = A.update(MIDGES).summary(0.5)
    low, high = np.sqrt(stats.invgamma.interval(0.5, 5, scale=0.07662))
    assert [row[0] for row in table.rows] == ["μ", "σ²", "σ", "next value"]
    assert (table.header[-1], table.rows[2][-1]) == ("50% interval", f"({low:.4g}, {high:.4g})")
    assert table.rows[1][1:3] == ("0.01916", "0.0164")


@pytest.mark.parametrize(
    "value, tex",
    [
        (bl.Normal(loc=1, scale=2e-9), r"\mathrm{N}(1,\ (2 \times 10^{-9})^2)"),
        (bl.StudentT(df=3, loc=1, scale=2), r"t_{3}(1,\ 2)"),
        (bl.RootInverseGamma(alpha=3, beta=2), r"\sqrt{\mathrm{IG}(3,\ 2)}"),
        (bl.Summary(n=3, mean=1, sd=2), r"n = 3,\quad \bar y = 1,\quad s^2 = 4"),
        (bl.KnownVariance.reference(2), r"\mu \sim \mathrm{N}(0,\ \infty^2),\quad \sigma^2 = 2"),
        (bl.KnownMean.reference(2), r"\mu = 2,\quad \sigma^2 \sim \mathrm{IG}(0,\ 0)"),
    ],
)
def test_latex_repr_shows_parameters(value, tex):
    assert value._repr_latex_() == rf"$\displaystyle {tex}$"


def test_mean_keeps_precision_at_large_offset():
    assert REFERENCE.update(MIDGES + 1e9).summary().rows[0][1:3] == ("1000000001.8",) * 2
    assert "123456789.5," in bl.KnownMean.reference(123456789.5)._repr_latex_()
