"""What `export` refuses, warns about and leaves in the upload directory."""

import csv
import io
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursetools import UserError
from coursetools.cli import main
from coursetools.grading.lms import tables
from coursetools.grading.lms.adapter import FinalGrade, GradeItem, ParsedFilename
from coursetools.grading.lms.registry import get_course_system
from coursetools.grading.lms.roster_file import read_roster
from coursetools.grading.reports import upload

from .lms_samples import (
    BRIGHTSPACE_ROSTER,
    CANVAS_ROSTER,
    MOODLE_ROSTER,
    WRITTEN_MARKS,
    grade_zip,
    run_export_command,
)
from .students import edit_sheet, make_hw1_submission, run_grade_command, save_notebook

MAXIMUM_TEMPLATES = {
    "Canvas": CANVAS_ROSTER.replace("20.00", '"{}"', 1),
    "Moodle": MOODLE_ROSTER.replace("100.00", '"{0}"'),
    "Brightspace": 'Username,"hw1 Points Grade <Numeric MaxPoints:{}>"\n#a,',
}


def build_upload(directory, roster_text):
    """Return the upload that gives each student in `roster_text` 17.5 of 20."""
    (directory / "roster.csv").write_text(roster_text, encoding="utf-8")
    roster = read_roster(directory / "roster.csv")
    grades = [
        FinalGrade(person, person.key, person.name, 17.5, "", None, ParsedFilename())
        for person in roster.people
    ]
    return get_course_system(roster).build_upload(roster, GradeItem("hw1", "Light", 20), grades)


@pytest.mark.parametrize("system_name", MAXIMUM_TEMPLATES)
@pytest.mark.parametrize(
    "maximum_text, message",
    [
        ("", "is missing"),
        ("ten", "'ten', which is not a positive number"),
        ("0.00", "not a positive number"),
        ("-20", "not a positive number"),
        ("1,000", "'1,000', which is ambiguous"),
    ],
)
def test_invalid_maximum_is_refused(system_name, maximum_text, message, tmp_path):
    with pytest.raises(UserError, match=f"{system_name}'s maximum: .*{message}"):
        build_upload(tmp_path, MAXIMUM_TEMPLATES[system_name].format(maximum_text))


@pytest.mark.parametrize("system_name", MAXIMUM_TEMPLATES)
@pytest.mark.parametrize("maximum_text, expected", [("100", "87.50"), ("1.000,00", "875,00")])
def test_totals_are_scaled_to_the_maximum(system_name, maximum_text, expected, tmp_path):
    result = build_upload(tmp_path, MAXIMUM_TEMPLATES[system_name].format(maximum_text))
    assert expected in result.table[-1] and "scaled from 20" in result.warnings[0]


@pytest.mark.parametrize(
    "roster_text, message",
    [
        ("Student,ID,Section,hw1 (3)\nAnn,1001,Lab,", '"Points Possible" row is missing'),
        ("Student,ID,Section,Light\nPoints Possible,,,100\nAnn,1001,Lab,", "an assignment ID"),
        ("Student,ID,Section,Homework 1\nAnn,1001,Lab,", "an assignment ID"),
        (MOODLE_ROSTER.replace("100.00", "", 1), "row of A Student is missing"),
        (MOODLE_ROSTER.replace("100.00", "20.00", 1), r"different maximum grades \(20, 100\)"),
        (BRIGHTSPACE_ROSTER.replace(" <Numeric MaxPoints:40 Weight:5>", ""), "MaxPoints.*missing"),
        (BRIGHTSPACE_ROSTER.replace("Points Grade", "Scheme Symbol"), 'no "Points Grade" column'),
    ],
    ids=range(7),
)
def test_roster_without_a_single_maximum_is_refused(roster_text, message, tmp_path):
    with pytest.raises(UserError, match=message):
        build_upload(tmp_path, roster_text)


def test_canvas_export_without_assignments_gets_a_new_column(tmp_path):
    table = build_upload(tmp_path, "Student,ID,Section\nAnn,1001,Lab").table
    assert [line[-1] for line in table] == ["Light", "20", "17.50"]


def test_students_whose_grade_will_be_dropped_are_named(tmp_path):
    roster_text = CANVAS_ROSTER.replace("7.00", "N/A").replace("sd,Lab,", "sd,Lab,N/A")
    [warning] = build_upload(tmp_path, roster_text).warnings
    assert "cell is N/A: Student, B; Student, D. " in warning
    _, warning = build_upload(tmp_path, MOODLE_ROSTER.replace("Yes", "No", 1)).warnings
    assert "drops A Student's grade" in warning


@pytest.fixture
def upload_directory(tmp_path):
    """The result of exporting a stored class."""
    shutil.copytree(Path(__file__).parent / "format2/out", tmp_path / "out")
    run_export_command(tmp_path)
    return tmp_path / "upload"


