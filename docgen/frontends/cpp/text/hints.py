"""Signs in a file's code of its language, its standard, and the macros that it takes from elsewhere."""

import re
from enum import StrEnum

from docgen.frontends.cpp.libraries import KEYWORDS, MACROS, matches
from docgen.frontends.cpp.text.brackets import group_end, skip_space, skip_space_back
from docgen.frontends.cpp.text.source import SourceText, decode


class MacroRole(StrEnum):
    """What an upper-case name must stand for, going by where it is written."""

    DECORATION = "decoration"
    """`API void f();`, `class API X`, `void f() OVERRIDE;`"""
    CALL_DECORATION = "call decoration"
    """`int count GUARDED_BY(lock);`"""
    TYPE_WRAPPER = "type wrapper"
    """`API(int) f();`"""
    CLASS_KEY = "class key"
    """`ALIGNED_STRUCT(4) Name { ... };`"""
    BODY = "body"
    """`TEST(a, b) { ... }`"""
    BLOCK = "block"
    """`TEST_SUITE("a") { declarations }`, or `SECTION("a") { statements }`"""
    STATEMENT = "statement"
    """`BENCHMARK(f)->Arg(8);` outside a function"""


# Each sign is a pattern, and the words of which one must occur for the pattern to be worth a search.
_CPP_20_LIBRARY, _CPP_23_LIBRARY = (" ".join(KEYWORDS.std_names[each]).encode() for each in ("c++20", "c++23"))
_SIGNS = {
    "c++": (
        rb"::|\b(?:namespace\s+\w*\s*\{|template\s*<|class\s+\w+\s*[:{;]|public\s*:|using\s+\w|virtual\s+[\w~])"
        rb"|\)\s*const\s*[;{]|\w&\s+\w+\s*[,)]",
        b"",
    ),
    "c": (rb"\btypedef\s+struct\b|\b(?:restrict|_Bool|malloc)\b", b"typedef restrict _Bool malloc"),
    **{
        sign: ("|".join(rf"\b{word}\b" for word in words).encode(), " ".join(words).encode())
        for sign, words in KEYWORDS.signs.items()
    },
    "c++20": (
        rb"\bconcept\s+\w+\s*=|[>)]\s*requires\b|\b(?:co_await|co_return|co_yield|consteval|constinit|char8_t)\b"
        rb"|\bstd::(?:" + _CPP_20_LIBRARY.replace(b" ", b"|") + rb")\b",
        b"concept requires co_await co_return co_yield consteval constinit char8_t " + _CPP_20_LIBRARY,
    ),
    "c++23": (
        rb"\bif\s+consteval\b|\(\s*this\s+\w|\bstd::(?:" + _CPP_23_LIBRARY.replace(b" ", b"|") + rb")\b",
        b"consteval self " + _CPP_23_LIBRARY,
    ),
    "c23": (rb"\b(?:nullptr|constexpr|typeof_unqual)\b", b"nullptr constexpr typeof_unqual"),
}
_SEPARATORS = bytes(byte if chr(byte).isalnum() or byte == ord("_") else ord(" ") for byte in range(256))
_INTRINSIC = re.compile(rb"s?v[a-z0-9_]+_(?:[sufpb]|bf)(?:8|16|32|64)(?:_[xzm]|_x[234])?")
_UPPER_NAME = re.compile(rb"_*[A-Z][A-Z0-9_]{2,}")
_MARK = re.compile(rb"[{}]|\b_*[A-Z][A-Z0-9_]{2,}\b")
_TYPE_START = re.compile(
    rb"(?:void|int|char|bool|long|short|float|double|unsigned|signed|class|struct|enum|union|static|inline|virtual"
    rb"|extern|explicit|constexpr|auto|template|typedef|using|namespace|friend|public|private|protected)\b"
    rb"|(?:const\s+)?(?!const\b|operator\b)[A-Za-z_][\w:]*(?:<[^;(){}]*>)?[\s*&]+(?!const\b|_*[A-Z][A-Z0-9_]+\b)[A-Za-z_]"
)
_CLASS_NAME = re.compile(rb"(?!final\b)[A-Za-z_][\w:]*\s*(?:final\s*)?(?:\{|:(?!:))")
_NAME_AND_PARAMETERS = re.compile(rb"[A-Za-z_][\w:]*\s*\(")
_EXPORT_NAME = re.compile(rb"(?:API|EXPORTS?|IMPORT|PUBLIC|INLINE|CALL|DECL|APIENTRY|DEPRECATED|NODISCARD|UNUSED)$")
_OPENS_DECLARATIONS = re.compile(rb'\b(?:namespace|extern\s*" *"|class|struct|union)[^;(){}=]*$')
_AFTER_PARAMETERS = re.compile(rb"(?:\)|\)\s*(?:const|noexcept|override))$")
_BEFORE_NAME = re.compile(rb"(?:\b(?:void|int|char|long|float|double|bool|\w+_t)|\*)$")
_AFTER_CLASS_NAME = re.compile(rb"\b(?:class|struct|enum)\s+\w*[a-z]\w*$")
_AFTER_FIELD = re.compile(rb"[\w>*&]\s+[*&]*[a-z_]\w*$")
# Each starts with a literal, which `re` finds much faster than one of several.
_UPPER_TYPES = [
    re.compile(pattern.replace(b"NAME", rb"([A-Z][A-Z0-9_]{2,})\s*"))
    for pattern in (
        rb"typedef\b[^;{}()]{0,200}?\bNAME[;,\[]",
        rb"\}\s*NAME[;,]",
        rb"\*\s*NAME\)\s*\(",
        *(word + rb"\s+NAME[={:;]" for word in (b"using", b"struct", b"class", b"union", b"enum")),
    )
]


