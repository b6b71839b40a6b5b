r"""Regular expressions for the ways to type a symbol: kappa0, kappa_0, κ₀, \kappa_{0} or k0.

The patterns are for typed_algebra/tokenizer.js. By then, normalizer.js has replaced ȳ with ybar,
and ₀ with _0 and ``_NAME_BOUNDARY``.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from coursetools.algebra.syntax_tree import Node


class _Accent(NamedTuple):
    pattern: str
    combining_character: str


_NAME_BOUNDARY = "\u200b"
_ABBREVIATIONS = {
    "alpha": ["a"], "beta": ["b"], "delta": ["d"], "Delta": ["D"], "epsilon": ["eps"],
    "kappa": ["k", "kap", "kapa"], "lambda": ["l", "lam", "lamb", "lamda", "lmbda", "lambda_"],
    "mu": ["u", "mew"], "nu": ["v", "df"],
    "omega": ["w"], "sigma": ["sig"], "tau": ["t"], "n": ["N"],
    "ell": ["l"], "theta": ["th"], "S": ["SS"], "Sigma": ["∑", "Sig", "S"],
}  # fmt: skip
# These need a subscript, since a bare s would be the sample standard deviation.
_SUBSCRIPTED_ABBREVIATIONS = {"mu": ["m"], "sigma": ["s"]}
_ACCENTS = {
    "bar": _Accent("bar|Bar|BAR|overline|mean|Mean|MEAN|avg", "\u0304"),
    "tilde": _Accent("(?:wide)?tilde?|Tilde|TILDE|twiddle|~|new|pred|next", "\u0303"),
    "hat": _Accent("(?:wide)?hat|Hat|HAT", "\u0302"),
}
_UNICODE_SUBSCRIPTS = dict(zip("0123nij", "₀₁₂₃ₙᵢⱼ", strict=True))
_SQUARE_SUFFIX = "(?:2|[_. ]?[sS]q(?:uared?|r?d|r)?(?!r?t))"


def _strip_tex(tex: str) -> str:
    return re.sub(r"\\(var|text|mathrm)?|[{}]", "", tex)


def _convert_to_unicode(tex: str) -> str:
    r"""Return κ for ``\kappa``. Anything but a letter's command only loses its markup."""
    if not tex.startswith("\\") or "{" in tex:
        return _strip_tex(tex)
    name = _strip_tex(tex).upper()
    if name == "ELL":
        return "ℓ"
    case = "CAPITAL" if tex[1].isupper() else "SMALL"
    return unicodedata.lookup(f"GREEK {case} LETTER {name.replace('LAMBDA', 'LAMDA')}")


