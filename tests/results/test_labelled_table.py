"""The user's table, saved with its clusters."""

import csv
import datetime as dt
import io
import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest

import stepper
from stepper.text import InputError

INPUTS = sorted((Path(__file__).parents[1] / "data" / "inputs").iterdir())
FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1", "-2+3", "-1+cmd|x!A0"]


@pytest.fixture
def save(tmp_path):
    def save(source, lesson="hierarchical", **params):
        is_run = isinstance(source, stepper.Trace)
        trace = source if is_run else stepper.record(lesson, source, **params or {"k": 2})
        return trace, stepper.save(trace, tmp_path / "labelled.csv")

    return save


def cells(path, sep=","):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), ""), delimiter=sep))


def assert_loads_the_same(trace, path):
    again = stepper.load(path)
    assert again.columns == trace.data.columns
    np.testing.assert_array_equal(again.X, trace.data.X)
    np.testing.assert_array_equal(again.row_points, trace.data.row_points)


def test_every_row_and_column_is_kept_and_korean_is_marked_as_utf8(saved, save):
    text = "성적표\n\n이름,학번,국어,수학\n가람,0012,1,2\n나래,0013,,2\n다온,0014,2,2\n"
    text += "라온,0015,90,80\n합계,,93,86\n"
    trace, path = save(saved(text.encode("cp949")), "dbscan", eps=2, min_samples=2)
    assert path.read_bytes().decode() == (
        "\ufeff이름,학번,국어,수학,cluster\r\n가람,0012,1,2,0\r\n나래,0013,,2,\r\n"
        "다온,0014,2,2,0\r\n라온,0015,90,80,-1\r\n합계,,93,86,\r\n"
    )
    frame = pd.read_csv(path)
    assert (frame.columns[0], len(pl.read_csv(path))) == ("이름", 5)
    np.testing.assert_array_equal(frame["cluster"], trace.row_labels)
    assert_loads_the_same(trace, path)


def test_the_values_are_the_sources_and_not_the_standardised_ones(save):
    _, path = save(stepper.load("iris", ["petal_width"], standardise=True))
    frame = pd.read_csv(path)
    np.testing.assert_array_equal(frame.iloc[:, 1:5], stepper.load("iris").X)
    assert list(frame.columns[::5]) == ["class", "cluster"]


@pytest.mark.parametrize("source", INPUTS, ids=lambda path: path.name)
def test_awkward_files_load_again_as_they_were(source, save):
    assert_loads_the_same(*save(source))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 / 3 5 / 9 9.5",
        "a,b / 1,2 / # a remark / 3,5 / a,b / 9,9 / ,, / Source: us",
        "a b / 1 2 / # a long remark, here / 3 5 / 9 9",
        '"a" "b" / "p" 1 2 / "q" 3 5 / "r" 9 9',
        ",a,b / 0,1.5,2 / 1,3,5 / 2,9,9",
        "city,2020,2021,2022 / A,1.5,2,3 / B,3,5,1 / C,9,9,7",
        "a;b / 1.234,5;2,25 / 3;- / 7;5,125 / 9;9",
        "a;b / 1,234;2,250 / 3,111;5,125 / 9,000;9,100",
        "a / 1 / NA / 2 / 9",
        "a,b / 170 cm,$1 / -3 cm,-$2 / 9 cm,$9",
    ],
)
def test_layouts_load_again_as_they_were(text, saved, save):
    assert_loads_the_same(*save(saved(text.replace(" / ", "\n"))))


@pytest.mark.parametrize(
    ("cell", "other", "plain"),
    [
        ("-5", "1", "-5"),
        (" -5 ", "1", "-5"),
        ("−5", "1", "-5"),
        ("–5.5", "1", "-5.5"),
        ("－５", "1", "-5"),
        ("- 5", "1", "-5"),
        ("(5)", "1", "-5"),
        ("5-", "1", "-5"),
        ("-.5", "1", "-.5"),
        ("-1E-05", "1", "-1E-05"),
        ("−1,5e-3", "1", "-1.5e-3"),
        ("-1,234.50", "1", "-1234.50"),
        ("-1.234,50", "1", "-1234.50"),
        ("-1 234", "1", "-1234"),
        ("-1'234", "1", "-1234"),
        ("-$5", "$1", "-$5"),
        ("$-5", "$1", "-$5"),
        ("($1,234.5)", "$1", "-$1234.5"),
        ("-5,5 €", "1 €", "-5.5€"),
        ("-5%", "1%", "-5%"),
        ("-5 cm", "1 cm", "−5 cm"),
        ("-1,200원", "1원", "−1200원"),
    ],
)
def test_negative_numbers_stay_numbers(cell, other, plain, saved, save):
    text = f"name|a|b\np|{cell}|1\nq|{other}|5\nr|{other}|19\n"
    mark = "." if "원" in cell else None
    trace, path = save(stepper.load(saved(text), decimal=mark))
    assert (trace.data.X[0, 0] < 0, cells(path)[1][1]) == (True, plain)
    assert_loads_the_same(trace, path)


