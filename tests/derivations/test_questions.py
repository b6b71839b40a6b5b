"""The "Derive it yourself" questions: their lines under the checker and the page's script."""

import gzip
import re
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.typed_algebra import (
    ACCEPTABLE_OUTCOMES,
    classify_line,
    get_page_data,
    load_derivations,
    read_lines,
)
from coursetools import CHAPTERS, UserError
from coursetools.practice.derivation import Slip, Step
from coursetools.practice.derivation_page import build_derivation_data
from coursetools.practice.typed_algebra import build_script, format_message, start_judge

DERIVATIONS = load_derivations()
LABELLED_LINES = read_lines(Path(__file__).with_name("typed_lines.tsv"))  # model-labelled


def build_page_data(derivation):
    """Validate each line and slip, and return the page's data without typesetting."""
    return build_derivation_data(derivation, lambda *texts: texts)


@pytest.fixture(scope="module")
def judge():
    with start_judge() as judge:
        yield judge


@pytest.fixture
def judge_answer(judge):
    """Runs the page's script on an answer. Its ``right`` is None if it asks for clarification."""
    return lambda page_data, step_number, line: judge.judge_line(line, page_data, step_number - 1)


@pytest.mark.parametrize("name", DERIVATIONS)
def test_each_step_accepts_its_answer_and_rejects_copies_and_slips(name, judge):
    page_data, steps = get_page_data(name), DERIVATIONS[name].steps
    for step_index, step in enumerate(steps):
        assert judge.judge_line(step.answer_tex, page_data, step_index)["right"], step.line
        assert judge.judge_line(step.line, page_data, step_index)["right"], step.line
        earlier_answers = [earlier.answer_tex for earlier in steps[:step_index]]
        slips = [slip.right_side for slip in step.slips]
        for line in (step.prompt_tex, *earlier_answers, *slips):
            assert not judge.can_pass(line, page_data, step_index), (step_index, line)


@pytest.mark.parametrize("row", LABELLED_LINES, ids=lambda row: row["derivation"])
def test_labelled_line_passes_only_if_right(row, judge):
    outcome, reply = classify_line(judge, row)
    assert outcome in ACCEPTABLE_OUTCOMES[row["label"]], (row["typed"], reply)


@pytest.mark.parametrize("name", DERIVATIONS)
def test_each_referenced_section_exists(name):
    derivation = DERIVATIONS[name]
    slip_sections = (slip.see for step in derivation.steps for slip in step.slips if slip.see)
    for chapter, heading in {(derivation.chapter, derivation.section), *slip_sections}:
        [page] = CHAPTERS.glob(f"{chapter:02}-*.md")
        assert f"\n## {heading}\n" in page.read_text("utf-8"), heading


def test_compressed_script_is_under_30_kb():
    assert len(gzip.compress(build_script().encode())) < 30_000


def test_answer_with_function_that_page_lacks_fails_the_build():
    derivation = replace(
        DERIVATIONS["joint-posterior"],
        text="$x$",
        symbols="x: real\nq = 1 - \\Phi(-x)",
        steps=[Step(ask="", line=r"q = \Phi(x)")],
    )
    with pytest.raises(UserError, match=r"step 1: the page cannot evaluate the answer \\Phi"):
        build_page_data(derivation)


def test_only_the_right_offer_passes(judge):
    arguments = "σ^-n exp(-1/2σ² Σ(yi-μ)²)", get_page_data("known-mean-update"), 0
    offers = judge.judge_line(*arguments)["offers"]
    results = [judge.judge_line(*arguments, tree)["right"] for tree in offers]
    assert sorted(results) == [False] * (len(offers) - 1) + [True]
    assert 2 <= len(offers) <= 4


