"""What a file holds, by its extension."""

import re
from collections.abc import Mapping

from docgen.model.diagnostics import InputError
from docgen.model.symbols import Language

HEADER = "header"
"""A file whose includers decide its language."""
PROSE = "prose"

_EXTENSIONS: dict[str, str] = {
    Language.C: ".c",
    Language.CPP: ".cc .cpp .cxx .c++ .cp .hh .hpp .hxx .h++ .cppm .ixx .ccm .cxxm .c++m .ii .i++",
    Language.CUDA: ".cu .cuh",
    Language.HIP: ".hip",
    Language.METAL: ".metal",
    Language.OPENCL: ".cl",
    Language.PYTHON: ".py .pyi .pyw .pyx .pxd .pxi",
    HEADER: ".h .inl .ipp .tpp .tcc .txx .inc",
    PROSE: ".dox .md .markdown",
}
_TYPE_NAMES = {str(file_type): file_type for file_type in _EXTENSIONS} | {
    "c++": Language.CPP,
    "markdown": PROSE,
    "dox": PROSE,
}
_OTHER_EXTENSIONS = {
    "assembly": ".s .asm .ptx",
    "C#": ".cs",
    "Fortran": ".f .for .f77 .f90 .f95 .f03 .f08 .f18",
    "Go": ".go",
    "IDL": ".idl .ddl .odl .ice",
    "ISPC": ".ispc",
    "Java": ".java",
    "JavaScript or TypeScript": ".js .mjs .jsx .ts .tsx",
    "Julia": ".jl",
    "Kotlin": ".kt",
    "Lex or Yacc": ".l .y .yy",
    "Lua": ".lua",
    "Objective-C or MATLAB": ".m .mm",
    "PHP": ".php .php4 .php5 .phtml",
    "Rust": ".rs",
    "shader": ".glsl .hlsl .wgsl .vert .frag .comp .geom .slang",
    "Swift": ".swift",
    "Tcl": ".tcl",
    "Verilog or VHDL": ".v .sv .vhd .vhdl .ucf .qsf",
    "Zig": ".zig",
}
_OTHER_LANGUAGES = {suffix: name for name, suffixes in _OTHER_EXTENSIONS.items() for suffix in suffixes.split()}
_HEADER = re.compile(r"\.(h\w*|h\+\+|cuh|clh|in[lc]|[it]pp|[ti]xx|[ti]cc|def|tpl|impl)$", re.IGNORECASE)
_UNITS = (".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".cu", ".cl", ".hip", ".metal")


def is_header(path: str) -> bool:
    """Whether a C-family file is meant to be included."""
    return bool(_HEADER.search(path))


def is_unit(path: str) -> bool:
    """Whether it is meant to be compiled. A module's interface and a file without an extension are neither."""
    return path.lower().endswith(_UNITS)


def is_python_file(path: str) -> bool:
    """Cython's too."""
    return suffix_of(path).lower() in _EXTENSIONS[Language.PYTHON].split()


def suffix_of(path: str) -> str:
    """The extension with its dot; the dot alone for a name that has none."""
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return dot + suffix if dot else "."


def other_language(path: str) -> str | None:
    """The name of the file's language, if it is a known one that docgen does not read."""
    return _OTHER_LANGUAGES.get(suffix_of(path).lower())


class FileTypes:
    """The built-in extensions and those of the `extensions` setting, in any letter case."""

    def __init__(self, extensions: Mapping[str, str]) -> None:
        self._types = {suffix: file_type for file_type, suffixes in _EXTENSIONS.items() for suffix in suffixes.split()}
        for suffix, name in extensions.items():
            if name.lower() not in _TYPE_NAMES:
                raise InputError(f"`extensions` gives {suffix} the type {name}: use one of {', '.join(_TYPE_NAMES)}")
            self._types["." + suffix.lstrip("*.").lower()] = _TYPE_NAMES[name.lower()]

    def of(self, path: str) -> str | None:
        """A `Language`, `HEADER` or `PROSE`; None for any other file."""
        suffix = suffix_of(path)
        if suffix == ".C" and self._types[".c"] is Language.C:
            return Language.CPP  # As compilers take it.
        return self._types.get(suffix.lower())

    def suffixes(self) -> list[str]:
        """All that have a type."""
        return list(self._types)

    def are_alike(self, one: str, other: str) -> bool:
        """Whether both files hold native code, both Python, both prose, or neither any of these."""
        types = [self.of(one), self.of(other)]
        return types[0] == types[1] or {None, PROSE, Language.PYTHON}.isdisjoint(types)
