"""Seeded notebooks that do what students do, and the values that IPython itself gives for them.

Run as a script, it reads notebooks as JSON and prints those values.
"""

import json
import os
import random
import re
import sys
import tempfile
import warnings

NUMBERS, LISTS, FUNCTIONS = "a b c round max".split(), ["xs", "ys"], ["f", "g", "sum"]
SET_UP = "import math, os\nfrom fractions import Fraction"
SELF_CHECK = "seen = answer()"
# n and m are numbers, l and k lists, f and h functions, and i is a small integer.
STATEMENTS = [
    "{n} = {i}",
    "{n} = {m} + {i}",
    "{n} += {i}",
    "{n}, {m} = {m}, {i}",
    "({n} := {i} * 2)",
    "del {n}",
    "{l} = [{i}]",
    "{l} = {k}",
    "{l}.append({m})",
    "{l}[0] = {i}",
    "{l} += [{f}({i})]",
    "{l} = [{m} * v for v in range({i})]",
    "table = {{'key': {i}}}",
    "table['key'] = {f}({i})",
    "table.update(key={m})",
    "for {n} in range({i}):\n    {l}.append({n})",
    "for {n} in (1, {i}):\n    print(answer())",
    "while len({l}) < {i}:\n    {l}.append(0)",
    "if {m} > 2:\n    {n} = {i}\nelse:\n    {l} = []",
    "def {f}(v):\n    return v + {m}",
    "def {f}(v, kept=[]):\n    kept.append(v)\n    return len(kept)",
    "def {f}(v):\n    global {n}\n    {n} = v\n    return {i}",
    "def {f}(v):\n    {l}.append(v)\n    return v",
    "def {f}(v):\n    alias = {l}\n    alias.append(v)\n    return v",
    "def fill(target):\n    target.append({i})",
    "fill({l})",
    "{f} = lambda v: v * {m}",
    "{f} = {h}",
    "{f}({i})",
    "{n} = {f}({i})",
    "def twice(function):\n    {l}.append({i})\n    return lambda v: 2 * function(v)",
    "@twice\ndef {f}(v):\n    return v - {i}",
    "class Box:\n    size = {i}\n    def get(self):\n        return self.size + {m}",
    "box = Box()",
    "box.size = {i}",
    "Box.size = {m}",
    "@lambda method: setattr(Box, 'get', method)\ndef get(self):\n    return {i}",
    "with open('note.txt', 'a') as file:\n    file.write('{i}')",
    "{n} = len(open('note.txt').read())",
    "os.remove('note.txt')",
    "math.scale = {i}",
    "from math import floor as {f}",
    "from operator import *",
    "exec('{n} = {i}')",
    "globals()['{n}'] = {i}",
    "try:\n    {n} = {i}\n    1 / 0\nfinally:\n    {m} = 0",
    "try:\n    {f}({m})\nexcept NameError:\n    {n} = -1",
    "async def later():\n    return {i}",
    "{n} = await later()",
    "{m} + 100",
    "{n} = _ if isinstance(_, int) else 0",
    "%env SETTING={i}",
    "%time {n} = {m} + 1",
    "%timeit -n1 -r1 {l}.append({i})",
    "%xdel {n}",
    "%run -i script.py",
    "1 / 0",
    "raise SystemExit",
    "import absent",
    "assert {m} > 3",
    "return {n}",
    "{n} = = {i}",
]
CELL_MAGICS = ["%%time\n", "%%capture\n", "%%capture out\n", "%%writefile script.py\n"]
READINGS = [*NUMBERS, *LISTS, *(f"{name}(1)" for name in FUNCTIONS)]
READINGS += ["table", "box.get()", "math.scale", "os.environ['SETTING']", "open('note.txt').read()"]


def _cell(rng):
    def statement():
        (n, m), (l, k), (f, h) = (rng.sample(names, 2) for names in (NUMBERS, LISTS, FUNCTIONS))  # noqa: E741
        return rng.choice(STATEMENTS).format(n=n, m=m, l=l, k=k, f=f, h=h, i=rng.randint(1, 6))

    magic = rng.choice(CELL_MAGICS) if rng.random() < 0.1 else ""
    return magic + "\n".join(statement() for _ in range(rng.choice([1, 1, 2, 3])))


def _answer(rng):
    """Gives what it can read, and the kind of error for the rest."""
    lines = ["def answer():", "    found = []"]
    for reading in rng.sample(READINGS, rng.choice([1, 2, 4, len(READINGS)])):
        lines += ["    try:", f"        found.append(repr({reading}).partition(' at 0x')[0])"]
        lines += ["    except Exception as error:", "        found.append(type(error).__name__)"]
    return "\n".join([*lines, "    return found"])


def generate(seed):
    """The cells, and those of them that were handed out."""
    rng = random.Random(seed)
    starts = ["a = 1", "b = 2", "c = 3", "xs = [0]", "ys = [1]", "def f(v):\n    return v", "g = abs"]
    starts += [
        "table = {}",
        "def fill(target):\n    target.append(0)",
        "class Box:\n    get = lambda self: 0",
    ]
    starts += ["box = Box()", "def twice(function):\n    return function", "async def later():\n    return 0"]
    above = [
        *(cell for cell in starts if rng.random() < 0.85),
        *(_cell(rng) for _ in range(rng.randint(0, 12))),
    ]
    below = [_cell(rng) for _ in range(rng.randint(0, 12))]
    share = rng.choice([0, 0.3, 0.7])
    # A handed-out statement that is needed runs even if one above it would have raised, so none has one.
    single = [
        cell for cell in above + below if len(re.findall(r"(?m)^(?!else|except|finally)[^ @]", cell)) == 1
    ]
    given = [SET_UP, *(cell for cell in single if rng.random() < share), SELF_CHECK]
    return [SET_UP, *above, _answer(rng), SELF_CHECK, *below], given


def _in_a_shell(shell, cells):
    """The answer at its self-check, and at the end."""
    for cell in cells:
        shell.run_cell(cell, store_history=True)
        if cell == SELF_CHECK:
            seen = shell.user_ns["seen"]
    return seen, shell.user_ns["answer"]()


def main():
    from IPython.core.interactiveshell import InteractiveShell

    shell, output = InteractiveShell.instance(), os.fdopen(os.dup(1), "w")
    shell.InteractiveTB.set_mode("Minimal")
    warnings.simplefilter("ignore")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for cells in json.load(sys.stdin):
        with tempfile.TemporaryDirectory() as folder:
            if not os.fork():
                os.chdir(folder)
                print(json.dumps(_in_a_shell(shell, cells)), file=output, flush=True)
                os._exit(0)
            os.wait()


if __name__ == "__main__":
    main()
