"""reST's `.. name::` blocks and footnotes, and MkDocs's `!!! note`. None of them reads a file but a picture."""

import re
from itertools import dropwhile

from docgen.comments.docstrings.lines import Line, hanging, joined, outdented
from docgen.comments.docstrings.sections import KINDS, Reader
from docgen.comments.sections import SECTION_TITLES
from docgen.model.doc import Code, Formula, Graph, Image, Nodes, Section

_DIRECTIVE = re.compile(r'\.\. +([\w:-]+?) ?:: *(.*)|!!! +(\w+) *"?([^"]*)"?')
_FOOTNOTE = re.compile(r"\.\. +\[([\w#.*-]+)\] *(.*)")
_OPTION = re.compile(r":[\w-]+:(?: |$)")
_CODE = frozenset({"code", "code-block", "sourcecode", "doctest", "testcode", "plot", "ipython", "parsed-literal"})
_VERSIONS = {"versionadded": "Added in", "versionchanged": "Changed in", "versionremoved": "Removed in"}
_FOR_SPHINX = frozenset({"currentmodule", "module", "index", "toctree", "highlight", "testsetup", "raw", "contents"})


def directive(head: Line, below: list[Line], read: Reader) -> Nodes:
    """What the directive on the line `head` stands for. A comment stands for nothing."""
    if footnote := _FOOTNOTE.fullmatch(head.text):
        return read(hanging(head, f"[{footnote[1]}]_ {footnote[2]}", below))
    found = _DIRECTIVE.fullmatch(head.text)
    if not found:
        return ()
    name, argument = (found[1] or found[3]).lower(), found[2] or found[4] or ""
    body = outdented(list(dropwhile(lambda line: _OPTION.match(line.text), below)))
    if name in _FOR_SPHINX:
        return ()
    if name in _CODE:
        return (Code(joined(body), argument or "python"),)
    if name == "math":
        return tuple(Formula(part, display=True) for part in f"{argument}\n{joined(body)}".strip().split("\n\n"))
    if name == "graphviz":
        return (Graph(joined(body), line=head.number),)
    if name in ("image", "figure"):
        return (Image(argument, line=head.number, inline=False), *read(body))
    return (_admonition(name, argument, head, body, read),)


def _admonition(name: str, argument: str, head: Line, body: list[Line], read: Reader) -> Section:
    kind = KINDS.get(name, "par")
    if name in _VERSIONS or name == "deprecated":
        version, _, text = argument.partition(" ")
        title = f"{_VERSIONS.get(name, 'Deprecated since')} {version}" if version else name.capitalize()
        return Section(kind, title, read(hanging(head, text, body)))
    if name in ("admonition", "rubric", "topic") or (head.text.startswith("!") and argument):
        return Section("note" if name == "admonition" else kind, argument, read(body))
    return Section(kind, SECTION_TITLES.get(kind, name.capitalize()), read(hanging(head, argument, body)))
