"""Line up two clusterings, whose numbers mean nothing."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment

from stepper.step import UNASSIGNED, Labels

MOST_MATCHED = 500  # clusters of each; later ones are left without a partner


def as_labels(numbers: ArrayLike) -> Labels:
    """Whatever numbers a student used for labels, as whole ones from −1."""
    return np.array(
        np.nan_to_num(np.array(numbers, dtype=float), nan=-1, posinf=-1).clip(-1, 1e6), np.intp
    )


def partners(labels: Labels, reference: Labels) -> Labels:
    """For each cluster, the reference's cluster that it stands for, or else a number of its own."""
    ours, theirs = (int(min(side.max() + 1, MOST_MATCHED)) for side in (labels, reference))
    both = (labels >= 0) & (labels < ours) & (reference >= 0) & (reference < theirs)
    shared = np.zeros((ours, theirs))
    np.add.at(shared, (labels[both], reference[both]), 1)
    rows, columns = linear_sum_assignment(shared, maximize=True)
    result = np.full(labels.max() + 1, UNASSIGNED)
    result[rows] = columns
    spare = result == UNASSIGNED
    result[spare] = reference.max() + 1 + np.arange(spare.sum())
    return result


def renumbered(labels: Labels, reference: Labels) -> Labels:
    """The same clusters under the reference's numbers."""
    return np.append(partners(labels, reference), UNASSIGNED)[labels]
