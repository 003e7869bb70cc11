#@title Set-up: numpy, matplotlib and drawing tools
import matplotlib.pyplot as plt
import numpy as np

BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#D55E00", "#009E73", "#CC79A7"


def as_vector(value):
    """A number, list, column or cvxopt matrix as a flat array of floats."""
    return np.ravel(list(value) if np.iterable(value) and np.size(value) else value).astype(float)


def as_number(value):
    return as_vector(value).item()


def draw_points(ax, X, y, title="", axis_names=("$x_1$", "$x_2$"), class_names=("+1", "−1"), border=0.5):
    ax.scatter(*X[y > 0].T, s=26, color=BLUE, marker="o", label=class_names[0], zorder=3)
    ax.scatter(*X[y < 0].T, s=26, color=ORANGE, marker="x", label=class_names[1], zorder=3)
    low, high = X.min(axis=0) - border, X.max(axis=0) + border
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set(title=title, xlabel=axis_names[0], ylabel=axis_names[1])


def draw_rings(ax, X, label=None, marker="o", color="black"):
    ax.scatter(*np.transpose(X), s=150, marker=marker, facecolors="none", edgecolors=color, label=label, zorder=4)


def draw_line(ax, w, b, band=None, shade="0.88", **style):
    """The line w.x + b = 0. `band` is the least and the greatest signed distance from it to shade."""
    w = as_vector(w)
    if not w.any():
        return
    across = w / np.linalg.norm(w)
    ends = -as_number(b) * w / (w @ w) + np.outer([-1000, 1000], [-across[1], across[0]])
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
    if band is not None:
        corners = np.vstack([ends + band[0] * across, ends[::-1] + band[1] * across])
        ax.fill(*corners.T, color=shade, linewidth=0, zorder=0)
    ax.plot(*ends.T, **{"color": "black", **style})


def legend_below(fig, ax, columns=4):
    fig.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=columns)
