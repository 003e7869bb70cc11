"""Lists and reads folders and archives within the limits, without writing anything."""

import gzip
import io
import os
import re
import stat
import struct
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipExtFile, ZipFile, ZipInfo

from marginkit.intake import limits
from marginkit.model import Unreadable, encodable

_LITTER = re.compile(
    r"\.[_~].*|\.(?!.*\.(ipynb|zip)$).*|~\$.*|.*Zone\.Identifier|Icon\r|Thumbs\.db|desktop\.ini"
    r"|__MACOSX|__pycache__|venv|site-packages|node_modules|\$RECYCLE\.BIN",
    re.IGNORECASE,
)
RENAMED = re.compile(r"-(?:\d\d?|[0-9a-f-]{36})(?=\.\w+$)")  # what Canvas adds to a repeated file name
_ZIPPED_DOCUMENTS = (".docx", ".xlsx", ".pptx", ".odt", ".pages", ".npz", ".pt", ".whl")
DAMAGE = (BadZipFile, tarfile.TarError, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError)


class TooLarge(Unreadable):
    """Past a limit. Unlike one damaged file, this stops the whole submission."""


@dataclass(frozen=True)
class Item:
    """A file on disk, or a member of the zip at `path`. A folder's name ends with a slash."""

    name: str
    path: Path
    member: ZipInfo | None = None
    outer: ZipInfo | None = None  # the zip in that zip, if `member` is inside one

    @property
    def is_folder(self) -> bool:
        return self.name.endswith("/") or not self.name

    @property
    def is_special(self) -> bool:
        """A link could lead to the instructor's files, and a pipe could hang."""
        return stat.S_IFMT(self.path.lstat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR)

    def named(self, name: str) -> "Item":
        return Item(name, self.path, self.member, self.outer)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        if self.is_special:
            raise Unreadable(f"{self.name} is a link or a special file, so it was not opened.")
        with self.path.open("rb") as stream:
            holder = _open_member(stream, self.outer, self.name) if self.outer else stream
            yield _open_member(holder, self.member, self.name) if self.member else holder


class Allowance:
    """What is left of one submission's limits."""

    def __init__(self) -> None:
        self.files, self.bytes = limits.FILES, limits.TOTAL_BYTES

    def spend(self, name: str, size: int) -> None:
        self.files, self.bytes = self.files - 1, self.bytes - size
        if size > limits.FILE_BYTES:
            raise TooLarge(
                f"{name} is too large: the limit for one file is {limits.FILE_BYTES // limits.MB} MB."
            )
        if self.bytes < 0:
            raise TooLarge(
                f"The files are too large: the limit is {limits.TOTAL_BYTES // limits.MB} MB in all."
            )
        if self.files < 0:
            raise TooLarge(f"There are too many files: the limit is {limits.FILES:,}.")


def add_file(files: dict[str, bytes], name: str, content: bytes) -> None:
    """A zip can hold one name twice, and neither file may hide the other."""
    files[f"copy {len(files)}/{name}" if files.get(name, content) != content else name] = content


def is_litter(name: str) -> bool:
    return any(_LITTER.fullmatch(part) for part in name.split("/") if part not in (".", ".."))


def list_folder(root: Path, exclude: Path | None = None) -> list[Item]:
    """Links are listed and never followed."""
    items, waiting = [], [Item("", root)]
    while waiting:
        folder = waiting.pop()
        try:
            with os.scandir(folder.path) as entries:
                for entry in entries:
                    if not is_litter(entry.name) and (path := Path(entry.path)) != exclude:
                        slash = "/" if entry.is_dir(follow_symlinks=False) else ""
                        items.append(Item(folder.name + encodable(entry.name) + slash, path))
                        waiting += items[-1:] if slash else []
        except OSError:  # listed as a file, so that reading it reports the cause
            items.append(folder.named(folder.name + encodable(folder.path.name)))
    return sorted(items, key=lambda item: item.name)


def list_zip(source: Path | IO[bytes]) -> list[tuple[str, ZipInfo]]:
    with ZipFile(source) as archive:
        members = archive.infolist()
    listed = []
    for member in members:
        name = member.filename
        if not member.flag_bits & 0x800:  # macOS writes UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if (name := _inside(name)) and not is_litter(name):
            listed.append((name, member))
    return listed


def _inside(name: str) -> str:
    """The name without the parts that would lead out of a folder."""
    path = encodable(name[-limits.NAME_CHARS :]).replace("\\", "/")
    return re.sub(r"(?:^|(?<=/))(?:\.{0,2}/|\.{1,2}$)", "", path)


def _open_member(stream: IO[bytes], member: ZipInfo, name: str) -> IO[bytes]:
    """Goes straight to the member: ZipFile would read a whole class's directory again for each student."""
    if member.flag_bits & 1:
        raise Unreadable(f"{name} is in an encrypted zip, which needs a password.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without bound
        raise Unreadable(f"{name} is zipped with a method other than the standard one, Deflate.")
    stream.seek(member.header_offset + 26)
    stream.seek(sum(struct.unpack("<HH", stream.read(4))), os.SEEK_CUR)
    return ZipExtFile(stream, "r", member)  # type: ignore[return-value]


def _members(name: str, content: bytes, allowance: Allowance) -> Iterator[tuple[str, bytes]]:
    stream = io.BytesIO(content)
    if content.startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=stream).read(limits.FILE_BYTES + 1)
        allowance.spend(f"{name}, unpacked,", len(content))
        yield re.sub(r"\.t?gz$", "", name.rpartition("/")[2]), content
    elif content.startswith(b"PK"):
        if content.count(b"PK\x01\x02") > limits.ZIP_ENTRIES:
            raise TooLarge(f"{name} holds too many files: the limit is {limits.FILES:,}.")
        members = [(inner, member) for inner, member in list_zip(stream) if not inner.endswith("/")]
        for inner, member in members:
            allowance.spend(f"{inner} in {name}", member.file_size)
        for inner, member in members:
            yield inner, _open_member(stream, member, inner).read(member.file_size)
    else:
        with tarfile.open(fileobj=stream, mode="r:") as archive:
            for entry in archive:
                if entry.isfile() and not is_litter(inner := _inside(entry.name)):
                    allowance.spend(f"{inner} in {name}", entry.size)
                    yield inner, (archive.extractfile(entry) or io.BytesIO()).read()


def _is_archive(name: str, content: bytes) -> bool:
    if content.startswith(b"\x1f\x8b"):
        return not name.lower().endswith((".csv.gz", ".txt.gz"))
    if content.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return not name.lower().endswith(_ZIPPED_DOCUMENTS)
    return content[257:263] in (b"ustar\0", b"ustar ")


def unpack(files: dict[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The files, with each archive as a folder of the same name, and why any archive could not be opened."""
    found: dict[str, bytes] = {}
    faults: list[str] = []
    handed_in, unpacked = Allowance(), Allowance()

    def add(name: str, content: bytes, depth: int) -> None:
        if not _is_archive(name, content):
            return add_file(found, name, content)
        if depth == limits.ARCHIVE_DEPTH:
            raise TooLarge(f"{name} is nested too deeply: the limit is {depth} archives, one inside another.")
        try:
            for inner, data in _members(name, content, unpacked):
                add(f"{name}/{inner}", data, depth + 1)
        except TooLarge:
            raise
        except Unreadable as error:
            faults.append(str(error))
        except DAMAGE:
            faults.append(f"{name} is an archive that is damaged or cut short.")

    for name, content in files.items():
        if not is_litter(name := _inside(name)):
            handed_in.spend(name, len(content))
            add(name, content, 0)
    return found, faults
