"""From a download, through `grade`, to the sheet and feedback that go back, with nothing made up between."""

import base64
import csv
import io
import json
import sys
from datetime import datetime
from zipfile import ZipFile

import classes
import nbformat
import pytest
import toy
from bs4 import BeautifulSoup
from classes import work
from intake_samples import cell, notebook, write_tree, zipped
from kit import grades, marginkit
from marginkit.integrations.lms_feedback import pack_feedback
from marginkit.integrations.lms_sheet import export_sheet
from marginkit.model import KitError, Policy
from marginkit.model.settings import Late
from marginkit.records.folder import load_result
from marginkit.records.roll import Roll
from marginkit.views.review import parts
from marginkit.views.review.desk import Desk, Entries, PaperMark
from nbconvert.filters import markdown2html_mistune
from output_samples import SCRIPT, picture

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="grading a class needs Linux")


class Term:
    def __init__(self, top):
        self.top, self.out, self.homework = top, top / "out", toy.make_homework(top / "course")

    def write(self, name, content):
        content = zipped(content) if isinstance(content, dict) else content
        write_tree(self.top, {name: content.encode() if isinstance(content, str) else content})
        return self.top / name

    def grade(self, *arguments, **options):
        command = ["grade", "hw0", *arguments, "--out", self.out, "--jobs", 1]
        return marginkit(*command, cwd=self.homework.course.root, **options)

    def mark_all(self, comment="Well put."):
        """As a marker does in review. Returns how many submissions they were shown."""
        desk = Desk(self.out, self.homework.course)
        for key, paper in desk.papers.items():
            said = {"why": {"score": 5, "comment": comment, "seen": paper.questions["why"].subject}}
            said |= {"": {"resolved": paper.notes}} if paper.status == "needs_review" else {}
            before = [mark.id for mark in desk.marks(key)]
            common = {"paper": key, "replaces": before}
            marks = [PaperMark(id=f"{id} {len(before)}", question=id, **common, **said[id]) for id in said]
            desk.store(Entries(class_id=desk.class_id, marks=marks))
        return len(desk.papers)

    def export(self, sheet, column=None):
        lines = export_sheet(self.out, self.write("sheet.csv", sheet), self.top / "upload.csv", column)
        return list(csv.reader(io.StringIO((self.top / "upload.csv").read_text()))), "\n".join(lines)

    def feedback(self, unfinished=False):
        lines = pack_feedback(self.out, self.top / "feedback.zip", unfinished)
        with ZipFile(self.top / "feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}, "\n".join(lines)

    def column(self, name):
        return {student: row[name] for student, row in grades(self.out).items()}


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_a_canvas_class(term):
    term.write("course/course.toml", classes.POLICY)
    term.write(
        "out/adjustments.csv", "student,due,points,reason\nsample03,2026-10-18,,Agreed.\n104,,-1,PRIVATE\n"
    )
    download = term.write("submissions.zip", classes.CANVAS_FILES)
    printed = term.grade(download, "--roster", term.write("groups.csv", classes.CANVAS_GROUPS))
    assert (
        "Canvas download: 5 students, 1 group, 1 late" in printed and "Missing: Sample, Six (106)" in printed
    )
    assert "applies its own late policy, so nothing is taken off" in printed
    assert [grades(term.out)["106"][key] for key in ("status", "auto_score", "total")] == ["missing", "", ""]
    with pytest.raises(KitError, match="no feedback to send.*--unfinished"):
        term.feedback()
    assert len(term.feedback(unfinished=True)[0]) == term.mark_all() == 4

    table, lines = term.export(classes.CANVAS)
    assert table[0] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 0 (71)"]
    filled = {row[1]: row[5] for row in table[1:]}
    assert filled == {"101": "15.00", "102": "11.00", "103": "15.00", "104": "14.00", "105": "15.00"}
    assert "Late Sample, Two (102): no penalty" in lines and "Six (106): no submission" in lines

    files, _ = term.feedback()
    assert list(files) == [f"10{n}_500{n}_feedback.ipynb" for n in (1, 2, 3, 5)]
    for content in files.values():
        nbformat.validate(nbformat.reads(content.decode(), 4))
        assert b"Well put." in content
        assert not [word for word in (b"PRIVATE", b"model answer", b"CHECK-CANARY") if word in content]
    assert [b"largest value" in content for content in files.values()] == [False, True, False, False]
    assert b"Agreed." in files["103_5003_feedback.ipynb"]
    term.write("out/adjustments.csv", "student,points,reason\nTeam 1,-2,For both.\n")
    shared = term.feedback()[0]["105_5005_feedback.ipynb"]
    assert b"For both." in shared and b"Total: 13 / 15" in shared


def test_a_canvas_group_with_no_roster_fills_the_member_who_is_known(term):
    term.grade(download := term.write("submissions.zip", classes.CANVAS_FILES))
    term.mark_all()
    term.write("out/adjustments.csv", "student,due,reason\n102,2026-10-18,Agreed.\n")
    table, lines = term.export(classes.CANVAS)
    assert [row[1] for row in table[1:]] == ["101", "102", "103", "105"]
    assert "Other members need --roster" in lines and "give them their extension there too" in lines
    assert "every member of team_1, give" in term.grade(download, "--roster", term.top / "sheet.csv")
    term.grade(download, "--roster", term.write("groups.csv", classes.CANVAS_GROUPS))
    assert term.column("total")["104"] == term.column("total")["105"] == "15"


def test_canvas_feedback_opens_as_the_kind_of_file_that_was_uploaded(term):
    script = "\n".join(each["source"] for each in toy.cells() if each["cell_type"] == "code")
    files = {
        "one_101_1_a.zip": zipped({"a.ipynb": work(1)}),
        "two_102_2_a.py": script,
        "six_106_6_a.pdf": b"%PDF",
    }
    term.grade(term.write("submissions.zip", files))
    packed, lines = term.feedback(unfinished=True)
    assert ZipFile(io.BytesIO(packed["101_1_feedback.zip"])).namelist() == ["feedback.html"]
    assert all(line.startswith("#") for line in packed["102_2_feedback.py"].decode().splitlines())
    assert len(packed) == 2 and "Left out six (106)" in lines


def test_students_text_stays_text_in_a_feedback_notebook(term):
    hostile = f"{SCRIPT} ![x](//x/y.png) [a](javascript:b) $x$\n\n# ```\n```\n{SCRIPT}"
    cells = toy.cells(spread=f"raise ValueError({hostile!r})")
    cells[-1]["source"] = hostile
    term.grade(term.write("s.zip", {"one_101_1_a.ipynb": notebook(cells), "two_102_2_a.ipynb": work(2)}))
    term.mark_all(hostile)
    cells = json.loads(term.feedback()[0]["101_1_feedback.ipynb"])["cells"]
    page = BeautifulSoup("".join(markdown2html_mistune(each["source"]) for each in cells), "html.parser")
    assert page.get_text().count(SCRIPT) >= 6 and not page.select("script, img, a:not(.anchor-link)")


def test_a_moodle_class(term):
    term.write("course/course.toml", classes.POLICY)
    download, sheet = term.write("hw0.zip", classes.MOODLE_FILES), term.write("sheet.csv", classes.MOODLE)
    assert "give its worksheet as --roster" in term.grade(download)
    term.mark_all()
    table, lines = term.export(classes.MOODLE)
    assert [row[5] for row in table[1:]] == ["15.00", "", "15.00", "15.00", "15.00", ""]
    assert "Skipped Two Sample (12): its lateness was not known" in lines

    printed = term.grade(download, "--roster", sheet)
    assert (
        "Moodle download: 5 students, 1 group" in printed
        and "1 submission came after the deadline" in printed
    )
    assert term.column("total") == {"11": "15", "12": "12", "13": "15", "14": "15", "15": "15", "16": ""}
    assert [grades(term.out)["12"][key] for key in ("late", "days_late", "penalty")] == ["true", "2", "3"]
    table, lines = term.export(classes.MOODLE)
    assert [row[5] for row in table[1:]] == ["15.00", "12.00", "15.00", "15.00", "15.00", ""]
    assert "Late Two Sample (12): 3 points taken off" in lines
    files, _ = term.feedback()
    assert sorted(files) == sorted(
        name.replace("hw0.ipynb", "feedback.html") for name in classes.MOODLE_FILES
    )
    assert (
        b"2 days late, at 10% a day: -3 points" in files["Two Sample_12_assignsubmission_file/feedback.html"]
    )

    term.write(
        "out/adjustments.csv", "student,due,points,reason\nsample02@example.edu,2026-10-15 23:59,0.5,Ill.\n"
    )
    assert term.export(classes.MOODLE)[0][2][5] == "14.00"
    later = classes.MOODLE.replace(
        "Wednesday, 14 October 2026, 11:59 PM", "Thursday, 15 October 2026, 1:00 AM"
    )
    assert "One Sample (11): Moodle has a later submission" in term.export(later)[1]


def test_with_no_policy_no_grade_changes_and_moodles_drafts_and_lateness_are_said(term):
    term.grade(term.write("hw0.zip", classes.MOODLE_FILES))
    term.mark_all()
    table, lines = term.export(
        classes.MOODLE.replace("Submitted for grading -  - ", "Draft (not submitted)", 1)
    )
    assert [row[5] for row in table[1:4]] == ["", "15.00", "15.00"]
    assert "penalty" not in grades(term.out)["12"]
    assert (
        "One Sample (11): Moodle has it as a draft" in lines and "Late Two Sample (12): no penalty" in lines
    )


@pytest.mark.parametrize("group", ["Gruppe", "Csoport"])
def test_a_moodle_sheet_in_another_language_with_groups(term, group):
    sheet = classes.GERMAN.replace("Gruppe", group)
    term.grade(download := term.write("hw0.zip", classes.MOODLE_FILES))
    term.mark_all()
    table, lines = term.export(sheet)
    assert [row[5] for row in table[1:]] == ["15,00", "15,00", "", "15,00", "15,00"]
    assert "(13): Moodle has it as a draft" in lines and "Late Two Sample" in lines
    term.write("course/course.toml", classes.POLICY)
    term.grade(download, "--roster", term.write("sheet.csv", sheet))
    assert term.column("status")["13"] == "needs_review"
    term.mark_all()
    assert [row[5] for row in term.export(sheet)[0][1:]] == ["15,00", "12,00", "15,00", "15,00", "15,00"]


GRADESCOPE = (
    "submission_1:\n  :submitters:\n  - :sid: a\n  - :sid: b\n  :created_at: 2026-10-15 04:15:00.5 Z\n"
)


@pytest.mark.parametrize(
    ("files", "totals", "returned"),
    [
        (
            {"7-55 - One Sample - Oct 15, 2026 1214 AM/hw0.ipynb": work(1)}
            | {"8-55 - Two Sample - Oct 15, 2026 1215 AM - hw0.ipynb": work(2)},
            {"7": "15", "8": "13.5"},
            [
                "7-55 - One Sample - Oct 15, 2026 1214 AM/feedback.html",
                "8-55 - Two Sample - Oct 15, 2026 1215 AM - feedback.html",
            ],
        ),
        ({"HW_one_attempt_2026-11-30-00-00-00_hw0.ipynb": work(1)}, {"one": "0"}, ["one.html"]),
        (
            {"submission_metadata.yml": GRADESCOPE, "submission_1/hw0.ipynb": work(1)},
            {"a": "13.5", "b": "13.5"},
            ["a.html", "b.html"],
        ),
    ],
    ids=["Brightspace", "Blackboard", "Gradescope"],
)
def test_the_penalty_applies_wherever_the_time_is_known(term, files, totals, returned):
    term.write("course/course.toml", classes.POLICY)
    term.grade(term.write("download.zip", files))
    term.mark_all()
    assert list(term.feedback()[0]) == returned
    term.grade()
    assert term.column("total") == totals


def test_days_are_elapsed_time_and_a_missing_zone_is_asked_for():
    due, time = datetime(2026, 10, 31, 23, 59), datetime(2026, 11, 1, 23, 30)  # the clocks go back between
    assert Policy(due, Late(), "America/New_York").days_late(time) == 2
    assert Policy(due).days_late(time) == 1
    with pytest.raises(KitError, match="timezone"):
        Policy(due).days_late(datetime.fromisoformat("2026-11-01T00:00:00+00:00"))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    term = Term(tmp_path_factory.mktemp("term"))
    term.grade(term.write("s.zip", {"one_101_1_a.ipynb": work(1), "two_102_2_a.ipynb": work(2)}))
    return term


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("101;16.10.2026 23:59;-2,5;Why", "Your deadline was 2026-10-16 23:59, and -2.5 points: Why"),
        ("101.0;10/16/2026 11:59 PM;;Why", "Your deadline was 2026-10-16 23:59: Why"),
        ("One;;+1;Why", "+1 point: Why"),
    ],
)
def test_adjustments_as_people_type_them(graded, row, meant):
    graded.write("out/adjustments.csv", f"\ufeffStudent;Due;Points;Reason;Remarks\r\n{row}\r\n;;;\r\n---\r\n")
    assert [str(each) for each in Roll(graded.out).terms.adjustments["101"]] == [meant]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("101,10/11/2026,,Why", "day first or month first"),
        ("101,Oct 16,,Why", "not a whole date"),
        ("101,46311.99,,Why", "not a whole date"),
        ("101,,10%,Why", "like 2.5"),
        ("101,,1.250,Why", "like 2.5"),
        ("101,,2,", "a reason"),
        ("101,,2,5,Why", "more cells"),
        ("101,,2,Why\n101,,2,Why", "repeats"),
        ("1011,,2,Why", "'1011', who is not in grades.csv"),
    ],
)
def test_an_unclear_adjustment_stops_the_export(graded, row, cause):
    graded.write("out/adjustments.csv", f"student,due,points,reason\n{row}\n")
    with pytest.raises(KitError, match=cause):
        graded.export(classes.CANVAS)


