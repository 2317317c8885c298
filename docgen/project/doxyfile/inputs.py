"""The keys that choose files: Doxygen's paths and wildcards as settings, and its languages as ours."""

import re
from collections.abc import Iterator
from pathlib import Path

from docgen.project.doxyfile.folders import DoxyfilePaths
from docgen.project.doxyfile.keys import Keys
from docgen.project.file_types import HEADER, FileTypes

# Doxygen has one parser for C and C++, so "C" says only that a file is one of the two.
_LANGUAGES = {"c": HEADER, "c++": "cpp", "python": "python", "markdown": "markdown", "md": "markdown"}
# Doxygen knows neither CUDA nor OpenCL, so projects map them to the nearest language that it has.
_BETTER_KNOWN = {".cu", ".cuh", ".cl"}
# Doxygen reads a file of any unknown extension as C, and projects keep their pages in these.
_ONLY_COMMENTS = {".doc", ".txt", ".dir", ".doxy", ".doxygen"}
_ALSO_HEADERS = {".def", ".tpl", ".impl", ".icc", ".ino", ".clh"}
_BUILT_IN = FileTypes({})


def exclusions(folders: DoxyfilePaths) -> tuple[str, ...]:
    """RECURSIVE and EXCLUDE as the `exclude` setting."""
    patterns = [] if folders.is_recursive else list(_without_subfolders(folders))
    paths = (path for path in folders.excluded if folders.is_recursive or not path.is_dir())
    patterns += [_anchored(folders, path) for path in paths if path.is_relative_to(folders.base)]
    return tuple(dict.fromkeys(pattern for pattern in patterns if pattern))


def exclude_patterns(keys: Keys, folders: DoxyfilePaths) -> tuple[str, ...]:
    """EXCLUDE_PATTERNS."""
    patterns = _wildcards(keys, "EXCLUDE_PATTERNS", folders.base)
    is_exact = keys.flag("CASE_SENSE_NAMES", True, also_yes=("SYSTEM",))
    return patterns if is_exact else tuple(map(_in_any_case, patterns))


def file_patterns(keys: Keys, folders: DoxyfilePaths) -> tuple[str, ...]:
    """FILE_PATTERNS. A `+=` with no `=` before it adds to the default, which is every type that docgen reads."""
    patterns, entries = _wildcards(keys, "FILE_PATTERNS", folders.base), keys.entries("FILE_PATTERNS")
    if not (entries and entries[0].appends):
        return patterns
    default = [f"*{suffix}" for suffix in _BUILT_IN.suffixes()]
    added = [pattern for pattern in patterns if pattern not in default]
    return (*default, *added) if added else ()


def extensions(keys: Keys, folders: DoxyfilePaths) -> dict[str, str]:
    """EXTENSION_MAPPING as the `extensions` setting, with the further kinds of file that the input names."""
    mapping = {}
    for name in [*keys.words("FILE_PATTERNS"), *(path.name for path in folders.inputs if path.is_file())]:
        suffix = Path(name).suffix.lower()
        if suffix in _ONLY_COMMENTS:
            mapping[suffix] = "dox"
        elif suffix in _ALSO_HEADERS or (suffix == ".in" and _BUILT_IN.are_alike(Path(name).stem, "a.h")):
            mapping[suffix] = HEADER
    for item in re.sub(r"\s*=\s*", "=", " ".join(keys.words("EXTENSION_MAPPING"))).split():
        name, equals, language = item.lower().partition("=")
        extension = "" if name == "no_extension" else "." + name.lstrip(".")
        if not equals:
            keys.remark("EXTENSION_MAPPING", "warning", f"EXTENSION_MAPPING: left out {item}; write ext=language", item)
        elif language not in _LANGUAGES:
            keys.remark("EXTENSION_MAPPING", "note", f"EXTENSION_MAPPING: left out {item}: no such language here")
        elif extension not in _BETTER_KNOWN and not (language == "c" and _BUILT_IN.are_alike(extension, "a.h")):
            mapping[extension] = _LANGUAGES[language]
    return mapping


def _without_subfolders(folders: DoxyfilePaths) -> Iterator[str]:
    """Parents come first, so that an input folder inside another is let back in."""
    inputs = sorted(path for path in folders.inputs if path.is_dir())
    for folder in inputs:
        outer = next((other for other in reversed(inputs) if other in folder.parents), None)
        if outer is not None:
            yield f"!{_anchored(folders, folder)}/"
        yield f"{_anchored(folders, folder)}/*/"


def _anchored(folders: DoxyfilePaths, path: Path) -> str:
    return "" if path == folders.base else "/" + re.sub(r"[*?\[\]]", r"\\\g<0>", folders.relative(path))


def _wildcards(keys: Keys, key: str, base: Path) -> tuple[str, ...]:
    """Doxygen matches absolute paths. The settings match from `base`, so that they hold in any checkout."""
    patterns = []
    for word in keys.words(key):
        pattern = word.replace("\\", "/")
        patterns.append(pattern.removeprefix(base.as_posix()) if pattern.startswith(f"{base.as_posix()}/") else pattern)
        if pattern.startswith(own_name := f"*/{base.name}/"):
            patterns.append("/" + pattern.removeprefix(own_name))
    return tuple(dict.fromkeys(patterns))


def _in_any_case(pattern: str) -> str:
    def both_cases(found: re.Match[str]) -> str:
        letters = found[1] or found[0]
        return f"[{letters}{letters.swapcase().lstrip('!')}]"

    return re.sub(r"\[([^\]]+)\]|[^\W\d_]", both_cases, pattern)
