"""How well clusters agree with known classes."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.step import UNASSIGNED, Labels, Step, Steps


def agreement(classes: NDArray[Any], labels: Labels) -> Steps:
    """Count each class in each cluster. Noise is left out."""
    names, groups = numbered(classes)
    confusion = np.zeros((len(names), labels.max() + 1), dtype=int)
    placed = labels != UNASSIGNED
    np.add.at(confusion, (groups[placed], labels[placed]), 1)
    yield Step("agree", classes=names, confusion=confusion, ari=adjusted_rand_index(confusion))


def numbered(values: NDArray[Any]) -> tuple[tuple[Any, ...], Labels]:
    """The distinct values in order of first appearance, and each row's place among them."""
    distinct, first, groups = np.unique(values, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return tuple(distinct[order].tolist()), np.argsort(order)[groups]


def adjusted_rand_index(confusion: NDArray[np.intp]) -> float:
    """1 if the same pairs of points are together in both groupings, and 0 on average by chance."""
    together = _pairs(confusion)
    in_classes, in_clusters = _pairs(confusion.sum(axis=1)), _pairs(confusion.sum(axis=0))
    by_chance = in_classes * in_clusters / max(_pairs(confusion.sum()), 1)
    most = (in_classes + in_clusters) / 2
    return 1.0 if most == by_chance else (together - by_chance) / (most - by_chance)


def _pairs(counts: Any) -> float:
    return float(np.sum(counts * (counts - 1) / 2))
