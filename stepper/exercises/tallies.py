"""The exercises whose one right value is a count."""

from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from stepper.algorithms.agreement import agreement
from stepper.exercises.exercise import Slips
from stepper.exercises.formulas import Formula
from stepper.exercises.slips import way_of
from stepper.step import Edges, Labels, Values


def _kept(slips: Slips, X: Values, c: float) -> Any:
    if way := way_of("below", slips):
        return c > X if way == "strictly" else c >= X
    return c < X if way_of("strict", slips) else c <= X


def _stretches(slips: Slips, X: Values, c: float) -> Any:
    dry = _kept(slips, X, c)
    was_dry = np.r_[dry[-1] if "wraps" in slips else "no_start" in slips, dry[:-1]]
    if "twice" in slips:
        was_dry[1:] = X[:-1] > c
    if "strict both" in slips:
        was_dry[1:] = X[:-1] >= c
    if "heights" in slips:
        return dry.sum()
    if "peaks all" in slips or "peaks inner" in slips:
        walls = np.pad(X, 1, constant_values=-np.inf if "peaks all" in slips else np.inf)
        return (dry & (walls[:-2] < X) & (walls[2:] < X)).sum()
    if "halved" in slips:
        return np.diff(dry).sum() // 2
    if way := way_of("crossings", slips):
        return (dry != was_dry)[way == "inner" :].sum()
    starts = dry & ~was_dry
    if "long_only" in slips:
        starts &= np.r_[dry[1:], False]
    m = starts.sum() - ("no_end" in slips and dry[-1])
    return min(m, 1) if "once" in slips else m


MODE_FUNCTION = Formula(
    "mode-function",
    "m",
    lambda X, c: np.count_nonzero(np.diff((c <= X).astype(int), prepend=0) == 1),
    _stretches,
    [
        *("heights", "twice", "strict once", "strict both", "below strictly", "below or_at"),
        *("no_start", "no_end", "wraps", "halved", "peaks all", "peaks inner"),
        *("crossings all", "crossings inner", "long_only", "once", "zero"),
    ],
    [
        ([1, 4, 5, 2, 3, 1], {"c": 2.5}),
        ([5, 1, 4, 1, 6], {"c": 3}),
        ([1, 3, 2, 3, 1], {"c": 3}),
        ([1, 3, 3, 1], {"c": 3}),
        ([1, 3, 4, 3, 5, 1], {"c": 3}),
        ([6, 5, 1, 2], {"c": 4}),
        ([1, 2, 5, 6], {"c": 4}),
        ([1, 3, 2, 3, 1], {"c": 0.5}),
        ([1, 3, 2, 3, 1], {"c": 4}),
    ],
)


def _components(X: Values, edges: Edges, c: float) -> int:
    kept = edges[(X[edges] >= c).all(axis=1)]
    graph = coo_array((np.ones(len(kept)), tuple(kept.T)), shape=(len(X), len(X)))
    return int(np.count_nonzero(np.bincount(connected_components(graph, directed=False)[1]) > 1))


def _pieces(slips: Slips, X: Values, edges: Edges, c: float) -> Any:
    dry = _kept(slips, X, c) | ("no_level" in slips)
    ends = dry[edges]
    tests = {"": ends.all(axis=1), "either": ends.any(axis=1), "i": ends[:, 0], "j": ends[:, 1]}
    kept, piece = edges[tests[way_of("one_end", slips)]], np.arange(len(X))
    if "edges" in slips:
        return len(kept)
    if "unbridged" in slips:
        groups: list[set[int]] = []
        for edge in map(set, kept.tolist()):
            if touched := [group for group in groups if group & edge]:
                touched[0] |= edge
            else:
                groups.append(edge)
        return len(groups)
    for i, j in kept:
        if way := way_of("one_point", slips):
            piece[[i, j]] = {"j": piece[i], "i": piece[j], "least": min(piece[[i, j]]), "row": i}[
                way
            ]
        elif way := way_of("midway", slips):
            old, new = (j, i) if way == "j" else (i, j)
            piece[: old + 1][piece[: old + 1] == piece[old]] = piece[new]
        else:
            way = way_of("row_number", slips)
            old = j if way in ("old", "both") else piece[j]
            piece[piece == old] = i if way in ("new", "both") else piece[i]
    sizes = np.bincount(piece[dry] if "lone kept" in slips else piece)
    least = 1 if way_of("lone", slips) else 3 if "no_pairs" in slips else 2
    return sizes[sizes >= least].sum() if "points" in slips else (sizes >= least).sum()


