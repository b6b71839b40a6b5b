"""Migrate the edits of a format 2 gradebook. No other module knows how they were ordered.

In format 2, an edit had no base, and a field's value was that of its last edit. A merge appended
the other copy's edits, and then a joining edit whose `provenance` named those still in force.

A migrated edit is identical in every copy, and has an empty base. A tombstone lists the edits that
this copy had replaced, so copies that are migrated separately can still be merged.
"""

from coursetools.files import compute_short_digest

from .field_state import compute_field_state
from .records import ADJUSTMENT, ALL_COMPONENTS, Component, Edit, Entry
from .rows import Row

_ORIGIN = "merged"


def migrate_edits(row: Row) -> list[Edit]:
    """Convert `row.edits` in place. Return them, followed by the edits to insert."""
    for edit in row.edits:
        edit.uid = edit.revision = edit.uid or compute_short_digest(
            edit.id, edit.field_name, edit.time, edit.entry.points, edit.entry.text
        )
        edit.is_tombstone = bool(edit.provenance)
    added_edits: dict[str, Edit] = {}
    for field_name in dict.fromkeys(edit.field_name for edit in row.edits):
        marked_ids = [edit.submission_id for edit in row.edits if edit.field_name == field_name]
        for submission_id in dict.fromkeys([row.student.submission_id, *marked_ids]):
            view = row.with_submission(submission_id)
            if history := view.get_applicable_edits(field_name):
                is_question = row.settings.is_question(field_name)
                is_atomic = field_name == ADJUSTMENT or (
                    is_question and not view.needs_review(field_name)
                )
                added_edits |= {edit.uid: edit for edit in _close_history(history, is_atomic)}
    return [*row.edits, *added_edits.values()]


def _close_history(history: list[Edit], is_atomic: bool) -> list[Edit]:
    """Return the edits to add to `history` so that it has the value of its last edit."""
    last = history[-1]
    revisions = {edit.revision for edit in history if not edit.is_tombstone}
    tombstones = []
    for component in ALL_COMPONENTS:
        if replaced := revisions - _find_head_revisions(history, component, is_atomic):
            tombstones.append(_derive_edit(last, replaced, (component,), is_tombstone=True))
    state = compute_field_state(history + tombstones)
    has_same_override = all(
        edit.overridden_score == last.overridden_score for edit in state.mark_heads
    )
    if has_same_override and all(
        {entry.select(component) for entry in state.entries}
        == {entry.select(component) for entry in last.entries}
        for component in ALL_COMPONENTS
    ):
        return tombstones
    # The provenance names edits of another row, or omits a mark that was confirmed after a regrade.
    return [_derive_edit(last, revisions, ALL_COMPONENTS, is_tombstone=False)]


def _find_head_revisions(history: list[Edit], component: Component, is_atomic: bool) -> set[str]:
    """Return the revisions that determined `component` by format 2's rule."""
    head_revisions: set[str] = set()
    previous_values = {Entry()}
    for edit in history:
        values = {entry if is_atomic else entry.select(component) for entry in edit.entries}
        if component in edit.provenance:
            head_revisions = set(edit.provenance[component])
        elif values != previous_values:
            head_revisions = {edit.revision}
        previous_values = values
    return head_revisions


def _derive_edit(
    last: Edit, base: set[str], components: tuple[Component, ...], *, is_tombstone: bool
) -> Edit:
    """Return an edit that replaces `base`. Its uid is equal in every copy that derives it."""
    uid = compute_short_digest(last.uid, sorted(base), components, is_tombstone)
    edit = Edit(last.student_record_id, last.submission_id, last.field_name, Entry(), _ORIGIN)
    edit.time, edit.uid, edit.revision = last.time, uid, uid
    edit.base, edit.components, edit.is_tombstone = tuple(sorted(base)), components, is_tombstone
    if not is_tombstone:
        edit.entry, edit.conflicting_entries = last.entry, last.conflicting_entries
        edit.overridden_score = last.overridden_score
    return edit
