"""Commands that stand inside a paragraph. One that gives False lacks its argument, and stays as text."""

import re
from html import unescape

from docgen.comments.anchors import anchor_for
from docgen.comments.doxygen.scan import Scan
from docgen.model.doc import Element, Formula, Insert, Node, Ref

_GAP = r"(?:[ \t]++\n?|\n)[ \t]*+"
_ARGUMENTS = r"\((?:[^()\n]|\([^()\n]{0,200}\)){0,500}+\)"
NAME = (
    r"(?:(?:\w++(?:::|#)){0,20}operator\s?(?:\(\)|\[\]|[-+*/%^&|~!=<>]{1,3})"
    r"|[\w:#~/.](?:[\w:#~/.+-]|<[\w\s:,*&]{1,200}>(?=::)){0,500}(?<![.:/-]))"
    rf"(?:{_ARGUMENTS}(?: ?const\b)?)?"
)
"""A symbol with or without parameters, a file, a page or a label."""
_REFERENCE = re.compile(rf'{_GAP}({NAME})(?:[ \t]+"([^"]{{0,500}})")?')
_LINK = re.compile(rf"{_GAP}({NAME})")
_WORD = re.compile(
    rf'{_GAP}("[^"\n]{{1,200}}"|(?:{_ARGUMENTS}|<[\w:, *]{{1,80}}>|\\[@\\#<>&%]|[^\s,;()<|@\\]){{1,500}}(?<![.:?!])'
    r"|[^\s@\\]{1,3}(?!\S))"
)
_FURTHER_STYLES = re.compile(r"(?: [@\\](?:[abcep]|em)(?= )){1,3}")
_ESCAPED = re.compile(r"\\([@\\#<>&%])|^%|[@\\][abcep] ")
_FORMULA = re.compile(r"[$\[(]|\{([\w*]{1,30})\}\{?")
_FORMULA_ENDS = {"$": r"[@\\]f\$", "[": r"[@\\]f\]", "(": r"[@\\]f\)", "{": r"[@\\]f\}"}

STYLES = {"c": "code", "p": "code", "a": "em", "e": "em", "em": "em", "b": "strong"}


def styled_word(scan: Scan, command: str) -> bool:
    """`@c word` and its kin."""
    scan.take(_FURTHER_STYLES)
    word = scan.take(_WORD)
    if word:
        scan.put(Element(STYLES[command], (unescape(_ESCAPED.sub(r"\1", word[1])),)))
    return bool(word)


def reference(scan: Scan, _: str) -> bool:
    """`@ref name "text"` and `@subpage`."""
    line = scan.line
    found = scan.take(_REFERENCE)
    if found:
        scan.put(Ref(found[1], (" ".join(found[2].split()),) if found[2] else (), line, required=True))
    return bool(found)


def link(scan: Scan, _: str) -> bool:
    """`@link name text @endlink`."""
    line = scan.line
    found = scan.take(_LINK)
    if found:
        words = " ".join((scan.until(r"[@\\]endlink") or "").split())
        words = re.sub(r"[@\\](?:[abcep]|em) |</?\w+>", "", words)
        scan.put(Ref(found[1], (words,) if words else (), line, required=True))
    return bool(found)


def javadoc_node(command: str, argument: str, line: int) -> Node:
    """What `{@command argument}` stands for."""
    if command == "inheritDoc":
        return Insert("inheritdoc", "", line)
    if command.startswith("link"):
        name, _, words = argument.partition(" ")
        return Ref(name, (words,) if words else (), line, required=True)
    return Element("code", (argument,))


def anchor(scan: Scan, _: str) -> bool:
    """`@anchor label`."""
    found = scan.take(_LINK)
    if found:
        scan.put(Element("span", (), (("id", anchor_for(found[1])),)))
    return bool(found)


def citation(scan: Scan, _: str) -> bool:
    """`@cite label`. Bibliographies are not read, so the label stands for the work."""
    found = scan.take(_LINK)
    if found:
        scan.put(f"[{found[1]}]")
    return bool(found)


def line_break(scan: Scan, _: str) -> None:
    """`@n`."""
    scan.put(Element("br"))


def list_item(scan: Scan, _: str) -> None:
    """`@li` and `@arg`."""
    pieces = scan.runs[-1].pieces
    pieces[-1] = pieces[-1].rstrip()
    scan.write("\n -")


def formula(scan: Scan) -> bool:
    """What follows `@f`: `$`, `(`, `[` or `{environment}`."""
    opener = scan.take(_FORMULA)
    if not opener:
        return False
    latex = scan.until(_FORMULA_ENDS[opener[0][0]])
    if latex is None:
        scan.warn(f"the formula that @f{opener[0]} opens has no end")
        scan.put(f"@f{opener[0]}")
    elif opener[1]:
        scan.put(Formula(f"\\begin{{{opener[1]}}}{latex}\\end{{{opener[1]}}}", display=True))
    else:
        scan.put(Formula(latex.strip(), display=opener[0] == "["))
    return True
