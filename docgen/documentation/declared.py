"""What comments declare: classes and macros that no code has, and the bases, members and labels that C cannot spell."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from docgen.comments.doxygen.structure import SYMBOL_SUBJECTS, Mark, split_subjects
from docgen.comments.parser import Parser
from docgen.config import Settings
from docgen.documentation.lookup import DECLARED_KINDS, subject_name
from docgen.documentation.prose_files import dox_comments, is_markdown
from docgen.documentation.regions import SymbolLines
from docgen.frontends.cpp.text.reader import read_declaration
from docgen.frontends.cpp.text.types import named_type
from docgen.layers.stack import Stack
from docgen.layers.views import FILE, View
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.model.files import File
from docgen.model.relations import reachable
from docgen.model.symbols import RECORD_KINDS, Access, Base, Kind, Language, Location, RawComment, Symbol
from docgen.project.tree import Tree
from docgen.runtime.digests import digest

DOCUMENTATION_ONLY = "documentation only"
"""The label of a symbol that no code declares."""

_NEW_KINDS = {
    **{kind.value: kind for kind in (*RECORD_KINDS, Kind.CONCEPT, Kind.NAMESPACE)},
    "interface": Kind.CLASS,
    "def": Kind.MACRO,
}
_ACCESS: dict[str, Access] = {"public": "public", "protected": "protected", "private": "private"}
_COMMANDS = (
    *_NEW_KINDS, "extends", "implements", "memberof", "qualifier", "static", "pure", "protected",
    *(f"{access}section" for access in _ACCESS),
)  # fmt: skip
_Found = tuple[RawComment, str]


class _Statement(NamedTuple):
    """A part of a comment that has one of the commands."""

    comment: RawComment
    subject: Mark | None
    marks: list[Mark]
    holder: Symbol | None
    namespace: str


def declaring_comments(settings: Settings) -> View[_Found]:
    """The comments that may hold one of the commands: those of symbols, with their ids, and those of files."""
    wanted = _commands(settings)

    def entries(part: Extraction) -> Iterator[tuple[str, _Found]]:
        yield from (("symbols", (each, one.id)) for one in part.symbols for each in one.comments if wanted(each.text))
        yield from (("files", (each, "")) for file in part.files for each in file.comments if wanted(each.text))

    return View("declaring comments", tuple[RawComment, str], entries)


def declared_in_comments(layers: Stack, comments: View[_Found], tree: Tree, settings: Settings) -> Extraction:
    """The new symbols, and those that take the place of a front end's."""
    statements = list(_statements(layers, comments, tree, settings))
    return _Declarer(layers, tree).declare(statements) if statements else Extraction()


def _commands(settings: Settings) -> Callable[[str], object]:
    direct = re.compile(rf"[@\\](?:{'|'.join(_COMMANDS)})\b")
    aliases = [re.escape(key.partition("{")[0]) for key, text in settings.aliases.items() if direct.search(text)]
    return re.compile(rf"[@\\](?:{'|'.join([*_COMMANDS, *aliases])})\b").search


def _statements(layers: Stack, comments: View[_Found], tree: Tree, settings: Settings) -> Iterator[_Statement]:
    parser, wanted = Parser(settings.aliases, settings.enabled_sections), _commands(settings)
    found = [(each, layers.find(id), "") for key in ("symbols", "files") for each, id in layers.read(comments, key)]
    for file in tree.prose:
        if not is_markdown(file.path) and wanted(text := tree.text(file.path)):
            found += [(each, None, namespace) for each, namespace in dox_comments(file.path, text) if wanted(each.text)]
    for comment, holder, namespace in found:
        if comment.style == "doxygen" and comment.role != "disabled":
            for piece in split_subjects(parser.unwrap(comment)[0].words, settings.enabled_sections):
                if piece.subject is None or piece.subject.command in SYMBOL_SUBJECTS:
                    yield _Statement(comment, piece.subject, piece.marks, holder, namespace)


