"""Masters, their validation, and the notebooks that `release` writes."""

import random
import subprocess
import sys

import nbformat
import pytest

from coursetools import HOMEWORK, UserError
from coursetools.cli import main
from coursetools.grading.assignment.install_cell import build_install_cell
from coursetools.grading.assignment.master import load_assigned_masters
from coursetools.grading.assignment.records import CellKind
from coursetools.grading.lms import canvas
from coursetools.grading.release import validate_reference_solutions

from .students import (
    ASSIGNMENT_NAMES,
    find_cell,
    get_points_and_status,
    grade_notebook,
    join_outputs,
    load_master,
    make_hw1_submission,
    make_submission,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
    write_private_master,
)


def list_secret_lines():
    """Lines of solutions, model answers and hidden tests that are long enough to recognise."""
    lines, public = set(), ""
    for cell in (cell for name in ASSIGNMENT_NAMES for cell in load_master(name).assignment.cells):
        if cell.kind in (CellKind.ANSWER, CellKind.TEST):
            start = max(cell.source.find("### BEGIN"), 0)
            lines |= {line.strip() for line in cell.source[start:].splitlines()}
        else:
            public += cell.source
    return {line for line in lines if len(line) > 40 and line not in public}


def test_released_notebooks_contain_no_solutions_tests_or_myst(tmp_path):
    main(["release", *ASSIGNMENT_NAMES, "--out", str(tmp_path)])  # whatever _toc.yml leaves out
    assert sorted(path.stem for path in tmp_path.iterdir()) == ASSIGNMENT_NAMES
    assert len(hidden := list_secret_lines()) > 100
    for path in tmp_path.iterdir():
        released = nbformat.read(path, 4)
        nbformat.validate(released)
        text = "\n".join(cell.source for cell in released.cells)
        assert not [line for line in [*hidden, "BEGIN", ":::", "```{"] if line in text]
        assert not any(cell.get("outputs") for cell in released.cells)


def run_release(root, *names):
    main(["release", *names, "--source", str(root / "masters"), "--out", str(root / "out")])


def test_assignment_with_missing_chapter_is_released_only_by_name(tmp_path, capsys):
    write_private_master(
        tmp_path / "masters", "x = 1", "x == 1", front_matter="chapters: [1, 98, 99]"
    )
    run_release(tmp_path)
    expected = "hw7 is not released, because _toc.yml leaves out chapter 98 and chapter 99."
    assert expected in capsys.readouterr().err
    with pytest.raises(SystemExit, match="no assignment 'hw9'"):
        run_release(tmp_path, "hw7", "hw9")
    assert not (tmp_path / "out").exists()

    (tmp_path / "masters/hw8.md").write_text("Next week's, which is not yet a master.")
    run_release(tmp_path, "hw7", "hw7")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["hw7.ipynb"]
    assert capsys.readouterr().err == "[1/1] hw7: its solution passes\n"


def test_release_does_not_overwrite_an_answered_notebook(tmp_path):
    save_notebook(
        make_submission(write_private_master(tmp_path / "masters", "x = 1", "x == 1"), "ann"),
        tmp_path / "out/hw7.ipynb",
    )
    with pytest.raises(SystemExit, match="not a blank assignment"):
        run_release(tmp_path)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("### BEGIN HIDDEN TESTS", "", "must be all between"),
        ("HIDDEN TESTS", "HIDEN TESTS", "misspelt"),
        ("### END SOLUTION", "", "solution"),
        ("q1-answer, solution: true", "q1-answer", "solution"),
        ("grade_id: q2-answer", "grade_id: q1-answer", "Duplicate"),
        ("{grade_id: setup, locked: true}", "{}", "grade_id"),
    ],
)
def test_malformed_master_is_not_released(old, new, message, tmp_path):
    text = (HOMEWORK / "hw1.md").read_text(encoding="utf-8")
    (tmp_path / "hw1.md").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(SystemExit, match=f"hw1.md.*{message}"):
        main(["release", "--source", str(tmp_path), "--out", str(tmp_path / "out")])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ASSIGNMENT_NAMES)
def test_the_master_earns_full_marks_and_a_blank_earns_zero(name, tmp_path):
    save_notebook(make_submission(name, "ann"), tmp_path / "in/full.ipynb")
    save_notebook(make_submission(name, "bob", blank=True), tmp_path / "in/blank.ipynb")
    main(["grade", name, str(tmp_path / "in"), "--out", str(tmp_path / "out")])
    full, blank = (read_sheet_rows(tmp_path / "out")[f"{kind}.ipynb"] for kind in ("full", "blank"))
    assert full["status"] == blank["status"] == "ok"
    assert float(full["total"]) + float(full["points_awaiting"]) == float(full["out_of"]) == 20
    assert blank["total"] == "0"


