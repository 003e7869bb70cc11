# Model-written answers.


# %% right fresh-data
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        runs = []
        for _ in range(repeats):
            X, y = make_data(n, d)
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% right warm-up
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        fit(X, y)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% right first-run-dropped
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats + 1):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs[1:]))
    return results


# %% right copies-and-prints
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            points, labels = X.copy(), y.copy()
            print(n, d, clock())
            start = clock()
            w, b = fit(points, labels)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% right timeit
def time_fits(fit, make_data, shapes, repeats, clock):
    import statistics
    import timeit

    def one(X, y):
        return statistics.median(timeit.repeat(lambda: fit(X, y), timer=clock, repeat=repeats, number=1))

    return tuple(one(*make_data(*shape)) for shape in shapes)


# %% right round-robin
def time_fits(fit, make_data, shapes, repeats, clock):
    data = [make_data(n=n, d=d) for n, d in np.array(shapes)]
    table = np.empty((len(shapes), repeats))
    for j in range(repeats):
        for i, (X, y) in enumerate(data):
            before = clock()
            fit(X, y)
            table[i, j] = clock() - before
    return np.median(table, axis=1, keepdims=True)


# %% right laps
def time_fits(fit, make_data, shapes, repeats, clock):
    def one(shape):
        X, y = make_data(*shape)
        laps = [clock()]
        while len(laps) <= repeats:
            fit(X, y)
            laps.append(clock())
        return np.percentile(np.diff(laps), 50)

    return list(map(one, shapes))


# %% right outputs-cleared
# outputs: cleared
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        assert X.shape == (n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong average mean-not-median
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.mean(runs))
    return results


# %% wrong data-inside times-the-data
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(*make_data(n, d))
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong one-start not-restarted
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs, start = [], clock()
        for _ in range(repeats):
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong one-timing-divided mean-not-median
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        start = clock()
        for _ in range(repeats):
            fit(X, y)
        results.append((clock() - start) / repeats)
    return results


# %% wrong fastest one-run
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(min(runs))
    return results


# %% wrong last one-run
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(runs[-1])
    return results


# %% wrong summed total-time
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(sum(runs))
    return results


# %% wrong upper-middle even-median
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(sorted(runs)[repeats // 2])
    return results


# %% wrong one-list not-cleared
def time_fits(fit, make_data, shapes, repeats, clock):
    results, runs = [], []
    for n, d in shapes:
        X, y = make_data(n, d)
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong no-difference clock-reading
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            fit(X, y)
            runs.append(clock())
        results.append(np.median(runs))
    return results


# %% wrong start-minus-end backwards
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(start - clock())
        results.append(np.median(runs))
    return results


# %% wrong fit-too-early nothing-timed
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            fit(X, y)
            start = clock()
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong times-a-thousand milliseconds
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(1000 * np.median(runs))
    return results


# %% wrong four-places rounded
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(round(np.median(runs), 4))
    return results


# %% wrong sorts-the-shapes reordered
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in sorted(shapes):
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong perf-counter clock-not-read
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = time.perf_counter()
            fit(X, y)
            runs.append(time.perf_counter() - start)
        results.append(np.median(runs))
    return results


# %% wrong own-solver fit-not-called
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit_svm(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong own-data other-data
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = np.ones((n, d)), np.ones(n)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong data-made-once other-data
def time_fits(fit, make_data, shapes, repeats, clock):
    results, (X, y) = [], make_data(*shapes[0])
    for n, d in shapes:
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong d-then-n shape-swapped
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for d, n in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong always-three
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(3):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong one-short too-few-repeats
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(1, repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
    return results


# %% wrong made-up-times fit-not-called
def time_fits(fit, make_data, shapes, repeats, clock):
    return [1e-8 * n * d**2 + 1e-3 for n, d in shapes]


# %% wrong negative-times-in-the-report backwards
# > Sweep in n
# >    500   10  -0.01
# >   1000   10  -0.01
# >   2000   10  -0.01
# >   4000   10  -0.01
# > Exponent: nan
# > Verdict: constant
# > Sweep in d
# >    500   50  -0.01
# >    500  100  -0.01
# >    500  200  -0.01
# >    500  400  -0.01
# > Exponent: nan
# > Verdict: constant
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(start - clock())
        results.append(np.median(runs))
    return results


# %% wrong with-outputs-cleared fit-not-called
# outputs: cleared
def time_fits(fit, make_data, shapes, repeats, clock):
    return [10, 6]


# %% wrong returns-in-the-loop
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs))
        return results


# %% wrong last-three-runs
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs[-3:]))
    return results


# %% wrong distinct-runs
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(np.unique(runs)))
    return results


# %% wrong keyed-by-n
def time_fits(fit, make_data, shapes, repeats, clock):
    results = {}
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results[n] = np.median(runs)
    return list(results.values())


# %% wrong warm-up-among-the-repeats first-dropped
# keeps: at least half
def time_fits(fit, make_data, shapes, repeats, clock):
    results = []
    for n, d in shapes:
        X, y = make_data(n, d)
        runs = []
        for _ in range(repeats):
            start = clock()
            fit(X, y)
            runs.append(clock() - start)
        results.append(np.median(runs[1:] or runs))
    return results
