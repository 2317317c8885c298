"""The terms of a declaration: a qualified name or a bracketed group counts as one."""

import re
from enum import Enum, auto

from msgspec import Struct

from docgen.frontends.cpp.text.brackets import angle_end, group_end, skip_space
from docgen.frontends.cpp.text.source import IDENTIFIER


class TermKind(Enum):
    NAME = auto()
    TYPE = auto()
    """A built-in type, or `decltype(x)`."""
    MODIFIER = auto()
    """A word that goes with a type and is none: `const`, `struct`, `typename`."""
    SPECIFIER = auto()
    KEYWORD = auto()
    ATTRIBUTE = auto()
    GROUP = auto()
    """In round or square brackets."""
    SIGN = auto()
    END = auto()


class Term(Struct, gc=False):
    kind: TermKind
    start: int
    end: int
    text: bytes
    """A word, a sign, the bracket that opens a group, or the last part of a name without its template arguments."""
    text_start: int


NAME, TYPE, MODIFIER, SPECIFIER, KEYWORD, ATTRIBUTE, GROUP, SIGN, END = TermKind
TAGS = (b"struct", b"class", b"union", b"enum")

_WORDS = {
    word: kind
    for kind, words in {
        TYPE: b"""void bool char char8_t char16_t char32_t wchar_t short int long signed unsigned float double auto
            _Bool _Complex __int64 __int128 decltype typeof __typeof__ _BitInt _Atomic""",
        MODIFIER: b"const volatile restrict __restrict __restrict__ typename struct class union enum",
        SPECIFIER: b"""static inline virtual explicit constexpr consteval constinit extern mutable friend thread_local
            register export this _Thread_local _Noreturn __inline __inline__ __forceinline""",
        KEYWORD: b"typedef using namespace concept template requires noexcept throw try return static_assert",
        ATTRIBUTE: b"alignas _Alignas __attribute__ __attribute __declspec asm __asm __asm__ _Pragma",
    }.items()
    for word in words.split()
}
_TAKE_ARGUMENTS = frozenset(b"decltype typeof __typeof__ _BitInt _Atomic explicit noexcept throw".split())
_TERM = re.compile(rb"[\s\\]*+(?:(" + IDENTIFIER + rb")(\s*+(?:<|::))?|(::|->|&&|\|\||\.\.\.|\[\s*\[|\d\w*|\S))")
_PART = re.compile(rb"\s*+(?:::)?\s*+(?:template\s+)?((?:~\s*)?" + IDENTIFIER + rb")")
_OPERATOR = re.compile(
    rb"""\s*(?:\(\s*\)|\[\s*\]|(?:new|delete)\b(?:\s*\[\s*\])?|co_await|""\s*\w+
    |<=>|<<=?|>>=?|->\*?|&&|\|\||\+\+|--|[-+*/%^&|!=<>]=?|[~,])(?=\s*(?:[(<);,A-Z_]|\[\[|\Z))""",
    re.VERBOSE,
)
_LINKAGE = re.compile(rb'\s*" *"')
_MACRO_NAME = re.compile(rb"__\w+|_*[A-Z][A-Z0-9_]+")


def term_at(code: bytes, at: int, end: int) -> Term:
    """The first term from `at`."""
    match = _TERM.match(code, at, end)
    if match is None:
        return Term(END, end, end, b"", end)
    if word := match[1]:
        start, stop = match.span(1)
        if kind := _WORDS.get(word):
            return _word(code, Term(kind, start, stop, word, start), end)
        return (
            _name(code, start, start, end) if match[2] or word == b"operator" else Term(NAME, start, stop, word, start)
        )
    sign, (start, stop) = match[3], match.span(3)
    if sign[0] in b"([":
        return Term(GROUP if len(sign) == 1 else ATTRIBUTE, start, min(group_end(code, start), end), sign, start)
    return _name(code, start, start, end) if sign in (b"::", b"~") else Term(SIGN, start, stop, sign, start)


def looks_like_macro(code: bytes, term: Term) -> bool:
    """By the convention of upper case, or of the compiler's two underscores."""
    return term.start == term.text_start and bool(_MACRO_NAME.fullmatch(term.text)) and code[term.end - 1] != ord(">")


def _word(code: bytes, term: Term, end: int) -> Term:
    if term.kind is ATTRIBUTE or term.text in _TAKE_ARGUMENTS:
        if code.startswith(b"(", opener := skip_space(code, term.end)):
            term.end = min(group_end(code, opener), end)
            if term.kind is TYPE and code.startswith(b"::", term.end):
                return _name(code, term.start, term.end, end)
    elif term.text == b"extern" and (language := _LINKAGE.match(code, term.end, end)):
        term.end = language.end()
    return term


def _name(code: bytes, start: int, at: int, end: int) -> Term:
    while part := _PART.match(code, at, end):
        stop = _operator_end(code, part.end(), end) if part[1] == b"operator" else part.end()
        term = Term(NAME, start, stop, code[part.start(1) : stop], part.start(1))
        if code.startswith(b"<", at := skip_space(code, stop), end) and (closer := angle_end(code, at)):
            term.end, at = min(closer, end), skip_space(code, closer)
        # In `API ::ns::Type`, the macro is no scope.
        is_apart = at > term.end and not code[at + 2 : at + 3].isspace() and looks_like_macro(code, term)
        if is_apart or not code.startswith(b"::", at, end):
            return term
    stop = skip_space(code, at + 2) + 1  # A pointer to a member, or else broken text.
    return Term(SIGN, start, stop, b"*", start) if code[stop - 1 : stop] == b"*" else Term(SIGN, start, at + 1, b"", at)


def _operator_end(code: bytes, at: int, end: int) -> int:
    if symbol := _OPERATOR.match(code, at, end):
        return symbol.end()
    while not code.startswith(b"operator", skip_space(code, at)):
        term = term_at(code, at, end)
        if term.kind not in (NAME, TYPE, MODIFIER) and term.text not in (b"*", b"&", b"&&"):
            break
        at = term.end
    return at