@pytest.mark.parametrize(
    "solution, test, message",
    [
        (
            "x = 1",
            'feedback.check("the mean", lambda: x, feedback.Key(2.0))',
            "q1 earns 0 of 3\n    check 'the mean': the solution gave 1, expected 2$",
        ),
        ("x = 1", "assert x == 2, 'not two'", "q1 earns 0.*not two"),
        ("x = 1", "misspelt.check(x)", "q1 earns 0.*misspelt"),
        ("x = 1", "np.isclose(x, 2)\nx == 1", "tests nothing"),
        ("x = 'a'", "feedback.check('c', lambda: x, feedback.Choice('b'))", "'c'.*expected 'b'"),
        ("import matplotlib.pyplot as p; p.title('$x^$'); x = 1", "x == 1", "raises ValueError"),
        ("x = 1", "x + 9", "q1 earns 0.*ends in 10"),
        ("x = 1\nopen('data.csv')", "x == 1", "FileNotFoundError"),
    ],
)
def test_master_that_fails_its_hidden_test_is_rejected(solution, test, message, tmp_path):
    write_private_master(tmp_path / "masters", solution, test)
    with pytest.raises(SystemExit, match=f"(?s)hw7.md.*{message}"):
        run_release(tmp_path)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "check, message",
    [
        (
            "feedback.check('ends', lambda: (x, 2.5), feedback.Key(np.array([3, 4.0])))",
            "q1 raises SelfCheckError: check 'ends': the solution gave [1, 2.5], expected [3, 4]",
        ),
        ("assert x == 2, 'not two'", "q1 raises SelfCheckError: check 'check': not two"),
        ("misspelt(x)", "name 'misspelt' is not defined"),
    ],
)
def test_failed_self_check_is_described_for_the_author(check, message, tmp_path):
    master = write_private_master(tmp_path, "x = 1", "x == 1", check=check)
    with pytest.raises(UserError) as raised:
        validate_reference_solutions([master])
    assert str(raised.value).startswith(f"{master.path}: its own solution fails")
    assert str(raised.value).endswith(message)


def test_validation_ignores_a_printed_cross_and_can_hide_its_progress(tmp_path, capsys):
    master = write_private_master(tmp_path, "x = 1; print('✗ marks a rejected draw')", "x == 1")
    validate_reference_solutions([master], show_progress=False)
    assert not capsys.readouterr().err


def test_release_warns_when_a_blank_earns_points(tmp_path, capsys):
    write_private_master(tmp_path / "masters", "x = 1", "x == 1", "True")
    run_release(tmp_path)
    warning, _ = capsys.readouterr().err.splitlines()
    assert warning.endswith("hw7.md: a blank earns points on q2")


def test_release_warns_when_a_solution_overwrites_setup_data(tmp_path, capsys):
    write_private_master(tmp_path / "masters", "y = y - 1; x = y", "x == y", setup="y = 5")
    run_release(tmp_path)
    assert "tests see the student's y" in capsys.readouterr().err


def test_listed_data_files_are_released_and_used_in_grading(tmp_path):
    (tmp_path / "masters/data").mkdir(parents=True)
    (tmp_path / "masters/data/y.txt").write_text("2\n6\n")
    (tmp_path / "masters/key.txt").write_text("not listed")
    read = "np.loadtxt('data/y.txt')"
    master = write_private_master(
        tmp_path / "masters",
        f"x = {read}.mean()",
        f"x == {read}.mean()",
        front_matter="files: [data/y.txt]",
    )
    run_release(tmp_path)
    assert sorted(path.name for path in (tmp_path / "out").rglob("*.*")) == ["hw7.ipynb", "y.txt"]
    save_notebook(make_submission(master, "ann"), tmp_path / "in/ann.ipynb")
    forged = "open('data/y.txt', 'w').write('0 0'); x = 0"
    save_notebook(make_submission(master, "bob", answer=forged), tmp_path / "in/bob.ipynb")
    sheet = run_grade_command(
        tmp_path, "--source", tmp_path / "masters", name="hw7", output_name="grades"
    )
    assert [row["total"] for row in sheet.values()] == ["3", "0"]


@pytest.mark.parametrize("name", ["missing.csv", "../outside.csv", "hw7.md"])
def test_invalid_data_file_is_rejected(name, tmp_path):
    (tmp_path / "outside.csv").touch()
    with pytest.raises(UserError, match=f"files: {name}"):
        write_private_master(
            tmp_path / "masters", "x = 1", "x == 1", front_matter=f"files: [{name}]"
        )


@pytest.mark.parametrize("name", ASSIGNMENT_NAMES)
def test_every_written_question_has_a_complete_rubric(name):
    assignment = load_master(name).assignment
    assert assignment.written_questions
    for question in assignment.written_questions:
        items = assignment.parse_rubric(question)
        assert sum(item.points for item in items) == assignment.points[question]
        assert len({item.text for item in items}) == len(items)


def test_assignments_are_sorted_by_last_chapter():
    listed = [master.name.removeprefix("hw") for master in load_assigned_masters(HOMEWORK)]
    assert listed == ["1", "2", "3", "4", "5", "8", "6", "7", "9", "10"]


