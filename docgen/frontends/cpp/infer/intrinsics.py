"""Stand-ins for Arm's vector headers, which no libclang wheel has. The names themselves say what they return."""

import re
from collections.abc import Iterable, Iterator

_WIDTHS = {"s": (8, 16, 32, 64), "u": (8, 16, 32, 64), "f": (16, 32, 64), "bf": (16,), "p": (8, 16, 64)}
_FAMILIES = {"s": "int", "u": "uint", "f": "float", "bf": "bfloat", "p": "poly"}
_NAME = re.compile(r"(s?v)([a-z0-9]+?)((?:_[a-z0-9]+?)*?)((?:_(?:bf|[sufpb])\d+)+)(_[xzm])?(?:_x([234]))?")
_COMPARES = re.compile(r"c(a?[gl][et]|eq)z?|tst")
_REDUCES = re.compile(r"(add|max|min)(nm)?v")
_LENGTHENS = re.compile(r"(q?d?(mul|ml[as])|add|sub|ab[ad]|mov|shl)l|(add|sub)w")
_NARROWS = re.compile(r"(q?mov|q?r?shr|r?(add|sub)h)(u?)n")
_KEEPS = re.compile(
    r"[qrhp]*(add|sub|max|min|sh[lr]|abs|neg|d?mulh?|dml[as]h)(nm)?|ml[as]|fm[as]|div|and|orr|eor|bic|orn|mvn|bsl|ext"
    r"|ab[ad]|rec[pe]+s?|r?sqrt[es]?|rnd[anmpxi]?|rev\d+|dup|mov|set|cl[sz]|cnt|r?sra|s[lr]i|(zip|uzp|trn)[12]|ld1"
    r"|create|reinterpret|q?tb[lx]\d|(us|su)?dot|(us)?mmla|cvt[anmp]?|copy"
)

_SCALARS = """#pragma once
#include <stdbool.h>
#include <stdint.h>
typedef _Float16 float16_t;
typedef __bf16 bfloat16_t;
typedef float float32_t;
typedef double float64_t;
typedef uint8_t poly8_t;
typedef uint16_t poly16_t;
typedef uint64_t poly64_t;
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
#define __DOCGEN_ANY ...
#else
#define __DOCGEN_ANY
#endif
"""


def arm_headers(names: Iterable[str]) -> dict[str, str]:
    """The text of each header. Of the functions it declares those `names` whose result is certain."""
    neon, sve = list(_neon_types()), list(_sve_types())
    for name in sorted(names):
        if result := result_type(name):
            (sve if name.startswith("s") else neon).append(f"{result} {name}(__DOCGEN_ANY);")
    opening = '#pragma once\n#include "arm_fp16.h"\n'
    return {
        "arm_fp16.h": _SCALARS,
        "arm_bf16.h": opening,
        "arm_neon.h": opening + "\n".join(neon),
        "arm_sve.h": opening + "\n".join(sve),
        "arm_sme.h": '#include "arm_sve.h"\n',
    }


def _elements() -> Iterator[tuple[str, int]]:
    return ((_FAMILIES[family], width) for family, widths in _WIDTHS.items() for width in widths)


def _neon_types() -> Iterator[str]:
    for family, width in _elements():
        for bits in (64, 128):
            name, attribute = f"{family}{width}x{bits // width}", f"__attribute__((vector_size({bits // 8})))"
            yield f"typedef {family}{width}_t {name}_t {attribute};"
            yield from (f"typedef struct {{ {name}_t val[{count}]; }} {name}x{count}_t;" for count in (2, 3, 4))


def _sve_types() -> Iterator[str]:
    names = [f"{family}{width}{group}" for family, width in _elements() for group in ("", "x2", "x3", "x4")]
    yield from (f"typedef struct {{ char lanes; }} sv{name}_t;" for name in ("bool", "count", *names))
    yield from (f"uint64_t svcnt{unit}(void);" for unit in "bhwd")


def result_type(name: str) -> str | None:
    """None where the name does not tell."""
    if not (match := _NAME.fullmatch(name)):
        return None
    prefix, operation, modifiers, types, _, count = match.groups()
    family, digits = re.findall(r"([a-z]+)(\d+)", types)[0]
    width = int(digits)
    if prefix == "sv":
        return _sve_result(operation, family, width)
    if width not in _WIDTHS.get(family, ()):
        return None
    is_wide = operation.endswith("q") and operation != "ceq"
    return _neon_result(operation[:-1] if is_wide else operation, modifiers, (family, width), is_wide, count)


def _sve_result(operation: str, family: str, width: int) -> str | None:
    if operation.startswith(("st", "prf")):
        return "void"
    if family == "b":
        return "svbool_t" if operation in ("ptrue", "whilelt", "whilele") else None
    if operation.startswith("cmp"):
        return "svbool_t"
    keeps = _KEEPS.fullmatch(operation) or operation in ("sel", "lsl", "lsr", "asr", "index")
    return f"sv{_FAMILIES[family]}{width}_t" if keeps and width in _WIDTHS[family] else None


def _neon_result(
    operation: str, modifiers: str, element: tuple[str, int], is_wide: bool, count: str | None
) -> str | None:
    family, width = element
    if operation.startswith("st"):
        return "void"
    if _REDUCES.fullmatch(operation) or (operation == "get" and "lane" in modifiers):
        return f"{_FAMILIES[family]}{width}_t"
    if _COMPARES.fullmatch(operation):
        family = "u"
    elif operation in ("paddl", "padal"):
        width *= 2
    elif _LENGTHENS.fullmatch(operation):
        width, is_wide = width * 2, True
    elif narrows := _NARROWS.fullmatch(operation):
        family, width, is_wide = "u" if narrows[3] else family, width // 2, "high" in modifiers
    elif operation == "combine":
        is_wide = True
    elif operation in ("zip", "uzp", "trn", "ld2", "ld3", "ld4"):
        count = operation[2] if operation.startswith("ld") else "2"
    elif (operation == "cvt" and not is_wide and family in ("f", "bf")) or (
        operation != "get" and not _KEEPS.fullmatch(operation)
    ):
        return None
    if width not in _WIDTHS[family]:
        return None
    lanes, group = (128 if is_wide else 64) // width, f"x{count}" if count else ""
    return f"{_FAMILIES[family]}{width}x{lanes}{group}_t"
