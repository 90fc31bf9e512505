"""Totals and averages are left out, and rows that only look like them are not."""

import io

import pandas as pd
import pytest

import stepper
from tests.data.helpers import INPUTS, left_out, lines, workbook

ROWS = ["Ann,10,1", "Bob,20,5", "Cy,60,3", "Di,30,7"]
X = [[10, 1], [20, 5], [60, 3], [30, 7]]
LABELS = [
    "Total",
    "TOTAL:",
    "Grand Total",
    "Average",
    "평균",
    "소계",
    "전국",
    "전체",
    "합 계",
    "All",
]


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("margin", ["", ",,"])
def test_a_summary_is_left_out_wherever_it_stands(load, label, place, margin):
    summary = f"{label},30,4" if label in ("Average", "평균") else f"{label},120,16"
    rows = ["name,a,b", *ROWS[:place], summary, *ROWS[place:]]
    data = load("\n".join(margin + row for row in rows))
    assert (data.X.tolist(), left_out(data, "total")) == (X, [place + 2])
    assert f"Left out 1 row of totals or averages: {place + 2}." in repr(data)


@pytest.mark.parametrize(
    "foot",
    [
        "Total,120,16 / Average,30,4",
        "Mean,30,4 / SD,21.6,2.58 / n,4,4",
        "Min,10,1 / Max,60,7 / Average,30,4",
        "Total,120,16 / Share,100%,100%",
        "Total,120,16 / Range,50,6",
        ",120,16",
        " / Total,120,16 / Source: me,,",
    ],
)
def test_several_summaries_at_the_foot(load, foot):
    assert load(lines(" / ".join(["name,a,b", *ROWS, foot]))).X.tolist() == X


def test_subtotals():
    data = stepper.load(INPUTS / "subtotals.csv")
    assert data.point_names == ["가군", "나군", "다군", "라군"]
    assert left_out(data, "total") == [2, 3, 6]


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("No.,a,b / 1,10,1 / 2,20,5 / 3,60,3 / Total,90,9", [5]),
        ("a,b,who / 10,1,A / 20,5,B / 30,6,Total", [4]),
        ("r,n,a / E,A,1 / E,B,2 / E Total,,3 / W,C,5 / W,D,6 / W Total,,11", [4, 7]),
        ("year,sex,a / 1,Total,9 / 1,M,4 / 1,F,5 / 2,Total,7 / 2,M,4 / 2,F,3", [2, 5]),
        ("n,a,b / Land,150,250 / A,10,50 / B,20,40 / C,30,60 / D,40,70 / E,50,30", [2]),
        ("n,a / A,9 / OECD average,5.5 / B,3 / C,1", [3]),
        ("firm,a,b / Shell,30,9 / Total,20,7 / BP,25,8 / Eni,9,3", []),
        ("name,a,b / Ann,10,1 / Bob,20,5 / Cy,60,3 / Max,30,7", []),
        ("film,a,b / Up,10,1 / Jaws,20,5 / Total Recall,25,2", []),
        ("n,sex,a / A,Total,9 / B,Total,4 / C,Total,5", []),
        ("n,a,b / A,1,1 / B,2,2 / C,3,3 / D,6,6", []),
        ("size,a / small,1 / average,5 / big,9 / small,2 / big,8 / big,7 / small,1", []),
        ("n,a,rated / A,1,good / B,5,average / C,9,poor / D,2,good", []),
        ("n,a,등급 / A,1,전체 / B,5,15세 이상 / C,9,청불", []),
    ],
)
def test_labels_and_numbers_decide_together(load, text, totals):
    data = load(lines(text))
    assert (left_out(data, "total"), len(data)) == (totals, text.count(" / ") - len(totals))


def test_a_total_that_is_kept_is_pointed_out(load):
    data = load(lines("firm,a,b / Shell,30,9 / Total,20,7 / BP,25,8 / Eni,9,3"))
    assert "labelled as totals, but are not the sum of other rows: 3." in repr(data)


def test_frames_workbooks_and_chosen_columns_agree(load):
    text = lines(" / ".join(["name,a,b", *ROWS, "Total,120,16"]))
    frame = pd.read_csv(io.StringIO(text))
    sheet = [[None, None, *row] for row in [list(frame), *frame.values.tolist()]]
    for data in map(stepper.load, (frame, frame.set_index("name"))):
        assert data.X.tolist() == X
    assert load(workbook({"s": sheet})).X.tolist() == X
    assert len(load(text, columns=["b"])) == 4


def test_a_total_in_a_large_file(load):
    rows = "".join(f"p{i},1.25,2.5\n" for i in range(40_000))
    data = load(f"name,a,b\n{rows}Total,50000,100000\n")
    assert (len(data), left_out(data, "total")) == (40_000, [40_002])
