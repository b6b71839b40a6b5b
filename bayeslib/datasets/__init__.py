"""The book's data, and a reader for your own CSV file.

Each call returns fresh NumPy arrays; the data appendix gives the sources.
"""

import csv
from collections.abc import Collection
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bayeslib._base.types import Array

from ._reader import read_column as read_column


def path(name: str) -> Path:
    """The CSV file of a data set, such as ``path("penguins")``, for ``pandas.read_csv``."""
    files = {file.stem: file for file in Path(__file__).parent.glob("*.csv")}
    _require_choice("name", name, files)
    return files[name]


def _require_choice(argument: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{argument} must be one of {sorted(choices)}, but got {value!r}")


def _load_column(name: str, column: str, **filters: str) -> Array:
    """Read the non-empty cells of ``column`` in data set ``name``, where ``filters`` match."""
    rows = list(csv.DictReader(path(name).read_text(encoding="utf-8").splitlines()))
    for filter_column, requested in filters.items():
        choices = {row[filter_column] for row in rows if row[filter_column]}
        _require_choice(filter_column, requested, choices)
        rows = [row for row in rows if row[filter_column] == requested]
    return np.array([float(row[column]) for row in rows if row[column]])


def midges(species: str = "Af") -> Array:
    """Wing lengths in mm: 9 of species ``"Af"``, or 6 of ``"Apf"``.

    >>> import bayeslib as bl
    >>> bl.datasets.midges()
    array([1.64, 1.7 , 1.72, 1.74, 1.82, 1.82, 1.82, 1.9 , 2.08])
    """
    return _load_column("midges", "wing_length_mm", species=species)


def midge_pairs(species: str = "Af") -> Array:
    """The same midges, one to a row: the length of the antenna, then of the wing, in mm."""
    return np.column_stack(
        [_load_column("midges", "antenna_length_mm", species=species), midges(species)]
    )


def cavendish() -> Array:
    """29 measurements of the Earth's density, relative to water, in the order they were made."""
    return _load_column("cavendish", "density")


def newcomb() -> Array:
    """66 passage times of light, in nanoseconds above 24,800."""
    return _load_column("newcomb", "deviation_ns")


def michelson() -> Array:
    """100 speeds of light, in km/s above 299,000. ``.reshape(5, 20)`` gives the five batches."""
    return _load_column("michelson", "speed_minus_299000_km_s")


def sleep() -> tuple[Array, Array]:
    """Extra hours of sleep of the same 10 patients, on the first drug and on the second."""
    return _load_column("sleep", "extra_hours_drug1"), _load_column("sleep", "extra_hours_drug2")


def darwin_maize() -> tuple[Array, Array]:
    """Heights in inches of 15 pairs of plants: the cross-fertilised, then the self-fertilised."""
    return _load_column("darwin_maize", "crossed_in"), _load_column("darwin_maize", "selfed_in")


def hubble() -> tuple[Array, Array]:
    """Of 24 nebulae, the distances in megaparsecs, then the velocities away from us in km/s."""
    return _load_column("hubble", "distance_mpc"), _load_column("hubble", "velocity_km_s")


def forbes() -> tuple[Array, Array]:
    """At 17 places, water's boiling point in °F, then the air's pressure in inches of mercury."""
    return _load_column("forbes", "boiling_point_f"), _load_column("forbes", "pressure_in_hg")


def eight_schools() -> tuple[Array, Array]:
    """The estimated effects of coaching in schools A to H, in SAT points, then standard errors."""
    return _load_column("eight_schools", "effect"), _load_column("eight_schools", "standard_error")


def coagulation() -> list[Array]:
    """Seconds that blood took to clot, in 24 animals: one array for each of diets A to D."""
    return [_load_column("coagulation", "seconds", diet=diet) for diet in "ABCD"]


def horse_kicks() -> NDArray[np.int_]:
    """280 yearly counts of deaths by horse kick. ``.reshape(20, 14)`` gives years by corps."""
    return _load_column("horse_kicks", "deaths").astype(int)


def challenger() -> tuple[Array, NDArray[np.int_]]:
    """Of 23 shuttle flights, the temperatures in °F, then 1 if an O-ring was damaged, or 0."""
    return _load_column("challenger", "temperature_f"), _load_column(
        "challenger", "damaged"
    ).astype(int)


def penguins(
    species: str = "Adelie", measurement: str = "flipper_length_mm", sex: str | None = None
) -> Array:
    """One measurement on one species, without the birds that were not measured.

    ``species`` is ``"Adelie"``, ``"Chinstrap"`` or ``"Gentoo"``. ``measurement`` is
    ``"flipper_length_mm"``, ``"bill_length_mm"``, ``"bill_depth_mm"`` or ``"body_mass_g"``.
    ``sex`` keeps only the birds recorded as ``"female"``, or as ``"male"``.
    """
    measurements = {"flipper_length_mm", "bill_length_mm", "bill_depth_mm", "body_mass_g"}
    _require_choice("measurement", measurement, measurements)
    filters = {} if sex is None else {"sex": sex}
    return _load_column("penguins", measurement, species=species, **filters)
