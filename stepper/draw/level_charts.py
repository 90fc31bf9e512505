"""The charts of the level-set method: the mode function, the tree, the valleys and the scores."""

import numpy as np

from stepper.draw.density_run import LevelSetsRun
from stepper.draw.geometry import stairs
from stepper.draw.scene import Scene
from stepper.step import UNASSIGNED, Values
from stepper.text import exact
from stepper.trace import Frame

MOST_NAMED = 8


def set_up_tree(scene: Scene, run: LevelSetsRun) -> None:
    top = max(run.mode_function.max(), 4) * 1.15  # a snug axis would give the count away
    scene.chart("level-sets.mode_chart", [(0, 0), (1.02, top)], (0, 2), whole=(False, True))
    limits = [(-0.6, -0.03), (len(run.numbers) - 0.4, 1.02)]
    scene.chart("level-sets.tree_chart", limits, (1, 2), ticks=(False, True))


def draw_tree(scene: Scene, run: LevelSetsRun, frame: Frame) -> None:
    """The mode function and the cluster tree, as far as the level has come."""
    theme, level = scene.theme, frame["level"]
    chart, p, m = (
        scene.panels["level-sets.mode_chart"],
        run.p[: level + 1],
        run.mode_function[: level + 1],
    )
    chart.line(np.column_stack([p.repeat(2)[1:], m.repeat(2)[:-1]]), theme.ink, 1.4)
    chart.dots((p[-1], m[-1]), 7, theme.accent, clip=False)

    chart, order = scene.panels["level-sets.tree_chart"], _leaf_order(run)
    branches: dict[int, tuple[float, float]] = {}  # by its highest mode: its place, and its foot
    # All of this level's events, told yet or not, so that there is a branch for each piece.
    for _, height, modes in (event for event in run.events if event[1] < p[-1]):
        if len(modes) == 1:
            x = float(order.index(modes[0]))
            branches[modes[0]] = x, height
            chart.dots((x, height), *scene.member(modes[0], 6.5), clip=False)
            if len(order) <= MOST_NAMED:
                chart.text((x, -0.03), str(modes[0]), 10.5, theme.soft, "center", shift=(0, -12))
            continue
        joined = {mode: branches.pop(mode) for mode in modes if mode in branches}
        middle = float(np.mean([x for x, _ in joined.values()]))
        for mode, (x, foot) in joined.items():
            chart.line([(x, foot), (x, height), (middle, height)], theme.colour(mode), 2)
        branches[modes[0]] = middle, height
    for mode, (x, foot) in branches.items():
        chart.line([(x, foot), (x, p[-1])], theme.colour(mode), 2)
    if frame.name in ("level", "birth", "merge"):
        chart.line([(x, p[-1]) for x in chart.limits[:, 0]], theme.accent, 1, dashed=True)


def _leaf_order(run: LevelSetsRun) -> list[int]:
    """Left to right, so that no branches cross."""
    merges = [modes for _, _, modes in reversed(run.events)]
    path = {
        mode: [modes[0] for modes in merges if mode in modes] for mode in range(len(run.numbers))
    }
    return sorted(path, key=lambda mode: path[mode])


def set_up_valleys(scene: Scene, valleys: Values, lam: float) -> None:
    theme, right = scene.theme, min(1, 1.1 * max(valleys.max(), lam, 0.1))
    counts, bounds = np.histogram(valleys, 40, (0, right))
    shares = counts / len(valleys)
    chart = scene.chart(
        "level-sets.valleys_chart", [(0, 0), (right, 1.1 * shares.max())], whole=(False, False)
    )
    outline = stairs(bounds[:-1], shares, width=bounds[1])
    chart.polygon(outline, theme.rule)
    chart.polygon(np.minimum(outline, (lam, np.inf)), theme.tint(theme.colour(0), 0.6))
    chart.line([(lam, 0), (lam, chart.limits[1, 1])], theme.accent, 1.4, dashed=True)
    align, shift = ("left", 5) if lam < 0.7 * right else ("right", -5)
    chart.text((lam, shares.max()), f"λ = {exact(lam)}", 11, theme.accent, align, True, (shift, 0))


def set_up_scores(scene: Scene) -> None:
    scores = [scene.trace[step]["z"] for step in scene.trace.where("score")]
    top = np.nan_to_num(np.concatenate(scores)).max() or 1
    scene.chart("level-sets.score_chart", [(0, 0), (len(scores[0]), 1.08 * top)])


def draw_scores(scene: Scene, frame: Frame, focus: int | None) -> None:
    """This stage's scores, surest first, each taking its colour as its point is placed."""
    chart, theme = scene.panels["level-sets.score_chart"], scene.theme
    order = np.argsort(-frame["z"], kind="stable")
    points, z = frame["grey"][order], np.nan_to_num(frame["z"][order])
    shown = np.arange(0, len(z), len(z) // 300 + 1)
    labels = frame["labels"][points]
    for cluster, bars in scene.by_cluster(labels[shown]):
        heights = np.zeros(len(shown))
        heights[bars] = z[shown][bars]
        colour = theme.rule if cluster == UNASSIGNED else theme.colour(cluster)
        chart.polygon(stairs(shown, heights), colour)
    for point, colour in [
        (frame["point"] if frame.name == "allocate" else None, theme.accent),
        (focus, theme.ink),
    ]:
        for bar in np.flatnonzero(points == point):
            chart.dots((bar + 0.5, z[bar]), 7, colour, clip=False)
