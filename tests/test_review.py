"""Marks, the rubric, the server and merging, without a browser."""

import http.client
import itertools
import json
import random
import socket
import threading
from contextlib import closing
from urllib.parse import urlsplit

import msgspec
import pytest
from kit import grades, marginkit
from marginkit.model import Course, KitError
from marginkit.records.folder import keep_files, load_result, rename_row, save_result
from marginkit.records.marks import load_marks, marks_path, subject
from marginkit.records.rubric import Item, load_rubric
from marginkit.views.notebook import feedback_notebook
from marginkit.views.pages import feedback_page
from marginkit.views.review.desk import Desk, Entries, PaperMark
from marginkit.views.review.packet import merge_returns, write_packet
from marginkit.views.review.similar import in_order, terms
from output_samples import change, load_grade, mark, sample, small_course
from reviewing import Review


@pytest.fixture
def course(tmp_path):
    return small_course(tmp_path / "course")


@pytest.fixture
def out(tmp_path):
    for student in ("s1", "s2"):
        save_result(tmp_path / "my class", sample(student))
    return tmp_path / "my class"


@pytest.fixture
def desk(out, course):
    return Desk(out, course)


def ticked(desk, student, *numbers, id=None, **fields):
    keys, key = list(load_rubric(desk.out).of("why").current), desk.key(student)
    ticks = {item: n in numbers for n, item in enumerate(keys, 1)}
    seen = desk.papers[key].questions["why"].subject
    return PaperMark(id=id or f"{numbers}", paper=key, question="why", ticks=ticks, seen=seen, **fields)


def sent(desk, *entries):
    marks, items = ([e for e in entries if isinstance(e, kind)] for kind in (PaperMark, Item))
    return Entries(class_id=desk.class_id, marks=marks, items=items)


def returned(desk, name, *entries):
    (path := desk.out.parent / name).write_bytes(msgspec.json.encode(sent(desk, *entries)))
    return path


def edited(desk, number, points, id):
    item = load_rubric(desk.out).notebook[number - 1]
    return msgspec.structs.replace(item, id=id, replaces=[item.id], points=points, by=id)


def written(out, student="s1"):
    grade = load_grade(out, student)
    return grade.status, grade.manual_score


def edit_source(desk, old, new):
    source = desk.homework.notebook("source")
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))
    return Desk(desk.out, Course(desk.homework.course.root))


def test_feedback_has_the_items_earned_and_missed_and_nothing_that_is_for_markers(desk, out):
    desk.store(sent(desk, ticked(desk, "s1", 1, by="MARKER-NAME", comment="See $x<y$.")))
    page, notebook = feedback_page(grade := load_grade(out, "s1")), feedback_notebook(grade)
    lines = [(line.text, line.points, line.earned) for line in grade.questions[1].rubric]
    assert lines == [("Names the largest value.", 1, True), (r"Compares it with $\min$.", 2, False)]
    for text in (page, notebook):
        assert "Earned" in text and "Missed" in text and "CANARY" not in text and "MARKER" not in text
    assert page.count("<math") == 3 and r"$x\\lt y$" in notebook


def test_an_added_item_is_never_missed_and_a_score_stays_in_range(desk, out):
    extras = [
        Item(id=key, key=key, question="why", points=points, text=f"the {key}", added=True)
        for key, points in (("bonus", 1), ("slip", -2))
    ]
    desk.store(sent(desk, *extras))
    desk.store(sent(desk, ticked(desk, "s1", 1, 2, 3), ticked(desk, "s2", 1, 4)))
    assert [written(out, student) for student in ("s1", "s2")] == [("graded", 3), ("graded", 0)]
    page = feedback_page(load_grade(out, "s2"))
    assert "The slip" in page and "bonus" not in page and "The items come to -1" in page


@pytest.mark.parametrize(
    "old, new, expected",
    [
        ("names the largest value", "names the very largest value", ("graded", 1)),
        ("- 1 point: names", "- 0.5 points: names", ("graded", 0.5)),
        ("names the largest value", "draws a picture", ("needs_review", 0)),
        ("- 2 points: compares", "- 1 point: is brief.\\n- 1 point: compares", ("needs_review", 1)),
    ],
)
def test_marks_follow_the_notebooks_rubric_or_are_flagged(desk, out, old, new, expected):
    desk.store(sent(desk, ticked(desk, "s1", 1)))
    desk = edit_source(desk, old, new)
    assert written(out) == expected
    edit_source(desk, new, old)
    assert written(out) == ("graded", 1)


def test_the_notebook_does_not_overrule_a_markers_edit_unseen(desk, out):
    desk.store(sent(desk, ticked(desk, "s1", 1), edited(desk, 1, 0.5, "A")))
    assert written(out) == ("graded", 0.5)
    edit_source(desk, "the largest value", "the very largest value")
    assert written(out) == ("graded", 0.5)
    edit_source(desk, "- 1 point: names", "- 1.5 points: names")
    assert written(out) == ("needs_review", None)


