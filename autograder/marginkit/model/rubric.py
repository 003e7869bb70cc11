"""The rubric under a model answer: a line that starts with "Rubric", and then a list of items with points."""

import re

from msgspec import Struct

from marginkit.model.text import MATHS

_HEADING = re.compile(r"^[^\w\n]*rubric\b[*_:. ]*", re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"^(?: *# *)?(?:[-*+]|\d+\.) +(.+(?:\n +[^-*+\s].*)*)", re.MULTILINE)
_NUMBER, _UNIT = r"(?P<points>[-+]?\d*\.?\d+)", r" *(?:points?|pts?|marks?)"
_ITEMS = (
    re.compile(rf"[*(\[]*{_NUMBER}(?:{_UNIT})?\** *(?:[:)\]]| [-–—])\** +(?P<text>.+)"),
    re.compile(rf"(?P<text>.+?) *[(\[]{_NUMBER}{_UNIT}[)\]]\.?"),
)
_SENTENCE_END = re.compile(
    rf"{MATHS.pattern}|\b(?:\w\.\w|vs|cf|etc|[Ee]q|approx)\.|(?P<end>[.?!]) ", re.DOTALL
)


class Criterion(Struct, frozen=True):
    points: float
    text: str


class Scheme(Struct, frozen=True):
    model_answer: str
    criteria: list[Criterion]
    guidance: str  # whatever else the rubric says


def read_scheme(solution: str) -> Scheme:
    model_answer, *rubric = _HEADING.split(solution, maxsplit=1)
    guidance, criteria = "".join(rubric), []
    for bullet in _BULLET.finditer("".join(rubric)):
        line = " ".join(bullet[1].split())
        if item := next(filter(None, (form.fullmatch(line) for form in _ITEMS)), None):
            criteria.append(Criterion(float(item["points"]), item["text"]))
            guidance = guidance.replace(bullet[0], "", 1)
    return Scheme(model_answer.strip(), criteria, guidance.strip())


def for_student(text: str) -> str:
    """An item's first sentence. The rest is for markers, such as what else to accept."""
    ends = (found.end("end") for found in _SENTENCE_END.finditer(text) if found["end"])
    sentence = text[: next(ends, len(text))]
    first_word = sentence.partition(" ")[0]
    return sentence[:1].upper() + sentence[1:] if len(first_word) > 1 and first_word.islower() else sentence
