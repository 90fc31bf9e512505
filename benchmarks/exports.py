"""Exports at 1280 × 720, against a plain `FuncAnimation` through Matplotlib's own writers."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import imageio_ffmpeg
import matplotlib as mpl
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure

import stepper
from benchmarks.peer import usual_plot
from benchmarks.report import heading, median_ms, row
from stepper.draw.animator import Animator
from stepper.lessons import lesson_of
from stepper.text import Words

FPS = 4
TARGETS = {".gif": (10, 1), ".mp4": (6, None), ".html": (5, 5)}  # times faster, and times smaller
LONG_RUN = """
import stepper, sys
from benchmarks.report import peak_megabytes
trace = stepper.record("dbscan", stepper.load("moons", n=2000))
stepper.save(trace, sys.argv[1], steps=range(int(sys.argv[2])), progress=lambda *_: None)
print(round(peak_megabytes()))
"""


def usual_export(trace: stepper.Trace, path: Path, frames: int) -> None:
    """A scatter, a curve, the pseudocode and two changing lines of text."""
    narrator, figure = (
        lesson_of(trace.algorithm).narrator(trace, Words("en")),
        Figure((12.8, 7.2), 100),
    )
    update_plot = usual_plot(figure, trace, 0)
    figure.axes[0].set_position((0.06, 0.22, 0.52, 0.68))
    figure.axes[1].set_position((0.65, 0.22, 0.32, 0.22))
    for i, line in enumerate(narrator.caption(len(trace) - 1).pseudocode):
        figure.text(0.62, 0.88 - 0.045 * i, f"{i + 1}  {line}", size=13)
    narration = figure.text(0.03, 0.08, "", size=15)

    def update(frame: int) -> None:
        step = frame * len(trace) // frames
        update_plot(step)
        narration.set_text(narrator.caption(step).narration[:110])

    animation = FuncAnimation(figure, update, frames, interval=1000 / FPS)
    if path.suffix == ".html":
        path.write_text(animation.to_jshtml(), "utf-8")
    else:
        animation.save(path, writer="pillow" if path.suffix == ".gif" else "ffmpeg", fps=FPS)


def _count_frames(trace: stepper.Trace, suffix: str, options: dict[str, Any]) -> int:
    """How many we draw, so that the peer draws as many."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(Animator, "pixels", autospec=True, side_effect=Animator.pixels) as drawn,
    ):
        stepper.save(trace, Path(folder, f"count{suffix}"), progress=lambda *_: None, **options)
    return sum(call.args[0] is drawn.call_args_list[0].args[0] for call in drawn.call_args_list)


def run(seed: int) -> None:
    mpl.rcParams.update(
        {"animation.ffmpeg_path": imageio_ffmpeg.get_ffmpeg_exe(), "animation.embed_limit": 500}
    )
    sizes, plain = [], {"seconds_per_step": 1 / FPS, "smooth": False, "thin": False}
    runs = [
        ("dbscan", stepper.record("dbscan", stepper.load("moons", n=200, seed=seed)), plain),
        (
            "kmeans",
            stepper.record("kmeans", stepper.load("uniform", seed=seed), k=5, seed=0),
            plain,
        ),
        ("kmeans on defaults", stepper.record("kmeans", stepper.load("blobs", seed=seed)), {}),
    ]
    heading("Export")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, (faster, smaller) in TARGETS.items():
            ours, theirs = Path(folder, f"ours{suffix}"), Path(folder, f"theirs{suffix}")
            for lesson, trace, options in runs:
                frames = _count_frames(trace, suffix, options)
                name = f"{suffix}, {lesson}, {len(trace)} steps in {frames} frames"
                save = partial(stepper.save, trace, ours, progress=lambda *_: None, **options)
                row(
                    name,
                    median_ms([save] * 3),
                    median_ms([partial(usual_export, trace, theirs, frames)]),
                    faster,
                )
                sizes.append(
                    (name, ours.stat().st_size / 1000, theirs.stat().st_size / 1000, smaller)
                )
        heading("File size", "kB", "smaller")
        for size in sizes:
            row(*size)
        print("\n| Peak memory, MB | 200 frames | 2,000 frames |\n|---|--:|--:|")
        for suffix in TARGETS:
            command = [sys.executable, "-c", LONG_RUN, Path(folder, f"long{suffix}")]
            peaks = [
                subprocess.check_output([*command, n], text=True).strip() for n in ("200", "2000")
            ]
            print(f"| {suffix} | {' | '.join(peaks)} |")
