"""The command line. Each command imports its own tools, some of which are slow to load."""

import argparse
import sys
from pathlib import Path

from coursetools import HOMEWORK, ROOT, UserError, print_status


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m coursetools")
    commands = parser.add_subparsers(dest="command", required=True)

    release = commands.add_parser("release", help="write the students' notebooks")
    release.set_defaults(run=_release)
    release.add_argument(
        "assignments",
        nargs="*",
        metavar="assignment",
        help="such as hw1 (default: all whose chapters are in _toc.yml)",
    )
    release.add_argument(
        "--colab", action="store_true", help="pack bayeslib and the data into each notebook"
    )

    grade = commands.add_parser("grade", help="grade a download of submissions")
    grade.set_defaults(run=_grade)
    grade.add_argument("assignment", help="the master's name, such as hw1")
    grade.add_argument("download", type=Path, help="the zip as downloaded, or a folder")
    grade.add_argument("--roster", type=Path, metavar="FILE", help="the class list")
    grade.add_argument(
        "--jobs", type=_positive, help="notebooks at a time (default: one a core, up to 8)"
    )
    grade.add_argument("--timeout", type=_positive, help="seconds a cell (at first: 10)")
    whose = grade.add_mutually_exclusive_group()
    whose.add_argument("--student", metavar="ID", help="make one file count as this student's")
    whose.add_argument(
        "--choose",
        action="append",
        default=[],
        metavar="FILE",
        help="of a student's files in the download, the one that counts; may be repeated",
    )
    grade.add_argument("--rerun", action="store_true", help="run even the unchanged notebooks")
    grade.add_argument(
        "--no-sandbox",
        action="store_true",
        help="let notebooks read and change your files and their own marks",
    )

    mark = commands.add_parser("mark", help="mark the written answers in your browser")
    mark.set_defaults(run=_mark)
    mark.add_argument("--port", type=_positive, default=0, help="on 127.0.0.1 (default: any)")
    mark.add_argument("--no-browser", action="store_true", help="only print the address")

    merge = commands.add_parser("merge", help="take the marks from copies of a folder")
    merge.set_defaults(run=_merge)

    export = commands.add_parser("export", help="write the grades and feedback for uploading")
    export.set_defaults(run=_export)
    export.add_argument("--column", metavar="NAME", help="the assignment's name in Canvas")

    term = commands.add_parser("term", help="join several assignments into one sheet")
    term.set_defaults(run=_term)
    term.add_argument("folders", type=Path, nargs="+", help="the --out folders of `grade`")
    term.add_argument("--out", type=Path, required=True, metavar="FILE", help="a .csv to write")

    example = commands.add_parser("example", help="write a made-up class to try the commands on")
    example.set_defaults(run=_example)

    solutions = commands.add_parser("solutions", help="write an assignment's solutions, to post")
    solutions.set_defaults(run=_solutions)
    solutions.add_argument("assignment", help="the master's name, such as hw1")

    quiz = commands.add_parser("quiz", help="write paper quizzes and their key, as PDFs")
    quiz.set_defaults(run=_quiz)
    quiz.add_argument("--chapters", nargs="+", metavar="N", help="such as 3, or 1-4, or 1,3,5")
    which = quiz.add_mutually_exclusive_group()
    which.add_argument(
        "--length",
        type=_positive,
        metavar="N",
        help="questions on a paper (default: one a chapter, and at least 4)",
    )
    which.add_argument(
        "--minutes", type=_positive, metavar="N", help="an exam of this length, with derivations"
    )
    which.add_argument("--questions", nargs="+", metavar="NAME", help="just these, in this order")
    quiz.add_argument(
        "--copies", type=_positive, default=30, metavar="N", help="papers (default: 30; up to 300)"
    )
    quiz.add_argument(
        "--after",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="DIR",
        help="earlier quizzes, whose questions are not to come again",
    )
    quiz.add_argument("--title", metavar="TEXT", help="the heading of each paper")
    quiz.add_argument("--seed", type=_positive, help="from an earlier key, to make it again")
    what = quiz.add_mutually_exclusive_group(required=True)
    what.add_argument("--out", type=Path, metavar="DIR", help="where to write")
    what.add_argument("--list", action="store_true", help="only show the questions, with names")

    for command in (mark, merge, export):
        command.add_argument("folder", type=Path, help="the --out folder of `grade`")
    merge.add_argument(
        "copies", type=Path, nargs="+", metavar="copy", help="a folder, a .sqlite file or a sheet"
    )
    for command in (release, grade, export, example, solutions):
        command.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="where to write"
        )
    for command in (release, grade, solutions):
        command.add_argument("--source", type=Path, metavar="DIR", help="your own masters")

    snapshots = commands.add_parser("snapshots", help="re-run notebooks and rewrite their .ipynb")
    snapshots.set_defaults(run=_snapshots)
    snapshots.add_argument("notebooks", type=Path, nargs="*", help=".md files (default: all)")

    copies = commands.add_parser("copies", help="write the chapters as notebooks to work in")
    copies.set_defaults(run=_copies)
    copies.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")

    pdf = commands.add_parser("pdf", help="print the built book to one PDF")
    pdf.set_defaults(run=_pdf)
    pdf.add_argument("--out", type=Path, default=ROOT / "_build" / "book.pdf", metavar="FILE")
    return parser


