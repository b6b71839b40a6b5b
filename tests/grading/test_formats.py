"""Output directories from earlier releases open without loss. Never regenerate the samples."""

import shutil
from pathlib import Path

import pytest

from coursetools.cli import main

from .marking_client import Tab, load_file_row
from .students import (
    edit_sheet,
    get_normalized_text,
    parse_feedback_page,
    read_csv,
    read_sheet_rows,
    run_grade_command,
)

COLUMNS = ["student", "q3", "q4", "q5", "q6", "adjustment", "total", "comment", "tutor"]
# Bob resubmitted. Cat's row had been dropped from the sheet. Ann's q6 was typed, but not imported.
EXPECTED_CELLS = {
    "ann.ipynb": ["ann", "3", "2", "2.5", "4", "-1", "10.5", "Clear, with $\\mu$.", "Ö"],
    "bob-2.ipynb": [
        "bob",
        "0",
        "1",
        "awaiting marks",
        "awaiting marks",
        "was 2",
        "1",
        "See me.",
        "",
    ],
    "cat.ipynb": ["cat", "0", "awaiting marks", "3", "awaiting marks", "", "3", "", ""],
    "cut.ipynb": ["", "", "", "", "", "", "", "Send it again.", ""],
}


def copy_sample(name, root):
    shutil.copytree(Path(__file__).parent / name, root, dirs_exist_ok=True)
    return root


def select_columns(sheet):
    return {file: [row[column] for column in COLUMNS] for file, row in sheet.items()}


def test_minimal_format1_directory_is_migrated(tmp_path):
    row = run_grade_command(
        copy_sample("format1", tmp_path), download="submitted", output_name="graded"
    )["ann.ipynb"]
    assert (row["status"], row["q3"], row["q5"], row["comment"]) == ("ok", "3", "2.5", "Clear.")


@pytest.mark.parametrize("name", ["format1/class", "format2"])
def test_stored_class_opens_without_loss_and_can_be_regraded(name, tmp_path):
    root = copy_sample(name, tmp_path)
    main(["term", str(root / "out"), "--out", str(root / "term.csv")])
    main(["export", str(root / "out"), "--out", str(root / "upload")])
    sheet = read_sheet_rows(root / "out")
    assert select_columns(sheet) == EXPECTED_CELLS and read_csv(root / "term.csv")[1][:3] == [
        "ann",
        "",
        "10.5",
    ]
    assert "Second try." in get_normalized_text(
        parse_feedback_page(root / "out", sheet["bob-2.ipynb"])
    )
    assert not any("_case" in parse_feedback_page(root / "out", row).text for row in sheet.values())
    shutil.copytree(Path(__file__).parent / "format1/class/in", root / "in", dirs_exist_ok=True)
    assert select_columns(run_grade_command(root, "--rerun")) == EXPECTED_CELLS


@pytest.mark.parametrize("missing_name", [".cache", "grades.csv", "marks.json"])
def test_format1_directory_with_a_missing_file_is_migrated(missing_name, tmp_path):
    path = copy_sample("format1/class", tmp_path) / "out" / missing_name
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    row = run_grade_command(tmp_path)["ann.ipynb"]
    assert (row["q5"], row["adjustment"], row["tutor"]) == ("2.5", "-1", "Ö")


def test_migration_archives_old_files_and_an_old_sheet_erases_nothing(tmp_path):
    output_directory = copy_sample("format1/class", tmp_path) / "out"
    marks_bytes, old_sheet = (
        (output_directory / "marks.json").read_bytes(),
        read_sheet_rows(output_directory),
    )
    run_grade_command(tmp_path)
    assert (output_directory / "format1/marks.json").read_bytes() == marks_bytes
    edits = {"ann.ipynb": {"comment": "", "adjustment": ""}, "bob-2.ipynb": {"q6": "5"}}
    edit_sheet(output_directory, edits, copy=old_sheet)
    sheet = select_columns(run_grade_command(tmp_path))
    assert (sheet["ann.ipynb"], sheet["bob-2.ipynb"][4]) == (EXPECTED_CELLS["ann.ipynb"], "5")


