"""Made-up tables with the quirks of data sets that people often cluster."""

import pytest

import stepper
from stepper.text import InputError
from tests.data.helpers import left_out, lines, workbook

B = [7.5, 3, 9, 4, 4, 1, 8, 2, 6, 5, 3, 9]


@pytest.mark.parametrize(
    ("text", "columns", "last"),
    [
        ('"","a" / "1962.25",5 / "1962.5",7', ["a"], [7]),
        ('"","date" / "1",1851.2 / "2",1851.6', ["date"], [1851.6]),
        ('"","x0","x1" / "1",5,3 / "2",7,1', ["x0", "x1"], [7, 1]),
        (",5,7,8,9,12,13 / 71,0,1,9,3,4,15 / 70,0,1,5,13,11,0", [*"5789", "12", "13"], None),
        ("Day,Cars a day / 01 Nov 2003,1035 / 02 Nov 2003,920", ["Cars a day"], [920]),
        ("a,b / SKY,1.5,2.5 / SKY,4.5,7.5", ["a", "b"], [4.5, 7.5]),
        ("% 2 / % 3 / % 9\t1\t1 / % Key\tC1\tC2 / 1\t.5\t3 / 2\t7.5\t1", ["C1", "C2"], [7.5, 1]),
        ("Gain,2 / a,b / 5,3 / 7,1", ["a", "b"], [7, 1]),
        ("a,2020,c / cm,kg,s / 5,3,2 / 7,1,4", ["a cm", "2020 kg", "c s"], [7, 1, 4]),
        ("% of all,b / 5,3 / 7,1", ["% of all", "b"], [7, 1]),
        ("a,b / 5,3 / 7,1 / \x1a", ["a", "b"], [7, 1]),
        ("a,b / 5,3 / *,2 / 7,1", ["a", "b"], [7, 1]),
        ("votes_yes,votes_no,seat no / 5,3,9 / 7,1,4", ["votes_yes", "votes_no"], [7, 1]),
        ("age,smoker (yes/no) / 50,0 / 70,1", ["age", "smoker (yes/no)"], [70, 1]),
        ("who,1,2,3,4,5,6 / A,9,4,7,1,8,3 / B,2,8,3,9,1,5", list("123456"), None),
        ("who,5,10,15 / A,900,400,700 / B,200,800,300", ["5", "10", "15"], None),
    ],
)
def test_two_points_under_their_names(load, text, columns, last):
    data = load(lines(text))
    assert (data.columns, len(data)) == (columns, 2)
    assert last in (None, data.X[-1].tolist())


def test_row_names_are_no_measurement_even_as_the_only_numbers(load):
    with pytest.raises(InputError, match="no column of numbers"):
        load(lines('"","sex" / "1","man" / "2","woman" / "3","man"'))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("index", [*range(1, 7), *range(1, 7)]),
        ("PID", [*range(561, 567), *range(663, 669)]),
        ("idcase", range(1, 13)),
        ("identifier", [4, 5, 11, 16, 23, 29, 44, 45, 47, 49, 50, 55]),
    ],
)
def test_counters_that_skip_or_restart(name, values):
    assert stepper.load({name: list(values), "b": B}).columns == ["b"]


def test_with_no_header_the_only_text_is_the_classes(load):
    data = load(lines("5.1,3.5,p / 4.9,3,p / 7,3.2,q / 6.4,3.1,q"))
    assert (data.X.shape, list(data.classes)) == ((4, 2), list("ppqq"))


def test_whole_minutes_are_not_taken_for_class_codes(load):
    data = load("".join(f"{i * 0.37:.2f} {43 + i * 7 % 50}\n" for i in range(300)))
    assert "classes" not in repr(data)


def test_oranges_short_flags_and_continuous_target(load):
    rows = ["k,a,price,kind", "d,c,c,d", "i,,class,class", "1,5,9.5,p", "0,7,2.5,q"]
    data = load("\n".join(rows).replace(",", "\t"))
    assert (data.columns, list(data.classes)) == (["a", "price"], ["p", "q"])
    assert not left_out(data, "missing")


def test_notes_scattered_above_the_header(load):
    notes = [["Read", None, "this", "first"], ["or", None, None, "not"]]
    rows = [["Name", "Job", "Age", "Pay"], ["A", "cook", 30, 5], ["B", "vet", 41, 7]]
    data = load(workbook({"s": notes + rows}))
    assert (data.columns, data.point_names) == (["Age", "Pay"], ["A", "B"])


def test_distances_with_a_gap_are_not_taken_for_coordinates(load):
    with pytest.raises(InputError, match="distance matrix"):
        load(lines(",A,B,C,D / A,0,1,3,7 / B,1,,2,6 / C,3,2,0,4 / D,7,6,4,0"))
