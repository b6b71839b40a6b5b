"""A cursor over token texts, for the parser."""

from collections.abc import Sequence

from .errors import ParseError


class TokenStream:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = list(texts)
        self._position = 0

    def peek_token(self, offset: int = 0) -> str:
        """Return the token ``offset`` past the next one without consuming it, or "" at the end."""
        index = self._position + offset
        return self._texts[index] if index < len(self._texts) else ""

    def peek_text(self, token_count: int) -> str:
        """Return the next ``token_count`` tokens, joined, without consuming them."""
        return "".join(self._texts[self._position : self._position + token_count])

    def consume_token(self) -> str:
        """Consume and return the next token. Raise ParseError at the end."""
        text = self.peek_token()
        if not text:
            raise ParseError(f"the formula ends unexpectedly, after {' '.join(self._texts)!r}")
        self._position += 1
        return text

    def accept_token(self, text: str) -> bool:
        """Consume the next token if it is ``text``, and return whether it was."""
        if self.peek_token() != text:
            return False
        self._position += 1
        return True

    def expect_token(self, text: str) -> None:
        """Consume the next token. Raise ParseError unless it is ``text``."""
        if not self.accept_token(text):
            raise ParseError(f"{text} was expected, not {self.peek_token() or 'the end'}")

    def consume_group(self) -> list[str]:
        """Consume a TeX argument: the contents of the next braces, or else one token."""
        if not self.accept_token("{"):
            return [self.consume_token()]
        start, depth = self._position, 1
        while depth:
            depth += {"{": 1, "}": -1}.get(self.consume_token(), 0)
        return self._texts[start : self._position - 1]
