"""The page, and the pieces of a student's work that it shows."""

import base64
import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import msgspec
from markupsafe import Markup

from marginkit.intake.cells import read_cells
from marginkit.intake.files import DAMAGE, unpack
from marginkit.model import Homework, QuestionResult, Result, Unreadable
from marginkit.records.folder import Files
from marginkit.views.pages import render
from marginkit.views.review.desk import Desk

_PAGE = Path(__file__).with_name("page")


def page(desk: Desk, state: dict[str, Any], **settings: Any) -> str:
    data = msgspec.json.encode({"classId": desk.class_id, "state": state, **settings}).decode()
    scripts = {path.stem: base64.b64encode(path.read_bytes()).decode() for path in _PAGE.glob("*.js")}
    return render(
        "review.html",
        title=desk.homework.title,
        nonce=secrets.token_hex(16),
        offline="parts" in settings,
        data=Markup(data.replace("<", "\\u003c")),  # so that no text can end its element
        css=Markup((_PAGE / "style.css").read_text("utf-8")),
        modules={name: f"data:text/javascript;base64,{script}" for name, script in scripts.items()},
    )


def answer(result: Result, id: str) -> str:
    question = next((q for q in result.questions if q.id == id), QuestionResult(id, id, 0))
    photos = [figure for figure in question.figures if _is_pasted(figure, question)]
    plots = [figure for figure in question.figures if figure not in photos]
    return render("work.html", part="answer", result=result, question=question, photos=photos, plots=plots)


def _is_pasted(figure: str, question: QuestionResult) -> bool:
    forms = figure.encode(), base64.b64decode(figure)  # of a pasted picture, and of a linked one
    return any(hashlib.sha256(form).hexdigest()[:16] in question.pasted for form in forms)


def code(result: Result) -> str:
    return render("work.html", part="code", result=result)


def remarks(result: Result) -> str:
    return render("work.html", part="remarks", result=result)


def handed_in(files: Files) -> dict[str, bytes]:
    """What was in any archives, and the uploads themselves. Empty if a version that kept none graded it."""
    kept: dict[str, bytes] = {}
    with suppress(Unreadable, *DAMAGE), ZipFile(files.upload) as archive:
        kept = {name: archive.read(name) for name in archive.namelist()}
        return unpack(kept)[0] | kept
    return kept


def submission(result: Result, files: Files, homework: Homework, key: str) -> str:
    kept, given = handed_in(files), {cell.source.strip() for cell in homework.cells}
    notebooks = {}
    for name, content in kept.items():
        with suppress(Unreadable):
            cells = enumerate(read_cells(name, content)[0], 1)
            notebooks[name] = {
                n: c.source for n, c in cells if c.kind == "code" and c.source.strip() not in given
            }
    return render("work.html", part="submission", result=result, key=key, files=[*kept], notebooks=notebooks)
