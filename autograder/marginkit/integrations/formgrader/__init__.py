"""`marginkit review`: nbgrader's formgrader, on a graded folder."""
