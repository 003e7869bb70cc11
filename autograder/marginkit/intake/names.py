"""What a name, an id or a file's name says about who someone is."""

import re
import unicodedata
from pathlib import PurePosixPath

_EXTENSION = re.compile(r"(?<=.)(\.ipynb|\.tar(?=\.))?\.[a-z]\w{0,5}$", re.IGNORECASE)
HOMEWORK_WORDS = "hw|homework|assignment|pset|ps|problem|set"
# Words that anyone's file may have, each with any small number after it.
_ANYONES = re.compile(
    rf"\b({HOMEWORK_WORDS}|lab|exercise|task|part|notebook|untitled|main|code|src|work|my|the|of|and|copy|v"
    r"|version|final|draft|old|new|latest|first|second|try|attempt|redo|fixed|revised|updated|backup|scratch"
    r"|blank|checkpoint|solutions?|solved|answers?|submissions?|submitted|resubmission|late|downloads?|files?"
    r"|report|writeup|write up|written|proofs?|figures?|plots?|photo|scan|img|image|screenshot|page|readme)"
    r"( ?\d\d?)*\b"
)
_SECTION = re.compile(r"(.* )?(sections?|sec|sect|tutorial|recitation|cohort|class|students)( ?\w{1,3})?")


def words(text: str) -> list[str]:
    """In lower case, and without accents."""
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters))


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split()).casefold()


def id_key(identifier: str) -> str:
    """Spreadsheets drop an id's leading zeros, and may add decimals or separators. Brightspace adds a #."""
    text = tidy(identifier).lstrip("#'")
    number = re.fullmatch(r"(\d{1,3}(?:[,. ']\d{3})+|\d+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", number[1]).lstrip("0") or "0" if number else text


def agree(name: str, other: str) -> bool:
    """Whether two spellings may be one person's: Canvas's download writes "Doe, Jane" as "doejane"."""
    one, two = words(name), words(other)
    return all(word in "".join(two) for word in one) or all(word in "".join(one) for word in two)


def stem(file: str) -> str:
    return _EXTENSION.sub("", PurePosixPath(file).name)


def personal(name: str, *context: str) -> list[str]:
    """The words of a file's name that could say whose it is. `context` is what everyone's may be called."""
    shared = {word for text in context for word in words(text) if not word.isdigit()}
    plain = " ".join(words(re.sub(r"\(\d+\)", " ", name)))
    return [word for word in _ANYONES.sub(" ", plain).split() if word not in shared]


def is_section(folder: str) -> bool:
    return bool(_SECTION.fullmatch(" ".join(words(folder))))
