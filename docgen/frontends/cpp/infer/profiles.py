"""The language and the flags of each file."""

import posixpath
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from docgen.frontends.cpp.infer.search import SearchPath
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.text.conditions import ANY_VALUE, Assignment
from docgen.model.symbols import CPP_LANGUAGES, Language
from docgen.project.file_types import is_header

_SIGNED = {"metal": Language.METAL, "opencl": Language.OPENCL, "cuda": Language.CUDA, "c++": Language.CPP}
_CUDA_FLAGS = ("-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent")
_LANGUAGE_FLAGS = {
    Language.C: ("-xc",),
    Language.CPP: ("-xc++",),
    Language.CUDA: _CUDA_FLAGS,
    Language.HIP: _CUDA_FLAGS,
    Language.METAL: ("-xc++",),
    Language.OPENCL: ("-xcl", "-cl-std=CL2.0"),
}
_TOLERANT = (
    *("-Wno-everything", "-ferror-limit=0", "-fno-spell-checking", "-fdeclspec", "-fbracket-depth=512"),
    *("-Xclang", "-fnative-half-arguments-and-returns"),
)


class Profile(NamedTuple):
    """Units of one profile can share precompiled headers."""

    language: Language
    flags: tuple[str, ...]
    """From the compile database and the settings, but for the search path."""
    search: SearchPath

    def defines(self) -> Assignment:
        """What the flags define."""
        values: Assignment = {}
        for flag in self.flags:
            name, equals, value = flag[2:].partition("=")
            if flag.startswith("-D"):
                values[name] = int(value) if value.isdecimal() else ANY_VALUE if equals else 1
            elif flag.startswith("-U"):
                values[name] = None
        return values

    def arguments(self) -> list[str]:
        return [*_LANGUAGE_FLAGS[self.language], *_TOLERANT, *self.flags]


def standard_flags(sources: Sources) -> dict[Language, str]:
    """The oldest of the recent standards that has every feature in use."""
    signs = {sign for path in sources.documented for sign in sources.scans[path].signs}
    c_units = (path for path, file in sources.documented.items() if file.language is Language.C)
    uses_c23 = any("c23" in sources.scans[path].signs for path in c_units)
    cpp = f"-std=gnu++{23 if 'c++23' in signs else 20 if 'c++20' in signs else 17}"
    return {
        Language.C: "-std=gnu2x" if uses_c23 else "-std=gnu17",
        **dict.fromkeys((*CPP_LANGUAGES, Language.METAL), cpp),
    }


def own_flags(flags: Iterable[str], language: Language, standards: dict[Language, str]) -> tuple[str, ...]:
    """`flags` without the search path, and with one standard that suits the language."""
    kept = [flag for flag in flags if not flag.startswith(("-I", "-iquote", "-isystem", "-idirafter"))]
    suitable = [flag for flag in kept if flag.startswith("-std=") and ("++" in flag) == (language is not Language.C)]
    standard = [*suitable[-1:], standards[language]][:1] if language in standards else []
    return (*standard, *(flag for flag in kept if not flag.startswith("-std=")))


class HeaderLanguages:
    """The language of a header that is parsed on its own: by what it contains, or else by its neighbours."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._units: dict[str, Counter[Language]] = {}
        for path, file in sources.documented.items():
            language = file.language or self._signed(path)
            while language and path:
                path = posixpath.dirname(path)
                self._units.setdefault(path, Counter())[language] += 1

    def _signed(self, path: str) -> Language | None:
        signs = self._sources.scans[path].signs
        return next((language for sign, language in _SIGNED.items() if sign in signs), None)

    def of(self, path: str) -> Language:
        own = self._sources.documented[path].language
        signed = self._signed(path)
        if own and not (own is Language.CPP and signed is Language.CUDA and is_header(path)):
            return own
        if signed or not path.lower().endswith((".h", ".inc", ".def")):
            return signed or Language.CPP
        scan = self._sources.scans[path]
        if any("." not in line.name for line in scan.directives.includes):
            return Language.CPP
        while path not in self._units and path:
            path = posixpath.dirname(path)
        if path in self._units:
            return self._units[path].most_common(1)[0][0]
        return Language.C if "c" in scan.signs else Language.CPP
