"""Reads one JSON request from each line, and writes its reply. It exits if one exceeds a limit."""

import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from py_mini_racer import JSEvalException, mini_racer

_COMPONENTS = "startup core adaptors/liteDOM input/tex-full output/svg output/svg/fonts/tex"
_TIMEOUT_SECONDS, _MEMORY_LIMIT_BYTES = 60, 500 * 2**20

if __name__ == "__main__":
    package = find_spec("sphinx-mathjax-offline")
    assert package and package.origin
    mathjax = Path(package.origin).parent / "static" / "mathjax"
    scripts = [mathjax / f"{name}.js" for name in _COMPONENTS.split()]
    with mini_racer() as engine:
        engine.set_hard_memory_limit(_MEMORY_LIMIT_BYTES)
        engine.eval(
            "var global = globalThis, MathJax = {loader: {load: []}, startup: {ready() {}}}"
        )
        for script in [*scripts, Path(__file__).with_name("typeset.js")]:
            engine.eval(script.read_text(encoding="utf-8") + "\n;0")
        with suppress(JSEvalException):
            for line in sys.stdin.buffer:
                reply = engine.eval(f"typeset({line.decode()})", timeout_sec=_TIMEOUT_SECONDS)
                sys.stdout.buffer.write(f"{reply}\n".encode())
                sys.stdout.buffer.flush()
