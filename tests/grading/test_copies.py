"""Merging copies of an output directory, and recovering from a lost or corrupt gradebook."""

import random
import shutil

import nbformat
import pytest

from coursetools import UserError
from coursetools.cli import main
from coursetools.grading.autograde.outcome import Score
from coursetools.grading.gradebook.merging import merge_gradebook
from coursetools.grading.gradebook.records import Edit, Entry
from coursetools.grading.gradebook.store import Gradebook
from coursetools.grading.reports import feedback_files

from .marking_client import copy_directory, find_row, save_mark
from .students import (
    edit_sheet,
    get_normalized_text,
    make_hw1_submission,
    parse_feedback_page,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
)

ANN, BOB = "ann.ipynb", "bob.ipynb"
SHEET_EDITS = {"q4": "3", "q5": "2.5", "adjustment": "-1", "comment": "Late.", "tutor": "Ö"}


@pytest.fixture(scope="module")
def graded_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    save_notebook(make_hw1_submission("ann"), root / "in" / ANN)
    save_notebook(make_hw1_submission("bob", q3_answer="estimate = 1"), root / "in" / BOB)
    run_grade_command(root)
    return root


@pytest.fixture
def output_directory(graded_root, tmp_path):
    return shutil.copytree(graded_root, tmp_path, dirs_exist_ok=True) / "out"


def load_entry(directory, file, field):
    with Gradebook(directory) as gradebook:
        return find_row(gradebook, file).get_effective_entry(field)


def count_edits(directory):
    with Gradebook(directory) as gradebook:
        return len(gradebook.load_records(Edit))


def run_merge_command(*directories):
    main(["merge", *map(str, directories)])
    return read_sheet_rows(directories[0])


def test_merge_imports_all_fields_and_is_idempotent(output_directory):
    save_mark(output_directory, ANN, "q6", points=1)
    first_copy = copy_directory(output_directory, "one")
    second_copy = copy_directory(output_directory, "two")
    save_mark(output_directory, ANN, "q6", points=4)
    save_mark(first_copy, ANN, "q5", points=1, rubric_items=("the prior's weight",))
    save_mark(second_copy, ANN, "q5", text="Units?")
    save_mark(second_copy, BOB, "q3", points=3, text="Agreed.")
    edit_sheet(second_copy, {BOB: SHEET_EDITS})
    before = {path: path.read_bytes() for path in second_copy.glob("*.*")}
    sheet = run_merge_command(output_directory, first_copy, second_copy)
    assert load_entry(output_directory, ANN, "q5") == Entry(1, "Units?", ("the prior's weight",))
    assert (sheet[ANN]["q6"], sheet[BOB]["q3"]) == ("4", "3")
    assert SHEET_EDITS.items() < sheet[BOB].items()
    assert before == {path: path.read_bytes() for path in second_copy.glob("*.*")}

    save_mark(output_directory, BOB, "q5", points=0)
    save_mark(output_directory, ANN, "q5", points=None, rubric_items=())
    edit_count = count_edits(output_directory)
    sheet = run_merge_command(
        output_directory,
        second_copy,
        first_copy / "gradebook.sqlite",
        output_directory,
        second_copy / "backup.sqlite",
    )
    assert (sheet[BOB]["q5"], sheet[ANN]["q5"]) == ("0", "awaiting marks")
    assert count_edits(output_directory) == edit_count


