"""The labels of theorems, exercises, equations and figures, read from the chapters' Markdown."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

REFERENCE = re.compile(r"[{:](?:prf:ref|eq|numref)[}:]`(\S+?)`")  # in MyST, or in a docstring
_DEFINITION = re.compile(r"(?m)^(?::label: |\$\$ \(| +name: )((?:thm|ex|eq|fig)-[\w-]+)")
_NAME_FORMATS = {"thm": "Theorem {}", "ex": "Exercise {}", "eq": "({})"}


def list_labels(text: str) -> list[str]:
    """Return the labels that ``text`` defines, in order."""
    return _DEFINITION.findall(text)


@cache
def get_label_names(directory: Path) -> dict[str, str]:
    """Return each label's name in the book, such as "Theorem 3.2". Figures are left out."""
    names = {}
    for source in directory.glob("[0-9]*.md"):
        counts: Counter[str] = Counter()
        for label in list_labels(source.read_text(encoding="utf-8")):
            prefix = label.partition("-")[0]
            if prefix in _NAME_FORMATS:
                counts[prefix] += 1
                number = f"{int(source.name[:2])}.{counts[prefix]}"
                names[label] = _NAME_FORMATS[prefix].format(number)
    return names
