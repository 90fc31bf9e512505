"""The numbers in the narration of the silhouette and of dbs."""

import re
from abc import abstractmethod
from functools import cached_property

import numpy as np

from stepper.lessons.narrator import Narrator
from stepper.step import UNASSIGNED, Values
from stepper.text import Caption, apart, number, percent
from stepper.text.numbers import percent_among
from stepper.text.ties import apart_or_tied, without_rounding
from stepper.trace import Frame

_SUMMARY = ("bars", "overall", "agree")


class ScoreNarrator(Narrator):
    """Its file is also the name of the scores' fact."""

    @abstractmethod
    def working(self, step: str, point: int) -> str:
        """One step of the working for this point."""

    @cached_property
    def last(self) -> Frame:
        return self.trace[-1]

    @cached_property
    def scores(self) -> Values:
        return np.asarray(without_rounding(self.last[self.file]))

    @cached_property
    def example(self) -> int:
        """A point that is in some doubt, without being the worst, or alone if that can be."""
        labels, ranked = self.last["labels"], np.argsort(self.last[self.file], kind="stable")
        ranked = ranked[labels[ranked] != UNASSIGNED]
        in_company = ranked[np.bincount(labels[ranked])[labels[ranked]] > 1]
        return int(in_company[len(in_company) // 25] if len(in_company) else ranked[0])

    def describe(self, frame: Frame) -> Caption:
        is_summary = frame.name in _SUMMARY
        said = (
            self._summary(frame)
            if is_summary or not frame.index
            else self.working(frame.name, self.example)
        )
        title = self.say(
            "title.agree" if frame.name == "agree" else "title.all" if is_summary else "title.one"
        )
        return self.captioned(frame, title, said, "all", point=None if is_summary else self.example)

    def why(self, frame: Frame, point: int) -> str:
        if frame["labels"][point] == UNASSIGNED:
            return self.words("scores.why_noise", point=point)
        return self.working("why", point)

    def _summary(self, frame: Frame) -> str:
        labels, scores, words = frame["labels"], self.scores, self.words
        noise = int((labels == UNASSIGNED).sum())
        if frame.name == "start":
            said = words(
                "scores.start",
                clusters=labels.max() + 1,
                point=self.example,
                cluster=labels[self.example],
            )
        elif frame.name == "agree":
            said = words("scores.agree", ari=apart(frame["ari"], 1, digits=2)[0])
        else:
            scores = (
                scores[labels == frame["cluster"]] if frame.name == "bars" else scores[labels >= 0]
            )
            mean, negative = number(without_rounding(frame["mean"]), 2), int((scores < 0).sum())
            key = frame.name if len(scores) > 1 else "bar"
            said = words(f"scores.{key}", cluster=frame["cluster"], size=len(scores), mean=mean)
            if len(scores) > 1:
                key = "negative" if negative else "no_negative"
                said += " " + words(f"scores.{key}", negative=negative)
        if noise and frame.name != "bars":
            said += " " + words("scores.noise", noise=noise, share=percent(noise / len(labels)))
        return f"{said} {self.say('caution')}" if frame.name == "overall" else said


class SilhouetteNarrator(ScoreNarrator):
    file = "silhouette"

    def working(self, step: str, point: int) -> str:
        cluster, rival, a, b = (self.last[fact][point] for fact in ("labels", "rival", "a", "b"))
        others = int((self.last["labels"] == cluster).sum()) - 1
        if not others and step != "rival":
            return self.say("narration.alone", point=point, cluster=cluster)
        if step == "score" and a == b == 0:
            return self.say("narration.undefined")
        (a, b), score = apart_or_tied(np.nan_to_num(a), b), number(self.scores[point], 2)
        values = {"cluster": cluster, "rival": rival, "a": a, "b": b, "score": score}
        return self.say(f"narration.{step}", point=point, others=others, **values)


class DBSNarrator(ScoreNarrator):
    file = "dbs"
    unit_free = True

    def working(self, step: str, point: int) -> str:
        cluster, rival = self.last["labels"][point], self.last["rival"][point]
        ratio, score = without_rounding(self.last["log_ratio"][point]), self.scores[point]
        own, other = (percent_among(self.last["posteriors"][point], m) for m in (cluster, rival))
        largest = number(np.nanmax(np.abs(self.last["log_ratio"])))
        if largest == "0" and step in ("score", "why"):
            return self.say("narration.undefined")
        values = {
            "cluster": cluster,
            "rival": rival,
            "own": own,
            "other": other,
            "largest": largest,
        }
        said = self.say(
            f"narration.{step}", point=point, ratio=number(ratio), score=number(score, 2), **values
        )
        return re.sub("= ([<>])", r"\1 ", said)  # "τ > 99.99%", not "τ = >99.99%"
