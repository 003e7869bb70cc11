import re

import numpy as np
from marginkit.checking import MAIN_IDEA, Contract, Mistake, Symptom, expect, fail, show

from checks import plots
from checks.domains import case
from checks.hw1_perceptron import maths as m
from checks.hw1_perceptron.maths import lift

NO_LINES = Mistake("no-lines", "Neither boundary is drawn.", MAIN_IDEA)
AXES_SWAPPED = Mistake("axes-swapped", "The features are swapped. The first goes along the horizontal axis.")
CLASS_MISSING = Mistake("class-missing", "One class is not drawn. The labels are -1 and +1.")
POINTS_MISSING = Mistake("points-missing", "Every row of X needs a marker, at its own coordinates.", 0.5)
OUT_OF_VIEW = Mistake("out-of-view", "The limits hide points. Let each axis span its own column of X.")
CLASSES_ALIKE = Mistake("classes-alike", "The markers do not show y. Give each label a style of its own.")
NO_AXIS_LABELS = Mistake("no-axis-labels", "An axis has no label. Say which feature each one shows.")
LINE_SIGN = Mistake("line-sign", "A sign is wrong in a line. Set the score to 0 and solve for x2 again.")
NOT_DIVIDED = Mistake("line-not-divided", "The last weight must divide both the bias and the other term.")
ZERO_WEIGHT = Mistake("zero-weight", "It fails only when a weight is 0. Only the last is safe to divide by.")
LINE_SHORT = Mistake("line-short", "A line is right, but does not cross all the data. Take its ends from X.")
CLIPPED = Mistake("line-clipped", "A line is flattened, as by clipping its heights. Limit the view instead.")
LINE_MISSING = Mistake("line-missing", "Only one of the two lines is drawn. Put f and g on the same axes.")
LINE_ASTRAY = Mistake("line-astray", "Each line must cross the data just where its score is 0.", 0.5)
MANY_LEVELS = Mistake("many-levels", "Many levels of the score are drawn. The boundary is level 0 alone.")
LINES_ALIKE = Mistake("lines-alike", "The two lines look the same. Give them different colours or dashes.")
NO_LEGEND = Mistake("no-legend", "No legend names both lines. Label each line, and ask for the legend last.")
NUMBERED = Mistake("lines-numbered", "Numbers do not say which line is which. Call them f and g.")
MISMATCH = Mistake("legend-mismatch", "The legend's text is on the wrong things. Label each as you draw it.")
ONE_CLASS = Mistake("legend-one-class", "The legend lists one class only. Label a point of each.")

# What a legend's text can be seen to claim. Any other wording claims nothing, and is accepted.
CLAIMS = {
    "f": r"(?<![a-z])f(?![a-z])|target|true|truth",
    "g": r"(?<![a-z])g(?![a-z])|hypothesis|learn|estimat|approx|guess|predict|\bpla\b",
    "class +1": r"\+1(?![\d.])|positive|\bgood\b",
    "class -1": r"(?<!\w)[-−–]1(?![\d.])|negative|\bbad\b",
}
A_NUMBER = r"(line|(decision )?boundary|classifier|model)[ _#]*[012ab]"


def claims(text):
    text = text.lower()
    return set() if "not " in text else {thing for thing, words in CLAIMS.items() if re.search(words, text)}


def read_legend(drawing, styles):
    """Each entry's text, and which of the lines and classes its sample looks most like."""
    shading = {region.label for region in drawing.regions}
    for entry in drawing.legend:
        scores = {thing: plots.likeness(entry, drawn) for thing, drawn in styles.items()}
        if entry.fill and entry.text in shading:  # it may share a class's colour by chance
            scores = {name: scores[name] * (styles[name][0].width == 0) for name in "fg"}
        yield entry.text, {thing for thing, score in scores.items() if score == max(scores.values()) > 1}


def expect_legend(drawing, lines, X, y):
    stacks = plots.markers_on(drawing, X)
    classes = {f"class {k:+}": [stacks[row] for row in np.flatnonzero(y == k)] for k in (1, -1)}
    styles = lines | {name: {stack[-1].style for stack in own} for name, own in classes.items()}
    entries = list(read_legend(drawing, styles))
    listed = {thing: text for text, shows in entries for thing in shows}
    for text, shows in entries:
        claimed = claims(text)
        if shows.isdisjoint("fg"):  # a class may be described by way of a line, as in "f(x) > 0"
            claimed -= {"f", "g"} & set(listed)
        if shows and claimed and not shows & claimed:
            fail(f"The legend has {text!r} beside the style of {min(shows)}.", MISMATCH)
    written = set().union(*map(claims, drawing.texts)) if drawing.legend else set()
    texts = f"The entries are {show([entry.text for entry in drawing.legend])}."
    for name in sorted({"f", "g"} - set(listed) - written):
        fail(f"No legend entry shows the line {name}. {texts}", NO_LEGEND)
    f_names, g_names = ({text for text, shows in entries if name in shows} for name in "fg")
    if f_names == g_names and len(f_names) == 1 and not written:
        fail(f"The legend does not tell f from g. {texts}", NO_LEGEND)
    if not written and all(re.fullmatch(A_NUMBER, text.strip().lower()) for text in f_names | g_names):
        fail(f"The legend does not say which line is f. {texts}", NUMBERED)
    # One scatter of all the points has one entry, which looks like its first point.
    labels = {name: {group.label for stack in own for group in stack} for name, own in classes.items()}
    for one, other in (classes, reversed(classes)):
        if one in listed and other not in listed:
            is_own = listed[one] in labels[one] - labels[other] and not claims(listed[one]) - {one}
            if is_own or claims(listed[one]) == {one}:
                fail(f"The legend has {listed[one]!r} but no entry for {other}.", ONE_CLASS)


