"""The numbers in the narration of the level-set method."""

from functools import cached_property
from typing import Any

import numpy as np

from stepper.draw.density_run import LevelSetsRun
from stepper.lessons.density_narrator import DensityNarrator, ValleyNarrator
from stepper.step import UNASSIGNED
from stepper.text import Caption, apart, exact, number, percent
from stepper.trace import Frame

_PAGES = {
    **dict.fromkeys(("start", "cells", "chain", "triangulate", "link", "graph"), "graph"),
    **dict.fromkeys(("density", "level", "birth", "merge", "cores"), "sweep"),
    **dict.fromkeys(("score", "allocate", "stage", "done"), "allocate"),
}


class LevelSetsNarrator(DensityNarrator):
    file = "level-sets"

    @cached_property
    def run(self) -> LevelSetsRun:
        return LevelSetsRun(self.trace)

    def describe(self, frame: Frame) -> Caption:
        if frame.name not in _PAGES:
            return ValleyNarrator(self.trace, self.words).describe(frame)
        page = _PAGES[frame.name]
        if page == "graph":
            built = self.trace[self.trace.where("chain", "triangulate", "graph")[0]].name
            page = {"chain": "chain", "triangulate": "delaunay", "graph": "pairs"}[built]
        titles = self.words.raw("level-sets.title")
        key = frame.name if frame.name in titles else page
        title = self.say(
            f"title.{key}", stage=frame.get("stage"), stages=self.trace.params["n_stage"]
        )
        return self.captioned(frame, title, getattr(self, f"_{frame.name}")(frame), page)

    def why(self, frame: Frame, point: int) -> str:
        run = self.run
        if "level" not in frame:
            return super().why(frame, point)
        if "cores" not in frame:
            f, c = apart(run.density[point], frame["c"])
            leader = run.leaders(frame)[point]
            key = (
                "piece" if leader != UNASSIGNED else "alone" if run.kept(frame)[point] else "pruned"
            )
            key = "top" if frame["level"] == 0 else key
            return self.say(f"why.{key}", point=point, f=f, c=c, mode=leader)
        if run.cores[point] != UNASSIGNED:
            return self.say("why.core", point=point, mode=run.cores[point])
        stages = [self.trace[step] for step in self.trace.so_far(frame.index, "score")]
        if not (scored := [stage for stage in stages if point in stage["grey"]]):
            return self.say("why.grey", point=point)
        key = "waits" if frame["labels"][point] == UNASSIGNED else "placed"
        return (
            f"{self._claim(scored[-1], point)} {self.say(f'why.{key}', stage=scored[-1]['stage'])}"
        )

    def _tell(self, key: str, /, **values: Any) -> str:
        return self.say(f"narration.{key}", n=len(self.X), **values)

    def _start(self, frame: Frame) -> str:
        return self._tell("start", h=self.bandwidths)

    def _cells(self, frame: Frame) -> str:
        return self._tell("cells")

    def _chain(self, frame: Frame) -> str:
        return self._tell("chain" if self.X.shape[1] == 1 else "collinear")

    def _triangulate(self, frame: Frame) -> str:
        d, used = self.X.shape[1], frame["dimensions"]
        said = self._tell("triangulate", edges=len(frame["edges"]))
        return said if d == 2 else f"{said} {self._tell('flat' if used < d else 'solid', d=used)}"

    def _link(self, frame: Frame) -> str:
        links, lam = frame["links"], exact(self.trace.params["lam"])
        return self._tell(
            "link", point=frame["point"], links=links, parted=len(self.X) - 1 - links, lam=lam
        )

    def _graph(self, frame: Frame) -> str:
        edges, pairs = len(frame["edges"]), len(frame["valleys"])
        return self._tell("graph", edges=edges, pairs=pairs, share=percent(edges / pairs))

    def _density(self, frame: Frame) -> str:
        density = frame["density"]
        low, high = apart(density.min(), density.max())
        return self._tell("density", low=low, high=high, point=density.argmax())

    def _level(self, frame: Frame) -> str:
        level, kept, c = frame["level"], frame["kept"], number(frame["c"])
        if level in (0, len(self.run.p) - 1):
            return self._tell("bottom" if level else "top", c=c)
        values = {"c": c, "kept": kept, "p": number(self.run.p[level], 2), "m": frame["m"]}
        if self.X.shape[1] == 1:
            area, share = number(self.run.area_above(frame["c"]), 2), number(kept / len(self.X), 2)
            said = self._tell("interval", **values, area=area, share=share)
        else:
            said = self._tell("level", **values)
        alone = kept - int((frame["pieces"] != UNASSIGNED).sum())
        return f"{said} {self._tell('alone', alone=alone)}" if alone else said

    def _birth(self, frame: Frame) -> str:
        [mode] = self.run.modes_in(frame)
        size = int((self.run.leaders(frame) == mode).sum())
        return self._tell("birth", c=number(frame["c"]), mode=mode, size=size)

    def _merge(self, frame: Frame) -> str:
        key = "root" if frame["level"] == len(self.run.p) - 1 else "merge"
        return self._tell(key, c=number(frame["c"]), modes=self.run.modes_in(frame))

    def _cores(self, frame: Frame) -> str:
        sizes, grey = self._sizes(frame)
        return self._tell(
            "cores" if len(sizes) > 1 else "one_core", modes=len(sizes), sizes=sizes, grey=grey
        )

    def _score(self, frame: Frame) -> str:
        key = "score" if frame["stage"] < self.trace.params["n_stage"] else "score_last"
        return self._tell(
            key, grey=len(frame["grey"]), stage=frame["stage"], stages=self.trace.params["n_stage"]
        )

    def _allocate(self, frame: Frame) -> str:
        point = frame["point"]
        return (
            f"{self._claim(frame, point)} {self._tell('allocate', cluster=frame['labels'][point])}"
        )

    def _stage(self, frame: Frame) -> str:
        grey = self._sizes(frame)[1]
        return self._tell(
            "stage", stage=frame["stage"], placed=len(frame["grey"]) - grey, grey=grey
        )

    def _done(self, frame: Frame) -> str:
        sizes, grey = self._sizes(frame)
        said = self._tell("done", modes=len(sizes), sizes=sizes)
        return f"{said} {self._tell('too_far', grey=grey)}" if grey else said

    def _claim(self, frame: Frame, point: int) -> str:
        place = np.searchsorted(frame["grey"], point)
        best, rival, log_ratio, z = (
            frame[fact][place] for fact in ("best", "rival", "log_ratio", "z")
        )
        if np.isnan(z):
            return self._tell(
                "no_claim" if best == UNASSIGNED else "sole_claim", point=point, best=best
            )
        ratio = apart(float(np.exp(min(log_ratio, 700))), 1)[0]
        return self._tell("claim", point=point, best=best, rival=rival, ratio=ratio, z=number(z))

    @staticmethod
    def _sizes(frame: Frame) -> tuple[list[int], int]:
        grey, *sizes = np.bincount(frame["labels"] + 1).tolist()
        return sizes, grey
