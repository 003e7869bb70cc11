"""Other systems: Gradescope, LMS sheets, containers and Dask."""
