import re
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image

import stepper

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
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == []
