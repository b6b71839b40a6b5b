"""The ``serve`` command: the site on loopback, rebuilt and reloaded when a file is saved."""

import re
import socket
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from sphinx_autobuild.filter import IgnoreFilter
from sphinx_autobuild.middleware import JavascriptInjectorMiddleware
from sphinx_autobuild.server import RebuildServer
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from coursetools import ROOT, SITE, UserError, print_status

_HOST = "127.0.0.1"


def _rebuild_book(changed_paths: Sequence[Path] = ()) -> None:
    """Build in a new process, which reads the engine and the settings afresh."""
    if subprocess.run([sys.executable, "-m", "coursetools", "build"], cwd=ROOT).returncode:
        print_status("The build failed. Correct the error above, and save the file again.")


def serve_book(port: int) -> None:
    """Build the book, and serve it on ``port`` until interrupted."""
    try:
        listener = socket.create_server((_HOST, port))
    except (OSError, OverflowError) as error:
        raise UserError(
            f"cannot listen on port {port} ({error}); choose another with "
            "`python -m coursetools serve --port PORT`"
        ) from None
    _rebuild_book()
    SITE.mkdir(parents=True, exist_ok=True)
    generated_or_hidden = rf"^{re.escape(ROOT.as_posix())}(/.*)?/(\.|_build\b|__pycache__|lab/)|~$"
    watcher = RebuildServer([ROOT], IgnoreFilter([], [generated_or_hidden]), _rebuild_book)
    application = Starlette(
        routes=[
            WebSocketRoute("/websocket-reload", watcher),
            Mount("/", StaticFiles(directory=SITE, html=True)),
        ],
        middleware=[Middleware(JavascriptInjectorMiddleware, ws_url=f"{_HOST}:{port}")],
        lifespan=watcher.lifespan,
    )
    print_status(f"Serving the book at http://{_HOST}:{port}. Press Ctrl-C to stop.")
    uvicorn.Server(uvicorn.Config(application, log_level="warning")).run([listener])
