"""Chapter 18's theorems. The chapter checks its own draws against exact results, under nbval."""

import numpy as np
import pytest
from scipy import stats

from .oracle import approx_relative, compute_integral, normalize_kernel


@pytest.mark.parametrize("tau", [0.01, 1, 40])
def test_thm_leapfrog(tau):
    """The integrator is stable for a step below 2τ, and diverges for a step above it."""

    def log_density(theta):
        return -((theta / tau) ** 2) / 2

    def simulate_trajectory(step):
        """Return 200 successive positions, in units of τ."""
        theta, v = np.random.default_rng(0).normal(size=2) * [tau, 1]
        positions = []
        for _ in range(200):
            # A central difference is exact for a quadratic.
            gradient = (log_density(theta + tau) - log_density(theta - tau)) / (2 * tau)
            v += step * gradient
            theta += step * v
            positions.append(theta / tau)
        return np.array(positions)

    for relative_step in (0.1, 1, 1.98):
        assert abs(simulate_trajectory(relative_step * tau)).max() < 20
    divergent = simulate_trajectory(2.001 * tau)
    assert abs(divergent[-1]) > 1e4
    assert all(divergent[101:] / divergent[100:-1] < -1)


@pytest.mark.parametrize("tau", [0.3, 5, 40])
def test_thm_non_centred(tau):
    """The posterior of z is the centred model's posterior of θ, in units of τ."""
    mu, y, sigma = 8, 28, 15

    def theta_kernel(theta):
        return stats.norm.pdf(theta, mu, tau) * stats.norm.pdf(y, theta, sigma)

    def z_kernel(z):
        return stats.norm.pdf(z) * stats.norm.pdf(y, mu + tau * z, sigma)

    theta_pdf = normalize_kernel(theta_kernel, mu - 12 * tau, mu + 12 * tau)
    z_pdf = normalize_kernel(z_kernel, -12, 12)
    points = np.array([-0.4, 0.2, 1.1])
    assert z_pdf(points) == approx_relative(tau * theta_pdf(mu + tau * points))
    mean = compute_integral(lambda z: z * z_pdf(z), -12, 12)
    claimed = stats.norm(mean, sigma / np.hypot(sigma, tau))
    assert z_pdf(points) == approx_relative(claimed.pdf(points))
