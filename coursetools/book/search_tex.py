"""Converts TeX to one line of plain text, for the excerpts that search shows."""

import re
import unicodedata
from collections import deque

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\\\(?:\[\w+\])?|\\[a-zA-Z]+|\\.|\s+|.")
_ONE_FACTOR = re.compile(r"([0-9.]+|\w?\([^()]*\)|\w)([\u0300-\u036f₀-ₜᵢⱼ²³]|_\w)*")
_SIGNS = {
    "approx": "≈", "cdot": "·", "cdots": "…", "dots": "…", "ell": "ℓ", "ge": "≥", "iint": "∬",
    "in": "∈", "infty": "∞", "int": "∫", "le": "≤", "mid": "|", "ne": "≠", "partial": "∂",
    "pm": "±", "prod": "∏", "propto": "∝", "sim": "~", "sum": "∑", "times": "×", "to": "→",
    "exp": " exp ", "log": " log ", "max": " max ", "min": " min ", "quad": " ", "qquad": " ",
    "top": "T", "lVert": "‖", "rVert": "‖", "det": " det ", "vdots": "⋮",
    "{": "{", "}": "}", "%": "%", "|": "‖", ",": " ", ";": " ", " ": " ",
}  # fmt: skip
_ACCENTS = {"bar": "\u0304", "tilde": "\u0303", "hat": "\u0302", "widehat": "\u0302"}
_SCRIPTS = {
    "_": dict(zip("0123456789+-=ijknst", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₙₛₜ", strict=True)),
    "^": dict(zip("0123456789+-()n*T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿ*ᵀ", strict=True)),
}


def _add_brackets(text: str) -> str:
    return text if _ONE_FACTOR.fullmatch(text) else f"({text})"


def _read_argument(tokens: deque[str]) -> str:
    while tokens and tokens[0].isspace():
        tokens.popleft()
    return _convert_next_token(tokens).strip() if tokens else ""


def _convert_command(name: str, tokens: deque[str]) -> str:
    if name in _SIGNS:
        return _SIGNS[name]
    if name in _ACCENTS:
        return _read_argument(tokens) + _ACCENTS[name]
    if name in ("frac", "tfrac", "dfrac"):
        fraction = (
            f"{_add_brackets(_read_argument(tokens))}/{_add_brackets(_read_argument(tokens))}"
        )
        next_token = next((token for token in tokens if token.strip() not in ("", r"\,")), "")
        is_factor = re.match(
            r"[\w(\[]|\\(?!right|q?quad|end|[lg]e$|approx|propto)[a-zA-Z]", next_token
        )
        return f" ({fraction})" if is_factor else f" {fraction} "
    if name == "binom":
        return f"({_read_argument(tokens)} choose {_read_argument(tokens)})"
    if name == "sqrt":
        return f"√{_add_brackets(_read_argument(tokens))}"
    if name.startswith("\\"):
        return " "
    letter = name.upper().removeprefix("VAR").replace("LAMBDA", "LAMDA")  # as Unicode spells it
    try:
        return unicodedata.lookup(
            f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {letter}"
        )
    except KeyError:
        return ""  # a size, font or environment command; its argument is still converted


def _convert_next_token(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        text = ""
        while tokens and (part := _convert_next_token(tokens)) != "\0":
            text += part
        return text
    if token in _SCRIPTS:
        text, script_characters = _read_argument(tokens), _SCRIPTS[token]
        characters = text.replace(" ", "")
        if set(characters) <= set(script_characters):
            return "".join(script_characters[character] for character in characters)
        is_simple_subscript = token == "_" and re.fullmatch(r"\w+|\*", text)
        return token + (text if is_simple_subscript else _add_brackets(text))
    if token.startswith("\\"):
        return _convert_command(token[1:], tokens)
    return {"}": "\0", "&": "", "~": " "}.get(token, token)


def _convert_matrix(matrix: re.Match[str]) -> str:
    return "[" + re.sub(r"\s*\\\\", ";", matrix[1].replace("&", " ")) + "]"


def convert_tex_to_text(tex: str) -> str:
    tex = re.sub(r"(?s)\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", _convert_matrix, tex)
    text = " ".join(_convert_next_token(deque(["{", *_TOKEN.findall(tex)])).split())
    return unicodedata.normalize("NFC", re.sub(r"(?<=[(\[{]) | (?=[)\]},.])", "", text))
