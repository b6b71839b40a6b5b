"""Irregular notebooks are graded as the student ran them or are flagged, and are always shown."""

import copy
import json
import shutil

import pytest
from nbformat import v4

from coursetools import HOMEWORK
from coursetools.grading.assignment.master import Master

from .students import (
    find_cell,
    get_normalized_text,
    get_points_and_status,
    insert_cell,
    make_hw1_submission,
    make_submission,
    parse_feedback_page,
    run_grade_command,
    save_notebook,
)

Q1_SOLUTION, Q3_SOLUTION = (
    find_cell(make_hw1_submission(), f"{q}-answer").source for q in ("q1", "q3")
)
STUB = "raise NotImplementedError()"
UNREADABLE_NOTES = {"large": "over 20 MB", "newer": "a newer version", "long": "over 1,000 cells"}


def move_cells(notebook, first, last, before):
    """Move the cells from `first` to `last` above the cell `before`."""
    start, stop = (
        notebook.cells.index(find_cell(notebook, cell_name)) for cell_name in (first, last)
    )
    block, notebook.cells[start : stop + 1] = notebook.cells[start : stop + 1], []
    index = notebook.cells.index(find_cell(notebook, before))
    notebook.cells[index:index] = block
    return notebook


def delete_cells(notebook, *cell_names):
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell not in [find_cell(notebook, cell_name) for cell_name in cell_names]
    ]
    return notebook


def paste_cell_copy(notebook, cell_name, source):
    """Insert a pasted copy of `cell_name`: it has the same metadata, but a new id."""
    duplicate = copy.deepcopy(find_cell(notebook, cell_name)) | {"id": "pasted", "source": source}
    notebook.cells.insert(
        notebook.cells.index(find_cell(notebook, cell_name)), type(notebook)(duplicate)
    )
    return notebook


def convert_to_markdown(notebook, cell_name):
    cell = find_cell(notebook, cell_name)
    notebook.cells[notebook.cells.index(cell)] = v4.new_markdown_cell(
        cell.source, id=cell.id, metadata=cell.metadata
    )
    return notebook


def strip_cell_keys(notebook, *keys):
    """Clear the "metadata", or replace each cell's "id" as Colab does, according to `keys`."""
    for node in [notebook, *notebook.cells]:
        if "metadata" in keys:
            node.metadata = {}
        if "id" in keys and "id" in node:
            node.id = f"colab{id(node)}"
    return notebook


def set_execution_counts(notebook):
    for count, cell in enumerate((c for c in notebook.cells if c.cell_type == "code"), start=1):
        cell.execution_count = count
    return notebook


def add_passed_check_output(notebook, cell_name, label):
    find_cell(notebook, cell_name).outputs = [v4.new_output("stream", text=f"✓ {label}\n")]
    return notebook


