"""The marking page as one offline file for an assistant, and the merging of what they send back."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec.structs import replace

from marginkit.model import KitError, Result, counted, did_you_mean, listed, number
from marginkit.records import disk
from marginkit.records.grade import CONFLICT
from marginkit.records.roll import Roll
from marginkit.records.rubric import Item
from marginkit.views.class_files import write_class
from marginkit.views.review import parts
from marginkit.views.review.desk import Desk, Entries, PaperMark

_SIGN = b'<script id="data" type="application/json">{"classId":'
_LARGEST_RETURN = 100 * 2**20
_SHORTEST_NAME = 5  # a shorter id, such as 101, may be part of an answer


def write_packet(desk: Desk, out: Path, wanted: list[str], share: str | None) -> list[str]:
    """Returns the lines to print."""
    _check_place(desk, out)
    ids = _questions(desk, wanted)
    keys = sorted({key for id in ids for key in desk.order(id)})
    chosen = set(_share(keys, share) if share else keys)
    if not chosen:
        raise KitError(
            f"That leaves nobody to mark: the class has {counted(len(keys), 'readable submission')}."
        )
    state = desk.state()
    pieces: dict[str, str] = {}
    for key in chosen:
        result = desk.work(key)[0]
        result = _anonymous(result, desk.names([result.student, *result.origin.group]))
        pieces |= {f"{key}/code/": parts.code(result), f"{key}/remarks/": parts.remarks(result)}
        pieces |= {f"{key}/answer/{id}": parts.answer(result, id) for id in ids}
    state["papers"] = {
        key: replace(
            paper, who="", notes=[], questions={i: q for i, q in paper.questions.items() if i in ids}
        )
        for key, paper in state["papers"].items()
        if key in chosen
    }
    state["questions"] = [
        question | {"order": [key for key in question["order"] if key in chosen]}
        for question in state["questions"]
        if question["id"] in ids
    ]
    entries = (
        e for e in state["entries"] if e.question in ids and (isinstance(e, Item) or e.paper in chosen)
    )
    state["entries"] = list(entries)
    disk.write(out, parts.page(desk, state, marker="", parts=pieces, name=out.stem).encode())
    size = f"{out.stat().st_size / 2**20:.1f} MB"
    return [
        f"Wrote {out} ({size}): {counted(len(ids), 'question')} of {counted(len(chosen), 'submission')}.",
        "It holds the model answers. An assistant opens it in a browser, and sends back what it saves.",
    ]


def _check_place(desk: Desk, out: Path) -> None:
    if out.suffix.lower() != ".html":
        raise KitError("Give --packet a name that ends in .html.")
    root = desk.homework.course.root
    for folder in (root / "source", root / "assignments", desk.out / "feedback"):
        if folder.resolve() in out.resolve().parents:
            raise KitError(
                f"A packet holds model answers, and {folder} goes to students. Write it elsewhere."
            )
    if out.exists() and _SIGN not in out.read_bytes():
        raise KitError(f"{out} is not a packet, so it was left alone. Give --packet another name.")


def _questions(desk: Desk, wanted: list[str]) -> list[str]:
    """Each may be given by its id, or by the letter or number in its title."""
    written = [question for question in desk.homework.questions if question.written]
    known = {q.title.partition(".")[0].rpartition(" ")[2]: q.id for q in written} | {
        q.id: q.id for q in written
    }
    for name in wanted:
        if name not in known:
            raise KitError(f"No written question is {name!r}. {did_you_mean(name, [q.id for q in written])}")
    return [question.id for question in written if not wanted or question.id in map(known.get, wanted)]


def _share(keys: list[str], share: str) -> list[str]:
    """In one block, so that a late submission moves few others from one share to the next."""
    given = re.fullmatch(r"(\d+)/(\d+)", share.strip())
    part, whole = map(int, given.groups()) if given else (0, 0)
    if not 1 <= part <= whole:
        raise KitError(f"--share takes K/N, such as 2/6 for the second of six shares, and not {share!r}.")
    return keys[len(keys) * (part - 1) // whole : len(keys) * part // whole]


def _unaccented(text: str) -> str:
    """Letter for letter, so that places in it are places in the text."""
    return text if text.isascii() else "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)


def _anonymous(result: Result, names: list[str]) -> Result:
    """Students sign their answers, and notebooks print the id that seeds their data."""
    origin, patterns = result.origin, []
    for name in (_unaccented(name) for name in names if len(name) >= _SHORTEST_NAME):
        part = "(?:" + "|".join(map(re.escape, name.replace(",", " ").split())) + ")"
        patterns.append(part + rf"(?:[ ,_]+{part})+" * (" " in name))  # any two of its words, in any order
    ids = map(_unaccented, [result.student, result.typed_id, origin.label, *origin.aliases, *origin.group])
    patterns += [re.escape(id) for id in sorted(ids, key=len, reverse=True) if len(id) >= _SHORTEST_NAME]
    own = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns) or '(?!)'})(?![^\W_])", re.IGNORECASE)

    def hidden(text: str) -> str:
        for found in reversed(list(own.finditer(_unaccented(text)))):
            text = f"{text[: found.start()]}[student]{text[found.end() :]}"
        return text

    questions = [
        replace(
            q,
            answer=hidden(q.answer),
            printed=hidden(q.printed),
            checks=[],
            code=[replace(excerpt, source=hidden(excerpt.source)) for excerpt in q.code],
        )
        for q in result.questions
    ]
    return replace(result, questions=questions, remarks=[*map(hidden, result.remarks)])


def merge_returns(desk: Desk, paths: list[Path]) -> Iterator[str]:
    """The lines to print. No file is taken in unless all can be read."""
    returns, incomplete = {path: _read_return(desk, path) for path in paths}, []
    for path, entries in returns.items():
        new, strays = desk.store(entries)
        answers = Counter(
            by for by, *_ in {(e.by, e.paper, e.question) for e in new if isinstance(e, PaperMark)}
        )
        marked = [f"{counted(count, 'answer')} marked by {by}" for by, count in sorted(answers.items())]
        yield f"{path}: {', '.join(marked) or 'no new marks'}"
        for item in {entry.key: entry for entry in new if isinstance(entry, Item)}.values():
            now = "removed" if item.removed else f"now {number(item.points)}"
            yield f"  {item.by} changed the rubric of {item.question}, for everyone: “{item.text}” is {now}"
        known = {"", *(question.id for question in desk.homework.questions)}
        if unused := {mark.question for mark in entries.marks} - known:
            yield f"  Its marks for {listed(sorted(unused))} are kept but unused: no question has that id."
        incomplete += [str(path)] if strays else []
    write_class(roll := Roll(desk.out))
    grades = [grade.scores_only() for grade, files in roll.grades() if files]
    if conflicts := sum(any(note.endswith(CONFLICT) for note in grade.notes) for grade in grades):
        yield f"Markers disagree on {counted(conflicts, 'submission')}. Decide in `marginkit review`."
    yield f"{sum(not grade.why_not_final() for grade in grades)} of {len(grades)} grades are final."
    if incomplete:
        raise KitError(
            f"Some marks in {listed(incomplete)} are for a submission that is no longer in {desk.out}. "
            "The rest were taken in. If it should be there, grade it and merge again."
        )


def _read_return(desk: Desk, path: Path) -> Entries:
    wrong = f"{path} is not a file of marks. Ask for the one that the packet's Save marks button makes"
    if path.stat().st_size > _LARGEST_RETURN:
        raise KitError(f"{wrong}. Nothing was merged.")
    try:
        entries = msgspec.json.decode(disk.read(path), type=Entries)
    except ValueError as error:
        raise KitError(f"{wrong} ({error}). Nothing was merged.") from None
    if entries.class_id != desk.class_id:
        raise KitError(
            f"{path} holds marks for another class or homework than {desk.out}. Nothing was merged."
        )
    return entries
