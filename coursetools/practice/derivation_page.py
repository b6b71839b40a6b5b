"""Converts a derivation to the JSON that the scripts in typed_algebra/ read.

The page has no statistical code. It evaluates the typed formula at the sample points, and compares
the results with the values that are computed here.
"""

import html
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from coursetools import UserError, course
from coursetools.algebra.evaluator import get_point_scope
from coursetools.algebra.factors import list_factors
from coursetools.algebra.matrices import Matrix, Value
from coursetools.algebra.scope import Bindings, Scope, Variable
from coursetools.algebra.syntax_tree import (
    PROBABILITY_KINDS,
    Node,
    get_items,
    make_square,
    strip_square,
)
from coursetools.algebra.variables import count_members, draw_value, expand_variables
from coursetools.typeset import render_formula, render_glyph_definitions, typeset_formulas

from .answer_ranges import get_section_link
from .derivation import FORMULA_PATTERN, Derivation, Slip, Step
from .spellings import SymbolSpelling
from .typed_algebra import format_message, start_judge

_POINT_COUNT = 3
_REDRAW_COUNT = 2  # of each varying name, at each point
_GLYPH_ID_PREFIX = "MJX-derive-"  # the page has its own copies of some glyphs, and ids are unique
_FORMULA_OR_TEXT = re.compile(
    rf"(?:{FORMULA_PATTERN.pattern})(?P<punctuation>[.,;:?]?)|(?P<text>[^$]+)", re.DOTALL
)

type TextRenderer = Callable[..., Sequence[str]]  # such as a Typesetter


def _get_formula_key(match: re.Match[str]) -> tuple[str, bool]:
    """Return the TeX that ``match`` found, and whether it is a display."""
    return match["display"] or match["inline"], bool(match["display"])


class Typesetter:
    """Renders text with formulas as HTML, and collects the glyphs so that a page has each once."""

    def __init__(self) -> None:
        self._glyphs: dict[str, str] = {}

    def __call__(self, *texts: str) -> list[str]:
        """Return the HTML for each of ``texts``. Raise UserError for invalid TeX."""
        keys = [
            _get_formula_key(match) for text in texts for match in FORMULA_PATTERN.finditer(text)
        ]
        svg_by_key = self._render_formulas(keys)

        def render_match(match: re.Match[str]) -> str:
            if match["text"]:
                return html.escape(match["text"], quote=False)
            svg = svg_by_key[_get_formula_key(match)]
            css_class = "derive-formula" if match["display"] else "math"
            return f'<span class="{css_class}">{svg}{match["punctuation"]}</span>'

        return [_FORMULA_OR_TEXT.sub(render_match, text) for text in texts]

    def _render_formulas(self, keys: list[tuple[str, bool]]) -> dict[tuple[str, bool], str]:
        svg_by_key = {}
        for key, formula in zip(keys, typeset_formulas(keys, strict=True), strict=True):
            if formula.error:
                raise UserError(f"{formula.error}: {key[0]}")
            for glyph_id, outline in formula.glyphs.items():
                self._glyphs[glyph_id.replace("MJX-", _GLYPH_ID_PREFIX)] = outline
            svg_by_key[key] = render_formula(formula).replace("#MJX-", f"#{_GLYPH_ID_PREFIX}")
        return svg_by_key

    def render_glyphs(self) -> str:
        """Return the SVG definitions of every glyph that has been rendered."""
        references = "".join(f'href="#{glyph_id}"' for glyph_id in self._glyphs)
        return render_glyph_definitions(references, self._glyphs)


class _SamplePoint(NamedTuple):
    scope: Scope
    bindings: Bindings  # empty, or new values for one varying name
    redrawn_index: int | None  # of that name, among the input symbols


def _get_symbol_index(name: Node, derivation: Derivation) -> int:
    return derivation.input_symbols.index(strip_square(name))


def _get_varying_names(step: Step, derivation: Derivation) -> tuple[Node, ...]:
    if step.relation.sign.text == "=":
        return ()
    return get_items(step.relation.get_varying_names(derivation.symbol_table))


def _find_family(symbol: Node, derivation: Derivation) -> Node | None:
    """Return the family that is ``symbol`` or its square, or None."""
    families = derivation.symbol_table.families
    return next((family for family in families if strip_square(family) == symbol), None)


def _build_sample_points(derivation: Derivation) -> list[_SamplePoint]:
    """Follow each random point with points at which just one varying name is redrawn."""
    varying_names = dict.fromkeys(
        name for step in derivation.steps for name in _get_varying_names(step, derivation)
    )
    points = []
    for point_index in range(_POINT_COUNT):
        scope = get_point_scope(derivation.symbol_table, point_index)
        points.append(_SamplePoint(scope, {}, None))
        for name in varying_names:
            for draw_index in range(1, _REDRAW_COUNT + 1):
                bindings = {
                    variable: draw_value(variable, scope, draw_index)
                    for variable in expand_variables(name, scope)
                }
                points.append(_SamplePoint(scope, bindings, _get_symbol_index(name, derivation)))
    return points


def _serialize_value(value: Value) -> Any:
    """Return a float of ten digits, None if it is not finite, or a matrix's list of rows."""
    if isinstance(value, Matrix):
        return [[_serialize_value(entry) for entry in row] for row in value.array]
    return float(f"{value:.10g}") if np.isfinite(value) else None


