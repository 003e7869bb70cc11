"""Grades the checks themselves, against specimens and mutants."""
