"""Serve the marking page on the loopback interface, and back up the gradebook meanwhile."""

import secrets
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

import waitress

from coursetools import UserError, print_status
from coursetools.grading.autograde.runner import start_preloaded_fork_server
from coursetools.grading.gradebook.rows import count_awaiting_marks
from coursetools.grading.gradebook.store import BACKUP_FILE_NAME
from coursetools.grading.output_directory import open_output_directory
from coursetools.grading.publish import publish_reports

from .app import create_app

BACKUP_INTERVAL_SECONDS = 60
_MTIME_RESOLUTION_SECONDS = 2
_HOST = "127.0.0.1"
_ADDRESS_NOTE = "address"  # "<port> <token>"


def serve_marking_page(output_directory: Path, port: int, open_browser: bool) -> None:
    """Serve the marking page for `output_directory` until interrupted, then rewrite the reports.

    If `port` is 0, reuse the previous run's if it is free. The token is reused too, so that a tab
    that is still open can save its pending changes.
    """
    with open_output_directory(output_directory) as gradebook:
        publish_reports(gradebook)
        saved_address = gradebook.load_note(_ADDRESS_NOTE) or f"0 {secrets.token_urlsafe(24)}"
        previous_port, token = saved_address.split()
        listener = _open_listener(port, int(previous_port))
        port = listener.getsockname()[1]
        gradebook.save_note(_ADDRESS_NOTE, f"{port} {token}")
    app = create_app(output_directory, token)
    server: Any = waitress.create_server(app, sockets=[listener], threads=8)
    url = f"http://{_HOST}:{port}/{token}/"
    print(url, flush=True)
    print_status("Each mark is saved as you give it. Press Ctrl-C here when you have finished.")
    if open_browser:
        webbrowser.open(url)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    stop_event = threading.Event()
    backup_thread = threading.Thread(
        target=_run_backup_loop, args=(output_directory, stop_event), daemon=True
    )
    backup_thread.start()
    with start_preloaded_fork_server():
        server.run()  # returns on KeyboardInterrupt or SystemExit
    stop_event.set()
    backup_thread.join()

    with open_output_directory(output_directory) as gradebook:
        awaiting_count = count_awaiting_marks(publish_reports(gradebook))
    print(
        f"\n{output_directory}: the sheet and the feedback are up to date; "
        f"{awaiting_count} awaiting marks"
    )


def _open_listener(requested_port: int, previous_port: int) -> socket.socket:
    if not requested_port:
        with suppress(OSError):
            return socket.create_server((_HOST, previous_port))
    return socket.create_server((_HOST, requested_port))


def _run_backup_loop(output_directory: Path, stop_event: threading.Event) -> None:
    backup_path = output_directory / BACKUP_FILE_NAME
    while not stop_event.wait(BACKUP_INTERVAL_SECONDS):
        try:
            with open_output_directory(output_directory) as gradebook:
                changed_before = gradebook.path.stat().st_mtime + _MTIME_RESOLUTION_SECONDS
                if not backup_path.exists() or backup_path.stat().st_mtime < changed_before:
                    gradebook.write_backup()
        except (UserError, OSError) as error:
            print_status(f"no backup was made: {error}")
