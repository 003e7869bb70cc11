"""From a submission's bytes to its automatic result."""
