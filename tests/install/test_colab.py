"""The published notebooks and the library, on the versions that Colab ships.

One chapter and one assignment are run. With COLAB_NOTEBOOKS='*/*.ipynb', all are.
"""

import os
import shutil

import nbformat

from coursetools import ROOT
from coursetools.book import distribution
from coursetools.files import write_files

from .conftest import PYMC_STEP, UV, VirtualEnvironment

# From googlecolab/backend-info, 16 December 2026.
COLAB_PYTHON = "3.13"
COLAB_PACKAGES = [
    "numpy==2.4.6",
    "scipy==1.16.3",
    "matplotlib==3.10.0",
    "ipython==7.34.0",
    "ipykernel==6.17.1",
]
COLAB_SAMPLER = ["pymc==5.28.5", "arviz==0.22.0"]
TEST_TOOLS = [
    "pandas<3",
    "polars",
    "nbclient",
    "nbval",
    "pyyaml",
    "pytest-xdist",
    "hypothesis",
    "mpmath",
    "sympy",
    "beautifulsoup4",
]
IMITATE_COLAB = "import sys, numpy, matplotlib; sys.modules['google.colab'] = type(sys)('colab')"


def execute_as_in_colab(environment, notebook):
    """Run ``notebook`` alone in its directory, with an ID and without its unanswered cells."""
    for cell in notebook.cells:
        cell.source = cell.source.replace('STUDENT_ID = ""', 'STUDENT_ID = "123"')
        if "raise NotImplementedError" in cell.source:
            cell.source = ""
    if any(PYMC_STEP in cell.source for cell in notebook.cells):
        environment.run_command(
            *UV, "pip", "install", *COLAB_PACKAGES, *COLAB_SAMPLER, "-p", "venv"
        )
    notebook.cells.insert(0, nbformat.v4.new_code_cell(IMITATE_COLAB))
    path = environment.directory / "content/notebook.ipynb"
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    environment.run_command("jupyter", "execute", "--inplace", path)
    return nbformat.read(path, 4)


def test_notebooks_and_library_run_on_colab_versions(tmp_path, collect_distribution):
    environment = VirtualEnvironment(tmp_path, COLAB_PYTHON)
    environment.run_command(*UV, "pip", "install", "-p", "venv", *COLAB_PACKAGES, *TEST_TOOLS)
    github = tmp_path / "github"  # with the paths of GitHub's archive and raw URLs
    branch = github / "raw/refs/heads" / distribution.BRANCH
    write_files(branch, collect_distribution(github.as_uri()))
    archive = github / "archive/refs/heads" / distribution.BRANCH
    shutil.make_archive(archive, "zip", branch.parent, branch.name)

    paths = [branch / "chapters/04-t-marginal.ipynb", branch / "assignments/hw1.ipynb"]
    if pattern := os.environ.get("COLAB_NOTEBOOKS"):
        paths = sorted(branch.glob(pattern))
    assert paths
    for path in paths:
        execute_as_in_colab(environment, nbformat.read(path, 4))

    write_files(branch / "assignments", {"data/día 1.txt": b"2 6"})
    reader = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell("print(open('data/día 1.txt').read())")]
    )
    content = distribution.prepare_assignment(nbformat.writes(reader).encode(), ["data/día 1.txt"])
    executed = execute_as_in_colab(environment, nbformat.reads(content.decode(), 4))
    assert executed.cells[-1].outputs[0].text == "2 6\n"

    assert set(COLAB_PACKAGES) <= set(environment.run_command("pip", "freeze").split())
    tests = [path for path in ROOT.glob("tests/bayeslib/test_*.py") if path.stem != "test_api"]
    environment.run_command("python", "-m", "pytest", "-p", "no:cacheprovider", *tests, cwd=ROOT)
