"""Brightspace and Blackboard, whose file names identify the student and the attempt."""

import zipfile

import pytest

from coursetools.grading.lms.ownership import find_owner_key
from coursetools.grading.lms.registry import parse_lms_filename
from coursetools.grading.lms.roster_file import read_roster

from .lms_samples import (
    BRIGHTSPACE_ROSTER,
    CANVAS_ROSTER,
    WRITTEN_MARKS,
    grade_zip,
    run_export_command,
)
from .students import edit_sheet, make_hw1_submission, run_grade_command, save_notebook

BRIGHTSPACE_ATTEMPTS = [
    f"5501-880 - Ann OLee - Jan 9, 2027 {time}/hw1.ipynb" for time in ("930 AM", "115 PM")
]
BLACKBOARD_ATTEMPTS = [
    f"Homework 1_sa_attempt_2027-01-09-{time}-00_hw1.ipynb" for time in ("09-30", "13-15")
]
PLAIN_ROSTER = "Username,Name\nsa,Ann Lee\nann_sa,Ann Sa\n1001,Cy\n"


def get_submitted_statuses(sheet):
    return {name: row["status"] for name, row in sheet.items() if row["file"]}


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Jan 9, 2027 930 AM", 20270109093000),
        ("Jan 9, 2027 115 PM", 20270109131500),
        ("Jan 9, 2027 1205 AM", 20270109000500),
        ("Jan 9, 2027 1205 PM", 20270109120500),
        ("Sept. 19, 2027 930\N{NARROW NO-BREAK SPACE}p.m.", 20270919213000),
        ("9 January, 2027 2130", 20270109213000),
        ("2027-01-09 0930", 20270109093000),
        ("9 janv. 2027 0930", 0),
        ("01-02-2027 0930", 0),
    ],
)
@pytest.mark.parametrize("separator", ["/", " - "])
def test_brightspace_attempt_time_is_parsed(text, expected, separator):
    prefix = f"5501-880 - Ann Lee-Ng - {text}{separator}"
    filename = parse_lms_filename(f"download/{prefix}me - hw1 2026 - v2.ipynb")
    assert (filename.attempt_time, filename.student_name) == (expected, "Ann Lee-Ng")
    assert filename.path_component == prefix


@pytest.mark.parametrize(
    "roster_text, path, entered_id, expected_key",
    [
        (PLAIN_ROSTER, "HW_1_ann_sa_attempt_2027-01-09-09-30-00_x.ipynb", "sa", "ann_sa"),
        (PLAIN_ROSTER, "HW_bo_sa_attempt_2027-01-09-09-30-00_x.ipynb", "bo_sa", ""),
        (PLAIN_ROSTER, "hw_1_1001_attempt_2027-01-09-09-30-00_Ann Lee.ipynb", "", "1001"),
        (PLAIN_ROSTER, f"{BLACKBOARD_ATTEMPTS[0]}.zip/1-2 - Ann Sa - 2027-01-09 0930/x", "", "sa"),
        (CANVAS_ROSTER, f"studentb_1002_5002_{BLACKBOARD_ATTEMPTS[0]}", "sa", "1002"),
        (BRIGHTSPACE_ROSTER, "1-2 - Mary Bo Ng - Jan 9, 2027 930 AM/Bo Ng.ipynb", "", ""),
        (BRIGHTSPACE_ROSTER, "1-2 - sb Ng, Bo - Jan 9, 2027 930 AM/a_1_2_x.ipynb", "sa", "#sb"),
    ],
    ids=range(7),
)
def test_only_the_systems_part_of_a_path_gives_the_owner(
    roster_text, path, entered_id, expected_key, tmp_path
):
    (tmp_path / "roster.csv").write_text(roster_text, encoding="utf-8")
    assert find_owner_key(read_roster(tmp_path / "roster.csv"), path, entered_id) == expected_key


@pytest.mark.parametrize(
    "names, roster_text",
    [
        (BRIGHTSPACE_ATTEMPTS, BRIGHTSPACE_ROSTER),
        (BRIGHTSPACE_ATTEMPTS, None),
        (BLACKBOARD_ATTEMPTS, PLAIN_ROSTER),
        (BLACKBOARD_ATTEMPTS, None),
    ],
    ids=["Brightspace", "Brightspace without roster", "Blackboard", "Blackboard without roster"],
)
@pytest.mark.parametrize("dates", ["equal", "reversed", "reversed in two downloads"])
def test_latest_attempt_counts_whatever_the_file_dates(names, roster_text, dates, tmp_path):
    earlier_year = 2027 if dates == "equal" else 2028
    earlier = {
        zipfile.ZipInfo(names[0], (earlier_year, 1, 1, 0, 0, 0)): make_hw1_submission(
            "sa", blank=True
        )
    }
    later = {zipfile.ZipInfo(names[1], (2027, 1, 1, 0, 0, 0)): make_hw1_submission("sa")}
    for files in [later, earlier] if "downloads" in dates else [later | earlier]:
        sheet = grade_zip(tmp_path, files, roster_text)
    assert get_submitted_statuses(sheet) == {names[1]: "ok"}
    edit_sheet(tmp_path / "out", {names[1]: WRITTEN_MARKS})
    assert run_export_command(tmp_path)[0][1][-2] in ("14.5", "29.00")


