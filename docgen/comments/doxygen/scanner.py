"""One pass that finds commands, literal text and HTML, and leaves the rest to Markdown."""

import re
from collections.abc import Callable, Collection
from html import unescape

from docgen.comments import literals, tags
from docgen.comments.atoms import Tag
from docgen.comments.doxygen.blocks import graph_of
from docgen.comments.doxygen.commands import COMMANDS, command_name
from docgen.comments.doxygen.inline import emoji_of, formula, javadoc_node
from docgen.comments.doxygen.scan import CommentScan, Run
from docgen.comments.lists import ITEM
from docgen.model.doc import Element

# Each choice starts with a literal, which lets the engine skip plain words quickly.
_TRIGGER = re.compile(
    r"@|\\|`|<|&|%|\*|~~~|__|\n[ \t]*\n|https?://|ftp://|\{@|\[TOC\]|:(?<!\S:)[a-z0-9_+-]{2,40}:(?![\w:])"
)
_COMMAND = re.compile(r"[@\\]([A-Za-z]\w*)")
_ESCAPE = re.compile(r"\\(::|---?|[!-/:-?@\[-`|~])|@(::|---?|[@\\&$#<>%\"|])")
# What follows `@}` on its line says which group ends.
_GROUP_MARK = re.compile(r"[@\\](?:\{|\}[^\n@\\]*)")
_ADDRESS = re.compile(r"(?<=\w)@[\w-]+\.\w[\w.-]*|(?<=\b[A-Za-z]:)\\[^\s`<]*|(?<=[\w.%])(?:\\[\w.-]+){2,}(?<!\\n)")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});")
_UNLINKED = re.compile(
    # Neither a conversion such as `%llu`, an escape in a URL, nor a variable such as `%PATH%`.
    r"(?<![\w%/=])%(?![hljzt]{0,2}[a-zA-Z]\b(?!\(|::)|[0-9A-F]{2}\b|\w+%)([^\W\d]\w*(?:::\w+)*)"
)
_OPERATOR_STARS = re.compile(r"(?<=[\w)\]])\*++(?=[\w(\[])|(?<=/)\*++|\*++(?=[/>])")
_STARS = re.compile(r"\*+")
_SHORT_CODE = re.compile(r":([\w+-]+):")
_TICKS = re.compile(r"`+|~+")
_DUNDER = re.compile(r"(?<!\w)__\w+|_+")
_QUOTED = re.compile(r"`(\w[\w:.-]{0,80})'(?!\w)")
_BRACKETED_URL = re.compile(f"<({literals.URL.pattern})>")
_JAVADOC = re.compile(r"\{@(code|literal|link|linkplain|inheritDoc)\b\s*+([^{}]{0,500})\}")
_BLANK_LINES = re.compile(r"(?:\n[ \t]*+(?=\n))+\n")
_NO_CODE = re.compile(r" *(?:[@\\][A-Za-z{}]|```|~~~|\|.*\||</?(?:table|ul|ol|dl|p|div|img|pre|a|b|h\d|center|br)\b)")
_INNER_TAG = re.compile(r"</?(?:code|b|i|em|strong|span|a)\b[^<>]{0,500}>", re.IGNORECASE)


def scan_comment(text: str, enabled: Collection[str], *, markdown_file: bool = False) -> CommentScan:
    """The runs, nodes and faults of a comment without its markers."""
    scan = CommentScan(text, enabled, markdown_file=markdown_file)
    while trigger := _TRIGGER.search(text, scan.position):
        start = trigger.start()
        scan.write(text[scan.position : start])
        scan.position = start
        _HANDLERS[text[start]](scan)
        if scan.position == start:
            scan.write(text[start])
            scan.position += 1
    scan.write(text[scan.position :])
    return scan


def _command(scan: CommentScan) -> None:
    start = scan.position
    if address := scan.take(_ADDRESS):
        scan.put(address[0])
    elif found := scan.take(_COMMAND):
        before, after = scan.text[start - 1 : start], scan.text[scan.position : scan.position + 1]
        name = command_name(found[1])
        if name == "f" and formula(scan):
            return
        quoted = before in ("'", '"') and after == before
        if quoted or name not in COMMANDS or COMMANDS[name](scan, name) is False:
            scan.write(found[0])
            if name not in COMMANDS and not before.strip(" \t\n(") and not scan.markdown_file:
                scan.warn(f"unknown command {found[0]}")
    elif escape := scan.take(_ESCAPE):
        scan.put(escape[1] or escape[2])
    else:
        scan.take(_GROUP_MARK)


