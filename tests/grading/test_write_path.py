"""Marks from the page, sheets and copies meet under one conflict rule, through the commands."""

import shutil

import pytest

from coursetools.cli import main
from coursetools.grading.gradebook import journal, store

from .marking_client import Tab, copy_directory, load_file_row, save_mark
from .students import (
    edit_sheet,
    make_hw1_submission,
    read_csv,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
)

ANN, BOB = "ann.ipynb", "bob.ipynb"
FINAL_MARKS = {"q4": "3", "q5": "1", "q6": "5"}  # with the automatic 9 points, 18 of 20


@pytest.fixture(scope="module")
def graded_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    for name in ("ann", "bob"):
        save_notebook(make_hw1_submission(name), root / f"in/{name}.ipynb")
    run_grade_command(root)
    edit_sheet(root / "out", {ANN: FINAL_MARKS, BOB: FINAL_MARKS})
    run_grade_command(root)
    return root


@pytest.fixture
def directory(graded_root, tmp_path):
    """An output directory in which Ann and Bob each have a final total of 18."""
    return shutil.copytree(graded_root, tmp_path, dirs_exist_ok=True) / "out"


def export_total(directory, student="ann"):
    """Run `export`, and return the student's exported grade, or None if it was left out."""
    main(["export", str(directory), "--out", str(directory.with_name("upload"))])
    lines = read_csv(directory.with_name("upload") / "upload.csv")
    totals = [cell for line in lines if student in line for cell in line if cell.isdecimal()]
    return totals[0] if totals else None


def merge(directory, *copies):
    main(["merge", *map(str, [directory, *copies])])


def merge_with_conflict(directory, *copies):
    with pytest.raises(SystemExit, match="1 conflict"):
        merge(directory, *copies)


@pytest.mark.parametrize("route", ["page", "sheet"])
@pytest.mark.parametrize("is_copy_rewritten", [False, True])
def test_waived_penalty_does_not_return_from_a_copys_sheet(directory, route, is_copy_rewritten):
    def set_adjustment(text):
        if route == "page":
            save_mark(directory, ANN, "adjustment", text)
        else:
            edit_sheet(directory, {ANN: {"adjustment": text}})
        return export_total(directory)

    assert set_adjustment("-10%") == "16"
    copy = copy_directory(directory, "li")
    set_adjustment("")
    edit_sheet(copy, {ANN: {"comment": "Clear."}})
    if is_copy_rewritten:
        export_total(copy)
    merge(directory, copy / "grades.csv")
    assert export_total(directory) == "18"
    assert read_sheet_rows(directory)[ANN]["comment"] == "Clear."


@pytest.mark.parametrize("source", ["li/grades.csv", "li", "out"])
def test_emptying_a_cell_that_was_read_withdraws_it(directory, source):
    copy_directory(directory, "li")
    open_sheet, source_path = read_sheet_rows(directory), directory.parent / source
    sheet_directory = source_path if source_path.is_dir() else source_path.parent
    for text, expected_total in [("-5", "13"), ("", "18"), ("-5", "13"), ("-3", "15")]:
        edit_sheet(sheet_directory, {ANN: {"adjustment": text}}, copy=open_sheet)
        merge(directory, source_path)
        assert export_total(directory) == expected_total


def test_older_sheet_does_not_restore_a_waived_penalty(directory):
    edit_sheet(directory, {ANN: {"adjustment": "-2"}})
    assert export_total(directory) == "16"
    older_sheet = read_sheet_rows(directory)
    edit_sheet(directory, {ANN: {"adjustment": ""}})
    assert export_total(directory) == "18"
    edit_sheet(directory, {}, copy=older_sheet)
    assert export_total(directory) is None
    assert read_sheet_rows(directory)[ANN]["adjustment"] == "conflict: nothing or -2"


def test_copy_pasted_over_the_directory_loses_no_edit(directory, monkeypatch):
    copy = copy_directory(directory, "li")
    for path, file_name, expected_total in [(directory, ANN, "16"), (copy, BOB, "18")]:
        # Each `mark` command is a new process.
        monkeypatch.setattr(journal, "_PROCESS_FILE_NAME", f"journal-{path.name}.jsonl")
        save_mark(path, file_name, "adjustment", "-2")
        assert export_total(path) == expected_total
    shutil.copytree(copy, directory, dirs_exist_ok=True)
    assert (export_total(directory), export_total(directory, "bob")) == ("16", "16")


