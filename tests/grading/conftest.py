"""`grade` parses its master and verifies the sandbox on every run. These tests cache both."""

import functools

import pytest

from coursetools import HOMEWORK
from coursetools.grading.assignment import master
from coursetools.grading.sandbox import canary

from . import students

UNCACHED_MASTER = master.Master
verify_isolation_once = functools.cache(canary.verify_isolation)


def load_cached_master(source, name):
    if source == HOMEWORK and name in students.ASSIGNMENT_NAMES:
        return students.load_master(name)
    return UNCACHED_MASTER(source, name)


@pytest.fixture(autouse=True)
def _cache_grading_setup(request, monkeypatch):
    if request.path.name not in ("test_sandbox.py", "test_release.py"):
        monkeypatch.setattr(master, "Master", load_cached_master)
        monkeypatch.setattr(canary, "verify_isolation", verify_isolation_once)
