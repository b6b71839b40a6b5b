"""The Sphinx extensions that make the site, its downloads and its slides."""

from typing import Any

_EXTENSIONS = [
    "mathematics",
    "page_source",
    "notebook_pages",
    "failed_pages",
    "numbering",
    "stale_outputs",
    "theme",
    "launch",
    "assignments",
    "downloads",
    "short_links",
    "search",
    "typed_algebra",
    "slides",
]


def setup(app: Any) -> dict[str, Any]:
    for name in _EXTENSIONS:
        app.setup_extension(f"{__name__}.{name}")
    return {"parallel_read_safe": True}
