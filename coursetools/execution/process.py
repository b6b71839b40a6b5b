"""Runs a notebook's cells in a new, unconfined process. For trusted code only."""

import faulthandler
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from coursetools import ROOT

lazy from .shell import NotebookShell  # only the child process needs IPython


class NotebookExecutionError(Exception):
    """A cell raised an exception, exceeded its timeout, or ended the process."""


def execute_in_subprocess(
    cells: Sequence[Any], working_directory: Path, cell_timeout: float
) -> None:
    """Run the code cells among the nbformat ``cells``, and set their outputs and execution counts.

    Raise `NotebookExecutionError` if a cell fails or runs for over ``cell_timeout`` seconds.
    """
    code_cells = [cell for cell in cells if cell.cell_type == "code"]
    with tempfile.TemporaryDirectory() as directory:
        result_path = Path(directory, "result")
        request = ([cell.source for cell in code_cells], cell_timeout, result_path)
        search_path = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
        process = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps(request),
            capture_output=True,
            cwd=working_directory,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search_path), "IPYTHONDIR": directory},
        )
        if not result_path.exists():
            stderr = process.stderr.decode(errors="replace")
            raise NotebookExecutionError(
                f"the process exited with code {process.returncode}\n{stderr}".strip()
            )
        results, error_message = pickle.loads(result_path.read_bytes())
    if error_message:
        raise NotebookExecutionError(error_message)
    for cell, (outputs, execution_count) in zip(code_cells, results, strict=True):
        cell.outputs, cell.execution_count = outputs, execution_count


def main() -> None:
    """The child process: read the request from stdin, and write the result to its file."""
    sources, cell_timeout, result_path = pickle.load(sys.stdin.buffer)
    shell = NotebookShell.get_instance()
    shell.stores_history = True
    sys.path.insert(0, "")  # a notebook can import the modules beside it
    results, error_message = [], ""
    for source in sources:
        faulthandler.dump_traceback_later(cell_timeout, exit=True)
        execution = shell.execute_cell(source)
        if (error := execution.error) is not None:
            error_message = f"{type(error).__name__}: {error}\nin the cell:\n{source}"
            break
        results.append((execution.outputs, execution.execution_count))
    faulthandler.cancel_dump_traceback_later()
    result_path.write_bytes(pickle.dumps((results, error_message)))


if __name__ == "__main__":
    main()