def test_a_column_that_was_not_chosen_keeps_its_values(saved, save):
    source = saved("a;b;c\n1;1,234;1,2,3\n2;2,500;x\n9;7,125;y\n")
    assert cells(save(stepper.load(source, ["a"]))[1])[1] == ["1", "1.234", "1,2,3", "0"]
    data = stepper.load(stepper.load(source, ["a"], decimal="."), classes=False)
    assert cells(save(data)[1])[1][1] == "1234"


@pytest.mark.parametrize("formula", FORMULAS)
def test_text_never_becomes_a_formula(formula, save):
    frame = pd.DataFrame(
        {formula: [-1.5, 2, 9], "note": [formula, f"a;{formula}", "-"], "odd": [1, formula, 3]},
        index=pd.Index([formula, "b", "c"], name=f"{formula}x"),
    )
    _, path = save(stepper.load(frame, [formula]))
    header, first, second, third = cells(path)
    assert [header[1], first[0], first[2], second[3]] == ["'" + formula.replace("\r", "\r'")] * 4
    assert (first[1], third[2]) == ("-1.5", "-")
    for sep in ",;":
        found = [c for row in cells(path, sep) for c in row if re.match(r"\s*[-=+@＝]", c)]
        assert set(found) <= {"-1.5", "-"}


