"""Serves the built site on loopback, and launches Chromium."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Error, Page, sync_playwright

from coursetools import SITE, UserError, course


def list_page_paths() -> list[str]:
    """Return the pages' paths in the site, in reading order."""
    return [f"{page}.html" for page in course.list_pages()]


def list_chapter_paths() -> list[str]:
    return [f"{page}.html" for page in course.get_chapter_pages().values()]


class _SilentRequestHandler(SimpleHTTPRequestHandler):
    def log_message(self, *args: object) -> None:
        return


@contextmanager
def serve_site(directory: Path = SITE) -> Iterator[str]:
    """Serve ``directory`` on a free port, and yield its URL."""
    if not (directory / "index.html").exists():
        raise UserError(f"there is no book in {directory}; run `make book` first")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(_SilentRequestHandler, directory=directory)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """Try $CHROMIUM, the PATH, Playwright's build and Chrome, in turn, or raise `UserError`."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "google-chrome", "chromium-browser"]
    path = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        # On macOS and Windows, Chrome is not on the PATH, but Playwright knows where it is put.
        channel = None if path or Path(playwright.chromium.executable_path).exists() else "chrome"
        try:
            browser = playwright.chromium.launch(executable_path=path, channel=channel)
        except Error as error:
            raise UserError(
                "could not start Chromium; install it, or set CHROMIUM to the path of Chrome or "
                f"Chromium ({error.message.splitlines()[0]})"
            ) from None
        with browser:
            yield browser


def load_page(page: Page, url: str) -> None:
    """Open ``url``, and wait until its fonts have loaded."""
    page.goto(url)
    page.evaluate("async () => { await document.fonts.ready }")
