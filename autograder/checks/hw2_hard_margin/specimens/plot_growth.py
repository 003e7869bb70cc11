# Model-written sample answers.


# %% right scatter-and-legend
def plot_growth(ax, sizes, values, size_name, value_name):
    k = float(growth_exponent(sizes, values))
    along = np.linspace(min(sizes), max(sizes), 50)
    ax.scatter(sizes, values, label="measured")
    ax.plot(
        along, np.exp(np.mean(np.log(values) - k * np.log(sizes))) * along**k, "--", label=f"$s^{{{k:.1f}}}$"
    )
    ax.set_xscale("log", base=2)
    ax.set_yscale("log")
    ax.set_xlabel(f"{size_name.title()} (log scale)")
    ax.set_ylabel(value_name.title())
    ax.legend()


# %% right joined-dots-and-two-ends
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log10(sizes), np.log10(values), 1)
    ends = np.array([sizes.min(), sizes.max()], dtype=float)
    ax.loglog(sizes, values, "s:", ends, 10**c * ends**k, "k-")
    ax.set(xlabel=size_name, ylabel=value_name)
    ax.set_title(f"k = {k}")


# %% wrong linear-axes not-log-log
# keeps: at most half
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.plot(sizes, values, "o", sizes, np.exp(c) * sizes**k)
    ax.set(xlabel=size_name, ylabel=value_name, title=f"slope {k:.2f}")


# %% wrong joined-dots no-fitted-line
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(sizes, values, "o-")
    ax.set(xlabel=size_name, ylabel=value_name, title=f"slope {k:.2f}")


# %% wrong through-the-first-point wrong-height
# keeps: at least half
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(sizes, values, "o")
    ax.loglog(sizes, values[0] * (sizes / sizes[0]) ** k)
    ax.set(xlabel=size_name, ylabel=value_name, title=f"slope {k:.2f}")


# %% wrong fitted-without-logs line-astray
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(sizes, values, "o")
    ax.loglog(sizes, np.polyval(np.polyfit(sizes, values, 1), sizes))
    ax.set(xlabel=size_name, ylabel=value_name, title=f"slope {k:.2f}")


# %% wrong label-without-legend no-exponent
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(sizes, values, "o")
    ax.loglog(sizes, np.exp(c) * sizes**k, label=f"slope {k:.2f}")
    ax.set(xlabel=size_name, ylabel=value_name)


# %% wrong fixed-names axis-names
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(sizes, values, "o")
    ax.loglog(sizes, np.exp(c) * sizes**k)
    ax.set(xlabel="points", ylabel="seconds", title=f"slope {k:.2f}")


# %% wrong sizes-upright axes-swapped
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    ax.loglog(values, sizes, "o", np.exp(c) * sizes**k, sizes)
    ax.set(xlabel=size_name, ylabel=value_name, title=f"slope {k:.2f}")


# %% wrong first-size-to-last line-short
def plot_growth(ax, sizes, values, size_name, value_name):
    k, a = np.polyfit(np.log(sizes), np.log(values), 1)
    grid = np.linspace(sizes[0], sizes[-1], 50)
    ax.loglog(sizes, values, "o")
    ax.loglog(grid, np.exp(a) * grid**k)
    ax.set(xlabel=size_name, ylabel=value_name, title=f"exponent {k:.2f}")


# %% wrong floor-on-the-axis out-of-view
def plot_growth(ax, sizes, values, size_name, value_name):
    k, c = np.polyfit(np.log(sizes), np.log(values), 1)
    s = np.sort(sizes).astype(float)
    ax.loglog(sizes, values, "o")
    ax.loglog(s, np.exp(c) * s**k)
    ax.set_ylim(bottom=1e-3)
    ax.set(xlabel=size_name, ylabel=value_name, title=f"exponent {k:.2f}")
