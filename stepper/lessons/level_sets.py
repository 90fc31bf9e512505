"""The level-sets lesson."""

from dataclasses import replace
from typing import Any

import numpy as np

from stepper.algorithms.level_sets import level_sets
from stepper.data import Data
from stepper.lessons.density import (
    KDE,
    KDE_CONTROLS,
    MAX_ROWS,
    WATER_CONTROLS,
    named,
    settle_kde,
    settle_water,
)
from stepper.lessons.lesson import ROWS, Choice, Control, Field, Params
from stepper.lessons.level_sets_narrator import LevelSetsNarrator
from stepper.text import InputError
from stepper.text.catalogue import Label
from stepper.text.checks import one_of, whole_number
from stepper.text.options import Option
from stepper.trace import Trace

# A triangulation's size explodes with its dimension.
MAX_DELAUNAY_ROWS = {1: MAX_ROWS, 2: MAX_ROWS, 3: MAX_ROWS, 4: 10_000, 5: 3000, 6: 1000, 7: 300}
MAX_PAIRS_ROWS = 3000
MAX_SLOW_PAIRS_ROWS = 800  # t7 and adaptive kernels have no matrix-product shortcut
GRAPHS = ("auto", "delaunay", "pairs")
ALLOCATIONS = ("per-column", "pdfcluster")


def settle(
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
        "graph": one_of(named("graph"), graph, GRAPHS),
        **settle_water(lam, grid_pairs, pools),
        # More levels than points add nothing.
        "n_grid": min(whole_number(named("n_grid"), n_grid, 2), n),
        "n_stage": whole_number(named("n_stage"), n_stage, 1, 100),
        "allocation": one_of(named("allocation"), allocation, ALLOCATIONS),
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
        option = Option("graph", "pairs", file="density")
        raise InputError("too_wide_for_delaunay", d=d, most=max(MAX_DELAUNAY_ROWS), option=option)
    if n > most:
        label = Label(f"density.choices.graph.{graph}")
        raise InputError("too_many_for_graph", graph=label, most=most, n=n)


_SWEEP: dict[str, Control] = {
    "n_grid": Field(),
    "n_stage": Field(),
    "allocation": Choice(ALLOCATIONS),
}


def _idle(data: Data, params: Params) -> tuple[str, ...]:
    unused = () if graph_of(data, params) == "pairs" else tuple(WATER_CONTROLS)
    return (*unused, "graph") if len(data.columns) == 1 else unused


def _level_with_most_pieces(trace: Trace) -> int:
    pieces = trace[-1]["mode_function"]
    return int(trace.where("level")[np.flatnonzero(pieces == pieces.max())[-1]])


LESSON = replace(
    KDE,
    name="level-sets",
    algorithm=level_sets,
    settle=settle,
    scene="stepper.draw.level_sets:LevelSetsScene",
    narrator=LevelSetsNarrator,
    arguments=lambda data, params: {**params, "graph": graph_of(data, params)},
    controls=lambda data, params: (
        KDE_CONTROLS | {"graph": Choice(GRAPHS)} | WATER_CONTROLS | _SWEEP
    ),
    idle=_idle,
    ties={"n_grid": (ROWS,)},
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
