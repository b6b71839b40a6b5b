"""The Matplotlib figures of `bayeslib.plots`."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

import bayeslib as bl
from bayeslib import plots
from tests.cases import MIDGES, A


@pytest.fixture
def ax():
    figure, ax = plt.subplots()
    yield ax
    plt.close(figure)


def test_density_plots_pdf_and_shades_interval(ax):
    assert plots.density(bl.Normal(loc=1, scale=2), shade=0.5, ax=ax) is ax
    x, y = ax.lines[0].get_data()
    assert y == pytest.approx(stats.norm.pdf(x, 1, 2))
    shaded = ax.collections[0].get_paths()[0].vertices[:, 0]
    assert (shaded.min(), shaded.max()) == pytest.approx(stats.norm.interval(0.5, 1, 2))


def test_cropped_histogram_is_normalised_by_all_values(ax):
    heights, edges, _ = plots.draws([1, 2, 3, 50], range=(0, 4), ax=ax).patches[0].get_data()
    assert heights @ np.diff(edges) == pytest.approx(0.75)


def test_joint_contours_enclose_mode(ax):
    posterior = A.update(MIDGES)
    assert (
        plots.joint(posterior, ax=ax)
        .collections[0]
        .get_paths()[-1]
        .contains_point(posterior.mode())
    )


def test_rug_separates_tied_values(ax):
    assert len(set(map(tuple, plots.rug(MIDGES, ax=ax).lines[0].get_xydata()))) == 9


def test_rug_stack_stays_inside_axes(ax):
    heights = plots.rug([5] * 60, ax=ax).lines[0].get_ydata()
    assert len(set(heights)) == 60 and 0 < heights.min() < heights.max() < 1


def test_matplotlib_keyword_aliases_are_accepted(ax):
    plots.density(A.mu, ls="--", c="red", lw=3, shade=0.5, ax=ax)
    plots.draws([1, 2], fc="red", ax=ax)
    line, bars = ax.lines[0], ax.patches[0]
    assert (line.get_linestyle(), line.get_color(), line.get_linewidth()) == ("--", "red", 3)
    assert bars.get_facecolor()[:3] == (1, 0, 0)


def test_joint_contour_levels_match_documentation(ax):
    posterior = A.update(MIDGES)
    density = stats.normal_inverse_gamma(
        posterior.loc, posterior.kappa, posterior.alpha, posterior.beta
    ).pdf
    contours = plots.joint(posterior, ax=ax).collections[0].get_paths()
    heights = [
        np.median(density(*contour.vertices.T)) / density(*posterior.mode()) for contour in contours
    ]
    assert heights == pytest.approx([0.01, 0.1, 0.3, 0.6, 0.9], rel=0.02)


def test_legend_requires_at_least_two_entries(ax):
    plots.density(A.mu, ax=ax)
    assert plots.label("wing (mm)", ax=ax).get_legend() is None
    plots.density(A.mu, role="prior", ax=ax)
    legend = plots.label("wing (mm)", ax=ax).get_legend()
    assert [text.get_text() for text in legend.get_texts()] == ["posterior", "prior"]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("wing (mm)", "density")


def test_default_grid_truncates_heavy_tails_around_peak(ax):
    x = plots.density(law=bl.StudentT(df=1, loc=100, scale=1), ax=ax).lines[0].get_xdata()
    assert x[[0, -1]] == pytest.approx([87, 113])  # six widths beyond the quartiles, 99 and 101


def test_rug_stacks_only_tied_values(ax):
    heights = plots.rug([1, 2, 2, 2, 3, 4], ax=ax).lines[0].get_ydata()
    assert stats.rankdata(heights, "dense").tolist() == [1, 1, 2, 3, 1, 1]