def _evaluate_input_symbols(derivation: Derivation, scope: Scope) -> list[Any]:
    """Return each input symbol's value. That of a family is a list of its members' values."""
    values = []
    for symbol in derivation.input_symbols:
        if family := _find_family(symbol, derivation):
            index = Variable(derivation.symbol_table.families[family])
            members = range(1, count_members(family, scope) + 1)
            values.append(
                [_serialize_value(scope.evaluate_tree(symbol, {index: i})) for i in members]
            )
        else:
            values.append(_serialize_value(scope.evaluate_tree(symbol)))
    return values


def _evaluate_at_points(tree: Node, points: list[_SamplePoint]) -> list[Any]:
    with np.errstate(all="ignore"):
        return [
            _serialize_value(point.scope.evaluate_tree(tree, point.bindings)) for point in points
        ]


def _is_known(symbol: Node, derivation: Derivation) -> bool:
    """Return whether ``symbol`` is a constant of the model, with no distribution or definition."""
    table = derivation.symbol_table
    return symbol not in map(strip_square, (*table.distributions, *table.definitions))


def _build_symbol_data(derivation: Derivation) -> list[dict[str, Any]]:
    spellings = [
        SymbolSpelling.from_node(
            symbol,
            is_squared=make_square(symbol) in derivation.symbol_table.names,
            is_family=_find_family(symbol, derivation) is not None,
        )
        for symbol in derivation.input_symbols
    ]
    return [
        {
            "base": spelling.display_base,
            "subscript": spelling.subscript,
            "buttonText": spelling.button_text,
            "isSquared": spelling.is_squared,
            "isFamily": spelling.is_family,
            "isKnown": _is_known(symbol, derivation),
            "letterPattern": spelling.build_letter_pattern(spellings),
            "patterns": spelling.build_patterns(spellings),
        }
        for symbol, spelling in zip(derivation.input_symbols, spellings, strict=True)
    ]


def _build_hint(slip: Slip, derivation: Derivation) -> list[str]:
    """Return the hint, then its section's title and URL if this edition has the chapter."""
    chapter, heading = slip.see or (derivation.chapter, derivation.section)
    if chapter not in course.get_chapter_pages():
        return [slip.hint]
    return [slip.hint, *get_section_link(chapter, heading)]


def _evaluate_quantity(left: Node, points: list[_SamplePoint]) -> list[Any] | None:
    """Return the values of the p, E or Var within ``left``, as in E[μ | y] - μₙ, or else None."""
    quantity = next((node for node in left.iter_nodes() if node.kind in PROBABILITY_KINDS), left)
    return None if quantity is left else _evaluate_at_points(quantity, points)


def _build_step_data(
    derivation: Derivation, step_index: int, points: list[_SamplePoint], render_texts: TextRenderer
) -> dict[str, Any]:
    step = derivation.steps[step_index]
    get_index = partial(_get_symbol_index, derivation=derivation)
    formulas = (rf"$\displaystyle {tex}$" for tex in (step.prompt_tex, step.answer_tex))
    ask, why, prompt, answer = render_texts(step.ask, step.why, *formulas)
    parse_tex = derivation.symbol_table.parse_tex
    answer_tree = parse_tex(step.answer_tex)
    varying_names = _get_varying_names(step, derivation)
    factors = list_factors(answer_tree) if varying_names else []
    return {
        "ask": ask,
        "why": why,
        "prompt": prompt,
        "answer": answer,
        "varying": list(map(get_index, varying_names)),
        "forbidden": sorted(map(get_index, derivation.get_forbidden_symbols(step_index))),
        "once": list(map(get_index, derivation.list_symbols(step.once))),
        "leftTex": step.left_tex,
        "aliases": list(step.aliases),
        "quantityValues": _evaluate_quantity(parse_tex(step.left_tex), points),
        "expected": _evaluate_at_points(answer_tree, points),
        "factors": [_evaluate_at_points(factor, points) for factor in factors],
        "slips": [
            {
                "values": _evaluate_at_points(parse_tex(slip.right_side), points),
                "hint": _build_hint(slip, derivation),
            }
            for slip in step.slips
        ],
    }


def _validate_answers(derivation: Derivation, data: dict[str, Any]) -> None:
    """Raise UserError unless the page's script, given ``data``, accepts each step's own answer."""
    with start_judge() as judge:
        for step_index, step in enumerate(derivation.steps):
            if not judge.can_pass(step.answer_tex, data, step_index):
                reply = format_message(judge.judge_line(step.answer_tex, data, step_index))
                reason = (
                    f"the page cannot evaluate the answer {step.answer_tex}; it replies: {reply}"
                )
                raise derivation.create_step_error(step_index, reason)


def build_derivation_data(derivation: Derivation, render_texts: TextRenderer) -> dict[str, Any]:
    """Return the page's data for ``derivation``, with its text converted by ``render_texts``.

    Raise UserError if a step is invalid.
    """
    derivation.validate_steps()
    points = _build_sample_points(derivation)
    evaluate_symbols = partial(_evaluate_input_symbols, derivation)
    data = {
        "kind": "derivation",
        "name": derivation.name,
        "chapter": derivation.chapter,
        "reread": get_section_link(derivation.chapter, derivation.section),
        "title": derivation.title,
        "text": render_texts(derivation.text)[0],
        "symbols": _build_symbol_data(derivation),
        "points": [
            {
                "redrawnIndex": point.redrawn_index,
                "values": point.scope.run_with_bindings(point.bindings, evaluate_symbols),
            }
            for point in points
        ],
        "steps": [
            _build_step_data(derivation, step_index, points, render_texts)
            for step_index in range(len(derivation.steps))
        ],
    }
    _validate_answers(derivation, data)
    return data
