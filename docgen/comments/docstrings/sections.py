"""Google's and NumPy's sections and reST's fields, as the sections of any other comment."""

import re
from collections.abc import Callable

from docgen.comments.atoms import inline_of, paragraphs
from docgen.comments.docstrings.lines import Line, hanging, items, outdented
from docgen.comments.sections import ENTRIES_TITLES, SECTION_TITLES
from docgen.model.doc import Element, Entries, Entry, Node, Nodes, Ref, Section

Reader = Callable[[list[Line]], Nodes]
"""Turns the lines of a description into blocks."""

_SPELLINGS = {
    "param": "args,arguments,parameters,params,parameter,arg,argument,keyword args,keyword arguments,kwargs,"
    "other parameters,other args,keyword,key,kwarg",
    "tparam": "type parameters,type params,type args",
    "throws": "raises,raise,exceptions,exception,except",
    "warns": "",
    "attribute": "attributes,ivar,cvar,var",
    "return": "returns",
    "yield": "yields",
    "see": "see also,seealso",
    "note": "",
    "warning": "warnings,caution,danger,error",
    "tip": "hint",
    "attention": "",
    "important": "",
    "deprecated": "",
    "todo": "",
    "author": "authors",
    "since": "versionadded",
    "par": "example,examples,notes,references,usage,methods,receives",
}
KINDS = {name: kind for kind, names in _SPELLINGS.items() for name in (kind, *names.split(",")) if name}
"""The kind of section that a lower-case title, field or directive starts."""

_NAMES = r"\\?\*{0,2}\\?\*?[\w.]++(?:, ?\*{0,2}[\w.]++){0,50}"
_GOOGLE_ITEM = re.compile(rf"(?:[-*] )?`?({_NAMES})`? *+(?:\((.{{0,300}}?)\))? *(?::|--? )(?!\w+:`) *(.*)")
_NUMPY_ITEM = re.compile(rf"`?({_NAMES})`? *+(?::(.*)|\((.*)\))?")
_GOOGLE_RESULT = re.compile(r"([\w.]++(?:\[[^:]{0,200}\])?(?: \| [\w.\[\]]++){0,9}): (.*)")
_SEEN = r"(?::[\w:]{1,20}:`[^`,]{1,200}`|[\w.]++)"
_SEE = re.compile(rf"({_SEEN}(?:, *{_SEEN}){{0,50}}),? *+(?::(.*))?")
_TYPE_WORD = re.compile(r"((?<![\w'\"])[A-Za-z_]\w*(?:\.\w+)+|\b[A-Z]\w+)")


def titled_section(title: str, lines: list[Line], read: Reader, *, numpy: bool) -> Nodes:
    """What a known title and the lines below it stand for."""
    kind = KINDS[title.lower()]
    if kind in ENTRIES_TITLES:
        return _entries(kind, lines, read, numpy=numpy)
    if kind in ("return", "yield"):
        children = _numpy_results(lines, read) if numpy else _google_result(outdented(lines), read)
    else:
        children = _see_also(lines, read) if kind == "see" else read(outdented(lines))
    return (Section(kind, SECTION_TITLES.get(kind, title), children),)


def field_sections(fields: list[tuple[str, str, list[Line]]], line_of: list[int], read: Reader) -> list[Node]:
    """Each field is its name, its argument and its text: `:param int size: text`."""
    types = {(name, argument): lines for name, argument, lines in fields if name in ("type", "vartype", "rtype")}
    blocks: list[Node] = []
    for (name, argument, lines), line in zip(fields, line_of, strict=True):
        kind = KINDS.get(name, "par")
        if kind == "throws":
            blocks.append(_list(kind, [Entry((), read(lines), type=_type(argument, read), line=line)]))
        elif kind in ENTRIES_TITLES:
            declared, _, parameter = argument.rpartition(" ")
            declared = declared or _words(types.get(("type" if kind == "param" else "vartype", parameter), []))
            blocks.append(_list(kind, [Entry(_names(parameter), read(lines), "", _type(declared, read), line)]))
        elif kind == "return" or (name == "rtype" and not any(KINDS.get(field[0]) == "return" for field in fields)):
            result = _typed(_words(types.get(("rtype", ""), [])), read(lines) if kind == "return" else (), read)
            blocks.append(Section("return", SECTION_TITLES["return"], result))
        elif name not in ("type", "vartype", "rtype", "meta"):
            blocks.append(
                Section(kind, SECTION_TITLES.get(kind, f"{name} {argument}".strip().capitalize()), read(lines))
            )
    return blocks


