"""Runs self-checks and experiments so that "Run all" reaches the end, and sums up."""

import inspect
import re
import sys
import traceback
from pathlib import Path

import matplotlib.pyplot as plt
from IPython import get_ipython
from IPython.utils.capture import capture_output

from marginkit.authoring.notebook_tools.figures import _typed_id, show_figure
from marginkit.authoring.notebook_tools.guards import NotYet, TooSlow, _briefly, _own_lines, _within

# `build` fills in these three. TASKS gives each self-check's title and functions.
TASKS: dict = {}
WRITTEN_QUESTIONS: list = []
ALLOWED_PACKAGES: list = []
_states: dict = {}  # by self-check: how it last ended, why, and the code that it ran


def _carry_on(result):
    """An error is still shown in its cell, but the cells below it run too."""
    if not isinstance(result.error_in_exec, KeyboardInterrupt):
        result.error_before_exec = result.error_in_exec = None


if get_ipython():
    get_ipython().events.register("post_run_cell", _carry_on)


def _code_behind(function):
    """By name, the code of every notebook function and class that this one may call."""
    found, queue = {}, [function.__code__]
    for code in queue:
        queue += filter(inspect.iscode, code.co_consts)
        for name in set(code.co_names) - set(found):
            value = globals().get(name)
            parts = vars(value).values() if inspect.isclass(value) else [value]
            if own := [part.__code__ for part in parts if getattr(part, "__globals__", None) is globals()]:
                found[name] = own
                queue += own
    return found


def _task_of(name):
    return next((title for title, functions in TASKS.values() if name in functions), None)


def _attempt(function, call, own_task=None):
    """How the call ended, in a word or two, and then in full."""
    try:
        _briefly(function, call)
    except NotYet as failure:
        return "not right yet", str(failure)
    except TooSlow as stop:
        advice = "Either a loop never ends, or the code is too slow for the grader."
        return "too slow", f"it was stopped after {stop} s. {advice}{_own_lines(stop, function)}"
    except Exception as error:
        frame = list(traceback.walk_tb(error.__traceback__))[-1][0]
        name = type(frame.f_locals["self"]).__name__ if "self" in frame.f_locals else frame.f_code.co_name
        problem = "is not written" if isinstance(error, NotImplementedError) else ""
        if type(error) is NameError and error.name not in globals():
            name, problem = error.name, "is not defined. Run its cell, and mend any error that it shows"
        if problem and (task := _task_of(name)):
            if task == own_task:
                return "not written", f"{name} {problem}."
            return (
                f"waiting for {task.partition('.')[0]}",
                f"this needs {task.partition('.')[0]}: {name} {problem}.",
            )
        where = "".join(getattr(error, "__notes__", [])[-1:]) or "it"
        return "not right yet", f"{where} raised {type(error).__name__}: {error}{_own_lines(error, function)}"
    return "passed", ""


def _check(name, figures):
    before, check = set(plt.get_fignums()), globals()[name]
    state, why = _attempt(check, check, TASKS[name][0])
    _states[name] = state, why, _code_behind(check)
    for fig in map(plt.figure, sorted(set(plt.get_fignums()) - before)):
        if figures and any(ax.has_data() for ax in fig.axes):
            show_figure(fig, f"What your code drew for the self-check of {TASKS[name][0]}.")
        plt.close(fig)
    return state, why


def _state(name):
    """As things stand now. Nobody waits twice for the same loop."""
    if name not in globals():
        return "not checked", "run its self-check."
    state, why, code = _states.get(name, ("", "", {}))
    if state == "too slow" and code == _code_behind(globals()[name]):
        return state, why
    with capture_output():
        return _check(name, figures=False)


def _amiss_behind(function):
    """The other tasks that it relies on, and that fail their self-checks."""
    names = set(_code_behind(function))
    others = [name for name, (_, functions) in TASKS.items() if names & set(functions)]
    doubtful = [n for n in others if n != function.__name__ and _states.get(n, [""])[0] != "passed"]
    states = {TASKS[name][0].partition(".")[0]: _state(name)[0] for name in doubtful}
    return {task: state for task, state in states.items() if state in ("not right yet", "too slow")}


def _not_yet(message):
    sys.stdout.flush()
    print(f"Not yet: {message}", file=sys.stderr, flush=True)


def self_check(check):
    state, why = _check(check.__name__, figures=True)
    if state in ("not right yet", "too slow") and (amiss := _amiss_behind(check)):
        why += f"\nStart with {min(amiss)}: this may rely on it, and it has not passed."
    if why:
        _not_yet(why)


def run_now(experiment):
    """Runs a given cell that uses your functions, or says in a line why it cannot."""
    amiss = _amiss_behind(experiment)
    if looping := [task for task, state in amiss.items() if state == "too slow"]:
        _not_yet(f"this needs {looping[0]}, whose self-check did not finish.")
        return experiment
    before = set(plt.get_fignums())
    _, why = _attempt(experiment, lambda: _within(600, experiment))
    for number in set(plt.get_fignums()) - before:
        plt.close(number)
    if why:
        _not_yet(why)
    if amiss:
        _not_yet(f"{' and '.join(amiss)} must pass before you can trust this cell.")
    return experiment


def _unknown_imports():
    typed = "\n".join(globals().get("In", []))
    names = re.findall(r"^[ \t]*from +(\w+)[\w.]* +import ", typed, re.MULTILINE)
    for line in re.findall(r"^[ \t]*import +([\w., ]+)", typed, re.MULTILINE):
        names += re.findall(r"(?:^|,) *(\w+)", line)
    unknown = set(names) - set(sys.stdlib_module_names) - set(ALLOWED_PACKAGES)
    return sorted(name for name in unknown if not Path(f"{name}.py").exists())


def show_summary():
    states = {title: _state(name)[0] for name, (title, _) in TASKS.items()}
    for title, state in states.items():
        print(f"{'✓' if state == 'passed' else '✗'} {title}: {state}")
    print(f"\n{list(states.values()).count('passed')} of {len(states)} self-checks passed.", end=" ")
    print("The hidden checks try many more inputs.")
    if WRITTEN_QUESTIONS:
        print("\nThis cell cannot see your written answers. Check that you have answered each of these:")
        print(*(f"□ {title}" for title in WRITTEN_QUESTIONS), sep="\n")
    if "STUDENT_ID" in globals() and not _typed_id():
        print("\nYou have typed no id, so your data is the default. That costs no points.")
    for name in _unknown_imports():
        print(f"\nWarning: a cell imports {name}, which the grader may not have. No answer should need it.")
