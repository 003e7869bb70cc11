"""Shared work is shown to the instructor, and to nobody else. Every answer here is a model-written sample."""

import csv
import random
import re
import shutil
import sys

import pytest
import toy
from intake_samples import cell, notebook, write_tree
from kit import grades, marginkit
from marginkit.intake.traces import typed_id
from marginkit.model import Course, QuestionResult, Result
from marginkit.records import matches
from marginkit.records.folder import save_result
from marginkit.records.likeness import Comparison
from marginkit.records.roll import Roll
from marginkit.views import class_files
from output_samples import SCRIPT, mark, write_class

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")
KIT = "(the kit's solution)"
PROMPT = (
    "Explain why the spread of a list of measurements can change a great deal when a single one of them is "
    "recorded wrongly, and say which other summary of the same list you would report to a colleague instead."
)
MODEL = (
    "The spread depends only on the two most extreme values, so one faulty reading that lands outside the "
    "others moves it by the whole size of the error. The interquartile range ignores both tails, and so it "
    "hardly moves unless a quarter of the readings are bad."
)
OWN = (
    "I tried typing 500 in place of 5 and the answer blew up, because the maximum is now my typo. Nothing "
    "in the middle of the list gets a vote at all. For a colleague I would sort everything first, and quote "
    "the gap between the quartiles, which stayed put in my experiment."
)
DISGUISED = (
    "For a friend I would sort everything first and quote the gap between the quartiles, which stayed put in "
    "my test. I tried typing 900 in place of 9, and the result blew up because the maximum is now my typo. "
    "Nothing in the MIDDLE of the list gets a say at all."
)
INDEPENDENT = (
    "The spread depends only on the largest and smallest values, so a single faulty reading outside the "
    "others changes it a lot. I would report the interquartile range, because it ignores the tails."
)
LONG = """values = np.asarray(values, dtype=float).ravel()
if values.size == 0 or not np.isfinite(values).all():
    raise ValueError("no numbers")
pairs = [sorted(values[k : k + 2]) for k in range(0, len(values), 2)]
low, high = pairs[0][0], pairs[0][-1]
seen = {"low": 0, "high": 0}
while pairs:
    pair = pairs.pop()
    if pair[0] < low:
        low = pair[0]
        seen["low"] += 1
    if pair[-1] > high:
        high = pair[-1]
        seen["high"] += 1
assert all(low <= item <= high for item in values)
assert sum(seen.values()) <= len(values) + 1
if abs(high - low) < np.finfo(float).tiny:
    return 0.0
return float(max(high - low, 0))"""
RENAMED = re.sub(r"\b(low|high|pairs?|seen)\b", r"my_\1", LONG).replace(":\n", ":  # mine\n\n")
TEN_LINES = """low = values[0]
high = values[0]
for k in range(1, len(values)):
    value = values[k]
    if value < low:
        low = value
    if value > high:
        high = value
result = high - low
return result"""
TABLE = "n seconds steps\n100 0.001542 7\n200 0.002258 8\n400 0.008137 8\n800 0.03677 9\n"
KITS_TABLE, ROUNDED = TABLE.replace("0.00", "0.01"), "100 0.001\n200 0.002\n400 0.004\n800 0.008\n"


def cells(answer="", id="", table="", **bodies):
    *code, prompt, written = toy.cells(f'STUDENT_ID = "{id}"  #@param {{type:"string"}}', **bodies)
    timed = cell("code", "sizes = [100, 200, 400, 800]\nprint('n seconds steps')", "timed")
    timed["metadata"]["tags"] = ["timing"]
    timed["outputs"] = [{"output_type": "stream", "name": "stdout", "text": table}]
    prompt["source"] += "\n\n" + PROMPT
    written["source"] = "**Your answer to Question A**\n\n" + answer
    return [*code, timed, prompt, written]


def without_ids(made):
    return [{**each, "id": "", "metadata": {}} for each in made]


CLASS = {
    "sample01": cells(OWN + SCRIPT, id="AB 123", table=TABLE, spread=LONG),
    "sample02": cells(DISGUISED),
    "sample03": cells(spread=RENAMED.replace(" = ", "=")),
    "sample04": without_ids(cells(table=TABLE)),
    "=sample05": cells(id="ab123"),
    "sample06": cells(MODEL.replace("faulty", "bad").replace("hardly", "barely"), table=KITS_TABLE),
    "sample07": cells(f"You ask: {PROMPT} The median.", table=ROUNDED, spread=TEN_LINES),
    "sample08": cells(f"You ask: {PROMPT} The median.", table=ROUNDED, spread=TEN_LINES),
    "sample09": cells(INDEPENDENT, id="ab124", table=TABLE.replace("0.0", "0.3")),
}


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    top = tmp_path_factory.mktemp("sharing")
    homework = toy.make_homework(top / "course")
    marked = {name: f"### BEGIN SOLUTION\n{body}\n### END SOLUTION" for name, body in toy.RIGHT.items()}
    model = f"### BEGIN SOLUTION\n{MODEL}\n\n**Rubric**\n\n- 5 points: names the tails.\n### END SOLUTION"
    homework.notebook("source").write_bytes(notebook(cells(model, **marked)))
    write_tree(top / "course/solutions", {"hw0/hw0.ipynb": notebook(cells(MODEL, table=KITS_TABLE))})
    grade(top, top, CLASS)
    return top


