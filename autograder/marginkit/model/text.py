"""Text on its way to people. Much of it comes from students, and must stay text."""

import difflib
import re

# TeX, as people write it in Markdown. Code and escapes match too, with no group, so that they hide it.
MATHS = re.compile(
    r"(?<!`)(?P<fence>`+)[^`](?:(?!\n\n).)*?(?P=fence)|\\\$"
    r"|\$\$(?P<block>(?:(?!\$\$).){1,4000})\$\$|\$(?P<inline>(?:(?!\n\n)[^$\\]|\\.){1,2000})\$"
    r"|\\\[(?P<bracketed>.{1,4000}?)\\\]|\\\((?P<parenthesised>.{1,2000}?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.{0,4000}?\\end\{(?P=name)\})",
    re.DOTALL,
)


def printable(text: str) -> str:
    """With control characters written out, so that none can drive a terminal or upset a database."""
    return "".join(c if c.isprintable() or c in "\n\t" else ascii(c)[1:-1] for c in text)


def encodable(text: str) -> str:
    """Without lone surrogates, which cannot be written as UTF-8."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2) + 0.0:g}"


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}" if count == 1 else f"{count:g} {noun}s"


def listed(names: list[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def joined(words: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def did_you_mean(word: str, choices: list[str]) -> str:
    close = difflib.get_close_matches(word, choices, n=1)
    return f"Did you mean {close[0]!r}?" if close else f"There are: {', '.join(choices) or 'none'}."
