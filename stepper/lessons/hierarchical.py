"""The hierarchical clustering lesson."""

from functools import cached_property
from typing import Any

import numpy as np

from stepper.algorithms.hierarchical import hierarchical
from stepper.data import Data
from stepper.draw.dendrogram import Dendrogram
from stepper.lessons.kmeans import default_k
from stepper.lessons.lesson import Choice, Lesson, Slider
from stepper.lessons.narrator import Narrator
from stepper.text import Caption, apart, number
from stepper.text.catalogue import parameter
from stepper.text.checks import one_of, whole_number
from stepper.trace import Frame

LINKAGES = ("single", "complete", "average", "centroid", "ward")


def settle(data: Data, k: Any = None, linkage: Any = "ward") -> dict[str, Any]:
    k = default_k(data) if k is None else whole_number("K", k, 1, len(data))
    return {"k": k, "linkage": one_of(parameter("hierarchical", "linkage"), linkage, LINKAGES)}


class HierarchicalNarrator(Narrator):
    file = "hierarchical"

    @cached_property
    def tree(self) -> Dendrogram:
        return Dendrogram(self.trace[-1]["merges"])

    def describe(self, frame: Frame) -> Caption:
        n, linkage = len(self.X), self.trace.params["linkage"]
        if frame.name == "merge":
            said = self._merge(frame, linkage)
        elif frame.name == "start":
            said = self.say("narration.start", n=n)
        else:
            said = self._cut(list(np.bincount(frame["labels"])))
        title = self.say(f"title.{frame.name}", left=n - frame.index)
        return self.captioned(frame, title, said, "all", linkage)

    def why(self, frame: Frame, point: int) -> str:
        tree = self.tree
        node = tree.nodes_after(
            tree.n - self.trace.params["k"] if frame.name == "cut" else frame.index
        )[point]
        key = "alone" if node == point else "member"
        said = self.say(
            f"why.{key}", point=point, size=tree.sizes[node], height=number(tree.heights[node])
        )
        if (parent := tree.parents[node]) < len(tree.parents):
            other = tree.sizes[parent] - tree.sizes[node]
            said += " " + self.say("why.next", other=other, height=number(tree.heights[parent]))
        return said

    def _cut(self, sizes: list[int]) -> str:
        k, tree = len(sizes), self.tree
        kept = tree.cut_range(k)[0]
        if k == 1:
            return self.say("narration.whole", kept=number(kept))
        undone = tree.heights[2 * tree.n - k]
        if abs(undone - kept) <= 1e-9 * kept:
            return self.say("narration.tied", k=k, sizes=sizes, kept=number(kept))
        heights = dict(zip(("kept", "undone"), apart(kept, undone), strict=True))
        key = "cut" if undone > kept else "inverted"
        return self.say(f"narration.{key}", k=k, sizes=sizes, **heights)

    def _merge(self, frame: Frame, linkage: str) -> str:
        tree, merge = self.tree, frame.index - 1
        small, large = sorted(tree.sizes[list(frame["pair"])].tolist())
        before = tree.heights[tree.n + merge - 1]
        height, previous = apart(frame["height"], before)
        i, j = tree.witnesses(self.X, merge, linkage == "complete")
        if large == 1:
            said = self.say("narration.points", i=i, j=j, height=height)
        else:
            values = {
                "i": i,
                "j": j,
                "height": height,
                "pairs": small * large,
                "rise": number(frame["height"] ** 2 / 2),
            }
            said = self.say("narration.merge", small=small, large=large)
            said += " " + self.say(f"narration.{linkage}", **values)
        if frame["height"] < before * (1 - 1e-9):
            said += " " + self.say("narration.inversion", previous=previous)
        return said


LESSON = Lesson(
    name="hierarchical",
    algorithm=hierarchical,
    settle=settle,
    scene="stepper.draw.hierarchical:HierarchicalScene",
    narrator=HierarchicalNarrator,
    controls=lambda data, params: {"k": Slider(1, 10), "linkage": Choice(LINKAGES)},
    stops={"phase": ()},
    glides=("merge",),
    seconds_per_step=0.5,
    max_rows=5000,
)
