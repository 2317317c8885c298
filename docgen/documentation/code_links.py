"""The names in an example that are the project's. No compiler reads an example, so its own names are guessed first."""

import keyword
import re
from collections.abc import Iterator

from docgen.documentation.lookup import TYPE_KINDS, NameLookup
from docgen.frontends.cpp.text.expressions import arguments_after
from docgen.frontends.cpp.text.source import SourceText
from docgen.model.doc import Code, CodeLink, Target
from docgen.model.symbols import CALLABLE_KINDS, Kind, Symbol
from docgen.project.file_types import is_python_file

_NATIVE = frozenset(
    {"c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inl", "cu", "cuh", "cuda", "cl", "opencl"}
)
_PYTHON = frozenset({"py", "pyi", "python", "python3", "pycon", "ipython"})
_LOOKS_LIKE_CODE = re.compile(r"[;{] *(?://.*)?$|\w\(.*\) *$", re.MULTILINE)
_LONGEST_CALL = 1000
_NAME = r"(?<![\w$])[^\W\d]\w*+"
_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'"""
_ARGUMENTS = r"<(?:[^<>;{}|\n]|<[^<>;{}|\n]{0,200}>){0,200}>"
_NATIVE_TOKEN = re.compile(
    rf"""//.*|/\*(?s:.*?)(?:\*/|\Z)|\#[ \t]*include[ \t]*[<"](?P<file>[^>"\n]*)|{_STRING}"""
    rf"|(?P<access>(?:\.|->)\s*(?:template\s+)?|(?<=>)::)?(?P<name>{_NAME}(?:::{_NAME})*)"
)
_PYTHON_TOKEN = re.compile(rf"\#.*|{_STRING}|(?P<file>(?!))|(?P<access>\.)?(?P<name>{_NAME}(?:\.{_NAME})*)")
_NATIVE_DECLARATION = re.compile(
    rf"(?:^|(?<=[(,;{{]))\s*+(?:(?:const|static|extern|inline|struct|unsigned|constexpr|virtual|typedef)\s++)*"
    rf"(?!(?:return|else|new|delete|throw|case|using|namespace|struct|class|enum)\b)"
    rf"(?P<type>{_NAME}(?:::{_NAME})*+)(?:{_ARGUMENTS})?(?:\s++const\b)?"
    rf"[ \t*&]++(?P<name>{_NAME})(?=\s*[=;,()\[{{:])(?!::)",
    re.MULTILINE,
)
_ASSIGNMENT = re.compile(
    rf"(?<![.\w])(?P<name>{_NAME})\s*=\s*(?:new\s+)?(?P<type>{_NAME}(?:(?:::|\.){_NAME})*+(?=\s*[(<{{]))?"
)
_PYTHON_BINDING = re.compile(rf"\b(?:def|class|as|for)\s+({_NAME})")
_USING = re.compile(r"\busing\s+namespace\s+([\w:]+)")
_CALLED = re.compile(rf"(?:{_ARGUMENTS})?\s*\(")
_RECEIVER = re.compile(rf"({_NAME})\s*$")


def family_of(code: Code, file: str) -> str:
    """`native`, `python`, or nothing for text in which no name is looked up."""
    language = code.language.lower()
    if not language and not code.verbatim and _LOOKS_LIKE_CODE.search(code.text):
        return "python" if is_python_file(file) else "native"
    return "native" if language in _NATIVE else "python" if language in _PYTHON else ""


class Example:
    """One block of code, read in the scope of its comment."""

    def __init__(self, text: str, lookup: NameLookup, scope: str | None, file: str, *, python: bool) -> None:
        self._text, self._lookup, self._scope, self._file, self._python = text, lookup, scope, file, python
        self._prefixes = ["", *(f"{name}::" for name in dict.fromkeys(_USING.findall(text)))]
        self._variables: dict[str, str] = {}
        """The type of each name that the example declares, as written; empty where the text does not show it."""
        if python:
            self._variables |= dict.fromkeys(_PYTHON_BINDING.findall(text), "")
        declared = [] if python else [found for found in _NATIVE_DECLARATION.finditer(text) if found["type"] != "auto"]
        for found in (*_ASSIGNMENT.finditer(text), *declared):
            if not (found["name"].isupper() and len(found["name"]) > 3):  # `flags & MASK` declares nothing.
                self._variables[found["name"]] = found["type"] or self._variables.get(found["name"], "")

    def links(self) -> Iterator[CodeLink]:
        """In the order of the text."""
        for token in (_PYTHON_TOKEN if self._python else _NATIVE_TOKEN).finditer(self._text):
            if token["file"] and (path := self._lookup.file(token["file"], self._file)):
                yield CodeLink(*token.span("file"), Target("file", path))
            elif token["name"]:
                yield from self._links_of(token)

    def _links_of(self, token: re.Match[str]) -> Iterator[CodeLink]:
        name, (start, end) = token["name"], token.span("name")
        first, dot, rest = name.partition(".")
        if token["access"]:
            receiver = _RECEIVER.search(self._text, max(token.start() - 80, 0), token.start())
            is_chained = receiver is None or self._text.endswith((".", "->"), 0, receiver.start())
            found = self._member(receiver[1], first) if receiver and not is_chained else []
            end = start + len(first)
        elif first in self._variables:
            member = rest.partition(".")[0]
            found, start = self._member(first, member) if dot else [], start + len(first) + 1
            end = start + len(member)
        else:
            is_called = bool(_CALLED.match(self._text, end))
            found = [symbol for symbol in self._named(name) if _is_meant(name, symbol, is_called=is_called)]
        if found:
            yield CodeLink(start, end, Target("symbol", _by_arguments(found, self._text, end).id))

    def _named(self, name: str) -> list[Symbol]:
        if name == "main" or keyword.iskeyword(name) or name.startswith("std::"):
            return []
        candidates = (self._lookup.in_scope(prefix + name, self._scope, self._file) for prefix in self._prefixes)
        found = next(filter(None, candidates), [])
        if not found and not (name.isalpha() and name.islower()) and len(name) > 2:
            # An example leaves out its `using` lines and its imports.
            found = self._lookup.anywhere(name, self._scope, self._file)
        return [
            symbol for symbol in found if (symbol.language == "python") == self._python and "local" not in symbol.labels
        ]

    def _member(self, variable: str, name: str) -> list[Symbol]:
        written = self._variables.get(variable)
        owners = [symbol for symbol in self._named(written) if symbol.kind in TYPE_KINDS] if written else []
        return self._lookup.members(owners[0], name, self._file) if owners else []


def _is_meant(name: str, symbol: Symbol, *, is_called: bool) -> bool:
    """A short or plain word in an example is most often a variable whose declaration is left out."""
    if "::" in name or "." in name:
        return True
    is_plain = (name.isalpha() and name.islower()) or len(name) < 3
    if symbol.kind in CALLABLE_KINDS:
        return is_called or not (is_plain or symbol.kind is Kind.METHOD)
    if symbol.kind in (Kind.FIELD, Kind.PROPERTY):
        return False
    return len(name) > 1 and (not is_plain or symbol.kind in TYPE_KINDS or symbol.kind in (Kind.NAMESPACE, Kind.MODULE))


def _by_arguments(overloads: list[Symbol], text: str, position: int) -> Symbol:
    """The first overload that takes as many arguments as the call gives."""
    rest = text[position : position + _LONGEST_CALL].encode(errors="replace")
    arguments = arguments_after(SourceText(rest).code, 0) if len(overloads) > 1 else None
    fitting = (symbol for symbol in overloads if arguments is not None and symbol.declaration.takes(len(arguments)))
    return next(fitting, overloads[0])
