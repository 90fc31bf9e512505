"""Uploading and drawing in real JupyterLab."""

from functools import partial

import numpy as np
import openpyxl
from playwright.sync_api import expect

import stepper
from tests.browser.test_lab import drag, open_player, run_cell
from tests.helpers import narration

PICKER = ".stepper-table-tools input[type=file]"


def test_upload_choose_columns_and_standardise(lab, page, tmp_path):
    path, odd = tmp_path / "설문.csv", "<b>$x$"
    rows = np.random.default_rng(0).normal((40, 5e4, 2), (10, 2e4, 1), (60, 3)).round(1)
    lines = [f"나이;소득;{odd}", *(";".join(map(str, row)).replace(".", ",") for row in rows)]
    path.write_bytes("\r\n".join([*lines, "1;2;?"]).encode("cp949"))
    player = open_player(lab, page, '"kmeans", step=-1')
    with page.expect_file_chooser() as chooser:
        page.click(".stepper-upload")
    chooser.value.set_files(path)
    expect(player.locator(".stepper-notes")).to_contain_text("1 row with a missing value: 62")
    expect(page.get_by_role("note")).to_contain_text("“소득” makes up")
    page.get_by_role("radio", name=f"{odd}: Unused").click()
    expect(player.locator(".stepper-notes")).not_to_contain_text("missing value")
    expect(page.locator(".stepper-grid s:not(:empty)").first).to_have_text(odd)
    page.get_by_role("checkbox", name="Standardise").check()
    expected = stepper.record("kmeans", stepper.load(path, ["나이", "소득"], standardise=True))
    expect(player.locator(".stepper-narration")).to_have_text(narration(expected, -1))
    expect(page.get_by_role("note")).to_have_count(0)


def test_the_table_changes_its_sheet_header_and_roles_by_click_and_by_key(lab, page, tmp_path):
    book = openpyxl.Workbook()
    pupils = [[f"p{i}", 50 + i * 7 % 40, 90 - i * i % 30, i % 2] for i in range(4)]
    total = ["Total", *np.sum([row[1:] for row in pupils], axis=0).tolist()]
    for sheet, rows in [(book.active, pupils * 3), (book.create_sheet("2025"), [*pupils, total])]:
        for row in [["Marks"], ["pupil", "maths", "art", "room"], *rows]:
            sheet.append(row)
    book.save(tmp_path / "marks.xlsx")
    report = "data = player.data\nprint(len(data), *data.columns, *data.classes)"
    open_player(lab, page, '"kmeans", k=2', report)
    page.set_input_files(PICKER, tmp_path / "marks.xlsx")
    struck, radio = page.locator(".stepper-grid s:not(:empty)"), partial(page.get_by_role, "radio")
    radio(name="2025").click()
    expect(struck).to_have_text(["Marks", *map(str, total)])
    radio(name="Header: row 3").click()
    expect(radio(name="p0: Name")).to_be_checked()
    radio(name="Header: row 2").click()
    radio(name="room: Measurement").focus()
    for role in ("Name", "Class"):
        notes = page.inner_text(".stepper-notes")
        page.keyboard.press("ArrowDown")
        expect(page.locator(".stepper-notes")).not_to_have_text(notes)
        page.wait_for_timeout(300)
        expect(radio(name=f"room: {role}")).to_be_focused()
    expect(page.locator(".stepper-set-view")).to_be_hidden()
    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("4 maths art 0 1 0 1")


def test_a_file_larger_than_one_message_arrives_whole_and_a_huge_one_is_refused(
    lab, page, tmp_path
):
    X = np.random.default_rng(0).normal(size=(4000, 120))
    np.savetxt(tmp_path / "wide.csv", X, delimiter=",")
    assert (tmp_path / "wide.csv").stat().st_size > 11e6
    open_player(lab, page, '"kmeans", k=1', "print(player.data.X.sum())")
    page.set_input_files(PICKER, tmp_path / "wide.csv")
    expect(page.get_by_role("radio", name=": Measurement", checked=True)).to_have_count(120)
    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(str(X.sum()))
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(101 * 10**6)
    page.set_input_files(PICKER, tmp_path / "huge.csv")
    expect(page.locator(".stepper-problem")).to_contain_text("over the limit of 100 MB")


def test_click_spray_erase_undo_and_save(lab, page):
    player = open_player(lab, page, '"dbscan"', "print(len(player.data), 'rows')")
    count = page.locator(".stepper-tool-hint")
    page.click(".stepper-press-draw")
    page.click(".stepper-press-clear")
    expect(player.locator(".stepper-narration")).to_contain_text("The sheet is empty")
    box = player.locator(".stepper-plot").bounding_box()
    corner = np.array([box["x"], box["y"]])
    for x in (120, 160, 200):
        page.mouse.click(*np.add(corner, (x, 80)))
    expect(count).to_contain_text("3 points")
    drag(page, np.add(corner, (120, 220)), np.add(corner, (420, 220)))
    expect(player.locator(".stepper-narration")).to_contain_text("DBSCAN found")
    page.click(".stepper-press-erase")
    expect(count).to_contain_text("Drag over")
    page.wait_for_timeout(500)
    drawn = int(count.inner_text().split()[0])
    assert 90 < drawn < 120
    drag(page, np.add(corner, (100, 80)), np.add(corner, (170, 80)))
    expect(count).to_contain_text(f"{drawn - 2} points")
    page.click(".stepper-press-undo")
    expect(count).to_contain_text(f"{drawn} points")
    page.click(".stepper-press-save")
    with page.expect_download() as download:
        player.locator(".stepper-download").click()
    assert len(stepper.load(download.value.path())) == drawn
    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(f"{drawn} rows")
