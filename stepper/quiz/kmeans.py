"""Questions on K-Means and K-Means++."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from stepper.draw.scene import Scene
from stepper.quiz.question import (
    CLEAR,
    LETTERS,
    Move,
    Question,
    closest_call,
    draw_asked,
    draw_letters,
    in_the_open,
    move_between,
    page_gaps,
    spread_out,
    written,
)
from stepper.step import Labels, Points, Rows
from stepper.text import apart, number
from stepper.text.numbers import percent_among


def likeliest(scene: Scene, rng: Generator) -> Iterator[Question]:
    trace, say = scene.trace, scene.words
    rule = "previous" if str(trace.params["init"]) == "previous" else "nearest"
    for step in trace.where("distance")[-2:].tolist():
        D, centroids = trace[step]["D"], trace[step]["centroids"]
        open_rows = in_the_open(scene, scene.plane.place(centroids))
        tries = [spread_out(scene, open_rows, rng) for _ in range(12)]
        leads = {t: _lead(D[rows]) for t, rows in enumerate(tries) if _lead(D[rows]) >= CLEAR}
        if not leads:
            continue
        rows = tries[min(leads, key=leads.__getitem__)]
        chances, best = trace[step + 1]["probabilities"], int(D[rows].argmax())
        sums = [
            say("quiz.likeliest.sum", point=row, D=length, chance=percent_among(chances, row))
            for row, length in zip(rows, apart(*D[rows]), strict=True)
        ]
        yield Question(
            "likeliest",
            step,
            say(f"quiz.likeliest.{rule}", count=len(centroids)),
            say(f"quiz.likeliest.why_{rule}", sums=sums, point=rows[best]),
            partial(_draw_candidates, centroids, rows, rule),
            {"points": rows},
            [say("quiz.point", point=row) for row in rows],
            best,
        )


def nearest(scene: Scene, rng: Generator) -> Iterator[Question]:
    trace, say = scene.trace, scene.words
    asked: list[int] = []
    for step in trace.where("measure")[:2].tolist():
        centroids = trace[step]["centroids"]
        if len(centroids) < 2:
            return
        distances = cdist(trace.data.X, centroids)
        first, second = np.sort(distances)[:, :2].T
        rows = np.setdiff1d(in_the_open(scene, scene.plane.place(centroids)), asked)
        rows = rows[first[rows] > 0]
        if (point := closest_call(second / np.where(first, first, 1), rows, rng)) is None:
            continue
        asked.append(point)
        rivals = np.sort(np.argsort(distances[point], kind="stable")[: len(LETTERS)])
        lengths, best = apart(*distances[point, rivals]), int(distances[point, rivals].argmin())
        sums = [
            say("quiz.nearest.sum", centroid=centroid, distance=length)
            for centroid, length in zip(rivals, lengths, strict=True)
        ]
        yield Question(
            "nearest",
            step,
            say("quiz.nearest.ask", point=point, place=written(scene, trace.data.X[point])),
            say("quiz.nearest.why", point=point, sums=sums, centroid=rivals[best]),
            partial(_draw_contest, centroids, point, rivals, best),
            {"point": point, "centroids": rivals},
            [say("quiz.centroid", centroid=centroid) for centroid in rivals],
            best,
        )


def moves(scene: Scene, rng: Generator) -> Iterator[Question]:
    trace, say = scene.trace, scene.words
    for step in trace.where("move")[:2].tolist():
        before, after = (trace[s]["centroids"] for s in (step - 1, step))
        starts, ends, labels = *map(scene.plane.place, (before, after)), trace[step]["labels"]
        lengths = page_gaps(scene, starts, ends).diagonal()
        moved = int(rng.choice(np.flatnonzero(lengths >= 0.7 * lengths.max())))
        if not (move := move_between(scene, starts[moved], ends[moved])):
            continue
        members = trace.data.X[labels == moved]
        yield Question(
            "move",
            step,
            say("quiz.move.ask", centroid=moved),
            say(
                "quiz.move.why",
                count=len(members),
                total=written(scene, members.sum(axis=0)),
                mean=written(scene, after[moved]),
                distance=number(float(np.linalg.norm(after[moved] - before[moved]))),
            ),
            partial(_draw_mover, before, labels, move),
            {"centroid": moved},
            move=move,
        )


def _lead(values: Points) -> float:
    """The largest over the next."""
    ranked = np.sort(values)[::-1]
    return float(ranked[0] / ranked[1]) if len(ranked) > 1 and ranked[1] else 0


def _draw_candidates(
    centroids: Points, rows: Rows, rule: str, scene: Scene, revealed: bool
) -> None:
    places = scene.plane.place(centroids)
    if revealed:
        owners = cdist(scene.trace.data.X[rows], centroids).argmin(axis=1)
        ends = places[-1] if rule == "previous" else places[owners]
        scene.plot.segments(scene.xy[rows], ends, scene.theme.accent, 1.6)
    scene.draw_points(None)
    scene.draw_centroids(places)
    draw_letters(scene, rows)


def _draw_contest(
    centroids: Points, point: int, rivals: Rows, best: int, scene: Scene, revealed: bool
) -> None:
    places = scene.plane.place(centroids)
    scene.draw_points(None)
    if revealed:
        scene.plot.segments(scene.xy[point], places[rivals], scene.theme.ink, 1, dashed=True)
        scene.plot.segments(scene.xy[point], places[rivals[best]], scene.theme.accent, 2.4)
    scene.draw_centroids(places)
    draw_asked(scene, point)


def _draw_mover(
    centroids: Points, labels: Labels, move: Move, scene: Scene, revealed: bool
) -> None:
    scene.draw_points(labels)
    if revealed:
        move.draw(scene)
    scene.draw_centroids(scene.plane.place(centroids))
    scene.plot.dots(move.start, *scene.ring(34), clip=False)
