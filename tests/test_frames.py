"""Data frames and their relatives go through the same checks as files."""

import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

import stepper
from stepper.text import InputError

DAYS = [datetime.date(2026, 1, day) for day in (1, 2, 3)]
MIXED = {
    "whole": [5, None, 7],
    "flag": [True, None, False],
    "day": DAYS,
    "wait": [day - DAYS[0] for day in DAYS],
    "price": [Decimal("1.234"), None, Decimal("2.500")],
    "typed": ["1,5", None, "2,25"],
    "kind": ["a", None, "b"],
    "blank": [None] * 3,
}


@pytest.mark.parametrize(
    "make",
    [
        dict,
        pd.DataFrame,
        lambda table: pd.DataFrame(table).convert_dtypes(),
        lambda table: pd.DataFrame(table, index=[9, 9, 4]).astype({"day": "datetime64[ns]"}),
        pl.DataFrame,
        pl.LazyFrame,
        lambda table: pl.DataFrame(table).cast({"kind": pl.Categorical, "day": pl.Datetime}),
    ],
)
def test_every_type_of_column(make):
    data = stepper.load(make(MIXED), classes="kind")
    assert data.columns == ["whole", "flag", "price", "typed"]
    assert data.X.tolist() == [[5, 1, 1.234, 1.5], [7, 0, 2.5, 2.25]]
    assert (data.rows.tolist(), data.classes.tolist()) == ([0, 2], ["a", "b"])
    assert "day, wait, blank" in repr(data)


def test_a_decimal_mark_applies_only_to_text():
    assert stepper.load(MIXED, ["price", "typed"], decimal=",").X[0].tolist() == [1.234, 1.5]
    assert stepper.load([[1.234, "1,5"]]).X.tolist() == [[1.234, 1.5]]


def test_categories_are_no_measurements_unless_asked_for_or_alone():
    frame = pd.DataFrame({"group": pd.Categorical([3, 1]), "a": [0.5, 2]})
    assert stepper.load(frame).columns == ["a"]
    assert stepper.load(frame, ["group", "a"]).X.tolist() == [[3, 0.5], [1, 2]]
    assert stepper.load(frame[["group"]]).columns == ["group"]


def test_nested_columns_are_left_out():
    frame = pl.DataFrame({"a": [1.5, 2], "list": [[1], [2, 3]], "struct": [{"x": 1, "y": 2}] * 2})
    assert stepper.load(frame).columns == ["a"]


@pytest.mark.parametrize(
    ("source", "columns"),
    [
        (pd.DataFrame([[1.5, 2]], columns=["a", "a"]), ["a", "a (2)"]),
        (pd.DataFrame({("a", "mean"): [1.5], ("b", ""): [2]}), ["a mean", "b"]),
        (pd.DataFrame({"collect": [1.5], "to_frame": [2]}), ["collect", "to_frame"]),
        (pd.Series([1.5], name="a", index=["z"]), ["a"]),
        (pd.Series([1.5, None], dtype="Float64"), ["x0"]),
        (pl.Series("a", [1.5, None]), ["a"]),
        (pl.Series([1.5]), ["x0"]),
        ({"a": np.array([1.5]), "b": range(1)}, ["a", "b"]),
    ],
)
def test_names(source, columns):
    data = stepper.load(source)
    assert (data.columns, data.X[:, 0].tolist()) == (columns, [1.5])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"a": [1, 2], "b": [1]}, "differ in length"),
        ({}, "no column of numbers"),
        (pl.DataFrame(), "no column of numbers"),
        (pd.DataFrame({"a": []}), "no column of numbers"),
        (pl.DataFrame({"a": ["1", "oops", "3"]}), "row 1 has “oops”"),
        (pd.DataFrame({"a": [1, np.inf]}), "inf in row 1"),
        ([Decimal("Infinity"), 10**400], "inf in row 0"),
    ],
)
def test_bad_frames_are_named(source, message):
    with pytest.raises(InputError, match=message):
        stepper.load(source)
