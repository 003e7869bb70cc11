"""What the grader and the student's process say to each other. Replies are untrusted, so each has bounds."""

from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, ValidationError, convert

from marginkit.model import CodeCell, Limits
from marginkit.sandbox.quotas import PRINTED_CHARACTERS, WATCHED_CALLS

T = TypeVar("T")
Text = Annotated[str, Meta(max_length=2 * PRINTED_CHARACTERS)]
Few = Annotated[list[T], Meta(max_length=WATCHED_CALLS)]


class BadMessage(ValueError):
    """Bytes or values that are not a message within the limits."""


def validated(value: Any, kind: type[T]) -> T:
    try:
        return convert(value, kind)
    except (ValidationError, IndexError) as error:  # msgspec takes an array for a mapping
        raise BadMessage(str(error)[:200]) from None


class Setup(Struct, frozen=True):
    """For the host, once."""

    confine: bool
    secrets: list[bytes]  # paths that student code must not read
    packages: list[str]  # libraries that it must be able to
    given_code: list[str]
    warm_up: str
    memory_mb: int


class Reading(Struct, frozen=True):
    """A way to run a notebook. By default: from the top to the end, as a kernel would."""

    until: int | None = None  # stop before this step
    whole: bool = False  # also run the handed-out statements that seem not to be needed
    forgiving: bool = False  # go on past a statement that fails, and return to those that were out of order
    stand_ins: tuple[str, ...] = ()  # names that are the reference solution's all the way through
    before_cell: int | None = None  # stop before this cell


class Crossing(Struct, frozen=True):
    """What crosses between the processes, beyond plain data."""

    labels: bool = False  # pandas's
    objects: bool = False  # as a `Remote`
    operators: list[str] = []  # those that the homework's classes define
    exact: bool = False  # Python's own types are kept, and all else is a `Remote`


class Checkpoint(Struct, frozen=True):
    """Where a question's variables are read."""

    cell: int | None  # just before this one, or else at the end
    names: list[str]
    shared: list[str]  # those that other questions use too


class Load(Struct, frozen=True):
    cells: list[CodeCell]
    given_code: list[str]
    graded: list[str]
    files: dict[str, bytes]
    limits: Limits
    reading: Reading
    wanted: list[str]  # code whose names must be defined afterwards, besides the graded functions
    slow: list[int]  # steps that ran out of time in an earlier process
    fatal: dict[int, str]  # steps that ended one, and how
    crossing: Crossing = Crossing()
    checkpoints: dict[str, Checkpoint] = {}  # by question
    replace: dict[str, Any] = {}  # the reading's stand-ins


class Loaded(Struct, frozen=True):
    uses: dict[str, list[str]]  # the graded functions that each may call, where that can be told
    slow: list[int]


class Call(Struct, frozen=True):
    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any] = {}
    watch: list[str] = []
    replace: dict[str, Any] = {}
    draws: bool = False  # pass fresh axes first, and return what was drawn on them
    picture: bool = False
    seed: int = 0
    handle: int | None = None  # of an object, on which `name` is then an operation
    guarded: bool = False  # it comes from a student's code, to an object of the reference solution


class Act(Struct, frozen=True):
    """One thing that a test cell does to the notebook. Its values are packed by a `Heap`."""

    handle: int | None  # None for the notebook's names
    operation: str
    args: tuple[Any, ...]
    kwargs: tuple[tuple[str, Any], ...]
    assigned: tuple[tuple[str, Any], ...]  # by the test, since it last acted
    unused: list[int]
    changes: list[Any]
    random: Any = None  # the state of Python's and numpy's generators


class Acted(Struct, frozen=True):
    value: Any
    changes: list[Any]
    random: Any = None


Inputs = tuple[list[Any], dict[int, str]]  # arguments as data, and by position those that are given as code


class Batch(Struct, frozen=True):
    """One call for each case. Each gets a reply of its own, and the whole time limit."""

    call: Call
    cases: list[Inputs]
    definitions: str = ""  # of the functions that the code names
    through: str = ""  # one of those, which is called with the student's function and then the arguments
    forbids: list[str] = []


class Prospects(Struct, frozen=True):
    """What, besides their own code, may be why some functions failed."""

    moments: Few[int] = []  # the steps at which they were self-checked, if later ones may have spoilt them
    inexact: bool = False  # they may rest on a handed-out statement that was skipped
    interrupted: bool = False  # an error kept some statements from running
    unfinished: Few[Text] = []  # statements that they may need, and that could not finish here
    reordered: Few[Text] = []  # those of which the version that was run last is not the lowest
    hint: Text = ""


class Raised(Struct, frozen=True):
    """An exception in student code."""

    type: Text
    bases: Few[Text]
    text: Text
    traceback: Text = ""
    doubt: Text = ""  # why this may be the grader's environment rather than a mistake

    def is_a(self, name: str) -> bool:
        return name in self.bases

    def __str__(self) -> str:
        return f"{self.type}: {self.text}" if self.text else self.type


class Reply(Struct):
    value: Any = None
    error: Raised | None = None
    missing: bool = False  # there is no such function
    changed: Few[int] = []
    watched: Few[tuple[str, dict[str, Any]]] = []
    printed: Text = ""
    forbidden: Text = ""
