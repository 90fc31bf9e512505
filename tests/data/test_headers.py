"""The header is found, and lined up with its columns."""

import pytest

import stepper
from stepper.text import InputError
from tests.data.helpers import INPUTS, left_out, lines


@pytest.mark.parametrize(
    ("text", "columns", "first"),
    [
        ("height,weight,age / 170,60,20, / 180,80,30,", ["height", "weight", "age"], [170, 60, 20]),
        ("name,a,b / Ann,1,2, / Bob,4,7,", ["a", "b"], [1, 2]),
        ('"a","b" / "7",1,2 / "3",4,7', ["a", "b"], [1, 2]),
        ("a\tb / TP53\t1\t2 / MYC\t4\t7", ["a", "b"], [1, 2]),
        ("a,b / 1,5,2 / 2,4,7", ["a", "b"], [5, 2]),
        ("a,b / Ann,1.5,2.5 / Bob,4.5,7.5", ["a", "b"], [1.5, 2.5]),
        ("Title, / ,a / Ann,1 / Bob,4", ["a"], [1]),
        ("1, / 4,u", ["x0"], [1]),
        ("a b note / 1 2 u / 4 7", ["a", "b"], [1, 2]),
        ("# a,b / 1,2 / 4,7", ["a", "b"], [1, 2]),
        ("name,a,b / ,cm,kg / Ann,1,2 / Bob,4,7", ["a cm", "b kg"], [1, 2]),
        ("Exported,today,, / a,b,c,d / 1,2,3,5 / 4,7,1,1", list("abcd"), [1, 2, 3, 5]),
        ("Prices,,(in won) / shop,a,b / A,1,2 / B,4,7", ["a", "b"], [1, 2]),
        ("Made by,me /  / shop,a / A,1 / B,4", ["a"], [1]),
        ("| n | a | b | / |---|--:|---| / | A | 1 | 2 | / | B | 4 | 7 |", ["a", "b"], [1, 2]),
        ("A,170,60,20 / B,180,80,30", ["x1", "x2", "x3"], [170, 60, 20]),
        ("1,2,3 / 4.5,5.5,6.5", ["x0", "x1", "x2"], [1, 2, 3]),
        ("A,1990,1995 / B,1980,2001", ["x1", "x2"], [1990, 1995]),
        ("Pond survey in May / 1 2 / 4 7", ["x0", "x1"], [1, 2]),
    ],
)
def test_names_stand_over_their_own_columns(load, text, columns, first):
    data = load(lines(text))
    assert (data.columns, len(data), data.X[0].tolist()) == (columns, 2, first)


@pytest.mark.parametrize("corner", ["city", "", "Ort"])
@pytest.mark.parametrize(
    "names", ["1,2,3", "2020.01,2020.02,2020.03", "202001,202002,202003", "400,450,500"]
)
def test_numbers_in_order_over_unlike_numbers_are_names(load, corner, names):
    data = load(lines(f"{corner},{names} / Seoul,-2.4,0.4,5.7 / Busan,3.2,4.9,8.6"))
    assert (data.columns, data.point_names) == (names.split(","), ["Seoul", "Busan"])
    assert "If it is data, use header=False" in repr(data)


@pytest.mark.parametrize("names", ["2020.01,2020.02", "202001,202002", "2019,2020"])
def test_two_periods_are_enough(load, names):
    assert load(lines(f"Ort,{names} / Seoul,-2.4,0.4 / Busan,3.2,4.9")).columns == names.split(",")


def test_uneven_times_over_many_rows_of_fractions_are_names(load):
    rows = "".join(f"Y{i},{i}.5,0.25,{i % 3}.75,-1.5\n" for i in range(9))
    assert load(f"ORF,0,15,30,60\n{rows}").columns == ["0", "15", "30", "60"]


