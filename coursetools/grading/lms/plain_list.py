"""The adapter for a class list that a person typed: IDs and names, with or without a header."""

import re
from itertools import takewhile
from typing import override

from .adapter import CourseSystem, FinalGrade, GradeItem, GradeUpload
from .roster import (
    EMAIL_HEADER,
    ID_HEADER,
    NAME_HEADER,
    Person,
    Roster,
    build_person,
    find_columns,
    normalize_id,
)
from .tables import Table, count_filled_cells, format_number

# A spreadsheet's last line, such as "Total: 25 students".
_SUMMARY_ROW = re.compile(r"(?i)(grand |class )?(totals?|average)\b([\W\d]|students|enrolled)*")


class PlainList(CourseSystem):
    name = "a plain list"

    @override
    def parse_filename(self, path: str) -> None:
        return None

    @override
    def parse_roster(self, header: list[str], body: Table) -> Roster:
        has_known_header = bool(header)
        while body and _SUMMARY_ROW.fullmatch(" ".join(body[-1]).strip()):
            body = body[:-1]
        if not has_known_header:
            header, body = _infer_header(body)
        all_columns = range(len(body[0]) if body else 0)
        id_columns = _find_id_columns(header, body, all_columns)
        name_columns = find_columns(header, NAME_HEADER)
        if not name_columns and not has_known_header:
            name_columns = list(all_columns)
        name_columns = [index for index in name_columns if index not in id_columns]
        people = [build_person("", row, name_columns, id_columns) for row in body]
        _require_ids(people)
        for person in people:
            person.key = normalize_id(person.ids[0])
        return Roster(self.name, header, people)

    @override
    def build_upload(
        self, roster: Roster, item: GradeItem, grades: list[FinalGrade]
    ) -> GradeUpload:
        """Write the list's own columns, or `id` and `name`, followed by the total and maximum."""
        table = [[*(roster.header or ["id", "name"]), item.name, "out_of"]]
        for grade in grades:
            if roster.header and grade.person:
                identity = grade.person.cells
            else:
                identity = [grade.student_id, grade.person.name if grade.person else ""]
            table.append([*identity, format_number(grade.total), format_number(item.max_points)])
        return GradeUpload(table)

    @override
    def get_feedback_path(self, grade: FinalGrade) -> str:
        return grade.feedback_page_name


def _infer_header(rows: Table) -> tuple[list[str], Table]:
    """Split `rows`, in which no header was recognized, into a header (or []) and a body."""
    if all(count_filled_cells(row) == 1 for row in rows):  # "ab12 Ann Lee"
        lines = [next(filter(None, row)) for row in rows]
        rows = [[*line.split(maxsplit=1), ""][:2] for line in lines]
    rows = [row for row in rows if not row[0].startswith("#")]
    title_rows = list(takewhile(lambda row: count_filled_cells(row) == 1, rows[:-1]))
    for start in (0, len(title_rows)):
        if _starts_with_header(rows[start:]):
            return rows[start], rows[start + 1 :]
    return [], rows


def _starts_with_header(rows: Table) -> bool:
    """Return whether the first row is unlike the others. Raise ValueError if that is ambiguous."""
    if len(rows) < 2 or re.search(r"[\d@]", "".join(rows[0])):
        return False
    outliers_above_ids = _find_first_row_outliers(rows, r"\S*[\d@]\S*")
    if any(not cell.islower() for cell in outliers_above_ids):
        return True
    if (
        outliers_above_ids
        or _find_first_row_outliers(rows, r"[a-z._-]+")  # above user names
        or _find_first_row_outliers(rows, r".+ .+")  # above full names
        or _starts_with_header(rows[1:20])
    ):
        raise ValueError(
            f"cannot tell whether {' '.join(rows[0])!r} is a student or the headings; "
            "start the list with a row of headings, and call the column of IDs ID"
        )
    return False


def _find_first_row_outliers(rows: Table, pattern: str) -> list[str]:
    """Return the first row's cells that do not match `pattern`, though all cells below them do."""
    return [
        first
        for first, *below in zip(*rows, strict=True)
        if first
        and not re.fullmatch(pattern, first)
        and all(re.fullmatch(pattern, cell) for cell in below)
    ]


def _find_id_columns(header: list[str], body: Table, all_columns: range) -> list[int]:
    """Return the ID columns, best first, by `header` or else by the contents of `body`."""
    indices = find_columns(header, ID_HEADER) + find_columns(header, EMAIL_HEADER)
    if not indices and body:
        single_word = [i for i in all_columns if all(re.fullmatch(r"\S+", row[i]) for row in body)]
        id_like = [i for i in single_word if all(re.search(r"[\d@]", row[i]) for row in body)]
        indices = id_like or single_word
        others_are_emails = all("@" in body[0][index] for index in indices[1:])
        if not (indices and others_are_emails):
            raise ValueError("cannot tell which column has the IDs; give it the heading ID")
    # A column that only numbers the rows is the ID only if there is no other.
    row_numbers = [str(number) for number in range(1, len(body) + 1)]
    return sorted(indices, key=lambda index: [row[index] for row in body] == row_numbers)


def _require_ids(people: list[Person]) -> None:
    """Raise ValueError that lists the rows without an ID.

    Text such as "Section A" is not an ID if no named student's ID contains a space.
    """
    named_ids = [person.ids[0] for person in people if person.name and person.ids]
    allows_spaces = not named_ids or any(" " in student_id for student_id in named_ids)
    invalid_rows = [
        repr(" ".join(filter(None, person.cells)))
        for person in people
        if not person.ids or (" " in person.ids[0] and not allows_spaces)
    ]
    if invalid_rows:
        raise ValueError(
            f"{', '.join(invalid_rows[:20])}: no ID. Give each row one, or delete the row"
        )
