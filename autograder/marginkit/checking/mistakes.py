"""How a check says that an answer is wrong, and why."""

from dataclasses import dataclass
from typing import NoReturn

# What an answer with a named mistake keeps of a contract's points.
SLIP, MAIN_IDEA, NOTHING = 0.6, 0.3, 0.0


@dataclass(frozen=True)
class Mistake:
    id: str
    advice: str  # one or two sentences that name it and hint, without code
    keeps: float = SLIP

    def __post_init__(self) -> None:
        if not 0 <= self.keeps < 1:
            raise ValueError(f"The mistake {self.id!r} must keep a share from 0 to below 1.")


CHANGES_ARGUMENTS = Mistake(
    "changes-arguments",
    "That array belongs to the caller. Look for *=, /=, a[i] = ... or a shuffle, and work on a copy.",
)


class Failure(AssertionError):
    """The student's answer is wrong. Any exception but an assertion is the check's own fault."""

    # Only a contract's sweep can tell these.
    pattern = ""
    example = ""
    kept = 0.0

    def __init__(self, message: str, mistake: Mistake | None = None, traceback: str = "") -> None:
        super().__init__(f"{message} {mistake.advice}" if mistake else message)
        self.message, self.mistake, self.traceback = message, mistake, traceback


def fail(message: str, mistake: Mistake | None = None) -> NoReturn:
    raise Failure(message, mistake)


def expect(condition: object, message: str) -> None:
    """A notebook has one too, so code that is sent to students may call it."""
    if not condition:
        fail(message)
