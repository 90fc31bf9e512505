import copy
import itertools
import linecache
import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import stepper
from stepper import Changed, Step
from stepper.lessons import LESSONS
from stepper.trace import Trace, finished, recorder
from tests.helpers import animator, narration


@pytest.mark.parametrize("seed", range(30))
def test_any_step_reads_back_as_it_was_yielded(seed):
    rng, copies = np.random.default_rng(seed), []

    def meddle(X):
        values = np.zeros((100, 3) if seed % 2 else 100)
        for _ in range(300):
            rows = rng.integers(-len(values), len(values), rng.integers(4))
            row, mask = int(rng.integers(len(values))), rng.random(len(values)) < 0.02
            named = [rows, row, np.int64(row), mask, slice(row, row + 3), list(rows)][
                rng.integers(6)
            ]
            values[named] = rng.integers(9)
            fact, chance = Changed(values, named), rng.random()
            if chance < 0.02:
                fact = values = values.astype(rng.choice(["f4", "f8", "i8"]))
            elif chance < 0.03:
                fact = values = values[:-1]
            elif chance < 0.1:
                fact = values = np.concatenate([values, values[:2] + 1])
            elif chance < (seed % 3) / 2:
                fact = values
            copies.append(values.copy())
            yield Step("meddle", values=fact)

    trace = stepper.record(meddle, [0])
    for index in rng.permutation(len(trace)):
        np.testing.assert_array_equal(trace[index]["values"], copies[index], strict=True)


def test_facts_carry_forward_and_are_copied():
    def steps(X):
        seen, table = [1], {"a": [1]}
        yield Step("one", seen=seen, table=table, mixed=[1, "a"], group={1})
        seen.append(2)
        table["a"].append(2)
        yield Step("two", seen=seen, name="kept")

    trace = stepper.record(steps, [0])
    assert list(trace[0]) == ["seen", "table", "mixed", "group"]
    assert [list(frame["seen"]) for frame in trace] == [[1], [1, 2]]
    assert trace[1]["table"] == {"a": (1,)}
    assert (trace[1].name, trace[1]["name"], trace[1]["mixed"]) == ("two", "kept", (1, "a"))
    assert trace.labels is None
    with pytest.raises(KeyError, match="step 0 has no 'name'"):
        trace[0]["name"]


def test_a_trace_is_read_only():
    trace = stepper.record("dbscan")
    for array in (trace[0]["labels"], trace[40]["labels"], trace.labels, trace.data.X):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 7
    with pytest.raises(TypeError):
        trace[0]["labels"] = None
    with pytest.raises(IndexError, match="steps run from 0"):
        trace[len(trace)]


def test_the_callers_arrays_are_left_alone():
    X, init = np.arange(8.0).reshape(4, 2), np.array([[0.0, 1], [99, 99]])

    def vandal(X):
        X[:] = 0
        yield Step("zeroed")

    assert stepper.record(vandal, X).data.X.any()
    stepper.record("kmeans", X, init=init)
    assert (X[3, 1], init[1, 1]) == (7, 99)
    assert X.flags.writeable
    assert init.flags.writeable


@pytest.mark.parametrize("way", ["named", "whole", "growing"])
def test_memory_grows_with_the_changes(way):
    steps, size = 3000, 2000

    def one_at_a_time(X):
        values, edges = np.zeros(size), np.arange(2 * steps).reshape(-1, 2)
        for i in range(steps):
            values[i % size] = i
            facts = {"named": Changed(values, i % size), "whole": values, "growing": edges[:i]}
            yield Step("set", values=facts[way])

    tracemalloc.start()
    trace = stepper.record(one_at_a_time, [0])
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(trace) == steps
    assert used < steps * size * 8 / 100


def test_an_endless_generator_stops_at_the_cap_and_is_closed():
    closed = []

    def endless(X):
        try:
            yield from (Step("again", i=i) for i in itertools.count())
        finally:
            closed.append(True)

    with pytest.warns(RuntimeWarning, match="cap of 200,000 steps"):
        trace = stepper.record(endless, [0])
    assert (len(trace), trace[-1]["i"], closed) == (200_000, 199_999, [True])
    assert "cap of 200,000 steps" in repr(trace)


def test_a_run_that_just_fits_the_cap_is_whole():
    assert stepper.record("kmeans", max_steps=len(stepper.record("kmeans"))).stopped is None


def test_a_huge_generator_stops_at_the_memory_cap(monkeypatch):
    monkeypatch.setattr(recorder, "MAX_BYTES", 2_000_000)

    def huge(X):
        for i in itertools.count():
            yield Step("fill", block=np.full(100_000, i))

    with pytest.warns(RuntimeWarning, match="cap of 2 MB"):
        assert len(stepper.record(huge, [0])) == 3


def lit_lines(frame):
    lines = frame.source.text.splitlines()
    return [lines[number - 1].strip() for number in frame.source.lit]


