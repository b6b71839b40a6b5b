"""The IPython shell that runs the book's pages, the posted solutions and the submissions."""

import io
import sys
from collections.abc import Iterable
from contextlib import nullcontext, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .collectors import JupyterOutputCollector, OutputCollector

TEXT_MIME_TYPES = ("text/plain", "text/html", "text/latex", "text/markdown")


@dataclass(frozen=True)
class CellExecution:
    """The result of `NotebookShell.execute_cell`."""

    outputs: list[Any]  # nbformat nodes, as Jupyter stores them
    error: BaseException | None  # the exception that ended the cell
    execution_count: int | None  # None unless the shell stores history

    def raise_error(self) -> None:
        """Raise the cell's exception, if it has one."""
        if self.error is not None:
            raise self.error


class _CollectingStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, stream_name: str, collector: OutputCollector) -> None:
        self._stream_name, self._collector = stream_name, collector

    def write(self, text: str) -> int:
        self._collector.add_stream(self._stream_name, text)
        return len(text)


class _CollectingPublisher(DisplayPublisher):
    shell: Any

    def publish(self, data: dict[str, Any], metadata: Any = None, *_: Any, **options: Any) -> None:
        display_id = (options.get("transient") or {}).get("display_id")
        is_update = options.get("update", False)
        self.shell.collector.add_display(data, metadata or {}, display_id, is_update)

    def clear_output(self, wait: bool = False) -> None:
        self.shell.collector.clear_outputs(wait)


class _CollectingDisplayHook(DisplayHook):
    shell: Any
    exec_result: Any

    def quiet(self) -> bool:
        """Whether the cell ends in a semicolon. IPython reads the history, which may be off."""
        result = self.exec_result
        return result is not None and self.semicolon_at_end_of_expression(
            result.info.transformed_cell
        )

    def write_output_prompt(self) -> None:
        return

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        execution_count = self.prompt_count if self.shell.stores_history else None
        self.shell.collector.add_result(format_dict, md_dict or {}, execution_count)


class NotebookShell(InteractiveShell):
    """Runs cells in this process. IPython allows one shell for each process: use `get_instance`.

    The notebook's variables are in ``user_ns``. Set ``stores_history`` to number the cells and to
    fill ``In`` and ``Out``, as a kernel does.
    """

    ipython_options: ClassVar[dict[str, Any]] = {}
    stores_history = False
    collector: OutputCollector = JupyterOutputCollector()
    display_formatter: Any

    @classmethod
    def get_instance(cls) -> Self:
        """Return this process's shell, and create it on the first call."""
        if not cls.initialized():
            shell = cls.instance(
                config=Config({"HistoryManager": {"enabled": False}}),  # no SQLite file
                display_pub_class=_CollectingPublisher,
                displayhook_class=_CollectingDisplayHook,
                separate_out="",
                **cls.ipython_options,
            )
            shell.enable_figures()
        return cls.instance()

    def enable_figures(self) -> None:
        """Select matplotlib_inline, which honours ``set_matplotlib_formats``."""
        self.enable_matplotlib("inline")

    def set_active_mime_types(self, mime_types: Iterable[str] | None) -> None:
        """Format values only as ``mime_types``, or as every type if it is None.

        With `TEXT_MIME_TYPES`, figures are not rendered.
        """
        formatter = self.display_formatter
        formatter.active_types = list(formatter.format_types if mime_types is None else mime_types)

    def execute_cell(self, source: str) -> CellExecution:
        """Run ``source`` as a cell. Its exception is returned in the result, and not raised."""
        collector = JupyterOutputCollector()
        execution_count = self.execution_count if self.stores_history else None
        _, error = self.execute_with_collector(source, collector)
        return CellExecution(collector.outputs, error, execution_count)

    def execute_with_collector(
        self, source: str, collector: OutputCollector
    ) -> tuple[Any, BaseException | None]:
        """Run ``source`` as a cell, and send its output to ``collector``.

        Return the value of its last expression and its exception. Either may be None.
        """
        self.collector = collector
        with (
            redirect_stdout(_CollectingStream("stdout", collector)),
            redirect_stderr(_CollectingStream("stderr", collector)),
        ):
            result = self.run_cell(source, store_history=self.stores_history)
        if result.error_before_exec is not None:
            return None, result.error_before_exec
        return result.result, result.error_in_exec

    def evaluate_expression(self, expression: str) -> Any:
        """Return the value of ``expression`` in the notebook's namespace, or raise its error."""
        return self.ev(expression)

    # The rest overrides IPython's methods.

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **options: Any) -> None:
        error = exc_tuple[1] if exc_tuple else sys.exception()
        if error is not None:
            self.collector.add_error(error)

    def showsyntaxerror(self, *args: Any, **options: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def enable_gui(self, gui: str | None = None) -> None:
        return

    # These two are private to IPython, so tests/execution/test_shell.py checks that it calls them.

    def _tee(self, channel: str) -> Any:
        """Do not copy printed text to the history, where it would grow without limit."""
        return nullcontext()

    def _format_exception_for_storage(self, *args: Any, **options: Any) -> dict[str, Any]:
        """Do not format a traceback for the history, which is slow."""
        return {}
