"""A graded folder: stored results, people's marks, and the grade that follows from them."""
