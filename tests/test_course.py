import shutil
from pathlib import Path

import nbformat
import pytest

from stepper import course
from stepper.cli import main

FIRST = Path("01-kmeans.ipynb")


def test_a_changed_notebook_is_never_overwritten_and_an_untouched_one_is_updated(
    tmp_path, monkeypatch
):
    package, folder = shutil.copytree(course.NOTEBOOKS, tmp_path / "package"), tmp_path / "내 폴더"
    monkeypatch.setattr(course, "NOTEBOOKS", package)
    assert course.copy_course(folder) == []
    (folder / FIRST).write_text("my answers")
    (folder / "03-dbscan.ipynb").unlink()
    for name in course.notebooks():
        (package / name).write_text("second edition")
    assert course.copy_course(folder) == course.copy_course(folder) == [FIRST]
    assert (folder / FIRST).read_text() == "my answers"
    assert {(folder / name).read_text() for name in course.notebooks()[1:]} == {"second edition"}


def test_a_file_that_was_there_first_is_kept(tmp_path):
    (tmp_path / FIRST).write_text("mine")
    assert course.copy_course(tmp_path) == [FIRST]


def test_an_unusable_folder_gets_one_plain_message(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lab", "--folder", str(tmp_path / "file")]) == 1
    assert capsys.readouterr().err.startswith("Cannot put the notebooks in")


@pytest.mark.parametrize("name", course.notebooks(), ids=str)
def test_a_saved_notebook_reads_well_with_no_kernel(name):
    path = course.NOTEBOOKS / name
    notebook, text = nbformat.read(path, 4), path.read_text("utf-8")
    nbformat.validate(notebook)
    players = [
        cell
        for cell in notebook.cells
        if cell.cell_type == "code" and "stepper.play(" in cell.source
    ]
    assert players
    assert all("image/png" in cell.outputs[-1].data for cell in players)
    assert "jupyter.widget" not in text
    assert str(Path.home() / "x")[:-1] not in text.replace("\\\\", "\\")
    assert len(text) < 1_000_000


@pytest.mark.parametrize(
    "name", [name for name in course.notebooks() if name.parent == Path()], ids=str
)
def test_the_korean_notebook_has_the_same_code(name):
    def code(path):
        cells = nbformat.read(path, 4).cells
        return [c.source.replace(', lang="ko"', "") if c.cell_type == "code" else "" for c in cells]

    squeeze = lambda sources: ["".join(source.split()) for source in sources]  # noqa: E731
    assert squeeze(code(course.NOTEBOOKS / "ko" / name)) == squeeze(code(course.NOTEBOOKS / name))
