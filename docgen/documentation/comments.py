"""Gathers the passages about one thing, and finishes them."""

import re

from docgen.comments.brief import make_doc
from docgen.comments.parser import Parser
from docgen.comments.sections import gathered
from docgen.documentation.files import Files
from docgen.documentation.links import Links, Place
from docgen.documentation.notes import Passage
from docgen.documentation.resolver import GraphFault, Resolver, Services, Trail
from docgen.documentation.structure import Structure, key_of
from docgen.documentation.tidy import merged
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Insert, Nodes, Target
from docgen.model.references import ReferenceKind
from docgen.model.symbols import Language, Symbol

_PARAGRAPH_END = re.compile(r"\n[ \t]*\n")
_RUN_END = re.compile(r"\n[ \t]*\n|[@\\](?:param|return|note|tparam)\b")
_BRIEF_ELSEWHERE = re.compile(r"[@\\](?!(?:p|param|tparam|returns?|note|ref|[abcen]|warning)\b)|```|<|\]:")


class Comments:
    """Nothing here is remembered: `Documentation` keeps what is asked for more than once."""

    def __init__(
        self,
        index: CodeIndex,
        structure: Structure,
        links: Links,
        files: Files,
        parser: Parser,
        graph_fault: GraphFault,
    ) -> None:
        self._index = index
        self._structure = structure
        self._parser = parser
        self._services = Services(links, files, parser, self.blocks, self._inherited_target, graph_fault)

    def passages(self, target: Target) -> list[Passage]:
        """The comments at a symbol, then those that name it. Repeated ones count once."""
        detached = self._structure.passages().get(key_of(target), [])
        symbol = self._index.find(target.name) if target.kind == "symbol" else None
        if symbol is None:
            return detached
        texts = [self._parser.unwrap(comment)[0] for comment in symbol.comments]
        texts += [passage.text for passage in detached]
        return list({text.words: Passage(text, symbol.id) for text in texts}.values())

    def blocks(self, target: Target, trail: Trail | None = None) -> Nodes:
        """All that is said about the target; for a symbol without a comment, about the one that it stands in for."""
        return self.with_origin(target, trail)[0]

    def with_origin(self, target: Target, trail: Trail | None = None) -> tuple[Nodes, str | None]:
        """As `blocks`, with the id of the symbol that lends its comment."""
        trail = trail or Trail([key_of(target)])
        blocks = self.finish(self.passages(target), trail)
        if blocks or target.kind != "symbol":
            return blocks, None
        for lender in self._lenders(target.name):
            if blocks := self.finish(self.passages(Target("symbol", lender)), trail):
                return blocks, lender
        return (), None

    def quick_brief(self, symbol_id: str) -> Nodes | None:
        """The brief from the first paragraph alone; None where the rest could have a say."""
        target = Target("symbol", symbol_id)
        passages = self.passages(target)
        if len(passages) != 1:
            return None if passages or self._lenders(symbol_id) else ()
        text = passages[0].text
        if text.style == "doxygen" and _BRIEF_ELSEWHERE.search(text.words):
            return None
        words = text.words.lstrip("\n") if text.style == "doxygen" else text.words
        end = (_RUN_END if text.style == "doxygen" else _PARAGRAPH_END).search(words)
        start = Passage(text._replace(words=words[: end.start()].rstrip() if end else words), symbol_id)
        return make_doc(self.finish([start], Trail([key_of(target)]))).brief or None

    def finish(self, passages: list[Passage], trail: Trail) -> Nodes:
        """Parse, look up and join."""
        parts = [self._finished(passage, trail) for passage in passages]
        return merged(parts) if len(parts) > 1 else parts[0] if parts else ()

    def _finished(self, passage: Passage, trail: Trail) -> Nodes:
        parsed = self._parser.parse(passage.text)
        blocks = self.resolver(passage, trail).resolve(parsed)
        return tuple(gathered(blocks)) if any(isinstance(block, Insert) for block in parsed) else blocks

    def resolver(self, passage: Passage, trail: Trail) -> Resolver:
        """What looks up the passage's names."""
        symbol = self._index.find(passage.scope) if passage.scope else None
        names = [parameter.name.lstrip("*") for parameter in symbol.parameters] if symbol else []
        place = Place(passage.text.file, passage.scope, frozenset(names + symbol.template_parameters if symbol else ()))
        return Resolver(self._services, place, trail)

    def _lenders(self, symbol_id: str) -> list[str]:
        """What a symbol overrides or binds, nearest first."""
        found = [symbol_id]
        for current in found:
            if symbol := self._index.find(current):
                found += [
                    other for other in dict.fromkeys([*symbol.overrides, *self._bound(symbol)]) if other not in found
                ]
        return found[1:]

    def _bound(self, symbol: Symbol) -> list[str]:
        references = self._index.references_from(symbol.id) if symbol.language is Language.PYTHON else ()
        return [reference.target for reference in references if reference.kind is ReferenceKind.BINDING]

    def _inherited_target(self, symbol_id: str) -> Target | None:
        return next((Target("symbol", lender) for lender in self._lenders(symbol_id)), None)