def read_visible_files(directory):
    return {path.name: path.read_bytes() for path in directory.glob("[!.]*")}


@pytest.mark.parametrize("failure", ["invalid cell", "no gradebook", "write error"])
def test_failed_export_leaves_nothing_to_upload(failure, upload_directory, tmp_path, monkeypatch):
    def raise_disk_full(*arguments):
        raise OSError("disk full")

    if failure == "invalid cell":
        edit_sheet(tmp_path / "out", {"ann.ipynb": {"q6": "50"}})
    elif failure == "no gradebook":
        shutil.rmtree(tmp_path / "out")
    else:
        monkeypatch.setattr(upload, "write_atomically", raise_disk_full)
    (upload_directory / "notes.txt").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="not a mark|no grades|disk full"):
        run_export_command(tmp_path)
    assert read_visible_files(upload_directory) == {"notes.txt": b"mine"}


def test_file_that_export_did_not_write_is_renamed(upload_directory, tmp_path, capsys):
    shutil.rmtree(tmp_path / "out")
    for content in (b"first", b"second"):
        (upload_directory / "upload.csv").write_bytes(content)
        with pytest.raises(SystemExit, match="no grades"):
            run_export_command(tmp_path)
    assert read_visible_files(upload_directory) == {
        "upload.csv.old-1": b"first",
        "upload.csv.old-2": b"second",
    }
    assert "to upload.csv.old-2" in capsys.readouterr().err


def test_second_export_keeps_permissions_and_no_copies(upload_directory, tmp_path):
    (upload_directory / "upload.csv").chmod(0o640)
    run_export_command(tmp_path)
    assert read_visible_files(upload_directory).keys() == {"upload.csv", "feedback.zip"}
    assert (upload_directory / "upload.csv").stat().st_mode & 0o777 == 0o640


def test_feedback_is_not_sent_to_the_classmate_in_a_file_name(tmp_path, capsys):
    name = "studenta_1001_5001_hw1.ipynb"
    grade_zip(tmp_path, {"studentd_1004_5004_hw1.txt": b"text"}, CANVAS_ROSTER)
    save_notebook(make_hw1_submission("sb"), tmp_path / name)
    run_grade_command(tmp_path, "--student", "sb", download=name)
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS})
    grades, feedback_files = run_export_command(tmp_path)
    assert (grades[2][1], feedback_files) == ("1002", {})
    assert "yourself" in capsys.readouterr().err


def find_formulas(content):
    """Return the cells of the CSV `content` that are formulas under any delimiter."""
    text = content.decode("utf-8-sig")
    return [
        cell
        for delimiter in ",;\t"
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        for cell in row
        if cell.startswith(("=", "+", "-", "@")) and tables.parse_number(cell) is None
    ]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.text("=+@;,\t\r\n'\" b0", max_size=8), st.sampled_from(["=", "-b", "''=", '"=']))
def test_escaped_text_is_never_a_formula_and_is_restored(prefix, formula):
    text = f"{prefix}{formula}4+4;.ipynb"
    escaped = tables.escape_for_excel(text)
    assert tables.unescape_from_excel(escaped) == text
    assert find_formulas(tables.encode_csv([[escaped, escaped]])) == []
    for delimiter in ",;\t":
        cell = tables.escape_formula(text, delimiter)
        assert find_formulas(tables.encode_csv([[cell, cell]], delimiter)) == []


@pytest.mark.parametrize(
    "cell, expected",
    [
        ("b;=4+4;.ipynb", "b;=4+4;.ipynb"),
        ("Wrong sign:\n'-' is right", "Wrong sign:\n'-' is right"),
        ("'=a;=b", "=a;=b"),
        ("'007", "007"),
    ],
)
def test_cell_from_the_last_release_is_read_unchanged(cell, expected):
    assert tables.unescape_from_excel(cell) == expected


def test_formula_in_a_name_stays_text_in_every_written_file(tmp_path):
    comment = "Good;=1+1\n- but check the units"
    roster_text = "ID,Name\nab12,b;=4+4;\ncd56,Cy\n"
    grade_zip(tmp_path, {"b;=4+4;.ipynb": make_hw1_submission("ab12")}, roster_text)
    edit_sheet(tmp_path / "out", {"b;''=4+4;.ipynb": WRITTEN_MARKS | {"comment": comment}})
    run_export_command(tmp_path)
    main(["term", str(tmp_path / "out"), "--out", str(tmp_path / "term.csv")])
    for name in ("out/grades.csv", "upload/upload.csv", "term.csv"):
        content = (tmp_path / name).read_bytes()
        assert b"4+4" in content and find_formulas(content) == []
    [page] = run_export_command(tmp_path)[1].values()
    assert b"Good;=1+1" in page
