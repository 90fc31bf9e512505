"""Which steps an export shows, and for how long."""

from typing import NamedTuple

import numpy as np

from stepper.lessons import lesson_of
from stepper.step import Rows
from stepper.trace import Trace

NEVER_THINNED = 60  # steps
LONGEST_UNTHINNED = 80  # seconds
CLIP_SECONDS = 57
OPENING = 12  # steps that are shown in full
FAST_SECONDS = 0.1  # for each step of the rest
DECK_STEPS = 40


class Shot(NamedTuple):
    step: int
    seconds: float


def stops(trace: Trace, granularity: str) -> list[int]:
    """The steps that the player stops on at this granularity."""
    names = lesson_of(trace.algorithm).stops.get(granularity)
    chosen = range(len(trace)) if names is None else trace.where(*names).tolist()
    return sorted({0, *chosen, len(trace) - 1})


def turning_points(trace: Trace) -> Rows:
    """The lesson's own, the first step of each kind, and the last of all."""
    firsts = [trace.where(name)[0] for name in list(dict.fromkeys(trace.names))[:NEVER_THINNED]]
    return np.unique([*trace.where(*lesson_of(trace.algorithm).turns), *firsts, len(trace) - 1])


def key_steps(trace: Trace, count: int = DECK_STEPS) -> list[int]:
    """The opening and the turning points, and up to `count` with steps spread evenly between."""
    if len(trace) <= NEVER_THINNED:
        return list(range(len(trace)))
    kept = np.union1d(np.arange(OPENING), turning_points(trace))
    between = np.linspace(OPENING, len(trace) - 1, max(count - len(kept), 0)).round()
    return [int(step) for step in np.union1d(kept, between)]


def clip(trace: Trace, seconds: float) -> list[Shot]:
    """About a minute: the opening at reading pace, then faster, with a beat at each turn."""
    if len(trace) <= NEVER_THINNED or len(trace) * seconds <= LONGEST_UNTHINNED:
        return [Shot(step, seconds) for step in range(len(trace))]
    turns, slow = set(turning_points(trace).tolist()), max(seconds, 1.25)
    left = max(CLIP_SECONDS - OPENING * slow, CLIP_SECONDS / 2)
    steps = key_steps(trace, OPENING + round(0.8 * left / FAST_SECONDS))
    beats = np.array([5 if step in turns else 1 for step in steps[OPENING:]])
    rest = np.clip(beats * left / beats.sum(), 0.02, slow).round(2).tolist()
    return list(map(Shot, steps, [slow] * OPENING + rest))
