"""Turns the flags of GCC, Clang, MSVC or nvcc into the few that change what code means.

This is an allow-list: a flag that loads a plugin, writes a file or is unknown never reaches Clang.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from docgen.model.symbols import Language

PATH_FLAGS = {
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
MSVC_FLAGS = {"external:I": "-isystem", "imsvc": "-isystem", "std:": "-std=", "FI": "-include"} | {
    letter: f"-{letter}" for letter in "IDU"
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
    r"|-m(no-)?(32|64|mmx|s?sse[\w.]*|avx[\w.]*|amx-\w+|fma4?|f16c|bmi2?|popcnt|lzcnt|aes|vaes|sha|pclmul|crc32|gfni)"
    r"|-O[0-3sz]|-pthread|-ansi|-undef"
)
STANDARD = re.compile(r"(c|gnu)(89|90|99|11|17|18|2x|23|2y)|(c|gnu)\+\+(98|03|0x|11|1y|14|1z|17|2a|20|2b|23|2c|26)")
STANDARD_ALIASES = {"c++latest": "c++23", "c++23preview": "c++23", "clatest": "c23"}
LANGUAGES = {"c": Language.C, "c++": Language.CPP, "cu": Language.CUDA, "cuda": Language.CUDA, "cl": Language.OPENCL}


def safe_flags(words: Iterable[str], directory: Path) -> tuple[str, ...]:
    """The flags that change meaning, each as one word, with paths made absolute from `directory`."""
    return tuple(flag for flag in read_flags(words, directory) if not flag.startswith("-x"))


def forced_language(flags: Iterable[str]) -> Language | None:
    """The language that the last `-x` among the results of `read_flags` names."""
    names = [flag[2:].removesuffix("-header") for flag in flags if flag.startswith("-x")]
    return LANGUAGES.get(names[-1]) if names else None


def read_flags(words: Iterable[str], directory: Path) -> Iterator[str]:
    """As `safe_flags`, and `-x` with its language too."""
    rest = (word for word in words if word not in ("-Xclang", "-Xpreprocessor"))
    for word in rest:
        if DROPPED_WITH_VALUE.fullmatch(word):
            next(rest, None)
        elif KEPT.fullmatch(word):
            yield word
        elif word.startswith("-Wp,"):
            yield from read_flags(word.split(",")[1:], directory)
        elif name := _leading(word, HOST_COMPILER_FLAGS):
            yield from read_flags(re.split("[, ]", _value(word, name, rest)), directory)
        elif name := _leading(word, PATH_FLAGS):
            if path := _value(word, name, rest).replace("\\", "/"):
                yield from _path_flag(PATH_FLAGS[name], path, directory)
        elif name := _leading(word, VALUE_FLAGS):
            yield from _value_flag(VALUE_FLAGS[name], _value(word, name, rest))


def from_msvc(words: Iterable[str]) -> Iterator[str]:
    """Restate `cl.exe`'s flags as GCC's. The others are left out."""
    rest = iter(words)
    yield "-fms-extensions"
    for word in rest:
        body = word[1:] if word.startswith(("/", "-")) else ""
        if body in ("TP", "TC"):
            yield "-xc++" if body == "TP" else "-xc"
        elif (name := _leading(body, MSVC_FLAGS)) and not body.startswith("Users/"):
            yield MSVC_FLAGS[name] + _value(body, name, rest)


def _leading(word: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if word.startswith(name)), None)


def _value(word: str, name: str, rest: Iterator[str]) -> str:
    return next(rest, "") if word == name else word[len(name) :].removeprefix("=")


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
