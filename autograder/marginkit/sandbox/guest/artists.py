"""Runs a student's plotting function and describes what it drew as plain data, for `marginkit.drawing`."""

import io
import warnings
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection, QuadMesh
from matplotlib.colors import to_hex, to_rgba
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Circle, Patch
from matplotlib.path import Path
from matplotlib.quiver import Quiver
from matplotlib.transforms import Transform

Plain = dict[str, Any]
Part = tuple[str, Any, Transform, Plain]  # "markers", "lines" or "regions"; points; their transform; style

_figures: list[Figure] = []  # every figure made during a call, since the student may close them


def draw(call: Callable[[Axes], object], picture: bool) -> Plain:
    """Call `call(ax)` on fresh axes and describe them, or other axes if only those were drawn on."""
    plt.close("all")
    try:
        with mpl.rc_context({"figure.hooks": [f"{__name__}:_remember"]}), warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=".*non-interactive.*")  # plt.show()
            figure = plt.figure(figsize=(5, 4), dpi=72)
            figure.subplots_adjust(left=0.18, bottom=0.14, right=0.96, top=0.91)  # room for the labels
            given = figure.add_subplot()
            call(given)
            figures = [*_figures, *(plt.figure(number) for number in plt.get_fignums())]
            used = [ax for figure in figures for ax in figure.axes if ax.has_data()]
            ax = given if given in used or not used else max(used, key=lambda ax: len(_artists(ax)))
            return {**_describe(ax), "on_given_axes": ax is given, "png": _png(ax) if picture else b""}
    finally:
        _figures.clear()
        plt.close("all")


def _remember(figure: Figure) -> None:
    _figures.append(figure)


def _png(ax: Any) -> bytes:
    buffer = io.BytesIO()
    try:
        figure = ax.figure.figure  # the whole figure, if these axes are in a subfigure
        with mpl.rc_context({"savefig.bbox": "standard"}):
            dpi = min(72, 576 / max(figure.get_size_inches()))
            # An outside legend is cut off without a tight box, which costs a second rendering.
            anchored = any(legend.get_bbox_to_anchor().bounds != ax.bbox.bounds for legend in _legends(ax))
            figure.savefig(buffer, format="png", dpi=dpi, bbox_inches="tight" if anchored else None)
    except Exception:  # such as bad mathtext in a label; the geometry is still worth grading
        return b""
    return buffer.getvalue()


def _artists(ax: Axes) -> list[Artist]:
    return [artist for artist in (*ax.lines, *ax.collections, *ax.patches) if artist.get_visible()]


def _legends(ax: Any) -> list[Legend]:
    children = [*ax.get_children(), *(ax.figure.legends if ax.figure else [])]
    return [child for child in dict.fromkeys(children) if isinstance(child, Legend) and child.get_visible()]


def _describe(ax: Any) -> Plain:
    ax.get_xlim()  # settles autoscaling, on which the transforms of axline and axvline depend
    if ax.figure:
        ax.apply_aspect()
    shapes: dict[str, list[Plain]] = {"markers": [], "lines": [], "regions": []}
    group_labels = {child: group.get_label() for group in ax.containers for child in group.get_children()}
    for artist in _artists(ax):
        label = str(group_labels.get(artist) or artist.get_label() or "")
        for kind, points, transform, style in _parts(artist):
            points = np.ma.filled(np.ma.asarray(points, float), np.nan).reshape(-1, 2)
            with np.errstate(all="ignore"):
                points = np.array((transform - ax.transData).transform(points), float)
            if kind == "markers":
                points = points[np.isfinite(points).all(axis=1)]
            look = style if kind == "regions" else {"style": style}
            shapes[kind].append({"points": points, **look, "label": "" if label[:1] == "_" else label})
    return {
        **shapes,
        "legend": [entry for legend in _legends(ax) for entry in _entries(legend)],
        "texts": [text.get_text() for text in ax.texts if text.get_visible()],
        "title": ax.get_title() or ax.get_title("left") or ax.get_title("right"),
        "xlabel": ax.get_xlabel() or (ax.figure.get_supxlabel() if ax.figure else ""),
        "ylabel": ax.get_ylabel() or (ax.figure.get_supylabel() if ax.figure else ""),
        "xscale": ax.get_xscale(),
        "yscale": ax.get_yscale(),
        "xlim": [float(limit) for limit in ax.get_xlim()],
        "ylim": [float(limit) for limit in ax.get_ylim()],
        "equal_aspect": bool(ax.get_aspect() == 1),
    }


def _entries(legend: Legend) -> Iterator[Plain]:
    for text, handle in zip(legend.get_texts(), filter(None, legend.legend_handles)):
        styles = {kind: style for kind, _, _, style in reversed(list(_parts(handle)))}
        marker, line, fill = styles.get("markers"), styles.get("lines"), styles.get("regions", {})
        yield {"text": text.get_text(), "marker": marker, "line": line, "fill": fill.get("colour")}


def _parts(artist: Artist) -> Iterator[Part]:
    """What can be seen of an artist."""
    if isinstance(artist, Line2D):
        yield from _line_parts(artist)
    elif isinstance(artist, PathCollection):
        yield from _scatter_parts(artist)
    elif isinstance(artist, Collection) and not isinstance(artist, QuadMesh | Quiver):
        yield from _collection_parts(artist)
    elif isinstance(artist, Patch):
        yield from _patch_parts(artist)


