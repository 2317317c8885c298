"""Every command that docgen knows, and what reads it."""

import re
from collections.abc import Callable

from docgen.comments.conditions import BRANCH_COMMANDS, chosen_branch, read_condition
from docgen.comments.doxygen import blocks, inline
from docgen.comments.doxygen.scan import CommentScan
from docgen.comments.doxygen.structure import SUBJECTS
from docgen.comments.sections import SECTION_TITLES

INTERNAL = "internal"
"""The section label that shows `@internal` text."""
_INTERNAL_END = r"[@\\]endinternal\b|(?=[@\\]section\b)"

_ARGUMENTS = re.compile(r"[^\n@\\]*")
_PATH = re.compile(r"[ \t]++[^\s./]*+[./]\w\S*")
_NAME = re.compile(r"""(?:\{\w*\})?[ \t]++[^\s@\\(<]++(?:[(<][^\n@\\]*|(?: ++["<]?[\w/-]++\.\w++[">]?){0,2})""")
_WORD = re.compile(r'[ \t]+(?:"[^"\n]*"|\S+)')
_OPTIONS = re.compile(r"\{[^{}\n]{0,100}\}|\[block\]")


def command_name(word: str) -> str:
    """`@Note` and `@TODO` mean what their authors meant."""
    return word.lower() if len(word) > 2 else word


def _branch(scan: CommentScan, command: str) -> None:
    """Steps over the branches of an `@if` that are not chosen."""
    position = chosen_branch(scan.text, scan.position, command, scan.enabled)
    if position is None:
        scan.warn(f"@{command} has no @endif")
    scan.position = len(scan.text) if position is None else position


def _hidden(scan: CommentScan, command: str) -> None:
    shown = INTERNAL in scan.enabled
    if command == "cond":
        shown, scan.position = read_condition(scan.text, scan.position, scan.enabled)
    end = r"[@\\]endcond\b" if command == "cond" else _INTERNAL_END
    if not shown and scan.until(end) is None:
        scan.position = len(scan.text)


def _stray_end(scan: CommentScan, command: str) -> None:
    scan.warn(f"@{command} ends nothing")


def _nothing(scan: CommentScan, _: str) -> None:
    scan.take(_OPTIONS)


def _nothing_with_arguments(scan: CommentScan, _: str) -> None:
    scan.take(_ARGUMENTS)


def _nothing_with_name(scan: CommentScan, command: str) -> None:
    """Text may follow the name on its line. That of `@file` is optional, so it must look like a path."""
    scan.take(_PATH if command == "file" else _NAME)


def _nothing_with_word(scan: CommentScan, _: str) -> None:
    scan.take(_WORD)


def _each(
    names: str, handler: Callable[[CommentScan, str], bool | None]
) -> dict[str, Callable[[CommentScan, str], bool | None]]:
    return dict.fromkeys(names.split(), handler)


COMMANDS = {
    **_each(" ".join(SECTION_TITLES) + " short returns result remarks sa authors", blocks.section),
    **_each("satisfies verifies", blocks.trace),
    **_each("param tparam retval throws throw exception raise raises", blocks.entry),
    **_each("details", blocks.details),
    **_each("par", blocks.titled),
    **_each("xrefitem", blocks.listed_item),
    **_each("parblock endparblock", blocks.parblock),
    **_each(" ".join(blocks.HEADING_LEVELS), blocks.heading),
    **_each("overload", blocks.overload),
    **_each("code verbatim msc startuml rst", blocks.code),
    **_each("latexonly manonly rtfonly xmlonly docbookonly", blocks.other_format),
    **_each("dot mermaid", blocks.graph),
    **_each("htmlonly", blocks.raw_html),
    **_each("image", blocks.image),
    **_each("include includelineno includedoc verbinclude htmlinclude dontinclude dotfile", blocks.file_text),
    **_each("mermaidfile mscfile plantumlfile diafile", blocks.file_text),
    **_each("snippet snippetlineno snippetdoc", blocks.file_text),
    **_each("skip skipline until line", blocks.file_lines),
    **_each("copydoc copybrief copydetails inheritdoc", blocks.copy),
    **_each(" ".join(inline.STYLES), inline.styled_word),
    **_each("ref subpage refitem", inline.reference),
    **_each("link", inline.link),
    **_each("anchor", inline.anchor),
    **_each("cite", inline.citation),
    **_each("fileinfo lineinfo", inline.place),
    **_each("doxyconfig", inline.setting),
    **_each("emoji", inline.emoji),
    **_each("showdate", inline.date),
    **_each("raisewarning", inline.raise_warning),
    **_each("n", inline.line_break),
    **_each("li arg", inline.list_item),
    **_each(" ".join(BRANCH_COMMANDS), _branch),
    **_each("endcode endverbatim enddot endmsc endmermaid enduml endrst", _stray_end),
    **_each("cond internal", _hidden),
    # `structure` reads these, or they steer output that docgen lays out in its own way.
    **_each(" ".join(SUBJECTS - {"overload"}), _nothing_with_arguments),
    **_each(
        "file dir example class struct union enum interface concept namespace package module def", _nothing_with_name
    ),
    **_each("requirement", blocks.requirement),
    **_each("qualifier", _nothing_with_word),
    **_each("relates related relatesalso relatedalso memberof extends implements", _nothing_with_name),
    **_each(
        "ingroup headerfile addindex noop latexinclude rtfinclude maninclude xmlinclude docbookinclude",
        _nothing_with_arguments,
    ),
    **_each(
        "endif endcond endinternal endlink endhtmlonly tableofcontents secreflist endsecreflist "
        "public protected private publicsection protectedsection privatesection static pure nosubgrouping "
        "showinitializer hideinitializer callgraph hidecallgraph callergraph hidecallergraph showrefby hiderefby "
        "showrefs hiderefs showinlinesource hideinlinesource includegraph hideincludegraph includedbygraph "
        "hideincludedbygraph directorygraph hidedirectorygraph collaborationgraph hidecollaborationgraph "
        "inheritancegraph hideinheritancegraph groupgraph hidegroupgraph showenumvalues hideenumvalues",
        _nothing,
    ),
}
