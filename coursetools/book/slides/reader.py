"""Parses a deck's MyST into slides. docs/slides.md describes the directives."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from coursetools import UserError
from coursetools.typeset import render_formula, typeset_formulas

from .page import Slide, build_data_url
from .transclusion import Transcluder

_PARSER_CONFIG = MdParserConfig(
    enable_extensions={"colon_fence", "dollarmath", "smartquotes"},
    dmath_allow_space=False,  # so that "$40 and $900" and "$40-$900" are prices
    dmath_allow_digits=False,
)
_ROLE_PREFIXES = {"eq": "eq-", "prf:ref": "thm-", "numref": "fig-"}
_CORRECT_MARKER = "[x] "


class DeckReader:
    """``image_directory`` holds the images that the deck names."""

    def __init__(self, transcluder: Transcluder, image_directory: Path) -> None:
        self.glyphs: dict[str, str] = {}
        self._transcluder, self._image_directory = transcluder, image_directory
        self._parser = create_md_parser(_PARSER_CONFIG, RendererHTML)
        self._formulas: list[tuple[str, bool]] = []  # those of the slide being read
        self._notes: list[tuple[float, str]] = []
        self._slider_values: list[str] = []  # of the live figure being read
        rules: dict[str, Any] = {
            "math_inline": self._render_inline_math,
            "math_block": self._render_displayed_math,
            "myst_role": self._render_role,
            "myst_line_comment": lambda token: "",
            "colon_fence": self._render_directive,
            "fence": self._render_fence,
            "image": self._render_image,
        }
        for token_type in ["math_block_label", "myst_target", "myst_block_break", "footnote_ref"]:
            rules[token_type] = self._reject_token
        for token_type, rule in rules.items():
            self._parser.add_render_rule(
                token_type, lambda _, tokens, index, *__, rule=rule: rule(tokens[index])
            )

    def read_slides(self, text: str) -> list[Slide]:
        """Return the slides of ``text``. Raise `UserError`, naming the slide, if it is invalid."""
        groups: list[list[Node]] = []
        for node in self._parse_markdown(text):
            if node.type == "heading" and node.tag in ("h1", "h2"):
                groups.append([node])
            elif groups:
                groups[-1].append(node)
            elif node.type != "myst_line_comment":
                break
        if not groups or groups[0][0].tag != "h1":
            raise UserError("a deck must start with its title, as in '# Both unknown'")
        return [self._read_slide(heading, body) for heading, *body in groups]

    def _read_slide(self, heading: Node, body: list[Node]) -> Slide:
        self._formulas, self._notes = [], []
        name = heading.children[0].content
        try:
            title, content = self._render_nodes(heading.children), self._render_with_pauses(body)
            formulas = typeset_formulas(self._formulas, strict=True)
            for (tex, _), formula in zip(self._formulas, formulas, strict=True):
                if formula.error:
                    raise UserError(f"{formula.error}: {tex.strip()}")
                self.glyphs.update(formula.glyphs)
        except UserError as error:
            raise UserError(f"on the slide {name!r}, {error}") from None

        def insert_formulas(html: str) -> str:
            return re.sub(r"\0(\d+)\0", lambda match: render_formula(formulas[int(match[1])]), html)

        # Only the slides' glyphs go into the deck, so the notes' formulas are MathML.
        notes = "".join(html for _, html in self._notes)
        notes = re.sub(r"\0(\d+)\0", lambda match: formulas[int(match[1])].mathml, notes)
        minutes = sum(minutes for minutes, _ in self._notes)
        return Slide(name, insert_formulas(title), insert_formulas(content), notes, minutes)

    def _parse_markdown(self, text: str) -> list[Node]:
        return Node(self._parser.parse(text)).children

    def _render_nodes(self, nodes: Sequence[Node]) -> str:
        tokens = [token for node in nodes for token in node.to_tokens()]
        return self._parser.renderer.render(tokens, self._parser.options, {})

    def _render_with_pauses(self, nodes: Sequence[Node]) -> str:
        """Render ``nodes`` as reveal.js fragments, split at ``+++``. A handout omits an answer."""
        parts = [['class="part"', ""]]
        for node in nodes:
            if node.type != "myst_block_break":
                parts[-1][1] += self._render_nodes([node])
                continue
            attributes = 'class="part fragment"'
            if node.content == "answer":
                attributes = 'class="part fragment answer"'
            elif node.content.startswith("slider "):
                attributes += f' data-position="{self._get_slider_index(node.content.split()[1])}"'
            elif node.content:
                raise UserError(
                    f"+++ takes 'answer', 'slider VALUE' or nothing, not {node.content!r}"
                )
            parts.append([attributes, ""])
        if not parts[0][1]:
            del parts[0]
        return "".join(f"<div {attributes}>{html}</div>" for attributes, html in parts)

    def _defer_formula(self, tex: str, displayed: bool = False) -> str:
        """Return a placeholder, so that a slide's formulas are typeset in one batch."""
        tex = re.sub(r"(?<!\\)%", r"\\%", tex)  # a computed percentage would start a comment
        self._formulas.append((tex, displayed))
        return f"\0{len(self._formulas) - 1}\0"

    def _render_inline_math(self, token: Token) -> str:
        return f'<span class="math">{self._defer_formula(token.content)}</span>'

    def _render_displayed_math(self, token: Token) -> str:
        formula = self._defer_formula(token.content, displayed=True)
        return f'<div class="math"><div class="formula">{formula}</div></div>'

    def _reject_token(self, token: Token) -> str:
        raise UserError("a deck has no labels or footnotes, and no +++ inside a list or quotation")

    def _render_role(self, token: Token) -> str:
        if (name := token.meta["name"]) not in _ROLE_PREFIXES:
            raise UserError(f"the role {{{name}}} is not one of {', '.join(_ROLE_PREFIXES)}")
        return escape(self._transcluder.get_reference_text(token.content, _ROLE_PREFIXES[name]))

    def _render_fence(self, token: Token) -> str:
        if token.info.startswith("{"):
            return self._render_directive(token)
        if token.info.strip() != "python":
            return f"<pre>{escape(token.content)}</pre>"
        return highlight(token.content, PythonLexer(), HtmlFormatter())

    def _render_image(self, token: Token) -> str:
        path = self._image_directory / unquote(str(token.attrs["src"]))
        if not path.is_file():
            raise UserError(
                f"there is no picture {token.attrs['src']!r} in {self._image_directory.name}/"
            )
        return f'<img class="own" src="{build_data_url(path)}" alt="{escape(token.content)}">'

    def _render_directive(self, token: Token) -> str:
        name, _, argument = token.info.strip().partition(" ")
        argument, body = argument.strip(), self._parse_markdown(token.content)
        match name:
            case "{theorem}" | "{equation}":
                prefix = "thm-" if name == "{theorem}" else "eq-"
                return self._transcluder.render_statement(
                    argument, prefix
                ) + self._render_with_pauses(body)
            case "{figure}":
                figure, caption = (
                    self._transcluder.render_figure(argument),
                    self._render_with_pauses(body),
                )
                return f'<div class="beside">{figure}<div class="words">{caption}</div></div>'
            case "{live}":
                return self._render_live_figure(argument, body)
            case "{derivation}":
                return self._render_derivation(body)
            case "{question}":
                return self._render_question(body)
            case "{box}":
                return f'<div class="box">{self._render_with_pauses(body)}</div>'
            case "{notes}":
                if not re.fullmatch(r"\d+(\.\d+)? min", argument):
                    raise UserError("{notes} needs the slide's time, as in ':::{notes} 2 min'")
                self._notes.append((float(argument.split()[0]), self._render_nodes(body)))
                return ""
        raise UserError(f"a deck has no directive {name}; see docs/slides.md")

    def _get_slider_index(self, value: str) -> int:
        if not self._slider_values:
            raise UserError("'+++ slider' belongs inside {live}")
        if value not in self._slider_values:
            raise UserError(
                f"the slider has no value {value!r}, only {', '.join(self._slider_values)}"
            )
        return self._slider_values.index(value)

    def _render_live_figure(self, start: str, body: list[Node]) -> str:
        figure = self._transcluder.parse_live_figure()
        self._slider_values = [
            name.text.split(" = ")[-1] for name in figure.select(".bl-readout b")
        ]
        start_index = self._get_slider_index(start)
        caption = f'<div class="words">{self._render_with_pauses(body)}</div>'
        self._slider_values = []
        return f'<div class="beside live" data-position="{start_index}">{figure}{caption}</div>'

    def _get_list_items(self, body: list[Node], directive: str) -> list[Node]:
        if len(body) != 1 or not body[0].type.endswith("_list"):
            raise UserError(f"{directive} must hold one list, and nothing else")
        return body[0].children

    def _split_item(self, item: Node, directive: str) -> tuple[Node, str]:
        """Return a list item's first line, and the HTML of the block quotation under it."""
        if [part.type for part in item.children] != ["paragraph", "blockquote"]:
            raise UserError(f"each item of {directive} needs a reason under it, starting with >")
        line, quotation = item.children
        return line.children[0], f'<div class="why">{self._render_nodes(quotation.children)}</div>'

    def _render_derivation(self, body: list[Node]) -> str:
        steps: list[str] = []
        for item in self._get_list_items(body, "{derivation}"):
            line, reason = self._split_item(item, "{derivation}")
            if [part.type for part in line.children] != ["math_inline"]:
                raise UserError(f"a line of {{derivation}} is one formula, not {line.content!r}")
            left, separator, right = line.children[0].content.partition("&")
            sides = [left, f"{{}}{right}"] if separator else ["", left]
            left, right = (
                f'<span class="math">{self._defer_formula(side, True)}</span>'
                if side
                else "<span></span>"
                for side in sides
            )
            css_class = "step fragment" if steps else "step"
            right = f'<div class="line">{right}{reason}</div>'
            steps.append(f'<div class="{css_class}">{left}{right}</div>')
        return f'<div class="derivation">{"".join(steps)}</div>'

    def _render_question(self, body: list[Node]) -> str:
        options, correct_count = "", 0
        for item in self._get_list_items(body, "{question}"):
            line, reason = self._split_item(item, "{question}")
            is_correct = line.content.startswith(_CORRECT_MARKER)
            correct_count += is_correct
            option = self._parser.renderInline(line.content.removeprefix(_CORRECT_MARKER))
            css_class = "right" if is_correct else "wrong"
            options += f'<li class="{css_class}"><div>{option}</div>{reason}</li>'
        if correct_count != 1:
            raise UserError(
                f"one option of {{question}} must start with [x], but {correct_count} do"
            )
        return f'<ol class="options fragment custom">{options}</ol>'
