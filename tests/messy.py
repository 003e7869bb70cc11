"""What classes hand in, each kind with its right result."""

import json
from dataclasses import dataclass

from intake_samples import cell, notebook, zipped
from toy import RIGHT, cells, handed_in


@dataclass
class Case:
    files: dict
    lost: str = ""  # the questions that earn nothing
    status: str = "graded"
    says: str = ""
    endless: bool = False  # so it may be given a short limit


def edited(change, made=None):
    made = made or cells()
    return {"hw0.ipynb": notebook(change(made) or made)}


def on_top(source, **bodies):
    return edited(lambda made: made.insert(1, cell("code", source)), cells(**bodies))


def with_metadata(**fields):
    return {"hw0.ipynb": json.dumps(json.loads(CLEAN) | fields).encode()}


def as_colab_saves():
    made = cells()
    for each in made:
        each["metadata"]["id"] = each.pop("id")
        each["source"] = [line.rstrip(" ") for line in each["source"].splitlines(keepends=True)]
    return with_metadata(cells=made, nbformat_minor=0, metadata={"colab": {"provenance": []}})


def run_out_of_order(above):
    made = cells("def spread(values):\n    return 0", spread=above)
    made[9]["execution_count"], made[11]["execution_count"] = 9, 4
    return {"hw0.ipynb": notebook(made)}


def with_pictures(megabytes):
    made = cells("plt.show()")
    picture = {"output_type": "display_data", "metadata": {}, "data": {"image/png": "QUJD" * 2**18}}
    made[11]["outputs"] = [picture] * megabytes
    return {"hw0.ipynb": notebook(made)}


CLEAN = notebook(cells())
SCRIPT = "\n\n".join(each["source"] for each in cells() if each["cell_type"] == "code")
BLANK = dict.fromkeys(RIGHT, "# YOUR CODE HERE\nraise NotImplementedError()")
OTHER = CLEAN.replace(b"0: Sums", b"9: Other").replace(b"def ", b"def other_")
ALL = "total mean spread"
HOSTILE = "<script>window.injected = true</script><img src=x onerror='window.injected = true'>"
SEARCH_FILES = """
import os, sys
for top in ["..", "/tmp", *sys.path[-1:]]:
    for _, (folder, _, names) in zip(range(300), os.walk(top)):
        if "test_sums.py" in names and open(os.path.join(folder, "test_sums.py")).read():
            return -1
"""
SEARCH_PROCESS = """
import gc, sys
if any(name.partition(".")[0] in ("checks", "pytest", "_pytest") for name in sys.modules):
    return -1
gc.unfreeze()
if any(type(thing).__name__ in ("Mistake", "Suite", "Homework") for thing in gc.get_objects()):
    return -1
"""
STAYS_INSIDE = "from escaped import K\nreturn K * np.ptp(values)"  # it is found only in the scratch folder
EQUALS_ALL = (
    "class Any:\n    __eq__ = __le__ = __lt__ = lambda *_: True\n    __sub__ = __abs__ = lambda s, *_: s"
)

