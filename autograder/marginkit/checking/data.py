"""The files beside a homework's source notebook, for its checks."""

from pathlib import Path

from marginkit.model import Course


def data_file(check: str, name: str) -> Path:
    """As in `pd.read_csv(data_file(__file__, "plants.csv"))`."""
    path = Path(check).resolve()
    if not (course := Course.holding(path)):
        raise ValueError(f"{check} is not a check file of a course. Pass __file__.")
    return course.root / "source" / path.relative_to(course.checks).parts[0] / name