@pytest.mark.parametrize("resolve_in", ["page", "sheet", "copy", "merged back"])
def test_conflict_blocks_export_until_resolved(output_directory, resolve_in, capsys):
    first_copy = copy_directory(output_directory, "one")
    for directory, points in [(output_directory, 2), (first_copy, 3)]:
        for question, mark in {"q4": 1, "q5": points, "q6": 1}.items():
            save_mark(directory, ANN, question, points=mark)
    for _ in range(2):
        with pytest.raises(SystemExit, match="1 conflict"):
            run_merge_command(output_directory, first_copy)
    assert read_sheet_rows(output_directory)[ANN]["q5"] == "conflict: 2 or 3"
    assert "conflict: ann, q5: 2 or 3" in capsys.readouterr().err
    save_mark(output_directory, ANN, "q5", text="A comment settles nothing.")
    save_mark(first_copy, ANN, "q5", text="A comment settles nothing.")
    with pytest.raises(SystemExit, match="1 conflict"):
        run_merge_command(output_directory, first_copy)
    with Gradebook(output_directory) as gradebook:
        assert find_row(gradebook, ANN).get_conflicting_entries("q5") == [
            Entry(3, "A comment settles nothing.")
        ]
    with pytest.raises(SystemExit, match="left out, conflict: ann"):
        main(["export", str(output_directory), "--out", str(output_directory.with_name("upload"))])
    if resolve_in == "page":
        save_mark(output_directory, ANN, "q5", points=2)
    elif resolve_in == "merged back":
        with pytest.raises(SystemExit, match="1 conflict"):
            run_merge_command(first_copy, output_directory)
        save_mark(first_copy, ANN, "q5", points=2)
    elif resolve_in == "copy":
        save_mark(first_copy, ANN, "q5", points=2)
    else:
        edit_sheet(output_directory, {ANN: {"q5": "2.0"}})
    row = run_merge_command(output_directory, first_copy)[ANN]
    assert (row["q5"], row["status"], row["total"]) == ("2", "ok", "13")


@pytest.mark.parametrize("field", ["q6", "adjustment"])
@pytest.mark.parametrize("is_concurrent", [False, True])
def test_different_resolutions_of_a_conflict_conflict_again(output_directory, field, is_concurrent):
    remote_directory = copy_directory(output_directory, "theirs")
    save_mark(output_directory, ANN, field, points=4)
    save_mark(remote_directory, ANN, field, points=1)
    sent_copy = copy_directory(output_directory, "sent") if is_concurrent else output_directory
    for destination, source in [
        (output_directory, remote_directory),
        (remote_directory, sent_copy),
    ]:
        with pytest.raises(SystemExit, match="1 conflict"):
            main(["merge", str(destination), str(source)])
    save_mark(output_directory, ANN, field, points=4)
    save_mark(remote_directory, ANN, field, points=1)
    with pytest.raises(SystemExit, match="1 conflict"):
        main(["merge", str(output_directory), str(remote_directory)])
    save_mark(output_directory, ANN, field, points=4)
    for destination, source in [
        (output_directory, remote_directory),
        (remote_directory, output_directory),
    ]:
        main(["merge", str(destination), str(source)])
        assert load_entry(destination, ANN, field).points == 4


def merge_database(local_directory, remote_directory):
    """Merge only the gradebooks, which is faster than the command."""
    with (
        Gradebook(local_directory) as gradebook,
        Gradebook(remote_directory) as remote,
        gradebook.begin_transaction(),
    ):
        merge_gradebook(gradebook, remote, remote_directory)


def create_three_copies(directory):
    return [directory, copy_directory(directory, "one"), copy_directory(directory, "two")]


def load_candidate_points(directory, field):
    """Return the points of Ann's entry for `field`, and of those that conflict with it."""
    with Gradebook(directory) as gradebook:
        row = find_row(gradebook, ANN)
    return {entry.points for entry in [row.get_entry(field), *row.get_conflicting_entries(field)]}


def test_changing_an_agreed_mark_conflicts_and_so_does_a_cleared_one(output_directory):
    remote_directory = copy_directory(output_directory, "theirs")
    for directory in (output_directory, remote_directory):
        save_mark(directory, ANN, "q4", points=2)
    for points in (1, None):
        save_mark(output_directory, ANN, "q5", points=points)
    save_mark(remote_directory, ANN, "q5", points=3)
    merge_database(output_directory, remote_directory)
    save_mark(remote_directory, ANN, "q4", points=3)
    merge_database(output_directory, remote_directory)
    assert (
        load_candidate_points(output_directory, "q4"),
        load_candidate_points(output_directory, "q5"),
    ) == ({2, 3}, {None, 3})


