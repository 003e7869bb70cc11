"""What student code finds around it: IPython with no screen, bounded output and seeded randomness."""

import io
import random
import re
import shlex
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy.random  # numpy would load it lazily, in every process
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from marginkit.sandbox.quotas import PRINTED_CHARACTERS

_entropy = random.Random(0)
_CHANGES_NO_FILE = re.compile(
    r"(.*\b(pip3?|conda|mamba|apt|apt-get|nbconvert)\b.*|python3? (-V|--version)"
    r"|(ls|pwd|echo|cat|head|date|which|whoami|uname|nproc|lscpu|free|df|nvidia-smi)\b[^>;&]*)"
)


class Printed(io.TextIOBase):
    """Keeps the start of what is written, and drops the rest."""

    encoding = "utf-8"
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < PRINTED_CHARACTERS:
            self.text += text[: PRINTED_CHARACTERS - len(self.text)]
        return len(text)

    def close(self) -> None:
        """Stays open for the next call."""


class Shell(InteractiveShell):
    """Its magics are IPython's own. Shell commands do nothing, since no process can be started."""

    swallowed: BaseException | None = None  # an error that a magic such as `%run` only printed
    skipped = False  # a command whose output or files the student's code may go on to use

    def system(self, command: str) -> None:
        if command.startswith("mkdir "):  # for figures that a graded function saves
            for name in shlex.split(command)[1:]:
                if not name.startswith("-"):
                    Path(name).mkdir(parents=True, exist_ok=True)
        elif not _CHANGES_NO_FILE.fullmatch(command.strip()):
            self.skipped = True

    def getoutput(self, *args: Any, **kwargs: Any) -> list[str]:
        self.skipped = True
        return []

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str, str]:
        return "inline", "agg"

    def ask_exit(self) -> None:
        raise SystemExit

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        self.swallowed = sys.exc_info()[1]


printed = Printed()


def start_shell() -> Shell:
    """One for the process, made before any fork."""
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"display_page": True})
    with tempfile.TemporaryDirectory() as folder:  # not the instructor's own profile
        shell = Shell.instance(config=config, ipython_dir=folder)
    shell.db = {}
    return shell


def install() -> None:
    sys.stdout = sys.stderr = printed
    sys.setrecursionlimit(3000)  # as in a kernel
    warnings.simplefilter("ignore")
    Shell.instance().builtin_trap.__enter__()  # as while a cell runs
    Shell.instance().display_trap.__enter__()
    # Where `default_rng()` gets its seed.
    vars(numpy.random.bit_generator)["randbits"] = _entropy.getrandbits


def seed(value: int) -> None:
    _entropy.seed(value)
    random.seed(value + 1)
    numpy.random.seed(value % 2**32)
