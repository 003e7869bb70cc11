"""One student's files become code cells and written answers, or a named cause."""

import base64
import gzip
import io
import json
import random
import re
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace

import msgspec
import pytest
from intake_samples import HW2, blank, cell, filled, make_course, notebook, zipped
from marginkit.intake import limits
from marginkit.intake.work import read_work
from marginkit.model import CodeCell
from marginkit.model.course import Course
from marginkit.model.errors import Unreadable

GOOD = notebook(filled())
PNG = base64.b64encode(b"\x89PNG\r\n\x1a\n plot").decode()
JPEG = base64.b64encode(b"\xff\xd8\xff photo").decode()


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("course")).homework("hw1")


@pytest.fixture
def read(homework):
    return lambda cells: read_work({"hw.ipynb": notebook(cells)}, homework)


def tarred(name, content):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return stream.getvalue()


def encrypted():
    content = bytearray(zipped({"hw.ipynb": GOOD}))
    content[content.index(b"PK\x01\x02") + 8] |= 1
    return bytes(content)


def at(cells, name):
    return next(n for n, each in enumerate(cells) if each.get("id") == name + "-cell")


def stripped(cells):
    return [{key: value for key, value in each.items() if key not in ("id", "metadata")} for each in cells]


def texts(work):
    return {question: answer.text for question, answer in work.answers.items()}


SAME = {
    "renamed": {"hw.ipynb.txt": GOOD},
    "json": {"hw.json": GOOD},
    "bom": {"hw.ipynb": b"\xef\xbb\xbf" + GOOD},
    "utf-16": {"hw.ipynb": GOOD.decode().encode("utf-16")},
    "zip": {"hw.zip": zipped({"w/hw.ipynb": GOOD, "__MACOSX/w/._hw.ipynb": b"\0"})},
    "zip named as a notebook": {"hw.ipynb": zipped({"hw.ipynb": GOOD})},
    "nested": {"a.zip": zipped({"b.tgz": tarred("./hw.ipynb", GOOD)})},
    "beside the blank": {"hw1_lines.ipynb": notebook(blank()), "mine.ipynb": GOOD},
    "beside hw2": {"a.ipynb": notebook(filled(HW2)), "b.ipynb": GOOD},
    "beside a copy": {"a.ipynb": GOOD, "a (1).ipynb": GOOD},
    "beside a draft": {"a.ipynb": notebook(filled(text="YOUR ANSWER HERE")), "b.ipynb": GOOD},
    "beside a checkpoint": {"a-checkpoint.ipynb": notebook(filled(code="return 0")), "b.ipynb": GOOD},
    "beside scratch work": {
        "a.ipynb": notebook([cell("code", "def predict(X, w):\n  return 1")]),
        "b.ipynb": GOOD,
    },
    "beside a pdf": {"a.pdf": b"%PDF-1.7", "b.ipynb": GOOD},
}


@pytest.mark.parametrize("kind", SAME)
def test_the_same_work_however_it_is_packed(homework, kind):
    work, clean = read_work(SAME[kind], homework), read_work({"hw.ipynb": GOOD}, homework)
    assert (work.cells, work.doubts) == (clean.cells, [])
    for name, answer in work.answers.items():
        assert bool(answer.pasted) == (kind == "beside a pdf")  # a changed PDF must flag the mark
        assert replace(answer, pasted=clean.answers[name].pasted) == clean.answers[name]
    assert texts(work) == {"why": "My own words.", "how": "My own words."}


BROKEN = {
    "is a PDF": b"%PDF-1.7",
    "is an HTML page": b"<!DOCTYPE html>\n<html>\ndef predict(X, w):",
    "is empty": b"",
    "is cut short": GOOD[:-200],
    "merge-conflict": GOOD.replace(b'"cells": [', b'"cells": [\n<<<<<<< HEAD\n'),
    "breaks at line 1": GOOD.replace(b'"source":', b'"source"', 1),
    "is damaged": GOOD[:-1] + b",}",
    "has no cells": b'{"a": 1}',
    "nested too deeply to be": b'{"cells":' + b"[" * 200_000,
    "is not a notebook": b"\0\1\2",
    "too much printed output": b'{"cells":[' + b"[]," * (limits.JSON_VALUES // 2),
    "5,000 cells": notebook([{}] * 5001),
    "encrypted": encrypted(),
    "archive that is damaged": zipped({"hw.ipynb": GOOD})[:-30],
    "Deflate": zipped({"hw.ipynb": GOOD}, zipfile.ZIP_BZIP2),
    "not opened": b"Rar!\x1a\x07",
    "zip is empty": zipped({}),
    "3 archives": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"hw.ipynb": GOOD})})})}),
    "too many files": zipped({str(n): b"" for n in range(limits.FILES + 1)}),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_unreadable_files_name_the_cause(homework, cause):
    with pytest.raises(Unreadable, match=cause):
        read_work({"hw.ipynb": BROKEN[cause]}, homework)


