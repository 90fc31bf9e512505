"""The whole course's animations in one folder, with an index page."""

import html
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stepper.data import load
from stepper.export.files import drafts_of, folders_for
from stepper.export.plans import plan_for
from stepper.lessons import lesson_of, record
from stepper.text import Words
from stepper.trace import Trace

LINKED = (".html", ".mp4", ".gif")
PAGE = """<!doctype html>
<html lang="{lang}"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>
<style>
body {{ margin: 24px; font: 16px system-ui, sans-serif; color: #1d2433 }}
main {{ display: grid; gap: 28px; grid-template-columns: repeat(auto-fill, minmax(300px, 1fr)) }}
img {{ width: 100%; border: 1px solid #ccd2dd; border-radius: 6px }}
h2 {{ margin: 0 0 6px; font-size: 17px }} a {{ margin-right: 12px; color: #0072b2 }}
</style>
<h1>{title}</h1><main>{cards}</main><p>{credit}</p></html>
"""


def _runs() -> Iterator[tuple[str, Trace]]:
    wine = load("wine", ["alcohol", "alcalinity_of_ash", "flavanoids"])
    yield "kmeans", record("kmeans", "blobs", init="points", seed=3)
    yield "kmeans-plus-plus", record("kmeans", "blobs", seed=1)
    yield "dbscan", record("dbscan", "moons", eps=0.2)
    yield "mean-shift", record("mean-shift", "blobs")
    yield "hierarchical", record("hierarchical", load("blobs", n=45))
    yield "gmm", record("gmm", "stretched", seed=1)
    yield "kde", record("kde", load("bimodal", n=30), hmult=0.6)
    yield "level-sets-line", record("level-sets", "bimodal")
    yield "level-sets-delaunay", record("level-sets", load("blobs", n=150))
    yield "valley", record("valley", "blobs")
    yield "level-sets-pairs", record("level-sets", load("blobs", n=60), graph="pairs")
    yield "silhouette", record("silhouette", "moons")
    yield "wine", (clustered := record("level-sets", wine, allocation="pdfcluster"))
    yield "dbs", record("dbs", wine, labels=clustered)


def save_course(folder: Path, lang: str, **options: Any) -> Path:
    """Write every file or none, and return the index page's path."""
    words, runs, index = Words(lang), dict(_runs()), folder / "index.html"
    stems = {key: f"{place:02}-{key}" for place, key in enumerate(runs, 1)}
    plans = []
    for key, trace in runs.items():
        thumbnail, still = folder / f"{stems[key]}.png", lesson_of(trace.algorithm).still(trace)
        plans.append(plan_for(trace, thumbnail, lang=lang, steps=still, size=(640, 360)))
        plans += [plan_for(trace, thumbnail.with_suffix(s), lang=lang, **options) for s in LINKED]
    paths = [*(plan.path for plan in plans), index]
    with folders_for(folder), drafts_of(paths, unnamed=paths) as (*drafts, page):
        for plan, draft in zip(plans, drafts, strict=True):
            plan.write([draft])
        page.write_text(_index(stems, words), "utf-8")
    return index


def _index(stems: dict[str, str], words: Words) -> str:
    cards = []
    for place, (key, stem) in enumerate(stems.items(), 1):
        name = html.escape(words(f"album.runs.{key}"))
        links = "".join(f'<a href="{stem}{s}">{words(f"album.links{s}")}</a>' for s in LINKED)
        picture = f'<a href="{stem}.html"><img src="{stem}.png" alt="{name}"></a>'
        cards.append(f"<section><h2>{place}. {name}</h2>{picture}<br>{links}</section>")
    title, credit = words("album.title"), html.escape(words("messages.credit.wine"))
    return PAGE.format(lang=words.lang, title=title, cards="".join(cards), credit=credit)
