"""The DBSCAN lesson."""

from typing import Any

from stepper.algorithms.dbscan import dbscan
from stepper.algorithms.k_distance import suggested_eps
from stepper.data import Data
from stepper.lessons.dbscan_narrator import DBSCANNarrator
from stepper.lessons.lesson import UNITS, Control, Lesson, Params, Slider
from stepper.text.catalogue import parameter
from stepper.text.checks import positive_number, whole_number
from stepper.trace import Trace


def settle(data: Data, eps: Any = None, min_samples: Any = None) -> dict[str, Any]:
    if min_samples is None:
        min_samples = min(5, max(2, len(data) // 3))
    min_samples = whole_number(parameter("dbscan", "min_samples"), min_samples, 1)
    if eps is None:
        eps = suggested_eps(data.X, min_samples)
    return {"eps": positive_number(parameter("dbscan", "eps"), eps), "min_samples": min_samples}


def controls(data: Data, params: Params) -> dict[str, Control]:
    return {"eps": Slider(params["eps"] / 20, 3 * params["eps"]), "min_samples": Slider(1, 20)}


def still(trace: Trace) -> int:
    growing = trace.where("core")
    return int(growing[len(growing) * 2 // 3]) if len(growing) else len(trace) - 1


LESSON = Lesson(
    name="dbscan",
    algorithm=dbscan,
    settle=settle,
    scene="stepper.draw.dbscan:DBSCANScene",
    narrator=DBSCANNarrator,
    controls=controls,
    ties={"eps": (UNITS,)},
    stops={"phase": ("seed", "rescue", "close"), "iteration": ("close",)},
    turns=("seed", "close"),
    still=still,
    seconds_per_step=0.25,
)
