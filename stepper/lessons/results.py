"""What a run has found, in the terms of the table that it ran on."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.algorithms.matching import as_labels
from stepper.data import load, swamping
from stepper.data.dataset import with_gaps
from stepper.data.new_rows import new_points
from stepper.lessons.prediction import RULES
from stepper.step import Labels
from stepper.text import InputError, Message
from stepper.trace import Trace, finished

BLOCK = 50_000  # new rows at a time, since a rule may measure each against every cluster


@dataclass(frozen=True)
class LessonMethod:
    """Answers a trace's `row_labels`, `predict` and `caution`."""

    goes_by_distance: bool

    def row_labels(self, trace: Trace) -> NDArray[Any] | None:
        labels = labels_if_any(trace)
        return None if labels is None else load(trace.data).by_row(labels)

    def predict(self, trace: Trace, new_rows: Any) -> NDArray[Any]:
        if finished(trace).algorithm == "compare":
            raise InputError("results.several")
        if not isinstance(trace.algorithm, str) or trace.algorithm not in RULES:
            raise InputError("predict.no_rule", name=name_of(trace), lessons=list(RULES))
        X = new_points(new_rows, load(trace.data))
        is_whole = ~np.isnan(X.sum(axis=1))
        rule, X, labels = RULES[trace.algorithm], X[is_whole], np.empty(is_whole.sum(), np.intp)
        for start in range(0, len(X), BLOCK):
            labels[start : start + BLOCK] = rule(trace, X[start : start + BLOCK])
        return with_gaps(labels, is_whole)

    def caution(self, trace: Trace) -> Message | None:
        return swamping(load(trace.data)) if self.goes_by_distance else None


def final_labels(trace: Trace) -> Labels:
    """A cluster for each point, or an error that says why the run has none."""
    if not isinstance(trace, Trace):
        raise InputError("not_a_trace", got=type(trace).__name__)
    if trace.algorithm == "compare":
        raise InputError("results.several")
    if (labels := labels_if_any(trace)) is None:
        raise InputError("results.no_labels", name=name_of(trace))
    return labels


def name_of(trace: Trace) -> str:
    return str(getattr(trace.algorithm, "__name__", trace.algorithm))


def labels_if_any(trace: Trace) -> Labels | None:
    labels = np.asarray(finished(trace).labels)
    is_one_each = labels.shape == (len(trace.data.X),) and labels.dtype.kind in "biuf"
    return as_labels(labels) if is_one_each else None
