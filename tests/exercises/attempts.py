"""For each exercise: a plain solution, other right ones, and the edits that students slip into.

A slip is (the kind of help that it must get, text of the plain solution, what replaces it).
"""

import linecache
import math
import random
import textwrap
from dataclasses import dataclass

import numpy as np
import scipy.cluster.hierarchy
import scipy.ndimage
import scipy.stats
import sklearn.cluster
import sklearn.metrics
from scipy.spatial.distance import cdist

from stepper import Step


def cell(source, **names):
    """The function `f` of some code, run as a notebook's cell is."""
    source = textwrap.dedent(source)
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    names |= {"np": np, "math": math, "random": random, "cdist": cdist, "Step": Step}
    names |= {"scipy": scipy, "sklearn": sklearn}
    exec(compile(source, file, "exec"), names)
    return names["f"]


@dataclass
class Attempts:
    plain: str
    others: list[str]
    slips: list[tuple[str, str, str]]

    def slipped(self, old, new):
        assert self.plain.count(old) == 1, old
        return cell(self.plain.replace(old, new))


ATTEMPTS = {}

ATTEMPTS["kmeans"] = Attempts(
    """
def f(X, centroids):
    while True:
        labels = cdist(X, centroids).argmin(axis=1)
        yield Step("assign", labels=labels, centroids=centroids)
        means = np.array([X[labels == k].mean(axis=0) for k in range(len(centroids))])
        if np.array_equal(means, centroids):
            return
        centroids = means
        yield Step("move", centroids=centroids)
""",
    [
        """
def f(X, k):
    centres = X[np.random.choice(len(X), k, replace=False)]
    for _ in range(100):
        labels = np.argmin([np.linalg.norm(X - c, axis=1) for c in centres], axis=0)
        centres = np.array([X[labels == j].mean(0) for j in range(k)])
    return centres, labels
""",
        """
def f(points, centers):
    labels = None
    while True:
        new = [min(range(len(centers)), key=lambda j: math.dist(p, centers[j])) for p in points]
        if new == labels:
            return labels
        labels = new
        for j in range(len(centers)):
            centers[j] = np.mean([p for p, label in zip(points, labels) if label == j], axis=0)
""",
        """
def f(X, n_clusters):
    model = sklearn.cluster.KMeans(n_clusters, n_init=1, tol=0).fit(X)
    return {"centers": model.cluster_centers_, "inertia": model.inertia_}
""",
    ],
    [
        ("manhattan", "cdist(X, centroids)", "np.abs(X[:, None] - centroids).sum(axis=2)"),
        ("median", "X[labels == k].mean(axis=0)", "np.median(X[labels == k], axis=0)"),
        ("farthest", "argmin", "argmax"),
        ("gaps", "cdist(X, centroids)", "((X[:, None] - centroids).sum(axis=2) ** 2)"),
        ("signed", "np.array_equal(means, centroids)", "(means - centroids).sum() < 1e-6"),
        ("rounds", "while True", "for _ in range(3)"),
        ("rounds", "while True", "for _ in range(10)"),
        ("any_still", "np.array_equal(means, centroids)", "(means == centroids).any()"),
        (
            "one_move",
            "        if np.array",
            "        centroids[:] = means\n"
            "        yield Step('move', centroids=centroids)\n"
            "        if np.array",
        ),
        ("no_move", "        centroids = means\n", ""),
        ("divisor", ".mean(axis=0)", ".sum(axis=0) / len(X)"),
        ("no_axis", ".mean(axis=0)", ".mean() + 0 * X[0]"),
    ],
)