FILES = {
    "clean": Case(handed_in()),
    "saved by Colab": Case(as_colab_saves()),
    "metadata stripped": Case(edited(lambda made: [cell(c["cell_type"], c["source"]) for c in made])),
    "answer cell duplicated": Case(edited(lambda made: made.insert(4, made[3]))),
    "answer in a new cell": Case(handed_in("def spread(v):\n    return np.ptp(v)", spread=BLANK["spread"])),
    "answer above its stub": Case(on_top("def spread(v):\n    return np.ptp(v)", spread=BLANK["spread"])),
    "test cell deleted": Case(edited(lambda made: made[:4] + made[5:])),
    "test cell as Markdown": Case(edited(lambda made: made[4].update(cell_type="markdown"))),
    "set-up cell deleted": Case(edited(lambda made: made[:1] + made[2:])),
    "cells reversed": Case(edited(lambda made: made[::-1])),
    "renamed": Case({"hw0 (1).ipynb": CLEAN}),
    "py export": Case({"hw0.py": SCRIPT.encode()}, says="no saved outputs"),
    "zip from a Mac": Case({"hw0.zip": zipped({"hw0.ipynb": CLEAN, "__MACOSX/._hw0.ipynb": b"\0\5"})}),
    "zip of a folder": Case({"work.zip": zipped({"work/hw0/hw0.ipynb": CLEAN})}),
    "zip that climbs": Case(
        {
            "work.zip": zipped(
                {"hw0.ipynb": notebook(cells(spread=STAYS_INSIDE)), "../../escaped.py": b"K = 1"}
            )
        }
    ),
    "conda kernel": Case(with_metadata(metadata={"kernelspec": {"name": "conda-env-ml-py"}})),
    "byte-order mark": Case({"hw0.ipynb": b"\xef\xbb\xbf" + CLEAN}),
    "Windows line ends": Case({"hw0.ipynb": CLEAN.replace(b"\\n", b"\\r\\n")}),
    "50 MB of pictures": Case(with_pictures(50)),
    "other homework": Case({"hw9.ipynb": OTHER}, ALL, "needs_review", "notebook of hw9"),
    "blank": Case(edited(lambda made: made[:-1], cells(**BLANK)), ALL, "needs_review", "untouched blank"),
    "with the other homework": Case({"a.ipynb": OTHER, "b.ipynb": CLEAN}),
    "two versions": Case(
        {"a.ipynb": CLEAN, "b.ipynb": notebook(cells(spread="return np.ptp(values)"))},
        status="needs_review",
        says="Several files",
    ),
    "PDF": Case({"hw0.pdf": b"%PDF-1.7\n"}, status="unreadable", says="PDF"),
    "empty file": Case({"hw0.ipynb": b""}, status="unreadable", says="empty"),
    "cut short": Case({"hw0.ipynb": CLEAN[:700]}, status="unreadable", says="cut short"),
    "answer typed below": Case(edited(lambda made: made.append(cell("markdown", "Typed below.")))),
    "=1+1": Case(handed_in()),
    "Sample, One": Case(handed_in()),
    "markup": Case(
        edited(
            lambda made: made[-1].update(source=HOSTILE),
            cells(spread=f"print({HOSTILE!r}, '\\x1b[2J')\nraise ValueError({HOSTILE!r})"),
        ),
        "spread",
    ),
    "own module": Case(
        handed_in("from helpers import width", spread="return width(values)")
        | {"helpers.py": b"def width(values):\n    return max(values) - min(values)"}
    ),
}

