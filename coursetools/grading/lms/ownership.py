"""Match the file names in a download to the students on a roster."""

from pathlib import Path

from coursetools import UserError

from .adapter import ParsedFilename
from .registry import get_course_system, parse_lms_filename
from .roster import Roster, normalize_id, split_words


def find_owner_key(roster: Roster, path: str, entered_student_id: str) -> str:
    """Return the roster key that the file name `path` identifies, or "".

    A key that the course system put in `path` is returned even if it is not on `roster`. If the
    system put a `submitter_id` there, only its part of `path` is used. Otherwise `path` is searched
    for a student's name or ID, and `entered_student_id` only chooses between students who are both
    mentioned, as in "Omar, with Ann Lee".
    """
    filename = parse_lms_filename(path, roster)
    if filename.roster_key and filename.system_name == roster.system_name:
        if get_course_system(roster).is_name_mismatch(roster, filename):
            return f"not {filename.roster_key}"  # identifies the submitter, but matches no person
        return filename.roster_key
    if filename.submitter_id:
        return _find_submitter_key(roster, filename, entered_student_id)
    system_name_words = split_words(filename.student_name)
    phrases = [system_name_words, *map(split_words, path.rpartition(".")[0].split("/"))]
    named_key = roster.find_key_by_words([system_name_words]) or roster.find_key_by_words(phrases)
    author = roster.people_by_key.get(roster.find_key_by_id(entered_student_id))
    if named_key and author:
        author_words = {word for word in split_words(author.name) if len(word) > 2}
        if any(author_words.intersection(words) for words in phrases):
            return author.key
    return named_key


def _find_submitter_key(roster: Roster, filename: ParsedFilename, entered_student_id: str) -> str:
    """Return the key of the only person with the user name or full name in `filename`, or ""."""
    for user_name in filename.user_names:
        key = roster.find_key_by_id(user_name)
        # If "ann_lee" is not on the roster, that student's file is not "lee"'s.
        if key or normalize_id(user_name) == normalize_id(entered_student_id):
            return key
    return roster.find_key_by_full_name(filename.student_name)


def validate_download(roster: Roster, paths: list[str], download_path: Path) -> list[str]:
    """Check that the files at `paths` belong to `roster`, and return any warnings.

    Raise UserError if `download_path` is from another assignment or from a group assignment.
    """
    system = get_course_system(roster)
    parsed_paths = (parse_lms_filename(path, roster) for path in paths)
    filenames = [name for name in parsed_paths if name.system_name == system.name]
    filenames_by_key = {name.roster_key: name for name in filenames}
    keys = filenames_by_key.keys() - {""}
    groups = [name for name in filenames_by_key.values() if system.is_group_file(roster, name)]
    if groups and system.detects_groups_exactly:
        raise UserError(
            f"{download_path} is from a group assignment, since {groups[0].student_name!r} is a "
            "group. Those are not supported, as each student has their own data. Without "
            "--roster, and into a new --out, each group gets a row"
        )
    mismatched_keys = {
        name.roster_key for name in filenames if system.is_name_mismatch(roster, name)
    }
    if len(mismatched_keys) > 1 or (len(keys) > 2 and keys.isdisjoint(roster.people_by_key)):
        raise UserError(
            f"the students in {download_path} are not those of the roster; download "
            f"{system.name}'s list for this course and this assignment, and give it as --roster"
        )
    if 2 * len(groups) <= len(keys):
        return []
    return [
        f"this looks like a group assignment, since {groups[0].student_name!r} is not its "
        "student's name. Those are not supported: each file counts for one member, and the rest "
        "have no submission"
    ]
