"""Judging a plot of labelled 2-D points and straight boundaries, however it was drawn.

Axes are taken to be linear. A boundary is given by weights `(bias, w1, w2)`.
"""

from collections.abc import Callable, Sequence

import numpy as np
from marginkit.checking import NOTHING, Array, Mistake, fail
from marginkit.drawing import Drawing, LegendEntry, Line, LineStyle, Markers, MarkerStyle, same_colour
from numpy.typing import ArrayLike, NDArray

EMPTY = Mistake("empty-plot", "Draw with the methods of ax.", NOTHING)
NEW_FIGURE = Mistake("new-figure", "The plot is on other axes. Draw on those that are passed in.", 0.5)

NEAR = 0.03  # of the data's extent: allows for the steps in a contour of predicted labels
ENOUGH = 0.75  # of a boundary's way across the data: allows for a gap that holds a label

_ALIKE: tuple[Callable[[MarkerStyle, MarkerStyle], bool], ...] = (
    lambda a, b: a.shape == b.shape,
    lambda a, b: same_colour(a.face, b.face),
    lambda a, b: same_colour(a.edge, b.edge),
    lambda a, b: max(a.size, b.size) < 1.4 * min(a.size, b.size),
    MarkerStyle.looks_like,
)


def expect_drawn(drawing: Drawing) -> None:
    if not (drawing.on_given_axes and (drawing.markers or drawing.lines)):
        fail("It left ax empty.", EMPTY if drawing.on_given_axes else NEW_FIGURE)


def _on(points: Array, X: Array) -> NDArray[np.bool_]:
    """For each row of X and each point, whether they coincide. The view is no measure: it may be vast."""
    reach = 1e-3 * np.ptp(X, axis=0) + 1e-12
    return (abs(X[:, :1] - points[:, 0]) <= reach[0]) & (abs(X[:, 1:] - points[:, 1]) <= reach[1])


def markers_on(drawing: Drawing, X: Array) -> list[list[Markers]]:
    """The groups with a marker on each row of X, in the order drawn."""
    stacks: list[list[Markers]] = [[] for _ in X]
    for group in drawing.markers:
        for row in np.flatnonzero(_on(group.points, X).any(axis=1)):
            stacks[row].append(group)
    return stacks


def unmarked(drawing: Drawing, X: Array) -> Array:
    """The rows of X that have no marker."""
    return X[[not groups for groups in markers_on(drawing, X)]]


def classes_distinguishable(drawing: Drawing, X: Array, y: Array) -> bool:
    """Whether some shape, colour or size is on every point of one class and on no point of the other."""
    stacks = {(label, *(group.style for group in groups)) for label, groups in zip(y, markers_on(drawing, X))}
    return any(
        all(any(alike(sample, style) for style in stack) == (label == own) for label, *stack in stacks)
        for own, *samples in stacks
        for sample in samples
        for alike in _ALIKE
    )


def crossing(w: ArrayLike, X: Array) -> Array:
    """Evenly spaced points of a boundary inside the box that X spans; none if it misses the box."""
    bias, normal = np.asarray(w, float)[0], np.asarray(w, float)[1:]
    foot, along = -bias * normal / (normal @ normal), np.array([-normal[1], normal[0]])
    with np.errstate(all="ignore"):
        limits = np.sort((np.array([X.min(axis=0), X.max(axis=0)]) - foot) / along, axis=0)
    enter, leave = limits[0].max(), limits[1].min()
    return foot + np.linspace(enter, leave, 25)[:, None] * along if enter < leave else np.empty((0, 2))


