"""Time bayeslib against its peers: ``python -m benchmarks.library``.

Each pair of calls is first checked to give the same result. The two are then timed alternately,
and the best of seven rounds is reported. The peers are listed in ``benchmarks/requirements.txt``.
"""

import platform
import subprocess
import sys
import timeit
import tracemalloc
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import statsmodels.api as sm
from conjugate import distributions as peer_distributions
from conjugate import models as peer_models
from scipy import optimize, stats

import bayeslib as bl

type Call = Callable[[], Any]

ROUND_COUNT = 7
ROUND_SECONDS = 0.05  # a fast call is repeated for about this long in each round
MONTE_CARLO_TOLERANCE = 5e-3  # for the mean of 1e6 draws
CONJUGATE_MODELS = "conjugate-models"

rng = np.random.default_rng(0)
PRIOR = bl.NormalInverseGamma(loc=1.5, kappa=5, alpha=3, beta=0.02)
PEER_PRIOR = peer_distributions.NormalInverseGamma(mu=1.5, nu=5, alpha=3, beta=0.02)
LARGE_SAMPLE = rng.normal(1.8, 0.1, 10**7)


class Comparison(NamedTuple):
    """One task done by bayeslib and by a peer. The results must agree to ``relative_tolerance``."""

    task: str
    peer_name: str
    bayeslib_call: Call
    peer_call: Call
    relative_tolerance: float = 1e-5


def update_peer_prior(data: Any) -> Any:
    y = np.asarray(data, dtype=float)
    total, squares = y.sum(axis=-1), (y**2).sum(axis=-1)
    return peer_models.normal(x_total=total, x2_total=squares, n=y.shape[-1], prior=PEER_PRIOR)


def compute_peer_interval(y: Any) -> Any:
    posterior = update_peer_prior(y)
    scale = np.sqrt(posterior.beta / (posterior.alpha * posterior.nu))
    mu = peer_distributions.StudentT(mu=posterior.mu, sigma=scale, nu=2 * posterior.alpha)
    return mu.dist.interval(0.95)


def find_scipy_hdi(distribution: Any) -> Any:
    """Return the shortest 95% interval of a frozen ``distribution``, by minimising its width."""

    def compute_width(tail: float) -> float:
        return distribution.ppf(tail + 0.95) - distribution.ppf(tail)

    tail = optimize.minimize_scalar(compute_width, bounds=(0, 0.05), options={"xatol": 1e-8}).x
    return distribution.ppf(tail), distribution.ppf(tail + 0.95)


def find_scipy_shape(lower: float, upper: float) -> float:
    """Return the shape of the inverse gamma whose 95% interval is (``lower``, ``upper``)."""

    def compute_residual(alpha: float) -> float:
        unit_lower, unit_upper = stats.invgamma.interval(0.95, alpha)
        return unit_upper / unit_lower - upper / lower

    return optimize.brentq(compute_residual, 0.1, 1000)


def import_in_subprocess(module: str) -> int:
    return subprocess.run([sys.executable, "-c", f"import {module}"], check=True).returncode


def make_regression_data(n: int, p: int) -> tuple[Any, Any]:
    X = np.column_stack([np.ones(n), rng.normal(50, 10, (n, p - 1))])
    return X, X @ rng.uniform(1, 2, p) + rng.normal(size=n)


def generate_main_comparisons() -> Iterator[Comparison]:
    small_sample, many_samples = rng.normal(1.8, 0.1, 10), rng.normal(1.8, 0.1, (100_000, 10))
    posterior, peer_posterior = PRIOR.update(small_sample), update_peer_prior(small_sample)
    yield Comparison(
        "import, in a new process",
        CONJUGATE_MODELS,
        partial(import_in_subprocess, "bayeslib"),
        partial(import_in_subprocess, "conjugate.models"),
    )
    yield Comparison(
        "update on 10 values, 95% interval",
        CONJUGATE_MODELS,
        lambda: PRIOR.update(small_sample).mu.interval(0.95),
        partial(compute_peer_interval, small_sample),
    )
    yield Comparison(
        "update on 1e7 values",
        CONJUGATE_MODELS,
        lambda: PRIOR.update(LARGE_SAMPLE).beta,
        lambda: update_peer_prior(LARGE_SAMPLE).beta,
    )
    yield Comparison(
        "100,000 sets of 10, with intervals",
        CONJUGATE_MODELS,
        lambda: PRIOR.update(bl.Summary.of(many_samples, axis=1)).mu.interval(0.95),
        partial(compute_peer_interval, many_samples),
    )
    yield Comparison(
        "1e6 joint draws",
        CONJUGATE_MODELS,
        lambda: np.mean(posterior.rvs(10**6, rng)[0]),
        lambda: peer_posterior.sample_mean(10**6, return_variance=True, random_state=rng)[0].mean(),
        MONTE_CARLO_TOLERANCE,
    )

    scipy_joint = stats.normal_inverse_gamma(
        posterior.loc, posterior.kappa, posterior.alpha, posterior.beta
    )
    mu, sigma2 = np.linspace(1.4, 2, 500), np.linspace(0.005, 0.1, 500)
    grids = {
        "two axes": (mu, sigma2[:, None]),
        "a meshgrid": np.meshgrid(mu, sigma2),
        "scattered points": posterior.rvs((500, 500), rng),
    }
    for grid_name, grid in grids.items():
        yield Comparison(
            f"joint log density, 500 × 500, from {grid_name}",
            "scipy.stats",
            partial(posterior.logpdf, *grid),
            partial(scipy_joint.logpdf, *grid),
        )
    yield Comparison(
        "inverse-gamma HDI",
        "minimised width",
        posterior.sigma2.hdi,
        partial(find_scipy_hdi, posterior.sigma2.to_scipy()),
    )