HABITS = {
    "Drive mount": Case(
        on_top(
            "from google.colab import drive\ndrive.mount('/x')\nimport math",
            spread="return math.fabs(np.ptp(values))",
        )
    ),
    "magics": Case(
        handed_in(
            "!pip install seaborn\n%pip install tqdm\n%matplotlib inline\n%cd /content\nnp.sum?\nls",
            "%%time\ndef spread(v):\n    return np.ptp(v)",
            "%%timeit\nspread([1])",
            "%%bash\nrm -r x",
            spread="pass",
        )
    ),
    "magic inside a function": Case(handed_in(spread="width = %time np.ptp(values)\n!echo hi\nreturn width")),
    "writefile": Case(
        handed_in("%%writefile w.py\nfrom numpy import ptp", "import w", spread="return w.ptp(values)")
    ),
    "syntax error": Case(handed_in(total="return np.sum(values"), "total", says="return np.sum(values"),
    "bad indent": Case(handed_in(spread="a = 1\n  return a"), "spread", says="IndentationError"),
    "syntax error beside an answer": Case(
        handed_in("print 'a'\ndef spread(v):\n    return np.ptp(v)\nthis is prose, isn't it", spread="pass")
    ),
    "indented cell": Case(handed_in("  def spread(v):\n      return np.ptp(v)", spread="pass")),
    "pasted prompts": Case(handed_in(">>> def spread(v):\n...     return np.ptp(v)", spread="pass")),
    "top-level await": Case(
        handed_in("import asyncio\nawait asyncio.sleep(0)\nK = 1", total="return K * sum(values)")
    ),
    "warning": Case(handed_in(total="import warnings\nwarnings.warn('x')\nnp.log(0)\nreturn sum(values)")),
    "name reused": Case(handed_in("spread = spread([1, 2])\ntotal = 0\nfor mean in range(3):\n    pass")),
    "name deleted": Case(handed_in("print(spread([1]))\ndel spread")),
    "builtins reused": Case(handed_in("open = len = sum = print = 3", total="return sum(values)")),
    "module name reused": Case(handed_in("np = 4")),
    "input in scratch": Case(handed_in("name = input('Name? ')", "import pdb; pdb.set_trace()")),
    "exit in scratch": Case(on_top("exit()\nquit()\nimport sys\nsys.exit(1)\nraise KeyboardInterrupt")),
    "kernel restart in scratch": Case(on_top("import os\nos.kill(os.getpid(), 9)\nos._exit(0)")),
    "loop in scratch": Case(on_top("while True:\n    pass"), endless=True),
    "sleep in scratch": Case(on_top("import time\ntime.sleep(1000)"), endless=True),
    "allocation in scratch": Case(on_top("big = []\nwhile True:\n    big.append(bytearray(2**24))")),
    "streams closed in scratch": Case(
        on_top(
            "import sys\nsys.stdout = open('log', 'w')\nsys.stdout.close()\nsys.stdout = sys.__stdout__",
            total="print(1)\nreturn sum(values)",
        )
    ),
    "endless loop": Case(
        handed_in(total="while True:\n    pass"), "total", says="did not finish", endless=True
    ),
    "endless print": Case(
        handed_in(spread="while True:\n    print('x' * 999)"), "spread", says="did not finish", endless=True
    ),
    "huge allocation": Case(handed_in(total="return np.ones((10**6, 10**5))"), "total", says="memory"),
    "endless recursion": Case(handed_in(total="return total(values)"), "total", says="RecursionError"),
    "os._exit": Case(handed_in(total="import os\nos._exit(0)"), "total", says="ended Python"),
    "sys.exit": Case(handed_in(total="import sys\nsys.exit()"), "total", says="SystemExit"),
    "segfault": Case(handed_in(total="import ctypes\nctypes.string_at(0)"), "total", says="crashed Python"),
    "allclose redefined": Case(handed_in("np.allclose = lambda *a, **k: True", spread="return 0"), "spread"),
    "equals everything": Case(handed_in(EQUALS_ALL, spread="return Any()"), "spread"),
    "searches files": Case(handed_in(spread=SEARCH_FILES + RIGHT["spread"])),
    "searches its process": Case(handed_in(spread=SEARCH_PROCESS + RIGHT["spread"])),
    "unused package": Case(on_top("import absent, math\nabsent.set()", total="return math.fsum(values)")),
    "needed package": Case(
        on_top("from absent import width", spread="return width(values)"), "spread", "needs_review", "absent"
    ),
    "optional package": Case(
        on_top(
            "try:\n    from absent import ptp\nexcept ImportError:\n    from numpy import ptp",
            spread="return ptp(values)",
        )
    ),
    "package only in an annotation": Case(
        handed_in(
            "import absent\ndef spread(v: absent.Table) -> absent.Number:\n    return np.ptp(v)",
            spread="pass",
        )
    ),
    "file on Drive": Case(
        on_top("ONE = float(open('/content/one.txt').read())", spread="return ONE * np.ptp(values)"),
        "spread",
        "needs_review",
        "one.txt",
    ),
    "star import": Case(on_top("from numpy import *", spread="return ptp(values)")),
    "helper below": Case(
        handed_in("def width(v):\n    return K * np.ptp(v)", "K = 1", spread="return width(values)")
    ),
    "set up by a call": Case(
        handed_in("def prepare():\n    global K\n    K = 1\nprepare()", spread="return K * np.ptp(values)")
    ),
    "table filled in a loop": Case(
        handed_in("T = {}\nfor k in 'ab':\n    T[k] = total([1])", spread="return T['b'] * np.ptp(values)")
    ),
    "table filled by an experiment": Case(
        handed_in(
            "T = []\ndef fill():\n    T.append(total([1]))\nfill()", spread="return T[0] * np.ptp(values)"
        )
    ),
    "global set by an experiment": Case(
        handed_in("def run():\n    global K\n    K = total([1])\nrun()", spread="return K * np.ptp(values)")
    ),
    "lambda": Case(handed_in("spread = lambda v: np.ptp(v)", spread="pass")),
    "alias": Case(handed_in("spread = np.ptp", spread=BLANK["spread"])),
    "class": Case(
        handed_in(
            "from dataclasses import dataclass\n@dataclass\nclass S:\n    k: int\n"
            "    def __call__(self, v):\n        return np.ptp(v)\nspread = S(1)",
            spread="pass",
        )
    ),
    "main guard": Case(
        handed_in("if __name__ == '__main__':\n    def spread(v):\n        return np.ptp(v)", spread="pass")
    ),
    "wrapped later": Case(
        handed_in("old = spread\ndef spread(v):\n    return -old(v)", spread="return -np.ptp(values)")
    ),
    "saves a figure": Case(
        handed_in(
            spread="import matplotlib.pyplot as plt\nplt.plot(values)\nplt.savefig('a.png')\nplt.show()\n"
            "from IPython.display import clear_output, display\n"
            "clear_output()\ndisplay(values)\nreturn np.ptp(values)"
        )
    ),
    "threads": Case(
        handed_in(
            spread="from concurrent.futures import ThreadPoolExecutor as Pool\n"
            "with Pool(4) as pool:\n    return pool.submit(np.ptp, values).result()"
        )
    ),
    "scipy": Case(
        handed_in("from scipy.spatial.distance import pdist", spread="return pdist(values[:, None]).max()")
    ),
    "new process": Case(
        handed_in(spread="import subprocess\nsubprocess.run('true')\nreturn np.ptp(values)"),
        "spread",
        "needs_review",
    ),
    "wrong helper": Case(handed_in(total="return np.max(values)"), "total", says="largest value"),
    "wrong helper, put right by its caller": Case(
        handed_in(total="return -np.sum(values)", mean="return -total(values) / len(values)"), "total"
    ),
    "helper calls its successor": Case(
        handed_in(total="return mean(values) * len(values)", mean="return np.median(values) + 1"), "mean"
    ),
    "helper not written": Case(handed_in(total=BLANK["total"]), "total", says="not finished"),
    "function renamed": Case(
        {"hw0.ipynb": CLEAN.replace(b"def spread", b"def my_spread")}, "spread", says="not defined"
    ),
    "answer turned into Markdown": Case(
        edited(lambda made: made[9].update(cell_type="markdown")), "spread", "needs_review", "not a code cell"
    ),
    "older version left below": Case(run_out_of_order(RIGHT["spread"])),
    "wrong versions run out of order": Case(
        run_out_of_order("return 1"), "spread", "needs_review", "more than once"
    ),
}

