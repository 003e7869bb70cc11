"""One submission's automatic result. It is stored once, and a person's marks never alter it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from marginkit.model.course import Homework
from marginkit.model.questions import Question
from marginkit.model.text import encodable

Status = Literal["graded", "needs_review", "unreadable", "grader_error", "missing"]


class CheckResult(Struct, frozen=True):
    id: str
    title: str
    points: float  # its share of the question
    status: Literal["passed", "failed", "error"]  # an error is the check's fault
    visible: bool = False  # contract level: may be shown before grades are published
    message: str = ""  # what came back and what should hold
    mistake: str | None = None  # the id of a recognised mistake
    advice: str = ""  # the cause, where it is known
    traceback: str = ""  # the student's own cells only
    printed: str = ""
    stand_ins: list[str] = []  # functions that were replaced for this check
    pattern: str = ""  # which inputs are wrong, and how
    example: str = ""  # the smallest failing call, as Python
    kept: float = 0.0  # the points that it earns although it failed

    @property
    def lost(self) -> float:
        return self.points - self.kept if self.status == "failed" else 0


class Excerpt(Struct, frozen=True):
    """Some of the student's code, placed as tracebacks place it."""

    cell: int
    line: int
    source: str


class QuestionResult(Struct, frozen=True):
    id: str
    title: str
    points: float
    written: bool = False
    score: float | None = None  # None for a written answer
    checks: list[CheckResult] = []
    code: list[Excerpt] = []
    figures: list[str] = []  # base64 PNG or JPEG
    answer: str = ""  # a written answer's Markdown; empty if none was found
    pasted: list[str] = []  # a digest of each picture or file that it rests on
    printed: str = ""  # the output saved above it, which it may refer to
    scale: float = 1  # its points in course.toml, over those in the source
    extra_credit: bool = False  # its points are not part of the maximum

    @property
    def lost_points(self) -> bool:
        return self.score is not None and self.score < self.points

    def failures(self) -> list[list[CheckResult]]:
        """The failed checks, grouped by cause, with named mistakes first."""
        groups: dict[str, list[CheckResult]] = {}
        for check in sorted(self.checks, key=lambda check: not check.mistake):
            if check.status == "failed":
                cause = check.example or check.mistake or check.traceback or check.message
                groups.setdefault(cause, []).append(check)
        return list(groups.values())


class Origin(Struct, frozen=True):
    """Which upload was graded, and how it came to be taken for this student's."""

    path: str = ""  # the folder or zip that holds it
    entry: str = ""  # its name there
    lms: str = ""  # the system that named it, if any
    label: str = ""  # the id that its name gives
    section: str = ""
    sure: bool = True  # False if its name could be anyone's
    told: list[str] = []  # whose the instructor said it is
    aliases: list[str] = []  # the student's other ids, login and email
    group: list[str] = []  # the ids of all who handed it in together. One holds their marks
    time: datetime | None = None
    extension: datetime | None = None  # the student's own deadline in the LMS
    number: int = 0  # Canvas's file id, which grows with time
    reply: str = ""  # how the name of a feedback file must start, for the LMS to take it back
    replaced: dict[str, str] = {}  # the student's earlier uploads from other places: a digest by place
    notes: list[str] = []
    doubts: list[str] = []  # reasons for a person to look

    @property
    def place(self) -> str:
        return f"{self.path}/{self.entry}"


class Who(Struct, frozen=True):
    """The part of a result that says whose work it is."""

    student: str
    name: str = ""
    late: bool = False
    origin: Origin = Origin()
    submission: str = ""
    fingerprint: str = ""


class Result(Struct, frozen=True):
    homework: str
    title: str
    status: Status
    questions: list[QuestionResult]
    notes: list[str] = []  # fit for the student to read
    error: str = ""  # a grader_error's traceback, for the instructor alone
    file: str = ""
    student: str = ""
    name: str = ""
    late: bool = False
    origin: Origin = Origin()
    submission: str = ""  # a digest of the student's files
    version: str = ""  # of the homework and its checks
    fingerprint: str = ""  # of those two and the engine
    other_files: list[str] = []  # documents and pictures beside the notebook
    remarks: list[str] = []  # text that the student typed outside the written answers
    typed_id: str = ""  # these two are only compared with other students'
    timings: dict[str, str] = {}  # the saved output of cells tagged `timing`, by question

    def maximum(self, written: bool) -> float:
        return round(sum(q.points for q in self.questions if q.written == written and not q.extra_credit), 2)

    def score(self, written: bool) -> float | None:
        scores = [q.score for q in self.questions if q.written == written]
        if self.status in ("unreadable", "grader_error", "missing") or None in scores:
            return None
        return round(sum(score or 0 for score in scores), 2)

    @property
    def auto_max(self) -> float:
        return self.maximum(written=False)

    @property
    def auto_score(self) -> float | None:
        return self.score(written=False)


def unanswered(q: Question) -> QuestionResult:
    return QuestionResult(q.id, q.title, q.points, q.written, scale=q.scale, extra_credit=q.extra_credit)


def unscored(homework: Homework, status: Status, note: str = "", error: str = "") -> Result:
    questions = [unanswered(question) for question in homework.questions]
    return Result(homework.name, homework.title, status, questions, [note] if note else [], encodable(error))


def grader_error(homework: Homework, error: str) -> Result:
    note = "The grader failed on this submission. That is not the student's fault."
    return unscored(homework, "grader_error", note, error)