def test_atomic_fields_conflict_as_one_value(output_directory):
    save_mark(output_directory, ANN, "q1", points=2, text="Copied.")
    remote_directory = copy_directory(output_directory, "theirs")
    save_mark(output_directory, ANN, "q1", points=None, text="")
    save_mark(remote_directory, ANN, "q1", points=1)
    save_mark(output_directory, ANN, "adjustment", points=-2)
    save_mark(remote_directory, ANN, "adjustment", text="excused")
    with pytest.raises(SystemExit, match="2 conflicts"):
        main(["merge", str(output_directory), str(remote_directory)])
    with Gradebook(output_directory) as gradebook:
        conflicting_entries = [
            find_row(gradebook, ANN).get_conflicting_entries(field)
            for field in ("q1", "adjustment")
        ]
    assert conflicting_entries == [[Entry(1, "Copied.")], [Entry(text="excused")]]


def test_copies_converge_for_any_merge_order(output_directory):
    """Each copy marks its own question, and one also comments on another's."""
    rng = random.Random(0)
    directories = create_three_copies(output_directory)
    fields, last_points = dict(zip(directories, ["q4", "q5", "q6"], strict=True)), {}
    for _ in range(60):
        local_directory, remote_directory = rng.sample(directories, 2)
        question = fields[local_directory]
        last_points[question] = rng.choice([None, 1, 2, 3])
        save_mark(local_directory, ANN, question, points=last_points[question])
        if local_directory.name == "one" and rng.random() < 0.3:
            save_mark(local_directory, ANN, "q4", text=(text := str(rng.random())))
        if rng.random() < 0.6:
            merge_database(local_directory, remote_directory)
    for local_index, remote_index in [(0, 1), (0, 2), (1, 0), (2, 0)]:
        merge_database(directories[local_index], directories[remote_index])
    for directory in directories:
        with Gradebook(directory) as gradebook:
            row = find_row(gradebook, ANN)
        assert {q: row.get_manual_points(q) for q in last_points} == last_points
        assert (row.get_entry("q4").text, row.conflicting_fields) == (text, [])


def test_merge_handles_submissions_that_only_one_copy_has(output_directory):
    root, first_copy = output_directory.parent, copy_directory(output_directory, "one")
    save_notebook(make_hw1_submission("cat"), root / "late/cat.ipynb")
    run_grade_command(root, download="late", output_name="one")
    save_notebook(make_hw1_submission("ann", q5="Better."), root / "in" / ANN)
    run_grade_command(root)
    edit_sheet(first_copy, {"cat.ipynb": {"q5": "1"}, ANN: {"q5": "0", "q6": "5"}})
    with pytest.raises(SystemExit, match="marks for 'cat.ipynb'.*grade it, and merge again"):
        run_merge_command(output_directory, first_copy)
    run_grade_command(root, download="late")
    sheet = run_merge_command(output_directory, first_copy)
    assert [sheet[ANN]["q5"], sheet[ANN]["q6"], sheet["cat.ipynb"]["q5"]] == [
        "awaiting marks",
        "5",
        "1",
    ]


def test_override_requires_a_comment_and_is_invalidated_by_a_new_score(output_directory):
    with pytest.raises(ValueError, match="first write a comment"):
        save_mark(output_directory, BOB, "q3", points=2)
    save_mark(output_directory, BOB, "q3", points=2, text="Since\n$$\nx = 1\n$$")
    row = run_grade_command(output_directory.parent)[BOB]
    assert row["q3"] == "2"
    assert "automatic checks gave 0" in get_normalized_text(
        parse_feedback_page(output_directory, row)
    )
    with Gradebook(output_directory) as gradebook:
        row = find_row(gradebook, BOB)
        feedback_notebook = nbformat.reads(
            feedback_files.render_feedback_file(".ipynb", row, gradebook, None).decode(), 4
        )
    assert any("Since\n$$\nx = 1\n$$" in cell.source for cell in feedback_notebook.cells)
    row.submission.outcome.scores["q3"] = Score(3)
    with Gradebook(output_directory) as gradebook:
        gradebook.save_record(row.submission)
        row = find_row(gradebook, BOB)
        assert (row.get_points("q3"), row.is_awaiting_marks("q3")) == (3, True)
        save_mark(output_directory, BOB, "q3", points=None)
        row = find_row(gradebook, BOB)
        assert (row.get_points("q3"), row.is_awaiting_marks("q3")) == (3, False)