def test_brightspace_download_is_graded_and_exported(tmp_path, capsys):
    name = BRIGHTSPACE_ATTEMPTS[1]
    flat_name = "5502-880 - Bo Ng - Jan 9, 2027 930 AM - hw1.ipynb"
    files = {name: make_hw1_submission("71"), flat_name: make_hw1_submission("sb")}
    sheet = grade_zip(tmp_path, files | {"index.html": b"<p>"}, BRIGHTSPACE_ROSTER)
    assert [(row["student"], row["status"]) for row in sheet.values()] == [
        ("sa", "ok"),
        ("sb", "ok"),
    ]
    bonus_marks = WRITTEN_MARKS | {"adjustment": "6"}
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS, flat_name: bonus_marks})
    grades, feedback_files = run_export_command(tmp_path)
    grade_header = "Homework 1 Points Grade <Numeric MaxPoints:40 Weight:5>"
    assert grades == [
        ["OrgDefinedId", "Username", grade_header, "End-of-Line Indicator"],
        ["#0071", "#sa", "29.00", "#"],
        ["#0072", "#sb", "41.00", "#"],
    ]
    assert list(feedback_files) == [each.replace("hw1.ipynb", "feedback.html") for each in files]
    assert "Brightspace caps Ng Bo's grade at 40" in capsys.readouterr().err
    assert run_export_command(tmp_path, "--column", "homework 10")[0][1][2] == "14.50"


def test_latest_attempt_counts_although_its_id_is_mistyped(tmp_path):
    earlier, later = BRIGHTSPACE_ATTEMPTS
    files = {earlier: make_hw1_submission("sa"), later: make_hw1_submission("sq")}
    sheet = grade_zip(tmp_path, files, BRIGHTSPACE_ROSTER)
    assert get_submitted_statuses(sheet) == {later: "ID disagrees"}


def test_later_attempt_without_a_notebook_is_flagged(tmp_path):
    earlier, later = BLACKBOARD_ATTEMPTS
    files = {earlier: make_hw1_submission("sa"), later.replace("_hw1.ipynb", ".txt"): b"Name: Ann"}
    sheet = grade_zip(tmp_path, files, PLAIN_ROSTER)
    assert get_submitted_statuses(sheet) == {earlier: "later file not graded"}


def test_repeated_content_keeps_its_latest_attempt(tmp_path):
    first, second = BLACKBOARD_ATTEMPTS
    third = second.replace("13-15", "18-00")
    repeated, other = make_hw1_submission("sa"), make_hw1_submission("sa", blank=True)
    for files in ({third: repeated}, {second: other}, {first: repeated}):
        sheet = grade_zip(tmp_path, files, PLAIN_ROSTER)
    assert get_submitted_statuses(sheet) == {third: "ok"}


@pytest.mark.parametrize("is_one_download", [True, False])
def test_attempts_with_an_unreadable_date_require_choose_option(is_one_download, tmp_path):
    april, may = (
        f"5501-880 - Ann OLee - 9 {month} 2027 0930/hw1.ipynb" for month in ("apr", "mei")
    )
    save_notebook(make_hw1_submission("sa", q3_answer=""), tmp_path / "in" / april)
    if not is_one_download:
        run_grade_command(tmp_path)
    download = "in" if is_one_download else "late"
    save_notebook(make_hw1_submission("sa"), tmp_path / download / may)
    run_grade_command(tmp_path, download=download)
    edit_sheet(tmp_path / "out", {april: WRITTEN_MARKS})
    with pytest.raises(SystemExit, match="left out, file to choose"):
        run_export_command(tmp_path)
    for options in (["--choose", may], []):
        assert list(run_grade_command(tmp_path, *options, download=download)) == [may]
    assert run_export_command(tmp_path)[0][1][-2] == "14.5"


@pytest.mark.parametrize("are_both_on_roster", [True, False])
def test_students_with_the_same_name_are_not_merged(are_both_on_roster, tmp_path):
    first, second = (f"{n}-880 - Bo Ng - Jan {n}, 2027 930 AM/hw1.ipynb" for n in (1, 2))
    roster_text = BRIGHTSPACE_ROSTER + "#0073,#sc,Ng,Bo,,,#\n" * are_both_on_roster
    files = {first: make_hw1_submission("sc"), second: make_hw1_submission("sb")}
    assert files.keys() <= grade_zip(tmp_path, files, roster_text).keys()
    edit_sheet(tmp_path / "out", {first: WRITTEN_MARKS | {"q6": "1"}, second: WRITTEN_MARKS})
    if not are_both_on_roster:
        with pytest.raises(SystemExit, match="left out, duplicate ID"):
            run_export_command(tmp_path)
        save_notebook(files[second], tmp_path / "one.ipynb")
        run_grade_command(tmp_path, "--student", "sb", download="one.ipynb")
        edit_sheet(tmp_path / "out", {"one.ipynb": WRITTEN_MARKS})
    grades = {line[1]: line[2] for line in run_export_command(tmp_path)[0][1:]}
    assert grades == {"#sb": "29.00"} | ({"#sc": "31.00"} if are_both_on_roster else {})
