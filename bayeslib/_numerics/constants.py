"""Constants shared by the numerical routines."""

import math

LOG_2PI = math.log(2 * math.pi)
LOG_NEGLIGIBLE = -40.0  # 1 + exp(x) rounds to 1 for any x below this