def grade(top, place, work, *options, code=0):
    folder = write_tree(place / "class", {f"{name}.ipynb": notebook(made) for name, made in work.items()})
    arguments = "grade", "hw0", folder, "--out", place / "out", "--jobs", 1, *options
    return marginkit(*arguments, cwd=top / "course", code=code)


def rows(out):
    with (out / "matches.csv").open(encoding="utf-8-sig", newline="") as file:
        heading, *rest = csv.reader(file)
    assert heading == ["student", "other", "question", "evidence"]
    return sorted((*row[:3], row[3].partition(":")[0]) for row in rest)


def test_copies_are_listed_and_given_forced_or_independent_work_is_not(top):
    assert rows(top / "out") == [
        ("sample01", "'=sample05", "", "The same typed id"),
        ("sample02", "sample01", "why", "Similar wording"),
        ("sample03", "sample01", "spread", "Similar code"),
        ("sample04", "sample01", "why", "The same measured timings"),
        ("sample06", KIT, "why", "Similar wording"),
        ("sample06", KIT, "why", "The same measured timings"),
    ]


def test_only_the_report_shows_it_and_as_text(top):
    out = top / "out"
    report = (out / "report.html").read_text(encoding="utf-8")
    assert "in the MIDDLE of the list gets</mark> a say at all." in report
    assert "&lt;script&gt;window.ran" in report and SCRIPT not in report and "names the tails" not in report
    outcomes = {(row["status"], row["auto_score"], row["notes"]) for row in grades(out).values()}
    assert outcomes == {("graded", "10", "")}
    for path in [*out.glob("feedback/*"), *out.glob("results/*")]:
        text = path.read_text(encoding="utf-8")
        assert len(set(re.findall(r"sample0\d", text))) == 1 and not re.search("Similar|Shared|kit's", text)


def test_a_mark_keeps_the_matches_without_looking_for_them_again(top, tmp_path, monkeypatch):
    out = shutil.copytree(top / "out", tmp_path / "out")
    monkeypatch.delattr(Comparison, "matches")
    mark(out, "sample02", "why", score=1)
    (out / "matches.csv").unlink()
    write_class(out)
    assert rows(out) == rows(top / "out")
    assert "<mark>" in (out / "report.html").read_text(encoding="utf-8")


def test_a_group_or_a_second_upload_is_no_match_and_a_late_copy_is(top, tmp_path):
    work = {name: cells(OWN, id="one") for name in ("sample01", "sample02")}
    work |= {
        "both": cells(table=TABLE),
        "sample05": cells(spread=LONG),
        "sample05 (1)": cells(spread=RENAMED),
    }
    people = "id,group\nsample01,Team A\nsample02,Team A\nsample03,\nsample04,\nsample05,\nsample06,\n"
    (tmp_path / "roster.csv").write_text(people)
    told = "--whose", "both.ipynb=sample03", "--whose", "both.ipynb=sample04"
    grade(top, tmp_path, work, "--roster", tmp_path / "roster.csv", *told)
    assert rows(tmp_path / "out") == []
    shutil.rmtree(tmp_path / "class")
    assert "matches for 2 students" in grade(top, tmp_path, {"sample06": cells(DISGUISED)})
    assert rows(tmp_path / "out") == [("sample06", "sample01", "why", "Similar wording")]


def test_the_instructors_own_file_of_that_name_is_kept(top, tmp_path):
    mine = write_tree(tmp_path / "out", {"matches.csv": b"mine"}) / "matches.csv"
    assert "would write over" in grade(top, tmp_path, {"sample02": CLASS["sample02"]}, code=1)
    shutil.copytree(top / "out", tmp_path / "out", dirs_exist_ok=True, ignore=lambda *_: ["matches.csv"])
    assert class_files.write_class(Roll(mine.parent)) == [mine]
    assert mine.read_bytes() == b"mine"


def stored_class(top, out, answers):
    for name, answer in answers.items():
        why = QuestionResult("why", "Question A", 5, written=True, answer=answer)
        save_result(out, Result("hw0", "Sums", "graded", [why], student=name))
    matches.find_sharing(out, Course(top / "course").homework("hw0"), Roll(out).teams)
    write_class(out)
    return (out / "report.html").read_text(encoding="utf-8")


def test_a_crowd_costs_a_row_each_and_much_of_the_class_costs_none(top, tmp_path):
    rng = random.Random(0)
    unlike = [" ".join(rng.choices(INDEPENDENT.split(), k=40)) for _ in range(50)]
    answers = [OWN] * 20 + [MODEL] * 30 + unlike
    report = stored_class(top, tmp_path, {f"sample{n:02}": answer for n, answer in enumerate(answers)})
    assert rows(tmp_path) == [(f"sample{n:02}", "sample00", "why", "Similar wording") for n in range(1, 20)]
    assert report.count("gets a vote") == 2
    assert "Question A: 30 students" in report


def test_two_rows_of_one_student_are_no_match(top, tmp_path):
    stored_class(top, tmp_path, dict.fromkeys(["sample01", "sample01 (1)"], OWN))
    assert rows(tmp_path) == []


@pytest.mark.parametrize(
    ("code", "id"),
    [
        (["STUDENT_ID=' Ab 1 '  # mine"], "ab1"),
        (['STUDENT_ID = ""', "STUDENT_ID = 2041"], "2041"),
        (['STUDENT_ID = "ab1"\nSTUDENT_ID = ""  #@param {type:"string"}'], ""),
        (['# STUDENT_ID = "ab1"', "STUDENT_ID = input()"], ""),
    ],
)
def test_the_id_is_the_last_one_typed(code, id):
    assert typed_id(code) == id
