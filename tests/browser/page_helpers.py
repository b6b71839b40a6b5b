"""Actions on a built page, and readers of its data, that several test modules share."""

import base64
import json
import re
import zlib

from axe_playwright_python.sync_playwright import Axe

UNFOLD_SCRIPT = """() => {
  document.querySelectorAll('.toggle-hidden > .admonition-title').forEach(title => title.click());
  document.querySelectorAll('article details').forEach(part => part.open = true);
}"""


def unfold_all(page):
    """Open every folded solution and dropdown in the article of `page`."""
    page.evaluate(UNFOLD_SCRIPT)


def scroll_to_centre(locator):
    locator.evaluate("element => element.scrollIntoView({block: 'center', behavior: 'instant'})")


def get_scroll_width(page):
    return page.evaluate("document.documentElement.scrollWidth")


def submit_answer(form, text):
    """Type `text` into the answer `form`, press Enter, and return the reply."""
    form.get_by_role("textbox").fill(text)
    form.get_by_role("textbox").press("Enter")
    return form.get_by_role("status").inner_text()


def decode_packed_data(packed):
    """Return the JSON value in a `data-packed` attribute."""
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def find_serious_violations(page, **axe_options):
    """Return the serious and critical accessibility violations that axe-core finds on `page`."""
    violations = Axe().run(page, **axe_options).response["violations"]
    return [violation for violation in violations if violation["impact"] in ("serious", "critical")]


def count_pdf_pages(pdf_bytes):
    return len(re.findall(rb"/Type /Page\b", pdf_bytes))
