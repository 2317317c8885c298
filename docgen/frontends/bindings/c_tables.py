"""The tables and calls with which the C API of CPython describes modules and types."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import Name, Tokens, name_at, split, text_at
from docgen.frontends.cpp.text.tokens import Token

Fields = dict[str, Tokens]


@dataclass(eq=False)
class StructTable:
    """A variable of one of the C API's structs, which has one row, or an array of them."""

    struct: str
    name: Name
    rows: list[Fields]


class ApiCall(NamedTuple):
    """A call of a function of the C API. `assigned` is the variable that gets its result."""

    function: Token
    arguments: list[list[Token]]
    assigned: str


@dataclass
class ApiTables:
    """All tables, docstrings and calls of the files that were read."""

    tables: list[StructTable] = field(default_factory=list)
    calls: list[ApiCall] = field(default_factory=list)
    docstrings: dict[tuple[str, str], Tokens] = field(default_factory=dict)
    """What `PyDoc_STRVAR` defines, by file and name."""
    initialisers: list[tuple[Token, Token]] = field(default_factory=list)
    """The name and the body of each `PyInit_` function."""

    def read(self, tokens: Tokens) -> None:
        """Add what one file has."""
        assignments = []
        for sequence in syntax.sequences(tokens):
            for at, token in enumerate(sequence):
                if token.text in BINDINGS.struct_fields:
                    self._read_table(sequence, at)
                elif token.text.startswith("Py") and text_at(sequence, at + 1) == "(":
                    self._read_call(sequence, at)
                elif token.text[:3] in ("tp_", "m_m", "m_d") and text_at(sequence, at + 1) == "=" and at > 1:
                    assignments.append((sequence[at - 2 : at - 1], token.text, syntax.to_semicolon(sequence, at + 2)))
        for owner, name, value in assignments:
            if value and (table := self.find(owner)) and table.rows:
                table.rows[0][name] = value

    def find(self, expression: Tokens | None) -> StructTable | None:
        """The table that an expression names. One of the same file goes first."""
        name = named_by(expression)
        if name is None:
            return None
        found = [table for table in self.tables if table.name.parts[-len(name.parts) :] == name.parts]
        own = [table for table in found if table.name.token.file == name.token.file]
        return next(iter(own or found), None)

    def of_struct(self, *structs: str) -> Iterator[StructTable]:
        """The tables of these structs that have a row."""
        return (table for table in self.tables if table.struct in structs and table.rows)

    def rows(self, expression: Tokens | None) -> list[Fields]:
        """The rows of the table that an expression names."""
        table = self.find(expression)
        return table.rows if table else []

    def _read_table(self, sequence: Tokens, at: int) -> None:
        name = name_at(sequence, at + 1 + (text_at(sequence, at + 1) == "const"))
        if name is None:
            return
        is_array = text_at(sequence, name.end) == "["
        start = name.end + is_array
        start += text_at(sequence, start) == "="
        if text_at(sequence, start) == "{":
            struct, items = sequence[at].text, sequence[start].items
            rows = [row.items for row in items if row.text == "{"] if is_array else [items]
            self.tables.append(StructTable(struct, name, [_fields(struct, row) for row in rows]))

    def _read_call(self, sequence: Tokens, at: int) -> None:
        function, arguments = sequence[at], split(sequence[at + 1].items)
        if function.text == "PyDoc_STRVAR" and len(arguments) > 1:
            self.docstrings[function.file, arguments[0][0].text] = arguments[1]
        elif function.text.startswith("PyInit_") and (function_body := syntax.function_body_at(sequence, at)):
            self.initialisers.append((function, function_body.body))
        elif function.text.startswith(("PyModule_", "PyType_From", "PyErr_NewException")):
            before = at - 1 - (text_at(sequence, at - 1) == "(")
            self.calls.append(
                ApiCall(function, arguments, text_at(sequence, before - 1) if text_at(sequence, before) == "=" else "")
            )


def named_by(expression: Tokens | None) -> Name | None:
    """The last name in an expression such as `(PyCFunction)(void (*)(void))function` or `cast(&table)`."""
    tokens = expression or ()
    while tokens and tokens[-1].text == "(":
        tokens = tokens[-1].items
    names = list(syntax.names_in(tokens))
    return names[-1] if names and names[-1].last not in ("NULL", "nullptr") else None


def _fields(struct: str, tokens: Tokens) -> Fields:
    order, position = BINDINGS.struct_fields[struct].split(), 0
    fields: Fields = {}
    if text_at(tokens, 0) in ("PyVarObject_HEAD_INIT", "PyObject_HEAD_INIT"):
        position, tokens = -(tokens[0].text == "PyObject_HEAD_INIT"), tokens[2:]
    for part in split(tokens):
        if text_at(part, 0) == "." and text_at(part, 2) == "=":
            is_head = text_at(part, 3) == "PyVarObject_HEAD_INIT"
            part = part[5:] if is_head else part
            if text_at(part, 0) == ".":
                fields[part[1].text] = part[3:]
                position = order.index(part[1].text) if part[1].text in order else len(order)
            elif part:
                fields[order[position := 0]] = part
        elif 0 <= position < len(order):
            fields[order[position]] = part
        position += 1
    return fields
