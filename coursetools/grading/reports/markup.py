"""Render Markdown, TeX and cell outputs as Jupyter does, to sanitized HTML with no script."""

import functools
import re
import secrets
from collections.abc import Mapping
from html import escape, unescape
from typing import NamedTuple
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt

from coursetools.execution.outputs import IMAGE_MIME_TYPES, Output, OutputType
from coursetools.grading.autograde.outcome import Cell, Role
from coursetools.typeset import Formula, typeset_formulas

MAX_FORMATTED_CHARS = 200_000  # per notebook, excluding images; the rest is shown as plain text
SAVED_OUTPUT_CAPTION = "Saved with the notebook, but not produced when it was run for grading:"

_ALLOWED_TAGS = """a b blockquote br caption center code dd del div dl dt em font h1 h2 h3 h4 h5 h6
    hr i img ins kbd li mark ol p pre s small span strong sub sup table tbody td tfoot th thead tr
    u ul""".split()  # noqa: SIM905
_STRIPPED_TAGS = ["details", "summary", "figure", "figcaption"]  # only their content is shown
_SANITIZER = nh3.Cleaner(
    tags=set(_ALLOWED_TAGS),
    attributes={
        "*": set(),
        "img": {"src"},
        "a": {"href"},
        "ol": {"start"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
    },
    url_schemes={"data", "attachment", "http", "https", "file", "blob"},
    link_rel=None,
)
_UNKNOWN_TAG_START = re.compile(
    rf"<(?!/?(?:{'|'.join(_ALLOWED_TAGS + _STRIPPED_TAGS)})[\s/>])", re.IGNORECASE
)
_INTERACTIVE_TAG = re.compile(
    r"<(script|iframe|video|audio|svg|canvas|object|embed|input)\b", re.IGNORECASE
)
_CODE_OR_TAG_WITH_ATTRIBUTES = re.compile(r'(?s)<(code|pre)>.*?</\1>|<\w+(?: \w+="[^"]*")+>')
_TEXT_NODE = re.compile(r"(?<![^>])[^<>]+")
_ANSI_ESCAPE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_IMAGE_DATA_URL = re.compile(
    rf"data:(?:{'|'.join(map(re.escape, IMAGE_MIME_TYPES))});base64,[A-Za-z0-9+/=]+"
)
_MARKDOWN_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# Any URL is accepted here, because `_sanitize_html` removes every href and external src.
_MARKDOWN_PARSER.validateLink = lambda url: True  # type: ignore[method-assign]

# As in Jupyter, math is extracted before Markdown can interpret its _ and \\ characters.
_MATH_OR_CODE = re.compile(
    r"""(?P<code> ^[ ]*(?P<fence>```+|~~~+)[^`\n]*\n .*? (?:^[ ]*(?P=fence)|\Z)
                | (?<!`)(?P<ticks>`++) (?:[^\n]|\n(?!\n))+? (?<!`)(?P=ticks)(?!`) | \\\$ )
      | \$\$ (?P<display> (?:[^$\\]|\\.|\$(?!\$))++ ) \$\$
      | (?P<environment> \\begin\{(?P<name>[A-Za-z]+\*?)\} .{0,20000}? \\end\{(?P=name)\} )
      | \\\\\[ (?P<brackets> .{1,5000}? ) \\\\\]
      | \\\\\( (?P<parentheses> .{1,5000}? ) \\\\\)
      | \$ (?P<inline> (?:\\text\{[^{}]*\}|[^$\\\n]|\\.|\n(?![ ]*\n))++ ) \$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_GLYPH_DEFINITION = re.compile(r'<path id="(MJX-[\w-]+)" d="[^"]*"/>')
_ROLE_CAPTIONS = frozendict(
    {Role.ADDED: "Added cell", Role.EDITED: "Typed in a cell that was not for answers"}
)


class _MathSpan(NamedTuple):
    tex: str
    is_display: bool
    source: str  # with its delimiters


class HtmlRenderer:
    """Renders the text of one author, whose TeX macros and size limit are shared.

    The rendering methods return HTML with a placeholder for each formula. Pass that HTML to
    `finish`, which typesets all the formulas in one batch.
    """

    def __init__(self) -> None:
        self._placeholder_prefix = f"t{secrets.token_hex(6)}"
        self._placeholder = re.compile(rf"{self._placeholder_prefix}(\d+)t")
        self._math_spans: list[_MathSpan] = []
        self._remaining_chars = MAX_FORMATTED_CHARS

    def render_markdown(self, text: str, attachments: Mapping[str, Output] = frozendict()) -> str:
        """Render the Markdown `text`. Unreferenced `attachments` are appended."""
        if not self._try_reserve_chars(text):
            return f"<pre>{escape(text)}</pre>{self._sanitize_html('', attachments)}"
        html = _MARKDOWN_PARSER.render(self._extract_math(text))
        return self._sanitize_html(_UNKNOWN_TAG_START.sub("&lt;", html), attachments)

    def render_output(self, output: Output) -> str:
        """Render one output of a code cell."""
        content = output.content
        match output.output_type:
            case OutputType.IMAGE | OutputType.NOTE:
                return _render_image(output)
            case OutputType.MARKDOWN:
                return self.render_markdown(content)
            case OutputType.LATEX if self._try_reserve_chars(content):
                return escape(self._extract_math(re.sub(r"\\\[(.*)\\\]$", r"$$\1$$", content)))
            case OutputType.HTML:
                return self._render_html_output(content)
        css_class = "error" if output.output_type == OutputType.ERROR else "printed"
        return f'<pre class="{css_class}">{escape(_ANSI_ESCAPE.sub("", content))}</pre>'

    def render_outputs(self, outputs: list[Output]) -> str:
        """Render each of `outputs` in its own block."""
        return "".join(f'<div class="output">{self.render_output(each)}</div>' for each in outputs)

    def render_cell(self, cell: Cell) -> str:
        """Render the source and outputs of `cell`, with a caption if the student added it."""
        caption = _ROLE_CAPTIONS.get(cell.role)
        html = f'<p class="caption">{caption}</p>' if caption else ""
        if cell.is_code:
            html += f'<pre class="code" tabindex="0">{escape(cell.source)}</pre>'
            if cell.outputs and not cell.was_executed:
                html += _render_notice(
                    "Not run in grading. This is the output that was saved with it:"
                )
            html += self.render_outputs(cell.outputs)
            if cell.lost_outputs:
                notice = _render_notice(SAVED_OUTPUT_CAPTION)
                html += f'<div class="saved">{notice}{self.render_outputs(cell.lost_outputs)}</div>'
        else:
            html += self.render_markdown(cell.source, cell.attachments)
        return f'<div class="cell">{html}</div>'

    def typeset_fragments(self, fragments: Mapping[str, str]) -> dict[str, str]:
        """Replace the placeholders in each of `fragments`, and append the glyphs that it uses."""
        formulas = typeset_formulas([(span.tex, span.is_display) for span in self._math_spans])
        return {name: self._insert_formulas(html, formulas) for name, html in fragments.items()}

    def _try_reserve_chars(self, text: str) -> bool:
        """Count `text` against `MAX_FORMATTED_CHARS`, and return whether it is within that."""
        self._remaining_chars -= len(_IMAGE_DATA_URL.sub("", text))
        return self._remaining_chars >= 0

    def _extract_math(self, text: str) -> str:
        """Replace each formula in `text`, outside code, with a placeholder."""

        def replace_match(match: re.Match[str]) -> str:
            if match["code"]:
                return match[0]
            inline_tex = match["inline"] or match["parentheses"]
            tex = inline_tex or match["display"] or match["environment"] or match["brackets"]
            self._math_spans.append(_MathSpan(tex, is_display=not inline_tex, source=match[0]))
            return f"{self._placeholder_prefix}{len(self._math_spans) - 1}t"

        return _MATH_OR_CODE.sub(replace_match, text)

    def _render_html_output(self, content: str) -> str:
        def extract_from_text_node(match: re.Match[str]) -> str:
            return escape(self._extract_math(unescape(match[0])), quote=False)

        html = _SANITIZER.clean(content)
        if "mathjax_ignore" not in content and "$" in html and self._try_reserve_chars(html):
            html = _TEXT_NODE.sub(extract_from_text_node, html)
        html = self._sanitize_html(html, {})
        if _INTERACTIVE_TAG.search(content):
            html += _render_notice("Interactive content cannot be shown.")
        return html

    def _sanitize_html(self, html: str, attachments: Mapping[str, Output]) -> str:
        """Remove unsafe markup, embed the images, and make the links inert."""
        unreferenced = dict(attachments)

        def restore_math_source(match: re.Match[str]) -> str:
            return self._placeholder.sub(
                lambda placeholder: escape(self._math_spans[int(placeholder[1])].source), match[0]
            )

        def embed_image(match: re.Match[str]) -> str:
            url = unquote(unescape(match[1] or ""))
            name = url.removeprefix("attachment:")
            if name in attachments:
                unreferenced.pop(name, None)
                return _render_image(attachments[name])
            if url.startswith("data:"):
                return _render_image(Output(OutputType.IMAGE, "".join(url.split())))
            return _render_notice(
                f"The picture {name[:200]} is not in the notebook, so cannot be shown."
            )

        html = _SANITIZER.clean(html)
        html = _CODE_OR_TAG_WITH_ATTRIBUTES.sub(restore_math_source, html)
        html = re.sub(r'<img(?: src="([^"]*)")?>', embed_image, html)
        html = re.sub(
            r'<a href="([^"]*)">', lambda link: f'<a data-address="{link[1][:200]}">', html
        )
        return html + "".join(map(_render_image, unreferenced.values()))

    def _insert_formulas(self, html: str, formulas: list[Formula]) -> str:
        glyphs: dict[str, str] = {}

        def render_formula(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1])
            formula, span = formulas[index], self._math_spans[index]
            if not formula.svg:
                notice = _render_notice(f"Not typeset: {formula.error}")
                return f"<code>{escape(span.source)}</code> {notice}"
            glyphs.update(formula.glyphs)
            css_class = "math display" if span.is_display else "math"
            label = escape(span.tex)
            return f'<span class="{css_class}" role="img" aria-label="{label}">{formula.svg}</span>'

        html = self._placeholder.sub(render_formula, html)
        if not glyphs:
            return html
        paths = "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in glyphs.items())
        return f'{html}<svg class="glyphs" aria-hidden="true"><defs>{paths}</defs></svg>'


def render_work(cells: list[Cell]) -> dict[str, str]:
    """Return the HTML of a student's `cells`, by question."""
    renderer = HtmlRenderer()
    fragments = dict.fromkeys((cell.question for cell in cells), "")
    for cell in cells:
        fragments[cell.question] += renderer.render_cell(cell)
    return renderer.typeset_fragments(fragments)


@functools.lru_cache(maxsize=1000)
def render_markdown(text: str) -> str:
    """Return the HTML of standalone Markdown `text`, such as a prompt or a marker's comment."""
    renderer = HtmlRenderer()
    return renderer.typeset_fragments({"": renderer.render_markdown(text)})[""]


def render_inline_markdown(text: str) -> str:
    """Return the HTML of `text` as a phrase, without an enclosing paragraph."""
    # The word joiner stops "1. The update" from being parsed as a list.
    html = render_markdown(f"\N{WORD JOINER}{text}")
    return html.removeprefix("<p>\N{WORD JOINER}").replace("</p>", "", 1).strip()


def deduplicate_glyphs(html: str) -> str:
    """Remove all but the first definition of each math glyph from `html`."""
    defined_ids: set[str] = set()

    def drop_if_defined(definition: re.Match[str]) -> str:
        if definition[1] in defined_ids:
            return ""
        defined_ids.add(definition[1])
        return definition[0]

    return _GLYPH_DEFINITION.sub(drop_if_defined, html)


def _render_notice(text: str) -> str:
    return f'<span class="unshown">{escape(text)}</span>'


def _render_image(output: Output) -> str:
    """Render an image, or a notice if `output` is a note or is not a valid data URL."""
    if output.output_type == OutputType.IMAGE and _IMAGE_DATA_URL.fullmatch(output.content):
        return f'<img src="{output.content}" alt="A picture from the notebook">'
    is_note = output.output_type == OutputType.NOTE
    return _render_notice(output.content if is_note else "A picture cannot be shown.")
