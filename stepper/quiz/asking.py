"""The questions of each lesson."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from stepper.draw.scene import Scene
from stepper.quiz import dbscan, density, gmm, hierarchical, kmeans, mean_shift, silhouette
from stepper.quiz.question import Question

Asker = Callable[[Any, Generator], Iterator[Question]]
ASKERS: dict[Any, tuple[Asker, ...]] = {
    "kmeans": (kmeans.likeliest, kmeans.nearest, kmeans.moves),
    "dbscan": (dbscan.roles,),
    "mean-shift": (mean_shift.shifts,),
    "hierarchical": (hierarchical.merges,),
    "gmm": (gmm.owners,),
    "level-sets": (density.valleys, density.pieces),
    "valley": (density.valleys,),
    "silhouette": (silhouette.rival, silhouette.lowest),
}


def questions(scene: Scene, seed: int = 0) -> list[Question]:
    """Those that can be answered from this scene's picture, which a projection does not allow."""
    if scene.plane.d > 2 or len(scene.xy) < 2:
        return []
    rng, askers = np.random.default_rng(seed), ASKERS.get(scene.trace.algorithm, ())
    asked = [question for asker in askers for question in asker(scene, rng)]
    return sorted(asked, key=lambda question: question.step)
