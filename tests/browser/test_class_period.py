"""What a player goes through in a class, in real JupyterLab. `--shake 60` is the full length."""

import base64
import io
import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import stepper
from stepper.draw.layout import screen
from stepper.lessons import LESSONS, lesson_of
from tests.browser.lab import command, delay_messages, running_lab
from tests.browser.test_lab import expect_step, open_player, picture, run_cell, type_into
from tests.helpers import narration, narrator

ONE_PLAYER = 12 * 600 * 580  # pixels: its canvases, and the ten frames that it keeps decoded
CENSUS = """
import gc, sys
from ipywidgets.widgets.widget import _instances
gc.collect()
kinds = [type(thing).__name__ for thing in gc.get_objects()]
print(len(_instances), "widgets", kinds.count("Picture"), "figures", kinds.count("Trace"), "traces")
print("matplotlib.pyplot" in sys.modules)
"""


def census(page, cell):
    run_cell(page, cell)
    output = page.locator(".jp-Cell").nth(cell).locator(".jp-OutputArea-output")
    expect(output).to_contain_text("traces")
    return output.text_content()


def pictures_held(page):
    """Pixels in canvases and bitmaps that survive a collection.

    The page's heap is no measure: JupyterLab keeps the empty shell of every closed ipywidget.
    """
    tools, pixels = page.context.new_cdp_session(page), 0
    for kind in ("HTMLCanvasElement", "ImageBitmap"):
        prototype = tools.send("Runtime.evaluate", {"expression": f"{kind}.prototype"})["result"]
        found = tools.send("Runtime.queryObjects", {"prototypeObjectId": prototype["objectId"]})
        total = "function () { return this.reduce((sum, o) => sum + o.width * o.height, 0) }"
        call = {"objectId": found["objects"]["objectId"], "functionDeclaration": total}
        pixels += tools.send("Runtime.callFunctionOn", call)["result"]["value"]
    tools.detach()
    return pixels


def expect_picture_of(player, trace, step):
    """The words and the pixels, so that a stale picture under fresh words would be caught."""
    expect(player.locator(".stepper-narration")).to_have_text(narration(trace, step))
    expect_step(player, step % len(trace))
    seen = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture(player).split(",")[1]))))
    drawer = lesson_of(trace.algorithm).animator(narrator(trace), screen(seen.shape[1] / 560))
    assert np.abs(seen.astype(int) - drawer.pixels(step % len(trace))[: len(seen)]).max() < 70


def test_ten_players_in_one_notebook(lab, page):
    cells = [f"import stepper\nstepper.play({lesson!r})" for lesson in LESSONS]
    lab.open(page, *cells)
    for cell, lesson in [*enumerate(LESSONS), (0, "kmeans")]:
        page.evaluate("i => jupyterapp.shell.currentWidget.content.scrollToItem(i, 'start')", cell)
        player = page.locator(".jp-Cell", has_text=f"play('{lesson}')").locator("[data-step]")
        player.press("End")
        expect_picture_of(player, stepper.record(lesson), -1)
    assert len(LESSONS) == 10


def test_a_cell_run_100_times_leaks_nothing(lab, page):
    player = open_player(lab, page, '"kmeans"', CENSUS)

    def run_again(times):
        for _ in range(times):
            run = player.get_attribute("data-run")
            run_cell(page, 0)
            expect(player).not_to_have_attribute("data-run", run)
        return census(page, 1)

    before = run_again(10)
    assert (run_again(90), "1 figures" in before, "False" in before) == (before, True, True)
    assert 0 < pictures_held(page) < ONE_PLAYER
    expect(page.locator(".stepper-player")).to_have_count(1)


def test_a_shaken_slider_ends_on_its_last_value(lab, page, request):
    player = open_player(lab, page, '"dbscan", "moons", step=-1', CENSUS)
    type_into(page, "eps", 0.1)  # a player keeps its latest run beside its first
    page.click(".stepper-press-undo")
    page.wait_for_timeout(1500)
    before = census(page, 1)
    bar = page.locator(".stepper-slide-eps").bounding_box()
    page.locator(".stepper-slide-eps").hover()
    page.mouse.down()
    deadline, rng = time.monotonic() + request.config.getoption("shake"), np.random.default_rng(0)
    while time.monotonic() < deadline:
        page.mouse.move(bar["x"] + rng.uniform(0.1, 0.9) * bar["width"], bar["y"], steps=3)
    page.mouse.move(bar["x"] + bar["width"] + 20, bar["y"])
    page.mouse.up()
    eps = float(f"{3 * stepper.record('dbscan', 'moons').params['eps']:.3g}")
    expect(page.locator(".stepper-set-eps input")).to_have_value(str(eps))
    expect_picture_of(player, stepper.record("dbscan", "moons", eps=eps), -1)
    page.click(".stepper-press-undo")  # the whole shake is one change
    expect_picture_of(player, stepper.record("dbscan", "moons"), -1)
    assert (census(page, 1), pictures_held(page) < ONE_PLAYER) == (before, True)


