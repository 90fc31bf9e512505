"""One frame drawn and encoded, against a new figure and `savefig`."""

import io
from collections.abc import Callable
from functools import partial

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import stepper
from benchmarks.peer import usual_plot
from benchmarks.report import heading, median_ms, row
from stepper.draw.layout import screen
from stepper.export.reel import Reel
from stepper.lessons import lesson_of
from stepper.text import Words

RUNS = {"kmeans": "blobs", "dbscan": "moons"}
SCENES = [
    *((lesson, shape, {}) for lesson, shape in RUNS.items()),
    *((lesson, shape, {}) for lesson in ("kde", "level-sets") for shape in ("bimodal", "blobs")),
    ("level-sets", "blobs", {"graph": "pairs"}),
    *(
        (lesson, "blobs", {})
        for lesson in ("valley", "silhouette", "dbs", "mean-shift", "hierarchical")
    ),
    ("gmm", "stretched", {}),
]
PLAYER_SIZE = (940, 380)  # the room that the player's pictures and code take on the page


def usual_frame(trace: stepper.Trace, step: int, density: int) -> None:
    figure = Figure(np.divide(PLAYER_SIZE, 100), dpi=100 * density)
    usual_plot(figure, trace, step)
    figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")  # as the inline backend does


def full_redraw(trace: stepper.Trace) -> Callable[[int], None]:
    """Kept artists, all drawn again, and not even encoded."""
    canvas = FigureCanvasAgg(Figure(np.divide(PLAYER_SIZE, 100), dpi=100))
    update = usual_plot(canvas.figure, trace, 0)

    def redraw(step: int) -> None:
        update(step)
        canvas.draw()

    return redraw


def run(seed: int) -> None:
    heading("One frame, drawn and encoded")
    for n, density, target, scenes in [
        (500, 1, 10, SCENES),
        (500, 2, None, SCENES[:2]),
        (20_000, 1, 5, [scene for scene in SCENES if not scene[2]]),
    ]:
        for lesson, shape, params in scenes:
            rows = min(n, lesson_of(lesson).max_rows)
            trace = stepper.record(lesson, stepper.load(shape, n=rows, seed=seed), **params)
            steps = np.random.default_rng(seed).integers(len(trace), size=40).tolist()
            reel = Reel(trace, Words("en"))
            animator = reel.lesson.animator(reel.narrator, screen(density))
            ours = median_ms(partial(reel.frame, animator, step) for step in steps)
            usual = full_redraw(trace) if n > 500 else partial(usual_frame, trace, density=density)
            peer = median_ms(partial(usual, step) for step in steps[:15])
            name = " ".join([lesson, *params.values()])
            row(
                f"{name}, {shape}, {rows:,} points, {density}× screen",
                ours,
                peer,
                target,
            )
