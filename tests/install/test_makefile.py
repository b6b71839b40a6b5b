"""When the Makefile keeps, remakes or refuses to make .venv."""

import os
import shutil
import subprocess
import sys

import pytest

from coursetools import ROOT


@pytest.fixture
def make(tmp_path):
    """Runs make in a directory whose .venv is installed and works."""
    for name in ["Makefile", "requirements.txt", "pyproject.toml"]:
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".venv"], check=True)
    (tmp_path / ".venv/bin/uv").touch(mode=0o755)
    (tmp_path / ".venv/book-installed").touch()

    def run_make(*arguments):
        command, env = ["make", ".venv/book-installed", *arguments], {"PATH": os.environ["PATH"]}
        return subprocess.run(command, cwd=tmp_path, env=env, text=True, capture_output=True)

    return run_make


def write_patched_python(directory, change):
    """Return a PYTHON argument for this interpreter, which first runs ``change``."""
    script = directory / "other.py"
    script.write_text(f"import sys\n{change}\nexec(sys.argv[-1])\n")
    return f"PYTHON={sys.executable} {script}"


def test_working_venv_is_reused(make):
    assert make("--question").returncode == 0
    assert make("--question", f"PYTHON={sys.executable}").returncode == 0


@pytest.mark.parametrize("version", [(3, 9, 6), (3, 14, 8)])
def test_an_unsupported_python_is_refused_before_anything_is_touched(version, make, tmp_path):
    process = make(write_patched_python(tmp_path, f"sys.version_info = {version}"))
    assert process.returncode
    assert "needs Python 3.15 or later" in process.stderr
    assert (tmp_path / ".venv/book-installed").exists()


def test_other_interpreter_recreates_venv(make, tmp_path):
    other = write_patched_python(tmp_path, "sys.base_prefix = '/elsewhere'")
    assert "-m venv" in make("--dry-run", other).stdout


@pytest.mark.parametrize("deleted_path", ["bin/python", "bin/uv"])
def test_broken_venv_is_recreated(make, tmp_path, deleted_path):
    (tmp_path / ".venv" / deleted_path).unlink()
    assert "-m venv" in make("--dry-run").stdout


def test_book_installs_no_development_packages(make, tmp_path):
    (tmp_path / ".venv/book-installed").unlink()
    assert "--group book" in (commands := make("book", "--dry-run").stdout)
    assert "--group dev" not in commands
    assert "--group dev" in make("test", "--dry-run").stdout
