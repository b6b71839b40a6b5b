"""Answer keys, self-checks and per-student samples for homework notebooks.

`check` compares an answer with a key, and names the mistake if the answer matches a known one.

>>> import bayeslib as bl
>>> from bayeslib import feedback
>>> prior = bl.KnownVariance(mu=bl.Normal(loc=0, scale=2), sigma2=4)
>>> verdict = feedback.check("mean", lambda: 1.5, feedback.key(prior, "mu.mean", data=[1, 2, 3]))
✓ mean
"""

from .catalog.keys import draws_key, key
from .checks import check, marks
from .choice import Choice
from .keys import Key
from .samples import own_sample
from .sealed import SelfChecks

__all__ = ["Choice", "Key", "SelfChecks", "check", "draws_key", "key", "marks", "own_sample"]
