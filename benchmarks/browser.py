"""Key press to new picture in JupyterLab, against `interact` and ipympl."""

import statistics
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.frames import PLAYER_SIZE, RUNS
from benchmarks.report import heading, row
from tests.browser.lab import CHROMIUM_FLAGS, Lab, find_chromium, running_lab

PRESSES = 12

# One stopwatch for all three: from the key to the display frame after a picture is put up.
STOPWATCH = """
window.waits = []; window.pictures = [];
let pressed = null;
function pictured() {
    pictures.push(performance.now());
    const start = pressed;
    pressed = null;
    if (start) requestAnimationFrame(() => waits.push(performance.now() - start));
}
addEventListener("keydown", (event) => { pressed = event.timeStamp }, true);
const loaded = (event) => event.target.matches?.(".jp-OutputArea img") && pictured();
document.addEventListener("load", loaded, true);
const drawImage = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (!this.canvas.matches(".stepper-charts")) pictured();
};
"""
SETUP = """
import sys; sys.path.insert(0, {root!r})
import stepper
trace = stepper.record({lesson!r}, stepper.load({shape!r}, n=500, seed={seed}))
"""
PEER = f"""
import ipywidgets, matplotlib.pyplot as plt
from benchmarks.peer import usual_plot
slider = ipywidgets.IntSlider(max=len(trace) - 1)
size = {PLAYER_SIZE[0] / 100, PLAYER_SIZE[1] / 100}
"""
INTERACT = """
@ipywidgets.interact(step=slider)
def show(step):
    usual_plot(plt.figure(figsize=size), trace, step)
    plt.show()
"""
IPYMPL = """
%matplotlib widget
with plt.ioff():
    figure = plt.figure(figsize=size)
update = usual_plot(figure, trace, 0)
slider.observe(lambda change: (update(change.new), figure.canvas.draw_idle()), "value")
ipywidgets.VBox([slider, figure.canvas])
"""


def key_to_picture(page: Page, lab: Lab, cells: list[str], target: str) -> float:
    lab.stop_kernels()
    lab.open(page, *cells)
    page.locator(target).focus()
    page.wait_for_timeout(3000)
    for count in range(1, PRESSES + 1):
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"waits.length === {count}")
        page.wait_for_timeout(800)
    return float(statistics.median(page.evaluate("waits")))


def jump_to_picture(page: Page, seed: int) -> float:
    """The scrubber put down far away, so that the frame has to come from the kernel."""
    page.evaluate("waits.length = 0")
    for count, step in enumerate(np.random.default_rng(seed).permutation(range(400, 60, -45)), 1):
        page.evaluate(
            """step => {
                dispatchEvent(new KeyboardEvent("keydown"));
                const scrubber = document.querySelector(".stepper-scrubber");
                scrubber.value = step;
                scrubber.dispatchEvent(new Event("input"));
            }""",
            int(step) - 2 * count,
        )
        page.wait_for_function(f"waits.length === {count}")
        page.wait_for_timeout(800)
    return float(statistics.median(page.evaluate("waits")))


def frames_per_second(page: Page, speed: str, seconds: float) -> float:
    """From a new start, so that no frame is in the cache beforehand."""
    page.select_option(".stepper-set-lang select", label="한국어")
    page.locator(".stepper-player[lang=ko]").press("Home")
    page.select_option(".stepper-speed", speed)
    page.locator(".stepper-play").click()
    page.evaluate("pictures.length = 0")
    page.wait_for_timeout(1000 * seconds)
    times = page.evaluate("pictures")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def run(seed: int) -> None:
    heading("Key press to picture, 500 points")
    rates, root = {}, str(Path(__file__).parents[1])
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        sync_playwright() as p,
    ):
        browser = p.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        page.add_init_script(STOPWATCH)
        for lesson, shape in RUNS.items():
            setup = SETUP.format(root=root, lesson=lesson, shape=shape, seed=seed)
            peers = {
                name: key_to_picture(page, lab, [setup + PEER, cell], ".noUi-handle")
                for name, cell in [("interact", INTERACT), ("ipympl", IPYMPL)]
            }
            cells = [setup, "stepper.play(trace)"]
            ours = key_to_picture(page, lab, cells, ".stepper-player[data-step]")
            for name, peer in peers.items():
                row(f"{lesson}, next step, against {name}", ours, peer, 5)
            if lesson == "dbscan":
                jump = jump_to_picture(page, seed)
                row("dbscan, a jump past the cache, against the faster", jump, min(peers.values()))
            speed = {"kmeans": "2", "dbscan": "60"}[lesson]
            rates[f"{lesson} at {speed} steps a second"] = frames_per_second(page, speed, 6)
    print("\n| Play | Frames a second | Target |\n|---|--:|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:.1f} | 30 {'met' if rate >= 30 else 'MISSED'} |")