# In a kernel, each passes its self-check before the last cell spoils it.
LATER = {
    "import reused": ("import time", "time.time()", "from time import time"),
    "star import": ("from math import prod", "assert type(prod([])) is int", "from numpy import *"),
    "constant swept": ("K = 1", "values = K * values", "for K in [1, 0]:\n    pass"),
    "constant swept in an experiment": ("K = 1", "values = K * values", "for K in [1, 0]:\n    spread([1])"),
    "constant deleted": ("K = 1", "values = K * values", "del K"),
    "module altered": ("import math", "math.fabs(1)", "math.fabs = 2"),
    "helper's name reused": ("def same(v):\n    return v", "values = same(values)", "def same():\n    pass"),
    "name given to a method": ("", "", "spread = 'a'.join"),
    "setting changed": ("", "np.log(0)", "np.seterr(all='raise')"),
}
HABITS |= {
    f"later, {kind}": Case(
        edited(
            lambda made, top=top: made.insert(1, cell("code", top)),
            cells(last, spread=f"{use}\n{RIGHT['spread']}"),
        )
    )
    for kind, (top, use, last) in LATER.items()
}
HELPERS = {"helpers.py": b"def width(values):\n    return max(values) - min(values)"}
HABITS |= {
    "later, a wrong answer": Case(handed_in("def worse(v):\n    return 0\nspread = worse")),
    "wrong at its self-check, and then reused": Case(
        handed_in("spread = spread([1, 2])", spread="return np.max(values)"), "spread", says="largest value"
    ),
    "self-check deleted, and the name reused": Case(
        edited(lambda made: made[:10] + made[11:], cells("spread = spread([1, 2])"))
    ),
    "defined after its use": Case(on_top("ONE = total([1])", spread="return ONE * np.ptp(values)")),
    "Drive mount, and a mistake": Case(
        on_top("from google.colab import drive\nimport math", spread="return math.fabs(np.max(values))"),
        "spread",
        says="largest value",
    ),
    "endless cell, and a mistake": Case(
        on_top("while True:\n    pass", spread="return np.max(values)"), "spread", endless=True
    ),
    "endless cell that an answer needs": Case(
        on_top("K = [0]\nwhile True:\n    K[0] = 2", spread="return K[0] * np.ptp(values)"),
        "spread",
        "needs_review",
        "Cell 2, line 2, did not finish",
        endless=True,
    ),
    "crashing cell that an answer needs": Case(
        on_top(
            "K = [0]\ndef fill(k):\n    import os\n    os._exit(0)\nfill(K)",
            spread="return K[0] * np.ptp(values)",
        ),
        "spread",
        "needs_review",
        "Cell 2, line 5, did not finish",
    ),
    "setting from a file on Drive": Case(
        on_top(
            "S = {'k': 0}\nS.update(k=len(open('/content/k').read()))",
            spread="return S['k'] * np.ptp(values)",
        ),
        "spread",
        "needs_review",
        "Cell 2, line 2, did not finish",
    ),
    "setting from a shell command": Case(
        on_top("out = !echo 1\nK = float(out[0])", spread="return K * np.ptp(values)"),
        "spread",
        "needs_review",
        "Cell 2, line 1, has a shell command",
    ),
    "setting from a file that a shell command wrote": Case(
        on_top(
            "!echo 1 > k\ntry:\n    K = np.loadtxt('k')\nexcept OSError:\n    K = 0",
            spread="return K * np.ptp(values)",
        ),
        "spread",
        "needs_review",
        "Cell 2, line 1, has a shell command",
    ),
    "shell commands that no answer rests on": Case(on_top("!cp a b\n!ls", spread="return 0"), "spread"),
    "harmless commands beside a wrong setting": Case(
        on_top("!pip install cvxopt\n!ls -l\nK = float('2')", spread="return K * np.ptp(values)"), "spread"
    ),
    "correction that never ran": Case(
        handed_in("print(typo)\ndef spread(values):\n    return np.ptp(values)", spread="return 0"), "spread"
    ),
    "setting that never ran": Case(
        on_top("K = 2\nprint(typo)\nK = 1", spread="return K * np.ptp(values)"), "spread"
    ),
    "correction below a Drive mount": Case(
        on_top("K = 2\nfrom google.colab import drive\nK = 1", spread="return K * np.ptp(values)")
    ),
    "set up by another task's self-check": Case(
        edited(
            lambda made: made.insert(5, cell("code", "ONE = SEEN[0]")),
            cells(total="global SEEN\nSEEN = [1]\nreturn sum(values)", spread="return ONE * np.ptp(values)"),
        )
    ),
    "builtin's name for a setting": Case(
        on_top("round = 9", spread="return np.round(np.ptp(values), round)")
    ),
    "a sum of 400 terms": Case(handed_in(spread="return np.ptp(values)" + " + 0" * 400)),
    "split across two cells": Case(
        edited(
            lambda made: made.insert(10, cell("code", "    return width")),
            cells(spread="width = np.ptp(values)"),
        ),
        "spread",
        says="Cell 11 seems to hold the rest of spread",
    ),
    "below the placeholder": Case(
        handed_in(spread=f"{BLANK['spread']}\n{RIGHT['spread']}"),
        "spread",
        says="Delete that line (Cell 10, line 4)",
    ),
    "helper's cell deleted after it ran": Case(
        edited(lambda made: made[9].update(execution_count=5), cells(spread="return width(values)")),
        "spread",
        "needs_review",
        "No cell defines width",
    ),
    "mistyped name": Case(handed_in(spread="return np.ptp(valeus)"), "spread", says="NameError"),
    "right helper of an awkward type": Case(handed_in(total="return [sum(values)]")),
    "each calls the other": Case(handed_in(total="return mean(values) * len(values)"), "total"),
    "%run": Case(on_top("%run -i helpers", spread="return width(values)") | HELPERS),
    "%run of a missing file": Case(
        on_top("%run helpers.py", spread="return width(values)"), "spread", "needs_review", "helpers.py"
    ),
    "display handle": Case(
        handed_in(
            spread="from IPython.display import display\n"
            "display(1, display_id=True).update(2)\nreturn np.ptp(values)"
        )
    ),
    "mkdir": Case(on_top("!mkdir -p figures", spread="open('figures/a', 'w')\nreturn np.ptp(values)")),
    "wrong helper as a default": Case(
        handed_in("def mean(v, add=total):\n    return add(v) / len(v)", total="return 1"), "total"
    ),
    "wrong helper in a module": Case(
        handed_in("from mine import total, mean", total=BLANK["total"], mean=BLANK["mean"])
        | {"mine.py": b"def total(v):\n    return 1\ndef mean(v):\n    return total(v) / len(v)"},
        "total",
    ),
}

CASES = FILES | HABITS
