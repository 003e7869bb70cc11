"""From the paths given to `grade` to one submission for each person."""

from collections import Counter, defaultdict
from pathlib import Path, PurePath

from msgspec.structs import replace

from marginkit.intake.hints import Hints
from marginkit.intake.layout import Layout
from marginkit.intake.names import agree, personal
from marginkit.intake.roster import Person, Roster
from marginkit.intake.submissions import Submission
from marginkit.model import Homework, KitError, counted, listed

DRAFT = "Moodle has this as a draft, which was never submitted."


def find_submissions(
    paths: list[Path], homework: Homework, out: Path | None = None, hints: Hints | None = None
) -> list[Submission]:
    """Two may yet share an id, if nothing says that they are one person's."""
    hints = hints or Hints()
    found = Layout(homework, hints).read(paths, out)
    context = [*homework.common_words, *_shared_words(found)]
    known: dict[str, list[Submission]] = defaultdict(list)
    rest: list[Submission] = []
    for submission in found:
        if not (each_persons := _identified(submission, hints, context)):
            rest.append(_unmatched(submission, hints.roster, context) if hints.roster.people else submission)
        for own in each_persons:
            (rest if own.origin.group else known[own.student]).append(own)
    hints.require_settled()
    return sorted([*map(_together, known.values()), *rest], key=lambda submission: submission.student)


def _shared_words(found: list[Submission]) -> list[str]:
    """Those in every file's name, such as the course's number."""
    labels = [set(personal(s.origin.label)) for s in found if not s.origin.lms]
    return sorted(set.intersection(*labels)) if len(labels) > 2 else []


def _identified(found: Submission, hints: Hints, context: list[str]) -> list[Submission]:
    """One for each person whose work this is known to be."""
    origin = found.origin
    people = [_told(student, hints) for student in origin.told] or _members(found, hints, context)
    if not people:
        if not (people := _on_roster(found, hints, context)):
            return []
        if origin.lms:  # its own id is kept, since its sheet and its feedback upload go by that
            name = people[0].name if agree(found.name, people[0].name) else ""
            return [_as(replace(people[0], id=found.student, name=name), found, [people[0].id])]
    if len(people) > 1:
        people = sorted(people, key=lambda person: person.id != found.student)  # who has any earlier marks
        found = found.noting(f"Handed in as a group: {' and '.join(p.name or p.id for p in people)}.")
        found = replace(found, origin=replace(found.origin, group=[person.id for person in people]))
    return [_as(person, found, []) for person in people]


def _on_roster(found: Submission, hints: Hints, context: list[str]) -> list[Person]:
    origin, people = found.origin, hints.roster.find(found, context)
    if not people and not origin.lms and not origin.sure:  # as in sample01/hw2.ipynb
        people = hints.roster.named_in(PurePath(origin.path).stem, context)
    if len(people) > 1:
        hints.ask(
            f"{origin.place} could be the work of {listed(list(map(str, people)))}.",
            f'Add --whose "{origin.entry}={people[0].id}", or another id. For a group, add each member.',
        )
    return people


def _unmatched(found: Submission, roster: Roster, context: list[str]) -> Submission:
    doubt = "Nobody on the roster is surely the author of this submission."
    similar = roster.mentioned(found.name or found.student, context)
    if similar and found.origin.lms:
        doubt += " It has this name under another id, so it may be another assignment's sheet."
    elif similar:
        doubt += f' If it is {listed(list(map(str, similar)))}, add --whose "{found.origin.entry}=STUDENT".'
    return found.doubting(doubt)


def _told(student: str, hints: Hints) -> Person:
    if len(people := hints.roster.called(student)) > 1:
        raise KitError(f"--whose: {student!r} could be {listed(list(map(str, people)))}. Give an id.")
    if hints.roster.people and not people:
        raise KitError(f"--whose: nobody on the roster has the id, login, email or name {student!r}.")
    earlier = next((who for who in hints.earlier if who.student == student), None)
    return people[0] if people else Person(student, earlier.name if earlier else "")


def _members(found: Submission, hints: Hints, context: list[str]) -> list[Person]:
    """The group that it is named after. Someone's being in a group does not make their work the group's."""
    roster, origin = hints.roster, found.origin
    if origin.lms:
        return [] if origin.group else roster.group(found.name)
    return roster.group(origin.label) or roster.group(" ".join(personal(origin.label, *context)))


def _as(person: Person, found: Submission, other_ids: list[str]) -> Submission:
    student, origin = person.id, found.origin
    aliases = [id for id in dict.fromkeys([*other_ids, *person.aliases, *origin.aliases]) if id != student]
    origin = replace(origin, sure=True, aliases=aliases, extension=person.extension)
    if origin.lms == "Moodle":  # the worksheet has what the download lacks
        origin = replace(origin, time=person.time, doubts=origin.doubts + ([DRAFT] if person.draft else []))
    return replace(found, student=student, name=person.name or found.name, origin=origin)


def _together(own: list[Submission]) -> Submission:
    """All that one known person handed in. If it holds two versions, grading will ask."""
    first, *others = sorted(own, key=lambda submission: not submission.origin.lms)
    return replace(first, items=[item for submission in (first, *others) for item in submission.items])


def describe(submissions: list[Submission]) -> list[str]:
    """How the paths were read, in a line for each kind."""
    lines = []
    for lms, count in Counter(submission.origin.lms for submission in submissions).items():
        own = [submission for submission in submissions if submission.origin.lms == lms]
        sections = {submission.origin.section for submission in own} - {""}
        groups = {tuple(submission.origin.group) for submission in own} - {()}
        line = f"{f'{lms} download' if lms else 'Files and folders'}: {counted(count, 'student')}"
        line += f" in {counted(len(sections), 'section')}" if sections else ""
        line += f", {counted(len(groups), 'group')}" if groups else ""
        lines.append(line + (f", {late} late" if (late := sum(s.late for s in own)) else ""))
    return lines
