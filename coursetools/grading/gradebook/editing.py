"""The write path for marks: `create_edit`, `validate_edit`, then `apply_edit`.

No edit is rejected for having a stale base. It is stored, and `field_state` reports the conflict.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from .records import ALL_COMPONENTS, Component, Edit, Entry
from .rows import Row
from .store import Gradebook
from .validation import InvalidEditError, validate_entry


def create_edit(
    row: Row,
    field_name: str,
    entry: Entry,
    *,
    base: Sequence[str],
    origin: str,
    author: str = "",
    components: tuple[Component, ...] = ALL_COMPONENTS,
) -> Edit:
    """Return an unsaved edit that sets `components` of a field of `row` to those of `entry`.

    `base` has the revisions that `author` saw. If they were in conflict, a mark also selects the
    comment of the value with the same points, or else the first comment.
    """
    if Component.COMMENT not in components:
        seen = row.at_revisions(field_name, base).get_state(field_name)
        chosen = next((each for each in seen.entries if each.points == entry.points), None)
        entry = replace(entry, text=(chosen or seen.entries[0]).text)
        if seen.has_conflict:
            components = ALL_COMPONENTS
    edit = Edit(row.student.id, row.student.submission_id, field_name, entry, origin)
    edit.author, edit.base = author, tuple(base)
    edit.components = ALL_COMPONENTS if row.is_atomic_field(field_name) else components
    if not row.needs_review(field_name):
        edit.overridden_score = row.get_automatic_score(field_name).points
    return edit


def validate_edit(row: Row, edit: Edit) -> None:
    """Raise InvalidEditError if `edit` is not allowed in `row`."""
    for entry in edit.entries:
        validate_entry(row.settings, edit.field_name, entry)
    is_new_override = edit.overridden_score is not None and not (
        edit.entry.points is None
        or edit.conflicting_entries
        or row.is_manually_marked(edit.field_name)
    )
    if is_new_override and not edit.entry.text.strip():
        raise InvalidEditError(
            "to overrule an automatic score, first write a comment that says why on the marking "
            "page; or use adjustment"
        )


def apply_edit(gradebook: Gradebook, row: Row, edit: Edit) -> bool:
    """Append `edit` to `row`, within a transaction. Return False if `row` already has it."""
    if edit.uid and any(stored.uid == edit.uid for stored in row.edits):
        return False
    row.edits.append(gradebook.save_record(edit))
    return True
