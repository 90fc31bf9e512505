"""No file is lost to an export, and files that belong together change together."""

import errno
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader

import stepper
from stepper.cli import main
from stepper.draw.animator import Animator
from stepper.export import album
from stepper.export.files import drafts_of
from stepper.export.seals import COMMENTS, is_sealed, sealed
from tests.helpers import rectangle_run
from tests.test_formats import ffmpeg

TABLE = "x,y\n0,0\n0,1\n4,0\n4,1\n9,9\n9,7\n"
# A command, what makes it write other content, and a file that it writes without being told to.
EXPORTS = [
    ("worksheet valley -o quiz.pdf", "--seed 1", "quiz-key.pdf"),
    ("export valley --steps 0:3 --size 320x180 -o run.png", "--lang ko", "run-1.png"),
    ("export valley --steps 0:2 -o run.SVG", "--lang ko", "run-1.SVG"),
    ("export --course --no-smooth --size 320x180 -o .", "--lang ko", "index.html"),
    ("export --course --no-smooth --size 320x180 -o .", "--lang ko", "01-kmeans.mp4"),
]
each_export = pytest.mark.parametrize(("line", "other", "unnamed"), EXPORTS)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(album, "_runs", lambda: [("kmeans", rectangle_run([(0, 0), (4, 0)]))])


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def is_refused(line, said, capsys, monkeypatch):
    """With one message, before any drawing, and with no change to any file."""
    before = contents()
    capsys.readouterr()
    with monkeypatch.context() as patch:
        patch.delattr(Animator, "__init__")
        status = main(line.split())
    error = capsys.readouterr().err.removeprefix("The header is row 1.\n")  # a note on TABLE
    return (status, said in error, error.count("\n"), contents()) == (1, True, 1, before)


def lock(name, monkeypatch):
    """As Windows does to a file that is open."""
    replace = os.replace

    def guarded(source, target):
        if name in (Path(source).name, Path(target).name):
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", guarded)


@each_export
def test_someone_elses_file_is_kept(line, other, unnamed, capsys, monkeypatch):
    Path(unnamed).write_text("mine")
    assert is_refused(line, unnamed, capsys, monkeypatch)


@each_export
def test_our_own_is_replaced_until_it_is_edited(line, other, unnamed, capsys, monkeypatch):
    assert main(line.split()) == 0
    first = contents()
    assert main(f"{line} {other}".split()) == 0
    assert contents().keys() == first.keys()
    assert all(content != first[name] for name, content in contents().items())
    Path(unnamed).write_bytes(contents()[unnamed] + b"\n% my note\n")
    assert is_refused(line, unnamed, capsys, monkeypatch)


@each_export
@pytest.mark.parametrize("is_first_time", [False, True])
def test_all_change_or_none(line, other, unnamed, is_first_time, capsys, monkeypatch):
    assert is_first_time or main(line.split()) == 0
    before = contents()
    lock(unnamed, monkeypatch)
    assert main(f"{line} {other}".split()) == 1
    assert re.match(f"“{unnamed}” .*: Access is denied", capsys.readouterr().err)
    assert contents() == before


def test_python_gets_the_real_files_name_too(monkeypatch):
    lock("quiz-key.pdf", monkeypatch)
    with pytest.raises(PermissionError) as caught:
        stepper.worksheet(stepper.record("valley"), "quiz.pdf")
    assert (caught.value.filename, ".part" in str(caught.value)) == ("quiz-key.pdf", False)


@pytest.mark.parametrize("swaps", range(1, 4))
def test_an_interruption_among_the_swaps_is_undone(swaps, monkeypatch):
    paths, replace, calls = [Path(name) for name in "abc"], os.replace, iter(range(1, 9))
    paths[0].write_text("old a"), paths[2].write_text("old c")

    def interrupted(source, target):
        replace(source, target)
        if next(calls) == swaps:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt), drafts_of(paths) as drafts:
        for draft in drafts:
            draft.write_text("new")
    assert contents() == {"a": b"old a", "c": b"old c"}


def test_a_file_saved_during_the_drawing_is_kept():
    def progress(done, total, notice):
        Path("run-1.png").write_text("mine")

    with pytest.raises(ValueError, match=r"run-1\.png"):
        stepper.save(stepper.record("valley"), "run.png", steps=[0, 1], progress=progress)
    assert contents() == {"run-1.png": b"mine"}


