"""Looks up the name of a symbol, file or folder as the code around a comment would."""

import builtins
import posixpath
import re
from collections.abc import Sequence

from docgen.documentation.overloads import matching_overloads, split_parameters
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Target
from docgen.model.symbols import RECORD_KINDS, Kind, Language, Symbol
from docgen.runtime.tracking import memoised

TYPE_KINDS = RECORD_KINDS | {Kind.ENUM, Kind.TYPEDEF, Kind.CONCEPT}

_SCOPE_KINDS = RECORD_KINDS | {Kind.NAMESPACE, Kind.MODULE, Kind.ENUM}
_SEPARATOR = re.compile(r"::|\.")
_TEMPLATE_ARGUMENTS = re.compile(r"(?<=\w)(?<!operator)<[^<>]*(?:<[^<>]*>[^<>]*)*>")
_DECLARATOR = re.compile(r"(?:\w+::)*(?:operator\b.*|~?\w+)(?=\s*(?:\[[^\]]*\]\s*)*;?$)")
_FUNCTION_POINTER = re.compile(r"\(\s*\*\s*([\w:]+)\s*\)")
_DECLARED_KINDS = {
    **dict.fromkeys(("class", "struct", "union", "interface"), RECORD_KINDS | {Kind.TYPEDEF}),
    **dict.fromkeys(("namespace", "package"), frozenset({Kind.NAMESPACE, Kind.MODULE})),
    "def": frozenset({Kind.MACRO}),
    "enum": frozenset({Kind.ENUM, Kind.TYPEDEF}),
}
_MAX_BASES = 50


