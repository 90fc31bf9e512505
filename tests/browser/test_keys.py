"""Keys, focus and slips of the hand, in real JupyterLab."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import stepper
from stepper.quiz import questions
from tests.browser.test_lab import drag, expect_step, on_screen, open_player, type_into
from tests.browser.test_quiz import CALL, expect_asking, expect_marked, run
from tests.helpers import narration, narrator
from tests.test_quiz import scene_of

CONTROLS = ".stepper-box :is(button, select, input, .stepper-player):visible:not(:disabled)"
HANGUL = dict(zip("abcdnq", "ㅁㅠㅊㅇㅜㅂ", strict=True))


def has_focus(page):
    return page.evaluate("Boolean(document.activeElement.closest('.stepper-box'))")


def sources(page):
    return page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells.map(c => c.source)")


def press_in_korean(page, letter):
    """As an input method does: a key with no name, and then its letter wherever text can go."""
    tools = page.context.new_cdp_session(page)
    key = {"key": "Process", "code": f"Key{letter.upper()}", "windowsVirtualKeyCode": 229}
    tools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})
    tools.send("Input.insertText", {"text": HANGUL[letter]})
    tools.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
    tools.detach()


def test_no_plain_key_edits_the_notebook_from_any_control(lab, page):
    open_player(lab, page, '"kmeans"', "1", "2")
    page.click(".stepper-press-draw")
    page.click(".stepper-press-code")
    expect(page.locator(".stepper-listing")).to_be_visible()
    before, controls = sources(page), page.locator(CONTROLS).element_handles()
    for control in [*controls, page.locator(".stepper-box"), page.locator(".stepper-listing pre")]:
        control.focus()
        for key in ["a", "b", "d", "d", "x", "m", "Shift+M", "j", "v"]:
            page.keyboard.press(key)
        assert has_focus(page)
        control.evaluate("box => box.type === 'text' && (box.value = box.defaultValue)")
    page.locator(".stepper-scrubber").click()
    page.keyboard.type("bdd")
    page.wait_for_timeout(1200)  # JupyterLab waits a second for the rest of a chord
    assert (sources(page), len(controls) > 25) == (before, True)


@pytest.mark.parametrize("control", [".stepper-plot", ".stepper-set-k input", ".stepper-next"])
def test_save_run_and_escape_are_the_notebooks(lab, page, control):
    lab.open(page, "import stepper\nstepper.play('kmeans')", "print('ran')")
    page.locator("[data-step]").wait_for()
    page.locator(control).click(position={"x": 8, "y": 8})
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator(".jp-Cell")).to_have_count(3)
    page.locator(control).click(position={"x": 8, "y": 8})
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-InputPrompt").first).to_have_text("[3]:")
    page.wait_for_function("document.activeElement.closest('.jp-Cell')")


@pytest.mark.parametrize("is_korean", [False, True])
def test_the_quiz_can_be_taken_from_each_control(lab, page, is_korean):
    player = open_player(lab, page, CALL)
    choice, place, *_ = questions(scene_of(run()))
    before, controls = sources(page), page.locator(CONTROLS).element_handles()
    for control in controls:

        def press(key, control=control):
            control.focus()
            press_in_korean(page, key) if is_korean and key in HANGUL else page.keyboard.press(key)
            assert has_focus(page)

        press("q")
        press("n")
        expect_asking(player, choice)
        press("abcd"[choice.answer])
        expect_marked(player, choice, "right", "1/1")
        press("ArrowRight")
        press("n")
        expect_asking(player, place)
        aim = player.locator(".stepper-aim").get_attribute("style")
        press("ArrowDown")
        expect(player.locator(".stepper-aim")).not_to_have_attribute("style", aim)
        press("Enter")
        expect(player.locator(".stepper-quiz")).to_contain_text("/2")
        press("q")
    expect(page.locator(".stepper-press-undo")).to_be_disabled()
    assert (sources(page), page.input_value(".stepper-set-k input")) == (before, "3")


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_buttons_pressed_by_key_leave_the_keys_working(lab, page, key):
    player = open_player(lab, page, CALL)
    choice, place, *_ = questions(scene_of(run()))
    for button in (".stepper-quiz", ".stepper-jump"):
        player.locator(f"{button}:visible").press(key)
    expect_asking(player, choice)
    player.locator(".stepper-options button").nth(choice.answer).press(key)
    expect_marked(player, choice, "right", "1/1")
    player.locator(".stepper-onward").press(key)
    expect(player.locator(".stepper-question")).to_be_hidden()
    page.keyboard.press("n")
    expect_asking(player, place)
    page.keyboard.press(key)
    expect(player.locator(".stepper-quiz")).to_contain_text("/2")
    type_into(page, "k", 2)
    page.locator(".stepper-press-undo:enabled").press(key)
    expect(page.locator(".stepper-press-undo")).to_be_disabled()
    assert has_focus(page)


def test_no_peeking_and_a_double_click_shows_the_answer(lab, page):
    player = open_player(lab, page, f"{CALL}, quiz=True")
    first = questions(scene_of(run()))[0]
    for _ in range(2):
        page.keyboard.press("End")
        expect_asking(player, first)
    expect(player.locator(".stepper-why")).to_contain_text("Answer this question to go on")
    player.locator(".stepper-scrubber").fill(str(len(run()) - 1))
    expect_step(player, first.step)
    player.locator(".stepper-onward").dblclick(delay=150)
    expect_marked(player, first, "", "0/1")


def test_with_the_quiz_on_a_drag_moves_or_says_why_not(lab, page):
    trace, player = stepper.record("valley"), open_player(lab, page, '"valley", quiz=True')
    expect(player).to_have_attribute("data-quiz", "ask")
    drag(page, *on_screen(player, trace, trace.data.X[[trace.params["j"], 250]]))
    expect(player.locator(".stepper-why")).to_contain_text("Nothing can be dragged while")

    trace = stepper.record("hierarchical")
    player = open_player(lab, page, '"hierarchical", quiz=True, step=-1')
    scene, box = scene_of(trace), player.locator(".stepper-charts").bounding_box()
    scene.begin(scene.phase(trace[-1]))
    name, [grip] = scene.handles(trace[-1])
    places = scene.panels[name].to_page([grip, (grip[0], scene.tree.cut_height(2))]) - (0, 380)
    drag(page, *(places * box["width"] / 380 + (box["x"], box["y"])))
    cut = stepper.record("hierarchical", k=2)
    expect(player.locator(".stepper-narration")).to_have_text(narration(cut, -1))


def test_a_click_near_a_centroid_asks_why_and_a_drag_can_be_undone(lab, page):
    trace = stepper.record("kmeans", seed=0)
    player = open_player(lab, page, '"kmeans", seed=0, step=-1')
    places = on_screen(player, trace, trace.data.X)
    centroid = on_screen(player, trace, trace[-1]["centroids"][0])
    for point in (np.abs(np.linalg.norm(places - centroid, axis=1) - 12).argmin(), 151):
        page.mouse.click(*places[point])
        expect(player.locator(".stepper-why")).to_have_text(narrator(trace).why(trace[-1], point))
    expect(page.locator(".stepper-press-undo")).to_be_disabled()
    drag(page, centroid, centroid + 60)
    start = page.locator(".stepper-set-init select")
    for key, value in [
        ("", "given"),
        ("z", "k-means++"),
        ("Shift+Z", "given"),
        ("Control+z", "k-means++"),
    ]:
        key and page.keyboard.press(key)
        expect(start).to_have_value(value)


def test_slips_in_typing_get_a_message_and_no_tooltip_is_null(lab, page):
    player = open_player(lab, page, '"kmeans"')
    for _ in range(2):
        page.locator(".stepper-set-k input").clear()
        page.keyboard.type("2.5\n")
        expect(page.locator(".stepper-set-k input")).to_have_value("3")
        expect(page.locator(".stepper-problem")).to_contain_text("1 or more, not 2.5")
    player.locator(".stepper-point").fill("999")
    expect(player.locator(".stepper-why")).to_contain_text("numbered from 0 to 299")
    assert "1 step/s" in player.locator(".stepper-speed option").all_inner_texts()
    expect(page.locator(".stepper-box :is([title=null], [title=undefined])")).to_have_count(0)


def test_an_exported_still_is_the_picture_on_screen(lab, page, tmp_path):
    player, trace = open_player(lab, page, CALL), run()
    page.select_option(".stepper-set-format select", ".png")

    def assert_exports(**on_screen):
        before = player.locator(".stepper-download").text_content()
        page.click(".stepper-export")
        expect(player.locator(".stepper-download")).not_to_have_text(before)
        with page.expect_download() as download:
            player.locator(".stepper-download").click()
        step = int(player.get_attribute("data-step"))
        expected = stepper.save(trace, tmp_path / "expected.png", steps=step, **on_screen)
        ours = Image.open(io.BytesIO(download.value.path().read_bytes()))
        np.testing.assert_array_equal(ours, Image.open(io.BytesIO(expected.read_bytes())))
        return step

    player.locator(".stepper-play").click()
    page.wait_for_function("document.querySelector('.stepper-player').dataset.step > 1")
    assert assert_exports() > 1
    player.locator(".stepper-point").fill("7")
    assert_exports(why=7)
    page.keyboard.type("qn")
    expect(player).to_have_attribute("data-quiz", "ask")
    assert_exports(question="ask")


def test_an_error_in_drawing_a_frame_shows_in_the_player(lab, page):
    broken = (
        "import stepper\nfrom stepper.draw.animator import Animator\ndraw = Animator.pixels\n"
        "Animator.pixels = lambda self, step, *more: draw(self, step * step // (step - 1), *more)\n"
        "stepper.play('kmeans', step=0)"
    )
    lab.open(page, broken)
    expect(page.locator(".stepper-problem")).to_contain_text("went wrong: ZeroDivisionError")
    page.wait_for_timeout(1500)
    assert len(page.errors) == 1  # it is logged once, and not asked for again
    page.errors.clear()
