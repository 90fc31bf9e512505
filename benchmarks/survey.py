"""Every lesson through every interface outside the browser, to find the worst gap.

Each cell is our milliseconds, and in brackets how many times faster that is than the peer.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import imageio_ffmpeg
import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

import stepper
from benchmarks.exports import usual_export
from benchmarks.frames import usual_frame
from benchmarks.peer import REFITS, usual_plot
from benchmarks.report import median_ms, typical_ms
from stepper.draw.layout import screen
from stepper.export.plans import FORMATS
from stepper.export.reel import Reel
from stepper.lessons import LESSONS
from stepper.text import InputError, Words

STEPS = 8  # in each export that takes several
COLD_PEER = (
    "import sklearn.cluster as c, sklearn.datasets as d; c.KMeans(3).fit(d.load_iris().data)"
)
COLD_PLOT = "; import matplotlib.pyplot as p; p.scatter([1], [1]); p.savefig('peer.png')"


def run(seed: int, folder: Path | None = None) -> None:
    mpl.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    inputs = [stepper.load("unequal", n=n, seed=seed) for n in (500, 20_000)]
    files = [p for p in sorted(folder.iterdir()) if p.suffix in (".csv", ".xls")] if folder else []
    with tempfile.TemporaryDirectory() as scratch:
        for data in [*inputs, *map(stepper.load, files)]:
            _table(data, Path(scratch), seed, FORMATS if data in inputs else [".png"])
        _from_cold(Path(scratch))


def _table(data: stepper.Data, scratch: Path, seed: int, suffixes: list[str]) -> None:
    names = ["`record`", "seek", "`figure`", *suffixes]
    print(f"\n| {data.name}, {len(data):,} × {len(data.columns)} | {' | '.join(names)} |")
    print("|---" + "|--:" * len(names) + "|")
    peers: dict[str, float] = {}  # the usual picture is the same for every lesson
    for name, lesson in LESSONS.items():
        X = data.X[:: -(-len(data) // lesson.max_rows)]
        one_try = {"seed": 0} if lesson.implied else {}  # as the peer makes
        try:
            trace = stepper.record(name, X, **one_try)
        except InputError as error:
            print(f"| {name} | {error} |")
            continue
        steps = np.unique(np.linspace(0, len(trace) - 1, STEPS).astype(int)).tolist()
        jobs = _jobs(trace, steps, scratch, seed)
        refit = REFITS.get(name) if name != "mean-shift" or len(X) <= 1000 else None  # minutes
        peer = None
        with suppress(ValueError):  # scikit-learn's mixture gives up on some small, wide tables
            peer = refit and typical_ms(partial(refit, X, trace), 0.3)
        cells = [_cell(typical_ms(partial(stepper.record, name, X, **one_try), 0.3), peer)]
        for key in names[1:]:
            ours, usual, count = jobs[key]
            if usual and key not in peers:
                peers[key] = typical_ms(usual, 0.3) / count
            cells.append(_cell(typical_ms(ours, 0.3) / count, peers.get(key)))
        title = name if len(X) == len(data) else f"{name} ({len(X):,})"
        print(f"| {title} | {' | '.join(cells)} |", flush=True)


Job = Callable[[], object]


def _jobs(
    trace: stepper.Trace, steps: list[int], scratch: Path, seed: int
) -> dict[str, tuple[Job, Job | None, int]]:
    """Ours, the usual way, and the number of steps that each does."""
    reel, rng, middle = Reel(trace, Words("en")), np.random.default_rng(seed), steps[-2]
    animator = reel.lesson.animator(reel.narrator, screen(1))
    jobs: dict[str, tuple[Job, Job | None, int]] = {
        "seek": (
            lambda: reel.frame(animator, int(rng.integers(len(trace)))),
            partial(usual_frame, trace, middle, 1),
            1,
        ),
        "`figure`": (
            lambda: stepper.figure(trace, middle).savefig(scratch / "ours.png"),
            partial(_usual_pages, trace, [middle], scratch / "peer.png"),
            1,
        ),
    }
    for suffix, form in FORMATS.items():
        some, path = [middle] if form.form == "still" else steps, scratch / f"peer{suffix}"
        options = {"steps": some, "smooth": False, "progress": lambda *_: None}
        usual: Job | None = partial(_usual_pages, trace, some, path)
        if suffix in (".gif", ".mp4", ".html"):
            usual = partial(usual_export, trace, path, len(some))
        elif suffix == ".pptx":
            usual = partial(_usual_pages, trace, some, path.with_suffix(".png"))
        ours = partial(stepper.save, trace, scratch / f"ours{suffix}", **options)
        jobs[suffix] = ours, None if suffix == ".md" else usual, len(some)
    return jobs


def _usual_pages(trace: stepper.Trace, steps: list[int], path: Path) -> None:
    for step in steps:
        figure = Figure((12.8, 7.2), 100)
        usual_plot(figure, trace, step)
        figure.savefig(path)


def _from_cold(scratch: Path) -> None:
    def cold(*arguments: str) -> float:
        job = partial(subprocess.run, [sys.executable, *arguments], cwd=scratch, check=True)
        return median_ms([partial(job, stdout=subprocess.DEVNULL)] * 3)

    peers = cold("-c", COLD_PEER), cold("-c", COLD_PEER + COLD_PLOT)
    print("\n| From cold, on iris | `stepper run` | `stepper export`, .png |\n|---|--:|--:|")
    for name in LESSONS:
        ours = (
            cold("-m", "stepper", command, name, "--data", "iris", *more)
            for command, more in [("run", []), ("export", ["-o", "ours.png"])]
        )
        print(f"| {name} | {' | '.join(map(_cell, ours, peers))} |", flush=True)


def _cell(ours: float, peer: float | None) -> str:
    shown = f"{ours:,.0f}" if ours >= 10 else f"{ours:.1f}"
    return f"{shown} ({float(f'{peer / ours:.2g}'):g})" if peer else shown
