"""Other editions of the book, each built from a copy of the project."""

import base64
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from coursetools import CHAPTERS, ROOT, course
from coursetools.book import labels, notebook_export

from .test_files import find_broken_links, parse_html, read_label_numbers

TITLE = "STAT 301: Bayes & <b>friends</b>"


ZIP_DIRECTORY = course.get_download_name()
ZIP_NAME = f"{ZIP_DIRECTORY}.zip"


@pytest.fixture
def book(tmp_path):
    """A copy of the project, whose book has only a few short pages."""
    book = tmp_path / "book"
    shutil.copytree(ROOT, book, ignore=shutil.ignore_patterns(".*", "_build", "tests"))
    names = ["03-both-unknown", "data", "homework", "running"]
    chapter, *appendices = [{"file": f"chapters/{name}"} for name in names]
    toc = {
        "format": "jb-book",
        "root": "chapters/notation",
        "parts": [{"numbered": 1, "chapters": [chapter]}, {"chapters": appendices}],
    }
    (book / "_toc.yml").write_text(json.dumps(toc))
    return book


def replace_text(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def build_book(book, **settings):
    """Return the build's output."""
    process = subprocess.run(
        [sys.executable, "-m", "coursetools", "build"],
        cwd=book,
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
    )
    assert process.returncode == 0, process.stderr
    parse_html.cache_clear()
    return process.stdout + process.stderr


def test_book_pdf_controls_file_and_link(book):
    site = book / "_build/html"

    def find_pdf_links():
        page = BeautifulSoup((site / "chapters/data.html").read_bytes(), "html.parser")
        return [site / "chapters" / link["href"] for link in page.select("a[href$='.pdf']")]

    build_book(book, BOOK_PDF="1")
    [pdf] = find_pdf_links()
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) >= 4
    build_book(book, BOOK_PDF="")
    assert not find_pdf_links() and not pdf.exists()


def test_launch_links_open_published_branch(book):
    build_book(book, BOOK_REPOSITORY_URL="https://github.com/OWNER/NAME")
    binder = "https://mybinder.org/v2/gh/OWNER/NAME/colab-notebooks?urlpath=lab/tree/"
    for name, notebook in [("data", "chapters/data"), ("homework", "assignments/hw3")]:
        page = parse_html(book / f"_build/html/chapters/{name}.html")
        assert page.find("a", href=f"{binder}{notebook}.ipynb")
        colab = "https://colab.research.google.com/github/OWNER/NAME/blob/colab-notebooks/"
        assert page.find("a", href=f"{colab}{notebook}.ipynb")
        assert (book / f"_build/colab/{notebook}.ipynb").is_file()


def test_downloads_are_built_from_source_not_snapshot(book):
    source, site = book / "chapters/03-both-unknown.md", book / "_build/html"
    settings = {"BOOK_REPOSITORY_URL": "https://github.com/OWNER/NAME"}
    build_book(book, **settings)
    text = source.read_text(encoding="utf-8").replace("## Practice", "A new line.\n\n## Practice")
    solution = r"(?s):::\{solution-start\} ex-two-modes.*?\{solution-end\}\n:::"
    source.write_text(re.sub(solution, "", text), encoding="utf-8")
    build_book(book, **settings)
    name = "chapters/03-both-unknown.ipynb"
    with zipfile.ZipFile(site / ZIP_NAME) as archive:
        zipped = archive.read(f"{ZIP_DIRECTORY}/{name}")
    others = [site / "_sources" / name, book / "_build/colab" / name]
    for content in [zipped, *(path.read_bytes() for path in others)]:
        assert b"A new line." in content and b"tallest peak" not in content
    assert b"tallest peak" in (book / name).read_bytes()


def test_chapter_data_file_is_tracked_and_distributed(book):
    page, data = book / "chapters/data.md", book / "chapters/loaves.csv"
    cell = '\n```{code-cell} ipython3\nprint(open("loaves.csv").read())\n```\n'
    page.write_text(page.read_text(encoding="utf-8") + cell, encoding="utf-8")
    (book / "chapters/exam.csv").write_text("private")
    with pytest.raises(AssertionError, match=r"data failed: FileNotFoundError") as failure:
        build_book(book)
    assert "Traceback" not in str(failure.value)
    for weight in ("791.6", "705.9"):
        data.write_text(weight)
        build_book(book)
        assert weight in parse_html(book / "_build/html/chapters/data.html").text
    names = " ".join(read_published_files(book))
    assert f"{ZIP_DIRECTORY}/chapters/loaves.csv" in names and "exam.csv" not in names


