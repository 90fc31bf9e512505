"""What K-Means and the mixture share about their starts: how many to try, and how they did."""

from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from stepper.algorithms.restarts import Ending, winner
from stepper.lessons.narrator import Narrator
from stepper.step import Points, Step, Steps
from stepper.text import Caption, apart, number
from stepper.trace import Frame

TRIES = 10
MOST_TRIES = 100
# Values times clusters, over all tries. A round of EM costs several of K-Means.
WORK = {"kmeans": 2_000_000, "gmm": 500_000}
POOR = 0.05  # a loss this much over another's: 5% of J, or of each point's likelihood


def affordable_tries(lesson: str, X: Points, k: int) -> int:
    """From 0 to 10, by size alone, so that every machine gives the same run."""
    n, d = X.shape
    values = d * (max(n, d) if lesson == "gmm" else n)  # a covariance has d² of its own
    return min(TRIES, WORK[lesson] // (values * max(k, 10)))


class TriesNarrator(Narrator):
    @abstractmethod
    def run_from(self, seed: int) -> Steps:
        """This run's algorithm and settings, from the K-Means++ start of another seed."""

    @abstractmethod
    def ending(self, steps: Iterable[Step]) -> Ending:
        """How well a run ended."""

    def describe_best(self, frame: Frame) -> Caption:
        scores, first = frame["tries"], self.trace.params["seed"]
        best, aside = scores[frame["seed"] - first], int(frame["collapsed"].sum())
        values = {"first": first, "last": first + len(scores) - 1, "seed": frame["seed"]}
        if np.isnan(best):
            said = [self.say("tries.singular", **values)]
        else:
            said = [self.say("tries.won", score=number(best, 4), **values)]
            if aside:
                key = "all_collapsed" if aside == len(scores) else "set_aside"
                said.append(self.say(f"tries.{key}", count=aside))
            if len(scores) - aside > 1:
                said.append(self._of_the_others(frame, best))
        if self._better:
            said.append(self.verdict)
        lines = self.words.raw(f"{self.file}.pseudocode.tries")
        key = "singular" if np.isnan(best) else "best"
        title = self.say(f"title.{key}", tries=len(scores), seed=frame["seed"])
        return Caption(title, " ".join(said), tuple(lines.values()), len(lines) - 1)

    def closing(self, frame: Frame) -> str:
        """What to add on convergence: nothing if a step on the other tries follows."""
        return f" {self.verdict}" if frame.index == len(self.trace) - 1 else ""

    @property
    def verdict(self) -> str:
        if self._better is None:
            return self.say("tries.maybe")
        seed, score = self._better
        return self.say("tries.stuck", seed=seed, score=apart(score, self._own.score, digits=4)[0])

    def _of_the_others(self, frame: Frame, best: float) -> str:
        gaps = np.where(frame["collapsed"], -1, np.abs(frame["tries"] - best))
        worst = int(gaps.argmax())
        score, seed = number(frame["tries"][worst], 4), self.trace.params["seed"] + worst
        key = "level" if score == number(best, 4) else "worst"
        return self.say(f"tries.{key}", seed=seed, score=score)

    @cached_property
    def _own(self) -> Ending:
        frames = (self.trace[index] for index in (*self.trace.where("collapse"), -1))
        return self.ending(Step(frame.name, **frame) for frame in frames)

    @property
    def _better(self) -> tuple[int, float] | None:
        return None if self.is_hurried else self._better_rival

    @cached_property
    def _better_rival(self) -> tuple[int, float] | None:
        """A seed that ends clearly better, and its score: the proof that this run is stuck."""
        params = self.trace.params
        if params["k"] == 1 or not len(self.trace.where("converged")):
            return None
        tried = range(params["seed"], params["seed"] + params["n_init"])
        is_alike = str(params["init"]) == "k-means++"
        seeds = [seed for seed in range(TRIES + MOST_TRIES) if not (is_alike and seed in tried)]
        rivals = {
            seed: end
            for seed in seeds[: affordable_tries(self.file, self.X, params["k"])]
            if (end := self.ending(self.run_from(seed))).collapse <= self._own.collapse
            and end.loss < self._own.loss - POOR
        }
        if not rivals:
            return None
        seed = list(rivals)[winner(list(rivals.values()))]
        return seed, rivals[seed].score
