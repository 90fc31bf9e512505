"""Each cluster's size and means."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.patches import PathPatch
from matplotlib.text import Text

import stepper
from stepper.text import LANGUAGES, InputError


def given(source, labels):
    def mine(X):
        yield stepper.Step("done", labels=labels)

    return stepper.record(mine, source)


def texts(figure):
    return [text for text in figure.findobj(Text) if text.get_text()]


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize(("lesson", "name"), [("kmeans", "wine"), ("dbscan", "mystery")])
def test_it_equals_pandas_in_the_original_units(lesson, name, standardise):
    raw = stepper.load(name)
    trace = stepper.record(lesson, stepper.load(name, standardise=standardise))
    frame = pd.DataFrame(raw.X, columns=raw.columns)[trace.labels >= 0]
    groups, profile = frame.groupby(trace.labels[trace.labels >= 0]), stepper.profile(trace)
    pd.testing.assert_frame_equal(pd.DataFrame(profile.table, profile.clusters), groups.mean())
    assert (profile.sizes, profile.noise) == (groups.size().tolist(), len(raw) - len(frame))


def test_the_table_and_the_picture_show_the_same_means():
    profile = stepper.profile(given({"a": [1, 3, 10, 14, -103]}, [2, 2, 5, 5, -1]))
    assert (profile.clusters, profile.table) == ([2, 5], {"a": [2, 12]})
    shown = DisplayFormatter().format(profile)[0]
    assert re.findall("<td [^>]*>(.*?)<", shown["text/html"]) == [
        *("2 (40%)", "2 (40%)", "1 (20%)", "5 (100%)"),
        *("2", "12", "−103", "−15"),
    ]
    assert '<img src="data:image/png' in shown["text/html"]
    assert shown["text/plain"].splitlines()[2].split() == ["a", "2", "12", "−103", "−15"]
    assert {"Cluster 5", "Noise", "12", "−103"} <= {t.get_text() for t in texts(profile.figure)}


def test_a_bar_is_the_gap_from_the_overall_mean_in_standard_deviations():
    trace = stepper.record("kmeans", "iris")
    X, figure = trace.data.X, stepper.profile(trace).figure
    bars = [p.get_path().vertices for p in figure.findobj(PathPatch)][1:5]
    ticks = {t.get_text(): t.get_position()[0] for t in reversed(texts(figure))}
    lengths = [(bar[2, 0] - ticks["0"]) / (ticks["+1σ"] - ticks["0"]) for bar in bars]
    gaps = (X[trace.labels == 0].mean(axis=0) - X.mean(axis=0)) / X.std(axis=0, ddof=1)
    np.testing.assert_allclose(lengths, gaps)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("d", "k"), [(1, 1), (2, 40), (13, 3), (60, 5), (2, 0)])
def test_no_words_overlap_or_leave_the_picture(d, k, lang):
    rng = np.random.default_rng(0)
    names = [f"{j} 아주 긴 이름 and a long name " * (1 + j % 3) for j in range(d)]
    X = rng.normal(size=(5000, d)) * 10.0 ** rng.integers(-9, 14, d)
    trace = given(dict(zip(names, X.T, strict=True)), rng.integers(-1, k, 5000))
    profile = stepper.profile(trace, lang=lang)
    figure = profile.figure
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in texts(figure)]
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert np.shape(list(profile.table.values())) == (d, k)


def test_what_is_not_shown_is_said_and_is_what_matters_least():
    X = np.random.default_rng(0).normal(size=(300, 30))
    labels = np.r_[np.arange(25), np.full(275, 24)]
    X[labels == 3, 29] = 50
    said = [text.get_text() for text in texts(stepper.profile(given(X, labels)).figure)]
    assert {"x29", "Cluster 24"} <= set(said)
    assert "the 20 largest of 25 clusters" in said[-1] and "the 20 of 30 columns" in said[-1]


def test_users_text_stays_text():
    name = '<img src=x onerror="f()"> $a$ \\(b\\) {c}\x00'
    profile = stepper.profile(given({name: [1, 2], "y": [3, 5]}, [0, 1]))
    page = profile._repr_html_()
    assert (page.count("<img"), "\x00" in page, list(profile.table)) == (1, False, [name, "y"])
    assert not re.search(r">[^<]*(\$[^<]*\$|\\\()", page)


def test_runs_with_no_clusters_are_refused():
    run = stepper.record("kmeans")
    for trace, message in [
        (stepper.record("kde"), "kde does not end with a cluster"),
        (stepper.compare(run, run), "several clusterings"),
        ("iris", "Expected a trace"),
    ]:
        with pytest.raises(InputError, match=message):
            stepper.profile(trace)
