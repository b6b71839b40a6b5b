"""The adapter for Blackboard's file names. Its roster and upload are those of a plain list."""

import re
from typing import override

from .adapter import FilenameParser, ParsedFilename

# "Title_username_attempt_2027-01-09-09-30-00", then "_original name", or ".txt" for the receipt.
_FILENAME = re.compile(r"[^_]*_(?P<submitter>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?=[_.])")


class Blackboard(FilenameParser):
    name = "Blackboard"
    filename_priority = 1

    @override
    def parse_filename(self, path: str) -> ParsedFilename | None:
        for component in path.split("/"):
            if match := _FILENAME.match(component):
                # The title and the user name may both contain underscores.
                fields = match["submitter"].split("_")
                return ParsedFilename(
                    system_name=self.name,
                    submitter_id=match["submitter"],
                    user_names=tuple("_".join(fields[start:]) for start in range(len(fields))),
                    path_component=match[0],
                    attempt_time=int(match["time"].replace("-", "")),
                )
        return None
