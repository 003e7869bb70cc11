import json
import os
import subprocess
import sys
from itertools import islice

import pytest
from kit import grades, marginkit
from marginkit.authoring.audit.specimens import read_notebook
from marginkit.authoring.demo import CLASS_SIZE, write_sample_class
from marginkit.authoring.samples import choose_answers, filled_in
from marginkit.grading.grader import Grader
from marginkit.model.course import Course
from marginkit.records.folder import load_result

COURSE = Course.packaged()


def lost(result):
    return {q.id for q in result.questions if not q.written and q.score < q.points}


@pytest.mark.parametrize("homework", COURSE.homeworks(), ids=lambda homework: homework.name)
def test_solution_blank_and_mixed_answers(homework):
    with Grader(homework, confine="if possible") as grader:

        def grade(notebook):
            return grader.grade({"work.ipynb": json.dumps(notebook).encode()})

        solution = read_notebook(homework, "solutions")
        assert (result := grade(solution)).status == "graded" and result.auto_score == result.auto_max
        for cell in solution["cells"]:
            cell.update(metadata={}, outputs=[])
        assert (result := grade(solution)).status == "graded" and result.auto_score == result.auto_max
        assert (result := grade(read_notebook(homework, "assignments"))).auto_score == 0
        assert result.status == "needs_review"
        for answers in islice(choose_answers(homework, seed=1), 6):
            assert lost(grade(filled_in(homework, answers))) == {a.question for a in answers if not a.right}


def test_the_demo_will_not_write_over_other_files(tmp_path):
    (tmp_path / "source").mkdir()
    assert "holds other files" in marginkit("demo", "--out", ".", cwd=tmp_path, code=1)


@pytest.mark.slow
def test_installed_from_a_wheel_in_an_empty_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    scripts, empty = tmp_path / "venv" / "bin", tmp_path / "empty"
    subprocess.run([scripts / "pip", "install", "--quiet", COURSE.root], check=True)
    empty.mkdir()

    def run(*arguments):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        return subprocess.check_output(
            [scripts / "marginkit", *arguments], cwd=empty, env=environment, text=True
        )

    named = [line.split()[-1] for line in run("demo").splitlines()[-5:]]
    assert all((empty / name).is_file() for name in named)
    for homework in COURSE.homeworks():
        out = empty / "marginkit-demo" / "graded" / homework.name
        planted = write_sample_class(
            homework, tmp_path / homework.name, with_loop=homework.name == COURSE.names[0]
        )
        assert len(grades(out)) == CLASS_SIZE
        for student, answers in planted.items():
            assert lost(load_result(out, student)) == {a.question for a in answers if not a.right}, student

    run("init", "mine")
    assert Course(empty / "mine").names == COURSE.names

    # The installed course lies among the libraries, which student code may read.
    homework = COURSE.homeworks()[0]
    seed = next((tmp_path / "venv").rglob("packaged_course")) / "autograder" / "checks" / "seed.txt"
    prying = tmp_path / "prying.py"
    prying.write_text(f"def {homework.functions[0]}(*args):\n    open({str(seed)!r})\n")
    run("grade", homework.name, prying, "--out", "pried")
    assert "PermissionError" in (empty / "pried" / "results" / "prying.json").read_text()
