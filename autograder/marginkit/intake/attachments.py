"""Documents and pictures that were handed in beside the notebook."""

import base64
import hashlib
import posixpath
import re
from urllib.parse import unquote

from marginkit.intake import limits
from marginkit.intake.answers import Answer, as_picture
from marginkit.intake.files import RENAMED

_NOT_FOR_READING = re.compile(r"\.(ipynb(\.\w+)?|pyc?|[ct]sv|json|np[yz]|data?|mat|gz|pkl|ya?ml|toml)$", re.I)
_LINK = re.compile(
    r"!\[[^\[\]\n]*\]\(<?([^()<>\n\"]+?)>?(?: \"[^\n\"]*\")?\)|<img [^<>]*?src=[\"']([^\"'<>]+)"
)
_POINTS_ELSEWHERE = re.compile(r"pdf|attach|photo|picture|image|scan|file|document|report|write-?up", re.I)
_SHORT = 100  # characters: too few to be the whole answer


def attach(answers: dict[str, Answer], files: dict[str, bytes], notebook: str) -> list[str]:
    """Adds linked pictures to their answers. Returns the other files that a marker should know of."""
    others = {name: content for name, content in files.items() if not _NOT_FOR_READING.search(name)}
    others.pop(notebook, None)
    digests = {name: hashlib.sha256(content).hexdigest()[:16] for name, content in sorted(others.items())}
    shown: set[str] = set()
    for answer in answers.values():
        links = [unquote(first or second) for first, second in _LINK.findall(answer.text)]
        for link in list(dict.fromkeys(links))[: limits.ANSWER_FIGURES]:
            if not (name := _linked(link, notebook, list(others))):
                answer.text += f"\n\n(The picture `{link[:200].replace('`', '')}` was not handed in.)"
            elif picture := as_picture(base64.b64encode(others[name]).decode(), limits.ANSWER_FIGURE_BYTES):
                answer.figures.append(picture)
                answer.pasted.append(digests[name])
                shown.add(name)
    unseen = [name for name in digests if name not in shown]
    for answer in answers.values():  # so that a new PDF flags the marks that rest on the old one
        if len(answer.text) < _SHORT or _POINTS_ELSEWHERE.search(answer.text):
            answer.pasted += [digests[name] for name in unseen]
    return unseen[:50]


def _linked(link: str, notebook: str, names: list[str]) -> str | None:
    """An LMS drops folders and renames a second upload, so the name alone will do if one file has it."""
    if (path := posixpath.normpath(posixpath.join(posixpath.dirname(notebook), link))) in names:
        return path
    base = posixpath.basename(link.replace("\\", "/")).casefold()
    found = [name for name in names if posixpath.basename(name).casefold() == base]
    found = found or [name for name in names if posixpath.basename(RENAMED.sub("", name)).casefold() == base]
    return found[0] if len(found) == 1 else None
