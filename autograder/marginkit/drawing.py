"""What a student's plotting function drew, as geometry, however it was drawn.

`plot`, `scatter`, `errorbar` and circles give `Markers`. `plot`, `axline`, `axvline`, `contour`, line
collections and unfilled patches give `Line`s. `fill_between`, `contourf`, bars and filled patches give
`Region`s. Images, meshes and quivers are left out, as is anything invisible. Points are (n, 2) arrays in
data coordinates. Colours are "#rrggbb", without transparency. Tolerances are fractions of the view, so they
suit any scale.
"""

import sys
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import ArrayLike, NDArray

from marginkit.checking import Array
from marginkit.sandbox.protocol import validated

Colour = Annotated[str, Meta(pattern=r"^#[0-9a-f]{6}\Z")]
Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]


def same_colour(first: str | None, second: str | None) -> bool:
    """Too alike to tell apart at a glance. None, for no colour, is like itself alone."""
    if first is None or second is None:
        return first == second
    return max(abs(a - b) for a, b in zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]))) <= 16


@dataclass(frozen=True)
class MarkerStyle:
    shape: str  # matplotlib's letter, such as "o" or "x"; a checksum for an unusual shape
    face: Colour | None  # None if hollow, or a shape with no inside
    edge: Colour  # the face's colour if there is no edge
    size: float  # the width, in typographic points

    @property
    def colour(self) -> str:
        return self.face or self.edge

    def looks_like(self, other: "MarkerStyle") -> bool:
        """The same shape and colours. Size is left out, since legends change it."""
        same_colours = same_colour(self.face, other.face) and same_colour(self.edge, other.edge)
        return self.shape == other.shape and same_colours


@dataclass(frozen=True)
class LineStyle:
    colour: Colour
    dashes: tuple[float, ...]  # on and off lengths; empty if solid
    width: float

    def looks_like(self, other: "LineStyle") -> bool:
        """The same colour and dashes, and widths within a factor of 1.5."""
        thin, thick = sorted([self.width, other.width])
        return same_colour(self.colour, other.colour) and self.dashes == other.dashes and thick < 1.5 * thin


@dataclass(frozen=True, eq=False)
class _Shape:
    points: Any  # an `Array`

    def __post_init__(self) -> None:
        points = self.points
        if not isinstance(points, np.ndarray) or points.dtype != float or points.shape[1:] != (2,):
            raise ValueError("Expected an (n, 2) array of points")


@dataclass(frozen=True, eq=False)
class Markers(_Shape):
    """The points of one drawing call that share a style. All are finite; some may be out of view."""

    style: MarkerStyle
    label: str  # what was passed as `label=`; `Drawing.legend` has what a reader sees


@dataclass(frozen=True, eq=False)
class Line(_Shape):
    """A polyline. A row that is not finite is a break. An `axline` and the like span the view."""

    style: LineStyle
    label: str

    @property
    def segments(self) -> Array:
        """The (m, 2, 2) starts and ends of the pieces that are really drawn."""
        pairs = np.stack([self.points[:-1], self.points[1:]], axis=1)
        return pairs[np.isfinite(pairs).all(axis=(1, 2)) & (pairs[:, 0] != pairs[:, 1]).any(axis=1)]


@dataclass(frozen=True, eq=False)
class Region(_Shape):
    """A filled area: closed rings with a row of nan between them. Curves give their control points."""

    colour: Colour
    label: str

    def contains(self, point: ArrayLike) -> bool:
        """By the even-odd rule, so that holes are outside."""
        x, y = np.asarray(point, float)
        crossings = 0
        for ring in np.split(self.points, np.flatnonzero(~np.isfinite(self.points).all(axis=1))):
            start = ring[np.isfinite(ring).all(axis=1)]
            end = np.roll(start, 1, axis=0)
            spans = (start[:, 1] > y) != (end[:, 1] > y)
            (x0, y0), (x1, y1) = start[spans].T, end[spans].T
            crossings += int(np.sum(x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)))
        return crossings % 2 == 1