def judge(outcome, X, y, f, g):
    drawing = outcome.value
    plots.expect_drawn(drawing)
    for point in (missing := plots.unmarked(drawing, X)):
        fail(f"{len(missing)} of the {len(X)} points have no marker, such as {show(point)}.", POINTS_MISSING)
    for point in X[~drawing.in_view(X)]:
        fail(f"{show(point)} is outside the view, {show(drawing.xlim)} by {show(drawing.ylim)}.", OUT_OF_VIEW)
    lines = {"f": plots.boundary_styles(drawing, f, X), "g": plots.boundary_styles(drawing, g, X)}
    for name, w in [("f", f), ("g", g)]:
        if plots.parallels(drawing, w / abs(w[1:]).max()) > 3:
            fail(f"Several lines are parallel to {name}, so its boundary is unclear.", MANY_LEVELS)
        if not lines[name] or plots.bends_in_view(drawing, w):
            start, end = map(show, plots.crossing(w, X)[[0, -1]].round(2))
            fail(f"The line {name} should run straight from {start} to {end}, but none does.", LINE_ASTRAY)
    if not plots.classes_distinguishable(drawing, X, y):
        fail("No marker or colour sets the points labelled +1 apart from the others.", CLASSES_ALIKE)
    if all(a.looks_like(b) for a in lines["f"] for b in lines["g"]):
        fail("f and g have the same colour, dashes and width.", LINES_ALIKE)
    expect_legend(drawing, lines, X, y)
    if not (drawing.xlabel.strip() and drawing.ylabel.strip()):
        fail(f"The axis labels are {drawing.xlabel!r} and {drawing.ylabel!r}.", NO_AXIS_LABELS)


def expect_picture(ax, X, y, f, g):
    expect(ax.has_data(), "Nothing was drawn on ax. Use its methods, and do not make a new figure.")
    (left, right), (bottom, top) = sorted(ax.get_xlim()), sorted(ax.get_ylim())
    expect(left <= -7 and right >= -2 and bottom <= 2 and top >= 8, "Some points are out of view.")
    drawn = [(line.get_transform() - ax.transData).transform(line.get_xydata()) for line in ax.lines]
    for group in ax.collections:  # scatter, contour and the like
        drawn += [group.get_offsets(), *(path.vertices for path in group.get_paths())]
    drawn = np.vstack(drawn + [patch.center for patch in ax.patches if hasattr(patch, "center")])
    for point in X:
        expect(np.isclose(drawn, point).all(axis=1).any(), f"The point {point} is not drawn.")
    for name, slope, height in [("f", -1.1, -0.5), ("g", 0.25, 6)]:
        reached = drawn[abs(drawn[:, 1] - slope * drawn[:, 0] - height) < 0.2, 0]
        across = len(reached) and reached.min() < -6.5 and reached.max() > -2.5
        expect(across, f"The line {name} should cross the data. Check signs, range and divisors.")
    expect(ax.get_xlabel() or ax.figure.get_supxlabel(), "Label the horizontal axis.")
    expect(ax.get_ylabel() or ax.figure.get_supylabel(), "Label the vertical axis.")
    legends = ax.figure.findobj(lambda artist: type(artist).__name__ == "Legend")
    expect(sum(len(legend.get_texts()) for legend in legends) >= 2, "Add a legend that names f and g.")
    print("Check by eye that the two classes look different, and so do the two lines.")
    print("The legend should call the falling line f, and the rising one g. The points above f are +1.")


def in_lines(test):
    """True of each line that is amiss. A weight of 0 excuses a case, as a wrong formula may divide by it."""

    def shown_by(outcome, X, y, f, g):
        if not (f.all() and g.all()):
            return True
        drawing = outcome.value
        amiss = [
            w for w in (f, g) if plots.bends_in_view(drawing, w) or not plots.boundary_styles(drawing, w, X)
        ]
        return amiss and all(test(drawing, w, g if w is f else f) for w in amiss)

    return Symptom(shown_by, saying="^The line|^It raised")


