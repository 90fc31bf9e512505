"""Many runs at a glance."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from stepper.data import load
from stepper.data.shapes import SHAPES
from stepper.draw.geometry import stairs
from stepper.draw.layout import Box
from stepper.draw.own import OwnScene
from stepper.draw.poster import Poster
from stepper.lessons import record
from stepper.lessons.comparison import labels_of, scores_of
from stepper.lessons.kmeans import STARTS, distinct_rows
from stepper.lessons.resampling import resample
from stepper.lessons.tries import TRIES
from stepper.text import InputError, Words, number, percent
from stepper.text.checks import whole_number
from stepper.trace import Trace, finished

MOST_KS = 8
STEADY = 0.8  # a point that keeps its cluster less often than this is drawn hollow
CLUSTERINGS = ("kmeans", "gmm", "hierarchical", "mean-shift", "dbscan", "level-sets")


def choose_k(data: Any = "blobs", ks: Iterable[int] | None = None, *, lang: str = "en") -> Figure:
    """J and the mean silhouette against K, each from the best of ten runs of K-Means.

    K runs from 1 to 8, or to the number of distinct points if that is less.
    """
    words, data = Words(lang), load(data)
    if ks is None:
        ks = range(1, max(distinct_rows(data.X, MOST_KS), 2) + 1)
    ks = sorted({whole_number("K", k, 1) for k in ks})
    if len(ks) < 2:
        raise InputError("too_few_ks")
    runs = [finished(record("kmeans", data, k=k, n_init=TRIES)) for k in ks]
    curves = {
        "J": np.array([run[-1]["J"] for run in runs]),
        "silhouette": np.array(
            [scores_of(data.X, labels_of(run), None)["silhouette"] for run in runs]
        ),
    }
    with Poster(760, 280, words) as poster:
        for column, (name, values) in enumerate(curves.items()):
            box, curve = Box(60 + 380 * column, 40, 300, 196), np.column_stack([ks, values])
            low, high = np.nanmin([0, *values]), np.nanmax([0, *values]) or 1
            panel = poster.panel(
                box, [(ks[0] - 0.4, 1.1 * low), (ks[-1] + 0.4, 1.1 * high)], (True, False)
            )
            panel.label("K", title=words(f"overviews.{name}"))
            panel.line(curve, poster.theme.colour(0), 1.8)
            panel.dots(curve, 7, poster.theme.colour(0), clip=False)
            if name == "silhouette":
                panel.dots(
                    curve[np.nan_to_num(values, nan=-2).argmax()],
                    16,
                    edge=poster.theme.accent,
                    edge_width=1.8,
                )
    return poster.figure


def spread_of_starts(
    data: Any = "blobs", k: int | None = None, seeds: int = 200, *, lang: str = "en"
) -> Figure:
    """The final J of K-Means over many seeds, for each kind of start."""
    words, data, seeds = Words(lang), load(data), whole_number("seeds", seeds, 1, 10_000)
    finals = {
        init: np.array(
            [record("kmeans", data, k=k, init=init, seed=seed)[-1]["J"] for seed in range(seeds)]
        )
        for init in STARTS
    }
    best, worst = np.min([*finals.values()]), np.max([*finals.values()])
    width = max(worst - best, 0.1 * best) / 59 or 1
    bounds = best + width * (np.arange(61) - 0.5)
    with Poster(760, 90 * len(finals) + 50, words) as poster:
        for row, (init, J) in enumerate(finals.items()):
            box, is_last = Box(50, 36 + 90 * row, 690, 58), row == len(finals) - 1
            panel = poster.panel(
                box, [(bounds[0] - width, 0), (bounds[-1], seeds)], (False, True), (is_last, True)
            )
            outline = stairs(bounds[:-1], np.histogram(J, bounds)[0], width=width)
            panel.polygon(outline, poster.theme.colour(row))
            panel.label(words("overviews.final_J", seeds=seeds) if is_last else "")
            poster.heading(box, words(f"kmeans.choices.init.{init}"))
            said = words(
                "overviews.spread",
                share=percent((1.01 * best >= J).mean()),
                mean=number(J.mean(), 4),
            )
            poster.sheet.text((box.right, box.top - 16), said, 12, poster.theme.soft, "right")
    return poster.figure


def stability(trace: Trace, resamples: int = 50, *, seed: int = 0, lang: str = "en") -> Figure:
    """Run again on random 80% samples, and mark the points that often change cluster."""
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    words, resamples = Words(lang), whole_number("resamples", resamples, 1, 10_000)
    scores, keeps = resample(trace, resamples, whole_number("seed", seed, 0))
    with Poster(760, 320, words) as poster:
        theme, box, unsteady = poster.theme, Box(24, 36, 400, 268), keeps < STEADY
        said = words("overviews.unsteady", count=int(unsteady.sum()), share=percent(1 - STEADY))
        poster.heading(box, said)
        scene = poster.scene(trace, OwnScene, box)
        for cluster, rows in scene.by_cluster(labels_of(trace)):
            size, colour, _, _, marker = scene.member(cluster, 0.85 * scene.size)
            scene.plot.dots(scene.xy[rows[~unsteady[rows]]], size, colour, marker=marker)
            scene.plot.dots(
                scene.xy[rows[unsteady[rows]]], size + 1, theme.paper, colour, 1, marker
            )
        counts, bounds = np.histogram(scores.clip(0), 20, (0, 1))
        panel = poster.panel(Box(480, 36, 260, 238), [(0, 0), (1, resamples)], (False, True))
        panel.polygon(stairs(bounds[:-1], counts, width=0.05), theme.colour(0))
        title = words("overviews.agreement", mean=f"{scores.mean():.2f}")
        panel.label(words("overviews.ari", resamples=resamples), title=title)
    return poster.figure


def gallery(*, n: int = 300, seed: int = 0, lang: str = "en") -> Figure:
    """Every clustering algorithm, on its defaults, on every bundled shape."""
    words, size, shapes = Words(lang), 128, [shape for shape in SHAPES if shape != "mystery"]
    with Poster(120 + size * len(CLUSTERINGS), 40 + 92 * len(shapes), words) as poster:
        for row, shape in enumerate(shapes):
            data, top = load(shape, n=n, seed=seed), 36 + 92 * row
            poster.sheet.text(
                (108, top + 42),
                words(f"player.data.{shape}"),
                12.5,
                poster.theme.ink,
                "right",
                True,
            )
            for column, lesson in enumerate(CLUSTERINGS):
                box, trace = Box(118 + size * column, top, size - 8, 84), record(lesson, data)
                scene = poster.scene(trace, OwnScene, box)
                scene.draw_points(trace.labels)
                if row == 0:
                    poster.heading(box, words(f"{lesson}.name"))
    return poster.figure
