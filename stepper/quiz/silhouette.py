"""Questions on the silhouette."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from stepper.algorithms.silhouette import own_and_others
from stepper.draw.scene import Scene
from stepper.quiz.question import (
    LETTERS,
    Question,
    closest_call,
    draw_asked,
    draw_letters,
    in_the_open,
    spread_out,
)
from stepper.step import UNASSIGNED, Points, Rows
from stepper.text import number
from stepper.text.ties import apart_or_tied, without_rounding

CLEAR_SCORE = 0.15


def rival(scene: Scene, rng: Generator) -> Iterator[Question]:
    [step], say, last = scene.trace.where("own").tolist(), scene.words, scene.trace[-1]
    labels = last["labels"]
    if labels.max() < 2:
        return
    others = own_and_others(last["distances"], labels, np.inf)[1]
    first, second = np.sort(others)[:, :2].T
    rows = in_the_open(scene, _middles(scene))
    rows = rows[(labels[rows] != UNASSIGNED) & (first[rows] > 0)]
    if (point := closest_call(second / np.where(first, first, 1), rows, rng)) is None:
        return
    rivals = np.sort(np.argsort(others[point])[: min(len(LETTERS), labels.max())])
    sums = [
        say("quiz.rival.sum", cluster=cluster, distance=distance)
        for cluster, distance in zip(rivals, apart_or_tied(*others[point, rivals]), strict=True)
    ]
    best = int(last["rival"][point])
    yield Question(
        "rival",
        step,
        say("quiz.rival.ask", point=point, cluster=labels[point]),
        say("quiz.rival.why", sums=sums, cluster=best),
        partial(_draw_rivals, point, best),
        {"point": point, "clusters": rivals},
        [say("quiz.cluster", cluster=cluster) for cluster in rivals],
        rivals.tolist().index(best),
        tells_others=False,
    )


def lowest(scene: Scene, rng: Generator) -> Iterator[Question]:
    [step], say, last = scene.trace.where("rival").tolist(), scene.words, scene.trace[-1]
    scores = without_rounding(last["silhouette"])
    scored = np.flatnonzero(~np.isnan(scores + last["a"]))
    for _ in range(30):
        rows = spread_out(scene, scored, rng)
        if len(rows) > 1 and np.diff(np.sort(scores[rows]))[0] >= CLEAR_SCORE:
            break
    else:
        return
    best = int(scores[rows].argmin())
    a, b = apart_or_tied(last["a"][rows[best]], last["b"][rows[best]])
    sums = [
        say("quiz.lowest.sum", letter=letter, score=number(scores[row], 2))
        for letter, row in zip(LETTERS, rows, strict=False)
    ]
    yield Question(
        "lowest",
        step,
        say("quiz.lowest.ask"),
        say("quiz.lowest.why", letter=LETTERS[best], a=a, b=b, sums=sums),
        partial(_draw_candidates, rows, best),
        {"points": rows},
        [say("quiz.point", point=row) for row in rows],
        best,
        tells_others=False,
    )


def _middles(scene: Scene) -> Points:
    """Where the clusters' numbers are written."""
    labels = scene.trace[-1]["labels"]
    return np.array([scene.xy[labels == label].mean(axis=0) for label in range(labels.max() + 1)])


def _draw_rivals(point: int, cluster: int, scene: Scene, revealed: bool) -> None:
    labels, theme = scene.trace[-1]["labels"], scene.theme
    if revealed:
        _draw_spokes(scene, point, cluster)
    scene.draw_points(labels)
    for label, middle in enumerate(_middles(scene)):
        scene.plot.text(middle, str(label), 15, theme.ink, "center", True, backing=theme.paper)
    draw_asked(scene, point)


def _draw_candidates(rows: Rows, best: int, scene: Scene, revealed: bool) -> None:
    last, point = scene.trace[-1], rows[best]
    for cluster in (last["labels"][point], last["rival"][point]) if revealed else ():
        _draw_spokes(scene, point, cluster)
    scene.draw_points(last["labels"])
    draw_letters(scene, rows)


def _draw_spokes(scene: Scene, point: int, cluster: int) -> None:
    members = np.flatnonzero(scene.trace[-1]["labels"] == cluster)
    ends, theme = scene.xy[members[:: len(members) // 60 + 1]], scene.theme
    scene.plot.segments(scene.xy[point], ends, theme.tint(theme.colour(cluster), 0.5), 0.8)