def _release(args: argparse.Namespace) -> None:
    from .grading.release import release_assignments

    print(
        *release_assignments(args.source or HOMEWORK, args.out, args.assignments, colab=args.colab),
        sep="\n",
    )


def _grade(args: argparse.Namespace) -> None:
    from .grading.grade import Options, grade

    options = Options(
        args.roster,
        args.source,
        args.timeout,
        args.jobs,
        not args.no_sandbox,
        args.rerun,
        args.student,
        tuple(args.choose),
    )
    grade(args.assignment, args.download, args.out, options)


def _mark(args: argparse.Namespace) -> None:
    from .grading.marking.server import serve

    serve(args.folder, args.port, not args.no_browser)


def _merge(args: argparse.Namespace) -> None:
    from .grading.merge import merge

    print(merge(args.folder, args.copies))


def _export(args: argparse.Namespace) -> None:
    from .grading.output_directory import open_folder
    from .grading.reports.publish import publish
    from .grading.reports.upload import export

    with open_folder(args.folder) as book:
        notices, steps = export(book, publish(book), args.out, args.column)
    print_status(*notices)
    print(*steps, sep="\n")


def _term(args: argparse.Namespace) -> None:
    from .grading.term import write

    print(write(args.folders, args.out))


def _example(args: argparse.Namespace) -> None:
    from .grading.example import write

    print(*write(args.out), sep="\n")


def _solutions(args: argparse.Namespace) -> None:
    from .grading.solutions import write

    print(*write(args.source or HOMEWORK, args.assignment, args.out), sep="\n")


def _quiz(args: argparse.Namespace) -> None:
    from .quiz import command, selection

    chapters = None if args.chapters is None else selection.read_chapters(" ".join(args.chapters))
    names = None if args.questions is None else " ".join(args.questions)
    if args.list:
        print(selection.listing(chapters, names, command.already_set(args.after)))
    else:
        order = command.Order(
            chapters,
            names,
            args.length,
            args.minutes,
            args.copies,
            args.title,
            args.seed,
            args.after,
        )
        print(command.write(order, args.out))


def _snapshots(args: argparse.Namespace) -> None:
    from .book.snapshots import write

    write(args.notebooks)


def _copies(args: argparse.Namespace) -> None:
    from .book.snapshots import write_copies

    write_copies(args.out)


def _pdf(args: argparse.Namespace) -> None:
    from .book.pdf import write_pdf

    write_pdf(args.out)


def main(argv: list[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Run the same command again to carry on.")


if __name__ == "__main__":
    # Given this optional package, jsonschema spends seconds on a grammar that no notebook needs.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    main()
