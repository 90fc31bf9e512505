"""What both the pictures and the narration read from a run of a density method."""

from functools import cached_property

import numpy as np

from stepper.algorithms.density import Estimate
from stepper.algorithms.graphs import skeleton
from stepper.step import UNASSIGNED, Edges, Labels, Values
from stepper.trace import Frame, Trace


def estimate_of(trace: Trace) -> Estimate:
    return Estimate(trace.data.X, trace[0]["h"], trace[0]["widths"], trace.params["kernel"])


def curve_of(f: Estimate) -> tuple[Values, Values]:
    """One column's density on a grid that reaches well past the data."""
    reach = 5 * f.h[0] * f.widths
    low, high = (f.X[:, 0] - reach).min(), (f.X[:, 0] + reach).max()
    x = np.linspace(low, high, int(np.clip(12 * (high - low) / reach.min() * 5, 1500, 6000)))
    return x, f(x[:, None])


class LevelSetsRun:
    """Modes are known throughout by the numbers that they get in the end."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.f = trace, estimate_of(trace)
        last = trace[-1]
        self.density, self.cores, self.edges = last["density"], last["cores"], last["edges"]
        self.numbers, self.mode_function = last["numbers"], last["mode_function"]
        self.p = np.linspace(0, 1, len(self.mode_function))
        self.order = np.argsort(-self.density, kind="stable")

    def kept(self, frame: Frame) -> np.typing.NDArray[np.bool_]:
        mask = np.zeros(len(self.order), dtype=bool)
        mask[self.order[: frame["kept"]]] = True
        return mask

    def leaders(self, frame: Frame) -> Labels:
        """For each point in a piece, the highest mode that the piece holds."""
        pieces = frame["pieces"]
        lowest = np.full(len(pieces) + 1, len(self.numbers))
        in_core = self.cores != UNASSIGNED
        np.minimum.at(lowest, pieces[in_core], self.cores[in_core])
        return np.where(pieces == UNASSIGNED, UNASSIGNED, lowest[pieces])

    def modes_in(self, frame: Frame) -> list[int]:
        """The mode that a step gives birth to, or those that it merges."""
        found = [frame["born"]] if frame.name == "birth" else frame["merged"]
        return sorted(self.numbers[list(found)].tolist())

    def bridges(self, frame: Frame) -> Edges:
        """The edges, new at this level, by which a merge's modes reach each other."""
        before = self.trace[self.trace.so_far(frame.index, "level")[-2]]
        kept, was_kept = self.kept(frame)[self.forest], self.kept(before)[self.forest]
        is_merged = self.leaders(frame)[self.forest[:, 0]] == self.modes_in(frame)[0]
        edges = self.forest[kept.all(axis=1) & ~was_kept.all(axis=1) & is_merged]
        # Strip loose ends until only the paths between the earlier pieces are left.
        anchored = before["pieces"] != UNASSIGNED
        while True:
            loose = ~anchored & (np.bincount(edges.ravel(), minlength=len(anchored)) == 1)
            if not loose.any():
                return np.asarray(edges)
            edges = edges[~loose[edges].any(axis=1)]

    @cached_property
    def forest(self) -> Edges:
        return skeleton(self.edges, self.density)

    @cached_property
    def events(self) -> list[tuple[int, float, list[int]]]:
        """The cluster tree: each birth's or merge's step, height and modes."""
        frames = (self.trace[step] for step in self.trace.where("birth", "merge"))
        return [(f.index, self.p[f["level"] - 1], self.modes_in(f)) for f in frames]

    @cached_property
    def curve(self) -> tuple[Values, Values]:
        return curve_of(self.f)

    def area_above(self, c: float) -> float:
        """p_c: the integral of one column's density over R(c)."""
        x, y = self.curve
        return float(y[y >= c].sum() * (x[1] - x[0]))