def test_a_picture_that_the_user_named_is_theirs(capsys, monkeypatch):
    for _ in range(2):
        assert main(["export", "valley", "-o", "run-1.png"]) == 0
    assert is_refused(EXPORTS[1][0], "run-1.png", capsys, monkeypatch)


def test_folders_and_links_in_the_way_are_all_named(capsys, monkeypatch):
    Path("run-0.png").mkdir()
    Path("run-2.png").symlink_to("nowhere")
    assert is_refused(EXPORTS[1][0], "run-0.png and run-2.png", capsys, monkeypatch)


def test_a_course_that_fails_leaves_no_folders(capsys, monkeypatch):
    assert is_refused("export --course --size 1x1 -o a/b/c", "size must be", capsys, monkeypatch)
    assert list(Path().iterdir()) == []
    Path("a").write_text("a file")
    assert is_refused("export --course -o a/b", "“a” could not be written", capsys, monkeypatch)


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("data.md", "data.md"),
        ("data.md", "sub/../data.md"),
        ("~/data.md", "data.md"),
        ("data.md", "~/data.md"),
        ("soft.csv", "data.md"),
        ("data.md", "here/data.md"),
        ("data.md", "hard.md"),
    ],
)
def test_a_runs_input_is_never_replaced(source, output, tmp_path, capsys, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("data.md").write_text(TABLE)
    Path("sub").mkdir()
    Path("soft.csv").symlink_to("data.md")
    Path("here").symlink_to(".")
    Path("hard.md").hardlink_to("data.md")
    line = f"export kmeans --data {source} -o {output}"
    assert is_refused(line, "this run’s data", capsys, monkeypatch)
    run = stepper.record("kmeans", stepper.load(stepper.load(Path(source)), standardise=True))
    copy = stepper.record("kmeans", run.data.X)
    for trace in (run, stepper.compare(copy, run)):
        with pytest.raises(ValueError, match="this run’s data"):
            stepper.save(trace, output)
    assert Path("data.md").read_text() == TABLE


def test_nor_does_a_worksheet_replace_it():
    Path("data.pdf").write_text(TABLE)
    with pytest.raises(ValueError, match="this run’s data"):
        stepper.worksheet(
            [stepper.record("valley"), stepper.record("kmeans", "data.pdf")], "data.pdf"
        )
    assert contents() == {"data.pdf": TABLE.encode()}


def as_read(path):
    match path.suffix:
        case ".png" | ".gif":
            with Image.open(path) as image:
                image.verify()
            with Image.open(path) as image:
                return [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(image)]
        case ".mp4":
            return ffmpeg(path, "-xerror").stdout
        case ".pdf":
            return [page.extract_text() for page in PdfReader(path, strict=True).pages]
        case ".svg":
            return ElementTree.tostring(ElementTree.parse(path).getroot())
    return re.sub(r"<!--[^>]*-->\n$", "", path.read_text("utf-8"))


@pytest.mark.parametrize("suffix", COMMENTS)
def test_a_seal_changes_nothing_for_a_reader_and_any_edit_breaks_it(suffix):
    path = stepper.save(stepper.record("valley"), f"a{suffix}", steps=0, size=(320, 180))
    plain, content = as_read(path), sealed(path.read_bytes(), suffix)
    assert not is_sealed(path)
    path.write_bytes(content)
    assert (is_sealed(path), as_read(path)) == (True, plain)
    places = np.random.default_rng(0).integers(len(content), size=20).tolist()
    for place in [0, *places, *range(len(content) - 150, len(content))]:
        edited = bytearray(content)
        edited[place] ^= 1
        for changed in (edited, content[:place]):
            path.write_bytes(changed)
            assert not is_sealed(path)


def test_the_input_is_known_from_another_folder_and_after_choosing_classes(monkeypatch):
    Path("data.md").write_text(TABLE)
    Path("sub").mkdir()
    data = stepper.load("data.md")
    runs = [stepper.record("kmeans", d) for d in (data, stepper.load(data, classes="y"))]
    monkeypatch.chdir("sub")
    for run in runs:
        with pytest.raises(ValueError, match="this run’s data"):
            stepper.save(run, "../data.md")
