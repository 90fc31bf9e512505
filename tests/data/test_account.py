"""Nothing in a source goes unaccounted for, and labels can be put back on it."""

import csv
import datetime
import io
import os
import pickle
import random
import re
from contextlib import suppress

import numpy as np
import pandas as pd
import polars as pl
import pytest

import stepper
from stepper.data import files, preview
from stepper.data.dataset import Origin
from stepper.text import InputError
from tests.data.helpers import lines, workbook

SEEDS = int(os.environ.get("STEPPER_SEEDS", 150))
OTHER_COLUMNS = {
    "name": ("name", lambda i: f"P{i}"),
    "town": ("text", lambda i: "Ur"),
    "student_no": ("id", lambda i: 7001 + 3 * i),
    "class": ("class", lambda i: i % 2 + 1),
    "bonus": ("sparse", lambda i: 2.5 if i == 4 else ""),
    "blank": ("text", lambda i: ""),
}


def messy_table(rng):
    """Its rows, the role of each, and the role of each column."""
    n, d = rng.randint(12, 30), rng.randint(2, 4)
    X = [[round(rng.uniform(1, 90), 2) for _ in range(d)] for _ in range(n)]
    others = rng.sample(list(OTHER_COLUMNS)[1:], rng.randint(0, 5))
    header = [*others, *"abcd"[:d]]
    rng.shuffle(header)
    header.insert(0, "name")
    columns = {c: OTHER_COLUMNS[c][0] if c in OTHER_COLUMNS else "measurement" for c in header}

    def row(cells):
        return [cells.get(name, "") for name in header]

    above = [("title", row({"name": "Survey"})), ("blank", row({})), ("title", ["Size", 30])]
    rows = [*rng.sample(above, rng.randint(0, 2)), ("header", header)]
    for i, values in enumerate(X):
        cells = {name: OTHER_COLUMNS[name][1](i) for name in ["name", *others]}
        cells |= dict(zip("abcd", values, strict=False))
        is_whole = i < 8 or rng.random() < 0.8
        rows.append(("data", row(cells)) if is_whole else ("missing", row({**cells, "a": "NA"})))
        if 2 < i < n - 1 and rng.random() < 0.1:
            rows.append(rng.choice([("blank", row({})), ("repeat", header)]))
    if rng.random() < 0.5:
        sums = dict(zip("abcd", np.sum(X, axis=0).round(2).tolist(), strict=False))
        rows.append(("total", row({"name": rng.choice(["Total", "합계"]), **sums})))
    if rng.random() < 0.5:
        rows.append(("footnote", row({"name": "Source: made up"})))
    return [cells for _, cells in rows], [role for role, _ in rows], columns


def named_in_notes(data, key):
    values = (note.values for note in data.notes if note.key.startswith("messages.data."))
    return [item for v in values for item in v.get(key, []) if isinstance(item, int | str)]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_what_is_kept_and_what_is_noted_are_all_that_the_source_had(saved, seed):
    rng = random.Random(seed)
    rows, roles, columns = messy_table(rng)
    margin, is_workbook = rng.choice([0, 0, 2]), seed % 5 == 0
    rows = [[""] * margin + row for row in rows]
    if is_workbook:
        content = workbook({"old": [[1, 2], [3, 4]], "s": rows, "notes": [["x"]]}, ["old"])
    else:
        csv.writer(file := io.StringIO(), delimiter=rng.choice(",;\t")).writerows(rows)
        content = file.getvalue()
    path = saved(content)
    data, header_row = stepper.load(path), roles.index("header") + 1

    found = {int(i): role for role, numbers in data.account.rows.items() for i in numbers}
    assert (found, data.account.columns) == (dict(enumerate(roles, 1)), columns)
    assert f"The header is row {header_row}." in repr(data)
    told = [header_row, *data.rows, *named_in_notes(data, "rows")]
    assert sorted(told) == list(range(1, len(rows) + 1))
    single = [note.values["column"] for note in data.notes if re.search("classes|names", note.key)]
    assert sorted([*data.columns, *single, *named_in_notes(data, "columns")]) == sorted(columns)
    assert named_in_notes(data, "places") == [1, 2][:margin]
    assert sorted(named_in_notes(data, "sheets")) == ["notes", "old"] * is_workbook

    shown = preview(data.origin, rows=99)
    assert [row.reason or row.role for row in shown.rows] == roles
    assert {c.name: c.reason or c.role for c in shown.columns} == columns
    assert all(shown.rows[header_row - 1].cells[c.place] == c.name for c in shown.columns)

    path.unlink()
    table = data.source_table()
    written = [[(c if c != "" else None) if is_workbook else str(c) for c in r] for r in rows]
    assert (table.header, table.rows) == (rows[header_row - 1], written[header_row:])
    assert [point >= 0 for point in data.row_points] == [r == "data" for r in roles[header_row:]]