def read_published_files(book):
    with zipfile.ZipFile(book / "_build/html" / ZIP_NAME) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    files = [*book.glob("_build/html/**/*.*"), *book.glob("_build/colab/**/*.*")]
    return zipped | {str(file): file.read_bytes() for file in files if file.is_file()}


def test_solutions_are_held_back_everywhere_and_hints_stay(book):
    def find_suffixes_containing(content):
        return {
            Path(name).suffix
            for name, text in read_published_files(book).items()
            if content in text
        }

    settings = {"BOOK_REPOSITORY_URL": "https://github.com/OWNER/NAME"}
    build_book(book, **settings)
    assert find_suffixes_containing(b"tallest peak") >= {".html", ".md", ".ipynb"}
    config = (book / "_config.yml").read_text(encoding="utf-8")
    (book / "_config.yml").write_text(
        config.replace("solutions_up_to:", "solutions_up_to: 2"), "utf-8"
    )
    build_book(book, **settings)
    assert (
        not find_suffixes_containing(b"tallest peak")
        | find_suffixes_containing(b"greatest area")
        | find_suffixes_containing(b"mistaken = ")
        | find_suffixes_containing(b"19.31 mm")
        | find_suffixes_containing(b"posterior.mode()[1], [")  # the code behind an answer box
    )
    page = parse_html(book / "_build/html/chapters/03-both-unknown.html")
    assert not page.select(".solution") and "held back" in page.text
    assert len(page.select(".exercise details")) == len(page.select(".exercise")) >= 5
    assert page.select(".exercise .answer-box")


def test_published_notebooks_have_colab_folding_and_absolute_links(book):
    toc = (book / "_toc.yml").read_text().replace("chapters/homework", "chapters/glossary")
    (book / "_toc.yml").write_text(toc)
    build_book(book, BOOK_REPOSITORY_URL="https://github.com/OWNER/NAME")
    published = read_published_files(book)
    assert not [name for name in published if "assignments/" in name]
    for name in (name for name in published if name.endswith(".ipynb")):
        assert not re.findall(r"\]\(([\w-]+\.\w+)", published[name].decode())
    notebook = json.loads((book / "_build/colab/chapters/03-both-unknown.ipynb").read_bytes())
    sources = {cell["id"]: "".join(cell["source"]) for cell in notebook["cells"]}
    solutions = [id for id in sources if sources[id] == notebook_export.SOLUTION_HEADING]
    assert notebook["metadata"]["colab"]["collapsed_sections"] == solutions != []
    figures = [cell for cell in notebook["cells"] if "plt.show()" in sources[cell["id"]]]
    assert {(c["metadata"]["cellView"], c["source"][0][:7]) for c in figures} == {
        ("form", "#@title")
    }


def test_the_copies_for_jupyterlab_are_never_replaced(book):
    def write_copies():
        line = [sys.executable, "-m", "coursetools", "copies", "--out", "lab"]
        return subprocess.run(line, cwd=book, check=True, capture_output=True, text=True).stderr

    write_copies()
    (edited_copy := book / "lab/03-both-unknown.ipynb").write_text("my work")
    (book / "lab/data.ipynb").unlink()
    os.utime(edited_copy, (0, 0))
    assert "03-both-unknown.ipynb is older than its chapter" in write_copies()
    assert edited_copy.read_text() == "my work" and (book / "lab/data.ipynb").exists()


def test_a_chapter_keeps_its_number_when_earlier_ones_are_left_out(book):
    build_book(book)
    path = book / "_build/html/chapters/03-both-unknown.html"
    numbers = read_label_numbers([path])
    assert numbers and numbers.items() <= labels.get_label_names(CHAPTERS).items()
    for selector in ("article h1", ".bd-links a.current", "figcaption"):
        assert re.match(r"\s*(Fig. )?3\.", parse_html(path).select_one(selector).text)
    assert "Theorem 1.3 (not in this edition)" in parse_html(path).text
    assert [deck.name for deck in book.glob("_build/html/slides/*")] == [path.name]


