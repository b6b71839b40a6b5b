"""The parent's side of page execution."""

import atexit
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
import psutil

from coursetools import ROOT, UserError

from .program import PageProgram, PageResult

PAGE_TIMEOUT_SECONDS = 600
_ENVIRONMENT = {
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "MATPLOTLIBRC": os.devnull,  # ignore the author's own style
    "OMP_NUM_THREADS": "1",  # each page gets one core
    "OPENBLAS_NUM_THREADS": "1",
}


class PagePool(ExitStack):
    """Executes ``programs`` in the background, one for each core, starting them in order.

    Closing the pool terminates any that are still running.
    """

    def __init__(self, programs: Mapping[str, PageProgram]) -> None:
        super().__init__()
        self._names = list(programs)
        self._exit_codes: dict[int, int] = {}
        self._directory = Path(self.enter_context(tempfile.TemporaryDirectory()))
        (self._directory / "programs").write_bytes(msgspec.msgpack.encode(list(programs.values())))
        self._server = self.enter_context(
            subprocess.Popen(
                [sys.executable, "-m", __package__, self._directory],
                cwd=ROOT,
                env=os.environ | _ENVIRONMENT | {"IPYTHONDIR": str(self._directory)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that Ctrl-C prints no traceback from a worker
            )
        )
        self.callback(self._kill_processes)
        atexit.register(self.close)  # Sphinx emits no event when it is interrupted

    def _kill_processes(self) -> None:
        if self._server.poll() is not None:
            return
        with suppress(psutil.NoSuchProcess):
            server = psutil.Process(self._server.pid)
            server.suspend()  # so that it starts no further worker
            for worker in server.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
        self._server.kill()

    def wait_for_result(self, name: str) -> PageResult:
        """Return the result of the program called ``name``. Raise `UserError` if it failed."""
        assert self._server.stdout
        index = self._names.index(name)
        while index not in self._exit_codes:
            if not (line := self._server.stdout.readline()):
                raise UserError(f"{name} failed: the pool exited with code {self._server.wait()}")
            finished_index, exit_code = map(int, line.split())
            self._exit_codes[finished_index] = exit_code
        result_path = self._directory / str(index)
        if not result_path.exists():
            raise UserError(
                f"{name} failed: its worker exited with code {self._exit_codes[index]} "
                f"(a page is also terminated after {PAGE_TIMEOUT_SECONDS} s)"
            )
        result = msgspec.msgpack.decode(result_path.read_bytes(), type=PageResult | str)
        if isinstance(result, str):
            raise UserError(f"{name} failed: {result}")
        return result
