"""Who handed in what, from the names in a download from an LMS or Gradescope."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from marginkit.intake.files import DAMAGE, Item
from marginkit.intake.tables import read_time
from marginkit.model import Unreadable

GRADESCOPE_INDEX = "submission_metadata.yml"

_MOODLE = re.compile(r"(?P<name>.*?)_(?:(?P<id>\d+)_)?_?assignsubmission_[a-z]+_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<who>.+_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
_DAY = r"(?P<day>(?:(?! - )[^_])*?\b\d{4})"
_WHEN = rf"{_DAY},? (?P<hour>\d\d?)[:h]?(?P<minute>\d\d)(?P<half>\s?[APap]\.?[Mm]\.?)?"
_BRIGHTSPACE = re.compile(
    rf"(?P<id>\d+)-(?P<other>\d+) - (?:(?P<number>\w*\d\w*) - )?(?P<name>.+?) ?- {_WHEN}(?: - (?P<file>.+))?"
)
_BRIGHTSPACE_JOINED = re.compile(rf"(?P<number>\w*?\d\w*?)_(?P<name>[^_]+)_{_WHEN}(?:_(?P<file>.+))?")
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[^\W_]{5})_(?P<upload>\d+)_(?P<file>.+)")
_CANVAS = re.compile(
    r"(?P<name>[^\sA-Z.]*?(?:_\d\d?(?=_(?:LATE_)?\d{3,}_\d{3,}_))?)_(?P<late>LATE_|late_)?"  # or "team_1"
    r"(?P<id>\d+)_(?:(?P<upload>\d+)_(?=.)|(?=(?:text|link)\.html$))(?P<file>.+)"
)
_DATE = re.compile(r"20\d\d_[01]\d|\d\d?_\d\d?|20\d\d[01]\d[0-3]\d_[0-2]\d[0-5]\d(?:[0-5]\d)?")


@dataclass(frozen=True)
class Upload:
    """What one file or folder at the top of a download says about itself."""

    student: str
    name: str
    file: str = ""  # the student's own name for it; empty for a folder or a receipt
    late: bool = False
    time: datetime | None = None
    number: int = 0  # Canvas's file id, which grows with time
    reply: str = ""  # how the name of a feedback file must start
    email: str = ""


@dataclass(frozen=True)
class Download:
    lms: str
    owners: dict[str, list[Upload]]  # by entry: several for a group on Gradescope
    strays: list[str]  # the entries that do not fit

    @property
    def students(self) -> set[str]:
        return {upload.student for upload in self.uploads}

    @property
    def uploads(self) -> list[Upload]:
        return [upload for uploads in self.owners.values() for upload in uploads]


def identify(entries: dict[str, list[Item]], earlier: Iterable[str] = ()) -> Download | None:
    """The layout that these entries fit, in whole or in part. `earlier` are those of the last download."""
    names = list(entries)
    if GRADESCOPE_INDEX in entries:
        owners = {entry: who for entry, who in _gradescope(entries[GRADESCOPE_INDEX][0]) if who}
        owners = {name: [] for name in names if re.fullmatch(r"submission_\d+", name)} | owners
        return Download("Gradescope", owners, sorted(entries.keys() - owners.keys() - {GRADESCOPE_INDEX}))
    layouts = {"Moodle": _moodle(names), "Blackboard": _blackboard(entries)}
    layouts |= {"Brightspace": _brightspace(names, list(earlier)), "Canvas": _canvas(entries)}
    for lms, uploads in layouts.items():
        if owners := {entry: [upload] for entry, upload in uploads}:
            index = {"index.html"} if lms == "Brightspace" else set()
            return Download(lms, owners, sorted(entries.keys() - owners.keys() - index))
    return None


def _matches(pattern: re.Pattern[str], entries: Iterable[str]) -> list[re.Match[str]]:
    return [match for entry in entries if (match := pattern.fullmatch(entry))]


def _canvas(entries: dict[str, list[Item]]) -> Iterator[tuple[str, Upload]]:
    files = [entry for entry, held in entries.items() if "/" not in held[0].name]
    anonymous = _matches(_CANVAS_ANONYMOUS, files)
    named = [m for m in _matches(_CANVAS, files) if not _CANVAS_ANONYMOUS.fullmatch(m[0])]
    if not _could_be_canvas(named) or 2 * len(named + anonymous) < len(entries):
        return
    for m in named + anonymous:
        name, prefix = ("", "anon_") if m in anonymous else (m["name"], "")
        reply = f"{prefix}{m['id']}_{m['upload']}_" if m["upload"] else ""
        yield m[0], Upload(m["id"], name, m["file"], bool(m["late"]), None, int(m["upload"] or 0), reply)


def _could_be_canvas(matches: list[re.Match[str]]) -> bool:
    """Plain names can look like Canvas's, as cs_229_1001_hw2.ipynb does. A class of them breaks its rules."""
    uploads = [m["upload"] for m in matches if m["upload"]]
    people, names = {m.group("id", "name") for m in matches}, {m["name"] for m in matches}
    return (
        len(set(uploads)) == len(uploads)
        and len(people) == len({m["id"] for m in matches})
        and len({m.group("id", "file") for m in matches}) == len(matches)  # it renames a repeated file
        and (len(people) == 1 or 2 * len(names) > len(people))
        and not any(_DATE.fullmatch(f"{m['id']}_{m['upload']}") for m in matches)
    )


