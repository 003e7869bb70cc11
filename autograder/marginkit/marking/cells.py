"""A result as notebook cells, which is what formgrader and nbgrader's feedback display."""

from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from marginkit.views.pages import render

Cell = dict[str, Any]


class _Inert(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        return "[picture]"  # it is shown among the figures, and never fetched


@lru_cache(maxsize=64)
def _markdown(text: str) -> Markup:
    renderer = _Inert(escape=True, allow_harmful_protocols=False, exclude_anchor_links=True)
    try:
        return Markup(MarkdownWithMath(renderer=renderer).render(text))
    except RecursionError:
        return Markup("<pre>{}</pre>").format(escape(text))


def nbgrader_metadata(id: str, **kind: float) -> dict[str, Any]:
    plain = {"schema_version": 3, "grade_id": id, "grade": False, "solution": False, "locked": False}
    return {"nbgrader": plain | kind}


def cell(part: str, metadata: dict[str, Any] | None = None, **values: Any) -> Cell:
    """A part of `nbgrader.html`, as a Markdown cell."""
    html = render("nbgrader.html", part=part, markdown=_markdown, **values)
    # On one line it is a single HTML block, so none of it is read as Markdown a second time.
    source = "<div>" + "&#10;".join(html.splitlines()) + "</div>"
    return {"cell_type": "markdown", "metadata": metadata or {}, "source": source}


def notebook(cells: list[Cell]) -> dict[str, Any]:
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
