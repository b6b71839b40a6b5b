"""Adapts a page's Markdown to the chapters in ``_toc.yml`` and to the book's title."""

import re
from functools import cache

from coursetools import CHAPTERS, course

from .labels import REFERENCE, get_label_names, list_labels

EXCLUDED_NOTE = "(not in this edition)"
_TITLE_HEADING = re.compile(r"(?m)^<!-- book title -->\n+# .*$")
_CONDITIONAL_PASSAGE = re.compile(r"(?s)<!-- with chapters? (\d+)(?:-(\d+))? -->(.*?)<!-- end -->")
_PAGE_LINK = re.compile(r"\[([^][]+)\]\(([\w-]+)\.(?:md|ipynb)(?:#[\w-]+)?\)")
_GLOSSARY_BODY = re.compile(r"(?ms)(?<=^:::\{glossary\}\n).*?(?=^:::$)")


@cache
def get_excluded_references() -> dict[str, str]:
    """Return, for each label in an excluded page, the text that replaces a reference to it."""
    return {
        label: f"{get_label_names(CHAPTERS).get(label, 'a figure')} {EXCLUDED_NOTE}"
        for source in course.list_excluded_sources()
        for label in list_labels(source.read_text(encoding="utf-8"))
    }


def filter_for_edition(text: str, title: str) -> str:
    """Return ``text`` without the passages and links that need an excluded page.

    The heading after ``<!-- book title -->`` becomes ``title``.
    """
    excluded_pages = {source.stem for source in course.list_excluded_sources()}

    def filter_passage(match: re.Match[str]) -> str:
        chapters = range(int(match[1]), int(match[2] or match[1]) + 1)
        return match[3] if course.get_chapter_pages().keys() & chapters else ""

    def is_entry_included(entry: str) -> bool:
        linked_pages = {page for _, page in _PAGE_LINK.findall(entry)}
        return not linked_pages or not linked_pages <= excluded_pages

    def filter_glossary(match: re.Match[str]) -> str:
        return "\n\n".join(filter(is_entry_included, match[0].split("\n\n"))).rstrip() + "\n"

    def replace_link(match: re.Match[str]) -> str:
        return f"{match[1]} {EXCLUDED_NOTE}" if match[2] in excluded_pages else match[0]

    text = _CONDITIONAL_PASSAGE.sub(filter_passage, text)
    text = _GLOSSARY_BODY.sub(filter_glossary, text)
    text = _PAGE_LINK.sub(replace_link, text)
    text = REFERENCE.sub(lambda match: get_excluded_references().get(match[1], match[0]), text)
    escaped_title = re.sub(r"([\\`*_<>\[\]$&#{])", r"\\\1", title)
    return _TITLE_HEADING.sub(lambda _: f"# {escaped_title}", text)
