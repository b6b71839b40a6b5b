"""A paper quiz's questions and numbers. What is printed is tested in tests/browser."""

import math
import random
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Context
from types import SimpleNamespace

import pytest
from scipy import stats

import bayeslib as bl
from coursetools import UserError, course
from coursetools.cli import main
from coursetools.practice import bank
from coursetools.practice.question import Question, Variant, mistake
from coursetools.quiz import key_mistakes, printing, selection
from coursetools.quiz.papers import MAX_COPIES, VariantPool, make_quiz

BANK = bank.load_questions()
QUESTIONS_BY_NAME = {question.name: question for question in BANK}
STANDARD_NORMAL = bl.Normal(loc=0, scale=1)


def make_named_quiz(names, copies, seed=1):
    return make_quiz([QUESTIONS_BY_NAME[name] for name in names.split()], copies, seed)


def make_question(answer, given=range(40, 140), text="Take {x}.", table=None, **lines):
    return Question(
        name="made-up",
        text=text,
        label="It",
        given={"x": list(given)},
        lines={"answer": answer, **lines},
        working=["It is {answer}."],
        table=table,
    )


def round_to_three_digits(value):
    """Round half up, as a student would."""
    return float(Context(prec=3, rounding=ROUND_HALF_UP).create_decimal(f"{value:.10g}"))


@pytest.mark.parametrize("question", BANK, ids=lambda question: question.name)
def test_every_question_has_enough_variants_for_max_copies(question):
    pool, rng = VariantPool(question), random.Random(1)
    candidates = pool.sample_candidates(rng)
    items = list(filter(None, (pool.build_item(variant) for variant in candidates[:30])))
    assert len(candidates) * len(items) / 30 >= 1.5 * MAX_COPIES, "give it more numbers"
    assert len({item.text for item in items}) == len(items)
    hints = [each.hint for each in pool.mistakes]
    assert 1 <= len(hints) == len(set(hints)) <= key_mistakes.MAX_MISTAKES
    assert sum(map(len, pool.mistakes.values())) <= key_mistakes.MAX_COLUMNS
    symbols = " ".join([question.text, question.label, *question.working]).replace("IG(", "αβ")
    shared = set(hints) - {own.hint for own in question.mistakes}
    assert set("".join(shared)) & set("αβκν") <= set(symbols), "a hint does not fit"
    for item in items:
        low, high = item.accepted_range
        assert (
            low <= round_to_three_digits(item.answer) <= high
            and low <= round_to_three_digits(item.table_lookup.answer) <= high
        )
        printed = map(float, re.findall(r"-?\d+\.?\d*", item.text.replace("−", "-")))
        wrong = [value for values in item.wrong_values for value in values]
        assert not any(
            low <= x <= high or low <= round_to_three_digits(x) <= high for x in [*printed, *wrong]
        )
    if "table" in " ".join(question.working) or "multiplier" in question.placeholders:
        assert all(
            item.table_lookup.quantiles or question.table == "normal areas" for item in items
        )


def test_variant_is_rejected_when_prior_and_data_agree():
    clock, given = QUESTIONS_BY_NAME["clock-errors"], {"n": 8, "w": 3.5, "alpha_0": 5, "beta_0": 14}
    assert Variant(clock, given).answer == pytest.approx(3.5)
    assert VariantPool(clock).build_item(Variant(clock, given)) is None
    assert Variant(clock, given | {"w": 6.5, "beta_0": 13}).is_unambiguous


def test_site_rejects_coincidences_but_not_identities():
    overrides = [lambda w, x: w.x**2, lambda w, x: w.x + w.x]  # right at x = 2, and right always
    doubling = make_question(lambda w: 2.0 * w.x, range(1, 7), text="Double {x}, not 10.")
    doubling.mistakes.append(mistake("by another method", see=(1, "The model"), answer=overrides))
    assert {variant.given["x"] for variant in doubling.draw_variants(4, "site")} == {1, 3, 4, 6}
    with pytest.raises(UserError, match="has 4 usable variants, and needs 5"):
        doubling.draw_variants(5, "site")
    assert Variant(make_question(lambda w: w.x), {"x": 50}).is_unambiguous


def test_final_five_may_round_either_way():
    question = make_question(lambda w: w.x / 8, range(9, 200))
    item = VariantPool(question).build_item(Variant(question, {"x": 9}))
    assert item.answer == 1.125 and item.accepted_range == (1.12, 1.13)


