import itertools

import pytest

import stepper
from tests import solutions as s


@pytest.mark.parametrize(
    ("lesson", "function"),
    [
        ("kmeans", s.kmeans_with()),
        ("kmeans", s.kmeans_in_plain_python),
        ("kmeans", s.kmeans_reversed),
        ("kmeans", stepper.algorithms.kmeans.lloyd),
        ("kmeans++", s.weights_with()),
        ("kmeans++", s.whole_seeding),
        ("dbscan", s.dbscan_with()),
        ("dbscan", s.dbscan_all_at_once),
        ("dbscan", stepper.algorithms.dbscan.dbscan),
        ("dbscan", s.dbscan_as_in_r),
        ("kmeans++", s.seeding_into_zeros),
        ("valley", s.valley_with()),
    ],
)
def test_right_solutions_pass(lesson, function):
    verdict = stepper.check(function, lesson)
    assert verdict, verdict.message


@pytest.mark.parametrize(
    ("lesson", "function", "step", "name", "said"),
    [
        ("kmeans", s.kmeans_with(centre=s.np.median), 1, "move", "In round 1, centroid"),
        ("kmeans", s.kmeans_with(order=1), 0, "assign", "whose centroid is nearest"),
        ("kmeans", s.kmeans_with(rounds=1), 1, "move", "ends after 1 move"),
        ("kmeans++", s.weights_with(power=1), 0, "weigh", "Weigh by D²"),
        ("kmeans++", s.weights_with(among=slice(-1, None)), 0, "weigh", "to the nearest"),
        ("kmeans++", s.weights_with(among=slice(-1)), 0, "weigh", "the newest centroid"),
        ("kmeans++", s.seeding_that_never_updates, 1, "weigh", "to the nearest"),
        ("dbscan", s.dbscan_with(counts_itself=False), 2, "noise", "point 1 has 3 points in"),
        ("dbscan", s.dbscan_with(borders_expand=True), 6, "join", "Only core points may extend"),
        ("dbscan", s.dbscan_with(strict=True), 2, "noise", "neighbours at exactly ε"),
        ("dbscan", s.dbscan_with(rescues=False), 3, "join", "once called noise"),
        ("valley", s.valley_with(count=sum), 1, "measure", "count every pool"),
        ("valley", s.valley_with(brim=max), 0, "pour", "water should stand at 4"),
    ],
)
def test_usual_mistakes_are_caught_at_their_step(lesson, function, step, name, said):
    verdict = stepper.check(function, lesson)
    assert not verdict
    assert said in verdict.message
    assert (verdict.step, verdict.trace[verdict.step].name) == (step, name)
    assert len(verdict.figure.axes) == 2
    assert "<img" in stepper.check(function, lesson, lang="ko")._repr_html_()


def stub(X, k):
    pass


def raises(X, k):
    yield stepper.Step("start", centroids=X[:k])
    X[999]


def endless(X, centroids):
    for _ in itertools.count():
        yield stepper.Step("<b>", centroids=centroids)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (
            lambda X, k: (stepper.Step("go", centroids=s.np.zeros((k, 2))) for _ in X),
            "leaves a cluster empty",
        ),
        (lambda X, clusters=3: None, "must take a parameter named centroids"),
        (stub, "gives nothing back"),
        (raises, "raised IndexError"),
        (endless, "not ended after 5,000 steps"),
        (lambda X, clusters: None, "needs “clusters”"),
        (
            lambda X, K=3: (stepper.Step("go") for _ in X),
            "finds nothing named labels",
        ),
    ],
)
def test_a_function_that_cannot_be_checked_is_told_why(function, said):
    verdict = stepper.check(function, "kmeans")
    assert not verdict
    assert said in verdict.message
    assert "<b>" not in verdict._repr_html_()


def test_the_steps_before_an_error_still_play_and_it_points_at_their_line():
    with pytest.warns(RuntimeWarning, match=r"Line \d+ of raises raised IndexError.*X\[999\]"):
        player = stepper.play(raises, "blobs", k=2)
    assert player.trace.names == ("start",)
    assert player._repr_mimebundle_()["image/png"]


def test_well_known_facts_are_drawn_and_others_listed():
    def mine(X):
        yield stepper.Step(
            "go", edges=[(0, 1)], point=1, centroids="none yet", score=1 / 3, order=[3, 1]
        )

    figure = stepper.figure(stepper.record(mine, [(0, 0), (1, 2)]))
    texts = {text.get_text() for text in figure.artists if hasattr(text, "get_text")}
    assert {"centroids = none yet", "score = 0.3333", "order = [3, 1]"} <= texts
    assert figure.axes[0].patches[0].get_path().vertices.tolist() == [[0, 0], [1, 2]]
