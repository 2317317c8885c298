"""Turns the flags of GCC and Clang into the few that change what code means.

This is an allow-list: a flag that loads a plugin, writes a file or is unknown never reaches Clang.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from docgen.model.symbols import Language

PATH_FLAGS = {
    "--include-directory-after": "-idirafter",
    "--include-directory": "-I",
    "--include-path": "-I",
    "--system-include": "-isystem",
    "--pre-include": "-include",
    "--sysroot": "--sysroot=",
    "--include": "-include",
    "-cxx-isystem": "-isystem",
    "-idirafter": "-idirafter",
    "-isysroot": "-isysroot",
    "-isystem": "-isystem",
    "-include": "-include",
    "--imacros": "-imacros",
    "-imacros": "-imacros",
    "-iquote": "-iquote",
    "-I": "-I",
}
VALUE_FLAGS = {
    "--define-macro": "-D",
    "--undefine-macro": "-U",
    "--target": "--target=",
    "-target": "--target=",
    "--std": "-std=",
    "-std": "-std=",
    "-D": "-D",
    "-U": "-U",
    "-x": "-x",
}
DROPPED_WITH_VALUE = re.compile(
    r"-(o|M[FTQJ]|mllvm|include-pch|load|plugin\S*|add-plugin|ccbin|gencode|arch|L|l|-param|-config|-compiler-bindir"
    r"|X(assembler|linker|ptxas|cudafe|fatbin|nvlink|arch\S*))"
)
HOST_COMPILER_FLAGS = ("-Xcompiler", "--compiler-options")
KEPT = re.compile(
    r"-f(no-)?(exceptions|cxx-exceptions|rtti|signed-char|unsigned-char|char8_t|short-enums|short-wchar|blocks|declspec"
    r"|ms-extensions|ms-compatibility|delayed-template-parsing|operator-names|gnu-keywords|gnu89-inline|freestanding"
    r"|fast-math|sized-deallocation|aligned-new|aligned-allocation|lax-vector-conversions|dollars-in-identifiers)"
    r"|-f(template|constexpr|bracket)-depth=\d+"
    r"|-m(no-)?(32|64|mmx|s?sse[\w.]*|avx[\w.-]*|amx-\w+|fma4?|f16c|bmi2?|popcnt|lzcnt|aes|vaes|sha|pclmul|crc32|gfni"
    r"|adx|cx16|movbe|rdrnd|rdseed|vpclmulqdq|xop|xsave\w*|thumb|altivec|vsx|simd128)"
    r"|-m(arch|cpu|fpu|float-abi|abi)=[\w.+-]+"
    r"|-O([0-3szg]|fast)?|-pthread|-ansi|-undef"
)
RESTATED = {
    # With the flag itself Clang moves the body of each directive out of its function.
    "-fopenmp": "-D_OPENMP=201511",
    "-qopenmp": "-D_OPENMP=201511",
    "-fno-openmp": "-U_OPENMP",
}
NEED_CPP20 = ("-fcoroutines", "-fcoroutines-ts", "-fconcepts", "-fconcepts-ts")
"""With these GCC takes features of C++20 in an older standard, which Clang does not."""
STANDARD = re.compile(r"(c|gnu)(89|90|99|11|17|18|2x|23|2y)|(c|gnu)\+\+(98|03|0x|11|1y|14|1z|17|2a|20|2b|23|2c|26)")
STANDARD_ALIASES = {
    **{"c++latest": "c++23", "c++23preview": "c++23", "clatest": "c23", "iso9899:199409": "c90"},
    **{f"{kind}{draft}": f"{kind}{year}" for kind in ("c", "gnu") for draft, year in (("9x", 99), ("1x", 11))},
    **{f"iso9899:{year}": f"c{str(year)[2:]}" for year in (1990, 1999, 2011, 2017, 2018)},
    **{"iso9899:199x": "c99", "iso9899:2024": "c23"},
}
_BEFORE_CPP20 = re.compile(r"^(-std=\w+\+\+)(98|0\w|1\w)$")
_IN_SYSROOT = re.compile(r"^(=|\$SYSROOT)")
LANGUAGES = {
    "c": Language.C,
    "c++": Language.CPP,
    "cu": Language.CUDA,
    "cuda": Language.CUDA,
    "hip": Language.HIP,
    "cl": Language.OPENCL,
}


def safe_flags(words: Iterable[str], directory: Path) -> tuple[str, ...]:
    """The flags that change meaning, each as one word, with paths made absolute from `directory`."""
    return tuple(flag for flag in read_flags(words, directory) if not flag.startswith("-x"))


def forced_language(flags: Iterable[str]) -> Language | None:
    """The language that the last `-x` among the results of `read_flags` names."""
    names = [flag[2:].removesuffix("-header") for flag in flags if flag.startswith("-x")]
    return LANGUAGES.get(names[-1]) if names else None


def read_flags(words: Iterable[str], directory: Path) -> list[str]:
    """As `safe_flags`, and `-x` with its language too."""
    pairs = list(_pairs(words))
    sysroots = [value for flag, value in pairs if flag in ("--sysroot=", "-isysroot")]
    flags: list[str] = []
    for flag, value in pairs:
        if (flag, value) == ("-I", "-"):  # The folders before it are for `#include "..."` alone.
            flags = [re.sub("^-I", "-iquote", each) for each in flags]
        elif flag in PATH_FLAGS.values():
            path = _IN_SYSROOT.sub(lambda _: "".join(sysroots[-1:]), value).replace("\\", "/")
            flags += _path_flag(flag, path, directory) if path else ()
        elif flag in VALUE_FLAGS.values():
            flags += _value_flag(flag, value)
        elif flag not in NEED_CPP20:
            flags.append(flag)
    if any(flag in NEED_CPP20 for flag, _ in pairs):
        return ["-std=gnu++20", *(_BEFORE_CPP20.sub(r"\g<1>20", flag) for flag in flags)]
    return flags


def _pairs(words: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each allowed flag in Clang's spelling, with its value if it takes one."""
    rest = (word for word in words if word not in ("-Xclang", "-Xpreprocessor"))
    for word in rest:
        if DROPPED_WITH_VALUE.fullmatch(word):
            next(rest, None)
        elif KEPT.fullmatch(word) or word in NEED_CPP20:
            yield word, ""
        elif restated := RESTATED.get(word.partition("=")[0]):
            yield restated, ""
        elif word.startswith("-Wp,"):
            yield from _pairs(word.split(",")[1:])
        elif name := _leading(word, HOST_COMPILER_FLAGS):
            yield from _pairs(re.split("[, ]", _value(word, name, rest).removeprefix("=")))
        elif name := _leading(word, PATH_FLAGS):
            yield PATH_FLAGS[name], _value(word, name, rest)
        elif name := _leading(word, VALUE_FLAGS):
            yield VALUE_FLAGS[name], _value(word, name, rest).removeprefix("=")


def _leading(word: str, names: Iterable[str]) -> str | None:
    """A flag with two dashes ends at its `=`; the value of another may follow it at once."""
    return next((name for name in names if word.startswith(name) and not _goes_on(word, name)), None)


def _goes_on(word: str, name: str) -> bool:
    return name.startswith("--") and word.partition("=")[0] != name


def _value(word: str, name: str, rest: Iterator[str]) -> str:
    return next(rest, "") if word == name else word[len(name) + name.startswith("--") :]


def _path_flag(flag: str, path: str, directory: Path) -> Iterator[str]:
    absolute = os.path.normpath(directory / path)
    if flag not in ("-include", "-imacros") or Path(absolute).is_file():
        yield flag + absolute
    elif not path.startswith(("/", "-")):
        yield flag + path  # It lies on the include path, if anywhere.


def _value_flag(flag: str, value: str) -> Iterator[str]:
    if flag == "-std=":
        value = STANDARD_ALIASES.get(value, value)
        if STANDARD.fullmatch(value):
            yield flag + value
    elif value:
        yield flag + value
