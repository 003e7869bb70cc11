"""Grading in Docker or Podman, for a machine that cannot confine student code itself."""
