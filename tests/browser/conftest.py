"""Fixtures that serve the built book and open its pages in Chromium."""

import os
import random
import secrets

import pytest
from playwright.sync_api import expect

from coursetools.browser import launch_chromium, load_page, serve_site

expect.set_options(timeout=60_000)

# Seeds the choice of question variants and the order of students. Tests must pass for any seed.
SEED = int(os.environ.get("SEED", "1"))
# Each page load gets a different sequence. Otherwise a question that the page failed to save would
# be drawn again on reload, and would appear to have been restored.
SEED_RANDOM_SCRIPT = """if (location.protocol === "http:") {
  let state = SEED * 1000 + (sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1);
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}""".replace("SEED", str(SEED))


@pytest.fixture(autouse=True)
def seeded_tokens(monkeypatch):
    rng = random.Random(SEED)
    monkeypatch.setattr(secrets, "token_hex", lambda length: rng.randbytes(length).hex())


@pytest.fixture(scope="module")
def site():
    """The base URL of a local server of the built book."""
    with serve_site() as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, site):
    """Yield a function that opens a page of the site, given its `path` and viewport `width`.

    Other keywords go to `browser.new_page`. The test fails at teardown after a script error, a
    failed request, or a request to another host.
    """
    errors, pages = [], []

    def block_external_request(route):
        if route.request.url.startswith(site):
            route.continue_()
        else:
            errors.append(route.request.url)
            route.abort()

    def record_failed_response(response):
        if not response.ok:
            errors.append(response.url)

    def open_page(path, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 850}, **options)
        pages.append(page)
        page.add_init_script(SEED_RANDOM_SCRIPT)
        page.route("**/*", block_external_request)
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("response", record_failed_response)
        load_page(page, site + path)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not errors
