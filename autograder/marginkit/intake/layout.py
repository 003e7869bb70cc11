"""Divides the paths given to `grade` into one submission for each student. Where it cannot tell, it asks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from marginkit.intake import lms
from marginkit.intake.downloads import Downloads
from marginkit.intake.files import Item, TooLarge
from marginkit.intake.hints import Hints
from marginkit.intake.names import is_section, personal
from marginkit.intake.parts import Part, folder_part, given_parts
from marginkit.intake.submissions import Submission, read_items
from marginkit.intake.work import survey
from marginkit.model import Homework, Origin, Unreadable, listed

_DOCUMENT = re.compile(r"\.(pdf|html?|docx?|odt|pages|rtf|png|jpe?g|heic|rar|7z|ipynb|zip)$", re.IGNORECASE)
_WHOLE_CLASS = re.compile("class|students", re.IGNORECASE)
_SURELY_A_CLASS = 8  # differently named notebooks. With fewer, they are opened to see which are homework
_HARDLY_ONE = 4  # differently named copies of the homework
_CROWD = 6  # so many side by side are students, even if one has two versions


class Layout:
    def __init__(self, homework: Homework, hints: Hints) -> None:
        self.homework, self.hints, self._downloads = homework, hints, Downloads(hints)
        self._doubts: dict[str, str] = {}

    def read(self, paths: list[Path], out: Path | None) -> list[Submission]:
        given, found = given_parts(paths, out), []
        loose: dict[Path, list[Item]] = defaultdict(list)  # in an LMS, several files may be one student's
        for path, part in given.items():
            section = part.label if is_section(part.label) and not _WHOLE_CLASS.match(part.label) else ""
            if self.hints.whose(part) or (part.is_folder and self._is_one_students(part, len(given) == 1)):
                found.append(self._single(part))
            elif part.is_folder:
                found += self._class(part, section)
            elif self._is_class_zip(part):
                found += self._class(self._unwrapped(part), section, self.hints.is_split(part))
            else:
                loose[path.parent] += part.items
        for folder, items in loose.items():
            found += self._class(folder_part(folder, items), descend=False)
        return found + self._downloads.submissions()

    def _class(
        self, part: Part, section: str = "", split: bool = False, descend: bool = True
    ) -> list[Submission]:
        """Each thing in it is a student's, or a section, or named by an LMS."""
        found = [self._single(child) for child in part.children if self.hints.whose(child)]
        children = [child for child in part.children if not self.hints.whose(child)]
        if not (split or self.hints.is_split(part)) and self._downloads.take(part, children):
            return found
        holders = [child for child in children if child.holds_code]
        beside, in_sections = self._beside(holders, children), self._are_sections(holders)
        for child in children:
            if descend and child.holds_code and self._holds_several(child, len(holders), in_sections):
                label = child.label if len(holders) > 1 else section
                found += self._class(self._unwrapped(child), label, self.hints.is_split(child))
            elif child not in beside:
                found.append(self._single(child, section, [file for file in beside if beside[file] is child]))
        return found

    def _single(self, part: Part, section: str = "", beside: Sequence[Part] = ()) -> Submission:
        told = self.hints.whose(part)
        sure = bool(told or self._personal(part))
        origin = Origin(part.folder, part.name, label=part.label, section=section, sure=sure, told=told)
        items = [item for each in (part, *beside) for item in each.items]
        found = Submission(part.label, origin=origin, items=items)
        doubts = (doubt for place, doubt in self._doubts.items() if f"{place}/".startswith(f"{part.place}/"))
        return found.doubting(doubt) if (doubt := next(doubts, None)) else found

    def _beside(self, holders: list[Part], children: list[Part]) -> dict[Part, Part]:
        """sample01_report.pdf goes with sample01.ipynb, if just one notebook has that name."""
        by_name = defaultdict(list)
        for holder in holders:
            by_name[self._personal(holder) or holder.label].append(holder)
        files = (child for child in children if not child.holds_code and not child.is_folder)
        owners = {file: by_name[self._personal(file) or file.label] for file in files}
        return {file: found[0] for file, found in owners.items() if len(found) == 1}

    def _is_one_students(self, folder: Part, alone: bool) -> bool:
        """A folder that is given by name holds a class, unless its one notebook has nobody's name but its."""
        if not self._personal(folder) or is_section(folder.label) or self._is_told_apart(folder):
            return False
        if alone and len(folder.children) == 1 and not self._is_on_roster(folder):
            return False  # it may just be where the instructor put a late file
        named = self._named(folder, folder)
        if len(named) >= _SURELY_A_CLASS or any(not child.name.endswith(".ipynb") for child in named):
            return False
        homework = self._survey(folder)
        return len(homework) == 1 and not any(child.name in homework for child in named)

    def _is_class_zip(self, part: Part) -> bool:
        """For a zip that is given by name."""
        inner = self._unwrapped(part)
        if not inner.inside:
            return False
        if self._is_told_apart(part) or lms.identify(inner.entries):
            return True
        if self._is_on_roster(part):
            return False
        people = self._people(inner, part)
        if len(inner.children) == 1 and people and people[0].inside:
            return self._is_wrapper(part) or self._holds_several(people[0], 1, False)
        if len(people) > 1:
            return True
        if people and len(named := self._named(inner, part)) > 1:
            self._ask(part, [child.name for child in named])
        elif len(attempts := self._attempts(inner)) > 1:
            self._ask(part, attempts)
        return False

    def _holds_several(self, part: Part, among: int, in_sections: bool) -> bool:
        """For a folder or zip in a class: whether it is a wrapper or a section, and not one student's."""
        inner, is_wrapper = self._unwrapped(part), self._is_wrapper(part)
        if not inner.inside:
            return False
        # A student's own zip must not speak for others, so beside other work one LMS name is not enough.
        download = lms.identify(inner.entries)
        if self._is_told_apart(part) or (download and (among == 1 or len(download.students) > 1)):
            return True
        if self._is_on_roster(part):
            return False
        holders = [child for child in inner.children if child.holds_code]
        if not (is_wrapper or in_sections) and len(holders) == 1:
            return self._holds_several(holders[0], among, False) and len(inner.children) == 1
        people = self._people(inner, part)
        if people and (is_wrapper or in_sections):
            return True
        if people[1:] and (among == 1 or len(people) >= _HARDLY_ONE or all(map(self._is_on_roster, people))):
            return True
        if len(attempts := self._attempts(inner)) > 1 and (is_wrapper or among < _CROWD):
            self._ask(part, attempts)
        elif len(attempts) > 1 and people[1:]:
            self._doubts[part.place] = (
                "This has homework under several names, so it may be more than one person's."
            )
        return False

    def _are_sections(self, holders: list[Part]) -> bool:
        """Whether all of these hold folders with names of their own, and nothing else."""
        held = [[c for c in holder.children if c.holds_code] for holder in holders if holder.is_folder]
        named = all(child.is_folder and self._personal(child) for children in held for child in children)
        return len(held) == len(holders) > 1 and named and any(len(children) > 1 for children in held)

    def _personal(self, part: Part, *around: Part) -> frozenset[str]:
        context = [*self.homework.common_words, *(outer.label for outer in around)]
        return frozenset(personal(part.label, *context))

    def _is_wrapper(self, part: Part) -> bool:
        return is_section(part.label) or not self._personal(part)

    def _is_on_roster(self, part: Part) -> bool:
        return len(self.hints.roster.named_in(part.label, self.homework.common_words)) == 1

    def _is_told_apart(self, part: Part) -> bool:
        within = (self.hints.whose(child) or self._is_told_apart(child) for child in part.children)
        return self.hints.is_split(part) or any(within)

    def _unwrapped(self, part: Part) -> Part:
        """Inside the folders that hold everything else, and have no name of their own."""
        inner = part
        while len(inner.children) == 1 and (only := inner.children[0]).inside and not self.hints.whose(only):
            if lms.identify(inner.entries) or (self._personal(only, part) and not is_section(only.label)):
                break
            inner = only
        return inner

    def _named(self, part: Part, outer: Part) -> list[Part]:
        """Its parts that could be someone else's work, going by their names."""
        could_be_work = (child for child in part.children if _DOCUMENT.search(child.name) or child.is_folder)
        return [child for child in could_be_work if self._personal(child, part, outer)]

    def _people(self, part: Part, outer: Part) -> list[Part]:
        """Its parts that hold homework under a name of their own: one for each name."""
        named = [child for child in part.children if child.holds_code and self._personal(child, part, outer)]
        if 0 < len(named) < _SURELY_A_CLASS:
            holders = {name.partition("/")[0] for name in self._survey(part)}
            named = [child for child in named if child.name in holders]
        return list({self._personal(child, part, outer): child for child in named}.values())

    def _survey(self, part: Part) -> dict[str, bool]:
        """Its files that are somebody's homework, and whether each is an attempt at this one."""
        try:
            return survey(read_items(part.inside, part.name), self.homework)
        except Unreadable as error:
            return {child.name: isinstance(error, TooLarge) for child in part.children if child.holds_code}

    def _attempts(self, part: Part) -> list[str]:
        return [name for name, is_attempt in self._survey(part).items() if is_attempt]

    def _ask(self, part: Part, names: list[str]) -> None:
        self.hints.ask(
            f"{part.place} holds {listed(names)}.",
            f'If that is all one student\'s, add --whose "{part.name}=STUDENT".',
            f'If those are different students\', add --split "{part.name}".',
        )
