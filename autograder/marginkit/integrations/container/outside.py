"""Builds the kit's image, and grades through it. No folder is shared: files go in, and results come out."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from marginkit.integrations.container.inside import receive, send
from marginkit.integrations.gradescope.package import REQUIREMENTS, needed_packages
from marginkit.model import Homework, KitError, Result, digest, engine_files, write_files

_BASE = "docker.io/library/python:3.13-slim"  # Colab's Python
_ADVICE = (
    "Install Docker Desktop or Podman, start it, and run this again. Or pass --unconfined, if you trust all."
)


def container_grader(
    homework: Homework, cause: str, say: Callable[[str], None]
) -> Callable[[], "ContainerGrader"]:
    """What opens one. `cause` says why one is needed."""
    if not (engine := _find_engine()):
        raise KitError(f"{cause}\n{_ADVICE}")
    say(f"Grading in {Path(engine).stem}, with no network.")
    return partial(ContainerGrader, engine, _ensure_image(engine, homework, say), homework)


def _find_engine() -> str | None:
    """One that is running, since Docker's command is often there when Docker is not."""
    installed = [path for path in map(shutil.which, ("docker", "podman")) if path]
    running = (
        path for path in installed if not subprocess.run([path, "info"], capture_output=True).returncode
    )
    return next(running, None)


def _ensure_image(engine: str, homework: Homework, say: Callable[[str], None]) -> str:
    """Its name. It is built again only when the kit or the course's packages change."""
    base, course = os.environ.get("MARGINKIT_BASE_IMAGE", _BASE), homework.course
    packages = {name for each in course.homeworks() for name in needed_packages(each)}
    extra = course.checks / "requirements.txt"
    files = {f"marginkit/{name}": content for name, content in engine_files().items()}
    files["Containerfile"] = Path(__file__).with_name("Containerfile").read_text("utf-8").encode()
    files["requirements.txt"] = REQUIREMENTS.read_bytes()
    files["packages.txt"] = "\n".join(
        [*sorted(packages), extra.read_text("utf-8-sig") if extra.is_file() else ""]
    ).encode()
    image = f"localhost/marginkit:{digest(files | {base: b''})[:16]}"
    if subprocess.run([engine, "image", "inspect", image], capture_output=True).returncode:
        say("Building the grader's image. This needs the internet, and takes a few minutes, once.")
        with tempfile.TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            options = ["--tag", image, "--build-arg", f"BASE={base}", "--file", "Containerfile"]
            if subprocess.run([engine, "build", *options, "."], cwd=folder, stdout=sys.stderr).returncode:
                raise KitError("The grader's image could not be built. The cause is above.")
    return image


class ContainerGrader(ExitStack):
    """Takes the place of a `Grader`. Inside, student code is confined as it is on Linux."""

    def __init__(self, engine: str, image: str, homework: Homework) -> None:
        super().__init__()
        self._log = self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        command = [engine, "run", "--rm", "--interactive", "--network", "none", "--cap-add", "SYS_CHROOT"]
        self._process = subprocess.Popen(
            [*command, "--log-driver", "none", image],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )
        self.callback(self._stop)
        try:
            self.confinement = self._ask([homework.name, homework.grading_files()])["confinement"]
        except BaseException:
            self.close()
            raise

    def grade(self, files: dict[str, bytes]) -> Result:
        return msgspec.convert(self._ask(files)["result"], Result)

    def _ask(self, message: Any) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        try:
            send(self._process.stdin, message)
            reply: dict[str, Any] = receive(self._process.stdout)
        except (EOFError, OSError):
            self._log.seek(0)
            cause = self._log.read().decode(errors="replace").strip()[-1000:]
            raise KitError(
                f"The container stopped. Run this again to grade the rest.\n{cause}".strip()
            ) from None
        if "error" in reply:
            raise KitError(f"In the container: {reply['error']}")
        return reply

    def _stop(self) -> None:
        """It ends when its input does."""
        with suppress(OSError, ValueError):
            self._process.communicate()