def test_merging_in_any_order_and_twice_gives_the_same(course, tmp_path):
    found = set()
    for n, order in enumerate(itertools.permutations(range(3))):
        for student in ("s1", "s2", "s3"):
            save_result(out := tmp_path / str(n), sample(student))
        desk = Desk(out, course)
        first, corrected = ticked(desk, "s1", 1, id="a"), ticked(desk, "s1", 2, replaces=["a"])
        files = [
            returned(desk, "early.json", first, ticked(desk, "s2", 1), ticked(desk, "s3", 1, id="b")),
            returned(desk, "late.json", corrected, edited(desk, 2, 1.5, "A")),
            returned(desk, "other.json", ticked(desk, "s2", 2), ticked(desk, "s3", 1, id="c")),
        ]
        said = [line for k in (*order, *order) for line in merge_returns(desk, [files[k]])]
        assert said[-3].endswith("no new marks") and "disagree on 1 submission" in said[-2]
        assert len(load_marks(out, "s1").entries) == 2
        found.add(tuple((row["status"], row["why"]) for row in grades(out).values()))
    assert found == {(("graded", "1.5"), ("needs_review", ""), ("graded", "1"))}


@pytest.mark.parametrize("seen, expected", [([], ("graded", 2)), (["old"], ("needs_review", None))])
def test_a_slip_that_was_taken_back_is_no_conflict_but_clearing_a_mark_is(desk, out, seen, expected):
    cleared = PaperMark(id="undone", paper=desk.key("s1"), question="why", replaces=["slip"])
    marks = [ticked(desk, "s1", 1, id=id) for id in seen] + [ticked(desk, "s1", 2, replaces=seen)]
    desk.store(sent(desk, *marks, ticked(desk, "s1", 1, id="slip", replaces=seen), cleared))
    assert written(out) == expected


def test_two_changes_to_one_item_are_a_conflict_for_those_who_have_it(desk, out):
    desk.store(sent(desk, ticked(desk, "s1", 1), ticked(desk, "s2", 2)))
    desk.store(sent(desk, edited(desk, 1, 0.5, "A"), edited(desk, 1, 0.25, "B")))
    assert [written(out, student) for student in ("s1", "s2")] == [("needs_review", None), ("graded", 2)]


def test_another_class_or_a_wrong_file_is_refused_and_nothing_is_merged(desk, out, course, tmp_path):
    save_result(tmp_path / "other", sample())
    other = Desk(tmp_path / "other", course)
    good, foreign = (returned(d, f"{d.out.name}.json", ticked(d, "s1", 1)) for d in (desk, other))
    write_packet(desk, packet := tmp_path / "packet.html", [], None)
    for bad, why in ((foreign, "another class"), (packet, "Save marks")):
        assert why in marginkit("review", out, "--merge", good, bad, cwd=course.root, code=1)
    assert written(out) == ("graded", None)


def test_a_returned_mark_follows_a_renamed_student_and_is_flagged_if_the_answer_changed(desk, out):
    path = returned(desk, "marks.json", ticked(desk, "s1", 1), ticked(desk, "s2", 1))
    rename_row(out, "s1", "sample-one")
    save_result(out, sample("s2", answer="Handed in meanwhile."))
    with pytest.raises(KitError, match="no longer in"):
        list(merge_returns(desk, [path]))
    assert written(out, "s2") == ("needs_review", 1)
    save_result(out, sample("sample-one"))
    list(merge_returns(desk, [path]))
    assert written(out, "sample-one") == ("graded", 1)


def test_merging_says_when_marks_are_for_a_question_that_has_gone(desk):
    old = msgspec.structs.replace(ticked(desk, "s1", 1), question="old-id")
    assert "old-id are kept but unused" in "".join(merge_returns(desk, [returned(desk, "a.json", old)]))
    assert "unused" not in "".join(merge_returns(desk, [returned(desk, "b.json", ticked(desk, "s2", 1))]))


def test_a_packet_holds_no_name_or_id(out, course, tmp_path):
    signed = "By Sample Quux, or QUUX, Sample (zq12345). It took 101 updates."
    result = sample("zq12345", "needs_review", answer=signed, name="Sample Quúx Third", file="quux.ipynb")
    change(result, notes=["quux.ipynb is odd."], other_files=["quux.pdf"], remarks=[signed])
    change(result.questions[1], printed="Data for zq12345")
    save_result(out, result)
    save_result(out, sample("101", answer=signed[-20:]))
    marginkit("review", out, "--packet", tmp_path / "a.html", "--question", "A", cwd=course.root)
    packet = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "quux" not in packet.lower() and "zq12345" not in packet and load_rubric(out).secret not in packet
    assert packet.count("It took 101 updates") == 6