def test_bombs_are_refused(homework, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    monkeypatch.setattr(limits, "TOTAL_BYTES", 20_000)
    wide = zipped({f"{n}.zip": zipped({"x": bytes(9_000)}) for n in range(3)})
    for bomb in (zipped({"x": bytes(99_000)}), gzip.compress(bytes(99_000)), wide):
        with pytest.raises(Unreadable, match="too large"):
            read_work({"hw.zip": bomb}, homework)


def test_a_helper_beside_a_pdf_is_not_the_work(homework):
    with pytest.raises(Unreadable, match="PDF"):
        read_work({"hw.pdf": b"%PDF", "utils.py": b"x = 1"}, homework)


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        ({"a.ipynb": notebook(stripped(filled(HW2)))}, "notebook of hw2_margins"),
        ({"a.ipynb": notebook(stripped(filled(HW2)[1:]))}, "notebook of hw2_margins"),
        ({"a.ipynb": notebook([*blank(), cell("code", "name = 'Sample'")])}, "untouched blank"),
        ({"a.ipynb": notebook(blank()).replace(b"Labels.", b"An older docstring.")}, "untouched blank"),
        ({"a.ipynb": notebook([])}, "none of the functions"),
        ({"a.ipynb": GOOD, "b.ipynb": notebook(filled(code="return 0"))}, "different work"),
        ({"a.ipynb": GOOD, "b.ipynb": notebook(filled(text="Other words."))}, "different work"),
        ({"a.ipynb": GOOD, "final.ipynb": GOOD[:-200]}, "final.ipynb is cut short"),
    ],
)
def test_doubts(homework, files, doubt):
    (found,) = read_work(files, homework).doubts
    assert doubt in found


@pytest.mark.parametrize(
    "code",
    [
        "def predict(X, w):\n    return X @ w",
        "def predict(\n    X, w\n):\n\n# why\n    return X @ w\n    raise NotImplementedError()",
        "predict = lambda X, w: X @ w",
        "if True:\n    def predict(X, w):\n        return X @ w",
        "from mine import *",
        "from mine import (\n    predict,\n)",
    ],
)
def test_any_attempt_is_this_homework_and_not_blank(homework, code):
    for cells in ([], blank()):
        files = {"a.ipynb": notebook([*cells, cell("code", code)]), "mine.py": b"x = 1"}
        work = read_work(files, homework)
        assert (work.file, work.doubts) == ("a.ipynb", [])


def test_cells_keep_their_numbers_and_saved_state(read):
    ran = cell("code", ["x = 1\r\n", "x  # \ud800"]) | {"execution_count": 4}
    ran["outputs"] = [{"text": ["a\n"]}, {"data": {"text/plain": ["1"]}}, {"output_type": "error"}]
    work = read([cell("markdown", "text"), ran])
    assert (work.cells, work.outputs) == ([CodeCell("x = 1\nx  # ?", 2, 4, True)], ["a\n1\n"])


def test_no_damage_to_a_file_crashes_intake(homework):
    rng = random.Random(0)
    junk = [None, 1, 10**30, True, "\udc80", [], [1, None], {}, {"a": 1}, [{"data": {"image/png": 3}}]]
    keys = ["source", "cell_type", "metadata", "id", "outputs", "attachments", "execution_count"]
    for _ in range(150):
        cells = filled()
        for each in rng.sample(cells, 8):
            each[rng.choice(keys)] = rng.choice(junk)
        work = read_work({"a.ipynb": notebook([*cells, *junk])}, homework)
        assert msgspec.json.encode(work)
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(work.cells), type=list[CodeCell]) == work.cells
    for _ in range(600):
        content = bytearray(rng.choice([GOOD, zipped({"a.ipynb": GOOD}), tarred("a.ipynb", GOOD)]))
        content[rng.choice([1, -1]) * rng.randrange(90)] = rng.randrange(256)
        try:
            assert read_work({"a": bytes(content)}, homework).file.startswith("a")
        except Unreadable as error:
            assert str(error)


def test_extra_files_are_small_and_stay_inside(homework):
    names = [
        "w/utils-1.py",
        "w/data/x.csv",
        "w/../../up.py",
        "w/C:/x.py",
        "w/a.py",
        "w/a.py/b.py",
        "other.py",
    ]
    files = dict.fromkeys(names, b"x") | {"w/hw.ipynb": GOOD, "w/big.csv": bytes(limits.EXTRA_BYTES)}
    work = read_work({"hw.zip": zipped(files)}, homework)
    assert set(work.extra_files) == {"utils-1.py", "utils.py", "data/x.csv", "up.py", "a.py"}
    assert any("big.csv was left out" in note for note in work.notes)


