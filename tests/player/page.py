"""A player with no browser: it sends the page's messages, and keeps the answers."""

import json
from itertools import count

import numpy as np

import stepper
from stepper.ui import Player

LOOK = {"width": 560, "dark": False, "focus": None}
_gestures = count(1)


class Page:
    def __init__(self, what, *arguments, **options):
        is_player = isinstance(what, Player)
        self.player = what if is_player else stepper.play(what, *arguments, **options)
        self.latest, self.images = {}, {}  # by the type of message
        self.player.widget._send = self._take
        self.say(type="hello")

    def _take(self, message, buffers):
        packet = json.loads(json.dumps(message["content"], allow_nan=False))
        self.latest[packet["type"]], self.images[packet["type"]] = packet, buffers

    def say(self, buffers=(), **message):
        self.player._live[1].receive({"view": "v", "look": LOOK} | message, buffers)

    @property
    def run(self):
        return self.latest["run"]["run"]

    @property
    def form(self):
        return self.latest["form"]["form"]

    @property
    def problem(self):
        return self.form["problem"]

    @property
    def trace(self):
        return self.player.trace

    @property
    def controls(self):
        return {field["name"]: field for field in self.form["fields"] if not field.get("hidden")}

    @property
    def values(self):
        return {name: field["value"] for name, field in self.controls.items()}

    def set(self, **values):
        for name, value in values.items():
            is_typed = self.controls[name]["kind"] == "number"
            self.say(type="set", name=name, value=str(value) if is_typed else value)

    def press(self, *buttons):
        for button in buttons:
            self.say(type=button)

    def take(self, tool):
        self.say(type="draw", value=tool)

    def frame(self, step):
        self.say(type="frames", run=self.run["id"], batch=1, names=[[step % self.run["length"], 1]])
        return self.latest["frames"]["frames"][0]

    def picture(self, step):
        self.frame(step)
        return self.images["frames"][0]

    def drag(self, handle, step, *places):
        gesture = next(_gestures)
        for place in places:
            self.say(type="drag", handle=handle, step=step, gesture=gesture, place=place)
        self.say(type="drop")

    def stroke(self, *places):
        gesture = next(_gestures)
        for part in filter(None, (places[:1], places[1:])):
            self.say(type="stroke", places=part, gesture=gesture)

    def upload(self, name, text):
        content = text if isinstance(text, bytes) else text.encode()
        for first, part in [(True, content[:9]), (False, content[9:])]:
            about = {"name": name, "size": len(content), "first": first, "last": not first}
            self.say([memoryview(part)], type="upload", **about)

    def table(self, **change):
        self.say(type="table", **change)

    def code(self):
        self.say(type="code", step=0)
        return self.form["report"]["code"]

    def export(self, suffix, **screen):
        self.say(type="export", suffix=suffix, screen=screen)
        return self.images["file"][0]


def remade(code):
    """The trace that this code makes, with nothing else defined."""
    names = {}
    exec(code, names)
    return names["trace"]


def assert_same_run(ours, theirs):
    np.testing.assert_array_equal(ours.data.X, theirs.data.X)
    np.testing.assert_array_equal(ours.data.classes, theirs.data.classes)
    assert (ours.names, ours.data.columns) == (theirs.names, theirs.data.columns)
    np.testing.assert_equal(dict(ours[-1]), dict(theirs[-1]))
    if ours.algorithm == "compare":
        for pair in zip(ours.params["runs"], theirs.params["runs"], strict=True):
            assert_same_run(*pair)
    else:
        np.testing.assert_equal(dict(ours.params), dict(theirs.params))
