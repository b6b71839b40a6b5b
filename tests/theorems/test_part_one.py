"""One test for each theorem of chapters 1 to 6, named for its label."""

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, special, stats

import bayeslib as bl
from tests.cases import KNOWN_MEAN, KNOWN_VARIANCE, MIDGES, A, B, C

from .oracle import (
    MUS,
    VARIANCES,
    PosteriorGrid,
    approx_relative,
    compute_integral,
    make_conjugate_grid,
    normalize_kernel,
)

a, x, alpha, beta, kappa = sp.symbols("a x alpha beta kappa", positive=True)
b, mu, mu_0 = sp.symbols("b mu mu_0", real=True)


@pytest.fixture(params=[A, B, C], ids="ABC", scope="module")
def posterior_and_grid(request):
    """The midges' posterior under one prior: by the conjugate update, and by quadrature."""
    return request.param.update(MIDGES), make_conjugate_grid(request.param)


def test_thm_kernel():
    kernel, normal = -a * mu**2 / 2 + b * mu, -((mu - b / a) ** 2) / (2 / a)
    assert sp.expand(kernel - normal) == b**2 / (2 * a)


def test_thm_gaussian_integral():
    value = sp.integrate(sp.exp(-a * mu**2 / 2 + b * mu), (mu, -sp.oo, sp.oo), conds="none")
    assert sp.simplify(value.rewrite(sp.erf) - sp.sqrt(2 * sp.pi / a) * sp.exp(b**2 / (2 * a))) == 0


def compute_known_variance_posterior():
    return normalize_kernel(
        lambda m: stats.norm.pdf(m, 1.9, 0.3) * stats.norm.pdf(MIDGES, m, 0.1).prod(), 1, 3
    )


def test_thm_known_variance():
    density = compute_known_variance_posterior()
    assert KNOWN_VARIANCE.update(MIDGES).mu.pdf(MUS) == approx_relative(density(MUS))


def test_thm_known_variance_predictive():
    posterior = compute_known_variance_posterior()
    density = compute_integral(lambda m: stats.norm.pdf(2.0, m, 0.1) * posterior(m), 1, 3)
    assert KNOWN_VARIANCE.update(MIDGES).predictive.pdf(2.0) == approx_relative(density)


def test_thm_gamma_integral():
    for shape, scale in [(0.5, 3), (4.25, 0.3)]:
        value = compute_integral(lambda v, a=shape, b=scale: v ** -(a + 1) * np.exp(-b / v), 0)
        assert value == approx_relative(special.gamma(shape) / scale**shape)
    assert sp.limit(x * (sp.exp(-beta / x) / x), x, sp.oo) == 1  # at shape 0 the tail is 1/x


def test_thm_precision():
    def gamma_pdf(precision):
        return 3**2.5 / special.gamma(2.5) * precision**1.5 * np.exp(-3 * precision)

    expected = compute_integral(gamma_pdf, 0, 0.7)
    assert bl.InverseGamma(alpha=2.5, beta=3).sf(1 / 0.7) == approx_relative(expected)


def compute_inverse_gamma_moments(shape, scale):
    density = normalize_kernel(lambda v: v ** -(shape + 1) * np.exp(-scale / v), 0, np.inf)
    mean = compute_integral(lambda v: v * density(v), 0)
    return mean, compute_integral(lambda v: (v - mean) ** 2 * density(v), 0)


def test_thm_ig_moments():
    distribution = bl.InverseGamma(alpha=4.25, beta=3)
    actual = (distribution.mean(), distribution.var())
    assert actual == approx_relative(compute_inverse_gamma_moments(4.25, 3))
    [mode] = sp.solve(sp.diff(-(alpha + 1) * sp.log(x) - beta / x, x), x)
    assert distribution.mode() == approx_relative(float(mode.subs({alpha: 4.25, beta: 3})))


def test_thm_ig_from_moments():
    distribution = bl.InverseGamma.from_moments(mean=2, variance=1.5)
    actual = compute_inverse_gamma_moments(distribution.alpha, distribution.beta)
    assert actual == approx_relative((2, 1.5))


