"""`marginkit new --from`: an nbgrader source notebook as a homework."""
