"""Turns a notebook or its .py export into cells, or says why a file is neither."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from marginkit.intake import limits
from marginkit.model import Unreadable, encodable
from marginkit.model.source import NOT_YET

_OTHER_KINDS = {
    rb"%PDF": "a PDF",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|head|meta|body|div|p\b)": "an HTML page",
    rb"\x89PNG|\xff\xd8\xff|GIF8|....ftyp": "a picture or a video",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf": "a Word or other office document",
    rb"Rar!|7z\xbc\xaf|BZh\d|\xfd7zXZ": "an archive of a kind that is not opened (zip and tar.gz are)",
    rb"version https://git-lfs|\[InternetShortcut|L\0\0\0\x01\x14|book\0\0\0\0mark": "a shortcut to a file",
}
_INLINE_PICTURE = re.compile(r"data:image/[\w.+-]{1,20};base64,([\w+/=]+)")
_PERCENT = re.compile(r"^# ?%%(?: (.*))?$\n?", re.MULTILINE)
_NBCONVERT = re.compile(r"^# In\[[\d ]*\]:$", re.MULTILINE)
_COLAB_MAGIC = "# Commented out IPython magic to ensure Python compatibility.\n"
# Comments and strings are consumed too, so that quotes inside them start nothing.
_COLAB_TOKEN = re.compile(
    r'(?:(?<=\n\n)|(?<=-\*-\n))"""(?P<prose>.*?)"""(?!")|#[^\n]*|"""(?:(?!\n\n"""\S).)*?"""'
    r"""|'''.*?'''|"[^"\n]*"|'[^'\n]*'""",
    re.DOTALL,
)


@dataclass
class Cell:
    kind: str  # "code", or "markdown" for any text
    source: str
    ids: tuple[str, ...] = ()  # nbgrader's, Jupyter's and Colab's
    execution_count: int | None = None
    raised: bool = False
    output: str = ""
    pasted: list[str] = field(default_factory=list)  # pictures in base64, not yet validated
    plots: list[str] = field(default_factory=list)
    number: int = 0


def read_cells(name: str, content: bytes) -> tuple[list[Cell], bool]:
    """The cells, and whether they come from a notebook rather than a script."""
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content[:200]):
            raise Unreadable(f"{name} is {kind}, not a notebook.")
    if sum(map(content.count, (b",", b"[", b"{"))) > limits.JSON_VALUES:
        raise Unreadable(f"{name} is too large: it holds too much printed output or data.")
    text = content.decode(json.detect_encoding(content), errors="replace")
    if not text or text.isspace():
        raise Unreadable(f"{name} is empty.")
    is_notebook = bool(re.match(r"\s*\{", text))
    try:
        cells = _notebook(json.loads(text, strict=False)) if is_notebook else _script(name, text)
    except (ValueError, RecursionError) as error:
        raise Unreadable(f"{name} {_fault(text, error)}.") from None
    if len(cells) > limits.CELLS or sum(len(cell.source) for cell in cells) > limits.SOURCE_CHARS:
        most = f"{limits.CELLS:,} cells and {limits.SOURCE_CHARS // limits.MB} MB of code and text"
        raise Unreadable(f"{name} is too large: the limit is {most}.")
    return cells, is_notebook


def _fault(text: str, error: Exception) -> str:
    if text.startswith("<<<<<<< ") or "\n<<<<<<< " in text:
        return "has merge-conflict markers (<<<<<<<) in it"
    if not isinstance(error, json.JSONDecodeError):
        return "is nested too deeply to be a notebook" if isinstance(error, RecursionError) else str(error)
    rest = text[error.pos : error.pos + 99].strip("\0 \r\n")
    if error.msg.startswith("Unterminated") or (len(rest) < 6 and "}" not in rest):
        return "is cut short: the notebook stops part of the way through"
    return f"is damaged: the notebook's JSON breaks at line {error.lineno}"


def _get(holder: Any, key: str, kind: type) -> Any:
    """A field if it has the right type, and otherwise an empty one."""
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, kind) else kind()


def _text(holder: Any, key: str) -> str:
    lines = (line for line in _get(holder, key, list) if isinstance(line, str))
    return encodable(_get(holder, key, str) or "".join(lines))


def _pictures(bundles: list[Any]) -> list[str]:
    kinds = ([key for key in bundle if key.startswith("image/")] for bundle in bundles)
    return [_text(bundle, max(keys, key="image/png".__eq__)) for bundle, keys in zip(bundles, kinds) if keys]


def _notebook(stored: dict[str, Any]) -> list[Cell]:
    old = [cell for sheet in _get(stored, "worksheets", list) for cell in _get(sheet, "cells", list)]
    if not isinstance(stored.get("cells", old or None), list):
        raise ValueError("is JSON, but not a notebook: it has no cells")
    return [_cell(raw) for raw in stored.get("cells", old)[: limits.CELLS + 1]]


