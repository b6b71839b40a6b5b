"""Time grading beside stock nbgrader: ``python -m benchmarks.grading 120 1200``.

Both grade the same submissions. Each has its own ID and its own formulas to typeset, and every
fourth has a mistake. ``nbgrader autograde`` is timed alone, for classes of up to 120; ``grade``
also writes the sheet and the feedback. Then the marking page is timed in Chromium.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from coursetools import HOMEWORK, ROOT
from coursetools.browser import launch_chromium
from coursetools.grading.assignment.master import Master
from coursetools.grading.example import build_answered_notebook

COURSETOOLS = [sys.executable, "-m", "coursetools"]
NBGRADER = [sys.executable, "-m", "nbgrader"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}
MAX_NBGRADER_SUBMISSIONS = 120
_TIME_NEXT_ANSWER_SCRIPT = """() => new Promise((done) => {
    const start = performance.now();
    const stop = () => done(performance.now() - start);
    const painted = () => requestAnimationFrame(() => setTimeout(stop));
    const watcher = new MutationObserver(() => (watcher.disconnect(), painted()));
    watcher.observe(document.getElementById("answer"), { childList: true });
    for (const key of ["a", "Enter"])
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


def measure_command(command: list[str], cwd: Path) -> tuple[float, float]:
    """Return the seconds and peak megabytes of ``command`` and its children, by PSS."""
    start, peak = time.perf_counter(), 0
    devnull = subprocess.DEVNULL
    process = psutil.Popen(command, cwd=cwd, env=ENVIRONMENT, stdout=devnull, stderr=devnull)
    while process.poll() is None:
        with suppress(psutil.Error):
            processes = [process, *process.children(recursive=True)]
            peak = max(peak, sum(child.memory_full_info().pss for child in processes))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.5)
    if process.wait():
        raise RuntimeError(f"{command} exited with code {process.returncode}")
    return time.perf_counter() - start, peak / 2**20


def write_notebook(notebook: nbformat.NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


def write_class(name: str, class_size: int, course: Path) -> None:
    master = Master(HOMEWORK, name)
    write_notebook(master.notebook, course / "source" / name / f"{name}.ipynb")
    release = [*NBGRADER, "generate_assignment", name]
    subprocess.run(release, cwd=course, check=True, capture_output=True)
    released_path = course / "release" / name / f"{name}.ipynb"  # it has nbgrader's checksums
    notebook = nbformat.read(released_path, 4)
    for student in range(class_size):
        reference_cells = build_answered_notebook(master, f"s{student}").cells
        for cell, reference in zip(notebook.cells, reference_cells, strict=True):
            if cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = reference.source.replace("\\mu", f"\\mu^{{{student}}}")
                if cell.id == f"{name}-q1-answer" and student % 4 == 3:
                    cell.source = cell.source.replace("return ", "return 1.1 * ")
        write_notebook(notebook, course / "submitted" / f"s{student}" / name / f"{name}.ipynb")


def measure_marking_latency(course: Path) -> float:
    """The 95th percentile, in milliseconds, from marking one answer to the next being painted."""
    command = [*COURSETOOLS, "mark", "out", "--no-browser"]
    server = subprocess.Popen(
        command,
        cwd=course,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server, launch_chromium() as browser:
        try:
            assert server.stdout
            page = browser.new_page()
            page.goto(server.stdout.readline())
            page.wait_for_selector("#solved > *")
            times = []
            for _ in range(25):
                times.append(page.evaluate(_TIME_NEXT_ANSWER_SCRIPT))
                time.sleep(0.3)
        finally:
            server.terminate()
            server.communicate()
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def benchmark_class(name: str, class_size: int, course: Path) -> str:
    write_class(name, class_size, course)
    grade = [*COURSETOOLS, "grade", name, "submitted", "--out", "out"]
    runs = [measure_command(grade, course), measure_command(grade, course)]
    sheet = (course / "out/grades.csv").read_text(encoding="utf-8")
    if sheet.count(",ok,3,") != class_size - class_size // 4:
        raise RuntimeError("grades.csv has the wrong number of full scores on q1")
    cells = [f"{seconds:.1f} s, {memory:.0f} MB" for seconds, memory in runs]
    cells.append(f"{measure_marking_latency(course):.0f} ms")
    if class_size <= MAX_NBGRADER_SUBMISSIONS:
        seconds, memory = measure_command([*NBGRADER, "autograde", name], course)
        cells += [f"{seconds:.0f} s, {memory:.0f} MB", f"{seconds / runs[0][0]:.1f}×"]
    return f"| {class_size} of `{name}` | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("sizes", type=int, nargs="+", help="30 or more")
    parser.add_argument("--assignment", default="hw3")
    args = parser.parse_args()
    print("| submissions | `grade` | again | next answer | `nbgrader autograde` | ratio |")
    print("|--:|--:|--:|--:|--:|--:|")
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as directory:
            print(benchmark_class(args.assignment, size, Path(directory)), flush=True)


if __name__ == "__main__":
    main()
