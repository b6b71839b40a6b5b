"""The feedback page renders a notebook as Jupyter does, and sanitizes the student's markup."""

import base64
import io
import re

import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import Image

from coursetools.execution.outputs import convert_mime_bundle
from coursetools.grading.autograde.outcome import Cell, Role
from coursetools.grading.reports import markup

from .students import find_cell, grade_notebook, make_hw1_submission


def render_markdown_cells(*sources, **attachments):
    converted = {name: convert_mime_bundle(bundle) for name, bundle in attachments.items()}
    cells = [Cell(Role.ANSWER, "q", False, source, attachments=converted) for source in sources]
    return BeautifulSoup(markup.render_work(cells)["q"], "html.parser")


def render_code_outputs(code):
    return BeautifulSoup(
        markup.render_work(grade_notebook(make_hw1_submission(blank=True, q4=code))[1])["q4"],
        "html.parser",
    ).select(".output")


def get_glyphs(soup):
    """Return the typeset characters, after checking that each glyph is defined."""
    names = [use["xlink:href"] for use in soup.select("use")]
    assert all(soup.find("path", id=name[1:]) for name in names)
    return [chr(int(name.rpartition("-")[2], 16)) for name in names]


def get_formula_height(soup):
    return float(soup.select_one(".math svg")["height"].removesuffix("ex"))


@pytest.mark.parametrize(
    "tex",
    [
        r"\begin{gather} a = 1 \\ b = 2 \end{gather}",
        "\\begin{eqnarray}\na &=& 1 \\\\\nb &=& 2\n\\end{eqnarray}",
        r"So: \begin{align*} a &= 1 \\[2pt] b &= 2 \end{align*} as required.",
        "$$\n\\begin{aligned}\na &= 1 \\\\\nb &\n= 2\n\\end{aligned}\n$$",
        r"- in a list, $\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$",
    ],
)
def test_multiline_math_keeps_its_line_break(tex):
    soup = render_markdown_cells(tex)
    assert "".join(get_glyphs(soup)) == "𝑎=1𝑏=2"
    assert get_formula_height(soup) > 2 * get_formula_height(render_markdown_cells("$b = 2$"))


def test_cancel_and_big_braces_are_typeset():
    assert render_markdown_cells(r"$\require{cancel}\cancel{x}$").select("line")
    braces = render_markdown_cells(r"$\Big\{ x \Big\}$")
    assert get_glyphs(braces) == ["{", "𝑥", "}"] and get_formula_height(
        braces
    ) > 1.5 * get_formula_height(render_markdown_cells(r"$\{x\}$"))


def test_markdown_and_tex_delimiters_do_not_interfere():
    soup = render_markdown_cells(
        "$a_1 * b_2$ *so* $c_3 * d$, `$x$`, \\$5\n\n| $|x|$ | b |\n|-|-|\n| 1 | 2 |"
    )
    assert [math["aria-label"] for math in soup.select(".math")] == ["a_1 * b_2", "c_3 * d", "|x|"]
    assert [tag.text for tag in soup.select("em, code")] == ["so", "$x$"]
    assert "$5" in soup.text and len(soup.select("td")) == 2


def test_macro_is_scoped_to_one_student():
    assert get_glyphs(render_markdown_cells(r"$\renewcommand{\mu}{7}$", r"$\mu$")) == ["7"]
    assert get_glyphs(render_markdown_cells(r"$\mu$")) == ["𝜇"]


@pytest.mark.parametrize("tex", [r"\frac{1}{", r"\def\a{\a\a}\a", "{" * 9000 + "x" + "}" * 9000])
def test_invalid_tex_is_shown_as_source(tex):
    soup = render_markdown_cells(f"${tex}$ and $x$")
    assert soup.code.text == f"${tex}$" and "Not typeset" in soup.text and get_glyphs(soup) == ["𝑥"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)> <b style='position:fixed' onclick=x class=verdict>x</b>",
        "[x](javascript:alert(1)) <a href='https://example.org'>y</a> ![](https://example.org/p.png)",
        "</div></section></main><style>* {display: none}</style><iframe src=x></iframe>",
        r"$\href{javascript:alert(1)}{x} \text{<script>} \style{position:fixed}{x}$",
        r'$\mmlToken{mi}[href="javascript:alert(1)", style="position:fixed"]{x}$',
        r"$\bbox[position:fixed]{x} \color{url(//example.org)}{x}$",
        '<img src="$x" onload="alert(1)$"> <a href="http://a/$x$">y</a>',
        '![](data:text/html;base64,AAAA) <img src="data:image/png;base64,A&quot; onerror=&quot;x">',
    ],
)
def test_student_markup_is_sanitized(text):
    soup = render_markdown_cells(text)
    assert len(soup.find_all("div", recursive=False)) == 1
    assert not soup.select(
        "script, style, iframe, [href], [src], [onclick], [onerror], [onload], .verdict"
    )
    values = [
        str(v) for tag in soup.find_all() for name, v in tag.attrs.items() if name != "aria-label"
    ]
    assert not re.search(r"fixed|javascript|url\(", " ".join(values))


