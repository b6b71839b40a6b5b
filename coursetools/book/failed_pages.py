"""The Sphinx extension that reads a page again if it had a warning in the last build.

Sphinx warns only when it reads or writes a page, so otherwise a second build would succeed.
"""

import logging
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE, WarningStreamHandler

from .cache import Cache

_FAILED_PAGES = Cache("failed-pages", list[str])
_warning_locations: set[str] = set()
_written_pages: set[str] = set()


def _record_warning(record: logging.LogRecord) -> bool:
    _warning_locations.add(str(getattr(record, "location", None) or ""))
    return True


def _find_outdated_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> set[str]:
    return env.found_docs.intersection(_FAILED_PAGES.load(app, "pages") or [])


def _save_failed_pages(app: Sphinx, error: Exception | None) -> None:
    """A warning that names no page, as in a docstring, counts against every written page."""
    failed_pages = set(_written_pages) if error else set()
    for location in _warning_locations:
        failed_pages |= {page for page in app.env.found_docs if page in location} or _written_pages
    if error:  # the build stopped, so it may not have reached the earlier failures
        failed_pages |= _find_outdated_pages(app, app.env)
    _FAILED_PAGES.save(app, "pages", sorted(failed_pages))


def setup(app: Sphinx) -> dict[str, Any]:
    for handler in logging.getLogger(NAMESPACE).handlers:
        if isinstance(handler, WarningStreamHandler):
            handler.addFilter(_record_warning)  # the last filter, so it sees no suppressed warning
    app.connect("env-get-outdated", _find_outdated_pages)
    app.connect("doctree-resolved", lambda app, doctree, page: _written_pages.add(page))
    app.connect("build-finished", _save_failed_pages, priority=100)
    return {"parallel_read_safe": True}
