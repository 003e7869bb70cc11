"""Real matplotlib figures, described in the student's process and read in the trusted one."""

import copy
import io
import random

import matplotlib.pyplot as plt
import numpy as np
import pytest
from checks import plots
from marginkit.drawing import Drawing
from marginkit.sandbox.guest.artists import draw
from matplotlib.collections import LineCollection

plt.switch_backend("Agg")
GRID = np.meshgrid(np.linspace(0, 4, 9), np.linspace(0, 4, 9))


def drawn(call, picture=False):
    return Drawing.from_plain(draw(call, picture))


def framed(call):
    return drawn(lambda ax: (call(ax), ax.set(xlim=(0, 4), ylim=(0, 4))))


@pytest.mark.parametrize(
    "call",
    [
        lambda ax: ax.plot([-1e6, 1e6], [-1e6 + 1, 1e6 + 1], "r--"),
        lambda ax: plt.plot(np.arange(5), np.arange(5) + 1, color="red", linestyle="dashed"),
        lambda ax: ax.axline((0, 1), slope=1, color="r", ls="--"),
        lambda ax: ax.axline((10, 11), (20, 21), color="r", ls="--"),
        lambda ax: ax.contour(*GRID, GRID[1] - GRID[0], levels=[1], colors="r", linestyles="--"),
        lambda ax: ax.add_collection(LineCollection([[(0, 1), (4, 5)]], colors="r", linestyles="--")),
        lambda ax: ax.add_patch(plt.Polygon([(0, 1), (4, 5)], closed=False, fill=False, ec="r", ls="--")),
    ],
)
def test_a_line_is_the_same_however_it_is_drawn(call):
    drawing = framed(call)
    (line,) = drawing.lines
    assert (line.style.colour, line.style.dashes) == ("#ff0000", (3.7, 1.6))
    assert drawing.distance_to(line, [(0, 1), (3, 4), (2, 1)]) == pytest.approx([0, 0, 2**0.5 / 4], abs=1e-6)


def test_vertical_and_horizontal_lines_span_the_view():
    vertical, horizontal = framed(lambda ax: (ax.axvline(1), ax.axhline(3))).lines
    assert vertical.points == pytest.approx(np.array([(1, 0), (1, 4)]))
    assert horizontal.points == pytest.approx(np.array([(0, 3), (4, 3)]))


def test_breaks_and_parts_out_of_view_are_not_drawn():
    drawing = framed(lambda ax: (ax.plot([0, 1, np.nan, 3, 8], [2] * 5), ax.plot([0, 4], [5, 5])))
    broken, outside = drawing.lines
    pieces = np.array([[(0, 0.5), (0.25, 0.5)], [(0.75, 0.5), (1, 0.5)]])
    assert drawing.visible_segments(broken) == pytest.approx(pieces)
    assert drawing.distance_to(outside, [(2, 2)]) == [np.inf]


@pytest.mark.parametrize("shape", ["o", "x", "+", "s", "^", ".", "$a$"])
def test_plot_and_scatter_give_the_same_markers(shape):
    drawing = drawn(lambda ax: (ax.plot(1, 2, marker=shape, c="b"), ax.scatter(1, 2, marker=shape, c="b")))
    first, second = drawing.markers_at((1, 2))
    assert first.style == second.style
    assert first.style.colour == "#0000ff"
    assert not drawing.lines


def test_a_colour_map_splits_a_scatter_and_its_legend_matches():
    def call(ax):
        ax.legend(*ax.scatter([0, 1, 2], [0, 1, 2], c=[1, -1, 1], cmap="bwr").legend_elements())

    drawing = drawn(call)
    red, blue = drawing.markers
    assert red.points.tolist() == [[0, 0], [2, 2]]
    assert [entry.marker.looks_like(blue.style) for entry in drawing.legend] == [True, False]


def test_hollow_markers_and_circles():
    drawing = framed(
        lambda ax: (ax.scatter(1, 1, fc="none", ec="k"), ax.add_patch(plt.Circle((1, 1), 0.2, fill=False)))
    )
    assert [(m.style.face, m.style.edge) for m in drawing.markers_at((1, 1))] == [(None, "#000000")] * 2


def test_what_cannot_be_seen_is_left_out():
    def call(ax):
        ax.plot([0, 1], [0, 1], "o-", alpha=0)
        ax.plot([0, 1], [0, 1], "o-", visible=False)
        ax.plot([0, 1], [0, 1], lw=0)
        ax.scatter([0], [0], s=0)
        ax.scatter([], [])

    drawing = drawn(call)
    assert drawing.lines == drawing.markers == ()


@pytest.mark.parametrize(
    "call",
    [
        lambda ax: ax.fill_between([0, 4], [0, 4], 4, color="g"),
        lambda ax: ax.contourf(*GRID, GRID[1] - GRID[0], levels=[0, 9], colors="g"),
        lambda ax: ax.fill([0, 4, 0], [0, 4, 4], "g"),
    ],
)
def test_regions(call):
    (region,) = framed(call).regions
    assert region.colour == "#008000"
    assert region.contains((1, 3.1)) and not region.contains((3, 1.1))


@pytest.mark.parametrize("owner", [lambda ax: ax, lambda ax: ax.figure])
def test_legends_labels_and_scales(owner):
    def call(ax):
        ax.loglog([1, 100], [1, 100], "o:", label="times")
        ax.set(xlabel="n", ylabel="seconds", title="Growth", xlim=(1, 100), ylim=(100, 1), aspect="equal")
        owner(ax).legend()

    drawing = drawn(call)
    (entry,) = drawing.legend
    assert (entry.text, entry.line, entry.marker) == (
        "times",
        drawing.lines[0].style,
        drawing.markers[0].style,
    )
    assert (drawing.xlabel, drawing.ylabel, drawing.title) == ("n", "seconds", "Growth")
    assert drawing.equal_aspect
    assert drawing.to_view([(10, 100)]) == pytest.approx(np.array([(0.5, 0)]))
    assert drawing.in_view([(10, 10), (10, 0.5), (-1, 10)]).tolist() == [True, False, False]