@pytest.mark.parametrize("seed", range(SEEDS))
def test_any_scraps_are_refused_or_accounted_for(saved, seed):
    rng = random.Random(seed)
    cells = ["1", "2", "0", "3.5", "2020", "", "", "NA", "a", "id", "Total", "class", "# x", "5%"]
    for _ in range(5):
        width, sep = rng.randint(1, 4), rng.choice(",;\t ")
        lengths = [rng.choice([width] * 6 + [0, 1, 5]) for _ in range(rng.randint(1, 7))]
        rows = [rng.choices(cells[: rng.choice([4, 4, 20])], k=k) for k in lengths]
        text = "\n".join(map(sep.join, rows))
        path, options = saved(text), {"header": rng.choice([None, None, True, False, 2])}
        shown = preview(Origin(path, options))
        with suppress(InputError):
            data = stepper.load(path, **options)
            numbers = sorted(np.concatenate(list(data.account.rows.values())))
            assert numbers == list(range(1, len(numbers) + 1))
            assert len(numbers) >= len(text.rstrip().split("\n")) and not shown.problem
            assert len(data.source_table().rows) == len(data.row_points)
            assert data.row_points[data.row_points >= 0].tolist() == list(range(len(data)))


GAPPY = lines("who,a,b / Ann,1,-2 /  / Bob,,5 / ,, / =Cy,3,9 / Di,4,1 / Total,8,13") + "\n"


@pytest.mark.parametrize("large", [0, 10**9])
def test_row_points_line_up_with_the_rows_that_pandas_reads(saved, monkeypatch, large):
    monkeypatch.setattr(files, "LARGE", large)
    for text in (GAPPY, "a,b\n" + "1.5,2\n,3\n4,5\n" * 200):
        frame = pd.read_csv(path := saved(text))
        for data in (stepper.load(path), stepper.load(frame)):
            for same in (data, stepper.load(stepper.load(data, standardise=True), ["b"])):
                labelled = frame.assign(point=same.row_points).query("point >= 0")
                np.testing.assert_array_equal(labelled[["a", "b"]], data.X)
                assert same.source_table() == data.source_table()


def test_a_frames_table_is_as_it_was():
    day = datetime.datetime(2026, 1, 2)
    table = {"n": [1, 2], "a": [0.5, None], "day": [day, None], "s": ["=x", None]}
    frame = pd.DataFrame(table, pd.Index(["A", "B"], name="who")).astype({"day": "M8[ns]"})
    data = pickle.loads(pickle.dumps(stepper.load(frame)))
    frame.iloc[0, 0] = 9
    rows = [["A", 1, 0.5, day, "=x"], ["B", 2, None, None, None]]
    assert data.source_table() == (["who", *table], rows)
    assert stepper.load(pl.DataFrame(table)).source_table().rows == [row[1:] for row in rows]


def test_an_arrays_table_is_as_it_was():
    array = np.array([[1, 2], [np.nan, 3], [4, 5]])
    data, whole = stepper.load(array), stepper.load(array[::2])
    array[:] = 0
    assert data.source_table() == (None, [[1, 2], [None, 3], [4, 5]])
    assert (data.row_points.tolist(), whole.X.tolist()) == ([0, -1, 1], [[1, 2], [4, 5]])


@pytest.mark.parametrize("seed", range(5))
def test_units_go_there_and_back_however_often_the_data_is_standardised(seed):
    rng = np.random.default_rng(seed)
    X = np.c_[rng.normal([5, -300, 1e6], [1, 20, 1e4], (20, 3)), np.full(20, 0.1)]
    once = stepper.load(X, standardise=True)
    twice = stepper.load(stepper.load(once, [3, 2, 0]), standardise=True)
    for data, own in [(stepper.load(X), X), (once, X), (twice, X[:, [3, 2, 0]])]:
        np.testing.assert_allclose(data.to_source_units(data.X), own)
        np.testing.assert_allclose(data.from_source_units(own), data.X, atol=1e-12)
    np.testing.assert_allclose(twice.scale[1:], X[:, [2, 0]].std(axis=0, ddof=1))
    with pytest.raises(InputError, match="It has 1"):
        once.from_source_units([[1.0]])


@pytest.mark.parametrize("name", stepper.data.BUNDLED)
def test_bundled_data_has_nothing_to_note(name):
    data = stepper.load(name, [0])
    assert (data.notes, data.point_names) == ((), None)
    assert len(data.source_table().rows) == len(data)
