"""The conflict rule: compute a field's value from its edits, in whatever order they arrived.

An edit replaces only the revisions in its `base`, which are those that its author saw. An edit that
nothing has replaced is a head. If the heads have different values, the field is in conflict. A
field's mark and its comment are separate components, each with its own heads.
"""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from .records import Component, Edit, Entry


class Candidate(NamedTuple):
    """One value of a field, and the edit that gave it (None if the field was never edited)."""

    entry: Entry
    edit: Edit | None


@dataclass(frozen=True)
class FieldState:
    """The heads of each component, and the values that they give. Several are a conflict."""

    mark_heads: list[Edit]
    comment_heads: list[Edit]
    candidates: list[Candidate]

    @property
    def entries(self) -> list[Entry]:
        return [candidate.entry for candidate in self.candidates]

    @property
    def has_conflict(self) -> bool:
        return len(self.candidates) > 1

    @property
    def revisions(self) -> list[str]:
        """The `Edit.base` of an edit whose author sees this state."""
        return sorted({edit.revision for edit in self.mark_heads + self.comment_heads})


_UNEDITED_STATE = FieldState([], [], [Candidate(Entry(), None)])


def compute_field_state(edits: list[Edit]) -> FieldState:
    """Return the state that one field's `edits` give. Their order only sorts the candidates."""
    if not edits:
        return _UNEDITED_STATE
    mark_heads = _find_heads(edits, Component.MARK)
    comment_heads = _find_heads(edits, Component.COMMENT)
    candidates = _pair_components(_list_values(mark_heads), _list_values(comment_heads))
    return FieldState(mark_heads, comment_heads, _deduplicate(candidates))


def _find_heads(edits: list[Edit], component: Component) -> list[Edit]:
    edits = [edit for edit in edits if component in edit.components]
    replaced_revisions = {*edit.base for edit in edits}
    writes = [edit for edit in edits if not edit.is_tombstone]
    if heads := [edit for edit in writes if edit.revision not in replaced_revisions]:
        return heads
    # The tombstones of two format 2 copies can cancel each other's heads. Discard no value then.
    has_value = any(entry.select(component) != Entry() for edit in writes for entry in edit.entries)
    return writes if has_value else []


def _list_values(heads: list[Edit]) -> list[Candidate]:
    values = [Candidate(entry, edit) for edit in heads for entry in edit.entries]
    return values or _UNEDITED_STATE.candidates


def _pair_components(marks: list[Candidate], comments: list[Candidate]) -> list[Candidate]:
    """Return each of `marks` with its comment. Every one of `comments` is in the result."""
    if all(a.entry.has_compatible_mark(b.entry) for a in marks for b in marks):
        mark = max(marks, key=lambda candidate: bool(candidate.entry.rubric_items))
        return [
            Candidate(replace(mark.entry, text=comment.entry.text), comment.edit or mark.edit)
            for comment in comments
        ]
    unattached_texts = [
        comment.entry.text
        for comment in comments
        if not any(_is_comment_on(comment, mark) for mark in marks)
    ]
    candidates = []
    for mark in marks:
        texts = [comment.entry.text for comment in comments if _is_comment_on(comment, mark)]
        candidates += [
            Candidate(replace(mark.entry, text=text), mark.edit)
            for text in texts + unattached_texts or [mark.entry.text]
        ]
    return candidates


def _is_comment_on(comment: Candidate, mark: Candidate) -> bool:
    """Return whether the author of either one saw the other."""
    if comment.edit and mark.edit and mark.edit.revision in comment.edit.base:
        return True
    return comment.entry.text == mark.entry.text or comment.entry.has_same_mark(mark.entry)


def _deduplicate(candidates: list[Candidate]) -> list[Candidate]:
    """Drop repeated values. Of two compatible marks, keep the one with rubric items."""
    distinct: list[Candidate] = []
    for candidate in candidates:
        for index, (entry, _) in enumerate(distinct):
            if entry.text == candidate.entry.text and entry.has_compatible_mark(candidate.entry):
                if candidate.entry.rubric_items and not entry.rubric_items:
                    distinct[index] = candidate
                break
        else:
            distinct.append(candidate)
    return distinct