def build_irregular_submissions():
    """Return each file's notebook, expected status and total, and a text expected on its page."""
    source_with_helper = Q1_SOLUTION.replace("np.sqrt", "root")
    answer_cell = find_cell(make_hw1_submission(), "q5")
    prompt_cell = make_hw1_submission().cells[make_hw1_submission().cells.index(answer_cell) - 1]
    rewritten = (
        prompt_cell.source.replace("1 point for", "9 points for") + "\n\nTyped in the question."
    )
    return {
        "Zoë Müller_LATE_hw1 (2).ipynb": (make_hw1_submission(" Zoë 01 "), "ok", "9", "zoë01"),
        "nested/folder/hw1.IPYNB": (make_hw1_submission("00123"), "ok", "9", "00123"),
        "renamed.ipynb.json": (make_hw1_submission("renamed"), "ok", "9", "✓ 2,000 values"),
        "=cmd.ipynb": (make_hw1_submission("=1+1"), "ok", "9", "=1+1"),
        "first.ipynb": (
            make_hw1_submission("twice", q3_answer=""),
            "duplicate ID",
            "6",
            "the same ID",
        ),
        "second.ipynb": (make_hw1_submission("TWICE"), "duplicate ID", "9", "the same ID"),
        "anonymous.ipynb": (
            make_hw1_submission("", q5="Unsigned work."),
            "no ID",
            "",
            "Unsigned work.",
        ),
        "braces.ipynb": (make_hw1_submission(""), "no ID", "", "ab12"),
        "two-ids.ipynb": (
            insert_cell(make_hw1_submission("one"), "STUDENT_ID = 'two'"),
            "two IDs",
            "9",
            "data are those of 'one'",
        ),
        "other.ipynb": (
            make_submission("hw2", "other"),
            "wrong assignment",
            "",
            "def variance_interval",
        ),
        "edited-setup.ipynb": (
            make_hw1_submission(
                "setup", setup="from math import sqrt as root", q1_answer=source_with_helper
            ),
            "ok",
            "9",
            "sqrt as root",
        ),
        "deleted.ipynb": (
            delete_cells(make_hw1_submission("del"), "q2-answer"),
            "graded cells missing",
            "6",
            "q2-answer",
        ),
        "no-tests.ipynb": (
            delete_cells(make_hw1_submission("tests"), "q1", "setup", "q3"),
            "ok",
            "9",
            "q3: 3 of 3",
        ),
        "no-metadata.ipynb": (
            strip_cell_keys(make_hw1_submission("bare"), "metadata"),
            "ok",
            "9",
            "def update",
        ),
        "bare.ipynb": (
            strip_cell_keys(make_hw1_submission("all"), "id", "metadata"),
            "graded cells missing",
            "9",
            "def update",
        ),
        "stale.ipynb": (
            add_passed_check_output(
                make_hw1_submission("stale", q1_answer=source_with_helper), "q1-check", "update"
            ),
            "ran differently",
            "3",
            "(NameError)",
        ),
        "reloads.ipynb": (
            insert_cell(
                make_hw1_submission("auto"), "%load_ext autoreload\n%autoreload 2", before="setup"
            ),
            "ok",
            "9",
            "%autoreload",
        ),
        "counter.ipynb": (
            make_hw1_submission(
                "count",
                q4="for i in range(5000): print(end=f'\\rstep {i}')\nprint('\\nP =', 6 * 7)",
            ),
            "ok",
            "9",
            "7)step 4999 P = 42",
        ),
        "colab.ipynb": (
            strip_cell_keys(make_hw1_submission("colab"), "id"),
            "ok",
            "9",
            "def update",
        ),
        "reordered.ipynb": (
            move_cells(
                insert_cell(
                    make_hw1_submission("order", q1_answer=source_with_helper),
                    "root = np.sqrt",
                    after="q2-answer",
                ),
                "q2-answer",
                "q2",
                "q1-answer",
            ),
            "ok",
            "9",
            "root = np.sqrt",
        ),
        "out-of-order.ipynb": (
            move_cells(make_hw1_submission("out"), "q3-answer", "q3", "q1-answer"),
            "cells moved",
            "6",
            "top to bottom",
        ),
        "as-text.ipynb": (
            convert_to_markdown(make_hw1_submission("text"), "q3-answer"),
            "answer is not code",
            "6",
            "next_run =",
        ),
        "in-test.ipynb": (
            make_hw1_submission("test", q3_answer=STUB, q3=Q3_SOLUTION),
            "ok",
            "9",
            "next_run = stats",
        ),
        "in-check.ipynb": (
            make_hw1_submission("check", q1_answer=STUB, q1_check=Q1_SOLUTION),
            "ok",
            "9",
            "return b / a",
        ),
        "at-the-end.ipynb": (
            insert_cell(make_hw1_submission("end", q3_answer=STUB), Q3_SOLUTION),
            "ok",
            "9",
            "next_run = stats",
        ),
        "mended-later.ipynb": (
            insert_cell(make_hw1_submission("mended", q3_answer="estimate = 1"), Q3_SOLUTION),
            "answer changed later",
            "6",
            "estimate = 1",
        ),
        "scratch-copy.ipynb": (
            paste_cell_copy(make_hw1_submission("copy"), "q3-answer", "estimate = 'scratch'"),
            "ok",
            "9",
            "estimate = 'scratch'",
        ),
        "edited-test.ipynb": (
            make_hw1_submission("edit", q2_answer="", q2="3.0"),
            "ok",
            "6",
            "q2: 0 of 3",
        ),
        "above-stub.ipynb": (
            insert_cell(
                make_hw1_submission("above", q5="YOUR ANSWER HERE"),
                "Above its stub.",
                before="q5",
                text=True,
            ),
            "ok",
            "9",
            "Above its stub.",
        ),
        "in-prompt.ipynb": (
            make_hw1_submission("prompt", **{prompt_cell.id: rewritten}),
            "ok",
            "9",
            "Typed in the question.",
        ),
        "own-file.ipynb": (
            set_execution_counts(make_hw1_submission("file", q3_answer="open('mine.csv')")),
            "ran differently",
            "6",
            "mine.csv",
        ),
        "processes.ipynb": (
            make_hw1_submission("pool", q3_answer="import os; os.fork()"),
            "blocked by sandbox",
            "6",
            "cannot use the network, processes",
        ),
    }


