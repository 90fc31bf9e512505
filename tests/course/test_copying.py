import shutil

from stepper import course
from stepper.cli import main

FIRST = course.notebooks()[0]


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
