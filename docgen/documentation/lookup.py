"""Looks up the name of a symbol, file or folder as the code around a comment would."""

import builtins
import posixpath
import re
from collections.abc import Sequence

from docgen.documentation.written_names import WrittenName, matching_overloads, read_name
from docgen.frontends.cpp.text.types import named_type, type_key, without_scopes
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Target
from docgen.model.relations import grouped
from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol
from docgen.project.file_types import is_python_file
from docgen.runtime.tracking import memoised, stored

TYPE_KINDS = RECORD_KINDS | {Kind.ENUM, Kind.TYPEDEF, Kind.CONCEPT}

_SCOPE_KINDS = RECORD_KINDS | {Kind.NAMESPACE, Kind.MODULE, Kind.ENUM}
_SEPARATOR = re.compile(r"::|\.")
DECLARED_KINDS = {
    **dict.fromkeys(("class", "struct", "union", "interface"), RECORD_KINDS | {Kind.TYPEDEF, Kind.CONCEPT}),
    **dict.fromkeys(("namespace", "package", "module"), frozenset({Kind.NAMESPACE, Kind.MODULE})),
    "concept": RECORD_KINDS | {Kind.CONCEPT},
    "def": frozenset({Kind.MACRO}),
    "enum": frozenset({Kind.ENUM, Kind.TYPEDEF}),
}
"""What a command that takes only a name can be about."""
_FIRST_NAME = re.compile(r"(?:[\w:.$]|<[^<>]*>(?<!\.h>))*")


def subject_name(command: str, argument: str) -> WrittenName:
    """The name after a structural command, such as `@class Stack stack.h` or `@fn int size() const`."""
    first = _FIRST_NAME.match(argument) if command in DECLARED_KINDS else None
    return read_name(first[0].rstrip(".:") if first else argument)


