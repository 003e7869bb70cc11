"""The bridge from `nbgrader autograde`, at the path that each course's `nbgrader_config.py` names."""
