"""The exercise on the valley measure. A function gets the densities along a segment."""

from itertools import combinations
from typing import Any

import numpy as np
from scipy.ndimage import label

from stepper.algorithms.valley import valley_measures, water_level
from stepper.exercises.exercise import Case, Exercise, Mistake, Slips, final, misshapen, same
from stepper.exercises.slips import way_of
from stepper.step import Values
from stepper.text import Message, apart
from stepper.trace import Trace

CLOSE = 1e-3  # for V, which may be rounded to three places
_CASES = [
    Case("", np.array(heights, dtype=float)[:, None], {})
    for heights in [
        [5, 3, 1, 2, 4],
        [1, 3, 6, 4, 2],
        [1, 6, 2, 3, 5, 2],
        [4, 1, 5, 3, 4, 2],
        [6, 5, 8, 2, 1, 3, 7],
        [7, 1, 2, 8, 4, 6],
        [5, 4, 4, 4, 4, 6, 3, 3, 6, 1, 6, 5, 7],  # the widest, largest and deepest pools differ
        [2, 2, 2, 2],
    ]
]


def _answer(case: Case) -> dict[str, Any]:
    ground = case.X[:, 0]
    return {"V": float(valley_measures(ground, "largest")), "water": water_level(ground)}


def _pools(depths: Values) -> list[Values]:
    """The depths of each pool alone."""
    numbers, count = label(depths > 0)
    return [depths * (numbers == pool) for pool in range(1, count + 1)]


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    ground, (V, water) = case.X[:, 0], _answer(case).values()
    expected = {"profile": ground, "water": water}
    if (level := final(theirs, "water", water.shape)) is not None and not same(level, water):
        if level.shape != water.shape:
            return misshapen(theirs, "water", water.shape)
        place = int(np.nan_to_num(np.abs(level - water), nan=np.inf).argmax())
        right, yours = apart(water[place], level[place])
        said = Message("check.water", place=place, right=right, yours=yours)
        step, rule = theirs.stating("water")[-1], Message("check.rules.water")
        return Mistake(step, said, expected, {"profile": ground, "water": level}, rule)
    if (measure := final(theirs, "V", ())) is None or measure.shape != ():
        return misshapen(theirs, "V", ())
    if abs(measure - V) < CLOSE:
        return None
    pools = _pools(water - ground)
    largest = max(pools, key=np.sum, default=0 * ground)
    # Their V is drawn only if it is that of some of the pools.
    drawn = [
        {**expected, "counted": sum(some, 0 * ground)}
        for count in range(1, len(pools) + 1)
        for some in combinations(pools, count)
        if abs(np.sum(some) / water.sum() - measure) < CLOSE
    ]
    right, yours = apart(V, float(measure))
    sums = {"pool": f"{largest.sum():g}", "whole": f"{water.sum():g}"}
    return Mistake(
        theirs.stating("V")[-1],
        Message("check.measure", right=right, yours=yours, **sums),
        {**expected, "counted": largest},
        next(iter(drawn), None),
        Message("check.rules.valley"),
    )


def _pour(slips: Slips, ground: Values) -> Values:
    left, from_end = np.maximum.accumulate(ground), np.maximum.accumulate(ground[::-1])
    right = from_end if "unreversed" in slips else from_end[::-1]
    if "ends" in slips:
        return np.asarray(np.maximum(ground, min(ground[0], ground[-1])))
    if "neighbours" in slips:
        walls = np.pad(ground, 1)
        return np.asarray(np.maximum(ground, np.minimum(walls[:-2], walls[2:])))
    if way := way_of("one_side", slips):
        return left if way == "left" else right
    return np.maximum(left, right) if "higher" in slips else np.minimum(left, right)


def _reproduces(theirs: Trace, case: Case, slips: Slips) -> bool:
    ground = case.X[:, 0]
    water = ground if "dry" in slips else _pour(slips, ground)
    depths = np.maximum(water - ground, 0)
    pools = _pools(depths) or [depths]
    choices = {
        "all_pools": depths,
        "one_depth": depths.max(),
        "first_pool": pools[0],
        "last_pool": pools[-1],
        "other_pool deepest": max(pools, key=np.max),
        "other_pool widest": max(pools, key=np.count_nonzero),
    }
    pool = next((choices[slip] for slip in slips if slip in choices), max(pools, key=np.sum)).sum()
    wholes = {"": water.sum(), "ground": ground.sum(), "pool": ground.sum() + pool, "1": 1}
    wholes |= {"twice": water.sum() + ground.sum(), "water": depths.sum() or 1}
    V = 0 if "zero" in slips else pool / wholes[way_of("whole", slips)]
    level, measure = final(theirs, "water", water.shape), final(theirs, "V", ())
    if level is None:  # then nothing tells these from V's other slips
        return not {"depths", "dry"} & {*slips} and same(measure, V)
    return same(level, depths if "depths" in slips else water) and same(measure, V)


VALLEY = Exercise(
    "valley",
    _CASES,
    _answer,
    _first_mistake,
    [
        *("higher", "one_side left", "one_side right", "unreversed", "ends", "neighbours"),
        *("dry", "depths", "all_pools", "one_depth", "zero"),
        *("first_pool", "last_pool", "other_pool deepest", "other_pool widest"),
        *("whole ground", "whole pool", "whole twice", "whole water", "whole 1"),
    ],
    _reproduces,
    as_given=lambda X: X[:, 0],
)
