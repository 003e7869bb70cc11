"""Canvas's and Moodle's sheets come back with one column filled and nothing else changed."""

import csv
import io
import re

import pytest
from marginkit.integrations.lms_sheet import export_sheet
from marginkit.model.errors import KitError
from marginkit.model.result import QuestionResult, Result
from marginkit.records.folder import save_result
from output_samples import mark

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1: Lines (71),Homework 10 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,100.00,20.00,(read only)
"Échantillon, Un",101,0017,sample01,A,,12.50,62.50
"Sample, Two",102,0018,sample02,A,55.25,,55.25
"Sample, Three",103,0019,sample03,A,EX,,
"Sample, Four",104,0020,sample04,A,,,
"""
MOODLE = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Notes
Participant 101,Un Échantillon,sample01@example.edu,Red,,100.00,Yes,-,"Two lines,
kept; ""as"" they are"
Participant 102,Two Sample,sample02@example.edu,Red,55.00,100.00,Yes,-,
Participant 103,Three Sample,sample03@example.edu,Blue,,100.00,No,-,
Participant 104,Four Sample,sample04@example.edu,Blue,,100.00,Yes,-,
"""


def result(student, name="", auto=60.5, manual=27.0, status="graded", **more):
    """An automatic result, and the mark for its written answer."""
    questions = [QuestionResult("a", "A", 70, score=auto), QuestionResult("b", "B", 30, True, answer="So.")]
    made = Result("hw1_lines", "Homework 1: Lines", status, questions, student=student, name=name, **more)
    return made, manual


def rows(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def respelled(text, delimiter=",", change=str):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows([map(change, row) for row in rows(text)])
    return stream.getvalue()


def decimal_comma(cell):
    return re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell)


