"""Saving, reloading, restarting and running again, in `stepper lab`."""

import base64

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import stepper
from tests.browser.lab import command, running_lab
from tests.browser.test_class_period import expect_picture_of
from tests.browser.test_lab import open_player, run_cell, type_into
from tests.browser.test_own_data import PICKER

LIVE, STILL = ".stepper-player[data-step]", ".stepper-still"
NOTEBOOK = "jupyterapp.shell.currentWidget"


def save(page):
    """Once the page has put the player's latest still into the notebook."""
    page.wait_for_timeout(2500)
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")


def player_cells(lab, path):
    cells = nbformat.read(lab.folder / path, 4).cells
    return [i for i, cell in enumerate(cells) if "<Player of" in str(cell.get("outputs"))]


def scrolled_to(page, index):
    page.evaluate(f"i => {NOTEBOOK}.content.scrollToItem(i, 'start')", index)
    return page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')


def draw_a_point(page):
    page.click(".stepper-press-draw")
    expect(page.locator(".stepper-tool-hint")).to_be_visible()
    page.locator(".stepper-plot").click(position={"x": 90, "y": 60})
    expect(page.locator(".stepper-tool-hint")).to_contain_text("301")


def restart(page):
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")


def test_a_fully_run_notebook_reopens_in_a_new_server_as_stills_that_wake(page, tmp_path):
    path = "01-kmeans.ipynb"
    with running_lab(tmp_path) as first:
        first.visit(page, path)
        cells = player_cells(first, path)
        command(page, "notebook:run-all-cells")
        scrolled_to(page, cells[0]).locator(LIVE).focus()
        save(page)
        page.goto("about:blank")
    assert "widget-view" in (first.folder / path).read_text("utf-8")
    with running_lab(tmp_path) as second:
        second.visit(page, path)
        for index in cells:
            cell = scrolled_to(page, index)
            expect(cell.locator(STILL)).to_contain_text("This is a still picture")
            assert cell.locator("img").last.evaluate("image => image.naturalWidth") == 960
            expect(page.get_by_text("model not found")).to_have_count(0)
        cell = scrolled_to(page, cells[1])
        cell.get_by_role("button", name="Run them now").press("Enter")
        cell.locator(LIVE).press("ArrowRight")
        expect(scrolled_to(page, cells[-1]).locator(STILL)).to_be_visible()
        page.goto("about:blank")
    assert len(cells) >= 7


def test_a_partly_run_notebook_is_live_after_a_reload_and_keeps_its_drawing(page, tmp_path):
    path = "ko/10-playground.ipynb"
    with running_lab(tmp_path) as first:
        first.visit(page, path)
        index = player_cells(first, path)[0]
        expect(scrolled_to(page, index).locator(STILL)).to_contain_text("정지된 그림")
        run_cell(page, index)
        scrolled_to(page, index).locator(LIVE).wait_for()
        draw_a_point(page)
        save(page)
        told = page.inner_text(".stepper-narration")
        page.reload()
        page.locator(".jp-Cell").first.wait_for()
        expect(scrolled_to(page, index).locator(".stepper-narration")).to_have_text(told)
        expect(page.locator(".stepper-tool-hint")).to_contain_text("301")
        page.goto("about:blank")
    with running_lab(tmp_path) as second:
        second.visit(page, path)
        scrolled_to(page, index).get_by_role("button", name="여기까지 실행").click()
        expect(page.locator(".stepper-set-data select")).to_have_value("drawn")
        page.click(".stepper-press-draw")
        expect(page.locator(".stepper-tool-hint")).to_contain_text("301")
        page.goto("about:blank")


def test_a_restart_turns_the_player_into_the_still_of_its_last_run(lab, page):
    player = open_player(lab, page, '"dbscan", step=-1')
    type_into(page, "eps", 0.3)
    page.wait_for_timeout(2500)
    restart(page)
    still = stepper.play("dbscan", eps=0.3, step=-1)._repr_mimebundle_()["image/png"]
    expect(page.locator(f"{STILL} img")).to_have_attribute(
        "src", f"data:image/png;base64,{base64.b64encode(still).decode()}"
    )
    assert page.evaluate("document.activeElement.matches('.jp-Cell')")
    page.keyboard.press("Control+Enter")
    expect_picture_of(player, stepper.record("dbscan"), -1)