def test_a_page_that_needs_a_missing_package_says_what_to_do(book):
    page = book / "chapters/data.md"
    page.write_text(page.read_text("utf-8").replace("---", "---\nneeds: [absent]", 1), "utf-8")
    with pytest.raises(AssertionError, match="chapters/data needs absent.*_toc.yml"):
        build_book(book)


def test_part_one_builds_alone_with_new_title(book):
    site = book / "_build/html"
    toc, config = (
        yaml.safe_load((ROOT / name).read_bytes()) for name in ("_toc.yml", "_config.yml")
    )
    del toc["parts"][1:4]
    (book / "_toc.yml").write_text(json.dumps(toc))
    (book / "_config.yml").write_text(json.dumps(config | {"title": TITLE}))
    (site / "chapters").mkdir(parents=True)
    (site / "chapters/09-evidence.html").write_text("from an earlier build")
    (site / "_images").mkdir()
    (site / "_images/old.svg").write_text("from an earlier build")
    build_book(book)

    assert not [*site.glob("_images/old.svg"), *site.glob("chapters/part-*")]
    built = sorted(site.glob("chapters/*.html"))
    assert not [link for path in built for link in find_broken_links(path)]
    assert [int(path.name[:2]) for path in built if path.name[0].isdigit()] == [1, 2, 3, 4, 5, 6]
    welcome = parse_html(site / "chapters/index.html")
    for selector in ("article h1", ".logo__title", "title"):
        assert TITLE in welcome.select_one(selector).text
    assert TITLE in parse_html(site / "slides/06-midges.html").select_one("title").text
    assert "Part II" not in welcome.select_one("article").text
    glossary = parse_html(site / "chapters/glossary.html").text
    assert "Conflict term" in glossary and "Bayes factor" not in glossary
    assert "Two groups" not in parse_html(site / "chapters/formula-sheet.html").text
    assert (
        "Lindley"
        not in (site / "search-index.js").read_text(encoding="utf-8").split("makeSearch([")[1]
    )

    packed = parse_html(site / "chapters/revision.html").select_one(".practice")["data-packed"]
    questions = json.loads(zlib.decompress(base64.b64decode(packed)))["questions"]
    assert {question["chapter"] for question in questions} == {1, 2, 3, 4, 5, 6}

    homework = [f"hw{number}.ipynb" for number in range(1, 6)]
    links = parse_html(site / "chapters/homework.html").select("article a[download]")
    assert [link["href"].split("/")[-1] for link in links] == homework
    with zipfile.ZipFile(site / ZIP_NAME) as archive:
        names = [name for name in archive.namelist() if name.endswith(".ipynb")]
        assert [name.split("/")[-1] for name in names if "assignments" in name] == homework
        downloads = "".join(names) + "".join(archive.read(name).decode() for name in names)
    assert "06-midges.ipynb" in downloads and not re.search(
        r"(0[7-9]|1\d)-[\w-]+\.ipynb", downloads
    )

    def run_command(*arguments):
        line = [sys.executable, "-m", "coursetools", *arguments, "--out", "out"]
        return subprocess.run(line, cwd=book, capture_output=True, encoding="utf-8")

    assert "only on chapters 1–6" in run_command("quiz", "--chapters", "9").stderr
    assert "hw6 is not released" in run_command("release").stderr
    assert sorted(path.name for path in (book / "out").iterdir()) == homework


