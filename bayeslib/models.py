"""The three conjugate models. Each ``update`` is a theorem of the book, in the same symbols."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ._base.display import format_latex_number
from ._base.labels import reorder_by_labels
from ._base.model import Model
from ._base.record import define_record, guard_formula, match_labels, suppress_float_warnings
from ._base.types import Real, Seed, Size
from ._base.validation import (
    get_broadcast_shape,
    is_any_true,
    require_prior,
    validate_finite,
    validate_points,
    validate_positive,
)
from ._numerics import densities
from ._numerics.degenerate import correct_degenerate_update
from ._numerics.evidence import compute_log_evidence
from .distributions import InverseGamma, Normal, RootInverseGamma, StudentT
from .summary import Data, Summary, compute_statistics


@define_record
class KnownVariance(Model):
    """Normal data with known variance ``sigma2``, and a normal prior for ``mu`` (chapter 1).

    Examples
    --------
    ::

        import bayeslib as bl

        prior = bl.KnownVariance(mu=bl.Normal(loc=0, scale=1), sigma2=1)
        posterior = prior.update([1, 2, 5])
        print(posterior.mu)  # Normal(loc=2, scale=0.5)
        print(posterior.predictive.sf(2))  # 0.5
        print(round(prior.log_evidence([1, 2, 5]), 2))  # -10.45
        print(posterior.summary())
    """

    mu: Normal
    sigma2: Real

    def __post_init__(self) -> None:
        require_prior("mu", self.mu, Normal, "Normal(loc=..., scale=...)")
        self._set_parameters(mu=self.mu, sigma2=validate_positive("sigma2", self.sigma2))

    @classmethod
    def reference(cls, sigma2: Real) -> "KnownVariance":
        """The flat, improper prior for ``mu``. One observation makes it proper."""
        return cls(mu=Normal._create_unchecked(loc=0.0, scale=math.inf), sigma2=sigma2)

    @suppress_float_warnings
    @match_labels()
    def update(self, data: Data) -> "KnownVariance":
        r"""The posterior after ``data``, by :prf:ref:`thm-known-variance`.

        .. math:: \frac{1}{\tau_n^2} = \frac{1}{\tau_0^2} + \frac{n}{\sigma^2},\quad
                  \mu_n = \tau_n^2 \left(\frac{\mu_0}{\tau_0^2} + \frac{n\bar y}{\sigma^2}\right)
        """
        y = self._summarise_data(data)
        if not is_any_true(y.n > 0):
            return self
        n, ybar, sigma2 = y.n, y.mean, self.sigma2
        mu_0, tau_0 = self.mu.loc, self.mu.scale

        a = 1 / np.square(tau_0) + n / sigma2
        b = mu_0 / np.square(tau_0) + n * ybar / sigma2
        mu_n, tau_n = b / a, np.sqrt(1 / a)

        if is_any_true(validate_finite("the posterior precision", a) == 0):
            raise ValueError("data has an empty set, which leaves mu improper; leave that set out")
        return KnownVariance(mu=Normal(loc=mu_n, scale=tau_n), sigma2=sigma2)

    @suppress_float_warnings
    def pool(self, values: ArrayLike) -> Normal:
        r"""The posterior of ``mu`` when each of ``values`` has its own variance, in ``sigma2``.

        This combines studies, with the square of each one's standard error as its variance. It
        assumes that they all measure one true mean. If both are pandas Series, values and variances
        are paired by label, and otherwise by position. The result is a distribution:

        >>> import bayeslib as bl
        >>> bl.KnownVariance.reference([0.1**2, 0.2**2]).pool([1, 2]).mean()
        1.2

        .. math:: \frac{1}{\tau_n^2} = \frac{1}{\tau_0^2} + \sum_i \frac{1}{\sigma_i^2},\quad
                  \frac{\mu_n}{\tau_n^2} = \frac{\mu_0}{\tau_0^2} + \sum_i \frac{y_i}{\sigma_i^2}
        """
        values = reorder_by_labels("values", values, "sigma2", self._axis_labels)
        y, sigma2 = validate_finite("values", values), self.sigma2
        if np.ndim(y) != 1 or np.shape(y) != np.shape(sigma2) or not np.size(y):
            shapes = f"{np.shape(y)} and {np.shape(sigma2)}"
            raise ValueError(f"values and sigma2 must be lists of one length, not {shapes}")
        mu_0, tau_0 = self.mu.loc, self.mu.scale

        a = 1 / np.square(tau_0) + np.sum(1 / sigma2)
        b = mu_0 / np.square(tau_0) + np.sum(y / sigma2)
        return Normal(loc=b / a, scale=np.sqrt(1 / a))._copy_with_labels(self.mu._axis_labels)

    @property
    def sigma(self) -> Real:
        """The known standard deviation."""
        return self.sigma2**0.5

    @property
    @match_labels()
    def predictive(self) -> Normal:
        """The distribution of the next observation, by :prf:ref:`thm-known-variance-predictive`."""
        return Normal(loc=self.mu.loc, scale=np.hypot(self.mu.std(), self.sigma))

    @guard_formula
    @match_labels()
    def log_evidence(self, data: Data) -> Real:
        """The log marginal likelihood of ``data``; see :prf:ref:`thm-evidence-chain`."""
        n, ybar, S = compute_statistics(self._summarise_data(data))
        sigma2, mu_0, tau_0 = self.sigma2, self.mu.loc, self.mu.scale

        conflict = ((ybar - mu_0) / np.hypot(tau_0, np.sqrt(sigma2 / n))) ** 2
        log_ratio = np.logaddexp(0, np.log(n / sigma2) + 2 * np.log(tau_0))  # log(τ₀²/τₙ²)
        return -(n * np.log(2 * np.pi * sigma2) + S / sigma2 + conflict + log_ratio) / 2

    def _summarise_data(self, data: Data) -> Summary:
        """Summarise ``data``, unless ``sigma2`` could be meant as one variance for each value."""
        y = Summary.of(data)
        if y is not data and y.n != 1 and np.shape(self.sigma2) == (y.n,):
            raise ValueError(
                f"sigma2 and data both have {y.n} entries, which could mean two things. If each "
                "value has its own variance, as studies do, use .pool(data), which weights them by "
                "precision. For one model for each variance, pass Summary.of(data) as the data"
            )
        return y

    def _require_proper(self) -> None:
        self.mu._require_proper()

    def _format_latex(self) -> str:
        sigma2 = format_latex_number(self.sigma2)
        return rf"\mu \sim {self.mu._format_latex()},\quad \sigma^2 = {sigma2}"


@define_record
class KnownMean(Model):
    """Normal data with known mean ``mu``, and an inverse-gamma prior for ``sigma2`` (chapter 2).

    Examples
    --------
    ::

        import bayeslib as bl

        prior = bl.KnownMean(mu=0, sigma2=bl.InverseGamma(alpha=3, beta=4))
        posterior = prior.update([1, -1, 4, 0])
        print(posterior.sigma2)  # InverseGamma(alpha=5, beta=13)
        print(posterior.predictive.df)  # 10.0
        print(round(prior.log_evidence([1, -1, 4, 0]), 2))  # -9.86
        print(posterior.summary())
    """

    mu: Real
    sigma2: InverseGamma

    def __post_init__(self) -> None:
        require_prior("sigma2", self.sigma2, InverseGamma, "InverseGamma(alpha=..., beta=...)")
        self._set_parameters(mu=validate_finite("mu", self.mu), sigma2=self.sigma2)

    @classmethod
    def reference(cls, mu: Real) -> "KnownMean":
        """The improper prior ∝ 1/σ². One observation other than ``mu`` makes it proper."""
        return cls(mu=mu, sigma2=InverseGamma._create_unchecked(alpha=0.0, beta=0.0))

    @suppress_float_warnings
    @match_labels()
    def update(self, data: Data) -> "KnownMean":
        r"""The posterior after ``data``, by :prf:ref:`thm-known-mean`.

        .. math:: \alpha_n = \alpha_0 + \frac n2,\quad \beta_n = \beta_0 + \frac{nw}{2},\quad
                  w = \frac1n \sum_i (y_i - \mu)^2
        """
        n, ybar, S = compute_statistics(data)
        mu, alpha_0, beta_0 = self.mu, self.sigma2.alpha, self.sigma2.beta

        nw = S + n * (ybar - mu) ** 2
        alpha_n = alpha_0 + n / 2
        beta_n = beta_0 + nw / 2

        return KnownMean(mu=mu, sigma2=InverseGamma._create_finite(alpha=alpha_n, beta=beta_n))

    @property
    def sigma(self) -> RootInverseGamma:
        """The distribution of the standard deviation."""
        return RootInverseGamma._create_unchecked(**vars(self.sigma2))

    @property
    @match_labels()
    def predictive(self) -> StudentT:
        """The distribution of the next observation, by :prf:ref:`thm-t-mixture`."""
        self._require_proper()
        alpha, beta = self.sigma2.alpha, self.sigma2.beta
        return StudentT(df=2 * alpha, loc=self.mu, scale=(beta / alpha) ** 0.5)

    @guard_formula
    @match_labels()
    def log_evidence(self, data: Data) -> Real:
        """The log marginal likelihood of ``data``; see :prf:ref:`thm-point-null`."""
        n, ybar, S = compute_statistics(data)
        nw = S + n * (ybar - self.mu) ** 2
        return compute_log_evidence(n, self.sigma2.alpha, self.sigma2.beta, nw)

    def _require_proper(self) -> None:
        self.sigma2._require_proper()

    def _format_latex(self) -> str:
        mu = format_latex_number(self.mu, spread=1)
        return rf"\mu = {mu},\quad \sigma^2 \sim {self.sigma2._format_latex()}"


@define_record
class NormalInverseGamma(Model):
    r"""Normal data with mean and variance both unknown (chapters 3 to 5).

    .. math:: \mu \mid \sigma^2 \sim \mathrm N(\mathtt{loc},\ \sigma^2/\kappa),\quad
              \sigma^2 \sim \mathrm{IG}(\alpha, \beta)

    A zero for ``kappa``, ``alpha`` or ``beta`` gives an improper prior, which can be updated but
    not otherwise used. With ``kappa=0``, ``alpha`` may be as low as -1/2.

    Examples
    --------
    ::

        import bayeslib as bl

        prior = bl.NormalInverseGamma(loc=0, kappa=2, alpha=3, beta=1)
        posterior = prior.update([1, 3])
        print(posterior.mu)  # StudentT(df=8, loc=1, scale=0.5)
        print(posterior.predictive.cdf(1))  # 0.5
        print(round(prior.log_evidence([1, 3]), 2))  # -6.63
        print(posterior.summary())
    """

    loc: Real
    kappa: Real
    alpha: Real
    beta: Real

    def __post_init__(self) -> None:
        self._set_parameters(
            loc=validate_finite("loc", self.loc),
            kappa=validate_positive("kappa", self.kappa, allow_zero=True),
            alpha=validate_finite("alpha", self.alpha),
            beta=validate_positive("beta", self.beta, allow_zero=True),
        )
        if is_any_true(self.alpha < -0.5 * (self.kappa == 0)):
            raise ValueError(
                f"alpha must not be negative, but got {np.min(self.alpha):g}; only an improper "
                "prior with kappa=0 may go down to -0.5"
            )

    @classmethod
    @match_labels("loc", "kappa", "nu", "sigma2")
    def from_prior_sample(
        cls, *, loc: Real, kappa: Real, nu: Real, sigma2: Real
    ) -> "NormalInverseGamma":
        """Prior estimates ``loc`` and ``sigma2``, with prior sample sizes ``kappa`` and ``nu``."""
        nu, sigma2 = (
            validate_positive("nu", nu, allow_zero=True),
            validate_positive("sigma2", sigma2),
        )
        return cls(loc=loc, kappa=kappa, alpha=nu / 2, beta=nu * sigma2 / 2)

    @classmethod
    def reference(cls) -> "NormalInverseGamma":
        """The improper prior ∝ 1/σ². Two different observations make it proper."""
        return cls(loc=0.0, kappa=0.0, alpha=-0.5, beta=0.0)

    @suppress_float_warnings
    @match_labels()
    def update(self, data: Data) -> "NormalInverseGamma":
        r"""The posterior after ``data``, by :prf:ref:`thm-joint-posterior`.

        .. math:: \kappa_n = \kappa_0 + n,\quad \mu_n = \frac{\kappa_0\mu_0 + n\bar y}{\kappa_n}

        .. math:: \alpha_n = \alpha_0 + \frac n2,\quad
                  \beta_n = \beta_0 + \frac S2 + \frac{\kappa_0 n}{2\kappa_n}(\bar y - \mu_0)^2
        """
        n, ybar, S = compute_statistics(data)
        mu_0, kappa_0, alpha_0, beta_0 = self.loc, self.kappa, self.alpha, self.beta

        kappa_n = kappa_0 + n
        mu_n = (kappa_0 * mu_0 + n * ybar) / kappa_n
        conflict = kappa_0 * n / kappa_n * (ybar - mu_0) ** 2
        # The same values, but safe from rounding, and from 0/0 when a count is 0.
        mu_n, conflict = correct_degenerate_update(
            mu_n, conflict, prior=(mu_0, kappa_0), data=(ybar, n)
        )
        alpha_n = alpha_0 + n / 2
        beta_n = beta_0 + S / 2 + conflict / 2

        return NormalInverseGamma._create_finite(
            loc=mu_n, kappa=kappa_n, alpha=alpha_n, beta=beta_n
        )

    @property
    @match_labels()
    def mu(self) -> StudentT:
        """The marginal distribution of the mean, by :prf:ref:`thm-t-marginal`."""
        self._require_proper()
        scale = (self.beta / (self.alpha * self.kappa)) ** 0.5
        return StudentT(df=2 * self.alpha, loc=self.loc, scale=scale)

    @property
    @match_labels()
    def sigma2(self) -> InverseGamma:
        """The marginal distribution of the variance, by :prf:ref:`thm-variance-marginal`."""
        self._require_proper()
        shape = self.shape
        beta = np.broadcast_to(self.beta, shape) if shape else self.beta
        return InverseGamma._create_unchecked(alpha=self.alpha, beta=beta)

    @property
    def sigma(self) -> RootInverseGamma:
        """The marginal distribution of the standard deviation."""
        return RootInverseGamma._create_unchecked(**vars(self.sigma2))

    @property
    @match_labels()
    def predictive(self) -> StudentT:
        """The distribution of the next observation, by :prf:ref:`thm-predictive`."""
        self._require_proper()
        scale = (self.beta / self.alpha * (1 + 1 / self.kappa)) ** 0.5
        return StudentT(df=2 * self.alpha, loc=self.loc, scale=scale)

    @match_labels("sigma2")
    def mu_given(self, sigma2: Real) -> Normal:
        """The distribution of the mean if the variance were ``sigma2``."""
        if is_any_true(self.kappa == 0):
            self._require_proper()
        return Normal(loc=self.loc, scale=(validate_positive("sigma2", sigma2) / self.kappa) ** 0.5)

    @guard_formula
    @match_labels()
    def log_evidence(self, data: Data) -> Real:
        """The log marginal likelihood of ``data``, by :prf:ref:`thm-evidence`."""
        n, ybar, S = compute_statistics(data)
        conflict = self.kappa * n / (self.kappa + n) * (ybar - self.loc) ** 2
        log_ratio = np.log1p(n / self.kappa)  # log(κₙ/κ₀)
        return compute_log_evidence(n, self.alpha, self.beta, S + conflict) - log_ratio / 2

    @guard_formula
    @match_labels("mu", "sigma2")
    def logpdf(self, mu: ArrayLike, sigma2: ArrayLike) -> Real:
        """The log of the joint density: log p(σ²) + log p(μ | σ²)."""
        mu, sigma2 = validate_points("mu", mu), validate_points("sigma2", sigma2)
        get_broadcast_shape({"mu": mu, "sigma2": sigma2, **vars(self)})
        log_p_sigma2 = densities.compute_inverse_gamma_logpdf(self.alpha, self.beta, sigma2)
        log_p_mu_given_sigma2 = densities.compute_normal_logpdf(mu - self.loc, sigma2, self.kappa)
        return densities.mask_outside_support(log_p_sigma2 + log_p_mu_given_sigma2)

    @guard_formula
    def pdf(self, mu: ArrayLike, sigma2: ArrayLike) -> Real:
        """The joint density."""
        return np.exp(self.logpdf(mu, sigma2))

    @guard_formula
    def rvs(self, size: Size = None, random_state: Seed = None) -> tuple[Real, Real]:
        """Joint draws ``(mu, sigma2)``, by :prf:ref:`thm-two-stage`."""
        rng = np.random.default_rng(random_state)
        sigma2 = self.sigma2.rvs(size, rng)
        z = rng.standard_normal(np.shape(sigma2))
        return self.loc + z * np.sqrt(sigma2 / self.kappa), sigma2

    @guard_formula
    def mode(self) -> tuple[Real, Real]:
        """The peak ``(mu, sigma2)`` of the joint density. ``sigma2.mode()`` lies higher."""
        return self.mu.mode(), self.sigma2.beta / (self.alpha + 1.5)

    def _require_proper(self) -> None:
        if is_any_true((self.kappa == 0) | (self.alpha <= 0) | (self.beta == 0)):
            raise ValueError(
                "this model is still improper (kappa, alpha and beta must all be positive); "
                "update it with at least two different values, or start from a proper prior"
            )

    def _format_latex(self) -> str:
        spread = (self.beta / (self.alpha + 1) / (self.kappa + 1)) ** 0.5
        loc = format_latex_number(self.loc, spread)
        kappa, alpha, beta = map(format_latex_number, (self.kappa, self.alpha, self.beta))
        return (
            rf"\mu \mid \sigma^2 \sim \mathrm{{N}}({loc},\ \sigma^2/{kappa}),\quad "
            rf"\sigma^2 \sim \mathrm{{IG}}({alpha},\ {beta})"
        )