def test_points_for_an_absentee_are_not_dropped_in_silence(term):
    term.write("out/adjustments.csv", "student,points,reason\n106,9,Oral exam.\n")
    download, roster = term.write("s.zip", classes.CANVAS_FILES), term.write("r.csv", classes.CANVAS_GROUPS)
    assert "Six (106): With no submission" in term.grade(download, "--roster", roster)
    assert "give no grade" in term.column("notes")["106"] and term.column("total")["106"] == ""
    assert term.export(classes.CANVAS)[1].endswith("There is nothing to upload yet.")


def test_a_regrade_of_the_wrong_folder_leaves_nothing_there(term):
    assert "nothing to grade" in term.grade(code=1)
    assert not term.out.exists()


def test_feedback_never_replaces_the_download(graded):
    (graded.out / "adjustments.csv").unlink(missing_ok=True)
    with pytest.raises(KitError, match="holds the submissions"):
        pack_feedback(graded.out, graded.top / "s.zip", unfinished=True)


def test_a_corrected_check_reaches_everyone_or_nobodys_score_is_sent(term):
    wrong = work(1, spread="return 0")
    term.grade(first := term.write("101.ipynb", wrong), second := term.write("102.ipynb", wrong))
    term.mark_all()
    (term.homework.checks / "test_free.py").write_text(
        "import pytest\n@pytest.mark.question('spread', weight=2)\ndef test_free(): pass\n"
    )
    table, lines = term.export(classes.CANVAS)
    assert len(table) == 1 and lines.count("the checks may have changed") == 2
    second.unlink()
    assert "moved: 102: 6 -> 8" in term.grade(first)
    assert [row[5] for row in term.export(classes.CANVAS)[0][1:]] == ["13.00", "13.00"]

    (term.homework.checks / "test_free.py").unlink()
    term.write("out/automatic/102.zip", "damaged")
    assert "not regraded without their files: 102" in term.grade(first)
    assert [row[1] for row in term.export(classes.CANVAS)[0][1:]] == ["101"]


