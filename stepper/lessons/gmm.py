"""The Gaussian mixture lesson."""

from dataclasses import replace
from typing import Any

import numpy as np

from stepper.algorithms.gmm import Mixture, expect, gmm
from stepper.algorithms.kmeans import kmeans as run_kmeans
from stepper.data import Data
from stepper.lessons import kmeans
from stepper.lessons.lesson import Choice, Lesson, Params, Slider
from stepper.lessons.narrator import Narrator
from stepper.text import Caption, InputError, apart, number, percent
from stepper.text.checks import one_of, share
from stepper.trace import Frame

COVARIANCES = ("full", "diag", "spherical")
MOST_ENTRIES = 1_000_000  # in all the covariance matrices, which each step keeps


def settle(
    data: Data,
    k: Any = None,
    init: Any = kmeans.STARTS[0],
    seed: Any = 0,
    covariance: Any = "full",
    floor: Any = 1e-6,
) -> dict[str, Any]:
    params = kmeans.settle(data, k, init, seed)
    if (d := len(data.columns)) ** 2 * params["k"] > MOST_ENTRIES:
        raise InputError("too_many_columns", most=int((MOST_ENTRIES / params["k"]) ** 0.5), d=d)
    floor = share("floor", floor)
    floor = floor and max(floor, 1e-13)  # a smaller one is lost in rounding
    return params | {"covariance": one_of("covariance", covariance, COVARIANCES), "floor": floor}


def arguments(data: Data, params: Params) -> Params:
    """The means start where K-Means would start its centroids."""
    steps = run_kmeans(data.X, params["k"], params["init"], params["seed"])
    start = next(step for step in steps if step.name == "start")
    return {
        "means": start.facts["centroids"],
        "covariance": params["covariance"],
        "floor": params["floor"],
    }


class GMMNarrator(Narrator):
    file = "gmm"

    def describe(self, frame: Frame) -> Caption:
        trace, key, point = self.trace, frame.name, None
        rounds, weights = len(trace.so_far(frame.index, "maximise")), frame["weights"]
        values: dict[str, Any] = {
            "k": len(weights),
            "weights": [*map(percent, weights)],
            "rounds": rounds,
        }
        if key == "expect":
            point = int(self._shares(frame).max(axis=0).argmin())
            before = trace[frame.index - 1].get("log_likelihood")
            values["now"], values["before"] = apart(frame["log_likelihood"], before or 0, digits=4)
            values |= {"point": point, "shares": self._told(frame, point)}
            key = "expect_first" if before is None else key
        elif key == "maximise":
            moves = np.linalg.norm(frame["means"] - trace[frame.index - 1]["means"], axis=1)
            values |= {"component": moves.argmax(), "distance": number(moves.max())}
        elif key == "collapse":
            size = number(weights[frame["component"]] * len(self.X), 2)
            values |= {"component": frame["component"], "size": size}
        elif key in ("converged", "exhausted"):
            values["now"] = number(frame["log_likelihood"], 4)
        title = self.say(f"title.{frame.name}", round=rounds + (frame.name == "expect"))
        caption = self.captioned(
            frame, title, self.say(f"narration.{key}", **values), "all", point=point
        )
        line = {"singular": 4, "exhausted": 5}.get(frame.name, caption.lit)
        return replace(caption, lit=line)

    def why(self, frame: Frame, point: int) -> str:
        if not len(steps := self.trace.so_far(frame.index, "expect")):
            return self.say("why.not_yet", point=point, place=self.place(point))
        return self.say("why.shares", point=point, shares=self._told(self.trace[steps[-1]], point))

    def _shares(self, frame: Frame, rows: Any = slice(None)) -> Any:
        return expect(self.X[rows], Mixture.of(frame))[0]

    def _told(self, frame: Frame, point: int) -> list[str]:
        shares = self._shares(frame, [point])[:, 0]
        return [
            self.say("share", share=percent(shares[c]), component=c)
            for c in np.argsort(-shares)[:3]
        ]


LESSON = Lesson(
    name="gmm",
    algorithm=gmm,
    settle=settle,
    scene="stepper.draw.gmm:GMMScene",
    narrator=GMMNarrator,
    arguments=arguments,
    controls=lambda data, params: {
        **kmeans.controls(data, params),
        "covariance": Choice(COVARIANCES),
        "floor": Slider(0.0, 0.1),
    },
    ties=kmeans.LESSON.ties,
    implied=kmeans.LESSON.implied,
    drag_restarts=True,
    stops={"iteration": ("maximise", "collapse")},
    turns=("collapse",),
    glides=("maximise",),
    still=lambda trace: min(7, len(trace) - 1),
)
