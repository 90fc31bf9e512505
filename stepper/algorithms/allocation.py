"""Give the points outside the cores to the cluster whose density claims them most, surest first."""

from dataclasses import replace

import numpy as np

from stepper.algorithms.density import Estimate, estimate, own_bandwidth, reference_bandwidth
from stepper.algorithms.sweep import TIE
from stepper.step import UNASSIGNED, Changed, Labels, Points, Rows, Step, Steps, Values


def allocate(f: Estimate, cores: Labels, n_stage: int, per_column: bool) -> Steps:
    """Each stage estimates the clusters' densities afresh, and places a larger share."""
    labels = cores.copy()
    if per_column:  # so that not even underflow depends on the data's units
        f = replace(f, X=f.centres, h=np.ones_like(f.h))
    for stage in range(1, n_stage + 1):
        grey = np.flatnonzero(labels == UNASSIGNED)
        if not len(grey):
            return
        best, rival, log_ratio, z = claims(f, labels, grey, per_column)
        chosen = surest(z, stage, n_stage) if stage < n_stage else ranked(z, best != UNASSIGNED)
        yield Step(
            "score", stage=stage, grey=grey, best=best, rival=rival, log_ratio=log_ratio, z=z
        )
        for point, cluster in zip(grey[chosen].tolist(), best[chosen], strict=True):
            labels[point] = cluster
            yield Step("allocate", point=point, labels=Changed(labels, point))
        yield Step("stage")


def claims(
    f: Estimate, labels: Labels, grey: Rows, per_column: bool
) -> tuple[Labels, Labels, Values, Values]:
    """For each grey point: the two densest clusters, their log-ratio, and how sure that is."""
    members = [np.flatnonzero(labels == m) for m in range(labels.max() + 1)]
    shares = [len(rows) / sum(map(len, members)) for rows in members]
    fits = [
        cluster_estimate(f, *cluster, per_column) for cluster in zip(members, shares, strict=True)
    ]
    density = np.array([fit(f.X[grey]) for fit in fits])
    volumes = np.array([len(fit.X) * (fit.h if f.is_fixed else f.h).prod() for fit in fits])
    u, f_u = _densest(density)
    density[u, np.arange(len(grey))] = -1
    v, f_v = _densest(density)
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        log_ratio = np.log(f_u) - np.log(f_v)
        log_ratio[log_ratio < TIE] = 0
        # z = log(f_u / f_v) / √(1 / (n_u B_u f_u) + 1 / (n_v B_v f_v)), or NaN if f_v is 0
        z = log_ratio / np.sqrt(1 / (volumes[u] * f_u) + 1 / (volumes[v] * f_v))
    if (faint := f_u == 0).any():  # every density underflows there, but their logs do not
        logs = np.array([fit.log(f.X[grey[faint]]) for fit in fits])
        u[faint] = _densest(np.exp(logs - logs.max(axis=0)))[0] if per_column else UNASSIGNED
    return u, v, log_ratio, z


def cluster_estimate(f: Estimate, rows: Rows, share: float, per_column: bool) -> Estimate:
    """The larger a cluster's share, the more its bandwidth follows its own spread."""
    whole = f.of_rows(rows)
    if not f.is_fixed:
        own = estimate(whole.X, reference_bandwidth(f.X), "gaussian", adaptive=True)
    elif per_column:
        own = replace(whole, h=own_bandwidth(whole.X, f.h))
    else:  # pdfCluster takes one bandwidth for all columns, whatever their units
        own = replace(whole, h=np.full_like(f.h, max(reference_bandwidth(whole.X).max(), 1e-4)))
    h = whole.h ** (1 - share) * own.h**share
    return replace(whole, h=h, widths=whole.widths ** (1 - share) * own.widths**share)


def surest(z: Values, stage: int, n_stage: int) -> Rows:
    """The top stage / n_stage of the scores, with any that tie."""
    order = ranked(z, ~np.isnan(z))
    if not len(order):
        return order
    least = z[order[stage * (len(order) - 1) // n_stage]]
    return ranked(z, z >= least * (1 - TIE))


def ranked(z: Values, eligible: np.typing.NDArray[np.bool_]) -> Rows:
    order = np.argsort(-z, kind="stable")
    return order[eligible[order]]


def _densest(density: Points) -> tuple[Labels, Values]:
    """A tie goes to the higher number."""
    top = density.max(axis=0)
    return len(density) - 1 - (density >= top * (1 - TIE))[::-1].argmax(axis=0), top
