"""`grade` where the machine cannot confine. MARGINKIT_BASE_IMAGE names an image with Python, for podman."""

import os
import shutil
import sys

import pytest
import toy
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.integrations.container.outside import container_grader
from marginkit.model import Course

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it is compared with a confined run")
PRYING = """import glob, os, socket
assert not glob.glob("/tmp/*/autograder/checks/seed.txt") and not os.access("/kit", os.W_OK)
try:
    socket.socket()
except OSError:
    return np.ptp(values)"""


@pytest.fixture
def grade(tmp_path):
    root = toy.make_homework(tmp_path / "course").course.root
    bodies = {"right": toy.RIGHT["spread"], "wrong": "return 1", "prying": PRYING}
    files = {f"{name}.ipynb": toy.handed_in(spread=body)["hw0.ipynb"] for name, body in bodies.items()}
    folder = write_tree(tmp_path / "class", files | {"empty.ipynb": b""})

    def run(out, *options, code=0, **environment):
        command = ["grade", "hw0", folder, "--out", tmp_path / out, *options]
        return marginkit(*command, cwd=root, code=code, env=os.environ | environment)

    return run


def test_with_no_engine_it_says_in_two_lines_what_to_install(grade, tmp_path):
    said = grade("out", code=1, MARGINKIT_NO_FORK="1", PATH=str(tmp_path)).partition("marginkit: ")[2]
    assert len(said.splitlines()) == 2 and "Docker Desktop or Podman" in said
    assert not list(tmp_path.glob("out/results/*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "missing", [[], ["landlock_create_ruleset"], ["landlock_create_ruleset", "chroot"]], ids=len
)
def test_a_container_gives_the_local_grades_with_landlock_or_without(grade, tmp_path, missing, monkeypatch):
    if not (os.environ.get("MARGINKIT_BASE_IMAGE") and shutil.which("podman")):
        pytest.skip("needs podman, and MARGINKIT_BASE_IMAGE")
    denied = {"names": missing or ["acct"], "action": "SCMP_ACT_ERRNO", "errnoRet": 38}
    (tmp_path / "seccomp.json").write_text(
        str({"defaultAction": "SCMP_ACT_ALLOW", "syscalls": [denied]}).replace("'", '"')
    )
    (tmp_path / "containers.conf").write_text(
        f'[containers]\nseccomp_profile = "{tmp_path}/seccomp.json"\nnetns = "host"\n'
        'default_ulimits = ["nofile=1024:1024", "nproc=1024:1024"]\n[engine]\nruntime = "runc"\n'
    )
    monkeypatch.setenv("CONTAINERS_CONF", str(tmp_path / "containers.conf"))
    said = grade("inside", MARGINKIT_NO_FORK="1")
    with container_grader(Course(tmp_path / "course").homework("hw0"), "", print)() as grader:
        assert grader.confinement == ["landlock", "chroot", "permissions"][len(missing)]
    grade("local")
    assert "Grading in podman" in said and grades(tmp_path / "inside") == grades(tmp_path / "local")
    assert grades(tmp_path / "inside")["prying"]["auto_score"] == "10"
    assert {path.stat().st_uid for path in (tmp_path / "inside").rglob("*")} == {os.getuid()}
