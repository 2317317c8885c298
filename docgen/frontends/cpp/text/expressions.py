"""Reading around a name in code that Clang did not resolve: its qualifier, its receiver, its arguments."""

import re
from typing import NamedTuple

from docgen.frontends.cpp.text.brackets import (
    angle_end,
    group_end,
    group_start,
    skip_space,
    skip_space_back,
    split_list,
    word_start,
)
from docgen.frontends.cpp.text.source import IDENTIFIER, fold
from docgen.frontends.cpp.text.types import TEMPLATES

KEYWORDS = frozenset(
    b"""alignas alignof and asm auto bool break case catch char char8_t char16_t char32_t class co_await co_return
    co_yield concept const consteval constexpr constinit const_cast continue decltype default delete do double
    dynamic_cast else enum explicit extern false final float for friend goto if inline int long mutable namespace new
    noexcept not nullptr operator or override private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this thread_local throw true
    try typedef typeid typename union unsigned using virtual void volatile wchar_t while""".split()
)
_GIVE_THEIR_ARGUMENT = (b"cast", b"Cast", *(name.encode() for name in TEMPLATES.factories))
BRACE = re.compile(rb"[{}]")
_NOT_TYPES = frozenset(
    b"return else new delete throw case goto co_return co_await co_yield sizeof operator using namespace do".split()
)
_TYPE = (
    rb"(?:::)?" + IDENTIFIER + rb"(?:\s*<[^;{}()]{0,200}>)?(?:\s*::\s*" + IDENTIFIER + rb"(?:\s*<[^;{}()]{0,200}>)?)*+"
)
_DECLARATION = re.compile(
    rb"(?:\A|[;{}(,]|(?<!:):(?!:))\s*+(?:(?:const|static|constexpr|volatile|struct|typename|unsigned|long|__\w+)\s+)*"
    rb"(" + _TYPE + rb")(?:\s+const\b)?(\s*+[*&][*&\s]*+(?:(?:const|restrict|__restrict\w*)\s+)?|\s++)"
    rb"(" + IDENTIFIER + rb")\s*(?=[=;,(){\[]|:(?!:))"
)
_BINDINGS = re.compile(rb"\bauto\s*&*\s*\[([^\]]*)\]|\[[^\[\];]{0,200}?\b(\w+)\s*=[^=]")
_LITERALS = (
    (re.compile(rb'[uUL8]*"\s*"(?:\s*"\s*")*'), "const char*"),
    (re.compile(rb"-?(?:\d+\.\d*|\.\d+|\d+e-?\d+)(?:e-?\d+)?[fF]"), "float"),
    (re.compile(rb"-?(?:\d+\.\d*|\.\d+|\d+e-?\d+)(?:e-?\d+)?"), "double"),
    (re.compile(rb"-?\d+"), "int"),
    (re.compile(rb"true|false"), "bool"),
    (re.compile(rb"'\s+'"), "char"),
)


class Local(NamedTuple):
    """A name that a function declares."""

    offset: int
    type: str
    value_end: int = 0
    """For `auto`, where the initialiser ends."""
    is_element: bool = False
    """The variable of a range-for."""


class Receiver(NamedTuple):
    """The name that ends the expression before a `.` or `->`."""

    start: int
    end: int
    called: bool
    indexed: bool
    cast_to: str


