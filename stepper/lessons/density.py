"""The lessons that rest on a density estimate: kde, valley and level-sets."""

from dataclasses import replace
from typing import Any

import numpy as np

from stepper.algorithms.density import PEAKS, estimate, kde, reference_bandwidth
from stepper.algorithms.level_sets import level_sets
from stepper.algorithms.valley import profiles, valley, valley_measures
from stepper.data import Data, load
from stepper.lessons.density_narrator import KDENarrator, ValleyNarrator
from stepper.lessons.lesson import Choice, Control, Field, Lesson, Params, Slider, Switch
from stepper.lessons.level_sets_narrator import LevelSetsNarrator
from stepper.text import InputError, Message
from stepper.text.checks import one_of, positive_number, share, whole_number, yes_or_no
from stepper.trace import Trace

MAX_ROWS = 20_000
MAX_COLUMNS = 500  # with many more, even a standardised density is too small to hold
# A triangulation's size explodes with its dimension.
MAX_DELAUNAY_ROWS = {1: MAX_ROWS, 2: MAX_ROWS, 3: MAX_ROWS, 4: 10_000, 5: 3000, 6: 1000, 7: 300}
MAX_PAIRS_ROWS = 3000
MAX_SLOW_PAIRS_ROWS = 800  # t7 and adaptive kernels have no matrix-product shortcut
GRAPHS, POOLS = ("auto", "delaunay", "pairs"), ("largest", "all")
ALLOCATIONS = ("per-column", "pdfcluster")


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
    if len(data.columns) > MAX_COLUMNS:
        raise InputError("too_many_columns", most=MAX_COLUMNS, d=len(data.columns))
    return load(data, standardise=True) if _is_extreme(data, 1) else data


def _is_extreme(data: Data, hmult: float) -> bool:
    with np.errstate(divide="ignore"):
        return bool(abs(np.log10(hmult * reference_bandwidth(data.X) / 0.4).sum()) > 280)


def settle_kde(
    data: Data, hmult: Any = 1, kernel: Any = "gaussian", adaptive: Any = False
) -> dict[str, Any]:
    if hmult is None:
        hmult = 0.75 if len(data.columns) <= 6 else 1
    hmult = positive_number("hmult", hmult)
    if _is_extreme(data, hmult):
        raise InputError("extreme_density")
    kernel = one_of("kernel", kernel, list(PEAKS))
    return {"hmult": hmult, "kernel": kernel, "adaptive": yes_or_no("adaptive", adaptive)}


def _settle_water(lam: Any, grid_pairs: Any, pools: Any) -> dict[str, Any]:
    return {
        "lam": share("λ (lam)", lam),
        "grid_pairs": whole_number("grid_pairs", grid_pairs, 3, 200),
        "pools": one_of("pools", pools, POOLS),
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
    water = _settle_water(lam, grid_pairs, pools)
    i, j = (
        end if end is None else whole_number(name, end, 0, len(data) - 1)
        for name, end in [("i", i), ("j", j)]
    )
    if i is None:
        i = _telling_end(data, params, j)
    if j is None:
        j = _telling_end(data, params, i)
    if i == j:
        raise InputError("same_point", point=i)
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
    return int(rows[((valley_measures(ground, "largest") + 1e-6 * reach) * ground[-1]).argmax()])


def settle_level_sets(
    data: Data,
    hmult: Any = None,
    kernel: Any = "gaussian",
    adaptive: Any = False,
    graph: Any = "auto",
    lam: Any = 0.1,
    grid_pairs: Any = 10,
    pools: Any = "largest",
    n_grid: Any = None,
    n_stage: Any = 5,
    allocation: Any = "per-column",
) -> dict[str, Any]:
    n = len(data)
    n_grid = round(4 * (5 + n**0.5)) if n_grid is None else n_grid
    params = {
        **settle_kde(data, hmult, kernel, adaptive),
        "graph": one_of("graph", graph, GRAPHS),
        **_settle_water(lam, grid_pairs, pools),
        "n_grid": min(whole_number("n_grid", n_grid, 2), n),  # more levels than points add nothing
        "n_stage": whole_number("n_stage", n_stage, 1, 100),
        "allocation": one_of("allocation", allocation, ALLOCATIONS),
    }
    _check_size(data, params)
    return params


def graph_of(data: Data, params: Params) -> str:
    d, graph = len(data.columns), params["graph"]
    return "pairs" if d > 1 and (graph == "pairs" or (graph == "auto" and d > 6)) else "delaunay"


def _check_size(data: Data, params: Params) -> None:
    n, graph = len(data), graph_of(data, params)
    if graph == "pairs":
        is_quick = params["kernel"] == "gaussian" and not params["adaptive"]
        most = MAX_PAIRS_ROWS if is_quick else MAX_SLOW_PAIRS_ROWS
        most = int(most * min(1, 10 / params["grid_pairs"]) ** 0.5)
    elif (d := min(len(data.columns), n - 1)) in MAX_DELAUNAY_ROWS:
        most = MAX_DELAUNAY_ROWS[d]
    else:
        raise InputError("too_wide_for_delaunay", d=d, most=max(MAX_DELAUNAY_ROWS))
    if n > most:
        raise InputError("too_many_for_graph", graph=graph, most=most, n=n)


_KDE: dict[str, Control] = {
    "hmult": Slider(0.05, 2.55),
    "kernel": Choice(tuple(PEAKS)),
    "adaptive": Switch(),
}
_WATER: dict[str, Control] = {
    "lam": Slider(0.0, 0.5),
    "grid_pairs": Field(),
    "pools": Choice(POOLS),
}
_SWEEP: dict[str, Control] = {
    "n_grid": Field(),
    "n_stage": Field(),
    "allocation": Choice(ALLOCATIONS),
}


def _idle(data: Data, params: Params) -> tuple[str, ...]:
    unused = () if graph_of(data, params) == "pairs" else tuple(_WATER)
    return (*unused, "graph") if len(data.columns) == 1 else unused


def _level_with_most_pieces(trace: Trace) -> int:
    pieces = trace[-1]["mode_function"]
    return int(trace.where("level")[np.flatnonzero(pieces == pieces.max())[-1]])


KDE = Lesson(
    name="kde",
    algorithm=kde,
    settle=settle_kde,
    scene="stepper.draw.kde:KDEScene",
    narrator=KDENarrator,
    prepare=in_workable_units,
    controls=lambda data, params: _KDE,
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
    controls=lambda data, params: _KDE | {"i": Field(), "j": Field()} | _WATER,
    in_data_units=("i", "j"),
    stops={},
    glides=("profile", "pour"),
    view=None,
    seconds_per_step=2.0,
)
LEVEL_SETS = replace(
    KDE,
    name="level-sets",
    algorithm=level_sets,
    settle=settle_level_sets,
    scene="stepper.draw.level_sets:LevelSetsScene",
    narrator=LevelSetsNarrator,
    arguments=lambda data, params: {**params, "graph": graph_of(data, params)},
    controls=lambda data, params: _KDE | {"graph": Choice(GRAPHS)} | _WATER | _SWEEP,
    idle=_idle,
    in_data_units=("n_grid",),
    stops={
        "phase": (
            "cells",
            "chain",
            "triangulate",
            "verdict",
            "graph",
            "density",
            "birth",
            "merge",
            "cores",
            "stage",
        ),
        "iteration": ("level", "cores", "stage"),
    },
    glides=("profile", "pour", "density", "birth", "merge"),
    turns=("verdict", "birth", "merge", "stage"),
    still=_level_with_most_pieces,
    view=None,
    seconds_per_step=0.5,
)
