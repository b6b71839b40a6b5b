"""Cell outputs with one representation each: what a sandbox returns and a gradebook stores."""

import base64
import re
from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field

MAX_STREAM_CHARS = 20_000  # characters that one cell may print
MAX_OUTPUT_CHARS = 5 * 2**20  # characters of output kept for a notebook, figures included
OUTPUT_OVERHEAD_CHARS = 20  # added to each output's size, so that empty outputs are limited too
MAX_ERROR_CHARS = 2000
IMAGE_MIME_TYPES = [
    f"image/{subtype}" for subtype in ("png", "jpeg", "gif", "webp", "avif", "bmp", "svg+xml")
]


class OutputType(StrEnum):
    TEXT = "text/plain"
    HTML = "text/html"
    MARKDOWN = "text/markdown"
    LATEX = "text/latex"
    IMAGE = "image"  # the content is a data: URL
    ERROR = "error"
    NOTE = "note"  # a message from the grader about output that is not shown


class Output(Struct):
    output_type: OutputType = field(name="form")
    content: str

    @property
    def size(self) -> int:
        """The characters that this output counts towards `MAX_OUTPUT_CHARS`."""
        return len(self.content) + OUTPUT_OVERHEAD_CHARS


class CellResult(Struct):
    """The result of one cell in a sandbox."""

    outputs: list[Output]
    exception_name: str = ""  # the class of the exception that ended the cell
    is_truncated: bool = False
    is_out_of_memory: bool = False
    is_denied: bool = False  # the cell attempted an operation that the sandbox forbids
    is_missing_dependency: bool = False  # a package, function or file that may exist elsewhere

    @property
    def has_error(self) -> bool:
        """Whether there is an error output. Displaying a value can fail after the code has run."""
        return any(output.output_type == OutputType.ERROR for output in self.outputs)


def convert_mime_bundle(bundle: Mapping[str, object]) -> Output:
    """Return the representation in ``bundle``, an output or attachment, that Jupyter would show."""
    for mime_type in IMAGE_MIME_TYPES:
        if mime_type in bundle:
            return Output(OutputType.IMAGE, _build_data_url(mime_type, bundle[mime_type]))
    for output_type in (OutputType.HTML, OutputType.MARKDOWN, OutputType.LATEX):
        if output_type in bundle:
            return Output(output_type, _join_lines(bundle[output_type]))
    if unsupported := sorted(map(str, bundle.keys() - {OutputType.TEXT, "application/json"})):
        note = f"Content of type {unsupported[0][:80]} cannot be shown here."
        return Output(OutputType.NOTE, replace_surrogates(note))
    return Output(OutputType.TEXT, _join_lines(bundle.get(OutputType.TEXT, "")))


def _join_lines(value: object) -> str:
    """A notebook file stores text as a string or as a list of lines."""
    return replace_surrogates("".join(map(str, value)) if isinstance(value, list) else str(value))


def _build_data_url(mime_type: str, data: object) -> str:
    if "svg" in mime_type and "<" in _join_lines(data):  # XML in an output, base64 if attached
        data = _join_lines(data).encode()
    encoded = base64.b64encode(data).decode() if isinstance(data, bytes) else _join_lines(data)
    return f"data:{mime_type};base64,{re.sub(r'[^A-Za-z0-9+/=]', '', encoded)}"


def replace_surrogates(text: str) -> str:
    """Replace each lone surrogate in ``text``, which UTF-8 cannot encode, with "?"."""
    return text.encode(errors="replace").decode()