COLAB = '''# -*- coding: utf-8 -*-
"""hw1_lines.ipynb

Automatically generated by Colab.

# Homework 1: Lines
"""

# Commented out IPython magic to ensure Python compatibility.
if True:
#     %pip install cvxopt

"""It's \\xi, called "xi""""

# Commented out IPython magic to ensure Python compatibility.
# %%time
# def predict(X, w):
#\x20
#     return X @ w

# a comment
!ls
def pla(X, w):

    """Labels."""

"""### Question A. On why (5 points, written)

Explain why in two sentences.

**Your answer to Question A**

My own words.

### Question B. On how (5 points, written)

Explain how in two sentences.

**Your answer to Question B**

YOUR ANSWER HERE
"""
'''


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_colab_export(homework, newline):
    work = read_work({"hw.py": COLAB.replace("\n", newline).encode()}, homework)
    assert [each.source for each in work.cells][1:] == [
        "if True:\n    %pip install cvxopt",
        "%%time\ndef predict(X, w):\n\n    return X @ w",
        '# a comment\n!ls\ndef pla(X, w):\n\n    """Labels."""',
    ]
    assert texts(work) == {"why": "My own words.", "how": ""}
    assert "no saved outputs" in work.notes[0] and not work.doubts


def test_a_picture_pasted_in_colab_survives_the_export(homework):
    script = COLAB.replace("My own words.", f"![p](data:image/png;base64,{PNG})")
    answer = read_work({"hw.py": script.encode()}, homework).answers["why"]
    assert (answer.text, answer.figures) == ("(pasted picture)", [PNG])


def test_nbconvert_export(homework, read):
    import nbformat
    from nbconvert import PythonExporter

    cells = filled(text="My own words.\n\n# A heading")
    cells[at(cells, "pla_answer")]["source"] = "%%time\ndef pla(X, w):\n    return 'w'"
    script, _ = PythonExporter().from_notebook_node(nbformat.reads(notebook(cells).decode(), 4))
    work, clean = read_work({"hw.py": script.encode()}, homework), read(cells)
    assert [c.source.replace("time \n", "time\n") for c in work.cells[1:]] == [
        c.source for c in clean.cells[1:]
    ]
    assert texts(work) == texts(clean)


def test_percent_export(homework, read):
    script = "".join(
        f"# %%\n{each['source']}\n\n".replace("%pip", "# %pip")
        if each["cell_type"] == "code"
        else "# %% [markdown]\n" + "".join(f"# {line}\n" for line in each["source"].split("\n")) + "\n"
        for each in filled()
    )
    work, clean = read_work({"hw.py": script.encode()}, homework), read(filled())
    assert [each.source for each in work.cells] == [each.source for each in clean.cells]
    assert texts(work) == texts(clean)


def edited(kind):
    cells = blank()
    n = at(cells, "why")
    if kind == "typed over everything":
        cells[n]["source"] = "Mine."
    elif kind == "after the placeholder":
        cells[n]["source"] += " Mine."
    elif kind == "on the label's line":
        cells[n]["source"] = "**Your answer to Question A** Mine."
    elif kind == "new cell below":
        cells.insert(n + 1, cell("markdown", "Mine."))
    elif kind == "in place of the cell":
        cells[n] = cell("raw", "Mine.")
    elif kind == "comment":
        cells.insert(n + 1, cell("code", "# Mine."))
    elif kind == "in the prompt":
        cells[n - 1]["source"] += "\n\nMine."
    elif kind == "in a copy":
        cells.insert(n + 1, cells[n] | {"source": "Mine."})
    elif kind == "in a copy of a given cell":
        cells.insert(n + 1, cells[0] | {"source": "Mine."})
    elif kind == "moved to the end":
        cells.append(cells.pop(n) | {"source": "**Your answer to Question A**\nMine."})
    return cells


@pytest.mark.parametrize("saved", [list, stripped])
@pytest.mark.parametrize(
    "kind",
    [
        "typed over everything",
        "after the placeholder",
        "on the label's line",
        "new cell below",
        "in place of the cell",
        "comment",
        "in the prompt",
        "in a copy",
        "in a copy of a given cell",
        "moved to the end",
    ],
)
def test_written_answers_are_found(read, saved, kind):
    assert texts(read(saved(edited(kind)))) == {"why": "Mine.", "how": ""}


def test_answers_in_a_notebook_of_the_students_own(read):
    work = read([cell("markdown", "## Question B\nSecond."), cell("markdown", "Question A: first.")])
    assert texts(work) == {"why": "Question A: first.", "how": "## Question B\nSecond."}


