"""The checker rejects a false relation, and explains a formula that it cannot evaluate."""

import pytest

from coursetools import CHAPTERS, UserError
from coursetools.algebra.chains import split_chains
from coursetools.algebra.errors import EvaluationError, ParseError
from coursetools.algebra.extraction import extract_formulas
from coursetools.algebra.page_checker import Outcome, PageChecker, list_checked_pages
from coursetools.algebra.relations import iter_relations
from coursetools.algebra.symbol_table import parse_symbol_table

SYMBOLS = r"""
a, b: positive
n: one of 3, 4
i: index to n
data y
\mu \sim \mathrm{N}(0, a)
y_i \sim \mathrm{N}(\mu, b)
\theta \sim \mathrm{Beta}(a + 1, b + 1)
k \sim \mathrm{Binomial}(n, \theta)
\lambda \sim \mathrm{Gamma}(a + 1, b)
c \sim \mathrm{Poisson}(\lambda)
A, K: matrix 2 by 2
u: vector 2
"""


def find_violations(tex):
    """Return, for each relation in ``tex``, why it is false or else None."""
    return [
        relation.find_violation(parse_symbol_table(SYMBOLS))
        for chain in split_chains(tex)
        for relation in iter_relations(chain)
    ]


@pytest.mark.parametrize(
    "template, correct, incorrect",
    [
        (r"(a + b)^2 = a^2 + @ab + b^2", "2", ""),
        (r"\frac12 a = @", "a/2", "1/(2a)"),
        (r"\sum (y_i - a) = \sum y_i - @", "na", "a"),
        (r"p(y \mid \mu) \propto @\exp\{-\sum (y_i - \mu)^2/(2b)\}", "b", r"e^\mu"),
        (r"p(y \mid \mu) \propto @\exp\{-\sum (y_i - \mu)^2/(2b)\}", "", "-"),
        (r"\mathrm{Var}[y_1] = @", "a + b", "b"),
        (r"\mathrm{E}[\mu \mid y_1] = y_1 @/(a + b)", "a", "b"),
        (r"y_1 - y_2 \sim \mathrm{N}(0, @)", "2b", "2(a + b)"),
        (r"\theta \mid k \sim \mathrm{Beta}(a + k + 1, b + 1 + @)", "n - k", "n"),
        (r"p(k \mid \theta) = @\theta^k(1 - \theta)^{n - k}", r"\binom nk", "2"),
        (r"c \sim \mathrm{NegativeBinomial}(a + 1, @/(b + 1))", "b", "1"),
        (r"\int_0^\infty z^{@} e^{-z}\, dz = \Gamma(a + 1)", "a", "-a - 1"),
        (r"\frac{d^2}{da^2} \log a = @/a^2", "-1", "1"),
        (r"(AK)^\top u = @u", r"K^\top A^\top", r"A^\top K^\top"),
        (r"\underbrace{a + a}_{@} + b", "2a", "a"),
        (r"1/3 = @", "0.333", "0.334"),
        (r"\begin{aligned} a &= a + b \\ &\quad @ b \end{aligned}", "-", "+"),
    ],
)
def test_true_relation_passes_and_its_mutation_fails(template, correct, incorrect):
    assert find_violations(template.replace("@", correct + " ")) == [None]
    (violation,) = find_violations(template.replace("@", incorrect + " "))
    assert violation


@pytest.mark.parametrize(
    "tex, error_type, message",
    [
        ("a/2b = a", ParseError, "ambiguous"),
        (r"a = \unknown b", ParseError, r"\\unknown is not a known command"),
        ("a = q", EvaluationError, "q has no meaning"),
        (r"a \propto b", EvaluationError, "varying"),
        ("A + u = A", EvaluationError, r"different shapes, \(2, 2\) and \(2, 1\)"),
        ("y_9 = a", EvaluationError, "past the end"),
        (r"\mu \sim \mathrm{Unknown}(a)", EvaluationError, "practice/distributions.py lists N, "),
    ],
)
def test_invalid_formula_raises_descriptive_error(tex, error_type, message):
    with pytest.raises(error_type, match=message):
        find_violations(tex)


@pytest.fixture
def create_checker(tmp_path):
    """A factory of checkers for the book's first page, from the text of a meanings file."""
    name = list_checked_pages()[0]

    def create_checker(meanings_yaml):
        (tmp_path / f"{name}.yml").write_text(meanings_yaml, "utf-8")
        return PageChecker(name, tmp_path)

    return create_checker


def test_false_relation_is_reported_with_file_and_line(create_checker):
    (formula,) = extract_formulas(
        "# Title\n\n$$\n\\begin{aligned}\na &= a \\\\\nb &= 2a\n\\end{aligned}\n$$"
    )
    checker = create_checker("symbols: 'a, b: real'")
    first, second = checker.check_formula(CHAPTERS / "new.md", formula)
    assert first.outcome is Outcome.TRUE
    assert str(second).startswith("chapters/new.md:6: false: b = 2a")


def test_missing_meanings_file_error_names_the_file(tmp_path):
    with pytest.raises(UserError, match=r"Write .*99-new\.yml, as docs/algebra\.md describes"):
        PageChecker("99-new", tmp_path)


def test_unused_and_overbroad_selectors_are_reported(create_checker):
    checker = create_checker("unchecked: {thm-gone: it was cut, $=$: all of them}")
    checker.check_page()
    unused, overbroad = checker.find_selector_problems()
    assert "thm-gone matches nothing" in unused
    assert "give each an entry of its own" in overbroad
