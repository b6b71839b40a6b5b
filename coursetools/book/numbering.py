"""The Sphinx extension that numbers each chapter by its file name, and not by its position.

Prose, hints and notebooks cite those numbers, so they must not change when a chapter is excluded.
"""

import copy
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from coursetools import course


def _restore_default_numbers(app: Sphinx, env: Any) -> list[str]:
    """Sphinx rewrites each page whose numbers differ from the last build's, so show it its own."""
    if hasattr(env, "book_default_numbers"):
        env.toc_secnumbers, env.toc_fignumbers = env.book_default_numbers
    return []


def _apply_file_numbers(app: Sphinx, env: Any) -> list[str]:
    env.book_default_numbers = copy.deepcopy((env.toc_secnumbers, env.toc_fignumbers))
    for page, section_numbers in env.toc_secnumbers.items():
        chapter = course.get_chapter_number(page)
        prefix = () if chapter is None else (chapter,)
        for numbers in [section_numbers, *env.toc_fignumbers.get(page, {}).values()]:
            numbers.update({key: (*prefix, *old[1:]) for key, old in numbers.items() if old})
        for node in [env.titles[page], *env.tocs[page].findall(nodes.reference)]:
            if node.get("secnumber"):
                node["secnumber"] = [*prefix, *node["secnumber"][1:]]
    return []


def setup(app: Sphinx) -> dict[str, Any]:
    # Sphinx assigns its numbers at priority 500.
    app.connect("env-get-updated", _restore_default_numbers, priority=100)
    app.connect("env-get-updated", _apply_file_numbers, priority=900)
    return {"parallel_read_safe": True}
