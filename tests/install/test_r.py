"""The appendix for readers who use R, run in R."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats

import bayeslib as bl
from coursetools import CHAPTERS

PAGE = (CHAPTERS / "in-r.md").read_text(encoding="utf-8")
CODE = "".join(re.findall(r"(?s)```r\n(.*?)```", PAGE))


def run_r(code):
    assert shutil.which("Rscript"), "this needs R; see docs/building.md"
    process = subprocess.run(
        ["Rscript", "--vanilla", "-"], input=code, text=True, capture_output=True
    )
    assert (process.returncode, process.stderr) == (0, "")
    return [line.rstrip() for line in process.stdout.splitlines()]


def test_r_output_matches_page():
    assert run_r(CODE) == re.findall(r"(?m)^#> (.*)", CODE)


def test_the_page_shows_the_reference_values():
    intervals = re.findall(r"(?m)^#> (?:\[1\]|[a-z_]+) +(\S+) (\S+)$", CODE)
    known = [(1.740677, 1.870542)]
    prior_a = [(1.726778, 1.901222), np.sqrt([0.00748126, 0.0471947]), (1.524716, 2.103284)]
    prior_c = [(1.594563, 1.796865), np.sqrt([0.0172052, 0.0755242]), (1.303959, 2.087470)]
    expected = np.array([*known, *prior_a, *prior_c])
    assert np.array(intervals[:7], dtype=float) == pytest.approx(expected, abs=5e-5)


def test_r_functions_match_bayeslib_on_other_data():
    path = bl.datasets.path("michelson").as_posix()
    last_line = run_r(f"""{CODE}
        y <- 299000 + rev(read.csv("{path}"))[[1]]
        prior <- list(mu = 299700, kappa = 3, alpha = 2, beta = 9000)
        cat(format(t(intervals(update_normal(prior, y))), digits = 14), "\\n")""")[-1]
    prior = bl.NormalInverseGamma(loc=299700, kappa=3, alpha=2, beta=9000)
    posterior = prior.update(299000 + np.ravel(bl.datasets.michelson()))
    expected = [
        distribution.interval(0.95)
        for distribution in (posterior.mu, posterior.sigma, posterior.predictive)
    ]
    assert [float(end) for end in last_line.split()] == pytest.approx(np.ravel(expected), rel=1e-9)


def test_the_table_of_distributions_agrees_with_scipy():
    parameters = (
        "m = 1.2; v = 2.5; nu = 7; c = 0.6; alpha = 3.5; beta = 1.7; a = 2.2; b = 4.1; n = 9"
    )
    densities = [
        stats.norm(1.2, 2.5**0.5),
        stats.t(7, 1.2, 0.6),
        stats.invgamma(3.5, scale=1.7),
        stats.gamma(3.5, scale=1 / 1.7),
        stats.beta(2.2, 4.1),
    ]
    counts = [
        stats.binom(9, 0.3),
        stats.betabinom(9, 2.2, 4.1),
        stats.poisson(1.4),
        stats.nbinom(3.5, 1.7 / 2.7),
    ]
    expected = [
        *(distribution.pdf(0.4) for distribution in densities),
        *(distribution.pmf(3) for distribution in counts),
    ]
    calls = re.findall(r"(?m)^\|.*\| `(.*)` \|$", PAGE)
    points = [0.4] * len(densities) + [3] * len(counts)
    lines = [f'x = {x}; cat({call}, "\\n")' for x, call in zip(points, calls, strict=True)]
    output_lines = run_r("\n".join([parameters, "theta = 0.3; lambda = 1.4", *lines, ""]))
    assert [float(line) for line in output_lines] == pytest.approx(expected, rel=1e-6)
