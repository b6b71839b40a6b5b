"""Type aliases used throughout the library."""

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[np.float64]
type Real = float | Array  # an array when parameters broadcast
type Seed = int | np.random.Generator | None
type Size = int | tuple[int, ...] | None
