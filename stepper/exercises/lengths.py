"""The exercises whose one right value comes from distances between points."""

from itertools import combinations
from typing import Any

import numpy as np

from stepper.algorithms.k_distance import k_distances
from stepper.algorithms.kmeans import cluster_means, cost
from stepper.algorithms.mean_shift import local_means
from stepper.exercises.exercise import Slips
from stepper.exercises.formulas import ROUNDED, Formula
from stepper.exercises.slips import ROUNDS, centre, distances, way_of
from stepper.lessons import record
from stepper.step import Labels, Points, Values

_FIVE = [(0, 0), (0, 2), (4, 0), (7, 4), (9, 9)]
_METRICS = ("manhattan", "chebyshev", "squared")


def _cost(slips: Slips, X: Points, labels: Labels) -> Any:
    errors = np.zeros(len(X))
    clusters = [labels == k for k in np.unique(labels)]
    for own in clusters:
        gaps = X[own] - centre(X if "overall_mean" in slips else X[own], slips)
        errors[own] = (np.abs(gaps) if "absolute" in slips else gaps**2).sum(axis=1)
        if "sum_first" in slips or "sum_first absolute" in slips:
            errors[own] = (np.abs(gaps) if way_of("sum_first", slips) else gaps).sum(axis=1) ** 2
    errors = np.sqrt(errors) if "unsquared" in slips else errors
    if "averaged clusters" in slips or "averaged entries" in slips:
        errors /= np.bincount(labels)[labels] * (X.shape[1] if "averaged entries" in slips else 1)
    for kind, end in [("first_only", 0), ("last_only", -1)]:
        if way := way_of(kind, slips):
            errors *= clusters[end] if way == "cluster" else np.eye(len(X))[end]
    if way := way_of("skips", slips):
        errors[clusters[0 if way == "first" else -1]] = 0
    J = errors.mean() if "averaged points" in slips else errors.sum()
    return 0 if "cancels" in slips else np.sqrt(J) if "root" in slips else J


COST = Formula(
    "cost",
    "J",
    lambda X, labels: cost(X, labels, cluster_means(X, labels)),
    _cost,
    [
        *("absolute", "unsquared", "root", "sum_first", "sum_first absolute", "cancels"),
        *("overall_mean", "no_axis", "median", "skips first", "skips last"),
        *("averaged points", "averaged clusters", "averaged entries"),
        *("first_only cluster", "first_only point", "last_only cluster", "last_only point"),
    ],
    [
        ([(0, 0), (0, 4), (6, 0), (6, 6)], {"labels": [0, 0, 1, 1]}),
        (_FIVE, {"labels": [2, 0, 0, 0, 1]}),
        ([(0, 0, 0), (0, 0, 0), (9, 0, 3)], {"labels": [0, 0, 0]}),
    ],
)


def _reach(slips: Slips, X: Points, min_samples: int) -> Any:
    table = distances(X, X, slips)
    if "no_zeros" in slips:
        table[(table == 0) & ~np.eye(len(X), dtype=bool)] = np.inf
    if "unsorted" not in slips:
        table = np.sort(table, axis=0 if "crosswise" in slips else 1)
    rank = min(min_samples - 1 + ("one_far" in slips) - ("one_near" in slips), len(X) - 1)
    reach = table[:, rank]
    if way := way_of("averaged", slips):
        reach = table[:, int(way) : rank + 1].mean(axis=1)
    return np.sort(reach) if "curve" in slips else reach


K_DISTANCE = Formula(
    "k-distance",
    "reach",
    k_distances,
    _reach,
    [
        *("one_far", "one_near", "unsorted", "crosswise", "curve", "no_zeros"),
        *("averaged 0", "averaged 1", "zero", *_METRICS, *ROUNDED[:1]),
    ],
    [
        ([(0,), (1,), (3,), (7,)], {"min_samples": 2}),
        (_FIVE, {"min_samples": 3}),
        ([(3, 4), (0, 0), (0, 0), (9, 5)], {"min_samples": 2}),
    ],
)


