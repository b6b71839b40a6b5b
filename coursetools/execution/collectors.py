"""The interface that receives a cell's output, and the implementation that matches Jupyter."""

import base64
import traceback
from collections.abc import Mapping
from typing import Any, Protocol

lazy from nbformat import NotebookNode, from_dict  # slow to import, and unused in the sandbox

type MimeBundle = Mapping[str, Any]


class OutputCollector(Protocol):
    """Receives the output of one cell, in the order in which it is produced."""

    def add_stream(self, name: str, text: str) -> None:
        """Record ``text`` written to the stream ``name``: "stdout" or "stderr"."""

    def add_display(
        self, data: MimeBundle, metadata: MimeBundle, display_id: str | None, is_update: bool
    ) -> None:
        """Record a call of ``display``, or an update of the earlier display ``display_id``."""

    def add_result(
        self, data: MimeBundle, metadata: MimeBundle, execution_count: int | None
    ) -> None:
        """Record the value of the cell's last expression."""

    def add_error(self, error: BaseException) -> None:
        """Record an exception from the cell's code, or from the display of a value."""

    def clear_outputs(self, wait: bool) -> None:
        """Discard the outputs so far: now, or with ``wait`` when the next output arrives."""


class JupyterOutputCollector:
    """Builds ``outputs`` in nbformat 4. Consecutive writes to one stream form one output."""

    def __init__(self) -> None:
        self.outputs: list[NotebookNode] = []
        self._displays_by_id: dict[str, list[NotebookNode]] = {}
        self._is_clear_pending = False

    def add_stream(self, name: str, text: str) -> None:
        if not text:
            return
        if self.outputs and self.outputs[-1].get("name") == name and not self._is_clear_pending:
            self.outputs[-1].text += text
        else:
            self._append_output("stream", name=name, text=text)

    def add_display(
        self, data: MimeBundle, metadata: MimeBundle, display_id: str | None, is_update: bool
    ) -> None:
        fields = {"data": _encode_binary_data(data), "metadata": dict(metadata)}
        displays = self._displays_by_id.setdefault(display_id, []) if display_id else []
        for display in displays:
            display.update(from_dict(fields))
        if not is_update:
            displays.append(self._append_output("display_data", **fields))

    def add_result(
        self, data: MimeBundle, metadata: MimeBundle, execution_count: int | None
    ) -> None:
        self._append_output(
            "execute_result",
            data=_encode_binary_data(data),
            metadata=dict(metadata),
            execution_count=execution_count,
        )

    def add_error(self, error: BaseException) -> None:
        self._append_output(
            "error",
            ename=type(error).__name__,
            evalue=format_error_message(error),
            traceback="".join(traceback.format_exception(error)).splitlines(),
        )

    def clear_outputs(self, wait: bool) -> None:
        self._is_clear_pending = wait
        if not wait:
            self.outputs.clear()

    def _append_output(self, output_type: str, **fields: Any) -> NotebookNode:
        if self._is_clear_pending:
            self.clear_outputs(wait=False)
        self.outputs.append(from_dict({"output_type": output_type, **fields}))
        return self.outputs[-1]


def format_error_message(error: BaseException) -> str:
    """Return ``str(error)``, or "" if the exception's own ``__str__`` raises."""
    try:
        return str(error)
    except Exception:
        return ""


def _encode_binary_data(data: MimeBundle) -> dict[str, Any]:
    return {
        mime_type: base64.b64encode(value).decode() if isinstance(value, bytes) else value
        for mime_type, value in data.items()
    }