def _blank_line(scan: CommentScan) -> None:
    text, end = scan.text, scan.position
    scan.take(_BLANK_LINES)
    if scan.runs[-1].kind == "text" or scan.containers or scan.in_parblock:
        scan.write("\n\n")
    else:
        scan.start(Run())
    start = scan.position
    if scan.containers or not text.startswith("    ", start) or ITEM.match(text, start) or _NO_CODE.match(text, start):
        return
    column = literals.text_column(text[text.rfind("\n", 0, end) + 1 : end])
    scan.position = literals.indented_end(text, start, column + 4)
    if scan.position > start:
        scan.write(" " * column)
        scan.put(literals.code_block(text[start : scan.position]))


def _backtick(scan: CommentScan) -> None:
    text, start = scan.text, scan.position
    starts_line = not text[max(start - 80, 0) : start].rpartition("\n")[2].strip(" -*")
    if starts_line and (fenced := literals.fenced_code(text, start)):
        code, line = fenced[0], scan.line
        scan.put(graph_of(code.text, "", line, "mermaid") if code.language == "mermaid" else code)
        scan.position = fenced[1]
    elif quoted := scan.take(_QUOTED):
        scan.put(f"'{quoted[1]}'")
    elif span := literals.code_span(text, start):
        scan.put(Element("code", (span[0],)))
        scan.position = span[1]
    elif ticks := scan.take(_TICKS):
        scan.put(ticks[0])


def _angle_bracket(scan: CommentScan) -> None:
    if scan.text.startswith("<!--", scan.position):
        scan.until("-->")
    elif url := scan.take(_BRACKETED_URL):
        scan.put(literals.url_link(url[1]))
    elif (tag := tags.TAG.match(scan.text, scan.position)) and _is_html(scan, tag):
        scan.position = tag.end()
        _tag(scan, tag)


def _is_html(scan: CommentScan, tag: re.Match[str]) -> bool:
    name = tag[2].lower()
    if name not in tags.TAGS and name not in tags.IGNORED:
        return False
    if tag[1]:
        return True
    if name in tags.PAIRED or name in tags.CONTAINERS or name in tags.IGNORED:
        return (name in scan.closed_tags or "=" in tag[0]) and scan.may_open_tag()
    return tag[0] != "<P>" or not scan.text[tag.start() - 1 : tag.start()].isalnum()


def _tag(scan: CommentScan, tag: re.Match[str]) -> None:
    name, step = tag[2].lower(), -1 if tag[1] else 1
    if name == "pre" and step > 0 and (inside := scan.until("(?i)</pre>")) is not None:
        scan.put(literals.code_block(unescape(_INNER_TAG.sub("", inside))))
        return
    if name not in tags.SINGLE:
        scan.open_tags = max(0, scan.open_tags + step)
    if name in tags.CONTAINERS:
        scan.containers = max(0, scan.containers + step)
    scan.put(Tag(tag[0]))


def _entity(scan: CommentScan) -> None:
    if entity := scan.take(_ENTITY):
        scan.put(unescape(entity[0]))


def _percent(scan: CommentScan) -> None:
    if word := scan.take(_UNLINKED):
        scan.put(Element("span", (word[1],)))


def _star(scan: CommentScan) -> None:
    if stars := scan.take(_OPERATOR_STARS):
        scan.put(stars[0])
    elif stars := scan.take(_STARS):
        scan.write(stars[0])


def _underscores(scan: CommentScan) -> None:
    """`__restrict__` is a name, and no bold word."""
    if word := scan.take(_DUNDER):
        inner = word[0].strip("_")
        is_name = word[0].endswith("__") and inner and not inner.istitle() and not scan.markdown_file
        (scan.put if is_name else scan.write)(word[0])


def _url(scan: CommentScan) -> None:
    if url := scan.take(literals.URL):
        scan.put(literals.url_link(url[0]))


def _javadoc(scan: CommentScan) -> None:
    if found := scan.take(_JAVADOC):
        scan.put(javadoc_node(found[1], found[2].strip(), scan.line))


def _short_code(scan: CommentScan) -> None:
    """An emoji as GitHub writes it."""
    if found := scan.take(_SHORT_CODE):
        scan.write(emoji_of(found[1]) or found[0])


def _table_of_contents(scan: CommentScan) -> None:
    """Every page has an outline beside it."""
    scan.position += len("[TOC]")


_HANDLERS: dict[str, Callable[[CommentScan], None]] = {
    "@": _command,
    "\\": _command,
    "\n": _blank_line,
    "`": _backtick,
    "~": _backtick,
    "<": _angle_bracket,
    "&": _entity,
    "%": _percent,
    "*": _star,
    "_": _underscores,
    "h": _url,
    "f": _url,
    "{": _javadoc,
    ":": _short_code,
    "[": _table_of_contents,
}
