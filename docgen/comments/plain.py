"""Ordinary comments, whose authors wrote for a reader of the source and meant no markup.

`*dbptr` and `a_b_` stay as they are. What counts is the layout: paragraphs, lists, set-off code, and labelled lines.
"""

import re
from itertools import groupby

from docgen.comments.atoms import paragraphs
from docgen.comments.literals import URL, code_block, indentation, url_link
from docgen.comments.sections import SECTION_TITLES, gathered
from docgen.model.doc import Element, Node, Nodes, Section

_INLINE = re.compile(rf"`([^`]{{1,200}})`|(?<![\w|])\|([\w*>.:()-]{{1,80}})\|(?![\w|])|({URL.pattern})")
_ITEM = re.compile(r" *+(?:([-*+])|\(?(?:\d{1,2}|[a-z](?=\)))[.)]) +(?=\S)")
_LABEL = re.compile(r"((?i:note|warning|deprecated|requires|todo|invariant)|FIXME|IMPORTANT)(?:\([^()]{0,40}\))?: *")
_OWN_LINE = re.compile(r"[A-Z][A-Za-z-]{1,20}(?: [a-z]+)?: ")
_TERM = re.compile(r"\S+(?: --?|:) [A-Za-z]")
_KINDS = {"requires": "pre", "fixme": "todo"}
_DRAWN = re.compile(r"\S {3,}\S|[-=+]{4}|[{};]$|:= ")
_RULE = re.compile(r" *+[-=*/#~_]{4,}+(?: (.{1,80}) [-=*/#~_]{4,})?")


def parse_plain(text: str) -> Nodes:
    """The blocks of a comment without its markers."""
    lines = [_undecorated(line.rstrip()) for line in text.split("\n")]
    blocks: list[Node] = []
    position = 0
    while position < len(lines):
        line = lines[position]
        read = _list if _ITEM.match(line) else _set_off if line.startswith(" ") and position else _paragraph
        position = read(lines, position, blocks) if line else position + 1
    return tuple(gathered(blocks))


def _undecorated(line: str) -> str:
    """A rule is a blank line, and `---- Title ----` its title."""
    rule = _RULE.fullmatch(line)
    return (rule[1] or "").strip() if rule else line


def _inline(text: str) -> Nodes:
    nodes: list[Node] = []
    end = 0
    words = " ".join(text.split())
    for found in _INLINE.finditer(words):
        nodes += [
            words[end : found.start()],
            url_link(found[3]) if found[3] else Element("code", (found[1] or found[2],)),
        ]
        end = found.end()
    return tuple(filter(None, [*nodes, words[end:]]))


def _paragraph(lines: list[str], start: int, blocks: list[Node]) -> int:
    label = _LABEL.match(lines[start])
    end = start + 1
    while end < len(lines) and _continues(lines[end - 1], lines[end], hanging=bool(label)):
        end += 1
    own = lines[start:end]
    if len(own) > 1 and all(_DRAWN.search(line) for line in own):
        blocks.append(code_block("\n".join(own)))
    elif label:
        kind = _KINDS.get(label[1].lower(), label[1].lower())
        blocks.append(Section(kind, SECTION_TITLES[kind], tuple(paragraphs(_inline(" ".join(own)[label.end() :])))))
    else:
        blocks += paragraphs(_inline(" ".join(own)))
    return end


def _continues(before: str, line: str, *, hanging: bool) -> bool:
    if not line or _LABEL.match(line) or _OWN_LINE.match(line):
        return False
    mid_sentence = before[-1] not in ".:" and len(before) > 50
    if item := _ITEM.match(line):
        return mid_sentence and not indentation(line) and item[0][0] not in "(1"
    if indentation(line) >= 2:
        return (hanging or mid_sentence) and not before.endswith(":") and not _DRAWN.search(line)
    return True


def _set_off(lines: list[str], start: int, blocks: list[Node]) -> int:
    """Indented lines are code, unless they are terms with a hanging description."""
    end = start
    while end < len(lines) and lines[end][:1] in ("", " "):
        end += 1
    code = code_block("\n".join(lines[start:end]))
    terms = re.split(r"\n+(?=\S)", code.text)
    if any("\n" in term for term in terms) and all(_TERM.match(term) for term in terms):
        blocks.append(Element("ul", tuple(Element("li", _inline(term)) for term in terms)))
    else:
        blocks.append(code)
    return end


def _list(lines: list[str], start: int, blocks: list[Node]) -> int:
    items: list[tuple[str, list[str]]] = []
    end = start
    while end < len(lines) and lines[end]:
        line = lines[end]
        if item := _ITEM.match(line):
            items.append(("ul" if item[1] else "ol", [line[item.end() :]]))
        elif indentation(line) > indentation(lines[start]) or line.lstrip()[0].islower():
            items[-1][1].append(line)
        else:
            break
        end += 1
    for tag, run in groupby(items, key=lambda item: item[0]):
        children: Nodes = tuple(Element("li", _inline(" ".join(words))) for _, words in run)
        number = re.match(r" *\(?(\d+)", lines[start])
        first = (("start", number[1]),) if tag == "ol" and number and number[1] != "1" else ()
        blocks.append(Element(tag, children, first))
    return end
