"""What holds for every notebook."""

import ast
import re
import shutil
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbmake.nb_run import NotebookRun

import stepper
from stepper.course import NOTEBOOKS, notebooks

every_notebook = pytest.mark.parametrize("name", notebooks(), ids=str)
every_pair = pytest.mark.parametrize("name", sorted({n.name for n in notebooks()}))
SPEAKERS = {"play", "compare", "figure", "save", "check", "worksheet", "profile"}
SPEAKERS |= {"choose_k", "spread_of_starts", "stability", "gallery"}


def cells(name, kind=None):
    return [c for c in nbformat.read(NOTEBOOKS / name, 4).cells if kind in (None, c.cell_type)]


def calls(code):
    return [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]


def without_language(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            node.keywords = [keyword for keyword in node.keywords if keyword.arg != "lang"]
    return ast.dump(tree)


def fenced(cell):
    return re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)


@every_notebook
def test_it_runs_from_top_to_bottom(name, tmp_path):
    """On a copy, since one writes files. Unlike nbclient, nbmake sees errors in callbacks."""
    copy = Path(shutil.copy(NOTEBOOKS / name, tmp_path))
    error = NotebookRun(copy, default_timeout=300).execute().error
    assert error is None, error.trace


@every_notebook
def test_it_reads_well_with_no_kernel(name):
    text = (NOTEBOOKS / name).read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    code = cells(name, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    for cell in code:
        if re.search(r"^stepper\.(play|compare)\(", cell.source, re.MULTILINE):
            assert "image/png" in cell.outputs[-1].data
    assert "jupyter.widget" not in text
    assert not re.search(r'[\s"\'(](/(tmp|home|work|root|Users)/|[A-Z]:\\\\Users)', text)
    assert len(text.encode()) < 1_000_000


@every_pair
def test_both_languages_have_the_same_cells_code_and_figures(name):
    for english, korean in zip(cells(name), cells(Path("ko", name)), strict=True):
        assert english.cell_type == korean.cell_type
        is_code = english.cell_type == "code"
        ours, theirs = ([c.source] if is_code else fenced(c) for c in (english, korean))
        assert list(map(without_language, ours)) == list(map(without_language, theirs))
        if not is_code:
            figures = [set(re.findall(r"\d+\.\d+|\d+%", c.source)) for c in (english, korean)]
            assert figures[0] == figures[1], english.source
            assert re.search("[가-힣]", korean.source), english.source


@every_pair
def test_the_korean_notebook_asks_for_korean(name):
    for cell in cells(Path("ko", name), "code"):
        for call in calls(cell.source):
            if ast.unparse(call.func).removeprefix("stepper.") in SPEAKERS:
                assert "lang='ko'" in map(ast.unparse, call.keywords), cell.source


@every_notebook
def test_links_lead_somewhere(name):
    prose = "".join(cell.source for cell in cells(name, "markdown"))
    links = re.findall(r"\]\(([\w./-]+\.ipynb)", prose)
    assert [link for link in links if not (NOTEBOOKS / name.parent / link).exists()] == []


@every_notebook
def test_each_stub_fails_and_its_folded_solution_passes(name):
    everything = cells(name)
    imports = [
        node
        for node in ast.parse(cells(name, "code")[0].source).body
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    for stub, folded in pairwise(everything):
        if stub.cell_type != "code" or "stepper.check(" not in stub.source:
            continue
        *definitions, check = ast.parse(stub.source).body
        names = {"stepper": stepper}
        exec(ast.unparse(ast.Module([*imports, *definitions], [])), names)
        assert not eval(ast.unparse(check), names)
        assert folded.source.startswith("<details>")
        exec(fenced(folded)[0], names)
        verdict = eval(ast.unparse(check), names)
        assert verdict, verdict.message
