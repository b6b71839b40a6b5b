"""`read_column` returns the clean file's values, or raises an error that names the cause."""

import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from bayeslib import datasets

LENGTHS = [1.64, 1.7, 2.08]
CLEAN = "id,length\n1,1.64\n2,1.70\n3,2.08\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
TWO_SPECIES = "species, length\nApf, torn\nAf ,1.64\nAf,1.70\nAf,2.08\n"


@pytest.fixture
def read_text(tmp_path):
    def read_text(text, column="length", encoding="utf-8", **options):
        file = tmp_path / "wings.csv"
        file.write_bytes(text.encode(encoding))
        return datasets.read_column(file, column, **options)

    return read_text


@pytest.mark.parametrize(
    "text, options",
    [
        (CLEAN, {}),
        (EUROPEAN, {}),
        (CLEAN.replace(",", ";"), {}),
        (CLEAN.replace(",", "\t"), {}),
        (EUROPEAN.replace(";", "\t"), {}),
        (CLEAN.replace("\n", "\r\n"), {"encoding": "utf-8-sig"}),
        (CLEAN.replace("\n", "\r"), {}),
        (CLEAN.replace("length", " LENGTH "), {}),
        (CLEAN.replace("length", '"Wing\nlength"'), {"column": "wing_length"}),
        (CLEAN.replace("id", "Length"), {}),
        ("Midges, 1981; wings\n\n" + CLEAN, {}),
        ("Length\n" + CLEAN, {}),
        ("Length,\nCollected in 1981,\n" + CLEAN, {}),
        ("\n,\n" + CLEAN, {}),
        ("sep=;\n" + EUROPEAN, {"encoding": "utf-8-sig"}),
        ("sep=:\n" + CLEAN.replace(",", ":"), {}),
        (CLEAN + ",\n\n,\n", {}),
        (CLEAN.replace("\n", "\n\n"), {}),
        ("length\n1,64\n1,70\n2,08\n\n\n", {}),
        ('"n; m","length"\n1,"1,64"\n2,"1,70"\n3,"2,08"', {}),
        ("Größe;length\ngroß;1,640\ngroß;1,700\ngroß;2,080", {"encoding": "cp1252"}),
        ("id,length\n1,1.640\n2,1.700\n3,2.080", {}),
        (EUROPEAN.replace("length", "Länge, mm"), {"column": "Länge, mm"}),
        ("length, mm\n1,64\n1,70\n2,08", {"column": "length, mm"}),
        ("# Logger 3\n id   length \n  1   1.64 \n  2   1.70\n 10   2.08\n", {}),
        (EUROPEAN.replace(";", " "), {}),
        (CLEAN.replace(",", "，"), {}),
        ("id,length,note\n1,1.64,torn\n2,1.70\n3,2.08", {}),
        ("id,length,mass\n1,1.64,5\n2,1.70\n3,2.08,7", {"strict": False}),
        ("length,\n1.64,1\n1.70,2\n2.08,3", {}),
        ("1.64\n1.70\n2.08", {"column": 1}),
        ("1,64\n1,70\n2,08", {"column": 1, "decimal": ","}),
        (CLEAN.partition("\n")[2], {"column": 2}),
        (EUROPEAN.partition("\n")[2], {"column": 2}),
        (TWO_SPECIES, {"where": {"Species": "Af"}}),
        (TWO_SPECIES + "Total,5.42", {"where": {"species": "Af"}}),
        (TWO_SPECIES.replace("Af", "NA"), {"where": {"species": "NA"}}),
        (TWO_SPECIES + "AF,3\n,4", {"where": {"species": "Af"}, "strict": False}),
    ],
)
def test_ordinary_file_equals_clean_file(text, options, read_text):
    assert_array_equal(read_text(text, **options), LENGTHS)


@pytest.mark.parametrize(
    "cells, options, expected",
    [
        ("3.750|3.800|950", {"decimal": ","}, [3750, 3800, 950]),
        ("3.750|3.800|950", {"decimal": "."}, [3.75, 3.8, 950]),
        ("3.750|980,5", {}, [3750, 980.5]),
        ("3,750|980.5", {}, [3750, 980.5]),
        ("3\xa0750|3'800", {}, [3750, 3800]),
        ("0,640|1,125", {}, [0.64, 1.125]),
        ("−1.5|+.5|2E-3", {}, [-1.5, 0.5, 0.002]),
        ("1||NA|#N/A|-|2", {}, [1, np.nan, np.nan, np.nan, np.nan, 2]),
        ("１．６４", {}, [1.64]),
        ("١٫٦٤", {}, [1.64]),
        ('"1,23,456"|"12,345.5"', {}, [123456, 12345.5]),
        ("0|1|0|1|2", {}, [0, 1, 0, 1, 2]),
        ("1|2|3|2", {}, [1, 2, 3, 2]),
        ("97|97.5|99", {}, [97, 97.5, 99]),
        ("1|2|-999", {"strict": False}, [1, 2, -999]),
    ],
)
def test_cells_parse_to_expected_values(cells, options, expected, read_text):
    assert_array_equal(read_text("length\n" + cells.replace("|", "\n"), **options), expected)


