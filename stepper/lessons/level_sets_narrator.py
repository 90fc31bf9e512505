"""The numbers in the narration of the level-set method."""

from functools import cached_property
from typing import Any

import numpy as np

from stepper.draw.density_run import LevelSetsRun
from stepper.lessons.density_narrator import DensityNarrator, ValleyNarrator
from stepper.step import UNASSIGNED
from stepper.text import Caption, apart, exact, number, percent
from stepper.text.ties import apart_or_tied
from stepper.trace import Frame

MOST_RATIO = 1e300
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
            f, c = apart_or_tied(run.density[point], frame["c"])
            leader = run.leaders(frame)[point]
            key = (
                "piece" if leader != UNASSIGNED else "alone" if run.kept(frame)[point] else "pruned"
            )
            key = {0: "top", len(run.p) - 1: "bottom"}.get(frame["level"], key)
            return self.say(f"why.{key}", point=point, f=f, c=c, mode=leader)
        if run.cores[point] != UNASSIGNED:
            key = "core" if len(run.numbers) > 1 else "one_core"
            return self.say(f"why.{key}", point=point, mode=run.cores[point])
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
        parted = len(self.X) - 1 - links
        key = "link_none" if not links else "link" if parted else "link_all"
        return self._tell(key, point=frame["point"], links=links, parted=parted, lam=lam)

    def _graph(self, frame: Frame) -> str:
        edges, pairs = len(frame["edges"]), len(frame["valleys"])
        key = "graph" if edges else "no_edges"
        return self._tell(key, edges=edges, pairs=pairs, share=percent(edges / pairs))

    def _density(self, frame: Frame) -> str:
        density = frame["density"]
        low, high = apart_or_tied(density.min(), density.max())
        key = "density_even" if low == high else "density"
        return self._tell(key, low=low, high=high, point=density.argmax())

    def _level(self, frame: Frame) -> str:
        level, kept, c = frame["level"], frame["kept"], number(frame["c"])
        if level in (0, len(self.run.p) - 1):
            return self._tell("bottom" if level else "top", c=c)
        said = [self._tell("level", c=c, kept=kept, p=_fraction(self.run.p[level]))]
        if self.X.shape[1] == 1:
            area, share = map(_fraction, (self.run.area_above(frame["c"]), kept / len(self.X)))
            said.append(self._tell("area", area=area, share=share))
        alone = kept - int((frame["pieces"] != UNASSIGNED).sum())
        key = "no_piece" if not frame["m"] else "pieces_and_alone" if alone else "pieces"
        return " ".join([*said, self._tell(key, m=frame["m"], alone=alone)])

    def _birth(self, frame: Frame) -> str:
        [mode] = self.run.modes_in(frame)
        size = int((self.run.leaders(frame) == mode).sum())
        return self._tell("birth", c=number(frame["c"]), mode=mode, size=size)

    def _merge(self, frame: Frame) -> str:
        key = "root" if frame["level"] == len(self.run.p) - 1 else "merge"
        return self._tell(key, c=number(frame["c"]), modes=self.run.modes_in(frame))

    def _cores(self, frame: Frame) -> str:
        sizes, grey = self._sizes(frame)
        if len(sizes) > 1:
            return f"{self._tell('cores', modes=len(sizes), sizes=sizes)} {self._grey_left(grey)}"
        could_use_pairs = self.X.shape[1] > 1 and "valleys" not in frame
        return " ".join(map(self._tell, ["one_core", "try_pairs"][: 1 + could_use_pairs]))

    def _score(self, frame: Frame) -> str:
        grey, stage, stages = len(frame["grey"]), frame["stage"], self.trace.params["n_stage"]
        if stage == stages:
            return self._tell("score_last", grey=grey)
        placed = int(self.trace.where("stage")[stage - 1]) - frame.index - 1  # a step for each
        key = "surest" if placed else "none_sure"
        chosen = self._tell(key, stage=stage, stages=stages, placed=placed)
        return f"{self._tell('score', grey=grey)} {chosen}"

    def _allocate(self, frame: Frame) -> str:
        point = frame["point"]
        return (
            f"{self._claim(frame, point)} {self._tell('allocate', cluster=frame['labels'][point])}"
        )

    def _stage(self, frame: Frame) -> str:
        grey = self._sizes(frame)[1]
        placed = len(frame["grey"]) - grey
        said = self._tell("stage" if placed else "stage_none", stage=frame["stage"], placed=placed)
        return f"{said} {self._grey_left(grey)}"

    def _grey_left(self, grey: int) -> str:
        return self._tell("grey_left" if grey else "no_grey", grey=grey)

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
        is_vast = log_ratio > np.log(MOST_RATIO)
        ratio = f">{number(MOST_RATIO)}" if is_vast else apart(np.exp(log_ratio), 1)[0]
        key = "claim" if log_ratio else "tie"
        return self._tell(key, point=point, best=best, rival=rival, ratio=ratio, z=number(z))

    @staticmethod
    def _sizes(frame: Frame) -> tuple[list[int], int]:
        grey, *sizes = np.bincount(frame["labels"] + 1).tolist()
        return sizes, grey


def _fraction(share: float) -> str:
    """Only the whole reads as 1."""
    return apart(share, 1, digits=2)[0]