def test_thm_known_mean():
    def sigma2_kernel(v):
        return stats.invgamma.pdf(v, 18, scale=0.34) * stats.norm.pdf(MIDGES, 1.8, v**0.5).prod()

    density = normalize_kernel(sigma2_kernel, 1e-3, 0.3)
    assert KNOWN_MEAN.update(MIDGES).sigma2.pdf(VARIANCES) == approx_relative(density(VARIANCES))


@pytest.mark.parametrize("n", [1, 2, 5])
def test_thm_two_squares(n):
    y = sp.symbols(f"y:{n}", real=True)
    ybar, kappa_n = sum(y) / n, kappa + n
    mu_n, S = (kappa * mu_0 + n * ybar) / kappa_n, sum((v - ybar) ** 2 for v in y)
    left = sum((v - mu) ** 2 for v in y) + kappa * (mu - mu_0) ** 2
    right = kappa_n * (mu - mu_n) ** 2 + S + kappa * n / kappa_n * (ybar - mu_0) ** 2
    assert sp.cancel(left - right) == 0


def test_thm_joint_posterior(posterior_and_grid):
    posterior, grid = posterior_and_grid
    point = MUS, VARIANCES[:, None]
    assert posterior.pdf(*point) == approx_relative(grid.pdf(*point))


def test_thm_conditional_mean(posterior_and_grid):
    posterior, grid = posterior_and_grid
    density = normalize_kernel(lambda m: grid.unnormalized_pdf(m, 0.03), 1, 3)
    assert posterior.mu_given(0.03).pdf(MUS) == approx_relative(density(MUS))


def test_thm_variance_marginal(posterior_and_grid):
    posterior, grid = posterior_and_grid
    assert posterior.sigma2.pdf(VARIANCES) == approx_relative(grid.sigma2_pdf(VARIANCES))


def test_thm_t_marginal(posterior_and_grid):
    posterior, grid = posterior_and_grid
    assert posterior.mu.pdf(MUS) == approx_relative(grid.mu_pdf(MUS))


def test_thm_t_mixture():
    variance, k = stats.invgamma(2.5, scale=4), 0.3
    claimed = bl.StudentT(df=5, loc=1, scale=np.sqrt(k * 4 / 2.5))
    mixture = compute_integral(
        lambda v: stats.norm.pdf(2.2, 1, np.sqrt(k * v)) * variance.pdf(v), 0
    )
    assert claimed.pdf(2.2) == approx_relative(mixture)
    second_moment = compute_integral(lambda z: (z - 1) ** 2 * claimed.pdf(z))
    assert claimed.var() == approx_relative(second_moment)


def test_thm_t_limit():
    assert sp.limit(-(a + 1) / 2 * sp.log(1 + x**2 / a), a, sp.oo) == -(x**2) / 2


def test_thm_two_stage():
    """The density of (g, z), times the Jacobian of the transformation, is the joint kernel."""
    g, z = beta / x, (mu - mu_0) * sp.sqrt(kappa / x)
    jacobian = sp.Matrix([g, z]).jacobian([x, mu]).det()
    density = g ** (alpha - 1) * sp.exp(-g - z**2 / 2) * -jacobian
    kernel = x ** -(alpha + sp.S(3) / 2) * sp.exp(-(2 * beta + kappa * (mu - mu_0) ** 2) / (2 * x))
    assert sp.simplify(density / kernel).free_symbols == {alpha, beta, kappa}


def test_thm_monte_carlo():
    """Enumerate every outcome of three draws from a two-point distribution."""
    q = sp.Symbol("q")
    pmf = {sp.Rational(k, 3): sp.binomial(3, k) * q**k * (1 - q) ** (3 - k) for k in range(4)}
    mean = sum(h * probability for h, probability in pmf.items())
    variance = sum((h - q) ** 2 * probability for h, probability in pmf.items())
    assert sp.expand(mean) == q
    assert sp.expand(variance - q * (1 - q) / 3) == 0


def test_thm_predictive(posterior_and_grid):
    posterior, grid = posterior_and_grid
    for y_new in [1.5, 2.1]:
        density = grid.mean(stats.norm.pdf(y_new, grid.mu, np.sqrt(grid.sigma2)))
        assert posterior.predictive.pdf(y_new) == approx_relative(density)


