import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import adjusted_rand_score, silhouette_samples

import stepper
from stepper.draw.layout import screen
from stepper.lessons import lesson_of
from tests.helpers import narration, narrator, random_blobs
from tests.test_text import total


@pytest.mark.parametrize("seed", range(20))
def test_silhouettes_and_ari_equal_scikit_learns(seed):
    rng, X = np.random.default_rng(seed), np.round(random_blobs(seed), seed % 3)
    labels, classes = rng.integers(-1, 3, len(X)) * 2, rng.integers(3, size=len(X))
    labels[:4] = 0, 0, 2, 9  # one cluster has a single point
    data = stepper.load(np.column_stack([X, classes]), classes=-1)
    last, placed = stepper.record("silhouette", data, labels=labels)[-1], labels >= 0
    assert_allclose(
        last["silhouette"][placed], silhouette_samples(X[placed], labels[placed]), atol=1e-6
    )
    assert np.isnan(last["silhouette"][~placed]).all()
    assert last["ari"] == pytest.approx(adjusted_rand_score(classes[placed], labels[placed]))


def test_noise_is_left_out_and_its_share_is_said():
    trace = stepper.record("silhouette", [0, 1, 10, 11, -50, 60], labels=[0, 0, 1, 1, -1, -1])
    assert trace[-1]["mean"] == pytest.approx(0.90, abs=0.005)
    assert "Noise is left out: 2 points, or 33%" in narration(trace, -1)


@pytest.mark.parametrize("lesson", ["silhouette", "dbs"])
def test_labels_default_to_k_means_and_may_be_a_trace_or_names(lesson):
    iris, run = stepper.load("iris"), stepper.record("kmeans", "iris")
    scores = lambda **given: stepper.record(lesson, iris, **given)[-1][lesson]  # noqa: E731
    assert_allclose(scores(), scores(labels=run))
    assert_allclose(scores(labels=list(iris.classes)), scores(labels="classes"))


def test_dbs_ignores_units_even_with_a_one_point_cluster():
    X, labels = random_blobs(2)[:12], [0] * 6 + [1] * 5 + [2]
    plain, scaled = (
        stepper.record("dbs", Y, labels=labels)[-1]["dbs"]
        for Y in (X, X * 10.0 ** -np.arange(X.shape[1]))
    )
    assert_allclose(plain, scaled, atol=1e-12)
    assert np.abs(plain).max() == 1


def test_a_posterior_too_near_one_to_write_is_an_inequality():
    trace = stepper.record("dbs", "blobs")
    assert "τ > 99.99%" in narration(trace, trace.where("posterior")[0])


def test_priors_shift_the_log_ratio():
    even, skewed = (stepper.record("dbs", "moons", priors=p)[-1] for p in (None, [3, 1]))
    shift = np.where(even["labels"] == 0, 1, -1) * np.log(3)
    assert_allclose(skewed["log_ratio"], even["log_ratio"] + shift)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"labels": [0, 1]}, r"one label for each point \(4 in all\)"),
        ({"labels": "k-means"}, "one of kmeans"),
        ({"labels": [0, 0, 0, -1]}, "These labels have 1"),
        ({"labels": "classes"}, "no known classes"),
        ({"labels": [0, 0, 1, 1], "priors": [1, 0]}, "above 0 for each of the 2"),
    ],
)
def test_bad_input_is_named(params, message):
    with pytest.raises(ValueError, match=message):
        stepper.record("dbs", [0, 1, 5, 6], **params)


def test_the_posteriors_on_the_chart_add_up_and_are_those_that_are_told():
    trace = stepper.record("dbs", stepper.load("uniform", n=60), labels=np.arange(60) % 4)
    teller, end = narrator(trace), trace[-1]
    scene = lesson_of("dbs").animator(teller, screen(1)).scene
    for point, posteriors in enumerate(end["posteriors"]):
        row = scene.label_row(end, point, posteriors)
        assert total(" ".join(row)) == pytest.approx(100, abs=0.01 * row.count("<0.01%"))
        assert row[end["labels"][point]] in teller.working("posterior", point)
