"""The lessons on a density estimate and on a valley in it."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from stepper.algorithms.density import PEAKS, estimate, kde, reference_bandwidth
from stepper.algorithms.valley import profiles, valley, valley_measures
from stepper.data import Data, load
from stepper.lessons.density_narrator import KDENarrator, ValleyNarrator
from stepper.lessons.lesson import ROWS, Choice, Control, Field, Lesson, Params, Slider, Switch
from stepper.text import InputError, Message
from stepper.text.catalogue import parameter
from stepper.text.checks import one_of, positive_number, share, shown, whole_number, yes_or_no
from stepper.text.options import Option

MAX_ROWS = 20_000
MAX_COLUMNS = 500  # with many more, even a standardised density is too small to hold
POOLS = ("largest", "all")

named = partial(parameter, "density")


def without_constant_columns(data: Data) -> Data:
    varies = np.ptp(data.X, axis=0) > 0
    if varies.all():
        return data
    if not varies.any():
        raise InputError("no_spread", columns=data.columns)
    constant = [name for name, kept in zip(data.columns, varies, strict=True) if not kept]
    rest = load(data, [name for name in data.columns if name not in constant])
    return replace(rest, notes=(*rest.notes, Message("data.constant_columns", columns=constant)))


def in_workable_units(data: Data) -> Data:
    """Units change no result here, so where they would overflow the density they are dropped."""
    data = without_constant_columns(data)
    if (d := len(data.columns)) > MAX_COLUMNS:
        raise InputError("too_many_columns", most=MAX_COLUMNS, d=d, option=Option("columns"))
    return load(data, standardise=True) if _is_extreme(data, 1) else data


def _is_extreme(data: Data, hmult: float) -> bool:
    with np.errstate(divide="ignore"):
        return bool(abs(np.log10(hmult * reference_bandwidth(data.X) / 0.4).sum()) > 280)


def settle_kde(
    data: Data, hmult: Any = 1, kernel: Any = "gaussian", adaptive: Any = False
) -> dict[str, Any]:
    if hmult is None:
        hmult = 0.75 if len(data.columns) <= 6 else 1
    hmult = positive_number(named("hmult"), hmult)
    if _is_extreme(data, hmult):
        raise InputError("extreme_bandwidth", name=named("hmult"), got=shown(hmult))
    kernel = one_of(named("kernel"), kernel, list(PEAKS))
    return {"hmult": hmult, "kernel": kernel, "adaptive": yes_or_no(named("adaptive"), adaptive)}


def settle_water(lam: Any, grid_pairs: Any, pools: Any) -> dict[str, Any]:
    return {
        "lam": share(named("lam"), lam),
        "grid_pairs": whole_number(named("grid_pairs"), grid_pairs, 3, 200),
        "pools": one_of(named("pools"), pools, POOLS),
    }


def settle_valley(
    data: Data,
    hmult: Any = None,
    kernel: Any = "gaussian",
    adaptive: Any = False,
    i: Any = None,
    j: Any = None,
    lam: Any = 0.1,
    grid_pairs: Any = 10,
    pools: Any = "largest",
) -> dict[str, Any]:
    params = settle_kde(data, hmult, kernel, adaptive)
    water = settle_water(lam, grid_pairs, pools)
    i, j = (
        end if end is None else whole_number(named(name), end, 0, len(data) - 1)
        for name, end in [("i", i), ("j", j)]
    )
    if i is None:
        i = _telling_end(data, params, j)
    if j is None:
        j = _telling_end(data, params, i)
    if i == j:
        raise InputError("same_ends", i=named("i"), j=named("j"), point=i)
    return params | {"i": i, "j": j} | water


def _telling_end(data: Data, params: Params, other: int | None) -> int:
    """The densest point; or, given one end, a dense point across a deep valley from it."""
    f = estimate(
        data.X, params["hmult"] * reference_bandwidth(data.X), params["kernel"], params["adaptive"]
    )
    rows = np.setdiff1d(
        np.arange(0, len(data), len(data) // 300 + 1), [-1 if other is None else other]
    )
    if other is None:
        return int(rows[f(data.X[rows]).argmax()])
    ground = profiles(f, np.full(len(rows), other), rows, 10)
    reach = np.linalg.norm((data.X[rows] - data.X[other]) / f.h, axis=1)
    # With no valley, distance decides. It is capped, or a far value would outweigh any valley.
    appeal = valley_measures(ground, "largest") + 1e-6 * np.minimum(reach, 1e3)
    return int(rows[(appeal * ground[-1]).argmax()])


KDE_CONTROLS: dict[str, Control] = {
    "hmult": Slider(0.05, 2.55),
    "kernel": Choice(tuple(PEAKS)),
    "adaptive": Switch(),
}
WATER_CONTROLS: dict[str, Control] = {
    "lam": Slider(0.0, 0.5),
    "grid_pairs": Field(),
    "pools": Choice(POOLS),
}


KDE = Lesson(
    name="kde",
    algorithm=kde,
    settle=settle_kde,
    scene="stepper.draw.kde:KDEScene",
    narrator=KDENarrator,
    prepare=in_workable_units,
    controls=lambda data, params: KDE_CONTROLS,
    controls_text="density",
    stops={"phase": ()},
    glides=("kernel",),
    view="matrix",
    seconds_per_step=0.25,
    max_rows=MAX_ROWS,
)
VALLEY = replace(
    KDE,
    name="valley",
    algorithm=valley,
    settle=settle_valley,
    scene="stepper.draw.valley:ValleyScene",
    narrator=ValleyNarrator,
    controls=lambda data, params: KDE_CONTROLS | {"i": Field(), "j": Field()} | WATER_CONTROLS,
    ties={"i": (ROWS,), "j": (ROWS,)},
    points=("i", "j"),
    stops={},
    glides=("profile", "pour"),
    view=None,
    seconds_per_step=2.0,
)
