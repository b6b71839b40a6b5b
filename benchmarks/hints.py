"""Measure how often a random wrong number gets a hint, and how often a known mistake gets one.

``python -m benchmarks.hints``
"""

import random
from collections import defaultdict

import numpy as np

from bayeslib.feedback import judge
from bayeslib.feedback.solution_graph import Frequency
from coursetools.practice import answer_ranges, bank

VARIANT_COUNT = 5  # for each question
GUESS_COUNT = 100  # for each variant


def _gets_hint(targets: list[judge.Target], value: float, significant_digits: int) -> bool:
    rounded = np.array(float(f"{value:.{significant_digits}g}"))
    return next((bool(target.mistakes) for target in targets if target.contains(rounded)), False)


def print_hint_rates(significant_digits: int) -> None:
    rng = random.Random(1)
    guess_hits = defaultdict[str, list[bool]](list)
    mistake_hits = defaultdict[Frequency, list[bool]](list)
    for question in bank.load_questions():
        for variant in question.draw_variants(VARIANT_COUNT, "chance"):
            key = variant.key
            targets = list(judge.generate_targets(key, answer_ranges.get_tolerance(key)))
            for _ in range(GUESS_COUNT):
                guess = variant.answer * rng.uniform(0.5, 1.5)
                guess_hits[question.name].append(_gets_hint(targets, guess, significant_digits))
            for wrong in key.wrong_answers:
                value = float(wrong.value)
                if wrong.mistake and not answer_ranges.is_any_too_close(key, [value]):
                    is_hit = _gets_hint(targets, value, significant_digits)
                    mistake_hits[wrong.frequency].append(is_hit)
    rates = {name: np.mean(hits) for name, hits in guess_hits.items()}
    worst = max(rates, key=rates.__getitem__)
    print(f"{significant_digits} figures, {len(rates)} questions")
    print(f"  by chance: {np.mean([*rates.values()]):.1%}; on {worst}, {rates[worst]:.1%}")
    for frequency, hits in sorted(mistake_hits.items()):
        print(f"  mistakes made {frequency.name.lower()}: {np.mean(hits):.1%} are named")


def main() -> None:
    print_hint_rates(judge.ACCEPTED_SIGNIFICANT_DIGITS)
    print_hint_rates(judge.MIN_SIGNIFICANT_DIGITS)


if __name__ == "__main__":
    main()
