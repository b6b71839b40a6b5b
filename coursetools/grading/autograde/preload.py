"""Imported once by the fork server, so that each of its forks starts with warm caches.

Everything here is in every sandbox's memory: libraries, and no master, key or submission.
"""

import atexit
import gc

import numpy as np

from coursetools.grading.sandbox import confine, guest, processes  # noqa: F401
from coursetools.grading.sandbox.shell import BoundedOutputCollector, RestrictedShell

from . import hidden_tests  # noqa: F401

_WARMUP_SOURCE = r"""
import matplotlib.pyplot as plt
from scipy import integrate, optimize, special, stats
from bayeslib import feedback

plt.contour([[0, 1], [1, 3]])
plt.hist(stats.t.ppf([0.1, 0.6], 3), label="σ² $\\mu$")
plt.plot([0, 1], "o--")
plt.legend()
"""

_shell = RestrictedShell.get_instance()
_shell.execute_with_collector(_WARMUP_SOURCE, BoundedOutputCollector())
_shell.reset()
np.random.seed(0)  # noqa: NPY002 (so that a regrade repeats the draws of np.random.normal)

atexit.register(processes.kill_descendants)
confine.prepare_confinement()
gc.freeze()  # or the first collection in each fork would copy every page of memory
