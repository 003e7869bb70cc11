"""All that runs on the student's side: the warm host, confinement, and the notebook itself."""
