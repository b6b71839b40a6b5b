"""The ``export`` command: write the grades and the feedback for uploading."""

from dataclasses import replace
from pathlib import Path

from coursetools import print_status

from .gradebook.store import Gradebook
from .lms.registry import get_course_system
from .output_directory import open_output_directory
from .publish import publish_reports
from .reports.upload import write_upload
from .reports.upload_directory import replace_upload_files


def export_grades(output_directory: Path, upload_directory: Path, column_name: str | None) -> str:
    """Write the final grades in `output_directory` to `upload_directory`, and print the warnings.

    `column_name` selects the assignment's column in the roster, and is saved for later commands.
    Return a summary and the steps for uploading. Raise UserError if no grade is final, or the
    roster has no valid maximum. After any failure, `upload_directory` has nothing to upload.
    """
    with (
        replace_upload_files(upload_directory),
        open_output_directory(output_directory) as gradebook,
    ):
        rows = publish_reports(gradebook)
        if column_name:
            _save_upload_column(gradebook, column_name)
        warnings, instructions = write_upload(gradebook, rows, upload_directory)
    print_status(*warnings)
    return "\n".join(instructions)


def _save_upload_column(gradebook: Gradebook, column_name: str) -> None:
    """Save `column_name` if the course system uses it. Raise UserError if it is invalid."""
    settings = gradebook.settings
    if roster := settings.roster:
        item = replace(settings.grade_item, column_name=column_name)
        if get_course_system(roster).accepts_column(roster, item):
            settings.upload_column = column_name
            gradebook.save_settings(settings)
