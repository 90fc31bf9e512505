"""New rows get the cluster that scikit-learn gives them."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.cluster import KMeans, MeanShift
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import stepper
from stepper.lessons import LESSONS
from stepper.lessons.prediction import RULES
from stepper.text import InputError

IRIS = stepper.load("iris")
FRAME = pd.DataFrame(IRIS.X, columns=IRIS.columns)
TRACE = stepper.record("kmeans", stepper.load(FRAME, standardise=True))


def around(X):
    return np.random.default_rng(0).normal(X.mean(axis=0), 1.5 * X.std(axis=0), (500, X.shape[1]))


def scaler(X, standardise):
    centre, scale = (X.mean(axis=0), X.std(axis=0, ddof=1)) if standardise else (0, 1)
    return FunctionTransformer(lambda rows: (rows - centre) / scale)


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("name", ["iris", "wine", "bimodal", "mystery"])
def test_kmeans_equals_scikit_learn(name, standardise):
    X, data = stepper.load(name).X, stepper.load(name, standardise=standardise)
    start = data.X[[0, 70, 140]]
    theirs = make_pipeline(scaler(X, standardise), KMeans(3, init=start, tol=0)).fit(X)
    ours = stepper.record("kmeans", data, init=start)
    np.testing.assert_array_equal(ours.predict(around(X)), theirs.predict(around(X)))


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("name", ["iris", "stretched"])
def test_a_mixture_equals_scikit_learn(name, covariance, standardise):
    """From the same start, for the same number of rounds."""
    X, data = stepper.load(name).X, stepper.load(name, standardise=standardise)
    ours = stepper.record("gmm", data, init=data.X[[0, 70, 140]], covariance=covariance)
    start = ours[ours.where("start")[0]]
    precisions = np.linalg.inv(start["covariances"])
    mixture = GaussianMixture(
        3,
        covariance_type=covariance,
        tol=0,
        reg_covar=0,
        max_iter=len(ours.where("maximise")),
        weights_init=start["weights"],
        means_init=start["means"],
        precisions_init={
            "full": precisions,
            "diag": precisions.diagonal(axis1=1, axis2=2).copy(),
            "spherical": precisions[:, 0, 0],
        }[covariance],
    )
    with pytest.warns(UserWarning, match="did not converge"):
        theirs = make_pipeline(scaler(X, standardise), mixture).fit(X)
    np.testing.assert_array_equal(ours.predict(around(X)), theirs.predict(around(X)))


def test_mean_shift_equals_scikit_learn():
    ours = stepper.record("mean-shift", "blobs")
    theirs, new = (
        MeanShift(bandwidth=ours.params["bandwidth"]).fit(ours.data.X),
        around(ours.data.X),
    )
    np.testing.assert_array_equal(ours.predict(new), theirs.predict(new))


def test_dbscan_reaches_from_core_points_only():
    trace = stepper.record("dbscan", [0, 1, 2, 6, 7, 8], eps=1, min_samples=3)
    assert trace.predict([0, -0.5, 1.5, 4, 6, 8.01]).tolist() == [0, -1, 0, -1, 1, -1]
    assert stepper.record("dbscan", [0, 5], eps=1).predict([0]).tolist() == [-1]


@pytest.mark.parametrize("lesson", RULES)
@pytest.mark.parametrize("seed", range(5))
def test_the_runs_own_points_get_their_labels_even_among_ties(lesson, seed):
    X = np.random.default_rng(seed).integers(0, 14, (90, 2))
    trace = stepper.record(lesson, X, **{"eps": 1, "min_samples": 4} if lesson == "dbscan" else {})
    np.testing.assert_array_equal(trace.predict(X), trace.labels)


def test_columns_are_picked_by_name(tmp_path):
    mixed = FRAME.iloc[:, ::-1].assign(id=range(150), note="x").set_axis(range(300, 0, -2))
    mixed.to_csv(path := tmp_path / "new.csv")
    sources = [mixed, pl.from_pandas(mixed), pl.from_pandas(mixed).lazy(), mixed.to_dict("list")]
    sources += [path, "iris", IRIS, TRACE.data, IRIS.X, IRIS.X.tolist()]
    for source in sources:
        np.testing.assert_array_equal(TRACE.predict(source), TRACE.labels)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(TRACE)).predict(mixed), TRACE.labels)


def test_a_run_on_an_array_takes_a_frame_by_position():
    trace = stepper.record("kmeans", IRIS.X)
    np.testing.assert_array_equal(trace.predict(FRAME), trace.labels)


def test_one_row_may_come_by_itself():
    row = FRAME.iloc[60]
    for source in (row[::-1], row.to_dict(), row.tolist(), row.to_numpy()):
        assert TRACE.predict(source).tolist() == [TRACE.labels[60]]
    line = stepper.record("kmeans", {"x": [0, 1, 10, 11]}, init=[0, 10])
    assert line.predict(9).tolist() == line.predict({"x": 9}).tolist() == [1]
    assert line.predict(pd.Series([9, 0], name="x")).tolist() == [1, 0]


def test_a_gap_gives_a_gap_and_no_row_is_taken_for_a_total():
    trace = stepper.record(
        "kmeans", {"a": [0, 1, 10, 11], "b": [0, 1, 9, 9]}, init=[(0, 0), (9, 9)]
    )
    new = {"name": ["x", "y", "z", "Total"], "a": [4, None, 4, 8], "b": [3, 1, 3, 7]}
    np.testing.assert_array_equal(trace.predict(new), [0, np.nan, 0, 1])
    np.testing.assert_array_equal(trace.predict([None, 1]), [np.nan])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (FRAME.iloc[:, 1:], "lack columns that the run used: sepal_length"),
        (FRAME.add_prefix("my_"), "lack columns"),
        ([[1, 2, 3]], "It has 3"),
        ([[1, 2, 3, 4], [1, 2, "big", 4]], "row 1, counting from 0, has “big”"),
        ([1, 2, np.inf, 4], "finite"),
        (None, "must be"),
        ([], "no column of numbers"),
    ],
)
def test_bad_rows_are_refused(source, message):
    with pytest.raises(InputError, match=message):
        TRACE.predict(source)


def test_runs_with_no_rule_say_so():
    def mine(X):
        yield stepper.Step("done", labels=np.zeros(len(X), int))

    for algorithm in [*(name for name in LESSONS if name not in RULES), mine]:
        with pytest.raises(InputError, match=r"no rule for new points.*kmeans"):
            stepper.record(algorithm, stepper.load("blobs", n=30)).predict([0, 0])
    both = stepper.compare(TRACE, TRACE)
    for comparison in (both, both._player.trace):
        with pytest.raises(InputError, match="several clusterings"):
            comparison.predict(FRAME)
    with pytest.warns(RuntimeWarning), pytest.raises(InputError, match="cut short"):
        stepper.record("kmeans", max_steps=2).predict([0, 0])
    with pytest.raises(InputError, match="floor above 0"):
        stepper.record("gmm", [0, 0, 0, 9, 10, 11], init=[0, 10], floor=0).predict([1])


def test_very_many_rows():
    labels = TRACE.predict(np.tile(IRIS.X, (700, 1)))
    np.testing.assert_array_equal(labels, np.tile(TRACE.labels, 700))
