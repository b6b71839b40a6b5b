"""Checks that the sandbox isolates code on this machine, before any student's code runs."""

import os
import socket
import tempfile
from pathlib import Path

from coursetools import UserError

from .confine import list_readable_paths
from .host import STARTUP_TIMEOUT_SECONDS, ConfinementError, Sandbox, SandboxTerminatedError

_NO_SANDBOX_ADVICE = (
    "No notebook was run. Grade on Linux 5.13 or later with libseccomp (on Windows, in WSL 2), or "
    "on macOS. If you trust every notebook with your files and its own score, add --no-sandbox."
)
_PERMITTED_CODE = "import os, socket, wave; open('own', 'w').close()"
_FORBIDDEN_OPERATIONS = frozendict(
    {
        "read a file outside its folder": "open(canary).read()",
        "list another folder": "os.listdir(os.path.dirname(canary))",
        "write outside its folder": "open(canary, 'a').close()",
        "use TCP": "socket.create_connection(tcp, 5)",
        "use UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', udp)",
        "signal the grader": "os.kill(grader, 0)",
        "start a process": "os.fork() or os._exit(0)",
    }
)


def find_isolation_failure() -> str:
    """Describe the sandbox's defect, or return "" if it denies exactly what it should.

    Call it within `start_fork_server`. It targets only a file and ports that it creates.
    """
    with (
        tempfile.TemporaryDirectory() as directory,
        socket.create_server(("127.0.0.1", 0)) as tcp_socket,
        socket.socket(type=socket.SOCK_DGRAM) as udp_socket,
    ):
        udp_socket.bind(("127.0.0.1", 0))
        canary_path = Path(directory, "canary")
        canary_path.write_text("canary")
        targets = str(canary_path), tcp_socket.getsockname(), udp_socket.getsockname(), os.getpid()
        setup = f"{_PERMITTED_CODE}; canary, tcp, udp, grader = {targets}"
        try:
            with Sandbox({}, confined=True) as sandbox:
                result, _ = sandbox.run_cell(setup, STARTUP_TIMEOUT_SECONDS)
                if result.exception_name:
                    return "it stops a notebook from importing, or from writing its own folder"
                allowed = [
                    operation
                    for operation, source in _FORBIDDEN_OPERATIONS.items()
                    if not _is_denied(sandbox, source)
                ]
        except (ConfinementError, SandboxTerminatedError) as error:
            return str(error)
    return f"a notebook could {', '.join(allowed)}" if allowed else ""


def _is_denied(sandbox: Sandbox, source: str) -> bool:
    result, _ = sandbox.run_cell(source, STARTUP_TIMEOUT_SECONDS)
    return result.is_denied


def require_outside_read_allowlist(*private_paths: Path) -> None:
    """Raise UserError if a confined notebook could read any of ``private_paths``."""
    for path in private_paths:
        if any(map(path.resolve().is_relative_to, list_readable_paths())):
            raise UserError(
                f"{path} is among Python's libraries, which notebooks can read; move it"
            )


def verify_isolation() -> None:
    """Raise UserError if `find_isolation_failure` finds a defect."""
    if failure := find_isolation_failure():
        raise UserError(f"there is no working sandbox here ({failure}). {_NO_SANDBOX_ADVICE}")