def _top(X: Points, place: Values, bandwidth: float) -> Values:
    while ((mean := local_means(place[None], X, bandwidth, "flat")[0][0]) != place).any():
        place = mean
    return place


def _climb(slips: Slips, X: Points, place: Values, bandwidth: float) -> Any:
    radius = bandwidth / 2 if "half" in slips else bandwidth
    for _ in range(1 if "one_shift" in slips else int(way_of("rounds", slips) or 30)):
        gaps = distances(X, place[None], slips)[:, 0]
        before, place = place, centre(X if "no_window" in slips else X[gaps <= radius], slips)
        if "any_still" in slips and (place == before).any():
            break
        if np.all(place <= before if "signed" in slips else place == before):
            break
    return place[0] if "no_axis" in slips else place


MEAN_SHIFT = Formula(
    "mean-shift",
    "place",
    _top,
    _climb,
    [
        *("one_shift", "any_still", "signed", "half", "no_window", "no_axis", "median"),
        *(*ROUNDS[:3], *_METRICS, *ROUNDED[:2]),
    ],
    [
        ([(0,), (1,), (2,), (9,)], {"place": [0.5], "bandwidth": 2}),
        ([(0,), (2,), (3,), (4,), (4.5,), (5,), (12,)], {"place": [0.0], "bandwidth": 2.2}),
        (_FIVE, {"place": [7.0, 4.0], "bandwidth": 5.2}),
        ([(0, 0), (1, 2), (3, 1), (4, 4), (5, 5)], {"place": [1.0, 1.0], "bandwidth": 3.1}),
        (
            [(1, 0), (1, 2), (1, 3), (1, 4), (1, 4.6), (8, 0)],
            {"place": [1.0, 0.0], "bandwidth": 2.4},
        ),
        (
            [(x,) for x in (0.4, 0.8, 1.2, 1.7, 2.3, 3, 4, 5, 6.5, 8.5, 11, 15)],
            {"place": [15.0], "bandwidth": 4.9},
        ),
        ([(0,), (0.3,), (0.8,), (2,)], {"place": [0.0], "bandwidth": 0.5}),
    ],
)


def _heights(slips: Slips, X: Points) -> Any:
    table, merges = distances(X, X, slips), len(X) - 1 - ("one_short" in slips)
    if "any_pairs" in slips:
        return np.sort(table[np.triu_indices(len(X), 1)])[:merges]

    def gap(pair: tuple[list[int], list[int]]) -> Any:
        if "centroid" in slips:
            means = np.array([X[rows].mean(axis=0) for rows in pair])
            return distances(means, means, slips)[0, 1]
        block = table[np.ix_(*pair)]
        if "one_member" in slips:
            return block[0, 0]
        if "average" in slips:
            return block.mean()
        return block.max() if "complete" in slips else block.min()

    clusters, heights = [[row] for row in range(len(X))], []
    for _ in range(merges):
        A, B = (max if "farthest" in slips else min)(combinations(clusters, 2), key=gap)
        heights.append(0 if "itself" in slips else gap((A, B)))
        if "unmerged" not in slips:
            gone = () if "parts_stay" in slips else (A, B)
            clusters = sorted([C for C in clusters if C not in gone] + [A + B])
    return heights


HIERARCHICAL = Formula(
    "hierarchical",
    "height",
    lambda X: record("hierarchical", X, linkage="single")[-1]["merges"][:, 2],
    _heights,
    [
        *("complete", "average", "centroid", "one_member", "farthest", "any_pairs"),
        *("itself", "unmerged", "parts_stay", "one_short", *_METRICS, *ROUNDED[:1]),
    ],
    [([(0,), (1,), (3,), (7,)], {}), ([(9,), (0,), (5,), (1,), (7.5,)], {}), (_FIVE, {})],
    one_by_one=True,
)


