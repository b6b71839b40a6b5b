"""The `term` command joins assignments, and changes no output directory."""

import shutil
from pathlib import Path

import pytest

from coursetools.cli import main

from .lms_samples import CANVAS_ROSTER, MOODLE_ROSTER, WRITTEN_MARKS, grade_zip, run_export_command
from .marking_client import save_mark
from .students import (
    edit_sheet,
    make_hw1_submission,
    make_submission,
    read_csv,
)


def test_term_joins_students_across_assignments(tmp_path):
    first = "A Student_501_assignsubmission_file/hw1.ipynb"
    grade_zip(tmp_path, {first: make_hw1_submission("sa")}, MOODLE_ROSTER, output_name="grades/hw1")
    edit_sheet(tmp_path / "grades/hw1", {first: WRITTEN_MARKS})
    files = {
        "B_501_assignsubmission_file/hw2.ipynb": make_submission("hw2", "sb")
    }  # the numbers differ
    swapped = MOODLE_ROSTER.replace("501", "600").replace("502", "501")
    grade_zip(tmp_path, files, swapped, output_name="grades/hw2", name="hw2")
    files = {"B_501_assignsubmission_file/hw10.pdf": b"%PDF"}
    grade_zip(tmp_path, files, swapped, output_name="grades/hw10", name="hw10")
    main(
        ["term", *map(str, sorted(tmp_path.glob("grades/*"))), "--out", str(tmp_path / "term.csv")]
    )
    assert read_csv(tmp_path / "term.csv") == [
        ["student", "name", "hw1", "hw2", "hw10", "total", "out_of"],
        ["sa@example.org", "A Student", "14.5", "no submission", "no submission", "14.5", "60"],
        ["sb@example.org", "B_Student", "no submission", *["awaiting marks"] * 2, "", "60"],
    ]


def test_term_omits_only_excused_assignments(tmp_path):
    name = "studenta_1001_5001_hw1.ipynb"
    grade_zip(
        tmp_path,
        {name: make_hw1_submission("sa")},
        CANVAS_ROSTER.replace("Homework 1 (", "Light ("),
    )
    edit_sheet(tmp_path / "out", {name: WRITTEN_MARKS, "sb": {"adjustment": "Excused"}})
    command = ["term", "--out", str(tmp_path / "term.csv"), str(tmp_path / "out")]
    with pytest.raises(SystemExit, match="--column one of"):
        main(command)
    assert len(run_export_command(tmp_path, "--column", "light")[0]) == 3
    main([*command, str(tmp_path / "term.csv")])
    assert [line[2:] for line in read_csv(tmp_path / "term.csv")[1:]] == [
        ["14.5", "14.5", "20"],
        ["excused", "0", "0"],
        ["excused", "0", "0"],
        ["no submission", "0", "20"],
    ]
    with pytest.raises(SystemExit, match="roster.csv is a file"):
        main([*command, str(tmp_path / "roster.csv")])


def read_directory(directory):
    return {path: path.is_file() and path.read_bytes() for path in directory.rglob("*")}


def run_read_only_term(directory):
    """Run `term` on `directory`, check that it changes nothing there, and return Ann's total."""
    before, term_path = read_directory(directory), directory.with_name("term.csv")
    try:
        main(["term", str(directory), "--out", str(term_path)])
    finally:
        assert read_directory(directory) == before
    return next(line[-2] for line in read_csv(term_path) if line[0] == "ann")


@pytest.fixture
def output_directory(tmp_path):
    """A stored class in which Ann has 10.5 points, 4 of them for q6."""
    directory = shutil.copytree(Path(__file__).parent / "format2/out", tmp_path / "out")
    run_export_command(tmp_path)
    return directory


@pytest.mark.parametrize("sample", ["format1/class/out", "format2/out"])
def test_term_reads_a_stored_format_without_changing_it(sample, tmp_path):
    directory = shutil.copytree(Path(__file__).parent / sample, tmp_path / "out")
    assert run_read_only_term(directory) == "10.5"


def test_term_counts_pending_sheet_edits_without_importing_them(output_directory):
    edit_sheet(output_directory, {"ann.ipynb": {"q6": "1"}})
    assert run_read_only_term(output_directory) == "7.5"


@pytest.mark.parametrize("failure", ["deleted", "outdated"])
def test_term_reads_the_backup_without_restoring_it(output_directory, failure):
    path = output_directory / "gradebook.sqlite"
    outdated_bytes = path.read_bytes()
    edit_sheet(output_directory, {"ann.ipynb": {"q6": "1"}})
    run_export_command(output_directory.parent)
    (output_directory / "grades.csv").unlink()
    if failure == "deleted":
        path.unlink()
    else:
        path.write_bytes(outdated_bytes)
    assert run_read_only_term(output_directory) == "7.5"


def test_term_refuses_an_invalid_pending_cell(output_directory):
    edit_sheet(output_directory, {"ann.ipynb": {"q6": "50"}})
    with pytest.raises(SystemExit, match="'50' is not a mark from 0 to 5"):
        run_read_only_term(output_directory)


@pytest.mark.parametrize("header, text", [("q6", "2"), ("adjustment", "-3")])
def test_term_gives_no_total_for_a_pending_cell_in_conflict(output_directory, header, text):
    save_mark(output_directory, "ann.ipynb", "q6", points=1)
    save_mark(output_directory, "ann.ipynb", "adjustment", "excused" if header != "q6" else "0")
    edit_sheet(output_directory, {"ann.ipynb": {header: text}})
    assert run_read_only_term(output_directory) == ""
    assert read_csv(output_directory.with_name("term.csv"))[1][2] == "conflict"
