"""The pairs graph: join every two points that have no valley between them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy.spatial.distance import pdist, squareform

from stepper.algorithms.density import Estimate
from stepper.algorithms.valley import examine, profiles, valley_measures
from stepper.step import Edges, Points, Step, StepsThen, Values

FAR = 2400  # squared bandwidths, past which the quick way loses precision


def pairs_graph(f: Estimate, lam: float, samples: int, pools: str) -> StepsThen[Edges]:
    """Show a few pairs in full, then all the rest a point at a time."""
    pairs = np.column_stack(np.triu_indices(len(f.X), 1)).astype(np.int32)
    V = all_valleys(f, samples, pools)
    for i, j in pairs[telling_pairs(V, lam, f)].tolist():
        yield from examine(f, i, j, lam, samples, pools)
    edges = pairs[lam >= V].astype(np.intp)
    for point, links in enumerate(np.bincount(edges.ravel(), minlength=len(f.X))):
        yield Step("link", point=point, links=links)
    yield Step("graph", edges=edges, valleys=V)
    return edges


def telling_pairs(V: Values, lam: float, f: Estimate) -> list[int]:
    """The longest pair with no valley, the one that misses λ most narrowly, and the deepest."""
    lengths = pdist(f.centres)
    flat = np.where(V.min() + 1e-12 >= V, lengths, -1).argmax()
    near_miss = np.where(lam < V, V, np.inf).argmin() if V.max() > lam else V.argmax()
    return list(dict.fromkeys(map(int, (flat, near_miss, V.argmax()))))


def all_valleys(f: Estimate, samples: int, pools: str) -> Values:
    """V for the pairs (0, 1), (0, 2), …, (1, 2), …. The latest are kept, since λ plays no part."""
    return _valleys(f.X.tobytes(), f.h.tobytes(), f.widths.tobytes(), f.kernel, samples, pools)


@lru_cache(maxsize=1)
def _valleys(X: bytes, h: bytes, widths: bytes, kernel: str, samples: int, pools: str) -> Values:
    d = len(np.frombuffer(h))
    f = Estimate(np.frombuffer(X).reshape(-1, d), np.frombuffer(h), np.frombuffer(widths), kernel)
    i, j = np.triu_indices(len(f.X), 1)
    at_points = f(f.X)
    ground = np.empty((samples, len(i)))
    ground[0], ground[-1] = at_points[i], at_points[j]
    D = pdist(f.centres, "sqeuclidean")
    slow = np.arange(len(i))
    if f.kernel == "gaussian" and f.is_fixed:
        for sample, heights in _by_products(D, samples):
            ground[sample] = heights * f.bump_height
        slow = slow[D > FAR]
    ground[:, slow] = profiles(f, i[slow], j[slow], samples)
    blocks = np.array_split(ground, len(i) // 8000 + 1, axis=1)
    return np.concatenate([valley_measures(block, pools) for block in blocks])


def _by_products(D: Values, samples: int) -> Iterator[tuple[int, Values]]:
    """Σₖ exp(−‖y − xₖ‖² / 2) at the same fraction t of every pair, as one matrix product.

    For y = (1 − t) xᵢ + t xⱼ, ‖y − xₖ‖² = (1 − t) Dᵢₖ + t Dⱼₖ − t (1 − t) Dᵢⱼ.
    """
    square = squareform(D)
    for sample in range(1, (samples + 1) // 2):
        t = sample / (samples - 1)
        sums = _decay(square, 1 - t) @ _decay(square, t)
        growth = np.exp(t * (1 - t) / 2 * np.minimum(D, FAR))
        yield sample, growth * squareform(sums, checks=False)
        yield samples - 1 - sample, growth * squareform(sums.T, checks=False)


def _decay(square: Points, rate: float) -> Points:
    # The floor adds nothing that matters, and keeps products out of the slow subnormal range.
    exponents = np.maximum(square * (-rate / 2), -345)
    return np.exp(exponents, out=exponents)