def test_disallowed_tag_is_escaped():
    assert "<script>alert(1)</script>" in render_markdown_cells("<script>alert(1)</script>").text


@pytest.mark.parametrize("image_format", ["png", "jpeg", "gif", "webp", "bmp"])
def test_attached_and_inline_images_are_embedded(image_format):
    Image.new("RGB", (3, 3)).save(buffer := io.BytesIO(), image_format)
    encoded = base64.b64encode(buffer.getvalue()).decode()
    data_url = f"data:image/{image_format};base64,{encoded}"
    text = f'![a](attachment:my%20sum) <img src="attachment:my sum" width=9> ![b]({data_url})'
    soup = render_markdown_cells(
        text, **{name: {f"image/{image_format}": encoded} for name in ("my sum", "not used")}
    )
    assert [image["src"] for image in soup.select("img")] == [data_url] * 4


def test_unsupported_content_gets_a_notice():
    text = render_markdown_cells(
        "![](C:/me/plot.png) ![](attachment:scan)", scan={"image/heic": "AAAA"}
    ).text
    assert "image/heic" in text and "not in the notebook" in text
    code = "display({'application/vnd.jupyter.widget-view+json': {}, 'text/plain': 'w'}, raw=True)"
    outputs = render_code_outputs(
        f"{code}\ndisplay({{'text/html': '<script>x</script>'}}, raw=True)"
    )
    assert "widget-view" in outputs[0].text and "Interactive content" in outputs[1].text


def grade_with_saved_image(code, image_base64="AAAA"):
    notebook = make_hw1_submission(q4=code)
    find_cell(notebook, "q4").outputs = [v4.new_output("display_data", {"image/png": image_base64})]
    return grade_notebook(notebook)


@pytest.mark.parametrize(
    "code, status",
    [
        ("from IPython.display import Image\nImage('scan.png')", ["ran differently"]),
        ("import not_installed", ["ran differently"]),
        ("import os; os._exit(0)", ["kernel crashed"]),
        ("import os\nif os.path.exists('scan.png'): show()", []),
    ],
)
def test_saved_output_is_shown_if_the_run_does_not_reproduce_it(code, status):
    outcome, cells = grade_with_saved_image(code)
    [saved] = BeautifulSoup(markup.render_work(cells)["q4"], "html.parser").select(".saved")
    assert saved.img["src"].endswith("AAAA") and "Saved with the notebook" in saved.text
    assert [flag.status for flag in outcome.flags] == status


def test_saved_image_changes_the_fingerprint_and_a_redrawn_plot_is_not_repeated():
    first, second = (
        grade_with_saved_image("open('scan.png')", image_base64)[0]
        for image_base64 in ("AAAA", "BBBB")
    )
    assert first.answers["q4"].fingerprint != second.answers["q4"].fingerprint
    assert not any(cell.lost_outputs for cell in grade_with_saved_image("plt.plot(y)")[1])


def test_text_over_the_size_limit_is_shown_as_source():
    soup = render_markdown_cells("x" * markup.MAX_FORMATTED_CHARS, "**$y$**")
    assert soup.pre.text == "**$y$**"


def test_rich_display_outputs_are_rendered():
    text, formula, frame, table, svg = render_code_outputs(
        "import pandas as pd; from IPython.display import SVG, Markdown, Math\n"
        "display(Markdown('**so** $x$'), Math(r'\\mu < 2'), pd.DataFrame({'a<b': [1]}))\n"
        "display(bl.Table(['$k', 'v$'], [['n', 1]]))\n"
        "SVG('<svg xmlns=\"http://www.w3.org/2000/svg\"/>')"
    )
    assert text.strong and text.select(".math") and len(formula.select("use")) == 3
    assert frame.select("th")[1].text == "a<b" and "vertical-align" not in frame.text
    assert [cell.text for cell in table.select("th")] == ["$k", "v$"]
    assert svg.img["src"].startswith("data:image/svg+xml;base64,")


@pytest.mark.parametrize(
    "backend_source, show_source",
    [
        ("", ""),
        ("import matplotlib; matplotlib.use('Agg')", "plt.show()"),
        ("import matplotlib; matplotlib.use('TkAgg')", "plt.gcf().show()"),
        ("plt.switch_backend('pdf')", ""),
        ("%matplotlib widget", "plt.show()"),
        ("%matplotlib qt", "plt.show(block=True)"),
        ("%config InlineBackend.figure_format = 'pdf'", "plt.show()"),
        ("", "display(plt.gcf()); plt.close()"),
    ],
)
def test_figure_is_captured_with_any_backend(backend_source, show_source):
    [figure] = render_code_outputs(f"{backend_source}\n_ = plt.plot([1, 2])\n{show_source}")
    assert Image.open(io.BytesIO(base64.b64decode(figure.img["src"].partition(",")[2]))).width > 400
