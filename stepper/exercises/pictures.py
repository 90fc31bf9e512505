"""A student's step beside the right one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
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


def both_pictures(theirs: Trace, mistake: Mistake, words: Words) -> Figure:
    marked = {"point": mistake.expected["point"]} if "point" in mistake.expected else {}
    given = {"centroids": theirs.params["centroids"]} if "centroids" in theirs.params else {}
    sides = {
        "yours": {**given, **theirs[mistake.step], **mistake.read_as, **marked},
        "right": mistake.expected,
    }
    with Poster(760, 290, words) as poster:
        for column, (side, facts) in enumerate(sides.items()):
            box = Box(24 + 376 * column, 34, 340, 236)
            poster.heading(box, words(f"messages.check.{side}"))
            if "profile" in mistake.expected:
                _draw_water(poster, box, mistake.expected["profile"], facts.get("water"))
            else:
                poster.last_step(record(_only, theirs.data, facts=facts), OwnScene, box)
    return poster.figure


def _only(X: Points, facts: Mapping[str, Any]) -> Steps:
    yield Step("shown", **facts)


def _draw_water(poster: Poster, box: Box, ground: Points, water: Any) -> None:
    theme, x = poster.theme, np.arange(len(ground)) - 0.5
    panel = poster.panel(box, [(-0.5, 0), (len(ground) - 0.5, 1.3 * ground.max())], (True, False))
    if np.shape(water) == ground.shape:
        panel.polygon(
            stairs(x, np.nan_to_num(np.array(water, dtype=float))), theme.tint(theme.water, 0.7)
        )
    panel.polygon(stairs(x, ground), theme.ground, theme.ink, 1)
