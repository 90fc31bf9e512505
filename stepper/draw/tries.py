"""The chart of how each seed's run ended, for K-Means and the mixture."""

import numpy as np

from stepper.draw.scene import Scene
from stepper.text import number
from stepper.trace import Frame


def tries_backdrop(scene: Scene, lesson: str, least: float | None = None) -> None:
    """`least` is where the scale starts, for a score that has a natural zero."""
    scores, first = scene.trace[-1]["tries"], scene.trace.params["seed"]
    known = scores[np.isfinite(scores)] if np.isfinite(scores).any() else np.zeros(1)
    # Scores that read the same must not look far apart.
    room = max(np.ptp(known), 0.05 * np.abs(known).max()) or 1
    low = known.min() - 0.15 * room if least is None else least
    top = known.max() + 0.3 * (max(known.max() - low, room))
    scene.chart(f"{lesson}.tries_chart", [(first - 0.6, low), (first + len(scores) - 0.4, top)])


def draw_tries(scene: Scene, lesson: str, frame: Frame, symbol: str) -> None:
    chart, theme, scores = scene.panels[f"{lesson}.tries_chart"], scene.theme, frame["tries"]
    won = frame["seed"] - scene.trace.params["seed"]
    ends = np.column_stack([scene.trace.params["seed"] + np.arange(len(scores)), scores])
    is_known, size = np.isfinite(scores), 7 if len(scores) <= 30 else 4
    if not is_known[won]:
        return
    level = [(x, scores[won]) for x in chart.limits[:, 0]]
    chart.line(level, theme.accent, 1, dashed=True)
    chart.dots(ends[is_known & ~frame["collapsed"]], size, theme.ink)
    chart.dots(ends[is_known & frame["collapsed"]], size, theme.paper, theme.ink, 1.2)
    chart.dots(ends[won], size + 8, edge=theme.accent, edge_width=2)
    label = f"{symbol} = {number(scores[won], 4)}"
    chart.text(chart.limits[1], label, 11, theme.accent, "right", True, (0, -4))
