"""The conjugate model for regression (chapter 12), in the book's symbols."""

from dataclasses import field
from typing import Any

import numpy as np

from ._base import columns
from ._base.display import Table, format_latex_number
from ._base.model import build_summary_table
from ._base.record import Record, define_record, guard_formula, suppress_float_warnings
from ._base.types import Array, Real, Seed, Size
from ._base.validation import validate_positive, validate_scalar
from ._numerics.evidence import compute_log_evidence
from ._numerics.factor import Factor
from .distributions import InverseGamma, RootInverseGamma, StudentT


@define_record
class Regression(Record):
    r"""Data :math:`y \sim \mathrm N(X\theta,\ \sigma^2 I)`, with θ and σ² unknown (chapter 12).

    .. math:: \theta \mid \sigma^2 \sim \mathrm N(\mathtt{loc},\ \sigma^2 K^{-1}),\quad
              \sigma^2 \sim \mathrm{IG}(\alpha, \beta)

    ``X`` is an array, a dict of columns or a table (pandas, polars, Arrow or a structured array),
    with a row for each case. No intercept is added: give it a column of ones. Once the model has
    names, named columns are matched by name, and unnamed ones are read in the order of ``names``.
    A plain tuple has no names, so take a row from polars with ``table.row(i, named=True)``.

    Parameters
    ----------
    loc
        The prior mean of the coefficients. The labels of a dict or a pandas Series name them.
    kappa
        :math:`K`, a positive definite matrix, in the order of ``loc``. It is not an inverse
        covariance: for a prior covariance near ``V``, use ``beta / alpha * np.linalg.inv(V)``.
        For imagined rows ``X0``, use ``X0.T @ X0``.
    alpha, beta
        The prior for σ². A zero makes it improper until it is updated.
    names
        The coefficients' names. By default, the column names of the first table that has any.

    Examples
    --------
    ::

        import bayeslib as bl

        prior = bl.Regression(loc=[0, 0], kappa=[[1, 0], [0, 2]], alpha=2, beta=1)
        X, y = {"intercept": 1, "dose": [-1, 0, 1]}, [0, 3, 5]
        posterior = prior.update(X, y)
        print(posterior.loc.round(2))  # [2.   1.25]
        print(round(posterior.predictive([1, 4]).mean(), 2))  # 7.0
        print(round(prior.log_evidence(X, y), 2))  # -9.34
        print(posterior.summary())
    """

    loc: Array
    kappa: Array
    alpha: float
    beta: float
    names: columns.Names

    _factor: Factor = field(init=False)  # loc and kappa, in the form that an update works on

    def __init__(
        self, *, loc: Any, kappa: Any, alpha: float, beta: float, names: columns.Names = None
    ) -> None:
        m, K, names = columns.read_prior(loc, kappa, names)
        vars(self).update(
            loc=m,
            kappa=K,
            alpha=validate_scalar("alpha", validate_positive("alpha", alpha, allow_zero=True)),
            beta=validate_scalar("beta", validate_positive("beta", beta, allow_zero=True)),
            names=names,
            _factor=Factor.from_prior(m, K),
        )

    @classmethod
    def reference(cls, p: int) -> "Regression":
        """The improper prior ∝ 1/σ², for ``p`` coefficients. Its posterior is least squares."""
        if not isinstance(p, int | np.integer) or not 1 <= p <= columns.MAX_COEFFICIENTS:
            raise ValueError(
                f"p counts the columns of X, from 1 to {columns.MAX_COEFFICIENTS}; got {p!r}"
            )
        return cls._from_factor(Factor(np.zeros((p, p + 1))), alpha=-p / 2, beta=0.0, names=None)

    def update(self, X: Any, y: Any) -> "Regression":
        r"""The posterior after the rows of ``X`` and ``y``, by :prf:ref:`thm-regression-update`.

        .. math:: K_n = K_0 + X^\top X,\quad m_n = K_n^{-1}(K_0 m_0 + X^\top y),\quad
                  \alpha_n = \alpha_0 + \frac n2

        .. math:: 2\beta_n = 2\beta_0 + \|y - Xm_n\|^2 + (m_n - m_0)^\top K_0 (m_n - m_0)
        """
        return self._compute_posterior(X, y)[0]

    @property
    def coefficients(self) -> StudentT:
        """The marginal distribution of each coefficient, in the order of ``loc``."""
        self._require_proper()
        scale = np.sqrt((self._factor.root**2).sum(axis=1) * (self.beta / self.alpha))
        scale.flags.writeable = False
        marginals = StudentT._create_unchecked(df=2 * self.alpha, loc=self.loc, scale=scale)
        return marginals._copy_with_labels({-1: self.names} if self.names else {})

    def contrast(self, c: Any) -> StudentT:
        r"""The distribution of :math:`c^\top\theta`, by :prf:ref:`thm-regression-t`.

        With a row of ``X`` as ``c``, this is the height of the line there. Each row of a table
        gives its own distribution. Named coefficients can be picked as ``"dose"``, or combined as
        ``{"treated": 1, "control": -1}``.
        """
        rows = columns.read_contrast(c, len(self.loc), self.names)
        row_labels = columns.merge_row_labels({"c": c})
        return self._compute_marginal(rows, noise_term=0)._copy_with_labels(row_labels)

    def predictive(self, X_new: Any) -> StudentT:
        """The distribution of a new observation at one row, or at each row of a table."""
        rows = columns.read_rows("X_new", X_new, len(self.loc), self.names)
        row_labels = columns.merge_row_labels({"X_new": X_new})
        return self._compute_marginal(rows, noise_term=1)._copy_with_labels(row_labels)

    @property
    def sigma2(self) -> InverseGamma:
        """The marginal distribution of the variance about the line."""
        self._require_proper()
        return InverseGamma._create_unchecked(alpha=self.alpha, beta=self.beta)

    @property
    def sigma(self) -> RootInverseGamma:
        """The marginal distribution of the standard deviation about the line."""
        return RootInverseGamma._create_unchecked(**vars(self.sigma2))

    @guard_formula
    def log_evidence(self, X: Any, y: Any) -> Real:
        """The log marginal likelihood of ``y``, by :prf:ref:`thm-regression-evidence`."""
        posterior, n, sum_of_squares = self._compute_posterior(X, y)
        log_det_K_0 = self._factor.compute_log_determinant()
        log_det_K_n = posterior._factor.compute_log_determinant()
        log_ratio = log_det_K_n - log_det_K_0
        return compute_log_evidence(n, self.alpha, self.beta, sum_of_squares) - log_ratio / 2

    @guard_formula
    def rvs(self, size: Size = None, random_state: Seed = None) -> tuple[Array, Real]:
        """Joint draws ``(theta, sigma2)``. The last axis of ``theta`` runs over coefficients."""
        rng = np.random.default_rng(random_state)
        sigma2 = self.sigma2.rvs(size, rng)
        z = rng.standard_normal((*np.shape(sigma2), len(self.loc)))
        return self.loc + np.sqrt(sigma2)[..., None] * (z @ self._factor.root.T), sigma2

    def summary(self, probability: float = 0.95) -> Table:
        """Mean, median, standard deviation and equal-tailed interval of each unknown."""
        t = self.coefficients
        marginals = [
            StudentT._create_unchecked(df=t.df, loc=float(loc), scale=float(scale))
            for loc, scale in zip(self.loc, np.asarray(t.scale), strict=True)
        ]
        unknowns = zip(self._get_display_names(), marginals, strict=True)
        return build_summary_table([*unknowns, ("σ²", self.sigma2), ("σ", self.sigma)], probability)

    @suppress_float_warnings
    def _compute_marginal(self, c: Array, noise_term: int) -> StudentT:
        """Return the distribution of cᵀθ, plus one observation's noise if ``noise_term=1``."""
        self._require_proper()
        k = noise_term + np.sum((c @ self._factor.root) ** 2, axis=-1)  # the sum is cᵀK⁻¹c
        if not np.all(k):
            raise ValueError("a row of c is all zeros, so its value is exactly 0; leave it out")
        scale = np.sqrt(k * self.beta / self.alpha)
        return StudentT(df=2 * self.alpha, loc=c @ self.loc, scale=scale)

    @suppress_float_warnings
    def _compute_posterior(self, X: Any, y: Any) -> tuple["Regression", int, float]:
        """Return the posterior, n, and the sum of squares 2(βₙ − β₀)."""
        data, names = columns.read_cases(X, y, len(self.loc), self.names)
        n = len(data["y"])

        factor_n, sum_of_squares = self._factor.append_rows(data)
        alpha_n = self.alpha + n / 2
        beta_n = self.beta + sum_of_squares / 2

        posterior = self._from_factor(factor_n, alpha=alpha_n, beta=beta_n, names=names)
        if n > len(self.loc):  # a few rows may be the first of several batches
            posterior._require_full_rank()
        return posterior, n, sum_of_squares

    @classmethod
    def _from_factor(cls, factor: Factor, **parameters: Any) -> "Regression":
        m, K = factor.compute_parameters()
        return cls._create_unchecked(loc=m, kappa=K, **parameters, _factor=factor)

    @property
    def shape(self) -> tuple[int, ...]:
        """Always ``()``: this is one model, however many coefficients it has."""
        return ()

    def _get_display_names(self) -> list[str]:
        subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
        return list(self.names or (f"θ{j + 1}".translate(subscripts) for j in range(len(self.loc))))

    def _require_full_rank(self) -> None:
        if self._factor.root is None:
            names = self._get_display_names()
            collinear_names = [names[j] for j in self._factor.find_collinear_columns()]
            subject = ", ".join(collinear_names)
            if len(collinear_names) > 1:
                subject = f"some combination of {subject}"
            raise ValueError(
                f"the columns of X are collinear: {subject} is zero in every row, to within "
                "rounding. Drop a column, centre any with a large offset, use a firmer prior, or "
                "update on these rows together with others that tell the coefficients apart"
            )

    def _require_proper(self) -> None:
        if self.alpha > 0:
            self._require_full_rank()
        if self.alpha <= 0 or self.beta == 0:
            raise ValueError(
                "this model is still improper, so it has no intervals or evidence; start from a "
                "proper prior, or update it on more rows than columns, not all exactly on one line"
            )

    def _format_latex(self) -> str:
        m = r",\ ".join(map(format_latex_number, self.loc))
        alpha, beta = format_latex_number(self.alpha), format_latex_number(self.beta)
        return (
            rf"\theta \mid \sigma^2 \sim \mathrm{{N}}(({m}),\ \sigma^2 K^{{-1}}),\quad "
            rf"\sigma^2 \sim \mathrm{{IG}}({alpha},\ {beta})"
        )
