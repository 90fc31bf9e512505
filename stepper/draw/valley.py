"""The picture of water filling the valley between two points."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from stepper.algorithms.valley import profiles
from stepper.draw.density_scene import DensityScene
from stepper.draw.geometry import stairs
from stepper.draw.legend import Dot, dash, swatch
from stepper.draw.scene import between
from stepper.draw.theme import mix
from stepper.step import Points, Values
from stepper.text import apart
from stepper.trace import Frame

STEPS = ("profile", "pour", "measure", "verdict")
SMOOTH = 90
SHADE = 0.4


class ValleyScene(DensityScene):
    def backdrop(self, phase: str) -> None:
        theme, samples = self.theme, self.trace.params["grid_pairs"]
        water, ground = swatch(theme.tint(theme.water, 0.7)), swatch(theme.ground)
        ends, sample = Dot(10, theme.accent), Dot(6, theme.paper, theme.ink, 1.2)
        on_chart = {"curve": dash(theme.ink), "water": water, "ground": ground}
        self.legend("valley", end=ends, sample=sample, **self.shading_legend(), **on_chart)
        pairs = [self.trace[step] for step in self.trace.where("profile")]
        top = max(self._smooth_profile(frame).max() for frame in pairs)
        self.chart("valley.chart", [(-0.5, 0), (samples - 0.5, 1.3 * top)], ticks=(False, True))

    def shading_legend(self) -> dict[str, Dot]:
        """High ground is dark on one theme and light on the other, so it is shown, not told."""
        name = "high" if self.plane.d == 2 else "marginal"
        return {name: swatch(self.theme.tint(self.theme.soft, SHADE))} if self.plane.d > 1 else {}

    def underlay(self, phase: str) -> None:
        self.surface.shade(self.theme.soft, SHADE)
        self.plot.dots(self.xy, self.size * 0.55, self.theme.soft)

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        theme, (i, j) = self.theme, frame["pair"]
        along = np.linspace(0, 1, self.trace.params["grid_pairs"])[:, None]
        places = self.xy[i] + along * (self.xy[j] - self.xy[i])
        is_edge = frame.name == "verdict" and frame["joined"]
        if self.plane.d == 1 and frame.name != "ends":
            self._draw_pond(frame, t, places[:, 0])
            places[:, 1] = frame["profile"]
        self.plot.line(self.xy[[i, j]], theme.accent, 3 if is_edge else 1.6, dashed=not is_edge)
        if frame.name != "ends":
            self.plot.dots(places[: self._sampled(frame, t)], 6, theme.paper, theme.ink, 1.2)
        if frame.name == "verdict" and not is_edge:
            self.plot.dots(self.xy[[i, j]].mean(axis=0), 15, theme.accent, theme.paper, 1.2, "X")
        self.plot.dots(self.xy[[i, j]], 12, theme.accent, theme.paper, 1.5)
        for point, name in [(i, "x₁"), (j, "x₂")]:
            headroom = (self.plot.limits[1, 1] - self.xy[point, 1]) * self.plot.per_unit[1]
            shift = (0, 18 if headroom > 26 or self.plane.d == 1 else -18)
            self.plot.text(
                self.xy[point], name, 13, theme.ink, "center", True, shift, backing=theme.paper
            )
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        """A bar for each sample, since V is a ratio of plain sums of them."""
        chart, theme = self.panels["valley.chart"], self.theme
        x = np.arange(self.trace.params["grid_pairs"])
        facing = partial(self._facing, frame)
        for place, name in [(0, "x₁"), (x[-1], "x₂")]:
            chart.text(facing((place, 0)), name, 12, theme.ink, "center", True, (0, -11))
        if frame.name != "ends":
            ground, water, seen = frame["profile"], self._water(frame, t), self._sampled(frame, t)
            chart.polygon(facing(stairs(x[:seen] - 0.5, ground[:seen])), theme.ground)
            counted = self._counted(frame) if frame.name in STEPS[2:] else water > ground
            for pool, strength in [(~counted, 0.25), (counted, 0.7)]:
                outline = stairs(x - 0.5, np.where(pool, water, ground), ground)
                chart.polygon(facing(outline), theme.tint(theme.water, strength))
            if len(x) <= 30:
                bottoms = np.column_stack([x[1:] - 0.5, 0 * x[1:]])
                chart.mesh(bottoms, bottoms + np.array([0, chart.limits[1, 1]]), theme.paper, 0.8)
        chart.line(
            facing(np.column_stack([np.linspace(0, x[-1], SMOOTH), self._smooth_profile(frame)])),
            theme.ink,
            1.4,
        )
        if frame.name != "ends":
            chart.dots(
                facing(np.column_stack([x, ground])[:seen]), 5.5, theme.paper, theme.ink, 1.2
            )
        if frame.name in STEPS[2:]:
            self._draw_volumes(frame, counted)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        return "plot", self.xy[list(frame["pair"])]

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any] | int:
        """An end goes to the nearest point, the other end excepted."""
        gaps = (self.xy - xy) * self.plot.per_unit * (1, self.plane.d > 1)
        distances = np.linalg.norm(gaps, axis=1)
        distances[frame["pair"][1 - handle]] = np.inf
        return {"ij"[handle]: int(distances.argmin())}

    def _facing(self, frame: Frame, xy: ArrayLike) -> Points:
        """Places on the chart, mirrored if need be so that its ends lie as they do on the plot."""
        (i, j), places = frame["pair"], np.array(xy, dtype=float)
        if self.xy[i, 0] > self.xy[j, 0]:
            places[..., 0] = self.trace.params["grid_pairs"] - 1 - places[..., 0]
        return places

    def _draw_volumes(self, frame: Frame, counted: np.typing.NDArray[np.bool_]) -> None:
        chart, ink = self.panels["valley.chart"], self.theme.ink
        ground, water = frame["profile"], frame["water"]
        depths = np.where(counted, water - ground, 0)
        for name, bar, low, high in [
            ("A₁", depths.argmax(), ground, ground + depths),
            ("A₂", ground.argmax(), 0 * ground, ground),
        ]:
            if (high - low)[bar] * chart.per_unit[1] > 15:
                place = self._facing(frame, (bar, (low + high)[bar] / 2))
                chart.text(place, name, 12, ink, "center", True)
        V, lam = apart(frame["V"], self.trace.params["lam"])
        label = f"V = {V}" + (
            f" {'≤' if frame['joined'] else '>'} λ = {lam}" if frame.name == "verdict" else ""
        )
        chart.text(chart.limits[1], label, 12, self.theme.accent, "right", True, (0, -5))

    def _draw_pond(self, frame: Frame, t: float, x: Values) -> None:
        ground, water = frame["profile"], self._water(frame, t)
        outline = np.column_stack([np.append(x, x[::-1]), np.append(water, ground[::-1])])
        self.plot.polygon(outline, mix(self.theme.paper, self.theme.water, 0.7))

    def _counted(self, frame: Frame) -> np.typing.NDArray[np.bool_]:
        """The samples whose water is in A₁."""
        depths = frame["water"] - frame["profile"]
        pools = np.cumsum(depths <= 0)
        is_largest = pools == np.bincount(pools, depths).argmax()
        return np.asarray((depths > 0) & (is_largest | (self.trace.params["pools"] == "all")))

    def _smooth_profile(self, frame: Frame) -> Values:
        i, j = np.array(frame["pair"])[:, None]
        return profiles(self.f, i, j, SMOOTH)[:, 0]

    @staticmethod
    def _sampled(frame: Frame, t: float) -> int:
        return int(np.ceil(len(frame["profile"]) * (t if frame.name == "profile" else 1)))

    @staticmethod
    def _water(frame: Frame, t: float) -> Values:
        ground: Values = frame["profile"]
        if frame.name == "profile":
            return ground
        wet = frame["water"] > ground
        top = frame["water"][wet].max(initial=0)
        rising = between(ground[wet].min(initial=top), top, t if frame.name == "pour" else 1)
        return np.asarray(np.clip(rising, ground, frame["water"]))
