"""What every question has, and the marks that questions share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from stepper.draw.geometry import CIRCLE
from stepper.draw.scene import Scene
from stepper.step import Points, Rows, Values
from stepper.text import coordinate

LETTERS = "ABCD"
CLEAR = 1.18  # an answer beats its runner-up by this factor, so that none rests on a near tie
LEAST_MOVE = 16  # points on the page


@dataclass(frozen=True, eq=False)
class Question:
    """It stands in for its step until it is answered. `draw(scene, revealed)` is its picture."""

    kind: str
    step: int
    prompt: str
    explanation: str
    draw: Callable[[Any, bool], None]
    about: Mapping[str, Any]  # the points or clusters that it names
    options: Sequence[str] = ()
    answer: int = 0
    move: "Move | None" = None  # the answer, where there are no options
    tells_others: bool = True  # whether its picture or words answer another question of the run

    @property
    def lettered(self) -> list[str]:
        return [f"({letter}) {text}" for letter, text in zip(LETTERS, self.options, strict=False)]


class Move(NamedTuple):
    start: Values
    end: Values
    slack: Values  # how far a guess may miss, in x and in y

    def draw(self, scene: Scene) -> None:
        plot, theme = scene.plot, scene.theme
        plot.line(self.end + self.slack * CIRCLE, theme.accent, 1, dashed=True)
        plot.line([self.start, self.end], theme.accent, 2)
        plot.dots(self.end, 14, theme.accent, theme.paper, 1.2, "X", clip=False)


def move_between(scene: Scene, start: Values, end: Values) -> Move | None:
    """None if it is too short to click on. Not moving at all is always a wrong guess."""
    if (length := page_gaps(scene, start, end).item()) < LEAST_MOVE:
        return None
    return Move(start, end, np.clip(0.55 * length, 0.8 * LEAST_MOVE, 32) / scene.plot.per_unit)


def page_gaps(scene: Scene, these: ArrayLike, those: ArrayLike) -> Points:
    """Distances on the page. With one column only the way across counts."""
    scale = scene.plot.per_unit * (1, scene.plane.d > 1)
    return cdist(np.reshape(these, (-1, 2)) * scale, np.reshape(those, (-1, 2)) * scale)


def spread_out(scene: Scene, rows: Rows, rng: Generator, count: int = len(LETTERS)) -> Rows:
    """Some of these rows at random, far enough apart to be lettered."""
    picked: list[int] = []
    for row in rng.permutation(rows)[:60]:
        if page_gaps(scene, scene.xy[row], scene.xy[picked]).min(initial=99) > 26:
            picked.append(row)
            if len(picked) == count:
                break
    return np.array(picked, dtype=np.intp)


def in_the_open(scene: Scene, markers: Points) -> Rows:
    """The points that none of these large markers hides."""
    gaps = cdist(scene.plot.to_page(scene.xy), scene.plot.to_page(markers))
    return np.flatnonzero(gaps.min(axis=1) > 18)


def closest_call(margins: Values, rows: Rows, rng: Generator) -> int | None:
    """One of the rows whose margin is small, yet clear."""
    rows = rows[margins[rows] >= CLEAR]
    return int(rng.choice(rows[np.argsort(margins[rows])[:4]])) if len(rows) else None


def written(scene: Scene, place: Values) -> str:
    values = list(map(coordinate, place, np.ptp(scene.trace.data.X, axis=0)))
    return values[0] if len(values) == 1 else f"({', '.join(values)})"


def draw_asked(scene: Scene, point: int) -> None:
    scene.plot.dots(scene.xy[point], scene.size + 1, scene.theme.accent)
    scene.plot.dots(scene.xy[point], *scene.ring(scene.size + 11), clip=False)


def draw_letters(scene: Scene, rows: Rows) -> None:
    theme, shift = scene.theme, (0, scene.size / 2 + 15)
    for letter, row in zip(LETTERS, rows, strict=False):
        scene.plot.dots(scene.xy[row], *scene.ring(scene.size + 8), clip=False)
        scene.plot.text(
            scene.xy[row], letter, 14, theme.accent, "center", True, shift, backing=theme.paper
        )


def draw_reach(scene: Scene, centre: Points, radius: float) -> None:
    """A disc, or with one column a band."""
    plot, accent = scene.plot, scene.theme.accent
    outline = centre + radius * CIRCLE
    if scene.plane.d == 1:
        (_, low), (_, high) = 3 * plot.limits - 2 * plot.limits[::-1]
        left, right = centre[0] - radius, centre[0] + radius
        outline = np.array([(left, low), (left, high), (right, high), (right, low)])
    plot.polygon(outline, accent, alpha=0.08)
    plot.line(outline, accent, 1.6)
