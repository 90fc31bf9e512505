"""What each point is at a step of DBSCAN, read from the verdicts given so far."""

import numpy as np

from stepper.step import Labels
from stepper.trace import Frame, Trace

ROLES = ("unvisited", "core", "border", "noise", "frontier")
UNVISITED, CORE, BORDER, NOISE, FRONTIER = range(len(ROLES))


class Roles:
    def __init__(self, trace: Trace) -> None:
        points = trace.series("point")
        self._since = np.full((3, len(trace.data.X)), len(trace))
        for since, verbs in zip(
            self._since, (["noise"], ["border", "rescue"], ["core"]), strict=True
        ):
            steps = trace.where(*verbs)
            since[points[steps].astype(np.intp)] = steps

    def at(self, frame: Frame) -> Labels:
        noise, border, core = self._since <= frame.index
        reached = frame["labels"] >= 0
        return np.select([core, border, reached, noise], [CORE, BORDER, FRONTIER, NOISE], UNVISITED)
