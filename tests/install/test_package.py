"""The site's zip, used as chapters/running.md says."""

import json
import re
import shutil
import sys
import zipfile

from coursetools import CHAPTERS
from coursetools.book.distribution import write_zip
from tests.grading.students import ASSIGNMENT_NAMES
from tests.grading.test_release import list_secret_lines

from .conftest import VirtualEnvironment

INSTRUCTIONS = (CHAPTERS / "running.md").read_text(encoding="utf-8")
SCRIPT = """
import bayeslib as bl
assert "site-packages" in bl.__file__
posterior = bl.NormalInverseGamma.reference().update(bl.datasets.midges())
bl.plots.use_style()
bl.plots.density(posterior.mu).figure.savefig("figure.png")
print("{:.4f} {:.4f}".format(*posterior.mu.interval()))
"""


def read_commands(language):
    return re.search(rf"(?s)```{language}\n(.*?)```", INSTRUCTIONS)[1].splitlines()


def test_distribution_has_every_notebook_and_no_solution(collect_distribution):
    files = collect_distribution()
    expected = [f"chapters/{path.name}" for path in CHAPTERS.glob("*.ipynb")]
    expected += [f"assignments/{name}.ipynb" for name in ASSIGNMENT_NAMES]
    assert {name for name in files if name.endswith(".ipynb")} == set(expected)
    directories = {name.split("/")[0] for name in files if "/" in name}
    assert directories == {"assignments", "bayeslib", "binder", "chapters"}
    chapters = "".join(path.read_text(encoding="utf-8") for path in CHAPTERS.glob("*.md"))
    secret_lines = [line for line in list_secret_lines() if line not in chapters]
    secret_lines += [json.dumps(line, ensure_ascii=False)[1:-1] for line in secret_lines]
    for name, content in files.items():
        text = content.decode()
        assert not [line for line in [*secret_lines, "BEGIN SOLUTION"] if line in text], name


def test_windows_commands_match_unix_commands():
    expected = [
        command.replace("python3", "py").replace("/bin/", "\\Scripts\\")
        for command in read_commands("bash")
    ]
    assert read_commands("bat") == expected


def test_documented_commands_install_the_zip(tmp_path, collect_distribution):
    environment = VirtualEnvironment(tmp_path, sys.executable)
    write_zip(tmp_path / "course.zip", collect_distribution())
    shutil.unpack_archive(tmp_path / "course.zip", tmp_path)
    directory = tmp_path / "course"
    *install_commands, start_command = read_commands("bash")
    for command in [*install_commands, f"{start_command} --version"]:
        environment.run_command("bash", "-c", command, cwd=directory, PIP_COMPILE="0")

    programs = directory / ".venv/bin"
    assert environment.run_command(programs / "python", "-c", SCRIPT) == "1.7046 1.9043\n"
    assert (tmp_path / "figure.png").stat().st_size > 5000
    for name in ["06-midges", "index"]:
        notebook = directory / f"chapters/{name}.ipynb"
        environment.run_command(programs / "jupyter", "execute", notebook)


def test_wheel_holds_only_the_library(tmp_path, repository_copy):
    environment = VirtualEnvironment(tmp_path, sys.executable)
    environment.run_command("pip", "wheel", "--no-deps", repository_copy)
    [wheel] = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "bayeslib/py.typed" in names
    assert all(name.startswith("bayeslib") for name in names)
