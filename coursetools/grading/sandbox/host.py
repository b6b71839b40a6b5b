"""The grader's side of a sandbox."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from coursetools.execution.outputs import MAX_OUTPUT_CHARS, CellResult
from coursetools.files import write_files

from .confine import open_readable_paths
from .limits import TerminationReason, Watchdog, WatchdogThread
from .processes import ChildProcess

STARTUP_TIMEOUT_SECONDS = 120  # for starting a process, and again for a notebook's imports
_MAX_REPLY_BYTES = 4 * MAX_OUTPUT_CHARS  # UTF-8 needs up to 4 bytes for a character
_EXTERNAL_EXIT_CODES = (-9, -15, 255)  # SIGKILL, SIGTERM, and the fork server's death


class SandboxTerminatedError(Exception):
    """The sandbox's process has ended, for ``reason``, and its state is lost."""

    def __init__(self, reason: TerminationReason) -> None:
        super().__init__(f"the sandbox was terminated: {reason.name}")
        self.reason = reason


class ConfinementError(Exception):
    """The operating system would not confine the process. No cell has run."""


class Sandbox(ExitStack):
    """A guest process in a temporary directory that holds ``files``. Closing removes both.

    With ``confined``, raise `ConfinementError` if the process cannot be confined.
    """

    def __init__(self, files: Mapping[str, bytes], confined: bool) -> None:
        super().__init__()
        open_readable_paths()
        try:
            self._watchdog_thread = self.enter_context(closing(WatchdogThread()))
            self.directory = self.create_directory(files)
            self.guest = self.start_process(f"{__package__}.guest:main", self.directory, confined)
            with self.enforce_limits(STARTUP_TIMEOUT_SECONDS):
                confinement_failure = self._receive_reply(str)
            if confinement_failure:
                raise ConfinementError(confinement_failure)
        except BaseException:
            self.close()
            raise

    def create_directory(self, files: Mapping[str, bytes]) -> Path:
        """Write ``files`` to a new directory, which is removed when the sandbox closes."""
        temporary_directory = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        directory = Path(self.enter_context(temporary_directory))
        write_files(directory, files)
        return directory

    def start_process(self, entry_point: str, *args: Any) -> ChildProcess:
        """Start a `ChildProcess`, which is killed when the sandbox closes."""
        child = ChildProcess(entry_point, *args)
        self.callback(child.close)
        return child

    @contextmanager
    def enforce_limits(
        self, timeout: float, *other_children: ChildProcess, interrupt_first: bool = False
    ) -> Iterator[Watchdog]:
        """Apply a `Watchdog` to the guest and ``other_children`` during the block.

        Raise `SandboxTerminatedError` if a process exits, sends an undecodable message, or is
        killed for exceeding ``timeout`` or another limit.
        """
        children = [self.guest, *other_children]
        watchdog = Watchdog(children, self.directory, timeout, interrupt_first)
        try:
            with self._watchdog_thread.apply_watchdog(watchdog):
                yield watchdog
        except EOFError, OSError, msgspec.DecodeError, UnicodeError:
            raise SandboxTerminatedError(watchdog.reason or _classify_exit(children)) from None
        if watchdog.reason and watchdog.has_killed:
            raise SandboxTerminatedError(watchdog.reason)

    def send_request(self, method_name: str, *args: object, reply_type: Any = None) -> Any:
        """Call a method of `Guest`, and return its reply. Use it within `enforce_limits`."""
        self.guest.connection.send((method_name, *args))
        return self._receive_reply(reply_type)

    def run_cell(self, source: str, timeout: float) -> tuple[CellResult, Watchdog]:
        """Run ``source``. The watchdog has the time charged, and a reason if it interrupted."""
        with self.enforce_limits(timeout, interrupt_first=True) as watchdog:
            return self.send_request("run_cell", source, reply_type=CellResult), watchdog

    def _receive_reply(self, reply_type: Any) -> Any:
        message = self.guest.connection.recv_bytes(_MAX_REPLY_BYTES)
        return msgspec.msgpack.decode(message, type=reply_type)


def _classify_exit(children: list[ChildProcess]) -> TerminationReason:
    """A confined process cannot send a signal, so SIGTERM or SIGKILL came from elsewhere."""
    if any(child.wait_for_exit(timeout=0.5) in _EXTERNAL_EXIT_CODES for child in children):
        return TerminationReason.EXTERNAL
    return TerminationReason.CRASH
