"""Safe file names for students, and writes that a kill cannot leave half done."""

import hashlib
import os
import re
import uuid
from contextlib import suppress
from pathlib import Path

import msgspec

_TEMPORARY = ".marginkit-{}.tmp"


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def unique_stem(student: str) -> str:
    """A name that is safe and distinct on every file system. No ordinary id has a `~`."""
    return re.sub(r"\W+", "_", student)[:40] + "~" + short_digest(student)


def as_json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)


def read(path: Path) -> str:
    """Someone may have saved it again in Notepad."""
    return path.read_text(encoding="utf-8-sig")


def write(path: Path, content: bytes, durable: bool = False) -> None:
    """Replaces the file in one step, if its content differs."""
    with suppress(FileNotFoundError):
        if path.read_bytes() == content:
            return
    while True:
        path.parent.mkdir(parents=True, exist_ok=True)
        temporary = path.with_name(_TEMPORARY.format(uuid.uuid4().hex))
        try:
            with temporary.open("wb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            with suppress(FileNotFoundError):  # swept by another command: write it again
                temporary.replace(path)
                return
        finally:
            temporary.unlink(missing_ok=True)


def sweep(out: Path) -> None:
    """Removes what a killed `write` left."""
    for folder in ("", "automatic", "results", "feedback", "marks"):
        for path in (out / folder).glob(_TEMPORARY.format("*")):
            path.unlink(missing_ok=True)
