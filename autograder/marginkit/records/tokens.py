"""Reduces prose and code to what a light disguise leaves alone, as a string with a character a token."""

import builtins
import keyword
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

# What a pattern matches outside its group is passed over. Mathematics and numbers are mostly forced.
_WORD = re.compile(r"\$\$[^$]*\$\$|\$[^$\n]*\$|\\[a-zA-Z]+|([\u3040-\u9fff]|[^\W\d_]{2,})")
_CODE = re.compile(
    r"""\#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3}|\bdef .*"""
    r"""|([rf]?(?:"[^"\n]*"|'[^'\n]*')|\.?\w+|[-+*/@%<>=!&|^~]+|[\[{])"""
)
_PYTHONS_OWN = {*keyword.kwlist, *dir(builtins)}


def _letter(token: str) -> str:
    return chr(256 + zlib.crc32(token.encode()) % 50_000)


@lru_cache(maxsize=20_000)
def _word(token: str) -> str:
    return _letter(token.casefold())


@lru_cache(maxsize=20_000)
def _code(token: str) -> str:
    """All variables are alike, and so are all strings. Attributes, such as `.zeros`, are kept."""
    if token[-1] in "\"'":
        return "s"
    return "v" if token.isidentifier() and token not in _PYTHONS_OWN else _letter(token)


@dataclass(frozen=True)
class Language:
    pattern: re.Pattern[str]
    letter: Callable[[str], str]
    phrase: int  # tokens in a row by which given and common text is known
    run: int  # tokens in a row that can count as shared
    share: float  # of one answer, that the other must have
    least: int  # shared tokens that make evidence
    converges: bool  # whether independent answers are often alike, so that only the unusual counts in full

    def tokens(self, text: str) -> str:
        return "".join(map(self.letter, filter(None, self.pattern.findall(text))))

    def phrases(self, tokens: str) -> list[str]:
        return [tokens[n : n + self.phrase] for n in range(len(tokens) - self.phrase + 1)]

    def pieces(self, text: str, runs: list[range]) -> Iterator[str]:
        """The text, cut so that every second piece is one of these runs of tokens."""
        spans, end = [match.span() for match in self.pattern.finditer(text) if match[1]], 0
        for run in sorted(runs, key=lambda run: run.start):
            yield text[end : (start := spans[run[0]][0])]
            yield text[start : (end := spans[run[-1]][1])]
        yield text[end:]


PROSE = Language(_WORD, _word, phrase=4, run=3, share=0.6, least=20, converges=False)
CODE = Language(_CODE, _code, phrase=8, run=4, share=0.85, least=120, converges=True)
