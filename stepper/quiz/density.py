"""Questions on clustering by density: is there a valley, and how many pieces are there?"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from stepper.draw.geometry import stairs
from stepper.draw.legend import Dot, dash
from stepper.draw.level_sets import LevelSetsScene
from stepper.draw.valley import ValleyScene
from stepper.quiz.question import LETTERS, Question
from stepper.step import UNASSIGNED, Labels
from stepper.text import apart, number
from stepper.trace import Frame

CLEAR_OF_LAMBDA = 0.04
MOST_POINTS, MOST_PIECES = 1000, 5  # to count by eye


def valleys(scene: ValleyScene, rng: Generator) -> Iterator[Question]:
    trace, say = scene.trace, scene.words
    for frame in (trace[step] for step in trace.where("verdict")):
        if abs(frame["V"] - trace.params["lam"]) < CLEAR_OF_LAMBDA:
            continue
        (i, j), verdict = frame["pair"], "no" if frame["joined"] else "yes"
        V, lam = apart(frame["V"], trace.params["lam"])
        sums = {
            "A1": number(frame["A1"]),
            "whole": number(frame["water"].sum()),
            "V": V,
            "lam": lam,
        }
        yield Question(
            "valley",
            int(
                trace.so_far(frame.index, "ends" if trace.algorithm == "valley" else "profile")[-1]
            ),
            say("quiz.valley.ask", i=i, j=j, lam=lam),
            say(f"quiz.valley.why_{verdict}", **sums),
            partial(_draw_walk, frame),
            {"pair": (i, j)},
            [say("quiz.valley.yes"), say("quiz.valley.no")],
            int(frame["joined"]),
            tells_others=False,
        )


def pieces(scene: LevelSetsScene, rng: Generator) -> Iterator[Question]:
    """At levels where the count changes, and at one where it does not."""
    if len(scene.xy) > MOST_POINTS:
        return
    steps, m = scene.trace.where("level"), scene.run.mode_function
    inner = rng.permutation(np.arange(1, len(m) - 1))
    changes = m[inner] != m[inner - 1]
    for levels, count in [(inner[changes], 3), (inner[~changes & (m[inner] > 1)], 1)]:
        frames = ((scene.trace[steps[level - 1]], scene.trace[steps[level]]) for level in levels)
        growing = (pair for pair in frames if pair[0]["kept"] < pair[1]["kept"])
        plain = (pair for pair in growing if _can_be_counted(scene, pair[1]["pieces"]))
        yield from (_count_question(scene, *pair, rng) for pair in islice(plain, count))


def _can_be_counted(scene: LevelSetsScene, pieces: Labels) -> bool:
    """Each piece is more than a dot on the page, and stands clear of the others."""
    names = np.unique(pieces[pieces != UNASSIGNED])
    drawn = [scene.plot.to_page(scene.xy[pieces == name]) for name in names]
    return (
        0 < len(drawn) <= MOST_PIECES
        and all(np.ptp(xy, axis=0).max() > 7 for xy in drawn)
        and all(cdist(*two).min() > 9 for two in combinations(drawn, 2))
    )


def _count_question(scene: LevelSetsScene, before: Frame, frame: Frame, rng: Generator) -> Question:
    say, m, pieces = scene.words, frame["m"], frame["pieces"]
    least = int(rng.integers(max(m - len(LETTERS) + 1, 0), m + 1))
    sizes = np.unique(pieces[pieces != UNASSIGNED], return_counts=True)[1].tolist()
    alone = frame["kept"] - sum(sizes)
    return Question(
        "pieces",
        frame.index,
        say("quiz.pieces.ask", c=number(frame["c"]), before=before["m"]),
        say(
            "quiz.pieces.why_alone" if alone else "quiz.pieces.why",
            kept=frame["kept"],
            sizes=sorted(sizes, reverse=True),
            alone=alone,
            m=m,
        ),
        partial(_draw_level, before, frame),
        {"counts": range(least, least + len(LETTERS))},
        [say("quiz.pieces.option", m=least + i) for i in range(len(LETTERS))],
        m - least,
    )


def _draw_walk(frame: Frame, scene: ValleyScene, revealed: bool) -> None:
    plot, theme, ends = scene.plot, scene.theme, scene.xy[list(frame["pair"])]
    ValleyScene.underlay(scene, "valley")
    scene.legend("valley", end=Dot(10, theme.accent), **scene.shading_legend())
    plot.line(ends, theme.accent, 1.6, dashed=True)
    plot.dots(ends, 12, theme.accent, theme.paper, 1.5)
    for xy, name in zip(ends, ("x₁", "x₂"), strict=True):
        plot.text(xy, name, 13, theme.ink, "center", True, (0, 18), backing=theme.paper)
    if revealed:
        box, ground, water = (
            scene.stage.layout.charts.inset(30, 16, 30, 26),
            frame["profile"],
            frame["water"],
        )
        width, facing = box.width / len(ground), -1 if ends[0, 0] > ends[1, 0] else 1
        for heights, colour in [(water, theme.tint(theme.water, 0.7)), (ground, theme.ground)]:
            tops = box.bottom - box.height * heights[::facing] / water.max()
            bars = stairs(box.left + width * np.arange(len(ground)), tops, box.bottom, width)
            scene.sheet.polygon(bars, colour)
        for x, name in zip(
            (box.left + width / 2, box.right - width / 2), ("x₁", "x₂")[::facing], strict=True
        ):
            scene.sheet.text((x, box.bottom + 11), name, 12, theme.ink, "center", True)


def _draw_level(before: Frame, frame: Frame, scene: LevelSetsScene, revealed: bool) -> None:
    plot, theme, run, size = scene.plot, scene.theme, scene.run, min(0.7 * scene.size, 5)
    was, now = run.kept(before), run.kept(frame)
    kept, new, pruned = Dot(size, theme.ink), Dot(size, theme.accent), Dot(0.6 * size, theme.grey)
    looks = {"kept": kept, "new": new, "pruned": pruned}
    samples = {name: look._replace(size=look.size * 6.5 / size) for name, look in looks.items()}
    edges = run.edges if len(run.edges) <= 3 * len(now) else run.forest
    edge = "edge" if len(edges) == len(run.edges) else "some_edges"
    scene.legend("quiz", **samples, **{edge: dash(theme.soft)})
    edges = edges[now[edges].all(axis=1)]
    is_old = was[edges].all(axis=1)
    if scene.plane.d == 1:
        plot.line(np.column_stack(run.curve), theme.rule, 1, dashed=True)
    plot.dots(scene.xy[~now], *pruned)
    for some, colour, width in [
        (edges[is_old], theme.soft, 0.9),
        (edges[~is_old], theme.accent, 1.4),
    ]:
        plot.mesh(scene.xy[some[:, 0]], scene.xy[some[:, 1]], colour, width)
    plot.dots(scene.xy[was], *kept)
    plot.dots(scene.xy[now & ~was], *new)
    if revealed:
        leaders = run.leaders(frame)
        for cluster, rows in scene.by_cluster(leaders, np.flatnonzero(leaders != UNASSIGNED)):
            plot.dots(scene.xy[rows], *scene.member(cluster, size + 1.5))
