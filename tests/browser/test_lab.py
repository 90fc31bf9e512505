"""The player in real JupyterLab."""

import contextlib
import re
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import stepper
from stepper.draw.layout import screen
from stepper.lessons import lesson_of
from tests.browser.lab import command
from tests.helpers import narration, narrator


def open_player(lab, page, call, *more_cells):
    lab.open(page, f"import stepper\nplayer = stepper.play({call})\nplayer", *more_cells)
    player = page.locator(".stepper-player[data-step]").first
    player.focus()
    return player


def expect_step(player, step):
    expect(player).to_have_attribute("data-step", str(step))
    expect(player).to_have_attribute("data-gliding", "false")


def picture(player):
    return player.locator(".stepper-plot").evaluate("canvas => canvas.toDataURL()")


def on_screen(player, trace, xy):
    """Where a place in the data is in the browser's window."""
    scene = lesson_of(trace.algorithm).animator(narrator(trace), screen(1)).scene
    box = player.locator(".stepper-plot").bounding_box()
    return scene.plot.to_page(xy) * box["width"] / screen(1).plot.width + (box["x"], box["y"])


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=25)
    page.mouse.up()


def type_into(page, name, value):
    page.fill(f".stepper-set-{name} input", str(value))
    page.keyboard.press("Enter")


