"""The exported page, with the network off."""

import base64
import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import stepper
from stepper.draw.layout import screen
from stepper.lessons import lesson_of
from tests.browser.test_lab import expect_step, picture
from tests.helpers import ODD, narration, narrator, odd_run


def assert_shows(player, trace, step, lang):
    expect_step(player, step)
    expect(player.locator(".stepper-narration")).to_have_text(narration(trace, step, lang))
    seen = Image.open(io.BytesIO(base64.b64decode(picture(player).split(",")[1])))
    drawn = lesson_of(trace.algorithm).animator(narrator(trace, lang), screen(1)).pixels(step)
    assert np.abs(np.asarray(seen).astype(int) - drawn[:380]).max() < 70


def test_any_step_shows_its_own_picture_in_either_language(offline):
    trace = stepper.record("dbscan", "moons")
    page, player = offline(trace)
    for lang, steps in [("en", [200, 59, 60, 61, len(trace) - 1]), ("ko", [7, 130, 0])]:
        page.select_option("#language", index=int(lang == "ko"))
        for step in steps:
            player.locator(".stepper-scrubber").fill(str(step))
            assert_shows(player, trace, step, lang)


def test_it_plays_to_the_end_and_takes_keys(offline):
    trace = stepper.record("kmeans")
    page, player = offline(trace, lang="ko", seconds_per_step=0.15)
    expect_step(player, 0)
    page.keyboard.press("ArrowRight")
    assert_shows(player, trace, 1, "ko")
    page.keyboard.press("Space")
    assert_shows(player, trace, len(trace) - 1, "ko")


def test_it_fits_a_phone_and_users_text_stays_text(offline):
    page, player = offline(odd_run())
    page.set_viewport_size({"width": 375, "height": 700})
    expect(player.locator(".stepper-title")).to_have_text(f"odd: {ODD}")
    assert page.title() == f"odd: {ODD}"
    player.locator(".stepper-next").tap()
    expect_step(player, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_keys_step_after_a_change_of_language_and_a_click_on_the_margin(offline):
    page, player = offline(stepper.record("kmeans"))
    page.focus("#language")
    page.keyboard.press("ArrowDown")
    expect(player).to_have_attribute("lang", "ko")
    page.keyboard.press("ArrowRight")
    expect_step(player, 1)
    page.mouse.click(3, 300)
    page.keyboard.press("ArrowRight")
    expect_step(player, 2)
    expect(player).to_have_attribute("lang", "ko")


def test_its_quiz_offers_no_settings(offline):
    page, player = offline(stepper.record("valley"))
    page.keyboard.press("q")
    expect(player).to_have_attribute("data-quiz", "ask")
    page.keyboard.press("a")
    expect(player.locator(".stepper-why")).to_have_text(re.compile(r"last question\.\s*$"))