def test_a_held_arrow_key_and_a_change_during_play(lab, page):
    player = open_player(lab, page, '"dbscan", "moons"')
    for _ in range(150):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    expect_picture_of(player, stepper.record("dbscan", "moons"), 150)
    player.locator(".stepper-speed").select_option("30")
    player.locator(".stepper-play").click()
    type_into(page, "eps", 0.08)
    expect_picture_of(player, stepper.record("dbscan", "moons", eps=0.08), -1)


def test_a_reloaded_page_shows_the_run_where_it_was(lab, page):
    player = open_player(lab, page, '"kmeans"')
    type_into(page, "k", 5)
    trace = stepper.record("kmeans", k=5)
    expect(player.locator(".stepper-counter")).to_contain_text(f"of {len(trace) - 1}")
    player.press("End")
    expect_picture_of(player, trace, -1)
    page.wait_for_timeout(500)
    command(page, "docmanager:save")
    page.reload()
    expect_picture_of(player, trace, -1)
    player.press("ArrowLeft")
    expect_picture_of(player, trace, -2)


def test_a_busy_kernel_catches_up(lab, page):
    busy = "import time\nend = time.time() + 5\nwhile time.time() < end:\n    pass"
    player = open_player(lab, page, '"dbscan"', busy)
    player.locator(".stepper-scrubber").fill("200")
    type_into(page, "min_samples", 9)
    params = stepper.record("dbscan").params | {"min_samples": 9}
    expect_picture_of(player, stepper.record("dbscan", **params), 200)
    expect(player.locator(".stepper-notice")).to_be_hidden()


def test_using_a_player_leaves_a_running_cells_figure_alone(lab, page):
    drawing = (
        "import time, matplotlib.pyplot as plt\nplt.figure()\nprint('drawing', flush=True)\n"
        "time.sleep(3)\nprint(plt.get_fignums(), plt.rcParams['font.family'])\nplt.close()"
    )
    lab.open(page, "import stepper\nstepper.play('dbscan')", drawing, run=False)
    run_cell(page, 0)
    page.locator("[data-step]").wait_for()
    page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("drawing")
    type_into(page, "min_samples", 9)
    expect(page.locator(".jp-OutputArea-output").last).to_have_text("drawing [1] ['sans-serif']")
    expect(page.locator(".stepper-press-undo")).to_be_enabled()


def test_on_a_slow_link_play_skips_nothing_and_pause_holds_at_once(lab, page):
    delay_messages(page, 200)
    player = open_player(lab, page, '"dbscan", "moons"')
    player.evaluate(
        """root => {
            window.seen = new Set(["0"]);
            const note = () => seen.add(root.dataset.step);
            new MutationObserver(note).observe(root, { attributes: true });
        }"""
    )
    player.locator(".stepper-speed").select_option("30")
    player.locator(".stepper-play").click()
    page.wait_for_function("seen.size > 90")
    page.keyboard.press("Space")
    step = int(player.get_attribute("data-step"))
    page.wait_for_timeout(1000)
    expect_picture_of(player, stepper.record("dbscan", "moons"), step)
    assert page.evaluate("seen.size") == step + 1


def test_notebook_7(page, tmp_path):
    with running_lab(tmp_path, is_lab=False) as notebook:
        notebook.open(page, "import stepper\nstepper.play('kmeans')", run=False)
        page.wait_for_timeout(2000)
        page.errors.clear()  # Notebook logs one of its own as it starts, before any cell has run
        command(page, "notebook:run-all-cells")
        player = page.locator(".stepper-player[data-step]")
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        player.press("End")
        type_into(page, "k", 2)
        expect_picture_of(player, stepper.record("kmeans", k=2), -1)
        page.goto("about:blank")
