"""Assertions that several of the library's test files share."""

from decimal import Decimal

import numpy as np


def assert_matches_printed(values, printed):
    """Assert that ``values`` round to the space-separated decimals in ``printed``."""
    for value, text in zip(values, printed.split(), strict=True):
        last_digit_unit = 10 ** Decimal(text).as_tuple().exponent
        np.testing.assert_allclose(value, float(text), rtol=0, atol=0.51 * last_digit_unit)
