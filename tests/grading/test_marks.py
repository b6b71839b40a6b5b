"""Regrading and sheet imports never lose a mark or assign it to another student."""

import os
import shutil
import sqlite3
import stat

import openpyxl
import pytest

from coursetools import HOMEWORK
from coursetools.grading.autograde.runner import Grader
from coursetools.grading.gradebook.records import Edit
from coursetools.grading.gradebook.store import Gradebook

from .students import (
    edit_sheet,
    get_normalized_text,
    make_hw1_submission,
    parse_feedback_page,
    read_csv,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
)

ANN, BOB = "sec1/ann.ipynb", "bob.ipynb"
SHEET_EDITS = {
    "q4": "3",
    "q5": "2,5",
    "q6": "0",
    "adjustment": "-1",
    "comment": "=late",
    "tutor": "Ö",
}
EXPECTED_CELLS = ["3", "2.5", "0", "-1", "'=late", "Ö"]
PLOT_SOURCE = "plt.plot(y, label='runs')\nplt.legend()"


def get_edited_cells(row):
    return [row[column] for column in SHEET_EDITS]


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    """The root of a class that has been graded once, and a backup of it."""
    root = tmp_path_factory.mktemp("class")
    save_notebook(make_hw1_submission("ann", q4=PLOT_SOURCE), root / "in" / ANN)
    save_notebook(make_hw1_submission("bob", q4=""), root / "in" / BOB)
    run_grade_command(root)
    return root, shutil.copytree(root, tmp_path_factory.mktemp("copy"), dirs_exist_ok=True)


@pytest.fixture
def unmarked_root(graded_class):
    """The class, restored at its original path, which the gradebook has recorded."""
    root, backup = graded_class
    shutil.rmtree(root)
    return shutil.copytree(backup, root)


@pytest.fixture
def root(unmarked_root):
    """The class, with edits in Ann's row that have not been imported."""
    edit_sheet(unmarked_root / "out", {ANN: SHEET_EDITS}, delimiter=";")
    return unmarked_root


def test_sheet_edits_reach_the_total_and_feedback_without_a_rerun(root, monkeypatch):
    monkeypatch.delattr(Grader, "grade")
    for _ in range(2):
        row = run_grade_command(root)[ANN]
        assert get_edited_cells(row) == EXPECTED_CELLS
        assert (row["total"], row["points_awaiting"]) == ("13.5", "0")
    text = get_normalized_text(parse_feedback_page(root / "out", row))
    assert "q5: 2.5 of 3" in text and "=late" in text and "Ö" not in text
    assert run_grade_command(root, "--rerun")[ANN]["status"] == "not finished"


def test_sheet_has_the_documented_headers(unmarked_root):
    assert ",".join(read_csv(unmarked_root / "out/grades.csv")[0]) == (
        "file,student,status,q1,q2,q3,q4,q5,q6,adjustment,total,out_of,points_awaiting,comment,"
        "feedback,row_id"
    )


def test_grading_a_subdirectory_matches_the_same_students(root):
    run_grade_command(root)
    assert run_grade_command(root, download="in/sec1").keys() == {"ann.ipynb", BOB}
    edit_sheet(root / "out", {"ann.ipynb": {"q5": "1", "adjustment": ""}})
    row = run_grade_command(root)[ANN]
    assert (row["q5"], row["adjustment"], row["total"]) == ("1", "", "13")


def test_marks_survive_a_moved_and_renamed_download(root):
    (root / "in" / ANN).rename(root / "in/Lee, Ann.ipynb")
    (root / "in").rename(root / "moved")
    sheet = run_grade_command(root, download="moved")
    assert len(sheet) == 2 and get_edited_cells(sheet["Lee, Ann.ipynb"]) == EXPECTED_CELLS