def test_assignment_name_does_not_match_by_prefix():
    header = ["Homework 10: Male or female? (7)", "Homework 1: The speed of light (8)"]
    assert [canvas.find_assignment_column(header, name) for name in ("hw10", "hw1")] == [0, 1]
    assert (
        canvas.find_assignment_column(header[:1], "hw1")
        is canvas.find_assignment_column(header[1:], "hw10")
        is None
    )
    assert get_points_and_status(make_submission("hw10", "ann"), load_master("hw1")) == (
        [],
        "wrong assignment",
    )
    assert get_points_and_status(make_submission("hw1", "ann"), load_master("hw10")) == (
        [],
        "wrong assignment",
    )


def test_missing_scratch_cell_is_not_flagged():
    notebook = make_submission("hw3", "ann", q4="")
    notebook.cells.remove(find_cell(notebook, "q5-code"))
    assert get_points_and_status(notebook, load_master("hw3")) == ([3, 3, 3], "ok")


def test_failing_inline_expression_is_rejected(tmp_path):
    path = write_private_master(tmp_path / "masters", "x = 1", "x == 1").path
    written = '+++ {"nbgrader": {"grade_id": "why", "solution": true, "points": 1}}\n\n'
    path.write_text(path.read_text() + written + "It is {eval}`misspelt`.\n")
    with pytest.raises(SystemExit, match="why raises NameError.*misspelt"):
        run_release(tmp_path)


def test_colab_notebook_is_self_contained_and_gradable(tmp_path):
    (tmp_path / "masters/data").mkdir(parents=True)
    (tmp_path / "masters/data/y.txt").write_text("2\n6\n")
    setup, front_matter = "y = np.loadtxt('data/y.txt')", "files: [data/y.txt]"
    check = "feedback.check('x', lambda: x, feedback.Key(4))"
    master = write_private_master(
        tmp_path / "masters",
        "x = y.mean()",
        "x == 4",
        setup=setup,
        check=check,
        front_matter=front_matter,
    )
    run_release(tmp_path, "--colab")
    notebook = nbformat.read(tmp_path / "out/hw7.ipynb", 4)
    find_cell(notebook, "student").source, find_cell(notebook, "answer").source = (
        "STUDENT_ID = 'a'",
        "x = y.mean()",
    )

    def run_python(*lines):
        command = [sys.executable, "-I", "-"]
        code = "\n".join(lines).encode()
        return subprocess.check_output(command, input=code, cwd=empty_directory).decode()

    (empty_directory := tmp_path / "content").mkdir()
    assert not run_python(notebook.cells[0].source) and not list(empty_directory.iterdir())
    colab = "import sys; sys.modules['google.colab'] = sys"
    cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    last = "print(bl.__file__, len(bl.datasets.midges()))"
    check_output, *_, library = run_python(colab, *cells, last).splitlines()
    assert (check_output, library) == ("✓ x", f"{empty_directory / 'bayeslib/__init__.py'} 9")

    notebook.cells[0].id, notebook.cells[0].metadata = "renamed", {}
    outcome, cells = grade_notebook(notebook, master)
    assert outcome.scores["q1"].points == 3 and not outcome.flags
    assert not [cell for cell in cells if "_packed" in cell.source]
    notebook.cells[0].source += "\nmine = 4"  # work that is typed into it still counts
    find_cell(notebook, "answer").source = "x = mine"
    assert get_points_and_status(notebook, master) == ([3], "ok")


def test_colab_release_rejects_oversized_data(tmp_path):
    (tmp_path / "masters").mkdir()
    (tmp_path / "masters/big.bin").write_bytes(random.Random(0).randbytes(5 * 2**20))
    write_private_master(tmp_path / "masters", "x = 1", "x == 1", front_matter="files: [big.bin]")
    with pytest.raises(SystemExit, match="carries at most 5 MB"):
        run_release(tmp_path, "--colab")
    assert not (tmp_path / "out").exists()


def test_hidden_test_reuses_self_check_helpers_without_running_its_checks(tmp_path):
    check = "def _case(n):\n    return feedback.check('f', lambda: f(n), feedback.Key(n))\n_case(1)"
    master = write_private_master(
        tmp_path / "masters", "def f(n): return n", "_case(2)", check=check
    )
    infinite_loop = "def f(n):\n    while n == 1: pass\n    return n"
    assert get_points_and_status(make_submission(master, "ann", answer=infinite_loop), master) == (
        [3],
        "ok",
    )


@pytest.mark.parametrize("data_files", [[], ["data/y.txt"]])
def test_install_cell_is_ignored_unless_the_student_extends_it(data_files):
    notebook = make_hw1_submission()
    expected = grade_notebook(notebook)
    cell = build_install_cell("https://github.com/OWNER/NAME", "branch", "assignments", data_files)
    notebook.cells.insert(0, cell)
    assert grade_notebook(notebook) == expected
    cell.source += "\nprint('my own line')"
    assert "my own line" in join_outputs(grade_notebook(notebook)[1])
