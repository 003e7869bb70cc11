import errno
import json
import subprocess
import sys
import tracemalloc
import unicodedata
from pathlib import Path

import pytest
from kit import grades
from marginkit.model.errors import KitError
from marginkit.model.result import QuestionResult
from marginkit.records.folder import files_of, load_result, load_results, save_result
from output_samples import change, load_grade, mark, sample, write_class

ORDINARY = ["1042", "Sample Student 01", "hw1 (2)", "work [final]", "sample01@example.edu", "a.b", "样本"]
AWKWARD = [
    "=1+1",
    "a/b",
    "a\\b",
    "a_b",
    "..",
    ".",
    "",
    " ",
    "x" * 300,
    "x" * 301,
    "样" * 100,
    "NUL",
    "con.txt",
]
AWKWARD += ["ab", "AB", "Ab", "é", "e\u0301", "end.", "a\nb", "a\0b", "*", "../../up", "-rf"]


def tree(out):
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


def test_every_id_gets_its_own_safe_file(tmp_path):
    out = tmp_path / "out"
    for student in ORDINARY + AWKWARD:
        save_result(out, sample(student))
    write_class(out)
    for folder in ("results", "feedback"):
        names = [path.name for path in (out / folder).iterdir()]
        assert len({unicodedata.normalize("NFC", name).casefold() for name in names}) == len(
            ORDINARY + AWKWARD
        )
        assert all(len(name.encode()) < 255 and name.isprintable() and name[0] not in ".-=" for name in names)
    assert list(tmp_path.iterdir()) == [out]
    assert [files_of(out, student).feedback.stem for student in ORDINARY] == ORDINARY
    assert all(load_result(out, student) == sample(student) for student in ORDINARY + AWKWARD)
    assert [result.student for result in load_results(out)] == sorted(ORDINARY + AWKWARD)
    assert load_result(out, "aB") is None


