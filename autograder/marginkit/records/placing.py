"""Which row of a graded folder each submission takes. It replaces only what is surely that student's."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path, PurePath

from msgspec.structs import replace

from marginkit.intake.hints import Hints
from marginkit.intake.names import agree, tidy
from marginkit.intake.parts import CODE, NOTEBOOK
from marginkit.intake.submissions import Submission
from marginkit.model import Origin, Unreadable, Who, digest


class Placing:
    def __init__(self, hints: Hints, has_marks: Callable[[str], bool]) -> None:
        self._hints, self._has_marks = hints, has_marks
        self._earlier = {who.student: who for who in hints.earlier}
        self._by_label: dict[str, list[Who]] = defaultdict(list)
        for who in hints.earlier:
            self._by_label[who.origin.label or who.student.partition(" (")[0]].append(who)
        self.renamed: dict[str, str] = {}  # rows whose work is now known to be another id's
        self.older: list[str] = []  # students whose stored work is later than what was given

    def place(self, submissions: list[Submission]) -> list[Submission]:
        """Sorted by `student`, which is now unique even on a disk that ignores case."""
        sharing: dict[str, list[Submission]] = defaultdict(list)
        for submission in submissions:
            sharing[tidy(submission.student)].append(submission)
        placed: dict[str, Submission] = {}
        waiting = []
        for rivals in sharing.values():
            rivals.sort(key=_code_first)
            if rivals[1:] and _code_first(rivals[1]):
                doubt = f"{len(rivals)} submissions have the id {rivals[0].student!r}. Each has a row."
                rivals = [submission.doubting(doubt) for submission in rivals]
            for submission in rivals:
                same = self._earlier_self(submission)
                if same and tidy(same.student) not in placed and not _is_renamed(submission, same):
                    placed[tidy(same.student)] = replace(submission, student=same.student)
                else:
                    waiting.append((submission, same, len(rivals) == 1))
                if same and submission.origin.place in self._hints.remembered:
                    self._require_unchanged(submission, same)
        for submission, same, is_alone in waiting:
            if student := self._free_id(submission, is_alone, placed):
                placed[tidy(student)] = replace(submission, student=student)
                if same and same.student != student:
                    self.renamed.setdefault(same.student, [*submission.origin.group, student][0])
        self._hints.require_settled()
        return sorted(map(self._with_history, placed.values()), key=lambda submission: submission.student)

    def _with_history(self, submission: Submission) -> Submission:
        """So that grading the first download again does not undo a resubmission."""
        if not (stored := self._earlier.get(submission.student)):
            return submission
        replaced = stored.origin.replaced | {stored.origin.place: stored.submission}
        replaced.pop(submission.origin.place, None)
        return replace(submission, origin=replace(submission.origin, replaced=replaced))

    def _earlier_self(self, submission: Submission) -> Who | None:
        """The row that has this same upload, or what was in its place."""
        origin = submission.origin
        rows = self._by_label[origin.label]
        # A group's rows share one upload.
        rows = [who for who in rows if who.student == submission.student or not who.origin.group]
        same = [who for who in rows if who.origin.place == origin.place]
        if origin.lms:  # it may have been downloaded again, to another place
            same += [who for who in rows if (who.origin.lms, who.origin.entry) == (origin.lms, origin.entry)]
        elif not same and (moved := [who for who in rows if not _is_still_there(who)]):
            same = [who for who in moved if who.submission == _content(submission)]
        if own := [who for who in same if who.student == submission.student]:
            return own[0]
        return next((who for who in same if not _is_anothers(who, submission)), None)

    def _require_unchanged(self, submission: Submission, same: Who) -> None:
        if _content(submission) != same.submission:
            self._hints.ask(
                f"{submission.origin.place} has changed since you said that it was {same.student}'s.",
                f'Say whose it is now, with --whose "{submission.origin.entry}=STUDENT".',
            )

    def _free_id(self, submission: Submission, is_alone: bool, placed: dict[str, Submission]) -> str | None:
        """Its own, or one that says where it came from. None if it is not to be graded."""
        student, origin, stored = submission.student, submission.origin, self._earlier.get(submission.student)
        if tidy(student) not in placed:
            if not stored and (origin.sure or not self._has_marks(student)):
                return student
            if stored and origin.sure and is_alone and not _is_in_another_section(submission, stored):
                return self._replacing(submission, stored)
        rival = placed.get(tidy(student))
        place = origin.entry if rival and rival.origin.entry != origin.entry else PurePath(origin.path).name
        for copy in range(1, 10**6):
            student = f"{submission.student} ({place}{f', {copy}' if copy > 1 else ''})"
            if tidy(student) not in placed and student not in self._earlier and not self._has_marks(student):
                break
        return student

    def _replacing(self, submission: Submission, stored: Who) -> str | None:
        new, old = submission.origin, stored.origin
        other_system = new.lms and old.lms and new.lms != old.lms
        if not new.told and (other_system or not old.sure or not agree(submission.name, stored.name)):
            self._hints.ask(
                f"{new.place} has the id {stored.student!r}, which {stored.name or old.entry} has already.",
                f'Add --whose "{new.entry}={stored.student}" if they are one student, or else another id.',
            )
        elif (new.lms == old.lms and _is_earlier(new, old)) or _was_replaced(submission, stored):
            self.older.append(stored.student)
            return None
        return stored.student


def _code_first(submission: Submission) -> int:
    return -sum(any(pattern.search(item.name) for item in submission.items) for pattern in (NOTEBOOK, CODE))


def _is_renamed(submission: Submission, same: Who) -> bool:
    """Whether the roster or the instructor now gives it another id than it had."""
    is_identified = submission.student != submission.origin.label or bool(submission.origin.told)
    return is_identified and submission.student != same.student


def _is_anothers(who: Who, submission: Submission) -> bool:
    """Whether one person's file was saved over another's, as happens in a folder of downloads."""
    name_says_whose = who.origin.sure and not who.origin.told and who.student == who.origin.label
    return _is_renamed(submission, who) and not name_says_whose and who.submission != _content(submission)


def _is_earlier(new: Origin, old: Origin) -> bool:
    return 0 < new.number < old.number or bool(new.time and old.time and new.time < old.time)


def _was_replaced(submission: Submission, stored: Who) -> bool:
    new, old = submission.origin, stored.origin
    if new.told or new.place not in old.replaced or _is_earlier(old, new):
        return False
    return old.replaced[new.place] == _content(submission) != stored.submission


def _content(submission: Submission) -> str:
    try:
        return digest(submission.read())
    except Unreadable:
        return ""


def _is_in_another_section(submission: Submission, stored: Who) -> bool:
    sections = {submission.origin.section, stored.origin.section} - {""}
    return len(sections) > 1 and submission.student == submission.origin.label


def _is_still_there(who: Who) -> bool:
    path = Path(who.origin.place)
    return bool(who.origin.path) and (path.exists() or any(holder.is_file() for holder in path.parents))
