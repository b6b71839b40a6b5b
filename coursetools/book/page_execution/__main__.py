"""The pool's server. Its argument is the directory for the programs and their results.

As each worker ends, it prints the program's index and the worker's exit code.
"""

import gc
import multiprocessing
import os
import sys
from collections import deque
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any

import msgspec

from coursetools.execution.shell import NotebookShell

from . import worker
from .program import PageProgram

_WARMUP_SOURCE = """
import matplotlib.pyplot as plt
from scipy import integrate, optimize, stats
from bayeslib import feedback, plots, sliders

with plt.rc_context():
    plots.use_style()
    plt.plot([0, 1], label="μ")
    plt.legend()
    plt.show()
from matplotlib_inline.backend_inline import set_matplotlib_formats
set_matplotlib_formats("png")
"""


def _preload_libraries() -> None:
    """Import and initialise what most pages use, so that each fork starts at once."""
    shell = NotebookShell.get_instance()
    shell.execute_cell(_WARMUP_SOURCE).raise_error()
    shell.reset()
    gc.freeze()  # otherwise the first collection in each fork copies every page of memory


def main(directory: Path) -> None:
    gc.set_threshold(200_000)  # imports and compilation create many long-lived objects
    _preload_libraries()
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    content = (directory / "programs").read_bytes()
    pending = deque(enumerate(msgspec.msgpack.decode(content, type=list[PageProgram])))
    running: dict[Any, tuple[int, Any]] = {}
    try:
        while pending or running:
            while pending and len(running) < (os.process_cpu_count() or 1):
                index, program = pending.popleft()
                arguments = (program, directory / str(index))
                process = context.Process(target=worker.main, args=arguments)
                process.start()
                running[process.sentinel] = index, process
            for sentinel in wait(running):
                index, process = running.pop(sentinel)
                process.join()
                print(index, process.exitcode, flush=True)
    finally:  # if the parent has been killed, printing raises BrokenPipeError
        for _, process in running.values():
            process.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
