"""The `solutions` command, and the model answers on the marking page."""

import re

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from scipy import stats

from bayeslib import datasets, feedback
from coursetools import HOMEWORK
from coursetools.cli import main
from coursetools.grading.assignment.records import CellKind
from coursetools.grading.autograde.runner import start_preloaded_fork_server
from coursetools.grading.marking.reference_solution import render_reference_solution

from .students import get_points_and_status, load_master, write_private_master


def run_solutions(root, out="out", name="hw7"):
    main(["solutions", name, "--source", str(root / "masters"), "--out", str(root / out)])


@pytest.fixture(scope="module")
def posted_solutions(tmp_path_factory):
    out = tmp_path_factory.mktemp("posted")
    main(["solutions", "hw1", "--out", str(out)])
    return nbformat.read(out / "hw1-solutions.ipynb", 4), out / "hw1-solutions.html"


def test_solutions_contain_every_answer_and_no_hidden_test(posted_solutions):
    notebook, path = posted_solutions
    nbformat.validate(notebook)
    html = path.read_text(encoding="utf-8")
    page, text = BeautifulSoup(html, "html.parser"), "\n".join(c.source for c in notebook.cells)
    for cell in load_master("hw1").assignment.cells:
        if cell.kind == CellKind.ANSWER and "{eval}" not in cell.source:
            lines = [line for line in cell.source.splitlines() if "SOLUTION" not in line]
            assert "\n".join(lines) in text
            assert not cell.is_code or "\n".join(lines) in page.text
    traces = ["BEGIN", "HIDDEN", "Graded here", "_case", "a firm prior", "nbgrader", "marks("]
    assert not [trace for trace in traces if trace in nbformat.writes(notebook) + html]
    assert "the ID example" in " ".join(page.text.split())
    y = feedback.own_sample(datasets.michelson(), 12, "example", "hw1")
    estimate = np.average([1050, *y], weights=[60**-2] + [80**-2] * 12)
    assert float(re.search(r"estimate = ([\d.]+)", page.text)[1]) == pytest.approx(estimate)
    for content in (text, page.text):
        assert f"The estimate is {299_000 + estimate:,.0f} km/s" in content
        assert (
            "the apparatus was biased" in content
            and "{eval}" not in content
            and "_json" not in content
        )
    assert [image["src"][:11] for image in page.select("[src]")] == ["data:image/"]
    assert page.select(".math svg") and not page.select(".unshown, script, link")
    assert "$" not in page.main.text
    assert "printoptions" in text and "printoptions" not in html


def test_solutions_notebook_runs_with_another_student_id(posted_solutions):
    notebook = nbformat.reads(
        nbformat.writes(posted_solutions[0]).replace("= 'example'", "= 'ann'"), 4
    )
    notebook.cells.append(nbformat.v4.new_code_cell("print(y.sum())"))
    NotebookClient(notebook).execute()
    printed = [out.get("text", "") for cell in notebook.cells for out in cell.get("outputs", [])]
    assert float(printed[-1]) == feedback.own_sample(datasets.michelson(), 12, "ann", "hw1").sum()
    assert "".join(printed).count("✓") == 6 and "✗" not in "".join(printed)


def test_hw7_model_answers_use_each_students_data():
    assignment = load_master("hw7").assignment
    assert sum(assignment.points[question] for question in assignment.autograded_questions) == 9
    with start_preloaded_fork_server():
        q5, q6 = (render_reference_solution(assignment, "ann", name) for name in ("q5", "q6"))

    forbes = np.column_stack(datasets.forbes())
    sample = feedback.own_sample(np.delete(forbes, 11, axis=0), 10, "ann", "hw7")
    x, pressure = np.vstack([sample, forbes[11]]).T
    (line, [squares], *_), (_, [all_squares], *_) = (
        np.polyfit(x[:n], np.log(pressure[:n]), 1, full=True) for n in (10, 11)
    )
    for label, at in [("climber", 202), ("suspect", 204.6)]:  # by least squares
        leverage = 1 / 10 + (at - x[:10].mean()) ** 2 / (10 * x[:10].var())
        scale = np.sqrt(squares / 8 * (1 + leverage))
        lower, upper = np.exp(stats.t.interval(0.95, 8, np.polyval(line, at), scale))
        assert f"{label}, from ten: {lower:.2f} to {upper:.2f}" in q5
    assert f"share: {1 - squares / all_squares:.1%}" in q6
    assert f"That is {1 - squares / all_squares:.1%}" in q6 and "{eval}" not in q5 + q6


def test_submitted_solutions_notebook_earns_no_points(posted_solutions):
    assert get_points_and_status(posted_solutions[0]) == ([], "wrong assignment")


def test_solutions_include_data_files_and_overwrite_nothing(tmp_path):
    for directory in ("masters", "out"):
        (tmp_path / directory).mkdir()
    (tmp_path / "masters/y.txt").write_text("2\n6\n")
    hidden = "### BEGIN HIDDEN TESTS\nprint('secret')\n### END HIDDEN TESTS"
    answer = f"x = np.loadtxt('y.txt').mean()\nprint('<b>', x)\n{hidden}"
    write_private_master(tmp_path / "masters", answer, "x == 4", front_matter="files: [y.txt]")
    (tmp_path / "out/hw7.ipynb").write_text("the blank")
    (tmp_path / "out/y.txt").write_text("other data")
    with pytest.raises(SystemExit, match="y.txt is not the master's"):
        run_solutions(tmp_path)
    (tmp_path / "out/y.txt").unlink()
    run_solutions(tmp_path)
    contents = {
        path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()
    }
    assert (contents["hw7.ipynb"], contents["y.txt"]) == ("the blank", "2\n6\n")
    assert "&lt;b&gt; 4.0" in contents["hw7-solutions.html"]
    assert not [text for text in contents.values() if "secret" in text or "x == 4" in text]
    with pytest.raises(SystemExit, match="hw7-solutions.ipynb exists"):
        run_solutions(tmp_path)


def test_invalid_master_or_output_directory_is_rejected(tmp_path):
    write_private_master(tmp_path / "masters", "x = 1", "x == 2")
    for options, message in [
        ({}, "its own solution fails"),
        ({"out": "masters"}, "folder of masters"),
        ({"out": HOMEWORK}, "folder of masters"),
        ({"name": "hw9"}, "no assignment 'hw9'"),
    ]:
        with pytest.raises(SystemExit, match=message):
            run_solutions(tmp_path, **options)
    assert [path.name for path in tmp_path.rglob("*.*")] == ["hw7.md"]
