"""Assign each paper its own variant of each question."""

import hashlib
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from bayeslib.feedback import judge
from coursetools import UserError
from coursetools.practice import answer_ranges
from coursetools.practice.derivation import Derivation
from coursetools.practice.page import list_site_variants
from coursetools.practice.question import Question, Variant, format_number

from . import derivations, key_mistakes, tables

MAX_COPIES = 300
_MAX_CANDIDATES = 4000  # variants considered for each question
_EXAMPLE_COUNT = 7  # variants on which the key's mistakes are selected
_CODE_LETTERS = "BCDFGHJKMNPQRTVWXZ"  # they spell no word, and none looks like a digit


@dataclass(frozen=True)
class PaperItem:
    """One question on one paper."""

    variant: Variant
    table_lookup: tables.TableLookup
    accepted_range: tuple[float, float]
    wrong_values: list[list[float]]  # for each of the pool's mistakes, one for each override

    @property
    def text(self) -> str:
        return self.variant.fill_template(self.variant.question.text)

    @property
    def answer(self) -> float:
        return self.variant.answer


def _get_written_values(value: float) -> set[float]:
    """Return ``value`` as a student might write it: to three, four or five significant digits."""
    return judge.get_roundings(value, range(judge.MIN_SIGNIFICANT_DIGITS, 6))


def _get_accepted_range(variant: Variant, table_answer: float) -> tuple[float, float]:
    """Widen the site's range to include the roundings of the exact answer and of ``table_answer``.

    The bounds have the five significant digits that the key prints.
    """
    values = {float(f"{bound:.5g}") for bound in answer_ranges.get_accepted_range(variant.key)}
    if not variant.key.exact:
        values |= _get_written_values(variant.answer) | _get_written_values(table_answer)
    return min(values), max(values)


class VariantPool:
    """The variants of one question that can be set on paper."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.site_variants = [
            *list_site_variants(question, mixed=False),
            *list_site_variants(question, mixed=True),
        ]
        self.mistakes = key_mistakes.select_mistakes(self.site_variants[:_EXAMPLE_COUNT])
        self.marks = len(question.working) + 1  # one for each step, and one for the answer

    def sample_candidates(self, rng: random.Random) -> list[Variant]:
        """Sample combinations of the given numbers, without replacement."""
        given, candidates = self.question.given, []
        combination_count = math.prod(map(len, given.values()))
        for index in rng.sample(range(combination_count), min(combination_count, _MAX_CANDIDATES)):
            inputs = {}
            for name, values in given.items():  # decode `index` as a mixed-radix number
                index, value_index = divmod(index, len(values))
                inputs[name] = values[value_index]
            candidates.append(Variant(self.question, inputs))
        return candidates

    def build_item(self, variant: Variant) -> PaperItem | None:
        """Return None if a mistake, a printed number or an answer on the site would be accepted."""
        if not variant.is_unambiguous:
            return None
        table_lookup = tables.solve_with_tables(variant)
        low, high = _get_accepted_range(variant, table_lookup.answer)
        rejected = [*variant.rejected_values, *(other.answer for other in self.site_variants)]
        if any(low <= x <= high for value in rejected for x in _get_written_values(value)):
            return None
        wrong_values = [
            [key_mistakes.compute_wrong_value(override, variant) for override in overrides]
            for overrides in self.mistakes.values()
        ]
        return PaperItem(variant, table_lookup, (low, high), wrong_values)

    def generate_items(self, seed: int) -> Iterator[PaperItem]:
        """Yield items with distinct texts. An answer repeats only when no new one is left."""
        rng = random.Random(f"{self.question.name} on paper {seed}")
        deferred, used_texts = self.sample_candidates(rng), set()
        while deferred:
            candidates, deferred, used_answers = deferred, [], set()
            for variant in candidates:
                if (answer := format_number(variant.answer, 4)) in used_answers:
                    deferred.append(variant)
                elif (item := self.build_item(variant)) and item.text not in used_texts:
                    used_answers.add(answer)
                    used_texts.add(item.text)
                    yield item


@dataclass(frozen=True)
class Paper:
    number: int
    items: list[PaperItem]

    @property
    def code(self) -> str:
        """The number, and three letters hashed from the printed text.

        The letters reveal nothing of the seed, and do not match the key of another quiz.
        """
        digest = hashlib.sha256(repr([item.text for item in self.items]).encode()).digest()
        letters = "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:3])
        return f"{self.number:03}-{letters}"


@dataclass(frozen=True)
class Quiz:
    pools: list[VariantPool]
    papers: list[Paper]
    tables: list[tables.Table]
    derivations: list[derivations.PrintedDerivation]  # the same on every paper, after its items
    glyphs: str

    @property
    def marks(self) -> int:
        return sum(pool.marks for pool in self.pools) + sum(d.marks for d in self.derivations)

    @property
    def question_count(self) -> int:
        return len(self.pools) + len(self.derivations)


def make_quiz(questions: Sequence[Question | Derivation], copies: int, seed: int) -> Quiz:
    """Build ``copies`` papers. With the same ``seed``, more copies begin with the same papers.

    Raise UserError if a question has too few usable variants, or lacks a table that it needs.
    """
    pools = [VariantPool(question) for question in questions if isinstance(question, Question)]
    items_by_question = [_take_items(pool, copies, seed) for pool in pools]
    papers = [Paper(i + 1, [items[i] for items in items_by_question]) for i in range(copies)]
    # Include the site's variants, so that a few papers get as full a table as many.
    lookups = [tables.solve_with_tables(each) for pool in pools for each in pool.site_variants]
    lookups += [item.table_lookup for items in items_by_question for item in items]
    printed_derivations, glyphs = derivations.typeset_derivations(
        [question for question in questions if isinstance(question, Derivation)]
    )
    return Quiz(pools, papers, tables.build_tables(lookups), printed_derivations, glyphs)


def _take_items(pool: VariantPool, count: int, seed: int) -> list[PaperItem]:
    items = list(islice(pool.generate_items(seed), count))
    if len(items) < count:
        raise UserError(
            f"{pool.question.name} has fresh numbers for only {len(items)} papers; "
            "ask for fewer, or choose others with --questions"
        )
    return items
