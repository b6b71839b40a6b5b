"""Read a roster file with whichever adapter recognizes it."""

import re
from pathlib import Path

from coursetools import UserError

from . import tables
from .registry import list_roster_systems
from .roster import EMAIL_HEADER, ID_HEADER, NAME_HEADER, Person, Roster, find_columns
from .tables import Table

MAX_ROSTER_ROWS = 10_000  # not blank, including the header
_MAX_HEADER_SEARCH_ROWS = 20
_SCIENTIFIC_NOTATION = re.compile(r"\d[.,]\d+e\+\d+|\d+e\+\d+", re.IGNORECASE)


def read_roster(path: Path) -> Roster:
    """Read the CSV or Excel roster at `path`. Raise UserError if it is ambiguous or invalid."""
    table, delimiter = tables.read_table(path, MAX_ROSTER_ROWS)
    nonblank_rows = [row for row in filter(any, table) if tables.normalize_header("".join(row))]
    rows = [[_normalize_cell(cell) for cell in row] for row in nonblank_rows]
    try:
        header, body = _split_header(rows)
        attempts = (system.parse_roster(header, body) for system in list_roster_systems())
        roster = next(filter(None, attempts))
        roster.people = _deduplicate_people(roster.people)
    except ValueError as error:
        location = f"{path}, first sheet" if path.suffix.casefold() == ".xlsx" else path
        raise UserError(f"{location}: {error}") from None
    roster.delimiter = delimiter
    return roster


def _normalize_cell(cell: str) -> str:
    text = tables.unescape_from_excel(cell).replace("\N{NO-BREAK SPACE}", " ")
    # pandas writes the ID 1001 as 1001.0 if its column has a missing value.
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def _split_header(rows: Table) -> tuple[list[str], Table]:
    """Return the header, which may follow a title or be absent (empty), and the rows below it."""
    max_filled_count = max(map(tables.count_filled_cells, rows), default=0)
    for index, row in enumerate(rows[:_MAX_HEADER_SEARCH_ROWS]):
        rows_below = rows[index + 1 :]
        has_known_header = any(
            find_columns(row, pattern) for pattern in (ID_HEADER, NAME_HEADER, EMAIL_HEADER)
        )
        precedes_body = any(
            system.is_roster_body(rows_below) and not system.is_roster_body([row])
            for system in list_roster_systems()
        )
        is_title = tables.count_filled_cells(row) < min(2, max_filled_count)
        if (has_known_header or precedes_body) and not is_title:
            return row, [other for other in rows_below if other != row]
    return [], rows


def _deduplicate_people(people: list[Person]) -> list[Person]:
    """Drop repeated rows. Raise ValueError for a rounded or shared key, or for an empty list."""
    people_by_key: dict[str, Person] = {}
    for person in people:
        if _SCIENTIFIC_NOTATION.fullmatch(person.key):
            raise ValueError(f"Excel has rounded the ID {person.key}; download the list again")
        first = people_by_key.setdefault(person.key, person)
        if first.name != person.name:
            raise ValueError(f"{first.name!r} and {person.name!r} both have the ID {person.key}")
    if not people_by_key:
        raise ValueError("there are no students in it")
    return list(people_by_key.values())