def test_second_download_adds_rows(root):
    save_notebook(make_hw1_submission("cat"), root / "late/cat.ipynb")
    sheet = run_grade_command(root, download="late")
    assert (
        sheet.keys() == {ANN, BOB, "cat.ipynb"} and get_edited_cells(sheet[ANN]) == EXPECTED_CELLS
    )
    assert all((root / "out" / row["feedback"]).exists() for row in sheet.values())


def test_earlier_download_does_not_undo_a_resubmission(root):
    save_notebook(make_hw1_submission("ann", q4=PLOT_SOURCE, q5="Better."), root / "late/ann.ipynb")
    run_grade_command(root, download="late")
    edit_sheet(root / "out", {"ann.ipynb": {"q5": "3"}})
    sheet = run_grade_command(root)
    assert (len(sheet), sheet["ann.ipynb"]["q5"]) == (2, "3")


def test_corrected_master_regrades_all_downloads_and_keeps_marks(root):
    save_notebook(make_hw1_submission("cat"), root / "late/cat.ipynb")
    (root / "private").mkdir()
    text = (HOMEWORK / "hw1.md").read_text(encoding="utf-8")
    corrected_text = text.replace('interval", 0.95, data=_sample', 'interval", 0.9, data=_sample')
    (root / "private/hw1.md").write_text(corrected_text, encoding="utf-8")
    run_grade_command(root, "--source", root / "private", download="late")
    row = run_grade_command(root, download="late")[ANN]  # the source is remembered
    assert (get_edited_cells(row), row["q3"], row["status"]) == (EXPECTED_CELLS, "1", "ok")


def test_newer_file_counts_in_any_grading_order(root):
    save_notebook(make_hw1_submission("ann", blank=True), older := root / "earlier/ann.ipynb")
    os.utime(older, (0, 10**9))
    assert get_edited_cells(run_grade_command(root, download="earlier")[ANN]) == EXPECTED_CELLS


def test_student_option_selects_the_submission(root):
    save_notebook(
        make_hw1_submission("ann", q4=PLOT_SOURCE, q5="By email."), root / "mail/hw1 (1).ipynb"
    )
    run_grade_command(root, download="mail")
    edit_sheet(root / "out", {"hw1 (1).ipynb": {"q5": "1"}})
    run_grade_command(root, "--student", "ANN", download="mail/hw1 (1).ipynb")
    for directory in ("mail", "in"):
        sheet = run_grade_command(root, download=directory)
        assert len(sheet) == 2
        assert get_edited_cells(sheet["hw1 (1).ipynb"]) == ["3", "1", "0", "was -1", "'=late", "Ö"]
    assert (
        get_edited_cells(run_grade_command(root, "--student", "ann", download=f"in/{ANN}")[ANN])
        == EXPECTED_CELLS
    )
    with pytest.raises(SystemExit, match="no row .* has the ID 'eve'"):
        run_grade_command(root, "--student", "eve", download=f"in/{ANN}")


@pytest.mark.parametrize("name", [ANN, "ann-2.ipynb"])
def test_resubmission_keeps_marks_for_unchanged_answers_only(root, name):
    original = (root / "in" / ANN).read_bytes()
    (root / "in" / ANN).unlink()
    save_notebook(
        make_hw1_submission("ann", q4=PLOT_SOURCE, q5="A new answer."), root / "in" / name
    )
    row = run_grade_command(root)[name]
    assert get_edited_cells(row) == ["3", "awaiting marks", "0", "was -1", "'=late", "Ö"]
    (root / "in" / name).write_bytes(original)
    assert get_edited_cells(run_grade_command(root)[name]) == EXPECTED_CELLS


def test_changed_plot_with_unchanged_code_awaits_marks(root):
    save_notebook(
        make_hw1_submission("ann", q4=PLOT_SOURCE, q3_answer="y = y + 1"), root / "in" / ANN
    )
    assert get_edited_cells(run_grade_command(root)[ANN])[:2] == ["awaiting marks", "2.5"]