@pytest.mark.parametrize("second", [work("a"), work("b")], ids=["the same bytes", "other work"])
def test_the_homeworks_own_name_replaces_only_a_file_from_the_same_place(term, second):
    term.grade(term.write("late/alpha/hw0.ipynb", work("a")).parent)
    term.mark_all("PRIVATE")
    term.grade(term.write("late/beta/hw0.ipynb", second).parent)
    assert term.column("total") == {"hw0": "15", "hw0 (beta)": ""}
    assert "PRIVATE" not in (term.out / "feedback/hw0 (beta).html").read_text()
    term.grade(term.write("late/beta/hw0.ipynb", work("b", spread="return 0")).parent)
    assert term.column("auto_score") == {"hw0": "10", "hw0 (beta)": "6"}
    (term.out / "results/hw0.json").unlink()
    term.grade(term.write("late/gamma/hw0.ipynb", work("c")).parent)
    assert term.column("total") == {"hw0 (beta)": "", "hw0 (gamma)": ""}


def test_one_students_file_saved_over_anothers_takes_neither_their_row_nor_their_marks(term):
    term.grade(term.write("downloads/hw0.ipynb", work("a")), "--whose", "hw0.ipynb=alpha")
    term.mark_all()
    term.grade(path := term.write("downloads/hw0.ipynb", work("b")), "--whose", "hw0.ipynb=beta")
    assert term.column("total") == {"alpha": "15", "beta": ""}
    term.grade(path, "--whose", "hw0.ipynb=gamma")  # the same bytes, so this corrects the last
    assert term.column("total") == {"alpha": "15", "gamma": ""}


