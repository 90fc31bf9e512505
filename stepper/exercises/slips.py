"""Help that fits: find the known slips that give a student's very answers.

Each exercise has a plain attempt at its task, which makes whichever slips it is told to.
"""

import warnings
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from stepper.exercises.exercise import Exercise, Run, Slips
from stepper.step import Points
from stepper.text import Message

MOST_AT_ONCE = 2
ROUNDS = tuple(f"rounds {count}" for count in range(2, 11))
SHARED = {"manhattan", "chebyshev", "squared", "rounds", "rounded", "zero", "no_axis", "median"}


def likely_slips(exercise: Exercise, runs: Sequence[Run]) -> list[Message]:
    """The fewest that explain every run. Of rival explanations, only what they agree on."""

    def explains(slips: Slips) -> bool:
        return all(exercise.reproduces(run.trace, run.case, slips) for run in runs if run.trace)

    known = exercise.slips
    if any(run.endless for run in runs):
        known = exercise.endless_slips
    elif len(runs) < 2:  # one answer may match by chance
        return []
    with warnings.catch_warnings(action="ignore"):  # a slip may leave a cluster empty
        for count in range(MOST_AT_ONCE + 1):
            if found := list(filter(explains, combinations(known, count))):
                kinds = set.intersection(*({_kind(slip) for slip in slips} for slips in found))
                return [_sentence(exercise, slip) for slip in found[0] if _kind(slip) in kinds]
    return []


def _kind(slip: str) -> str:
    return slip.partition(" ")[0]


def _sentence(exercise: Exercise, slip: str) -> Message:
    kind = _kind(slip)
    return Message(f"check.slips.{'any' if kind in SHARED else exercise.name}.{kind}")


def way_of(kind: str, slips: Slips) -> str:
    """How this kind of slip is made: "3" for "rounds 3", and "" if it is not among them."""
    return next((slip.partition(" ")[2] for slip in slips if _kind(slip) == kind), "")


def distances(A: Points, B: Points, slips: Slips) -> Points:
    order = np.inf if "chebyshev" in slips else 1 if "manhattan" in slips else 2
    table = np.linalg.norm(A[:, None] - B, order, axis=2)
    return np.asarray(table**2 if "squared" in slips else table)


def centre(members: Points, slips: Slips) -> Points:
    average = np.median if "median" in slips else np.mean
    return np.zeros(members.shape[1]) + average(members, axis=None if "no_axis" in slips else 0)
