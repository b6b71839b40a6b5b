"""The ``quiz`` command."""

import secrets
import shlex
from dataclasses import dataclass
from pathlib import Path

from coursetools import UserError, print_status
from coursetools.browser import launch_chromium
from coursetools.files import write_atomically

from . import printing, selection
from .papers import MAX_COPIES, make_quiz
from .selection import BankEntry

_SEED_DIGITS = 18
_MIN_UNGUESSABLE_SEED = 10**12
_NAMES_FILENAME = "questions.txt"


@dataclass(frozen=True)
class QuizOptions:
    """The command's options. ``names`` is the text of ``--questions``."""

    chapters: list[int] | None
    names: str | None
    length: int | None
    minutes: int | None
    copies: int
    title: str | None
    seed: int | None
    after: list[Path]


def read_used_names(quiz_directories: list[Path]) -> set[str]:
    """Return the question names of earlier quizzes. Raise UserError if a directory has no list."""
    names: set[str] = set()
    for directory in quiz_directories:
        names_path = directory / _NAMES_FILENAME
        if not names_path.is_file():
            raise UserError(
                f"--after needs the --out of an earlier quiz, but {directory} has no "
                f"{_NAMES_FILENAME}"
            )
        names.update(names_path.read_text("utf-8-sig").split())
    return names


def write_quiz(options: QuizOptions, output_directory: Path) -> str:
    """Write papers.pdf, key.pdf and questions.txt, and return a summary for the user.

    Raise UserError if ``options`` cannot be met, or ``output_directory`` holds an earlier quiz.
    """
    if options.copies > MAX_COPIES:
        raise UserError(f"--copies can be at most {MAX_COPIES}; make a quiz for each room")
    seed = options.seed or _generate_seed()
    questions = _select_questions(options, seed)
    key_path, papers_path, names_path = (
        output_directory / name for name in ("key.pdf", "papers.pdf", _NAMES_FILENAME)
    )
    _require_absent(key_path, papers_path, names_path)
    output_directory.mkdir(parents=True, exist_ok=True)
    if seed < _MIN_UNGUESSABLE_SEED:
        print_status(
            "warning: a student could guess so short a seed; leave out --seed for work that counts"
        )

    names = [question.name for question in questions]
    title = options.title or _get_default_title(options, questions)
    rerun_command = _build_rerun_command(options, names, seed, title)
    with launch_chromium() as browser, browser.new_page() as page:
        quiz = make_quiz(questions, options.copies, seed)
        side_count, single_sheet_count = printing.render_papers(page, quiz, title)
        papers_pdf = printing.export_pdf(page)
        printing.render_key(page, quiz, title, rerun_command)
        key_pdf = printing.export_pdf(page)
    _require_absent(key_path, papers_path, names_path)  # another run may have finished meanwhile
    write_atomically(key_path, key_pdf)  # first, so that there are never papers without a key
    write_atomically(papers_path, papers_pdf)
    write_atomically(names_path, "".join(f"{name}\n" for name in names).encode())

    total_minutes = sum(map(selection.estimate_minutes, questions))
    summary = [
        f"{papers_path}: {options.copies} × {side_count} pages. Print it once, double-sided.",
        f"  It has {quiz.marks} marks, and should take about {total_minutes:.0f} minutes.",
    ]
    if 0 < single_sheet_count < len(questions) and not options.minutes:
        summary.append(
            f"  One sheet would hold {single_sheet_count} of these questions: "
            f"--questions {','.join(names[:single_sheet_count])}"
        )
    summary.append(f"{key_path}: the answers, and the seed. To make the same quiz again:")
    summary.append(f"  {shlex.join(rerun_command)}")
    return "\n".join(summary)


def _generate_seed() -> int:
    return secrets.SystemRandom().randrange(10 ** (_SEED_DIGITS - 1), 10**_SEED_DIGITS)


def _select_questions(options: QuizOptions, seed: int) -> list[BankEntry]:
    used_names = read_used_names(options.after)
    if options.names is not None:
        questions = selection.find_named_questions(options.names, options.chapters)
        if repeated := [question.name for question in questions if question.name in used_names]:
            raise UserError(
                f"an earlier quiz has {', '.join(repeated)}; leave out --after to repeat"
            )
        return questions
    if options.chapters is None:
        raise UserError("say what to ask, with --chapters 1-4 or with --questions")
    if options.minutes:
        return selection.select_exam_questions(options.chapters, options.minutes, seed, used_names)
    return selection.select_quiz_questions(options.chapters, options.length, seed, used_names)


def _require_absent(*paths: Path) -> None:
    if existing := [path for path in paths if path.exists()]:
        raise UserError(f"{existing[0]} is from an earlier quiz; move it, or choose another --out")


def _get_default_title(options: QuizOptions, questions: list[BankEntry]) -> str:
    if options.minutes:
        return f"Exam ({options.minutes} minutes)"
    return f"Quiz on {selection.format_chapters([question.chapter for question in questions])}"


def _build_rerun_command(
    options: QuizOptions, names: list[str], seed: int, title: str
) -> list[str]:
    command = ["python", "-m", "coursetools", "quiz", "--questions", *names]
    command += ["--copies", str(options.copies), "--seed", str(seed)]
    if options.title or options.minutes:  # otherwise the questions determine the title
        command.append(f"--title={title}")
    return [*command, "--out", "quiz-again"]
