import numpy as np
import pytest
from PIL import Image
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score

import stepper
from stepper.export.saving import slide_animator
from stepper.lessons.resampling import resample
from stepper.text import LANGUAGES
from tests.helpers import animator, narration, narrator
from tests.player.page import Page


def test_renumbered_clusters_agree_and_share_colours():
    start = stepper.load("blobs").X[[0, 100, 200]]
    runs = [stepper.record("kmeans", init=init) for init in (start, start[[2, 0, 1]])]
    comparison = stepper.compare(*runs)
    assert not comparison[-1]["disagree"].any()
    left, right = animator(comparison).scene.parts
    assert [left.member(c) for c in runs[0].labels] == [right.member(c) for c in runs[1].labels]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_four_lessons_on_one_timeline(lang, tmp_path):
    data = stepper.load("moons", n=100)
    runs = [stepper.record(lesson, data) for lesson in ("dbscan", "kmeans", "level-sets", "gmm")]
    comparison = stepper.compare(*runs, lang=lang)
    assert len(comparison) == max(map(len, runs)) + 1
    scores = comparison[-1]["scores"][1]
    assert scores["silhouette"] == pytest.approx(silhouette_score(data.X, runs[1].labels))
    assert scores["ari"] == pytest.approx(adjusted_rand_score(data.classes, runs[1].labels))
    assert str(comparison[-1]["disagree"].sum()) in narration(comparison, -1, lang)
    assert narrator(comparison, lang).why(comparison[3], 5)
    assert comparison._repr_mimebundle_()["image/png"]
    assert sum(axes.get_visible() for axes in stepper.figure(comparison, lang=lang).axes) == 4
    path = stepper.save(
        comparison, tmp_path / "a.gif", lang=lang, steps=range(0, len(comparison), 9)
    )
    with Image.open(path) as gif:
        assert gif.n_frames == len(range(0, len(comparison), 9))


@pytest.mark.parametrize("view", [None, "pca", ("hue", "ash")])
def test_all_runs_are_drawn_in_one_projection(view):
    comparison = stepper.compare(
        *(stepper.record(name, "wine") for name in ("kmeans", "level-sets"))
    )
    left, right = slide_animator(comparison, "en", (960, 540), view).scene.parts
    np.testing.assert_array_equal(left.xy, right.xy)


def test_other_data_in_the_player_reruns_every_run():
    page = Page(stepper.compare(stepper.record("kmeans", k=2), stepper.record("dbscan")))
    page.set(data="iris")
    kmeans, dbscan = page.player.trace.params["runs"]
    assert (kmeans.params["k"], dbscan.params) == (2, stepper.record("dbscan", "iris").params)


@pytest.mark.parametrize(
    ("lessons", "message"),
    [
        ([("kmeans",)], "two to four"),
        ([("kmeans",), ("kde",)], "kde ends without"),
        ([("kmeans",), ("kmeans", "iris")], "300 and 150 rows"),
    ],
)
def test_what_cannot_be_compared_is_named(lessons, message):
    with pytest.raises(ValueError, match=message):
        stepper.compare(*(stepper.record(*arguments) for arguments in lessons))


def test_choosing_k_plots_scikit_learns_values():
    X = stepper.load("blobs").X
    J, silhouette = (axes.lines[0].get_ydata() for axes in stepper.choose_k(X, [1, 2, 3]).axes)
    fits = [KMeans(k, n_init=10, random_state=0).fit(X) for k in (1, 2, 3)]
    np.testing.assert_allclose(J, [fit.inertia_ for fit in fits])
    np.testing.assert_allclose(
        silhouette[1:], [silhouette_score(X, fit.labels_) for fit in fits[1:]]
    )


def test_the_spread_of_starts_counts_each_seed():
    figure = stepper.spread_of_starts([0, 1, 10, 11, 20, 21], k=3, seeds=50, lang="ko")
    heights = [axes.patches[0].get_path().vertices[:120:2, 1] for axes in figure.axes]
    assert [bars.sum() for bars in heights] == [50] * 4
    assert heights[0][0] > heights[1][0]  # K-Means++ ends best more often than random points


def test_the_gallery_has_every_algorithm_on_every_shape():
    plots = stepper.gallery(n=40).axes
    assert [sum(len(line.get_xdata()) for line in axes.lines) for axes in plots] == [40] * 48


def test_resampling_tells_real_groups_from_cut_up_noise():
    scores, keeps = resample(stepper.record("kmeans", "blobs", k=3, seed=1), 20, seed=0)
    assert (np.median(scores), np.median(keeps)) == (1, 1)
    trace = stepper.record("dbscan", "uniform", eps=0.06)
    scores, keeps = resample(trace, 1, seed=4)
    rows = np.random.default_rng(4).permutation(300)[:240]
    again = DBSCAN(0.06).fit_predict(trace.data.X[rows])
    assert scores[0] == pytest.approx(adjusted_rand_score(trace.labels[rows], again))
    assert keeps.mean() < 0.9
    assert len(stepper.stability(trace, 3, lang="ko").axes) == 2


@pytest.mark.parametrize("points", [[0, 1, 10, 11, 20, 21], [0, 1, 10, 11, 20, 21] * 3])
def test_choosing_k_goes_as_far_as_the_data_allows(points):
    ks, J = stepper.choose_k(points).axes[0].lines[0].get_data()
    assert list(ks) == [1, 2, 3, 4, 5, 6]
    np.testing.assert_allclose(J[2:], np.array([1.5, 1, 0.5, 0]) * len(points) / 6)