def words_in(source: SourceText) -> set[bytes]:
    """Every identifier and number in the code."""
    return set(source.code.translate(_SEPARATORS).split())


def signs_in(source: SourceText, words: set[bytes]) -> list[str]:
    """The languages and standards whose features the code uses."""
    likely = (sign for sign, (_, needed) in _SIGNS.items() if not needed or not words.isdisjoint(needed.split()))
    signs = [sign for sign in likely if re.search(_SIGNS[sign][0], source.statements)]
    return [*signs, "c++20"] if b"<=>" in source.statements or b"using enum " in source.statements else signs


def intrinsics_in(words: set[bytes]) -> list[str]:
    """The names that are shaped like Arm's vector intrinsics."""
    return sorted(decode(word) for word in words if word[0] in b"sv" and _INTRINSIC.fullmatch(word))


def upper_case_names(words: set[bytes]) -> list[str]:
    """Those that could be given a `MacroRole`."""
    return sorted(decode(word) for word in words if word.isupper() and _UPPER_NAME.fullmatch(word))


def is_export_name(name: str) -> bool:
    """Whether the name is of the kind that a build system defines for linkage."""
    return bool(_EXPORT_NAME.search(name.encode()))


def upper_case_types(source: SourceText) -> list[str]:
    """The types that the file declares under names that look like macros'."""
    names = {decode(name) for pattern in _UPPER_TYPES for name in pattern.findall(source.statements)}
    return sorted(name for name in names if not is_export_name(name))


def macro_roles(source: SourceText, words: set[bytes]) -> dict[str, MacroRole]:
    """The upper-case names outside function bodies that only a macro could be."""
    if not any(_UPPER_NAME.fullmatch(word) for word in words):
        return {}
    code, roles, at = source.statements, dict[str, MacroRole](), 0
    in_class: list[bool] = []
    while match := _MARK.search(code, at):
        at = match.end()
        before = code[max(match.start() - 300, 0) : skip_space_back(code, match.start())]
        if match[0] == b"}":
            del in_class[-1:]
        elif match[0] != b"{":
            if role := _role(code, match, before[-80:], any(in_class)):
                roles.setdefault(decode(match[0]), role)
                at = _read_body(code, at, role, roles)
        elif opener := _OPENS_DECLARATIONS.search(before):
            in_class.append(not opener[0].startswith((b"namespace", b"extern")))
        else:
            at = group_end(code, match.start())
    return roles