def test_namesakes_in_sections_that_are_graded_in_turn_keep_their_own_rows(term):
    for n, section in enumerate(["secA", "secB"]):
        term.grade(write_tree(term.top / section, {"alpha.ipynb": work(n), f"own{n}.ipynb": work(9 - n)}))
    assert set(grades(term.out)) == {"alpha", "alpha (secB)", "own0", "own1"}


def test_namesakes_in_two_sections_keep_their_own_rows(term):
    files = {"sectionB/alpha.ipynb": work(1), "sectionB/beta.ipynb": work(2), "sectionC/gamma.ipynb": work(3)}
    term.grade(write_tree(term.top / "class", files))
    term.mark_all()
    term.grade(write_tree(term.top / "class", {"sectionA/alpha.ipynb": work(4, spread="return 0")}))
    assert [term.column("total")[student] for student in ("alpha", "alpha (sectionA)")] == ["15", ""]


def test_an_id_that_is_someone_elses_is_asked_about_and_an_older_upload_does_not_return(term):
    term.grade(first := term.write("first.zip", classes.CANVAS_FILES))
    other = term.write("other.zip", {"Other Person_101_assignsubmission_file/hw0.ipynb": work(9)})
    assert "which sampleone has already" in term.grade(other, code=1)
    term.grade(term.write("sampleone_101_6001_hw0-1.ipynb", work(1, spread="return 0")))
    assert "a later submission is already graded: 101" in term.grade(first)
    assert term.column("auto_score")["101"] == "6"


