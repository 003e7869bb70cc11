"""Other systems: Gradescope, LMS sheets, formgrader and Dask."""
