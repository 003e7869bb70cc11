"""Gathers each student's uploads from the downloads given, and keeps the latest."""

from collections import defaultdict
from dataclasses import dataclass

from marginkit.intake import lms
from marginkit.intake.files import RENAMED, Item
from marginkit.intake.hints import Hints
from marginkit.intake.names import agree
from marginkit.intake.parts import CODE, NOTEBOOK, Part
from marginkit.intake.submissions import Submission
from marginkit.model import Origin, listed


@dataclass(frozen=True)
class _Handed:
    place: str
    entry: str
    upload: lms.Upload
    together: list[lms.Upload]  # its whole group
    items: list[Item]
    sure: bool


class Downloads:
    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._handed: dict[tuple[str, str, str], list[_Handed]] = defaultdict(list)

    def take(self, part: Part, children: list[Part]) -> bool:
        """Whether these are an LMS's download, or may be. If they are, they are kept for `submissions`."""
        parts = {child.name: child for child in children if not _is_a_sheet(child)}
        earlier = [who.origin.entry for who in self._hints.earlier]
        download = lms.identify({name: part.entries[name] for name in parts}, earlier)
        if not download:
            return False
        sure = download.lms != "Canvas" or self._is_surely_canvas(download)
        hints = self._hints
        expects_plain = hints.roster.people or any(who.origin.lms != "Canvas" for who in hints.earlier)
        if not sure and (expects_plain or download.strays):
            return False
        notebooks = {RENAMED.sub("", each.file) for each in download.uploads if NOTEBOOK.search(each.file)}
        if download.strays:
            self._hints.ask(
                f"{part.place} looks like a {download.lms} download, but for {listed(download.strays)}.",
                f'If it is one, take those out, or add --whose "{download.strays[0]}=STUDENT" for each.',
                f'If each file or folder is simply a student\'s, add --split "{part.name}".',
            )
        elif not sure and len(notebooks) > 1:
            self._hints.ask(
                f"{part.place} holds {listed(list(parts))}.",
                f'If those are one Canvas student\'s, add --whose "NAME={min(download.students)}" for each.',
                f'If they are different students\', add --split "{part.name}".',
            )
        for entry, uploads in download.owners.items():
            for upload in uploads or [lms.Upload(entry, "")]:
                handed = _Handed(part.place, entry, upload, uploads, _files(parts.get(entry), upload), sure)
                self._handed[download.lms, upload.student, upload.name].append(handed)
        return True

    def _is_surely_canvas(self, download: lms.Download) -> bool:
        """One student's files alone could have such names by chance."""
        if len(download.students) > 1 or any(upload.late or not upload.name for upload in download.uploads):
            return True
        id, name, roster = download.uploads[0].student, download.uploads[0].name, self._hints.roster
        earlier = [who for who in self._hints.earlier if who.origin.sure]
        is_known = any(who.origin.lms == "Canvas" or (who.student, who.name) == (id, name) for who in earlier)
        namesakes = [p for p in roster.called(id) + roster.called(name) if p.name and agree(name, p.name)]
        return is_known or bool(namesakes or roster.group(name))

    def submissions(self) -> list[Submission]:
        return [_latest(system, handed) for (system, _, _), handed in self._handed.items()]


def _is_a_sheet(part: Part) -> bool:
    """Such as the gradebook, saved beside the download."""
    return part.name.lower().endswith((".csv", ".xlsx")) and not lms.identify({part.name: part.items})


def _files(part: Part | None, upload: lms.Upload) -> list[Item]:
    """Under the student's own names. Gradescope's index may name a folder that is not in the export."""
    items = [item for item in part.items if not item.is_folder] if part else []
    if part and part.is_folder:
        return [item.named(f"{upload.file}/{item.name}") for item in items] if upload.file else items
    return [item.named(upload.file) for item in items if upload.file]


def _latest(system: str, uploads: list[_Handed]) -> Submission:
    """One student's uploads, less those that they replaced."""
    uploads = sorted(uploads, key=lambda own: (str(own.upload.time or ""), own.upload.number), reverse=True)
    files = [(handed, item) for handed in uploads for item in handed.items]
    work = [handed for pattern in (NOTEBOOK, CODE) for handed, item in files if pattern.search(item.name)]
    chosen = [*work, *(handed for handed, _ in files), *uploads][0]
    upload, items, replaced = chosen.upload, [], set()
    for handed, item in files:
        is_of_another_attempt = handed.upload.time != upload.time and NOTEBOOK.search(item.name)
        if item.name not in replaced and not is_of_another_attempt:
            items.append(item)
            if handed.upload.time or handed.upload.number:  # Canvas renames a second hw.ipynb to hw-1.ipynb
                replaced |= {item.name, RENAMED.sub("", item.name) if handed.upload.number else item.name}
    notes, doubts = [], []
    if upload.time != uploads[0].upload.time and upload.time:
        when = upload.time.strftime("%Y-%m-%d-%H-%M-%S" if system == "Blackboard" else "%Y-%m-%d %H:%M")
        doubts.append(f"The last attempt has no notebook, so that of {when} was graded.")
    elif len(items) < len(files):
        notes.append("This was handed in more than once. The latest version was graded.")
    if not chosen.together:
        doubts.append(f"{lms.GRADESCOPE_INDEX} does not say who handed this in.")
    if group := chosen.together if chosen.together[1:] else []:
        notes.append(f"Handed in as a group: {' and '.join(each.name or each.student for each in group)}.")
    origin = Origin(
        chosen.place,
        chosen.entry,
        system,
        label=upload.student,
        sure=chosen.sure,
        aliases=[upload.email] if upload.email else [],
        group=[member.student for member in group],
        time=upload.time,
        number=upload.number,
        reply=upload.reply,
        notes=notes,
        doubts=doubts,
    )
    return Submission(upload.student, upload.name, upload.late, origin, items=items)
