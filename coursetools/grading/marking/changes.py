"""Turn changes from the marking page into edits.

`field(name=...)` gives the JSON key that the page's JavaScript uses.
"""

import getpass
from typing import Annotated

from msgspec import Meta, Struct, field

from coursetools.grading.gradebook.editing import apply_edit, create_edit, validate_edit
from coursetools.grading.gradebook.records import ALL_COMPONENTS, Component, Entry
from coursetools.grading.gradebook.rows import load_row
from coursetools.grading.gradebook.store import Gradebook
from coursetools.grading.gradebook.validation import InvalidEditError, parse_entry

from .field_views import PAGE_ORIGIN, ViewModel, build_field_view


class Change(Struct):
    """A request to set `components` of one field, whose revisions the marker saw as `base`."""

    # The page chooses it, so that a retry is applied once and the next change can refer to it.
    revision: Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
    base: list[str]
    student_record_id: int = field(name="student")
    submission_id: int | None = field(name="submission")  # the one that the marker saw
    field_name: str = field(name="field")
    after: Entry | str  # a string is parsed as the sheet's cell would be
    components: Annotated[tuple[Component, ...], Meta(min_length=1)] = ALL_COMPONENTS
    # On undo, the other values of the conflict that the undone change had resolved.
    reopened_entries: list[Entry] = field(default_factory=list, name="reopens")


def apply_changes(gradebook: Gradebook, changes: list[Change]) -> list[ViewModel]:
    """Apply `changes` in one transaction, and return the resulting view of each field.

    Raise InvalidEditError, and save none, if any is invalid.
    """
    with gradebook.begin_transaction():
        return [_apply_change(gradebook, change) for change in changes]


def _apply_change(gradebook: Gradebook, change: Change) -> ViewModel:
    current_row = load_row(gradebook, change.student_record_id)
    if current_row is None or change.submission_id not in (None, *current_row.submissions):
        raise InvalidEditError(
            f"there is no submission {change.submission_id} for student {change.student_record_id}"
        )
    row, field_name = current_row.with_submission(change.submission_id), change.field_name
    entry = change.after
    if isinstance(entry, str):
        entry = parse_entry(row.settings, field_name, entry.strip())
    edit = create_edit(
        row,
        field_name,
        entry,
        base=change.base,
        origin=PAGE_ORIGIN,
        author=_get_user_name(),
        components=change.components,
    )
    edit.uid, edit.conflicting_entries = change.revision, change.reopened_entries
    validate_edit(row, edit)
    apply_edit(gradebook, row, edit)
    return build_field_view(row, field_name) | {
        "saved": edit.entry,
        "components": edit.components,
        "replaced": not current_row.is_applicable(edit),
        "total": row.total,
        "held_back": row.hold_reason or "",
    }


def _get_user_name() -> str:
    """Return the login name, or "" for an account that has none, as in some containers."""
    try:
        return getpass.getuser()
    except OSError:
        return ""