def test_a_workbooks_and_a_frames_cells_keep_their_types(tmp_path, save):
    rows = [
        ["when", "ok", "note", "a", "b"],
        [dt.datetime(2024, 3, 1), True, 'say "hi",\nthen go', -1.234, 10**15],
        [dt.datetime(2024, 3, 2, 9, 30), False, None, 0.1 + 0.25, 2],
        [dt.datetime(2024, 3, 3), False, "x", 1e-7, 3],
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(workbook := tmp_path / "a.xlsx")
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    for source in (workbook, frame, pl.from_pandas(frame)):
        _, path = save(source)
        back = pd.read_csv(path, parse_dates=["when"], date_format="ISO8601")
        pd.testing.assert_frame_equal(back.iloc[:, :-1], frame, check_dtype=False)


def test_tables_with_no_names_get_them(save):
    X = np.random.default_rng(0).normal(size=(12, 3))
    for source in (X, pd.DataFrame(X)):
        assert_loads_the_same(*save(source))


@pytest.mark.parametrize("k", [1, 2, 12])
def test_saving_again_adds_a_column_and_clusters_none_of_them(k, tmp_path):
    X = np.random.default_rng(0).normal(size=(12, 2)).round(2)
    source = {"a": X[:, 0], "b": X[:, 1], "Cluster": list("xy" * 6)}
    for turn in range(11):
        trace = stepper.record("hierarchical", source, k=k)
        assert trace.data.columns == ["a", "b"]
        source = stepper.save(trace, tmp_path / f"{turn}.csv")
    assert cells(source)[0] == ["a", "b", "Cluster", *(f"cluster ({n})" for n in range(2, 13))]


def test_hundreds_of_clusters_in_a_large_file_are_not_clustered(save):
    X = np.random.default_rng(0).uniform(size=(15_000, 2))
    trace, path = save(X, "dbscan", eps=0.004, min_samples=2)
    assert trace.labels.max() > 1000
    assert_loads_the_same(trace, path)
    assert stepper.load(path, ["x0", "cluster"]).columns == ["x0", "cluster"]


def test_a_measurement_called_cluster_is_still_one():
    assert stepper.load({"a": [1, 5, 2], "cluster": [0.5, 2, 3]}).columns == ["a", "cluster"]


@pytest.mark.parametrize("lesson", ["silhouette", "dbs"])
def test_a_score_is_saved_beside_the_clusters_that_it_judged(lesson, save):
    trace, path = save("moons", lesson, labels="dbscan")
    frame = pd.read_csv(path)
    np.testing.assert_array_equal(frame["cluster"], trace.labels)
    np.testing.assert_allclose(frame[f"cluster_{lesson}"], trace[-1][lesson])
    assert_loads_the_same(trace, path)


def test_a_comparison_has_a_column_for_each_run(save):
    runs = stepper.record("kmeans", "moons"), stepper.record("dbscan", "moons")
    trace, path = save(stepper.compare(*runs))
    saved = pd.read_csv(path)[["cluster_A", "cluster_B"]]
    np.testing.assert_array_equal(saved.T, [run.labels for run in runs])
    assert_loads_the_same(trace, path)


def test_a_generator_of_ones_own_needs_a_label_for_each_point(save):
    def mine(X, labels):
        yield stepper.Step("done", labels=labels)

    assert cells(save([1, 2, 3], mine, labels=[4.0, 4, -1])[1])[1:] == [
        ["1", "4"],
        ["2", "4"],
        ["3", "-1"],
    ]
    for labels in (None, [0, 1], ["=a", "b", "c"]):
        with pytest.raises(InputError, match="mine does not end with a cluster"):
            save([1, 2, 3], mine, labels=labels)


def test_a_refusal_or_a_fault_leaves_the_earlier_file(saved, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    path, run = saved("earlier"), stepper.record("kmeans")
    with pytest.warns(RuntimeWarning):
        short = stepper.record("kmeans", max_steps=2)
    for trace, options, message in [
        (stepper.record("kde"), {}, "kde does not end with a cluster"),
        (stepper.record("valley"), {}, "valley does not end with a cluster"),
        (short, {}, "cut short"),
        (run, {"steps": 3}, "do not apply to it: steps"),
        (run, {"lang": "fr"}, "lang"),
        ("kmeans", {}, "Expected a trace"),
    ]:
        with pytest.raises(InputError, match=message):
            stepper.save(trace, path, **options)
    with pytest.raises(KeyboardInterrupt):
        stepper.save(run, path, progress=interrupt, lang="ko", view="pca")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_the_input_is_never_replaced(saved, tmp_path):
    source = saved(text := "a,b,c\n1,2,7\n3,5,7\n9,9,7\n8,1,7\n")
    (link := tmp_path / "link.CSV").hardlink_to(source)
    run = stepper.record("kmeans", stepper.load(stepper.load(source), standardise=True))
    others = stepper.record("level-sets", source, metric="euclidean")
    for trace in (run, others, stepper.compare(stepper.record("kmeans", run.data.X), run)):
        for path in (source, link):
            with pytest.raises(InputError, match="holds this run’s data"):
                stepper.save(trace, path)
    assert source.read_text() == text


@pytest.mark.parametrize("seed", range(30))
def test_any_written_table_comes_back_with_its_labels(seed, saved, save):
    rng = np.random.default_rng(seed)
    sep, mark = [(",", "."), (";", ","), ("\t", ","), ("|", ".")][seed % 4]
    X = (rng.normal(size=(25, 3)) * 10.0 ** rng.integers(0, 7, 3)).round(2)
    X[rng.integers(25, size=3), rng.integers(3, size=3)] = np.nan

    def cell(x):
        text = f"{abs(x):,.2f}".translate(str.maketrans(",.", ".,") if mark == "," else {})
        signed = rng.choice(["-{}", "({})", "{}-", "−{}"]).format(text) if x < 0 else text
        return rng.choice(["", "NA"]) if np.isnan(x) else signed

    rows = [[rng.choice([*FORMULAS[:4], "가", 'a"b', "a,b;c"]), *map(cell, row)] for row in X]
    csv.writer(file := io.StringIO(), delimiter=sep).writerows([["note", "a", "b", "c"], *rows])
    trace, path = save(saved(file.getvalue()))
    frame = pd.read_csv(path)
    np.testing.assert_array_equal(frame[["a", "b", "c"]], X)
    np.testing.assert_array_equal(frame["cluster"], trace.row_labels)
    assert [note.removeprefix("'") for note in frame["note"]] == [row[0] for row in rows]
    assert_loads_the_same(trace, path)
