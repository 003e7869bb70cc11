"""The people in a class, and which of them a submission or a name belongs to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from marginkit.intake.names import agree, id_key, personal, words
from marginkit.model import Who

_LONG_ID = re.compile(r"(?!20\d\d$)(?=.*\d)\w{4,}")  # not a year, nor the 2 of "hw 2"


class Person(Struct, frozen=True, eq=False):
    id: str
    name: str = ""
    aliases: list[str] = []  # their other ids, login and email
    group: str = ""
    # The rest is from Moodle's worksheet.
    maybe_groups: list[str] = []  # their cells, where it is not known which column has the group
    status: str = ""
    draft: bool = False
    time: datetime | None = None
    extension: datetime | None = None

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id


def _distinct(people: Iterable[Person]) -> list[Person]:
    return list(dict.fromkeys(people))


def _joined(text: str) -> str:
    return "".join(words(text))


def _spellings(name: str) -> set[str]:
    """With the family name first or last, and with or without middle names."""
    family, _, given = name.rpartition(",")
    parts = words(f"{given} {family}")
    turns = {"".join(parts[n:] + parts[:n]) for n in range(len(parts))}
    return turns | ({parts[0] + parts[-1], parts[-1] + parts[0]} if parts[1:] else set())


class Roster(Struct, dict=True):
    people: list[Person] = []
    lms: str = ""  # whose ids these are, if it is an LMS's sheet

    @cached_property
    def _index(self) -> dict[tuple[str, str], list[Person]]:
        index = defaultdict(list)
        for person in self.people:
            ids = [person.id, *person.aliases]
            keys = {("id", id_key(id)) for id in ids} | {("email", _joined(id)) for id in ids if "@" in id}
            keys |= {("login", _joined(id.partition("@")[0])) for id in ids if not id.isdigit()}
            keys |= {("name", spelling) for spelling in _spellings(person.name)}
            keys |= {("group", _joined(group)) for group in (person.group, *person.maybe_groups)}
            for key in keys:
                if key[1]:
                    index[key].append(person)
        return index

    def _with(self, kind: str, key: str) -> list[Person]:
        return self._index.get((kind, key), [])

    def _with_ids(self, ids: Iterable[str]) -> list[Person]:
        return _distinct(person for id in ids for person in self._with("id", id_key(id)))

    def group(self, name: str) -> list[Person]:
        return self._with("group", _joined(name))

    def called(self, text: str) -> list[Person]:
        """Those whose id, login, email or name this is, and nothing more."""
        by_login = [] if "@" in text else self._with("login", _joined(text))
        return self._with("id", id_key(text)) or _distinct(by_login + self._with("name", _joined(text)))

    def mentioned(self, label: str, context: list[str]) -> dict[Person, list[str]]:
        """Those whose login, name or email is somewhere in it, with the words that spell that."""
        found = {person: [word] for word in personal(label, *context) for person in self._with("login", word)}
        every = words(label)
        runs = [every[start:end] for end in range(len(every) + 1) for start in range(end - 1)]
        for run in sorted(runs, key=len):
            found |= dict.fromkeys(self._with("name", "".join(run)) + self._with("email", "".join(run)), run)
        return found

    def named_in(self, label: str, context: list[str]) -> list[Person]:
        """Those whose file this may be, by its name. `context` is what everyone's file may be called."""
        if exact := self._with("id", id_key(label)):
            return exact
        own = personal(label, *context)
        by_id = self._with_ids(filter(_LONG_ID.fullmatch, own))
        by_name = self.called(" ".join(own)) or self.called(" ".join(w for w in own if w.isalpha()))
        if not by_name and (mentioned := self.mentioned(label, context)):
            # With a word to spare it may be someone else's: Mary Ann Sample is not Ann Sample.
            is_whole = any({word for word in own if word.isalpha()} <= set(run) for run in mentioned.values())
            by_name = list(mentioned) if is_whole or by_id or len(mentioned) > 1 else []
        # An id tells namesakes apart.
        others = [p for p in by_name if not any(agree(p.name, known.name) and p.name for known in by_id)]
        return _distinct(by_id + others)

    def find(self, who: Who, context: list[str]) -> list[Person]:
        """Those whom this submission may be filed under. More than one is a doubt, not a group."""
        lms = who.origin.lms
        # Moodle numbers people afresh for each assignment, so its ids mean nothing in another sheet.
        ids = who.origin.aliases if lms == "Moodle" != self.lms else [who.student, *who.origin.aliases]
        found = self._with_ids(ids)
        by_lms_id = [person for person in found if id_key(person.id) == id_key(who.student)]
        if lms and lms == self.lms:
            found = by_lms_id or found
        # Under anonymous marking, Moodle's sheet has no names.
        if agreed := [person for person in found if agree(who.name, person.name)]:
            return agreed
        logins = [id for id in ids if not id_key(id).isdigit()]
        if lms in ("Blackboard", "Gradescope") and (by_login := self._with_ids(logins)):
            return by_login  # a number may be another system's, but a login outlasts a change of name
        if lms == self.lms == "Canvas":  # a group is filed under one member's id
            return by_lms_id if who.origin.sure else []
        if who.name:
            return [] if lms and lms == self.lms else self._with("name", _joined(who.name))
        return [] if lms else self.named_in(who.student, context)