@pytest.mark.parametrize("start", [lambda: None, plt.figure, plt.clf, plt.close])
@pytest.mark.parametrize("end", [plt.show, plt.close])
def test_new_shown_and_closed_figures(start, end, recwarn):
    drawing = drawn(lambda ax: (start(), plt.plot([0, 1], [2, 3]), end()))
    assert drawing.lines[0].points.tolist() == [[0, 2], [1, 3]]
    assert drawing.on_given_axes == (start not in (plt.figure, plt.clf, plt.close))
    assert not plt.get_fignums() and not recwarn.list


def test_axes_that_were_removed_are_empty():
    assert drawn(lambda ax: plt.clf(), picture=True).lines == ()


def test_an_exception_passes_through_and_leaves_no_figure():
    with pytest.raises(ZeroDivisionError):
        draw(lambda ax: 1 / 0, True)
    assert not plt.get_fignums()


def test_a_picture_is_small_and_optional():
    assert 1000 < len(drawn(lambda ax: ax.plot([0, 1]), picture=True).png) < 30_000
    assert drawn(lambda ax: ax.plot([0, 1])).png == b""
    broken = drawn(lambda ax: (ax.plot([0, 1]), ax.set_xlabel(r"$\nothing$")), picture=True)
    assert broken.png == b"" and len(broken.lines) == 1


def test_the_picture_has_room_for_axis_labels():
    drawing = drawn(lambda ax: (ax.plot([-1, 1]), ax.set(xlabel="$x_1$", ylabel="$x_2$")), picture=True)
    pixels = plt.imread(io.BytesIO(drawing.png))
    assert pixels[:, :3].min() == pixels[-3:].min() == 1


def test_damaged_data_is_refused_or_safe_to_query():
    good = draw(
        lambda ax: (ax.plot([0, 1], "o--", label="a"), ax.fill_between([0, 1], 1), ax.legend()), False
    )
    junk = [
        None,
        1,
        np.nan,
        "#12",
        b"x",
        [],
        [[]],
        {},
        np.zeros(3),
        np.zeros((0, 2)),
        np.full((2, 2), np.inf),
    ]
    chance, refused = random.Random(0), 0
    for _ in range(500):
        data = holder = copy.deepcopy(good)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.8):
                break
            holder = holder[key]
        holder[key] = chance.choice(junk)
        try:
            drawing = Drawing.from_plain(data)
        except ValueError:
            refused += 1
            continue
        drawing.markers_at((0, 0))
        assert all(drawing.distance_to(line, [(0, 0)]).shape == (1,) for line in drawing.lines)
        assert all(region.contains((9, 9)) is False for region in drawing.regions)
    assert 300 < refused < 500


CORNERS = np.array([[0.0, 0], [0, 4], [4, 0], [4, 4]])


@pytest.mark.parametrize(
    "call",
    [
        lambda ax: ax.axvline(1),
        lambda ax: ax.vlines(1, -9, 9),
        lambda ax: ax.axline((1, 0), (1, 1)),
        lambda ax: ax.contour(*GRID, GRID[0], [1]),
        lambda ax: ax.plot(np.ones(99), np.linspace(0, 4, 99), "."),
        lambda ax: (ax.plot([1, 1], [0, 1.9], "k"), ax.plot([1, 1], [2.1, 4], "k")),
        lambda ax: ax.axvspan(1, 9),
        lambda ax: ax.fill_betweenx([0, 4], 1, 9),
    ],
)
def test_a_boundary_is_found_however_it_is_drawn_and_only_where_it_is(call):
    drawing = framed(call)
    assert len(plots.boundary_styles(drawing, [-2, 2, 0], CORNERS)) == 1
    for elsewhere in ([-1.3, 1, 0], [-1, 0, 1], [-1.4, 1, 0.2], [9, 1, 0]):
        assert not plots.boundary_styles(drawing, elsewhere, CORNERS)


def test_half_a_boundary_is_not_enough():
    assert not plots.boundary_styles(framed(lambda ax: ax.plot([0, 2], [0, 2])), [0, 1, -1], CORNERS)


def test_parallel_lines_in_view_are_told_apart_by_score():
    drawing = framed(lambda ax: [ax.axhline(1), *map(ax.axvline, (1, 2, 2, 3, 99))])
    assert plots.parallel_scores(drawing, [-2, 1, 0]) == [-1, 0, 1]
    assert plots.parallels(drawing, [-2, 1, 0]) == 3


@pytest.mark.parametrize(
    ("style", "distinguishable"),
    [
        ({"c": [1, 1, -1, -1]}, True),
        ({"s": [20, 20, 90, 90]}, True),
        ({"edgecolors": list("kkrr")}, True),
        ({}, False),
        ({"c": [1, -1, 1, -1]}, False),
        ({"c": list("rgbk")}, False),
        ({"c": ["#000000", "#000000", "#050505", "#050505"]}, False),
    ],
)
def test_classes_must_differ_in_something_that_can_be_seen(style, distinguishable):
    drawing = framed(lambda ax: ax.scatter(*CORNERS.T, **style))
    assert plots.classes_distinguishable(drawing, CORNERS, np.array([1, 1, -1, -1])) == distinguishable
