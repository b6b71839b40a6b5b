"""Measure how often the built book's search ranks a relevant section first, or in the top three.

Usage: python -m benchmarks.search [FILE] [--misses]

FILE is YAML, by default search_queries.yml beside this module. It maps the name of each split to
its queries, and each query to a regular expression for the URLs that are relevant to it:

    questions:
      how many simulations are enough: '05-.*#how-many-draws|#term-Monte-Carlo'
    keywords:
      outliers: '/14-'

A file with one split may omit the split's name, and a list of expressions means any of them. An
expression is searched for in a URL such as /chapters/14-outliers.html#three-full-conditionals.
A result that is a theorem has two URLs: its own and its section's. An exercise or a solution has
only its own, such as #ex-sample-size, and so does not match #exercises.
"""

import argparse
import re
from pathlib import Path

import msgspec
import yaml
from playwright.sync_api import Page

from coursetools import SITE
from coursetools.browser import launch_chromium

type Labels = dict[str, str | list[str]]

DEFAULT_QUERIES_PATH = Path(__file__).with_name("search_queries.yml")
SEARCH_SCRIPT = """query => searchBook(query).map(
    ({ url, anchor, sectionAnchor }) => [`/${url}#${anchor}`, `/${url}#${sectionAnchor}`])"""


def read_splits(path: Path) -> dict[str, dict[str, re.Pattern[str]]]:
    """Return each split's queries in ``path``, with their compiled URL patterns."""
    content = yaml.load(path.read_bytes(), yaml.BaseLoader)  # a query such as 9.4 stays a string
    splits = msgspec.convert(content, dict[str, object])
    if not any(isinstance(value, dict) for value in splits.values()):
        splits = {path.stem: splits}
    return {
        name: {
            query: re.compile(label if isinstance(label, str) else "|".join(label))
            for query, label in labels.items()
        }
        for name, labels in msgspec.convert(splits, dict[str, Labels]).items()
    }


def score_split(page: Page, patterns: dict[str, re.Pattern[str]], show_misses: bool) -> str:
    """Search for each query in ``patterns``, and return a summary of the ranks."""
    top_one_count = top_three_count = empty_count = 0
    for query, pattern in patterns.items():
        results = page.evaluate(SEARCH_SCRIPT, query)[:3]
        relevance = [any(map(pattern.search, urls)) for urls in results]
        top_one_count += any(relevance[:1])
        top_three_count += any(relevance)
        empty_count += not results
        if show_misses and not any(relevance[:1]):
            print(f"  {query}: {' '.join(urls[0] for urls in results)}")
    return (
        f"of {len(patterns)}, {top_one_count} answered first, "
        f"{top_three_count} in the top three, {empty_count} with no result"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", nargs="?", type=Path, default=DEFAULT_QUERIES_PATH)
    parser.add_argument("--misses", action="store_true", help="list queries not answered first")
    arguments = parser.parse_args()
    try:
        splits = read_splits(arguments.file)
    except (OSError, yaml.YAMLError, msgspec.ValidationError, re.PatternError) as error:
        parser.error(f"cannot read {arguments.file}: {error}")
    with launch_chromium() as browser:
        page = browser.new_page()
        page.add_script_tag(path=SITE / "search-index.js")
        for name, patterns in splits.items():
            print(f"{name}: {score_split(page, patterns, arguments.misses)}")


if __name__ == "__main__":
    main()
