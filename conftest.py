"""Extends nbval to reuse one kernel, and to check each snapshot's inline expressions too."""

import json
import os
from collections import defaultdict
from functools import partial
from importlib.util import find_spec

import pytest
import yaml
from nbformat import v4
from nbval.kernel import RunningKernel
from nbval.plugin import IPyNbCell, IPyNbFile

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each test gets one core

# Snapshots hold no figures, and rendering them would take a third of the time. The build does that.
RESET_SOURCE = """import os, matplotlib
os.chdir({directory!r})
matplotlib.rc_file_defaults()
get_ipython().display_formatter.active_types = ["text/plain", "text/latex"]
get_ipython().reset(new_session=False)"""
KERNELS = []


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # the tests of the sandbox's timeouts mostly sleep


def attach_shared_kernel(notebook):
    """Starting a kernel takes longer than most notebooks, so each process reuses one.

    Each snapshot was made in a new process, so a notebook that is affected by another one fails.
    """
    if not (KERNELS and KERNELS[-1].is_alive()):
        IPyNbFile.setup(notebook)
        KERNELS.append(notebook.kernel)
    notebook.kernel = KERNELS[-1]


def pytest_sessionfinish():
    for kernel in filter(RunningKernel.is_alive, KERNELS):
        kernel.stop()


def skip_if_packages_missing(notebook):
    """This file also runs on Colab's Python, so it cannot import coursetools."""
    source = notebook.path.with_suffix(".md")
    text = source.read_text(encoding="utf-8-sig") if source.exists() else ""
    front_matter = next(yaml.safe_load_all(text)) if text.startswith("---") else {}
    if missing := [name for name in front_matter.get("needs", []) if not find_spec(name)]:
        notebook.add_marker(pytest.mark.skip(reason=f"it needs {missing}"))


def create_cell(notebook, name, source, expected_stdout=""):
    outputs = [v4.new_output("stream", text=expected_stdout)] if expected_stdout else []
    cell = v4.new_code_cell(source, outputs=outputs, execution_count=1)
    options = defaultdict(bool, check=True)
    return IPyNbCell.from_parent(notebook, name=name, cell_num=0, cell=cell, options=options)


def add_expression_checks(notebook, cells):
    """Return ``cells``, each followed by a cell that prints the inline expressions after it."""
    expressions = defaultdict(list)
    for cell_count, source, value in map(json.loads, notebook.nb.metadata.get("quotes", [])):
        expressions[cell_count].append((source, value))
    all_cells = []
    for cell_count, cell in enumerate(cells):
        all_cells.append(cell)
        if pairs := expressions[cell_count]:
            source = "\n".join(f"print({source})" for source, _ in pairs)
            expected_stdout = "".join(f"{value}\n" for _, value in pairs)
            all_cells.append(create_cell(notebook, f"Prose {cell_count}", source, expected_stdout))
    return all_cells


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        skip_if_packages_missing(collector)
        collector.skip_compare += ("text/html",)  # tables and sliders are compared as plain text
        collector.setup, collector.teardown = partial(attach_shared_kernel, collector), lambda: None
        reset_source = RESET_SOURCE.format(directory=str(collector.path.parent))
        reset_cell = create_cell(collector, "Reset", reset_source)
        report.result = add_expression_checks(collector, [reset_cell, *report.result])
    return report
