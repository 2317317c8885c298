"""Commands that start a labelled part, or that bring in code, pictures and other comments."""

import re

from msgspec.structs import replace

from docgen.comments.anchors import anchor_for
from docgen.comments.atoms import Tag
from docgen.comments.docstrings.reader import parse_docstring
from docgen.comments.doxygen.inline import NAME, plain_title
from docgen.comments.doxygen.scan import CommentScan, Run
from docgen.comments.doxygen.structure import DECLARATION
from docgen.comments.literals import code_block
from docgen.comments.sections import ENTRIES_TITLES, SECTION_TITLES
from docgen.model.doc import Element, Graph, Image, Insert, Ref

SYNONYMS = {
    "short": "brief",
    "returns": "return",
    "result": "return",
    "remarks": "remark",
    "sa": "see",
    "authors": "author",
    "throw": "throws",
    "exception": "throws",
    "raise": "throws",
    "raises": "throws",
}
HEADING_LEVELS = {
    "section": 1,
    "subsection": 2,
    "subsubsection": 3,
    "paragraph": 4,
    "subparagraph": 5,
    "subsubparagraph": 6,
}
RAW_REST = "raw reST"
"""The section label that leaves reST unparsed, for Sphinx. No `@if` can name it."""
XREFITEM = re.compile(r'[ \t]+([^\s"]+)[ \t]+"([^"\n]*)"[ \t]+"([^"\n]*)"')

_DIRECTION = r"\[ *((?i:in|out)(?:[ ,/]{0,3}(?i:in|out))?) *\]"
_PARAMETER = r"(?:[*&]{0,2}[\w.]++|\.\.\.)"
_ENTRY = re.compile(
    rf"[ \t]*+(?:{_DIRECTION})?\s*+({_PARAMETER}(?:,{_PARAMETER}|, {_PARAMETER}(?=,|  | [A-Z])){{0,50}}(?![^\s:,]|::)"
    rf"|[^\s@\\]+)?(?:[ \t]++{_DIRECTION})?(?:[:,]| ++[-:](?= ))?"
)
_SEPARATOR = re.compile(r":| ++[-:] (?![^\n]{0,200}\n *- )")
_OPTIONS = re.compile(r"\{([^{}\n]{0,100})\}")
_WORD = re.compile(r'[ \t]++(?:"([^"\n]+)"|(\S+))')
_NAME = re.compile(rf"\s+({NAME})")
_CAPTION = re.compile(r'(?:[ \t]+"([^"\n]*)")?((?:[ \t]+(?:width|height)=\S+)*)')
_AS_BLOCK = re.compile(r"\[(block)\]")
_FRAME = re.compile(r"""<(?:iframe|video|audio)\b[^<>]*?\bsrc=["'](https?://[^"'<>]+)["'][^<>]*>""", re.IGNORECASE)
_OPENING_TAG = re.compile(r"<(?!(?:br|hr|img|li|p|td|tr|th|dd|dt|meta|link|input|area)\b)[a-z]", re.IGNORECASE)
_EMBEDDED_REST = re.compile(r" *embed:rst[\w:-]*")
_GRAPH_LINK = re.compile(r'"\\ref ([^"\n]{1,200})"')
_OVERLOAD = "An overload of the function above, which differs only in the arguments that it takes."


def section(scan: CommentScan, command: str) -> None:
    """`@note`, `@return` and their kin."""
    kind = SYNONYMS.get(command, command)
    scan.take(_SEPARATOR)
    if scan.containers and kind not in ("return", "brief"):
        # A run of its own would tear the table or list apart.
        scan.put(Element("strong", (f"{SECTION_TITLES[kind]}:",)))
    else:
        scan.start(Run(kind, SECTION_TITLES[kind]))


def entry(scan: CommentScan, command: str) -> None:
    """`@param[in] name`, `@tparam`, `@retval` and `@throws`."""
    line = scan.line
    found = scan.take(_ENTRY)
    before, names, after = found.groups("") if found else ("", "", "")
    direction = ",".join(way for way in ("in", "out") if way in (before or after).lower())
    listed = tuple(name.strip(" *&:`") or name for name in names.split(",") if name)
    scan.start(Run(SYNONYMS.get(command, command), names=listed, direction=direction, line=line))


def details(scan: CommentScan, _: str) -> None:
    """`@details`."""
    scan.start(Run())


def titled(scan: CommentScan, _: str) -> None:
    """`@par Title`."""
    title = plain_title(scan.rest_of_line())
    scan.start(Run("par", title.removesuffix(":")))


def listed_item(scan: CommentScan, _: str) -> bool:
    """`@xrefitem key "Heading" "Title of the list"`."""
    found = scan.take(XREFITEM)
    if found:
        scan.start(Run(list_kind(found[1]), found[2]))
    return bool(found)


def list_kind(key: str) -> str:
    """The kind of the sections that `@xrefitem key` makes. It is also the name of their page."""
    is_taken = key in ("text", "heading", "brief", "par", "examples") or key in ENTRIES_TITLES
    return re.sub(r"[^\w-]", "_", key) + "-list" * is_taken


def requirement(scan: CommentScan, _: str) -> None:
    """`@requirement id Title`."""
    label, _, title = scan.rest_of_line().partition(" ")
    scan.start(Run("heading", f"{label}: {title.strip()}".removesuffix(": "), names=(anchor_for(label),), level=1))
    scan.start(Run())


