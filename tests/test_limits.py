import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import toy
from marginkit.grading.grader import Grader
from marginkit.model.settings import Limits
from marginkit.sandbox.quotas import GRACE_SECONDS, PRINTED_CHARACTERS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these limits need Linux")


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    homework = toy.make_homework(tmp_path_factory.mktemp("course"))
    with Grader(homework, limits=Limits()) as opened:
        yield opened


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (
            "while True:\n    try:\n        sum(range(99))\n    except BaseException:\n        pass",
            "did not finish",
        ),
        ("import signal\nsignal.setitimer(signal.ITIMER_PROF, 0)\nwhile True:\n    pass", "did not finish"),
        ("import time\ntime.sleep(1000)", "did not finish"),
        ("import threading\nthreading.Event().wait()", "did not finish"),
        ("return sum(range(10**13))", "did not finish"),
        ("import itertools\nreturn itertools.count()", "could not be read"),
        ("return np.zeros(4 * 10**6)", "over the limit"),
        ("a = []\na.append(a)\nreturn a", "recursion"),
        ("kept = []\nwhile True:\n    kept.append(bytearray(2**26))", "memory"),
        ("import mmap\nmmap.mmap(-1, 2**33)", "allocate"),
        ("with open('big', 'wb') as file:\n    file.write(bytes(2**26))", "too large"),
        ("for i in range(10**9):\n    open(f'f{i % 3000}', 'w').close()", "2000 files"),
        (
            "import os\nfor i in range(1500):\n    os.mkdir('a')\n    os.chdir('a')\nos._exit(0)",
            "ended Python|2000 files",
        ),
        ("import os, time\nos.mkdir('a', 0)\nos._exit(0)", "ended Python|2000 files"),
        (
            "import threading, time\nthreading.stack_size(2**16)\nfor _ in range(99):\n"
            "    threading.Thread(target=time.sleep, args=[99]).start()\ntime.sleep(99)",
            "threads",
        ),
        (
            "import os\nfor fd in range(3, 20):\n"
            "    try:\n        os.write(fd, b'\\xff' * 9)\n    except OSError:\n        pass",
            "could not be read",
        ),
    ],
)
def test_going_past_a_limit_costs_one_question(grader, monkeypatch, body, cause):
    # Only what never ends meets a short limit, so that no case is a race against the clock.
    monkeypatch.setattr(grader, "limits", Limits(call_seconds=1 if cause == "did not finish" else 100))
    result = grader.grade(toy.handed_in(total=body))
    assert toy.scores(result) == toy.without("total")
    assert re.search(cause, result.questions[0].checks[0].message)
    assert toy.scores(grader.grade(toy.handed_in())) == toy.FULL


def test_a_loop_is_entered_once_however_many_checks_call_it(grader, monkeypatch):
    assert Limits().call_seconds + GRACE_SECONDS <= 10
    monkeypatch.setattr(grader, "limits", Limits(call_seconds=1))
    started = []
    start = grader.launcher.start
    grader.grade(toy.handed_in(total="return 0"))  # the checks are tried on the reference only once
    monkeypatch.setattr(grader.launcher, "start", lambda: started.append(1) or start())
    result = grader.grade(toy.handed_in(total="while True:\n    pass"))
    assert len({check.message for check in result.questions[0].checks}) == 1
    assert "Cell 4, line" in result.questions[0].checks[0].traceback
    assert len(started) == 2  # the one that looped, and its replacement


def test_a_kill_from_outside_goes_to_a_person(grader, monkeypatch):
    children, start = [], grader.launcher.start
    monkeypatch.setattr(grader.launcher, "start", lambda: children.append(start()) or children[-1])

    def kill_once(path):
        if Path(path, "ready").exists():
            os.kill(children[0].pid, signal.SIGKILL)

    monkeypatch.setattr("marginkit.sandbox.process._is_overfull", kill_once)
    result = grader.grade(toy.handed_in(spread="open('ready', 'w')\nwhile True:\n    pass"))
    assert result.status == "needs_review" and "killed by the system" in result.notes[0]


def test_printing_is_capped(grader):
    result = grader.grade(toy.handed_in(total="print('x' * 10**7)"))
    assert len(result.questions[0].checks[0].printed) == PRINTED_CHARACTERS


def test_a_notebook_that_cannot_load_in_time_goes_to_a_person(grader, monkeypatch):
    monkeypatch.setattr(grader, "limits", Limits(call_seconds=0.1, submission_seconds=0.5))
    result = grader.grade(toy.handed_in(*["while True:\n    K = 1"] * 9, total="return K"))
    assert result.status == "needs_review" and "could not be loaded" in result.notes[0]


def test_waiting_for_a_core_is_not_the_students_time(tmp_path):
    burn = "import time\nend = time.process_time() + 0.3\n"
    burn += "while len(values) == 2 and time.process_time() < end:\n    pass\n"
    cores, rivals = os.sched_getaffinity(0), []
    os.sched_setaffinity(0, {min(cores)})
    try:
        with Grader(toy.make_homework(tmp_path), limits=Limits(call_seconds=0.5)) as grader:
            rivals += [
                subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
                for _ in range(8)
            ]
            assert toy.scores(grader.grade(toy.handed_in(spread=burn + toy.RIGHT["spread"]))) == toy.FULL
    finally:
        os.sched_setaffinity(0, cores)
        for rival in rivals:
            rival.kill()
            rival.wait()