@pytest.mark.parametrize("fragment", ["n/2w", "e^-n", "Σyi ", "√n", "n over w squared "])
def test_line_with_too_many_readings_is_not_crossed(fragment, judge):
    page_data = get_page_data("known-mean-update")
    line = fragment * (399 // len(fragment)) + "n"
    verdict = judge.judge_line(line, page_data, 3)
    assert verdict["right"] is None and "too many ways" in format_message(verdict)


@pytest.mark.parametrize(
    "step, message",
    [
        (Step(ask="", line=r"\kappa_n = \kappa_0 - n"), "the line is false"),
        (Step(ask="", line=r"\sum (y_i - \mu)^2 = S + n(\mu - \bar y)^2"), "a copy of"),
        (
            Step(ask="", line=r"\kappa_n = \kappa_0 + n", slips=[Slip("", r"n + \kappa_0")]),
            "the slip .* is right",
        ),
        (Step(ask="", line=r"\mu_n = \mathrm{E}[\mu \mid y]"), "more than a reader can type"),
        (Step(ask="", line=r"\kappa_n = \kappa_0 + n", without="q"), "q is not one"),
    ],
)
def test_invalid_step_error_names_file_question_and_step(step, message):
    with pytest.raises(UserError, match=f"derive_03.py, joint-posterior, step 1: .*{message}"):
        replace(DERIVATIONS["joint-posterior"], steps=[step]).validate_steps()


@pytest.mark.parametrize(
    "answer",
    [
        "beta0 + S/2 + kappa0 n(ybar - mu0)^2/(2kappa_n)",
        "β₀ + ½S + κ₀n（ȳ − μ₀）²/(2κₙ)",
        "beta_n = beta_0 + 0.5*(S + kappa_0*n/(kappa_0+n)*(y_bar - mu_0)**2)",
        r"$\beta_{0}+\frac12\left[S+\dfrac{\kappa_0n}{\kappa_n}(\bar{y}-\mu_0)^{2}\right]$",
        "b0 + 1/2 (sum (yi - ybar)^2 + n ybar^2 + k0 mu0^2 - kn mun^2)",
        "beta0 + (Σyᵢ² + κ₀μ₀² − κₙμₙ²)/2.",
    ],
)
def test_equivalent_notations_are_accepted(answer, judge_answer):
    assert judge_answer(get_page_data("joint-posterior"), 4, answer)["right"]


@pytest.mark.parametrize(
    "name, step_number, answer, expected_result, expected_message",
    [
        ("known-mean-update", 1, "17 w^3 sigma^-n exp{-nw/(2σ²)}", True, "Right"),
        ("known-mean-update", 1, "sigma2^(-n/2) e^(-n w/(2 sigma2))", True, "Right"),
        (
            "known-mean-update",
            1,
            "prod 1/sqrt(2 pi sigma^2) exp(-(y_i-mu)^2/(2sigma^2))",
            True,
            "Right",
        ),
        ("known-mean-update", 1, "exp(-nw/(2σ²))", False, "σ², and that is the variable here"),
        ("known-mean-update", 1, "σ^(1-n) exp(-nw/(2σ²))", False, "power of it is too high"),
        ("known-mean-update", 1, "-σ^(-n) exp(-nw/(2σ²))", False, "not always positive"),
        ("density-of-the-spread", 3, "sqrt(βn) exp(gammaln(αn-0.5)-gammaln(αn))", True, "Right"),
        ("allow-for-a-bias", 2, "dnorm(delta, sd=tau)", True, "Right"),
        ("allow-for-a-bias", 2, r"\mathrm{N}(\delta \mid 0, \tau^2)", True, "Right"),
        ("allow-for-a-bias", 2, "stats.norm.pdf(delta, 0, tau**2)", False, "depends on"),
        ("sound-or-faulty", 1, "q N(z|0,k) + (1-q) N(z|0,1)", True, "Right"),
        ("bowl-for-the-mean", 1, "exp(-n(mu - thetabar)^2/(2 tau^2))", True, "Right"),
        ("unequal-noise", 2, r"A_0 + X^{\mathsf T} \mathbf V^{-1} \boldsymbol{X}", True, "Right"),
        ("unequal-noise", 3, r"inv(A)*X'*(V\y)", True, "Right"),
        ("unequal-noise", 3, "A\\(X'*inv(V)*y)", True, "Right"),
        ("joint-posterior", 3, "mu_n <- (K0 times mu naught plus n ybar) over Kn", True, "Right"),
        ("allow-for-a-bias", 2, "N(0, tau^2)", None, "write the density out"),
        ("density-of-the-spread", 2, "(2 beta_n - (2 alpha_n + 1) s^2)/s^3 = 0", True, "Right"),
        ("density-of-the-spread", 2, "0", False, "not equal"),
        ("laplace-for-log-odds", 3, "logit(a/(a+b))", True, "Right"),
        ("unequal-noise", 1, "exp(-(y - X theta)^2/(2V))", False, "fit together"),
        ("known-mean-update", 1, "σ^(-n) exp(-nw/2σ²)", None, "Which do you mean"),
        ("known-mean-update", 1, "σ^(-n)", False, "Did you drop one?"),
        ("known-mean-update", 2, "σ^(-2α0-n-2) exp(-β0/σ²)", False, "Did you drop one?"),
        ("known-mean-update", 1, "σ^(-n) exp(nw/(2σ²))", False, "Check the signs"),
        ("known-mean-update", 1, "σ^(-n) exp(-nw/(2σ))", False, "Check each sign, power"),
        ("known-mean-update", 1, "σ^n exp(-nw/(2σ²))", False, "Check the signs"),
        ("known-mean-update", 4, "2 beta_n = beta0 + nw/2", False, "are not equal"),
        ("known-mean-update", 4, "2 beta_n = 2 beta0 + nw", None, "True, but"),
        ("known-mean-update", 4, "beta_n - beta0 = nw/2", None, "True, but"),
        ("known-mean-update", 4, "beta_n = beta0 + nw", False, "This is what you get"),
        ("known-mean-update", 4, "beta0 + (nw/2", None, "bracket is not closed"),
        ("t-marginal", 4, "c^2 = beta_n/(alpha_n kappa_n)", None, "True, but"),
        ("two-instruments", 2, "1/Var[μ|y] = 1/σ1² + 1/σ2²", None, "True, but"),
        ("one-more-midge", 2, "E[μ|y,x] = μn + (x - μn)/(κn + 1)", None, "True, but"),
        ("known-mean-update", 1, "log p(y|σ²) = -n log(σ) - nw/(2σ²)", None, "not the left side"),
        ("known-mean-update", 1, "σ^(-n) exp(-nw/σ²2)", None, "Which do you mean"),
        ("known-mean-update", 1, "(σ²)^-n/2 exp(-nw/(2σ²))", None, "Which do you mean"),
        ("known-mean-update", 4, "2(beta0 + nw/2)", False, "out by a constant factor"),
        ("variance-by-itself", 3, "σ²^(-αₙ-1/2) exp(-(β₀+S/2)/σ²)", False, "as the old slides did"),
        ("variance-by-itself", 2, "σ√(2π/κₙ) e^(-D/(2σ²))", True, "Right"),
        ("joint-posterior", 3, "(kappa 0 mu 0 + n y bar)/kappa n", True, "Right"),
        # These are true, in notation that the page does not support. They must not be crossed.
        ("known-mean-update", 1, "σ^-n exp(-(y-mu)@(y-mu)/(2σ²))", None, "inside a sum"),
        ("known-mean-update", 1, "σ^-n exp(-(y-mu)'*(y-mu)/(2σ²))", None, "inside a sum"),
        ("known-mean-update", 1, "σ^-n exp(-‖y-μ‖²/2σ²)", None, "inside a sum"),
        ("known-mean-update", 3, "alpha0 + n/2L", None, "What is “L”"),
        ("density-of-the-spread", 3, "sqrt(bn) G(an-1/2)/G(an)", None, "What is “G”"),
        ("allow-for-a-bias", 2, "norm(0, tau).pdf(delta)", None, "write the density out"),
        ("waiting-times", 1, "dgamma(λ, α0+n, scale=1/(β0+nȳ))", None, "write the density out"),
        ("known-mean-update", 2, "IG(α0+n/2, β0+nw/2)", None, "write the density out"),
        ("joint-posterior", 3, "μ = (κ0μ0+nȳ)/κn", None, "only the right side"),
        # These break a rule of the step, or are not formulas.
        ("joint-posterior", 1, "Σ(yi-ȳ)² + n(ȳ-μ)²", None, "True, but can you write it without"),
        ("joint-posterior", 3, "mu_n", None, "without"),
        ("joint-posterior", 3, "theta_0 + n", None, "What is “theta_0”"),
        ("joint-posterior", 3, "mu_1", None, "What is “mu_1”"),
        ("joint-posterior", 3, "(n ybar", None, "bracket"),
        ("joint-posterior", 3, "alert(1)", None, "What is"),
        ("joint-posterior", 3, "", None, "What comes next"),
        ("complete-the-square", 4, "b mu - a mu^2/2", None, "only once"),
    ],
)
def test_verdict_and_message(
    name, step_number, answer, expected_result, expected_message, judge_answer
):
    verdict = judge_answer(get_page_data(name), step_number, answer)
    assert verdict["right"] is expected_result
    assert expected_message in format_message(verdict)


def list_mutations(tex):
    """Return each variant of ``tex`` with one sign, power or divisor changed."""
    replacements = {"+": ["-"], "-": ["+"], "^2": ["", "^3"], "^{-1}": [""], "/2": ["", "/4"]}
    return [
        tex[: match.start()] + replacement + tex[match.end() :]
        for original, variants in replacements.items()
        for match in re.finditer(re.escape(original), tex)
        for replacement in variants
    ]


@pytest.mark.parametrize("name", DERIVATIONS)
def test_wrong_sign_or_power_is_not_diagnosed_as_dropped_factor(name, judge):
    page_data = get_page_data(name)
    for step_index, step in enumerate(DERIVATIONS[name].steps):
        for line in list_mutations(step.answer_tex):
            verdict = judge.judge_line(line, page_data, step_index)
            assert "Did you drop one?" not in format_message(verdict), line


@pytest.mark.parametrize("name", DERIVATIONS)
def test_each_alias_is_accepted_as_left_side(name, judge):
    for step_index, step in enumerate(DERIVATIONS[name].steps):
        for left_side in ("answer", *step.aliases):
            line = f"{left_side} = {step.answer_tex}"
            assert judge.judge_line(line, get_page_data(name), step_index)["right"], line


def test_matrix_product_is_not_commutative(judge_answer):
    derivation = replace(
        DERIVATIONS["joint-posterior"],
        text="$X$, $K_0$ and $y$",
        symbols="X: matrix 3 by 2\nK_0: covariance 2\ny: vector 3\n"
        r"m = K_0^{-1}X^\top(XK_0^{-1}X^\top + I)^{-1}y" + "\nI: identity 3",
        steps=[Step(ask="", line=r"m = (K_0 + X^\top X)^{-1}X^\top y")],
    )
    page_data = build_page_data(derivation)
    correct_answers = [
        "solve(K0 + t(X) %*% X, t(X) %*% y)",
        "(K0 + X'X)^-1 X'y",
        "inv(X.T @ X + K_0) @ X.T @ y",
        "(K₀ + XᵀX)⁻¹Xᵀy",
    ]
    for answer in correct_answers:
        assert judge_answer(page_data, 1, answer)["right"], answer
    for answer in ("(K0 + XX')^-1 X'y", "X'y (K0 + X'X)^-1", "X'y/(K0 + X'X)"):
        assert judge_answer(page_data, 1, answer)["right"] is False, answer