def test_random_plot_keeps_its_mark_after_a_rerun(tmp_path):
    save_notebook(
        make_hw1_submission(q4="plt.plot(np.random.default_rng().random(9))"),
        tmp_path / "in/ann.ipynb",
    )
    run_grade_command(tmp_path)
    edit_sheet(tmp_path / "out", {"ann.ipynb": {"q4": "2"}})
    assert run_grade_command(tmp_path, "--rerun")["ann.ipynb"]["q4"] == "2"


@pytest.mark.parametrize("directory", ["in", "late"])
@pytest.mark.parametrize("changes", [{}, {"q5": "Eve's own."}])
def test_entering_another_students_id_inherits_no_marks(root, directory, changes):
    save_notebook(
        make_hw1_submission("ann", q4=PLOT_SOURCE, **changes), root / directory / "eve.ipynb"
    )
    sheet = run_grade_command(root, download=directory)
    assert (sheet[ANN]["status"], get_edited_cells(sheet[ANN])) == ("duplicate ID", EXPECTED_CELLS)
    assert get_edited_cells(sheet["eve.ipynb"]) == ["awaiting marks"] * 3 + [""] * 3
    assert "=late" not in parse_feedback_page(root / "out", sheet["eve.ipynb"]).text


def test_correcting_an_id_keeps_each_students_marks(root):
    save_notebook(make_hw1_submission("ann", q5="Eve's own."), root / "in/eve.ipynb")
    run_grade_command(root)
    edit_sheet(root / "out", {"eve.ipynb": {"q5": "1", "comment": "For Eve."}})
    save_notebook(make_hw1_submission("eve", q5="Eve's own."), root / "in/eve.ipynb")
    sheet = run_grade_command(root)
    assert [row["status"] for row in sheet.values()] == ["ok"] * 3
    assert (sheet["eve.ipynb"]["q5"], sheet["eve.ipynb"]["comment"]) == ("1", "For Eve.")
    assert get_edited_cells(sheet[ANN]) == EXPECTED_CELLS


def test_files_that_swap_names_keep_their_own_marks(root):
    ann, bob = ((root / "in" / name).read_bytes() for name in (ANN, BOB))
    (root / "in" / ANN).write_bytes(bob + b"\n")
    (root / "in" / BOB).write_bytes(ann + b"\n")
    sheet = run_grade_command(root)
    assert (sheet[BOB]["comment"], sheet[ANN]["comment"]) == ("'=late", "")


def test_removing_the_older_duplicate_carries_over_marks_but_not_comments(root, capsys):
    save_notebook(make_hw1_submission("ann", q4=PLOT_SOURCE, q5="Better."), root / "in/ann-2.ipynb")
    run_grade_command(root)
    (root / "in" / ANN).unlink()
    sheet = run_grade_command(root)
    assert get_edited_cells(sheet["ann-2.ipynb"]) == ["3", "awaiting marks", "0", "", "", ""]
    assert len(sheet) == len(list((root / "out/feedback").iterdir())) == 2
    assert "with its comment '=late'" in capsys.readouterr().err


def test_older_copy_of_the_sheet_erases_nothing(unmarked_root):
    """Its empty cells may also have been emptied on purpose, so each one is a conflict."""
    older = read_sheet_rows(unmarked_root / "out")
    edit_sheet(unmarked_root / "out", {ANN: SHEET_EDITS})
    run_grade_command(unmarked_root)
    edit_sheet(unmarked_root / "out", {BOB: {"q5": "1"}, ANN: {"tutor": ""}}, copy=older)
    sheet = run_grade_command(unmarked_root)
    values = ["3", "2.5", "0", "-1", "“=late”", "“Ö”"]
    assert get_edited_cells(sheet[ANN]) == [f"conflict: {value} or nothing" for value in values]
    assert sheet[BOB]["q5"] == "1"


def test_restored_file_that_predates_an_edit_is_not_a_withdrawal(unmarked_root):
    path = unmarked_root / "out/grades.csv"
    older_path = shutil.copy2(path, unmarked_root / "older.csv")
    edit_sheet(unmarked_root / "out", {ANN: {"adjustment": "-1"}})
    run_grade_command(unmarked_root)
    older_path.replace(path)
    assert run_grade_command(unmarked_root)[ANN]["adjustment"] == "-1"


