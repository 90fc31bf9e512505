"""Questions on hierarchical clustering: which two merge next?"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from stepper.algorithms.agreement import numbered
from stepper.draw.geometry import hull
from stepper.draw.hierarchical import HierarchicalScene
from stepper.draw.scene import Scene
from stepper.quiz.question import CLEAR, LETTERS, Question
from stepper.step import Labels, Points
from stepper.text import apart


def merges(scene: HierarchicalScene, rng: Generator) -> Iterator[Question]:
    """Once few enough clusters are left to name them all."""
    n = len(scene.xy)
    asked = (_question(scene, n - left) for left in rng.permutation(range(3, min(n, 7) + 1)))
    yield from islice(filter(None, asked), 4)


def linkage_between(a: Points, b: Points, linkage: str) -> float:
    """From the definition. The algorithm only updates a table, which no step keeps."""
    if linkage in ("centroid", "ward"):
        weight = 2 * len(a) * len(b) / (len(a) + len(b)) if linkage == "ward" else 1
        return float(weight**0.5 * np.linalg.norm(a.mean(axis=0) - b.mean(axis=0)))
    distances = cdist(a, b)
    return float(
        {"single": distances.min, "complete": distances.max}.get(linkage, distances.mean)()
    )


def _question(scene: HierarchicalScene, made: int) -> Question | None:
    X, say, linkage = scene.trace.data.X, scene.words, scene.linkage
    labels = numbered(scene.tree.nodes_after(made))[1]
    gaps = {
        (a, b): linkage_between(X[labels == a], X[labels == b], linkage)
        for a, b in combinations(range(labels.max() + 1), 2)
    }
    best, runner_up, *_ = closest = sorted(gaps, key=gaps.__getitem__)[: len(LETTERS)]
    if gaps[runner_up] <= CLEAR * gaps[best]:
        return None
    pairs = sorted(closest)
    least, following = apart(gaps[best], gaps[runner_up])  # naming that pair would tell the next
    return Question(
        "merge",
        int(made) + 1,
        say("quiz.merge.ask", rule=say(f"quiz.merge.rules.{linkage}")),
        say("quiz.merge.why", least=least, following=following, a=best[0], b=best[1]),
        partial(_draw, labels, best),
        {"labels": labels, "pairs": pairs},
        [say("quiz.merge.option", a=a, b=b) for a, b in pairs],
        pairs.index(best),
    )


def _draw(labels: Labels, pair: tuple[int, int], scene: Scene, revealed: bool) -> None:
    plot, theme = scene.plot, scene.theme
    clusters = [scene.xy[labels == cluster] for cluster in range(labels.max() + 1)]
    for cluster, xy in enumerate(clusters):
        plot.polygon(hull(xy), theme.colour(cluster), alpha=0.13)
    if revealed:
        union = scene.xy[np.isin(labels, pair)]
        outline = hull(union)
        outline = np.vstack([outline, outline[:1]]) if len(outline) else union
        plot.line(outline, theme.accent, 2.2)
    scene.draw_points(labels, 0.85)
    for cluster, xy in enumerate(clusters):
        place, shift = (xy.mean(axis=0)[0], xy[:, 1].max()), (0, scene.size / 2 + 10)
        plot.text(
            place,
            str(cluster),
            15,
            theme.colour(cluster),
            "center",
            True,
            shift,
            backing=theme.paper,
        )