def test_a_player_that_was_saved_by_the_first_release_or_in_a_box_is_a_still_too(lab, page):
    bundle = stepper.play("kmeans")._repr_mimebundle_()
    del bundle["application/vnd.stepper.still+json"]
    bundle["image/png"] = base64.b64encode(bundle["image/png"]).decode()
    saved = nbformat.v4.new_code_cell(outputs=[nbformat.v4.new_output("display_data", bundle)])
    boxed = "import ipywidgets, stepper\nipywidgets.VBox([stepper.play('dbscan').widget])"
    notebook = nbformat.v4.new_notebook(cells=[saved, nbformat.v4.new_code_cell(boxed)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / "old.ipynb")
    lab.visit(page, "old.ipynb")
    expect(page.locator(f"{STILL} img")).to_have_count(1)
    run_cell(page, 1)
    page.locator(LIVE).wait_for()
    restart(page)
    expect(page.locator(STILL)).to_have_count(2)


@pytest.mark.parametrize("own", ["drawn", "uploaded"])
def test_the_students_data_survives_a_reload_and_a_rerun(lab, page, tmp_path, own):
    report = "print(len(player.data), player.trace.algorithm)"
    open_player(lab, page, '"kmeans"', report)
    if own == "drawn":
        draw_a_point(page)
    else:
        np.savetxt(tmp_path / "mine.csv", np.random.default_rng(0).normal(size=(301, 2)))
        page.set_input_files(PICKER, tmp_path / "mine.csv")
    menu = page.locator(".stepper-set-data select")
    expect(menu).to_have_value(own)
    page.locator(LIVE).focus()
    save(page)
    page.reload()
    expect(menu).to_have_value(own)
    for call, chosen, printed in [
        ("'dbscan'", own, "301 dbscan"),
        ("'dbscan', 'moons'", "moons", "300 dbscan"),  # the cell now asks for other data
    ]:
        source = f"import stepper\nplayer = stepper.play({call})\nplayer"
        page.evaluate(f"s => {NOTEBOOK}.content.widgets[0].model.sharedModel.setSource(s)", source)
        command(page, "notebook:run-all-cells")
        expect(page.locator(".jp-OutputArea-output").last).to_have_text(printed)
        expect(menu).to_have_value(chosen)
    expect(menu.locator(f"option[value={own}]")).to_have_count(1)


def stored(page):
    return page.evaluate(f"{NOTEBOOK}.content.widgets[0].model.getMetadata('stepper')")


def test_a_drawing_that_is_inherited_or_in_a_box_is_stored_too(lab, page):
    lab.open(page, "import ipywidgets, stepper\nipywidgets.VBox([stepper.play('kmeans').widget])")
    draw_a_point(page)
    run = page.locator(LIVE).get_attribute("data-run")
    page.wait_for_timeout(2000)
    page.evaluate(f"{NOTEBOOK}.content.widgets[0].model.deleteMetadata('stepper')")  # as if unsaved
    run_cell(page, 0)
    expect(page.locator(LIVE)).not_to_have_attribute("data-run", run)
    expect(page.locator(".stepper-set-data select")).to_have_value("drawn")
    page.wait_for_function(f"{NOTEBOOK}.content.widgets[0].model.getMetadata('stepper')")
    assert len(stored(page)["0"]["drawings"]["drawn"]["points"]) == 301


def test_waking_resets_no_live_player_stops_at_an_error_and_hands_on_the_keys(lab, page):
    page.set_viewport_size({"width": 1366, "height": 2000})
    cells = ["import stepper\nstepper.play('kmeans')", "typo = 1", "stepper.play('dbscan')"]
    lab.open(page, *cells)
    expect(page.locator(LIVE)).to_have_count(2)
    restart(page)
    expect(page.locator(STILL)).to_have_count(2)
    wake = page.get_by_role("button", name="Run them now")
    wake.first.click()
    type_into(page, "k", 5)
    for source, stills in [("typo", 1), ("typo = 1", 0)]:
        page.evaluate(f"s => {NOTEBOOK}.content.widgets[1].model.sharedModel.setSource(s)", source)
        wake.click()
        expect(page.get_by_text("is not defined")).to_have_count(stills)
        expect(page.locator(STILL)).to_have_count(stills)
    expect(page.locator(".stepper-set-k input")).to_have_value("5")
    second = page.locator(LIVE).nth(1)
    expect(second).to_be_focused()
    run = second.get_attribute("data-run")
    page.keyboard.press("Control+Enter")
    expect(second).not_to_have_attribute("data-run", run)
    expect(second).to_be_focused()
    page.errors[:] = [error for error in page.errors if "name 'typo' is not defined" not in error]


def test_the_quiz_goes_on_after_a_reload_and_after_a_control_is_set_back(lab, page):
    player = open_player(lab, page, '"valley"')
    page.keyboard.press("q")
    expect(player).to_have_attribute("data-quiz", "ask")
    page.keyboard.press("a")
    first = page.input_value(".stepper-set-j input")
    type_into(page, "j", 150)
    expect(player).to_have_attribute("data-quiz", "ask")
    type_into(page, "j", first)
    expect(player).to_have_attribute("data-quiz", "answer")
    save(page)
    page.reload()
    expect(player.locator(".stepper-verdict")).to_contain_text("Right")
    expect(player.locator(".stepper-quiz")).to_have_text("Quiz 1/1")
