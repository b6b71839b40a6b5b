"""The solution steps, and the texts for ``working``, that several chapters' questions share."""

from bayeslib.feedback.catalog import solutions
from bayeslib.feedback.solution_graph import Solution
from coursetools.practice.question import steps

_SHARED_STEPS: Solution = {
    **solutions.SUMMARIES,
    "probability": 0.95,
    "s2": lambda w: w.s**2,
    "prior": lambda w: (w.nu_0 / 2, w.nu_0 * w.sigma_0**2 / 2),
    "multiplier": lambda w: round((w.interval[1] - w.centre) / w.scale, 3),
}
KNOWN_VARIANCE: Solution = {**_SHARED_STEPS, **solutions.KNOWN_VARIANCE}
KNOWN_MEAN: Solution = {**_SHARED_STEPS, **solutions.KNOWN_MEAN, **solutions.PARTS["sigma2"]}
BOTH_UNKNOWN: Solution = {**_SHARED_STEPS, **solutions.BOTH_UNKNOWN}
OF_MU, OF_NEXT, OF_SIGMA2 = (solutions.PARTS[part] for part in ("mu", "predictive", "sigma2"))
UPPER_END: Solution = {
    "answer": lambda w: w.upper_end,
    "unit": lambda w: w.scale,
}

PRECISION_TEXT = (
    "Precisions add: 1/τₙ² = 1/{tau_0}² + {n}/{sigma}² = {prior_precision} + {data_precision} = "
    "{a}."
)
WEIGHTED_MEAN_TEXT = (
    "Weight each mean by its precision: μₙ = ({prior_precision} × {mu_0} + {data_precision} × "
    "{ybar})/{a} = {mu_n}."
)
PRIOR_TEXT = "The prior has α₀ = ν₀/2 = {alpha_0} and β₀ = ν₀σ₀²/2 = {beta_0}."
KAPPA_TEXT = "κₙ = κ₀ + n = {kappa_0} + {n} = {kappa_n}."
MU_TEXT = "μₙ = ({kappa_0} × {mu_0} + {n} × {ybar})/{kappa_n} = {mu_n}."
ALPHA_TEXT = "αₙ = α₀ + n/2 = {alpha_0} + {n}/2 = {alpha_n}."
BETA_TEXTS = [
    "The sum of squares is S = (n − 1)s² = ({n} − 1) × {s}² = {S}.",
    "The conflict term is (κ₀n/κₙ)(ȳ − μ₀)² = ({kappa_0} × {n}/{kappa_n}) × ({ybar} − {mu_0})² = "
    "{conflict}.",
    "βₙ = {beta_0} + {S}/2 + {conflict}/2 = {beta_n}.",
]
SCALE_TEXT = "The scale is √(βₙ/(αₙκₙ)) = √({beta_n}/({alpha_n} × {kappa_n})) = {scale}."
MULTIPLIER_TEXT = "There are 2αₙ = {df} degrees of freedom, for which the table gives {multiplier}."
UPPER_END_TEXT = "The upper end is {centre} + {multiplier} × {scale} = {answer}."
POSTERIOR_VALUES = {"kappa_n": steps(6, 14), "alpha_n": steps(3, 7, 0.5)}
