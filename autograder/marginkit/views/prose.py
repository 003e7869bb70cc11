"""Markdown and TeX as HTML and MathML. What people typed stays text: no tags, links or pictures."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from marginkit.model.text import MATHS

_SLOT = re.compile("\ue000(\\d+)\ue001")  # where a formula was taken out, so that Markdown leaves it alone
_KEPT_FROM_MARKDOWN = re.compile(rf"{MATHS.pattern}|(?P<times>(?<=[\w)])\*\*?(?=[\w(]))", re.DOTALL)
_ATTRIBUTES = set(
    "accent columnalign display displaystyle fence form largeop linethickness lspace mathvariant maxsize "
    "minsize movablelimits rspace scriptlevel separator stretchy width".split()
)
_ARGUMENTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2, "msubsup": 3}
# A macro can expand without end, and these others would hide what was typed.
_NOT_RENDERED = re.compile(
    r"\\(?:[egx]?def|(?:re)?new(?:command|environment)|[hv]?phantom|[bx]?cancel|sout|not)\b|(?<!\\)%"
)
# Forms that students use, and those that latex2mathml knows them by.
_SPELLINGS = {
    r"\\not *=": r"\\neq ",
    r"\\not *\\in\b": r"\\notin",
    r"\{(?:aligned|eqnarray\*?)\}": "{align*}",
    r"\{gather(?:ed|\*)?\}": "{matrix}",
    r"(\\math(?:bb|cal|bf)) +(\w)": r"\1{\2}",
    r"(\\[Bb]igg?[lr]?) *\\(?:\||[lr]?Vert)": r"\1‖",
}


def prose(text: str) -> Markup:
    return _rendered(_MARKDOWN, text)


def words(text: str) -> Markup:
    """For comments and rubric items: only maths and `code` are read."""
    return _rendered(_PLAIN, text)


def _rendered(parser: MarkdownIt, text: str) -> Markup:
    formulas: list[re.Match[str]] = []

    def taken_out(found: re.Match[str]) -> str:
        if not (tex_of(found) or found["times"]):
            return found[0]
        formulas.append(found)
        return f"\ue000{len(formulas) - 1}\ue001"

    source = _KEPT_FROM_MARKDOWN.sub(taken_out, text.replace("\ue000", ""))
    env = {"formulas": formulas}
    if parser is _PLAIN:
        return Markup(parser.renderInline(source, env))
    tokens = parser.parse(source, env)
    if any(_drops_cells(source, token) for token in tokens):
        return Markup('<p class="text">{}</p>').format(words(text))
    for token in tokens:
        if token.type == "list_item_open" and token.info:  # they are the question's parts
            token.attrSet("value", token.info)
    return Markup(parser.renderer.render(tokens, parser.options, env))


def _drops_cells(source: str, token: Token) -> bool:
    if token.type != "table_open" or not token.map:
        return False
    widths = [row.strip().strip("|").count("|") for row in source.split("\n")[slice(*token.map)]]
    return max(widths) > widths[0]


def tex_of(found: re.Match[str]) -> str:
    return (
        found["block"]
        or found["inline"]
        or found["environment"]
        or found["bracketed"]
        or found["parenthesised"]
        or ""
    )


@lru_cache(maxsize=4096)
def _mathml(tex: str, display: str) -> str:
    """Empty if it cannot be parsed."""
    for theirs, ours in _SPELLINGS.items():
        tex = re.sub(theirs, ours, tex)
    bare = re.sub(r"\\.", "", tex)
    if _NOT_RENDERED.search(tex) or bare.count("{") != bare.count("}"):
        return ""
    if r"\\" in tex and r"\begin" not in tex:
        tex = rf"\begin{{matrix}}{tex}\end{{matrix}}"
    try:
        root = convert_to_element(tex, display=display)
    except Exception:  # it has no common class for its errors
        return ""
    for element in root.iter():
        if len(element) < _ARGUMENTS.get(element.tag, 0) or re.match(r"\\\w", element.text or ""):
            return ""
        element.attrib = {name: value for name, value in element.items() if name in _ATTRIBUTES}
        element.text = html.unescape(element.text or "")
    return tostring(root, encoding="unicode", method="html")


def _text(self: object, tokens: Sequence[Token], index: int, options: object, env: dict[str, Any]) -> str:
    def shown(slot: re.Match[str]) -> str:
        found = _formula(slot, env)
        is_inline = found and (found["inline"] or found["parenthesised"])
        mathml = found and tex_of(found) and _mathml(tex_of(found), "inline" if is_inline else "block")
        return mathml or escape(found[0] if found else slot[0])

    return _SLOT.sub(shown, escape(tokens[index].content))


def _code(self: object, tokens: Sequence[Token], index: int, options: object, env: dict[str, Any]) -> str:
    token = tokens[index]
    typed = token.content if re.fullmatch(r"\w*", token.info) else f"{token.info}\n{token.content}"
    typed = _SLOT.sub(lambda slot: (_formula(slot, env) or slot)[0], typed)
    return Markup("<pre>{}</pre>" if token.block else "<code>{}</code>").format(typed)


def _formula(slot: re.Match[str], env: dict[str, Any]) -> re.Match[str] | None:
    """None for a slot that was typed, as character references."""
    return next(iter(env["formulas"][int(slot[1][:9]) :]), None)


def _parser(parser: MarkdownIt) -> MarkdownIt:
    parser.add_render_rule("text", _text)
    for kind in ("code_inline", "code_block", "fence"):
        parser.add_render_rule(kind, _code)
    return parser


_MARKDOWN = _parser(MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"]))
_PLAIN = _parser(MarkdownIt("zero").enable("backticks"))