def _entries(kind: str, lines: list[Line], read: Reader, *, numpy: bool) -> Nodes:
    entries: list[Node] = []
    others: list[Line] = []
    for head, rest in items(lines):
        if numpy and (found := _NUMPY_ITEM.fullmatch(head.text)):
            names, declared, text = found[1], (found[2] or found[3] or "").strip(), ""
        elif found := _GOOGLE_ITEM.fullmatch(head.text):
            names, declared, text = found.groups("")
        else:
            others += [head, *rest]
            continue
        if kind in ("throws", "warns"):
            names, declared, text = "", names, text or declared
        entries.append(Entry(_names(names), read(hanging(head, text, rest)), "", _type(declared, read), head.number))
    if not entries:
        return (Section("par", ENTRIES_TITLES[kind], read(others)),)
    return (_list(kind, entries), *read(others))


def _list(kind: str, entries: list[Node]) -> Entries:
    return Entries(kind, ENTRIES_TITLES[kind], tuple(entries))


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.replace("\\", "").split(",") if name)


def _words(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines).strip()


def _type(text: str, read: Reader) -> Nodes:
    if "`" in text:
        return inline_of(read([Line(0, 0, text)]))
    return tuple(Ref(word) if position % 2 else word for position, word in enumerate(_TYPE_WORD.split(text)) if word)


def _typed(declared: str, description: Nodes, read: Reader, name: str = "") -> Nodes:
    """A result's name and type, run into the first paragraph of its description."""
    head: list[Node] = [Element("code", (name,)), " "] if name else []
    if declared:
        head.append(Element("span", _type(declared, read), (("class", "doc-type"),)))
    match description:
        case (Element(tag="p", children=words), *rest) if head:
            return (Element("p", (*head, " \N{EN DASH} ", *words)), *rest)
    return (*paragraphs(head), *description)


def _google_result(lines: list[Line], read: Reader) -> Nodes:
    found = _GOOGLE_RESULT.fullmatch(lines[0].text) if lines else None
    return _typed(found[1], read(hanging(lines[0], found[2], lines[1:])), read) if found else read(lines)


def _numpy_results(lines: list[Line], read: Reader) -> Nodes:
    blocks: list[Node] = []
    prose: list[Line] = []
    for head, rest in items(lines):
        name, colon, declared = head.text.partition(" : ")
        if not colon and not any(line.text for line in rest):
            prose += [head, *rest]
            continue
        described = read(outdented(rest))
        if not described and declared.count(" ") > 3:
            declared, described = "", read([Line(head.number, 0, declared)])
        blocks += [*read(prose), *_typed(declared if colon else name, described, read, name.strip("`") * bool(colon))]
        prose = []
    return (*blocks, *read(prose))


def _see_also(lines: list[Line], read: Reader) -> Nodes:
    """Names without a description share a paragraph. Text that is no list of names is read as it stands."""
    groups: list[list[Line]] = []
    bare = False
    for head, rest in items(lines):
        found = _SEE.fullmatch(head.text)
        if not found or "://" in head.text.partition(" ")[0]:
            return read(outdented(lines))
        links = ", ".join(name if "`" in name else f":obj:`{name}`" for name in _names(found[1]))
        text = (found[2] or "").strip()
        follows_bare, bare = bare, not (text or _words(rest))
        if bare and follows_bare:
            groups[-1][-1] = groups[-1][-1]._replace(text=f"{groups[-1][-1].text},")
            groups[-1].append(Line(head.number, 0, links))
        else:
            groups.append(hanging(head, links if bare else f"{links} \N{EN DASH} {text}", [] if bare else rest))
    return tuple(block for group in groups for block in read(group))
