"""Starts student processes: forked from a warm host on Linux, and afresh elsewhere."""

import json
import os
import re
import secrets as random_secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any, Literal

from marginkit.model import ENGINE, CannotConfine, Homework, KitError, imported_by
from marginkit.sandbox.protocol import Setup

Confine = Literal["required", "if possible", "off"]
ONE_THREAD = dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# What Python and matplotlib need to start. The rest of the instructor's environment stays behind.
_INHERITED = (
    "PATH HOME USERPROFILE APPDATA LOCALAPPDATA SYSTEMROOT TMPDIR TEMP XDG_CACHE_HOME MPLCONFIGDIR "
    "LD_LIBRARY_PATH PYTHONPATH PYTHONHOME PYTHONUSERBASE OPENBLAS_CORETYPE OPENBLAS_L2_SIZE MARGINKIT_JAIL"
).split()
# Freed memory is kept, since taking it from the system again costs a page fault for every 4 KB.
_MALLOC = {"MALLOC_ARENA_MAX": "1", "MALLOC_TRIM_THRESHOLD_": "16000000", "MALLOC_MMAP_THRESHOLD_": "8000000"}
_START = (
    "import sys; sys.path[:] = [*filter(None, sys.path), sys.argv.pop()]; import marginkit; sys.path.pop(); "
    "from marginkit.sandbox.guest.host import main; main()"
)
_WINDOWS_DRIVE = "\nLandlock does not work on a Windows drive. Put the kit in your Linux home folder."


@dataclass
class Child:
    connection: socket.socket
    pid: int
    scratch: Path
    stop: Callable[[], int]  # kills it, removes its files and gives its exit code


def open_launcher(confine: Confine, secrets: list[Path], homework: Homework) -> "Launcher":
    if sys.platform != "linux" or os.environ.get("MARGINKIT_NO_FORK"):
        if confine == "required":
            raise CannotConfine("Student code cannot be confined on this system.")
        return Spawning(homework.given_code)
    course = homework.course
    warm_up = course.checks / "warm_up.py"
    setup = Setup(
        confine=confine != "off",
        secrets=[os.fsencode(path.resolve()) for path in secrets],
        packages=[*imported_by(homework.given_code), *course.settings.packages],
        given_code=homework.given_code,
        warm_up=warm_up.read_text(encoding="utf-8-sig") if warm_up.is_file() else "",
        memory_mb=course.settings.limits.memory_mb,
    )
    return Forking(setup, required=confine == "required")


def _start_python(address: dict[str, Any], **options: Any) -> "subprocess.Popen[bytes]":
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment.update(ONE_THREAD, PYTHONHASHSEED="0", PYTHONUTF8="1", **_MALLOC)
    command = [sys.executable, "-c", _START, str(ENGINE.parent)]
    # A venv's python.exe only launches the real one, which is what must be metered.
    if sys.platform == "win32":
        command[0], environment["__PYVENV_LAUNCHER__"] = sys._base_executable, sys.executable
    process = subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL, env=environment, **options)
    assert process.stdin
    with process.stdin:
        process.stdin.write(json.dumps(address).encode() + b"\n")
    return process


class Forking:
    def __init__(self, setup: Setup, required: bool) -> None:
        """Returns at once, so that the host warms up while the grader does."""
        self._required, self._home = required, ""
        self.lost = False  # the host has died, and every student process with it
        self._control, theirs = socket.socketpair()
        with theirs:
            address, passed = {"descriptor": theirs.fileno()}, [theirs.fileno()]
            self._host = _start_python(address, pass_fds=passed, cwd="/", start_new_session=True)
        from marginkit.sandbox.wire import Channel  # numpy loads while the host starts

        self._channel: Channel = Channel(self._control)
        self._channel.send(setup)

    def wait_until_ready(self) -> str:
        """The name of the confinement in force."""
        try:
            reply = self._channel.receive()
        except ConnectionError:
            raise KitError("The process that runs student code could not start.") from None
        self._home = os.fsdecode(reply["home"])
        if reply["problems"] and self._required:
            causes = "".join(f"\n  {problem}" for problem in reply["problems"])
            advice = _WINDOWS_DRIVE if re.match(r"/mnt/[a-z]/", sys.prefix) else ""
            raise CannotConfine(f"Student code cannot be confined here.{causes}{advice}")
        return reply["confinement"]

    def start(self) -> Child:
        ours, theirs = socket.socketpair()
        with theirs:
            pid, scratch = self._ask(b"start", theirs.fileno())

        def stop() -> int:
            with ours, suppress(OSError):
                return self._ask(b"%d" % pid)
            return -signal.SIGKILL

        return Child(ours, pid, Path(scratch), stop)

    def _ask(self, message: bytes, *descriptors: int) -> Any:
        try:
            socket.send_fds(self._control, [message], descriptors)
            return self._channel.receive()
        except OSError:
            self.lost = True
            raise

    def close(self) -> None:
        self._control.close()
        if self._host.wait() and self._home:  # it could not clear up after itself
            shutil.rmtree(self._home, ignore_errors=True)


class Spawning:
    lost = False

    def __init__(self, given_code: list[str]) -> None:
        self._given_code = given_code

    def wait_until_ready(self) -> str:
        return "none"

    def start(self) -> Child:
        scratch, token = Path(tempfile.mkdtemp(prefix="marginkit-")), random_secrets.token_hex(16)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listener.settimeout(300)
            address = {"port": listener.getsockname()[1], "token": token, "given_code": self._given_code}
            process = _start_python(address, cwd=scratch)
            connection, _ = listener.accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def stop() -> int:
            process.kill()
            code = process.wait()
            connection.close()
            shutil.rmtree(scratch, ignore_errors=True)
            return code

        if connection.recv(len(token), socket.MSG_WAITALL) != token.encode():
            stop()
            raise KitError("Another program connected in place of the student's process. Try again.")
        return Child(connection, process.pid, scratch, stop)

    def close(self) -> None:
        pass


Launcher = Forking | Spawning