@pytest.mark.parametrize("line_ending", ["\n", "\n\n"])
def test_last_measurement_may_equal_the_mean(line_ending, read_text):
    text = (CLEAN + "4,1.81").replace("\n", line_ending)
    assert_array_equal(read_text(text), [*LENGTHS, 1.81])


def test_blank_cell_and_short_row_are_nan(read_text):
    assert_array_equal(read_text(CLEAN + "4,\n5\n"), [*LENGTHS, np.nan, np.nan])


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("length\n3.750\n3.800\n950", {}, "line 2: '3.750' is ambiguous. Add decimal='.' to"),
        ("id;length\n1;3.750\n2;3.800", {}, "decimal=',' to read it as 3750"),
        ('id,length\n1,980\n2,"3,750"', {}, "line 3: '3,750' is ambiguous"),
        ("id;length\n1;3,750\n2;980", {}, "line 2: '3,750' is ambiguous"),
        ("length\n1.5\n1,5", {}, "line 3: '1,5' does not use the column's decimal mark"),
        ("sep=,\nTitle\n\n" + CLEAN + "4,2 mm", {}, "line 8: '2 mm' is not a number"),
        (CLEAN + "4,1e999", {}, "line 5: '1e999' is not a number"),
        (CLEAN + "\n" + CLEAN, {}, "line 6: 'length' is not a number"),
        (CLEAN + "Grand total:,5.4", {}, "line 5: 5.4 is labelled 'Grand total:'"),
        (CLEAN + ",5.42", {}, "line 5: 5.42 is the sum"),
        (CLEAN + ",1.807\n,0.239", {}, "line 5: 1.807 is the mean"),
        (EUROPEAN + "Średnia;1,81", {}, "line 5: 1.81 is the mean"),
        (CLEAN + ",1.81", {}, "line 5: 1.81 is the mean"),
        (CLEAN.replace("\n1,", "\na,") + "\nb,1.81", {}, "line 6: 1.81 is the mean"),
        (CLEAN + "s,0.24", {}, "line 5: 0.24 is the standard deviation"),
        (CLEAN + "Std. Dev.,0.19", {}, "line 5: 0.19 is labelled 'Std. Dev.'"),
        (CLEAN + "4,+9.90000000E+37", {}, "line 5: 9.9e+37 may be a code"),
        ("id,length,mass\n1,1.64,5\n2,6", {}, "line 3 has 2 cells, but other rows have 3"),
        ("id\t\tlength\tmass\nfirst\t1.64\t5\nb\t\t1.7\t6", {}, "line 2 has 3 cells"),
        ("length,\n1,64\n1,70", {}, "line 2: '1,64' may be one number or two"),
        ("body length\n3 750\n3 800", {}, "Give the whole heading"),
        ("id length mass\n1 1.64 5\n2 6", {}, "separate the cells with commas"),
        ("翅长\n1.64", {"column": "翅长", "encoding": "gbk"}, "CSV UTF-8"),
        ("n,length\ngroß,1.64", {"where": {"n": "groß"}, "encoding": "cp1252"}, "CSV UTF-8"),
        ("2024,2025\n1.5,2.5", {"column": 2024}, "put it in quotes: '2024'"),
        (CLEAN + "4,-999", {}, "line 5: -999 may be a code"),
        (CLEAN + "4,1,64", {}, "line 5: ['4', '1', '64'] has 3 cells"),
        (CLEAN + '"4,1.5\n5,1.6', {}, "line 5 is not valid CSV"),
        (CLEAN, {"column": "wing"}, "no heading is 'wing'; the file starts with ['id,length'"),
        (CLEAN, {"column": 2}, "line 1: 'length' is not a number"),
        ("1.5\n2.5", {"column": 0}, "column number 0 is not from 1 to 1"),
        ("1,64\n1,70", {"column": 1}, "line 1: '1,64' may be one number or several"),
        ("length, mm\n1,64\n2", {}, "line 1: 'length, mm' may be one heading or several"),
        ("length,length\n1,2", {}, "exactly one heading must be 'length'"),
        ("length\n", {}, "no rows of data"),
        ("id,length\n1,NA", {}, "every value in column 'length' is missing"),
        (CLEAN, {"encoding": "utf-16"}, "CSV UTF-8"),
        (CLEAN, {"decimal": ";"}, "decimal must be"),
        (TWO_SPECIES, {"where": {"species": "af"}}, "which contains ['Af', 'Apf']"),
        (TWO_SPECIES, {"where": {"kind": "Af"}}, "exactly one heading must be 'kind'"),
        (TWO_SPECIES + "af,1.9", {"where": {"species": "Af"}}, "line 6: 'af' in column"),
        (TWO_SPECIES + ",1.9", {"where": {"species": "Af"}}, "line 6: '' in column"),
    ],
)
def test_invalid_or_ambiguous_file_raises(text, options, message, read_text):
    with pytest.raises(ValueError, match=re.escape(message)):
        read_text(text, **options)


@pytest.mark.parametrize(
    "name, column",
    [("newcomb", "deviation_ns"), ("horse_kicks", "deaths"), ("cavendish", "density")],
)
def test_real_data_passes_strict_checks(name, column):
    assert_array_equal(datasets.read_column(datasets.path(name), column), getattr(datasets, name)())
