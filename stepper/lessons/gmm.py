"""The Gaussian mixture lesson."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from stepper.algorithms.gmm import Mixture, expect
from stepper.algorithms.restarts import Ending, best_gmm, gmm_ending, seeded_gmm
from stepper.data import Data
from stepper.lessons import kmeans
from stepper.lessons.lesson import Choice, Lesson, Slider
from stepper.lessons.tries import TriesNarrator
from stepper.step import Step, Steps
from stepper.text import Caption, InputError, apart, number
from stepper.text.catalogue import parameter
from stepper.text.checks import one_of, share
from stepper.text.numbers import percents
from stepper.text.options import Option
from stepper.trace import Frame

COVARIANCES = ("full", "diag", "spherical")
MOST_ENTRIES = 1_000_000  # in all the covariance matrices, which each step keeps


def settle(
    data: Data,
    k: Any = None,
    init: Any = None,
    seed: Any = None,
    n_init: Any = None,
    covariance: Any = "full",
    floor: Any = 1e-6,
) -> dict[str, Any]:
    params = kmeans.settle_starts("gmm", data, k, init, seed, n_init)
    if (d := len(data.columns)) ** 2 * params["k"] > MOST_ENTRIES:
        most = int((MOST_ENTRIES / params["k"]) ** 0.5)
        raise InputError("too_many_columns", most=most, d=d, option=Option("columns"))
    floor = share(parameter("gmm", "floor"), floor)
    floor = floor and max(floor, 1e-13)  # a smaller one is lost in rounding
    covariance = one_of(parameter("gmm", "covariance"), covariance, COVARIANCES)
    return params | {"covariance": covariance, "floor": floor}


class GMMNarrator(TriesNarrator):
    file = "gmm"

    def run_from(self, seed: int) -> Steps:
        kept = {name: self.trace.params[name] for name in ("k", "covariance", "floor")}
        return seeded_gmm(self.X, seed, init="k-means++", **kept)

    def ending(self, steps: Iterable[Step]) -> Ending:
        return gmm_ending(self.X, steps)

    def describe(self, frame: Frame) -> Caption:
        if frame.name == "best":
            return self.describe_best(frame)
        trace, key, point = self.trace, frame.name, None
        rounds, weights = len(trace.so_far(frame.index, "maximise")), frame["weights"]
        values: dict[str, Any] = {
            "k": len(weights),
            "weights": percents(weights),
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
            values |= {"component": frame["component"], "size": size, "n": len(self.X)}
        elif key in ("converged", "exhausted"):
            values["now"] = number(frame["log_likelihood"], 4)
        title = self.say(f"title.{frame.name}", round=rounds + (frame.name == "expect"))
        said = self.say(f"narration.{key}", **values)
        said += self.closing(frame) if key == "converged" else ""
        caption = self.captioned(frame, title, said, "all", point=point)
        line = {"singular": 4, "exhausted": 5}.get(frame.name, caption.lit)
        return replace(caption, lit=line)

    def closing(self, frame: Frame) -> str:
        """After a collapse, a higher likelihood is no better fit."""
        if len(self.trace.where("collapse")):
            return f" {self.say('narration.after_collapse')}" + (
                super().closing(frame) if self._better else ""
            )
        return super().closing(frame)

    def why(self, frame: Frame, point: int) -> str:
        if not len(steps := self.trace.so_far(frame.index, "expect")):
            return self.say("why.not_yet", point=point, place=self.place(point))
        return self.say("why.shares", point=point, shares=self._told(self.trace[steps[-1]], point))

    def _shares(self, frame: Frame, rows: Any = slice(None)) -> Any:
        return expect(self.X[rows], Mixture.of(frame))[0]

    def _told(self, frame: Frame, point: int) -> list[str]:
        shares = self._shares(frame, [point])[:, 0]
        order = np.argsort(-shares)
        named = order if len(order) <= 3 else order[:2]
        *shown, rest = percents([*shares[named], shares[order[len(named) :]].sum()])
        told = [self.say("share", share=s, component=c) for s, c in zip(shown, named, strict=True)]
        return told + [self.say("share_rest", share=rest)] * (len(named) < len(order))


LESSON = Lesson(
    name="gmm",
    algorithm=best_gmm,
    settle=settle,
    scene="stepper.draw.gmm:GMMScene",
    narrator=GMMNarrator,
    controls=lambda data, params: {
        **kmeans.controls(data, params),
        "covariance": Choice(COVARIANCES),
        "floor": Slider(0.0, 0.1),
    },
    idle=kmeans.idle,
    ties=kmeans.LESSON.ties,
    implied=kmeans.LESSON.implied,
    drag_restarts=True,
    stops={"iteration": ("maximise", "collapse")},
    turns=("collapse",),
    glides=("maximise",),
    still=lambda trace: min(7, len(trace) - 1),
)
