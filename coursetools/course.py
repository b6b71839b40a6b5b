"""This edition of the course: the pages in ``_toc.yml`` and the settings in ``_config.yml``."""

import difflib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from coursetools import CHAPTERS, ROOT, UserError, list_source_files

# Every (chapter, heading) passed to `has_section` in this process. A cached result that links to
# sections stays valid only while `has_section` gives the same answers for these.
section_queries: set[tuple[int, str]] = set()


@cache
def _load_yaml(file_name: str) -> Any:
    try:
        return yaml.safe_load((ROOT / file_name).read_bytes())
    except yaml.YAMLError as error:
        raise UserError(f"{file_name} cannot be read: {error}") from None


def _walk_toc(entry: object) -> Iterator[str]:
    if isinstance(entry, dict):
        yield from (str(entry[key]) for key in ("root", "file") if key in entry)
        entry = list(entry.values())
    if isinstance(entry, list):
        for child in entry:
            yield from _walk_toc(child)


@cache
def list_pages() -> tuple[str, ...]:
    """Return the pages in reading order, as Sphinx names them, such as ``chapters/index``."""
    return tuple(page.removesuffix(".md") for page in _walk_toc(_load_yaml("_toc.yml")))


def get_title() -> str:
    return str(_load_yaml("_config.yml")["title"])


def get_download_name() -> str:
    """Return the file name, without a suffix, of the site's zip and PDF."""
    name = str(_load_yaml("_config.yml").get("download_name") or "book")
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise UserError(f"download_name may hold letters, digits, '.', '-' and '_', not {name!r}")
    return name


def get_last_solution_chapter() -> int | None:
    """Return the setting ``solutions_up_to``, or None if no solution is held back.

    Raise `UserError` if the setting is misspelt or is not a chapter's number.
    """
    values = _find_setting("solutions_up_to", _load_yaml("_config.yml"))
    chapters = [value for value in values if value is not None]
    for chapter in chapters:
        if type(chapter) is not int or chapter < 0:
            raise UserError(f"solutions_up_to must be a chapter's number, or 0, not {chapter!r}")
    return min(chapters, default=None)


def _find_setting(name: str, settings: object) -> list[Any]:
    """Return the values of ``name`` at any depth, so that wrong indentation cannot disable it."""
    if not isinstance(settings, dict):
        return []
    other_keys = {str(key) for key in settings} - {name}
    if misspellings := difflib.get_close_matches(name, other_keys, 1, cutoff=0.85):
        raise UserError(f"_config.yml has {misspellings[0]}; write {name}")
    nested_values = [*_find_setting(name, child) for child in settings.values()]
    return [settings[name], *nested_values] if name in settings else nested_values


def get_chapter_number(page: str) -> int | None:
    """Return the number in the page's file name, which does not depend on the other pages."""
    prefix = PurePosixPath(page).name.partition("-")[0]
    return int(prefix) if prefix.isdecimal() else None


def get_chapter_pages() -> dict[int, str]:
    """Return the numbered pages of this edition, by chapter number."""
    numbers = {page: get_chapter_number(page) for page in list_pages()}
    return {number: page for page, number in numbers.items() if number is not None}


@cache
def list_excluded_sources() -> list[Path]:
    """Return the Markdown files in ``chapters/`` that ``_toc.yml`` does not list."""
    sources = sorted(CHAPTERS.glob("*.md"))
    return [source for source in sources if f"chapters/{source.stem}" not in list_pages()]


@cache
def list_chapter_assets() -> dict[str, Path]:
    """Return the data files and images in ``chapters/``, by path relative to that directory."""
    return {
        path.relative_to(CHAPTERS).as_posix(): path
        for path in list_source_files(CHAPTERS)
        if path.suffix not in (".md", ".ipynb") and not path.match("search-*.yml")
    }


def find_referenced_assets(text: str) -> dict[str, Path]:
    """Return the assets whose names occur in ``text``. The others are never published."""
    return {name: path for name, path in list_chapter_assets().items() if name in text}


def has_section(chapter: int, heading: str) -> bool:
    section_queries.add((chapter, heading))
    return heading in _read_headings(chapter)


@cache
def _read_headings(chapter: int) -> set[str]:
    texts = (path.read_text(encoding="utf-8-sig") for path in CHAPTERS.glob(f"{chapter:02}-*.md"))
    return {*re.findall(r"(?m)^##+ +(.*?) *$", text) for text in texts}
