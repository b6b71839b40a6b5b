"""The key of a multiple-choice question."""

import re
from dataclasses import dataclass, field

# A letter that opens the answer or a clause of it, as in "b) …", "(b) …", "b. …" or "b - …".
_OPTION_LABEL = re.compile(r"(?:^|[,;\n]|\b(?:and|or)\b) *[(\[]?([a-z])(?:[)\]]|[.:]\s| +[-–—] |$)")


@dataclass(frozen=True)
class Choice:
    """The key of a multiple-choice question.

    Parameters
    ----------
    right : str
        The right option, as ``"b"``, or several, as ``"a, c"``.
    hints : dict, optional
        Maps a wrong choice to the sentence that is printed for it.

    Raises
    ------
    ValueError
        If ``right`` or a key of ``hints`` names no option.
    """

    right: str
    hints: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for option in [self.right, *self.hints]:
            if not self.parse_options(option):
                raise ValueError(f'name a choice by its letters, as "b" or "a, c", not {option!r}')

    @staticmethod
    def parse_options(answer: object) -> set[str]:
        """Return the options that ``answer`` names, ignoring case, order and the options' text.

        >>> from bayeslib.feedback import Choice
        >>> sorted(Choice.parse_options("(B) and d.")), sorted(Choice.parse_options(["d", "b"]))
        (['b', 'd'], ['b', 'd'])
        >>> Choice.parse_options("b) a little more than half")
        {'b'}
        >>> Choice.parse_options("a little more than half")
        set()
        """
        parts = answer if isinstance(answer, list | tuple | set | frozenset) else [answer]
        text = re.sub(r"\boptions?\b", "", "\n".join(map(str, parts)).casefold()).strip()
        words = set(re.findall(r"[^\W_]+", text)) - {"and"}
        if len(words) == 1 and re.fullmatch("[a-h]+", letters := "".join(words)):
            return set(letters)  # as in "ac"
        are_single_characters = all(len(word) == 1 for word in words)
        are_all_letters_or_all_digits = len({word.isdecimal() for word in words}) == 1
        if are_single_characters and are_all_letters_or_all_digits:
            return words
        return set(_OPTION_LABEL.findall(text)) if _OPTION_LABEL.match(text) else set()