def generate_update_comparisons() -> Iterator[Comparison]:
    def compute_beta(data: Any) -> Any:
        return PRIOR.update(data).beta

    def compute_peer_beta(data: Any) -> float:
        return update_peer_prior(data).beta

    small_sample, medium_sample = LARGE_SAMPLE[:10], LARGE_SAMPLE[:100_000]
    samples = {
        "10 values": small_sample,
        "a list of 1e5": medium_sample.tolist(),
        "a Series of 1e5": pd.Series(medium_sample),
        "1e5 Decimals": list(map(Decimal, medium_sample)),
        "1e7 integers": (100 * LARGE_SAMPLE).astype(int),
    }
    for sample_name, data in samples.items():
        yield Comparison(
            f"update alone, {sample_name}",
            CONJUGATE_MODELS,
            partial(compute_beta, data),
            partial(compute_peer_beta, data),
        )

    loc = np.full(10, PRIOR.loc)
    shape_matrix = PRIOR.beta / PRIOR.alpha * (np.eye(10) + 1 / PRIOR.kappa)
    yield Comparison(
        "log evidence, 10 values",
        "scipy.stats",
        partial(PRIOR.log_evidence, small_sample),
        partial(stats.multivariate_t.logpdf, small_sample, loc, shape_matrix, 2 * PRIOR.alpha),
    )
    yield Comparison(
        "inverse gamma from an interval",
        "root of scipy.stats",
        lambda: bl.InverseGamma.from_interval(1, 4).alpha,
        partial(find_scipy_shape, 1, 4),
    )


def generate_regression_comparisons() -> Iterator[Comparison]:
    def compute_intervals(X: Any, y: Any) -> Any:
        posterior = bl.Regression.reference(X.shape[1]).update(X, y)
        return np.column_stack(posterior.coefficients.interval())

    def compute_peer_intervals(X: Any, y: Any) -> Any:
        return sm.OLS(y, X).fit().conf_int()

    for n, p in [(30, 3), (5000, 8), (10**6, 20), (20_000, 200)]:
        X, y = make_regression_data(n, p)
        data_by_format = {"arrays": (X, y), "pandas": (pd.DataFrame(X), pd.Series(y))}
        for format_name, data in data_by_format.items():
            yield Comparison(
                f"regression with intervals, {n:,} × {p}, {format_name}",
                "statsmodels",
                partial(compute_intervals, *data),
                partial(compute_peer_intervals, *data),
            )


def generate_method_comparisons() -> Iterator[Comparison]:
    def compute_mean_of_draws(distribution: Any) -> float:
        return distribution.rvs(10**6, rng).mean()

    probabilities_by_size: dict[str, Any] = {"1": 0.3, "1e5": rng.random(10**5)}
    for distribution in [bl.Normal(loc=1.5, scale=0.1), PRIOR.mu, PRIOR.sigma2, PRIOR.sigma]:
        class_name, frozen = type(distribution).__name__, distribution.to_scipy()
        for method in ["pdf", "cdf", "ppf"]:
            for size, q in probabilities_by_size.items():
                argument = q if method == "ppf" else distribution.ppf(q)
                yield Comparison(
                    f"{class_name}.{method}, {size}",
                    "frozen scipy.stats",
                    partial(getattr(distribution, method), argument),
                    partial(getattr(frozen, method), argument),
                )
        yield Comparison(
            f"{class_name}.rvs, 1e6",
            "frozen scipy.stats",
            partial(compute_mean_of_draws, distribution),
            partial(compute_mean_of_draws, frozen),
            MONTE_CARLO_TOLERANCE,
        )


def measure_peak_bytes(call: Call) -> int:
    tracemalloc.start()
    call()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak_bytes


def measure_best_seconds(*calls: Call) -> list[float]:
    """Return the best time of each call. They alternate, so that load affects them equally."""
    repeat_counts = [max(1, int(ROUND_SECONDS / timeit.timeit(call, number=1))) for call in calls]
    rounds = [
        [
            timeit.timeit(call, number=count) / count
            for call, count in zip(calls, repeat_counts, strict=True)
        ]
        for _ in range(ROUND_COUNT)
    ]
    return np.min(rounds, axis=0).tolist()


def format_duration(seconds: float) -> str:
    return f"{seconds * 1e6:.3g} µs" if seconds < 999e-6 else f"{round(seconds * 1e3, 1):g} ms"


def print_table(comparisons: Iterator[Comparison]) -> None:
    """Check and time each comparison, and print a Markdown table of the times."""
    print("\n| task | peer | bayeslib | peer's time | ratio |\n|---|---|--:|--:|--:|")
    for task, peer_name, bayeslib_call, peer_call, tolerance in comparisons:
        np.testing.assert_allclose(bayeslib_call(), peer_call(), rtol=tolerance, err_msg=task)
        seconds, peer_seconds = measure_best_seconds(bayeslib_call, peer_call)
        durations = f"{format_duration(seconds)} | {format_duration(peer_seconds)}"
        print(f"| {task} | {peer_name} | {durations} | {peer_seconds / seconds:.1f}× |")


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print_table(generate_main_comparisons())
    print_table(generate_update_comparisons())
    print_table(generate_regression_comparisons())
    print_table(generate_method_comparisons())

    peak_bytes = measure_peak_bytes(partial(PRIOR.update, LARGE_SAMPLE))
    print(f"\nExtra memory on 1e7 values: {peak_bytes / LARGE_SAMPLE.nbytes:.2%}")
    X, y = make_regression_data(10**6, 20)
    peak_bytes = measure_peak_bytes(partial(bl.Regression.reference(20).update, X, y))
    print(f"Extra memory on a regression of 1e6 × 20: {peak_bytes / X.nbytes:.2%}")


if __name__ == "__main__":
    main()