ATTEMPTS["kmeans++"] = Attempts(
    """
def f(X, centroids):
    D = cdist(X, centroids).min(axis=1)
    return D**2 / (D**2).sum()
""",
    [
        """
def f(X, centers):
    squares = [min(sum((x - c) ** 2) for c in centers) for x in X]
    return squares, [s / sum(squares) for s in squares]
""",
        """
def f(X, centroids):
    squares = cdist(X, centroids, "sqeuclidean").min(axis=1)
    chances = squares / squares.sum()
    new = X[np.random.default_rng().choice(len(X), p=chances)]
    yield Step("draw", probabilities=chances, centroids=[*centroids, new])
""",
    ],
    [
        ("unsquared", "D**2 / (D**2).sum()", "D / D.sum()"),
        ("twice", "centroids).min", "centroids, 'sqeuclidean').min"),
        ("one", "cdist(X, centroids)", "cdist(X, centroids[-1:])"),
        ("farthest", ".min(", ".max("),
        ("every", ".min(", ".mean("),
        ("undivided", " / (D**2).sum()", ""),
        ("total", "(D**2).sum()", "D.sum() ** 2"),
    ],
)

ATTEMPTS["dbscan"] = Attempts(
    """
def f(X, eps, min_samples):
    near = cdist(X, X) <= eps
    core = [row.sum() >= min_samples for row in near]
    labels = np.full(len(X), -1)
    for seed in range(len(X)):
        if core[seed] and labels[seed] == -1:
            labels[seed] = labels.max() + 1
            frontier = [seed]
            while frontier:
                point = frontier.pop(0)
                if core[point]:
                    new = np.flatnonzero(near[point] & (labels == -1))
                    labels[new] = labels[seed]
                    frontier.extend(new)
                yield Step("visit", point=point, labels=labels)
    yield Step("done", labels=labels)
""",
    [
        "def f(X, eps, n): return sklearn.cluster.DBSCAN(eps, min_samples=n).fit_predict(X)",
        """
def f(data, epsilon, min_pts):
    near = [[j for j, q in enumerate(data) if math.dist(p, q) <= epsilon] for p in data]
    core, labels = [len(row) >= min_pts for row in near], [0] * len(data)
    def spread(i, cluster):
        if not labels[i]:
            labels[i] = cluster
            for j in near[i] * core[i]:
                spread(j, cluster)
    for i in random.sample(range(len(data)), len(data)):
        if core[i]:
            spread(i, max(labels) + 1)
    return core, labels
""",
    ],
    [
        ("chebyshev", "cdist(X, X)", "np.abs(X[:, None] - X).max(axis=2)"),
        ("manhattan", "cdist(X, X)", "np.abs(X[:, None] - X).sum(axis=2)"),
        ("squared", "cdist(X, X)", "((X[:, None] - X) ** 2).sum(axis=2)"),
        ("strict", "<= eps", "< eps"),
        ("not_itself", ">= min_samples", "> min_samples"),
        ("itself_twice", "row.sum()", "row.sum() + 1"),
        ("all_core", "row.sum()", "len(row)"),
        ("borders_grow", "if core[point]", "if core[seed]"),
        ("no_border", "near[point] &", "near[point] & core &"),
        ("one_hop", "frontier.extend(new)", "pass"),
        ("no_start", "np.full(len(X), -1)", "np.zeros(len(X))"),
        ("one_number", "labels.max() + 1", "0"),
    ],
)

ATTEMPTS["valley"] = Attempts(
    """
def f(X):
    left = np.maximum.accumulate(X)
    right = np.maximum.accumulate(X[::-1])[::-1]
    water = np.minimum(left, right)
    yield Step("pour", water=water)
    largest = pool = 0
    for depth in water - X:
        pool = pool + depth if depth > 0 else 0
        largest = max(largest, pool)
    yield Step("measure", V=largest / water.sum())
""",
    [
        """
def f(heights):
    water = [min(max(heights[: t + 1]), max(heights[t:])) for t in range(len(heights))]
    pools = np.split(water - heights, np.flatnonzero(water == heights))
    return water, max(map(sum, pools)) / sum(water)
""",
        """
def f(X):
    depths = np.array([min(X[: t + 1].max(), X[t:].max()) for t in range(len(X))]) - X
    sizes = np.bincount(scipy.ndimage.label(depths)[0], depths)
    return sizes.max() / (depths.sum() + X.sum())
""",
    ],
    [
        ("last_pool", "max(largest, pool)", "pool or largest"),
        ("all_pools", "if depth > 0 else 0", ""),
        ("one_depth", "max(largest, pool)", "max(largest, depth)"),
        ("higher", "np.minimum(left", "np.maximum(left"),
        ("one_side", "np.minimum(left, right)", "left"),
        ("unreversed", "])[::-1]", "])"),
        ("ends", "np.minimum(left, right)", "np.maximum(X, min(X[0], X[-1]))"),
        ("whole", "water.sum()", "X.sum()"),
        ("whole", "water.sum()", "(X.sum() + largest)"),
        ("depths", "water=water", "water=water - X"),
    ],
)

