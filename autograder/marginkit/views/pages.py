"""Renders the pages. Every value is escaped, so students' text stays text."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from marginkit.model import number
from marginkit.records.grade import Grade
from marginkit.views.listing import highlighted, listing
from marginkit.views.prose import prose, words


def tone(score: float | None, points: float) -> str:
    """The style of a score."""
    return "soft" if score is None else "good" if score >= points else "part" if score else "bad"


def image_type(figure: str) -> str:
    return "image/jpeg" if figure.startswith("/9j/") else "image/png"


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, tone=tone, image_type=image_type)
    environment.filters.update(listing=listing, highlighted=highlighted, prose=prose, words=words)
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def feedback_page(grade: Grade) -> str:
    return render("feedback.html", result=grade)
