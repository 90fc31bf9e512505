"""A table gives the same numbers however it is saved, and a damaged file gives a sentence."""

import csv
import datetime
import io
import os
import random
import zipfile
from contextlib import suppress

import openpyxl
import pytest
import xlwt

import stepper
from stepper.data import body, files
from stepper.text import InputError

SEEDS = int(os.environ.get("STEPPER_SEEDS", 300))
NAMES = {
    "ascii": ["height", "Weight", "AGE", "body mass", "cost, net", "rate (%)"],
    "cp949": ["몸무게", "나이", "소득", "똠", "국어 점수", "면적(㎡)"],
    "cp1252": ["Länge", "année", "café", "niño", "Höhe", "Preis (€)"],
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252"]
MARKS = [(".", ""), (".", ""), (".", ","), (",", ""), (",", "."), (",", " "), (".", "'")]


@pytest.fixture
def load(tmp_path):
    def load(content, suffix=".csv", **options):
        path = tmp_path / f"table{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return stepper.load(path, **options)

    return load


def random_table(rng, names, write, spaced=False):
    """Rows to save, the names of the measurements, and the numbers of each whole row by row."""
    n, d = rng.choice([3, 6, 15, 40]), rng.randint(1, 4)
    kinds = [(rng.choice([9, 900, 1e5, 1e7]), rng.choice([0, 1, 2, 3, 5])) for _ in range(d)]
    X = [
        [round(rng.uniform(-top / 4, top), places) + 0.0 for top, places in kinds] for _ in range(n)
    ]
    X[0] = [round(top / 3, places) for top, places in kinds]  # neither a count nor a year
    body = [[write(x, places) for x, (_, places) in zip(row, kinds, strict=True)] for row in X]
    names = [rng.choice([str, str.upper, str.lower])(name) for name in rng.sample(names, d)]
    header, has_header = list(names), rng.random() < 0.8
    gaps = rng.sample(range(not has_header, n), rng.choice([0, 0, n // 3]))
    for i in gaps:
        body[i][rng.randrange(d)] = rng.choice(["NA", "?", "-", "n/a", "NaN", *[""] * (not spaced)])
    others = {
        "name": lambda i: rng.choice(["Kim", "Lee Min", "Park, J.", 'the "B"', "O'Neil", "a;b"]),
        "day": lambda i: rng.choice([datetime.date(2026, 1, i % 28 + 1), "3/1/2026", "03.01.2026"]),
        **({rng.choice(["ID", "id", "No."]): lambda i: 7001 + 3 * i} if has_header else {}),
    }
    for title, cell in others.items():
        if rng.random() < 0.3:
            place = rng.randint(0, len(header))
            header.insert(place, title)
            for i, row in enumerate(body):
                row.insert(place, cell(i))
    rows, expected = [], {}
    if has_header:
        titles = [["My survey"], ["Results for 2026"], ["Exported", "today"], ["Size", 30], []]
        rows += rng.sample(titles if len(header) > 2 else [titles[0], []], rng.choice([0, 0, 1, 2]))
        if rng.random() < 0.3 and not spaced:
            rows = [row + [""] * (len(header) - len(row)) for row in rows]
        is_plain = not any(map(any, rows))
        rows.append(header)
        if rng.random() < 0.2:
            rows.append(["unit"] * len(header))
            is_plain = False
        names = names if is_plain else None
    for i, row in enumerate(body):
        if rng.random() < 0.05:
            rows.append(rng.choice([[], [""] * len(header) * (not spaced)]))
        rows.append(row)
        if i not in gaps:
            expected[len(rows)] = X[i]
    return rows, names if has_header else None, expected


def assert_read(data, names, expected):
    assert dict(zip(data.rows.tolist(), data.X.tolist(), strict=True)) == expected
    assert names in (None, data.columns)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_text_in_any_form_gives_the_same_numbers(load, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(body, "_BLOCK_CELLS", rng.choice([1, 20_000]))
    encoding, sep, (decimal, group) = map(rng.choice, (ENCODINGS, ",;\t |", MARKS))
    minus, written = rng.choice("-−" if "utf" in encoding else "-"), []

    def write(x, places):
        signs = {ord("."): decimal, ord(","): group, ord("-"): minus}
        written.append(f"{x:,.{places}f}".translate(signs))
        return written[-1]

    names = NAMES[rng.choice(["ascii", encoding] if encoding in NAMES else list(NAMES))]
    rows, names, expected = random_table(rng, names, write, sep == " ")
    width = max(map(len, rows))
    # With one column no separator shows, and a comma is taken for one unless it is quoted.
    sep = "," if width == 1 else sep
    file = io.StringIO()
    ending, quoting = rng.choice(["\n", "\r\n", "\r"]), rng.choice([0, 0, csv.QUOTE_ALL])
    csv.writer(file, delimiter=sep, lineterminator=ending, quoting=quoting).writerows(rows)
    text = file.getvalue().removesuffix(rng.choice(["", ending]))
    content, suffix = text.encode(encoding), rng.choice([".csv", ".CSV", ".tsv", ".Txt", ""])
    if encoding == "cp1252" and "\ufffd" not in content.decode("cp949", "replace"):
        names = None  # these bytes spell Korean too
    cells = {cell for row in rows for cell in row} & set(written)
    has_header = min(expected) > 1
    options = {}
    if any(map(looks_like_thousands, cells)) and not any(map(shows_its_mark, cells)):
        options["decimal"] = decimal
    if width == 1 and all(" " in cell for cell in cells):
        options["sep"] = ";"  # 12 345 could be two numbers
    elif sep == " " and not has_header and all("," in cell for cell in cells):
        options["sep"] = sep  # 1,5 Kim could be a number and a name in two ways
    assert_read(load(content, suffix, **options), names, expected)
    # Where nothing else shows them, 1.234 is by custom a decimal, and 12 345 is two numbers.
    is_unusual = "decimal" in options and decimal != ("," if sep == ";" else ".") and group == "."
    is_unusual |= "decimal" in options and (sep, decimal) in [(",", ","), (";", ".")]
    if options and not is_unusual and options.get("sep") != ";":
        try:
            assert_read(load(content, suffix), names, expected)
        except InputError as error:
            assert error.message.key.startswith("messages.ambiguous")


def looks_like_thousands(cell):
    whole, _, rest = cell.lstrip("-−").replace(",", ".").partition(".")
    return len(whole) <= 3 and whole != "0" and len(rest) == 3


def shows_its_mark(cell):
    return bool({".", ","} & set(cell)) and not looks_like_thousands(cell)


def xlsx(rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet, dated = book.add_sheet("data"), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for i, row in enumerate(rows):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell, *[dated] * isinstance(cell, datetime.date))
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("seed", range(SEEDS // 10))
@pytest.mark.parametrize("save", [xlsx, xls])
def test_a_workbook_in_any_form_gives_the_same_numbers(load, save, seed):
    rng = random.Random(seed)
    rows, names, expected = random_table(rng, rng.choice([*NAMES.values()]), lambda x, places: x)
    suffix = rng.choice([str.lower, str.upper])(f".{save.__name__}")
    assert_read(load(save(rows), suffix), names, expected)


def test_an_old_workbook_with_merged_headers(load):
    book, file = xlwt.Workbook(), io.BytesIO()
    book.add_sheet("about").write(0, 0, "Notes only")
    sheet = book.add_sheet("인구")
    sheet.write_merge(0, 1, 0, 0, "구")
    sheet.write_merge(0, 0, 1, 2, "인구")
    for i, row in enumerate([[None, "남", "여"], ["가", 10, 12.5], ["나", 7, 9]], 1):
        for j, cell in enumerate(row):
            if cell:
                sheet.write(i, j, cell)
    book.save(file)
    assert_read(load(file.getvalue(), ".xls"), ["인구 남", "인구 여"], {3: [10, 12.5], 4: [7, 9]})


def test_a_workbooks_true_number_is_never_read_as_thousands(load):
    content = xlsx([["a", "b"], [1.234, "1,5"], [2.345, "2,5"]])
    assert load(content).X.tolist() == [[1.234, 1.5], [2.345, 2.5]]


@pytest.mark.parametrize(
    ("text", "names", "expected"),
    [
        ("a,b\n5-,1\n2.5-,–3\n", ["a", "b"], {2: [-5, 1], 3: [-2.5, -3]}),
        ('a,b\n"1,5",1.200\n"2,5",3.400\n', ["a", "b"], {2: [1.5, 1200], 3: [2.5, 3400]}),
        ("# x y\n1 2\n3 4\n", ["x", "y"], {2: [1, 2], 3: [3, 4]}),
        ("name,a,b\nKim,,\nLee,1,2\n", ["a", "b"], {3: [1, 2]}),
        ("Size,30\na,b,c\n1,2,3\n", ["a", "b", "c"], {3: [1, 2, 3]}),
        ("land,2020\nKorea,51.8\nJapan,126\n", ["2020"], {2: [51.8], 3: [126]}),
        ("land,2021,2020\nKorea,5,6\n", ["2021", "2020"], {2: [5, 6]}),
        ("구,남,여\n구,2020,2020\n가,5,6\n", ["남 2020", "여 2020"], {3: [5, 6]}),
        ("구,2020,2020\n구,남,여\n가,5,6\n", ["2020 남", "2020 여"], {3: [5, 6]}),
        (",0,1\n0,5,6\n1,7,9\n", ["0", "1"], {2: [5, 6], 3: [7, 9]}),
        ("a,b\n1,2\n3,4\nBy Kim, Lee, and Ko\n", ["a", "b"], {2: [1, 2], 3: [3, 4]}),
        ('a,b\n1,"two\nlines\n"\n', ["a"], {2: [1]}),
        ("a\tb\n3\t4\n5\t\n", ["a", "b"], {2: [3, 4]}),
        ("1,5\n3\n2,25\n", ["x0"], {1: [1.5], 2: [3], 3: [2.25]}),
        ("a\n1 200\n35\n4 100\n", ["a"], {2: [1200], 3: [35], 4: [4100]}),
    ],
)
def test_forms_that_are_easily_misread(load, text, names, expected):
    assert_read(load(text), names, expected)


def test_numbers_taken_for_names_are_pointed_out(load):
    assert "Row 1 is read as the columns’ names" in repr(load("Seoul,2019\nBusan,35\n"))
    assert len(load("Seoul,2019\nBusan,35\n", header=False)) == 2


def test_columns_that_disagree_settle_nothing(load):
    with pytest.raises(InputError, match=r"“c”, 1\.234 could be"):
        load("a\tb\tc\n1.5\t1,5\t1.234\n")


@pytest.mark.parametrize(("text", "sep"), [("Room 5,3\nRoom 6,4\n", ","), ("a\n12 345\n", ";")])
def test_an_ambiguous_separator_is_not_guessed(load, text, sep):
    with pytest.raises(InputError, match=f'two ways.* sep="{sep}" or sep=" "'):
        load(text)
    assert load(text, sep=sep).X.shape[1] == 1


def test_a_stray_word_far_down_is_named_with_its_row(load):
    with pytest.raises(InputError, match="row 30002 has “oops”"):
        load("a,b\n" + "1,2\n" * 30_000 + "3,oops\n4,5\n")


def test_a_very_wide_file(load):
    assert load(("0.123456789," * 12_000 + "1\n") * 2).X.shape == (2, 12_001)


def damaged(rng, content):
    if rng.random() < 0.25:
        return content[: rng.randrange(len(content))]
    content = bytearray(content)
    for _ in range(rng.choice([1, 3, 20])):
        place = rng.randrange(len(content))
        content[place] = rng.choice([0, 255, rng.randrange(256), *b'",;\t\n#-9A'])
    return bytes(content)


def damaged_inside(rng, content):
    """Damage to the archive itself seldom gets past its checksums."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        victim = rng.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in old.namelist():
            new.writestr(name, damaged(rng, old.read(name)) if name == victim else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("seed", range(SEEDS // 10))
def test_a_damaged_file_gives_a_result_or_a_sentence(load, capfd, seed):
    rng = random.Random(seed)
    rows, _, _ = random_table(rng, NAMES["cp949"], lambda x, places: x)
    text = "\n".join(rng.choice(",;\t ").join(map(str, row)) for row in rows)
    wholes = [text.encode(), text.encode("utf-16"), text.encode("cp949"), xls(rows), xlsx(rows)]
    for _ in range(3):
        noise = rng.randbytes(rng.randrange(300))
        scraps = rng.choices(
            [*'0127.,;\t "\n\n#-a', "2020", "NA", "²", "total"], k=rng.randrange(30)
        )
        for content in [
            *(damaged(rng, whole) for whole in wholes),
            *(whole[:8] + noise for whole in wholes),
            damaged_inside(rng, wholes[-1]),
            "".join(scraps),
            noise,
        ]:
            with suppress(InputError):
                assert len(load(content, header=rng.choice([None, None, True, False])))
    assert not capfd.readouterr().err


ODD_ROWS = [
    "",
    ";;",
    "# a note",
    "x;NA;",
    "x;1,5",
    "x;oops;2",
    "x;1.234,5;2",
    "x;inf;1",
    "Total;9;9",
]
ODD_ROWS += ['"two\nlines";1;2', '"open;1;2', "x;1;2;3", "x;(5);2%", "x; 7 ; 8", '"a;b";"1,5";2']


@pytest.mark.parametrize("seed", range(120))
def test_a_large_file_reads_the_same_in_bulk_as_cell_by_cell(load, monkeypatch, seed):
    rng = random.Random(seed)
    rows = [f"{rng.choice('가나')};{rng.uniform(-9, 9):.{seed % 4}f};{i % 3}" for i in range(400)]
    rows = [row.replace(".", ",") for row in rows]
    for odd in rng.sample(ODD_ROWS, rng.choice([0, 1, 1])):
        rows.insert(rng.choice([5, 297, 298, 350, len(rows)]), odd)
    text = "\n".join([*rng.choice([[], ["a;b;c"], ["Title", "", "a;b;c"]]), *rows])
    text += rng.choice(["", "\n", "\n\n"])
    if (sep := rng.choice(";,\t")) != ";":
        text = text.translate(str.maketrans(";,.", f"{sep}.'"))
    text, options = (
        text.replace("\n", rng.choice(["\n", "\r\n"])),
        {"classes": rng.choice([None, 0, 2])},
    )

    def outcome(large):
        monkeypatch.setattr(files, "LARGE", large)
        try:
            data = load(text, **options)
        except InputError as error:
            return str(error)
        return repr(data), data.X.tolist(), data.rows.tolist(), repr(data.classes)

    assert outcome(0) == outcome(10**9)


def test_a_plain_large_file_is_read_in_bulk(tmp_path):
    (tmp_path / "large.csv").write_text("name,a,b\n" + "Kim,1.5,NA\nLee,2.5,7\n" * 30_000)
    table = files.read_table(tmp_path / "large.csv", {})
    assert table.columns[1].cells[-2:].tolist() == [1.5, 2.5]