ATTEMPTS["cost"] = Attempts(
    """
def f(X, labels):
    J = 0
    for k in np.unique(labels):
        gaps = X[labels == k] - X[labels == k].mean(axis=0)
        J += (gaps**2).sum()
        yield Step("add", J=J)
""",
    [
        "def f(X, y): return sum(X[y == k].var(axis=0).sum() * (y == k).sum() for k in set(y))",
        """
def f(X, labels):
    means = np.array([X[labels == k].mean(axis=0) for k in labels])
    return means, np.linalg.norm(X - means) ** 2
""",
    ],
    [
        ("absolute", "gaps**2", "abs(gaps)"),
        ("unsquared", "(gaps**2)", "np.linalg.norm(gaps, axis=1)"),
        ("cancels", "(gaps**2).sum()", "gaps.sum() ** 2"),
        ("last_only", "J +=", "J ="),
        ("no_axis", "axis=0", ""),
        ("overall_mean", "X[labels == k].mean", "X.mean"),
        ("averaged", ".sum()", ".mean()"),
        ("root", "J=J", "J=J**0.5"),
    ],
)

ATTEMPTS["k-distance"] = Attempts(
    """
def f(X, min_samples):
    distances = cdist(X, X)
    yield Step("measure", reach=np.sort(distances, axis=1)[:, min_samples - 1])
""",
    [
        "def f(X, k): return [sorted(math.dist(p, q) for q in X)[k - 1] for p in X]",
        "def f(X, minPts): return scipy.spatial.KDTree(X).query(X, [minPts])",
    ],
    [
        ("one_far", " - 1]", "]"),
        ("one_near", " - 1]", " - 2]"),
        ("unsorted", "np.sort(distances, axis=1)", "distances"),
        ("crosswise", "axis=1", "axis=0"),
        ("crosswise", "[:, ", "["),
        ("squared", "cdist(X, X)", "cdist(X, X) ** 2"),
        ("averaged", "min_samples - 1]", ":min_samples].mean(axis=1)"),
    ],
)

ATTEMPTS["mean-shift"] = Attempts(
    """
def f(X, place, bandwidth):
    while True:
        inside = X[np.linalg.norm(X - place, axis=1) <= bandwidth]
        before, place = place, inside.mean(axis=0)
        yield Step("shift", place=place)
        if np.array_equal(place, before):
            return
""",
    [
        """
def f(X, start, h):
    return sklearn.cluster.MeanShift(bandwidth=h, seeds=[start]).fit(X).cluster_centers_[0]
""",
        """
def f(X, place, bandwidth):
    inside = [x for x in X if math.dist(x, place) < bandwidth]
    mean = tuple(sum(column) / len(inside) for column in zip(*inside))
    return mean if math.dist(mean, place) < 1e-6 else f(X, mean, bandwidth)
""",
    ],
    [
        ("one_shift", "before, place = place, inside", "before = place = inside"),
        ("rounds", "while True", "for _ in range(3)"),
        ("any_still", "np.array_equal(place, before)", "(place == before).any()"),
        ("signed", "np.array_equal(place, before)", "(place - before < 1e-6).all()"),
        ("squared", "axis=1) <=", "axis=1) ** 2 <="),
        ("manhattan", "np.linalg.norm(X - place, axis=1)", "abs(X - place).sum(axis=1)"),
        ("chebyshev", "np.linalg.norm(X - place, axis=1)", "abs(X - place).max(axis=1)"),
        ("no_window", "inside.mean", "X.mean"),
        ("no_axis", "mean(axis=0)", "mean()"),
    ],
)