def test_a_row_that_could_be_either_is_asked_about(load):
    text = lines("Q,1,2,3 / A,4,6,5 / B,7,1,2")
    with pytest.raises(InputError, match="header=1 or header=False"):
        load(text)
    assert [len(load(text, header=header)) for header in (1, True, False)] == [2, 2, 3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,income,age / A,32,000,25", "Row 2 has 4 cells"),
        ("name,income,age / A,32,000,25 / B,41,500,30", "Row 2 has 4 cells"),
        ("who,income,age / A,32,000,25 / B,41,500,30", "Row 2 has 4 cells"),
        ("name,a,b / A,1,000,2,000 / B,3,000,4,000", "Row 2 has 5 cells"),
        ("height,weight / 170,5,60 / 180,5,80", "Row 2 has 3 cells"),
        ("name,maths,art / Ann,absent,absent / Bob,90,80", "row 2 has “absent”"),
        ("maths,art / absent,absent / 90,80", "row 2 has “absent”"),
        (",maths,art / Ann,absent,ill / Bob,90,80", "row 2 has “absent”"),
        ('a,b,note / 1,2,ok / 3,4," / 5,6," / 7,8,ok', "quotation mark in row 3"),
        ('note,a,b / ok,1,2 / ",3,4 / ",5,6 / ok,7,8', "quotation mark in row 3"),
    ],
)
def test_rows_that_do_not_fit_the_header_are_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(lines(text))


@pytest.mark.parametrize(
    ("name", "columns", "rows", "last"),
    [
        ("unit-note.csv", ["사과", "배"], [3, 4, 5], [3000, 5000]),
        ("orange.tab", ["length", "width"], [4, 5, 6], [7.5, 8.5]),
        ("doubled-tab.txt", ["x0", "x1", "x2"], [1, 2, 3, 4], [7.15, 8.4, 9.55]),
        ("prose-above.dat", ["depth", "width"], [6, 7, 8, 9], [8.4, 43]),
        ("integers.arff", ["east", "north"], [6, 7, 8, 9], [8200, 7010]),
        ("classes.arff", ["a", "b"], [7, 8, 9, 10, 11, 12], [9.1, 9.2]),
    ],
)
def test_awkward_layouts(name, columns, rows, last):
    data = stepper.load(INPUTS / name)
    assert (data.columns, data.rows.tolist(), data.X[-1].tolist()) == (columns, rows, last)
    assert not left_out(data, "missing")


def test_declared_classes():
    assert list(stepper.load(INPUTS / "classes.arff").classes) == list("112234")
    assert list(stepper.load(INPUTS / "orange.tab").classes) == list("ppq")


def test_the_header_row_can_be_named(load):
    text = lines("9,8 / 5,5 /  / 30,10 / 1,2 / 4,7")
    data = load(text, header=4)
    assert (data.columns, data.rows.tolist(), left_out(data, "title")) == (
        ["30", "10"],
        [5, 6],
        [1, 2],
    )
    for row, message in [(3, "Row 3 is empty"), (9, "past the end"), (0, "1 or more")]:
        with pytest.raises(InputError, match=message):
            load(text, header=row)


def test_the_header_or_its_absence_is_stated(load):
    assert "The header is row 2." in repr(load(lines("Title / a,b / 1,2")))
    assert "Found no header, so row 1 is read as data" in repr(load(lines("5,2 / 1,2")))


def test_many_empty_lines_after_a_large_table(load):
    assert len(load("a,b\r\n" + "1.25,2.5\r\n" * 70_000 + "\r\n" * 600)) == 70_000


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("shift_jis", "身長"), ("gbk", "身高"), ("cp1251", "рост"), ("mac_roman", "Größe")],
)
def test_an_encoding_can_be_named(load, encoding, name):
    data = load(f"{name},b\n1,2\n".encode(encoding), encoding=encoding)
    assert (data.columns, data.source_table().header) == ([name, "b"], [name, "b"])


def test_a_guessed_encoding_is_stated_and_a_wrong_one_refused(load):
    content = "몸무게,b\n1,2\n".encode("cp949")
    assert "is read as cp949" in repr(load(content))
    assert "is read as" not in repr(load(content, encoding="cp949")) + repr(load("몸,b\n1,2\n"))
    with pytest.raises(InputError, match="not in the encoding utf-8"):
        load(content, encoding="utf-8")
    for encoding in ("korean-ish", "base64", 5):
        with pytest.raises(InputError, match="There is no encoding"):
            load(content, encoding=encoding)


@pytest.mark.parametrize("text", ["<html><table><tr><td>1, 2 3</td>", '[{"a": 1, "b": 2}]'])
def test_web_pages_and_json_are_no_tables(load, text):
    with pytest.raises(InputError, match="not a table"):
        load(text)
