"""One submission's grading: a pure function of its bytes and the course."""

import dataclasses
import traceback
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from marginkit.intake.work import Work, read_work
from marginkit.model import Homework, KitError, Limits, Result, Unreadable, grader_error, unscored
from marginkit.sandbox.launcher import Confine, open_launcher

if TYPE_CHECKING:
    from marginkit.grading.attempts import Choice
    from marginkit.grading.suite import Check, Suite

GradeFiles = Callable[[dict[str, bytes]], Result]


def every_check(check: "Check") -> "Check":
    return check


def _previewed(check: "Check") -> "Check | None":
    return dataclasses.replace(check, preview=True) if check.visible else None


def result_of(homework: Homework, grade: Callable[[], Result]) -> Result:
    """Whatever goes wrong with one submission becomes its result. Only a fault of the set-up is raised."""
    try:
        return grade()
    except Unreadable as cause:
        return unscored(homework, "unreadable", str(cause))
    except KitError:
        raise
    except Exception:
        return grader_error(homework, traceback.format_exc())


class Grader(ExitStack):
    """Grades one homework's submissions. Student code is kept from the course and from `secrets`."""

    def __init__(
        self,
        homework: Homework,
        secrets: Sequence[Path] = (),
        confine: Confine = "required",
        limits: Limits | None = None,
        suite: "Suite | None" = None,
    ) -> None:
        super().__init__()
        course = homework.course
        self.homework, self.seed, self.limits = homework, course.seed, limits or course.settings.limits
        self._secrets = [course.root, course.checks / "seed.txt", homework.notebook("source"), *secrets]
        self._confine, self._suite = confine, suite
        self._host = self.enter_context(ExitStack())
        try:
            self._start_host()
        except BaseException:
            self.close()
            raise

    def _start_host(self) -> None:
        self._host.close()
        launcher = open_launcher(self._confine, self._secrets, self.homework)
        self.launcher = self._host.enter_context(closing(launcher))
        from marginkit.grading.attempts import Judge  # pytest loads while the host warms up
        from marginkit.grading.suite import collected

        self._suite = self._suite or self.enter_context(collected(self.homework))
        self.confinement = launcher.wait_until_ready()
        self.judge = self._host.enter_context(closing(Judge(launcher, self._suite, self.limits)))

    def grade(self, files: dict[str, bytes], visible_only: bool = False) -> Result:
        """With `visible_only`, only visible checks are run and scored, so the code meets no hidden data."""

        def read_and_grade() -> Result:
            work = read_work(files, self.homework)
            return self.grade_work(work, _previewed if visible_only else every_check)

        result = result_of(self.homework, read_and_grade)
        return replace(result, file=result.file or ", ".join(sorted(files)[:3]))

    def grade_work(self, work: Work, chosen: "Choice" = every_check, pictures: bool = True) -> Result:
        from marginkit.grading.scoring import scored

        def once() -> Result:
            verdicts, setbacks = self.judge.verdicts(work, chosen, self.seed, self.limits, pictures)
            return scored(self.homework, work, verdicts, setbacks)

        result = result_of(self.homework, once)
        if self.launcher.lost:
            self._start_host()
            result = result_of(self.homework, once)
        return result
