"make_separable: X = rng.uniform(-1, 1, size=(n, d)) => X = rng.uniform(-0, 1, size=(n, d))": &range The contract allows points in any range.
"make_separable: X = rng.uniform(-1, 1, size=(n, d)) => X = rng.uniform(-1, 0, size=(n, d))": *range
"make_separable: X = rng.uniform(-1, 1, size=(n, d)) => X = rng.uniform(-1, 2, size=(n, d))": *range
"make_separable: X = rng.uniform(-1, 1, size=(n, d)) => X = rng.uniform(-2, 1, size=(n, d))": *range
"plot_boundaries: ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim(), aspect=\"equal\") => pass": The view widens to hold the lines too. The contract asks only that every point is in view, and for no aspect ratio.
"run_experiment: new_points = rng.uniform(X.min(axis=0), X.max(axis=0), size=(5000, 2)) => new_points = rng.uniform(X.min(axis=0), X.max(axis=0), size=(5001, 2))": The contract asks for 5,000 or more.
"tight_run: X = 4 * np.eye(k) => X = 5 * np.eye(k)": Longer rows only make the bound tighter.
"certificate: signed = y[:, None] * np.insert(X, 0, 1, axis=1) => signed = y[:, None] * np.insert(X, 0, 2, axis=1)": It runs for longer, and each step is still nearest to its own row.
"certificate: updates = int((signed**2).sum(axis=1).max() / eps**2) + 1 => updates = int((signed**2).sum(axis=1).max() / eps**2) + 2": More updates only bring the sum nearer to 0.
"certificate: updates = int((signed**2).sum(axis=1).max() / eps**2) + 1 => updates = int((signed**2).sum(axis=1).max() / eps**2) + 0": &slack Without a separator the weights stay far shorter than the proof allows, so these shares are a certificate too.
"certificate: updates = int((signed**2).sum(axis=1).max() / eps**2) + 1 => updates = int((signed**2).sum(axis=1).max() / eps**2) - 1": *slack
"certificate: updates = int((signed**2).sum(axis=1).max() / eps**2) + 1 => updates = int((signed**2).sum(axis=0).max() / eps**2) + 1": *slack
