# Model-written sample answers.


# %% right scatter
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right point-by-point
def plot_boundaries(ax, X, y, f, g):
    for x, label in zip(X, y):
        ax.plot(x[0], x[1], "bo" if label > 0 else "ro")
    xs = np.linspace(X[:, 0].min() - 1, X[:, 0].max() + 1, 100)
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right colour-map-and-axline
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[:, 0], X[:, 1], c=y, cmap="bwr", label="data")
    for w, name, colour in [(f, "$f$ (true)", "g"), (g, "$g$, which approximates $f$", "k")]:
        ax.axline((X[0, 0], -(w[0] + w[1] * X[0, 0]) / w[2]), slope=-w[1] / w[2], color=colour, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right contour-with-handmade-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    A, B = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 60).T)
    for w, dashes in [(f, "solid"), (g, "dashed")]:
        ax.contour(A, B, w[0] + w[1] * A + w[2] * B, levels=[0], colors="k", linestyles=dashes)
    ax.set(xlabel="food", ylabel="service")
    ax.legend([plt.Line2D([], [], c="k"), plt.Line2D([], [], c="k", ls="--")], ["target", "learned"])


# %% right contour-of-labels
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    A, B = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 60).T)
    for w, colour, name in [(f, "green", "f"), (g, "purple", "g")]:
        ax.contour(A, B, predict(np.c_[A.ravel(), B.ravel()], w).reshape(A.shape), [0], colors=colour)
        ax.plot([], [], color=colour, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right pyplot-shown
def plot_boundaries(ax, X, y, f, g):
    plt.scatter(*X[y == 1].T, marker="o", label="+1")
    plt.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        plt.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    plt.legend()
    plt.show()


# %% right long-lines-shading-and-axes
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([-1000, 1000])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    ax.axhline(0, color="grey")
    ax.axvline(0, color="grey")
    ax.fill_between(xs, -(g[0] + g[1] * xs) / g[2], 1000, alpha=0.1)
    ax.set_xlim(X[:, 0].min() - 0.5, X[:, 0].max() + 0.5)
    ax.set_ylim(X[:, 1].min() - 0.5, X[:, 1].max() + 0.5)


# %% right filled-and-hollow-figure-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, color="k", label="+1")
    ax.scatter(*X[y == -1].T, facecolors="none", edgecolors="k", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.figure.legend()


# %% right other-wording
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="class 2")
    ax.scatter(*X[y == -1].T, marker="x", label="class 1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "cible", "k-"), (g, "apprise", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right patches-in-the-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, color="b")
    ax.scatter(*X[y == -1].T, color="r")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    classes = [plt.Rectangle((0, 0), 1, 1, color=c, label=t) for c, t in [("b", "good"), ("r", "bad")]]
    ax.legend(handles=classes + list(ax.lines))


# %% right lines-in-dots
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.linspace(X[:, 0].min(), X[:, 0].max(), 200)
    for w, name, style in [(f, "f", "k."), (g, "g", "r.")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right classes-named-by-f
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="f(x) > 0")
    ax.scatter(*X[y == -1].T, marker="x", label="f(x) < 0")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right fine-grid-with-shading
def plot_boundaries(ax, X, y, f, g):
    low, high = X.min(axis=0) - 1, X.max(axis=0) + 1
    A, B = np.meshgrid(np.arange(low[0], high[0], 0.02), np.arange(low[1], high[1], 0.02))
    ax.pcolormesh(A[::5, ::5], B[::5, ::5], np.sign(g[0] + g[1] * A + g[2] * B)[::5, ::5], alpha=0.1)
    sets = [ax.contour(A, B, w[0] + w[1] * A + w[2] * B, [0], colors=c) for w, c in [(f, "k"), (g, "m")]]
    points = ax.scatter(*X.T, c=y, cmap="coolwarm", edgecolors="k")
    handles, names = points.legend_elements()
    ax.legend(handles + [each.legend_elements()[0][0] for each in sets], names + ["f", "g"])
    ax.set(xlabel="food", ylabel="service")


# %% right labelled-shading-in-a-class-colour
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == -1].T, color="C0", label="negative")
    ax.scatter(*X[y == 1].T, color="C1", label="positive")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.fill_between(xs, -(g[0] + g[1] * xs) / g[2], X[:, 1].max(), color="C0", alpha=0.1, label="called +1")
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right rings-on-mistakes
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    wrong = predict(X, g) != y
    ax.scatter(*X[wrong].T, s=150, facecolors="none", edgecolors="C1", label="misclassified by g")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right circles