def boundary_styles(drawing: Drawing, w: ArrayLike, X: Array, enough: float = ENOUGH) -> list[LineStyle]:
    """Each style in which a boundary is drawn across X: as a line, pieces, dots or an area's edge."""
    samples = crossing(w, X)
    if not len(samples):
        return []
    tolerance = NEAR * np.abs(np.diff(drawing.to_view([X.min(axis=0), X.max(axis=0)]), axis=0)).min()
    dotted = [
        Line(group.points, LineStyle(group.style.colour, (), group.style.size), group.label)
        for group in drawing.markers
        if len(group.points) > 20 and not _on(group.points, X).any(axis=0).all()
    ]
    edges = [Line(region.points, LineStyle(region.colour, (), 0), region.label) for region in drawing.regions]
    for curves in (drawing.lines, dotted, edges):
        covered: dict[LineStyle, Array] = {}
        for line in curves:
            near = drawing.distance_to(line, samples) <= tolerance
            covered[line.style] = np.maximum(covered.get(line.style, 0), near)
        if styles := [style for style, near in covered.items() if near.mean() >= enough]:
            return styles
    return []


def lies_on(line: Line, w: ArrayLike) -> NDArray[np.bool_]:
    """For each end of each piece of a line, in view or not, whether it is on a boundary."""
    bias, normal, ends = np.asarray(w, float)[0], np.asarray(w, float)[1:], line.segments.reshape(-1, 2)
    return abs(bias + ends @ normal) <= 1e-6 * (abs(bias) + abs(ends) @ abs(normal))


def is_drawn(drawing: Drawing, w: ArrayLike) -> bool:
    """Whether some line, however short, is exactly on a boundary."""
    return any(len(line.segments) and lies_on(line, w).all() for line in drawing.lines)


def is_clipped(line: Line, w: Array) -> bool:
    """Whether a line's heights are those of a boundary, cut off at a lowest and a highest."""
    x, height = line.segments.reshape(-1, 2).T
    if not len(x) or not np.ptp(height) or lies_on(line, w).all():
        return False
    return np.allclose(height, np.clip(-(w[0] + w[1] * x) / w[2], height.min(), height.max()))


def bends_in_view(drawing: Drawing, w: Array) -> bool:
    """Whether a line follows a boundary, and then runs level where that can be seen."""
    for line in drawing.lines:
        if is_clipped(line, w) and (on := lies_on(line, w)).sum() > 2:
            astray = line.segments[~on.reshape(-1, 2).any(axis=1)].reshape(-1, 2)
            if np.all(abs(drawing.to_view(astray) - 0.5) < 0.495, axis=1).any():
                return True
    return False


def parallel_scores(drawing: Drawing, w: ArrayLike) -> list[float]:
    """The score along each different line in view that is parallel to a boundary. Its own is 0."""
    bias, normal, levels = np.asarray(w, float)[0], np.asarray(w, float)[1:], set()
    for line in drawing.lines:
        if len(drawing.visible_segments(line)) and np.ptp(scores := bias + line.segments @ normal) < 1e-6:
            levels.add(round(float(scores.mean()), 4))
    return sorted(levels)


def parallels(drawing: Drawing, w: ArrayLike) -> int:
    """How many different lines in view are parallel to a boundary, itself included."""
    return len(parallel_scores(drawing, w))


def likeness(entry: LegendEntry, styles: Sequence[MarkerStyle | LineStyle]) -> int:
    """How well a legend's sample matches the best of these styles, to compare with its match to others.

    A sample made by hand may share only a colour with what it stands for. 0 means nothing in common.
    """
    scores = [0]
    for style in styles:
        scores.append(2 * same_colour(entry.fill, style.colour))
        if isinstance(style, MarkerStyle) and (marker := entry.marker):
            colour = same_colour(marker.colour, style.colour)
            scores.append(2 * colour + (marker.shape == style.shape) + marker.looks_like(style))
        if isinstance(style, LineStyle) and (line := entry.line):
            colour = same_colour(line.colour, style.colour)
            scores.append(2 * colour + (line.dashes == style.dashes) + line.looks_like(style))
        if (
            isinstance(style, LineStyle) and entry.marker and entry.marker.size == style.width
        ):  # drawn in dots
            scores.append(4 * same_colour(entry.marker.colour, style.colour))
    return max(scores)