def test_an_answer_may_open_by_naming_another_question(read):
    text = "Question A showed why."
    cells = blank()
    cells.insert(at(cells, "how") + 1, cell("markdown", text))
    assert texts(read(cells)) == {"why": "", "how": text}


def test_answer_cells_that_all_look_alike(tmp_path):
    course = make_course(tmp_path)
    path = course.homework("hw1").notebook("source")
    path.write_bytes(re.sub(rb"Your answer to Question \w", b"Answer here", path.read_bytes()))
    cells = blank(json.loads(path.read_bytes())["cells"])
    cells.insert(at(cells, "why") + 1, cell("markdown", "Mine."))
    work = read_work({"a.ipynb": notebook(stripped(cells))}, course.homework("hw1"))
    assert texts(work) == {"why": "Mine.", "how": ""}


@pytest.mark.parametrize("real", Course.packaged().homeworks(), ids=lambda real: real.name)
def test_the_courses_own_notebooks(real):
    def fill(cells, answer):
        region = re.compile("### BEGIN SOLUTION.*?### END SOLUTION", re.DOTALL)
        return {"a": notebook([cell(c.kind, region.sub(answer(c), c.source)) for c in cells])}

    stubs = {"code": "# YOUR CODE HERE\n    raise NotImplementedError()", "markdown": "YOUR ANSWER HERE"}
    untouched = read_work(fill(real.cells, lambda c: stubs[c.kind]), real)
    assert "untouched blank" in untouched.doubts[0] and set(texts(untouched).values()) == {""}
    files = fill(real.cells, lambda c: c.grade_id)
    done = read_work(files, real)
    assert not done.doubts and texts(done) == {q.id: q.id for q in real.questions if q.written}
    for other in real.course.homeworks():
        if other != real:
            assert f"notebook of {real.name}" in read_work(files, other).doubts[0]


def test_figures_go_with_their_answer(read):
    cells = filled()
    cells[at(cells, "predict")]["outputs"] = [{"data": {"image/png": PNG}}]
    cells[at(cells, "demo")]["outputs"] = [{"data": {"image/png": p}} for p in (PNG + "\n", '"><script>')]
    cells[at(cells, "why")] |= {"source": "![p](attachment:p)", "attachments": {"p": {"image/jpeg": JPEG}}}
    cells[at(cells, "how")]["source"] = f"See ![p](data:image/jpeg;base64,{JPEG})"
    why, how = read(cells).answers.values()
    assert (why.text, why.figures) == ("(pasted picture)", [PNG, JPEG])
    assert (how.text, how.figures) == ("See (pasted picture)", [JPEG])


def test_figures_are_capped_and_a_dropped_photo_is_mentioned(read):
    cells = filled()
    cells[at(cells, "demo")]["outputs"] = [{"data": {"image/png": PNG}}] * 50
    photo = base64.b64encode(b"\xff\xd8\xff" + bytes(limits.ANSWER_FIGURE_BYTES)).decode()
    cells[at(cells, "why")]["source"] = f"![proof](data:image/jpeg;base64,{photo})"
    answer = read(cells).answers["why"]
    assert answer.figures == [PNG] * limits.ANSWER_FIGURES and "too large to show" in answer.text


@pytest.mark.parametrize("size", [100, limits.SAVED_FIGURE_BYTES + 1])
def test_the_marker_is_told_of_a_saved_plot_that_is_not_shown(read, size):
    cells = filled()
    plot = base64.b64encode(base64.b64decode(PNG) + bytes(size)).decode()
    cells[at(cells, "demo")]["outputs"] = [{"data": {"image/png": plot}}]
    answer = read(cells).answers["why"]
    assert (answer.figures == [plot]) != ("Open the notebook" in answer.printed)
    assert bool(answer.figures) == (size == 100) and "Open the notebook" not in answer.text


def test_intake_imports_nothing_heavy():
    code = "import sys, marginkit.intake.work, marginkit.intake.submissions; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"nbformat", "nbgrader", "jupyter_core", "IPython", "yaml"} & set(loaded.split())


def test_a_cell_under_one_question_that_names_another_reaches_both_markers(read):
    cells = filled()
    added = [cell("markdown", "Question A: as I found there."), cell("markdown", "And so on.")]
    cells[at(cells, "how") + 1 : at(cells, "how") + 1] = added
    assert texts(read(cells)) == dict.fromkeys(
        ("why", "how"), "My own words.\n\nQuestion A: as I found there.\n\nAnd so on."
    )


def test_text_typed_anywhere_else_reaches_the_marker(read):
    assert read(filled()).remarks == []
    assert read([*filled(), cell("markdown", "A) Because.")]).remarks == [
        "*Under “Handing in”:*\n\nA) Because."
    ]
