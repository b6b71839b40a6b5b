"""The catalog of mistakes: each override has an effect, and each hint links to a real section."""

from importlib import import_module

import numpy as np
import pytest

import bayeslib as bl
from bayeslib import feedback
from bayeslib.feedback.catalog import mistakes, regression_mistakes
from bayeslib.feedback.sections import Section
from coursetools import CHAPTERS
from coursetools.practice import bank
from tests.cases import KNOWN_MEAN, KNOWN_VARIANCE, MIDGES, C

SHARED_MISTAKES = list(dict.fromkeys([*mistakes.MISTAKES, *regression_mistakes.MISTAKES]))
QUESTION_MISTAKES = [mistake for question in bank.load_questions() for mistake in question.mistakes]


def generate_example_keys():
    summaries = [("interval", 0.9), ("mean",), ("median",), ("mode",), ("std",), ("var",)]
    summaries += [("ppf", 0.3)]
    wide = bl.KnownMean(mu=4.2, sigma2=bl.InverseGamma(alpha=3.37, beta=2.2))
    for model, parts in [
        (KNOWN_VARIANCE, {"mu": 1.77, "predictive": 1.9}),
        (KNOWN_MEAN, {"sigma2": 0.02, "sigma": 0.13}),
        (wide, {"sigma2": 4.5, "sigma": 2.1}),
        (C, {"mu": 1.72, "predictive": 1.9, "sigma2": 0.03, "sigma": 0.18}),
    ]:
        for part, x in parts.items():
            for method, *args in [*summaries, ("sf", x), ("cdf", x), ("pdf", x)]:
                yield feedback.key(model, f"{part}.{method}", *args, data=MIDGES)
    yield feedback.key(C, "mu.pdf", np.linspace(1.5, 1.9, 9), data=MIDGES)
    yield feedback.key(C, "logpdf", 1.6, 0.03)
    yield feedback.key(C, "log_evidence", MIDGES)
    yield feedback.draws_key(C.update(MIDGES))
    x, y = np.array([0.4, 1.1]), np.array([1.3, 2.9])
    informative = bl.Regression(loc=[3.1, 0.3], kappa=[[2, 1], [1, 30]], alpha=3.3, beta=0.7)
    yield feedback.key(informative, "parameters", data=({"one": 1, "x": x}, y))  # a square X
    boiling, pressure = bl.datasets.forbes()
    data = {"one": 1, "heat": boiling - 200}, np.log(pressure)
    for model in (informative, bl.Regression.reference(2)):
        yield feedback.key(model, "predictive.interval", at=[1, 3], data=data, exp=True)
        for method in ("interval", "std", "var"):
            yield feedback.key(model, f"contrast.{method}", at=[1, 3], data=data)
    for question in bank.load_questions():
        yield from (variant.key for variant in question.draw_variants(1, "any"))


def test_every_override_changes_some_answer():
    effective = {
        (wrong.mistake, wrong.source[0])
        for key in generate_example_keys()
        for wrong in key.wrong_answers
        if not np.allclose(wrong.value, key.right, rtol=1e-9, atol=0)
    }
    ineffective = [
        (mistake.id, step, index)
        for mistake in SHARED_MISTAKES
        for step, overrides in mistake.overrides_by_step.items()
        for index, override in enumerate(overrides)
        if (mistake, override) not in effective
    ]
    assert ineffective == []


def test_mistake_ids_are_unique():
    assert len({mistake.id for mistake in SHARED_MISTAKES}) == len(SHARED_MISTAKES)


def test_unknown_step_raises_at_definition():
    with pytest.raises(ValueError, match=r"is it beta_n\?"):
        mistakes.define_mistake("new", "so", 2, "The update", betta_n=lambda w, x: 2 * x)


def test_every_hint_links_to_an_existing_section():
    review_sections = {
        Section(question.chapter, question.review_heading) for question in bank.load_questions()
    }
    for section in review_sections | {
        mistake.section for mistake in [*SHARED_MISTAKES, *QUESTION_MISTAKES]
    }:
        [page] = CHAPTERS.glob(f"{section.chapter:02}-*.md")
        assert f"\n## {section.heading}\n" in page.read_text(encoding="utf-8"), section


def test_public_module_exports_the_catalogs_mistakes():
    assert import_module("bayeslib.feedback.mistakes").NO_PRIOR is mistakes.NO_PRIOR
