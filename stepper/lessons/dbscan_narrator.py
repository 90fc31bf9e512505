"""The numbers in the narration of DBSCAN."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from stepper.algorithms.neighbours import squared_distances, within
from stepper.draw.dbscan_roles import BORDER, CORE, NOISE, ROLES, Roles
from stepper.draw.plane import FEW
from stepper.lessons.narrator import Narrator
from stepper.step import Rows
from stepper.text import Caption, apart, exact
from stepper.trace import Frame


class DBSCANNarrator(Narrator):
    file = "dbscan"

    @cached_property
    def _roles(self) -> Roles:
        return Roles(self.trace)

    def say(self, key: str, /, **values: Any) -> str:
        settings = {**self.trace.params, "eps": exact(self.trace.params["eps"])}
        return super().say(key, **settings | values)

    def describe(self, frame: Frame) -> Caption:
        cluster = len(self.trace.so_far(frame.index, "seed")) - 1
        if frame.name in ("start", "close", "done"):
            narration = self._summary(frame, cluster)
        else:
            narration = " ".join(self._visit(frame, frame["point"], cluster))
        title = self.say(f"title.{frame.name}", cluster=cluster)
        return self.captioned(frame, title, narration, "all")

    def why(self, frame: Frame, point: int) -> str:
        roles, near, cluster = self._roles.at(frame), self._near(point), frame["labels"][point]
        role, cores = roles[point], near[roles[near] == CORE]
        said = [self.say("narration.count", point=point, count=len(near))]
        core = self._reached_from(frame, near, cluster) if role == BORDER else None
        said.append(self.say(f"why.{ROLES[role]}", cluster=cluster, core=core))
        if role == BORDER and len(rivals := cores[frame["labels"][cores] != cluster]):
            said.append(self.say("why.contested", other=frame["labels"][rivals[0]]))
        if len(near) > 1:
            said.append(self.say("why.neighbours", others=near[near != point][:7].tolist()))
        return " ".join(said)

    def _visit(self, frame: Frame, point: int, cluster: int) -> Iterator[str]:
        near, labels = self._near(point), frame["labels"]
        yield self.say("narration.count", point=point, count=len(near))
        is_border = frame.name in ("border", "rescue")
        core = self._reached_from(frame, near, cluster) if is_border else None
        yield self.say(f"narration.{frame.name}", cluster=cluster, core=core)
        if frame.name == "core":
            new = int((self.trace[frame.index - 1]["labels"][near] < 0).sum())
            key = "joined" if new else "none_joined"
            yield self.say(f"narration.{key}", new=new, waiting=frame["waiting"])
            if len(taken := near[labels[near] != cluster]):
                yield self.say("narration.contested", other=taken[0], first=labels[taken[0]])
        elif frame.name != "seed" and len(near) == self.trace.params["min_samples"] - 1:
            yield from self._near_miss(point, near)

    def _near_miss(self, point: int, near: Rows) -> Iterator[str]:
        """A point that would have made this one core, and looks as if it were on the circle."""
        eps, squared = self.trace.params["eps"], squared_distances(self.X, slice(None), point)
        squared[near] = np.inf
        if squared.min() < (1.03 * eps) * (1.03 * eps):
            # A square just above ε² can have a root that rounds to ε.
            distance, radius = apart(max(np.sqrt(squared.min()), np.nextafter(eps, np.inf)), eps)
            other = squared.argmin()
            yield self.say("narration.near_miss", other=other, distance=distance, eps=radius)

    def _summary(self, frame: Frame, cluster: int) -> str:
        if frame.name == "start":
            cores = len(self.trace.where("core"))
            key = (
                "start_few" if 1 < len(self.X) <= FEW else "start"
            )  # a few are for working by hand
            return self.say(f"narration.{key}", cores=cores, n=len(self.X))
        roles = self._roles.at(frame)
        if frame.name == "close":
            roles = roles[frame["labels"] == cluster]
        counts = np.bincount(roles, minlength=len(ROLES))
        said = self.say(
            f"narration.{frame.name if cluster >= 0 else 'done_all_noise'}",
            cluster=cluster,
            clusters=cluster + 1,
            size=len(roles),
            cores=counts[CORE],
            borders=counts[BORDER],
        )
        if frame.name == "done" and cluster >= 0:
            key = "noise_left" if counts[NOISE] else "no_noise"
            said += " " + self.say(f"narration.{key}", noise=counts[NOISE])
        return said

    def _near(self, point: int) -> Rows:
        return within(self.X, self.trace.params["eps"], point)

    def _reached_from(self, frame: Frame, near: Rows, cluster: int) -> int:
        return int(
            near[(self._roles.at(frame)[near] == CORE) & (frame["labels"][near] == cluster)][0]
        )