class SymbolSpelling(NamedTuple):
    """The parts of a symbol. In its methods, ``symbols`` is all of the question's symbols."""

    letter: str  # κ
    letter_name: str  # kappa
    accent: str  # a key of _ACCENTS, or ""
    superscript: str  # a prime or a label, and not an exponent
    subscript: str
    is_squared: bool  # it is declared as its square, as σ² is
    is_family: bool

    @classmethod
    def from_node(cls, symbol: Node, *, is_squared: bool, is_family: bool) -> SymbolSpelling:
        base, subscript = symbol.parts
        accent, _, unaccented = base.rpartition(" ")
        letter = re.split(r"['^]", unaccented)[0]
        return cls(
            letter=_convert_to_unicode(letter),
            letter_name=_strip_tex(letter),
            accent=_strip_tex(accent),
            superscript=_strip_tex(unaccented.removeprefix(letter)).lstrip("^"),
            subscript="".join(map(_convert_to_unicode, subscript)),
            is_squared=is_squared,
            is_family=is_family,
        )

    @property
    def display_base(self) -> str:
        """All but the subscript, in Unicode. MathML's own accents need a mathematics font."""
        accent = _ACCENTS[self.accent].combining_character if self.accent else ""
        return unicodedata.normalize("NFC", self.letter + accent + self.superscript)

    @property
    def button_text(self) -> str:
        """The text that its keypad button shows and inserts."""
        text = self.display_base
        if self.subscript:
            text += _UNICODE_SUBSCRIPTS.get(self.subscript, f"_{self.subscript}")
        return f"{text}²" if self.is_squared else text

    def _can_omit_subscript(self) -> bool:
        """Return whether it is a subscripted Greek letter. A bare Latin one is too ambiguous."""
        return bool(self.subscript) and not self.accent and self.letter != self.letter_name

    def _list_aliases(self) -> list[str]:
        """Return the abbreviations of the letter's name, and its variants in other cases."""
        name = self.letter_name
        aliases = list(_ABBREVIATIONS.get(name, []))
        if self.subscript:
            aliases += _SUBSCRIPTED_ABBREVIATIONS.get(name, [])
            aliases += [alias.upper() for alias in aliases if alias != "s"]
        if len(name) > 1 or self.accent:
            aliases += [f"var{name}", name.capitalize(), name.upper(), name.lower()]
        elif name != "s":  # S would be a sum of squares
            aliases.append(name.upper())
        return aliases

    def build_letter_pattern(self, symbols: Sequence[SymbolSpelling]) -> str:
        """Return the pattern for the symbol without its accent and subscript."""
        reserved_names = {symbol.letter_name for symbol in symbols}
        aliases = [alias for alias in self._list_aliases() if alias not in reserved_names]
        alternatives = [self.letter, self.letter_name, *aliases]
        alternatives.sort(key=len, reverse=True)  # the first alternative that matches is used
        pattern = f"(?:{'|'.join(dict.fromkeys(alternatives))})"
        if self.superscript:
            pattern += rf"\^?\{{?{re.escape(self.superscript)}\}}?"
        return pattern

    def _build_subscript_pattern(self) -> str:
        if not self.subscript:
            return ""
        if self.is_family:
            text = f"{self.subscript[:-1]},?[ijk]"
        else:
            mistyped = self.subscript.lower().replace("0", "o")
            forms = dict.fromkeys([self.subscript, mistyped, self.subscript.upper()])
            text = f"(?:{'|'.join(map(re.escape, forms))})"
        index = rf"|\({text}\)" if self.is_family or self.subscript.isdigit() else ""  # MATLAB
        return rf"(?:[_. ]?{text}{_NAME_BOUNDARY}?|_ ?[{{(] ?{text} ?[}})]|\[{text}\]{index})"

    def build_patterns(self, symbols: Sequence[SymbolSpelling]) -> list[str]:
        """Return the symbol's pattern and, except for a family, its square's, as in sigma2."""
        base, subscript = self.build_letter_pattern(symbols), self._build_subscript_pattern()
        if self.accent:
            accent = f"(?:{_ACCENTS[self.accent].pattern})"
            accent_call = rf"{accent} ?[{{(] ?\\?{base}"
            forms = [
                f"{base}[_. -]?{accent}{subscript}",  # ybar_A
                f"{base}{subscript}[_. ]?{accent}",  # y_A_bar
                rf"{accent}(?: of )?[ _\\]*{base}{subscript}",  # \bar y_A
                f"{accent_call}(?:[}})]{subscript}|{subscript}[}})])",  # bar(y)_A or bar(y_A)
            ]
        else:
            forms = [base + subscript]
        same_letter_count = sum(
            symbol.letter == self.letter and not symbol.accent for symbol in symbols
        )
        if self.is_family and same_letter_count == 1:
            forms.append(rf"{base}(?!\w)")  # as in sum(y)
        elif same_letter_count == 1 and self._can_omit_subscript():
            forms.append(rf"(?:{self.letter}|{self.letter_name})(?![_\d])")  # tau for τ₀
        if self.is_family:
            return ["|".join(forms)]  # y2 would be a member, and not a square
        # In "x minus mu squared", the parser decides what is squared.
        square_forms = [f"(?:{'|'.join(forms)})(?! ){_SQUARE_SUFFIX}"]
        if self.is_squared:
            suffix = f"_?{_SQUARE_SUFFIX}"
            square_forms.append(f"{base}(?:{subscript}{suffix}|{suffix}{subscript})")
        if self.letter == "σ":
            square_forms.append(rf"var(?:iance)?{subscript}(?![(\[])")
        s_letters = [symbol.letter for symbol in symbols if symbol.letter in ("σ", "s")]
        if s_letters == [self.letter]:
            square_forms.append("s2")
        return ["|".join(forms), "|".join(square_forms)]
