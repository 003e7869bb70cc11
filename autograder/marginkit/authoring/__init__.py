"""Making, building, auditing and publishing a course."""
