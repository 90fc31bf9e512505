"""One HTML file with the notebook's player in it. It needs neither Python nor a network."""

import html
import io
import json
import re
from base64 import b64encode
from pathlib import Path
from typing import Any, BinaryIO

from stepper.draw.animator import Animator, Pixels
from stepper.draw.layout import screen
from stepper.draw.lettering import printable
from stepper.draw.theme import LIGHT
from stepper.export.cards import STAGES, Cards
from stepper.export.film import Film
from stepper.export.patches import UNCHANGED, Patcher, blank
from stepper.export.reel import Reel
from stepper.text import LANGUAGES, Words

PLAYER = Path(__file__).parents[1] / "assets" / "player"
WHOLE_EVERY = 60  # frames; the others are patches, so a seek lays down at most this many
GLIDE_FRAMES = 8
MOST_GLIDING = 60  # steps: longer runs are played too fast for transitions to be worth their size


def script(entry: str) -> str:
    """One of the player's modules, after all that it imports, as a single text."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        text = (PLAYER / f"{name}.js").read_text("utf-8")
        for needed in re.findall(r'(?m)^import .*"\./(.*)\.js";$', text):
            add(needed)
        joined[name] = re.sub(r"(?m)^import .*\n|^export (?!default)", "", text)

    add(entry)
    return "\n".join(joined.values())


def write(film: Film, file: BinaryIO) -> None:
    """Pictures are kept in one language, with a patch that turns their words into the other."""
    languages = [film.words.lang, *(lang for lang in LANGUAGES if lang != film.words.lang)]
    reels = [Reel(film.trace, Words(lang)) for lang in languages]
    first, *others = animators = [
        r.lesson.animator(r.narrator, screen(film.layout.scale), film.view) for r in reels
    ]
    steps = [step for step, _ in film.shots]
    glides = reels[0].lesson.glides if film.smooth and len(steps) <= MOST_GLIDING else ()
    head, tail = (PLAYER / "page.html").read_text("utf-8").split("<!-- records -->")
    title = html.escape(printable(reels[0].narrator.caption(steps[0]).title))
    styles = (PLAYER / "player.css").read_text("utf-8")
    file.write(head.format(lang=languages[0], title=title, styles=styles).encode())
    _record(
        file, {"languages": LANGUAGES, "runs": [_description(reel, film, glides) for reel in reels]}
    )

    patcher, shown, count = Patcher(LIGHT), blank(first.layout.pixels), 0
    translated: dict[tuple[str, str], int] = {}
    told: list[dict[str, Any]] = [{} for _ in reels]
    for step in film.steps():
        frame, pictures = film.trace[step], []
        ticks = GLIDE_FRAMES if frame.name in glides else 1
        for tick in range(1, ticks + 1):
            if whole := count % WHOLE_EVERY == 0:
                shown[:] = 0
            pictures.append([*_patch(patcher, first.pixels(step, tick / ticks), shown), whole])
            count += 1
        record: dict[str, Any] = {"pictures": pictures, "captions": []}
        if (kind := (first.scene.phase(frame), frame.name)) not in translated:
            translated[kind] = len(translated)
            record["translations"] = [
                _patch(patcher, other.pixels(step), shown.copy()) for other in others
            ]
        for reel, before in zip(reels, told, strict=True):
            caption = reel.caption(step)
            record["captions"].append(
                {k: v for k, v in caption.items() if k not in before or before[k] != v}
            )
            before.update(caption)
        _record(file, record | {"kind": translated[kind]})
    shown[:] = 0
    decks = [(Cards(animator.scene, set(steps)), animator) for animator in animators]
    for number, step in enumerate(decks[0][0].steps):
        record = _question(decks, step, patcher, shown)
        _record(file, record | {"asked_at": steps.index(step), "kind": len(translated) + number})
    file.write(tail.replace("/* script */", script("offline")).encode())


def _description(reel: Reel, film: Film, glides: tuple[str, ...]) -> dict[str, Any]:
    run, kept, steps = reel.description(), len({step for step, _ in film.shots}), len(film.trace)
    gaps = reel.words("messages.save.page_note", kept=kept, steps=steps) if kept < steps else ""
    return run | {
        "notes": f"{gaps} {run['notes']}".strip(),
        "length": len(film.shots),
        "name_of_step": [run["name_of_step"][step] for step, _ in film.shots],
        "glides": glides,
        "seconds_per_step": film.shots[0].seconds,
        "hint": reel.words("player.labels.player"),
        "size": screen(film.layout.scale).pixels,
    }


def _question(
    decks: list[tuple[Cards, Animator]], step: int, patcher: Patcher, shown: Pixels
) -> dict[str, Any]:
    (cards, animator), *others = decks
    whole = not shown.any()
    ask, answer = (_patch(patcher, cards.picture(animator, step, s), shown) for s in STAGES)
    return {
        "pictures": [[*ask, whole], [*answer, False]],
        "captions": [],
        "translations": [
            _patch(patcher, cards.picture(animator, step, "answer"), shown.copy())
            for cards, animator in others
        ],
        "stages": [{stage: cards.words(step, stage) for stage in STAGES} for cards, _ in decks],
    }


def _patch(patcher: Patcher, pixels: Pixels, under: Pixels) -> list[Any]:
    (image, offset), file = patcher.patch(pixels, under), io.BytesIO()
    image.save(file, "PNG", transparency=UNCHANGED, compress_level=4)
    return [b64encode(file.getvalue()).decode(), *offset]


def _record(file: BinaryIO, value: Any) -> None:
    """A line of JSON. With `<` escaped, no text in it can end the element that holds it."""
    line = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    file.write(f"{line}\n".encode(errors="backslashreplace"))  # which is JSON's escape too
