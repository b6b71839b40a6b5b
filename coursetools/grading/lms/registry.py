"""The supported course systems. No other module imports an adapter."""

from operator import itemgetter

from coursetools import UserError

from . import blackboard, brightspace, canvas, moodle, plain_list
from .adapter import CourseSystem, FilenameParser, ParsedFilename
from .roster import Roster

# A roster is offered to each adapter in this order. `PlainList` accepts any table, so it is last.
COURSE_SYSTEMS: list[FilenameParser] = [
    blackboard.Blackboard(),
    brightspace.Brightspace(),
    canvas.Canvas(),
    moodle.Moodle(),
    plain_list.PlainList(),
]

EMPTY_ROSTER = Roster(plain_list.PlainList.name, header=[], people=[])
"""Stands in for the roster of a class that was graded without one."""


def list_roster_systems() -> list[CourseSystem]:
    """Return the adapters that read a roster and write an upload."""
    return [system for system in COURSE_SYSTEMS if isinstance(system, CourseSystem)]


def get_course_system(roster: Roster) -> CourseSystem:
    """Return the adapter that parsed `roster`. Raise UserError if it is not registered."""
    for system in list_roster_systems():
        if system.name == roster.system_name:
            return system
    raise UserError(
        f"the roster is from {roster.system_name!r}, which this version of the course does not "
        "support; update it"
    )


def parse_lms_filename(path: str, roster: Roster | None = None) -> ParsedFilename:
    """Return what a course system encoded in `path`, or an empty result if none named it.

    Students choose the end of a path, which may resemble another system's names. So prefer the
    system of `roster`, then the highest `filename_priority`, then the match that ends first.
    """
    candidates = []
    for system in COURSE_SYSTEMS:
        if filename := system.parse_filename(path):
            is_roster_system = roster is not None and roster.system_name == system.name
            end_index = path.find(filename.path_component) + len(filename.path_component)
            candidates.append(((is_roster_system, system.filename_priority, -end_index), filename))
    return max(candidates, key=itemgetter(0))[1] if candidates else ParsedFilename()