def test_thm_sequential():
    two_step_grid = make_conjugate_grid(C.update(MIDGES[::2]), MIDGES[1::2])
    assert two_step_grid.mu_pdf(MUS) == approx_relative(make_conjugate_grid(C).mu_pdf(MUS))


def test_thm_units():
    u, v = -25.4, 7
    posterior = C.update(MIDGES)
    prior = bl.NormalInverseGamma(
        loc=u * C.loc + v, kappa=C.kappa, alpha=C.alpha, beta=u**2 * C.beta
    )
    claimed = bl.NormalInverseGamma(
        loc=u * posterior.loc + v,
        kappa=posterior.kappa,
        alpha=posterior.alpha,
        beta=u**2 * posterior.beta,
    )
    grid = make_conjugate_grid(prior, u * MIDGES + v)
    point = u * MUS + v, u**2 * 0.03
    assert claimed.pdf(*point) == approx_relative(grid.pdf(*point))


def test_joint_and_marginal_modes_match_numerical_optimization(posterior_and_grid):
    posterior, grid = posterior_and_grid

    def negative_joint_logpdf(point):
        return -np.log(grid.unnormalized_pdf(*point))

    def negative_marginal_pdf(sigma2):
        return -grid.sigma2_pdf(np.array([sigma2]))[0]

    joint_mode = optimize.fmin(
        negative_joint_logpdf, [1.75, 0.02], xtol=1e-9, ftol=1e-13, disp=False
    )
    marginal_mode = optimize.fminbound(negative_marginal_pdf, 0.005, 0.1, xtol=1e-10)
    assert posterior.mode() == approx_relative(joint_mode, rel=1e-5)
    assert posterior.sigma2.mode() == approx_relative(marginal_mode, rel=1e-5)


def assert_densities_differ(actual, expected, rel):
    """Assert a relative difference above `rel` at some point. NaN would differ from anything."""
    assert np.isfinite([actual, expected]).all()
    assert actual != approx_relative(expected, rel)


class TestOldSlidesErrors:
    """The four errors in the course's old slides fail the checks that the theorems pass."""

    n, S = len(MIDGES), 9 * MIDGES.var()

    @pytest.mark.parametrize("prior", [A, C])
    def test_variance_posterior_holds_only_for_a_flat_prior_on_mu(self, prior):
        slides = stats.invgamma(prior.alpha + self.n / 2 - 0.5, scale=prior.beta + self.S / 2)
        exact_density = make_conjugate_grid(prior).sigma2_pdf(VARIANCES)
        assert_densities_differ(slides.pdf(VARIANCES), exact_density, rel=0.1)
        flat_grid = PosteriorGrid(
            lambda _, v: stats.invgamma.logpdf(v, prior.alpha, scale=prior.beta)
        )
        assert slides.pdf(VARIANCES) == approx_relative(flat_grid.sigma2_pdf(VARIANCES))

    def test_mean_posterior_is_not_centred_on_the_prior_mean(self):
        slides = stats.t(10, A.loc, np.sqrt(2 * A.beta / (10 * (A.kappa + self.n))))
        assert slides.interval(0.95) == pytest.approx((1.878, 1.922), abs=5e-4)
        assert_densities_differ(slides.pdf(MUS), make_conjugate_grid(A).mu_pdf(MUS), rel=0.5)

    def test_mean_posterior_is_not_a_noncentral_t(self):
        t = A.update(MIDGES).mu
        slides = stats.nct(t.df, t.loc / t.scale, scale=t.scale)
        assert_densities_differ(slides.pdf(MUS), make_conjugate_grid(A).mu_pdf(MUS), rel=0.5)

    def test_gamma_integral_diverges_with_the_wrong_sign(self):
        power = sp.Rational(11, 2)
        assert sp.integrate(x ** (power - 1) * sp.exp(-x), (x, 0, sp.oo)) == sp.gamma(power)
        assert sp.integrate(x ** (-power - 1) * sp.exp(-1), (x, 0, 1)) == sp.oo  # a lower bound