class NameLookup:
    """A scope is the id of any symbol: look-up starts inside it, or beside it if it has no members."""

    def __init__(self, index: CodeIndex) -> None:
        self._index = index

    def in_scope(self, name: str, scope: str | None, file: str) -> list[Symbol]:
        """The symbols that `name`, with or without parameters, means here. The likeliest comes first."""
        bare, parameters = split_parameters(name)
        path = _TEMPLATE_ARGUMENTS.sub("", bare).replace("#", "::") if "<" in bare or "#" in bare else bare
        prefixes = [""] if bare.startswith("::") else self.prefixes(scope)
        path = path.removeprefix("::")
        found = next(filter(None, (self._named(prefix, path, file) for prefix in prefixes)), [])
        found = found or self._through_owner(path, prefixes, file)
        return matching_overloads(found, parameters)

    def anywhere(self, name: str, scope: str | None, file: str) -> list[Symbol]:
        """As `in_scope`; failing that, the one symbol whose full or public name ends so."""
        found = self.in_scope(name, scope, file)
        if found:
            return found
        bare, parameters = split_parameters(name)
        python = file.endswith((".py", ".pyi"))
        if python and hasattr(builtins, bare):
            return []
        full = self.ending(bare.replace("#", "::").removeprefix("::"), python)
        return (
            matching_overloads(self._visible(self._index.named(full), file, strict=False), parameters) if full else []
        )

    def declared(self, command: str, argument: str, scope: str | None, file: str) -> list[str]:
        """The ids of what a structural command such as `@fn int size() const` can be about."""
        if command in _DECLARED_KINDS or command == "concept":
            name = re.split(r"[\s(]", _TEMPLATE_ARGUMENTS.sub("", argument[:1000]))[0]
        else:
            name = _declared_name(argument[:1000])
        found = self.anywhere(name, scope, file) if name else []
        kinds = _DECLARED_KINDS.get(command)
        if kinds and found and found[0].kind is Kind.CONSTRUCTOR and found[0].parent:
            return [found[0].parent]
        return [symbol.id for symbol in found if not kinds or symbol.kind in kinds]

    @memoised
    def prefixes(self, scope: str | None) -> list[str]:
        """What may stand before a name that is written in the scope, innermost first."""
        found: list[str] = []
        while scope and (symbol := self._index.find(scope)):
            found += self._with_bases(symbol) if symbol.kind in _SCOPE_KINDS else []
            scope = symbol.parent
        return [*found, ""]

    def _with_bases(self, symbol: Symbol) -> list[str]:
        classes = {symbol.id: symbol}
        for current in (queue := [symbol]):
            for base in current.bases:
                found = self._index.find(base.target) if base.target and base.target not in classes else None
                if found and len(queue) < _MAX_BASES:
                    queue.append(classes.setdefault(found.id, found))
        return [item.qualified_name + ("." if item.language is Language.PYTHON else "::") for item in queue]

    def _named(self, prefix: str, path: str, file: str) -> list[Symbol]:
        found = self._index.named(prefix + (path.replace("::", ".") if prefix.endswith(".") else path))
        if not found:
            return []
        if found[0].kind is Kind.CONSTRUCTOR and "::" not in path and found[0].parent and prefix.endswith(f"{path}::"):
            # Inside a class, its own name means the class.
            return [self._index.symbol(found[0].parent)]
        return self._visible(found, file, strict=True)

    def _through_owner(self, path: str, prefixes: list[str], file: str) -> list[Symbol]:
        """A member that a class inherits, an unscoped enumerator behind its enum, or `Class.member` in C++."""
        *owners, member = _SEPARATOR.split(path)
        owner_path = "::".join(owners)
        for owner in (
            next(filter(None, (self._named(prefix, owner_path, file) for prefix in prefixes)), []) if owners else ()
        ):
            if owner.kind is Kind.ENUM:
                return [child for child in self._index.children(owner.id) if child.name == member]
            if owner.kind in RECORD_KINDS:
                return next(filter(None, (self._named(base, member, file) for base in self._with_bases(owner))), [])
        return []

    @staticmethod
    def _visible(symbols: Sequence[Symbol], file: str, *, strict: bool) -> list[Symbol]:
        """This file's first. Another file's file-local symbols count only where the author asked for a link."""
        ranked = [
            (not any(place.file == file for place in symbol.locations), "local" in symbol.labels, symbol)
            for symbol in symbols
        ]
        ranked.sort(key=lambda entry: (entry[0], entry[1], entry[2].primary is not None))
        return [symbol for elsewhere, local, symbol in ranked if not (strict and elsewhere and local)]

    @memoised
    def ending(self, name: str, python: bool) -> str | None:
        """The one qualified name that `name` is the end of. A member needs its class in front."""
        *owners, last = _SEPARATOR.split(name)
        entries = [entry for entry in self._by_last_name().get(last, ()) if owners or not entry[2]]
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

    @memoised
    def _type_names(self) -> dict[str, None]:
        return {symbol.name: None for symbol in self._index.symbols() if symbol.kind in TYPE_KINDS}

    @memoised
    def _by_last_name(self) -> dict[str, list[tuple[str, str, bool]]]:
        """Each symbol's qualified name, its public name, and whether it is a member."""
        table: dict[str, list[tuple[str, str, bool]]] = {}
        members = {Kind.METHOD, Kind.FIELD, Kind.PROPERTY, Kind.CONSTRUCTOR, Kind.DESTRUCTOR}
        for symbol in self._index.symbols():
            entry = (symbol.qualified_name, symbol.public_name or "", symbol.kind in members)
            table.setdefault(symbol.name, []).append(entry)
            if symbol.public_name and not symbol.public_name.endswith(f".{symbol.name}"):
                table.setdefault(symbol.public_name.rpartition(".")[2], []).append(entry)
        return table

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
        for file in self._index.files():
            folder, _, name = file.path.rpartition("/")
            table.setdefault(name, []).append(file.path)
            while folder and folder not in folders:
                folders.add(folder)
                table.setdefault(f"{posixpath.basename(folder)}/", []).append(folder)
                folder = posixpath.dirname(folder)
        return table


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


def _declared_name(declaration: str) -> str:
    """`Stack::pop(int) const` from `template <class T> T& Stack<T>::pop(int) const`."""
    if pointer := _FUNCTION_POINTER.match(declaration, max(declaration.find("("), 0)):
        return pointer[1]
    head, parameters = split_parameters(declaration.removesuffix(";"))
    name = _DECLARATOR.search(_TEMPLATE_ARGUMENTS.sub("", head).strip())
    return name[0] + (parameters or "") if name else ""
