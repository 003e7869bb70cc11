"""The warm process that student processes are forked from.

It never loads a check, a solution, the seed or a submission. It outlives a killed grader just long enough to
end its children and remove their files.
"""

import gc
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from marginkit.sandbox.guest.serve import Server
from marginkit.sandbox.guest.warm import warm_up
from marginkit.sandbox.protocol import Setup, validated
from marginkit.sandbox.wire import Channel

if sys.platform == "linux":
    from marginkit.sandbox.guest import confine


class Host:
    box: "confine.Unconfined"

    def __init__(self, control: socket.socket, home: Path) -> None:
        self.control, self.home = control, home
        self.children: dict[int, Path] = {}
        self.free_folders: list[Path] = []

    def serve(self) -> None:
        channel = Channel(self.control)
        setup = validated(channel.receive(), Setup)
        options = warm_up(setup.given_code, setup.warm_up)
        problems = self._choose_box(setup) if setup.confine else ["not asked for"]
        if problems:
            self._use(confine.Unconfined(self.home, setup))
        gc.freeze()  # or each child's first collection would copy every page
        channel.send({"confinement": self.box.name, "problems": problems, "home": os.fsencode(self.home)})
        while True:
            match socket.recv_fds(self.control, 32, 1)[:2]:
                case b"start", [descriptor]:
                    with socket.socket(fileno=descriptor) as connection:
                        pid = self._fork(connection, lambda: Server(connection, options).serve())
                    channel.send([pid, str(self.children[pid])])
                case b"", _:  # the grader has gone
                    return
                case child, _:
                    channel.send(self.stop(int(child)))

    def _use(self, box: "confine.Unconfined") -> None:
        self.box, self.free_folders = box, []
        box.scratch.mkdir(mode=0o711, exist_ok=True)

    def _choose_box(self, setup: Setup) -> list[str]:
        """Uses the first confinement that holds. If none does, says why for each."""
        problems = []
        for kind in confine.candidates():
            try:
                self._use(box := kind(self.home, setup))
                breaches = self._try(confine.probe(box, self.home))
            except Exception as error:
                breaches = [str(error).replace("\n", " ")]
            if not breaches:
                return []
            problems.append(f"{kind.name}: {'; '.join(breaches[:4])}")
        return problems

    def _try(self, probe: Callable[[], list[str]]) -> list[str]:
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                pid = self._fork(theirs, lambda: Channel(theirs).send(probe()))
            try:
                return Channel(ours).receive()
            except ConnectionError:
                return ["the system refused it"]
            finally:
                self.stop(pid)

    def _fork(self, connection: socket.socket, work: Callable[[], None]) -> int:
        if not self.free_folders:
            self.free_folders.append(Path(tempfile.mkdtemp(dir=self.box.scratch)))
            self.box.prepare(self.free_folders[0])
        folder = self.free_folders.pop()
        if pid := os.fork():
            self.children[pid] = folder
            return pid
        try:
            self.control.close()
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            os.setpgid(0, 0)
            os.dup2(1, 2)  # away from the grader's terminal
            self.box.enter(folder)
            os.closerange(3, connection.fileno())
            os.closerange(connection.fileno() + 1, 1024)
            _move_in()
            work()
        finally:
            os._exit(0)

    def stop(self, pid: int) -> int:
        for kill in (os.killpg, os.kill):
            with suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        folder = self.children.pop(pid)
        if any(folder.iterdir()):  # `shutil.rmtree` gives up on folders that are locked or very deep
            subprocess.run(["chmod", "-R", "u+rwX", folder], check=True)
            subprocess.run(["find", folder, "-mindepth", "1", "-delete"], check=True)
        self.free_folders.append(folder)
        return code


def _move_in() -> None:
    """Makes the current folder the student's home, with nothing of the instructor's in the environment."""
    here = str(Path.cwd())
    kept = {key: value for key, value in os.environ.items() if key.endswith(("_THREADS", "SYSTEMROOT"))}
    os.environ.clear()
    os.environ.update(kept, HOME=here, TMPDIR=here, MPLBACKEND="agg")
    tempfile.tempdir = here
    sys.path.insert(0, here)
    sys.dont_write_bytecode = True


def main() -> None:
    address: dict[str, Any] = json.loads(sys.stdin.readline())
    if "port" in address:  # no fork here, so this process is itself the student's
        connection = socket.create_connection(("127.0.0.1", address["port"]))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.sendall(address["token"].encode())
        options = warm_up(address["given_code"], "")
        _move_in()
        Server(connection, options).serve()
        return
    os.umask(0o022)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    host = Host(socket.socket(fileno=address["descriptor"]), Path(tempfile.mkdtemp(prefix="marginkit-")))
    try:
        host.home.chmod(0o711)
        with suppress(ConnectionError):
            host.serve()
    finally:
        for pid in list(host.children):
            host.stop(pid)
        shutil.rmtree(host.home, ignore_errors=True)
    os._exit(0)