def test_grading_the_first_zip_again_does_not_undo_a_resubmission(term):
    first = term.write("class.zip", {"alpha.ipynb": work(1, spread="return 0"), "beta.ipynb": work(2)})
    term.grade(first, "--split", "class.zip")
    for _ in range(2):
        term.grade(term.write("late/alpha.ipynb", work(1)))
    assert "a later submission is already graded: alpha" in term.grade(first, "--split", "class.zip")
    assert term.column("auto_score") == {"alpha": "10", "beta": "10"}
    term.grade(first, "--split", "class.zip", "--whose", "alpha.ipynb=alpha")
    assert term.column("auto_score")["alpha"] == "6"


def test_lone_files_that_only_look_like_canvass_never_replace_each_other(term):
    for n in (1, 2):
        term.grade(term.write(f"cs_229_100{n}_hw2.ipynb", work(n)))
    assert len(grades(term.out)) == 2


def test_marks_follow_the_work_when_it_is_identified_and_what_was_said_is_remembered(term):
    folder = write_tree(term.top / "class", {"one_sample.ipynb": work(1), "hw0.ipynb": work(2)})
    term.grade(folder)
    term.mark_all()
    roster = term.write("roster.csv", "id,name\n101,One Sample\n102,Two Sample\n103,Three Sample\n")
    term.grade(folder, "--roster", roster, "--whose", "hw0.ipynb=Two Sample")
    term.grade(folder)
    assert term.column("total") == {"101": "15", "102": "15", "103": ""}
    term.write("class/hw0.ipynb", work(3))
    assert "has changed since you said that it was 102's" in term.grade(folder, code=1)


def test_the_marker_is_shown_everything_that_was_handed_in(term):
    def shown(student):
        desk = Desk(term.out, term.homework.course)
        result, files = desk.work(key := desk.key(student))
        return parts.answer(result, "why") + parts.submission(result, files, term.homework, key)

    def hand_in(pdf):
        cells = toy.cells()
        cells[-1]["source"] = "See the PDF, and ![](images/proof.png) ![](gone.png)"
        cells.insert(5, cell("markdown", "A doubt about the first task."))
        files = {"hw0.ipynb": notebook(cells), "answers.pdf": pdf, "proof.png": base64.b64decode(picture())}
        term.grade(term.write("alpha.zip", files))

    hand_in(b"%PDF first")
    for part in (
        "answers.pdf",
        "/file/0",
        picture(),
        "gone.png",
        "A doubt about the first task.",
    ):
        assert part in shown("alpha")
    assert load_result(term.out, "alpha").other_files == ["alpha.zip/answers.pdf"]
    term.mark_all()
    hand_in(b"%PDF second")
    assert term.column("status") == {"alpha": "needs_review"}


@pytest.mark.parametrize("members", [("100", "101", "102", "103"), ("102", "103")])
def test_a_groups_marks_survive_a_correction_to_its_members(term, members):
    def grade(ids):
        rows = [f"{id},Sample {id},{'Red' if id in ids else ''}" for id in ("100", "101", "102", "103")]
        roster = term.write("roster.csv", "\n".join(["id,name,group", *rows]))
        term.grade(term.write("class/Red.ipynb", work(1)).parent, "--roster", roster)

    grade(("101", "102", "103"))
    assert term.mark_all() == 1
    grade(members)
    assert [term.column("total")[member] for member in members] == ["15"] * len(members)
