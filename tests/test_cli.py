import re

import pytest
from PIL import Image

import stepper
from stepper.cli import main
from stepper.export import album
from stepper.lessons import LESSONS


def test_list(capsys):
    assert main(["list"]) == 0
    assert re.search(r"dbscan +DBSCAN: eps, min_samples", capsys.readouterr().out)


def test_run_prints_labels_by_the_files_rows(tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text("=1+1,b\n0,0\n0,1\nNA,3\n9,9\n")
    assert (
        main(["run", "dbscan", "--data", str(path), "--set", "eps=1.5", "--set", "min_samples=2"])
        == 0
    )
    printed = capsys.readouterr()
    assert printed.out == "row,label\n2,0\n3,0\n5,-1\n"
    assert "missing value: 4" in printed.err


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_runs_and_prints_only_numbers(lesson, capsys):
    assert main(["run", lesson, "--data", "iris"]) == 0
    _, *rows = capsys.readouterr().out.splitlines()
    assert all(re.fullmatch(r"[-\d.e,]+", row) for row in rows)
    assert len(rows) == (1 if lesson == "valley" else 150)


def test_export(tmp_path):
    options = (
        "--data iris --set init=points --steps 0:3 --size 400x300 --no-smooth --view pca --lang ko"
    )
    assert main(["export", "kmeans", *options.split(), "-o", str(tmp_path / "a.gif")]) == 0
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.size, gif.n_frames) == ((400, 300), 3)


def test_the_course_exports_with_an_index(tmp_path, monkeypatch):
    runs = dict(album._runs())
    assert {run.algorithm for run in runs.values()} == set(LESSONS)
    assert list(runs) == list(stepper.text.Words("ko").raw("album.runs"))
    monkeypatch.setattr(album, "_runs", lambda: [("valley", runs["valley"])])
    assert main(["export", "--course", "--size", "320x180", "-o", str(tmp_path / "all")]) == 0
    links = re.findall(r'(?:href|src)="(.*?)"', (tmp_path / "all/index.html").read_text("utf-8"))
    assert {*links, "index.html"} == {path.name for path in (tmp_path / "all").iterdir()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run k-means", "Did you mean “kmeans”"),
        ("run dbscan --set epsilon=1", "Did you mean “eps”"),
        ("run kmeans --set 3", "as in k=3"),
        ("run kmeans --set k=0 --lang ko", "1 이상의 정수"),
        ("export kmeans -o a.avi", "End its name with"),
        ("export -o a.gif", "either a lesson or --course"),
        ("export --course -o no/such/folder", "could not be written"),
    ],
)
def test_bad_input_is_one_plain_message(line, message, capsys):
    assert main(line.split()) == 1
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)
