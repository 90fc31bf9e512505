import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import stepper
from stepper.cli import main

ROOT = Path(__file__).parents[1]


def test_the_page_on_adding_a_lesson_adds_one(tmp_path):
    shutil.copytree(Path(stepper.__file__).parent, tmp_path / "stepper")
    page = (ROOT / "docs/new-lesson.md").read_text("utf-8")
    for name, code in re.findall(r"in `(\S+)`.*?```\w+\n(.*?)```", page, re.DOTALL):
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(code)
    subprocess.run([sys.executable, "try_it.py"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "farthest.gif") as gif:
        assert gif.n_frames == 4


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == []


PAGES = [ROOT / "README.md", *sorted(set(ROOT.glob("docs/*.md")) - {ROOT / "docs/new-lesson.md"})]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for code in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    for command in re.findall(
        r"`stepper ((?:list|run|export|worksheet) [a-z][^`]*--data[^`]*)`", text
    ):
        assert main(command.split()) == 0
    assert ("stepper" in names) == ("```python" in text)
