"""The commands that turn masters into files for students."""

from argparse import Namespace

from coursetools import HOMEWORK
lazy from coursetools.grading import release, solutions

from .arguments import (
    Commands,
    add_assignment_name,
    add_command,
    add_output_directory,
    add_source_directory,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "release", _run_release, "write the students' notebooks")
    parser.add_argument(
        "assignments",
        nargs="*",
        metavar="assignment",
        help="such as hw1 (default: all whose chapters are in _toc.yml)",
    )
    parser.add_argument(
        "--colab", action="store_true", help="pack bayeslib and the data into each notebook"
    )
    add_output_directory(parser)
    add_source_directory(parser)

    parser = add_command(
        commands, "solutions", _run_solutions, "write an assignment's solutions, to post"
    )
    add_assignment_name(parser)
    add_output_directory(parser)
    add_source_directory(parser)


def _run_release(arguments: Namespace) -> None:
    paths = release.release_assignments(
        arguments.source or HOMEWORK, arguments.out, arguments.assignments, colab=arguments.colab
    )
    print(*paths, sep="\n")


def _run_solutions(arguments: Namespace) -> None:
    paths = solutions.write_solutions(
        arguments.source or HOMEWORK, arguments.assignment, arguments.out
    )
    print(*paths, sep="\n")