@pytest.fixture(scope="module")
def graded_class(tmp_path_factory):
    root, expected = tmp_path_factory.mktemp("class"), {}
    download_directory = root / "in"
    for name, (notebook, *outcome) in build_irregular_submissions().items():
        save_notebook(notebook, download_directory / name)
        expected[name.replace("=", "'=")] = outcome
    find_cell(braces := make_hw1_submission(), "student").source = 'STUDENT_ID = {{"ab12"}}'
    save_notebook(braces, download_directory / "braces.ipynb")
    newer = make_hw1_submission("newer")
    newer.metadata.coursetools.format = 2
    unreadable = {"empty": "", "cut": '{"cells": [{', "list": "[]", "odd": '{"cells": [3]}'}
    unreadable |= {
        "deep": "[" * 10**5,
        "large": json.dumps(make_hw1_submission("large")) + " " * 20 * 2**20,
    }
    unreadable |= {
        "newer": json.dumps(newer),
        "long": json.dumps({"cells": make_hw1_submission().cells * 50}),
    }
    for name, content in unreadable.items():
        (download_directory / f"{name}.ipynb").write_text(content)
        expected[f"{name}.ipynb"] = ["unreadable", "", UNREADABLE_NOTES.get(name, "not a notebook")]
    (download_directory / "essay.pdf").write_bytes(b"%PDF-1.4 \xff")
    (download_directory / "._first.ipynb").write_bytes(b"\0")
    (download_directory / "index.json").write_text(json.dumps({"files": []}))
    save_notebook(
        make_hw1_submission("twice"),
        download_directory / ".ipynb_checkpoints/first-checkpoint.ipynb",
    )

    def read_download_files():
        return {path: path.read_bytes() for path in download_directory.rglob("*") if path.is_file()}

    before, sheet = read_download_files(), run_grade_command(root)
    assert read_download_files() == before
    return root / "out", sheet, expected


def test_each_notebook_has_the_expected_status_and_total(graded_class):
    _, sheet, expected = graded_class
    actual = {file: [row["status"], row["total"]] for file, row in sheet.items()}
    assert actual == {file: outcome[:2] for file, outcome in expected.items()}


def test_feedback_page_shows_the_students_work(graded_class):
    output_directory, sheet, expected = graded_class
    for file, row in sheet.items():
        assert expected[file][2] in get_normalized_text(
            parse_feedback_page(output_directory, row)
        ), file
    for file in ("above-stub.ipynb", "in-prompt.ipynb"):
        assert (
            expected[file][2]
            in parse_feedback_page(output_directory, sheet[file]).select_one("#q5 .work").text
        )


def test_rubric_comes_from_the_master(graded_class):
    output_directory, sheet, _ = graded_class
    prompt = (
        parse_feedback_page(output_directory, sheet["in-prompt.ipynb"])
        .select_one("#q5 .prompt")
        .text
    )
    assert "1 point for the estimate" in prompt and "9 points" not in prompt


def test_flagged_score_requires_review(graded_class):
    _, sheet, _ = graded_class
    awaiting = {
        file: sheet[f"{file}.ipynb"]["points_awaiting"] for file in ("as-text", "edited-test")
    }
    assert awaiting == {"as-text": "14", "edited-test": "11"}
    assert sheet["empty.ipynb"]["q1"] == ""


def test_sheet_escapes_ids_for_excel(graded_class):
    output_directory, sheet, _ = graded_class
    assert (output_directory / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert {"'=1+1", "'00123", "zoë01"} < {row["student"] for row in sheet.values()}


def test_public_notebook_is_flagged_if_the_private_master_differs(tmp_path):
    shutil.copy(HOMEWORK / "hw1.md", tmp_path)
    assert get_points_and_status(make_hw1_submission(), Master(tmp_path, "hw1")) == (
        [3, 3, 3],
        "ok",
    )
    text = (HOMEWORK / "hw1.md").read_text(encoding="utf-8").replace("1050", "700")
    (tmp_path / "hw1.md").write_text(text, encoding="utf-8")
    source = Master(tmp_path, "hw1")
    assert get_points_and_status(make_hw1_submission(), source) == ([3, 3, 0], "public version")
    assert get_points_and_status(make_submission(source, "ann"), source) == ([3, 3, 3], "ok")
    assert get_points_and_status(make_submission(source, "ann")) == ([], "needs --source")
