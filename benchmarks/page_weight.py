"""Measure the built pages in Chromium: ``python -m benchmarks.page_weight``."""

import statistics

from playwright.sync_api import Browser, Response

from coursetools.browser import launch_chromium, list_page_paths, load_page, serve_site

_SAMPLE_PAGE = "chapters/03-both-unknown.html"


def measure_main_thread_seconds(browser: Browser, url: str) -> float:
    with browser.new_page() as page:
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        load_page(page, url)
        page.wait_for_timeout(1500)
        metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def measure_page_bytes(browser: Browser, url: str) -> tuple[int, int, int]:
    """Return the page's total size, its size without the theme, and its largest live figure's."""
    responses: list[Response] = []
    with browser.new_page() as page:
        page.on("response", lambda response: responses.append(response))
        load_page(page, url)
        sizes = {response.url: len(response.body()) for response in responses}
        live_sizes = page.locator(".bl-live").evaluate_all("s => s.map(e => e.outerHTML.length)")
    content_size = sum(size for url, size in sizes.items() if "/_static/" not in url)
    return sum(sizes.values()), content_size, max(live_sizes, default=0)


def main() -> None:
    with serve_site() as site_url, launch_chromium() as browser:
        sizes = {path: measure_page_bytes(browser, site_url + path) for path in list_page_paths()}
        times = [measure_main_thread_seconds(browser, site_url + _SAMPLE_PAGE) for _ in range(7)]
    heaviest = max(sizes, key=sizes.__getitem__)
    total, content, _ = sizes[heaviest]
    print(f"main thread's time on {_SAMPLE_PAGE}: {statistics.median(times):.2f} s")
    print(f"heaviest page: {heaviest}, {total // 1000} kB, of which {content // 1000} kB its own")
    print(f"heaviest live figure: {max(live for *_, live in sizes.values()) // 1000} kB")


if __name__ == "__main__":
    main()
