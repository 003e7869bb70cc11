"""Runs before any student's process is made, to save each from loading these. Keep secrets out of it."""

import unittest.mock  # noqa: F401

from cvxopt import matrix, solvers

solvers.qp(matrix(1.0), matrix(1.0), matrix(1.0), matrix(1.0), options={"show_progress": False})
