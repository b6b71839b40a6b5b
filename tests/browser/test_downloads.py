"""Each download link saves a file whatever its MIME type."""

import pytest

from coursetools import SITE, course

ZIP_NAME = f"{course.get_download_name()}.zip"


@pytest.mark.parametrize(
    ("path", "link", "file"),
    [
        ("data", "a.btn-download-notebook-button", "_sources/chapters/data.ipynb"),
        ("data", "a.btn-download-source-button", "_sources/chapters/data.md"),
        ("homework", "a:text-is('Download hw1')", "assignments/hw1.ipynb"),
        ("running", f"a:text('{ZIP_NAME}')", ZIP_NAME),
    ],
)
def test_a_download_is_saved(open_page, monkeypatch, path, link, file):
    types = {".ipynb": "application/json", ".md": "text/plain"}
    monkeypatch.setattr("http.server.SimpleHTTPRequestHandler.extensions_map", types)
    page = open_page(f"chapters/{path}.html")
    if "btn-" in link:
        page.get_by_label("Download this page").click()
    with page.expect_download(timeout=10_000) as saved:
        page.locator(link).click()
    assert saved.value.suggested_filename == (SITE / file).name
    assert saved.value.path().read_bytes() == (SITE / file).read_bytes()
