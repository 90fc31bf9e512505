"""Timing, and the table's rows."""

import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path


def median_ms(jobs: Iterable[Callable[[], object]]) -> float:
    times = []
    for job in jobs:
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def typical_ms(job: Callable[[], object], seconds: float = 1) -> float:
    """The median of as many repeats as fit in about this time, after one that warms up."""
    first = median_ms([job])
    repeats = min(int(1000 * seconds / first), 41)
    return median_ms([job] * repeats) if repeats else first


def heading(title: str, unit: str = "ms", better: str = "faster") -> None:
    print(f"\n| {title} | Ours, {unit} | Peer, {unit} | Times {better} | Target |")
    print("|---|--:|--:|--:|---|")


def row(work: str, ours: float, peer: float, target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"{target:g}× {'met' if peer / ours >= target else 'MISSED'}"
    )
    print(f"| {work} | {ours:,.1f} | {peer:,.1f} | {peer / ours:.3g} | {verdict} |", flush=True)


def peak_megabytes(process: int | str = "self") -> float:
    """Resident memory, on Linux. `getrusage` would count the parent's too."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6
