"""The commands that build the book."""

from argparse import Namespace
from pathlib import Path

from coursetools import ROOT
lazy from coursetools.book.build import build_book
lazy from coursetools.book.live_server import serve_book
lazy from coursetools.book.pdf import write_pdf
lazy from coursetools.book.snapshots import write_copies, write_snapshots

from .arguments import Commands, add_command, add_output_directory, parse_positive_integer


def add_commands(commands: Commands) -> None:
    add_command(commands, "build", _run_build, "build the site in _build/html")

    serve = add_command(commands, "serve", _run_serve, "serve the site, and rebuild it on save")
    serve.add_argument(
        "--port", type=parse_positive_integer, default=8000, help="on 127.0.0.1 (default: 8000)"
    )

    pdf = add_command(commands, "pdf", _run_pdf, "print the built book to one PDF")
    pdf.add_argument(
        "--out",
        type=Path,
        default=ROOT / "_build" / "book.pdf",
        metavar="FILE",
        help="default: _build/book.pdf",
    )

    snapshots = add_command(
        commands, "snapshots", _run_snapshots, "execute notebooks and rewrite their .ipynb"
    )
    snapshots.add_argument("notebooks", type=Path, nargs="*", help=".md files (default: all)")

    copies = add_command(
        commands, "copies", _run_copies, "write the chapters as notebooks to work in"
    )
    add_output_directory(copies)


def _run_build(arguments: Namespace) -> None:
    build_book()


def _run_serve(arguments: Namespace) -> None:
    serve_book(arguments.port)


def _run_pdf(arguments: Namespace) -> None:
    write_pdf(arguments.out)


def _run_snapshots(arguments: Namespace) -> None:
    write_snapshots(arguments.notebooks)


def _run_copies(arguments: Namespace) -> None:
    write_copies(arguments.out)
