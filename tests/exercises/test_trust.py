"""What students hand to `check`: any form of answer, random starts, and loops with no end."""

import collections
import random
import sys

import nbformat
import numpy as np
import pytest

import stepper
from stepper.course import NOTEBOOKS, notebooks
from stepper.exercises import running
from stepper.exercises.catalogue import EXERCISES
from tests.exercises.attempts import ATTEMPTS, cell

KMEANS = """
def f(X, k, seed=None):
    centroids = {start}
    {show}
    for _ in range({rounds}):
        labels = cdist(X, centroids).argmin(axis=1)
        old, centroids = centroids, np.array([X[labels == j].mean(axis=0) for j in range(k)])
        {show}
        if np.allclose(old, centroids):
            break
    {end}
"""
STARTS = [
    "X[np.random.default_rng(seed).choice(len(X), k, replace=False)]",
    "X[np.random.default_rng().choice(len(X), k, replace=False)]",
    "X[default_rng().permutation(len(X))[:k]]",
    "X[np.random.choice(len(X), k, replace=False)]",
    "X[np.random.RandomState().randint(len(X), size=k)]",
    "np.random.uniform(X.min(axis=0), X.max(axis=0), (k, X.shape[1]))",
    "np.random.seed(7) or X[np.random.permutation(len(X))[:k]]",
    "np.random.seed() or X[np.random.permutation(len(X))[:k]]",
    "np.array(random.sample(list(X), k))",
    "np.array(random.Random().sample(list(X), k))",
    "random.seed() or np.array(random.sample(list(X), k))",
    "rng.choice(X, k, replace=False)",
]
YIELDS = {
    "show": "yield Step('move', centroids=centroids)",
    "end": "yield Step('end', labels=labels)",
}


def kmeans(start=STARTS[0], rounds=100, show="", end="return labels, centroids"):
    return cell(
        KMEANS.format(start=start, rounds=rounds, show=show, end=end),
        rng=np.random.default_rng(),
        default_rng=np.random.default_rng,
        Result=collections.namedtuple("Result", "rounds centers labels"),
    )


@pytest.mark.parametrize("form", [{}, YIELDS], ids=["returns", "yields"])
@pytest.mark.parametrize("start", STARTS)
def test_a_random_start_passes_and_three_rounds_fail_alike_every_time(start, form):
    verdict = stepper.check(kmeans(start, **form), "kmeans")
    assert verdict, verdict.message
    first, second = (stepper.check(kmeans(start, 3, **form), "kmeans") for _ in range(2))
    assert not first
    assert first.message == second.message
    assert np.array_equal(first.trace[-1]["centroids"], second.trace[-1]["centroids"])
    assert ("fixed number of rounds" if form else "the loop ends while points") in first.message


@pytest.mark.parametrize("start", [*STARTS, "1 / (0 * random.random() * np.random.rand())"])
def test_the_students_random_state_is_left_as_it_was(start):
    function = kmeans(start)
    legacy, rng = np.random.mtrand._rand, function.__globals__["rng"]
    legacy.standard_normal()  # which keeps a second value for later

    def state():
        seeders = random.seed, random.Random.seed, np.random.bit_generator.randbits
        states = legacy.get_state(legacy=False), rng.bit_generator.state, random.getstate()
        return states, seeders, sys.gettrace()

    before = state()
    stepper.check(function, "kmeans")
    np.testing.assert_equal(state(), before)


@pytest.mark.parametrize(
    "answer",
    [
        "labels",
        "labels.tolist()",
        "labels[:, None] + 1",
        "centroids",
        "centroids, labels",
        "[labels, centroids]",
        "cdist(X, centroids).min(axis=1), labels, 7",
        "[X[labels == j] for j in range(k)], centroids",
        "dict(enumerate(labels))",
        "{'Labels': labels, 'centres': centroids, 'name': 'mine'}",
        "Result(7, centroids, labels)",
        "Step('done', labels=labels, centroids=centroids)",
        "[Step('assign', labels=labels), Step('move', centroids=centroids)]",
    ],
)
def test_an_answer_is_read_in_any_natural_form(answer):
    verdict = stepper.check(kmeans(end=f"return {answer}"), "kmeans")
    assert verdict, verdict.message
    assert not stepper.check(kmeans(rounds=1, end=f"return {answer}"), "kmeans")


def test_a_generator_may_end_by_returning():
    assert stepper.check(kmeans(show="yield Step('round')"), "kmeans")
    assert stepper.check(kmeans(show=YIELDS["show"], end="return 'converged'"), "kmeans")


def test_an_unseen_start_and_a_step_for_each_centroid_pass():
    function = cell("""
        def f(X, k, init="first"):
            centroids, old = X[:k].copy(), None
            while not np.array_equal(old, centroids):
                labels, old = cdist(X, centroids).argmin(axis=1), centroids.copy()
                yield Step("assign", labels=labels)
                for j in range(k):
                    centroids[j] = X[labels == j].mean(axis=0)
                    yield Step("move", centroids=centroids)
    """)
    assert stepper.check(function, "kmeans")


