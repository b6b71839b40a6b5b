"""Recompute what depends on the entire class: each row's submission, roster key and flags."""

import shlex
from collections import Counter, defaultdict

from coursetools.grading.autograde.outcome import Flag, StatusCode
from coursetools.grading.lms.registry import parse_lms_filename
from coursetools.grading.lms.roster import Roster

from .matching import get_submitter_id
from .records import COMMENT, Edit, Entry, Student, Submission, SubmittedFile, create_student
from .rows import Row, load_rows
from .selection import select_submission
from .store import Gradebook

CARRIED_OVER_ORIGIN = "carried over"  # the `Edit.origin` of a mark copied from another row


def reconcile_class(gradebook: Gradebook) -> list[str]:
    """Update every student after submissions were added. Return notices for the instructor."""
    notices = _select_submissions(gradebook)
    rows = load_rows(gradebook)
    for row in rows:
        row.student.flags = []
    notices += _retire_superseded_rows(gradebook, rows)
    rows = [row for row in rows if not row.student.is_retired]
    if roster := gradebook.settings.roster:
        _assign_roster_keys(gradebook, rows, roster)
        notices += _flag_mismatched_ids(rows, roster)
    _flag_duplicate_ids(rows)
    for row in rows:
        if row.submission:
            _flag_ungraded_files(row, row.submission)
            notices += _hold_for_file_choice(gradebook, row, row.submission)
        gradebook.save_record(row.student)
    return notices


def _select_submissions(gradebook: Gradebook) -> list[str]:
    """Set each student's `submission_id` and `is_retired`. Return a notice per resubmission."""
    submissions = [each for each in gradebook.load_records(Submission) if not each.is_reassigned]
    current_owners = {
        submission.file.sha256: submission.student_record_id
        for submission in submissions
        if not submission.is_withdrawn
    }
    candidates = defaultdict(list)
    for submission in submissions:
        # A file that was renamed, and is now another student's, belongs to that student only.
        owner_id = current_owners.get(submission.file.sha256, submission.student_record_id)
        if not submission.is_withdrawn or owner_id == submission.student_record_id:
            candidates[submission.student_record_id].append(submission)
    notices = []
    for student in gradebook.load_records(Student):
        person = gradebook.settings.get_person(student.roster_key)
        selected = select_submission(candidates[student.id], person)
        if selected and student.submission_id not in (None, selected.id):
            notices.append(f"resubmission: {selected.source_path!r} now counts")
        if selected is None and student.submission_id and not student.roster_key:
            student.is_retired = True
        elif selected and not selected.is_withdrawn:
            student.is_retired = False
        student.submission_id = selected.id if selected else None
        gradebook.save_record(student)
    return notices


def _get_claimed_identity(row: Row) -> str:
    """Return the roster key that `row` claims, or "ID ..." for an ID that is not on the roster."""
    if row.submission is None or (row.submission.is_chosen and row.student.roster_key):
        return row.student.roster_key
    roster, entered_id = row.settings.roster, row.entered_student_id
    if row.owner_key or not entered_id:
        return row.owner_key
    return (roster.find_key_by_id(entered_id) if roster else "") or f"ID {entered_id}"


def _retire_superseded_rows(gradebook: Gradebook, rows: list[Row]) -> list[str]:
    """Retire each row whose file was withdrawn while another row with its entered ID remains."""
    rows_by_entered_id = defaultdict(list)
    for row in rows:
        if row.entered_student_id:
            rows_by_entered_id[row.entered_student_id].append(row)
    notices = []
    for group in rows_by_entered_id.values():
        remaining_rows = [row for row in group if not _is_withdrawn_without_owner(row)]
        if not remaining_rows:
            continue
        for row in filter(_is_withdrawn_without_owner, group):
            row.student.is_retired, row.student.roster_key = True, ""
            gradebook.save_record(row.student)
            if len(remaining_rows) == 1:
                _carry_over_marks(gradebook, row, remaining_rows[0])
            notice = f"{row.file_name!r} has left the folder, and its row has left the sheet"
            if comment := row.get_entry(COMMENT).text:
                notice += f", with its comment {comment!r}"
            notices.append(notice)
    return notices


def _is_withdrawn_without_owner(row: Row) -> bool:
    return bool(row.submission and row.submission.is_withdrawn and not row.owner_key)


def _carry_over_marks(gradebook: Gradebook, source: Row, target: Row) -> None:
    """Copy marks for identical answers, but no comments: `source` may be another student's."""
    assert source.submission and target.submission
    for question in gradebook.settings.assignment.points:
        edit = source.get_latest_edit(question)
        if edit is None or edit.entry.points is None or target.get_entry(question) != Entry():
            continue
        if source.submission.has_same_answer(target.submission, question):
            mark = Entry(edit.entry.points, rubric_items=edit.entry.rubric_items)
            copied_edit = Edit(
                target.student.id, target.submission.id, question, mark, CARRIED_OVER_ORIGIN
            )
            copied_edit.overridden_score = edit.overridden_score
            gradebook.save_record(copied_edit)