def test_reimported_sheet_does_not_undo_later_edits(unmarked_root):
    old_sheet = read_sheet_rows(unmarked_root / "out")
    edit_sheet(unmarked_root / "out", {ANN: {"q5": "1"}})
    run_grade_command(unmarked_root)
    edit_sheet(unmarked_root / "out", {ANN: {"q5": "2"}})
    run_grade_command(unmarked_root)
    edit_sheet(unmarked_root / "out", {ANN: {"q5": "1", "q6": "4"}}, copy=old_sheet)
    row = run_grade_command(unmarked_root)[ANN]
    assert (row["q5"], row["q6"]) == ("2", "4")
    with Gradebook(unmarked_root / "out") as gradebook:
        assert [
            edit.entry.points for edit in gradebook.load_records(Edit) if edit.field_name == "q5"
        ] == [1, 2]


def test_sheet_that_is_saved_again_is_compared_with_its_last_reading(unmarked_root):
    old_sheet = read_sheet_rows(unmarked_root / "out")
    edit_sheet(unmarked_root / "out", {ANN: {"q5": "1", "q4": "2"}})
    run_grade_command(unmarked_root)
    edit_sheet(unmarked_root / "out", {ANN: {"q5": "3", "q4": "2.0", "q6": "5"}}, copy=old_sheet)
    row = run_grade_command(unmarked_root)[ANN]
    assert (row["q4"], row["q5"], row["q6"]) == ("2", "3", "5")


def test_custom_column_named_like_comment_is_private(unmarked_root):
    edit_sheet(unmarked_root / "out", {ANN: {"Comment": "Copied?", "comment": "Good."}})
    for _ in range(2):
        row = run_grade_command(unmarked_root)[ANN]
        assert (row["comment"], row["Comment"]) == ("Good.", "Copied?")
    assert "Copied?" not in parse_feedback_page(unmarked_root / "out", row).text


def test_manual_marks_give_a_total_for_a_notebook_that_was_not_run(tmp_path):
    save_notebook(make_hw1_submission(""), tmp_path / "in/ann.ipynb")
    run_grade_command(tmp_path)
    edit_sheet(tmp_path / "out", {"ann.ipynb": {"q1": "3", "q5": "2", "adjustment": "-1"}})
    row = run_grade_command(tmp_path)["ann.ipynb"]
    assert (row["total"], row["points_awaiting"]) == ("4", "14")


def test_flagged_score_is_confirmed_by_a_mark_but_not_by_an_adjustment(tmp_path):
    save_notebook(
        make_hw1_submission(q3_answer="import os; os._exit(0)"), tmp_path / "in/ann.ipynb"
    )
    assert run_grade_command(tmp_path)["ann.ipynb"]["points_awaiting"] == "14"
    for edit, expected_cells in [
        ({"adjustment": "-10 %"}, ("4", "14")),
        ({"q3": "2"}, ("6", "11")),
    ]:
        edit_sheet(tmp_path / "out", {"ann.ipynb": edit})
        row = run_grade_command(tmp_path)["ann.ipynb"]
        assert (row["total"], row["points_awaiting"]) == expected_cells
    edit_sheet(tmp_path / "out", {"ann.ipynb": {"adjustment": "10%"}})
    with pytest.raises(SystemExit, match="'10%' is not .* a penalty such as -10%"):
        run_grade_command(tmp_path)


@pytest.mark.parametrize("new_text, total", [("-1", "8"), ("", "9")])
def test_overwriting_an_excuse_withdraws_it(new_text, total, tmp_path):
    save_notebook(make_hw1_submission(), tmp_path / "in/ann.ipynb")
    run_grade_command(tmp_path)
    for adjustment, expected in [("excused", "excused"), (new_text, total)]:
        edit_sheet(tmp_path / "out", {"ann.ipynb": {"adjustment": adjustment}})
        assert run_grade_command(tmp_path)["ann.ipynb"]["total"] == expected


