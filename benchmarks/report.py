"""Timing, and the table's rows."""

import statistics
import time
from collections.abc import Callable, Iterable


def median_ms(jobs: Iterable[Callable[[], object]]) -> float:
    times = []
    for job in jobs:
        start = time.perf_counter()
        job()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def heading(title: str, unit: str = "ms", better: str = "faster") -> None:
    print(f"\n| {title} | Ours, {unit} | Peer, {unit} | Times {better} | Target |")
    print("|---|--:|--:|--:|---|")


def row(work: str, ours: float, peer: float, target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"{target:g}× {'met' if peer / ours >= target else 'MISSED'}"
    )
    print(f"| {work} | {ours:,.1f} | {peer:,.1f} | {peer / ours:.3g} | {verdict} |", flush=True)
