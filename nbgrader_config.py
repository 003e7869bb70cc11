c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "marginkit"
c.CourseDirectory.release_directory = "assignments"

# `nbgrader autograde` uses marginkit's grader. nbgrader's own passes would run student code unconfined.
c.Autograde.exporter_class = "marginkit.marking.autograde.GradingExporter"
c.Autograde.sanitize_preprocessors = []
c.Autograde.autograde_preprocessors = ["nbgrader.preprocessors.AssignLatePenalties"]

# `nbgrader export` leaves an ungraded score empty, where its own exporter writes 0.
c.ExportApp.plugin_class = "marginkit.marking.export.FinishedScores"
