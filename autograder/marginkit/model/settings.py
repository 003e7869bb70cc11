"""What `course.toml` can set. The file and every key are optional."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

import msgspec
from msgspec import Meta, Struct

from marginkit.model.errors import KitError

Seconds = Annotated[float, Meta(gt=0, le=86_400)]
Package = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][\w-]*\Z")]


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Seconds are CPU time plus time asleep, so a busy machine changes nothing."""

    call_seconds: Seconds = 8  # also one statement of the notebook
    submission_seconds: Seconds = 120
    memory_mb: Annotated[int, Meta(ge=64, le=2**20)] = 512  # beyond the warm interpreter's own


class Late(Struct, frozen=True, forbid_unknown_fields=True):
    percent_per_day: Annotated[float, Meta(ge=0, le=100)] = 0  # of the homework's points
    grace_minutes: Annotated[float, Meta(ge=0)] = 0


class HomeworkSettings(Struct, frozen=True, forbid_unknown_fields=True):
    due: datetime | None = None
    drop: list[str] = []  # each of these three names questions, by their ids or their functions
    extra_credit: list[str] = []
    points: dict[str, Annotated[float, Meta(gt=0, le=10_000)]] = {}


class Policy(Struct, frozen=True):
    """What one homework's lateness costs."""

    due: datetime | None = None
    late: Late = Late()
    timezone: str = ""

    def days_late(self, time: datetime | None, extension: datetime | None = None) -> int:
        """Each day that has begun since the deadline, once the grace is over."""
        if not time or not (due := extension or self.due):
            return 0
        if time.tzinfo or due.tzinfo or self.timezone:
            time, due = self.in_utc(time), self.in_utc(due)
        if time - due <= timedelta(minutes=self.late.grace_minutes):
            return 0
        return math.ceil((time - due) / timedelta(days=1))

    def in_utc(self, time: datetime) -> datetime:
        if not time.tzinfo and not self.timezone:
            raise KitError("Some times here have a zone and others none. Set `timezone` in course.toml.")
        return time.replace(tzinfo=time.tzinfo or ZoneInfo(self.timezone)).astimezone(timezone.utc)

    def penalty(self, days: int, points: float) -> float:
        return round(min(days * self.late.percent_per_day / 100, 1) * points, 2)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(pattern=r"^[^\r\n]*\Z")] = ""
    packages: tuple[Package, ...] = ("scipy", "pandas", "seaborn", "tqdm")
    limits: Limits = Limits()
    timezone: str = ""
    late: Late = Late()
    homework: dict[str, HomeworkSettings] = {}

    def __post_init__(self) -> None:
        if self.timezone and self.timezone not in available_timezones():
            raise ValueError(f"{self.timezone!r} is not a time zone, such as America/New_York")

    def missing_packages(self) -> list[str]:
        """Each may be listed by the name that is imported, or by pip's."""
        return [p for p in self.packages if not find_spec(p) and not any(metadata.distributions(name=p))]


def read_settings(path: Path) -> Settings:
    if not path.is_file():
        return Settings()
    try:
        return msgspec.toml.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
    except UnicodeError:
        raise KitError(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except msgspec.DecodeError as error:
        is_misplaced = any(f"unknown field `{key}`" in str(error) for key in Settings.__struct_fields__)
        advice = ". That key belongs at the top, above any [heading]." if is_misplaced else ""
        raise KitError(f"{path}: {error}{advice}") from None


def distributions(imported: Iterable[str], listed: Iterable[str] = ()) -> list[str]:
    """pip's names for packages. Of those `imported`, Python's own and the course's own are left out."""
    installed = metadata.packages_distributions()
    names = [*(name for name in imported if name in installed), *listed]
    return sorted({installed.get(name, [name])[0] for name in names})
