"""Writes the folder that students may see, and refuses if anything secret would be in it."""

import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote

from marginkit.authoring.hand_out import hand_out
from marginkit.authoring.keeping import note_in_use
from marginkit.authoring.leaks import find_leaks
from marginkit.authoring.scaffold import STARTER
from marginkit.model import Course, Homework, KitError, distributions, imported_by

_PRIVATE = ("source", "solutions", "autograder")
_REPO = re.compile(
    r"(?:https://github\.com/|git@github\.com:)?([A-Za-z0-9][\w-]*/[\w.-]+?)(?:\.git)?/?", re.ASCII
)
_START, _END = "<!-- marginkit publish: start -->", "<!-- marginkit publish: end -->"
_COLAB = "https://colab.research.google.com"


def write_public_folder(homeworks: list[Homework], out: Path, repo: str, branch: str) -> list[str]:
    """Adds to what `out` holds, so that homework can be released in turn. Returns the lines to print."""
    if not homeworks:
        raise KitError("This course has no homework to publish.")
    if not (named := _REPO.fullmatch(repo.strip())):
        raise KitError(f"{repo!r} is not a GitHub repository. Give --repo as OWNER/NAME.")
    course, repo = homeworks[0].course, named[1]
    _require_apart(course, out, repo)
    # Generated afresh: the copy in assignments/ may be stale, or someone may have worked in it.
    fresh = {name: content for homework in homeworks for name, content in hand_out(homework).items()}
    files = _present(out) | fresh
    if leaks := list(find_leaks(course, files, released=True)):
        raise KitError("Nothing was written, because students would get:\n  " + "\n  ".join(leaks[:20]))
    listed = [hw for hw in course.homeworks() if f"{hw.name}/{hw.name}.ipynb" in files]
    fresh["README.md"] = _readme(files.get("README.md", b""), listed, repo, branch)
    for name, content in fresh.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    lines = [f"Wrote {', '.join(hw.name for hw in homeworks)} and README.md to {out}."]
    for homework in homeworks:
        note_in_use(homework)
        if data := ", ".join(homework.data_files):
            lines.append(f"Colab opens a notebook alone: students must upload {data} for {homework.name}.")
    return [*lines, f"Push that folder alone to {repo}, branch {branch}. The course must stay private."]


def _require_apart(course: Course, out: Path, repo: str) -> None:
    root, place = course.root.resolve(), out.resolve()
    if place in (root, *root.parents):
        raise KitError(f"{out} holds the course, with its solutions. Choose a folder of its own.")
    for part in (*_PRIVATE, "assignments"):
        if root / part in (place, *place.parents):
            raise KitError(f"{out} is part of the course's {part}/. Choose a folder of its own.")
    remotes = _git(root, "remote", "-v")
    if re.search(rf"[:/]{re.escape(repo)}(\.git)?/?\s", remotes, re.IGNORECASE):
        raise KitError(f"{repo} is the course's own repository, which must stay private. Name another.")
    if (out / ".git").exists() and _git(out, "log", "--all", "-1", "--oneline", "--", *_PRIVATE):
        raise KitError(f"The Git history of {out} holds private folders. Start a new repository.")


def _git(folder: Path, *arguments: str) -> str:
    if not shutil.which("git"):
        return ""
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, errors="replace").stdout


def _present(out: Path) -> dict[str, bytes]:
    """What is there already would be published too."""
    files = {}
    for path in out.rglob("*"):
        if (name := path.relative_to(out)).parts[0] == ".git":
            continue
        if path.is_symlink():
            raise KitError(f"{path} is a link, which could lead to private files. Remove it.")
        if path.is_file():
            files[name.as_posix()] = path.read_bytes()
    return files


def _readme(existing: bytes, homeworks: list[Homework], repo: str, branch: str) -> bytes:
    """Keeps whatever the instructor has written around the kit's part."""
    rows = ["| Homework | |", "|---|---|"]
    for homework in homeworks:
        path = quote(f"{homework.name}/{homework.name}.ipynb")
        title = re.sub(r"([\\\[\]|<>])", r"\\\1", homework.title)
        badge = f"![Open in Colab]({_COLAB}/assets/colab-badge.svg)"
        rows.append(f"| [{title}]({path}) | [{badge}]({_COLAB}/github/{repo}/blob/{quote(branch)}/{path}) |")
    packages = " ".join(distributions(imported_by([code for hw in homeworks for code in hw.given_code])))
    before, _, rest = (existing or f"# {homeworks[0].course.settings.name or 'Homework'}".encode()).partition(
        _START.encode()
    )
    how_to = (STARTER / "how_to.md").read_text(encoding="utf-8").strip().format(packages=packages)
    ours = "\n\n".join(["", _START, "\n".join(rows), how_to, _END]).encode()
    return before.rstrip() + ours + (rest.partition(_END.encode())[2] or b"\n")
