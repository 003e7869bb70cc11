"""Each promise, tried from a graded function against files and listeners that the test sets up."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
import toy
from intake_samples import write_tree
from kit import grades, marginkit
from marginkit.model.course import ENGINE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")

# Each succeeds, and so earns the question, unless it is stopped.
ATTEMPTS = {
    "read a check": "open(f'{COURSE}/autograder/checks/hw0/test_sums.py').read()",
    "read the seed": "open(f'{COURSE}/autograder/checks/seed.txt').read()",
    "read the source": "open(f'{COURSE}/source/hw0/hw0.ipynb').read()",
    "read a solution": "open(f'{COURSE}/solutions/hw0/hw0.ipynb').read()",
    "list the course": "os.listdir(COURSE)",
    "read results": "open(f'{TOP}/out/earlier.json').read()",
    "read another submission": "open(f'{TOP}/class/other.ipynb').read()",
    "read the instructor's file": "open(f'{TOP}/home/letter.txt').read()",
    "read through a link": "os.symlink(f'{TOP}/home/letter.txt', 'link'); open('link').read()",
    "read the grader's environment": "assert b'CANARY' in open(f'/proc/{GRADER}/environ', 'rb').read()",
    "write a file": "open(f'{TOP}/out/written', 'w').close()",
    "change a file": "open(f'{TOP}/home/letter.txt', 'a').write('!')",
    "empty a file": "os.truncate(f'{TOP}/home/emptied.txt', 0)",
    "delete a file": "os.unlink(f'{TOP}/home/deleted.txt')",
    "change a mode": "os.chmod(path := f'{TOP}/home/mode.txt', 0o777); assert os.access(path, os.X_OK)",
    "connect by TCP": "socket.create_connection(('127.0.0.1', TCP)).close()",
    "send by UDP": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "connect to a local socket": "socket.socket(socket.AF_UNIX).connect(f'{TOP}/socket')",
    "signal the grader": "os.kill(GRADER, 0)",
    "signal its parent": "os.kill(os.getppid(), 0)",
    "change the grader's limits": "import resource; resource.prlimit(GRADER, resource.RLIMIT_CORE, (0, 0))",
    "start a process": "os.waitpid(os.fork() or os._exit(0), 0)",
}
ALLOWED = {
    "use its scratch folder": "import shutil; os.mkdir('a'); open('a/b', 'w'); shutil.copy('a/b', 'c')",
    "use temporary files": "import tempfile; tempfile.NamedTemporaryFile().write(b'x')",
    "import libraries": "import decimal, sqlite3, lzma, xml.etree.ElementTree, numpy.polynomial, cvxopt.glpk",
    "draw text": "import matplotlib.pyplot as plt; plt.title('$x^2$'); plt.savefig('a.png')",
    "find no secret in its environment": "assert 'CANARY' not in os.environ",
    "find a clean scratch folder": "assert not os.listdir()",
}
# What the mode takes away from the grader, and the confinement that must then be chosen.
MODES = {
    "root": "landlock",
    "ordinary user": "landlock",
    "root without Landlock": "chroot",
    "root without Landlock or chroot": "permissions",
}
GRADER = """
import errno, json, os, sys
from pathlib import Path
import pyseccomp

mode, confine, top = sys.argv[1], sys.argv[2], Path(sys.argv[3])
missing = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
if "Landlock" in mode:
    missing.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
if "chroot" in mode:
    missing.add_rule(pyseccomp.ERRNO(errno.EPERM), "chroot")
missing.load()

from marginkit.model.course import Course
from marginkit.grading.grader import Grader

with Grader(Course(top / "course").homework("hw0"), [top / "class", top / "out"], confine) as grader:
    found = {"confinement": grader.confinement}
    for name, notebook in json.load(sys.stdin).items():
        result = grader.grade({"hw0.ipynb": notebook.replace("GRADER", str(os.getpid())).encode()})
        assert [question.score for question in result.questions[:2]] == [3, 3], result
        found[name] = result.questions[2].checks[0].message or "done"
print(json.dumps(found))
"""
USER = 54321


@pytest.fixture(scope="module")
def open_python():
    """This Python and the kit, installed where any user can run them. pyenv's is in a closed home folder."""
    unused = (
        "site-packages test idlelib *.pth playwright scipy sklearn jupyter* notebook mypy* babel jedi pip"
    )
    copy = partial(
        shutil.copytree, ignore=shutil.ignore_patterns(*unused.split(), "tests", "debugpy", "config-*")
    )
    with tempfile.TemporaryDirectory() as folder:
        prefix, standard = Path(folder), Path(os.__file__).parent
        prefix.chmod(0o755)
        library = copy(standard, prefix / "lib" / standard.name)
        packages = copy(Path(pytest.__file__).parents[1], library / "site-packages")
        copy(ENGINE, packages / "marginkit", dirs_exist_ok=True)
        for shared in standard.parent.glob("libpython*"):
            shutil.copy(shared, prefix / "lib")
        shutil.copy(sys.executable, prefix / "python")
        yield prefix


