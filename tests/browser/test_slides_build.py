"""How decks follow their sources, in a book of two small chapters."""

import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from coursetools import ROOT, UserError
from coursetools.book.slides.fragments import Fragments
from coursetools.book.slides.reader import DeckReader
from coursetools.book.slides.transclusion import Transcluder

CONFIG = f"""
title: A small book
only_build_toc_files: true
execute: {{ execute_notebooks: "off" }}
sphinx:
  local_extensions: {{ coursetools.book.mathematics: '{ROOT}', coursetools.book.slides: '{ROOT}' }}
  config: {{ html_math_renderer: typeset, suppress_warnings: [myst-nb.lexer] }}
"""
TOC = "format: jb-book\nroot: index\noptions: {numbered: 1}\nchapters:\n- file: chapters/01-a\n"
CHAPTER = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3}
---
# First

```{code-cell} python
guess = 1.25
```

$$
x = y
$$ (eq-first)

## Exercises

```{code-cell} python
guess = 99
```
"""
DECK = "# Lecture\n\n{{ 2 * guess:.1f }} from {eq}`eq-first`\n\n:::{equation} eq-first\n:::\n"


def read_slides(text, directory, live_figure=""):
    transcluder = Transcluder(Fragments(live_figure=live_figure), directory)
    return DeckReader(transcluder, directory).read_slides(text)


def test_decks_are_rebuilt_when_their_inputs_change(tmp_path):
    def write_file(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    def build_book():
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
        command += ["build", ".", "--warningiserror", "--keep-going"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")

    def parse_page(name):
        return BeautifulSoup((site / name).read_text(encoding="utf-8"), "html.parser")

    site = tmp_path / "_build" / "html"
    files = {"_config.yml": CONFIG, "_toc.yml": TOC + "- file: chapters/02-b\n", "index.md": "# I"}
    files |= {"chapters/01-a.md": CHAPTER, "chapters/02-b.md": "# Second", "slides/01-a.md": DECK}
    for name, text in files.items():
        write_file(name, text)
    assert build_book().returncode == 0
    assert parse_page("slides/01-a.html").select_one(".body p").text == "2.5 from (1.1)"
    assert not parse_page("chapters/02-b.html").select('a[href*="slides/"]')

    write_file("slides/02-b.md", "# Borrower\n\n{eq}`eq-first`")
    write_file("slides/02-b-2.md", "# A second lecture")
    assert build_book().returncode == 0
    links = parse_page("chapters/02-b.html").select('a[href^="../slides/02-b"]')
    assert [link.text.strip() for link in links] == ["Slides 1", "2"]
    assert parse_page("slides/02-b-2.html").h1.text == "A second lecture"

    earlier = "# First\n\n$$\nz\n$$ (eq-zero)"
    write_file("chapters/01-a.md", CHAPTER.replace("1.25", "4").replace("# First", earlier))
    assert build_book().returncode == 0
    assert parse_page("slides/01-a.html").select_one(".body p").text == "8.0 from (1.2)"
    assert parse_page("slides/02-b.html").select_one(".body p").text == "(1.2)"

    write_file("_toc.yml", TOC)
    write_file("_config.yml", CONFIG.replace("A small book", "Q & <A>"))
    assert build_book().returncode == 0
    assert [path.name for path in site.glob("slides/*")] == ["01-a.html"]
    assert parse_page("slides/01-a.html").select_one(".series").text == "Q & <A> · Chapter 1"

    write_file("chapters/01-a.md", CHAPTER.replace("eq-first", "eq-renamed"))
    for failed in [build_book(), build_book()]:
        assert failed.returncode and "has the label 'eq-first'" in failed.stdout + failed.stderr


@pytest.mark.parametrize(
    "text, message",
    [
        (r"$\sigam$", r"Undefined control sequence \sigam"),
        (":::{notes} 1 min\n$x^$\n:::", "Missing superscript"),
        (":::{theorem} thm-none\n:::", "nothing in the book has the label 'thm-none'"),
        (":::{figure} eq-bayes\n:::", "expected a label that starts with fig-"),
        ("{eval}`x`", "the role {eval} is not one of"),
        (":::{tip}\n:::", "no directive {tip}"),
        (":::{notes} soon\n:::", "needs the slide's time"),
        (":::{live} 3\n:::", "no value '3', only 1, 2"),
        ("+++ slider 1", "belongs inside {live}"),
        (":::{derivation}\n- $x &= y$\n:::", "needs a reason"),
        (":::{question}\n- a\n  > no\n- b\n  > no\n:::", "must start with [x], but 0 do"),
        ("![gone](gone.png)", "there is no picture 'gone.png'"),
    ],
)
def test_error_names_its_slide(text, message, tmp_path):
    live = '<div class="bl-live"><div class="bl-readout"><b>n = 1</b><b>n = 2</b></div></div>'
    with pytest.raises(UserError, match="on the slide 'Second'") as error:
        read_slides(f"# First\n\n## Second\n\n{text}\n", tmp_path, live)
    assert message in str(error.value)


@pytest.mark.parametrize(
    "text", ["A scan costs $40 and a biopsy $900.", "From $40-$900", "US$4, or $5"]
)
def test_a_price_is_not_a_formula(text, tmp_path):
    [slide] = read_slides(f"# T\n\n{text}\n\n$x$", tmp_path)
    assert f"<p>{text}</p>" in slide.body and slide.body.count("<math") == 1


def test_a_picture_goes_into_the_deck(tmp_path):
    (tmp_path / "my logo.svg").write_text("<svg/>")
    [slide] = read_slides("# T\n\n![A logo](<my logo.svg>)", tmp_path)
    assert 'src="data:image/svg+xml;base64,PHN2Zy8+" alt="A logo"' in slide.body


def test_percent_sign_does_not_truncate_formula(tmp_path):
    [slide] = read_slides("# A\n\n$p = 19% + 7$\n", tmp_path)
    assert "<mn>7</mn>" in slide.body
