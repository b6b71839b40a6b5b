"""The runner gives the outputs that a Jupyter kernel gives."""

import copy
import inspect
import subprocess
import sys
import textwrap

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from nbclient import NotebookClient
from nbformat import v4

from coursetools import ROOT
from coursetools.execution.process import NotebookExecutionError, execute_in_subprocess
from coursetools.execution.shell import NotebookShell

SOURCES = {
    "streams": "import sys\nprint('a', flush=True)\nprint('b', file=sys.stderr, flush=True)\n1 + 1",
    "semicolon": "1 + 1;",
    "display": "from IPython.display import *\ndisplay(HTML('<b>a</b>'), metadata={'k': 1})",
    "binary": "Image(b'\\x89PNG\\r\\n\\x1a\\n', width=3)",
    "clear": "print('a')\nclear_output(wait=True)\nprint('b')\nclear_output(wait=True)",
    "update": "handle = display('a', display_id=True)\nhandle.update('b')",
    "png": "import matplotlib.pyplot as plt\nplt.plot([0, 1]);",
    "svg": "from bayeslib import plots\nplots.use_style()\nplt.plot([0, 1])\nplt.show()",
}


@pytest.fixture(scope="module")
def executed_cells(tmp_path_factory):
    """For each key of SOURCES, the cell as the runner executes it and as a kernel does."""
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in SOURCES.values()])
    expected = NotebookClient(copy.deepcopy(notebook), record_timing=False).execute(cwd=ROOT)
    execute_in_subprocess(notebook.cells, tmp_path_factory.mktemp("cwd"), cell_timeout=120)
    nbformat.validate(notebook)
    return dict(zip(SOURCES, zip(notebook.cells, expected.cells, strict=True), strict=True))


@pytest.mark.parametrize("name", [name for name in SOURCES if name != "svg"])
def test_cell_matches_jupyter_kernel(name, executed_cells):
    actual, expected = executed_cells[name]
    assert actual == expected


def test_figure_format_follows_set_matplotlib_formats(executed_cells):
    """An SVG holds a date and random ids, so only its MIME types are compared."""
    for cell in executed_cells["svg"]:
        assert [set(output.data) for output in cell.outputs] == [{"text/plain", "image/svg+xml"}]


@pytest.mark.parametrize(
    "source, message",
    [
        ("1 / 0", "ZeroDivisionError: division by zero\nin the cell:\n1 / 0"),
        ("import os; os._exit(3)", "exited with code 3"),
        ("while True: pass", "Timeout"),
    ],
)
def test_failed_cell_raises_execution_error(source, message, tmp_path):
    with pytest.raises(NotebookExecutionError, match=message):
        execute_in_subprocess([v4.new_code_cell(source)], tmp_path, cell_timeout=3)


def run_with_shell(script):
    """Run ``script`` in a new process, because a shell changes the state of its process."""
    setup = "from coursetools.execution.shell import *\nshell = NotebookShell.get_instance()\n"
    subprocess.run([sys.executable, "-c", setup + textwrap.dedent(script)], cwd=ROOT, check=True)


def test_shell_returns_errors_evaluates_expressions_and_filters_mime_types():
    run_with_shell("""
        for source, error_type in [("x = 2; 1 / 0", ZeroDivisionError), ("x = )", SyntaxError)]:
            execution = shell.execute_cell(source)
            assert isinstance(execution.error, error_type)
            assert [output.ename for output in execution.outputs] == [error_type.__name__]
        assert shell.evaluate_expression("x + 1") == 3
        assert shell.execute_cell("x").outputs[0].execution_count is None

        plot = "import matplotlib.pyplot as plt; plt.plot([0, 1]);"
        shell.set_active_mime_types(TEXT_MIME_TYPES)
        assert set(shell.execute_cell(plot).outputs[0].data) == {"text/plain"}
        shell.set_active_mime_types(None)
        assert set(shell.execute_cell(plot).outputs[0].data) == {"text/plain", "image/png"}
    """)


def test_ipython_calls_every_overridden_private_method():
    overrides = [
        name
        for name, value in vars(NotebookShell).items()
        if inspect.isfunction(value) and name.startswith("_") and not name.startswith("__")
    ]
    assert overrides == ["_tee", "_format_exception_for_storage"]
    assert all(hasattr(InteractiveShell, name) for name in overrides)
    run_with_shell(f"""
        from unittest.mock import Mock

        shell.stores_history = True
        spies = {{name: Mock(wraps=getattr(shell, name)) for name in {overrides}}}
        vars(shell).update(spies)
        shell.execute_cell("print('text'); 1 / 0")
        assert all(spy.called for spy in spies.values())
        assert not any(shell.history_manager.outputs.values())
    """)
