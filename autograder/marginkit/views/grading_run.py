"""One run of `marginkit grade`, and what it tells the instructor on the way."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from marginkit.intake.hints import Hints
from marginkit.intake.names import agree
from marginkit.intake.people import describe, find_submissions
from marginkit.intake.roster import Roster
from marginkit.intake.sheets import Sheet
from marginkit.intake.submissions import Submission
from marginkit.model import Homework, KitError, Policy, counted, listed, number
from marginkit.records import adjustments
from marginkit.records.batch import Batch, Update
from marginkit.records.folder import load_identities, rename_row
from marginkit.records.marks import has_marks
from marginkit.records.matches import find_sharing
from marginkit.records.owner import claimed
from marginkit.records.placing import Placing
from marginkit.records.roll import UNADJUSTED, Roll, load_roster, save_roster
from marginkit.records.rubric import follow_notebook, load_rubric
from marginkit.sandbox.launcher import Confine
from marginkit.views.class_files import write_class


@dataclass(frozen=True)
class Given:
    """The command's arguments about whose work is where."""

    paths: list[Path]
    roster: Path | None = None
    whose: list[str] | None = None
    split: list[str] | None = None


def grade_class(
    homework: Homework,
    given: Given,
    out: Path,
    confine: Confine,
    run: Callable[[Batch, list[Submission]], list[Update]],
) -> Iterator[str]:
    """The lines to print, as they become known. `run` does the grading, here or on a cluster."""
    if given.roster and not given.paths:
        raise KitError("--roster is matched to the files, so give the submissions as well.")
    if not given.paths and not (out / "results").is_dir():
        raise KitError(
            f"There is nothing to grade in {out}. Give the submissions, or an earlier run's --out."
        )
    with claimed(out, homework):
        roster = Sheet(given.roster, plain_too=True).roster() if given.roster else load_roster(out)
        hints = Hints(roster, load_identities(out), given.whose or [], given.split or [])
        placing = Placing(hints, lambda student: has_marks(out, student))
        found = find_submissions(given.paths, homework, out, hints)
        if not found and (given.paths or not hints.earlier):
            raise KitError(f"There is nothing to grade in {', '.join(map(str, given.paths or [out]))}.")
        submissions = placing.place(found)
        roll = Roll(out, submissions, roster, placing.renamed)
        yield from describe(found)
        yield from _before(roll, submissions, placing.older)
        if groups := _unknown_groups(submissions, roster):
            yield f"To reach every member of {listed(groups)}, give Canvas's CSV of the groups as --roster."
        if given.roster:
            save_roster(out, roster)
        students = {submission.student for submission in submissions}
        for old in placing.renamed.keys() - students:
            rename_row(out, old, placing.renamed[old])
        if load_rubric(out).secret:  # marking has begun
            follow_notebook(out, homework)
        batch = Batch(homework, out, confine, roll.terms)
        others = [who for who in hints.earlier if who.student not in {*students, *placing.renamed}]
        due = [who for who in others if not given.paths or not batch.is_current(who)]
        behind = {who.student: batch.from_kept_files(who) for who in due}
        updates = run(batch, [*submissions, *filter(None, behind.values())])
        roll.keep(lost := [student for student, kept in behind.items() if not kept])
        sharing = find_sharing(out, homework, roll.teams)
        strays = write_class(roll)
    yield from _after(homework, sorted(updates, key=lambda update: update.student))
    if kept := len(others) - len(behind):
        yield f"  {kept} more kept from an earlier run"
    if lost:
        yield f"  {len(lost)} more kept, and not regraded without their files: {listed(lost)}"
    if alike := {who for match in sharing.matches for who in (*match.students, match.other) if who}:
        yield f"  Shared work: the report shows matches for {counted(len(alike), 'student')}"
    yield from (f"  Left alone, since marginkit did not write it: {path}" for path in strays)


def _before(roll: Roll, submissions: list[Submission], older: list[str]) -> Iterator[str]:
    if roll.absent:
        yield f"Missing: {listed([str(person) for person in roll.absent])}"
    if roll.unadjusted:
        yield f"  {listed([str(person) for person in roll.unadjusted])}: {UNADJUSTED}"
    if older:
        yield f"Passed over, since a later submission is already graded: {listed(older)}"
    if roll.unknown:
        yield f"{adjustments.FILE} names {listed(roll.unknown)}, who is not here. `export` will ask."
    yield from _lateness(roll.terms.policy, submissions)


def _unknown_groups(submissions: list[Submission], roster: Roster) -> list[str]:
    """Canvas files a group's work under the group's name and one member's id."""
    alone = [each for each in submissions if each.origin.lms == "Canvas" and not each.origin.group]
    return [s.name for s in alone if any(not agree(s.name, p.name) for p in roster.called(s.student))]


def _lateness(policy: Policy, submissions: list[Submission]) -> Iterator[str]:
    timed = [submission for submission in submissions if submission.origin.time]
    late = sum(policy.days_late(s.origin.time, s.origin.extension) > 0 for s in timed)  # may ask for a zone
    if late:
        yield f"{counted(late, 'submission')} came after the deadline, before any adjustments."
    untimed = {submission.origin.lms for submission in submissions if not submission.origin.time}
    for lms in untimed if policy.due and policy.late.percent_per_day else []:
        if lms == "Canvas":
            yield "Canvas gives no times and applies its own late policy, so nothing is taken off here."
        elif lms == "Moodle":
            yield "Moodle's download has no times. To apply the late policy, give its worksheet as --roster."
        else:
            yield f"No late penalty is taken off where the time is not known: {lms or 'files and folders'}."


def _after(homework: Homework, updates: list[Update]) -> Iterator[str]:
    statuses = Counter(update.status for update in updates).most_common()
    summary = ", ".join(f"{count} {status}" for status, count in statuses) or "nothing new"
    if unchanged := sum(update.unchanged for update in updates):
        summary += f" ({unchanged} unchanged since the last run)"
    yield f"{homework.name}: {summary}"
    if broken := next((update for update in updates if update.error), None):
        yield f"  The grader_error of {broken.student}: {broken.error.strip().splitlines()[-1]}"
    for update in updates:
        if update.score != update.previous:
            before, after = number(update.previous) or "no score", number(update.score) or "no score"
            yield f"  moved: {update.student}: {before} -> {after}"
