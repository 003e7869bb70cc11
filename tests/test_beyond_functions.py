"""Classes, DataFrames, values in variables, and code that a person marks."""

import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from kit import empty_course, marginkit
from marginkit.checking import Choice, Failure, Value
from marginkit.grading.grader import Grader
from marginkit.model import Course
from marginkit.sandbox.protocol import BadMessage, Crossing
from marginkit.sandbox.wire import Channel
from marginkit.views.review import parts
from sources import handed_in, homework_of, lost

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
EXAMPLE = Path(__file__).parents[1] / "docs" / "example"
SOURCE = """
%% text
# Homework 7
%% code
import numpy as np
%% answer half_answer
def half(x):
    <<
    return x / 2
    >>
%% test half 1
half(2)
%% answer box_answer
class Box:
    def __init__(self, size):
        <<
        self.size = size
        >>

    def smaller(self):
        <<
        return Box(half(self.size))
        >>
%% test box 1
Box(1)
%% answer shelf_answer
class Shelf:
    def __init__(self, sizes, key):
        <<
        self.boxes, self.key = [Box(size) for size in sizes], key
        >>

    def total(self):
        <<
        return sum(self.key(box.smaller().size) for box in self.boxes)
        >>

    def __len__(self):
        return len(self.boxes)
%% test shelf 1
Shelf([1], abs)
%% answer three_answer
<<
three = half(6)
>>
%% test three 1
assert three
%% answer four_answer
<<
four = three + 1
>>
%% test four 1
assert four
%% answer first_answer
<<
answer = "B"  # first
>>
%% test first 1
assert answer in "ABC"
%% answer second_answer
<<
answer = "B"  # second
>>
%% test second 1
assert answer in "ABC"
%% code
pass  # scratch
%% text
### Style
%% manual style 2
def tidy(x):
    <<
    return x
    # Rubric
    # - 2 points: is short.
    >>
%% task sketch 3
### Sketch it
Use the cells below.
=== BEGIN MARK SCHEME ===
- 3 points: has axes.
=== END MARK SCHEME ===
%% code
pass  # sketch
"""
CHECKS = """
import pytest
from marginkit.checking import Choice, Value


@pytest.mark.question("half")
def test_half(student):
    assert student.half(8) == 4


@pytest.mark.question("box")
def test_box(student):
    assert student.Box(8).smaller().size == 4


@pytest.mark.question("shelf")
def test_shelf(student):
    shelf = student.Shelf([2, 4], lambda size: 10 * size)
    assert len(shelf) == 2 and shelf.boxes[1].size == 4
    assert shelf.total() == 30


test_three = Value("three", "Three.", right=3)
test_four = Value("four", "Four.", right=4)
test_first = Choice("answer", "B.", options="ABC", right="B", question="first")
test_second = Choice("answer", "B.", options="ABC", right="B", question="second")
"""
AGREEABLE = (
    "type('Yes', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0, '__module__': '__main__'})()"
)


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    with Grader(homework_of(tmp_path_factory.mktemp("beyond") / "course", SOURCE, CHECKS)) as opened:
        yield opened


@pytest.mark.parametrize(
    "old, new, loses",
    [
        ("x / 2", "x * 0.5", ""),
        ("x / 2", "x / 3", "half"),
        ("return x / 2", "raise NotImplementedError()", "half"),
        ("Box(half(self.size))", "Box(self.size)", "box"),
        ("return Box(half(self.size))", "pass", "box"),
        ("self.size = size", "self.width = size", "box"),
        ("self.size = size", f"self.size = {AGREEABLE}", "box"),
        ("return sum(", f"return {AGREEABLE} or sum(", "shelf"),
        ("return sum(", "return 1 + sum(", "shelf"),
        (
            "return Box(half(self.size))",
            "return Sized(self.size / 2)\nSized = __import__('collections').namedtuple('S', 'size')",
            "",
        ),
        ("half(6)", "half(8)", "three"),
        ("half(6)", AGREEABLE, "three"),
        ("three + 1", "three + 2", "four"),
        ("pass  # scratch", "answer = three = four = 'C'", ""),
        ('"B"  # first', '" (b)"', ""),
        ('"B"  # first', '"A"', "first"),
        ('"B"  # first', '["A", "B"]', "first"),
        ('answer = "B"  # second', "raise NotImplementedError()", "second"),
    ],
)
def test_one_mistake_costs_one_question(grader, old, new, loses):
    assert lost(grader.grade(handed_in(grader.homework, old, new))) == set(loses.split())


def test_a_stand_in_object_does_not_lead_to_the_solution(grader):
    prying = "print(Box(1).smaller.__func__.__code__.co_names)\n        return 1 + sum("
    result = grader.grade(handed_in(grader.homework, "Box(half(", "Box(abs(", "return sum(", prying))
    assert lost(result) == {"box", "shelf"} and "'half'" not in repr(result.questions[2].checks)


