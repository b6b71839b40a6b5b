"""Builds test submissions, and runs commands on them."""

import csv
import functools
import re
import textwrap

import nbformat
from bs4 import BeautifulSoup
from nbformat import v4

from coursetools import HOMEWORK
from coursetools.cli import main
from coursetools.grading.assignment.master import Master, find_master_paths
from coursetools.grading.autograde.runner import Grader, start_preloaded_fork_server
from coursetools.grading.example import build_answered_notebook

ASSIGNMENT_NAMES = [path.stem for path in find_master_paths(HOMEWORK)]


@functools.cache
def load_master(name):
    return Master(HOMEWORK, name)


def make_submission(master, student_id, *, blank=False, **sources):
    """Answer ``master``, a Master or its name, then replace the cells named in ``sources``."""
    master = load_master(master) if isinstance(master, str) else master
    notebook = build_answered_notebook(master, student_id)
    for cell, released in zip(notebook.cells, master.released.cells, strict=True):
        if blank and not cell.id.endswith("-student"):
            cell.source = released.source
    for cell_name, text in sources.items():
        find_cell(notebook, cell_name.replace("_", "-")).source = text
    return notebook


def make_hw1_submission(student="ann", **sources):
    """Omit the plot, which takes half of the grading time, unless q4 is given."""
    defaults = {} if sources.get("blank") else {"q4": "grid = np.linspace(700, 1000, 4)"}
    return make_submission("hw1", student, **defaults | sources)


def find_cell(notebook, cell_name):
    return next(
        cell for cell in notebook.cells if cell_name in (cell.id, cell.id.partition("-")[2])
    )


def insert_cell(notebook, source, before=None, after=None, text=False):
    """Insert a cell next to the one named ``before`` or ``after``, or else at the end."""
    index = len(notebook.cells)
    if before or after:
        index = notebook.cells.index(find_cell(notebook, before or after)) + bool(after)
    notebook.cells.insert(index, (v4.new_markdown_cell if text else v4.new_code_cell)(source))
    return notebook


def encode_notebook(notebook):
    return nbformat.v4.writes(notebook).encode()


def save_notebook(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_notebook(notebook))


def grade_notebook(notebook, master=None, **options):
    """Return the outcome and the cells. The default master is hw1."""
    with start_preloaded_fork_server():
        return Grader((master or load_master("hw1")).assignment, **options).grade(
            encode_notebook(notebook)
        )


def get_points_and_status(notebook, master=None, **options):
    """Return each hidden test's points, and the sheet's status text."""
    outcome, _ = grade_notebook(notebook, master, **options)
    status = "; ".join(dict.fromkeys(flag.status for flag in outcome.flags)) or "ok"
    return [score.points for score in outcome.scores.values()], status


def join_outputs(cells):
    return "\n".join(output.content for cell in cells for output in cell.outputs)


def write_private_master(directory, solution, *tests, setup="", check="", front_matter=""):
    """Write hw7, with one answer cell and a 3-point hidden test for each of ``tests``."""

    def format_cell(options, code, tags=""):
        return (
            f"```{{code-cell}} ipython3\n---\nnbgrader: {{{options}}}\n{tags}---\n{code}\n```\n\n"
        )

    imports = "import numpy as np\nimport bayeslib as bl\nfrom bayeslib import feedback\n"
    kernelspec = "kernelspec: {name: python3, display_name: Python 3}"
    text = f"---\n{kernelspec}\n{front_matter}\n---\n# Seven\n\n"
    text += format_cell("grade_id: student, solution: true", "STUDENT_ID = 'x'")
    text += format_cell("grade_id: setup, locked: true", imports + setup)
    answer = f"### BEGIN SOLUTION\n{textwrap.dedent(solution)}\n### END SOLUTION"
    text += format_cell("grade_id: answer, solution: true", answer)
    text += format_cell("grade_id: check, locked: true", check or "pass", "tags: [self-check]\n")
    for number, test in enumerate(tests, start=1):
        hidden = f"### BEGIN HIDDEN TESTS\n{textwrap.dedent(test)}\n### END HIDDEN TESTS"
        text += format_cell(f"grade_id: q{number}, points: 3", hidden)
    directory.mkdir(exist_ok=True)
    (directory / "hw7.md").write_text(text, encoding="utf-8")
    return Master(directory, "hw7")


def run_grade_command(root, *options, download="in", name="hw1", output_name="out"):
    output_directory = root / output_name
    main(["grade", name, str(root / download), "--out", str(output_directory), *map(str, options)])
    return read_sheet_rows(output_directory)


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter))


def read_sheet_rows(output_directory):
    """The sheet's rows, by file; or by student, for those with no file."""
    header, *lines = read_csv(output_directory / "grades.csv")
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    by_file = {row["file"] or row["student"]: row for row in rows}
    assert len(by_file) == len(rows)
    return by_file


def edit_sheet(output_directory, edits, delimiter=",", copy=None):
    """Edit the sheet, or an earlier ``copy`` of its rows, and save that over it."""
    sheet = [
        row | edits.get(file, {})
        for file, row in (copy or read_sheet_rows(output_directory)).items()
    ]
    with (output_directory / "grades.csv").open("w", encoding="utf-8-sig", newline="") as file:
        headings = list({column: 0 for row in sheet for column in row})
        writer = csv.DictWriter(file, headings, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(sheet))  # as if sorted


def parse_feedback_page(output_directory, row):
    return BeautifulSoup(
        (output_directory / row["feedback"]).read_text(encoding="utf-8"), "html.parser"
    )


def get_normalized_text(soup):
    return re.sub(r"\s+", " ", soup.text)