@pytest.mark.parametrize("form", ["return centroids, {}", "yield Step('end', labels={})"])
@pytest.mark.parametrize(
    ("labels", "said"),
    [
        ("np.full(len(X), -1)", "label -1,"),
        ("labels * np.nan", "label nan,"),
        ("labels / 2", ".5,"),
    ],
)
def test_labels_that_name_no_cluster_fail(labels, said, form):
    show = YIELDS["show"] * ("yield" in form)
    verdict = stepper.check(kmeans(show=show, end=form.format(labels)), "kmeans")
    assert not verdict
    assert f"{said} which is no cluster’s number" in verdict.message


def test_water_of_the_wrong_length_fails():
    verdict = stepper.check(ATTEMPTS["valley"].slipped("water=water", "water=water[1:]"), "valley")
    assert not verdict
    assert "water should be a row of 5 numbers. Yours is a row of 4 numbers." in verdict.message


def test_a_level_stretch_is_not_counted_twice():
    function = ATTEMPTS["mode-function"].slipped("previous < c", "previous <= c")
    said = stepper.check(function, "mode-function").message
    assert "X = [1, 3, 3, 1], c = 3" in said
    assert "m should be 1. Yours is 2." in said


def test_counting_every_pool_shows_both_pools_beside_the_largest():
    verdict = stepper.check(ATTEMPTS["valley"].slipped("if depth > 0 else 0", ""), "valley")
    assert "V should be 3 / 23 = 0.13. Yours is 0.174." in verdict.message
    counted = [axes.patches[1].get_path().vertices[:12:2, 1] for axes in verdict.figure.axes]
    assert np.array_equal(counted, [[4, 4, 5, 4, 4, 2], [4, 4, 5, 3, 4, 2]])


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("valley", "water.sum()", "X.sum()"), ("kmeans++", " / (D**2).sum()", "")],
)
def test_only_the_right_picture_is_shown_if_theirs_would_be_the_same(name, old, new):
    assert len(stepper.check(ATTEMPTS[name].slipped(old, new), name).figure.axes) == 1


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("J = 26", "gives nothing back. End it with return J"),
        ("return 'J = 26'", "J should be a single number. Yours is neither"),
        ("return {}", "J should be a single number. Yours is neither"),
        ("return [8, 18, 1], 'J'", "J should be a single number."),
        ("return np.array([8, 18])", "Yours is a row of 2 numbers."),
        ("return np.nan", "J should be 26. Yours is nan."),
        ("yield 26", 'Line 2 yields int. Yield a step instead, such as stepper.Step("done", J=J)'),
        ("yield Step('sum', cost=26)", "finds nothing named J"),
        ("return X[9]", "Line 2 of f raised IndexError"),
        ("while True: np.mean(X)", "does not seem to end"),
        ("while True:\n        try: J = 1\n        except Exception: pass", "does not seem to end"),
    ],
)
def test_a_function_with_no_readable_answer_is_told_why(body, said, monkeypatch):
    monkeypatch.setattr(running, "MAX_WORK", 10_000)
    function = cell(f"def f(X, labels):\n    {body}")
    assert said in stepper.check(function, "cost").message
    assert not stepper.check(function, "cost", lang="ko")


def test_plain_python_with_many_idle_rounds_is_not_taken_for_endless():
    function = cell("""
        def f(X, centroids):
            X, centroids = X.tolist(), centroids.tolist()
            for _ in range(300):
                groups = [[] for _ in centroids]
                for x in X:
                    squares = [sum((a - b) ** 2 for a, b in zip(x, c)) for c in centroids]
                    groups[squares.index(min(squares))].append(x)
                centroids = [[sum(column) / len(g) for column in zip(*g)] for g in groups]
            return centroids
    """)
    assert stepper.check(function, "kmeans")


@pytest.mark.parametrize("name", notebooks(), ids=str)
def test_a_stub_in_the_course_is_told_of_its_gap_or_its_slip(name):
    for stub in nbformat.read(NOTEBOOKS / name, 4).cells:
        if stub.cell_type == "code" and "stepper.check(" in stub.source:
            source = stub.source.replace("stepper.check(", "f = stepper.check(")
            verdict = cell(source, stepper=stepper)
            assert not verdict
            gap, slip = ("빈칸", "원인") if "ko" in name.parts else ("has a gap", "Likely cause")
            assert (gap if "..." in source else slip) in verdict.message


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_gets_a_failing_verdict_and_never_an_error(name):
    exercise = EXERCISES[name]
    facts = list(exercise.answer(exercise.cases[0]))
    shapes = [np.shape(value) for value in exercise.answer(exercise.cases[0]).values()]
    values = [None, "text", [], [[1], [2, 3]], {"a": None}, {1, 2}, 10**400, np.zeros((0, 2))]
    values += [np.full(shape, odd) for shape in shapes for odd in (np.nan, np.inf, -3, 1e300, "a")]
    for needs in {tuple(choices[end] for choices in exercise.needs) for end in (0, -1)}:
        for value in values:
            for body in ["return value", *(f"yield Step('go', {fact}=value)" for fact in facts)]:
                function = cell(f"def f(X, {', '.join(needs)}): {body}", value=value)
                assert not stepper.check(function, name), (body, value)