def _line_parts(line: Any) -> Iterator[Part]:
    points, transform, alpha = line.get_xydata(), line.get_transform(), line.get_alpha()
    colour = _colour(line.get_color(), alpha)
    if line.get_linestyle() not in ("None", "", " ") and colour and line.get_linewidth() and len(points) > 1:
        style = _stroke(colour, line._unscaled_dash_pattern, line.get_linewidth())
        yield "lines", line.get_path().vertices, transform, style
    marker = line._marker  # get_marker() loses a MarkerStyle's rotation
    if len(marker.get_path().vertices) and line.get_markersize():
        face = _colour(line.get_markerfacecolor(), alpha) if marker.is_filled() else None
        edge = _colour(line.get_markeredgecolor(), alpha) if line.get_markeredgewidth() else None
        if face or edge:
            shape = _shape(marker.get_path().transformed(marker.get_transform()))
            every = line.get_markevery()
            shown = points[::every] if isinstance(every, int) else points
            shown = points[every] if isinstance(every, slice | list | np.ndarray) else shown
            yield "markers", shown, transform, _marker(shape, face, edge, line.get_markersize())


def _scatter_parts(scatter: Any) -> Iterator[Part]:
    scatter.update_scalarmappable()  # otherwise a colour map is applied only when rendering
    faces, edges = list(map(_colour, scatter.get_facecolor())), list(map(_colour, scatter.get_edgecolor()))
    shapes, sizes = [_shape(path) for path in scatter.get_paths()], np.ma.filled(scatter.get_sizes(), 0)
    offsets, widths = scatter.get_offsets(), scatter.get_linewidth()
    groups: dict[tuple[Any, ...], list[int]] = {}
    for row in range(len(offsets)):
        shape, size = _cycle(shapes, row), _cycle(sizes, row)
        face = None if shape in _STROKED else _cycle(faces, row)
        edge = _cycle(edges, row) if _cycle(widths, row) else None
        if shape and size and size > 0 and (face or edge):
            groups.setdefault((shape, face, edge, size**0.5), []).append(row)
    for style, rows in groups.items():
        yield "markers", offsets[rows], scatter.get_offset_transform(), _marker(*style)


def _collection_parts(collection: Any) -> Iterator[Part]:
    collection.update_scalarmappable()
    is_contour = isinstance(collection, ContourSet) and not collection.filled
    stroked = is_contour or isinstance(collection, LineCollection)
    colours = collection.get_edgecolor() if stroked else collection.get_facecolor()
    for index, path in enumerate(collection.get_paths()):
        colour, width = _colour(_cycle(colours, index)), _cycle(collection.get_linewidth(), index)
        if not colour or not len(path.vertices):
            continue
        if not stroked:
            yield "regions", _outline(path), collection.get_transform(), {"colour": colour}
        elif width:
            style = _stroke(colour, _cycle(collection._us_linestyles, index), width)
            yield "lines", _outline(path), collection.get_transform(), style


def _patch_parts(patch: Any) -> Iterator[Part]:
    face = _colour(patch.get_facecolor()) if patch.get_fill() else None
    edge = _colour(patch.get_edgecolor()) if patch.get_linewidth() else None
    if isinstance(patch, Circle) and (face or edge):
        size = patch.get_window_extent().width * 72 / patch.figure.dpi
        yield "markers", patch.get_center(), patch.get_data_transform(), _marker("o", face, edge, size)
    elif face:
        yield "regions", _outline(patch.get_path()), patch.get_transform(), {"colour": face}
    elif edge:
        style = _stroke(edge, patch._unscaled_dash_pattern, patch.get_linewidth())
        yield "lines", _outline(patch.get_path()), patch.get_transform(), style


def _outline(path: Any) -> Any:
    """A path's vertices, with a row of nan between its pieces."""
    if path.codes is None:
        return path.vertices
    vertices, starts = np.array(path.vertices, float), np.flatnonzero(path.codes == Path.MOVETO)
    for end in np.flatnonzero(path.codes == Path.CLOSEPOLY):  # whose own vertex means nothing
        vertices[end] = vertices[max(starts[starts < end], default=0)]
    return np.insert(vertices, starts[1:], np.nan, axis=0)


def _cycle(values: Any, index: int) -> Any:
    return values[index % len(values)] if len(values) else None


def _colour(colour: Any, alpha: float | None = None) -> str | None:
    """As #rrggbb, or None if it cannot be seen."""
    rgba = to_rgba("none" if colour is None else colour, alpha)
    return to_hex(rgba) if rgba[3] > 0.02 else None


def _stroke(colour: str, pattern: Any, width: float) -> Plain:
    dashes = [] if pattern is None or pattern[1] is None else pattern[1]
    return {"colour": colour, "dashes": [round(float(dash), 2) for dash in dashes], "width": float(width)}


def _marker(shape: str, face: str | None, edge: str | None, size: float) -> Plain:
    return {"shape": shape, "face": face, "edge": edge or face, "size": float(size)}


_STROKED = tuple("x+1234|_")  # shapes with no inside


def _shape(path: Path) -> str:
    """A marker's usual letter, or a checksum of its outline, so that `plot` and `scatter` agree."""
    checksum = _checksum(path)
    return _shape_names().get(checksum, checksum)


@cache
def _shape_names() -> dict[str, str]:
    styles = {name: MarkerStyle(name) for name in (*".ov^<>8sp*hHDdPX", *_STROKED)}
    return {_checksum(s.get_path().transformed(s.get_transform())): name for name, s in styles.items()}


def _checksum(path: Path) -> str:
    return f"{zlib.crc32((np.round(np.asarray(path.vertices, float), 3) + 0.0).tobytes()):08x}"
