"""Right solutions pass, and each usual slip fails with the help that is its own."""

import inspect
import warnings

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import stepper
from stepper.exercises.catalogue import EXERCISES
from stepper.exercises.slips import SHARED
from stepper.text import LANGUAGES, Words
from tests.exercises.attempts import ATTEMPTS, cell

every_exercise = pytest.mark.parametrize("name", EXERCISES)
SLIPS = [
    pytest.param(name, *slip, id=f"{name}-{slip[0]}")
    for name, attempts in ATTEMPTS.items()
    for slip in attempts.slips
]


def help_in(verdict, name, lang="en"):
    """The kinds of slip whose sentences are in a verdict."""
    tables = Words(lang).raw("messages.check.slips")
    sentences = tables["any"] | tables[name]
    return {kind for kind, text in sentences.items() if text in verdict.message}


def returning(function):
    """The same function, as a student would write it who has not met generators."""

    def f(*arguments, **named):
        result, facts = function(*arguments, **named), {}
        if not inspect.isgenerator(result):
            return result
        for step in result:
            facts |= step.facts | {"heights": [*facts.get("heights", []), step.facts.get("height")]}
        return facts["heights"] if "height" in facts else facts

    f.__signature__ = inspect.signature(function)
    return f


@every_exercise
def test_three_solutions_pass_and_they_both_yield_and_return(name):
    functions = [cell(source) for source in [ATTEMPTS[name].plain, *ATTEMPTS[name].others]]
    assert len(functions) >= 3
    assert set(map(inspect.isgeneratorfunction, functions)) == {True, False}
    for function in [*functions, returning(functions[0])]:
        verdict = stepper.check(function, name)
        assert verdict, verdict.message


@every_exercise
def test_five_kinds_of_slip_are_tried(name):
    assert len({kind for kind, _, _ in ATTEMPTS[name].slips}) >= 5


@pytest.mark.parametrize(("name", "kind", "old", "new"), SLIPS)
def test_a_slip_gets_its_own_help_and_no_other(name, kind, old, new):
    verdict = stepper.check(ATTEMPTS[name].slipped(old, new), name)
    assert not verdict
    assert help_in(verdict, name) == {kind}, verdict.message
    assert "By definition" not in verdict.message
    if verdict.figure and len(verdict.figure.axes) == 2:
        canvas = FigureCanvasAgg(verdict.figure)
        canvas.draw()
        pixels = np.asarray(canvas.buffer_rgba()).astype(int)
        boxes = [axes.bbox.extents.round().astype(int) for axes in verdict.figure.axes]
        left, right = (pixels[::-1][y + 2 : y + 310, x + 2 : x + 450] for x, y, _, _ in boxes)
        assert (np.abs(left - right).max(axis=2) > 16).sum() >= 60


@pytest.mark.parametrize(
    ("name", "kind", "old", "new"),
    [slip for slip in SLIPS if slip.id not in ("kmeans-no_move", "kmeans-farthest")],  # endless
)
def test_it_gets_the_same_help_in_korean_when_it_returns(name, kind, old, new):
    verdict = stepper.check(returning(ATTEMPTS[name].slipped(old, new)), name, lang="ko")
    assert not verdict
    assert help_in(verdict, name, "ko") == {kind}, verdict.message


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [("kde", 0, 3), ("silhouette", 0, 1), ("wasserstein", 0, 2), ("dbscan", 0, 4), ("gmm", 0, 1)],
)
def test_two_slips_at_once_are_both_named(name, first, second):
    source, slips = ATTEMPTS[name].plain, [ATTEMPTS[name].slips[i] for i in (first, second)]
    for _, old, new in slips:
        source = source.replace(old, new)
    assert help_in(stepper.check(cell(source), name), name) == {slip[0] for slip in slips}


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("cost", "J = 0", "J = 1", "J should be 26. Yours is 27. By definition"),
        ("mean-shift", "inside.mean", "inside.sum", "should be 1. Yours is 3. By definition"),
        ("mean-shift", "np.array_equal(place, before)", "place is before", "had not ended"),
        ("dbscan", " & (labels == -1)", "", "had not ended"),
    ],
)
def test_an_unknown_slip_is_not_taken_for_a_known_one(name, old, new, said):
    verdict = stepper.check(ATTEMPTS[name].slipped(old, new), name)
    assert said in verdict.message
    assert help_in(verdict, name) == set()


@every_exercise
def test_the_inputs_tell_every_known_slip_from_the_right_answer(name):
    exercise = EXERCISES[name]
    traces = [
        stepper.record(answering, case.X, facts=exercise.answer(case), **case.offered)
        for case in exercise.cases
    ]

    def explains(*slips):
        return all(map(lambda t, c: exercise.reproduces(t, c, slips), traces, exercise.cases))

    assert explains()
    with warnings.catch_warnings(action="ignore"):  # some slips leave a cluster empty
        assert list(filter(explains, exercise.slips)) == []


def answering(X, facts, **offered):
    yield stepper.Step("answer", **facts)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_slips_and_sentences_match(lang):
    tables = dict(Words(lang).raw("messages.check.slips"))
    assert set(tables.pop("any")) == SHARED
    assert {name: set(table) for name, table in tables.items()} == {
        name: {slip.split()[0] for slip in exercise.slips} - SHARED
        for name, exercise in EXERCISES.items()
    }