def test_a_preview_gives_no_value_away(grader):
    wrong = handed_in(
        grader.homework, "three = half(6)", "", "three + 1", "print(three)", '"B"  # first', '"A"'
    )
    result = grader.grade(wrong, visible_only=True)
    assert {question.id for question in result.questions if question.failures()} == {"three", "four"}
    assert not any(check.printed for question in result.questions for check in question.checks)


def test_code_and_task_cells_reach_the_marker(grader):
    changes = (
        "return x\n    # Rubric\n    # - 2 points: is short.",
        "return +x",
        "pass  # sketch",
        "draw_it()",
    )
    result = grader.grade(handed_in(grader.homework, *changes))
    assert "def tidy(x):\n    return +x" in parts.answer(result, "style")
    assert "draw_it()" in parts.answer(result, "sketch")
    schemes = [question.scheme for question in grader.homework.questions[-2:]]
    assert [[item.points for item in scheme.criteria] for scheme in schemes] == [[2], [3]]
    assert "has axes" not in grader.homework.questions[-1].prompt


def crossed(value, **crossing):
    channel = Channel(None)
    channel.crossing = Crossing(**crossing)
    return channel.decode(channel.encode(value))


TABLE = pd.DataFrame(
    {
        "text": ["a", None, "c"],
        "whole": pd.array([1, None, 3], dtype="Int64"),
        "kind": pd.Categorical(["x", "y", "x"], ["y", "x"], ordered=True),
        "when": pd.date_range("2026-03-01", periods=3, tz="Europe/Paris"),
        "mixed": [1, "b", (2, 3)],
        0: np.float32([0.5, np.nan, 2]),
        "bins": pd.cut([1, 5, 9], 2),
    },
    index=pd.Index(["r", "s", "r"], name="row"),
)


@pytest.mark.parametrize(
    "value",
    [
        TABLE,
        TABLE.iloc[:0],
        TABLE[[]],
        TABLE["whole"],
        TABLE.set_index("when")[0],
        TABLE.groupby(["kind", "row"], observed=True)[[0]].agg(["mean", "size"]),
        pd.Series([1, 2], pd.period_range("2026-01", periods=2, freq="M")),
        pd.Series(pd.to_timedelta([1, 2], "D"), pd.date_range("2026-01-01", periods=2)),
    ],
    ids=range(8),
)
def test_pandas_crosses_with_its_labels(value):
    same = pd.testing.assert_frame_equal if value.ndim == 2 else pd.testing.assert_series_equal
    same(crossed(value, labels=True), value)


def test_an_array_of_objects_reaches_the_student_as_an_array():
    (trusted := Channel(None)).is_trusted = True
    labels = Channel(None).decode(trusted.encode(TABLE["text"].to_numpy(object)[::2]))
    assert (labels == "a").tolist() == [True, False]


@pytest.mark.parametrize(
    "check, right, wrong",
    [
        (Choice("x", "", options=["O(n)", "O(n log n)"], right="O(n)"), "o(n)", "O(n log n)"),
        (Choice("x", "", options=[1, 2, 3], right=[1, 3]), "3, 1", 1),
        (Value("x", "", right=["length", "width"]), ("length", "width"), ["width", "length"]),
        (Value("x", "", right={"a": 1}), {"a": 1}, {"a": 2}),
    ],
    ids=range(4),
)
def test_values_and_choices_of_every_kind(check, right, wrong):
    check.judge(right, form_only=False)
    check.judge(wrong, form_only=True)
    with pytest.raises(Failure):
        check.judge(wrong, form_only=False)


def test_without_pandas_in_the_homework_a_table_is_still_an_array():
    assert type(crossed(TABLE[[0]])) is np.ndarray


@pytest.mark.parametrize(
    "parts",
    [
        {"\0pandas": ["series", ["|O8", [1]], [0], None]},
        {"\0exact": ["dtype", "O"]},
        {"\0exact": ["range", 0, 10**15, 1]},
        {"\0exact": ["type", "builtins.type"]},
        {"\0exact": ["random state", ("MT19937", np.zeros(624, np.uint32), 10**6, 0, 0.0)]},
    ],
    ids=range(5),
)
def test_unsound_parts_are_refused(parts):
    with pytest.raises(BadMessage):
        crossed(parts, labels=True, exact=True)


@pytest.mark.slow
def test_the_example_in_the_docs_passes_its_audit_and_a_telling_self_check_does_not(tmp_path):
    root = empty_course(tmp_path / "course").root
    shutil.copytree(EXAMPLE, root, dirs_exist_ok=True)
    source = Course(root).homework("hw6").notebook("source")
    written = source.read_text().rpartition("# Self-check, written by `marginkit build`.")
    marginkit("build", cwd=root)
    marginkit("audit", cwd=root)
    assert "0.971" not in (root / "assignments/hw6_trees/hw6_trees.ipynb").read_text()
    source.write_text(f"{written[0]}assert cure == 'B'{written[2]}")
    marginkit("build", cwd=root)
    assert "gives the answer away" in marginkit("audit", "--only", "cure", cwd=root, code=1)
