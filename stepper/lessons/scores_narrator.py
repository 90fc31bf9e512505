"""The numbers in the narration of the silhouette and of dbs."""

import re
from abc import abstractmethod
from functools import cached_property

import numpy as np

from stepper.lessons.narrator import Narrator
from stepper.step import UNASSIGNED
from stepper.text import Caption, apart, number, percent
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
    def example(self) -> int:
        """A point that is in some doubt, without being the worst."""
        ranked = np.argsort(self.last[self.file], kind="stable")
        return int(ranked[np.count_nonzero(self.last["labels"] != UNASSIGNED) // 25])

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
        labels, scores, words = frame["labels"], self.last[self.file], self.words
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
            values = {
                "size": len(scores),
                "mean": number(frame["mean"], 2),
                "negative": int((scores < 0).sum()),
            }
            said = words(f"scores.{frame.name}", cluster=frame["cluster"], **values)
        if noise and frame.name != "bars":
            said += " " + words("scores.noise", noise=noise, share=percent(noise / len(labels)))
        return f"{said} {self.say('caution')}" if frame.name == "overall" else said


class SilhouetteNarrator(ScoreNarrator):
    file = "silhouette"

    def working(self, step: str, point: int) -> str:
        cluster, rival, a, b, score = (
            self.last[fact][point] for fact in ("labels", "rival", "a", "b", "silhouette")
        )
        others = int((self.last["labels"] == cluster).sum()) - 1
        if not others and step != "rival":
            return self.say("narration.alone", point=point, cluster=cluster)
        a, b = apart(np.nan_to_num(a), b)
        values = {"cluster": cluster, "rival": rival, "a": a, "b": b, "score": number(score, 2)}
        return self.say(f"narration.{step}", point=point, others=others, **values)


class DBSNarrator(ScoreNarrator):
    file = "dbs"
    unit_free = True

    def working(self, step: str, point: int) -> str:
        cluster, rival, ratio, score = (
            self.last[fact][point] for fact in ("labels", "rival", "log_ratio", "dbs")
        )
        own, other = (percent(self.last["posteriors"][point, m]) for m in (cluster, rival))
        largest = number(np.nanmax(np.abs(self.last["log_ratio"])))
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
