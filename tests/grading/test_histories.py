"""Seeded random histories of pages, sheets and copies, compared with an independent model.

In the model, a write remembers every write that its author had seen, and a copy is a set of writes.
A field's values are those of the writes in the copy that no other write there had seen.
Set HISTORY_COUNT to run more histories.
"""

import os
import random
import shutil
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from coursetools.cli import main
from coursetools.grading import publish

from .marking_client import Tab, load_file_row
from .students import (
    edit_sheet,
    make_hw1_submission,
    read_sheet_rows,
    run_grade_command,
    save_notebook,
)

ANN = "ann.ipynb"
VALUES = {"q4": ["", "0", "1", "2", "3"], "adjustment": ["", "-1", "-2", "excused"]}
STEP_COUNT = 30


@dataclass(frozen=True, eq=False)
class Write:
    header: str
    value: str
    seen: frozenset


@dataclass
class OpenSheet:
    """A sheet that stays open in a spreadsheet program, and is saved repeatedly to one path."""

    rows: dict
    seen: set
    cells: dict = field(default_factory=dict)  # the last text that was typed, by header


def get_expected_values(writes, header):
    writes = {write for write in writes if write.header == header}
    replaced = {earlier for write in writes for earlier in write.seen}
    return {write.value for write in writes - replaced} or {""}


def get_stored_values(row, header):
    entries = row.get_state(header).entries
    return {entry.text if entry.points is None else f"{entry.points:g}" for entry in entries}


def get_cell_value(rows, header):
    return rows[ANN][header].replace("awaiting marks", "")


class History:
    """Performs each random action on three real directories and on the model."""

    def __init__(self, root, rng):
        self.root, self.rng = root, rng
        self.directories = [shutil.copytree(root / "out", root / name) for name in "abc"]
        self.writes = {directory: set() for directory in self.directories}
        self.tabs, self.sheets = {}, {}

    def merge(self, directory, source):
        """Run `merge`, which must fail if and only if the model has a conflict."""
        if any(len(get_expected_values(self.writes[directory], name)) > 1 for name in VALUES):
            with pytest.raises(SystemExit, match=r"^\D*\d conflicts?, listed above"):
                main(["merge", str(directory), str(source)])
        else:
            main(["merge", str(directory), str(source)])

    def add_write(self, directory, header, value, seen):
        write = Write(header, value, frozenset(seen))
        self.writes[directory].add(write)
        seen.add(write)

    def mark_on_page(self, directory, header):
        """Use a new tab, or one that has been open since an earlier step."""
        if (directory, header) not in self.tabs or self.rng.random() < 0.5:
            self.tabs[directory, header] = Tab(directory, ANN, header), set(self.writes[directory])
        tab, seen = self.tabs[directory, header]
        value = self.rng.choice(VALUES[header])
        if header == "q4":
            tab.save(points=float(value) if value else None)
        else:
            tab.save(value)
        self.add_write(directory, header, value, seen)

    def type_in_own_sheet(self, directory, header):
        """Type into a rewritten grades.csv. The page may change the field before the import."""
        self.merge(directory, directory)
        rows, seen = read_sheet_rows(directory), set(self.writes[directory])
        value = self.rng.choice([v for v in VALUES[header] if v != get_cell_value(rows, header)])
        edit_sheet(directory, {ANN: {header: value}})
        if self.rng.random() < 0.3:
            self.mark_on_page(directory, header)
        self.add_write(directory, header, value, seen)
        self.merge(directory, directory)

    def merge_open_sheet(self, directory, header):
        """Retype or empty one cell of one of two assistants' sheets, or none, and merge it."""
        sheet_directory = self.root / f"{directory.name}-sheet{self.rng.randrange(2)}"
        if sheet_directory not in self.sheets:
            sheet_directory.mkdir()
            self.merge(directory, directory)
            rows, seen = read_sheet_rows(directory), set(self.writes[directory])
            self.sheets[sheet_directory] = OpenSheet(rows, seen)
        sheet = self.sheets[sheet_directory]
        value = self.rng.choice(VALUES[header])
        if value != sheet.cells.get(header, get_cell_value(sheet.rows, header)):
            sheet.cells[header] = value
            written_value = get_cell_value(sheet.rows, header)
            if value and value == written_value:  # it may be an older file
                sheet.seen = {write for write in sheet.seen if write.header != header}
            self.add_write(directory, header, value, sheet.seen)
        edit_sheet(sheet_directory, {ANN: sheet.cells}, copy=sheet.rows)
        self.merge(directory, sheet_directory / "grades.csv")

    def merge_copy(self, directory, _header):
        source = self.rng.choice(self.directories)
        self.writes[directory] |= self.writes[source]
        self.merge(directory, self.rng.choice([source, source / "gradebook.sqlite"]))

    def assert_sheet_of_copy_loses_nothing(self, directory, source):
        """A sheet has only part of its copy's history, so extra conflicts are allowed."""
        self.merge(source, source)
        with suppress(SystemExit):
            main(["merge", str(directory), str(source / "grades.csv")])
        local_writes, source_writes = self.writes[directory], self.writes[source]
        for header in VALUES:
            source_values = get_expected_values(source_writes, header)
            local_values = get_expected_values(local_writes, header)
            merged_values = get_expected_values(local_writes | source_writes, header)
            actual = get_stored_values(load_file_row(directory, ANN), header)
            if len(source_values) > 1:
                assert actual == local_values
            else:
                assert merged_values <= actual <= local_values | source_values

    def delete_gradebook(self, directory, _header):
        (directory / "gradebook.sqlite").unlink()
        self.merge(directory, directory)

    def assert_matches_model(self, directory):
        row = load_file_row(directory, ANN)
        expected = {name: get_expected_values(self.writes[directory], name) for name in VALUES}
        for header, values in expected.items():
            assert get_stored_values(row, header) == values
        if any(len(values) > 1 for values in expected.values()):
            assert row.hold_reason == "conflict" or expected["adjustment"] == {"excused"}
        elif "excused" not in expected["adjustment"] and "" not in expected["q4"]:
            total = 9 + sum(float(value or 0) for [value] in expected.values())
            assert (row.hold_reason, row.total) == (None, total)


@pytest.fixture(scope="module")
def graded_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    save_notebook(make_hw1_submission("ann"), root / "in" / ANN)
    run_grade_command(root)
    edit_sheet(root / "out", {ANN: {"q5": "0", "q6": "0"}})
    run_grade_command(root)
    return root


@pytest.mark.parametrize("seed", range(int(os.environ.get("HISTORY_COUNT", "4"))))
def test_random_history_matches_the_model(graded_root, tmp_path, seed, monkeypatch):
    monkeypatch.setattr(publish, "_write_feedback_pages", lambda *_: None)  # slow, and only output
    shutil.copytree(graded_root / "out", tmp_path / "out")
    rng = random.Random(seed)
    history = History(tmp_path, rng)
    weights = {
        history.mark_on_page: 3,
        history.type_in_own_sheet: 1,
        history.merge_open_sheet: 3,
        history.merge_copy: 3,
        history.delete_gradebook: 1,
    }
    for action in rng.choices(list(weights), list(weights.values()), k=STEP_COUNT):
        directory = rng.choice(history.directories)
        action(directory, rng.choice(list(VALUES)))
        history.assert_matches_model(directory)
    history.assert_sheet_of_copy_loses_nothing(*rng.sample(history.directories, 2))
