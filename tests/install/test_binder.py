"""Binder's build steps on the published branch, and then a reader's visit to the result."""

import json
import os
import re
import secrets
import subprocess
import time

import nbformat
from playwright.sync_api import expect

from coursetools import ROOT
from coursetools.browser import launch_chromium
from coursetools.files import write_files

from .conftest import PYMC_STEP, VirtualEnvironment

CHAPTER = "chapters/03-both-unknown.ipynb"


def test_binder_pins_match_the_lock():
    pins = re.findall(r"(?m)^\S+==\S+", (ROOT / "binder/requirements.txt").read_text("utf-8"))
    assert pins and set(pins) <= set((ROOT / "requirements.txt").read_text("utf-8").split())


def build_image(environment, repository):
    """Run repo2docker's steps for the ``binder`` directory of ``repository``."""
    command = ["pip", "install", "--no-compile", "-r", "binder/requirements.txt"]
    environment.run_command(*command, cwd=repository)
    environment.run_command("bash", "binder/postBuild", cwd=repository)


def test_chapter_runs_from_branch_and_from_main(tmp_path, collect_distribution, repository_copy):
    branch = tmp_path / "branch"
    write_files(branch, collect_distribution("https://github.com/OWNER/NAME"))
    version = (branch / "binder/runtime.txt").read_text().strip().removeprefix("python-")
    environment = VirtualEnvironment(tmp_path, version)
    build_image(environment, branch)
    visit_jupyterlab(environment, branch)

    environment.run_command("pip", "uninstall", "--yes", "bayeslib")
    build_image(environment, repository_copy)
    environment.run_command("jupyter", "execute", repository_copy / CHAPTER)

    check_pymc_step(environment, branch)


def visit_jupyterlab(environment, directory):
    # Keep every cell in the page, and keep JupyterLab from asking about news and updates.
    overrides = {
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
        "@jupyterlab/apputils-extension:notification": {"fetchNews": "false"},
    }
    settings_directory = environment.path / "share/jupyter/lab/settings"
    write_files(settings_directory, {"overrides.json": json.dumps(overrides).encode()})
    runtime_directory, token = environment.directory / "runtime", secrets.token_hex()
    command = ["jupyter", "lab", "--no-browser", "--ip=127.0.0.1", "--port=0"]
    command += ["--LabApp.extension_manager=readonly", *["--allow-root"] * (os.geteuid() == 0)]
    variables = {"JUPYTER_RUNTIME_DIR": str(runtime_directory), "JUPYTER_TOKEN": token}
    with (
        subprocess.Popen(command, cwd=directory, env=environment.variables | variables) as server,
        launch_chromium() as browser,
    ):
        try:
            server_url = wait_for_server_url(runtime_directory)
            check_chapter(browser, f"{server_url}lab/tree/{CHAPTER}?token={token}")
        finally:
            server.terminate()


def check_pymc_step(environment, branch):
    """The image has no PyMC. After the chapter's install step, its imports print nothing."""
    assert "pymc" not in environment.run_command("pip", "freeze")
    chapter = nbformat.read(branch / "chapters/18-pymc.ipynb", 4)
    imports = next(cell for cell in chapter.cells if "import pymc" in cell.source)
    path = environment.directory / "step.ipynb"
    for cell in [nbformat.v4.new_code_cell(PYMC_STEP), imports]:
        chapter.cells = [cell]
        nbformat.write(chapter, path)
        environment.run_command("jupyter", "execute", "--inplace", path, PIP_COMPILE="0")
    assert nbformat.read(path, 4).cells[0].outputs == []


def wait_for_server_url(runtime_directory):
    for _ in range(120):
        time.sleep(0.5)
        if paths := list(runtime_directory.glob("jpserver-*.json")):
            return json.loads(paths[0].read_text())["url"]
    raise TimeoutError("JupyterLab did not start within 60 s")


def check_chapter(browser, url):
    page = browser.new_page(viewport={"width": 1280, "height": 1400})
    page.goto(url)
    expect(page.locator(".jp-StatusBar-Widget, #jp-main-statusbar")).to_contain_text(
        "Idle", timeout=90_000
    )
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".jp-OutputArea img")).to_have_count(3, timeout=90_000)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=30_000)
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    assert page.locator(".jp-MarkdownCell .katex").count() > 100
    assert page.locator(".katex-error, mjx-merror").count() == 0
    assert page.locator(".jp-OutputArea mjx-container").count() >= 2

    expect(page.locator(".jp-MarkdownCell .katex .tag").first).to_have_text("(3.1)")
    assert not re.search(r"(?m)^\(\d+\)$", page.locator(".jp-Notebook").inner_text())

    readout = page.locator(".bl-readout > :visible")
    expect(readout).to_contain_text("= 196")
    page.locator(".bl-live input").press("ArrowRight")
    expect(readout).to_contain_text("= 198")
