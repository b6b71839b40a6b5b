"""These tests install the project into new environments, so they need the package index."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from coursetools import CHAPTERS, HOMEWORK, ROOT
from coursetools.book import distribution
from coursetools.grading.assignment.master import load_assigned_masters
from coursetools.grading.release import write_assignments

[PYMC_STEP] = re.findall(r"(?m)^%pip install .*", (CHAPTERS / "18-pymc.md").read_text("utf-8"))
UV = (sys.executable, "-m", "uv")


class VirtualEnvironment:
    """An empty environment of Python ``version``, in ``directory``."""

    def __init__(self, directory, version):
        self.directory, self.path = directory, directory / "venv"
        self.variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        self.run_command(*UV, "venv", "--seed", "--python", version, self.path)
        self.variables["PATH"] = f"{self.path / 'bin'}{os.pathsep}{os.environ['PATH']}"
        self.variables["JUPYTER_CONFIG_DIR"] = str(directory / "jupyter")

    def run_command(self, *command, cwd=None, **variables):
        process = subprocess.run(
            command,
            cwd=cwd or self.directory,
            env=self.variables | variables,
            text=True,
            capture_output=True,
        )
        assert process.returncode == 0, process.stdout + process.stderr
        return process.stdout


@pytest.fixture
def repository_copy(tmp_path):
    generated = shutil.ignore_patterns(".*", "_build", "build", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "repository", ignore=generated)


@pytest.fixture(scope="session")
def released_assignments(tmp_path_factory):
    paths = write_assignments(load_assigned_masters(HOMEWORK), tmp_path_factory.mktemp("released"))
    return {path.name: path.read_bytes() for path in paths}


@pytest.fixture
def collect_distribution(released_assignments, monkeypatch):
    """Returns the distribution's files. Snapshots replace its chapters, which need a build."""

    def collect_distribution(repository_url=""):
        monkeypatch.setenv("BOOK_REPOSITORY_URL", repository_url)
        chapters = {
            f"chapters/{path.name}": distribution.prepare_chapter(nbformat.read(path, 4))
            for path in CHAPTERS.glob("*.ipynb")
        }
        assignments = {
            name: distribution.prepare_assignment(content, [])
            for name, content in released_assignments.items()
        }
        return distribution.collect_files(chapters, assignments)

    return collect_distribution
