"""Gathers the passages about one thing, and finishes them."""

import re
from operator import attrgetter

from docgen.comments.brief import make_doc
from docgen.comments.parser import Parser
from docgen.comments.sections import gathered
from docgen.config import Settings
from docgen.documentation.file_structure import Passage
from docgen.documentation.included_files import IncludedFiles
from docgen.documentation.links import CommentScope, Links
from docgen.documentation.merging import merged, with_details
from docgen.documentation.resolver import GraphFault, InsertStack, Resolver, ResolverContext
from docgen.documentation.structure import Structure, key_of
from docgen.index.code_index import CodeIndex
from docgen.model.declarations import Declaration
from docgen.model.doc import Entries, Entry, Insert, Nodes, Section, Target
from docgen.model.references import ReferenceKind
from docgen.model.relations import reachable
from docgen.model.symbols import CALLABLE_KINDS, Kind, Language, Symbol

_ATTRIBUTE_KINDS = (Kind.FIELD, Kind.VARIABLE, Kind.PROPERTY, Kind.ENUMERATOR)
_PARAGRAPH_END = re.compile(r"\n[ \t]*\n")
_RUN_END = re.compile(r"\n[ \t]*\n|[@\\](?:param|return|note|tparam)\b")
_BRIEF_ELSEWHERE = re.compile(r"[@\\](?!(?:p|param|tparam|returns?|note|ref|[abcen]|warning)\b)|```|<|\]:")
_REMARK = re.compile(
    r"\W*(?:(?:all of |all )?the following|(?:all|every)\w* below"
    r"|(?:begin|start of|inherited|overrid\w+|re-?implement\w+)\b"
    r"|implement(?:s|ations? of|ation for) .*(?:interface|methods|api|[\w:]+::\w+)|boilerplate"
    r"|(?:from|see) (?:the )?(?:base|[\w:]+\W*$)"
    r"|[\w:]+ (?:interface|overrides|implementation|methods)\W*$)",
    re.IGNORECASE,
)


