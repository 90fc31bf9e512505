"""Python and the command line tell the user the same things, each in its own terms."""

import re
import shlex

import numpy as np
import openpyxl
import pytest

import stepper
from stepper.arguments import parser
from stepper.cli import main
from stepper.data.dataset import Origin
from stepper.lessons import LESSONS, lesson_of
from stepper.text import LANGUAGES, InputError

LINE = np.array([0, 1, 3, 7, 20, 22, 23, 27.5])
DISTANCES = np.abs(LINE[:, None] - LINE)
BY_DISTANCE = {"kmeans", "dbscan", "mean-shift", "hierarchical", "gmm", "silhouette"}


def mine(X, **params):
    yield stepper.Step("done", labels=np.zeros(len(X), int), **params)


@pytest.fixture
def command(capsys):
    def command(line, *paths):
        status = main([*shlex.split(line), *map(str, paths)])
        return status, *capsys.readouterr()

    return command


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_swamping_column_is_named_wherever_distances_decide(lesson, command):
    trace = stepper.record(lesson, "mystery")
    assert (trace.caution is not None) == (lesson in BY_DISTANCE)
    assert ("Use standardise=True" in repr(trace)) == (lesson in BY_DISTANCE)
    assert trace.data.notes == ()
    _, out, err = command(f"run {lesson} --data mystery")
    assert (err.count("Use --standardise"), "“" in out) == (lesson in BY_DISTANCE, False)


def test_no_caution_once_standardised_or_for_ones_own_generator():
    assert stepper.record("kmeans", stepper.load("wine", standardise=True)).caution is None
    assert stepper.record(mine, "wine").caution is None


@pytest.mark.parametrize("line", ["run", "export -o {}/a.md", "worksheet -o {}/a.pdf"])
def test_every_command_gives_the_notes_and_the_caution(line, saved, command, tmp_path):
    rows = "".join(f"{x};{y}\n" for x, y in stepper.load("mystery", n=30).X.round(2))
    source = saved(f"제목\nx;y\n{rows}1;\n".encode("cp949"))
    options = '--sep ";" --header 2 --decimal . --encoding cp949 --no-classes --no-point-names'
    status, _, err = command(f"{line.format(tmp_path.as_posix())} kmeans {options} --data", source)
    assert status == 0
    assert all(part in err for part in ("above the table: 1", "missing value: 33", "--standardise"))


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "text",
    [
        "Room 5,3\nRoom 6,4\nRoom 9,1\n",
        "Q,1,2,3\nA,4,1,2\nB,2,5,1\nC,3,3,5\n",
        "a\tb\n1,234\t5\n7\t6\n",
    ],
)
def test_the_commands_advice_can_be_typed_and_works(text, lang, saved, command):
    source = saved(text)
    status, _, err = command(f"run kmeans --set k=1 --lang {lang} --data", source)
    advice = re.findall(r'--no-header|--header \d+|--\w+ ".*?"', err)
    assert (status, len(advice), "=" in err) == (1, 2, False)
    assert command(f"run kmeans --set k=1 {advice[0]} --data", source)[0] == 0
    assert parser().parse_args(["run", "kmeans", *shlex.split(advice[1])])


@pytest.mark.parametrize(
    ("typed", "sep"), [("tab", "\t"), (r"'\t'", "\t"), ("space", " "), ("'|'", "|")]
)
def test_separators_can_be_typed(typed, sep, saved, command):
    source = saved(f"12{sep}345\n13{sep}346\n")
    _, out, _ = command(f"run kmeans --set k=1 --no-header --sep {typed} --data", source)
    assert out == "row,label\n1,0\n2,0\n"


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("shift_jis", "身長"), ("gbk", "身高"), ("cp1251", "Рост"), ("mac_roman", "Größe")],
)
def test_an_encoding_can_be_named(encoding, name, saved, command, tmp_path):
    source, out = saved(f"{name},b\n1,2\n3,5\n".encode(encoding)), tmp_path / "out.csv"
    assert stepper.load(source, encoding=encoding).columns == [name, "b"]
    command(f"run kmeans --encoding {encoding} --data", source, "-o", out)
    assert out.read_text("utf-8-sig").startswith(f"{name},b,cluster\n")