def plot_boundaries(ax, X, y, f, g):
    for x, label in zip(X, y):
        ax.add_patch(plt.Circle(x, np.ptp(X[:, 0]) / 60, color="b" if label > 0 else "r"))
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.autoscale_view()
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right axline-from-the-intercept-default-colours
def plot_boundaries(ax, X, y, f, g):
    for label in np.unique(y):
        ax.plot(*X[y == label].T, "o", label=f"y = {label}")
    ax.axline((0, -f[0] / f[2]), slope=-f[1] / f[2], label="true function")
    ax.axline((0, -g[0] / g[2]), slope=-g[1] / g[2], ls=":", label="estimate of f")
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right special-cases
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    for w, name, colour in [(f, "f", "k"), (g, "g", "r")]:
        if w[2] == 0:
            ax.axvline(-w[0] / w[1], color=colour, label=name)
        elif w[1] == 0:
            ax.axhline(-w[0] / w[2], color=colour, label=name)
        else:
            ys = np.array(ax.get_ylim())
            ax.plot(-(w[0] + w[2] * ys) / w[1], ys, color=colour, label=name, scalex=False, scaley=False)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right markers-on-the-lines-legend-outside
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "o-"), (g, "g", "x--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.tight_layout()
    plt.close()


# %% wrong unlabelled no-axis-labels
# keeps: at least half
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.legend()


# %% wrong no-bias bias-ignored
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong lines-from-minus-one-to-one line-short
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([-1, 1])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong own-figure new-figure
def plot_boundaries(ax, X, y, f, g):
    _, ax = plt.subplots()
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong features-swapped axes-swapped
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T[::-1], marker="o", label="+1")
    ax.scatter(*X[y == -1].T[::-1], marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong negatives-as-zero class-missing
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == 0].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong one-colour classes-alike
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X.T)
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong a-colour-for-each-point classes-alike
def plot_boundaries(ax, X, y, f, g):
    for x in X:
        ax.plot(*x, "o")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong coloured-by-g classes-alike
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X.T, c=predict(X, g))
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong coloured-by-f classes-alike
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X.T, c=predict(X, f))
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong one-label no-axis-labels
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food")
    ax.legend()


# %% wrong view-from-minus-one-to-one out-of-view
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    ax.axis([-1, 1, -1, 1])


# %% wrong bias-at-the-end bias-last
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[2] + w[0] * xs) / w[1], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong no-minus line-sign
# keeps: at least half
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, (w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong no-brackets line-sign
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, (-w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong intercept-sign line-sign
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, (w[0] - w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong weights-swapped axes-swapped
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[2] * xs) / w[1], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong only-g line-missing
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong default-contours many-levels
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    A, B = np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 60).T)
    for w, colour, name in [(f, "green", "f"), (g, "purple", "g")]:
        ax.contour(A, B, w[0] + w[1] * A + w[2] * B, colors=colour)
        ax.plot([], [], color=colour, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong two-black-lines lines-alike
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "k-")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong legend-forgotten no-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")


# %% wrong legend-too-soon no-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)


# %% wrong legend-in-the-wrong-order legend-mismatch
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend(["f", "g", "+1", "-1"])


