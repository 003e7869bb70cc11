import re

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake, expect, fail, show

from checks.domains import case
from checks.hw2_hard_margin.maths import exponent
from checks.plots import expect_drawn

NOT_LOG = Mistake("not-log-log", "A power law is straight only if both scales are logarithmic.", MAIN_IDEA)
AXES_SWAPPED = Mistake("axes-swapped", "The axes are swapped. The sizes go along the horizontal one.")
NO_MARKERS = Mistake("no-markers", "Show each measurement as a marker, at its own size and value.", 0.5)
OUT_OF_VIEW = Mistake("out-of-view", "The limits hide a measurement.")
NO_FIT = Mistake("no-fitted-line", "Joining the dots shows no trend. Draw the fitted line too.", 0.5)
WRONG_HEIGHT = Mistake("wrong-height", "The line has the right slope, but not the fitted intercept, log a.")
LINE_SHORT = Mistake("line-short", "The line is right, but it must reach the least size and the greatest.")
LINE_ASTRAY = Mistake("line-astray", "The line must be the least-squares fit to the logarithms.", 0.5)
NO_EXPONENT = Mistake(
    "no-exponent", "Give the exponent in the title or the legend. A label needs ax.legend()."
)
AXIS_NAMES = Mistake("axis-names", "Put size_name on the horizontal axis, and value_name on the vertical.")

NEAR = 0.01  # of the view


def fitted(sizes, values):
    """Points along the least-squares line, from the least size to the greatest."""
    along = np.geomspace(sizes.min(), sizes.max(), 9)
    power = exponent(sizes, values)
    return np.column_stack([along, np.exp(np.mean(np.log(values / sizes**power))) * along**power])


def is_marked(drawing, points):
    return all(drawing.markers_at(point) for point in points)


def expect_fitted_line(drawing, sizes, values):
    trend = fitted(sizes, values)
    shown = trend[drawing.in_view(trend)]
    if any(np.all(drawing.distance_to(line, shown) < NEAR) for line in drawing.lines):
        return
    message = f"No line runs straight from {show(trend[0])} to {show(trend[-1])}."
    measured = set(zip(sizes, values))
    others = [line.points for line in drawing.lines if set(map(tuple, line.points)) != measured]
    if not others:
        fail(message, NO_FIT)
    power = exponent(sizes, values)
    height = trend[0, 1] / trend[0, 0] ** power
    with np.errstate(all="ignore"):
        offsets = [np.log(y / (height * x**power)) for x, y in map(np.transpose, others)]
    parallel = [abs(offset[0]) for offset in offsets if np.ptp(offset) < 1e-6]
    fail(message, LINE_ASTRAY if not parallel else LINE_SHORT if min(parallel) < 1e-6 else WRONG_HEIGHT)


def states(texts, power):
    numbers = re.findall(r"-?\d+(?:\.\d+)?", " ".join(texts).replace("−", "-"))
    return any(abs(float(number) - power) < 0.0501 for number in numbers)


def judge(outcome, sizes, values, size_name, value_name):
    drawing, points = outcome.value, np.column_stack([sizes, values])
    expect_drawn(drawing)
    if (drawing.xscale, drawing.yscale) != ("log", "log"):
        fail(f"The scales are {drawing.xscale} and {drawing.yscale}.", NOT_LOG)
    for point in (point for point in points if not drawing.markers_at(point)):
        swapped = is_marked(drawing, points[:, ::-1])
        fail(f"There is no marker at {show(point)}.", AXES_SWAPPED if swapped else NO_MARKERS)
    for point in points[~drawing.in_view(points)]:
        fail(f"{show(point)} is outside the view, {show(drawing.xlim)} by {show(drawing.ylim)}.", OUT_OF_VIEW)
    expect_fitted_line(drawing, sizes, values)
    texts = [drawing.title, *drawing.texts, *(entry.text for entry in drawing.legend)]
    if not states(texts, power := exponent(sizes, values)):
        fail(
            f"The exponent is {power:.2f}, but the plot says only {show([*filter(None, texts)])}.",
            NO_EXPONENT,
        )
    if size_name not in drawing.xlabel.lower() or value_name not in drawing.ylabel.lower():
        fail(f"The axis labels are {drawing.xlabel!r} and {drawing.ylabel!r}.", AXIS_NAMES)


def expect_picture(ax, sizes, values, size_name, value_name):
    expect(ax.has_data(), "Nothing was drawn on ax. Use its methods, and do not make a new figure.")
    expect(ax.get_xscale() == ax.get_yscale() == "log", "Give both axes a logarithmic scale.")
    lines = [(line.get_transform() - ax.transData).transform(line.get_xydata()) for line in ax.lines]
    drawn = np.vstack(lines + [group.get_offsets() for group in ax.collections])
    for point in zip(sizes.tolist(), values.tolist()):
        expect(np.isclose(drawn, point).all(axis=1).any(), f"The point {point} is not drawn.")
    fits = any(
        len(line) > 1 and np.allclose(line[:, 1], 4.642e-5 * line[:, 0] ** 1.5, 0.05, 0) for line in lines
    )
    expect(fits, "The fitted line should run straight from (10, 0.00147) to (1000, 1.47).")
    texts = [ax.get_title(place) for place in ("left", "center", "right")] + [t.get_text() for t in ax.texts]
    for legend in ax.figure.findobj(lambda artist: type(artist).__name__ == "Legend"):
        texts += [text.get_text() for text in legend.get_texts()]
    expect("1.5" in " ".join(texts), "Give the exponent, here 1.5, in the title or the legend.")
    expect(size_name in ax.get_xlabel().lower(), "Put size_name on the horizontal axis.")
    expect(value_name in ax.get_ylabel().lower(), "Put value_name on the vertical axis.")


def draw(rng):
    sizes = 50 * 2 ** np.arange(5)
    return (
        sizes,
        6e-9 * sizes**2.3 * np.exp([0.9, -0.4, -0.6, -0.3, 0.2] + rng.normal(0, 0.1, 5)),
        "features",
        "time",
    )


test_plot_growth = Contract(
    "plot_growth",
    "The log-log plot shows each measurement, the fitted line and its exponent, on named axes.",
    plots=True,
    judge=judge,
    self_check=expect_picture,
    examples=[case([10, 100, 1000], [0.001, 0.1, 1.0], "points", "seconds")],
    edges={
        "the values are whole numbers that hardly grow": case(
            [250, 500, 1000, 4000], [9, 13, 12, 19], "rows", "steps"
        ),
        "the sizes are not in order, and the values fall": case(
            [8.0, 2, 30, 4], [300.0, 1000, 20, 150], "width", "cost"
        ),
    },
    draw=draw,
    cases=1,
    layouts=False,
    given="3 to 5 sizes, in any order; values from 1e-4 to 1,000 that rise or fall; integers or floats",
)