@pytest.mark.parametrize(
    "name, wanted, share, why",
    [
        ("course/assignments/a.html", [], None, "goes to students"),
        ("my class/report.html", [], None, "not a packet"),
        ("a.html", ["range"], None, "No written question"),
        ("a.html", [], "7/6", "K/N"),
        ("a.html", [], "1/6", "nobody to mark"),
    ],
)
def test_a_packet_that_makes_no_sense_is_refused(desk, out, tmp_path, name, wanted, share, why):
    (out / "report.html").write_text("The report")
    with pytest.raises(KitError, match=why):
        write_packet(desk, tmp_path / name, wanted, share)


def test_format_1_marks_open_whole_and_are_kept_in_the_history(desk, out):
    result = load_result(out, "s1")
    old = {"score": 1.5, "extra": 0.25, "comment": "Bien.", "seen": subject(result, result.questions[1])}
    stored = {"format": 1, "student": "s1", "questions": {"why": old}, "resolved": ["Odd."], "flagged": True}
    marks_path(out, "s1").write_text(json.dumps(stored))
    assert written(out) == ("graded", 1.75)
    desk.store(sent(desk, ticked(desk, "s1", 1, replaces=["format 1: why"])))
    first, whole, _ = json.loads(marks_path(out, "s1").read_text())["entries"]
    assert old.items() <= first.items() and (whole["resolved"], whole["flagged"]) == (["Odd."], True)
    assert written(out) == ("graded", 1)


def test_similar_answers_come_together():
    kinds = ["the norm grows slowly", "it has a hidden cap", "by induction on t"]
    answers = {f"{n:02}": terms(f"{kinds[n % 3]} says sample{n}") for n in range(30)}
    order = [int(key) % 3 for key in in_order(answers | {"99": terms("")})[:30]]
    assert len(list(itertools.groupby(order))) == 3


def test_a_folder_without_results_is_named(tmp_path, course):
    with pytest.raises(KitError, match="no graded class"):
        Desk(tmp_path, course)


def request(url, path="", body=None):
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc)) as connection:
        connection.request("POST" if body else "GET", parts.path + path, body)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def syncing(desk, *entries):
    return json.dumps(msgspec.to_builtins(sent(desk, *entries)) | {"epoch": "", "count": 0})


def test_the_server_wants_its_token_runs_no_students_page_and_stops_cleanly(desk, out, course):
    keep_files(out, "s1", {"a.html": b"<script>", "b.pdf": b"%PDF-1"})
    files, body = f"{desk.key('s1')}/file/", syncing(desk, ticked(desk, "s1", 2))
    with Review(out, course) as review:
        top = review.url[: review.url.index("/", 8)]
        assert top.startswith("http://127.0.0.1:")
        tries = [(f"{top}/",), (f"{top}/wrong/", "", body), (f"{top}/wrong/", f"{files}0")]
        assert [request(*each)[0] for each in tries] == [403] * 3 and written(out) == ("graded", None)
        kinds = [request(review.url, f"{files}{n}")[2]["Content-Type"] for n in range(2)]
        assert kinds == ["application/octet-stream", "application/pdf"]
        assert "Another `marginkit review`" in marginkit("review", out, cwd=course.root, code=1)
        assert request(review.url, "", body)[0] == 200
        review.process.terminate()
        assert review.process.wait() == 0
    assert grades(out)["s1"]["total"] == "4"


def test_a_busy_port_is_named(out, course):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = marginkit("review", out, "--no-browser", "--port", port, cwd=course.root, code=1)
    assert f"Port {port} cannot be used" in said


@pytest.mark.slow
def test_a_kill_at_any_moment_loses_no_confirmed_mark(desk, out, course):
    rng, confirmed, ids = random.Random(0), [], map(str, itertools.count())
    for _ in range(12):
        with Review(out, course) as review:
            killer = threading.Timer(rng.uniform(0, 0.7), review.process.kill)
            with pytest.raises((OSError, http.client.HTTPException)):
                for n, id in enumerate(ids):
                    assert request(review.url, "", syncing(desk, ticked(desk, "s1", 1, id=id)))[0] == 200
                    confirmed.append(id)
                    if n == 0:
                        killer.start()
        assert {*confirmed} <= {entry.id for entry in load_marks(out, "s1").entries}
    assert written(out) == ("graded", 1)


def test_a_comment_reaches_a_student_whose_file_was_unreadable(out):
    save_result(out, sample(status="unreadable"))
    mark(out, "s1", "", comment="Send the notebook.")
    mark(out, "s1", "why", comment="I could read this part.")
    for text in (feedback_page(grade := load_grade(out, "s1")), feedback_notebook(grade)):
        assert "Send the notebook." in text and "I could read this part." in text
