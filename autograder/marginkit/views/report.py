"""What the class report says: who needs a person, and what to reteach."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import fmean, median

from marginkit.records.grade import Grade
from marginkit.records.matches import Sharing
from marginkit.views.pages import render


@dataclass(eq=False)
class Row:
    grade: Grade
    scores: dict[str, float | None]
    page: str


@dataclass
class Finding:
    question: str
    title: str
    example: str
    rows: list[Row] = field(default_factory=list)
    also: tuple[str, ...] = ()  # other checks of the question that the same students fail


def _merged(findings: Iterable[Finding]) -> list[Finding]:
    """One fault tends to fail several checks, which are then one finding."""
    alike: dict[tuple[str, tuple[Row, ...]], list[Finding]] = {}
    for finding in findings:
        alike.setdefault((finding.question, tuple(finding.rows)), []).append(finding)
    merged = (replace(first, also=tuple(f.title for f in rest)) for first, *rest in alike.values())
    return sorted(merged, key=lambda finding: -len(finding.rows))


class Report:
    def __init__(self) -> None:
        self.title = "Class report"
        self.rows: list[Row] = []
        self.questions: dict[str, tuple[str, float, bool]] = {}  # title, points and whether it is written
        self.attention: dict[tuple[str, ...], Finding] = {}
        self.mistakes: dict[tuple[str, ...], Finding] = {}
        self.unrecognised: dict[tuple[str, ...], Finding] = {}
        self.failed: dict[tuple[str, ...], Finding] = {}
        self.unanswered: Counter[str] = Counter()

    def add(self, result: Grade, page: str) -> None:
        scored = result.auto_score is not None
        scores = {question.id: question.score if scored else None for question in result.questions}
        row = Row(result.scores_only(), scores, page)
        self.title = result.title or self.title
        self.rows.append(row)

        def count(findings: dict[tuple[str, ...], Finding], key: tuple[str, ...], first: Finding) -> None:
            rows = findings.setdefault(key, first).rows
            if row not in rows[-1:]:
                rows.append(row)

        if result.status != "graded":
            why = " ".join(result.notes) or "On the roster, with no submission."
            if result.file and why.startswith(f"{result.file} "):  # so that equal causes are listed once
                why = "The file" + why.removeprefix(result.file)
            cause = (result.status, why, result.error.strip().rpartition("\n")[2])
            count(self.attention, cause, Finding(result.status, why, result.error))
        for question in result.questions:
            self.questions[question.id] = (question.title, question.points, question.written)
            failed = [check for check in question.checks if scored and check.status == "failed"]
            unwritten = failed and all("NotImplementedError" in check.traceback for check in failed)
            if unwritten or (scored and question.written and not question.answer):
                self.unanswered[question.id] += 1
                continue
            for check in failed:
                key = (question.id, check.id.partition("[")[0])  # its parameter sets count once
                shown = check.pattern or check.message
                count(self.failed, key, Finding(question.id, check.title, shown))
                if check.mistake:
                    named = Finding(question.id, check.advice, shown)
                    count(self.mistakes, (question.id, check.mistake), named)
                elif not any(other.mistake for other in failed):
                    count(self.unrecognised, key, Finding(question.id, check.title, shown))

    def suspects(self) -> list[tuple[Finding, int]]:
        """Checks failed by a third of the strongest students, each with how many those are."""
        scored = [row for row in self.rows if row.grade.auto_score is not None]
        strongest = {}
        for question in {finding.question for finding in self.failed.values()}:
            # Ranked on the other questions, or a faulty check would push its own victims out of the top.
            rest = {r: round((r.grade.auto_score or 0) - (r.scores.get(question) or 0), 2) for r in scored}
            cut = sorted(rest.values(), reverse=True)[(len(rest) - 1) // 4]
            strongest[question] = {row for row in scored if rest[row] >= cut}
        suspects = []
        for finding in self.failed.values():
            top = strongest[finding.question]
            rows = [row for row in finding.rows if row in top]
            if len(rows) >= max(2, len(top) / 3):
                suspects.append(replace(finding, rows=rows))
        return [(finding, len(strongest[finding.question])) for finding in _merged(suspects)]

    def page(self, sharing: Sharing | None) -> str:
        scored = [row for row in self.rows if row.grade.auto_score is not None]
        grades = [row.grade for row in scored]
        marked = any(g.manual_max for g in grades) and all(g.total is not None for g in grades)
        scores = [(g.total if marked else g.auto_score) or 0 for g in grades]
        maximum = max((g.auto_max + (g.manual_max if marked else 0) for g in grades), default=0)
        tenths = Counter(max(0, min(9, int(round(10 * score / (maximum or 1), 6)))) for score in scores)
        earned = {id: [s for row in scored if (s := row.scores.get(id)) is not None] for id in self.questions}
        return render(
            "report.html",
            report=self,
            sharing=sharing,
            by_id={row.grade.student: row for row in self.rows},
            marked=marked,
            unmarked=sum(row.grade.total is None for row in scored),
            scores=scores,
            maximum=maximum,
            mean=fmean,
            median=median,
            bins=[tenths[tenth] for tenth in range(10)],
            by_question=earned,
            attention=[self.attention[key] for key in sorted(self.attention)],
            kept=[row for row in self.rows if row.grade.outdated],
            mistakes=sorted(self.mistakes.values(), key=lambda finding: -len(finding.rows)),
            unrecognised=_merged(self.unrecognised.values()),
        )
