"""The roster record, which the gradebook stores, and the helpers that adapters build it with."""

import re
import unicodedata
from collections import defaultdict
from functools import cached_property

from msgspec import Struct, field

from bayeslib.feedback.samples import normalize_student_id

from .tables import normalize_header

# These match headers after `normalize_header`.
ID_HEADER = re.compile(
    r"(sis|student|stud|user|net|login|uni|university|campus|matriculation|integration)*"
    r"(id|sid|idnumber|number|no|nr|username|login|#)"
)
NAME_HEADER = re.compile(r"student|(student|full|first|given|fore|last|family|sur)?names?")
EMAIL_HEADER = re.compile(r"(student)?email(address)?")

_MAX_WORDS_IN_NAME = 5


class Person(Struct):
    """One student on the roster."""

    key: str  # unique within the roster
    name: str
    ids: list[str]  # the values that the student might enter as STUDENT_ID, likeliest first
    cells: list[str]  # the original row, which the upload repeats
    lateness: str = field(default="", name="late")
    is_draft: bool = field(default=False, name="draft")  # files were uploaded but not submitted

    def has_id(self, student_id: str) -> bool:
        """Return whether `student_id` is one of `ids`, after normalization."""
        return normalize_id(student_id) in map(normalize_id, self.ids)


class Roster(Struct, dict=True):
    """A class list, with enough of the original table to write an upload."""

    system_name: str = field(name="system")  # the `CourseSystem.name` of its adapter
    header: list[str]
    people: list[Person]
    delimiter: str = ","
    max_points_row: list[str] = field(default_factory=list, name="maxima")  # if the table has one

    @cached_property
    def people_by_key(self) -> dict[str, Person]:
        return {person.key: person for person in self.people}

    @cached_property
    def _keys_by_id(self) -> dict[str, set[str]]:
        index = defaultdict(set)
        for person in self.people:
            for student_id in person.ids:
                index[normalize_id(student_id)].add(person.key)
        return index

    @cached_property
    def _keys_by_spelling(self) -> dict[str, set[str]]:
        """An index of each ID and each rotation of each name, with the words concatenated."""
        index = defaultdict(set)
        for person in self.people:
            words = split_words(person.name)
            rotations = [words[start:] + words[:start] for start in range(len(words))]
            for spelling in map("".join, [*rotations, *map(split_words, person.ids)]):
                min_length = 5 if spelling.isdecimal() else 3
                if len(spelling) >= min_length:
                    index[spelling].add(person.key)
        return index

    @cached_property
    def _keys_by_full_name(self) -> dict[tuple[str, ...], set[str]]:
        """An index of the sorted words of each name, alone and together with each ID."""
        index = defaultdict(set)
        for person in self.people:
            for student_id in ["", *person.ids]:
                if words := split_filename_words(f"{person.name} {student_id}"):
                    index[tuple(sorted(words))].add(person.key)
        return index

    def find_key_by_full_name(self, name: str) -> str:
        """Return the key of the only person with exactly the words of `name`, or ""."""
        keys = self._keys_by_full_name.get(tuple(sorted(split_filename_words(name))), ())
        return next(iter(keys)) if len(keys) == 1 else ""

    def find_key_by_id(self, student_id: str) -> str:
        """Return the key of the only person with `student_id`, or ""."""
        keys = self._keys_by_id.get(normalize_id(student_id), ()) if student_id else ()
        return next(iter(keys)) if len(keys) == 1 else ""

    def find_key_by_words(self, phrases: list[list[str]]) -> str:
        """Return the key of the only person whose name or ID is spelled in `phrases`, or ""."""
        spellings = {
            "".join(words[start : start + length])
            for words in phrases
            for start in range(len(words))
            for length in range(1, _MAX_WORDS_IN_NAME + 1)
        }
        keys = {key for spelling in spellings for key in self._keys_by_spelling.get(spelling, ())}
        return keys.pop() if len(keys) == 1 else ""


def normalize_id(student_id: str) -> str:
    """Return `student_id` in a comparable form, without the leading zeros that Excel drops."""
    text = normalize_student_id(student_id)
    return text.lstrip("0") if text.isdecimal() else text


def split_words(text: str) -> list[str]:
    """Return the words of `text`, case-folded and without accents."""
    decomposed = unicodedata.normalize("NFKD", text)
    unaccented = "".join(char for char in decomposed if not unicodedata.combining(char))
    return re.findall(r"[^\W_]+", unaccented.casefold())


def split_filename_words(name: str) -> set[str]:
    """Return the words of `name`, without the characters that systems strip from file names."""
    return set(split_words(re.sub(r"""['’"&<>`|:\\/]""", "", name)))


def find_columns(header: list[str], pattern: re.Pattern[str]) -> list[int]:
    """Return the indices of the cells of `header` that match `pattern` after normalization."""
    return [index for index, cell in enumerate(header) if pattern.fullmatch(normalize_header(cell))]


def build_person(
    key: str, row: list[str], name_columns: list[int], id_columns: list[int]
) -> Person:
    """Build a `Person` from `row`. An email address in any column is an ID, as is its user name."""
    emails = [cell for cell in row if re.fullmatch(r"[^@\s]+@[^@\s]+", cell)]
    ids = [row[index] for index in id_columns if row[index]]
    ids += [*emails, *(email.partition("@")[0] for email in emails)]
    name = " ".join(row[index] for index in name_columns if row[index])
    return Person(key, name, list(dict.fromkeys(ids)), row)
