"""Compare with R's pdfCluster on new random data: python -m benchmarks.against_r [SEED]"""

import sys
from collections import Counter
from typing import Any

import numpy as np

import stepper
from benchmarks.r import pdfcluster
from stepper.step import Points

CASES = 300


def random_case(rng: np.random.Generator) -> tuple[Points, dict[str, Any]]:
    n, d = rng.integers(30, 220), rng.choice([1, 2, 2, 3, 4, 8])
    centres = rng.normal(0, rng.choice([2, 4, 12]), (rng.integers(1, 6), d))
    X = (centres[rng.integers(len(centres), size=n)] + rng.normal(size=(n, d))) * 10 ** rng.normal(
        size=d
    )
    params = {
        "kernel": rng.choice(["gaussian", "gaussian", "t7"]),
        "adaptive": bool(rng.random() < 0.25),
    }
    if rng.random() < 0.3:
        params["hmult"] = rng.uniform(0.4, 1.3)
    if d > 1 and rng.random() < 0.3:
        params |= {"graph": "pairs", "lam": rng.choice([0.02, 0.1, 0.2])}
    return X, params


def verdict(trace: stepper.Trace, theirs: dict[str, Any]) -> str:
    """'equal', or the known fault of the package that can explain the first difference."""
    last = trace[-1]
    m, n = last["mode_function"], len(trace.labels)
    event_levels = trace.series("level")[trace.where("birth")].astype(int)
    hidden_birth = any(m[level] <= m[level - 1] for level in event_levels if level < len(m) - 1)
    if "labels" not in theirs:
        return (
            "R fails: a birth and a merge at one level"
            if hidden_birth
            else "UNEXPLAINED failure in R"
        )
    if not np.allclose(last["density"], theirs["density"], rtol=1e-5, atol=0):
        return "UNEXPLAINED density"
    on_a_point = np.arange(len(m)) * (n - 1) % (len(m) - 1) == 0
    all_in = np.array([(trace[step]["pieces"] >= 0).all() for step in trace.where("level")])
    if ((m != theirs["mode_function"]) & ~on_a_point & ~all_in).any():
        return "UNEXPLAINED mode function"
    if list(last["cores"] + 1) != theirs["cores"]:
        merge_levels = trace.series("level")[trace.where("merge")].astype(int)
        if hidden_birth or any(m[level] == m[level - 1] for level in merge_levels):
            return "cores differ: R skips a level where m stays the same"
        if on_a_point[merge_levels - 1].any() or (m != theirs["mode_function"]).any():
            return "cores differ: R rounds a point off its level"
        return "UNEXPLAINED cores"
    if list(trace.labels + 1) != theirs["labels"]:
        unreached = any((trace[step]["best"] < 0).any() for step in trace.where("score"))
        return (
            "labels differ: a far outlier shifts R's order" if unreached else "UNEXPLAINED labels"
        )
    return "equal"


if __name__ == "__main__":
    rng = np.random.default_rng(int(sys.argv[1]) if sys.argv[1:] else None)
    cases = [random_case(rng) for _ in range(CASES)]
    verdicts = [
        verdict(stepper.record("level-sets", X, allocation="pdfcluster", **params), theirs)
        for (X, params), theirs in zip(cases, pdfcluster(cases), strict=True)
    ]
    for text, count in Counter(verdicts).most_common():
        print(
            count, text, [i for i, v in enumerate(verdicts) if v == text] if text != "equal" else ""
        )
    sys.exit(any("UNEXPLAINED" in text for text in verdicts))
