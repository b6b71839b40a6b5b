"""Starts and kills sandboxes and hidden-test processes. Each is a fork of one preloaded server."""

import multiprocessing
import os
import signal
import stat
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import forkserver
from multiprocessing.connection import Connection, wait
from pkgutil import resolve_name
from typing import Any

import psutil

from coursetools import ROOT

# A notebook can read its own memory, so the fork server must never have held any other variable.
_INHERITED_VARIABLES = frozenset(
    {"PATH", "HOME", "USERPROFILE", "SYSTEMROOT", "LANG", "LD_LIBRARY_PATH", "TMPDIR"}
    | {"BOOK_URL", "BOOK_REPOSITORY_URL"}  # both are public
)
_FIXED_VARIABLES = frozendict(
    PYTHONPATH=str(ROOT),
    PYTHONUTF8="1",
    MATPLOTLIBRC=os.devnull,  # not the instructor's own style
    OMP_NUM_THREADS="1",
    OPENBLAS_NUM_THREADS="1",
    VECLIB_MAXIMUM_THREADS="1",
    OBJC_DISABLE_INITIALIZE_FORK_SAFETY="YES",
)
_CAN_FORK = sys.platform != "win32"
_CONTEXT: Any = multiprocessing.get_context("forkserver" if _CAN_FORK else "spawn")
_PROCESS_LOCK = threading.Lock()  # Process.start polls the other processes, and is not thread-safe


@contextmanager
def start_fork_server(preload_module: str) -> Iterator[None]:
    """Start the fork server, which imports ``preload_module`` in the background.

    Create a `ChildProcess` only within this block, during which ``os.environ`` holds only the
    variables that a sandbox may see.
    """
    tempfile.gettempdir()  # caches its result, before the variables that select it are removed
    original = dict(os.environ)
    os.environ.clear()
    os.environ.update({name: original[name] for name in original.keys() & _INHERITED_VARIABLES})
    os.environ.update(_FIXED_VARIABLES)
    try:
        if _CAN_FORK:
            _CONTEXT.set_forkserver_preload([preload_module, __name__])
            forkserver.ensure_running()
        yield
    finally:
        os.environ.clear()
        os.environ.update(original)


class ChildProcess:
    """A process that calls ``entry_point``, given as "module:function", with a pipe and ``args``.

    ``connection`` is the parent's end of that pipe.
    """

    def __init__(self, entry_point: str, *args: Any) -> None:
        self.connection, child_connection = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(
            target=_run_entry_point, args=(entry_point, child_connection, *args), daemon=True
        )
        with child_connection, _PROCESS_LOCK:
            self._process.start()
        self.process = psutil.Process(self._process.pid)

    def kill(self) -> None:
        with suppress(psutil.Error, OSError):
            if _CAN_FORK and self.process.is_running():
                os.killpg(self.process.pid, signal.SIGKILL)  # unconfined, it may have children
        with suppress(psutil.Error):
            self.process.kill()

    def wait_for_exit(self, timeout: float | None = None) -> int | None:
        """Return the exit code, or None if the process is still running after ``timeout``."""
        wait([self._process.sentinel], timeout)
        with _PROCESS_LOCK:
            return self._process.exitcode

    def close(self) -> None:
        """Kill the process, and release its file descriptors."""
        self.kill()
        self.connection.close()
        self.wait_for_exit()
        with _PROCESS_LOCK:
            self._process.close()


def kill_descendants() -> None:
    """The fork server's exit handler. The server exits whenever the grader does."""
    for descendant in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            descendant.kill()


def _run_entry_point(entry_point: str, *args: Any) -> None:
    if _CAN_FORK:
        os.setsid()  # detaches from the terminal
        _redirect_inherited_descriptors(
            {arg.fileno() for arg in args if isinstance(arg, Connection)}
        )
    function: Callable[..., None] = resolve_name(entry_point)
    function(*args)


def _redirect_inherited_descriptors(connection_descriptors: set[int]) -> None:
    """Point the standard streams, and multiprocessing's own pipes and sockets, at /dev/null.

    Regular files stay open: they are the fork server's fonts.
    """
    null_descriptor = os.open(os.devnull, os.O_RDWR)
    open_descriptors = set(map(int, os.listdir("/dev/fd")))  # noqa: PTH208
    for descriptor in open_descriptors - connection_descriptors - {null_descriptor}:
        with suppress(OSError):
            if descriptor < 3 or not stat.S_ISREG(os.fstat(descriptor).st_mode):
                os.dup2(null_descriptor, descriptor)
