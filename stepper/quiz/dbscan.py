"""Questions on DBSCAN: core, border or noise?"""

from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist

from stepper.algorithms.neighbours import within
from stepper.draw.geometry import CIRCLE
from stepper.draw.legend import Dot
from stepper.draw.scene import Scene
from stepper.quiz.question import Question, draw_asked, draw_reach
from stepper.step import UNASSIGNED, Rows
from stepper.text import exact

ROLES = {"core": ("seed", "core"), "border": ("border", "rescue"), "noise": ("noise",)}
MOST_ASKED, MOST_COUNTED = 5, 16
LENS_RADIUS = 56  # of the magnified ε, on the page


def roles(scene: Scene, rng: Generator) -> Iterator[Question]:
    """Up to two of each, with no asked point within ε of another, which would give it away."""
    taken: set[int] = set()
    found = [q for role in ROLES for q in islice(_with_role(scene, role, taken, rng), 2)]
    yield from (found[i] for i in rng.permutation(len(found))[:MOST_ASKED])


def _with_role(scene: Scene, role: str, taken: set[int], rng: Generator) -> Iterator[Question]:
    trace, say, last = scene.trace, scene.words, scene.trace[-1]
    eps, least = trace.params["eps"], trace.params["min_samples"]
    for step in rng.permutation(trace.where(*ROLES[role]).copy())[:150].tolist():
        point = trace[step]["point"]
        near = within(trace.data.X, eps, point)
        is_told = trace[step - 1].name == "seed"  # a seed's second step
        is_rescued = role == "noise" and last["labels"][point] != UNASSIGNED
        if is_told or is_rescued or taken & set(near.tolist()) or len(near) > least + 3:
            continue
        if not _can_be_counted(scene, point, near, eps):
            continue
        taken.add(point)
        cores = [row for row in near[last["core"][near]].tolist() if row != point]
        values = {"point": point, "eps": exact(eps), "min_samples": least}
        yield Question(
            "role",
            step,
            say("quiz.role.ask", **values),
            say("quiz.role.count", count=len(near), **values)
            + " "
            + say(f"quiz.role.why_{role}", other=cores[:1], min_samples=least),
            partial(_draw, point, near, cores),
            {"point": point},
            [say(f"quiz.role.{name}") for name in ROLES],
            list(ROLES).index(role),
            tells_others=False,
        )


def _can_be_counted(scene: Scene, point: int, near: Rows, eps: float) -> bool:
    """No point lies on the rim, or on top of another."""
    X = scene.trace.data.X
    if len(near) > MOST_COUNTED or len(within(X, 0.93 * eps, point)) != len(
        within(X, 1.07 * eps, point)
    ):
        return False
    if scene.plane.d == 1:
        is_wide = eps * scene.plot.per_unit[0] > 12
        return bool(is_wide and pdist(scene.plot.to_page(scene.xy[near])).min(initial=9) > 4)
    return bool(pdist(X[near]).min(initial=eps) > 0.11 * eps)


def _draw(point: int, near: Rows, cores: list[int], scene: Scene, revealed: bool) -> None:
    theme, eps = scene.theme, scene.trace.params["eps"]
    others = np.setdiff1d(near, [point, *cores])

    def looks(size: float) -> tuple[Dot, Dot]:
        return Dot(size, theme.ink), Dot(size, theme.paper, theme.ink, 1.2)

    core, other = looks(7.5)
    scene.legend("quiz", asked=Dot(7.5, theme.accent), core=core, other=other)
    scene.draw_points(None, 0.8)
    draw_reach(scene, scene.xy[point], eps)
    if revealed:
        scene.plot.segments(scene.xy[point], scene.xy[near], theme.accent, 0.8)
    scene.plot.dots(scene.xy[cores], *looks(scene.size)[0])
    scene.plot.dots(scene.xy[others], *looks(scene.size)[1])
    if scene.plane.d == 1 or eps * scene.plot.per_unit.min() > 0.8 * LENS_RADIUS:
        draw_asked(scene, point)
        return
    scene.plot.dots(scene.xy[point], scene.size, theme.accent)
    box, sheet = scene.stage.layout.charts, scene.sheet
    centre = np.array([box.left + box.width / 2, box.top + box.height / 2])
    xy = centre + (scene.xy - scene.xy[point]) / eps * LENS_RADIUS * (1, -1)
    sheet.polygon(centre + 1.36 * LENS_RADIUS * CIRCLE, theme.paper, theme.rule, 1)
    sheet.polygon(centre + LENS_RADIUS * CIRCLE, theme.tint(theme.accent, 0.08), theme.accent, 1.6)
    sheet.dots(xy[within(scene.trace.data.X, 1.29 * eps, point)], 6, theme.grey)
    if revealed:
        sheet.segments(centre, xy[near], theme.accent, 0.8)
    sheet.dots(xy[cores], *core)
    sheet.dots(xy[others], *other)
    sheet.dots(centre, 8.5, theme.accent)
    corner = centre - (1.45 * LENS_RADIUS, LENS_RADIUS)
    sheet.text(corner, scene.words("quiz.role.lens"), 11.5, theme.soft, "right")
