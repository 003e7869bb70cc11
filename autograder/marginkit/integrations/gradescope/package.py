"""Writes the zip that an instructor uploads to Gradescope."""

import io
import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from marginkit.grading.suite import collected
from marginkit.integrations.gradescope.report import results
from marginkit.model import Homework, KitError, distributions, engine_files, imported_by, unscored

REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_AT_THE_ROOT = ("setup.sh", "run_autograder", "requirements.txt")


def write_zip(homework: Homework, out: Path, show_all: bool) -> list[str]:
    """Returns the lines to print."""
    for folder in ("source", "assignments"):
        if (homework.course.root / folder).resolve() in out.resolve().parents:
            raise KitError(f"The zip holds solutions, and {folder}/ goes to students. Write it elsewhere.")
    if out.suffix.lower() != ".zip":
        raise KitError(f"Gradescope takes a .zip file. Give --out a name such as {homework.name}.zip.")
    if due := homework.policy.due:
        homework.policy.in_utc(due)  # Gradescope's times have a zone, so this needs one
    with collected(homework) as suite:  # raises on a fault in the checks
        checks = [check for own in suite.checks.values() for check in own]
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(_contents(homework, show_all).items()):
            member = ZipInfo(name)  # with no date, so that one course always gives the same zip
            member.create_system = 3  # Unix, or the mode is ignored
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, ZIP_DEFLATED)
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(buffer.getvalue())
    at_once = ["each contract's examples"] if any(check.declared for check in checks) else []
    if plain := [check for check in checks if not check.declared]:
        others = "other " if at_once else ""
        at_once.append(f"{sum(check.visible for check in plain)} of {len(plain)} {others}checks")
    shown = f"{' and '.join(at_once)} at once"
    later = "The rest, and the score, appear when you publish grades."
    return [
        f"Wrote {out}. Keep it private: it holds the solution, checks and seed.",
        "Upload it under Configure Autograder, with the Ubuntu 22.04 image.",
        "Students see every check and their score at once." if show_all else f"Students see {shown}. {later}",
        *_outline(homework),
    ]


def _contents(homework: Homework, show_all: bool) -> dict[str, bytes]:
    # Read as text, since a checkout on Windows may have given the scripts CRLF.
    files = {name: Path(__file__).with_name(name).read_text("utf-8").encode() for name in _AT_THE_ROOT}
    files["settings.json"] = json.dumps({"homework": homework.name, "show_all": show_all}).encode()
    files["unfinished.json"] = json.dumps(results(unscored(homework, "grader_error"))).encode()
    files |= {f"course/{name}": content for name, content in homework.grading_files().items()}
    files["packages.txt"] = "".join(f"{name}\n" for name in needed_packages(homework)).encode()
    return files | {f"engine/marginkit/{name}": content for name, content in engine_files().items()}


def needed_packages(homework: Homework) -> list[str]:
    """pip's names for what the notebook, its checks and its students may import."""
    code = [
        path.read_text("utf-8", "replace")
        for path in homework.check_files()
        if path.suffix in (".py", ".ipy")
    ]
    imported = imported_by([*homework.reference_code, *code]) - {"marginkit", "checks"}
    listed = homework.course.settings.packages
    widgets = ["ipywidgets"] if "tqdm" in listed else []  # Colab has them, and `tqdm.notebook` needs them
    return distributions(imported, [*listed, *widgets])


def _outline(homework: Homework) -> list[str]:
    written = [question for question in homework.questions if question.written]
    lines = [f"Set Autograder Points to {unscored(homework, 'missing').auto_max:g}."]
    if any(question.extra_credit for question in homework.questions):
        lines.append(
            "Extra credit goes above the points. Give a written question of that kind 0, and no ceiling."
        )
    if written:
        lines.append("Tick Enable Manual Grading, and enter these points and titles under Edit Outline:")
    return lines + [f"  {0 if q.extra_credit else q.points:4g}  {q.title}" for q in written]
