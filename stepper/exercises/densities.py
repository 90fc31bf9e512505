"""The exercises whose one right value comes from densities."""

from typing import Any

import numpy as np

from stepper.algorithms.dbs import log_ratios
from stepper.algorithms.density import estimate
from stepper.algorithms.gmm import Mixture, expect
from stepper.exercises.exercise import Slips
from stepper.exercises.formulas import ROUNDED, Formula
from stepper.exercises.slips import way_of
from stepper.step import Labels, Points, Values

_EXPONENTS = ("no_half", "no_minus", "no_square 1", "no_square 2", "width 0", "width 1", "width -2")


def _bell(slips: Slips, gaps: Points, width: Any) -> Points:
    """exp(−gap² / 2·width²). A slip in the width is the power that it gets in place of 2."""
    exponent = gaps**2 / width ** float(way_of("width", slips) or 2)
    if times := way_of("no_square", slips):  # 2 is for u*2 in place of u**2
        exponent = gaps / width * int(times)
    exponent = exponent if "no_half" in slips else exponent / 2
    return np.asarray(np.exp(exponent if "no_minus" in slips else -exponent))


def _responsibilities(X: Values, weights: Values, means: Values, sds: Values) -> Points:
    return expect(X[:, None], Mixture(weights, means[:, None], sds[:, None, None] ** 2))[0].T


def _e_step(slips: Slips, X: Values, weights: Values, means: Values, sds: Values) -> Any:
    sds = np.sqrt(sds) if "variances" in slips else sds
    heights = _bell(slips, X[:, None] - means, sds) * (1 if "no_weights" in slips else weights)
    heights = heights / sds ** float(way_of("height", slips) or 1)
    totals = {
        "": heights.sum(axis=1, keepdims=True),
        "columns": heights.sum(axis=0),
        "table": heights.sum(),
    }
    shares = heights / totals[way_of("total", slips)]
    if way := way_of("undivided", slips):
        shares = heights / (np.sqrt(2 * np.pi) if way == "density" else 1)
    return shares.T if "transposed" in slips else shares


GMM = Formula(
    "gmm",
    "responsibilities",
    _responsibilities,
    _e_step,
    [
        *("no_weights", "height 0", "height 2", "height -1", "variances", *_EXPONENTS),
        *("total columns", "total table", "undivided density", "undivided bare", "transposed"),
        *ROUNDED,
    ],
    [
        ([0, 1, 3], {"weights": [0.5, 0.5], "means": [0.0, 2.0], "sds": [1.0, 1.0]}),
        ([0, 1, 3], {"weights": [0.8, 0.2], "means": [0.0, 2.0], "sds": [1.0, 1.0]}),
        ([0, 1, 3, 6], {"weights": [0.5, 0.3, 0.2], "means": [0.0, 2.0, 5.0], "sds": [1, 2, 0.5]}),
    ],
)


def _kde(slips: Slips, X: Values, h: float) -> Any:
    constant = {"": np.sqrt(2 * np.pi), "none": 1, "unrooted": 2 * np.pi, "pi": np.sqrt(np.pi)}
    constant["inverse"] = 1 / constant[""]
    bumps = _bell(slips, X[:, None] - X, h) / constant[way_of("constant", slips)]
    if "not_itself" in slips:
        np.fill_diagonal(bumps, 0)
    if "last_only" in slips or "first_only" in slips:
        bumps = bumps[:, [-1 if "last_only" in slips else 0]]
    total = bumps.sum(axis=1) / (1 if "summed" in slips else len(X))
    return total / h ** float(way_of("height", slips) or 1)


KDE = Formula(
    "kde",
    "density",
    lambda X, h: estimate(X[:, None], np.array([h]), "gaussian", adaptive=False)(X[:, None]),
    _kde,
    [
        *("height 0", "height -1", "height 2", "summed", "not_itself", "last_only", "first_only"),
        *("constant none", "constant unrooted", "constant pi", "constant inverse"),
        *(*_EXPONENTS, "zero", *ROUNDED),
    ],
    [([0, 1, 3], {"h": 1}), ([0, 1, 3], {"h": 2}), ([6, 5, 9, 5], {"h": 0.7})],
)


def _dbs(X: Points, labels: Labels) -> Values:
    ratios, _ = log_ratios(np.log(X), labels)
    return np.asarray(ratios / np.abs(ratios).max())


def _scores(slips: Slips, X: Points, labels: Labels) -> Any:
    labels = X.argmax(axis=1) if "no_labels" in slips else labels
    is_own = labels[:, None] == np.arange(X.shape[1])
    own, others = X[is_own], X[~is_own].reshape(len(X), -1)
    rivals = {"": others.max(axis=1), "sum": others.sum(axis=1), "min": others.min(axis=1)}
    rivals |= {"mean": others.mean(axis=1), "second": np.sort(X)[:, -2]}
    rival = X.max(axis=1) if "own_too" in slips else rivals[way_of("rival", slips)]
    ratios = {"": np.log(own / rival), "ratio": own / rival, "difference": own - rival}
    ratios["logs"] = np.log(own) / np.log(rival)
    r = ratios[way_of("no_log", slips)] * (-1 if "flipped" in slips else 1)
    r = np.abs(r) if "no_sign" in slips else r
    if "unscaled" in slips:
        return r
    return r / (abs(r.max()) if "no_abs" in slips else np.abs(r).max())


DBS = Formula(
    "dbs",
    "dbs",
    _dbs,
    _scores,
    [
        *("no_abs", "unscaled", "no_sign", "flipped", "no_labels", "own_too"),
        *("rival sum", "rival min", "rival mean", "rival second"),
        *("no_log ratio", "no_log difference", "no_log logs", *ROUNDED),
    ],
    [
        ([(0.9, 0.1), (0.6, 0.4), (0.2, 0.8)], {"labels": [0, 0, 1]}),
        ([(0.5, 0.3, 0.2), (0.1, 0.6, 0.3), (0.3, 0.6, 0.1)], {"labels": [0, 1, 2]}),
        (
            [(0.7, 0.2, 0.1), (0.3, 0.5, 0.2), (0.1, 0.1, 0.8), (0.6, 0.1, 0.3)],
            {"labels": [0, 0, 2, 2]},
        ),
    ],
)

EXERCISES = [formula.exercise() for formula in (GMM, KDE, DBS)]