ATTEMPTS["hierarchical"] = Attempts(
    """
def f(X):
    def gap(A, B):
        return min(np.linalg.norm(X[a] - X[b]) for a in A for b in B)

    clusters = [[i] for i in range(len(X))]
    for _ in range(len(clusters) - 1):
        height, A, B = min((gap(A, B), A, B) for A in clusters for B in clusters if A < B)
        clusters = [C for C in clusters if C not in (A, B)] + [A + B]
        yield Step("merge", height=height)
""",
    [
        "def f(X): return scipy.cluster.hierarchy.linkage(X, 'single')[:, 2]",
        """
def f(X):
    piece, steps = np.arange(len(X)), []
    for height, i, j in sorted((d, *pair) for pair, d in np.ndenumerate(cdist(X, X))):
        if piece[i] != piece[j]:
            piece[piece == piece[j]] = piece[i]
            steps.append(Step("merge", height=height))
    return steps
""",
    ],
    [
        ("complete", "return min(", "return max("),
        (
            "average",
            "min(np.linalg.norm(X[a] - X[b]) for a in A for b in B)",
            "cdist(X[A], X[B]).mean()",
        ),
        ("squared", "np.linalg.norm(X[a] - X[b])", "((X[a] - X[b]) ** 2).sum()"),
        ("itself", " if A < B", ""),
        ("unmerged", "        clusters = [C", "        merged = [C"),
        ("parts_stay", " if C not in (A, B)", ""),
        ("one_short", "len(clusters) - 1", "len(clusters) - 2"),
        ("one_member", "for a in A for b in B", "for a in A[:1] for b in B[:1]"),
    ],
)

ATTEMPTS["gmm"] = Attempts(
    """
def f(X, weights, means, sds):
    heights = weights * np.exp(-((X[:, None] - means) ** 2) / (2 * sds**2)) / sds
    yield Step("expect", responsibilities=heights / heights.sum(axis=1, keepdims=True))
""",
    [
        """
def f(x, pi, mu, sigma):
    return scipy.special.softmax(np.log(pi) + scipy.stats.norm.logpdf(x[:, None], mu, sigma), 1)
""",
        """
def f(X, weights, means, sds):
    rows = [[w * scipy.stats.norm(m, s).pdf(x) for w, m, s in zip(weights, means, sds)] for x in X]
    return rows, [[height / sum(row) for height in row] for row in rows]
""",
    ],
    [
        ("no_weights", "weights * ", ""),
        ("height", ") / sds\n", ")\n"),
        ("width", "/ (2 * sds**2)", "/ 2 * sds**2"),
        ("width", "sds**2", "sds"),
        ("no_half", "2 * sds", "sds"),
        ("no_minus", "exp(-", "exp("),
        ("total", "axis=1", "axis=0"),
        ("undivided", " / heights.sum(axis=1, keepdims=True)", ""),
        (
            "transposed",
            "heights / heights.sum(axis=1, keepdims=True)",
            "heights.T / heights.sum(1)",
        ),
    ],
)

ATTEMPTS["kde"] = Attempts(
    """
def f(X, h):
    density = np.zeros(len(X))
    for centre in X:
        u = (X - centre) / h
        density += np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi) / (len(X) * h)
        yield Step("kernel", density=density)
""",
    [
        "def f(X, bandwidth): return scipy.stats.norm.pdf(X[:, None], X, bandwidth).mean(axis=1)",
        "def f(X, h): return Step('f', density=scipy.stats.gaussian_kde(X, h / X.std(ddof=1))(X))",
    ],
    [
        ("height", "(len(X) * h)", "len(X)"),
        ("height", "(len(X) * h)", "len(X) * h"),
        ("summed", "(len(X) * h)", "h"),
        ("constant", " / np.sqrt(2 * np.pi)", ""),
        ("width", "centre) / h", "centre)"),
        ("last_only", "density +=", "density ="),
        ("no_half", "(u**2) / 2", "(u**2)"),
    ],
)