def test_new_journal_file_has_the_mode_of_the_gradebook(directory, monkeypatch):
    (directory / "gradebook.sqlite").chmod(0o660)
    monkeypatch.setattr(journal, "_PROCESS_FILE_NAME", "journal-new.jsonl")
    save_mark(directory, ANN, "adjustment", "-2")
    assert (directory / "journal-new.jsonl").stat().st_mode & 0o777 == 0o660


@pytest.mark.parametrize("is_from_other_gradebook", [False, True])
def test_sheet_that_was_sorted_without_row_id_is_refused(directory, is_from_other_gradebook):
    copy = copy_directory(directory, "li")
    if is_from_other_gradebook:
        for file_name in (ANN, BOB):
            save_mark(copy, file_name, "comment", "Good.")
        export_total(copy)
    edit_sheet(copy, {ANN: {"student": "bob", "adjustment": "-5"}, BOB: {"student": "ann"}})
    with pytest.raises(SystemExit, match="student is 'ann', but row_id is that of 'bob'"):
        merge(directory, copy / "grades.csv")
    assert export_total(directory) == "18"


@pytest.mark.parametrize("header, text", [("total", "12"), ("status", "excused")])
def test_typing_over_a_computed_cell_is_refused(directory, header, text):
    edit_sheet(directory, {ANN: {header: text}})
    with pytest.raises(SystemExit, match=f"{header} is computed, so '{text}' cannot be imported"):
        export_total(directory)
    assert read_sheet_rows(directory)[ANN][header] == text


@pytest.mark.parametrize("total", ["", "18.0", "15"])
def test_total_that_is_empty_unchanged_or_the_new_sum_is_accepted(directory, total):
    edit_sheet(directory, {ANN: {"q4": "2", "adjustment": "-10%", "total": total}})
    assert export_total(directory) == "15"


def test_changing_the_case_of_a_custom_header_keeps_one_column(directory):
    edit_sheet(directory, {ANN: {"Tutor": "Li"}})
    export_total(directory)
    path = directory / "grades.csv"
    path.write_bytes(path.read_bytes().replace(b"Tutor", b"tutor").replace(b",Li", b",Ana"))
    export_total(directory)
    row = read_sheet_rows(directory)[ANN]
    assert row["Tutor"] == "Ana" and "tutor" not in row


def test_renamed_sheet_that_lacks_an_edit_is_a_conflict(directory):
    copy, open_sheet = copy_directory(directory, "li"), read_sheet_rows(directory)
    edit_sheet(copy, {ANN: {"adjustment": "-5"}, BOB: {"q4": "2", "q5": "2"}})
    merge(directory, copy / "grades.csv")
    edit_sheet(copy, {BOB: {"q4": "2", "q5": "2"}}, copy=open_sheet)
    merge_with_conflict(directory, (copy / "grades.csv").rename(copy / "grades (1).csv"))
    assert export_total(directory) is None


def test_sheet_conflict_is_stored_until_resolved(directory):
    copy = copy_directory(directory, "li")
    save_mark(directory, ANN, "q4", points=1)
    edit_sheet(copy, {ANN: {"q4": "2"}})
    for _ in range(2):
        merge_with_conflict(directory, copy / "grades.csv")
        assert export_total(directory) is None
    edit_sheet(directory, {ANN: {"q4": "1"}})
    merge(directory, copy / "grades.csv")
    assert export_total(directory) == "16"


def test_new_format_version_does_not_repeat_the_format2_migration(directory, monkeypatch):
    copy = copy_directory(directory, "li")
    save_mark(directory, ANN, "q4", points=1)
    save_mark(copy, ANN, "q4", points=2)
    merge_with_conflict(directory, copy)
    edits = load_file_row(directory, ANN).edits
    monkeypatch.setattr(store, "FORMAT_VERSION", store.FORMAT_VERSION + 1)
    assert load_file_row(directory, ANN).edits == edits
    assert export_total(directory) is None


def test_later_sheet_of_a_copy_does_not_repeat_a_corrected_mark(directory):
    copy = copy_directory(directory, "li")
    save_mark(copy, ANN, "adjustment", "-1")
    export_total(copy)
    merge(directory, copy / "grades.csv")
    save_mark(directory, ANN, "adjustment", "-2")
    save_mark(copy, ANN, "comment", "Late.")
    export_total(copy)
    merge(directory, copy / "grades.csv")
    assert export_total(directory) == "16"


