"""Labels go back on the rows that they came from."""

import copy
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import stepper
from stepper.text import InputError

GAPPY = "name,a,b\nA,0,0\nB,0,1\n\nC,,3\n,,\nD,50,50\nE,9,9\nF,9,8\nTotal,68,71\n"
RIGHT = [0, 0, np.nan, np.nan, -1, 1, 1, np.nan]


def run(source):
    return stepper.record("dbscan", source, eps=1.5, min_samples=2)


@pytest.mark.parametrize("empty_line", ["", "  "])
def test_a_file_that_pandas_reads(saved, empty_line):
    path = saved(GAPPY.replace("\n\n", f"\n{empty_line}\n"))
    frame = pd.read_csv(path).assign(cluster=run(path).row_labels)
    np.testing.assert_array_equal(frame["cluster"], RIGHT)


@pytest.mark.parametrize(
    "index",
    [
        range(8),
        range(7, -1, -1),
        [5] * 8,
        list("stuvwxyz"),
        pd.date_range("2024-01-01", periods=8),
        pd.MultiIndex.from_product([["p", "q"], range(4)]),
    ],
)
def test_a_frame_with_gaps_and_any_index(saved, index):
    frame = pd.read_csv(saved(GAPPY)).set_axis(index)
    np.testing.assert_array_equal(frame.assign(cluster=run(frame).row_labels)["cluster"], RIGHT)


def test_a_polars_frame(saved):
    frame = pl.from_pandas(pd.read_csv(saved(GAPPY)))
    labels = run(frame.lazy()).row_labels
    np.testing.assert_array_equal(frame.with_columns(cluster=labels)["cluster"], RIGHT)
    whole = pl.Series(labels, nan_to_null=True).cast(int)
    assert whole.to_list() == [0, 0, None, None, -1, 1, 1, None]


def test_with_no_row_left_out_they_are_whole_numbers():
    trace = stepper.record("kmeans", "iris")
    assert (trace.row_labels.dtype.kind, trace.row_labels.tolist()) == ("i", trace.labels.tolist())


def test_they_survive_loading_again_dropped_columns_and_copies(saved):
    data = stepper.load(saved("a,b,c\n0,1,7\n,2,7\n1,0,7\n9,8,7\n8,9,7\n"))
    for source in (stepper.load(data, ["b"], standardise=True), data):
        for lesson, params in (("kmeans", {"k": 2}), ("level-sets", {})):
            trace = stepper.record(lesson, source, **params)
            for twin in (trace, copy.deepcopy(trace), pickle.loads(pickle.dumps(trace))):
                np.testing.assert_array_equal(
                    twin.row_labels, np.insert(1.0 * trace.labels, 1, np.nan)
                )


def test_runs_with_no_labels_have_none_and_one_cut_short_has_no_result():
    run = stepper.record("kmeans")
    assert stepper.record("kde").row_labels is stepper.compare(run, run).row_labels is None
    with pytest.warns(RuntimeWarning), pytest.raises(InputError, match="cut short"):
        stepper.record("dbscan", max_steps=5).row_labels  # noqa: B018