# %% wrong f-called-g legend-mismatch
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "hypothesis", "k-"), (g, "target", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong classes-misnamed legend-mismatch
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="negative")
    ax.scatter(*X[y == -1].T, marker="x", label="positive")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong first-point-labelled legend-one-class
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong slope-from-the-intercepts zero-weight
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] / w[2]) / (w[0] / w[1]) * xs - w[0] / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong solves-for-the-first-feature zero-weight
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    ys = np.array([X[:, 1].min(), X[:, 1].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(-(w[0] + w[2] * ys) / w[1], ys, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong one-name-for-both no-legend
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, style in [(f, "k-"), (g, "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label="boundary")
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong line-names-on-the-points legend-mismatch
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend(["f", "g"])


# %% wrong f-twice line-missing
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (f, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong not-divided line-not-divided
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs), style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong half-divided line-not-divided
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -w[0] - w[1] * xs / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong joins-the-intercepts line-short
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot([0, -w[0] / w[1]], [-w[0] / w[2], 0], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong points-joined-up points-missing
def plot_boundaries(ax, X, y, f, g):
    ax.plot(*X[y == 1].T, label="+1")
    ax.plot(*X[y == -1].T, label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        ax.plot(xs, -(w[0] + w[1] * xs) / w[2], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong numbered-lines lines-numbered
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[y == 1, 0], X[y == 1, 1], marker="o", label="+1")
    ax.scatter(X[y == -1, 0], X[y == -1, 1], marker="x", label="-1")
    xs = np.array([X[:, 0].min() - 0.1, X[:, 0].max() + 0.1])
    ax.plot(xs, -(f[0] + f[1] * xs) / f[2], "k-", label="line 1")
    ax.plot(xs, -(g[0] + g[1] * xs) / g[2], "g--", label="line 2")
    ax.set_ylim(X[:, 1].min() - 0.1, X[:, 1].max() + 0.1)
    ax.set_xlabel("x1")
    ax.set_ylabel("x2")
    ax.legend()


# %% wrong whole-steps line-astray
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[y == 1, 0], X[y == 1, 1], marker="o", label="+1")
    ax.scatter(X[y == -1, 0], X[y == -1, 1], marker="x", label="-1")
    xs = np.arange(X[:, 0].min(), X[:, 0].max() + 0.1)
    ax.plot(xs, -(f[0] + f[1] * xs) / f[2], "k-", label="target f")
    ax.plot(xs, -(g[0] + g[1] * xs) / g[2], "g--", label="hypothesis g")
    ax.set_ylim(X[:, 1].min() - 0.1, X[:, 1].max() + 0.1)
    ax.set_xlabel("x1")
    ax.set_ylabel("x2")
    ax.legend()


# %% wrong sign-of-f-alone line-sign
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[y == 1, 0], X[y == 1, 1], marker="o", label="+1")
    ax.scatter(X[y == -1, 0], X[y == -1, 1], marker="x", label="-1")
    xs = np.array([X[:, 0].min() - 0.1, X[:, 0].max() + 0.1])
    ax.plot(xs, (f[0] - f[1] * xs) / f[2], "k-", label="target f")
    ax.plot(xs, -(g[0] + g[1] * xs) / g[2], "g--", label="hypothesis g")
    ax.set_ylim(X[:, 1].min() - 0.1, X[:, 1].max() + 0.1)
    ax.set_xlabel("x1")
    ax.set_ylabel("x2")
    ax.legend()


# %% right guess-at-f
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[y == 1, 0], X[y == 1, 1], marker="o", label="+1")
    ax.scatter(X[y == -1, 0], X[y == -1, 1], marker="x", label="-1")
    xs = np.array([X[:, 0].min() - 0.1, X[:, 0].max() + 0.1])
    ax.plot(xs, -(f[0] + f[1] * xs) / f[2], "k-", label="target f")
    ax.plot(xs, -(g[0] + g[1] * xs) / g[2], "g--", label="our guess at f")
    ax.set_ylim(X[:, 1].min() - 0.1, X[:, 1].max() + 0.1)
    ax.set_xlabel("x1")
    ax.set_ylabel("x2")
    ax.legend()


# %% right numbered-and-named
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(X[y == 1, 0], X[y == 1, 1], marker="o", label="+1")
    ax.scatter(X[y == -1, 0], X[y == -1, 1], marker="x", label="-1")
    xs = np.array([X[:, 0].min() - 0.1, X[:, 0].max() + 0.1])
    ax.plot(xs, -(f[0] + f[1] * xs) / f[2], "k-", label="line 1: f")
    ax.plot(xs, -(g[0] + g[1] * xs) / g[2], "g--", label="line 2: g")
    ax.set_ylim(X[:, 1].min() - 0.1, X[:, 1].max() + 0.1)
    ax.set_xlabel("x1")
    ax.set_ylabel("x2")
    ax.legend()


# %% wrong clips-the-ends line-clipped
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, np.clip(heights, X[:, 1].min(), X[:, 1].max()), style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong clips-the-ends-loosely line-clipped
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, np.clip(heights, X[:, 1].min() - 2, X[:, 1].max() + 2), style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong clips-every-height line-clipped
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.linspace(X[:, 0].min(), X[:, 0].max(), 100)
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, np.clip(heights, X[:, 1].min(), X[:, 1].max()), style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right clips-out-of-view
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.linspace(X[:, 0].min(), X[:, 0].max(), 100)
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, np.clip(heights, X[:, 1].min() - 2, X[:, 1].max() + 2), style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    ax.set_ylim(X[:, 1].min() - 0.2, X[:, 1].max() + 0.2)


# %% right masks-heights-outside-the-data
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.linspace(X[:, 0].min(), X[:, 0].max(), 100)
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        inside = (heights >= X[:, 1].min()) & (heights <= X[:, 1].max())
        ax.plot(xs[inside], heights[inside], style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right seaborn
def plot_boundaries(ax, X, y, f, g):
    import seaborn as sns

    sns.scatterplot(x=X[:, 0], y=X[:, 1], hue=y, style=y, palette="deep", ax=ax)
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, heights, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% right along-the-line-from-its-foot
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([-2, 2]) * np.abs(X).max()
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        foot, along = -w[0] * w[1:] / (w[1:] @ w[1:]), np.array([-w[2], w[1]]) / np.hypot(*w[1:])
        ax.plot(*(foot + np.outer(xs, along)).T, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    ax.set(xlim=(X[:, 0].min() - 1, X[:, 0].max() + 1), ylim=(X[:, 1].min() - 1, X[:, 1].max() + 1))


# %% wrong across-one-class line-astray
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[y == 1, 0].min(), X[y == 1, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, heights, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong limits-times-a-factor out-of-view
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, heights, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()
    ax.set_xlim(1.1 * xs)


# %% wrong heights-in-an-array-like-x line-astray
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X[y == 1].T, marker="o", label="+1")
    ax.scatter(*X[y == -1].T, marker="x", label="-1")
    xs = np.array([X[:, 0].min(), X[:, 0].max()])
    for w, name, style in [(f, "f", "k-"), (g, "g", "r--")]:
        heights = np.zeros_like(xs)
        heights[:] = -(w[0] + w[1] * xs) / w[2]
        ax.plot(xs, heights, style, label=name)
    ax.set(xlabel="food", ylabel="service")
    ax.legend()


# %% wrong points-alone no-lines
# keeps: at most half
def plot_boundaries(ax, X, y, f, g):
    ax.scatter(*X.T, c=y)
    ax.set(xlabel="food", ylabel="service")
