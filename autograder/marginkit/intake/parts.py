"""The files, folders and zips given to `grade`, as a tree."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from marginkit.intake import limits
from marginkit.intake.files import DAMAGE, Item, is_litter, list_folder, list_zip
from marginkit.intake.names import stem
from marginkit.model import KitError, Unreadable, encodable

NOTEBOOK = re.compile(r"\.(ipynb(\.\w+)?|zip|tgz|tar\.gz)$", re.IGNORECASE)
CODE = re.compile(rf"{NOTEBOOK.pattern}|\.py$", re.IGNORECASE)


@dataclass(eq=False)
class Part:
    """A file, a folder or a zip."""

    name: str
    folder: str  # where it is, through any zips
    items: list[Item]  # a file or a zip itself, or what a folder holds, named from inside it
    is_folder: bool

    @property
    def place(self) -> str:
        return f"{self.folder}/{self.name}"

    @property
    def label(self) -> str:
        return self.name if self.is_folder else stem(self.name)

    @cached_property
    def inside(self) -> list[Item]:
        return self.items if self.is_folder else _zip_items(self.items[0])

    @cached_property
    def entries(self) -> dict[str, list[Item]]:
        """What it holds, by the file or folder at its top."""
        entries = defaultdict(list)
        for item in self.inside:
            entries[item.name.partition("/")[0]].append(item)
        return dict(entries)

    @cached_property
    def children(self) -> list["Part"]:
        parts = []
        for name, held in self.entries.items():
            if inner := [item.named(item.name.partition("/")[2]) for item in held if "/" in item.name]:
                parts.append(Part(name, self.place, [item for item in inner if item.name], True))
            parts += [Part(name, self.place, [item], False) for item in held if "/" not in item.name]
        return parts

    @property
    def holds_code(self) -> bool:
        return any(CODE.search(item.name) for item in self.items)

    def is_at(self, name: str) -> bool:
        """Whether the instructor means this part by this name or path."""
        wanted = name.replace("\\", "/").removeprefix("./").rstrip("/")
        return f"/{self.place}".replace("\\", "/").endswith(f"/{wanted}")


def folder_part(path: Path, items: list[Item]) -> Part:
    return Part(encodable(path.name), encodable(str(path.parent)), items, True)


def given_parts(paths: list[Path], out: Path | None) -> dict[Path, Part]:
    """One for each path, however often it was given."""
    parts, out = {}, out and out.resolve()
    for path, given in sorted({path.resolve(): path for path in paths}.items()):
        if not path.exists():
            raise KitError(f"{given} does not exist.")
        if path == out and len(paths) > 1 and (path / "results").is_dir():
            continue  # the shell's * took in the last run's output
        if path == out:
            raise KitError(f"{given} holds the submissions. Give --out a folder of its own.")
        if path.is_dir():
            parts[path] = folder_part(path, list_folder(path, out))
        elif not is_litter(name := encodable(given.name)):
            parts[path] = Part(name, encodable(str(path.parent)), [Item(name, path)], False)
    return {path: part for path, part in parts.items() if parts.keys().isdisjoint(path.parents)}


def _zip_items(item: Item) -> list[Item]:
    """A broken zip has none. It is one submission, and reading it gives the cause."""
    too_deep = item.outer or (item.member and item.member.file_size > limits.TOTAL_BYTES)
    if not item.name.lower().endswith(".zip") or too_deep:
        return []
    with suppress(Unreadable, *DAMAGE), item.open() as stream:
        return [Item(name, item.path, member, item.member) for name, member in list_zip(stream)]
    return []