def locals_in(code: bytes, start: int, end: int) -> dict[bytes, list[Local]]:
    """The declarations that the text shows, by name."""
    found: dict[bytes, list[Local]] = {}
    text = code[start:end]
    for match in _DECLARATION.finditer(text):
        kind, name, after = match[1], match[3], start + match.end()
        # `f(a * b)` and `(a && b)` look like declarations, but an operator is spaced the same on both sides.
        is_even = match[2].strip() and match[2][:1].isspace() == match[2][-1:].isspace()
        is_value = (kind.islower() or kind.isupper()) and kind not in KEYWORDS and not kind.endswith(b"_t")
        if kind in _NOT_TYPES or name in KEYWORDS or (match[0][:1] in b"(," and is_even and is_value):
            continue
        local = Local(start + match.start(3), fold(kind + match[2]))
        if kind == b"auto" and code[after] in b"=:":
            is_element = code[after] == ord(":")
            stop = _closer(code, after, end) if is_element else code.find(b";", after, end)
            local = local._replace(value_end=max(stop, 0), is_element=is_element)
        found.setdefault(name, []).append(local)
    for match in _BINDINGS.finditer(text):
        for name in re.findall(IDENTIFIER, match[1] or match[2] or b""):
            found.setdefault(name, []).append(Local(start + match.start(), ""))
    return found


def _closer(code: bytes, at: int, end: int) -> int:
    while match := re.compile(rb"[()]").search(code, at, end):
        if match[0] == b")":
            return match.start()
        at = group_end(code, match.start())
    return 0


def qualifier_start(code: bytes, name: int) -> int:
    """Where the `a::b<c>::` before a name starts."""
    start = name
    while code.endswith(b"::", 0, end := skip_space_back(code, start)):
        start, end = end - 2, skip_space_back(code, end - 2)
        if code.endswith(b">", 0, end) and not code.endswith(b"->", 0, end) and end == start:
            end = group_start(code, end) or end
        word = word_start(code, end)
        if word == end or code[word:end] in KEYWORDS:
            break
        start = word
    return start


def member_access(code: bytes, name: int) -> tuple[int, bool] | None:
    """The offset of the `.` or `->` before a name, and whether it is the arrow."""
    end = skip_space_back(code, name)
    if code.endswith(b"template", 0, end):
        end = skip_space_back(code, end - len(b"template"))
    if code.endswith(b"->", 0, end):
        return end - 2, True
    return (end - 1, False) if code.endswith(b".", 0, end) and not code.endswith(b"..", 0, end) else None


def receiver_before(code: bytes, at: int) -> Receiver | None:
    """None if the expression is more than a chain of names, calls and subscripts."""
    called = indexed = False
    cast_to = ""
    end = skip_space_back(code, at)
    while end and code[end - 1] in b")]>}":
        opener = group_start(code, end)
        if opener is None:
            return None
        before = skip_space_back(code, opener)
        if code[opener] == ord("(") and not _ends_operand(code, before):
            inner = code[opener + 1 : end - 1].strip()
            if not re.fullmatch(rb"\*?\s*[\w.>()\[\]<:&* -]+", inner) or b" - " in inner or b" * " in inner:
                return None
            indexed, end = indexed or inner.startswith(b"*"), skip_space_back(code, end - 1)
            continue
        called, indexed = called or code[opener] in b"({", indexed or code[opener] == ord("[")
        if code[opener] == ord("<") and code.endswith(_GIVE_THEIR_ARGUMENT, 0, before):
            cast_to = fold(code[opener + 1 : end - 1])
        end = before
    start = word_start(code, end)
    return Receiver(start, end, called, indexed, cast_to) if start < end else None


def _ends_operand(code: bytes, end: int) -> bool:
    word = code[word_start(code, end) : end]
    return word not in _NOT_TYPES if word else code[end - 1 : end] in (b")", b"]", b">")


def arguments_after(code: bytes, name_end: int) -> list[bytes] | None:
    """The text of each argument; None if the name is not called."""
    at = skip_space(code, name_end)
    if code.startswith(b"<", at) and not code.startswith(b"<<", at):
        at = skip_space(code, angle_end(code, at) or at)
    if code.startswith(b"<<<", at):
        at = skip_space(code, code.find(b">>>", at) + 3)
    if not code.startswith(b"(", at):
        return None
    return [code[start:end].strip() for start, end in split_list(code, at + 1, group_end(code, at) - 1)]


def literal_type(argument: bytes) -> str:
    """Empty if the argument is no literal."""
    return next((name for pattern, name in _LITERALS if pattern.fullmatch(argument)), "")