def _assign_roster_keys(gradebook: Gradebook, rows: list[Row], roster: Roster) -> None:
    """Give each roster key to one row, and add a student for each key that no row claims.

    A claim by file name has priority over a claim by entered ID.
    """
    assigned_keys = set()
    for row in sorted(rows, key=lambda row: (not row.owner_key, not row.submission)):
        student, claimed_key = row.student, _get_claimed_identity(row)
        is_on_roster = claimed_key in roster.people_by_key
        is_available = is_on_roster and claimed_key not in assigned_keys
        student.roster_key = claimed_key if is_available else ""
        assigned_keys.add(student.roster_key)
        if not (student.roster_key or row.submission or row.edits):
            student.is_retired = True
        elif not is_on_roster:
            student.flags.append(Flag(StatusCode.NOT_ON_ROSTER, "It matches nobody on the roster."))
    for person in roster.people:
        if person.key not in assigned_keys:
            gradebook.save_record(create_student(gradebook.settings, person.key))


def _flag_mismatched_ids(rows: list[Row], roster: Roster) -> list[str]:
    """Flag each entered ID that is not its owner's, unless the roster has no IDs of that kind."""
    comparable_count, mismatched_rows, notices = 0, [], []
    for row in rows:
        if row.entered_student_id and row.person and row.person.ids:
            comparable_count += 1
            if not row.person.has_id(row.entered_student_id):
                mismatched_rows.append(row)
    if len(mismatched_rows) >= max(5, comparable_count / 2):
        notices.append(
            "most typed IDs are of a kind that the roster does not have, so were not compared"
        )
        mismatched_rows = [
            row for row in mismatched_rows if roster.find_key_by_id(row.entered_student_id)
        ]
    for row in mismatched_rows:
        note = "The ID typed in the notebook is not that of the student who handed it in."
        row.student.flags.append(Flag(StatusCode.ID_DISAGREES, note))
    return notices


def _flag_duplicate_ids(rows: list[Row]) -> None:
    """Flag the rows that share an entered ID or a claimed identity, and set `is_contested`."""
    entered_id_counts = Counter(row.entered_student_id for row in rows if row.entered_student_id)
    claim_counts = Counter(_get_claimed_identity(row) for row in rows if row.submission)
    submitters_by_owner = defaultdict(set)  # students with the same name have the same owner key
    for row in rows:
        if row.submission and (submitter_id := get_submitter_id(row.submission, row.settings)):
            submitters_by_owner[row.owner_key].add(submitter_id)
    for row in rows:
        claim = _get_claimed_identity(row)
        shares_claim = bool(claim) and claim_counts[claim] > 1
        is_chosen = bool(row.submission and row.submission.is_chosen)
        has_namesake = len(submitters_by_owner[row.owner_key]) > 1 and not is_chosen
        is_owner = bool(row.owner_key and row.student.roster_key) and not has_namesake
        row.student.is_contested = shares_claim and not is_owner
        if row.submission and (shares_claim or entered_id_counts[row.entered_student_id] > 1):
            flag = Flag(StatusCode.DUPLICATE_ID, "Another file has the same ID.")
            row.student.flags.insert(0, flag)


def _list_rival_notebooks(submission: Submission) -> list[SubmittedFile]:
    """Return the notebooks among `submission.other_files` that are not from an earlier attempt."""
    filename = parse_lms_filename(submission.file.name)
    return [
        file
        for file in submission.other_files
        if file.has_notebook_suffix
        and not filename.is_later_attempt_than(parse_lms_filename(file.name))
    ]


def _flag_ungraded_files(row: Row, submission: Submission) -> None:
    if _list_rival_notebooks(submission):
        note = f"Of several notebooks, {submission.file.base_name} was graded."
        row.student.flags.append(Flag(StatusCode.SEVERAL_NOTEBOOKS, note))
    filename = parse_lms_filename(submission.file.name)
    later_files = [later.file for later in row.later_submissions] + [
        file
        for file in submission.other_files
        if parse_lms_filename(file.name).is_later_attempt_than(filename)
    ]
    if later_files:
        note = f"A later file, {later_files[0].base_name}, was not the one graded."
        row.student.flags.append(Flag(StatusCode.LATER_FILE, note))


def _hold_for_file_choice(gradebook: Gradebook, row: Row, submission: Submission) -> list[str]:
    """Stop a draft from counting. Return the --choose options for a draft or for tied notebooks."""
    if submission.is_chosen:
        return []
    filename = parse_lms_filename(submission.file.name, row.settings.roster)
    notebooks = _list_rival_notebooks(submission)
    for other in row.submissions.values():  # from other downloads
        is_rival = other is not submission and other.is_runnable and not other.is_withdrawn
        if is_rival and filename.is_unordered_with(parse_lms_filename(other.file.name)):
            notebooks += [] if other.file in notebooks else [other.file]
            submission.is_tied = True
            gradebook.save_record(submission)
    options = " or ".join(
        f"--choose {shlex.quote(file.name)}" for file in [submission.file, *notebooks]
    )
    if row.person and row.person.is_draft and filename.roster_key:
        row.student.submission_id = None
        row.student.flags = [Flag(StatusCode.DRAFT, "The work was saved, but not submitted.")]
        return [
            f"{row.display_name} left a draft, which is not graded. If it has since been "
            f"submitted, give a fresh --roster; to count it anyway, add {options}"
        ]
    if submission.is_tied:
        return [
            f"{row.display_name} has several notebooks, and none is known to be the latest; "
            f"grade again with {options}"
        ]
    return []
