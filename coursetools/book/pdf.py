"""Prints the built site as one PDF, whose links stay inside it."""

import re
from pathlib import Path

from playwright.sync_api import Page

from coursetools import SITE, print_status
from coursetools.browser import launch_chromium, list_page_paths, load_page, serve_site

_PAGE_CSS = """@page { size: A4; margin: 18mm 18mm 20mm;
    @bottom-center { content: counter(page); font: 9px sans-serif } }"""
_ONLINE_ONLY_PAGES = ("revision", "homework")
_FILL_CONTENTS_SCRIPT = """starts => document.querySelectorAll("#contents span").forEach(
    (number, i) => number.textContent = starts[i])"""


def _print_page(page: Page, *, is_final: bool) -> bytes:
    return page.pdf(
        prefer_css_page_size=True,
        scale=0.88,
        print_background=True,
        outline=is_final,
        tagged=is_final,
    )


def find_page_numbers(pdf: bytes, element_ids: list[str]) -> list[int]:
    """Return the page on which each link target was printed. Chromium numbers pages in order."""
    text = pdf.decode("latin-1")
    page_objects = sorted(map(int, re.findall(r"(\d+) 0 obj\s*<</Type /Page\b", text)))
    targets = dict(re.findall(r"/(\S+) \[(\d+) 0 R /XYZ", text))
    return [page_objects.index(int(targets[element_id])) + 1 for element_id in element_ids]


def write_pdf(output_path: Path, site_directory: Path = SITE) -> None:
    """Print the site in ``site_directory``. Raise `UserError` if it or Chromium is missing."""
    script = Path(__file__).with_name("pdf.js").read_text(encoding="utf-8")
    paths = [path for path in list_page_paths() if Path(path).stem not in _ONLINE_ONLY_PAGES]
    with serve_site(site_directory) as site_url, launch_chromium() as browser:
        print_status(f"[1/3] joining {len(paths)} pages for the PDF")
        page = browser.new_page(color_scheme="light")
        load_page(page, site_url + list_page_paths()[1])
        page.evaluate(script, [site_url + path for path in paths])
        page.add_style_tag(content=_PAGE_CSS)
        # CSS cannot give the page on which a chapter starts, so a draft is printed to find it.
        print_status("[2/3] printing a draft, for the page numbers")
        draft = _print_page(page, is_final=False)
        page.evaluate(
            _FILL_CONTENTS_SCRIPT, find_page_numbers(draft, [Path(p).stem for p in paths])
        )
        print_status("[3/3] printing")
        output_path.write_bytes(_print_page(page, is_final=True))
    print(output_path)