def _moodle(entries: list[str]) -> Iterator[tuple[str, Upload]]:
    for m in _matches(_MOODLE, entries):
        name = m["name"].replace("_", " ").lstrip(".~")  # or Moodle would pass the file over
        reply = f"{name}_{m['id']}_assignsubmission_file/" if m["id"] else ""
        yield m[0], Upload(m["id"] or m["name"], m["name"], m["file"], reply=reply)


def _brightspace(entries: list[str], earlier: list[str]) -> Iterator[tuple[str, Upload]]:
    # One number is the student's and the other the assignment's. Which is which is not documented.
    seen = _matches(_BRIGHTSPACE, entries + earlier)
    varying = max(("id", "other"), key=lambda group: len({m[group] for m in seen}))
    for m in _matches(_BRIGHTSPACE, entries) or _matches(_BRIGHTSPACE_JOINED, entries):
        time = read_time(f"{m['day']} {m['hour']}:{m['minute']} {m['half'] or ''}")
        reply = m[0].removesuffix(m["file"]) if m["file"] else f"{m[0]}/"
        yield m[0], Upload(m["number"] or m[varying], m["name"], m["file"] or "", time=time, reply=reply)


def _blackboard(entries: dict[str, list[Item]]) -> Iterator[tuple[str, Upload]]:
    matches = _matches(_BLACKBOARD, entries)
    # Both the assignment and the username may hold underscores. The receipt knows where they meet.
    prefixes = {m["who"] for m in matches}
    assignment = os.path.commonprefix(list(prefixes)).rpartition("_")[0]
    people = {who: (who[len(assignment) + 1 :] if assignment else who.split("_")[-1], "") for who in prefixes}
    for m in matches:
        if not m["file"]:
            with suppress(Unreadable, *DAMAGE), entries[m[0]][0].open() as receipt:
                line = re.match(r"[^:]+: *(.*) \((.+)\)", receipt.readline(500).decode(errors="replace"))
                if line and m["who"].endswith("_" + line[2]):
                    people[m["who"]] = line[2], line[1]
    for m in matches:
        with suppress(ValueError):
            time = datetime.strptime(m["time"], "%Y-%m-%d-%H-%M-%S")
            yield m[0], Upload(*people[m["who"]], m["file"] or "", time=time)


def _gradescope(index: Item) -> Iterator[tuple[str, list[Upload]]]:
    import yaml  # only this layout needs it

    for record in _records(index):
        # A record that cannot be read leaves its folder with the folder's name, and a doubt.
        with suppress(yaml.YAMLError, AttributeError, TypeError):
            for entry, about in yaml.load(record, getattr(yaml, "CBaseLoader", yaml.BaseLoader)).items():
                time = read_time(re.sub(r"\.\d+", "", about.get(":created_at", "")).replace(" Z", " +00:00"))
                yield entry, [_submitter(person, entry, time) for person in about.get(":submitters", [])]


def _submitter(person: dict[str, str], entry: str, time: datetime | None) -> Upload:
    known = {key: value for key, value in person.items() if value not in ("~", "null")}
    email = known.get(":email", "")
    return Upload(known.get(":sid") or email or entry, known.get(":name", ""), time=time, email=email)


def _records(index: Item) -> Iterator[bytes]:
    """One at a time, since each holds a submission's whole results."""
    lines: list[bytes] = []
    with suppress(Unreadable, *DAMAGE), index.open() as stream:
        for line in stream:
            if line.startswith(b"submission_"):
                yield b"".join(lines)
                lines = []
            lines.append(line)
    yield b"".join(lines)