_PATH = [[0, 1], [1, 2], [2, 3], [3, 4]]

LEVEL_SETS = Formula(
    "level-sets",
    "m",
    _components,
    _pieces,
    [
        *("one_point j", "one_point i", "one_point least", "one_point row", "midway j", "midway i"),
        *("one_end either", "one_end i", "one_end j", "below strictly", "below or_at"),
        *("strict once", "row_number old", "row_number new", "row_number both"),
        *("no_level", "lone kept", "lone all", "no_pairs", "points", "edges", "unbridged", "zero"),
    ],
    [
        ([5, 4, 1, 3, 4], {"edges": _PATH, "c": 2}),
        ([5, 4, 1, 3, 1], {"edges": _PATH, "c": 2}),
        ([5, 4, 1, 3, 4], {"edges": _PATH, "c": 3}),
        ([5, 4, 3, 3, 4], {"edges": [[0, 1], [2, 3], [3, 4], [1, 2]], "c": 2}),
        ([5, 4, 3, 3, 4], {"edges": [[0, 1], [0, 2], [3, 4], [2, 4]], "c": 2}),
        ([5, 4, 3, 3, 4, 6], {"edges": [[0, 5], [2, 3], [1, 4], [3, 5], [2, 4], [0, 3]], "c": 2}),
        ([5, 4, 3, 3, 4, 6], {"edges": [[1, 0], [1, 2], [3, 4], [4, 5], [0, 3]], "c": 2}),
        ([5, 4, 3, 6, 4, 1, 5], {"edges": [[0, 1], [2, 1], [0, 2], [4, 3], [5, 6]], "c": 2}),
        ([4, 1, 1, 5, 6], {"edges": [[1, 2], [3, 4]], "c": 2}),
        ([1, 4, 5, 1, 6, 3], {"edges": [[0, 1], [2, 3], [2, 0], [4, 5]], "c": 2}),
        ([5, 4, 1], {"edges": _PATH[:2], "c": 6}),
    ],
)


def _table(slips: Slips, X: Labels, labels: Labels) -> Any:
    rows, columns = X.max() + 1, labels.max() + 1
    table = np.zeros((max(rows, columns),) * 2 if "square" in slips else (rows, columns))
    points = {"": slice(None), "first": slice(1, None), "last": slice(-1)}[way_of("skips", slips)]
    points = slice(1) if "first_only" in slips else points
    shift = "from_one" in slips
    np.add.at(table, (X[points] - shift, labels[points] - shift), 1)
    table = np.minimum(table, 1) if "once" in slips else table
    table = table * np.eye(*table.shape) if "diagonal" in slips else table
    totals = {"": 1, "all": table.sum(), "rows": table.sum(axis=1, keepdims=True)}
    table = table / totals[way_of("shares", slips)]
    return table.T if "transposed" in slips else table


CONFUSION = Formula(
    "confusion",
    "confusion",
    lambda X, labels: next(agreement(X, labels)).facts["confusion"],
    _table,
    [
        *("transposed", "once", "square", "from_one", "diagonal", "first_only"),
        *("skips first", "skips last", "shares all", "shares rows", "zero"),
    ],
    [
        ([0, 0, 0, 1, 1], {"labels": [0, 0, 1, 1, 1]}),
        ([0, 0, 0, 1, 2, 2], {"labels": [1, 1, 0, 2, 2, 2]}),
        ([0, 0, 1, 1, 1, 1], {"labels": [2, 2, 0, 1, 1, 2]}),
        ([0, 1, 2, 2, 0, 2], {"labels": [1, 1, 0, 0, 1, 1]}),
    ],
    kind=int,
)

EXERCISES = [formula.exercise() for formula in (MODE_FUNCTION, LEVEL_SETS, CONFUSION)]
