"""What a course declares, and what a result is."""

from marginkit.model.course import ENGINE, Course, Homework, digest, engine_files, write_files
from marginkit.model.errors import CannotConfine, KitError, Unreadable
from marginkit.model.questions import Question
from marginkit.model.result import CheckResult, Origin, QuestionResult, Result, Who, grader_error, unscored
from marginkit.model.settings import Limits, Policy, distributions
from marginkit.model.source import SOLUTION, CodeCell, definitions, imported_by, without_markers
from marginkit.model.text import counted, did_you_mean, encodable, joined, listed, number, printable
