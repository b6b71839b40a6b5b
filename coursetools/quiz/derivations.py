"""Typesets derivation questions for a printed quiz, with their marking scheme."""

from dataclasses import dataclass

from markupsafe import Markup

from coursetools.practice.derivation import Derivation, Step
from coursetools.practice.derivation_page import Typesetter

_MARKS_PER_WEIGHT = 2  # one for the method, and one for the result


@dataclass(frozen=True)
class PrintedStep:
    ask: Markup
    prompt: Markup  # the left side and the sign, which the student completes
    line: Markup
    why: Markup
    marks: int
    slips: list[tuple[Markup, str]]  # each slip's line, and its hint


@dataclass(frozen=True)
class PrintedDerivation:
    question: Derivation
    text: Markup
    steps: list[PrintedStep]

    @property
    def marks(self) -> int:
        return sum(step.marks for step in self.steps)


def _typeset_step(step: Step, typesetter: Typesetter) -> PrintedStep:
    instructions = step.ask
    if step.without:
        instructions += f" Your line may not use ${step.without}$."
    if step.once:
        instructions += f" Use ${step.once}$ only once."
    slip_texs = (f"{step.prompt_tex} {slip.right_side}" for slip in step.slips)
    formulas = (rf"$\displaystyle {tex}$" for tex in (step.prompt_tex, step.line, *slip_texs))
    ask, why, prompt, line, *slip_lines = map(Markup, typesetter(instructions, step.why, *formulas))
    slips = list(zip(slip_lines, (slip.hint for slip in step.slips), strict=True))
    return PrintedStep(ask, prompt, line, why, _MARKS_PER_WEIGHT * step.marks, slips)


def typeset_derivations(derivations: list[Derivation]) -> tuple[list[PrintedDerivation], Markup]:
    """Return ``derivations`` typeset, and the SVG definitions of the glyphs that they use.

    Raise UserError if a step is invalid.
    """
    typesetter, results = Typesetter(), []
    for derivation in derivations:
        derivation.validate_steps()
        steps = [_typeset_step(step, typesetter) for step in derivation.steps]
        text = Markup(typesetter(derivation.text)[0])
        results.append(PrintedDerivation(derivation, text, steps))
    return results, Markup(typesetter.render_glyphs())
