"""The modules, types and functions that the tables of the C API define."""

import re

from docgen.frontends.bindings.bound_names import BoundName, Overload, StringValue
from docgen.frontends.bindings.c_tables import ApiCall, ApiTables, Fields, StructTable, named_by
from docgen.frontends.bindings.callables import Callables
from docgen.frontends.bindings.libraries import BINDINGS
from docgen.frontends.bindings.native_index import TYPE_KINDS, NativeIndex
from docgen.frontends.bindings.strings import Strings
from docgen.frontends.cpp.text import syntax
from docgen.frontends.cpp.text.syntax import Tokens, split, text_of
from docgen.model.symbols import CALLABLE_KINDS, Kind

_STATED = re.compile(r"\s*[\w.]+(\([^\n]*\)(?: -> [^\n]+)?)(?:\n--)?(?:\n\s*\n|\s*$)")
_SLOTS = [(*slot, parameters) for parameters, slots in BINDINGS.special_methods.items() for slot in slots.items()]
_CONSTANTS = (Kind.VARIABLE, Kind.ENUMERATOR, Kind.MACRO)


class CModules:
    """Tables say what exists. The calls of a module's initialiser say under which name."""

    def __init__(self, index: NativeIndex, strings: Strings, tables: ApiTables) -> None:
        self._index, self._strings, self._tables = index, strings, tables
        self._modules: dict[StructTable, BoundName] = {}
        self._classes: dict[StructTable, BoundName] = {}
        self._results = {(call.function.file, call.assigned): call for call in tables.calls if call.assigned}

    def read(self) -> list[BoundName]:
        """Each module, with all that is in it."""
        for table in self._tables.of_struct("PyModuleDef"):
            self._add_module(table)
        additions = [call for call in self._tables.calls if call.function.text.startswith("PyModule_Add")]
        values = [left for call in additions if len(call.arguments) > 1 and (left := self._apply(call))]
        for table in self._tables.of_struct("PyTypeObject", "PyType_Spec"):
            self._add_class(table, None, None)
        for module, name, value in values:
            if name.value.isidentifier() and name.value not in module.members:
                self._add_value(module, name, value)
        for table, bound in self._classes.items():
            self._fill_class(table, bound)
        return list(dict.fromkeys(self._modules.values()))

    def _text(self, expression: Tokens | None) -> StringValue | None:
        name = named_by(expression)
        defined = [
            tokens
            for (file, key), tokens in self._tables.docstrings.items()
            if name and key == name.last and file in self._index.visible_from(name.token.file)
        ]
        return self._strings.value(defined[0] if defined else expression or (), {})

    def _add_module(self, table: StructTable) -> None:
        fields, token = table.rows[0], table.name.token
        own = [(name, body) for name, body in self._tables.initialisers if name.file == token.file]
        using = [name for name, body in own if any(word.text == token.text for word in syntax.walk(body.items))]
        stated = self._text(fields.get("m_name"))
        name = (
            using[0].text.removeprefix("PyInit_")
            if len(using) == 1
            else stated.value.rpartition(".")[2]
            if stated
            else ""
        )
        if not name.isidentifier():
            return
        module = next((bound for bound in self._modules.values() if bound.name == name), BoundName(name, Kind.MODULE))
        self._modules[table] = module
        module.places.append(stated.token if stated else token)
        module.full_name = stated.value if stated and stated.value.endswith(f".{name}") else None
        module.document(self._text(fields.get("m_doc")))
        self._add_methods(module, fields.get("m_methods"))

    def _module_near(self, file: str, line: int, dotted: str = "") -> BoundName | None:
        """The module that a type's name starts with, else the nearest of the file, else the only one."""
        named = [bound for bound in self._modules.values() if bound.name in dotted.split(".")[-2:-1]]
        own = sorted(
            (abs(t.name.token.line - line), at) for at, t in enumerate(self._modules) if t.name.token.file == file
        )
        modules = list(self._modules.values())
        including = [d for t, d in self._modules.items() if file in self._index.visible_from(t.name.token.file)]
        candidates = [*named, *(modules[at] for _, at in own), *including]
        return next(iter(candidates or (modules if len(modules) == 1 else [])), None)

    def _apply(self, call: ApiCall) -> tuple[BoundName, StringValue, Tokens] | None:
        """Add functions or a type. Any other value waits, since it may be a type that is wrapped beyond recognition."""
        module = self._module_near(call.function.file, call.function.line)
        function, value = call.function.text, call.arguments[-1]
        name = StringValue(value[0].text, value[0]) if function.endswith("Macro") else self._text(call.arguments[1])
        if module is None:
            return None
        if function == "PyModule_AddFunctions":
            self._add_methods(module, value)
        elif table := self._type_table(value):
            self._add_class(table, module, name)
        elif name:
            return module, name, value
        return None

    def _origin(self, expression: Tokens | None) -> ApiCall | None:
        """The call whose result a variable holds."""
        name = named_by(expression)
        return self._results.get((name.token.file, name.last)) if name else None

    def _type_table(self, expression: Tokens | None) -> StructTable | None:
        origin = self._origin(expression)
        inline = [split(token.items) for token in expression or () if token.text == "("][-1:]
        for candidate in [expression, *(origin.arguments if origin else ()), *(inline[0] if inline else ())]:
            table = self._tables.find(candidate)
            if table and table.struct in ("PyTypeObject", "PyType_Spec"):
                return table
        return None

    def _add_value(self, module: BoundName, name: StringValue, value: Tokens) -> None:
        origin = self._origin(value)
        if origin and origin.function.text.startswith("PyErr_") and len(origin.arguments) > 2:
            error = module.member(name, Kind.CLASS)
            base = text_of(origin.arguments[-2])
            error.external_base = base.removeprefix("PyExc_") if base.startswith("PyExc_") else "Exception"
            error.document(self._text(origin.arguments[1]) if len(origin.arguments) > 3 else None)
        else:
            constant = module.member(name, Kind.VARIABLE)
            constant.value = value[0].text if len(value) == 1 and value[0].kind != "word" else ""
            self._bind(constant, value, *_CONSTANTS)

    def _add_class(self, table: StructTable, module: BoundName | None, name: StringValue | None) -> None:
        stated = self._text(table.rows[0].get("tp_name")) if table.rows else None
        token = table.name.token
        module = module or self._module_near(token.file, token.line, stated.value if stated else "")
        name = name or (stated and StringValue(stated.value.rpartition(".")[2], stated.token))
        if module and name and name.value.isidentifier() and table not in self._classes:
            self._classes[table] = module.member(name, Kind.CLASS)

    def _fill_class(self, table: StructTable, bound: BoundName) -> None:
        fields = dict(table.rows[0])
        for row in self._tables.rows(fields.get("slots")):
            fields[text_of(row.get("slot", ())).removeprefix("Py_")] = row.get("value", ())
        for group in ("tp_as_number", "tp_as_sequence", "tp_as_mapping"):
            fields |= next(iter(self._tables.rows(fields.get(group))), {})
        bound.document(_without_signature(self._text(fields.get("tp_doc")))[1])
        self._bind(bound, fields.get("tp_basicsize"), *TYPE_KINDS)
        bound.bind(self._index.look_up(table.name.parts, [Kind.VARIABLE], table.name.token.file)[:1], table.name.token)
        base = self._type_table(fields.get("tp_base"))
        bound.bases += [self._classes[base]] if base in self._classes else []
        for slot, method, parameters in _SLOTS:
            name = named_by(fields.get(slot))
            if name and self._index.resolve(name, CALLABLE_KINDS):
                member = bound.member(StringValue(method, name.token), Kind.METHOD)
                member.overloads = [Overload(stated=parameters)]
                self._bind(member, fields[slot], *CALLABLE_KINDS)
        self._add_methods(bound, fields.get("tp_methods"))
        for row in [*self._tables.rows(fields.get("tp_getset")), *self._tables.rows(fields.get("tp_members"))]:
            self._add_attribute(bound, row)

    def _add_attribute(self, cls: BoundName, row: Fields) -> None:
        name = self._text(row.get("name"))
        if name is None or not name.value.isidentifier():
            return
        if "offset" in row:
            member = cls.member(
                name, Kind.FIELD, *(["readonly"] if "READONLY" in text_of(row.get("flags", ())) else [])
            )
            struct, _, field = text_of(row["offset"][-1].items).replace("struct ", "").partition(", ")
            member.bind(self._index.look_up([struct, field], [Kind.FIELD], name.token.file), row["offset"][-1])
        else:
            member = cls.member(name, Kind.PROPERTY, *(["writable"] if named_by(row.get("set")) else []))
            self._bind(member, row.get("get"), *CALLABLE_KINDS)
            self._bind(member, row.get("set"), *CALLABLE_KINDS)
        member.document(self._text(row.get("doc")))

    def _add_methods(self, holder: BoundName, table: Tokens | None) -> None:
        for row in self._tables.rows(table):
            name = self._text(row.get("ml_name"))
            if name and name.value.isidentifier():
                flags = text_of(row.get("ml_flags", ()))
                labels = [
                    label for flag, label in (("STATIC", "staticmethod"), ("CLASS", "classmethod")) if flag in flags
                ]
                member = holder.member(name, Kind.FUNCTION if holder.kind is Kind.MODULE else Kind.METHOD, *labels)
                stated, docstring = _without_signature(self._text(row.get("ml_doc")))
                member.overloads = [Overload(stated=_with_receiver(stated or _by_flags(flags), member))]
                member.document(docstring)
                function = row.get("ml_meth", ())
                if syntax.lambda_in(function):
                    member.uses += Callables(self._index, {}, holder).of(function, name.value).uses
                else:
                    self._bind(member, function, *CALLABLE_KINDS)

    def _bind(self, bound: BoundName, expression: Tokens | None, *kinds: Kind) -> None:
        if name := named_by(expression):
            found = self._index.resolve(name, kinds)
            bound.bind(found[:1] if Kind.TYPEDEF in kinds else found, name.token)


def _without_signature(docstring: StringValue | None) -> tuple[str, StringValue | None]:
    """By custom, the first line of a docstring in C is the signature."""
    found = _STATED.match(docstring.value) if docstring else None
    if not (docstring and found):
        return "", docstring
    return re.sub(r"^\((?:\$\w+|self\b)(?:, /(?=[,)]))?(?:, )?", "(", found[1]), StringValue(
        docstring.value[found.end() :], docstring.token
    )


def _by_flags(flags: str) -> str:
    if "METH_NOARGS" in flags:
        return "()"
    return "(arg, /)" if re.search(r"METH_O\b", flags) else "(*args, **kwargs)" if "KEYWORDS" in flags else "(*args)"


def _with_receiver(parameters: str, function: BoundName) -> str:
    if function.kind is Kind.FUNCTION or "staticmethod" in function.labels:
        return parameters
    receiver = "cls" if "classmethod" in function.labels else "self"
    return f"({receiver}{'' if parameters.startswith('()') else ', '}{parameters[1:]}"
