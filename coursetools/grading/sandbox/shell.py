"""The notebook runner as grading restricts it: limited output, and no shell commands."""

import re
from typing import Any

from coursetools.execution.collectors import MimeBundle, format_error_message
from coursetools.execution.outputs import (
    MAX_ERROR_CHARS,
    MAX_OUTPUT_CHARS,
    MAX_STREAM_CHARS,
    OUTPUT_OVERHEAD_CHARS,
    CellResult,
    Output,
    OutputType,
    convert_mime_bundle,
    replace_surrogates,
)
from coursetools.execution.shell import NotebookShell

from . import figures
from .replies import is_denied, is_missing_dependency

_OVERWRITTEN_TEXT = re.compile(r"(?m)^.*\r(?=.)")


class BoundedOutputCollector:
    """An `OutputCollector` that builds a `CellResult`, and truncates it at the output limits."""

    def __init__(self) -> None:
        self.result = CellResult([])
        self._stream_chars = 0
        self._output_chars = 0
        self._is_clear_pending = False

    def add_stream(self, name: str, text: str) -> None:
        accepted = text[: MAX_STREAM_CHARS - self._stream_chars]
        if accepted:
            self.add_output(Output(OutputType.TEXT, replace_surrogates(accepted)))
            self._stream_chars += len(accepted)
        self.result.is_truncated |= len(accepted) < len(text)
        if "\r" in accepted and not self.result.is_truncated:
            self._remove_overwritten_text()

    def add_display(self, data: MimeBundle, *_: Any) -> None:
        output = convert_mime_bundle(data)
        if output.output_type == OutputType.TEXT:
            self.add_stream("stdout", f"{output.content}\n")
        else:
            self.add_output(output)

    def add_result(self, data: MimeBundle, *_: Any) -> None:
        self.add_display(data)

    def add_error(self, error: BaseException) -> None:
        self.result.is_denied |= is_denied(error)
        self.result.is_missing_dependency |= is_missing_dependency(error)
        text = f"{type(error).__name__}: {format_error_message(error)[:MAX_ERROR_CHARS]}"
        self.add_output(Output(OutputType.ERROR, replace_surrogates(text.strip(": "))))

    def clear_outputs(self, wait: bool) -> None:
        self._is_clear_pending, self._stream_chars = wait, 0
        if not wait:
            self.result.outputs, self._output_chars = [], 0

    def add_output(self, output: Output) -> None:
        """Append ``output`` if it is within the limit. Consecutive text outputs are merged."""
        if self._is_clear_pending:
            self.result.outputs, self._output_chars, self._is_clear_pending = [], 0, False
        outputs = self.result.outputs
        self._output_chars += output.size
        # A value that cannot be displayed raises the same error for each MIME type.
        is_repeated_error = output.output_type == OutputType.ERROR and output in outputs[-1:]
        if self._output_chars > MAX_OUTPUT_CHARS:
            self.result.is_truncated = True
        elif outputs and output.output_type == outputs[-1].output_type == OutputType.TEXT:
            outputs[-1].content += output.content
        elif not is_repeated_error:
            outputs.append(output)

    def _remove_overwritten_text(self) -> None:
        """Apply carriage returns, so that a progress counter does not exhaust the limits."""
        output = self.result.outputs[-1]
        visible_text = _OVERWRITTEN_TEXT.sub("", output.content)
        removed_chars = len(output.content) - len(visible_text)
        output.content = visible_text
        self._stream_chars -= removed_chars
        self._output_chars -= removed_chars + OUTPUT_OVERHEAD_CHARS


class RestrictedShell(NotebookShell):
    """The shell of a sandbox and of the hidden tests. Give it a `BoundedOutputCollector`."""

    ipython_options = {"display_page": True}  # `len?` displays its help, and starts no pager
    stores_history = True
    collector: BoundedOutputCollector = BoundedOutputCollector()

    def enable_figures(self) -> None:
        figures.install_backend(self)

    # The rest overrides IPython's methods.

    def system(self, *args: Any, **options: Any) -> Any:
        """Skip a shell command, such as a forgotten ``!pip install``. The cell continues."""
        self.collector.add_output(Output(OutputType.NOTE, "Shell commands are not run in grading."))
        return []

    system_piped = system_raw = getoutput = system

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str, str]:
        return "inline", "inline"

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        # No module changes during a run, and autoreload would report the files it cannot read.
        if "autoreload" in (magic_name, line.strip()):
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def ask_exit(self, *args: Any) -> None:
        raise SystemExit
