"""Extracts one page's searchable text from its doctree. search_ranking.js assigns the weights.

A page is a list of sections (including theorems, exercises and glossary entries), and a section is
a list of passages (paragraphs, captions, table rows and code blocks).
"""

import re
from typing import Literal

from docutils import nodes
from msgspec import Struct
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from .search_tex import convert_tex_to_text


class Passage(Struct, array_like=True):
    anchor: str
    text: str
    kind: Literal["prose", "caption", "table", "code"]
    defined_terms: list[str] = []
    labels: list[str] = []  # such as "Equation 3.6"


class IndexedSection(Struct, array_like=True):
    anchor: str
    title: str
    kind: Literal["page", "section", "theorem", "exercise", "solution", "glossary", "api"]
    label: str = ""  # such as "Theorem 9.4"
    # The enclosing section of a theorem, or the section that a glossary entry links to.
    related_url: str = ""
    passages: list[Passage] = []


def _extract_text(node: nodes.Node) -> str:
    def join_text(node: nodes.Node) -> str:
        if isinstance(node, nodes.math | nodes.math_block):
            return convert_tex_to_text(node.astext())
        if isinstance(node, nodes.raw | nodes.image):
            return ""
        if isinstance(node, nodes.Text):
            return node.astext()
        return "".join(map(join_text, node.children))

    return " ".join(join_text(node).split())


def _find_bold_terms(paragraph: nodes.Element) -> list[str]:
    """Return the bold texts in ``paragraph``, except numeric results and run-in headings."""
    bold_texts = map(_extract_text, paragraph.findall(nodes.strong))
    return [text for text in bold_texts if not re.search(r"\d|[.:?]$", text)]


def _find_defined_symbols(row: nodes.row) -> list[str]:
    """Return the formulas in the first cell of ``row``, if that column's heading is "symbol"."""
    first_heading = next(row.parent.parent.findall(nodes.entry))
    if _extract_text(first_heading) != "symbol":
        return []
    return [_extract_text(math) for math in row[0].findall(nodes.math)]


def _extract_code(block: nodes.Element) -> str:
    """Return the distinct non-blank lines of ``block``, without indentation."""
    lines = (line.strip() for line in block.astext().splitlines())
    return "\n".join(dict.fromkeys(filter(None, lines)))


def _find_linked_url(entry: nodes.Element) -> str:
    """Return the first URL in ``entry`` that has both a page and a fragment, or an empty string."""
    urls = (link.get("refuri", "") for link in entry.findall(nodes.reference))
    return next((url for url in urls if ".html#" in url), "")


class PageIndexer:
    """Collects a page's ``sections``, and gives each passage an id to link to."""

    def __init__(self, env: BuildEnvironment, page: str) -> None:
        self.sections: list[IndexedSection] = []
        self._chapter = ".".join(map(str, env.toc_secnumbers.get(page, {}).get("", ())))
        self._numbers = {
            anchor: ".".join(map(str, number))
            for numbers in env.toc_fignumbers.get(page, {}).values()
            for anchor, number in numbers.items()
        }
        self._last_exercise, self._passage_count = "", 0

    def index_node(self, node: nodes.Node, section: IndexedSection | None = None) -> None:
        """Index ``node``, which is inside ``section``, and its descendants."""
        if not isinstance(node, nodes.Element) or isinstance(node, nodes.thead | nodes.Invisible):
            return
        if section and isinstance(node, nodes.paragraph | nodes.caption | nodes.row):
            self._add_passage(node, section, self._create_text_passage(node, section))
        elif section and isinstance(node, nodes.literal_block | nodes.doctest_block):
            if "output" not in node["classes"]:
                self._add_passage(node, section, Passage("", _extract_code(node), "code"))
        else:
            if new_section := self._create_section(node, section):
                self.sections.append(new_section)
            for child in node.children:
                self.index_node(child, new_section or section)

    def _create_section(
        self, node: nodes.Element, parent: IndexedSection | None
    ) -> IndexedSection | None:
        """Return the section that ``node`` starts inside ``parent``, or None."""
        heading = node.children[0] if node.children else None
        if isinstance(heading, addnodes.desc_signature) and heading["ids"]:
            return IndexedSection(heading["ids"][0], heading["fullname"], "api")
        if isinstance(heading, nodes.term) and heading["ids"]:
            term, url = _extract_text(heading), _find_linked_url(node)
            return IndexedSection(heading["ids"][0], term, "glossary", related_url=url)
        if not (isinstance(heading, nodes.title) and node["ids"]):
            return None
        anchor, title = node["ids"][0], _extract_text(heading)
        if parent is None:
            return IndexedSection(
                anchor, title, "page", self._chapter and f"Chapter {self._chapter}"
            )
        if isinstance(node, nodes.section):
            return IndexedSection(anchor, title, "section")
        if "solution" in node["classes"]:
            return IndexedSection(anchor, f"Solution to {self._last_exercise}", "solution")
        if anchor not in self._numbers:
            return None
        label = f"{node.get('realtype', 'exercise').title()} {self._numbers[anchor]}"
        title = title.partition("(")[2].removesuffix(")")
        if "exercise" in node["classes"]:
            self._last_exercise = label
            return IndexedSection(anchor, title, "exercise", label)
        return IndexedSection(anchor, title, "theorem", label, f"#{parent.anchor}")

    def _create_text_passage(self, node: nodes.Element, section: IndexedSection) -> Passage:
        if isinstance(node, nodes.row):
            text = " — ".join(filter(None, map(_extract_text, node.children)))
            return Passage("", text, "table", _find_defined_symbols(node))
        text, labels = _extract_text(node), []
        if isinstance(node, nodes.caption) and self._chapter and node.parent["ids"]:
            labels.append(f"Figure {self._numbers[node.parent['ids'][0]]}")
        # A displayed formula belongs to the sentence that introduces it, which may continue below.
        previous = node.parent[max(0, node.parent.index(node) - 1)]
        if isinstance(previous, nodes.math_block) and text[:1].islower() and section.passages:
            previous_text = section.passages[-1].text
            if not previous_text.endswith("."):
                text = f"{previous_text.rpartition('. ')[2]} {text}"
        for sibling in node.findall(include_self=False, descend=False, siblings=True):
            if isinstance(sibling, nodes.math_block):
                text += f" {_extract_text(sibling)}"
                if number := self._numbers.get(f"equation-{sibling.get('label')}"):
                    labels.append(f"Equation {number}")
            elif not isinstance(sibling, nodes.target):
                break
        # In the API reference, bold text is a parameter's name.
        terms = [] if section.kind == "api" else _find_bold_terms(node)
        is_caption = isinstance(node, nodes.caption)
        return Passage("", text, "caption" if is_caption else "prose", terms, labels)

    def _add_passage(self, node: nodes.Element, section: IndexedSection, passage: Passage) -> None:
        if not passage.text:
            return
        self._passage_count += 1
        target = node.parent if isinstance(node, nodes.caption) else node
        if not target["ids"]:
            target["ids"].append(f"p{self._passage_count}")
        passage.anchor = target["ids"][0]
        section.passages.append(passage)
