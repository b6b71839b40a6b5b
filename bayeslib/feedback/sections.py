"""References from a hint to a section of the book."""

import re
from typing import NamedTuple


def get_redirect_filename(chapter: int) -> str:
    """Return the name of the page that redirects to ``chapter``, whatever its file is called."""
    return f"ch{chapter}.html"


class Section(NamedTuple):
    chapter: int
    heading: str

    def __str__(self) -> str:
        return f'chapter {self.chapter}, "{self.heading}"'

    @property
    def anchor(self) -> str:
        return re.sub(r"[^a-z0-9]+", "-", self.heading.lower().replace("'", "")).strip("-")

    @property
    def relative_url(self) -> str:
        """The section's URL, relative to any chapter."""
        return f"{get_redirect_filename(self.chapter)}#{self.anchor}"

    def get_url(self, book_url: str) -> str:
        """Return the section's absolute URL, or "" if ``book_url`` is empty."""
        return f"{book_url.rstrip('/')}/chapters/{self.relative_url}" if book_url else ""
