"""Made-up classes for the toy homework: their notebooks, and the LMSs' downloads and sheets."""

import toy
from intake_samples import notebook
from marginkit.intake.hints import Hints
from marginkit.intake.people import find_submissions
from marginkit.records.placing import Placing

SIDE = notebook([toy.cell("code", "print('an experiment')")])


def work(mark, **bodies):
    """A notebook that can be told from any other by this mark."""
    return toy.handed_in(f"# <{mark}>", **bodies)["hw0.ipynb"]


def divided(homework, paths, out=None, **hints):
    hints = Hints(**hints)
    return Placing(hints, lambda student: False).place(find_submissions(list(paths), homework, out, hints))


CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Reading 0 (70),Homework 0 (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.00,(read only)
"Sample, One",101,9001,sample01,A,4.00,,80.00
"Sample, Two",102,9002,sample02,A,5.00,,100.00
"Sample, Three",103,9003,sample03,A,,,
"Sample, Four",104,9004,sample04,A,,,
"Sample, Five",105,9005,sample05,A,,,
"Sample, Six",106,9006,sample06,A,,,
"Student, Test",199,,f00d,A,,,
"""
CANVAS_GROUPS = """\
name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id
"Sample, One",101,9001,sample01,A,,
"Sample, Two",102,9002,sample02,A,,
"Sample, Three",103,9003,sample03,A,,
"Sample, Four",104,9004,sample04,A,Team 1,7
"Sample, Five",105,9005,sample05,A,Team 1,7
"Sample, Six",106,9006,sample06,A,,
"""
CANVAS_FILES = {
    "sampleone_101_5001_hw0.ipynb": work(1),
    "sampletwo_LATE_102_5002_hw0.ipynb": work(2, spread="return max(values)"),
    "samplethree_103_5003_hw0.ipynb": work(3),
    "team_1_105_5005_hw0.ipynb": work(5),
}
MOODLE = """\
Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 11,One Sample,sample01@example.edu,Submitted for grading -  - ,,,15.00,Yes,\
"Wednesday, 14 October 2026, 11:59 PM",-,
Participant 12,Two Sample,sample02@example.edu,Submitted for grading - 1 day 2 hours late -  - ,,,15.00,Yes,\
"Friday, 16 October 2026, 2:00 AM",-,
Participant 13,Three Sample,sample03@example.edu,\
"Submitted for grading - Extension granted until: Sunday, 18 October 2026, 11:59 PM",,,15.00,Yes,\
"Saturday, 17 October 2026, 9:00 AM",-,
Participant 14,Four Sample,sample04@example.edu,Submitted for grading -  - ,Red,,15.00,Yes,\
"Tuesday, 13 October 2026, 9:00 AM",-,
Participant 15,Five Sample,sample05@example.edu,Submitted for grading -  - ,Red,,15.00,Yes,\
"Tuesday, 13 October 2026, 9:00 AM",-,
Participant 16,Six Sample,sample06@example.edu,No submission,,,15.00,Yes,-,-,
"""
MOODLE_FILES = {
    "One Sample_11_assignsubmission_file/hw0.ipynb": work(1),
    "Two Sample_12_assignsubmission_file/hw0.ipynb": work(2),
    "Three Sample_13_assignsubmission_file/hw0.ipynb": work(3),
    "Red_11_assignsubmission_file/hw0.ipynb": work(4),  # Moodle numbers groups and people alike
}
GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)
Teilnehmer/in11,One Sample,sample01@example.edu,Zur Bewertung abgegeben,,,"15,00",Ja,\
"Mittwoch, 14. Oktober 2026, 23:59",-
Teilnehmer/in12,Two Sample,sample02@example.edu,Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät,,,"15,00",\
Ja,"Freitag, 16. Oktober 2026, 02:00",-
Teilnehmer/in13,Three Sample,sample03@example.edu,Entwurf (nicht abgegeben),,,"15,00",Ja,\
"Dienstag, 13. Oktober 2026, 09:00",-
Teilnehmer/in14,Four Sample,sample04@example.edu,Zur Bewertung abgegeben,Red,,"15,00",Ja,\
"Dienstag, 13. Oktober 2026, 09:00",-
Teilnehmer/in15,Five Sample,sample05@example.edu,Zur Bewertung abgegeben,Red,,"15,00",Ja,\
"Dienstag, 13. Oktober 2026, 09:00",-
"""
POLICY = """\
timezone = "America/New_York"
[late]
percent_per_day = 10
grace_minutes = 15
[homework.hw0]
due = 2026-10-14T23:59:00
"""
