"""The command that writes paper quizzes and exams."""

from argparse import Namespace
from pathlib import Path

lazy from coursetools.quiz import command, selection

from .arguments import Commands, add_command, parse_positive_integer


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "quiz", _run_quiz, "write paper quizzes and their key, as PDFs")
    parser.add_argument("--chapters", nargs="+", metavar="N", help="such as 3, or 1-4, or 1,3,5")
    size = parser.add_mutually_exclusive_group()
    size.add_argument(
        "--length",
        type=parse_positive_integer,
        metavar="N",
        help="questions on a paper (default: one for each chapter, and at least 4)",
    )
    size.add_argument(
        "--minutes",
        type=parse_positive_integer,
        metavar="N",
        help="an exam of this length, with derivations",
    )
    size.add_argument("--questions", nargs="+", metavar="NAME", help="only these, in this order")
    parser.add_argument(
        "--copies",
        type=parse_positive_integer,
        default=30,
        metavar="N",
        help="papers (default: 30; up to 300)",
    )
    parser.add_argument(
        "--after",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="DIR",
        help="earlier quizzes, whose questions are excluded",
    )
    parser.add_argument("--title", metavar="TEXT", help="the heading of each paper")
    parser.add_argument(
        "--seed", type=parse_positive_integer, help="from an earlier key, to reproduce it"
    )
    output = parser.add_mutually_exclusive_group(required=True)
    output.add_argument("--out", type=Path, metavar="DIR", help="the output directory")
    output.add_argument("--list", action="store_true", help="only list the questions, with names")


def _run_quiz(arguments: Namespace) -> None:
    chapters = arguments.chapters and selection.parse_chapters(" ".join(arguments.chapters))
    names = arguments.questions and " ".join(arguments.questions)
    if arguments.list:
        print(
            selection.format_question_list(
                chapters, names, command.read_used_names(arguments.after)
            )
        )
        return
    options = command.QuizOptions(
        chapters,
        names,
        arguments.length,
        arguments.minutes,
        arguments.copies,
        arguments.title,
        arguments.seed,
        arguments.after,
    )
    print(command.write_quiz(options, arguments.out))
