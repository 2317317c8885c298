"""What the XML holds, in which compound, and under which id. Ids are Doxygen's: Sphinx makes anchors of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cache, partial
from itertools import count

from msgspec.structs import replace

from docgen.config import DoxygenPages
from docgen.interop import doxygen_names
from docgen.interop.doxygen_anchors import anchors
from docgen.model.declarations import Declaration, Piece, Role, text_of
from docgen.model.doc import MAIN_PAGE, Target
from docgen.model.symbols import CALLABLE_KINDS, RECORD_KINDS, Kind, Language, Symbol
from docgen.render.context import Context
from docgen.render.naming import file_of
from docgen.render.placement import has_page

_STYLE = DoxygenPages()


class XmlContents:
    """As in Doxygen's XML, private and undocumented symbols are there too: Breathe chooses what to show."""

    def __init__(self, context: Context) -> None:
        self._context, self._index = context, context.index
        self._taken = {"index", "indexpage"}
        self.ids: dict[Target, str] = {}
        self.compounds: list[Symbol] = []
        self._members: defaultdict[Target, list[Symbol]] = defaultdict(list)
        self._unnamed = count()
        self._names: dict[str, str] = {}
        self._member_ids: set[str] = set()
        self._kept: set[str] = set()
        self._shown_paths = cache(partial(doxygen_names.shown_paths, tree=context.tree, settings=context.settings))
        self._name_topics()
        self._add(self._index.children(None), None)

    def members(self, owner: Target) -> list[Symbol]:
        """What a scope or an enum holds directly; what a file holds at the top."""
        return self._members.get(owner, [])

    def declarations(self, symbol: Symbol) -> list[Symbol]:
        """Sphinx knows no using-declaration, so one stands for what it brings in and its scope does not hide."""
        if "using" not in symbol.labels:
            return [symbol]
        siblings = self._index.children(symbol.parent)
        own = {_overload(each) for each in siblings if each.name == symbol.name and "using" not in each.labels}
        originals = (each for each in map(self._index.symbol, symbol.aliased) if "using" not in each.labels)
        brought = {_overload(each): each for each in originals if _overload(each) not in own}
        return [replace(symbol, declaration=each.declaration, labels=each.labels) for each in brought.values()]

    def has(self, symbol: Symbol) -> bool:
        """Whether the symbol is there itself, and no other in its place."""
        return symbol.id in self._kept

    def id(self, symbol_id: str | None) -> str | None:
        """None for a symbol that is left out."""
        return self.ids.get(Target("symbol", symbol_id)) if symbol_id else None

    def name(self, symbol: Symbol) -> str:
        """Without its scope. Sphinx reads `@0` as a name that is not there."""
        return self._names.get(symbol.id, symbol.name)

    def full_name(self, symbol: Symbol) -> str:
        """With its scope."""
        name = symbol.qualified_name.removesuffix(symbol.name) + self.name(symbol)
        return doxygen_names.doxygen_name(name, symbol.language)

    def reference(self, target: Target) -> dict[str, str] | None:
        """The attributes of a `<ref>`."""
        id = self.ids.get(Target(target.kind, target.name))
        if id is None:
            return None
        if target.anchor:
            return {"refid": anchor_id(id, target.anchor), "kindref": "member"}
        return {"refid": id, "kindref": "member" if id in self._member_ids else "compound"}

    def location(self, path: str) -> str:
        """A path as Doxygen gives it: from the folder that it runs in, or from the one that is to be stripped."""
        return self._shown_paths(path)[0]

    def _name_topics(self) -> None:
        context = self._context
        for path, name in doxygen_names.file_names(context.listings.paths(), _STYLE):
            self._claim(Target("file", path), doxygen_names.page_name(name, _STYLE))
        for path in filter(None, context.listings.directories()):
            self._claim(Target("directory", path), doxygen_names.directory_page_name(self.location(path)))
        for name in context.docs.groups():
            self._claim(Target("group", name), doxygen_names.page_name(f"group_{name}", _STYLE))
        for name, page in context.docs.pages().items():
            stem = page.file.rpartition(".")[0]
            if name == MAIN_PAGE:
                self.ids[Target("page", name)] = "indexpage"
            elif name.startswith("md_") and stem:
                self._claim(Target("page", name), doxygen_names.page_name(self.location(stem), _STYLE, prefix="md_"))
            else:
                self._claim(Target("page", name), doxygen_names.page_name(name, _STYLE, keep_underscores=True))

    def _claim(self, target: Target, id: str) -> str:
        """Namesakes, such as the classes of two source files, get a number. A file system may ignore letter case."""
        free = next(each for number in count() if (each := id + f"_{number}" * bool(number)).lower() not in self._taken)
        self._taken.add(free.lower())
        self.ids[target] = free
        return free

    def _add(self, symbols: Iterable[Symbol], scope: Symbol | None) -> None:
        kept, stand_ins = self._chosen(list(self._flattened(symbols)))
        for symbol in kept:
            self._kept.add(symbol.id)
            owner = Target("symbol", scope.id) if scope else Target("file", file_of(symbol))
            self._members[owner].append(symbol)
        # Where two bear one name, Breathe takes the first.
        for symbol in sorted(kept, key=lambda each: self._context.docs.interface.of(each.id)):
            if symbol.name.startswith("("):
                self._names[symbol.id] = f"@{next(self._unnamed)}"
            if has_page(symbol):
                stem = doxygen_names.compound_kind(symbol.kind) + self.full_name(symbol)
                self._claim(Target("symbol", symbol.id), doxygen_names.page_name(stem, _STYLE))
                self.compounds.append(symbol)
            else:
                self._member_ids.add(self._claim(Target("symbol", symbol.id), self._member_id(symbol, scope)))
            if has_page(symbol) or symbol.kind is Kind.ENUM:
                self._add(self._index.children(symbol.id), symbol)
        self.ids |= {Target("symbol", id): self.ids[Target("symbol", other.id)] for id, other in stand_ins.items()}

    def _member_id(self, symbol: Symbol, scope: Symbol | None) -> str:
        digest = anchors(symbol, self._index)[0]
        if scope and scope.kind is Kind.ENUM and not has_page(scope):
            return f"{self.id(scope.id)}a{digest}"
        if groups := self._context.docs.groups_of(symbol.id):
            return f"{self.ids[Target('group', groups[0])]}_1ga{digest}"
        return f"{self.id(scope.id) if scope else self.ids[Target('file', file_of(symbol))]}_1a{digest}"

    def _flattened(self, symbols: Iterable[Symbol]) -> Iterator[Symbol]:
        """The members of an unnamed namespace, struct or union count as those of the scope around it."""
        for symbol in symbols:
            # Breathe tells the language by the file, and so cannot show a Python name that C++ declares.
            is_bound = symbol.language is Language.PYTHON and not (file_of(symbol) or ".py").endswith((".py", ".pyi"))
            if is_bound or self._context.docs.hidden(symbol.id) or not (symbol.locations or has_page(symbol)):
                continue
            if symbol.name.startswith("(") and has_page(symbol):
                yield from self._flattened(self._index.children(symbol.id))
            elif "using" not in symbol.labels or has_page(symbol):
                yield symbol
            elif symbol.kind in (Kind.TYPEDEF, Kind.ENUM):
                yield _as_alias(symbol)
            elif self.declarations(symbol):
                yield symbol

    def _chosen(self, symbols: list[Symbol]) -> tuple[list[Symbol], dict[str, Symbol]]:
        """One for each declaration, as Sphinx warns of a second; and for each of the others, the one that stays."""
        aliases = {each.name: each for each in symbols if each.kind is Kind.TYPEDEF}
        types = {each.name: each for each in symbols if each.kind in RECORD_KINDS or each.kind is Kind.ENUM}
        primaries = {each.primary for each in symbols}
        stand_ins: dict[str, Symbol] = {}
        variants: defaultdict[Hashable, list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            if symbol.kind in RECORD_KINDS and all(place.role == "declaration" for place in symbol.locations):
                if symbol.name in aliases:
                    stand_ins[symbol.id] = aliases[symbol.name]
                if symbol.name in aliases or not (symbol.comments or symbol.id in primaries):
                    continue
            elif symbol.kind is Kind.TYPEDEF and symbol.name in types and _names_an_unnamed_type(symbol):
                stand_ins[symbol.id] = types[symbol.name]
                continue
            variants[_identity(symbol)].append(symbol)
        for alike in variants.values():
            best = min(alike, key=lambda each: (not self._context.docs.of(each.id).body, self._is_inactive(each)))
            stand_ins |= {each.id: best for each in alike if each is not best}
        kept = [each for alike in variants.values() for each in alike if each.id not in stand_ins]
        ids = {each.id for each in kept}
        resolved = {id: stand_ins.get(other.id, other) for id, other in stand_ins.items()}
        return kept, {id: other for id, other in resolved.items() if other.id in ids}

    def _is_inactive(self, symbol: Symbol) -> bool:
        return any(
            first <= place.line <= last
            for place in symbol.locations[:1]
            for first, last in self._index.file(place.file).inactive
        )


def anchor_id(owner: str, anchor: str) -> str:
    """Of a section or an anchor in the comment on `owner`."""
    return f"{'index' if owner == 'indexpage' else owner}_1{anchor}"


def _as_alias(using: Symbol) -> Symbol:
    """`using a::T` as `using T = a::T`."""
    type = text_of(using.declaration.pieces).removeprefix("using").strip()
    pieces = [(Role.KEYWORD, "using"), (Role.PUNCTUATION, " "), (Role.NAME, using.name), (Role.PUNCTUATION, " = ")]
    declaration = Declaration((*(Piece(*each) for each in pieces), Piece(Role.TYPE, type, "".join(using.aliased[:1]))))
    return replace(using, kind=Kind.TYPEDEF, declaration=declaration, labels=[])


def _names_an_unnamed_type(alias: Symbol) -> bool:
    """As in `typedef struct {...} point`."""
    return alias.declaration.type.text.partition("{")[0].strip() in ("struct", "union", "enum", "class")


def _identity(symbol: Symbol) -> Hashable:
    """The same for what the branches of an `#if` declare in each other's place."""
    if symbol.name.startswith("("):
        return symbol.id
    return symbol.name, symbol.kind, _overload(symbol), file_of(symbol)


def _overload(symbol: Symbol) -> str | None:
    if symbol.kind not in CALLABLE_KINDS:
        return None
    declaration = symbol.declaration
    head = [each.key for each in declaration.template_parameters], declaration.is_template and declaration.key
    qualifiers = sorted({"const", "volatile", "&", "&&"} & {*declaration.qualifiers})
    parameters = [each.key for each in declaration.parameters] if declaration.has_parameter_list else None
    return repr((head, parameters, text_of(declaration.pieces, Role.CONSTRAINT), qualifiers))
