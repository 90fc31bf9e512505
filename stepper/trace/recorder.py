"""Run a generator to its end, or to a cap, keeping every step."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from stepper.step import Step
from stepper.text import InputError, Message
from stepper.trace.history import History
from stepper.trace.source import Source, source_at

MAX_BYTES = 500_000_000


@dataclass
class Recording:
    """The raw history of a run. A site is a step's name and the place of its yield."""

    sites: list[tuple[str, Source]] = field(default_factory=list)
    site_of_step: "array[int]" = field(default_factory=lambda: array("i"))
    facts: dict[str, History] = field(default_factory=lambda: defaultdict(History))
    stopped: Message | None = None


def record_steps(
    generator: Generator[Any, Any, Any],
    max_steps: int,
    explain_error: Callable[[Exception], Message] | None = None,
) -> Recording:
    """With `explain_error`, an error after the first step ends the recording and is not raised."""
    recording = Recording()
    try:
        _fill(recording, generator, max_steps)
    except Exception as error:
        if explain_error is None or not recording.site_of_step:
            raise
        recording.stopped = explain_error(error)
    finally:
        generator.close()
    if not recording.site_of_step:
        raise InputError("no_steps")
    recording.facts = {name: history for name, history in recording.facts.items() if history.steps}
    return recording


def _fill(recording: Recording, generator: Generator[Any, Any, Any], max_steps: int) -> None:
    facts, note_site = recording.facts, recording.site_of_step.append
    known_sites: dict[tuple[str, int, int], int] = {}
    codes = []
    size = 0
    for index, step in enumerate(generator):
        # Code objects are slow to hash, and `codes` keeps them alive, so their ids are safe.
        frame = _innermost_frame(generator)
        if not isinstance(step, Step) or not isinstance(step.name, str):
            raise InputError("not_a_step", line=frame.f_lineno, got=type(step).__name__)
        if index == max_steps:
            recording.stopped = Message("cap.steps", steps=index)
            break
        if size > MAX_BYTES:
            recording.stopped = Message("cap.memory", steps=index, megabytes=MAX_BYTES // 10**6)
            break
        key = (step.name, id(frame.f_code), frame.f_lasti)
        if (site := known_sites.get(key)) is None:
            site = known_sites[key] = len(known_sites)
            recording.sites.append((step.name, source_at(frame.f_code, frame.f_lineno)))
            codes.append(frame.f_code)
        note_site(site)
        for name, value in step.facts.items():
            size += facts[name].add(index, value)


def _innermost_frame(generator: Any) -> Any:
    while hasattr(generator.gi_yieldfrom, "gi_frame"):
        generator = generator.gi_yieldfrom
    return generator.gi_frame
