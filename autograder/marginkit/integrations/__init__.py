"""Other systems: Gradescope, LMS sheets and Dask."""
