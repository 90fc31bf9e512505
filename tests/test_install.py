"""What a student gets from the wheel, in a folder and a locale that we did not choose."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import pytest

from stepper.course import notebooks
from stepper.text import Words

ROOT = Path(__file__).parents[1]
STRAY = ["mine.csv", "notebooks/kmeans.mp4", "notebooks/.ipynb_checkpoints/a-checkpoint.ipynb"]
# Windows has no such locale, but there the default encoding is not UTF-8 to begin with.
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
COMMAND = """
import sys, warnings
from pathlib import Path
warnings.filterwarnings("error", category=EncodingWarning, module="stepper")
import stepper.cli
assert Path(stepper.__file__).parents[1].samefile(sys.argv[1]), stepper.__file__
sys.exit(any(stepper.cli.main(line.split()) for line in sys.argv[2:]))
"""


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {p.relative_to(folder).as_posix() for p in found if "__pycache__" not in p.parts}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The wheel and the sdist of a checkout in which somebody has worked through the course."""
    pytest.importorskip("hatchling")
    checkout = tmp_path_factory.mktemp("checkout")
    for name in ("stepper", "notebooks"):
        shutil.copytree(ROOT / name, checkout / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    for name in STRAY:
        (checkout / name).parent.mkdir(exist_ok=True)
        (checkout / name).touch()
    subprocess.run([sys.executable, "-m", "hatchling", "build"], cwd=checkout, check=True)
    return next(checkout.glob("dist/*.whl")), next(checkout.glob("dist/*.tar.gz"))


@pytest.fixture
def folder(tmp_path):
    if sys.getfilesystemencoding() != "utf-8":
        pytest.skip("this process cannot name a folder in Hangul")
    (folder := tmp_path / "군집 수업").mkdir()
    return folder


def run_from(site, folder, *lines, **env):
    """Run these commands with the package that is in `site`, and return what they print."""
    env = os.environ | {"PYTHONPATH": str(site), "PYTHONIOENCODING": ""} | env
    arguments = [sys.executable, "-X", "warn_default_encoding", "-c", COMMAND, site, *lines]
    done = subprocess.run(arguments, cwd=folder, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode(errors="replace")


def test_the_wheel_and_the_sdist_hold_the_package_and_nothing_stray(built):
    with zipfile.ZipFile(built[0]) as wheel, tarfile.open(built[1]) as sdist:
        in_wheel = {name for name in wheel.namelist() if ".dist-info/" not in name}
        in_sdist = {name.partition("/")[2] for name in sdist.getnames()}
    package = {f"stepper/{name}" for name in files_in(ROOT / "stepper")}
    course = {f"notebooks/{name.as_posix()}" for name in notebooks()}
    extension = files_in(ROOT / "stepper/assets/labextensions")
    shared = {name for name in in_wheel if ".data/data/share/jupyter/labextensions/" in name}
    assert {name.partition("/labextensions/")[2] for name in shared} == extension
    assert in_wheel - shared == package | {f"stepper/{name}" for name in course}
    assert in_sdist >= package | course
    assert in_sdist.isdisjoint(STRAY)


def test_the_wheel_alone_copies_the_course_and_exports(built, folder):
    with zipfile.ZipFile(built[0]) as wheel:
        wheel.extractall(site := folder / "site")
    export = "export kmeans --data iris --lang ko --steps 0:2 --size 640x360 -o "
    run_from(site, folder, "notebooks --folder 강의", export + "그림.html", export + "그림.pdf")
    assert files_in(folder / "강의") > {name.as_posix() for name in notebooks()}
    page = (folder / "그림.html").read_text("utf-8")
    assert "stepper-scrubber" in page
    assert Words("ko")("kmeans.name") in page
    assert b"Pretendard" in (folder / "그림.pdf").read_bytes()


def test_korean_needs_no_utf8_locale(folder):
    table = "키,몸무게,나이,반\n1,2,3,가\n2,3,3,가\n9,9,1,나\n8,9,2,나\n5,1,7,다\n4,4,4,다\n"
    (folder / "학생.csv").write_text(table, "utf-8")
    data = "--data 학생.csv --columns 키,몸무게,나이 --classes 반 --lang ko"
    exports = [
        f"export kmeans {data} --view 키,나이 --steps 0 --size 640x360 -o 그림{suffix}"
        for suffix in (".html", ".md", ".svg")
    ]
    printed = run_from(ROOT, folder, "list --lang ko", *exports, **ASCII_LOCALE)
    assert files_in(folder) == {"학생.csv", "그림.html", "그림.md", "그림.svg"}
    assert re.search("[가-힣]", (folder / "그림.md").read_text("utf-8"))
    if os.name == "posix":
        assert Words("ko")("dbs.name") in printed
        assert "그림.svg" in printed


def test_the_first_record_of_every_lesson_loads_no_matplotlib_or_widgets():
    code = """
import sys, stepper
from stepper.lessons import LESSONS
for lesson in LESSONS:
    stepper.record(lesson)
    loaded = {"matplotlib", "ipywidgets", "anywidget", "IPython"} & set(sys.modules)
    assert not loaded, (lesson, loaded)
"""
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


def test_conda_is_asked_for_the_same_versions_as_pip():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    asked = re.findall(r"- (\S+>=\S+)", (ROOT / "environment.yml").read_text("utf-8"))
    wanted = [f"python{project['requires-python']}", *project["dependencies"]]
    assert sorted(name.replace("-base", "") for name in asked) == sorted(wanted)
