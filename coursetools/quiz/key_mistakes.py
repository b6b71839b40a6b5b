"""Select the few mistakes that a printed key has columns for, from the dozens that apply."""

import math
from itertools import islice, zip_longest

from bayeslib.feedback.solution_graph import Frequency, Mistake, StepOverride, evaluate_override
from coursetools.practice.question import Variant

MAX_MISTAKES = 6
MAX_COLUMNS = 8  # a mistake has one column for each of its selected overrides


def compute_wrong_value(override: StepOverride, variant: Variant) -> float:
    """Return the answer to ``variant`` with ``override`` applied, or nan if there is none."""
    return float(evaluate_override(override, variant.solution))


def select_mistakes(examples: list[Variant]) -> dict[Mistake, list[StepOverride]]:
    """Return a question's own mistakes and then the frequent ones, with their likeliest overrides.

    An override is skipped unless its values on ``examples`` differ from every earlier column's.
    """
    columns = [[example.answer for example in examples]]
    selected: dict[Mistake, list[StepOverride]] = {}
    for mistake, override in _rank_overrides(examples[0]):
        values = [compute_wrong_value(override, example) for example in examples]
        if all(_differs_on_majority(values, column) for column in columns):
            columns.append(values)
            selected.setdefault(mistake, []).append(override)
    selected = dict(islice(selected.items(), MAX_MISTAKES))
    round_robin = [override for row in zip_longest(*selected.values()) for override in row]
    printed = [override for override in round_robin if override][:MAX_COLUMNS]
    return {
        mistake: [override for override in overrides if override in printed]
        for mistake, overrides in selected.items()
    }


def _rank_overrides(variant: Variant) -> list[tuple[Mistake, StepOverride]]:
    """List the overrides that affect ``variant`` and are not rare, likeliest first."""
    question = variant.question
    steps = [step for step in variant.evaluator.evaluated_steps if step not in question.given]

    def get_rank(pair: tuple[Mistake, StepOverride]) -> tuple[bool, Frequency, int]:
        mistake, override = pair
        # Of two overrides with one result, that of the later step is the simpler explanation.
        return mistake not in question.mistakes, override.frequency, -steps.index(override.step)

    pairs = [
        (mistake, override)
        for mistake in question.applicable_mistakes
        for override in mistake.overrides
        if override.step in steps and override.frequency != Frequency.SELDOM
    ]
    return sorted(pairs, key=get_rank)


def _differs_on_majority(values: list[float], other_values: list[float]) -> bool:
    pairs = zip(values, other_values, strict=True)
    differing_count = sum(math.isfinite(a) and not math.isclose(a, b) for a, b in pairs)
    return 2 * differing_count > len(values)
