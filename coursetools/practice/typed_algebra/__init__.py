"""The scripts that judge typed algebra on the page, and the means to publish and run them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple

lazy from py_mini_racer import MiniRacer

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(.+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)

type Verdict = dict[str, Any]  # judge.js describes the fields


def build_script() -> str:
    """Join the ES modules into one classic script, since a page at file:// cannot import.

    The modules then share one scope, so a top-level name that two declare is a syntax error.
    """
    paths = sorted(Path(__file__).parent.glob("*.js"))
    sources = {path.name: path.read_text(encoding="utf-8") for path in paths}
    imports = {name: _IMPORT.findall(source) for name, source in sources.items()}
    body = "\n".join(sources[name] for name in TopologicalSorter(imports).static_order())
    return f'"use strict";\n{{\n{_EXPORT.sub("", _IMPORT.sub("", body))}}}\n'


def format_message(verdict: Verdict) -> str:
    """Return the verdict's message as text, with an ellipsis for each formula in it."""
    return "".join(part if isinstance(part, str) else "…" for part in verdict["message"])


class Judge(NamedTuple):
    """Runs the page's script without a browser. ``question`` is a derivation's page data."""

    engine: MiniRacer

    def call_function(self, name: str, *arguments: Any) -> Any:
        """Return the result of ``Practice.algebra[name]``. NaN becomes None."""
        call = f"Practice.algebra.{name}(...{json.dumps(arguments)})"
        return json.loads(str(self.engine.eval(f"JSON.stringify({call})")))

    def judge_line(
        self, line: str, question: dict[str, Any], step_index: int, chosen_tree: Any = None
    ) -> Verdict:
        """Return the verdict on ``line``. ``chosen_tree`` is one of an earlier verdict's offers."""
        step = question["steps"][step_index]
        return self.call_function("judgeLine", line, question, step, chosen_tree)

    def can_pass(self, line: str, question: dict[str, Any], step_index: int) -> bool:
        """Return whether ``line`` passes at once, or after the choice of one offered reading."""
        verdict = self.judge_line(line, question, step_index)
        return bool(verdict["right"]) or any(
            self.judge_line(line, question, step_index, tree)["right"]
            for tree in verdict.get("offers", [])
        )


@contextmanager
def start_judge() -> Iterator[Judge]:
    with MiniRacer() as engine:
        engine.eval(build_script())
        yield Judge(engine)
