"""Key press to new picture in JupyterLab, against `interact` and ipympl."""

import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.frames import PLAYER_SIZE, RUNS
from benchmarks.peer import REFITS
from benchmarks.report import heading, row
from stepper.lessons import LESSONS
from tests.browser.lab import CHROMIUM_FLAGS, Lab, delay_messages, find_chromium, running_lab

ROOT = str(Path(__file__).parents[1])
OURS = ("stepper.play(trace)", "stepper.play(trace, step=-1)")
SLIDERS = {
    "kmeans": "k",
    "dbscan": "eps",
    "mean-shift": "bandwidth",
    "hierarchical": "k",
    "gmm": "k",
}
SLIDERS |= dict.fromkeys(("kde", "level-sets", "valley"), "hmult")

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
n = min({n}, stepper.lessons.LESSONS[{lesson!r}].max_rows)
one_try = {{"seed": 0}} if stepper.lessons.LESSONS[{lesson!r}].implied else {{}}
trace = stepper.record({lesson!r}, stepper.load({shape!r}, n=n, seed={seed}), **one_try)
"""
PEER = f"""
import ipywidgets, matplotlib.pyplot as plt
from benchmarks.peer import REFITS, usual_plot
slider = ipywidgets.IntSlider(max=len(trace) - 1)
size = {PLAYER_SIZE[0] / 100, PLAYER_SIZE[1] / 100}
"""
INTERACT = """
@ipywidgets.interact(step=slider)
def show(step):
    usual_plot(plt.figure(figsize=size), trace, step)
    plt.show()
"""
REFIT = """
import types
@ipywidgets.interact(notch=ipywidgets.IntSlider(max=20))
def show(notch):
    params = dict(trace.params) | ({"k": 3 + notch} if "k" in trace.params else {})
    run = trace if "k" not in params else types.SimpleNamespace(params=params)
    refit = REFITS.get(trace.algorithm, lambda X, run: X[:, 0])
    plt.figure(figsize=size)
    plt.scatter(*trace.data.X.T, c=refit(trace.data.X, run), s=20)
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


def key_to_picture(page: Page, lab: Lab, cells: list[str], target: str, presses: int = 12) -> float:
    lab.stop_kernels()
    lab.open(page, *cells)
    page.locator(target).focus()
    page.wait_for_timeout(2000)
    for count in range(1, presses + 1):
        page.keyboard.press("ArrowRight")
        page.wait_for_function(f"waits.length === {count}", timeout=120_000)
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


def slow_link(seed: int) -> None:
    """Play with every message held for 200 ms, each way."""
    with lab_and_page() as (lab, page):
        delay_messages(page, 200)
        lab.open(
            page, SETUP.format(root=ROOT, lesson="dbscan", shape="moons", n=500, seed=seed), OURS[0]
        )
        page.locator(".stepper-player[data-step]").focus()
        page.select_option(".stepper-speed", "30")
        page.wait_for_timeout(2000)
        page.evaluate("pictures.length = 0")
        page.locator(".stepper-play").click()
        page.wait_for_timeout(8000)
        gaps = np.diff(page.evaluate("pictures"))
    print(
        f"\nWith 200 ms on each message, play at 30 steps a second shows {1000 / gaps.mean():.1f}."
    )
    print(f"The longest wait between two pictures is {gaps.max():.0f} ms.")


@contextmanager
def lab_and_page(density: int = 1) -> Iterator[tuple[Lab, Page]]:
    with (
        tempfile.TemporaryDirectory() as home,
        running_lab(Path(home)) as lab,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        page = browser.new_page(
            viewport={"width": 1366, "height": 900}, device_scale_factor=density
        )
        page.add_init_script(STOPWATCH)
        yield lab, page


def run(seed: int) -> None:
    with lab_and_page() as (lab, page):
        _steps(page, lab, seed)
        _changes(page, lab, seed)
    slow_link(seed)


def _steps(page: Page, lab: Lab, seed: int) -> None:
    heading("Key press to the next step")
    rates = {}
    for n in (500, 20_000):
        setup = partial(SETUP.format, root=ROOT, n=n, seed=seed)
        cells = [setup(lesson="dbscan", shape="moons") + PEER]
        peers = {
            name: key_to_picture(page, lab, [*cells, cell], ".noUi-handle")
            for name, cell in [("interact", INTERACT), ("ipympl", IPYMPL)]
        }
        for lesson in LESSONS:
            cells = [setup(lesson=lesson, shape=RUNS.get(lesson, "blobs")), OURS[0]]
            ours = key_to_picture(page, lab, cells, ".stepper-player[data-step]", presses=4)
            name = min(peers, key=peers.__getitem__)
            points = min(n, LESSONS[lesson].max_rows)
            row(f"{lesson}, {points:,} points, against {name}", ours, peers[name], 5)
            if lesson == "dbscan" and n == 500:
                row("dbscan, a jump past the cache", jump_to_picture(page, seed), peers[name])
            if lesson in RUNS and n == 500:
                speed = {"kmeans": "2", "dbscan": "60"}[lesson]
                rates[f"{lesson} at {speed} steps a second"] = frames_per_second(page, speed, 6)
    print("\n| Play | Frames a second | Target |\n|---|--:|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:.1f} | 30 {'met' if rate >= 30 else 'MISSED'} |")


def _changes(page: Page, lab: Lab, seed: int) -> None:
    heading("A parameter change to the new picture, against `interact`")
    for n, target in [(500, 2), (20_000, None)]:
        for lesson, slider in SLIDERS.items():
            if n > 500 and lesson not in ("kmeans", "dbscan", "gmm"):
                continue
            setup = SETUP.format(root=ROOT, lesson=lesson, shape="blobs", n=n, seed=seed)
            handle = f".stepper-slide-{slider}"
            ours = key_to_picture(page, lab, [setup, OURS[1]], handle, presses=6)
            peer = key_to_picture(page, lab, [setup + PEER, REFIT], ".noUi-handle", presses=6)
            row(
                f"{lesson}, {n:,} points" + ", no refit" * (lesson not in REFITS),
                ours,
                peer,
                target,
            )
