"""A chapter whose front matter names a package that is not installed."""

import sys

import nbformat
import pytest

from coursetools import CHAPTERS, course
from coursetools.book import snapshots


@pytest.mark.parametrize("solutions_up_to", [None, 17])
def test_copy_is_written_without_execution(tmp_path, monkeypatch, solutions_up_to):
    monkeypatch.setitem(sys.modules, "pymc", None)
    monkeypatch.setattr(course, "get_last_solution_chapter", lambda: solutions_up_to)
    monkeypatch.setattr(snapshots, "_execute_notebooks", lambda texts: dict.fromkeys(texts, ""))
    snapshots.write_copies(tmp_path)
    copy, snapshot = (
        "\n".join(cell.source for cell in nbformat.read(directory / "18-pymc.ipynb", 4).cells)
        for directory in (tmp_path, CHAPTERS)
    )
    assert copy.partition("## Exercises")[0] == snapshot.partition("## Exercises")[0]
    assert ('pm.Bernoulli("y", logit_p=log_odds' in copy) == (solutions_up_to is None)