def _cell(raw: Any) -> Cell:
    source = (_text(raw, "source") or _text(raw, "input")).replace("\r\n", "\n")
    metadata, attached = _get(raw, "metadata", dict), _get(raw, "attachments", dict)
    ids = _text(_get(metadata, "nbgrader", dict), "grade_id"), _text(raw, "id"), _text(metadata, "id")
    if (_text(raw, "cell_type") or "code") != "code":
        pasted = _pictures([_get(attached, name, dict) for name in attached])
        pasted += _INLINE_PICTURE.findall(source)
        return Cell("markdown", _INLINE_PICTURE.sub("attachment:picture", source), ids, pasted=pasted)
    outputs = _get(raw, "outputs", list)
    bundles = [_get(output, "data", dict) for output in outputs]
    shown = (_text(bundle, "text/markdown") or _text(bundle, "text/plain") for bundle in bundles)
    output = "".join(_text(out, "text") + (value and value + "\n") for out, value in zip(outputs, shown))
    if len(output) > limits.OUTPUT_CHARS:
        output = f"{output[: limits.OUTPUT_CHARS // 2]}\n...\n{output[-limits.OUTPUT_CHARS // 2 :]}"
    raised = any(_text(out, "output_type") == "error" for out in outputs) or NOT_YET in output
    count = _get(raw, "execution_count", int) % 2**31 or None
    return Cell("code", source, ids, count, raised, output, plots=_pictures(bundles))


def _script(name: str, text: str) -> list[Cell]:
    if "\0" in text or not (name.lower().endswith(".py") or re.search(r"^def \w+\(", text, re.MULTILINE)):
        raise ValueError("is not a notebook or a Python file")
    if len(text) > limits.SOURCE_CHARS:
        text = _INLINE_PICTURE.sub("attachment:picture", text)
    if len(text) > limits.SOURCE_CHARS:
        raise ValueError(f"is too large: the limit is {limits.SOURCE_CHARS // limits.MB} MB of code and text")
    text = re.sub(r"\r\n?", "\n", text)
    if "Automatically generated by Colab" in text[:500] or _COLAB_MAGIC in text:
        pieces = _colab(text)
    else:
        pieces = _nbconvert(text) if _NBCONVERT.search(text) else _percent(text)
    return [_cell({"cell_type": kind, "source": code.strip("\n")}) for kind, code in pieces if code.strip()]


def _uncomment(text: str) -> str:
    return re.sub(r"(?m)^# ?", "", text)


def _colab(text: str) -> Iterator[tuple[str, str]]:
    start = 0
    tokens = _COLAB_TOKEN.finditer(text + '\n\n""""""')
    for prose in (token for token in tokens if token["prose"] is not None):
        plain, *with_magics = text[start : prose.start()].split(_COLAB_MAGIC)
        yield "code", plain
        for code in with_magics:
            if whole_cell := re.match(r"# %%.*\n?(?:#.*\n?)*", code):
                yield "code", _uncomment(whole_cell[0])
                yield "code", code[whole_cell.end() :]
            else:
                yield "code", re.sub(r"(?m)^( *)# ( *%)", r"\1\2", code)
        yield "markdown", prose["prose"]
        start = prose.end()
    yield "code", text[start:]


def _nbconvert(text: str) -> Iterator[tuple[str, str]]:
    for piece in _NBCONVERT.split(text):
        # Text cells follow the code as comments, after two blank lines.
        lines = piece.split("\n")
        last_code = max((n for n, line in enumerate(lines) if line[:1] not in ("", "#")), default=-1)
        below = "\n".join(["", *lines[last_code + 1 :]])
        tail, _, prose = below.partition("\n\n\n" if last_code >= 0 else "\n")
        code = "\n".join(lines[: last_code + 1]) + tail
        if magic := re.fullmatch(r"get_ipython\(\)\.run_cell_magic(\(.*\))", code.strip()):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError):
                name, options, body = ast.literal_eval(magic[1])
                code = encodable(f"%%{name} {options}\n{body}")
        yield "code", code
        yield "markdown", _uncomment(prose)


def _percent(text: str) -> Iterator[tuple[str, str]]:
    pieces = ["", *_PERCENT.split(text)]
    for header, body in zip(pieces[::2], pieces[1::2]):
        if re.search(r"\[(markdown|md|raw)\]", header or ""):
            yield "markdown", _uncomment(body)
        else:  # a commented magic that is a block's only statement would leave the block empty
            yield "code", re.sub(r"(:\n +)# ([%!]pip )", r"\1\2", body)
