"""Writes the folder that students may see, and refuses if anything secret would be in it."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from marginkit.authoring.build import assignment
from marginkit.authoring.scaffold import STARTER
from marginkit.authoring.source_cells import SELF_CHECK
from marginkit.intake.files import unpack
from marginkit.model import SOLUTION, Course, Homework, KitError, Unreadable, distributions, imported_by

_PRIVATE = ("source", "solutions", "autograder")
_REPO = re.compile(
    r"(?:https://github\.com/|git@github\.com:)?([A-Za-z0-9][\w-]*/[\w.-]+?)(?:\.git)?/?", re.ASCII
)
_TELLTALES = {
    r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)": "a solution or hidden-test region",
    r"pytest\.mark\.question": "a hidden check",
    r"# %% (right|wrong) ": "specimen answers",
}
# In characters, without spaces. Anything shorter can recur by chance.
_SHORTEST_LINE, _SHORTEST_SECRET = 12, 24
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
    fresh = {f"{hw.name}/{name}": content for hw in homeworks for name, content in assignment(hw).items()}
    files = _present(out) | fresh
    if leaks := list(_leaks(course, files)):
        raise KitError("Nothing was written, because students would get:\n  " + "\n  ".join(leaks[:20]))
    listed = [hw for hw in course.homeworks() if f"{hw.name}/{hw.name}.ipynb" in files]
    fresh["README.md"] = _readme(files.get("README.md", b""), listed, repo, branch)
    for name, content in fresh.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
    lines = [f"Wrote {', '.join(hw.name for hw in homeworks)} and README.md to {out}."]
    for homework in homeworks:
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


def _leaks(course: Course, files: dict[str, bytes]) -> Iterator[str]:
    seed = course.seed
    secrets = list(_secrets(course))
    for name, content in files.items():
        try:
            # Under a name of our own, since `unpack` passes over hidden files.
            unpacked, faults = unpack({"file": content})
        except Unreadable as cause:
            unpacked, faults = {}, [str(cause)]
        if faults:
            yield f"{name}, an archive that cannot be searched"
        text = "\n".join(map(_text, unpacked.values()))
        found = [what for pattern, what in _TELLTALES.items() if re.search(pattern, text)]
        if text.strip() == seed or (len(seed) >= _SHORTEST_LINE and seed in text):
            found.append("the course's seed")
        squeezed = "".join(text.split())
        for what, lines in secrets:
            size = sum(len(line) for line in lines if line in squeezed)
            if size >= _SHORTEST_SECRET and 2 * size > sum(map(len, lines)):
                found.append(what)
        yield from (f"{what}, in {name}" for what in dict.fromkeys(found))


def _secrets(course: Course) -> Iterator[tuple[str, set[str]]]:
    public: set[str] = set()  # the parts of the checks that `build` puts in self-checks
    for homework in course.homeworks():
        for cell in homework.cells:
            if cell.solution:
                text = "\n".join(SOLUTION.findall(cell.source)) or cell.source
                yield f"the solution of {homework.name}, cell {cell.grade_id}", _long_lines(text)
            elif SELF_CHECK in cell.source:
                public |= _long_lines(cell.source)
    for path in course.checks.rglob("*.py"):
        lines = _long_lines(_text(path.read_bytes())) - public
        yield f"the check file {path.relative_to(course.checks).as_posix()}", lines


def _text(content: bytes) -> str:
    """For a notebook or other JSON, its strings without their escapes."""
    with suppress(ValueError, RecursionError):
        return "\n".join(_strings(json.loads(content)))
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8", "replace")


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)
    else:
        yield str(value)


def _long_lines(text: str) -> set[str]:
    lines = ("".join(line.partition("  #")[0].split()) for line in text.splitlines())
    return {line for line in lines if len(line) >= _SHORTEST_LINE and not line.startswith(("import", "from"))}


def _readme(existing: bytes, homeworks: list[Homework], repo: str, branch: str) -> bytes:
    """Keeps whatever the instructor has written around the kit's part."""
    rows = ["| Homework | |", "|---|---|"]
    for homework in homeworks:
        path = quote(f"{homework.name}/{homework.name}.ipynb")
        title = re.sub(r"([\\\[\]|<>])", r"\\\1", homework.title)
        badge = f"![Open in Colab]({_COLAB}/assets/colab-badge.svg)"
        rows.append(f"| [{title}]({path}) | [{badge}]({_COLAB}/github/{repo}/blob/{quote(branch)}/{path}) |")
    packages = " ".join(distributions(imported_by([code for hw in homeworks for code in hw.given_code])))
    before, _, rest = (existing or b"# Homework").partition(_START.encode())
    how_to = (STARTER / "how_to.md").read_text(encoding="utf-8").strip().format(packages=packages)
    ours = "\n\n".join(["", _START, "\n".join(rows), how_to, _END]).encode()
    return before.rstrip() + ours + (rest.partition(_END.encode())[2] or b"\n")
