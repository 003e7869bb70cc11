"""Runs before any student's process is made, to save each from loading the solver. Keep secrets out of it."""

from cvxopt import matrix, solvers

solvers.qp(matrix(1.0), matrix(1.0), matrix(1.0), matrix(1.0), options={"show_progress": False})
