"""The exercise on the valley measure. A function gets the densities sampled along a segment."""

from collections.abc import Iterator

import numpy as np

from stepper.algorithms.valley import valley_measures, water_level
from stepper.exercises.exercise import Case, Exercise, Mistake, lacking, stated
from stepper.text import Message, apart
from stepper.trace import Trace


def _cases() -> Iterator[Case]:
    for name, heights in [
        ("one_pool", [5, 3, 1, 2, 4]),
        ("hill", [1, 3, 6, 4, 2]),
        ("inner_peaks", [1, 6, 2, 3, 5, 2]),
        ("two_pools", [4, 2, 3, 1, 2]),
        ("two_pools", [6, 5.5, 8, 2, 1, 3, 7]),
        ("level", [2, 2, 2, 2]),
    ]:
        yield Case(name, np.array(heights, dtype=float)[:, None], {})


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    ground = case.X[:, 0]
    water, V = water_level(ground), float(valley_measures(ground, "largest"))
    expected = {"profile": ground, "water": water}
    for step, level in list(stated(theirs, "water"))[-1:]:
        if level.shape == water.shape and not np.allclose(level, water, atol=1e-4):
            sample = int(np.nan_to_num(np.abs(level - water), nan=np.inf).argmax())
            right, yours = apart(water[sample], level[sample])
            return Mistake(
                step, Message("check.water", sample=sample, right=right, yours=yours), expected
            )
    for step, measure in list(stated(theirs, "V"))[-1:]:
        if measure.shape != ():
            break
        if abs(measure - V) < 1e-3:
            return None
        key = "all_pools" if abs(measure - valley_measures(ground, "all")) < 1e-3 else "measure"
        right, yours = apart(V, float(measure))
        return Mistake(step, Message(f"check.{key}", right=right, yours=yours), expected)
    return lacking(theirs, "V", ())


VALLEY = Exercise(_cases, _first_mistake, as_given=lambda X: X[:, 0])
