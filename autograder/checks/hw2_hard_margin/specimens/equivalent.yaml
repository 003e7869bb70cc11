# Mutants that change nothing within the contract.
"fit_svm: if not np.all(y * (X @ w + b) > 0): => if not np.all(y / (X @ w + b) > 0):":
  With labels of -1 and +1, the quotient has the product's sign. Scores of 0 come only from non-separable data, where both classes have one, so one quotient is negative.
"support_vectors: return np.flatnonzero(np.isclose(y * (X @ w + b), 1, atol=1e-3)) => return np.flatnonzero(np.isclose(y / (X @ w + b), 1, atol=1e-3))":
  A value is near 1 just when its reciprocal is, and the tolerance stays within the allowed range.
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 51) for n in (250, 500, 1000, 2000, 4000)]": &choice
  The sizes are the student's choice, and these meet the contract too.
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 50) for n in (251, 500, 1000, 2000, 4000)]": *choice
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 50) for n in (250, 501, 1000, 2000, 4000)]": *choice
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 50) for n in (250, 500, 1001, 2000, 4000)]": *choice
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 50) for n in (250, 500, 1000, 2001, 4000)]": *choice
"sweeps: n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4000)] => n_shapes = [(n, 50) for n in (250, 500, 1000, 2000, 4001)]": *choice
"sweeps: d_shapes = [(1000, d) for d in (50, 100, 200, 400)] => d_shapes = [(1001, d) for d in (50, 100, 200, 400)]": *choice
"sweeps: d_shapes = [(1000, d) for d in (50, 100, 200, 400)] => d_shapes = [(1000, d) for d in (50, 101, 200, 400)]": *choice
"sweeps: d_shapes = [(1000, d) for d in (50, 100, 200, 400)] => d_shapes = [(1000, d) for d in (50, 100, 201, 400)]": *choice
"sweeps: d_shapes = [(1000, d) for d in (50, 100, 200, 400)] => d_shapes = [(1000, d) for d in (50, 100, 200, 401)]": *choice
"verdict: if exponent < power + 0.25: => if exponent <= power + 0.25:": A tie may go either way.
"verdict: if exponent < power - 0.25 and power: => if exponent <= power - 0.25 and power:": A tie may go either way.
"run_sweep: seconds = time_fits(fit_svm, make_data, shapes, 3, clock) => seconds = time_fits(fit_svm, make_data, shapes, 4, clock)":
  The contract asks for three or more.
"hull_weights: equations = np.vstack([X[rows].T * labels, labels == 1, labels == -1]) => equations = np.vstack([X[rows].T / labels, labels == 1, labels == -1])":
  The labels are -1 and +1.
"build_data: along = np.linalg.svd([w])[2][-1] => along = np.linalg.svd([w])[2][1]": Every row but the first is perpendicular to w.
"build_data: return np.outer(y - b, across) + np.outer(np.arange(k) // 2, along), y => return np.outer(y - b, across) - np.outer(np.arange(k) // 2, along), y":
  Either direction along the band will do.
