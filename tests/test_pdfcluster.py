"""Against results from R's pdfCluster."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import stepper
from stepper.draw.density_run import LevelSetsRun
from tests.helpers import REFERENCE

CASES = {p.stem: json.loads(p.read_text()) for p in sorted(REFERENCE.glob("pdfcluster/*.json"))}
every_case = pytest.mark.parametrize("name", CASES)


@cache
def run(name):
    case = CASES[name]
    stem, given = Path(case["data"]).stem, dict(case["given"])
    source = stem if stem in ("wine", "iris") else REFERENCE / case["data"]
    data = stepper.load(source, case["columns"], classes="class" if case.get("confusion") else None)
    given["adaptive"] = given.pop("bandwidth", None) == "adaptive"
    return stepper.record("level-sets", data, allocation="pdfcluster", **given)


@every_case
def test_density_and_levels(name):
    trace, case = run(name), CASES[name]
    assert_allclose(trace[-1]["h"], case["h"], rtol=1e-12)
    assert_allclose(trace[-1]["widths"], case.get("local_factor") or 1, rtol=1e-9)
    assert_allclose(trace[-1]["density"], case["density"], rtol=1e-5)
    assert_allclose(trace.series("c")[trace.where("level")], case["level"], rtol=1e-5)
    assert_allclose(LevelSetsRun(trace).p, case["p"], atol=1e-12)
    assert list(trace[-1]["mode_function"]) == case["mode_function"]


@every_case
def test_tree(name):
    events, tree = LevelSetsRun(run(name)).events, CASES[name]["tree"]
    leaves = sorted((modes, height) for _, height, modes in events if len(modes) == 1)
    assert_allclose([height for _, height in leaves], tree["leaf_heights"], atol=1e-12)
    merges = [(height, [m + 1 for m in modes]) for _, height, modes in events if len(modes) > 1]
    assert merges == [
        (pytest.approx(m["height"], abs=1e-12), m["clusters"]) for m in tree["merges"]
    ]


@every_case
def test_cores_stages_and_labels(name):
    trace, case = run(name), CASES[name]
    assert list(trace[-1]["cores"] + 1) == case["core_labels"]
    assert [list(trace[step]["labels"] + 1) for step in trace.where("stage")] == case[
        "stage_labels"
    ]
    assert list(trace.labels + 1) == case["labels"]


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.get("n_edges")])
def test_valleys(name):
    trace, case = run(name), CASES[name]
    assert len(trace[-1]["edges"]) == case["n_edges"]
    if case.get("valley"):
        assert_allclose(trace[-1]["valleys"], case["valley"], atol=1e-9, rtol=0)
    for pair in case["valley_examples"]:
        shared = {key: trace.params[key] for key in ("hmult", "kernel", "adaptive")}
        alone = stepper.record("valley", trace.data, i=pair["i"], j=pair["j"], **shared)[-1]
        assert_allclose(alone["profile"], pair["profile"], rtol=1e-5)
        assert alone["V"] == pytest.approx(pair["valley"], abs=1e-9)


# In wine13_default the package used a bandwidth that depends on units; in iris_4d it underflowed.
@pytest.mark.parametrize("name", sorted(set(CASES) - {"wine13_default", "iris_4d"}))
def test_dbs(name):
    scores = stepper.record("dbs", run(name).data, labels=run(name))[-1]["dbs"]
    assert_allclose(scores, CASES[name]["dbs_corrected"], atol=1e-6, rtol=0)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.get("confusion")])
def test_confusion_and_ari(name):
    last, case = stepper.record("silhouette", run(name).data, labels=run(name))[-1], CASES[name]
    ours = dict(
        zip(
            (str(c).removesuffix(".0") for c in last["classes"]),
            last["confusion"].tolist(),
            strict=True,
        )
    )
    assert ours == dict(
        zip(map(str, case["confusion"]["classes"]), case["confusion"]["counts"], strict=True)
    )
    assert last["ari"] == pytest.approx(case["ari"], abs=1e-12)


@pytest.mark.parametrize(
    ("allocation", "counts"),
    [
        ("pdfcluster", [58, 1, 0, 4, 62, 5, 0, 0, 48]),
        ("per-column", [59, 0, 0, 6, 60, 5, 0, 3, 45]),
    ],
)
def test_the_lectures_table(allocation, counts):
    wine = stepper.load("wine", ["alcohol", "alcalinity_of_ash", "flavanoids"])
    trace = stepper.record("level-sets", wine, allocation=allocation)
    assert_array_equal(np.ravel(stepper.record("dbs", wine, labels=trace)[-1]["confusion"]), counts)
