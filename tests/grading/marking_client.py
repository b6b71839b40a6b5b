"""Drives the marking page's HTTP interface, with the requests that its JavaScript sends."""

import secrets
import shutil

from coursetools.grading.gradebook.rows import load_rows
from coursetools.grading.gradebook.store import Gradebook
from coursetools.grading.marking.app import create_app


def copy_directory(directory, name):
    return shutil.copytree(directory, directory.with_name(name))


def find_row(gradebook, file):
    return next(row for row in load_rows(gradebook) if row.file_name == file)


def load_file_row(directory, file):
    with Gradebook(directory) as gradebook:
        return find_row(gradebook, file)


class Tab:
    """One field, open in a browser tab. It keeps the revisions that it was opened with."""

    def __init__(self, directory, file, field):
        self.client, self.field = create_app(directory, "token").test_client(), field
        row = load_file_row(directory, file)
        self.student = row.student
        if row.settings.is_question(field):
            self.view = self.client.get(f"/token/answer/{row.student.id}?question={field}").json
        else:
            rows = self.client.get("/token/students").json["rows"]
            self.view = next(r for r in rows if r["student"] == row.student.id)["fields"][field]

    def save(self, typed=None, **attributes):
        """Save the `typed` text, or some `attributes` of the entry. Raise ValueError if refused."""
        if "rubric_items" in attributes:
            attributes["items"] = attributes.pop("rubric_items")
        components = {"comment" if name == "text" else "mark" for name in attributes}
        change = {
            "revision": secrets.token_hex(8),
            "base": self.view["base"],
            "student": self.student.id,
            "submission": self.student.submission_id,
            "field": self.field,
            "after": self.view["entry"] | attributes if typed is None else typed,
            "components": sorted(components or {"mark", "comment"}),
        }
        response = self.client.post("/token/changes", json=[change])
        if response.status_code != 200:
            raise ValueError(response.json)
        [result] = response.json
        self.view |= {"entry": result["saved"], "base": [*change["base"], change["revision"]]}
        return result


def save_mark(directory, file, field, typed=None, **attributes):
    """Open a field on the marking page, and change it."""
    return Tab(directory, file, field).save(typed, **attributes)
