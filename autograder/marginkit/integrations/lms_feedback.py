"""Packs the feedback as the LMS that the submissions came from takes it back."""

import io
from collections import Counter
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from marginkit.model import KitError, counted
from marginkit.records.folder import Files, load_identities
from marginkit.records.grade import Grade
from marginkit.records.roll import Roll
from marginkit.views.notebook import feedback_notebook, feedback_script
from marginkit.views.pages import feedback_page

_WHERE = {
    "Canvas": "In Canvas, choose Re-Upload Submissions. Uploading twice adds a second comment.",
    "Moodle": "In Moodle, choose Upload multiple feedback files in a zip. It needs the Feedback files type.",
    "Brightspace": "In Brightspace, choose Add Feedback Files on the assignment.",
    "": "It has a page for each student, named by their id.",
}
_SHARED = "This page is for the whole group, so it leaves out lateness and any member's own adjustment."


def pack_feedback(folder: Path, out: Path, unfinished: bool) -> list[str]:
    """Writes `out`, and returns the lines to print."""
    if out.suffix.lower() != ".zip":
        raise KitError("Give --out a name that ends in .zip.")
    (roll := Roll(folder)).require_known()
    origins = [who.origin for who in load_identities(folder)]
    if any(Path(origin.place).is_relative_to(out.resolve()) for origin in origins):
        raise KitError(f"{out} holds the submissions. Give --out another name.")
    systems = Counter(origin.lms for origin in origins if origin.lms in _WHERE)
    lms = max(systems.keys() - {""}, key=systems.__getitem__, default="")
    lines, packed = [], set()
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for grade, files in roll.grades():
            who = f"{grade.name} ({grade.student})" if grade.name else grade.student
            if not files:
                continue
            if not unfinished and (reason := grade.why_not_final()):
                lines.append(f"Left out {who}: {reason.rstrip('.')}.")
            elif not (entry := _entry(lms, _for_readers(grade, lms, roll), files)):
                cause = (
                    f"it cannot open as their upload in {lms}"
                    if grade.origin.reply
                    else f"no upload in {lms}"
                )
                lines.append(f"Left out {who}: {cause}. Send {files.feedback} yourself.")
            elif entry[0] not in packed:
                packed.add(entry[0])
                archive.writestr(*entry)
    if not packed:
        advice = "" if unfinished else " Add --unfinished to send it anyway."
        raise KitError("\n".join([f"There is no feedback to send.{advice}", *lines[:10]]))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(buffer.getvalue())
    return [f"Wrote feedback on {counted(len(packed), 'submission')} to {out}.", *lines, _WHERE[lms]]


def _for_readers(grade: Grade, lms: str, roll: Roll) -> Grade:
    """An LMS gives a group's file to every member, and one's adjustment is not the others' business."""
    if not lms or not grade.origin.group:
        return grade
    grade = replace(grade, student="", name="")
    first, *others = (roll.terms.adjustments.get(member) for member in grade.origin.group)
    if all(own == first for own in others) and not grade.origin.extension:
        return grade
    return replace(grade, late=False, penalty=0, adjustment=0, changes=[_SHARED])


def _entry(lms: str, grade: Grade, files: Files) -> tuple[str, bytes] | None:
    if not lms:
        return files.feedback.name, feedback_page(grade).encode()
    if grade.origin.lms != lms or not (start := grade.origin.reply):
        return None
    if lms != "Canvas":
        return f"{start}feedback.html", feedback_page(grade).encode()
    # Canvas gives the attachment the name of the student's own upload, so it must open as that kind of file.
    kind = Path(grade.origin.entry).suffix.lower()
    if kind == ".ipynb":
        return f"{start}feedback.ipynb", feedback_notebook(grade).encode()
    if kind in (".py", ".txt"):
        return f"{start}feedback{kind}", feedback_script(grade).encode()
    if kind in (".html", ".htm"):
        return f"{start}feedback.html", feedback_page(grade).encode()
    if kind != ".zip":
        return None
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback_page(grade))
    return f"{start}feedback.zip", buffer.getvalue()
