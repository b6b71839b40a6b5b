"""The named mistakes and histograms in class.html."""

import pytest
from bs4 import BeautifulSoup

from bayeslib.feedback.catalog import regression_mistakes as matrix
from coursetools.cli import main
from coursetools.grading.autograde.outcome import Check

from .students import (
    find_cell,
    get_normalized_text,
    make_submission,
    parse_feedback_page,
    run_grade_command,
    save_notebook,
)


def test_approximate_match_is_hinted_but_not_counted(tmp_path):
    notebook = make_submission("hw8", "ann")
    answer = find_cell(notebook, "q1-answer")
    answer.source = answer.source.replace(">= observed", "<= observed")
    save_notebook(notebook, tmp_path / "in/ann.ipynb")
    [row] = run_grade_command(tmp_path, name="hw8").values()
    page_html = (tmp_path / "out" / row["feedback"]).read_text(encoding="utf-8")
    assert "near what you get from the other tail" in page_html and "chapter 8" in page_html
    assert "other tail" not in (tmp_path / "out/class.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name, cell, old_text, new_text, hint, is_reported",
    [
        ("hw10", "q1", " - special.betaln(a_n, b_n)", "", "binomial coefficient", False),
        ("hw10", "q1", "special.comb(m, new) * ", "", "binomial coefficient", True),
        ("hw10", "q2", "np.array(chain)", "np.array(chain, type(start))", "of integers", True),
        ("hw10", "q2", "point, here = point + step, there", "pass", "underflows", False),
        ("hw10", "q2", "log_u < there - here", "np.exp(log_u) < np.exp(there) / np.exp(here)",
         "underflows", True),
    ],
)  # fmt: skip
def test_mistake_is_reported_only_if_it_fits_every_input(
    name, cell, old_text, new_text, hint, is_reported, tmp_path
):
    notebook = make_submission(name, "ann")
    answer = find_cell(notebook, f"{cell}-answer")
    answer.source = answer.source.replace(old_text, new_text)
    save_notebook(notebook, tmp_path / "in/ann.ipynb")
    [row] = run_grade_command(tmp_path, name=name).values()
    assert float(row[cell]) < 3
    assert (hint in (tmp_path / "out/class.html").read_text(encoding="utf-8")) == is_reported


def test_hint_with_two_explanations_is_a_named_mistake(tmp_path):
    notebook = make_submission("hw7", "ann")
    answer = find_cell(notebook, "q2-answer")
    answer.source = answer.source.replace("np.linalg.solve(K_n, c)", "K_n @ c")
    save_notebook(notebook, tmp_path / "in/ann.ipynb")
    run_grade_command(tmp_path, name="hw7")
    report = BeautifulSoup((tmp_path / "out/class.html").read_text(encoding="utf-8"), "html.parser")
    [line] = report.select("table.marks tr")[1:]
    count, hint_text, reteach = (cell.text for cell in line.select("td"))
    assert (
        count == "1" and matrix.NOT_INVERTED.hint in hint_text and matrix.WRONG_K.hint in hint_text
    )
    assert all(
        mistake.section.heading in reteach for mistake in (matrix.NOT_INVERTED, matrix.WRONG_K)
    )
    assert "no named mistake" not in report.text


def test_stored_check_with_only_a_section_is_a_named_mistake():
    assert Check(
        "k", "This is what you get if a. You also get it if b.", section="chapter 1"
    ).mistake_key
    assert not Check("k", "Not answered yet.").mistake_key


def test_overview_summarizes_the_example_class(tmp_path):
    main(["example", "--out", str(tmp_path)])
    sheet = run_grade_command(
        tmp_path, "--roster", tmp_path / "export.csv", download="submissions.zip"
    )
    assert len(sheet) == 10 and "Student, J" in get_normalized_text(
        parse_feedback_page(tmp_path / "out", sheet["s1010"])
    )
    report = BeautifulSoup((tmp_path / "out/class.html").read_text(encoding="utf-8"), "html.parser")
    count, mistake, reteach = (
        cell.text for cell in report.select("table.marks tr")[1].select("td")
    )
    assert (count, reteach) == ("2", 'Chapter 1, "Predicting the next measurement"')
    histogram = report.select_one("#q3").find_next("table")
    assert [get_normalized_text(line).split() for line in histogram.select("tr")[1:]] == [
        ["35"],
        ["22"],
        ["11"],
    ]
    assert "new observation" in mistake and "s100" not in report.text
