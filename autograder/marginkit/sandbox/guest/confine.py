"""Confines a forked process on Linux, by the strongest means that a probe shows to hold."""

import ctypes
import os
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import psutil

from marginkit.sandbox import quotas
from marginkit.sandbox.guest import libraries
from marginkit.sandbox.guest.syscalls import build_filter
from marginkit.sandbox.protocol import Setup

NOBODY = 65534
_PR_SET_PDEATHSIG, _PR_SET_KEEPCAPS = 1, 8
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1 << 1, 1 << 2
_libc = ctypes.CDLL(None)


class Unconfined:
    """Resource limits alone."""

    name = "none"

    def __init__(self, home: Path, setup: Setup) -> None:
        self.scratch = home / "scratch"
        self._memory = setup.memory_mb * quotas.MB
        self._warm = psutil.Process().memory_info()

    def prepare(self, folder: Path) -> None:
        """Runs in the host, once for each scratch folder."""

    def enter(self, folder: Path) -> None:
        """Runs in the new process, before any student code."""
        os.chdir(folder)
        for kind, value in {
            resource.RLIMIT_DATA: self._warm.data + self._memory,
            resource.RLIMIT_AS: self._warm.vms + 4 * self._memory,  # shared mappings do not count as data
            resource.RLIMIT_FSIZE: quotas.FILE_SIZE,
            resource.RLIMIT_NOFILE: quotas.OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError):  # it is lower already
                resource.setrlimit(kind, (value, value))
        with suppress(OSError):  # under a memory ceiling, this process goes before the grader does
            Path("/proc/self/oom_score_adj").write_text("1000")
        _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


class Permissions(Unconfined):
    """An unprivileged user and seccomp. Files are as safe as their permissions make them."""

    name = "permissions"

    def __init__(self, home: Path, setup: Setup) -> None:
        super().__init__(home, setup)
        self.folders = libraries.python_folders(setup.packages)
        self.hidden = libraries.hidden_paths(setup.secrets, self.folders)
        self._filter = build_filter()

    def prepare(self, folder: Path) -> None:
        if os.geteuid() == 0:
            os.chown(folder, NOBODY, NOBODY)

    def enter(self, folder: Path) -> None:
        super().enter(folder)
        self._restrict_files(folder)
        _libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user clears it
        self._filter.load()

    def _restrict_files(self, folder: Path) -> None:
        os.setgroups([])
        os.setresgid(NOBODY, NOBODY, NOBODY)
        os.setresuid(NOBODY, NOBODY, NOBODY)


class Jail(Permissions):
    """As well, a root folder that holds only Python and the scratch folder."""

    name = "chroot"

    def __init__(self, home: Path, setup: Setup) -> None:
        self._jail = Path(os.environ.get("MARGINKIT_JAIL") or home / "jail")  # an image has one ready
        super().__init__(self._jail, setup)
        os.chroot("/")  # changes nothing, and raises where the real one would
        if not (self._jail / "dev").is_dir():
            libraries.mirror(self._jail, self.folders, self.hidden)
        libraries.load_extensions()

    def _restrict_files(self, folder: Path) -> None:
        os.chroot(self._jail)
        super()._restrict_files(folder)


class Landlock(Permissions):
    """Landlock and seccomp; as root, an unprivileged user too."""

    name = "landlock"

    def __init__(self, home: Path, setup: Setup) -> None:
        super().__init__(home, setup)
        self._rules: dict[Path, Any] = {}
        folders = [folder.resolve() for folder in self.folders]
        self._out_of_reach = any(not p.stat().st_mode & 1 for f in folders for p in (f, *f.parents))
        system = (Path(name).resolve() for name in libraries.SYSTEM if Path(name).exists())
        self._readable = {*folders, *system}

    def prepare(self, folder: Path) -> None:
        from landlock import FSAccess, Ruleset

        super().prepare(folder)
        ctypes.set_errno(0)  # the library takes an old errno for its own
        rules = self._rules[folder] = Ruleset()
        for root in self._readable:
            for path, whole in libraries.around(root, self.hidden - {root}):
                access = FSAccess.READ_DIR if path.is_dir() else FSAccess(0)
                rules.allow(path, rules=access | FSAccess.READ_FILE if whole else access)
        rules.allow(*libraries.DEVICES, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
        rules.allow(folder)

    def _restrict_files(self, folder: Path) -> None:
        ctypes.set_errno(0)
        self._rules[folder].apply()
        if os.geteuid() != 0:
            return
        header, capabilities = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        _libc.capget(header, capabilities)
        # Python under root's home is closed to any other user. Landlock still decides what can be opened.
        reading = capabilities[1] & _CAP_DAC_READ_SEARCH or capabilities[1] & _CAP_DAC_OVERRIDE
        keep = reading if self._out_of_reach else 0
        _libc.prctl(_PR_SET_KEEPCAPS, 1)
        super()._restrict_files(folder)
        if _libc.capset(header, (ctypes.c_uint32 * 6)(keep, keep)):
            raise PermissionError("could not drop root's capabilities")


def candidates() -> list[type[Permissions]]:
    return [Landlock, Jail, Permissions] if os.geteuid() == 0 else [Landlock]


@cache
def _canaries(home: Path) -> tuple[Path, Path]:
    """A file that anyone may read, in a folder that anyone may write."""
    folder = home / "canary"
    folder.mkdir()
    folder.chmod(0o777)
    (folder / "file").touch()
    return folder / "file", folder / "written"


def probe(box: Permissions, home: Path) -> Callable[[], list[str]]:
    """A function to run once confined. It lists the promises that do not hold."""
    host = os.getpid()
    forbidden: dict[str, Callable[[], object]] = {
        "open a socket": socket.socket,
        "signal the grader": partial(os.kill, host, 0),
        "inspect the grader": Path(f"/proc/{host}/environ").read_bytes,
    }
    for secret in box.hidden:
        if secret.is_file():
            forbidden[f"read {secret}"] = partial(os.open, secret, os.O_RDONLY)
        elif type(box) is Permissions:  # only a folder that cannot be entered hides all that it holds
            forbidden[f"read {secret}"] = partial(os.stat, f"{secret}/.")
    if type(box) is not Permissions:
        readable, writable = _canaries(home)
        forbidden |= {"read other files": readable.read_bytes, "write other files": writable.touch}
    required: dict[str, Callable[[], object]] = {"write its scratch folder": partial(os.mkdir, "probe")}
    required |= {f"read {path}": partial(os.listdir, path) for path in box.folders}

    def breaches() -> list[str]:
        found = [f"could {what}" for what, attempt in forbidden.items() if _succeeds(attempt)]
        found += [f"could not {what}" for what, attempt in required.items() if not _succeeds(attempt)]
        return [f"student code {breach}" for breach in found]

    return breaches


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True
