"""Every variant on the site, read from the data that the page is given."""

import json
import re
from collections import Counter
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from bayeslib.feedback import Key
from coursetools import CHAPTERS, ROOT, UserError
from coursetools.practice import bank, boxes
from coursetools.practice.page import serialize_question
from coursetools.practice.question import Variant, mistake

BANK = bank.load_questions()
MANUAL = (ROOT / "docs/practice.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)```python\n(.*?)```", MANUAL)[1]
ROUTES = {
    name: oracle
    for path in sorted(Path(__file__).parent.glob("oracles*.py"))
    for name, oracle in import_module(f"{__package__}.{path.stem}").ROUTES.items()
}


def look_up_finding(value, ranges, replies):
    for reply_index, centre, radius, *roundings in ranges:
        if abs(value - centre) <= radius or value in roundings:
            return replies[reply_index][0]
    return None


@pytest.mark.parametrize("question", BANK, ids=lambda question: question.name)
def test_printed_numbers_give_the_key_by_an_independent_oracle(question):
    assert question.name in ROUTES, "add its oracle in tests/practice; see docs/practice.md"
    printed_names = re.findall(r"\{(\w+)\}", question.text)
    for mixed in (False, True):
        data = serialize_question(question, mixed)
        replies = data["replies"]
        for values, ranges in data["variants"]:
            numbers = dict(zip(data["blanks"], values, strict=True))
            given = {name: json.loads(numbers[name].replace("−", "-")) for name in printed_names}
            answer, right = ROUTES[question.name](SimpleNamespace(**given)), ranges[0][1]
            # The oracle for the chain is exact; the key is for a long chain.
            tolerance = 5e-3 if question.name == "sticky-chain" else 2e-5
            assert right == pytest.approx(answer, rel=tolerance)
            findings = [
                look_up_finding(float(f"{right:.{n}g}"), ranges, replies) for n in range(1, 8)
            ]
            assert {*findings[:3]} <= {"right", "rough"} and {*findings[3:]} == {"right"}
            centres = [(str(replies[reply_index]), centre) for reply_index, centre, *_ in ranges]
            wrong = [x for reply, x in centres if "mistake" in reply and "midway" not in reply]
            assert wrong and "right" not in {look_up_finding(x, ranges, replies) for x in wrong}
        links = [hint[2] for _, *hints in replies for hint in hints if len(hint) > 1]
        assert all(int(Path(link).name[:2]) <= question.chapter for link in links)


def test_each_chapter_has_enough_questions_and_a_follow_up():
    counts = Counter(question.chapter for question in BANK)
    chapters = [int(path.name[:2]) for path in CHAPTERS.glob("[0-9]*.md")]
    too_few = [chapter for chapter in chapters if counts[chapter] < (4 if chapter <= 6 else 2)]
    assert not too_few, "a chapter needs two practice questions, or four in Part I"
    no_meaning = set(counts) - {question.chapter for question in BANK if question.meaning}
    assert not no_meaning, "one question in each chapter needs a `meaning`"


@pytest.mark.parametrize("chapter", sorted(CHAPTERS.glob("[0-9]*.md")), ids=lambda path: path.stem)
def test_each_exercise_has_a_hint_and_each_chapter_two_quick_questions(chapter):
    text = chapter.read_text(encoding="utf-8")
    assert text.count("{dropdown} Hint") == text.count("{exercise}")
    assert text.count("Quick question") >= 2


@pytest.mark.parametrize(
    "overrides, error, message",
    [
        ({"kapa_n": lambda w, x: w.n}, ValueError, r"unknown step 'kapa_n' \(is it kappa_n\?\)"),
        ({"kappa_n": lambda w, x: w.kapa_0}, AttributeError, "has no step 'kapa_0'"),
        ({"beta_n": lambda w, x: 2 * x}, ValueError, "'beta_n', but never changes the answer"),
    ],
)
def test_ineffective_override_raises_at_definition(overrides, error, message):
    [seedlings] = [question for question in BANK if question.name == "seedlings"]
    with pytest.raises(error, match=message):
        replace(seedlings, mistakes=[mistake("so", see=(3, "The joint posterior"), **overrides)])


@pytest.mark.parametrize(
    "right, wrong, message",
    [
        ("from_data=lambda", "from_dta=lambda", r"chapter_01.py, line 4: .*is it from_data"),
        ("{from_prior}, and", "{from_pror}, and", "no 'from_pror' in lines or given"),
        ('say-of-the-data",', 'say-of-the-data"', "chapter_01.py: invalid syntax.*line"),
        ('see=(1, "Precisions add")', 'see="Precisions add"', "see needs a chapter and a heading"),
        (
            '"Precisions add"',
            '"Precision adds"',
            "'Precision adds', which is not a heading of chapter 1",
        ),
        ("given=", 'answer_type="decimal", given=', "answer_type must be one of"),
        ("lambda w, x: 1 - x", "lambda w: 1", "write an override as answer=lambda w, x"),
    ],
)
def test_typo_in_bank_raises_user_error(right, wrong, message, tmp_path, monkeypatch):
    (bank_directory := tmp_path / tmp_path.name).mkdir()
    (bank_directory / "chapter_01.py").write_text(EXAMPLE.replace(right, wrong), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(bank, "BANK_DIRECTORY", bank_directory)
    with pytest.raises(UserError, match=message):
        bank.load_questions.__wrapped__(1)


def test_manual_example_is_a_valid_question():
    scope = {"__package__": "practice"}
    exec(EXAMPLE, scope)
    [question] = scope["QUESTIONS"]
    assert len(serialize_question(replace(question, chapter=1), mixed=False)["variants"]) == 16
    assert Variant(question, {"sigma": 6, "tau_0": 4, "n": 4}).answer == pytest.approx(0.64)


@pytest.mark.parametrize(
    "answer_type, right, wrong, hint",
    [
        ("number", 0.237, 0.474, "a factor of 2"),
        ("fraction", 0.237, 23.7, "the box asks for a decimal"),
        ("probability", 0.237, 23.7, "the box asks for a decimal"),
        ("probability", 0.237, 0.763, "the opposite event"),
        ("percentage", 23.7, 0.237, "the box asks for a percentage"),
        ("percent probability", 23.7, 76.3, "the opposite event"),
        ("minimum count", 24, 23, "if you round down"),
    ],
)
def test_answer_type_selects_a_boxs_mistakes(answer_type, right, wrong, hint):
    box = boxes.serialize_box("It", Key(right, answer_type=answer_type), chapter=1)
    [(_, ranges)] = box["fields"]
    [reply_index] = [index for index, centre, *_ in ranges if centre == pytest.approx(wrong)]
    assert hint in str(box["replies"][reply_index])
    assert box["percent"] == (answer_type in ("percentage", "percent probability"))


def test_label_does_not_affect_answer_type():
    neutral, suggestive = (
        boxes.serialize_box(label, 0.237, chapter=1)
        for label in ("It", "Probability, as a percentage")
    )
    assert suggestive["replies"] == neutral["replies"] and not suggestive["percent"]
    question = replace(BANK[0], label="Probability, as a percentage")
    assert not serialize_question(question, mixed=True)["percent"]
    assert serialize_question(replace(BANK[0], answer_type="percentage"), mixed=True)["percent"]
