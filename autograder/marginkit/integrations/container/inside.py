"""The container's program. It is sent a course and then submissions, and answers each with a result."""

import os
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import msgspec

from marginkit.grading.grader import Grader
from marginkit.model import Course, KitError
from marginkit.sandbox.launcher import ONE_THREAD

_LENGTH = struct.Struct("<Q")


def send(stream: IO[bytes], message: Any) -> None:
    data = msgspec.msgpack.encode(message)
    stream.write(_LENGTH.pack(len(data)) + data)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """Raises EOFError if the other end has gone."""
    with suppress(struct.error, msgspec.DecodeError):
        return msgspec.msgpack.decode(stream.read(*_LENGTH.unpack(stream.read(_LENGTH.size))))
    raise EOFError


def main() -> None:
    os.environ.update(ONE_THREAD)
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a check may print
    name, files = receive(requests)
    with tempfile.TemporaryDirectory() as root, suppress(EOFError):
        try:
            with Grader(Course.written_in(Path(root), files).homework(name)) as grader:
                send(replies, {"confinement": grader.confinement})
                while True:
                    send(replies, {"result": grader.grade(receive(requests))})
        except KitError as error:
            send(replies, {"error": str(error)})


if __name__ == "__main__":
    main()