def only_the_other(drawing, w, other):
    return drawing.lines and all(plots.lies_on(line, other).all() for line in drawing.lines)


def flattened(drawing, w, other):
    return any(plots.is_clipped(line, w) and not plots.lies_on(line, other).all() for line in drawing.lines)


def points_alone(outcome, X, y, f, g):
    drawing = outcome.value
    others = drawing.lines or drawing.regions or any(entry.line for entry in drawing.legend)
    return not others and 0 < sum(len(group.points) for group in drawing.markers) <= len(X)


def lacks_a_class(outcome, X, y, f, g):
    return any(np.array_equal(plots.unmarked(outcome.value, X), X[y == label]) for label in (1, -1))


WRONG_LINES = [
    (LINE_SHORT, np.array),
    *((mistake, f) for mistake, f in m.MISREAD if mistake in (m.BIAS_IGNORED, m.BIAS_LAST)),
    (AXES_SWAPPED, lambda w: w[[0, 2, 1]]),
    *((LINE_SIGN, lambda w, signs=signs: w * signs) for signs in 1 - 2 * np.eye(3)),
    *((NOT_DIVIDED, lambda w, p=p: w * w[2] ** np.array(p)) for p in ([1, 1, 0], [1, 0, 0], [0, 1, 0])),
]
POINTS = np.array(
    [[-0.9, 0.7], [-0.4, 0.95], [0.1, 0.6], [0.85, 0.9], [-0.75, 0.1],
     [-0.95, -0.8], [-0.2, -0.3], [0.45, 0.2], [0.95, -0.45], [0.3, -0.9]]
)  # fmt: skip
# Each known mistake turns these into lines of its own, which are far from both.
F, G = [-0.6, -1.0, 2.0], [-0.4, -1.5, -1.6]


def scene(X, f=F, g=G, scale=1, shift=(0, 0)):
    """Stretched and then moved. f gives all the labels but the first, so that no line explains them."""
    y = np.sign(lift(X) @ f).astype(int) * np.where(np.arange(len(X)), 1, -1)
    moved = [np.append(w[0] - np.dot(w[1:], shift) / scale, np.divide(w[1:], scale)) for w in (f, g)]
    return scale * X + shift, y, *(w.round(9) for w in moved)


test_plot_boundaries = Contract(
    "plot_boundaries",
    "The plot shows every point by its class, each line where its score is 0, axis labels and a true legend.",
    plots=True,
    judge=judge,
    self_check=expect_picture,
    wrong=[
        (NO_LINES, Symptom(points_alone)),
        (
            AXES_SWAPPED,
            Symptom(lambda out, X, *_: not len(plots.unmarked(out.value, X[:, ::-1])), "no marker"),
        ),
        (CLASS_MISSING, Symptom(lacks_a_class, "no marker")),
        (ZERO_WEIGHT, Symptom(lambda outcome, X, y, f, g: not (f.all() and g.all()), "^The line|^It raised")),
        *(
            (mistake, in_lines(lambda drawing, w, _, f=f: plots.is_drawn(drawing, f(w))))
            for mistake, f in WRONG_LINES
        ),
        (LINE_MISSING, in_lines(only_the_other)),
        (CLIPPED, in_lines(flattened)),
    ],
    examples=[
        case(
            [[-2.0, 6], [-5, 7], [-6, 8], [-3, 2], [-5, 3], [-7, 5]],
            [1, 1, 1, -1, -1, -1],
            [1, 2.2, 2],
            [-12, -0.5, 2],
        )
    ],
    edges={
        # Far away but not wide, since a contour's grid often has a fixed step.
        "the points are far from the origin": scene(POINTS[::-1], G, F, 4, (150, -70)),
        "the points span less than 1": scene(POINTS, scale=0.4),
        "a line is steep": scene(POINTS, [-3.0, 12, 1.5], [0.3, 0.4, -2]),
        "a line is horizontal, or passes through the origin": scene(POINTS, [-0.9, 0, 2], [0, -1.5, -1.6]),
        "the weights are as small as 1e-4": scene(POINTS[::-1], 1e-4 * np.array(F), 1e-4 * np.array(G)),
        "the arrays hold integers": case(
            [[1, 1], [2, 4], [4, 3], [5, 1]], [-1, 1, -1, -1], [-7, -2, 4], [-22, 3, 5]
        ),
        "there are 250 points": scene(np.random.default_rng(0).uniform(-1, 1, (250, 2)).round(3)),
    },
    draw=lambda rng: scene(rng.permutation(POINTS)),
    cases=2,
    layouts=False,
    given="up to 250 points that span 0.7 or more, at any offset; level and steep lines; integers or floats",
)