def _role(code: bytes, name: re.Match[bytes], before: bytes, in_class: bool) -> MacroRole | None:
    after = skip_space(code, name.end())
    has_arguments = code.startswith(b"(", after)
    rest = skip_space(code, group_end(code, after)) if has_arguments else after
    following = code[rest : rest + 1]
    decoration = MacroRole.CALL_DECORATION if has_arguments else MacroRole.DECORATION
    if before.endswith((b"class", b"struct", b"union")):
        return decoration if _CLASS_NAME.match(code, rest) else None
    if not has_arguments and b"_" in name[0] and following in (b":", b"{") and _AFTER_CLASS_NAME.search(before):
        return decoration
    own_line = code[max(name.start() - 200, 0) : name.start()].rstrip(b" \t").endswith(b"\n")
    starts = not before or before.endswith((b";", b"{", b"}", b":")) or (own_line and before.endswith(b")"))
    if has_arguments and starts and b"_" in name[0] and in_class and following in (b";", b"}"):
        return decoration
    if has_arguments and starts and name[0].endswith((b"STRUCT", b"CLASS")) and following.isalpha():
        return MacroRole.CLASS_KEY
    if has_arguments and starts and not in_class:
        if following == b"{":
            return MacroRole.BLOCK if matches(decode(name[0]), MACROS.suites) else MacroRole.BODY
        if following in (b";", b"-", b"."):
            return MacroRole.STATEMENT
    if starts or before.endswith((b"static", b"inline", b"extern", b'"', b">")):
        if _TYPE_START.match(code, rest) or (own_line and starts and _stands_alone(code, name, rest, has_arguments)):
            return decoration
        if has_arguments and _NAME_AND_PARAMETERS.match(code, rest):
            return MacroRole.TYPE_WRAPPER
        return None
    if following in (b";", b"{", b"=") and (_AFTER_PARAMETERS.search(before) or _AFTER_FIELD.search(before)):
        is_name = not before.endswith(b")") and not has_arguments
        return None if is_name or b"_" not in name[0] else decoration
    calls = not has_arguments and _NAME_AND_PARAMETERS.match(code, rest)
    return decoration if calls and (_BEFORE_NAME.search(before) or _EXPORT_NAME.search(name[0])) else None


def _stands_alone(code: bytes, name: re.Match[bytes], rest: int, has_arguments: bool) -> bool:
    """As `Q_OBJECT` or `NAMESPACE_BEGIN(x)` do, rather than a return type on a line of its own."""
    gap = code[skip_space_back(code, rest) : rest]
    if rest == len(code) or gap.count(b"\n") > 1 or code.startswith(b"}", rest):
        return True
    return has_arguments and b"\n" in gap and bool(_UPPER_NAME.match(code, rest))


_NESTED_BLOCK = re.compile(rb"[;{}]\s*([A-Z][A-Z0-9_]{2,})\s*\(\s*\"[^\n{};]*\)\s*(?=\{)")


def _read_body(code: bytes, at: int, role: MacroRole, roles: dict[str, MacroRole]) -> int:
    """Where to go on after a macro's name. A test's body may hold blocks of the same framework."""
    if role not in (MacroRole.BODY, MacroRole.BLOCK):
        return at
    opener = skip_space(code, group_end(code, skip_space(code, at)))
    if role is MacroRole.BLOCK:
        return opener + 1
    end = group_end(code, opener)
    for match in _NESTED_BLOCK.finditer(code, opener, end):
        roles.setdefault(decode(match[1]), MacroRole.CALL_DECORATION)
    return end