class _Declarer:
    def __init__(self, layers: Stack, tree: Tree) -> None:
        self._layers, self._tree = layers, tree
        self._created: list[Symbol] = []
        self._changed: dict[str, Symbol] = {}
        self._result = Extraction()

    def declare(self, statements: list[_Statement]) -> Extraction:
        subjects = [self._subject(each.subject, each) if each.subject else each.holder for each in statements]
        for statement, symbol in zip(statements, subjects, strict=True):
            for mark in statement.marks:
                if mark.command.endswith("section") and (access := _ACCESS.get(mark.command.removesuffix("section"))):
                    self._set_access(access, statement.comment.file, statement.comment.line + mark.line)
                elif symbol:
                    self._apply(mark, self._changed.get(symbol.id, symbol), statement.comment)
        self._result.symbols = list(self._changed.values())
        return self._result

    def _lines(self, path: str) -> SymbolLines:
        return SymbolLines(path, self._layers.symbols_in(path), lambda: self._tree.text(path).split("\n"))

    def _find(self, parts: tuple[str, ...], kinds: frozenset[Kind] | None, file: str) -> Symbol | None:
        """Leniently: it takes only a namesake to keep a comment from making a new symbol."""
        name = parts[-1].partition("<")[0].strip() if parts else None
        named = [one for one in (*self._layers.named(name or ""), *self._created) if one.name == name]
        scopes = [part.partition("<")[0] for part in parts[:-1]]
        fitting = [one for one in named if (not kinds or one.kind in kinds) and self._is_in(one, scopes)]
        return min(
            fitting,
            key=lambda one: (one.kind is Kind.TYPEDEF, one.locations[0].file != file if one.locations else True),
            default=None,
        )

    def _is_in(self, symbol: Symbol, scopes: list[str]) -> bool:
        holder = self._layers.find(symbol.parent or "")
        is_member_type = symbol.kind is Kind.TYPEDEF and holder is not None and holder.kind in RECORD_KINDS
        if holder and holder.kind in RECORD_KINDS and (scopes or is_member_type):
            return scopes[-1:] == [holder.name.partition("<")[0]]
        return all(each in symbol.qualified_name for each in scopes)

    def _subject(self, mark: Mark, statement: _Statement) -> Symbol | None:
        comment, parts = statement.comment, subject_name(mark.command, mark.argument).parts
        if found := self._find(parts, DECLARED_KINDS.get(mark.command), comment.file):
            return found
        if mark.command not in _NEW_KINDS or not parts:
            return None
        lines = self._lines(comment.file)
        below = lines.symbol_below(comment.line + comment.text.count("\n"))
        following = self._layers.find(below.name) if below else None
        if following and following.kind in DECLARED_KINDS[mark.command] and not following.comments:
            return following  # The name is misspelt.
        around = self._layers.find(lines.scope_at(comment.line) or "")
        return self._create(mark, parts, comment, around.qualified_name if around else statement.namespace)

    def _create(self, mark: Mark, parts: tuple[str, ...], comment: RawComment, around: str) -> Symbol:
        kind, path, line = _NEW_KINDS[mark.command], comment.file, comment.line + mark.line
        scopes = () if kind is Kind.MACRO else parts[:-1] or tuple(filter(None, around.split("::")))
        parent = self._find(scopes, RECORD_KINDS | {Kind.NAMESPACE}, path)
        qualified = "::".join([parent.qualified_name, parts[-1]] if parent else [*scopes, parts[-1]])
        written = f"#define {mark.argument.partition(')')[0]})" if "(" in mark.argument else f"#define {parts[-1]}"
        column = "".join(self._tree.text(path).split("\n")[line - 1 : line]).find(parts[-1])
        known = self._layers.read(FILE, path)
        file = known[0] if known else File(path, Language.CPP)
        if not known and file not in self._result.files:
            self._result.files.append(file)  # A `.dox` file gets a page, since a macro stands on that of its file.
        symbol = Symbol(
            id=digest(DOCUMENTATION_ONLY, kind.value, qualified)[:16],
            name=parts[-1],
            qualified_name=qualified,
            kind=kind,
            language=file.language,
            parent=parent.id if parent else None,
            labels=[DOCUMENTATION_ONLY],
            locations=[Location(path, line, max(column, 0), "definition", line, line)],
            declaration=read_declaration(written if kind is Kind.MACRO else f"{kind} {parts[-1]}", kind),
        )
        self._created.append(symbol)
        return self._changed.setdefault(symbol.id, symbol)

    def _class(self, symbol: Symbol | None) -> Symbol | None:
        """In C, a struct goes by the name of its typedef."""
        if symbol and symbol.kind is Kind.TYPEDEF:
            tag = named_type(symbol.declaration.key)[0].rpartition("::")[2]
            symbol = self._find((tag or symbol.name,), RECORD_KINDS, symbol.locations[0].file)
        return self._changed.get(symbol.id, symbol) if symbol and symbol.kind in RECORD_KINDS else None

    def _apply(self, mark: Mark, symbol: Symbol, comment: RawComment) -> None:
        if mark.command in ("static", "pure", "qualifier"):
            label = re.match(r'"([^"]*)"|(\S*)', mark.argument if mark.command == "qualifier" else mark.command)
            labels = dict.fromkeys(filter(None, [*symbol.labels, label and (label[1] or label[2])]))
            self._changed[symbol.id] = replace(symbol, labels=list(labels))
        elif mark.command in ("public", "protected"):
            self._changed[symbol.id] = replace(symbol, access=_ACCESS[mark.command])
        elif mark.command in ("extends", "implements", "memberof"):
            parts = subject_name("class", mark.argument).parts
            other = self._class(self._find(parts, DECLARED_KINDS["class"], comment.file))
            if other is None:
                message = f"@{mark.command} {'::'.join(parts)}: no class has this name"
                self._result.diagnostics.append(Diagnostic(comment.file, comment.line + mark.line, "note", message))
            elif mark.command == "memberof":
                self._adopt(symbol, other)
            elif (derived := self._class(symbol)) and not self._reaches(other, derived.id):
                bases = [*derived.bases, Base(other.name, other.id)]
                self._changed[derived.id] = replace(derived, bases=list(dict.fromkeys(bases)))

    def _adopt(self, member: Symbol, holder: Symbol) -> None:
        """It keeps its name, under which the code knows it."""
        if member.kind not in RECORD_KINDS and member.kind is not Kind.NAMESPACE:
            labels = [label for label in member.labels if label != "local"]
            self._changed[member.id] = replace(member, parent=holder.id, labels=labels)

    def _reaches(self, start: Symbol, wanted: str) -> bool:
        def bases(id: str) -> list[str]:
            symbol = self._changed.get(id) or self._layers.find(id)
            return [base.target for base in symbol.bases if base.target] if symbol else []

        return wanted in reachable([start.id], bases)

    def _set_access(self, access: Access, path: str, start: int) -> None:
        """Up to the end of the scope. A later command sets its own part again."""
        lines = self._lines(path)
        scope = lines.scope_at(start)
        for line, _, symbol in lines.by_line:
            if (
                line >= start
                and symbol.parent == scope
                and symbol.locations[0].file == path
                and symbol.access == "public"
            ):
                self._changed[symbol.id] = replace(self._changed.get(symbol.id, symbol), access=access)
