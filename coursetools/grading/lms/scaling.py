"""Convert totals to the course system's maximum. Every adapter's grades pass through here."""

import re

from coursetools import UserError

from .adapter import GradeItem
from .roster import Roster
from .tables import parse_number

_AMBIGUOUS_NUMBER = re.compile(r"[1-9][.,]\d{3}")  # "1,000" is 1 or 1000, depending on the locale


def parse_maximum(text: str, location: str, roster: Roster) -> float:
    """Return the positive number in `text`, or raise UserError that names its `location`."""
    maximum = parse_number(text)
    if not text:
        problem = "is missing"
    elif maximum is None or maximum <= 0:
        problem = f"is {text!r}, which is not a positive number"
    elif _AMBIGUOUS_NUMBER.fullmatch(text):
        problem = f"is {text!r}, which is ambiguous without two decimals"
    else:
        return maximum
    raise UserError(
        f"cannot scale the totals to {roster.system_name}'s maximum: {location} {problem}. Check "
        f"the assignment's points in {roster.system_name}, download the roster again, and give it "
        "to `grade` as --roster"
    )


class GradeScale:
    """Scales totals from `item.max_points` to the maximum in `maximum_text`.

    The constructor raises UserError, naming `location` in `roster`, if that is not a valid maximum.
    """

    def __init__(self, maximum_text: str, location: str, item: GradeItem, roster: Roster) -> None:
        self.maximum = parse_maximum(maximum_text, location, roster)
        self._item, self._system_name = item, roster.system_name
        separators = re.findall("[.,]", maximum_text)
        self._uses_decimal_comma = separators[-1] == "," if separators else roster.delimiter == ";"

    def scale_total(self, total: float) -> float:
        return round(total * (self.maximum / self._item.max_points), 2)

    def format_total(self, total: float) -> str:
        """Return the scaled `total`, with the decimal separator of the maximum or of the locale."""
        text = f"{self.scale_total(total):.2f}"
        return text.replace(".", ",") if self._uses_decimal_comma else text

    def get_warnings(self) -> list[str]:
        """Return a warning if the two maxima differ."""
        if self.maximum == self._item.max_points:
            return []
        return [
            f"{self._system_name} has this out of {self.maximum:g}, "
            f"so totals were scaled from {self._item.max_points:g}"
        ]
