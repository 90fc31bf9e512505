import re

import pytest
from PIL import Image

import stepper
from stepper.cli import main
from stepper.export import album
from stepper.lessons import LESSONS
from stepper.text import LANGUAGES, Message, Words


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
    folder = tmp_path / "a/b/c"
    assert main(["export", "--course", "--size", "320x180", "-o", str(folder)]) == 0
    links = re.findall(r'(?:href|src)="(.*?)"', (folder / "index.html").read_text("utf-8"))
    assert {*links, "index.html"} == {path.name for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run k-means", "Did you mean “kmeans”"),
        ("run dbscan --set epsilon=1", "Did you mean “eps”"),
        ("run kmeans --set 3", "as in k=3"),
        ("run kmeans --set k=0 --lang ko", "1 이상의 정수"),
        ("export kmeans -o a.avi", "End its name with"),
        ("export -o a.gif", "either a lesson or --course"),
        ("run compare", "There is no lesson"),
        ("run kmeans --set k={[1]:2}", "must be a whole number"),
        ("export kmeans --why 300 -o a.png", "at most 299"),
    ],
)
def test_bad_input_is_one_plain_message(line, message, capsys):
    assert main(line.split()) == 1
    printed = capsys.readouterr()
    assert message in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_run_cut_short_gets_a_plain_message_from_every_command(lesson, lang, tmp_path, capsys):
    reason = Message("cap.steps", steps=2).say(Words(lang))
    for command, name, status in [
        ("run", "", 1),
        ("worksheet", "a.pdf", 1),
        ("export", "a.png", 0),
    ]:
        output = ["-o", str(tmp_path / name)] if name else []
        assert main([command, lesson, "--set", "max_steps=2", "--lang", lang, *output]) == status
        printed = capsys.readouterr()
        assert (reason in printed.err, printed.err.count("\n")) == (True, 1)
        assert printed.out == ("" if status else f"{tmp_path / name}\n")
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_a_still_takes_why_and_question(tmp_path):
    trace, ours, theirs = stepper.record("valley"), tmp_path / "a.png", tmp_path / "b.png"
    [step] = trace.where("ends").tolist()
    for name, value in [("why", 4), ("question", "answer")]:
        assert main([*f"export valley --steps {step} --{name} {value} -o".split(), str(ours)]) == 0
        stepper.save(trace, theirs, steps=step, **{name: value})
        assert ours.read_bytes() == theirs.read_bytes()
