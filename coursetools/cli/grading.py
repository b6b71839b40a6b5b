"""The commands that grade, mark and export submissions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

lazy from coursetools.grading import example, export, grade, merge, term
lazy from coursetools.grading.marking import server

from .arguments import (
    Commands,
    add_assignment_name,
    add_command,
    add_output_directory,
    add_source_directory,
    parse_positive_integer,
)


def add_commands(commands: Commands) -> None:
    _add_grade_arguments(
        add_command(commands, "grade", _run_grade, "grade a download of submissions")
    )

    parser = add_command(commands, "mark", _run_mark, "mark the written answers in your browser")
    _add_grades_directory(parser)
    parser.add_argument(
        "--port", type=parse_positive_integer, default=0, help="on 127.0.0.1 (default: any)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the URL")

    parser = add_command(commands, "merge", _run_merge, "import the marks from other copies")
    _add_grades_directory(parser)
    parser.add_argument(
        "copies", type=Path, nargs="+", metavar="copy", help="a directory, .sqlite file or sheet"
    )

    parser = add_command(
        commands, "export", _run_export, "write the grades and feedback for uploading"
    )
    _add_grades_directory(parser)
    parser.add_argument("--column", metavar="NAME", help="the assignment's column in the roster")
    add_output_directory(parser)

    parser = add_command(commands, "term", _run_term, "join several assignments into one sheet")
    parser.add_argument(
        "directories", type=Path, nargs="+", help="the --out directories of `grade`"
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="a .csv to write")

    parser = add_command(
        commands, "example", _run_example, "write a fictional class to try the commands on"
    )
    add_output_directory(parser)


def _add_grades_directory(parser: ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, help="the --out directory of `grade`")


def _add_grade_arguments(parser: ArgumentParser) -> None:
    add_assignment_name(parser)
    parser.add_argument("download", type=Path, help="the zip as downloaded, or a directory")
    add_output_directory(parser)
    add_source_directory(parser)
    parser.add_argument("--roster", type=Path, metavar="FILE", help="the class list")
    parser.add_argument(
        "--jobs",
        type=parse_positive_integer,
        help="notebooks to run in parallel (default: one for each core, up to 8)",
    )
    parser.add_argument(
        "--timeout",
        type=parse_positive_integer,
        help="seconds for each cell (default: the last value given, or 10)",
    )
    selection = parser.add_mutually_exclusive_group()
    selection.add_argument("--student", metavar="ID", help="assign one file to this student")
    selection.add_argument(
        "--choose",
        action="append",
        default=[],
        metavar="FILE",
        help="of a student's files in the download, the one to grade; may be repeated",
    )
    parser.add_argument("--rerun", action="store_true", help="also run unchanged notebooks")
    parser.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let notebooks read and change your files and their own marks",
    )


def _run_grade(arguments: Namespace) -> None:
    options = grade.GradeOptions(
        arguments.roster,
        arguments.source,
        arguments.timeout,
        arguments.jobs,
        not arguments.no_sandbox,
        arguments.rerun,
        arguments.student,
        tuple(arguments.choose),
    )
    grade.grade_download(arguments.assignment, arguments.download, arguments.out, options)


def _run_mark(arguments: Namespace) -> None:
    server.serve_marking_page(arguments.directory, arguments.port, not arguments.no_browser)


def _run_merge(arguments: Namespace) -> None:
    print(merge.merge_copies(arguments.directory, arguments.copies))


def _run_export(arguments: Namespace) -> None:
    print(export.export_grades(arguments.directory, arguments.out, arguments.column))


def _run_term(arguments: Namespace) -> None:
    print(term.write_term_sheet(arguments.directories, arguments.out))


def _run_example(arguments: Namespace) -> None:
    print(*example.write_example_class(arguments.out), sep="\n")