def test_rebuild_executes_only_pages_whose_code_changed(book):
    source, site = book / "chapters/03-both-unknown.md", book / "_build/html"
    assert "executing 3 of 5 pages" in build_book(book)
    assert (site / ".nojekyll").exists()
    assert "up to date" in build_book(book)

    (site / "chapters/data.html").unlink()
    replace_text(source, "## Practice", "A new sentence.\n\n## Practice")
    replace_text(book / "slides/03-both-unknown.md", "\n## ", "\n## Retitled ")
    assert "executing" not in build_book(book)
    assert "A new sentence." in parse_html(site / "chapters/03-both-unknown.html").text
    assert "Retitled" in parse_html(site / "slides/03-both-unknown.html").text
    assert (site / "chapters/data.html").exists()

    replace_text(source, "A new sentence.", "A new {eval}`6 * 7`.")
    assert "executing 1 of 5 pages" in build_book(book)
    assert "A new 42." in parse_html(site / "chapters/03-both-unknown.html").text

    # The practice questions link to headings, so renaming one is not only an edit to prose.
    text = source.read_text(encoding="utf-8")
    source.write_text(re.sub(r"(?m)^## (?!Exercises)", "## Renamed ", text), encoding="utf-8")
    with pytest.raises(AssertionError, match="heading of chapter 3"):
        build_book(book)


def test_assignment_data_reach_every_route_and_zip_equals_branch(book):
    (book / "homework/data").mkdir()
    (book / "homework/data/y.txt").write_text("2 6")
    replace_text(book / "homework/hw3.md", "\nchapters:", "\nfiles: [data/y.txt]\nchapters:")
    build_book(book, BOOK_REPOSITORY_URL="https://github.com/OWNER/NAME")
    site, branch = book / "_build/html", book / "_build/colab"
    with zipfile.ZipFile(site / ZIP_NAME) as archive:
        zipped = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    branch_files = [path for path in branch.rglob("*") if path.is_file()]
    assert zipped == {
        path.relative_to(branch).as_posix(): path.read_bytes() for path in branch_files
    }
    assert zipped["assignments/data/y.txt"] == b"2 6"
    assert b"['data/y.txt']" in zipped["assignments/hw3.ipynb"]

    [link] = parse_html(site / "chapters/homework.html").select("article a[download]")
    with zipfile.ZipFile(site / "chapters" / link["href"]) as archive:
        assert archive.read("hw3/data/y.txt") == b"2 6"
        assert archive.read("hw3/hw3.ipynb") == zipped["assignments/hw3.ipynb"]


def test_master_that_fails_its_key_is_never_published(book):
    master = book / "homework/hw3.md"
    text = master.read_text(encoding="utf-8")
    master.write_text(text.replace("### BEGIN SOLUTION", "### BEGIN SOLUTION\n    return 0", 1))
    for _ in range(2):
        with pytest.raises(AssertionError, match="hw3.md: its own solution fails") as failure:
            build_book(book)
        assert "Traceback" not in str(failure.value)
        assert not [*book.glob("_build/html/assignments/*"), *book.glob("_build/html/*.zip")]


def test_serve_reloads_page_after_save(book, browser):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    command = [sys.executable, "-m", "coursetools", "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=book, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any(line.startswith("Serving") for line in server.stderr)
            with browser.new_page() as page:
                with page.expect_websocket():
                    page.goto(f"http://127.0.0.1:{port}/chapters/running.html")
                replace_text(book / "chapters/running.md", "## In your browser", "## Saved")
                expect(page.locator("article h2").first).to_contain_text("Saved")
        finally:
            server.terminate()


@pytest.mark.parametrize(
    "path, old, new, message",
    [
        ("chapters/running.md", "## In your", "$\\fracc{1}{2}$\n\n## In your", "fracc"),
        ("chapters/running.md", "## In your", "{eq}`eq-nosuch`\n\n## In your", "eq-nosuch"),
        ("homework/hw3.md", "\nchapters:", "\nfiles: [runs.csv]\nchapters:", "runs.csv"),
    ],
)
def test_error_fails_every_build_until_corrected(book, path, old, new, message):
    toc = {"format": "jb-book", "root": "chapters/running", "chapters": []}
    toc["chapters"].append({"file": "chapters/homework"})
    (book / "_toc.yml").write_text(json.dumps(toc))
    replace_text(book / path, old, new)
    for _ in range(2):
        with pytest.raises(AssertionError, match=message) as failure:
            build_book(book)
        assert "Traceback" not in str(failure.value)
    replace_text(book / path, new, old)
    build_book(book)
