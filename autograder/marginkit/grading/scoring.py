"""Turns each question's verdict into a result: its points, its feedback, and whether a person must look."""

import base64

from msgspec.structs import replace

from marginkit.grading.attempts import Verdict
from marginkit.grading.suite import Run
from marginkit.intake.answers import Answer
from marginkit.intake.work import Work
from marginkit.model import CheckResult, Homework, Question, QuestionResult, Result, definitions, listed
from marginkit.model.result import Excerpt, Status, unanswered

_LONGEST_CELL = 10_000  # characters. Of a longer one, such as a whole script, only the definitions are kept


def scored(homework: Homework, work: Work, verdicts: list[Verdict], setbacks: list[str]) -> Result:
    by_id = {verdict.question.id: verdict for verdict in verdicts}
    questions = [
        _written(question, work) if question.written else _coded(by_id[question.id], homework, work)
        for question in homework.questions
    ]
    lost = [by_id[q.id] for q in homework.coding_questions if not all(r.passed for r in by_id[q.id].runs)]
    doubts = [*work.doubts, *_other_edition(work, questions), *(setbacks[:1] if lost else [])]
    doubts += [doubt for verdict in lost for doubt in _doubts(verdict)]
    notes = list(dict.fromkeys([*doubts, *work.notes]))
    status: Status = "needs_review" if doubts else "graded"
    if errors := [run for verdict in verdicts for run in verdict.runs if run.error]:
        status, questions = "grader_error", [replace(question, score=None) for question in questions]
        notes.insert(0, f"The check {errors[0].check.id} is broken. That is not the student's fault.")
    error = "\n\n".join(run.error for run in errors)
    result = Result(homework.name, homework.title, status, questions, notes, error, work.file)
    result = replace(result, typed_id=work.typed_id, timings=work.timings)
    return replace(result, other_files=work.other_files, remarks=work.remarks)


def _other_edition(work: Work, questions: list[QuestionResult]) -> list[str]:
    at_risk = [q for q in questions if q.id in work.asked_otherwise and (q.written or q.lost_points)]
    if not at_risk:
        return []
    titles = listed([question.title.partition(". ")[2] or question.title for question in at_risk], 20)
    return [
        f"This notebook is from another edition of the homework, which lacks or words otherwise: {titles}."
    ]


def _doubts(verdict: Verdict) -> list[str]:
    """Why the points that this question lost may not be the student's fault."""
    raised = [doubt for run in verdict.runs if not run.passed for doubt in run.calls.doubts][:2]
    unfinished = [
        f"{statement} That may be why {verdict.question.title} lost points."
        for prospects in verdict.prospects
        for statement in prospects.unfinished
    ]
    return (raised or unfinished) + [
        f"{name} is defined more than once. The lowest version was graded, but another was run last."
        for name in verdict.prospects[0].reordered
    ]


def _written(question: Question, work: Work) -> QuestionResult:
    found = work.answers.get(question.id, Answer(""))
    result = replace(unanswered(question), answer=found.text)
    return replace(result, figures=found.figures, pasted=found.pasted, printed=found.printed)


def _coded(verdict: Verdict, homework: Homework, work: Work) -> QuestionResult:
    question, runs = verdict.question, verdict.runs
    return replace(
        unanswered(question),
        score=round(sum((run.check.points * run.share for run in runs), 0.0), 2),
        checks=[check_result(run, verdict.hint) for run in runs],
        code=_code(question, homework, work),
        figures=[base64.b64encode(run.calls.picture).decode() for run in runs if run.calls.picture],
    )


def check_result(run: Run, hint: str) -> CheckResult:
    check, failure, stand_ins = run.check, run.failure, sorted(run.calls.stood_in)
    visible = check.preview if check.declared else check.visible
    result = CheckResult(check.id, check.title, check.points, "passed", visible, stand_ins=stand_ins)
    if run.error:
        message = "This check could not run. That is not the student's fault."
        return replace(result, status="error", message=message)
    if not failure:
        return result
    mistake = None if hint else failure.mistake  # code that never ran cannot have made one
    return replace(
        result,
        status="failed",
        message=failure.message,
        mistake=mistake.id if mistake else None,
        advice=mistake.advice if mistake else hint,
        traceback=failure.traceback,
        printed=run.calls.printed,
        pattern=failure.pattern,
        example=failure.example,
        kept=check.points * failure.kept,
    )


def _code(question: Question, homework: Homework, work: Work) -> list[Excerpt]:
    """Each cell that defines something that this question asks for."""
    asked = (definitions(homework.cells[place].source) for place in question.answer_cells)
    names = {definition.name for found in asked for definition in found} | {*question.variables}
    excerpts = []
    for cell in work.cells:
        own = [definition for definition in definitions(cell.source) if definition.name in names][-20:]
        if len(cell.source) > _LONGEST_CELL:
            excerpts += [Excerpt(cell.number, 1 + cell.source.count("\n", 0, d.start), d.text) for d in own]
        elif own:
            excerpts.append(Excerpt(cell.number, 1, cell.source))
    return excerpts