def test_papers_differ_from_each_other_and_from_the_site():
    quiz = make_named_quiz("how-many-cores archer", 120)
    assert len({paper.code for paper in quiz.papers}) == 120
    for i, pool in enumerate(quiz.pools):
        items = [paper.items[i] for paper in quiz.papers]
        assert len({item.text for item in items}) == 120
        assert len({item.answer for item in items[:20]}) == 20
        site_answers = [variant.key.right for variant in pool.site_variants]
        assert min(abs(item.answer / each - 1) for item in items for each in site_answers) > 0.002


def test_same_seed_reproduces_and_extends_papers():
    def list_papers(copies, seed):
        quiz = make_named_quiz("commute archer", copies, seed)
        return [(p.code, [item.text for item in p.items]) for p in quiz.papers]

    assert list_papers(5, 7) == list_papers(9, 7)[:5]
    assert not {code for code, _ in list_papers(5, 7)} & {code for code, _ in list_papers(5, 8)}


def test_too_few_variants_raise():
    with pytest.raises(UserError, match="made-up has fresh numbers for only"):
        make_quiz([make_question(lambda w: w.x)], 100, 1)


def test_key_lists_frequent_mistakes_with_their_values():
    quiz = make_named_quiz("reaction-times", 1)
    [item], [pool] = quiz.papers[0].items, quiz.pools
    g = SimpleNamespace(**item.variant.given)
    scale, df = math.sqrt(g.beta_n / g.alpha_n / g.kappa_n), 2 * g.alpha_n
    listed = {each.hint: x for each, x in zip(pool.mistakes, item.wrong_values, strict=True)}
    for phrase, multipliers in [
        ("from a normal", [stats.norm.ppf(0.975)]),
        ("degrees of freedom", stats.t.ppf(0.975, [df / 2, df - 1])),
        ("each tail", [stats.t.ppf(0.95, df)]),
    ]:
        [values] = [values for hint, values in listed.items() if phrase in hint]
        assert values == pytest.approx([g.mu_n + each * scale for each in multipliers])


def test_hint_matches_its_wrong_value():
    def get_wrong_values(variant, phrase):
        return [
            float(each.value) for each in variant.key.wrong_answers if phrase in each.mistake.hint
        ]

    clock = Variant(
        QUESTIONS_BY_NAME["clock-errors"], {"n": 8, "w": 6.5, "alpha_0": 5, "beta_0": 13}
    )
    assert get_wrong_values(clock, "from β/α") == pytest.approx([39 / 9])
    assert pytest.approx(9 / 39) in get_wrong_values(clock, "from a gamma")
    seedlings = Variant(QUESTIONS_BY_NAME["seedlings"], {"kappa_0": 2, "n": 6, "sigma2": 45})
    assert get_wrong_values(seedlings, "α or β") == []
    assert get_wrong_values(seedlings, "κ grows by n/2") == pytest.approx([3])


def test_t_scale_value_is_listed_under_t_scale_mistake():
    quiz = make_named_quiz("river-nitrate", 1)
    [item], [pool] = quiz.papers[0].items, quiz.pools
    g = SimpleNamespace(**item.variant.given)
    scale = pytest.approx(math.sqrt(g.beta_n / g.alpha_n / g.kappa_n))
    columns = zip(pool.mistakes, item.wrong_values, strict=True)
    assert [each.id for each, values in columns if scale in values] == ["t-scale"]


@pytest.mark.parametrize("last_chapter, minutes", [(9, 50), (18, 120)])
@pytest.mark.parametrize("seed", range(5))
def test_exam_fills_its_duration_with_both_question_types(last_chapter, minutes, seed):
    chapters = [
        chapter for chapter in selection.list_available_chapters() if chapter <= last_chapter
    ]
    exam = selection.select_exam_questions(chapters, minutes, seed)
    derivation_minutes = sum(selection.estimate_minutes(each) for each in exam if each not in BANK)
    assert (
        minutes - 3 <= sum(map(selection.estimate_minutes, exam)) <= minutes
        and 0.2 <= derivation_minutes / minutes <= 0.4
    )
    assert len({each.chapter for each in exam}) >= min(len(exam), len(chapters)) - 1


