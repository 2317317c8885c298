"""The keys that choose files: Doxygen's wildcards as `.gitignore` patterns, and its languages as ours."""

import re
from collections.abc import Iterator
from pathlib import Path

from docgen.project.doxyfile.folders import Folders
from docgen.project.doxyfile.keys import Keys

_LANGUAGES = {"c": "c", "c++": "cpp", "python": "python", "markdown": "markdown", "md": "markdown"}
# Doxygen knows neither CUDA nor OpenCL, so projects map them to the nearest language that it has.
_BETTER_KNOWN = {".cu", ".cuh", ".cl"}
# Doxygen reads a file of any unknown extension as C, and projects keep their pages in these.
_ONLY_COMMENTS = {".doc", ".txt", ".dir", ".doxy", ".doxygen"}


def exclusions(keys: Keys, folders: Folders) -> tuple[str, ...]:
    """RECURSIVE, EXCLUDE and EXCLUDE_PATTERNS as the `exclude` setting."""
    patterns = [] if keys.flag("RECURSIVE", False) else list(_without_subfolders(folders))
    patterns += [_anchored(folders, path) for path in folders.paths("EXCLUDE") if path.is_relative_to(folders.base)]
    for wildcard in keys.words("EXCLUDE_PATTERNS"):
        patterns += _from_wildcard(wildcard.replace("\\", "/"), folders.base)
    return tuple(dict.fromkeys(pattern for pattern in patterns if pattern))


def extensions(keys: Keys, folders: Folders) -> dict[str, str]:
    """EXTENSION_MAPPING as the `extensions` setting, with the files of comments that the input names."""
    names = [*keys.words("FILE_PATTERNS"), *(path.name for path in folders.inputs if path.is_file())]
    mapping = {suffix: "dox" for name in names if (suffix := Path(name).suffix.lower()) in _ONLY_COMMENTS}
    for item in re.sub(r"\s*=\s*", "=", " ".join(keys.words("EXTENSION_MAPPING"))).split():
        name, equals, language = item.lower().partition("=")
        if not equals:
            raise keys.entries("EXTENSION_MAPPING")[0].error(f"EXTENSION_MAPPING has {item!r}; write ext=language")
        extension = "" if name == "no_extension" else "." + name.lstrip(".")
        if language not in _LANGUAGES:
            keys.remark("EXTENSION_MAPPING", "note", f"EXTENSION_MAPPING: left out {item}: no such language here")
        elif extension not in _BETTER_KNOWN:
            mapping[extension] = _LANGUAGES[language]
    return mapping


def _without_subfolders(folders: Folders) -> Iterator[str]:
    """Parents come first, so that an input folder inside another is let back in."""
    inputs = sorted(path for path in folders.inputs if path.is_dir())
    for folder in inputs:
        outer = next((other for other in reversed(inputs) if other in folder.parents), None)
        if outer is not None:
            yield f"!{_anchored(folders, folder)}/"
        yield f"{_anchored(folders, folder)}/*/"


def _anchored(folders: Folders, path: Path) -> str:
    return "" if path == folders.base else "/" + re.sub(r"[*?\[\]]", r"\\\g<0>", folders.relative(path))


def _from_wildcard(wildcard: str, base: Path) -> list[str]:
    """Doxygen matches a name or an absolute path, and its `*` crosses `/`."""
    if "/" not in wildcard:
        return [re.sub(r"^[!#]", r"\\\g<0>", wildcard)]
    for prefix in (f"{base.as_posix()}/", "./"):
        if wildcard.startswith(prefix):
            return [_crossing("/" + wildcard.removeprefix(prefix))]
    patterns = [_crossing(wildcard)]
    if wildcard.startswith(own_name := f"*/{base.name}/"):
        patterns.append(_crossing("/" + wildcard.removeprefix(own_name)))
    return patterns


def _crossing(wildcard: str) -> str:
    segments = re.sub(r"\*+", "*", wildcard).split("/")
    parts: list[str] = []
    for position, segment in enumerate(segments):
        is_last = position == len(segments) - 1
        if segment == "*":
            parts += ["**"] if is_last or position == 0 else ["*", "**"]
        else:
            parts += ["**"] * segment.startswith("*") + [segment] + ["**"] * (segment.endswith("*") and not is_last)
    return re.sub(r"(\*\*/)+", "**/", "/".join(parts))
