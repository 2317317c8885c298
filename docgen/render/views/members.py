"""The full documentation of members."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from msgspec import structs

from docgen.model.references import ReferenceKind
from docgen.model.symbols import CALLABLE_KINDS, Kind, Location, Symbol
from docgen.render.anchors import plain_anchor
from docgen.render.markup import ROOT, clip
from docgen.render.naming import condition_label, is_python, macro_block_of
from docgen.render.placement import has_page, main_variant
from docgen.render.views.code import CodeListings
from docgen.render.views.draft import Draft
from docgen.render.views.kernels import kernel_chains
from docgen.render.views.model import NOTHING, Body, Details, Link, Member, Place, Value
from docgen.render.views.relations import references, relations
from docgen.render.views.sections import detail_title, in_order, section_anchor
from docgen.render.views.signatures import full_signature, plain_signature
from docgen.render.views.summaries import variant_families
from docgen.render.views.users import ReferencedBy

_LABEL_WORDS = {"pure": "pure virtual", "local": "file-local"}
_IMPLIED_LABELS = ("const", "package", "instance")
_CALLS = (ReferenceKind.CALL, ReferenceKind.BINDING)


class Members:
    """Makes the member blocks of one page."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._code = CodeListings(draft)
        self._users = ReferencedBy(draft)

    def details(
        self, symbols: Sequence[Symbol], in_class: bool, scoped_names: Mapping[str, str] | None = None
    ) -> list[Details]:
        """Sections by kind. In each, members go by name, and overloads stay in the order of the source.

        `scoped_names`, by id, tell apart the members of several namespaces.
        """
        taken = {self._draft.anchor(symbol.id) for symbol in symbols}
        sections = in_order(symbols, lambda symbol: detail_title(symbol, in_class))
        return [
            Details(title, section_anchor(title), self._section(own, taken, scoped_names or {}))
            for title, own in sections.items()
        ]

    def _section(self, symbols: list[Symbol], taken: set[str], scoped_names: Mapping[str, str]) -> list[Member]:
        def place(symbol: Symbol) -> tuple[str, str]:
            return scoped_names.get(symbol.id, "").removesuffix(symbol.name), symbol.name

        members = []
        if "details" in self._draft.settings.sort:
            symbols.sort(key=lambda one: (one.name.startswith("~"), place(one)[0], one.name.casefold(), one.name))
        else:  # Overloads still stand together, at the first of them.
            firsts = {key: at for at, key in enumerate(dict.fromkeys(map(place, symbols)))}
            symbols.sort(key=lambda one: firsts[place(one)])
        for (scope, name), run in groupby(symbols, key=place):
            blocks = [self._entry(family) for family in variant_families(self._draft, list(run))]
            for number, block in enumerate(blocks, 1):
                block.name = scope + block.name
                block.overload = f"{number}/{len(blocks)}" if len(blocks) > 1 else ""
            if (anchor := plain_anchor(name)) not in taken:
                taken.add(anchor)
                blocks[0].name_anchor = anchor
            members += blocks
        return members

    def _entry(self, family: list[Symbol]) -> Member:
        """The variants of one thing share a heading, their text and their users."""
        main = self.member(family[0])
        if len(family) == 1:
            return main
        blocks = [replace(main), *(self.member(symbol, with_users=False) for symbol in family[1:])]
        for symbol, block in zip(family, blocks, strict=True):
            block.labels = [self._draft.condition_label(symbol, symbol.condition) or "otherwise"]
            block.labels += ["empty"] * (symbol.kind is Kind.MACRO and not symbol.declaration.initializer)
            block.signatures = [one for one in block.signatures if one not in main.signatures]
            block.places = [place._replace(condition="") for place in block.places]
            if block.text == main.text:
                block.text, block.text_from = NOTHING, None
        labels = _labels(family[0], self._draft.docs.deprecated(family[0].id))
        return replace(main, labels=labels, variants=blocks)

    def member(self, symbol: Symbol, top_heading: int = 4, with_users: bool = True) -> Member:
        """One symbol, which may be the subject of the page."""
        draft = self._draft
        doc = draft.docs.of(symbol.id)
        if not doc and (main := main_variant(symbol, draft.index)).id != symbol.id and draft.docs.of(main.id):
            doc = structs.replace(draft.docs.of(main.id), inherited_from=main.id)
        condition = "" if has_page(symbol) else draft.condition_label(symbol, symbol.condition)
        is_callable = symbol.kind in CALLABLE_KINDS
        return Member(
            name=symbol.name + ("()" if is_callable else ""),
            anchor=draft.anchor(symbol.id),
            signatures=[full_signature(draft, symbol, one) for one in (symbol.declaration, *symbol.overloads)],
            labels=[*_labels(symbol, doc.deprecated), *filter(None, [condition])],
            text=draft.prose(doc.body, top_heading),
            text_from=draft.to_symbol(draft.index.outlines.symbol(doc.inherited_from)) if doc.inherited_from else None,
            relations=relations(draft, symbol),
            places=[self._place(symbol, place) for place in symbol.locations],
            users=self._users.of(symbol) if with_users else [],
            references=references(draft, symbol),
            bound=[
                (draft.to_symbol(native), full_signature(draft, native, native.declaration))
                for native in self._bound(symbol)
            ],
            implementations=self._implementations(symbol) if "operator" in symbol.labels else (),
            value=plain_signature(symbol.declaration.initializer, symbol) if self._shows_value(symbol) else NOTHING,
            values=self._values(symbol) if symbol.kind is Kind.ENUM and not is_python(symbol) else (),
            body=self._body(symbol),
            kernels=kernel_chains(draft, symbol) if is_callable else (),
            call_graph=is_callable and draft.settings.draws("call") and self._has_calls(symbol),
        )

    def _place(self, symbol: Symbol, place: Location) -> Place:
        draft = self._draft
        line = Link(
            str(place.line), ROOT + draft.urls.source(place.file, place.line) if draft.settings.source_pages else ""
        )
        repository = draft.repository(place.file, place.line)
        condition = condition_label(symbol, place.condition, symbol.condition or "")
        return Place(place.role.title(), line, draft.to_file(place.file), condition, repository)

    def _bound(self, symbol: Symbol) -> list[Symbol]:
        if not is_python(symbol) or "operator" in symbol.labels:
            return []
        uses = self._draft.index.references_from(symbol.id)
        targets = dict.fromkeys(use.target for use in uses if use.kind is ReferenceKind.BINDING)
        return [self._draft.index.outlines.symbol(target) for target in targets]

    def _implementations(self, operator: Symbol) -> list[tuple[str, list[Link]]]:
        by_backend: dict[str, dict[str, None]] = {}
        for use in self._draft.index.references_from(operator.id):
            if use.kind is ReferenceKind.BINDING:
                by_backend.setdefault(use.backend, {})[use.target] = None
        return [
            (backend or "Any backend", [self._draft.to_symbol(self._draft.index.outlines.symbol(id)) for id in ids])
            for backend, ids in sorted(by_backend.items(), key=lambda pair: (not pair[0], pair[0]))
        ]

    def _shows_value(self, symbol: Symbol) -> bool:
        """Not where the signature or the body has it already."""
        if not symbol.declaration.initializer or symbol.declaration.text.endswith(symbol.declaration.initializer):
            return False
        return symbol.kind is not Kind.MACRO or self._definition(symbol) is None

    def _values(self, enum: Symbol) -> list[Value]:
        draft = self._draft
        return [
            Value(
                value.name,
                draft.anchor(value.id),
                clip(value.declaration.initializer, 200),
                [*filter(None, [condition_label(value, value.condition, enum.condition or "")])],
                draft.prose(draft.docs.of(value.id).body),
                self._users.of(value, open=False),
            )
            for value in draft.shown(draft.index.children(enum.id))
        ]

    def _definition(self, symbol: Symbol) -> Location | None:
        """The definition, where its code says more than the signature does."""
        if not self._draft.settings.inline_bodies or symbol.declared_by:
            return None
        if symbol.kind not in CALLABLE_KINDS and symbol.kind not in (Kind.MACRO, Kind.PROPERTY):
            return None
        if (
            "default" in symbol.labels
            or "delete" in symbol.labels
            or (symbol.kind is Kind.MACRO and not symbol.declaration.initializer)
        ):
            return None
        return next((place for place in symbol.locations if place.role == "definition"), None)

    def _body(self, symbol: Symbol) -> Body | None:
        """Folded code loads when it is opened, if a reader without scripts has the source page instead."""
        draft, definition = self._draft, self._definition(symbol)
        body = self._code.body(definition) if definition else None
        if body is None or body.open or not draft.settings.source_pages:
            return body
        return body._replace(more=draft.on_demand([body], lambda bodies, _: draft.partial("member").listing(*bodies)))

    def _has_calls(self, symbol: Symbol) -> bool:
        index = self._draft.index
        return any(
            use.kind in _CALLS and (use.source or macro_block_of(use, index))
            for uses in (index.references_from(symbol.id), index.references_to(symbol.id))
            for use in uses
        )


def _labels(symbol: Symbol, deprecated: bool) -> list[str]:
    """What the badges beside a name say."""
    words = [_LABEL_WORDS.get(label, label) for label in symbol.labels if label not in _IMPLIED_LABELS]
    if "pure virtual" in words and "virtual" in words:
        words.remove("virtual")
    if symbol.access != "public":
        words.insert(0, symbol.access)
    if deprecated and "deprecated" not in words:
        words.append("deprecated")
    return words
