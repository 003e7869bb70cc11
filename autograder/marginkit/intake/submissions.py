"""One student's files, wherever they lie."""

from pathlib import Path

from msgspec.structs import replace

from marginkit.intake.files import DAMAGE, Allowance, Item, add_file, list_folder
from marginkit.model import Origin, Unreadable, Who, encodable


class Submission(Who, frozen=True):
    items: list[Item] = []

    def read(self) -> dict[str, bytes]:
        """The student's files, by their own relative names."""
        return read_items(self.items, self.origin.entry)

    def noting(self, note: str) -> "Submission":
        return replace(self, origin=replace(self.origin, notes=[*self.origin.notes, note]))

    def doubting(self, doubt: str) -> "Submission":
        return replace(self, origin=replace(self.origin, doubts=[*self.origin.doubts, doubt]))


def read_items(items: list[Item], what: str) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    allowance, items = Allowance(), [item for item in items if not item.is_folder]
    try:
        # Links beside real files are passed over. On their own, they are the cause to report.
        items = [item for item in items if not item.is_special] or items
        sizes = [item.member.file_size if item.member else item.path.lstat().st_size for item in items]
        for item, size in zip(items, sizes):
            allowance.spend(item.name, size)
        for item, size in zip(items, sizes):
            with item.open() as stream:
                add_file(files, item.name, stream.read(size))
    except DAMAGE as error:
        cause = getattr(error, "strerror", None) or "the zip is damaged"
        raise Unreadable(f"{what} could not be read: {cause}.") from None
    return files


def folder_submission(folder: Path) -> Submission:
    """Everything in the folder, as one student's work."""
    name = encodable(folder.resolve().name)
    return Submission(name, origin=Origin(entry=name), items=list_folder(folder.resolve()))
