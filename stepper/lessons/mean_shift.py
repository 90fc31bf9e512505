"""The mean-shift lesson."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.mean_shift import SHIFTS_SHOWN, local_means, mean_shift
from stepper.algorithms.outliers import is_usual
from stepper.algorithms.rounding import step_to_bridge
from stepper.data import Data
from stepper.lessons.lesson import UNITS, Choice, Lesson, Params, Slider
from stepper.lessons.narrator import Narrator
from stepper.step import Points
from stepper.text import Caption, apart, number
from stepper.text.catalogue import parameter
from stepper.text.checks import one_of, positive_number
from stepper.trace import Frame

KERNELS = ("flat", "gaussian")
# Of a rounded column. A narrow window sticks on each stripe, and 2 would see across an empty one.
STEPS_SEEN = 1.9


def settle(data: Data, bandwidth: Any = None, kernel: Any = "flat") -> dict[str, Any]:
    kernel = one_of(parameter("mean-shift", "kernel"), kernel, KERNELS)
    if bandwidth is None:
        reach = _typical_reach(_sample(data.X))
        reach = STEPS_SEEN * step_to_bridge(data.X, reach / STEPS_SEEN) or reach
        # A Gaussian reaches about twice as far as a flat window of the same bandwidth.
        bandwidth = reach / (1 if kernel == "flat" else 2)
    # Any less, and rounding could carry a climber out of its own window.
    least = max(1e-14 * float(np.abs(data.X).max()), 1e-150)
    bandwidth = positive_number(parameter("mean-shift", "bandwidth"), bandwidth)
    return {"bandwidth": min(max(bandwidth, least), 1e150), "kernel": kernel}


def _typical_reach(X: Points) -> float:
    """The mean radius that holds a fifth of the data, a hair widened to clear ties."""
    distances, rank = cdist(X, X), min(max(len(X) // 5, 1), len(X) - 1)
    radii = np.partition(distances, rank, axis=1)[:, rank]
    if reach := radii[is_usual(radii)].mean():
        return float(1.00001 * reach)
    # Nearly every point is in a large stack of copies: keep the stacks apart.
    return float(distances[distances > 0].min() / 2) if distances.any() else 1.0


def _sample(X: Points) -> Points:
    return X[:: len(X) // 400 + 1]


def arguments(data: Data, params: Params) -> Params:
    """The point to follow is one whose first shift is long."""
    rows = np.arange(0, len(data), len(data) // 60 + 1)
    means, _ = local_means(data.X[rows], data.X, **params)
    return {**params, "first": int(rows[np.linalg.norm(means - data.X[rows], axis=1).argmax()])}


class MeanShiftNarrator(Narrator):
    file = "mean-shift"

    def describe(self, frame: Frame) -> Caption:
        trace, key, params = self.trace, frame.name, self.trace.params
        values: dict[str, Any] = {"point": frame["point"], "h": number(params["bandwidth"])}
        if key == "window":
            key = f"window_{params['kernel']}"
        elif key in ("mean", "shift"):
            start = trace[frame.index - 1]["place"]
            gap = self._length(np.linalg.norm(frame["mean"] - start))
            values |= {"weight": number(frame["weight"]), "gap": number(gap)}
            if key == "mean":
                key = f"mean_{params['kernel']}" if gap else "mean_here"
            else:
                is_last = len(trace.so_far(frame.index, "shift")) == SHIFTS_SHOWN
                key = ("shift" if gap else "stay") + "_last" * is_last
        elif key == "climb":
            longest = self._length(frame["longest"])
            values |= {"moving": frame["moving"], "longest": number(longest)}
            key = key if frame["moving"] else "arrived" if longest else "still"
        elif key == "merge":
            values |= {"mode": len(trace.so_far(frame.index, "merge")) - 1, "size": frame["size"]}
        else:
            strays = int((frame["tops"] != frame["labels"]).sum())
            values |= {
                "modes": len(frame["modes"]),
                "sizes": list(np.bincount(frame["labels"])),
                "strays": strays,
            }
            key = "label_strays" if strays else "label_one" if len(frame["modes"]) == 1 else key
        title = "one" if frame.name in ("window", "mean", "shift") else frame.name
        title = self.say(f"title.{title}", rounds=len(trace.so_far(frame.index, "climb")))
        return self.captioned(frame, title, self.say(f"narration.{key}", **values), "all")

    def why(self, frame: Frame, point: int) -> str:
        place = frame["places"][point] if "places" in frame else self.X[point]
        if frame.name == "label":
            distances = np.linalg.norm(frame["modes"] - self.X[point], axis=1)
            near = apart(*np.sort(distances)[:2])[0]
            return self.say(
                "why.label",
                point=point,
                mode=frame["labels"][point],
                near=near,
                top=frame["tops"][point],
            )
        [mean], [weight] = local_means(place[None], self.X, **self.trace.params)
        come, gap = (self._length(np.linalg.norm(place - end)) for end in (self.X[point], mean))
        said = self.say("why.come" if come else "why.home", point=point, come=number(come))
        window = self.say("why.pull" if gap else "why.top", weight=number(weight), gap=number(gap))
        return f"{said} {window}"

    def _length(self, length: Any) -> float:
        """0 for one that is only rounding."""
        return float(length) if length > 1e-12 * self.trace.params["bandwidth"] else 0.0


LESSON = Lesson(
    name="mean-shift",
    algorithm=mean_shift,
    settle=settle,
    scene="stepper.draw.mean_shift:MeanShiftScene",
    narrator=MeanShiftNarrator,
    arguments=arguments,
    controls=lambda data, params: {
        "bandwidth": Slider(params["bandwidth"] / 10, 3 * params["bandwidth"]),
        "kernel": Choice(KERNELS),
    },
    ties={"bandwidth": (UNITS,)},
    stops={"phase": ("shift", "climb", "merge"), "iteration": ("climb",)},
    turns=("merge",),
    glides=("shift", "climb"),
    still=lambda trace: int(trace.where("climb")[:2][-1]),
    max_rows=20_000,
)