class DocBuilder:
    """Nothing here is remembered: `Documentation` keeps what is asked for more than once."""

    def __init__(
        self,
        index: CodeIndex,
        structure: Structure,
        links: Links,
        files: IncludedFiles,
        parser: Parser,
        graph_fault: GraphFault,
        settings: Settings,
    ) -> None:
        self._index = index
        self._structure = structure
        self._parser = parser
        self._context = ResolverContext(
            links, files, parser, self.blocks, self._inherited_target, graph_fault, structure, settings
        )
        self._settings = settings

    def passages(self, target: Target) -> list[Passage]:
        """The comments at a symbol, then those that name it. Repeated ones count once."""
        detached = self._structure.passages().get(key_of(target), [])
        symbol = self._index.find(target.name) if target.kind == "symbol" else None
        if symbol is None:
            return detached
        own = [
            Passage(self._parser.unwrap(comment)[0], symbol.id, detail=comment.role == "detail")
            for comment in symbol.comments
            if comment.role != "detail" or self._settings.body_comments or symbol.kind not in CALLABLE_KINDS
        ]
        own += [Passage(passage.text, symbol.id) for passage in detached if not passage.fallback]
        own = own or [Passage(passage.text, symbol.id) for passage in detached]
        return sorted({passage.text.words: passage for passage in own}.values(), key=attrgetter("detail"))

    def blocks(self, target: Target, stack: InsertStack | None = None) -> Nodes:
        """All that is said about the target; for a symbol without a comment, about the one that it stands in for."""
        return self.with_origin(target, stack)[0]

    def with_origin(self, target: Target, stack: InsertStack | None = None) -> tuple[Nodes, str | None]:
        """As `blocks`, with the id of the symbol that it is inherited from."""
        stack = stack or InsertStack([key_of(target)])
        passages = self.passages(target)
        own = [passage for passage in passages if not passage.detail]
        blocks, origin = self.finish(own, stack), None
        if target.kind == "symbol" and (_is_remark(own) or _only_adds(blocks)):
            for source in self._comment_sources(target.name):
                theirs = [passage for passage in self.passages(Target("symbol", source)) if not passage.detail]
                if not _is_remark(theirs) and (inherited := self.finish(theirs, stack)):
                    is_ordinary_remark = _is_remark(own) and own[0].text.style == "plain"
                    blocks, origin = merged([inherited, () if is_ordinary_remark else blocks]), source
                    break
        if target.kind == "symbol" and not blocks:
            blocks = self._entry_in_parent(target.name, stack)
        if len(own) < len(passages):
            blocks = with_details(blocks, self.finish(passages[len(own) :], stack))
        return blocks, origin

    def quick_brief(self, symbol_id: str) -> Nodes | None:
        """The brief from the first paragraph alone; None where the rest could have a say."""
        target = Target("symbol", symbol_id)
        passages = self.passages(target)
        if len(passages) != 1:
            return None if passages or self._comment_sources(symbol_id) or self._passages_naming(symbol_id) else ()
        text = passages[0].text
        if passages[0].detail or _is_remark(passages):
            return None
        if text.style == "doxygen" and _BRIEF_ELSEWHERE.search(text.words):
            return None
        words = text.words.lstrip("\n") if text.style == "doxygen" else text.words
        end = (_RUN_END if text.style == "doxygen" else _PARAGRAPH_END).search(words)
        start = Passage(text._replace(words=words[: end.start()].rstrip() if end else words), symbol_id)
        return make_doc(self.finish([start], InsertStack([key_of(target)]))).brief or None

    def finish(self, passages: list[Passage], stack: InsertStack) -> Nodes:
        """Parse, look up and join."""
        parts = [self._finished(passage, stack) for passage in passages]
        return merged(parts) if len(parts) > 1 else parts[0] if parts else ()

    def _finished(self, passage: Passage, stack: InsertStack) -> Nodes:
        parsed = self._parser.parse(passage.text)
        blocks = self.resolver(passage, stack).resolve(parsed)
        return tuple(gathered(blocks)) if any(isinstance(block, Insert) for block in parsed) else blocks

    def resolver(self, passage: Passage, stack: InsertStack) -> Resolver:
        """What looks up the passage's names."""
        symbol = self._index.find(passage.scope) if passage.scope else None
        declaration = symbol.declaration if symbol else Declaration()
        names = (each.name.lstrip("*") for each in (*declaration.parameters, *declaration.template_parameters))
        place = CommentScope(passage.text.file, passage.scope, frozenset(names), passage.text.line)
        return Resolver(self._context, place, stack)

    def _passages_naming(self, symbol_id: str) -> list[Passage]:
        """For a Python attribute: the docstrings of its class, constructor or module that hold its name."""
        symbol = self._index.find(symbol_id)
        if not (symbol and symbol.parent and symbol.language is Language.PYTHON and symbol.kind in _ATTRIBUTE_KINDS):
            return []
        holders = [Target("symbol", id) for id in (symbol.parent, *(each.id for each in self._constructors(symbol)))]
        return [passage for holder in holders for passage in self.passages(holder) if symbol.name in passage.text.words]

    def _constructors(self, attribute: Symbol) -> list[Symbol]:
        return [member for member in self._index.children(attribute.parent) if member.name == "__init__"]

    def _entry_in_parent(self, symbol_id: str, stack: InsertStack) -> Nodes:
        """What an `Attributes:` section says; for the field of a record class, else the list of parameters."""
        found: dict[str, Nodes] = {}
        for passage in self._passages_naming(symbol_id):
            symbol = self._index.symbol(symbol_id)
            for block in (block for block in self._parser.parse(passage.text) if isinstance(block, Entries)):
                for entry in block.children:
                    if isinstance(entry, Entry) and symbol.name in entry.names:
                        found.setdefault(block.kind, self.resolver(passage, stack).resolve(entry.children))
        is_field = "param" in found and any("generated" in each.labels for each in self._constructors(symbol))
        return found.get("attribute") or (found["param"] if is_field else ())

    def _comment_sources(self, symbol_id: str) -> list[str]:
        """What a symbol overrides, binds or names with `using`, nearest first."""
        inherits = self._settings.inherit_comments

        def sources(id: str) -> list[str]:
            symbol = self._index.find(id)
            return [*symbol.overrides * inherits, *symbol.aliased, *self._bound(symbol)] if symbol else []

        return reachable([symbol_id], sources)[1:]

    def _bound(self, symbol: Symbol) -> list[str]:
        references = self._index.references_from(symbol.id) if symbol.language is Language.PYTHON else ()
        return [reference.target for reference in references if reference.kind is ReferenceKind.BINDING]

    def _inherited_target(self, symbol_id: str) -> Target | None:
        return next((Target("symbol", source) for source in self._comment_sources(symbol_id)), None)


def _is_remark(passages: list[Passage]) -> bool:
    """Whether the only comment says where a run of overrides comes from, and nothing of what the first one does."""
    words = passages[0].text.words.strip() if len(passages) == 1 else ""
    return 0 < len(words) < 160 and "\n\n" not in words and bool(_REMARK.match(words))


def _only_adds(blocks: Nodes) -> bool:
    """Whether a comment has nothing but notes, to-dos and the like."""
    return all(isinstance(block, Section) and block.kind not in ("brief", "return", "par") for block in blocks)