@pytest.fixture
def export(tmp_path):
    def run(sheet, *results, column=None):
        for each, manual in results:
            save_result(tmp_path, each)
            mark(tmp_path, each.student, "b", score=manual)
        (tmp_path / "in.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        lines = export_sheet(tmp_path, tmp_path / "in.csv", tmp_path / "out.csv", column)
        text = (tmp_path / "out.csv").read_bytes().decode()
        return rows(text, ";" if ";" in text.partition("\n")[0] else ","), "\n".join(lines)

    return run


def grades(table):
    """Canvas gets only the rows that were filled. Moodle gets all, and skips a blank."""
    if table[0][0] == "Student":
        return {row[1]: row[5] for row in table[1:]}
    return [row[4] for row in table[1:]]


SPELLINGS = {
    "as downloaded": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: respelled(text).encode("cp1252"),
    "unicode text": lambda text: respelled(text, "\t").encode("utf-16"),
    "semicolons": lambda text: respelled(text, ";").encode(),
    "decimal commas": lambda text: respelled(text, ";", decimal_comma).encode(),
    "empty rows": lambda text: f"\n,,\n{text},,,,\n\n".encode(),
    "ids as decimals": lambda text: text.replace(",101,", ",101.0,").encode(),
    "a title": lambda text: f"sep=,\nGrades\n{text}".encode(),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
@pytest.mark.parametrize(("sheet", "name"), [(CANVAS, "échantillonun"), (MOODLE, "Un Échantillon")])
def test_round_trip(export, sheet, name, spelling):
    table, lines = export(SPELLINGS[spelling](sheet), result("101", name), result("102", manual=None))
    expected = rows(respelled(sheet, change=decimal_comma) if spelling == "decimal commas" else sheet)
    comma = spelling == "decimal commas" and sheet is CANVAS
    expected[-4][5 if sheet is CANVAS else 4] = "87,50" if comma else "87.50"
    if sheet is MOODLE:
        expected[-3][4] = "55.00"  # in English, Moodle reads only a dot
    assert table == ([expected[0][:6], expected[-4][:6]] if sheet is CANVAS else expected)
    assert lines.startswith("Filled 1 of 4 rows") and "(102): written answers are not all marked" in lines
    assert "(104): no submission" in lines


@pytest.mark.parametrize("status", ["needs_review", "unreadable", "grader_error"])
def test_doubtful_and_excused_students_keep_their_cells(export, status):
    table, lines = export(
        CANVAS, result("102", status=status, notes=["A reason."]), result("103"), result("9")
    )
    assert grades(table) == {}
    assert f"(102): {status}" in lines and "A reason." in lines
    assert "(103): excused" in lines and "Unmatched 9: no row" in lines


def test_changes_lateness_and_a_real_zero_are_reported(export):
    table, lines = export(CANVAS, result("102", late=True), result("104", auto=0, manual=0))
    assert grades(table) == {"102": "87.50", "104": "0.00"}
    assert "from 55.25 to 87.5" in lines and "Late Sample, Two (102)" in lines


def test_other_ids_match_but_two_results_for_one_row_do_not(export):
    table, lines = export(CANVAS, result("17"), result("Sample04"), result("102"), result("sample02"))
    assert grades(table) == {"101": "87.50", "104": "87.50"} and "2 submissions match" in lines


def test_scores_are_scaled_to_the_sheets_maximum(export):
    table, lines = export(CANVAS, result("104"), column="homework 10")
    assert grades(table) == {"104": "17.50"} and table[0][5] == "Homework 10 (72)"
    assert "Scaled from the homework's 100 points to the sheet's 20" in lines


def test_a_missing_maximum_is_mentioned(export):
    sheet = "".join(line for line in CANVAS.splitlines(keepends=True) if "Points Possible" not in line)
    assert "gives no maximum" in export(sheet, result("104"))[1]


def test_a_moodle_group_fills_its_members_and_not_the_person_with_its_number(export):
    table, lines = export(MOODLE, result("101", "Blue"), result("102", "Green"))
    assert grades(table) == ["", "55.00", "", "87.50"]
    assert "locked" in lines and "Unmatched 102 (Green)" in lines


def test_another_lms_download_fills_nothing(export):
    assert grades(export(CANVAS, result("101", "Other Person"))[0]) == {}


def test_anonymous_moodle(export):
    sheet = "Identifier,Status,Grade,Maximum grade\nParticipant 7,Submitted,,10.00\n"
    assert export(sheet, result("7", "Participant"))[0][1][2] == "8.75"


def test_moodle_in_another_language(export):
    sheet = (
        "ID,Vollständiger Name,E-Mail,Status,Bewertung,Bestwertung,Zuletzt geändert\n"
        'Teilnehmer/in7,Sample Student 01,sample01@example.edu,Abgegeben,,"50,00",-\n'
    )
    assert export(sheet, result("7", "Sample Student 01"))[0][1][4] == "43,75"


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        (CANVAS.replace("Homework 1: Lines", "Homework 1"), None, "--column"),  # it has another's grades
        (
            CANVAS.replace("1: Lines", "1").replace("55.25", "").replace("Homework 10", "HW 1 again"),
            None,
            "--column",
        ),
        (CANVAS.replace("Homework 1: Lines", "Reading Assignment 1").replace("55.25", ""), None, "--column"),
        (
            CANVAS.replace("Homework 1: Lines", "Line notebook").replace(
                "Homework 10", "Reading Assignment 1"
            ),
            None,
            "--column",
        ),
        (
            "Student,ID,Section,Homework 1 (7),Programming Assignment 1 (8)\nSample,101,A,,\n",
            None,
            "--column",
        ),
        ("Student,ID,Section,Midterm (7)\nSample,101,A,\n", None, "--column"),
        (CANVAS.replace("Homework 1: Lines (71)", "Notes"), None, "--column"),
        (CANVAS, "Homwork 1: Lines (71)", "Did you mean 'Homework 1"),
        (CANVAS, "Current Score", "no grade column"),
        (CANVAS.replace(",101,", ",1.2E+14,"), None, "rounded an ID"),
        (CANVAS.replace("12.50,62.50", "12,50,62,50"), None, "more cells"),
        (MOODLE.replace("100.00", "Pass or fail"), None, "Set it to points"),
        (b"PK\x03\x04", None, "workbook"),
        ("student,total\na,1\n", None, "not a whole Canvas"),
        ("", None, "not a whole Canvas"),
    ],
)
def test_sheets_that_cannot_be_filled_name_the_cause(export, tmp_path, sheet, column, cause):
    with pytest.raises(KitError, match=cause):
        export(sheet, result("101"), column=column)
    assert not (tmp_path / "out.csv").exists()
