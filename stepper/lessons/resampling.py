"""Does a clustering survive the loss of some of its points?"""

import numpy as np

from stepper.algorithms.agreement import agreement
from stepper.algorithms.matching import renumbered
from stepper.data import load
from stepper.lessons.catalogue import lesson_of
from stepper.lessons.comparison import labels_of
from stepper.lessons.recording import record
from stepper.step import Values
from stepper.trace import Trace

KEPT = 0.8


def resample(trace: Trace, resamples: int, seed: int) -> tuple[Values, Values]:
    """Each resample's adjusted Rand index, and how often each point keeps its cluster."""
    X, labels, rng = trace.data.X, labels_of(trace), np.random.default_rng(seed)
    params = lesson_of(trace.algorithm).on_other_rows(trace.params)
    scores, drawn, kept = np.empty(resamples), np.zeros(len(X)), np.zeros(len(X))
    for turn in range(resamples):
        rows = rng.permutation(len(X))[: max(round(KEPT * len(X)), 1)]
        again = labels_of(record(trace.algorithm, load(X[rows], metric="euclidean"), **params))
        # Noise counts as a group here: turning into noise is a change too.
        scores[turn] = next(agreement(labels[rows], again + 1)).facts["ari"]
        drawn[rows] += 1
        kept[rows] += renumbered(again, labels[rows]) == labels[rows]
    return scores, np.divide(kept, drawn, np.ones(len(X)), where=drawn > 0)
