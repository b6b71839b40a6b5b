"""The program in the sandbox. It runs cells, and then serves the hidden tests' requests.

Requests are pickled, because their sender is trusted. Replies are MessagePack, and the receiver
validates their type. A notebook can modify this program, so no other process trusts it.
"""

import copy
import io
import os
import pickle
import re
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from msgspec import msgpack

from bayeslib.feedback.call_tracer import CallTracer
from bayeslib.feedback.sealed import peek_variable
from coursetools.execution.outputs import CellResult

from . import figures, self_checks
from .confine import confine_process, list_readable_paths
from .replies import FINAL_SNAPSHOT, RemoteError, Reply
from .serialization import MAX_VALUE_BYTES, serialize_value
from .shell import BoundedOutputCollector, RestrictedShell

_IMPORT_STATEMENT = re.compile(
    r"(?m)^\s*(?:from +([\w.]+) +import +\(?([\w, ]*)|import +([\w., ]+))"
)
_COPIED_PACKAGES = ("builtins", "numpy", "pandas")  # whose values a snapshot deep-copies


class Guest:
    """Serves requests. A request is a tuple of a method's name and its arguments."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._shell = RestrictedShell.get_instance()
        self._snapshots: dict[str, dict[str, Any]] = {}
        self._objects_by_handle: list[Any] = []
        self._generators: dict[tuple[int, bytes], Any] = {}
        self._is_running_cell = False
        signal.signal(signal.SIGINT, self._interrupt_cell)

    def _interrupt_cell(self, *_: object) -> None:
        if self._is_running_cell:
            self._is_running_cell = False
            raise KeyboardInterrupt

    def serve_requests(self) -> Any:
        """Reply to requests until a callback's result arrives, and return that result."""
        while True:
            message = io.BytesIO(self._connection.recv_bytes())
            method_name, *args = _RequestUnpickler(message, self).load()
            if method_name == "callback_result":
                return args[0]
            self._connection.send_bytes(msgpack.encode(getattr(self, method_name)(*args)))

    # Requests from the grader.

    def prepare_notebook(
        self, sources: list[str], runs_self_checks: bool, renders_figures: bool
    ) -> None:
        """Set the options, and import what ``sources`` import, so that no cell is timed for it."""
        for from_module, names, modules in _IMPORT_STATEMENT.findall("\n".join(sources)):
            module_names = re.findall(r"(?:^|,) *([\w.]+)", from_module or modules)
            for module_name in module_names:
                with suppress(Exception, SystemExit):
                    __import__(module_name, fromlist=re.findall(r"\w+", names))
        if runs_self_checks:
            self_checks.report_failures_as_errors(self._shell)
        else:
            self_checks.disable_self_checks()
        if not renders_figures:
            figures.disable_rendering()

    def run_cell(self, source: str) -> CellResult:
        collector = BoundedOutputCollector()
        with suppress(KeyboardInterrupt):  # it arrived in IPython's code, outside the cell's
            self._is_running_cell = True
            _, error = self._shell.execute_with_collector(source, collector)
            self._is_running_cell = False
            if error is not None:
                collector.result.exception_name = type(error).__name__
                collector.result.is_out_of_memory = isinstance(error, MemoryError)
        return collector.result

    def save_snapshot(self, label: str, answer_names: list[str]) -> None:
        """Save the variables as ``label``. The values of ``answer_names`` are deep-copied."""
        snapshot = self._snapshots[label] = dict(self._shell.user_ns)
        for name in snapshot.keys() & answer_names:
            with suppress(Exception):
                snapshot[name] = value = peek_variable(self._shell.user_ns, name)
                if type(value).__module__.partition(".")[0] in _COPIED_PACKAGES:
                    snapshot[name] = copy.deepcopy(value)

    # Requests from the hidden tests.

    def restore_snapshot(self, label: str) -> Reply:
        self._shell.user_ns.clear()
        self._shell.user_ns.update(self._snapshots.get(label) or self._snapshots[FINAL_SNAPSHOT])
        return Reply()

    def get_variable(self, name: str) -> Reply:
        if name not in self._shell.user_ns:
            return Reply(error=RemoteError("NameError"))
        return self._build_reply(lambda: self._shell.user_ns[name])

    def call_function(self, function: Any, args: Any, kwargs: Any, forbidden: Any) -> Reply:
        tracer = CallTracer(forbidden)
        reply = self._build_reply(lambda: tracer.run(lambda: function(*args, **kwargs)))
        reply.forbidden_calls = sorted(tracer.used)
        return reply

    def _build_reply(self, compute_value: Callable[[], Any]) -> Reply:
        try:
            reply = Reply(serialize_value(compute_value(), self._create_handle))
            if len(msgpack.encode(reply)) > MAX_VALUE_BYTES:
                raise ValueError(f"the answer is over {MAX_VALUE_BYTES >> 20} MB")
        except BaseException as error:
            return Reply(error=RemoteError.from_exception(error))
        return reply

    def _create_handle(self, value: Any) -> int:
        self._objects_by_handle.append(value)
        return len(self._objects_by_handle) - 1

    def resolve_reference(self, reference: tuple[Any, ...]) -> Any:
        """Return the object for a persistent id from `coursetools.grading.autograde.proxies`."""
        match reference:
            case ("handle", handle):
                return self._objects_by_handle[handle]
            case ("generator", object_id, state):  # passed again, it continues its sequence
                return self._generators.setdefault((object_id, state), pickle.loads(state))
            case ("callback", callback_id):
                return self._create_callback(callback_id)
        raise ValueError(f"unknown reference {reference!r}")

    def _create_callback(self, callback_id: int) -> Callable[..., Any]:
        def callback(*args: Any, **kwargs: Any) -> Any:
            arguments = serialize_value((args, kwargs), self._create_handle)
            self._connection.send_bytes(msgpack.encode(Reply(arguments, callback_id=callback_id)))
            result = self.serve_requests()
            if isinstance(result, Exception):
                raise result
            return result

        return callback


class _RequestUnpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, guest: Guest) -> None:
        super().__init__(file)
        self._guest = guest

    def persistent_load(self, pid: Any) -> Any:
        return self._guest.resolve_reference(pid)


def set_home_directory(directory: Path) -> None:
    """Make ``directory`` this process's home, working and temporary directory."""
    os.chdir(directory)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(directory)
    sys.argv = [""]


def _confine_interpreter(directory: Path) -> None:
    if threading.active_count() > 1:
        raise OSError("a second thread is running, and would not be confined")
    readable_paths = list_readable_paths()
    sys.path = [
        entry
        for entry in sys.path
        if any(map(Path(entry).resolve().is_relative_to, readable_paths))
    ]
    confine_process(directory)


def main(connection: Connection, directory: Path, confined: bool) -> None:
    """Serve ``connection``. The first message is "", or the reason that confinement failed."""
    set_home_directory(directory)
    if confined:
        try:
            _confine_interpreter(directory)
        except Exception as error:
            connection.send_bytes(msgpack.encode(f"{type(error).__name__}: {error}"))
            return
    sys.path.insert(0, "")
    guest = Guest(connection)
    connection.send_bytes(msgpack.encode(""))
    with suppress(EOFError):
        guest.serve_requests()
