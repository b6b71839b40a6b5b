"""Time paper quizzes, from the command to both PDFs: ``python -m benchmarks.quiz``."""

import subprocess
import sys
import tempfile
import time

from coursetools import ROOT
from coursetools.practice import bank
from coursetools.quiz.papers import MAX_COPIES
from coursetools.quiz.selection import list_available_chapters

SEED = "314159265358979323"


def time_quiz_command(copies: int, *options: str) -> float:
    with tempfile.TemporaryDirectory() as output_directory:
        command = [sys.executable, "-m", "coursetools", "quiz", *options, "--copies", str(copies)]
        start_time = time.perf_counter()
        subprocess.run(
            [*command, "--seed", SEED, "--out", output_directory],
            cwd=ROOT,
            check=True,
            stdout=subprocess.PIPE,
        )
        return time.perf_counter() - start_time


def main() -> None:
    all_chapters = ",".join(map(str, list_available_chapters()))
    longest = sorted(bank.load_questions(), key=lambda question: len(question.working))[-4:]
    cases = {
        "chapters 1-4": ["--chapters", "1-4"],
        "the four longest questions": ["--questions", *(question.name for question in longest)],
        "a question from every chapter": ["--chapters", all_chapters],
    }
    for name, options in cases.items():
        for copies in (120, MAX_COPIES):
            seconds = time_quiz_command(copies, *options)
            print(f"{name}, {copies} papers: {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
