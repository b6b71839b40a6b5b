"""requirements.txt is complete, and has a wheel for everything, on each supported machine."""

import os
import re
import subprocess
import sys

import pytest

from coursetools import ROOT

LOCK = (ROOT / "requirements.txt").read_text(encoding="utf-8")
PLATFORMS = [
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]


def parse_pins(text):
    return set(re.findall(r"(?m)^[\w.-]+==\S+", text))


def test_lock_names_no_host_or_path():
    assert not re.search(r"[/\\]|^-", LOCK, re.MULTILINE)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_lock_is_complete_and_has_wheels(platform):
    command = [sys.executable, "-m", "uv", "pip", "compile", "requirements.txt"]
    command += ["--group", "book", "--group", "dev"]
    command += ["--python-platform", platform, "--python-version", "3.15", "--only-binary", ":all:"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    for source in [["--offline"], []]:  # ask the index only when uv's cache is not enough
        process = subprocess.run(
            command + source, cwd=ROOT, env=env, text=True, capture_output=True
        )
        if process.returncode == 0:
            break
    assert process.returncode == 0, process.stderr
    assert set() < parse_pins(process.stdout) <= parse_pins(LOCK)
