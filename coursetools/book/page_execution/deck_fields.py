"""The code in a deck: ``{numbers}`` blocks, and ``{{ value:format }}`` fields."""

import re

from msgspec import Struct

from coursetools import UserError

_BLOCK = re.compile(r"(?ms)^```\{numbers\}\n(.*?)^```$")
_FIELD = re.compile(r"\{\{ (.+?) \}\}")
_FIELD_WITHOUT_SPACES = re.compile(r"\{\{([^{}\\]+)\}\}")


class DeckProgram(Struct):
    blocks: list[str]
    fields: list[str]


def extract_deck_program(text: str) -> DeckProgram:
    return DeckProgram(_BLOCK.findall(text), _FIELD.findall(_BLOCK.sub("", text)))


def fill_deck_fields(text: str, values: list[str]) -> str:
    """Return ``text`` without its blocks, and with ``values`` in place of its fields.

    Raise `UserError` for a field that lacks the spaces inside its braces.
    """
    remaining_values = iter(values)
    text = _FIELD.sub(lambda _: next(remaining_values), _BLOCK.sub("", text))
    if match := _FIELD_WITHOUT_SPACES.search(text):
        raise UserError(f"{match[0]} needs its spaces, as in {{{{ {match[1].strip()} }}}}")
    return text