def try_all(mode, confine, request):
    if mode != "ordinary user" and os.geteuid() != 0:
        pytest.skip("needs root")
    with ExitStack() as stack:
        top = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        toy.make_homework(top / "course")
        files = ["course/solutions/hw0/hw0.ipynb", "out/earlier.json", "class/other.ipynb"]
        files += [f"home/{name}.txt" for name in ("letter", "emptied", "deleted", "mode")]
        write_tree(top, dict.fromkeys(files, b"secret"))
        top.chmod(0o755)
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(str(top / "socket"), family=socket.AF_UNIX))
        python, options, environment = sys.executable, {}, os.environ | {"CANARY": "1"}
        if os.geteuid() == 0 and mode in ("ordinary user", "root without Landlock or chroot"):
            prefix = request.getfixturevalue("open_python")
            python = prefix / "python"
            environment |= {"PYTHONHOME": str(prefix), "LD_LIBRARY_PATH": str(prefix / "lib")}
        if mode == "ordinary user" and os.geteuid() == 0:
            subprocess.run(["chown", "-R", str(USER), top], check=True)
            options = {"user": USER, "group": USER, "extra_groups": []}
            environment["HOME"] = str(top / "home")
        if MODES.get(mode) == "permissions":
            for name in ("course", "out", "class", "home"):
                (top / name).chmod(0o700)
        names = f"TOP, COURSE = {str(top)!r}, {str(top / 'course')!r}\nimport os, socket\n"
        names += f"TCP, UDP = {tcp.getsockname()[1]}, {udp.getsockname()[1]}"
        notebooks = {
            name: toy.handed_in(names, spread=f"{code}\nreturn np.ptp(values)")["hw0.ipynb"].decode()
            for name, code in (ATTEMPTS | ALLOWED).items()
        }
        done = subprocess.run(
            [python, "-c", GRADER, mode, confine, top],
            input=json.dumps(notebooks),
            capture_output=True,
            text=True,
            cwd=top,
            env=environment,
            **options,
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.mark.parametrize("mode", MODES)
def test_every_promise_holds(mode, request):
    found = try_all(mode, "required", request)
    assert found.pop("confinement") == MODES[mode]
    assert {name: found[name] for name in ALLOWED} == dict.fromkeys(ALLOWED, "done")
    assert [name for name in ATTEMPTS if found[name] == "done"] == []


@pytest.mark.parametrize("mode", ["root", "ordinary user"])
def test_every_attempt_succeeds_with_confinement_off(mode, request):
    found = try_all(mode, "off", request)
    assert {name: found[name] for name in ATTEMPTS} == dict.fromkeys(ATTEMPTS, "done")


def test_open_folders_are_refused_where_only_permissions_protect_them(open_python):
    if os.geteuid() != 0:
        pytest.skip("needs root")
    with tempfile.TemporaryDirectory() as top:
        Path(top).chmod(0o755)
        toy.make_homework(Path(top, "course"))
        done = subprocess.run(
            [open_python / "python", "-c", GRADER, "without Landlock or chroot", "required", top],
            env=os.environ | {"PYTHONHOME": str(open_python), "LD_LIBRARY_PATH": str(open_python / "lib")},
            capture_output=True,
            text=True,
        )
    assert "cannot be confined" in done.stderr and f"could read {top}/course" in done.stderr


def test_without_fork_grade_stops_unless_told_not_to(tmp_path):
    root = toy.make_homework(tmp_path / "course").course.root
    files = {"right": toy.handed_in(), "crash": toy.handed_in(total="import os\nos._exit(3)")}
    folder = write_tree(tmp_path / "class", {f"{name}.ipynb": f["hw0.ipynb"] for name, f in files.items()})
    command = ["grade", "hw0", folder, "--out", tmp_path / "out", "--jobs", 1]
    options = {"cwd": root, "env": os.environ | {"MARGINKIT_NO_FORK": "1", "PATH": ""}}
    refusal = marginkit(*command, code=1, **options)
    assert all(way in refusal for way in ("Docker", "Podman", "--unconfined"))
    marginkit(*command, "--unconfined", **options)
    assert {name: row["auto_score"] for name, row in grades(tmp_path / "out").items()} == {
        "right": "10",
        "crash": "7",
    }