class NameLookup:
    """A scope is the id of any symbol: look-up starts inside it, or beside it if it has no members."""

    def __init__(self, index: CodeIndex) -> None:
        self._index = index

    def in_scope(self, name: str, scope: str | None, file: str) -> list[Symbol]:
        """The symbols that `name`, with or without parameters, means here. The likeliest comes first."""
        return self._in_scope(read_name(name), scope, file)

    def _in_scope(self, name: WrittenName, scope: str | None, file: str) -> list[Symbol]:
        for prefix in self.prefixes(None if name.rooted else scope) if name.parts else ():
            found = self._named(prefix, name.parts[0], file)
            if found and found[0].kind is Kind.CONSTRUCTOR and found[0].parent:
                # Inside a class, its own name means the class, unless parameters follow.
                is_called = len(name.parts) == 1 and bool(name.declaration.parameters)
                found = found if is_called else [self._index.outlines.symbol(found[0].parent)]
            if found := self._inside(found, name.parts[1:], file):
                return matching_overloads(found, name.declaration)
        # A scope of the name may be no symbol, as for a package without `__init__.py`.
        whole = (self._index.outlines.named(sign.join(name.parts)) for sign in ("::", ".") if len(name.parts) > 1)
        return matching_overloads(self._visible(next(filter(None, whole), []), file, strict=True), name.declaration)

    def _inside(self, found: list[Symbol], parts: tuple[str, ...], file: str) -> list[Symbol]:
        for part in parts:
            found = next(filter(None, (self.members(owner, part, file) for owner in found)), [])
        return found

    def anywhere(self, name: str, scope: str | None, file: str) -> list[Symbol]:
        """As `in_scope`; failing that, the one symbol whose full or public name ends so."""
        return self._anywhere(read_name(name), scope, file)

    def _anywhere(self, name: WrittenName, scope: str | None, file: str) -> list[Symbol]:
        python, parts = is_python_file(file), tuple(map(_without_arguments, name.parts))
        if (
            (found := self._in_scope(name, scope, file))
            or not parts
            or (python and hasattr(builtins, "::".join(parts)))
        ):
            return found
        if full := self.ending("::".join(parts), python):
            found = self._visible(self._index.outlines.named(full), file, strict=False)
        elif len(parts) > 1 and (full := self.ending(parts[0], python)):
            owners = [symbol for symbol in self._index.outlines.named(full) if symbol.kind in TYPE_KINDS]
            found = self._inside(owners, name.parts[1:], file)
        return matching_overloads(found, name.declaration)

    def declared(self, command: str, argument: str, scope: str | None, file: str) -> list[str]:
        """The ids of what a structural command can be about."""
        name, kinds = subject_name(command, argument), DECLARED_KINDS.get(command)
        found = self._anywhere(name, scope, file)
        if kinds and found and found[0].kind is Kind.CONSTRUCTOR and found[0].parent:
            return [found[0].parent]
        return [symbol.id for symbol in found if not kinds or symbol.kind in kinds]

    def members(self, owner: Symbol, name: str, file: str) -> list[Symbol]:
        """What `owner::name` means: through typedefs, bases and inline namespaces."""
        seen = [owner]
        while owner.kind is Kind.TYPEDEF or owner.aliased:
            written, arguments = named_type(owner.declaration.key)
            meant = list(filter(None, map(self._index.outlines.find, owner.aliased)))
            meant = meant or self.in_scope(written + f"<{','.join(arguments)}>" * bool(arguments), None, file)
            if not (meant := [symbol for symbol in meant if symbol not in seen]):
                return []
            seen.append(owner := meant[0])
        if owner.kind not in _SCOPE_KINDS:
            return []
        found = next(filter(None, (self._named(prefix, name, file) for prefix in self._own_prefixes(owner.id))), [])
        if found or owner.kind in (Kind.NAMESPACE, Kind.MODULE):
            return found
        # An unscoped enumerator, and what `@memberof` brings in, have no such qualified name.
        return [child for child in self._index.outlines.children(owner.id) if child.name == name]

    @memoised
    def prefixes(self, scope: str | None) -> list[str]:
        """What may stand before a name that is written in the scope, innermost first."""
        found: list[str] = []
        while scope and (symbol := self._index.outlines.find(scope)):
            found += self._own_prefixes(scope) if symbol.kind in _SCOPE_KINDS else []
            scope = symbol.parent
        return [*found, "", *self._inline_namespaces().get("", ())]

    @memoised
    def _own_prefixes(self, scope: str) -> list[str]:
        """Those of a scope's members: its own, its bases' and its inline namespaces'."""
        symbol = self._index.outlines.symbol(scope)
        ids = {scope}
        for current in (queue := [symbol]):
            bases = [base.target for base in current.bases if base.target and base.target not in ids]
            ids.update(bases)
            queue += filter(None, map(self._index.outlines.find, bases))
        own = [item.qualified_name + ("." if item.language is Language.PYTHON else "::") for item in queue]
        return own + self._inline_namespaces().get(scope, []) if symbol.kind is Kind.NAMESPACE else own

    @stored
    def _inline_namespaces(self) -> dict[str, list[str]]:
        """Their prefixes, by the id of each namespace that has their members too."""
        spaces = self._index.outlines.of_kinds([Kind.NAMESPACE])
        inline = {symbol.id: symbol for symbol in spaces if "inline" in symbol.labels}
        table: dict[str, list[str]] = {}
        for symbol in inline.values():
            inner: Symbol | None = symbol
            while inner:
                table.setdefault(inner.parent or "", []).append(f"{symbol.qualified_name}::")
                inner = inline.get(inner.parent or "")
        return table

    def _named(self, prefix: str, name: str, file: str) -> list[Symbol]:
        found = self._index.outlines.named(prefix + (bare := _without_arguments(name)))
        if found and bare != name:
            siblings = (
                each
                for each in self._index.outlines.children(found[0].parent)
                if each.primary and each.name.startswith(bare)
            )
            key = without_scopes(type_key(name))
            found = [each for each in siblings if without_scopes(type_key(each.name)) == key] or found
        return self._visible(found, file, strict=True) if found else []

    @staticmethod
    def _visible(symbols: Sequence[Symbol], file: str, *, strict: bool) -> list[Symbol]:
        """This file's first. Another file's file-local symbols count only where the author asked for a link."""
        ranked = [
            (not any(place.file == file for place in symbol.locations), "local" in symbol.labels, symbol)
            for symbol in symbols
        ]
        ranked.sort(key=lambda entry: (bool(entry[2].aliased), entry[0], entry[1], entry[2].primary is not None))
        return [symbol for elsewhere, local, symbol in ranked if not (strict and elsewhere and local)]

    @memoised
    def ending(self, name: str, python: bool) -> str | None:
        """The one qualified name that `name` is the end of. A member needs its class in front."""
        *owners, last = _SEPARATOR.split(name)
        named = [*map(_entry, self._index.outlines.with_name(last)), *self._renamed().get(last, ())]
        entries = [entry for entry in named if owners or not entry[2]]
        matches = [entry for entry in entries if any(_ends_with(full, owners) for full in entry[:2])]
        if python and not matches and len(owners) == 1:
            # `nx.Graph`: a package is often known by a short alias, and re-exports what its modules hold.
            matches = [
                entry for entry in entries if not entry[2] and _abbreviates(owners[0], entry[0].partition(".")[0])
            ]
        same_language = {entry[0] for entry in matches if ("." in entry[0]) == python}
        public = {entry[0] for entry in matches if entry[1]}
        choices = (
            same_language,
            same_language & public,
            set() if python and not owners else {entry[0] for entry in matches},
        )
        return next((min(choice) for choice in choices if len(choice) == 1), None)

    @memoised
    def is_type(self, word: str) -> bool:
        """Whether a type in any scope has this name. Most words fail this one test, and need no look-up."""
        return word in self._type_names()

    @stored
    def _type_names(self) -> dict[str, None]:
        return dict.fromkeys(symbol.name for symbol in self._index.outlines.of_kinds(TYPE_KINDS))

    @stored
    def _renamed(self) -> dict[str, list[tuple[str, str, bool]]]:
        """What a package exports under another name, by that."""
        exported = (((each.public_name or "").rpartition(".")[2], each) for each in self._index.outlines.exported())
        return grouped((name, _entry(symbol)) for name, symbol in exported if name != symbol.name)

    @memoised
    def file(self, name: str, beside: str) -> str | None:
        """The source file that a path names: from the file `beside`, from the root, or as the end of just one."""
        return _pick(self._paths_by_name().get(posixpath.basename(name), []), name, beside)

    def directory(self, name: str, beside: str) -> Target | None:
        """As `file`, for a folder."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(beside), name))
        found = _pick(self._paths_by_name().get(posixpath.basename(path) + "/", []), name.rstrip("/"), beside)
        return Target("directory", found) if found else None

    @memoised
    def _paths_by_name(self) -> dict[str, list[str]]:
        """Files by their last part; folders by that and a slash."""
        table: dict[str, list[str]] = {}
        folders: set[str] = set()
        for path in self._index.paths():
            folder, _, name = path.rpartition("/")
            table.setdefault(name, []).append(path)
            while folder and folder not in folders:
                folders.add(folder)
                table.setdefault(f"{posixpath.basename(folder)}/", []).append(folder)
                folder = posixpath.dirname(folder)
        return table


def _entry(symbol: Symbol) -> tuple[str, str, bool]:
    """Its qualified name, its public name, and whether it is a member."""
    members = (Kind.METHOD, Kind.FIELD, Kind.PROPERTY, Kind.CONSTRUCTOR, Kind.DESTRUCTOR)
    return symbol.qualified_name, symbol.public_name or "", symbol.kind in members


def _pick(paths: list[str], name: str, beside: str) -> str | None:
    for exact in (posixpath.join(posixpath.dirname(beside), name), name.lstrip("/")):
        if posixpath.normpath(exact) in paths:
            return posixpath.normpath(exact)
    endings = [path for path in paths if path.endswith(f"/{name}")]
    return endings[0] if len(endings) == 1 else None


def _ends_with(full: str, owners: list[str]) -> bool:
    return bool(full) and (not owners or _SEPARATOR.split(full)[-len(owners) - 1 : -1] == owners)


def _abbreviates(alias: str, package: str) -> bool:
    letters = iter(package)
    return alias[:1] == package[:1] and all(letter in letters for letter in alias)


def _without_arguments(name: str) -> str:
    return name if name.startswith("operator") else name.partition("<")[0].rstrip()
