"""Time the book's build beside another commit's: ``python -m benchmarks.book --help``.

Each commit is cloned into a temporary directory and installed with empty package and Numba caches.
Every task is then timed through ``make`` or the command line, in the two clones in turn.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from coursetools import ROOT


class Clone:
    """A clone of this repository at ``revision``, built with the interpreter ``python``."""

    def __init__(self, directory: Path, revision: str, python: str) -> None:
        self.directory, self._python = directory / "book", python
        subprocess.run(["git", "clone", "--quiet", ROOT, self.directory], check=True)
        subprocess.run(["git", "checkout", "--quiet", revision], cwd=self.directory, check=True)
        self._environment = os.environ | {
            "PIP_CACHE_DIR": str(directory / "pip"),
            "UV_CACHE_DIR": str(directory / "uv"),
            "HOME": str(directory),  # for the caches of PyTensor and Matplotlib
        }
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def time_command(self, *command: str) -> float:
        start = time.perf_counter()
        subprocess.run(
            command, cwd=self.directory, env=self._environment, check=True, capture_output=True
        )
        return time.perf_counter() - start

    def time_build(self) -> float:
        return self.time_command("make", "book", f"PYTHON={self._python}")

    def time_prose_edit(self, chapter: int) -> float:
        [source] = self.directory.glob(f"chapters/{chapter:02}-*.md")
        text = source.read_text(encoding="utf-8")
        edited = text.replace("\n## Practice\n", "\nThis sentence is new.\n\n## Practice\n")
        assert edited != text
        source.write_text(edited, encoding="utf-8")
        return self.time_build()

    def time_release(self) -> float:
        return self.time_command(".venv/bin/python", "-m", "coursetools", "release", "--out", "out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", help="the commit to compare with")
    parser.add_argument("--revision", default="HEAD", help="the commit to time (default: HEAD)")
    parser.add_argument("--baseline-python", default="python3", help="its interpreter")
    parser.add_argument("--python", default="python3", help="the interpreter for --revision")
    parser.add_argument("--repeats", type=int, default=3, help="the median is shown (default: 3)")
    arguments = parser.parse_args()
    tasks: list[tuple[str, Callable[[Clone], float], int]] = [
        ("fresh clone to built book", Clone.time_build, 1),
        ("nothing changed", Clone.time_build, arguments.repeats),
        ("one sentence of chapter 3", partial(Clone.time_prose_edit, chapter=3), arguments.repeats),
        ("one of chapter 18", partial(Clone.time_prose_edit, chapter=18), arguments.repeats),
        ("release", Clone.time_release, arguments.repeats),
    ]
    with tempfile.TemporaryDirectory() as directory:
        clones = [
            Clone(Path(directory, "baseline"), arguments.baseline, arguments.baseline_python),
            Clone(Path(directory, "head"), arguments.revision, arguments.python),
        ]
        for name, time_task, repeats in tasks:
            rounds = [[time_task(clone) for clone in clones] for _ in range(repeats)]
            baseline, head = map(statistics.median, zip(*rounds, strict=True))
            print(
                f"{name}: {baseline:.1f} s, now {head:.1f} s ({baseline / head:.1f}×)", flush=True
            )


if __name__ == "__main__":
    main()
