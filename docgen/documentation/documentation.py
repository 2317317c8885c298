"""The interface of the later stages to all comments."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from docgen.comments.brief import make_doc
from docgen.comments.limits import may_exceed
from docgen.comments.parser import Parser
from docgen.config import Settings
from docgen.documentation.accounting import count_comments, unplaced_in
from docgen.documentation.bibliography import PAGE as BIBLIOGRAPHY
from docgen.documentation.builder import DocBuilder
from docgen.documentation.file_structure import Label, Passage
from docgen.documentation.generated_pages import bibliography_page, list_page, with_traces
from docgen.documentation.included_files import IncludedFiles
from docgen.documentation.interface import Interface
from docgen.documentation.links import CommentScope, Links
from docgen.documentation.lookup import NameLookup
from docgen.documentation.merging import with_outline
from docgen.documentation.resolver import GraphFault, InsertStack, Problem
from docgen.documentation.structure import Structure, key_of
from docgen.documentation.structure_reader import REQUIREMENTS
from docgen.index.code_index import CodeIndex
from docgen.model.diagnostics import CommentCounts, Diagnostic
from docgen.model.doc import (
    Doc,
    DocumentedParameter,
    Element,
    Group,
    MemberGroup,
    Nodes,
    Page,
    Target,
)
from docgen.model.symbols import CALLABLE_KINDS
from docgen.project.tree import Tree
from docgen.runtime.tracking import memoised

_NOTHING = Doc()


class Documentation:
    """Parses a comment when it is first asked for. `external` says whether another project documents a name."""

    def __init__(
        self, index: CodeIndex, tree: Tree, settings: Settings, external: Callable[[str], bool], graph_fault: GraphFault
    ) -> None:
        self._index = index
        self._parser = Parser(settings.aliases, settings.enabled_sections, settings.comment_language)
        self._lookup = NameLookup(index)
        self._structure = Structure(index, tree, settings, self._lookup, self._parser)
        self._links = Links(self._lookup, self._structure, external, settings)
        self._files = IncludedFiles(index, tree, settings, self._lookup)
        self._builder = DocBuilder(
            index, self._structure, self._links, self._files, self._parser, graph_fault, settings
        )
        self.interface = Interface(index, self._structure.hidden)

    @memoised
    def of(self, symbol_id: str) -> Doc:
        """A symbol's comments. Without any, those of the method that it overrides or the function that it binds."""
        blocks, source = self._builder.with_origin(Target("symbol", symbol_id))
        return replace(_doc(blocks), inherited_from=source) if source else _doc(blocks)

    @memoised
    def brief(self, symbol_id: str) -> Nodes:
        """The same as `of(symbol_id).brief`, for less work."""
        quick = self._builder.quick_brief(symbol_id)
        return self.of(symbol_id).brief if quick is None else quick

    @memoised
    def of_file(self, path: str) -> Doc:
        """What `@file` says."""
        return _doc(self._builder.blocks(Target("file", path)))

    @memoised
    def of_directory(self, path: str) -> Doc:
        """What `@dir` says."""
        return _doc(self._builder.blocks(Target("directory", path)))

    @memoised
    def of_group(self, name: str) -> Doc:
        """What `@defgroup` and each `@addtogroup` say."""
        return _doc(self._builder.blocks(Target("group", name)))

    @memoised
    def of_page(self, name: str) -> Doc:
        """A page's text, without its title."""
        structure = self._structure
        if listing := structure.lists().get(name):
            body = list_page(listing[0], listing[2], self._of_target, self._title)
            return Doc((), body, body)
        blocks = self._builder.blocks(Target("page", name))
        if name == BIBLIOGRAPHY:
            blocks += bibliography_page(structure.cited())
        elif name == REQUIREMENTS.name:
            blocks = tuple(with_traces(blocks, *structure.requirements(), self._title))
        return _doc(blocks)

    def of_member_group(self, group: MemberGroup) -> Doc:
        """What stands with a `@name`."""
        return self._of_member_group(group.file, group.line)

    @memoised
    def _of_member_group(self, path: str, line: int) -> Doc:
        passages = [passage for at, passage in self._structure.of_file(path).member_group_passages if at == line]
        return _doc(self._builder.finish(passages, InsertStack([""])))

    def groups(self) -> dict[str, Group]:
        """By name."""
        return self._structure.groups()

    def pages(self) -> dict[str, Page]:
        """By name; the main page is `MAIN_PAGE`."""
        return self._structure.pages()

    @memoised
    def anchors(self) -> list[Label]:
        """The sections and anchors that `@ref` can name."""
        return [label for label in self._structure.labels().values() if label.target.anchor]

    def groups_of(self, symbol_id: str) -> list[str]:
        """The names of the groups that a symbol is in."""
        return self._structure.groups_by_symbol().get(symbol_id, [])

    def related(self, class_id: str) -> list[str]:
        """The ids of the symbols that `@relates` ties to a class."""
        return self._structure.related().get(class_id, [])

    def member_group(self, symbol_id: str) -> MemberGroup | None:
        """The `@name` that a member stands under."""
        path = self._structure.grouped_members().get(symbol_id)
        return self._structure.member_groups_in(path)[symbol_id] if path else None

    def header(self, class_id: str) -> str | None:
        """What `@headerfile` tells users to write after `#include`."""
        return self._structure.headers().get(class_id)

    def hidden(self, symbol_id: str) -> bool:
        """Whether `@cond`, `@internal`, `@private` or the settings keep a symbol off the site."""
        return symbol_id in self._structure.hidden()

    def deprecated(self, symbol_id: str) -> bool:
        """Whether an attribute or the symbol's own comment says so. Parses nothing."""
        return symbol_id in self._structure.deprecated()

    @memoised
    def find(self, name: str) -> Target | None:
        """What a name means outside any scope, as on a hand-written page."""
        found = self._links.find(name, CommentScope("", None))
        return found[0] if found else None

    @memoised
    def overloads(self, name: str) -> list[str]:
        """The ids of all symbols that a name means outside any scope."""
        return [symbol.id for symbol in self._lookup.anywhere(name, None, "")]

    def documented_parameters(self, symbol_id: str) -> list[DocumentedParameter]:
        """The parameters that a symbol's own comments describe."""
        return [
            DocumentedParameter(name, kind, passage.text.file, passage.text.line + line)
            for passage in self._builder.passages(Target("symbol", symbol_id))
            for kind, names, line in self._parser.entries(passage.text)
            if kind in ("param", "tparam")
            for name in names
        ]

    def diagnostics(self) -> list[Diagnostic]:
        """The faults of all comments."""
        return [found for path in self._structure.paths() for found in self.diagnostics_in(path)]

    def diagnostics_in(self, path: str) -> list[Diagnostic]:
        """The faults of the comments in one file."""
        return (
            [found for found, _ in self._faults_in(path)]
            + unplaced_in(path, self._index, self._structure)
            + self._past_limits(path)
        )

    def _past_limits(self, path: str) -> list[Diagnostic]:
        texts = [passage.text for _, passage in self._structure.of_file(path).passages]
        comments = (comment for symbol in self._index.symbols_in(path) for comment in symbol.comments)
        texts += [self._parser.unwrap(each)[0] for each in comments if each.file == path and may_exceed(each.text)]
        return sorted(
            {Diagnostic(path, text.line, "note", note) for text in texts for note in self._parser.exceeded(text)}
        )

    def unplaced(self) -> list[Diagnostic]:
        """Those of `diagnostics` that are about a comment that is on no page."""
        paths = self._structure.paths()
        unknown = [
            Diagnostic(path, line, "warning", text)
            for path in paths
            for _, line, text in self._structure.of_file(path).unknown_subjects
        ]
        return unknown + [found for path in paths for found in unplaced_in(path, self._index, self._structure)]

    def count_comments(self, shows: Callable[[str], bool], path: str | None = None) -> CommentCounts:
        """What became of the comments of one file, or of all. `shows` says whether the site has a symbol."""
        paths = [path] if path else self._structure.paths()
        return sum((count_comments(each, self._index, self._structure, shows) for each in paths), CommentCounts())

    def dead_refs(self) -> list[Diagnostic]:
        """Those of `diagnostics` that are about a name that nothing has."""
        return [found for path in self._structure.paths() for found, dead in self._faults_in(path) if dead]

    @memoised
    def _faults_in(self, path: str) -> list[tuple[Diagnostic, bool]]:
        structure = self._structure.of_file(path)
        problems = [Problem(*problem) for problem in structure.problems]
        problems += [Problem(line, message) for _, line, message in structure.unknown_subjects]
        for owner, passage in structure.passages:
            scope = owner.name if owner.kind == "symbol" else passage.scope
            problems += self._faults(key_of(owner), Passage(passage.text, scope))
        for _, passage in structure.member_group_passages:
            problems += self._faults("", passage)
        for symbol in self._index.symbols_in(path):
            for comment in symbol.comments:
                if comment.file == path and not self._parser.is_routine(comment):
                    text, found = self._parser.unwrap(comment)
                    problems += [Problem(text.line + line, message) for line, message in found]
                    problems += self._faults(key_of(Target("symbol", symbol.id)), Passage(text, symbol.id))
        return [(Diagnostic(path, line, "warning", message), dead) for line, message, dead in sorted(set(problems))]

    def _faults(self, key: str, passage: Passage) -> Iterator[Problem]:
        nodes, found = self._parser.inspect(passage.text)
        stack = InsertStack([key], [Problem(*problem) for problem in found], links_examples=False)
        self._builder.resolver(passage, stack).resolve(node for node in nodes if not isinstance(node, str | Element))
        return (problem._replace(line=passage.text.line + problem.line) for problem in stack.problems)

    def _of_target(self, target: Target) -> Doc:
        return self.of(target.name) if target.kind == "symbol" else _doc(self._builder.blocks(target))

    def _title(self, target: Target) -> Nodes:
        if target.kind == "symbol":
            symbol = self._index.symbol(target.name)
            name = symbol.public_name or symbol.qualified_name
            if symbol.kind in CALLABLE_KINDS:
                name += f"({', '.join(each.name or each.type.text for each in symbol.declaration.parameters)})"
            return (Element("code", (name,)),)
        label = self._structure.labels().get(target.name)
        return ((label and label.title) or target.name,)


def _doc(blocks: Nodes) -> Doc:
    return make_doc(with_outline(blocks)) if blocks else _NOTHING
