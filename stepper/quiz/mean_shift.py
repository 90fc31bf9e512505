"""Questions on mean shift: where does the window go?"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from stepper.algorithms.mean_shift import weigh
from stepper.draw.scene import Scene
from stepper.quiz.question import Move, Question, draw_reach, move_between, written
from stepper.step import Values
from stepper.text import number


def shifts(scene: Scene, rng: Generator) -> Iterator[Question]:
    trace, say, kernel = scene.trace, scene.words, scene.trace.params["kernel"]
    for frame in (trace[step] for step in trace.where("mean")):
        place, mean, weight = frame["place"], frame["mean"], frame["weight"]
        if move := move_between(scene, *(scene.plane.place(end[None])[0] for end in (place, mean))):
            total, mean = written(scene, mean * weight), written(scene, mean)
            yield Question(
                "shift",
                frame.index,
                say(f"quiz.shift.{kernel}"),
                say(f"quiz.shift.why_{kernel}", weight=number(weight), total=total, mean=mean),
                partial(_draw, place, move),
                {},
                move=move,
            )


def _draw(place: Values, move: Move, scene: Scene, revealed: bool) -> None:
    theme, params = scene.theme, scene.trace.params
    [weights] = weigh(place[None], scene.trace.data.X, **params)
    scene.draw_points(None, 0.7)
    draw_reach(scene, move.start, params["bandwidth"])
    rows = np.intersect1d(np.flatnonzero(weights > 0.02), scene.sample(3000))
    scene.plot.bubbles(scene.xy[rows], 0.7 * scene.size**2 * weights[rows], theme.ink, 1)
    if revealed:
        move.draw(scene)
    scene.plot.dots(move.start, 10, theme.accent, theme.paper, 1.2)