def run_cell(page, index):
    page.evaluate("i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index)
    command(page, "notebook:run-cell")


def test_the_server_keeps_its_token_and_stays_on_this_machine(lab):
    assert lab.info["hostname"] == "localhost"
    with pytest.raises(HTTPError, match="403") as refusal:
        urlopen(f"{lab.url}api/contents")
    refusal.value.close()


def test_keys_buttons_scrubber_and_granularity(lab, page):
    trace, player = stepper.record("kmeans"), open_player(lab, page, '"kmeans"')
    page.wait_for_timeout(1000)
    expect_step(player, 0)  # it never plays by itself
    first = picture(player)
    for key, step in [
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("ArrowLeft", 1),
        ("End", len(trace) - 1),
    ]:
        page.keyboard.press(key)
        expect_step(player, step)
        expect(player.locator(".stepper-narration[aria-live]")).to_have_text(narration(trace, step))
        assert picture(player) != first
    page.keyboard.press("Home")
    expect_step(player, 0)
    assert picture(player) == first
    page.keyboard.press("b")  # JupyterLab's key for a new cell
    expect(page.locator(".jp-Cell")).to_have_count(1)

    for name, step in [
        ("last", len(trace) - 1),
        ("back", len(trace) - 2),
        ("first", 0),
        ("next", 1),
    ]:
        player.locator(f".stepper-{name}").click()
        expect_step(player, step)
    bar = player.locator(".stepper-scrubber").bounding_box()
    page.mouse.move(bar["x"] + 5, bar["y"] + bar["height"] / 2)
    page.mouse.down()
    page.mouse.move(bar["x"] + bar["width"] / 2, bar["y"], steps=10)
    page.mouse.up()
    expect_step(player, (len(trace) - 1) // 2)

    player.locator(".stepper-granularity").select_option("iteration")
    player.focus()
    for step in trace.where("move"):
        page.keyboard.press("ArrowRight")
        expect_step(player, step)
    expect(player.locator(".stepper-pseudocode .stepper-lit")).to_contain_text("move each centroid")
    player.locator(".stepper-tab-source").click()
    lit = player.locator(".stepper-source .stepper-lit").last
    expect(lit).to_contain_text('yield Step("move"')
    expect(lit).to_be_in_viewport()


def test_play_shows_every_step_with_no_blank_frame_and_no_jump(lab, page):
    player = open_player(lab, page, '"dbscan", stepper.load("moons", n=100)')
    length = len(stepper.record("dbscan", stepper.load("moons", n=100)))
    player.locator(".stepper-speed").select_option("30")
    player.evaluate(
        """root => {
            const canvas = root.querySelector("canvas");
            window.seen = { steps: new Set(), boxes: new Set(), blank: 0 };
            (function watch() {
                seen.steps.add(root.dataset.step);
                seen.boxes.add(JSON.stringify(root.getBoundingClientRect()));
                const alpha = canvas.getContext("2d").getImageData(9, 9, 1, 1).data[3];
                seen.blank += !canvas.isConnected || !alpha;
                requestAnimationFrame(watch);
            })();
            const note = () => seen.steps.add(root.dataset.step);
            new MutationObserver(note).observe(root, { attributes: true });
        }"""
    )
    player.focus()
    page.keyboard.press("Space")
    expect_step(player, length - 1)
    expect(player).to_have_attribute("data-playing", "false")
    assert page.evaluate("[seen.steps.size, seen.boxes.size, seen.blank]") == [length, 1, 0]


def test_pause_holds_at_once_when_frames_are_slow(lab, page):
    slow = (
        "import time\nfrom stepper.draw.animator import Animator\ndraw = Animator.pixels\n"
        "Animator.pixels = lambda *args: time.sleep(0.15) or draw(*args)"
    )
    player = open_player(lab, page, '"dbscan"', slow)
    player.locator(".stepper-speed").select_option("60")
    player.locator(".stepper-play").click()
    page.wait_for_function("document.querySelector('.stepper-player').dataset.step > 12")
    page.keyboard.press("Space")
    step = player.get_attribute("data-step")
    page.wait_for_timeout(1500)
    assert player.get_attribute("data-step") == step


def test_parameters_bad_values_and_language(lab, page):
    player = open_player(lab, page, '"dbscan", "moons"')
    trace, words = stepper.record("dbscan", "moons"), player.locator(".stepper-narration")
    page.keyboard.press("End")
    expect_step(player, len(trace) - 1)
    assert float(page.input_value(".stepper-set-eps input")) == trace.params["eps"]

    type_into(page, "eps", 0.08)
    trace = stepper.record("dbscan", "moons", eps=0.08)
    expect(words).to_have_text(narration(trace, -1))
    type_into(page, "eps", -1)
    expect(page.get_by_role("alert").filter(has_text="ε")).to_contain_text(
        "must be a number above 0"
    )
    expect(page.locator(".stepper-set-eps input")).to_have_value("0.08")
    page.select_option(".stepper-set-lang select", label="한국어")
    expect(player).to_have_attribute("lang", "ko")
    type_into(page, "eps", -1)
    expect(page.locator(".stepper-problem")).to_contain_text("0보다 큰 수")
    expect(words).to_have_text(narration(trace, -1, "ko"))
    expect(player.locator(".stepper-tab-pseudocode")).to_have_text("의사 코드")

    page.select_option(".stepper-set-data select", label="붓꽃")
    expect(words).to_have_text(narration(stepper.record("dbscan", "iris"), -1, "ko"))
    expect(page.locator(".stepper-problem")).to_be_hidden()
    page.locator(".stepper-slide-min_samples").press("ArrowRight")
    expect(page.locator(".stepper-set-min_samples input")).to_have_value("6")
    page.wait_for_function("[...document.fonts].some(font => font.family.includes('Pretendard'))")


def test_dragging_and_clicking_a_centroid_and_asking_why(lab, page):
    report = "print('start', *player.trace[0]['centroids'][1].round(1))"
    player = open_player(lab, page, '"kmeans", init="points"', report)
    trace = stepper.record("kmeans", init="points")
    page.mouse.click(*on_screen(player, trace, trace.data.X[151]))
    expect(player.locator(".stepper-why")).to_have_text(narrator(trace).why(trace[0], 151))
    page.keyboard.press("End")
    expect(player.locator(".stepper-why")).to_have_text(narrator(trace).why(trace[-1], 151))
    page.keyboard.press("Escape")
    expect(player.locator(".stepper-why")).to_contain_text("Click a point")
    page.keyboard.press("Home")
    expect_step(player, 0)

    drag(page, *on_screen(player, trace, [trace[0]["centroids"][1], (-1.5, 4)]))
    expect(player.locator(".stepper-narration")).to_contain_text("placed by hand")
    page.wait_for_timeout(1500)
    page.mouse.click(*on_screen(player, trace, (-1.5, 4)))
    expect(player.locator(".stepper-why")).to_contain_text("Now click where it should go")
    run = player.get_attribute("data-run")
    page.mouse.click(*on_screen(player, trace, (6.5, 3)))
    expect(player).not_to_have_attribute("data-run", run)
    run_cell(page, 1)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("start 6.5 3.0")


def test_a_stuck_run_is_called_so_after_a_change(lab, page):
    player = open_player(lab, page, '"kmeans", "iris", seed=1, step=-1')
    type_into(page, "seed", 0)
    told = narration(stepper.record("kmeans", "iris", seed=0), -1)
    assert "stuck" in told
    expect(player.locator(".stepper-narration")).to_have_text(told)


def test_dragging_the_level_and_a_valleys_end(lab, page):
    trace = stepper.record("level-sets", "bimodal")
    start, end = trace.where("level")[[20, 70]]
    player = open_player(lab, page, f'"level-sets", "bimodal", step={start}')
    scene = lesson_of("level-sets").animator(narrator(trace), screen(1)).scene
    drag(page, *(on_screen(player, trace, scene.handles(trace[s])[1][0]) for s in (start, end)))
    expect_step(player, end)
    expect(page.locator(".stepper-set-lam input")).to_be_hidden()

    trace, player = stepper.record("valley"), open_player(lab, page, '"valley", step=-1')
    drag(page, *on_screen(player, trace, trace.data.X[[trace.params["j"], 250]]))
    expect(player.locator(".stepper-narration")).to_have_text(
        narration(stepper.record("valley", i=trace.params["i"], j=250), -1)
    )


def test_one_player_works_in_two_cells(lab, page):
    page.set_viewport_size({"width": 1366, "height": 1500})
    first = open_player(lab, page, '"kmeans"', "player")
    second = page.locator(".stepper-player[data-step]").nth(1)
    second.press("ArrowRight")
    first.press("End")
    expect_step(second, 1)
    expect_step(first, len(stepper.record("kmeans")) - 1)
    page.locator(".stepper-set-lang select").first.select_option(label="한국어")
    for view in (first, second):
        expect(view.locator(".stepper-narration")).to_have_text(re.compile("[가-힣]"))
    expect_step(second, 1)


@pytest.mark.parametrize("page", [2], indirect=True)
def test_it_is_sharp_fits_a_laptop_and_follows_the_theme(lab, page):
    player = open_player(lab, page, '"kmeans", "wine", lang="ko"')
    plot = player.locator(".stepper-plot")
    assert plot.evaluate("c => c.width") == pytest.approx(2 * plot.bounding_box()["width"], abs=1)
    overflowing = """() => [...document.querySelectorAll(
        ".jp-WindowedPanel-outer, .jp-OutputArea-output, .stepper-controls, .stepper-player"
    )].filter(e => e.scrollWidth > e.clientWidth).map(e => e.className)"""
    assert page.evaluate(overflowing) == []
    brightness = (
        "document.querySelector('.stepper-plot').getContext('2d').getImageData(2, 2, 1, 1).data[0]"
    )
    assert page.evaluate(brightness) > 240
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_function(f"{brightness} < 40")
    expect(player.locator(".stepper-narration")).to_have_css("color", "rgb(238, 241, 246)")
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.wait_for_function(f"{brightness} > 240")


def test_a_students_generator_shows_its_cell_as_text(lab, page):
    cell = (
        "import stepper\ndef mine(X):\n    tag = '<img src=x>'\n"
        "    yield stepper.Step(tag, labels=X[:, 0] > 1)\nstepper.play(mine, 'blobs')"
    )
    lab.open(page, cell)
    player = page.locator(".stepper-player[data-step]")
    player.locator(".stepper-tab-source").click()
    expect(player.locator(".stepper-source .stepper-lit").first).to_have_text("tag = '<img src=x>'")
    expect(player.locator(".stepper-title")).to_have_text("mine: <img src=x>")


def test_export_saves_the_run_as_it_stands_and_offers_it(lab, page, tmp_path):
    player = open_player(lab, page, '"kmeans", stepper.load("blobs", n=60), init="points"')
    trace = stepper.record("kmeans", stepper.load("blobs", n=60), init="points")
    drag(page, *on_screen(player, trace, [trace[0]["centroids"][1], (0, 3)]))
    page.wait_for_timeout(1500)
    (lab.folder / "kmeans.md").write_text("mine")
    page.select_option(".stepper-set-format select", ".md")
    page.click(".stepper-export")
    with page.expect_download() as download:
        player.locator(".stepper-download").click()
    code = page.inner_text(".stepper-report pre")
    assert (download.value.suggested_filename, "init=np.array([[" in code) == ("kmeans-2.md", True)
    assert (lab.folder / "kmeans.md").read_text() == "mine"
    with contextlib.chdir(tmp_path):
        exec(code, {})
    assert download.value.path().read_bytes() == (tmp_path / "kmeans-2.md").read_bytes()


def test_shift_enter_leaves_the_picture_in_sight(lab, page):
    lab.open(page, "import stepper\nstepper.play('kmeans')", "\n" * 60, run=False)
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".stepper-player[data-step]").wait_for()
    page.wait_for_timeout(1000)
    expect(page.locator(".stepper-plot")).to_be_in_viewport(ratio=0.99)


def test_the_first_notebook_runs_and_steps(lab, page):
    lab.visit(page, "00-start-here.ipynb")
    command(page, "notebook:run-all-cells")
    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(1, 'start')")
    player = page.locator(".jp-Cell", has_text="seed=3").locator(".stepper-player[data-step]")
    player.press("ArrowRight")
    expect_step(player, 1)