@pytest.fixture
def marked_directory(output_directory):
    """An output directory in which Ann was marked after the copy ``older`` was made."""
    copy_directory(output_directory, "older")
    save_mark(output_directory, ANN, "q6", points=4, text="Nearly.")
    edit_sheet(output_directory, {ANN: SHEET_EDITS})
    run_grade_command(output_directory.parent)
    return output_directory


@pytest.mark.parametrize("has_backup", [True, False])
@pytest.mark.parametrize("failure", ["deleted", "older"])
def test_marks_survive_a_deleted_or_outdated_gradebook(marked_directory, failure, has_backup):
    edit_sheet(marked_directory, {BOB: {"q5": "1"}})
    (marked_directory / "gradebook.sqlite").unlink()
    if failure == "older":
        shutil.copy(marked_directory.with_name("older") / "gradebook.sqlite", marked_directory)
    if not has_backup:
        (marked_directory / "backup.sqlite").unlink()
        for path in marked_directory.glob("journal*.jsonl"):
            path.unlink()
    for _ in range(2):
        sheet = run_grade_command(marked_directory.parent)
        assert SHEET_EDITS.items() < sheet[ANN].items() and sheet[BOB]["q5"] == "1"
    assert load_entry(marked_directory, ANN, "q6") == Entry(4, "Nearly." * has_backup)


def test_orphaned_sheet_does_not_mark_a_changed_submission(marked_directory):
    for file in marked_directory.glob("*.sqlite"):
        file.unlink()
    sheet_bytes = (marked_directory / "grades.csv").read_bytes()
    save_notebook(make_hw1_submission("ann", q5="Changed."), marked_directory.parent / "in" / ANN)
    with pytest.raises(SystemExit, match="marks for 'ann.ipynb', which this gradebook has not"):
        run_grade_command(marked_directory.parent)
    assert (marked_directory / "grades.csv").read_bytes() == sheet_bytes


def test_corrupt_gradebook_is_refused_and_restored_from_backup(marked_directory):
    path = marked_directory / "gradebook.sqlite"
    with Gradebook(marked_directory) as gradebook:
        [root_page] = gradebook._connection.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = 'edits'"
        ).fetchone()
    torn_bytes, older = (
        bytearray(path.read_bytes()),
        (marked_directory.with_name("older") / path.name).read_bytes(),
    )
    page_range = slice((root_page - 1) * 4096, root_page * 4096)
    torn_bytes[page_range] = older[page_range]  # as in a copy made during a write
    path.write_bytes(torn_bytes)
    with pytest.raises(SystemExit, match="is damaged .*backup.sqlite will take its place"):
        run_grade_command(marked_directory.parent)
    with pytest.raises(SystemExit, match="was not merged: .* is damaged"):
        run_merge_command(marked_directory.with_name("older"), marked_directory)
    path.unlink()
    assert SHEET_EDITS.items() < run_grade_command(marked_directory.parent)[ANN].items()


@pytest.mark.parametrize("pragma", ["max_page_count = 1", "query_only = 1"])
def test_full_or_read_only_disk_raises_user_error(output_directory, pragma):
    with (
        pytest.raises(UserError, match="full or read-only"),
        Gradebook(output_directory) as gradebook,
    ):
        gradebook._connection.execute(f"PRAGMA {pragma}")
        gradebook.save_note("long", "x" * 10**6)
