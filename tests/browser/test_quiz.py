"""Paper quizzes, read from what is printed."""

import base64
import json
import re
import shlex
import subprocess
import sys
import zlib
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup

from coursetools import ROOT, SITE
from coursetools.practice import bank
from coursetools.quiz import printing
from coursetools.quiz.papers import make_quiz
from tests.practice.test_bank import BANK, ROUTES

COPIES, SEED, TITLE = 3, 271828182845904523, "<b>Quiz</b> & more"
RERUN_ARGUMENTS = [
    "--questions",
    *(each.name for each in BANK),
    "--seed",
    str(SEED),
    f"--title={TITLE}",
]
FIND_OVERFLOW_SCRIPT = """() => [...document.querySelectorAll("main, main > div, table")].filter(
    e => e.scrollHeight > e.clientHeight + 1
        || e.getBoundingClientRect().right > document.body.clientWidth + 1
).map(e => e.innerText.slice(0, 60))"""


def parse_number(text):
    return json.loads(text.replace("−", "-"))


def count_pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


@pytest.fixture(scope="module")
def printed(browser):
    """The whole bank, as one quiz."""
    quiz = make_quiz([*BANK, *bank.load_derivations()], COPIES, SEED)
    with browser.new_page() as page:
        sides, _ = printing.render_papers(page, quiz, TITLE)
        papers, pdf, overflowing = (
            page.content(),
            printing.export_pdf(page),
            page.evaluate(FIND_OVERFLOW_SCRIPT),
        )
        printing.render_key(page, quiz, TITLE, RERUN_ARGUMENTS)
        key, overflowing = page.content(), overflowing + page.evaluate(FIND_OVERFLOW_SCRIPT)
    papers, key = (BeautifulSoup(html, "html.parser") for html in (papers, key))
    return SimpleNamespace(
        quiz=quiz, sides=sides, papers=papers, pdf=pdf, key=key, overflowing=overflowing
    )


def parse_given_numbers(block, question):
    pattern = re.sub(r"\\\{(\w+)\\\}", r"(−?[\\d.]*\\d)", re.escape(question.text))
    numbers = re.search(pattern, block.p.text.replace("\xa0", " ")).groups()
    names = re.findall(r"\{(\w+)\}", question.text)
    return SimpleNamespace(**dict(zip(names, map(parse_number, numbers), strict=True)))


def iterate_key_rows(printed, question):
    """Yield the question's block on each paper, with the cells of its row in the key."""
    index = BANK.index(question)
    blocks = printed.papers.select(f'[data-block="{index + 1}"]')
    lines = printed.key.select("table.mistakes")[index].select("tbody tr")
    assert len(blocks) == COPIES
    for block, line in zip(blocks, lines, strict=True):
        assert line.th.text == block.find_parent("section").select_one(".code b").text
        yield block, [cell.text for cell in line.select("td")]


def test_each_paper_has_its_own_sheets_and_nothing_overflows(printed):
    assert printed.sides % 2 == 0 and count_pages(printed.pdf) == COPIES * printed.sides
    codes = [side.select_one(".code b").text for side in printed.papers.select(".side")]
    assert codes == [paper.code for paper in printed.quiz.papers for _ in range(printed.sides)]
    assert printed.overflowing == []
    assert printed.papers.h1.text == TITLE
    assert str(SEED) in printed.key.text and str(SEED) not in str(printed.papers)


@pytest.mark.parametrize("question", BANK, ids=lambda question: question.name)
def test_printed_numbers_give_the_printed_key(printed, question):
    for block, (answer, accept, *wrong) in iterate_key_rows(printed, question):
        given = parse_given_numbers(block, question)
        # The oracle for the chain is exact; the key is for a long chain.
        tolerance = 6e-3 if question.name == "sticky-chain" else 6e-4
        assert parse_number(answer) == pytest.approx(ROUTES[question.name](given), rel=tolerance)
        ends = list(map(parse_number, accept.split(" to ")))  # a count has only one
        assert ends[0] <= parse_number(answer) <= ends[-1] and answer not in wrong


def test_key_summary_has_every_range(printed):
    summary_cells = printed.key.select(".answers tbody tr:first-child td")
    detail_cells = [
        cell for question in BANK for cell in next(iterate_key_rows(printed, question))[1][:2]
    ]
    assert [cell.text for cell in summary_cells] == detail_cells


