"""The files beside a source notebook, and which of them students get."""

import re
from fnmatch import fnmatch
from pathlib import Path

_LITTER = [".*", "__pycache__", "*.pyc", "*.ipynb", "thumbs.db", "desktop.ini"]
_BACKUPS = [
    "*~",
    "~$*",
    "#*#",
    "*.ipynb.*",
    *(f"*.{end}" for end in "bak backup orig old rej sw? tmp".split()),
]
# These may be a draft, or an export of the source, so they go out only if the notebook names them.
_DOUBTFUL = [
    "*.py",
    "*.ipy",
    "*solution*",
    "*answer*",
    "key.*",
    "*[_ -]key.*",
    "*scratch*",
    "*draft*",
    "* copy*",
    "*-copy[0-9]*",
]


def _matches(name: str, patterns: list[str]) -> bool:
    return any(fnmatch(part, pattern) for part in name.lower().split("/") for pattern in patterns)


def files_beside(notebook: Path) -> dict[str, bytes]:
    paths = {path.relative_to(notebook.parent).as_posix(): path for path in notebook.parent.rglob("*")}
    kept = (name for name, path in paths.items() if path.is_file() and not _matches(name, _LITTER + _BACKUPS))
    return {name: paths[name].read_bytes() for name in sorted(kept)}


def handed_out(files: dict[str, bytes], notebook: Path, given_text: str) -> dict[str, bytes]:
    exports = [f"{notebook.stem.lower()}.{kind}" for kind in ("html", "pdf", "md", "tex", "zip")]
    chosen = {name for name in files if not _matches(name, _DOUBTFUL + exports)}
    while named := {name for name in files.keys() - chosen if is_named(name, given_text)}:
        chosen |= named
        given_text = "\n".join(files[name].decode(errors="replace") for name in named if name.endswith(".py"))
    return {name: content for name, content in files.items() if name in chosen}


def is_named(name: str, text: str) -> bool:
    """By its file's name or, for a module, by an import of it or of its package."""
    path = Path(name)
    modules = "|".join(map(re.escape, {path.stem, Path(path.parts[0]).stem}))
    is_imported = path.suffix == ".py" and re.search(
        rf"(?m)\b(?:import|from) [\w., ]*\b(?:{modules})\b", text
    )
    return bool(is_imported or re.search(rf"(?<![\w.]){re.escape(path.name)}(?!\w)", text))
