"""Colours, marker shapes and the font."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from pathlib import Path
from threading import RLock
from typing import Any

import matplotlib as mpl
from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import fontManager

FONTS = Path(__file__).parents[1] / "assets" / "fonts"
FAMILY = ["Pretendard", "DejaVu Sans"]

# Seven shapes against eight colours: 56 clusters pass before a pair repeats.
# The factor evens out their areas.
SHAPES = (("o", 1.0), ("s", 0.88), ("^", 1.15), ("D", 0.85), ("v", 1.15), ("p", 1.1), (">", 1.15))

# JupyterLab answers widgets on a thread of their own, and Matplotlib's settings are global.
DRAWING = RLock()


@dataclass(frozen=True)
class Theme:
    paper: str
    panel: str
    ink: str
    soft: str  # secondary text
    grey: str  # points that belong nowhere yet
    rule: str
    accent: str  # what this step is about; never a cluster's colour
    lit: str
    water: str
    ground: str
    clusters: tuple[str, ...]
    looks: tuple[int, ...] = ()  # whose colour and shape each cluster takes, if not its own

    def colour(self, cluster: int) -> str:
        return self.grey if cluster < 0 else self.clusters[self._look(cluster) % len(self.clusters)]

    def shape(self, cluster: int) -> tuple[str, float]:
        """A cluster's marker, and the factor for its size."""
        return SHAPES[0 if cluster < 0 else self._look(cluster) % len(SHAPES)]

    def _look(self, cluster: int) -> int:
        return self.looks[cluster] if cluster < len(self.looks) else cluster

    def palette(self) -> list[str]:
        """Up to 255 colours: every one that pictures use flat, and blends for their edges."""
        inks, pale = (*self.clusters, self.accent), [self.tint(c, 0.15) for c in self.clusters]
        shares = (0.04, 0.08, 0.13, 0.15, 0.17, 0.23, 0.3, 0.37, 0.45, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
        return [
            *(self.paper, self.panel, self.lit, self.grey, self.rule, self.soft, self.ground),
            *(self.tint(self.water, 0.25), self.tint(self.grey, 0.3)),
            *(self.tint(self.ink, i / 12) for i in range(1, 13)),
            *(self.tint(self.soft, i / 17.5) for i in range(1, 15)),
            *(mix(self.lit, self.ink, i / 8) for i in range(1, 8)),
            *(self.tint(ink, share) for ink in inks for share in shares),
            *(mix(ink, self.ink, share) for ink in inks for share in (0.3, 0.6)),
            *(mix(tint, self.accent, share) for tint in pale for share in (0.08, 0.3, 0.6)),
            *(mix(tint, self.ink, share) for tint in pale for share in (0.15, 0.4)),
            *(mix(a, b, i / 4) for a, b in combinations(inks[:4], 2) for i in range(1, 4)),
        ]

    def tint(self, colour: str, strength: float = 0.13) -> str:
        """The colour thinned with the paper's. It is opaque, so overlaps do not darken."""
        return mix(self.paper, colour, strength)


# The first five cluster colours and the accent are from Okabe and Ito's colour-blind-safe set.
LIGHT = Theme(
    paper="#ffffff",
    panel="#f2f4f8",
    ink="#1d2433",
    soft="#5d677c",
    grey="#98a1b3",
    rule="#ccd2dd",
    accent="#d55e00",
    lit="#fff1cc",
    water="#56b4e9",
    ground="#e8dcc3",
    clusters=(
        "#0072b2",
        "#e69f00",
        "#009e73",
        "#cc79a7",
        "#56b4e9",
        "#7048b6",
        "#8a6240",
        "#8f9c1a",
    ),
)
DARK = Theme(
    paper="#14171d",
    panel="#20252f",
    ink="#eef1f6",
    soft="#a9b2c4",
    grey="#737d90",
    rule="#434b5b",
    accent="#ff7a3d",
    lit="#4a3f1c",
    water="#3d9fe0",
    ground="#5a4d38",
    clusters=(
        "#3d9fe0",
        "#f0b429",
        "#22c093",
        "#e394c0",
        "#9bdcff",
        "#a98af0",
        "#c29a74",
        "#bccb45",
    ),
)


@lru_cache(maxsize=1024)
def mix(base: str, colour: str, share: float) -> str:
    red, green, blue = (
        a + (b - a) * share for a, b in zip(to_rgb(base), to_rgb(colour), strict=True)
    )
    return to_hex((red, green, blue))


@contextmanager
def our_style() -> Iterator[None]:
    """Artists made in here ignore the user's Matplotlib style, and leave it as it was."""
    with DRAWING:
        # Only the few that differ: rc_context would copy and restore all 300.
        current = mpl.rcParams._get  # stable, Matplotlib says, and several times quicker than []
        ours: Any = {key: value for key, value in _style().items() if current(key) != value}
        theirs: Any = {key: mpl.rcParams[key] for key in ours}
        mpl.rcParams.update(ours)
        try:
            yield
        finally:
            mpl.rcParams.update(theirs)


@cache
def _style() -> dict[Any, Any]:
    for font in FONTS.glob("*.otf"):
        fontManager.addfont(font)
    groups = (
        "axes.",
        "figure.",
        "font.",
        "lines.",
        "patch.",
        "path.",
        "text.",
        "xtick.",
        "ytick.",
        "savefig.",
        "pdf.",
        "svg.",
    )
    defaults = {
        key: mpl.rcParamsDefault[key] for key in mpl.rcParamsDefault if key.startswith(groups)
    }
    return defaults | {"font.family": FAMILY, "text.parse_math": False}
