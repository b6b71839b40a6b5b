"""The JSON for one field on the marking page: its value, any conflict, and its history."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from coursetools.grading.gradebook.records import ALL_COMPONENTS, Component, Edit, Entry
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.reports.markup import render_inline_markdown

type ViewModel = dict[str, object]

PAGE_ORIGIN = "marking page"  # the `Edit.origin` of a change made there
_MAX_HISTORY_LINES = 20
_MAX_KEYSTROKE_INTERVAL = timedelta(minutes=1)


def build_field_view(row: Row, field_name: str) -> ViewModel:
    """Return the field's value and revisions. `candidates` is empty unless it is in conflict."""
    state, is_question = row.get_state(field_name), row.settings.is_question(field_name)
    candidates = [
        {"entry": entry, "html": render_inline_markdown(str(entry)), "by": _describe_author(edit)}
        for entry, edit in (state.candidates if state.has_conflict else [])
    ]
    return {
        "entry": row.get_effective_entry(field_name),
        "base": state.revisions,
        "candidates": candidates,
        "awaits": is_question and row.is_awaiting_marks(field_name),
        "history": _list_history(row, field_name) if is_question else [],
    }


def _list_history(row: Row, field_name: str) -> list[str]:
    """Return who gave what, newest first. One marker's consecutive keystrokes are one line."""
    lines: list[Edit] = []
    for edit in row.edits:
        if edit.field_name != field_name or edit.is_tombstone:
            continue
        if lines and _is_continuation(lines[-1], edit):
            previous = lines.pop()
            if previous.components != edit.components:
                mark = edit if Component.MARK in edit.components else previous
                comment = edit if Component.COMMENT in edit.components else previous
                entry = replace(mark.entry, text=comment.entry.text)
                edit = replace(edit, entry=entry, components=ALL_COMPONENTS)
        lines.append(edit)
    return [
        f"{edit.time[:16].replace('T', ' ')} UTC, {_describe_author(edit)}: {_describe_value(edit)}"
        + ("" if row.is_applicable(edit) else ", for another version of this answer")
        for edit in reversed(lines[-_MAX_HISTORY_LINES:])
    ]


def _is_continuation(previous: Edit, edit: Edit) -> bool:
    is_same_source = all(
        (each.origin, each.author, each.copy_name, each.submission_id)
        == (PAGE_ORIGIN, edit.author, edit.copy_name, edit.submission_id)
        for each in (previous, edit)
    )
    # An edit from format 2 has no author or base, so only a change of its comment is recognized.
    is_typed_comment = not edit.author and edit.entry.has_same_mark(previous.entry)
    if not is_same_source or not (previous.revision in edit.base or is_typed_comment):
        return False
    interval = datetime.fromisoformat(edit.time) - datetime.fromisoformat(previous.time)
    return interval <= _MAX_KEYSTROKE_INTERVAL


def _describe_author(edit: Edit | None) -> str:
    if edit is None:
        return ""
    author = f"{edit.author} ({edit.origin})" if edit.author else edit.origin
    return f"{author} in {edit.copy_name}" if edit.copy_name else author


def _describe_value(edit: Edit) -> str:
    """Describe only the components that `edit` set."""
    if edit.conflicting_entries:
        return " or ".join(map(str, edit.entries))
    if Component.MARK not in edit.components:
        return f"comment {Entry(text=edit.entry.text)}" if edit.entry.text else "no comment"
    entry = edit.entry if Component.COMMENT in edit.components else replace(edit.entry, text="")
    return "no mark" if entry == Entry() else str(entry)
