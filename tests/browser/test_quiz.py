"""The quiz in real JupyterLab, and in the exported page."""

import numpy as np
import pytest
from playwright.sync_api import expect

import stepper
from stepper.quiz import questions
from tests.browser.test_lab import expect_step, on_screen, open_player, picture, type_into
from tests.helpers import narration
from tests.test_quiz import scene_of

CALL = '"kmeans", stepper.load("blobs", n=40), init="points", seed=3'


def run():
    return stepper.record("kmeans", stepper.load("blobs", n=40), init="points", seed=3)


@pytest.fixture(params=["notebook", "offline"])
def quiz(request):
    if request.param == "offline":
        page, player = request.getfixturevalue("offline")(run())
    else:
        page = request.getfixturevalue("page")
        player = open_player(request.getfixturevalue("lab"), page, CALL)
    player.locator(".stepper-quiz").click()
    return page, player, questions(scene_of(run()))


def expect_asking(player, question):
    expect(player).to_have_attribute("data-quiz", "ask")
    expect(player.locator(".stepper-prompt")).to_have_text(question.prompt)
    expect(player.locator(".stepper-code")).to_be_hidden()
    assert question.explanation not in player.inner_text()


def expect_marked(player, question, verdict, score):
    expect(player.locator(".stepper-narration")).to_have_text(question.explanation)
    expect(player.locator(".stepper-verdict")).to_have_attribute("data-verdict", verdict)
    expect(player.locator(".stepper-quiz")).to_have_text(f"Quiz {score}")


def test_a_whole_quiz_by_keyboard(quiz):
    page, player, asked = quiz
    assert {bool(question.options) for question in asked} == {True, False}
    for count, question in enumerate(asked, 1):
        page.keyboard.press("n")
        expect_asking(player, question)
        before = picture(player)
        if question.options:
            page.keyboard.press("ArrowRight")  # it does not slip past
            page.keyboard.press("abcd"[question.answer])
        else:
            start, end = scene_of(run()).plot.to_page(question.move[:2])
            for presses, keys in zip((end - start) / 4, ["Left Right", "Up Down"], strict=True):
                for _ in range(abs(round(presses))):
                    page.keyboard.press(f"Arrow{keys.split()[int(presses > 0)]}")
            page.keyboard.press("Enter")
        expect_marked(player, question, "right", f"{count}/{count}")
        assert picture(player) != before
        page.keyboard.press("ArrowRight")
        expect(player.locator(".stepper-narration")).to_have_text(narration(run(), question.step))
    expect(player.locator(".stepper-why")).to_contain_text(f"{count} right out of {count}")


def test_play_stops_at_each_question_and_clicks_are_marked(quiz):
    page, player, (choice, place, third, *_) = quiz
    player.locator(".stepper-speed").select_option("60")
    player.locator(".stepper-granularity").select_option("iteration")
    player.locator(".stepper-play").click()
    expect_asking(player, choice)
    player.locator(".stepper-options button").nth(int(choice.answer == 0)).click()
    expect_marked(player, choice, "wrong", "0/1")
    expect(player.locator(".stepper-options [data-verdict=right]")).to_contain_text(
        choice.options[choice.answer]
    )
    page.keyboard.press("Space")
    expect_asking(player, place)
    page.mouse.click(*np.add(on_screen(player, run(), place.move.end), 4))
    expect_marked(player, place, "right", "1/2")
    page.keyboard.press("Space")
    expect_asking(player, third)
    player.locator(".stepper-onward").click()
    expect_marked(player, third, "", "1/3")
    page.keyboard.press("q")
    expect(player.locator(".stepper-narration")).to_have_text(narration(run(), third.step))


def test_the_score_lasts_through_another_language_and_another_run(lab, page):
    player = open_player(lab, page, '"valley", quiz=True')
    [question] = questions(scene_of(stepper.record("valley")))
    expect_asking(player, question)
    page.keyboard.press("a")
    page.select_option(".stepper-set-lang select", label="한국어")
    expect(player.locator(".stepper-verdict")).to_have_text("✓ 정답입니다")
    type_into(page, "j", 150)
    [question] = questions(
        scene_of(stepper.record("valley", i=question.about["pair"][0], j=150), "ko")
    )
    expect_asking(player, question)
    expect_step(player, 0)
    expect(player.locator(".stepper-quiz")).to_have_text("퀴즈 1/1")