def test_paper_marks_match_key_and_total(printed):
    def parse_marks(blocks):
        return [int(n) for block in blocks for n in re.findall(r"\[(\d+)\smark", block.text)]

    on_paper = parse_marks(printed.papers.select(".side")[: printed.sides])
    assert len(on_paper) == len(BANK) + sum(len(each.steps) for each in bank.load_derivations())
    assert on_paper == parse_marks(printed.key.select("section"))
    assert printed.papers.select_one(".total .box").text == f"/ {sum(on_paper)}"
    assert f"total is {sum(on_paper)} marks" in printed.key.text


def test_key_command_can_be_pasted_into_a_shell(printed):
    command = printed.key.code.text
    assert max(map(len, command.splitlines())) < 100 < len(command)
    words = subprocess.check_output(["bash", "-c", f"printf '%s\\n' {command}"], text=True)
    assert words.splitlines() == RERUN_ARGUMENTS


def test_papers_omit_follow_up_options(printed):
    options = [option for question in BANK for option in question.options if len(option) > 30]
    assert options and not [option for option in options if option in printed.papers.text]


def test_derivation_solutions_appear_only_in_key(printed):
    def get_formulas(part):
        return {str(each) for each in part.select("math")}

    on_paper, schemes = get_formulas(printed.papers), printed.key.select("table.scheme")
    for question, scheme in zip(bank.load_derivations(), schemes, strict=True):
        for step, row in zip(question.steps, scheme.select("tr"), strict=True):
            [line] = get_formulas(row.select("td > p")[1])
            assert line not in on_paper and len(row.select("li")) == len(step.slips)


def test_five_long_questions_and_a_table_fit_one_sheet(browser):
    names = "no-expert lowest-value two-forecasts two-individuals sticky-chain"
    quiz = make_quiz([question for question in BANK if question.name in names.split()], 2, SEED)
    with browser.new_page() as page:
        assert printing.render_papers(page, quiz, TITLE) == (2, 5)


def test_answer_from_printed_table_is_accepted(printed):
    band = printed.papers.select_one(".table table")
    headers, _, points, _ = (
        [cell.text for cell in row] for row in map(get_cells, band.select("tr"))
    )
    assert points[0] == "p = 0.975"
    [question] = [question for question in BANK if question.name == "next-apple"]
    for block, (_, accept, *_) in iterate_key_rows(printed, question):
        g = parse_given_numbers(block, question)
        t = parse_number(points[headers.index(f"{2 * g.alpha_n:g}")])
        end = g.mu_n + t * (g.beta_n / g.alpha_n * (1 + 1 / g.kappa_n)) ** 0.5
        low, high = map(parse_number, accept.split(" to "))
        assert low <= float(f"{end:.4g}") <= high


def get_cells(row):
    return row.select("th, td")


def test_excluded_variants_match_built_site(printed):
    site_variants = {}
    for page in SITE.glob("chapters/*.html"):
        text = page.read_text(encoding="utf-8")
        for packed in re.findall(r'class="practice" data-packed="([^"]+)"', text):
            for question in json.loads(zlib.decompress(base64.b64decode(packed)))["questions"]:
                variants = {tuple(values) for values, _ in question.get("variants", [])}
                if variants:
                    site_variants.setdefault(question["name"], set()).update(variants)
    avoided = {
        pool.question.name: {tuple(variant.format_placeholders()) for variant in pool.site_variants}
        for pool in printed.quiz.pools
    }
    assert site_variants and all(site_variants[name] <= avoided[name] for name in site_variants)


def test_rerun_command_reproduces_a_random_quiz(tmp_path):
    def run_command(directory_name, *options):
        command = [
            sys.executable,
            "-m",
            "coursetools",
            *options,
            "--out",
            tmp_path / directory_name,
        ]
        output = subprocess.run(
            command, cwd=ROOT, check=True, capture_output=True, text=True
        ).stdout
        assert count_pages((tmp_path / directory_name / "key.pdf").read_bytes()) == 5
        papers = (tmp_path / directory_name / "papers.pdf").read_bytes()
        return shlex.split(output.splitlines()[-1])[3:-2], re.sub(rb"\(D:[^)]*\)", b"", papers)

    arguments = ["quiz", "--chapters", "1–4", "--copies", "2", "--title", "Ann's quiz"]
    rerun_arguments, first = run_command("first", *arguments)
    second_arguments, second = run_command("second", *arguments, "--after", tmp_path / "first")
    assert second != first and {*second_arguments[2:6]}.isdisjoint(rerun_arguments[2:6])
    assert run_command("again", *rerun_arguments)[1] == first