def test_workbook_is_imported_and_other_spreadsheets_are_reported(unmarked_root, capsys):
    workbook = openpyxl.Workbook()
    for line in read_csv(unmarked_root / "out/grades.csv"):
        workbook.active.append([int(cell) if cell.isdecimal() else cell for cell in line])
    workbook.active["H2"] = 1.5
    workbook.active["J2"] = -0.1
    workbook.active["J2"].number_format = "0%"
    workbook.save(unmarked_root / "out/grades.xlsx")
    (unmarked_root / "out/grades (1).ods").touch()
    assert get_edited_cells(run_grade_command(unmarked_root)[BOB] | {"tutor": ""})[1:4:2] == [
        "1.5",
        "-2",
    ]
    assert "grades (1).ods was not read" in capsys.readouterr().err
    workbook.active["H2"] = None
    workbook.save(unmarked_root / "out/grades.xlsx")
    assert run_grade_command(unmarked_root)[BOB]["q5"] == "awaiting marks"
    assert "q5 is now empty, so its edit is withdrawn" in capsys.readouterr().err
    edit_sheet(unmarked_root / "out", {BOB: {"q5": "2"}})
    assert run_grade_command(unmarked_root)[BOB]["q5"] == "2"


def test_output_files_are_created_private_and_keep_their_mode(root):
    def get_mode(path):
        return stat.S_IMODE(path.stat().st_mode)

    assert {get_mode(path) for path in (root / "out").rglob("*.*")} == {0o600}
    (root / "out/grades.csv").chmod(0o640)
    run_grade_command(root)
    assert get_mode(root / "out/grades.csv") == 0o640


@pytest.mark.parametrize(
    "edit, message",
    [
        ({"q5": "30"}, "row 2, q5.*from 0 to 3"),
        ({"q5": "good"}, "'good'"),
        ({"q5": "was 2"}, "'was 2'"),
        ({"q1": "1"}, "adjustment"),
        ({"row_id": ""}, "no row_id"),
        ({"row_id": "r0123456789ab", "feedback": "x.html", "q5": "1"}, "another assignment"),
    ],
)
def test_invalid_cell_is_reported_and_the_sheet_is_unchanged(unmarked_root, edit, message):
    edit_sheet(unmarked_root / "out", {ANN: edit, BOB: {"q5": "1"}})
    sheet_bytes = (unmarked_root / "out/grades.csv").read_bytes()
    with pytest.raises(SystemExit, match=message):
        run_grade_command(unmarked_root)
    assert (unmarked_root / "out/grades.csv").read_bytes() == sheet_bytes


def test_directory_of_another_assignment_is_refused(root):
    with pytest.raises(SystemExit, match="holds the grades of hw1"):
        run_grade_command(root, name="hw2")


def test_newer_gradebook_format_is_refused(unmarked_root):
    (database := sqlite3.connect(unmarked_root / "out/gradebook.sqlite")).execute(
        "PRAGMA user_version = 4"
    )
    database.close()
    with pytest.raises(SystemExit, match="format 4, from a newer version"):
        run_grade_command(unmarked_root)


def test_marks_survive_regrading_with_the_omitted_source(tmp_path):
    shutil.copy(HOMEWORK / "hw1.md", tmp_path)
    notebook = make_hw1_submission("ann")
    notebook.metadata.coursetools.private = True
    save_notebook(notebook, tmp_path / "in/ann.ipynb")
    assert run_grade_command(tmp_path)["ann.ipynb"]["status"] == "needs --source"
    edit_sheet(tmp_path / "out", {"ann.ipynb": {"q5": "2", "q1": "0"}})
    row = run_grade_command(tmp_path, "--source", tmp_path)["ann.ipynb"]
    assert (row["status"], row["q5"], row["q1"]) == ("ok", "2", "3")
