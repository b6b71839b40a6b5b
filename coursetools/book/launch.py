"""The Sphinx extension that links to the repository, and to the notebooks in Colab and Binder."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from coursetools import GITHUB, course, parse_repository_url

from .distribution import BINDER_URL, BRANCH, get_binder_url, get_colab_url
from .theme import MarkdownDirective, add_menu_link


def _get_repository_url() -> str:
    """Return BOOK_REPOSITORY_URL, or "". Raise `ConfigError` if it is not on GitHub."""
    url, match = parse_repository_url()
    if url and not match:
        raise ConfigError(f"BOOK_REPOSITORY_URL must look like {GITHUB}OWNER/NAME, not {url!r}")
    return url


def _configure_theme(app: Sphinx, config: Config) -> None:
    if url := config.book_repository:
        options = config.html_theme_options
        options.update(repository_url=url, repository_branch=BRANCH, use_repository_button=True)
        options["launch_buttons"]["binderhub_url"] = BINDER_URL


def _add_launch_links(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    """Replace the theme's Binder link, which names a ``.md`` file if a page has no snapshot."""
    for group in context.get("header_buttons", []):
        if group.get("label") == "launch-buttons":
            group["buttons"] = [link for link in group["buttons"] if link["text"] != "Binder"]
    services = [
        ("Binder", "logo_binder.svg", get_binder_url),
        ("Colab", "logo_colab.png", get_colab_url),
    ]
    for name, icon, get_url in services:
        add_menu_link(
            context,
            "launch-buttons",
            text=name,
            tooltip=f"Launch on {name}",
            icon=f"_static/images/{icon}",
            url=get_url(app.config.book_repository, f"{page}.ipynb"),
        )


class LaunchDirective(MarkdownDirective):
    """Instructions for opening Colab and Binder."""

    def build_markdown(self) -> str:
        if not (url := self.config.book_repository):
            return "This copy of the book has no public repository, so it cannot link to either."
        first_page = [*course.get_chapter_pages().values(), *course.list_pages()][0]
        path = f"{first_page}.ipynb"
        return (
            "The rocket at the top of each chapter opens it in either. Try the first "
            f"[in Colab]({get_colab_url(url, path)}) or [in Binder]({get_binder_url(url, path)})."
        )


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("book_repository", _get_repository_url(), "env")
    app.add_directive("launch", LaunchDirective)
    app.connect("config-inited", _configure_theme)
    app.connect("html-page-context", _add_launch_links, priority=600)
    return {"parallel_read_safe": True}