def test_source_lines_follow_yield_from():
    trace = stepper.record("kmeans", seed=0)
    assert (trace[2].source.file, trace[2].source.function) == ("starts.py", "plus_plus")
    assert lit_lines(trace[3]) == ["u = rng.random()", 'yield Step("draw", u=u)']
    assert lit_lines(trace[-1]) == [
        "nearest = first_least(distances)",
        "if np.array_equal(nearest, labels):",
        'yield Step("converged")',
    ]


@pytest.mark.parametrize(
    ("algorithm", "message"),
    [
        (lambda X: X, "returned without yielding"),
        (lambda X: (row for row in X), "yields ndarray"),
        (lambda X: (step for step in ()), "without yielding a step"),
        ("k-means", "Did you mean “kmeans”"),
    ],
)
def test_what_is_no_algorithm_is_named(algorithm, message):
    with pytest.raises(ValueError, match=message) as caught:
        stepper.record(algorithm)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_recording_loads_no_matplotlib_or_widgets():
    code = (
        "import sys, stepper; stepper.record('kmeans'); stepper.record('dbscan', 'iris');"
        "print([name for name in ('matplotlib', 'ipywidgets') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def importable(X):
    labels = np.zeros(len(X), dtype=int)
    for point in range(3):
        labels[point] = 1
        yield Step("mark", labels=Changed(labels, point), seen={"rows": [point]}, mixed=(X[0], "a"))


def cut_short(lesson, data="blobs"):
    with pytest.warns(RuntimeWarning, match="cap of 2 steps"):
        return stepper.record(lesson, data, max_steps=2)


FEW = stepper.load("blobs", n=70)
RUNS = {
    **{name: lambda name=name: stepper.record(name, FEW) for name in LESSONS},
    "own": lambda: stepper.record(importable, FEW.X),
    "compare": lambda: stepper.compare(*(stepper.record(n, FEW) for n in ("kmeans", "dbscan"))),
    "scored": lambda: stepper.record("dbs", "iris", labels=stepper.record("gmm", "iris")),
    "cut short": lambda: cut_short("silhouette", FEW),
}


@pytest.mark.parametrize("copier", [copy.deepcopy, lambda run: pickle.loads(pickle.dumps(run))])
@pytest.mark.parametrize("name", RUNS)
def test_a_copy_of_a_trace_plays_and_shows_its_source(name, copier):
    trace = RUNS[name]()
    twin = copier(trace)
    assert type(twin) is Trace
    assert (twin.names, twin.given, repr(twin)) == (trace.names, trace.given, repr(trace))
    assert twin.sources == trace.sources
    assert "yield Step(" in " ".join(lit_lines(twin[-1]))
    drawers = [animator(run, size=(480, 270)) for run in (trace, twin)]
    for step in (0, len(trace) // 2, len(trace) - 1):
        assert narration(twin, step) == narration(trace, step)
        np.testing.assert_array_equal(*(np.array(drawer.pixels(step)) for drawer in drawers))
        arrays = [value for value in twin[step].values() if isinstance(value, np.ndarray)]
        assert not any(array.flags.writeable for array in [*arrays, twin.data.X])
    stepper.play(twin).close()


def test_a_trace_keeps_the_source_of_a_cell_that_is_gone(monkeypatch):
    text, space = "def cell(X):\n    yield Step('only')\n", {"Step": Step}
    monkeypatch.setitem(linecache.cache, "<cell>", (0, None, text.splitlines(True), "<cell>"))
    exec(compile(text, "<cell>", "exec"), space)
    trace = stepper.record(space["cell"], [0])
    monkeypatch.undo()
    assert copy.deepcopy(trace)[0].source.text == text


def test_a_pickle_is_read_by_another_process():
    code = (
        "import pickle, sys; t = pickle.load(sys.stdin.buffer); print(t[-1]['J'], t[0].source.file)"
    )
    trace = stepper.record("kmeans", "iris")
    said = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(trace))
    assert said.decode().split() == [str(trace[-1]["J"]), "starts.py"]


@pytest.mark.filterwarnings("ignore:Recording stopped")
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_cut_short_plays_reruns_and_has_no_result(lesson, tmp_path):
    trace = cut_short(lesson, FEW)
    assert f"Trace of {lesson}: 2 steps" in repr(trace)
    assert "cap of 2 steps" in narration(trace, -1)
    assert "cap of 2 steps" in stepper.save(trace, tmp_path / "run.md").read_text("utf-8")
    again = stepper.record(trace.algorithm, FEW, **trace.params)
    assert (again.names, again.algorithm) == (trace.names, trace.algorithm)
    assert (
        stepper.record(trace.algorithm, FEW, max_steps=3, **trace.params).names[:2] == trace.names
    )
    stepper.play(trace).close()
    for use in (finished, stepper.stability, lambda run: stepper.record("dbs", FEW, labels=run)):
        with pytest.raises(ValueError, match=r"cut short, so it has no result.*raise max_steps"):
            use(trace)