ATTEMPTS["mode-function"] = Attempts(
    """
def f(X, c):
    m, previous = 0, -np.inf
    for height in X:
        if height >= c and previous < c:
            m += 1
        previous = height
        yield Step("walk", m=m)
""",
    [
        "def f(X, c): return scipy.ndimage.label(X >= c)",
        "def f(X, level): return len(''.join('x' if x >= level else ' ' for x in X).split())",
    ],
    [
        ("twice", "previous < c", "previous <= c"),
        ("strict", "height >= c and previous < c", "height > c and previous <= c"),
        ("strict", "height >= c", "height > c"),
        ("heights", "        previous = height\n", ""),
        ("no_start", "-np.inf", "X[0]"),
        ("wraps", "-np.inf", "X[-1]"),
        ("no_end", "height >= c and previous < c", "height < c and previous >= c"),
        ("crossings", "height >= c and previous < c", "(height >= c) != (previous >= c)"),
        ("once", "previous = height", "previous = max(previous, height)"),
    ],
)

ATTEMPTS["level-sets"] = Attempts(
    """
def f(X, edges, c):
    piece = np.arange(len(X))
    for i, j in edges:
        if X[i] >= c and X[j] >= c:
            piece[piece == piece[j]] = piece[i]
    yield Step("count", m=np.count_nonzero(np.bincount(piece) >= 2))
""",
    [
        """
def f(X, edges, c):
    groups = []
    for edge in map(set, edges[(X[edges] >= c).all(axis=1)]):
        joined = edge.union(*(g for g in groups if g & edge))
        groups = [g for g in groups if not g & edge] + [joined]
    return len(groups), groups
""",
        """
def f(density, edges, level):
    sets = scipy.cluster.hierarchy.DisjointSet(range(len(density)))
    for i, j in edges:
        if min(density[i], density[j]) >= level:
            sets.merge(i, j)
    return {"m": sum(len(piece) > 1 for piece in sets.subsets())}
""",
    ],
    [
        ("one_point", "piece[piece == piece[j]] = piece[i]", "piece[j] = piece[i]"),
        ("one_point", "piece[piece == piece[j]] = piece[i]", "piece[i] = piece[j]"),
        ("one_point", "piece[piece == piece[j]] = piece[i]", "piece[[i, j]] = piece[[i, j]].min()"),
        (
            "midway",
            "piece[piece == piece[j]] = piece[i]",
            "for p in range(len(X)): piece[p] = piece[i if piece[p] == piece[j] else p]",
        ),
        ("one_end", " and ", " or "),
        ("strict", "X[i] >= c and X[j] >= c", "X[i] > c and X[j] > c"),
        ("no_level", "X[i] >= c and X[j] >= c", "True"),
        ("one_end", "X[i] >= c and", "X[i] and"),
        ("row_number", "piece == piece[j]", "piece == j"),
        ("row_number", "= piece[i]", "= i"),
        ("lone", ">= 2", ">= 1"),
        ("no_pairs", ">= 2", "> 2"),
    ],
)

ATTEMPTS["silhouette"] = Attempts(
    """
def f(X, labels):
    scores = np.zeros(len(X))
    for i in range(len(X)):
        d, own = np.linalg.norm(X - X[i], axis=1), labels == labels[i]
        a = d[own].sum() / (own.sum() - 1)
        b = min(d[labels == m].mean() for m in set(labels) - {labels[i]})
        scores[i] = (b - a) / max(a, b)
        yield Step("score", point=i, silhouette=scores)
""",
    [
        "def f(X, labels): return sklearn.metrics.silhouette_samples(X, labels)",
        """
def f(X, labels):
    member = np.eye(labels.max() + 1, dtype=bool)[labels]
    means = cdist(X, X) @ member / (member.sum(axis=0) - member)
    a, b = means[member], np.where(member, np.inf, means).min(axis=1)
    return a, b, (b - a) / np.maximum(a, b)
""",
    ],
    [
        ("itself", " - 1)", ")"),
        ("all_others", "d[labels == m]", "d[~own]"),
        ("farthest", "b = min", "b = max"),
        ("nearest_point", ".mean()", ".min()"),
        ("own_too", " - {labels[i]}", ""),
        ("no_zeros", "d[own].sum() / (own.sum() - 1)", "d[own & (d > 0)].mean()"),
        ("flipped", "b - a", "a - b"),
        ("divisor", "max(a, b)", "b"),
        ("squared", "axis=1)", "axis=1) ** 2"),
        ("overall", "=scores", "=scores.mean()"),
    ],
)

