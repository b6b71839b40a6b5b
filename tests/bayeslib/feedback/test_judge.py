"""The judge's rule, as homework and the site apply it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bayeslib as bl
from bayeslib import feedback
from bayeslib.feedback import checks, judge
from bayeslib.feedback.catalog import mistakes
from coursetools.practice import answer_ranges, bank, boxes
from tests.cases import MIDGES, C
from tests.practice.test_bank import look_up_finding


def get_text_and_mistakes(answer, key):
    problem = feedback.check("x", lambda: answer, key).problem
    return problem and problem.text, problem.mistakes if problem else ()


@given(st.floats(1e-5, 1e6), st.sampled_from([-1, 1]), st.integers(1, 9))
def test_rounded_right_value_is_never_a_mistake(magnitude, sign, digits):
    right = sign * magnitude
    rounded = float(f"{right:.{digits}g}")
    key = feedback.Key(right, [("by a slip with that very value", rounded)])
    assert get_text_and_mistakes(rounded, key)[1] == ()
    box = boxes.serialize_box("It", key, chapter=1)
    [(_, ranges)] = box["fields"]
    assert look_up_finding(rounded, ranges, box["replies"]) in ("right", "rough")


def test_too_few_digits_fail_with_a_question_mark(capsys):
    assert not feedback.check("x", lambda: 1.2, feedback.Key(1.23456))
    assert capsys.readouterr().out.startswith("? x: If that is rounded")


@pytest.mark.parametrize("name", ["plug-in", "loaves"])
def test_random_value_rarely_matches_a_mistake(name):
    [question] = [question for question in bank.load_questions() if question.name == name]
    [key] = [variant.key for variant in question.draw_variants(1, "any")]
    targets = list(judge.generate_targets(key, answer_ranges.get_tolerance(key)))

    def gets_hint(value):
        rounded = np.array(float(f"{value:.4g}"))
        return next(
            (bool(target.mistakes) for target in targets if target.contains(rounded)), False
        )

    assert np.mean([*map(gets_hint, key.right * np.linspace(0.5, 1.5, 300))]) < 0.06
    wrong_values = {float(wrong.value) for wrong in key.wrong_answers}
    wrong_values -= judge.get_roundings(key.right, range(5))  # these never get a hint
    distant_values = [value for value in wrong_values if abs(value / key.right - 1) > 0.05]
    assert distant_values and all(map(gets_hint, distant_values))


def test_rounding_mistake_does_not_make_three_digits_ambiguous():
    key = feedback.key(C, "sigma2.mean", data=MIDGES * 30)
    assert get_text_and_mistakes(float(f"{key.right:.3g}"), key) == (None, ())


def test_coincidental_second_mistake_is_not_reported():
    """Here κₙ − 1 = αₙ = 7 by accident, and ȳ = 2μ₀."""
    prior = bl.NormalInverseGamma(loc=5, kappa=2, alpha=4, beta=3)
    data = bl.Summary(n=6, mean=10, variance=2.3)
    key = feedback.key(prior, "mu.mean", data=data)
    matching = {wrong.mistake for wrong in key.wrong_answers if wrong.value == pytest.approx(7.5)}
    assert len(matching) > 1 and get_text_and_mistakes(7.5, key)[1] == (mistakes.WEIGHTS,)


def test_equivalent_second_mistake_is_reported():
    key = feedback.key(C, "beta_n", data=MIDGES)
    without_conflict = C.beta + np.sum((MIDGES - MIDGES.mean()) ** 2) / 2
    assert get_text_and_mistakes(without_conflict, key)[1] == (
        mistakes.NO_CONFLICT,
        mistakes.SLIDES,
    )


@pytest.mark.parametrize("chapter, is_linked", [(3, False), (9, True), (None, True)])
def test_hint_does_not_link_past_last_chapter(chapter, is_linked, capsys):
    key = feedback.key(C, "logpdf", 1.6, 0.03)
    token = checks.last_chapter.set(chapter)
    feedback.check("x", lambda: np.exp(key.right), key)
    checks.last_chapter.reset(token)
    output = capsys.readouterr().out
    assert mistakes.LOGARITHM.hint in output and ("See chapter 9" in output) == is_linked