def trace(scan: CommentScan, command: str) -> bool:
    """`@satisfies id text` and `@verifies`."""
    line, found = scan.line, scan.take(_NAME)
    if found:
        scan.start(Run(command, SECTION_TITLES[command]))
        scan.put(Ref(found[1], (), line, required=True))
    return bool(found)


def parblock(scan: CommentScan, command: str) -> None:
    """Blank lines between `@parblock` and `@endparblock` do not end a section."""
    scan.in_parblock = command == "parblock"
    if not scan.in_parblock:
        scan.start(Run())


def heading(scan: CommentScan, command: str) -> None:
    """`@section label Title`."""
    label, _, title = scan.rest_of_line().partition(" ")
    scan.start(Run("heading", title.strip() or label, names=(anchor_for(label),), level=HEADING_LEVELS[command]))
    scan.start(Run())


def overload(scan: CommentScan, _: str) -> None:
    """`@overload`, with or without a signature."""
    rest = scan.rest_of_line()
    scan.start(Run(pieces=[_OVERLOAD, "" if DECLARATION.match(rest) else f" {rest}", "\n\n"]))


def code(scan: CommentScan, command: str) -> None:
    """`@code{.py}`, `@verbatim`, and diagrams that are shown as their source."""
    options = scan.take(_OPTIONS)
    text = scan.block(command, {"startuml": "enduml"}.get(command, f"end{command}"))
    embedded = _EMBEDDED_REST.match(text)
    if (command == "rst" or embedded) and RAW_REST in scan.enabled:
        is_inline = embedded is not None and embedded[0].endswith(":inline")
        scan.put(code_block(text[embedded.end() if embedded else 0 :], "embed:rst" + ":inline" * is_inline))
    elif command == "rst" or embedded:
        for node in parse_docstring("\n" + code_block(text[embedded.end() if embedded else 0 :]).text):
            scan.put(node)
            scan.write("\n\n")
    else:
        language = options[1].strip(". ") if options else "cpp" if command == "code" else ""
        scan.put(replace(code_block(text, language), verbatim=command != "code"))


def raw_html(scan: CommentScan, command: str) -> None:
    """`@htmlonly`. The sanitiser sees its text together with the rest, since a later block may close its tags."""
    scan.take(_AS_BLOCK)
    html = _FRAME.sub(r'<a href="\1">\1</a>', scan.block(command, "endhtmlonly"))
    scan.open_tags += max(0, len(_OPENING_TAG.findall(html)) - html.count("</"))
    scan.put(Tag(html) if scan.may_open_tag() else html)


def other_format(scan: CommentScan, command: str) -> None:
    """`@latexonly` and its kin."""
    scan.block(command, f"end{command}")


def graph(scan: CommentScan, command: str) -> None:
    """`@dot "Caption"` and `@mermaid`."""
    scan.take(_OPTIONS)
    caption, _ = _caption(scan)
    line = scan.line
    scan.put(graph_of(code_block(scan.block(command, f"end{command}")).text, caption, line, command))


def graph_of(source: str, caption: str, line: int, language: str) -> Graph:
    """A graph, with the names that its nodes link to."""
    links = tuple(Ref(name.strip(), (), line, True) for name in _GRAPH_LINK.findall(source))
    return Graph(source, caption, links, line, language)


def image(scan: CommentScan, _: str) -> bool:
    """`@image html file "Caption" width=200`."""
    options, output, source = scan.take(_OPTIONS), _word(scan), _word(scan)
    caption, width = _caption(scan)
    if source and output.lower() == "html":
        scan.put(Image(source, caption, scan.line, inline=bool(options and "inline" in options[1]), width=width))
    return bool(source)


def file_text(scan: CommentScan, command: str) -> bool:
    """`@include`, `@snippet` and the others that name a file."""
    options, name = scan.take(_OPTIONS) or scan.take(_AS_BLOCK), _word(scan)
    command = command.removesuffix("lineno") + ("doc" if options and "doc" in options[1] else "")
    argument = scan.rest_of_line() if command.startswith("snippet") else _caption(scan)[0]
    if name:
        scan.put(Insert(command, name, scan.line, argument))
    return bool(name)


def file_lines(scan: CommentScan, command: str) -> None:
    """`@skip`, `@until`, `@line` and `@skipline`, which step through the file of `@dontinclude`."""
    scan.put(Insert(command, "", scan.line, scan.rest_of_line()))


def copy(scan: CommentScan, command: str) -> bool:
    """`@copydoc name`, `@copybrief`, `@copydetails` and `@inheritdoc`."""
    line = scan.line
    found = None if command == "inheritdoc" else scan.take(_NAME)
    if not found and command != "inheritdoc":
        return False
    if command != "copybrief" or scan.runs[-1].kind == "brief":
        scan.start(Run())
    scan.put(Insert(command, found[1] if found else "", line))
    return True


def _word(scan: CommentScan) -> str:
    found = scan.take(_WORD)
    return found[1] or found[2] if found else ""


def _caption(scan: CommentScan) -> tuple[str, str]:
    """A figure's caption and width."""
    found = scan.take(_CAPTION)
    caption, sizes = found.groups("") if found else ("", "")
    width = re.search(r"width=(\d+%?)(?:px)?(?!\S)", sizes)
    return caption, width[1] if width else ""