@dataclass(frozen=True)
class LegendEntry:
    """A row of a legend: its text, and the sample beside it. Compare samples with `looks_like`."""

    text: str
    marker: MarkerStyle | None
    line: LineStyle | None
    fill: Colour | None  # the colour of a patch


@dataclass(frozen=True, eq=False)
class Drawing:
    markers: tuple[Markers, ...]
    lines: tuple[Line, ...]
    regions: tuple[Region, ...]
    legend: tuple[LegendEntry, ...]  # of every legend on the axes or the figure; empty if there is none
    texts: tuple[str, ...]  # from `text` and `annotate`
    title: str
    xlabel: str
    ylabel: str
    xscale: str  # "linear", "log", ...
    yscale: str
    xlim: tuple[Finite, Finite]  # left and right, so descending on an inverted axis
    ylim: tuple[Finite, Finite]
    equal_aspect: bool
    on_given_axes: bool  # False if those were left empty, and this describes the busiest other axes
    png: bytes  # empty if no picture was asked for, or it could not be rendered

    def to_view(self, points: ArrayLike) -> Array:
        """Points as (n, 2) fractions of the view, with (0, 0) at bottom left, on linear or log axes."""
        both = np.vstack([np.transpose([self.xlim, self.ylim]), np.asarray(points, float).reshape(-1, 2)])
        with np.errstate(all="ignore"):
            both = np.where([self.xscale == "log", self.yscale == "log"], np.log(both), both)
            return (both[2:] - both[0]) / (both[1] - both[0])

    def in_view(self, points: ArrayLike) -> NDArray[np.bool_]:
        """For each point, whether it is within the limits."""
        return np.all(np.abs(self.to_view(points) - 0.5) <= 0.5 + 1e-9, axis=1)

    def markers_at(self, point: ArrayLike, tolerance: float = 1e-3) -> list[Markers]:
        """The groups with a marker on this point, in view or not."""
        target = self.to_view(point)
        with np.errstate(all="ignore"):
            distances = {m: np.hypot(*(self.to_view(m.points) - target).T) for m in self.markers}
            return [markers for markers in self.markers if (distances[markers] <= tolerance).any()]

    def visible_segments(self, line: Line) -> Array:
        """The (m, 2, 2) pieces of a line, cut to the view, as fractions of the view."""
        start, end = (self.to_view(line.segments[:, which]) for which in (0, 1))
        with np.errstate(all="ignore"):
            step = end - start
            low, high = (-1e-9 - start) / step, (1 + 1e-9 - start) / step  # infinite when parallel to an edge
            enter = np.minimum(low, high).max(axis=1, initial=0)
            leave = np.maximum(low, high).min(axis=1, initial=1)
            pieces = np.stack([start + enter[:, None] * step, start + leave[:, None] * step], axis=1)
        return pieces[(enter < leave) & np.isfinite(pieces).all(axis=(1, 2))]

    def distance_to(self, line: Line, points: ArrayLike) -> Array:
        """From each point to the visible part of a line, as a fraction of the view; inf if none."""
        pieces = self.visible_segments(line)
        step, offset = pieces[:, 1] - pieces[:, 0], self.to_view(points)[:, None] - pieces[:, 0]
        along = np.clip((offset * step).sum(axis=2) / np.maximum((step**2).sum(axis=1), 1e-300), 0, 1)
        return np.linalg.norm(offset - along[..., None] * step, axis=2).min(axis=1, initial=np.inf)

    @classmethod
    def from_plain(cls, data: Any) -> "Drawing":
        """Read what the student's process sent, which is untrusted. Raises ValueError if it is malformed."""
        drawing = validated(data, cls)
        if drawing.png and not drawing.png.startswith(b"\x89PNG\r\n\x1a\n"):
            raise ValueError("The drawing's picture is not a PNG.")
        return drawing
