"""The command line: argument parsing and printing, with a module for each group of commands.

Each module imports its commands' implementations lazily, because some are slow to load.
"""

import argparse
import sys

from coursetools import UserError

from . import book, grading, homework, quiz


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m coursetools")
    commands = parser.add_subparsers(dest="command", required=True)
    for group in (book, homework, grading, quiz):
        group.add_commands(commands)
    return parser


def main(argv: list[str] | None = None) -> None:
    """Run the command in ``argv``. Exit with a message, and no traceback, on a user's error."""
    arguments = build_parser().parse_args(argv)
    try:
        arguments.handler(arguments)
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to carry on.")
