"""The first cell of a published notebook. In Colab, it installs bayeslib and fetches the data."""

import re
from collections.abc import Collection

from nbformat import NotebookNode, v4

# It is plain Python that does nothing outside Colab, because a submission brings it to the grader.
# `is_install_cell` must still recognise the cells that have been published.
_INSTALL = """\
# In Colab, this installs bayeslib. Run it first.
import sys

if "google.colab" in sys.modules:
    import importlib
    import subprocess

    _archive = "{archive_url}"
    _pip = subprocess.getstatusoutput(f"{{sys.executable}} -m pip install --quiet {{_archive}}")
    if _pip[0]:
        raise RuntimeError(f"could not install bayeslib:\\n{{_pip[1]}}")
    importlib.invalidate_caches()"""
_FETCH_DATA = """

    # Colab opens the notebook alone, so this fetches its data files.
    import os, urllib.parse, urllib.request

    _data = "{directory_url}"
    for _name in {file_names}:
        if not os.path.exists(_name):
            os.makedirs(os.path.dirname(_name) or ".", exist_ok=True)
            urllib.request.urlretrieve(_data + urllib.parse.quote(_name), _name)"""


def build_install_cell(
    repository_url: str, branch: str, directory: str, data_files: Collection[str]
) -> NotebookNode:
    """Return the cell for a notebook in ``directory`` of ``branch``, beside its ``data_files``."""
    source = _INSTALL.format(archive_url=f"{repository_url}/archive/refs/heads/{branch}.zip")
    if data_files:
        directory_url = f"{repository_url}/raw/refs/heads/{branch}/{directory}/"
        source += _FETCH_DATA.format(directory_url=directory_url, file_names=sorted(data_files))
    return v4.new_code_cell(source, id="install-bayeslib")


def is_install_cell(source: str) -> bool:
    """Return whether ``source`` is an install cell to which the student has added nothing."""
    source = re.sub(r'(_archive|_data) = "[^"\\\n]*"', r'\1 = ""', source)
    source = re.sub(r"for _name in \[.*\]:", "for _name in []:", source)
    install = _INSTALL.format(archive_url="")
    fetch_data = _FETCH_DATA.format(directory_url="", file_names=[])
    return source.split() in (install.split(), (install + fetch_data).split())
