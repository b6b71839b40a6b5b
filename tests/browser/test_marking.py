"""Browser tests of the marking page and the feedback pages."""

import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
import zipfile
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from coursetools import ROOT
from coursetools.cli import main
from coursetools.grading.gradebook.rows import load_rows
from coursetools.grading.gradebook.store import Gradebook
from tests.grading.marking_client import save_mark
from tests.grading.students import (
    edit_sheet,
    get_normalized_text,
    insert_cell,
    make_hw1_submission,
    parse_feedback_page,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
)


@pytest.fixture
def output_directory(tmp_path):
    main(["example", "--out", str(tmp_path)])
    run_grade_command(tmp_path, "--roster", tmp_path / "export.csv", download="submissions.zip")
    return tmp_path / "out"


@pytest.fixture
def server(output_directory):
    with start_marking_server(output_directory) as process:
        yield process


@contextmanager
def start_marking_server(output_directory):
    command = [sys.executable, "-m", "coursetools", "mark", output_directory, "--no-browser"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        process.url = process.stdout.readline().strip()
        try:
            yield process
        finally:
            process.terminate()
            process.communicate()


@pytest.fixture
def open_tab(browser, server):
    errors = []
    with browser.new_context(viewport={"width": 1360, "height": 820}, bypass_csp=False) as context:
        context.on("weberror", lambda error: errors.append(error.error))

        def open_question(question):
            page = context.new_page()
            page.goto(f"{server.url}#{question}")
            expect(page.locator("#place")).to_contain_text("1 of")
            return page

        yield open_question
    assert not errors


def press_keys(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def load_marks(output_directory, question):
    with Gradebook(output_directory) as gradebook:
        entries = [row.get_entry(question) for row in load_rows(gradebook)]
    return sorted((entry.points, entry.text) for entry in entries if entry.points is not None)


def expect_saved_with_tab_text(page, question, text):
    expect(page.locator("#tabs button", has_text=question)).to_contain_text(text)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_rapid_keyboard_marking_saves_every_mark(open_tab, output_directory, server):
    page = open_tab("q6")
    page.get_by_role("button", name="Give them all 0").click()
    expect_saved_with_tab_text(page, "q6", "7 left")
    press_keys(page, "a", "Enter", "1", "3", "Enter", "a", "2", "Enter", "0", "Enter", "p")
    expect(page.locator("#points")).to_be_focused()
    page.keyboard.type("2,5\n")
    press_keys(page, "1", "c")
    expect(page.locator("#comment")).to_be_focused()
    page.keyboard.type("Use $\\sigma^2$, <b onclick=x>")
    expect(page.locator("#preview .math")).to_have_count(1)
    press_keys(page, "Control+Enter", "1", "q", "Enter")
    expect_saved_with_tab_text(page, "q6", "✓")
    comment = "Use $\\sigma^2$, <b onclick=x>"
    points = [(0, "")] * 3 + [(1, comment)] * 2 + [(2, ""), (2.5, ""), (4, ""), (5, "")]
    assert load_marks(output_directory, "q6") == points

    server.terminate()
    server.wait()
    [row] = [row for row in read_sheet_rows(output_directory).values() if row["q6"] == "4"]
    assert "✗ saying what is dropped" in get_normalized_text(
        parse_feedback_page(output_directory, row)
    )


def test_names_are_hidden_until_requested(open_tab):
    page = open_tab("q5")
    responses = []
    page.on("response", lambda response: responses.append(response))
    press_keys(page, *["ArrowRight"] * 8)
    expect(page.locator("#place")).to_have_text("9 of 9")
    page.get_by_role("button", name="Students").click()
    expect(page.locator("#students tr")).to_have_count(11)
    texts = [response.text() for response in responses if "/model/" not in response.url]
    assert texts
    assert not [text for text in texts if "Student, " in text or "s100" in text or "_hw1" in text]
    press_keys(page, "n")
    expect(page.locator("#students")).to_contain_text("Student, A")


def test_reference_solution_uses_the_students_data(open_tab):
    page = open_tab("q4")
    press_keys(page, "n")
    expect(page.locator("#who")).to_contain_text("Student, ")
    for position in range(2, 11):
        if "Student, B" in page.inner_text("#who"):
            break
        press_keys(page, "ArrowRight")
        expect(page.locator("#place")).to_have_text(f"{position} of 9")
    # B's twelve runs add up to 9,950: (1050/60² + 9950/80²)/(1/60² + 12/80²) = 857.66.
    expect(page.locator("#numbers li").first).to_have_text("estimate = 857.66")
    expect(page.locator("#numbers li").last).to_contain_text("theirs differs")
    expect(page.locator("#solved img")).to_have_count(1)
    expect(page.locator("#model")).to_contain_text("plt.legend()")


def test_undo_reverts_one_change_at_a_time(open_tab, output_directory):
    page = open_tab("q5")
    press_keys(page, "a", "Enter", "1", "2", "u")
    expect(page.locator("#points")).to_have_value("1")
    expect_saved_with_tab_text(page, "q5", "7 left")
    press_keys(page, "u", "u")
    expect_saved_with_tab_text(page, "q5", "9 left")
    expect(page.locator("#place")).to_have_text("1 of 9")
    assert load_marks(output_directory, "q5") == []


def test_undo_history_survives_a_reload(open_tab, output_directory):
    page = open_tab("q5")
    press_keys(page, "a")
    expect_saved_with_tab_text(page, "q5", "8 left")
    page.reload()
    expect(page.locator("#points")).to_have_value("3")
    press_keys(page, "u")
    expect_saved_with_tab_text(page, "q5", "9 left")


def test_invalid_input_is_rejected_and_valid_input_is_saved(open_tab, output_directory):
    page = open_tab("q6")
    page.locator("#points").press_sequentially("25\n")
    expect(page.locator("#alerts")).to_contain_text("the mark is unchanged")
    expect(page.locator("#place")).to_have_text("1 of 9")
    page.keyboard.type("2.5\n")
    expect(page.locator("#place")).to_have_text("2 of 9")
    page.get_by_role("button", name="Students").click()
    first, second = (page.locator(".adjustment").nth(n) for n in (0, 1))
    for invalid_text in ("-3 days", "25", "10%"):
        first.fill("")
        first.press_sequentially(f"{invalid_text}\n")
        expect(page.locator("#alerts")).to_contain_text(f"'{invalid_text}' is not")
        expect(first).to_have_value("")
    second.press_sequentially("-10%\n")
    expect(second).to_have_value("-2")
    expect(page.locator("#alerts")).to_be_empty()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert load_marks(output_directory, "q6") == [(2.5, "")]
    assert load_marks(output_directory, "adjustment") == [(-2, "")]


def create_conflict(output_directory, field, local_points, remote_points):
    copy_directory = shutil.copytree(output_directory, output_directory.with_name("theirs"))
    for directory, points in [(output_directory, local_points), (copy_directory, remote_points)]:
        edit_sheet(directory, {next(iter(read_sheet_rows(directory))): {field: points}})
    with pytest.raises(SystemExit, match="1 conflict"):
        main(["merge", str(output_directory), str(copy_directory)])


def test_conflict_can_be_resolved_and_score_overridden(open_tab, output_directory):
    create_conflict(output_directory, "q5", "1", "2")
    page = open_tab("q4")
    page.get_by_role("button", name="Students").click()
    page.get_by_role("button", name="1?").click()
    for button_name in ("Use 1", "Use 2"):
        page.get_by_role("button", name=button_name).click()
        expect_saved_with_tab_text(page, "q5", "8 left")
        press_keys(page, "u")
        expect_saved_with_tab_text(page, "q5", "9 left")
    page.get_by_role("button", name="Use 2").click()
    expect_saved_with_tab_text(page, "q5", "8 left")
    assert load_marks(output_directory, "q5") == [(2, "")]

    page.get_by_role("button", name="Students").click()
    ok_rows = page.locator("#students tr", has=page.get_by_role("cell", name="ok", exact=True))
    ok_rows.first.locator("td button").first.click()
    expect(page.locator("#rubric")).to_contain_text("The automatic score is")
    press_keys(page, "1")
    expect(page.locator("#alerts")).to_contain_text("first write a comment")
    page.fill("#comment", "Copied from the library.")
    press_keys(page, "Escape", "1")
    expect(page.locator("#points")).to_have_value("1")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert load_marks(output_directory, "q1") == [(1, "Copied from the library.")]
    with page.expect_download() as download:
        page.get_by_role("link", name="The file as it was handed in").click()
    assert b"def update" in download.value.path().read_bytes()
    page.click("#clear")
    expect(page.locator("#comment")).to_have_value("")


def test_undo_reopens_an_adjustment_conflict(open_tab, output_directory):
    create_conflict(output_directory, "adjustment", "-1", "-2")
    page = open_tab("q5")
    page.get_by_role("button", name="Students").click()
    page.get_by_role("button", name="Use -2").click()
    expect(page.locator(".conflict")).to_have_count(0)
    press_keys(page, "u")
    expect(page.locator(".conflict button")).to_have_text(["Use -1", "Use -2"])


def test_pdf_feedback_is_printed_unless_a_glyph_is_missing(output_directory):
    [pdf_name] = [file for file in read_sheet_rows(output_directory) if file.endswith(".pdf")]
    upload = output_directory.with_name("upload")

    def export_with_comment(comment):
        cells = {f"q{n}": "1" for n in range(1, 7)} | {"comment": comment}
        edit_sheet(output_directory, {pdf_name: cells})
        command = [sys.executable, "-m", "coursetools", "export", output_directory, "--out", upload]
        stderr = subprocess.run(
            command, cwd=ROOT, capture_output=True, text=True, check=True
        ).stderr
        with zipfile.ZipFile(upload / "feedback.zip") as archive:
            return stderr, [archive.read(name) for name in archive.namelist()]

    _, [pdf] = export_with_comment(r"Divide by $\sigma^2$.")
    assert pdf.startswith(b"%PDF") and b"feedback for Student, " in pdf  # the page's own title
    stderr, pdfs = export_with_comment("\U00031350")  # Chinese, but in hardly any font
    assert not pdfs and "would show boxes" in stderr


def test_concurrent_tabs_lose_no_change(open_tab, output_directory):
    first_tab, second_tab, third_tab = open_tab("q5"), open_tab("q5"), open_tab("q4")
    press_keys(first_tab, "1")
    press_keys(third_tab, "a")
    expect_saved_with_tab_text(first_tab, "q5", "8 left")
    second_tab.fill("#comment", "From the second tab.")
    expect(second_tab.locator("#points")).to_have_value("1")
    expect_saved_with_tab_text(third_tab, "q4", "8 left")
    assert load_marks(output_directory, "q5") == [(1, "From the second tab.")]
    assert load_marks(output_directory, "q4") == [(3, "")]

    press_keys(first_tab, "a")
    expect(first_tab.locator("#comment")).to_have_value("From the second tab.")
    second_tab.click("#none")
    expect(second_tab.locator(".conflict button")).to_have_text(
        [re.compile("Use 3"), re.compile("Use 0")]
    )
    second_tab.get_by_role("button", name="Use 0").click()
    expect(second_tab.locator(".conflict")).to_have_count(0)
    assert load_marks(output_directory, "q5") == [(0, "From the second tab.")]


def test_key_does_not_resolve_a_conflict_that_was_merged_unseen(open_tab, output_directory):
    copy_directory = shutil.copytree(output_directory, output_directory.with_name("from-li"))
    page = open_tab("q5")
    press_keys(page, "1")
    expect_saved_with_tab_text(page, "q5", "8 left")
    with Gradebook(output_directory) as gradebook:
        [file] = [row.file_name for row in load_rows(gradebook) if row.edits]
    save_mark(copy_directory, file, "q5", points=0, text="Use $\\sigma^2$. <img onerror=x>")
    with pytest.raises(SystemExit, match="1 conflict"):
        main(["merge", str(output_directory), str(copy_directory)])
    press_keys(page, "2", "3", "Enter")
    buttons = page.locator(".conflict button")
    expect(buttons).to_have_text([re.compile("Use 0"), re.compile("Use 3")])
    expect_saved_with_tab_text(page, "q5", "9 left")
    expect(buttons.first.locator(".math")).to_have_count(1)
    expect(page.locator(".conflict [onerror]")).to_have_count(0)
    expect(page.locator("#history li")).to_have_count(3)
    buttons.last.click()
    expect_saved_with_tab_text(page, "q5", "8 left")
    assert load_marks(output_directory, "q5") == [(3, "")]


def test_conflict_in_a_custom_column_is_reported_and_resolved(open_tab, output_directory):
    page = open_tab("q5")
    with Gradebook(output_directory) as gradebook:
        unmarked = [
            (row.file_name, question)
            for row in load_rows(gradebook)
            for question in row.settings.assignment.points
            if row.submission and row.is_awaiting_marks(question)
        ]
    for file, question in unmarked:
        save_mark(output_directory, file, question, points=0)
    create_conflict(output_directory, "tutor", "Ana", "Li")
    press_keys(page, "Enter")
    expect(page.locator("#finished")).to_contain_text("Markers disagree under Students")
    press_keys(page, "Enter")
    page.get_by_role("button", name="Use “Li”").click()
    expect(page.locator(".conflict")).to_have_count(0)
    page.locator("#tabs button", has_text="q5").click()
    press_keys(page, "Enter")
    expect(page.locator("#finished")).to_contain_text("Everything is marked")
    main(["merge", str(output_directory), str(output_directory.with_name("theirs"))])
    assert "Li" in [row["tutor"] for row in read_sheet_rows(output_directory).values()]


def test_saved_mark_survives_deletion_of_the_gradebook(open_tab, output_directory, server):
    page = open_tab("q5")
    press_keys(page, "a")
    expect_saved_with_tab_text(page, "q5", "8 left")
    (output_directory / "gradebook.sqlite").unlink()
    page.reload()
    expect(page.locator("#points")).to_have_value("3")


def test_change_made_while_the_server_is_down_is_saved_after_restart(
    open_tab, output_directory, server
):
    page = open_tab("q5")
    server.kill()
    press_keys(page, "a")
    expect(page.locator("#alerts")).to_contain_text("Not saved yet")
    with start_marking_server(output_directory):
        expect_saved_with_tab_text(page, "q5", "8 left")
    assert load_marks(output_directory, "q5") == [(3, "")]


def test_mark_for_a_replaced_submission_is_not_counted(open_tab, output_directory):
    page = open_tab("q5")
    for number in range(1001, 1010):
        save_notebook(
            make_hw1_submission(f"s{number}", q5="New."),
            output_directory.parent / f"in/s_{number}_{number}9_hw1.ipynb",
        )
    run_grade_command(output_directory.parent)
    press_keys(page, "a")
    expect(page.locator("#alerts")).to_contain_text("replaced by a resubmission")
    expect(page.locator("#answer")).to_contain_text("New.")
    assert load_marks(output_directory, "q5") == []


def test_student_without_a_submission_can_get_an_adjustment(open_tab, output_directory):
    page = open_tab("q5")
    page.get_by_role("button", name="Students").click()
    line = page.locator("#students tr", has_text="no submission")
    line.locator(".adjustment").fill("0")
    press_keys(page, "Enter")
    expect(line.locator("td").nth(9)).to_have_text("0")
    assert load_marks(output_directory, "adjustment") == [(0, "")]


def test_server_requires_the_token_and_a_loopback_host(server):
    origin = server.url.rsplit("/", 2)[0]
    assert origin.startswith("http://127.0.0.1:")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(f"{server.url}students").status == 200
    wrong_host_request = urllib.request.Request(server.url, headers={"Host": "example.org"})
    for request in [
        f"{origin}/",
        f"{origin}/students",
        f"{origin}/guess/students",
        wrong_host_request,
    ]:
        with pytest.raises(urllib.error.HTTPError):
            opener.open(request)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_marking_page_is_accessible(open_tab, scheme):
    page = open_tab("q6")
    page.emulate_media(color_scheme=scheme)
    press_keys(page, "1")
    expect_saved_with_tab_text(page, "q6", "8 left")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_feedback_fits_a_phone_and_makes_no_requests(browser, tmp_path):
    wide_formula = " + ".join(["x^2"] * 60)
    notebook = make_hw1_submission(
        "a" * 80,
        q5=f"${wide_formula}$ {'w' * 200}\n\n$${wide_formula} \\tag{{1}}$$",
        q6="![](https://example.org/a.png)",
    )
    save_notebook(
        insert_cell(notebook, "import pandas as pd; pd.DataFrame(np.eye(15))"),
        tmp_path / "in/a.ipynb",
    )
    [row] = run_grade_command(tmp_path).values()
    with browser.new_page(viewport={"width": 390, "height": 800}) as phone:
        requested_urls = []
        phone.on("request", lambda request: requested_urls.append(request.url))
        for file in (row["feedback"], "class.html"):
            phone.goto((tmp_path / "out" / file).as_uri())
            assert phone.evaluate("document.documentElement.scrollWidth") == 390
        assert len(requested_urls) == 2
