"""Commands that stand inside a paragraph. One that gives False lacks its argument, and stays as text."""

import re
from datetime import datetime
from html import unescape

from docgen.comments.anchors import anchor_for
from docgen.comments.doxygen.scan import CommentScan
from docgen.model.doc import Element, Formula, Insert, Node, Ref

_GAP = r"(?:[ \t]++\n?|\n)[ \t]*+"
_ARGUMENTS = r"\((?:[^()\n]|\([^()\n]{0,200}\)){0,500}+\)"
NAME = (
    r"(?:(?:\w++(?:<[\w\s:,*&]{1,200}>)?(?:::|#)){0,20}operator"
    r"(?:\s?(?:\(\)|\[\]|[-+*/%^&|~!=<>]{1,3})|(?: (?:const |unsigned )?[\w:]++(?: ?[*&]|\[\])?)(?=\())"
    r"|[\w:#~/.](?:[\w:#~/.+-]|<[\w\s:,*&]{1,200}>(?![\w<])){0,500}(?<![.:/-]))"
    rf"(?:{_ARGUMENTS}(?: ?const\b)?)?"
)
"""A symbol with or without parameters, a file, a page or a label."""
_REFERENCE = re.compile(rf'{_GAP}({NAME})(?:[ \t]+"([^"]{{0,500}})")?')
_LINK = re.compile(rf"{_GAP}({NAME})")
_WORD = re.compile(
    rf'{_GAP}("[^"\n]{{1,200}}"|(?:{_ARGUMENTS}|<[\w:, *]{{1,80}}>|\\[@\\#<>&%]|[^\s,;()<|@\\]){{1,500}}(?<![.:?!])'
    r"|[^\s@\\]{1,3}(?!\S))"
)
_OPTION = re.compile(r"\{([\w, ]{0,50})\}")
_CITATION = re.compile(rf'(?:{_OPTION.pattern})?{_GAP}(?:"([^"\n]+)"|([\w:/+?.-]*[\w+/]))')
_EMOJI = re.compile(rf'{_GAP}"?:?([\w+-]+):?"?')
_DATE = re.compile(r'[ \t]+"([^"\n]{0,100})"(?: +(\d{4})-(\d\d?)-(\d\d?)(?: +(\d\d?):(\d\d?)(?::(\d\d))?)?)?')
_FURTHER_STYLES = re.compile(r"(?: [@\\](?:[abcep]|em)(?= )){1,3}")
_ESCAPED = re.compile(r"\\([@\\#<>&%])|^%|[@\\][abcep] ")
_TITLE_MARKUP = re.compile(
    r"\\([@\\#<>&%])|[@\\](?:[abcep]|em) |</?(?:b|i|em|strong|code|tt|span|su[bp])\b[^<>]*>"
    r"|`|\*\*|(?<![\w%])%(?=[^\W\d]\w)"
)
_FORMULA = re.compile(r"[$\[(]|\{([\w*]{1,30})\}\{?")
_FORMULA_ENDS = {"$": r"[@\\]f\$", "[": r"[@\\]f\]", "(": r"[@\\]f\)", "{": r"[@\\]f\}"}

STYLES = {"c": "code", "p": "code", "a": "em", "e": "em", "em": "em", "b": "strong"}


def plain_title(text: str) -> str:
    """The words of a title or of a link, which cannot hold markup."""
    return unescape(_TITLE_MARKUP.sub(r"\1", " ".join(text.split())))


def styled_word(scan: CommentScan, command: str) -> bool:
    """`@c word` and its kin."""
    scan.take(_FURTHER_STYLES)
    word = scan.take(_WORD)
    if word:
        scan.put(Element(STYLES[command], (unescape(_ESCAPED.sub(r"\1", word[1])),)))
    return bool(word)


def reference(scan: CommentScan, _: str) -> bool:
    """`@ref name "text"` and `@subpage`."""
    line = scan.line
    found = scan.take(_REFERENCE)
    if found:
        scan.put(Ref(found[1], (plain_title(found[2]),) if found[2] else (), line, required=True))
    return bool(found)


def link(scan: CommentScan, _: str) -> bool:
    """`@link name text @endlink`."""
    line = scan.line
    found = scan.take(_LINK)
    if found:
        words = plain_title(scan.until(r"[@\\]endlink") or "")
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


def anchor(scan: CommentScan, _: str) -> bool:
    """`@anchor label`."""
    found = scan.take(_LINK)
    if found:
        scan.put(Element("span", (), (("id", anchor_for(found[1])),)))
    return bool(found)


def citation(scan: CommentScan, command: str) -> bool:
    """`@cite{options} label`."""
    found = scan.take(_CITATION)
    if found:
        scan.put(Insert(command, found[2] or found[3], scan.line, found[1] or ""))
    return bool(found)


def place(scan: CommentScan, command: str) -> None:
    """`@fileinfo{part}` and `@lineinfo`."""
    part = scan.take(_OPTION)
    scan.put(Insert(command, "", scan.line, part[1] if part else ""))


def setting(scan: CommentScan, command: str) -> bool:
    """`@doxyconfig KEY`."""
    found = scan.take(_LINK)
    if found:
        scan.put(Insert(command, found[1], scan.line))
    return bool(found)


def emoji(scan: CommentScan, _: str) -> bool:
    """`@emoji name`."""
    found = scan.take(_EMOJI)
    if found:
        if not (picture := emoji_of(found[1])):
            scan.warn(f"@emoji {found[1]}: no emoji has this name")
        scan.put(picture or f":{found[1]}:")
    return bool(found)


def emoji_of(name: str) -> str:
    """The characters of GitHub's name for an emoji; none for an unknown one."""
    from pymdownx import gemoji_db

    entry = gemoji_db.emoji.get(gemoji_db.aliases.get(f":{name}:", f":{name}:"), {})
    return "".join(chr(int(code, 16)) for code in entry.get("unicode_alt", entry.get("unicode", "")).split("-") if code)


def date(scan: CommentScan, _: str) -> bool:
    """`@showdate "format" 2015-3-14 03:04`."""
    found = scan.take(_DATE)
    if found and found[2]:
        try:
            scan.put(datetime(*(int(part or 0) for part in found.groups()[1:])).strftime(found[1]))  # type: ignore[arg-type]
        except ValueError as error:
            scan.warn(f"@showdate: {error}")
    elif found:
        scan.warn("@showdate needs a date, since a build does not depend on the day")
    return bool(found)


def raise_warning(scan: CommentScan, _: str) -> None:
    """`@raisewarning text`."""
    scan.warn(scan.rest_of_line())


def line_break(scan: CommentScan, _: str) -> None:
    """`@n`."""
    scan.put(Element("br"))


def list_item(scan: CommentScan, _: str) -> None:
    """`@li` and `@arg`."""
    pieces = scan.runs[-1].pieces
    pieces[-1] = pieces[-1].rstrip()
    scan.write("\n -")


def formula(scan: CommentScan) -> bool:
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
