"""Turns a parsed comment into a finished one: links its names, and puts in the comments and files that it names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from docgen.comments.atoms import INLINE_INSERTS, paragraphs, printable
from docgen.comments.brief import make_doc
from docgen.comments.doxygen.blocks import graph_of
from docgen.comments.literals import code_block
from docgen.comments.markers import strip_markers
from docgen.comments.parser import Parser, Text
from docgen.config import Settings
from docgen.documentation.bibliography import PAGE as BIBLIOGRAPHY
from docgen.documentation.included_files import MAX_MEGABYTES, Excerpts, IncludedFiles, Refused, snippet
from docgen.documentation.links import CommentScope, Links
from docgen.documentation.structure import Structure
from docgen.model.doc import (
    Code,
    Element,
    Entries,
    Entry,
    Graph,
    Heading,
    Image,
    Insert,
    Node,
    Nodes,
    Ref,
    Section,
    Target,
)

MAX_DEPTH = 16
MAX_INSERTS = 200
"""With `MAX_DEPTH`, how many comments one comment may take in, directly or not."""

_MAX_ELEMENTS = 48
_MAX_INCLUDED = 4 * MAX_MEGABYTES << 20
_STEPS = frozenset({"skip", "skipline", "until", "line"})
_UNLINKED_TAGS = frozenset({"a", "pre"})
_REMOTE = ("https://", "http://", "//", "data:")


GraphFault = Callable[[Graph], str | None]
"""Says why a graph cannot be drawn."""


class Problem(NamedTuple):
    """A fault in the comment that was asked for. Those in the comments that it copies are theirs."""

    line: int
    message: str
    dead_reference: bool = False


@dataclass
class InsertStack:
    """The chain of comments and files that are being taken in."""

    active: list[str]
    problems: list[Problem] = field(default_factory=list)
    inserts_left: int = MAX_INSERTS
    characters_left: int = _MAX_INCLUDED
    elements: int = 0
    """How many elements are open around the place, over the whole chain."""
    links_examples: bool = True
    """False where only the faults are wanted."""
    line: int = 0
    """Where the chain starts in the comment that was asked for."""


class ResolverContext(NamedTuple):
    """What every resolver of a build works with."""

    links: Links
    files: IncludedFiles
    parser: Parser
    blocks_of: Callable[[Target, InsertStack], Nodes]
    inherited: Callable[[str], Target | None]
    graph_fault: GraphFault
    structure: Structure
    settings: Settings


class Resolver:
    """For one passage."""

    def __init__(self, context: ResolverContext, place: CommentScope, stack: InsertStack) -> None:
        self._context = context
        self._place = place
        self._stack = stack
        self._reports = len(stack.active) == 1
        self._excerpts = Excerpts()
        self._excerpt: list[str] = []

    def resolve(self, nodes: Iterable[Node], *, eager: bool = False) -> Nodes:
        """The nodes without any `Insert`."""
        resolved: list[Node] = []
        for node in nodes:
            if type(node) is str:
                resolved += self._context.links.in_text(node, self._place, eager=eager)
            elif isinstance(node, Insert) and node.command in _STEPS:
                self._step(node, resolved)
            else:
                resolved += self._node(node, eager=eager)
        return tuple(resolved)

    def _node(self, node: Node, *, eager: bool) -> Nodes:
        match node:
            case Element():
                return (self._element(node, eager=eager),)
            case Section() if node.kind in self._context.settings.omitted_lists and node.kind != "deprecated":
                return ()
            case Code():
                return (self._example(node),)
            case Entries() | Section():
                return (replace(node, children=self.resolve(node.children, eager=node.kind == "see")),)
            case Entry():
                type_ = tuple(self._ref(part) if isinstance(part, Ref) else part for part in node.type)
                return (replace(node, children=self.resolve(node.children), type=type_),)
            case Heading():
                return (replace(node, children=self._unlinked(node.children)),)
            case Ref():
                return (self._ref(node),)
            case Image():
                return (self._image(node),)
            case Graph():
                if fault := self._context.graph_fault(node):
                    self._report(node.line, f"@{node.language}: {fault}")
                return (replace(node, links=tuple(map(self._ref, node.links))),)
            case Insert():
                return self._insert(node)
        return (node,)

    def _example(self, code: Code) -> Code:
        return self._context.links.in_example(code, self._place) if self._stack.links_examples else code

    def _element(self, node: Element, *, eager: bool) -> Node:
        match node:
            case Element(tag="code" | "tt", children=(str() as text,)):
                target = self._context.links.in_code(text, self._place)
                return Ref(text, (Element("code", (text.removeprefix("#"),)),), target=target) if target else node
            case Element(tag="span", children=(str(),), attributes=()):
                return node
            case Element(tag=tag) if tag in _UNLINKED_TAGS:
                return replace(node, children=self._unlinked(node.children))
        self._stack.elements += 1
        children = self.resolve(node.children, eager=eager)
        self._stack.elements -= 1
        return Element(node.tag, children, node.attributes)

    def _unlinked(self, nodes: Nodes) -> Nodes:
        return tuple(
            part
            for node in nodes
            for part in (self._node(node, eager=False) if isinstance(node, Ref | Image | Insert) else (node,))
        )

    def _ref(self, ref: Ref) -> Ref:
        if ref.name in self._place.parameters:
            return replace(ref, children=ref.children or (Element("code", (ref.name,)),))
        found = self._find(ref.name)
        if found is None and ref.required:
            self._report(ref.line, f"@ref {ref.name}: nothing has this name", dead_reference=True)
        target, title = found or (None, ref.name)
        return replace(ref, children=self._unlinked(ref.children) or (title,), target=target)

    def _find(self, name: str) -> tuple[Target, str] | None:
        return self._context.links.find(name, self._place)

    def _image(self, image: Image) -> Image:
        if image.source.startswith(_REMOTE):
            return image
        try:
            return replace(image, content=self._context.files.picture(image.source, self._place.file))
        except Refused as refusal:
            self._report(image.line, f"@image {image.source}: {refusal}")
            return image

    def _insert(self, node: Insert) -> Nodes:
        try:
            if node.command in INLINE_INSERTS:
                return self._citation(node) if node.command == "cite" else (self._value(node),)
            return self._copy(node) if node.command.startswith(("copy", "inherit")) else self._include(node)
        except Refused as refusal:
            self._report(node.line, f"@{node.command} {node.name}: {refusal}", dead_reference="copy" in node.command)
            if node.command in INLINE_INSERTS:
                return (f"[{node.name}]",)
            source = Element("code", (f"{node.name} {node.argument if 'snippet' in node.command else ''}".strip(),))
            if node.command.startswith("copy"):
                return ()
            return (Section("missing", "Not shown", (Element("p", (source, f": {refusal.for_readers}.")),)),)

    def _citation(self, node: Insert) -> Nodes:
        structure, options = self._context.structure, node.argument.replace(",", " ").split()
        if not structure.bibliography.files:
            return (f"[{node.name}]",)
        if (work := structure.bibliography.find(node.name)) is None:
            raise Refused("; ".join(["no work of `bibliographies` has this key", *structure.bibliography.faults()]))
        number = str(structure.cited().index(work) + 1) if work in structure.cited() else work.key
        label = work.short_author if "shortauthor" in options else work.year if "year" in options else number
        label = label if "nopar" in options else f"[{label}]"
        return (
            label if "nocite" in options else Ref(work.key, (label,), target=Target("page", BIBLIOGRAPHY, work.anchor)),
        )

    def _value(self, node: Insert) -> str:
        path = PurePosixPath(self._place.file)
        if node.command == "fileinfo":
            parts = {"name": path.stem, "extension": path.suffix[1:], "directory": str(path.parent), "full": str(path)}
            return parts.get(node.argument, path.name)
        if node.command == "lineinfo":
            return str(self._place.line + node.line)
        if node.name not in self._context.settings.doxygen_values:
            raise Refused("the setting `doxygen_values` lacks this key")
        return self._context.settings.doxygen_values[node.name]

    def _copy(self, node: Insert) -> Nodes:
        if node.command == "inheritdoc":
            target = self._context.inherited(self._place.scope) if self._place.scope else None
        elif found := self._context.links.find_other(node.name, self._place):
            target = found
        else:
            raise Refused("nothing has this name")
        if target is None or target.kind == "external":
            return ()
        blocks = self._nested(
            f"{target.kind} {target.name}", node, lambda: self._context.blocks_of(target, self._stack)
        )
        if node.command == "copybrief":
            brief = make_doc(blocks).brief
            return (Section("brief", "", tuple(paragraphs(brief))),) if brief else ()
        return make_doc(blocks).details if node.command == "copydetails" else blocks

    def _include(self, node: Insert) -> Nodes:
        if node.command == "diafile":
            raise Refused("docgen cannot draw Dia's diagrams")
        if self._stack.characters_left < 0:
            raise Refused(f"the comment includes more than {_MAX_INCLUDED >> 20} MB")
        if node.command == "dontinclude":
            self._excerpts = Excerpts("", None)
        text = printable(self._context.files.text(node.name, self._place.file))
        self._stack.characters_left -= len(text)
        language = PurePosixPath(node.name).suffix.removeprefix(".")
        if node.command.startswith("snippet"):
            text = snippet(text, node.argument)
        if node.command == "dontinclude":
            self._excerpts = Excerpts(text, language)
            return ()
        if node.command in ("dotfile", "mermaidfile"):
            return self._node(graph_of(text, node.argument, node.line, node.command.removesuffix("file")), eager=False)
        if node.command == "htmlinclude":
            text = f"@htmlonly {text}@endhtmlonly"
        if node.command.endswith("doc") or node.command == "htmlinclude":
            words = strip_markers(text) if text.lstrip().startswith(("/*", "//")) else text.expandtabs(4)
            blocks = self._context.parser.parse(Text(words, "doxygen", self._place.file, 0))
            key = f"{node.name} {node.argument}"
            return self._nested(key, node, lambda: Resolver(self._context, self._place, self._stack).resolve(blocks))
        if node.command in ("verbinclude", "mscfile", "plantumlfile"):
            return (replace(code_block(text), verbatim=True),)
        return (self._example(code_block(text, language)),)

    def _nested(self, key: str, node: Insert, blocks: Callable[[], Nodes]) -> Nodes:
        stack = self._stack
        if self._reports:
            stack.line = node.line
        stack.inserts_left -= 1
        if key in stack.active:
            stack.problems.append(Problem(stack.line, f"@{node.command} {node.name}: this closes a cycle"))
            return ()
        if len(stack.active) > MAX_DEPTH or stack.elements > _MAX_ELEMENTS or stack.inserts_left < 0:
            stack.problems.append(Problem(stack.line, f"more than {MAX_INSERTS} copies, or {MAX_DEPTH} in a chain"))
            return ()
        stack.active.append(key)
        try:
            return blocks()
        finally:
            stack.active.pop()

    def _step(self, node: Insert, resolved: list[Node]) -> None:
        """Commands in a row add to one block."""
        try:
            lines = self._excerpts.step(node.command, node.argument)
        except Refused as refusal:
            if self._excerpts.language is not None:  # Else the file is absent, which has been said.
                self._report(node.line, f"@{node.command} {node.argument}: {refusal}")
            return
        if not lines:
            return
        if self._excerpt and resolved and isinstance(resolved[-1], Code) and len(self._excerpt) < MAX_INSERTS:
            resolved.pop()
        else:
            self._excerpt = []
        self._excerpt += lines
        resolved.append(self._example(code_block("\n".join(self._excerpt), self._excerpts.language or "")))

    def _report(self, line: int, message: str, *, dead_reference: bool = False) -> None:
        if self._reports:
            self._stack.problems.append(Problem(line, message, dead_reference))