def test_sheets_names_and_classes_by_name_or_position(tmp_path, command):
    book = openpyxl.Workbook()
    for title, count in (("2024", 4), ("01", 6)):
        sheet = book.create_sheet(title)
        sheet.append(["who", "code", "class", "a"])
        for i in range(count):
            sheet.append([f"p{i}", f"c{i}", i % 2, i * i])
    book.save(path := tmp_path / "a.xlsx")

    def run(options):
        status, out, err = command(f"run kmeans {options} --data", path)
        assert status == 0
        return out.count("\n") - 1, err

    assert [run(f"--sheet {key}")[0] for key in ("2024", "01", "1", "2")] == [4, 6, 4, 6]
    assert "use --sheet Sheet" in run("")[1]
    assert "“who” names" in run("")[1] and "known classes" in run("")[1]
    assert "“code” names" in run("--point-names code")[1] == run("--point-names 1")[1]
    assert "names the points" not in run("--no-point-names")[1]
    assert "known classes" not in run("--no-classes")[1]


@pytest.mark.parametrize("options", ["--header 2 --no-header", "--sep comma", "--header x"])
def test_bad_flags_are_refused(options, command):
    with pytest.raises(SystemExit, match="2"):
        command(f"run kmeans {options}")


def test_run_saves_the_labelled_table_and_never_over_its_input(saved, command, tmp_path):
    source, out = saved(text := "a,b\n0,0\n0,1\nNA,3\n9,9\n"), tmp_path / "out.csv"
    line = "run dbscan --set eps=1.5 --set min_samples=2 --data"
    assert command(line, source, "-o", out)[:2] == (0, f"{out}\n")
    assert out.read_text("utf-8-sig") == "a,b,cluster\n0,0,0\n0,1,0\nNA,3,\n9,9,-1\n"
    for path, message in ((source, "holds this run’s data"), (tmp_path / "a.png", "one of .csv")):
        status, printed, err = command(line, source, "-o", path)
        assert (status, printed, message in err) == (1, "", True)
    assert source.read_text() == text
    for name in ("run", "export"):
        status, _, err = command(f"{name} kmeans --set max_steps=2 -o", out)
        assert (status, err.count("Recording stopped")) == (1, 1)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_refuses_a_distance_matrix(lesson):
    for table, key in ((DISTANCES, "distance_matrix"), (np.tril(DISTANCES), "distance_triangle")):
        for source in (table, stepper.load(table, standardise=True)):
            with pytest.raises(InputError, match='metric="euclidean"') as caught:
                stepper.record(lesson, source)
            assert caught.value.message.key == f"messages.{key}"


def test_the_metric_forces_coordinates_and_stays_with_the_data(saved):
    source = saved("\n".join(",".join(map(str, row)) for row in DISTANCES))
    trace = stepper.record("hierarchical", DISTANCES[:4, :4], linkage="single", metric="euclidean")
    assert trace[-1]["merges"][:, 2].round(3).tolist() == [2, 4, 8]
    for given in (source, DISTANCES, stepper.load(source), stepper.load(DISTANCES)):
        trace = stepper.play("kmeans", given, k=2, metric="euclidean").trace
        assert "metric" not in trace.params
        for options in ({}, {"standardise": True}, {"classes": False}, {"sep": ","}):
            data = stepper.load(trace.data, **options)
            assert data.origin.options["metric"] == "euclidean"
            for again in (data, stepper.load(data.origin.source, **data.origin.options)):
                assert (
                    stepper.record("kmeans", again, **trace.params).labels == trace.labels
                ).all()
    origin = Origin(source, {}).but(metric="euclidean")
    assert stepper.record("dbscan", stepper.load(origin.source, **origin.options))
    assert stepper.stability(trace, 2) and stepper.compare(trace, trace)
    assert stepper.record("silhouette", trace.data).labels.max() > 0


def test_a_comparison_does_not_go_on_to_a_distance_matrix():
    runs = [stepper.record("kmeans"), stepper.record("dbscan")]
    with pytest.raises(InputError, match="distance matrix"):
        lesson_of("compare").run(stepper.load(DISTANCES), {"runs": runs})


def test_the_command_refuses_a_distance_matrix_in_its_own_terms(saved, command):
    source = saved("\n".join(",".join(map(str, row)) for row in DISTANCES))
    status, _, err = command("run kmeans --data", source)
    assert (status, "--set metric=euclidean" in err) == (1, True)
    assert command("run kmeans --set metric=euclidean --data", source)[0] == 0


def test_ones_own_generator_gets_no_check_and_keeps_its_metric():
    trace = stepper.record(mine, DISTANCES, metric="precomputed")
    assert (trace[-1]["metric"], trace.data.metric) == ("precomputed", None)


@pytest.mark.parametrize("metric", ["precomputed", "manhattan", "", 2, len, np.eye(2)])
def test_other_metrics_are_not_supported(metric):
    with pytest.raises(InputError, match="is not supported"):
        stepper.record("dbscan", metric=metric)
