"""The summary of a file while it is being written."""

import ast
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from docgen.frontends.python.scan.rewriting import Position
from docgen.frontends.python.summary import Definition, FileSummary, NameUse, NativeOrigin
from docgen.frontends.python.terms import NAMING_TERMS, UNKNOWN, Attribute, Call, Copy, Display, Either, Term, Unknown

Located = ast.expr | ast.stmt | ast.arg | ast.alias | ast.keyword | ast.pattern


@dataclass
class CDeclaration:
    """What a statement of Cython says beside the Python that it was turned into."""

    spans: list[tuple[Position, Position]]
    """Those of the source that make its signature."""
    name: Position
    labels: list[str]
    origin: NativeOrigin | None
    annotation: ast.expr | None = None
    bases: list[ast.expr | None] = field(default_factory=list)


class SummaryBuilder:
    """Adds terms, uses and definitions to a summary, and knows the text that they come from."""

    def __init__(self, path: str, text: str) -> None:
        self.lines = text.split("\n")
        self.summary = FileSummary(path, [Unknown()], last_line=max(1, len(self.lines) - text.endswith("\n")))
        self.terms = self.summary.terms
        self.definitions = self.summary.definitions
        self.has_walrus = ":=" in text
        self.has_nonlocal = "nonlocal" in text
        self.deferred: deque[tuple[int, Callable[[], None]]] = deque()
        """Function bodies, each with its line. They are read once the scopes around them are complete."""
        self.variables: dict[tuple[int, str], int] = {}
        """The definition of each variable, by its parent and name."""
        self.functions: dict[tuple[int, str], tuple[int, Definition]] = {}
        """The latest function of each parent and name, with the first line of the block that holds it."""
        self.c_declarations: dict[ast.AST, CDeclaration] = {}
        self.comment_lines: set[int] = set()
        """The lines of the `#` comments that document something."""
        self.additions: list[tuple[int, str, int, int | None]] = []
        """What is put into a container that is a variable: its parent and name, the item and the key."""
        self._indexes: dict[Term, int] = {Unknown(): UNKNOWN}

    def term(self, term: Term) -> int:
        """The index of a term, shared with all equal ones."""
        index = self._indexes.get(term)
        if index is None:
            index = self._indexes[term] = self.reserve(term)
        return index

    def reserve(self, term: Term) -> int:
        """The index of a term that may be replaced later, and so is not shared."""
        self.terms.append(term)
        return len(self.terms) - 1

    def either(self, options: Iterable[int]) -> int:
        """One of `options`."""
        distinct = tuple(dict.fromkeys(options))
        if len(distinct) > 1:
            return self.term(Either(distinct))
        return distinct[0] if distinct else UNKNOWN

    def widen(self, either: int, option: int) -> None:
        """Add an option to a reserved `Either`."""
        term = self.terms[either]
        if isinstance(term, Either) and option != either and option not in term.options:
            self.terms[either] = Either((*term.options, option))

    def grow(self, container: int, item: int, key: int | None) -> None:
        """Add an item to a container, if it is one that the file writes out."""
        term = self.terms[container]
        if isinstance(term, Call) and len(term.arguments) == 1 and isinstance(self.terms[term.arguments[0]], Display):
            container, term = term.arguments[0], self.terms[term.arguments[0]]  # As in `deque([])`.
        if isinstance(term, Display) and term.family == "dict":
            self.terms[container] = Display("dict", (*term.items, item), (*term.keys, key or UNKNOWN))
        elif isinstance(term, Display) and term.family == "list" and item not in term.items[-8:]:
            self.terms[container] = Display("list", (*term.items, item))

    def copy(self, value: int) -> int:
        """The value, without the symbol that it names."""
        kind = type(self.terms[value])
        return self.term(Copy(value)) if kind in NAMING_TERMS or kind is Attribute else value

    def define(self, definition: Definition) -> int:
        """The index of a new definition."""
        self.definitions.append(definition)
        return len(self.definitions) - 1

    def use(self, term: int, owner: int, position: Position, length: int) -> None:
        """Note a place that may refer to a symbol."""
        if term != UNKNOWN:
            self.summary.uses.append(NameUse(term, owner, position[0], position[1], length))

    def position(self, line: int, offset: int) -> Position:
        """The syntax tree counts bytes of UTF-8."""
        text = self.lines[line - 1]
        return line, offset if text.isascii() else len(text.encode()[:offset].decode(errors="ignore"))

    def start(self, node: Located) -> Position:
        """Where a node starts."""
        return self.position(node.lineno, node.col_offset)

    def end(self, node: Located) -> Position:
        """Where a node ends."""
        return self.position(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def between(self, start: Position, end: Position) -> str:
        """The source text from one position to another."""
        if start[0] == end[0]:
            return self.lines[start[0] - 1][start[1] : end[1]]
        middle = self.lines[start[0] : end[0] - 1]
        return "\n".join([self.lines[start[0] - 1][start[1] :], *middle, self.lines[end[0] - 1][: end[1]]])
