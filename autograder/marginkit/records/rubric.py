"""A graded folder's rubric: the notebook's items, and what markers have made of them."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz import fuzz, process

from marginkit.model import Homework, KitError, Question, number
from marginkit.records import disk
from marginkit.records.entries import Entry, sole_writer, standing

FILE = "marks/rubric"  # no student's file lacks an extension
_REWORDED = 80  # percent alike. An item that changed more than this is a new one, and flags the marks


class Item(Entry, frozen=True, kw_only=True):
    key: str  # what marks tick. It outlasts a change of points or wording
    points: float
    text: str
    added: bool = False  # by a marker. It is an alternative or a deduction, so nobody has missed it
    removed: bool = False

    def at_scale(self, scale: float) -> "Item":
        return replace(self, scale=scale, points=self.points * scale / self.scale)


@dataclass(frozen=True)
class Items:
    """One question's rubric as it stands, in order, by key."""

    current: dict[str, Item]
    disputed: set[str]


class Rubric(Struct, frozen=True, forbid_unknown_fields=True):
    secret: str = ""  # makes this class's packets its own, and hides who is in them
    notebook: list[Item] = []
    edits: list[Item] = []
    renamed: dict[str, str] = {}  # students' old ids, by which a packet may still know them
    format: Literal[2] = 2

    def of(self, question: str, scale: float = 1) -> Items:
        versions = {item.key: [item] for item in self.notebook if item.question == question}
        for item in self.edits:  # an edit does not bring back an item that has left the notebook
            if item.question == question and (item.added or item.key in versions):
                versions.setdefault(item.key, []).append(item)
        current, disputed = {}, set()
        for key, items in versions.items():
            latest = [item.at_scale(scale) for item in standing(items)]
            if len({(number(item.points), item.text, item.removed) for item in latest}) > 1:
                disputed.add(key)
            if key in disputed or not latest[0].removed:
                current[key] = latest[0]
        return Items(current, disputed)


def load_rubric(out: Path) -> Rubric:
    try:
        return msgspec.json.decode(disk.read(out / FILE), type=Rubric)
    except FileNotFoundError:
        return Rubric()
    except ValueError as error:
        raise KitError(f"{out / FILE} holds the rubric, but cannot be read ({error}). Repair it.") from None


def save_rubric(out: Path, rubric: Rubric) -> None:
    disk.write(out / FILE, disk.as_json(rubric), durable=True)


def follow_notebook(out: Path, homework: Homework) -> None:
    """Brings the folder's copy of the notebook's items up to date."""
    with sole_writer(out):
        rubric = load_rubric(out)
        items = [item for question in homework.source_questions for item in _items(question, rubric.notebook)]
        save_rubric(out, replace(rubric, secret=rubric.secret or secrets.token_hex(16), notebook=items))


def _items(question: Question, before: list[Item]) -> list[Item]:
    criteria = question.scheme.criteria
    free = {item.key: item.text for item in before if item.question == question.id}
    keys: dict[int, str] = {}
    for least in (100, _REWORDED):
        for n, criterion in enumerate(criteria):
            found = process.extractOne(criterion.text, free, scorer=fuzz.ratio, score_cutoff=least)
            if found and n not in keys:
                keys[n] = found[2]
                del free[found[2]]
    items = []
    for n, criterion in enumerate(criteria):
        key = keys.get(n) or f"n{disk.short_digest(question.id + criterion.text)[:8]}"
        while n not in keys and key in keys.values():
            key += "+"
        keys[n] = key
        # With a new id, other points in the notebook conflict with a marker's edit, and neither is lost.
        id = disk.short_digest(f"{key} {criterion.points}")
        points, text = criterion.points, criterion.text
        items.append(Item(id=id, question=question.id, by="the notebook", key=key, points=points, text=text))
    return items
