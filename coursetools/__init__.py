"""Commands for instructors and maintainers: ``python -m coursetools --help``."""

import os
import re
import sys
from pathlib import Path

# Later modules use syntax that an older interpreter reports only as a SyntaxError.
if sys.version_info < (3, 15):  # noqa: UP036
    sys.exit(f"coursetools needs Python 3.15 or later, not {sys.version.split()[0]}")

ROOT = Path(__file__).resolve().parent.parent
CHAPTERS = ROOT / "chapters"
HOMEWORK = ROOT / "homework"
SITE = ROOT / "_build" / "html"
GITHUB = "https://github.com/"
KERNELSPEC = {"display_name": "Python 3", "language": "python", "name": "python3"}


class UserError(Exception):
    """An error that the user can correct. The command line prints it without a traceback."""


def list_source_files(directory: Path) -> list[Path]:
    """Return the files below ``directory``, sorted, without bytecode or hidden files."""
    paths = []
    for parent, subdirectories, file_names in directory.walk():
        subdirectories[:] = [name for name in subdirectories if not _is_ignored(name)]
        paths += [parent / name for name in file_names if not _is_ignored(name)]
    return sorted(paths)


def _is_ignored(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "_build")


def list_library_files() -> list[Path]:
    """Return the code and data files of bayeslib, on which every notebook's output depends."""
    return list_source_files(ROOT / "bayeslib")


def parse_repository_url() -> tuple[str, re.Match[str] | None]:
    """Return BOOK_REPOSITORY_URL, normalised, and a match of its owner and name on GitHub."""
    url = os.environ.get("BOOK_REPOSITORY_URL", "").strip().rstrip("/").removesuffix(".git")
    return url, re.fullmatch(re.escape(GITHUB) + r"([\w.-]+)/([\w.-]+)", url)


def get_book_url() -> str:
    """Return BOOK_URL, or else the GitHub Pages URL of BOOK_REPOSITORY_URL, or else ""."""
    if url := os.environ.get("BOOK_URL", "").strip():
        return url
    _, match = parse_repository_url()
    if not match:
        return ""
    host, repository_name = f"{match[1].lower()}.github.io", match[2]
    is_served_at_root = repository_name.lower() == host
    return f"https://{host}" if is_served_at_root else f"https://{host}/{repository_name}"


def print_status(*messages: str) -> None:
    """Print each message to stderr. Control characters, as in a file's name, become spaces."""
    for message in messages:
        print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr, flush=True)
