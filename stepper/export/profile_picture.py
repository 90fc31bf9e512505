"""A panel for each cluster, with a bar for each column: how far it lies from the overall mean."""

import math

import numpy as np
from matplotlib.figure import Figure

from stepper.draw.layout import Box
from stepper.draw.pen import shortened, text_width
from stepper.draw.poster import Poster
from stepper.export.summary import Group, Summary

WIDTH, MARGIN, GAP = 760, 16, 8
TOP, HEAD, FOOT, NOTE = 58, 44, 34, 18  # heights: of the title, and of a panel's heading and ticks
MOST_BARS, MOST_ACROSS = 20, 5
WIDEST_NAME, WIDEST_PANEL = 160, 290
FARTHEST = 4  # standard deviations; a longer bar ends in a point


def profile_picture(summary: Summary) -> Figure:
    words, groups, columns = summary.words, summary.shown, summary.telling(MOST_BARS)
    names = [shortened(summary.columns[j], 12, WIDEST_NAME) for j in columns]
    left = MARGIN + max(text_width(name, 12) for name in names) + 12
    bands = math.ceil(len(groups) / MOST_ACROSS)
    across = math.ceil(len(groups) / bands)
    width = min((WIDTH - MARGIN + GAP - left) / across, WIDEST_PANEL)
    line = 30 if len(columns) <= 4 else 21
    band, notes = HEAD + line * len(columns) + FOOT, summary.omissions(MOST_BARS)
    longest = max(np.abs(group.gaps[columns]).max() for group in groups)
    reach = float(np.clip(1.08 * longest, 1.25, FARTHEST))
    with Poster(WIDTH, TOP + bands * band + (NOTE + 6) * bool(notes), words) as poster:
        pen, theme = poster.sheet, poster.theme
        poster.heading(Box(MARGIN, 34, 0, 0), words("profile.title"))
        pen.text((MARGIN, 38), words("profile.key"), 11, theme.soft)
        for i, group in enumerate(groups):
            top = TOP + i // across * band + HEAD
            box = Box(left + i % across * width, top, width - GAP, line * len(columns))
            _heading(poster, box, group)
            _bars(poster, box, summary, group, columns, reach)
            for row, name in enumerate(names if i % across == 0 else []):
                pen.text((left - 10, top + line * (row + 0.5)), name, 12, theme.ink, "right")
        if notes:
            pen.text((MARGIN, TOP + bands * band + 4), " ".join(notes), 11, theme.soft)
    return poster.figure


def _heading(poster: Poster, box: Box, group: Group) -> None:
    pen, theme, cluster = poster.sheet, poster.theme, group.cluster or 0
    marker, factor = theme.shape(cluster)
    pen.dots((box.left + 6, box.top - 29), 9 * factor, theme.colour(cluster), marker=marker)
    pen.text((box.left + 17, box.top - 29), group.name, 12.5, theme.ink, bold=True)
    size = poster.words("profile.points", n=group.size, share=group.share)
    fitted = 11 * min(1, box.width / text_width(size, 11))
    pen.text((box.left, box.top - 12), size, fitted, theme.soft)


def _bars(
    poster: Poster, box: Box, summary: Summary, group: Group, columns: list[int], reach: float
) -> None:
    pen, theme, line = poster.sheet, poster.theme, box.height / len(columns)
    middle, unit, half = box.left + box.width / 2, box.width / 2 / reach, 0.3 * line
    pen.box(box, theme.panel)
    step = 1 if unit > 24 else 2
    for tick in range(-3, 4):
        if abs(tick) < 0.95 * reach and tick % step == 0:
            x, label = middle + tick * unit, f"{tick:+}σ".replace("-", "−") if tick else "0"
            pen.line([(x, box.top), (x, box.bottom)], theme.paper, 1)
            pen.text((x, box.bottom + 10), label, 10, theme.soft, "center")
    for row, j in enumerate(columns):
        y, gap = box.top + line * (row + 0.5), float(group.gaps[j])
        side = 1 if gap >= 0 else -1
        tip = middle + side * min(abs(gap), reach) * unit
        end = tip - side * half * (abs(gap) > reach)
        outline = [
            (middle, y - half),
            (end, y - half),
            (tip, y),
            (end, y + half),
            (middle, y + half),
        ]
        pen.polygon(outline, theme.colour(group.cluster or 0))
        mean = summary.told(group, j)
        size = 10.5 * min(1, (box.width / 2 - 7) / text_width(mean, 10.5))
        pen.text((middle - 5 * side, y), mean, size, theme.ink, "right" if side > 0 else "left")
    pen.line([(middle, box.top), (middle, box.bottom)], theme.soft, 0.8)