def _silhouette(slips: Slips, X: Points, labels: Labels) -> Any:
    table, own = distances(X, X, slips), labels[:, None] == labels
    clusters = labels[:, None] == np.unique(labels)
    means = table @ clusters / clusters.sum(axis=0)
    a = (table * own).sum(axis=1) / (own.sum(axis=1) - ("itself" not in slips))
    if "no_zeros" in slips:
        a = table.mean(axis=1, where=own & (table > 0))
    if "centroids" in slips:
        means = distances(X, cluster_means(X, labels), slips)
        a = means[clusters]
    b = means.min(axis=1, where=~clusters | ("own_too" in slips), initial=np.inf)
    if "farthest" in slips:
        b = means.max(axis=1, where=~clusters, initial=0)
    if "all_others" in slips:
        b = table.mean(axis=1, where=~own)
    if "nearest_point" in slips:
        b = table.min(axis=1, where=~own, initial=np.inf)
    divisors = {"": np.maximum(a, b), "b": b, "a": a, "sum": a + b, "min": np.minimum(a, b), "1": 1}
    scores = (a - b if "flipped" in slips else b - a) / divisors[way_of("divisor", slips)]
    return scores.mean() if "overall" in slips else scores


SILHOUETTE = Formula(
    "silhouette",
    "silhouette",
    lambda X, labels: record("silhouette", X, labels=labels)[-1]["silhouette"],
    _silhouette,
    [
        *("itself", "centroids", "own_too", "farthest", "all_others", "nearest_point"),
        *("divisor b", "divisor a", "divisor sum", "divisor min", "divisor 1"),
        *("no_zeros", "flipped", "overall", "zero", *_METRICS, *ROUNDED[:2]),
    ],
    [
        ([(0,), (1,), (10,), (11,)], {"labels": [0, 0, 1, 1]}),
        ([(0,), (1,), (4,), (5,), (6,), (20,), (22,)], {"labels": [0, 0, 0, 1, 1, 2, 2]}),
        (_FIVE, {"labels": [1, 1, 0, 0, 0]}),
        ([(0,), (0,), (3,), (8,), (9,)], {"labels": [0, 0, 0, 1, 1]}),
    ],
)


def _wasserstein(slips: Slips, X: Values, other: Values) -> Any:
    first = X if {"unsorted", "half_sorted second"} & {*slips} else np.sort(X)
    second = other if {"unsorted", "half_sorted first"} & {*slips} else np.sort(other)
    gaps = (first[:, None] if "all_pairs" in slips else first) - second
    if way := way_of("mean_first", slips):
        return np.abs(gaps.mean()) if way == "size" else gaps.mean()
    sizes = np.abs(gaps) if "absolute" in slips else gaps**2
    total = sizes.sum() if "summed" in slips or "late_mean" in slips else sizes.mean()
    distance = total if "no_root" in slips or "absolute" in slips else np.sqrt(total)
    return distance / len(X) if "late_mean" in slips else distance


WASSERSTEIN = Formula(
    "wasserstein",
    "distance",
    lambda X, other: np.sqrt(np.mean((np.sort(X) - np.sort(other)) ** 2)),
    _wasserstein,
    [
        *("unsorted", "half_sorted first", "half_sorted second", "all_pairs", "absolute"),
        *("mean_first size", "mean_first signed", "summed", "late_mean", "no_root"),
        *("zero", *ROUNDED[:2]),
    ],
    [
        ([0, 1, 2], {"other": [3.0, 4.0, 5.0]}),
        ([2, 0, 1], {"other": [1.0, 2.0, 0.0]}),
        ([5, 1, 3, 7], {"other": [4.0, 4.0, 10.0, 0.0]}),
    ],
)

EXERCISES = [
    formula.exercise()
    for formula in (COST, K_DISTANCE, MEAN_SHIFT, HIERARCHICAL, SILHOUETTE, WASSERSTEIN)
]
