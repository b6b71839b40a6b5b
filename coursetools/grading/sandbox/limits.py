"""Enforces a sandbox's time, memory and disk limits, independently of the machine's load."""

import os
import signal
import stat
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

import psutil

from .confine import MAX_DISK_BYTES
from .processes import ChildProcess

MAX_MEMORY_BYTES = 2**30
MAX_FILE_COUNT = 2000  # in the sandbox's directory
INTERRUPT_GRACE_SECONDS = 1  # for an interrupted cell to end, before its process is killed
WALL_CLOCK_TIMEOUT_FACTOR = 60  # after this multiple of a timeout, the machine is overloaded
_POLL_INTERVAL_SECONDS = 0.05

CANCEL_EVENT = threading.Event()
"""While this is set, every watchdog kills its processes. Set it to cancel the runs in progress."""


@contextmanager
def create_cancellable_pool(job_count: int) -> Iterator[ThreadPoolExecutor]:
    """Yield a pool for sandbox runs. An exception in the block cancels all of them."""
    try:
        with ThreadPoolExecutor(job_count) as pool:
            try:
                yield pool
            except BaseException:
                CANCEL_EVENT.set()
                pool.shutdown(cancel_futures=True)
                raise
    finally:
        CANCEL_EVENT.clear()


class TerminationReason(Enum):
    TIMEOUT = auto()
    MEMORY = auto()
    DISK = auto()
    CRASH = auto()
    EXTERNAL = auto()  # overload, cancellation or a signal: not caused by the notebook


class Watchdog:
    """Kills ``children`` if they exceed a limit during one `WatchdogThread.apply_watchdog` block.

    The first child is the guest, and ``directory`` is its working directory. ``timeout`` counts
    their CPU time, and the time for which all of them sleep, but not waits for a processor or a
    disk. With ``interrupt_first``, a timeout sends SIGINT and kills only after a grace period.
    """

    def __init__(
        self, children: list[ChildProcess], directory: Path, timeout: float, interrupt_first: bool
    ) -> None:
        self.reason: TerminationReason | None = None
        self.has_killed = False
        self.charged_seconds = 0.0
        self._children = children
        self._directory = directory
        self._timeout = timeout
        self._grace_seconds = INTERRUPT_GRACE_SECONDS if interrupt_first else 0
        self._sleep_seconds = 0.0
        self._start_time = time.monotonic()
        self._initial_cpu_seconds = self._previous_cpu_seconds = self._get_cpu_seconds()

    def poll_children(self) -> None:
        """Update the time charged, and enforce the limits. Call it once in each poll interval."""
        wall_seconds = time.monotonic() - self._start_time
        with suppress(psutil.Error):
            cpu_seconds = self._get_cpu_seconds()
            # On macOS the status is always "sleeping", so the CPU time must confirm it.
            is_idle = cpu_seconds - self._previous_cpu_seconds < _POLL_INTERVAL_SECONDS / 20
            statuses = (child.process.status() for child in self._children)
            is_sleeping = is_idle and all(status == psutil.STATUS_SLEEPING for status in statuses)
            if is_sleeping and wall_seconds >= _POLL_INTERVAL_SECONDS:
                self._sleep_seconds += _POLL_INTERVAL_SECONDS
            self._previous_cpu_seconds = cpu_seconds
            self._update_charged_seconds(cpu_seconds)
            self._check_limits(wall_seconds > WALL_CLOCK_TIMEOUT_FACTOR * self._timeout)

    def charge_final_time(self) -> None:
        self._update_charged_seconds(self._get_cpu_seconds())

    def _get_cpu_seconds(self) -> float:
        with suppress(psutil.Error):
            return sum(sum(child.process.cpu_times()[:2]) for child in self._children)
        return 0.0

    def _update_charged_seconds(self, cpu_seconds: float) -> None:
        elapsed = cpu_seconds - self._initial_cpu_seconds + self._sleep_seconds
        self.charged_seconds = max(self.charged_seconds, elapsed)

    def _check_limits(self, is_past_deadline: bool) -> None:
        guest = self._children[0].process
        if CANCEL_EVENT.is_set() or is_past_deadline:
            self._kill_children(TerminationReason.EXTERNAL)
        elif any(child.process.memory_info().rss > MAX_MEMORY_BYTES for child in self._children):
            self._kill_children(TerminationReason.MEMORY)
        elif _exceeds_disk_limits(self._directory, _measure_unlinked_files(guest.pid)):
            self._kill_children(TerminationReason.DISK)
        elif self.charged_seconds > self._timeout + self._grace_seconds:
            self._kill_children(TerminationReason.TIMEOUT)
        elif self.charged_seconds > self._timeout and not self.reason:
            self.reason = TerminationReason.TIMEOUT
            with suppress(ValueError):  # Windows cannot send SIGINT
                guest.send_signal(signal.SIGINT)

    def _kill_children(self, reason: TerminationReason) -> None:
        self.reason, self.has_killed = reason, True
        for child in self._children:
            child.kill()


class WatchdogThread:
    """The thread that polls one sandbox's current `Watchdog`. Close it when the sandbox ends.

    A notebook has about 40 requests, and starting a thread for each would cost 10 ms in all.
    """

    def __init__(self) -> None:
        self._watchdog: Watchdog | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._poll_until_closed, daemon=True)
        self._thread.start()

    @contextmanager
    def apply_watchdog(self, watchdog: Watchdog) -> Iterator[None]:
        """Poll ``watchdog`` during the block. It does not change after the block."""
        self._watchdog = watchdog
        try:
            yield
        finally:
            with self._lock:
                self._watchdog = None
            watchdog.charge_final_time()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _poll_until_closed(self) -> None:
        while not self._closed.wait(_POLL_INTERVAL_SECONDS):
            with self._lock:
                if self._watchdog and not self._watchdog.has_killed:
                    self._watchdog.poll_children()


def _measure_unlinked_files(pid: int) -> int:
    """Return the bytes in the files that ``pid`` has open and unlinked. It is 0 except on Linux."""
    sizes_by_inode = {}
    with suppress(OSError), os.scandir(f"/proc/{pid}/fd") as entries:
        for entry in entries:
            with suppress(OSError):
                status = entry.stat()
                if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                    sizes_by_inode[status.st_ino] = status.st_size
    return sum(sizes_by_inode.values())


def _exceeds_disk_limits(directory: Path, unlinked_bytes: int) -> bool:
    total_bytes, file_count = unlinked_bytes, 0
    pending_directories = [str(directory)]
    while pending_directories and total_bytes <= MAX_DISK_BYTES and file_count <= MAX_FILE_COUNT:
        with suppress(OSError), os.scandir(pending_directories.pop()) as entries:
            for entry in entries:
                total_bytes += entry.stat(follow_symlinks=False).st_size
                file_count += 1
                if entry.is_dir(follow_symlinks=False):
                    pending_directories.append(entry.path)
    return total_bytes > MAX_DISK_BYTES or file_count > MAX_FILE_COUNT
