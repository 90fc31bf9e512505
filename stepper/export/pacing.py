"""Which steps an export shows, and for how long."""

from collections.abc import Sequence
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
DECK_STEPS, MOST_DECK_STEPS = 40, 60
LONGEST_WHOLE_PAGE, PAGE_STEPS = 1500, 300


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
    return np.union1d(trace.where(*lesson_of(trace.algorithm).turns), _landmarks(trace))


def key_steps(trace: Trace, count: int = DECK_STEPS, most: int = MOST_DECK_STEPS) -> list[int]:
    """The opening and the turning points, and up to `count` with steps spread evenly between.

    Where that would pass `most`, the commonest kinds of turning point are sampled evenly.
    """
    if len(trace) <= NEVER_THINNED:
        return list(range(len(trace)))
    always = np.union1d(np.arange(OPENING), _landmarks(trace))
    kinds = [trace.where(name) for name in lesson_of(trace.algorithm).turns]
    for each in range(most, -1, -1):
        kept = np.unique(np.concatenate([always, *(_evenly(steps, each) for steps in kinds)]))
        if len(kept) <= most:
            break
    between = _evenly(np.arange(OPENING, len(trace)), max(count - len(kept), 0))
    return [int(step) for step in np.union1d(kept, between)]


def page_steps(trace: Trace, questions: Sequence[int]) -> list[int]:
    """The key steps, and each question's step with the one that leads up to it."""
    before = (max(step - 1, 0) for step in questions)
    return sorted({*key_steps(trace, PAGE_STEPS, PAGE_STEPS), *questions, *before})


def clip(trace: Trace, seconds: float) -> list[Shot]:
    """About a minute: the opening at reading pace, then faster, with a beat at each turn."""
    if len(trace) <= NEVER_THINNED or len(trace) * seconds <= LONGEST_UNTHINNED:
        return [Shot(step, seconds) for step in range(len(trace))]
    turns, slow = set(turning_points(trace).tolist()), max(seconds, 1.25)
    left = max(CLIP_SECONDS - OPENING * slow, CLIP_SECONDS / 2)
    count = OPENING + round(0.8 * left / FAST_SECONDS)
    steps = key_steps(trace, count, count)
    beats = np.array([5 if step in turns else 1 for step in steps[OPENING:]])
    rest = np.clip(beats * left / beats.sum(), 0.02, slow).round(2).tolist()
    return list(map(Shot, steps, [slow] * OPENING + rest))


def _landmarks(trace: Trace) -> Rows:
    firsts = [trace.where(name)[0] for name in list(dict.fromkeys(trace.names))[:NEVER_THINNED]]
    return np.array([*firsts, len(trace) - 1])


def _evenly(steps: Rows, most: int) -> Rows:
    places = np.linspace(0, len(steps) - 1, min(most, len(steps)))
    return np.asarray(steps[places.round().astype(int)])
