"""Converts TeX to SVG with MathJax, the typesetter that Jupyter uses.

MathJax runs in V8 in a subprocess, so that no formula can hang or crash the caller.
"""

import atexit
import re
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec

from coursetools import ROOT


class Formula(msgspec.Struct):
    """An ``<svg>`` that refers to its ``glyphs`` by id, or else an ``error``."""

    svg: str = ""
    glyphs: dict[str, str] = {}  # each glyph's SVG path
    error: str = ""
    mathml: str = ""


def render_formula(formula: Formula) -> str:
    """Return the formula's SVG, followed by MathML for a screen reader."""
    svg = formula.svg.replace("<svg ", '<svg aria-hidden="true" ', 1).replace("xlink:", "")
    return f'{svg}<span class="spoken">{formula.mathml}</span>'


def list_glyph_ids(html: str) -> list[str]:
    """Return the ids of the glyphs that the formulas in ``html`` refer to."""
    return sorted(set(re.findall(r'href="#(MJX-[\w-]+)"', html)))


def render_glyph_definitions(html: str, glyphs: dict[str, str]) -> str:
    """Return an ``<svg>`` that defines the ``glyphs`` used in ``html``, to go once on its page."""
    paths = "".join(f'<path id="{name}" d="{glyphs[name]}"/>' for name in list_glyph_ids(html))
    return paths and f'<svg class="glyphs" aria-hidden="true"><defs>{paths}</defs></svg>'


class _MathJaxProcess:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        atexit.register(self._kill_process)

    def typeset_formulas(
        self, formulas: list[tuple[str, bool]], strict: bool = False
    ) -> list[Formula]:
        """Typeset ``formulas``, pairs of (TeX, is displayed). Macros last through the list.

        With ``strict``, as for the book's own text, an unknown command is an error and MathML is
        added. If the subprocess exceeds its time or memory limit, every result has an error.
        """
        if not formulas:
            return []
        with self._lock:
            self._process = process = self._process or subprocess.Popen(
                [sys.executable, "-m", __name__],
                cwd=ROOT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # so that it does not receive Ctrl-C
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(msgspec.json.encode([formulas, strict]) + b"\n")
                process.stdin.flush()
                return msgspec.json.decode(process.stdout.readline(), type=list[Formula])
            except BaseException as error:
                self._kill_process()
                if not isinstance(error, OSError | msgspec.DecodeError):
                    raise
        return [Formula(error="too much to typeset")] * len(formulas)

    def _kill_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()


typeset_formulas = _MathJaxProcess().typeset_formulas
