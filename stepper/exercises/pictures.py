"""A student's step beside the right one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from stepper.draw.geometry import stairs
from stepper.draw.layout import Box
from stepper.draw.own import OwnScene
from stepper.draw.poster import Poster
from stepper.exercises.exercise import Mistake
from stepper.lessons import record
from stepper.step import Points, Step, Steps
from stepper.text import Words
from stepper.trace import Trace

Facts = Mapping[str, Any]
COLUMN, TOP = 376, 34
NOTICEABLE = 60  # pixels that differ: a small dot's worth


def pictures(theirs: Trace, mistake: Mistake, words: Words) -> Figure:
    """Theirs is left out if it cannot be drawn, or would look just like the right one."""
    right = {"right": mistake.expected}
    if mistake.read_as is not None:
        pixels = [
            _pixels(_poster(theirs, {"right": facts}, words))
            for facts in (mistake.read_as, mistake.expected)
        ]
        if (np.abs(pixels[0] - pixels[1]).max(axis=2) > 16).sum() >= NOTICEABLE:
            return _poster(theirs, {"yours": mistake.read_as, **right}, words)
    return _poster(theirs, right, words)


def _pixels(figure: Figure) -> Points:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba(), dtype=float)


def _poster(theirs: Trace, sides: Mapping[str, Facts], words: Words) -> Figure:
    with Poster(8 + COLUMN * len(sides), 290, words) as poster:
        for column, (side, facts) in enumerate(sides.items()):
            box = Box(24 + COLUMN * column, TOP, 340, 236)
            heading = f"{side}_counted" if "counted" in facts else side
            poster.heading(box, words(f"messages.check.{heading}"))
            if "profile" in facts:
                _draw_water(poster, box, facts)
            else:
                poster.last_step(record(_only, theirs.data, facts=facts), OwnScene, box)
    return poster.figure


def _only(X: Points, facts: Facts) -> Steps:
    yield Step("shown", **facts)


def _draw_water(poster: Poster, box: Box, facts: Facts) -> None:
    theme, ground = poster.theme, facts["profile"]
    x, top = np.arange(len(ground)) - 0.5, 1.3 * ground.max()
    panel = poster.panel(box, [(-0.5, 0), (len(ground) - 0.5, top)], (True, False))
    water = np.nan_to_num(facts["water"]).clip(0, top)
    panel.polygon(stairs(x, water), theme.tint(theme.water, 0.25 if "counted" in facts else 0.7))
    if "counted" in facts:
        panel.polygon(stairs(x, ground + facts["counted"]), theme.water)
    panel.polygon(stairs(x, ground), theme.ground, theme.ink, 1)
    if (water < ground).any():  # where the ground would hide it
        panel.line(stairs(x, water)[: 2 * len(x)], theme.water, 2)
