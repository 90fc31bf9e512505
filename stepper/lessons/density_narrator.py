"""The numbers in the narration of the density estimate and of a valley."""

from functools import cached_property

import numpy as np

from stepper.algorithms.density import Estimate
from stepper.draw.density_run import estimate_of
from stepper.lessons.narrator import Narrator
from stepper.text import Caption, apart, exact, number, percent
from stepper.text.ties import apart_or_tied
from stepper.trace import Frame


class DensityNarrator(Narrator):
    unit_free = True

    @cached_property
    def f(self) -> Estimate:
        return estimate_of(self.trace)

    def why(self, frame: Frame, point: int) -> str:
        density = self.f(self.X[[point]])[0]
        own = self.f.kernel_on(point)[point]
        values = {"point": point, "place": self.place(point), "f": number(density)}
        return self.words("density.why", **values, own=percent(min(own / density, 1)))

    @property
    def bandwidths(self) -> str:
        shown = [number(h) for h in self.f.h[:3]] + ["…"] * (len(self.f.h) > 3)
        return shown[0] if len(shown) == 1 else f"({', '.join(shown)})"


class KDENarrator(DensityNarrator):
    file = "kde"

    def describe(self, frame: Frame) -> Caption:
        n, adaptive = len(self.X), self.trace.params["adaptive"]
        point = frame.get("point", 0)
        if frame.name == "bandwidth":
            hmult = exact(self.trace.params["hmult"])
            low, high = apart_or_tied(self.f.widths.min(), self.f.widths.max(), digits=2)
            keys = (
                "bandwidth_usual" if hmult == "1" else "bandwidth",
                "fixed" if not adaptive else "adaptive_even" if low == high else "adaptive",
            )
            values = {"h": self.bandwidths, "hmult": hmult, "low": low, "high": high}
            said = " ".join(self.say(f"narration.{key}", **values) for key in keys)
        elif frame.name == "kernel":
            values = {"place": self.place(point), "share": percent((point + 1) / n)}
            said = self.say("narration.kernel", point=point, n=n, count=point + 1, **values)
            if adaptive:
                said += " " + self.say("narration.width", width=number(self.f.widths[point], 2))
        else:
            peak = int(frame["density"].argmax())
            said = self.say("narration.done", n=n, point=peak, f=number(frame["density"][peak]))
        return self.captioned(
            frame, self.say(f"title.{frame.name}", count=point + 1, n=n), said, "all"
        )


class ValleyNarrator(DensityNarrator):
    file = "valley"

    def describe(self, frame: Frame) -> Caption:
        params, (i, j) = self.trace.params, frame["pair"]
        key, values = frame.name, {"i": i, "j": j}
        if frame.name == "profile":
            ground = frame["profile"]
            first, last, low = apart_or_tied(ground[0], ground[-1], ground.min())
            values |= {"samples": len(ground), "first": first, "last": last, "low": low}
        elif frame.name != "ends":
            depths = frame["water"] - frame["profile"]
            pools = int(np.count_nonzero(np.diff(depths > 0, prepend=False) & (depths > 0)))
            values |= {"pools": pools, "depth": number(depths.max())}
            if frame.name == "pour":
                key = "pour" if pools else "pour_none"
            else:
                V, lam = apart(frame["V"], params["lam"])
                A1, A2, rest = map(number, (frame["A1"], frame["A2"], depths.sum() - frame["A1"]))
                values |= {"V": V, "lam": lam, "A1": A1, "A2": A2, "rest": rest}
                if frame.name == "verdict":
                    key = "joined" if frame["joined"] else "parted"
                elif pools > 1 and params["pools"] == "largest":
                    key = "measure_largest"
        said = self.say(f"narration.{key}", **values)
        pages = ["all", "largest"] if params["pools"] == "largest" else ["all"]
        return self.captioned(frame, self.say("title", i=i, j=j), said, *pages)