@pytest.mark.parametrize("seed", range(5))
def test_successive_exams_share_no_question(seed):
    used_names = []
    for last_chapter, minutes in [(8, 50), (17, 120), (17, 40)]:
        chapters = [
            chapter for chapter in selection.list_available_chapters() if chapter <= last_chapter
        ]
        used_names += [
            each.name
            for each in selection.select_exam_questions(chapters, minutes, seed, used_names)
        ]
    assert len(set(used_names)) == len(used_names)


def test_only_required_tables_are_printed():
    assert make_named_quiz("batteries river-nitrate archer two-forecasts", 2).tables == []
    [normal] = make_named_quiz("next-espresso", 2).tables
    assert normal.bands == [[["p", "0.95", "0.975", "0.995"], ["z", "1.645", "1.960", "2.576"]]]
    [t] = make_named_quiz("plug-in next-espresso", 1).tables
    columns = [cell for band in t.bands for cell in band[0][1:]]
    assert columns == [*map(str, range(2, 31)), "∞"]


def test_new_question_gets_tables_and_accepts_their_values():
    high_df = make_question(
        lambda w: w.x * w.law.interval(0.8)[0], table="t", law=bl.StudentT(df=47, loc=0, scale=1)
    )
    tail = make_question(lambda w: w.law.sf(w.x / 47), table="normal areas", law=STANDARD_NORMAL)
    quiz = make_quiz([high_df, tail], 10, 1)
    t, areas = quiz.tables
    assert t.bands[-1][0][-6:] == ["46", "47", "48", "49", "50", "∞"]
    assert t.bands[-1][1][0] == "p = 0.9" and t.bands[-1][1][-5] == "1.300"
    for first, second in (paper.items for paper in quiz.papers):
        assert first.table_lookup.answer == pytest.approx(
            -1.3 * first.variant.given["x"], rel=1e-12
        )
        row, column = divmod(round(100 * second.variant.given["x"] / 47), 10)
        low, high = second.accepted_range
        assert low <= round(1 - float(areas.bands[0][1 + row][1 + column]), 4) <= high
        assert low < stats.norm.sf(second.variant.given["x"] / 47) < high


def test_stated_multiplier_needs_no_table():
    literal = make_question(lambda w: 1.96 * w.x, table="normal")
    stated = make_question(
        lambda w: w.z * w.x,
        text="Take {x} and {z}.",
        z=lambda w: w.law.ppf(0.9),
        law=STANDARD_NORMAL,
    )
    assert len(make_quiz([literal], 1, 1).tables) == 1
    assert make_quiz([stated], 1, 1).tables == []


@pytest.mark.parametrize(
    "distribution, answer, table, missing",
    [
        (bl.InverseGamma(alpha=3, beta=2), lambda w: w.x * w.law.median(), "t", "InverseGamma.ppf"),
        (bl.StudentT(df=5, loc=0, scale=90), lambda w: w.law.sf(w.x), "t", "StudentT.sf"),
        (bl.StudentT(df=4.5, loc=0, scale=1), lambda w: w.x * w.law.ppf(0.9), "t", "4.5 degrees"),
        (
            bl.StudentT(df=4, loc=0, scale=1),
            lambda w: w.x * w.law.ppf(0.9),
            "normal",
            "StudentT.ppf",
        ),
        (STANDARD_NORMAL, lambda w: w.x * w.law.ppf(0.9), None, "Normal.ppf, and has table=None"),
    ],
)
def test_missing_table_raises(distribution, answer, table, missing):
    with pytest.raises(UserError, match=f"made-up cannot be set on paper.*{missing}"):
        make_quiz([make_question(answer, table=table, law=distribution)], 1, 1)


def test_count_is_accepted_only_exactly():
    for paper in make_named_quiz("how-many-cores", 5).papers:
        assert paper.items[0].accepted_range == (paper.items[0].answer,) * 2


@pytest.mark.parametrize(
    "text, chapters",
    [
        ("3", [3]),
        ("1-4", [1, 2, 3, 4]),
        ("1 – 3", [1, 2, 3]),
        ("5,1,3,", [1, 3, 5]),
        ("1 to 2, 2 and 06", [1, 2, 6]),
    ],
)
def test_chapters_option_accepts_common_formats(text, chapters):
    assert selection.parse_chapters(text) == chapters


