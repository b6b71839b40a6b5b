"""The HTML and SVG that `bayeslib.sliders` renders."""

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy import stats

import bayeslib as bl
from bayeslib import plots, sliders


def test_slider_renders_static_marks_once():
    def make_frame(value):
        static_marks = sliders.dots([0], [0], "prior", "still")
        return static_marks + sliders.dots([value], [value], "posterior", "moving"), f"at {value}"

    slider = sliders.Slider(
        make_frame, [1, 2, 4], start=2, name="v", xlabel="x", alt="a", ylim=(0, 4)
    )
    groups = BeautifulSoup(slider._repr_html_(), "html.parser").select("g")
    assert len(groups) == 4
    assert [g.path["d"] for g in groups if not g.has_attr("style")] == ["m0 1000h0", "m500 500h0"]


def test_slider_curve_is_pdf_with_shaded_interval():
    x = np.linspace(-5, 5, 11)
    line, area = sliders.curve(bl.Normal(loc=1, scale=2), x, "prior", shade=0.5)
    assert (line.label, line.kind, area.kind) == ("prior", "line", "area")
    assert line.y == pytest.approx(stats.norm.pdf(x, 1, 2))
    assert area.y == pytest.approx(stats.norm.pdf(area.x, 1, 2))
    assert area.x[[0, -1]] == pytest.approx(stats.norm.interval(0.5, 1, 2))


def test_slider_renders_paths_ticks_and_readouts():
    def make_frame(height):
        return [sliders.Mark([10, 20, 30], [0, height, 0], "prior", "peak", "area")], f"at {height}"

    slider = sliders.Slider(make_frame, [10, 20], name="v", xlabel="x", alt="a")
    page = BeautifulSoup(slider._repr_html_(), "html.parser")
    assert [g.path["d"] for g in page.select("g")] == [
        f"m0 1000 0 0 500 -{rise} 500 {rise} 0 0" for rise in (476, 952)
    ]
    ticks = [(tick.text, tick["style"]) for tick in page.select(".bl-x")]
    assert ticks == [(str(x), f"left:{5 * (x - 10)}.00%") for x in range(10, 31, 5)]
    assert [page.input[name] for name in ("min", "max", "value")] == ["0", "1", "0"]
    readouts = [
        (readout.text, readout.has_attr("style")) for readout in page.select(".bl-readout div")
    ]
    assert readouts == [("v = 10 at 10", False), ("v = 20 at 20", True)]


def test_slider_dash_pattern_matches_plot_style():
    def make_frame(height):
        return [
            sliders.Mark([0, 50], [0, height], role, role) for role in ("prior", "posterior")
        ], ""

    slider = sliders.Slider(make_frame, [1, 2], name="v", xlabel="x", alt="a")
    page = BeautifulSoup(slider._repr_html_(), "html.parser")
    prior, posterior = (path["stroke-dasharray"] for path in page.select("g path")[:2])
    dash, gap = map(float, prior.split())
    expected_dash, expected_gap = plots.style("prior")["linestyle"][1]
    assert dash / gap == pytest.approx(expected_dash / expected_gap) and posterior == "none"
    assert [tick.text for tick in page.select(".bl-x")] == ["0", "10", "20", "30", "40", "50"]