def test_other_sheet_in_a_returned_directory_is_named(directory, capsys):
    copy = copy_directory(directory, "li")
    edit_sheet(copy, {ANN: {"q4": "2"}})
    sheet_path = (copy / "grades.csv").rename(copy / "grades-li.csv")
    merge(directory, copy)
    assert f"{sheet_path} was not read" in capsys.readouterr().err
    merge(directory, copy, sheet_path)
    assert "was not read" not in capsys.readouterr().err
    assert export_total(directory) == "17"


def test_renamed_column_is_refused(directory):
    edit_sheet(directory, {ANN: {"adjustment": "-5"}})
    path = directory / "grades.csv"
    path.write_bytes(renamed := path.read_bytes().replace(b"adjustment", b"penalty"))
    with pytest.raises(SystemExit, match="'adjustment' is missing.*renamed 'penalty'"):
        export_total(directory)
    assert path.read_bytes() == renamed


@pytest.mark.parametrize("source", ["grades.csv", ""])
def test_changing_one_of_two_agreeing_sheets_is_a_conflict(directory, source):
    copies = [copy_directory(directory, name) for name in ("ana", "li")]
    for copy in copies:
        edit_sheet(copy, {ANN: {"q4": "2"}})
        merge(directory, copy / source)
    assert export_total(directory) == "17"
    edit_sheet(copies[1], {ANN: {"q4": "0"}})
    merge_with_conflict(directory, copies[1] / source)
    assert read_sheet_rows(directory)[ANN]["q4"] == "conflict: 2 or 0"


@pytest.mark.parametrize("pattern", ["gradebook.sqlite", "*.sqlite"])
def test_saved_marks_are_recovered_from_the_journal(directory, pattern):
    save_mark(directory, ANN, "q4", points=1, rubric_items=["axes"], text="Label it.")
    [journal_path] = directory.glob(journal.JOURNAL_FILE_PATTERN)
    with journal_path.open("ab") as file:
        file.write(b'\n{"edit":{"stud')  # an interrupted write
    save_mark(directory, ANN, "adjustment", "-1")
    for path in directory.glob(pattern):
        path.unlink()
    run_grade_command(directory.parent)
    assert export_total(directory) == "15"
    assert str(load_file_row(directory, ANN).get_entry("q4")) == "1 (axes) “Label it.”"


def test_merge_reads_the_journal_of_a_copy_without_its_gradebook(directory):
    copy = copy_directory(directory, "li")
    save_mark(copy, ANN, "q4", points=1)
    (copy / "gradebook.sqlite").unlink()
    merge(directory, copy)
    assert export_total(directory) == "16"


@pytest.mark.parametrize("route", ["page", "sheet"])
@pytest.mark.parametrize("points, comment", [(1, "No axes."), (2, "")])
def test_choosing_a_mark_takes_its_comment(directory, route, points, comment):
    copy = copy_directory(directory, "li")
    save_mark(directory, ANN, "q4", points=1)
    save_mark(directory, ANN, "q4", text="No axes.")
    save_mark(copy, ANN, "q4", points=2)
    merge_with_conflict(directory, copy)
    if route == "page":
        save_mark(directory, ANN, "q4", points=points)
    else:
        edit_sheet(directory, {ANN: {"q4": str(points)}})
    merge(directory, copy)
    assert load_file_row(directory, ANN).get_entry("q4").text == comment


def test_history_credits_each_value_to_its_author(directory, monkeypatch):
    copy = copy_directory(directory, "from-li")
    monkeypatch.setenv("LOGNAME", "li")
    tab = Tab(copy, ANN, "q4")
    for text in ("A", "Ax", "Axes?"):
        tab.save(text=text)
    monkeypatch.setenv("LOGNAME", "me")
    tab = Tab(directory, ANN, "q4")
    for points in (1, 2):
        tab.save(points=points)
    merge(directory, copy)
    assert [line.partition("UTC, ")[2] for line in Tab(directory, ANN, "q4").view["history"]] == [
        "li (marking page) in from-li: comment “Axes?”",
        "me (marking page): 2",
        "grades.csv (sheet): 3",
    ]


@pytest.mark.parametrize("text", ["10%", "-21", "-3 days"])
def test_page_and_sheet_refuse_an_adjustment_with_one_message(directory, text):
    message = f"'{text}' is not from -20 to 20 points"
    with pytest.raises(ValueError, match=message):
        save_mark(directory, ANN, "adjustment", text)
    edit_sheet(directory, {ANN: {"adjustment": text}})
    with pytest.raises(SystemExit, match=message):
        export_total(directory)