def test_the_sheet_has_the_documented_columns_and_no_false_zero(tmp_path):
    save_result(tmp_path, sample("a", name="Sample Student 01", late=True, file="a.ipynb"))
    save_result(tmp_path, sample("b", "unreadable", notes=["It is a PDF.", "Sorry."]))
    save_result(tmp_path, sample("c", "grader_error", error="SECRET"))
    save_result(tmp_path, sample("d", passed=(False, False)))
    write_class(tmp_path)
    assert (tmp_path / "grades.csv").read_bytes().decode().split("\r\n") == [
        "student,name,status,auto_score,auto_max,manual_score,manual_max,total,late,file,notes,range,why",
        "a,Sample Student 01,graded,2,4,,3,,true,a.ipynb,,2,",
        "b,,unreadable,,4,,3,,false,,It is a PDF. Sorry.,,",
        "c,,grader_error,,4,,3,,false,,,,",
        "d,,graded,0,4,,3,,false,,,0,",
        "",
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", '=A1,"\n=2'])
def test_formulas_stay_text(tmp_path, text):
    save_result(tmp_path, sample(text, name=text, file=text, notes=[text]))
    write_class(tmp_path)
    (row,) = grades(tmp_path).values()
    assert {row[column] for column in ("student", "name", "file", "notes")} == {
        "'" + text.translate(str.maketrans("\t\r\n", "   "))
    }


def test_excel_is_told_when_the_sheet_is_not_ascii(tmp_path):
    save_result(tmp_path, sample(name="样本"))
    write_class(tmp_path)
    assert (tmp_path / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")
    assert grades(tmp_path)["s1"]["name"] == "样本"


def test_questions_keep_their_own_columns(tmp_path):
    newer = sample("b")
    newer.questions.insert(0, QuestionResult("total", "Added", 1, score=1))
    save_result(tmp_path, sample("a"))
    save_result(tmp_path, newer)
    write_class(tmp_path)
    rows = grades(tmp_path).values()
    assert [(row["range"], row["total (question)"], row["total"]) for row in rows] == [
        ("2", "", ""),
        ("2", "1", ""),
    ]


KILLED = """
import os, sys
from pathlib import Path
from output_samples import write_class, load_grade, sample
from marginkit.records.folder import save_result

for moment in range(1, 9):
    if os.fork() == 0:
        out, renames = Path(sys.argv[1], str(moment)), []
        def die(event, arguments):
            if event == "os.rename":
                renames.append(arguments)
                if len(renames) == moment:
                    os._exit(9)
        sys.addaudithook(die)
        for student in ("a", "A"):
            save_result(out, sample(student))
        write_class(out)
        os._exit(0)
    assert os.waitstatus_to_exitcode(os.wait()[1]) == 9
"""


def finish(out):
    for student in ("a", "A"):
        if load_result(out, student) is None:
            save_result(out, sample(student))
    write_class(out)
    return tree(out)


@pytest.mark.skipif(sys.platform == "win32", reason="forks")
def test_a_kill_during_any_write_and_a_rerun_give_a_clean_run(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=Path(__file__).parent, check=True)
    clean = finish(tmp_path / "clean")
    for moment in range(1, 9):
        assert list((tmp_path / str(moment)).rglob("*.tmp"))
        assert finish(tmp_path / str(moment)) == clean


def test_a_full_disk_keeps_the_old_files(tmp_path, monkeypatch):
    before = finish(tmp_path)

    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "replace", full)
    with pytest.raises(OSError):
        save_result(tmp_path, sample("a", passed=(True, True)))
    assert tree(tmp_path) == before


@pytest.mark.parametrize("name", ["feedback/a.html", "results/a.json", "grades.csv", "report.html"])
def test_an_edited_view_is_written_again_from_the_result(tmp_path, name):
    before = finish(tmp_path)
    (tmp_path / name).write_text("edited")
    write_class(tmp_path)
    assert tree(tmp_path) == before


def test_figures_are_not_kept_in_memory(tmp_path):
    for n in range(60):
        result = sample(str(n))
        change(result.questions[0], figures=["A" * 1_000_000])
        save_result(tmp_path, result)
    tracemalloc.start()
    write_class(tmp_path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60 * 1_000_000 / 3


def test_writing_results_does_not_import_nbgrader():
    code = "import sys, marginkit.views.class_files; print({'nbgrader', 'nbconvert'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def state(out, student="s1"):
    result = load_grade(out, student)
    return result.status, result.auto_score, result.total


@pytest.fixture
def out(tmp_path):
    """One student with 2 automatic points and a written answer marked 2.5."""
    save_result(tmp_path, sample())
    mark(tmp_path, "s1", "why", score=2.5, comment="Nearly there.")
    return tmp_path


def test_marks_reach_every_file(out):
    assert load_grade(out, "s1").total == 4.5
    write_class(out)
    assert [grades(out)["s1"][column] for column in ("manual_score", "why", "total")] == ["2.5", "2.5", "4.5"]
    assert json.loads((out / "results/s1.json").read_text())["total"] == 4.5
    assert "Nearly there." in files_of(out, "s1").feedback.read_text(encoding="utf-8")


def test_marks_survive_a_corrected_check_and_an_added_question(out):
    result = sample(passed=(True, True), answer="Because\n$a<b$. ")
    change(result.questions[1], figures=["another run's plot"])
    save_result(out, result)
    assert state(out) == ("graded", 4, 6.5)
    result.questions.insert(0, QuestionResult("new", "Added", 1, written=True))
    save_result(out, result)
    assert [question.score for question in load_grade(out, "s1").questions] == [None, 4, 2.5]


@pytest.mark.parametrize("status", ["unreadable", "grader_error"])
def test_marks_wait_while_a_resubmission_has_no_score(out, status):
    mark(out, "s1", "range", score=3)
    save_result(out, sample(status=status))
    write_class(out)
    assert state(out) == (status, None, None)
    save_result(out, sample())
    assert state(out) == ("graded", 3, 5.5)


def test_a_mark_for_a_changed_answer_is_kept_and_flagged(out):
    save_result(out, sample(answer="Another reason."))
    assert state(out) == ("needs_review", 2, 4.5)
    assert "Question A" in load_grade(out, "s1").notes[0]
    mark(out, "s1", "why", score=2.5)
    assert state(out) == ("graded", 2, 4.5)
    assert load_grade(out, "s1").notes == []


@pytest.mark.parametrize("marked, status", [("A reason.", "graded"), ("", "needs_review")])
def test_a_mark_holds_for_the_same_files_unless_their_answer_had_been_missed(tmp_path, marked, status):
    save_result(tmp_path, sample(answer=marked, submission="same"))
    mark(tmp_path, "s1", "why", score=0)
    save_result(tmp_path, sample(answer="The old prompt. A reason.", submission="same"))
    assert state(tmp_path) == (status, 2, 2)


def test_a_mark_is_flagged_when_its_points_change(out):
    result = sample()
    change(result.questions[1], points=2)
    save_result(out, result)
    assert state(out)[0] == "needs_review"


def test_marking_never_alters_the_automatic_result(tmp_path):
    save_result(tmp_path, sample())
    before = files_of(tmp_path, "s1").automatic.read_bytes()
    mark(tmp_path, "s1", "range", score=4, comment="By hand.")
    write_class(tmp_path)
    assert files_of(tmp_path, "s1").automatic.read_bytes() == before
    assert json.loads((tmp_path / "results/s1.json").read_text())["unmarked"]["scores"]["range"] == 2


def test_overrides_and_extra_credit_apply_once_and_can_be_taken_back(out):
    mark(out, "s1", "range", extra=1)
    for _ in range(2):
        save_result(out, load_result(out, "s1"))
        assert state(out) == ("graded", 3, 5.5)
    assert load_result(out, "s1") == sample()
    mark(out, "s1", "range", score=0)
    assert state(out) == ("graded", 0, 2.5)
    mark(out, "s1", "range")
    mark(out, "s1", "why")
    assert state(out) == ("graded", 2, None)


@pytest.mark.parametrize("passed, status", [((True, True), "graded"), ((False, False), "needs_review")])
def test_an_override_is_flagged_when_the_automatic_score_moves_elsewhere(out, passed, status):
    mark(out, "s1", "range", score=4)
    save_result(out, sample(passed=passed))
    assert state(out) == (status, 4, 6.5)


def test_scores_by_hand_settle_an_unreadable_submission_until_it_can_be_read(tmp_path):
    save_result(tmp_path, sample(status="unreadable"))
    mark(tmp_path, "s1", "why", score=1)
    assert state(tmp_path) == ("unreadable", None, None)
    mark(tmp_path, "s1", "range", score=0)
    assert state(tmp_path) == ("graded", 0, 1)
    save_result(tmp_path, sample(status="unreadable", submission="another file"))
    assert state(tmp_path) == ("unreadable", None, None)
    save_result(tmp_path, sample())
    assert state(tmp_path)[0] == "needs_review"


def test_a_settled_doubt_stays_settled_but_a_new_one_does_not(out):
    mark(out, "s1", "", resolved=["Two notebooks."])
    save_result(out, sample(status="needs_review", notes=["Two notebooks."]))
    assert state(out)[0] == "graded"
    save_result(out, sample(status="needs_review", notes=["Another homework."]))
    assert state(out)[0] == "needs_review"


@pytest.mark.parametrize(
    "old, new", [('"format": 2', '"format": 3'), ("{", ""), ("2.5", '"2,5"'), ("2.5", "NaN")]
)
def test_marks_that_cannot_be_read_are_never_ignored(out, old, new):
    (path,) = (out / "marks").iterdir()
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(KitError, match=path.name):
        write_class(out)
