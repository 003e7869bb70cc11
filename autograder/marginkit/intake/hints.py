"""What is known about a class besides its files, and the questions that remain for the instructor."""

from dataclasses import dataclass, field
from functools import cached_property

from marginkit.intake.parts import Part
from marginkit.intake.roster import Roster
from marginkit.model import KitError, Who

_MOST_SHOWN = 20


@dataclass
class Hints:
    roster: Roster = field(default_factory=Roster)
    earlier: list[Who] = field(default_factory=list)  # in the graded folder
    owners: list[str] = field(default_factory=list)  # from --whose, as NAME=STUDENT
    split: list[str] = field(default_factory=list)  # folders and zips that hold several students' work
    remembered: set[str] = field(default_factory=set)  # places whose student was given in an earlier run
    _used: set[str] = field(default_factory=set)
    _questions: list[str] = field(default_factory=list)

    def whose(self, part: Part) -> list[str]:
        said = [option for option in self.owners if part.is_at(option.rpartition("=")[0])]
        self._used.update(said)
        if not said and part.place in self._said_before:
            self.remembered.add(part.place)
            return self._said_before[part.place]
        return [option.rpartition("=")[2].strip() for option in said]

    @cached_property
    def _said_before(self) -> dict[str, list[str]]:
        return {who.origin.place: who.origin.told for who in self.earlier if who.origin.told}

    def is_split(self, part: Part) -> bool:
        self._used.update(said := [name for name in self.split if part.is_at(name)])
        return bool(said)

    def ask(self, finding: str, *ways_to_settle: str) -> None:
        self._questions.append("\n  ".join([finding, *ways_to_settle]))

    def require_settled(self) -> None:
        for option in self.owners:
            if option not in self._used or option.endswith("="):
                raise KitError(f"--whose {option!r} should be NAME=STUDENT, for a file or folder given here.")
        if unused := [name for name in self.split if name not in self._used]:
            raise KitError(f"--split {unused[0]!r} is not a folder or zip among those given.")
        if questions := list(dict.fromkeys(self._questions)):
            rest = [f"And {len(questions) - _MOST_SHOWN} more."] if questions[_MOST_SHOWN:] else []
            opening = "Nothing was graded, because it is not certain whose work this is."
            raise KitError("\n\n".join([opening, *questions[:_MOST_SHOWN], *rest]))
