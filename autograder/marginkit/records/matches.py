"""The work that a class shares. `grade` finds and stores it, and no score or status depends on it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from marginkit.intake.cells import read_cells
from marginkit.intake.traces import timings, typed_id
from marginkit.model import Homework, Question, Unreadable, definitions, without_markers
from marginkit.records import disk
from marginkit.records.folder import load_results
from marginkit.records.likeness import KIT, Answers, Comparison, much_of
from marginkit.records.tokens import CODE, PROSE

_STORED = "automatic/matches"  # no student's file lacks an extension
_LONGEST = 8_000  # characters compared of one answer
_MOST_SHOWN = 300
_DECIMAL = re.compile(r"(?<![\d.])(\d*\.\d+)(e[-+]?\d+)?")


class Evidence(Struct, frozen=True):
    question: str
    kind: str  # "wording", "code", "timings" or "id"
    summary: str
    sides: tuple[tuple[str, ...], ...] = ()  # the student's text and the other's. Odd pieces are shared


class Match(Struct, frozen=True):
    students: list[str]  # several, if their evidence is the same to the letter
    other: str
    evidence: list[Evidence]


class Sharing(Struct, frozen=True):
    matches: list[Match]  # with the most evidence first
    common: dict[str, int]  # by written question, or "" for the code: how many have the kit's, if many do


def load_sharing(out: Path) -> Sharing | None:
    with suppress(FileNotFoundError, ValueError):
        return msgspec.json.decode(disk.read(out / _STORED), type=Sharing)
    return None


def find_sharing(out: Path, homework: Homework, teams: dict[str, str]) -> Sharing:
    """Students of one team are never matched with each other."""
    texts, traces = _class_work(out, homework)
    teams = {student: teams.get(student, student) for student in texts if student != KIT}
    pairs, common = defaultdict(list), {}
    for student, other, evidence in _same_traces(traces, teams):
        pairs[student, other].append(evidence)
    given = "\n".join(cell.given_text for cell in homework.cells)
    # One short function proves nothing, but several together can.
    parts = {q.id: [q.id] for q in homework.questions if q.written}
    for name, ids in (parts | {"": [q.id for q in homework.coding_questions]}).items():
        language, what = (PROSE, "wording") if name else (CODE, "code")
        part = {who: {id: own[id] for id in ids if id in own} for who, own in texts.items()}
        comparison = Comparison(language, part, given, teams)
        for student, other, found in comparison.matches():
            both = [texts[who][found.question] for who in (student, other)]
            share = sum(map(len, found.runs[0])) / min(len(language.tokens(text)) for text in both)
            sides = tuple(tuple(language.pieces(*side)) for side in zip(both, found.runs))
            summary = f"Similar {what}: {share:.0%} of the shorter answer"
            pairs[student, other].append(Evidence(found.question, what, summary, sides))
        if (count := comparison.like_the_kits()) > much_of(teams):
            common[name] = count
    sharing = Sharing(list(_folded(pairs)), common)
    disk.write(out / _STORED, msgspec.json.encode(sharing))
    return sharing


def _class_work(out: Path, homework: Homework) -> tuple[dict[str, Answers], dict[str, dict[str | None, str]]]:
    """Everyone's answers, and their timings and (under None) typed id. The kit's come first."""
    texts: dict[str, Answers] = {KIT: {q.id: _model_answer(q, homework) for q in homework.questions}}
    traces: dict[str, dict[str | None, str]] = {KIT: {}}
    with suppress(OSError, Unreadable):
        solution, _ = read_cells("", homework.notebook("solutions").read_bytes())
        traces[KIT].update(timings(solution, homework).items())
    asked, given_id = {q.id: q for q in homework.questions}, typed_id(homework.given_code)
    for result in load_results(out):
        own = {
            q.id: q.answer[:_LONGEST] or _code([each.source for each in q.code], asked[q.id], homework)
            for q in result.questions
            if q.id in asked
        }
        texts[result.student] = {id: text for id, text in own.items() if text}
        traces[result.student] = {None: result.typed_id if result.typed_id != given_id else ""}
        traces[result.student].update(result.timings.items())
    return texts, traces


def _model_answer(question: Question, homework: Homework) -> str:
    if not question.written:
        cells = [without_markers(homework.cells[place].source) for place in question.answer_cells]
        return _code(cells, question, homework)
    return question.scheme.model_answer


def _code(cells: list[str], question: Question, homework: Homework) -> str:
    """The question's functions and their helpers, since one cell may answer several questions."""
    functions = {each.name: each.text.strip() for cell in cells for each in definitions(cell)}
    own = [functions[name] for name in question.functions if name in functions]
    used = set(re.findall(r"(\w+)\(", "".join(own)[:_LONGEST])).difference(homework.functions)
    return "\n\n".join(own + [text for name, text in functions.items() if name in used])[:_LONGEST]


def _same_traces(
    traces: dict[str, dict[str | None, str]], teams: dict[str, str]
) -> Iterator[tuple[str, str, Evidence]]:
    holders = defaultdict(list)
    for who, own in traces.items():
        for question, text in own.items():
            if key := text if question is None else _measurements(text):
                holders[question, key].append(who)
    much = much_of(teams)
    for (question, _), (first, *rest) in holders.items():
        what = ("id", "The same typed id") if question is None else ("timings", "The same measured timings")
        if len({teams[who] for who in (first, *rest) if who != KIT}) <= much:
            for student in (who for who in rest if teams[who] != teams.get(first)):
                sides = tuple(("", traces[who][question].strip("\n")) for who in (student, first))
                yield student, first, Evidence(question or "", *what, sides)


def _measurements(output: str) -> str:
    """Its decimals, if they have too many digits to agree by chance. Sizes and counts are no measurements."""
    numbers = _DECIMAL.findall(output)
    digits = sum(len(number.replace(".", "").strip("0")[1:]) for number, _ in set(numbers))
    return " ".join(map("".join, numbers)) if digits >= 10 else ""


def _folded(pairs: dict[tuple[str, str], list[Evidence]]) -> Iterator[Match]:
    """So that the page stays small, and a crowd with one text does not push the others off it."""
    alike, room = defaultdict(list), _MOST_SHOWN
    for (student, other), evidence in pairs.items():
        alike[other, tuple(evidence)].append(student)
    crowd: Counter[str] = Counter()
    is_surplus = {}
    for other, found in sorted(alike, key=lambda key: -len(key[1])):
        crowd[other] += 1
        is_surplus[other, found] = crowd[other] > 5
    for other, found in sorted(is_surplus, key=is_surplus.__getitem__):
        shown = [each if room > 0 else replace(each, sides=()) for each in found]
        room -= len(found)
        yield Match(alike[other, found], other, shown)