def test_excluded_chapters_are_skipped_or_rejected(monkeypatch):
    monkeypatch.setattr(course, "get_chapter_pages", lambda: dict.fromkeys([1, 2, 4, 10]))
    assert selection.parse_chapters("7-11") == [10]
    assert selection.parse_chapters("1-6") == [1, 2, 4]
    for text, missing in [("7", "chapter 7"), ("1,7-9", "chapters 7–9")]:
        with pytest.raises(
            UserError, match=f"leaves out {missing}, .* only on chapters 1–2, 4, 10"
        ):
            selection.parse_chapters(text)
    with pytest.raises(UserError, match="no-expert: _toc.yml leaves out chapter 7"):
        selection.find_named_questions("no-expert", None)


def test_questions_are_spread_evenly_over_chapters():
    def count_per_chapter(chapters, length):
        return sorted(
            Counter(
                q.chapter for q in selection.select_quiz_questions(chapters, length, 1)
            ).values()
        )

    assert count_per_chapter([1, 2], None) == [2, 2]
    assert count_per_chapter([1, 2, 3, 4, 5, 6], None) == [1] * 6
    assert count_per_chapter([1, 2, 3], 7) == [2, 2, 3]
    assert (
        len({tuple(selection.select_quiz_questions([1, 2, 3, 4], None, seed)) for seed in range(5)})
        > 1
    )


@pytest.mark.parametrize(
    "options, message",
    [
        ("--chapters 4-1", "runs backwards"),
        ("--chapters 0", "no questions on chapter 0, only on chapters 1–"),
        ("--chapters 1-999999999", "no questions on chapter 999999999"),
        ("--chapters 1-", "cannot read"),
        ("--chapters 1.5", "cannot read"),
        ("--chapters ,", "cannot read"),
        ("--chapters 1 --copies 301", "at most 300"),
        ("--chapters 1 --length 99", r"the bank has \d+ on chapter 1"),
        ("--chapters 1 --minutes 200", "the questions on chapter 1 fill"),
        ("--questions egs", "is it eggs"),
        ("--questions eggs,eggs", "twice"),
        ("--questions eggs --chapters 1", "on chapter 3"),
        ("--chapters 1 --after nowhere", "nowhere has no questions.txt"),
        ("--copies 3", "say what to ask"),
    ],
)
def test_invalid_options_exit_with_their_cause(options, message, tmp_path):
    with pytest.raises(SystemExit, match=message):
        main(["quiz", *options.split(), "--out", str(tmp_path / "quiz")])
    assert not (tmp_path / "quiz").exists()


@pytest.mark.parametrize("name", ["key.pdf", "papers.pdf"])
def test_earlier_quiz_is_not_overwritten(name, tmp_path):
    (tmp_path / name).write_text("the only one")
    with pytest.raises(SystemExit, match="earlier quiz"):
        main(["quiz", "--chapters", "1", "--out", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the only one"]


def test_list_names_each_question(capsys):
    main(["quiz", "--chapters", "2", "--list"])
    listed = re.findall(r"(?m)^(\S+) \(chapter 2", capsys.readouterr().out)
    assert listed == [
        question.name for question in (*bank.load_questions(2), *bank.load_derivations(2))
    ]


def test_repeated_after_options_all_apply(tmp_path, capsys):
    after = []
    for question in bank.load_questions(2)[:2]:
        (tmp_path / question.name).mkdir()
        (tmp_path / question.name / "questions.txt").write_text(f"{question.name}\r\n")
        after += ["--after", str(tmp_path / question.name)]
    main(["quiz", "--chapters", "2", "--list", *after])
    assert capsys.readouterr().out.startswith(bank.load_questions(2)[2].name)


def test_single_sheet_count_includes_tables():
    assert (
        printing.count_single_sheet_questions([5, 45, 45, 45, 45, 45], 100, question_count=5) == 4
    )
    assert (
        printing.count_single_sheet_questions([5, 45, 45, 45, 45, 45, 20], 100, question_count=5)
        == 3
    )


def test_pagination_gives_even_balanced_sides():
    assert printing.paginate_blocks([10, 50], 100) == [[0, 1], []]
    assert printing.paginate_blocks([5, 30, 30, 30, 30], 100) == [[0, 1, 2], [3, 4]]
    assert printing.paginate_blocks([5, 80, 80, 80], 100) == [[0, 1], [2], [3], []]
    with pytest.raises(UserError, match="too long for one page"):
        printing.paginate_blocks([5, 30, 101], 100)