ATTEMPTS["dbs"] = Attempts(
    """
def f(X, labels):
    r = np.log([tau[m] / np.delete(tau, m).max() for tau, m in zip(X, labels)])
    yield Step("score", dbs=r / np.abs(r).max())
""",
    [
        """
def f(tau, labels):
    rows = np.arange(len(tau))
    own = tau[rows, labels].copy()
    tau[rows, labels] = 0
    r = np.log2(own) - np.log2(tau.max(axis=1))
    return r / max(abs(r))
""",
        """
def f(X, labels):
    r = [math.log(t[m] / max(p for k, p in enumerate(t) if k != m)) for t, m in zip(X, labels)]
    return {"ratios": r, "scores": [value / abs(max(r, key=abs)) for value in r]}
""",
    ],
    [
        ("no_abs", "np.abs(r)", "r"),
        ("unscaled", " / np.abs(r).max()", ""),
        ("no_log", "np.log", "np.array"),
        ("rival", "m).max()", "m).sum()"),
        ("own_too", "np.delete(tau, m)", "tau"),
        ("no_labels", "zip(X, labels)", "zip(X, X.argmax(axis=1))"),
        ("no_sign", "dbs=r", "dbs=abs(r)"),
    ],
)

ATTEMPTS["confusion"] = Attempts(
    """
def f(X, labels):
    table = np.zeros((X.max() + 1, labels.max() + 1), dtype=int)
    for i in range(len(X)):
        table[X[i], labels[i]] += 1
    yield Step("count", confusion=table)
""",
    [
        "def f(truth, found): return sklearn.metrics.cluster.contingency_matrix(truth, found)",
        """
def f(X, labels):
    pairs = list(zip(X, labels))
    return [[pairs.count((i, j)) for j in range(max(labels) + 1)] for i in range(max(X) + 1)]
""",
    ],
    [
        ("once", "+= 1", "= 1"),
        ("once", "for i in range(len(X)):\n        table[X[i], labels[i]]", "table[X, labels]"),
        ("transposed", "X[i], labels[i]", "labels[i], X[i]"),
        ("transposed", "=table", "=table.T"),
        ("square", "(X.max() + 1, labels.max() + 1)", "[max(*X, *labels) + 1] * 2"),
        ("from_one", "X[i], labels[i]", "X[i] - 1, labels[i] - 1"),
        ("skips", "range(len(X))", "range(1, len(X))"),
        ("skips", "range(len(X))", "range(len(X) - 1)"),
        ("diagonal", "+= 1", "+= X[i] == labels[i]"),
        ("shares", "=table", "=table / len(X)"),
    ],
)

ATTEMPTS["wasserstein"] = Attempts(
    """
def f(X, other):
    moves = np.sort(X) - np.sort(other)
    yield Step("measure", distance=np.sqrt(np.mean(moves**2)))
""",
    [
        "def f(a, b): return math.dist(sorted(a), sorted(b)) / len(a) ** 0.5",
        """
def f(X, other):
    costs = (X[:, None] - other) ** 2
    return costs[scipy.optimize.linear_sum_assignment(costs)].mean() ** 0.5
""",
    ],
    [
        ("unsorted", "np.sort(X) - np.sort(other)", "X - other"),
        ("half_sorted", "np.sort(other)", "other"),
        ("no_root", "np.sqrt", ""),
        ("summed", "np.mean", "np.sum"),
        ("absolute", "np.sqrt(np.mean(moves**2))", "np.sqrt(moves**2).mean()"),
        ("mean_first", "np.mean(moves**2)", "np.mean(moves) ** 2"),
        ("late_mean", "np.sqrt(np.mean(moves**2))", "np.linalg.norm(moves) / len(X)"),
    ],
)