def test_unknown_marks_format_is_refused(tmp_path):
    marks_file = copy_sample("format1/class", tmp_path) / "out/marks.json"
    marks_file.write_text(marks_file.read_text().replace('"format": 1', '"format": 7'))
    with pytest.raises(SystemExit, match="format 7"):
        run_grade_command(tmp_path)


# In format2-copies, `out` has merged a copy from Li, and has two conflicts. `ana` was copied before
# any of that, and then marked. Each sheet has edits that no command has imported.
ANN, BOB, CAT = "ann.ipynb", "bob-2.ipynb", "cat.ipynb"
ANN_CONFLICT = "conflict: 3 “Good.” or 1 “Too short.”"


def export_sheet(directory):
    with pytest.raises(SystemExit, match="no total is final"):
        main(["export", str(directory), "--out", str(directory.with_name("upload"))])
    return read_sheet_rows(directory)


@pytest.mark.parametrize("missing_name", [None, "gradebook.sqlite", "backup.sqlite"])
def test_format2_conflicts_and_pending_edits_are_migrated(tmp_path, missing_name):
    directory = copy_sample("format2-copies", tmp_path) / "out"
    expected = select_columns(read_sheet_rows(directory))
    expected[CAT][COLUMNS.index("total")] = "5"
    if missing_name:
        (directory / missing_name).unlink()
    for _ in range(2):
        sheet = export_sheet(directory)
        assert select_columns(sheet) == expected
    assert (sheet[ANN]["q5"], sheet[CAT]["tutor"]) == (ANN_CONFLICT, "conflict: “Me” or “Li”")
    assert str(load_file_row(directory, BOB).get_entry("q5")) == "1 “Units?”"
    assert not list(directory.glob("replaced-*"))


def test_format2_conflict_is_resolved_in_the_sheet_that_format2_wrote(tmp_path):
    directory = copy_sample("format2-copies", tmp_path) / "out"
    edit_sheet(directory, {ANN: {"q5": "1"}, CAT: {"tutor": "Li"}})
    main(["export", str(directory), "--out", str(tmp_path / "upload")])
    assert str(load_file_row(directory, ANN).get_entry("q5")) == "1 “Too short.”"
    assert not any("conflict" in row["status"] for row in read_sheet_rows(directory).values())


@pytest.mark.parametrize("destination, source", [("out", "ana"), ("ana", "out")])
def test_format2_copy_is_merged(tmp_path, destination, source):
    copy_sample("format2-copies", tmp_path)
    source_bytes = (tmp_path / source / "gradebook.sqlite").read_bytes()
    for _ in range(2):
        with pytest.raises(SystemExit, match="^[^\n]*3 conflicts"):
            main(["merge", str(tmp_path / destination), str(tmp_path / source)])
    sheet = read_sheet_rows(tmp_path / destination)
    assert [sheet[ANN][header] for header in ("q5", "q6", "adjustment")] == [ANN_CONFLICT, "5", ""]
    assert [sheet[BOB][header] for header in ("q4", "q6", "comment")] == ["3", "2", ""]
    assert (sheet[CAT]["q4"], sheet[CAT]["q6"]) == ("2", "4")
    entries = load_file_row(tmp_path / destination, BOB).get_state("q5").entries
    assert {entry.points for entry in entries} == {1, 2}
    [history_line] = Tab(tmp_path / destination, CAT, "q6").view["history"]
    assert history_line.endswith(": 4 “OK.”")
    assert (tmp_path / source / "gradebook.sqlite").read_bytes() == source_bytes


def test_format3_directory_is_recovered_from_its_journal(tmp_path):
    """The last edit, to Cat's q6, is in neither the backup nor the sheet."""
    directory = copy_sample("format3", tmp_path) / "out"
    assert export_sheet(directory)[ANN]["q5"] == ANN_CONFLICT
    row = load_file_row(directory, CAT)
    assert [str(row.get_entry(question)) for question in ("q4", "q6")] == ["2", "1 “Why?”"]
