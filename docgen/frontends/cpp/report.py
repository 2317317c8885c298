"""What is said about each file: its includes, its inactive branches, and its errors."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from docgen.frontends.cpp.facts import UNKNOWN_NAME
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.search import IncludeTarget, Outcome
from docgen.frontends.cpp.plan.coverage import FileCoverage
from docgen.frontends.cpp.text.directives import IncludeLine
from docgen.model.diagnostics import Diagnostic
from docgen.model.files import File, Include
from docgen.model.symbols import Language
from docgen.project.file_types import is_header

_MOST_ERRORS = 20
_MOST_NOTES = 2
_UNKNOWN_MACRO = re.compile(r"(?:use of undeclared identifier|unknown type name) '([A-Z][A-Z0-9_]{2,})'")
_MODULE = re.compile(r"module '(.*)' not found")


def languages_of(project: NativeSources, files: dict[str, FileCoverage]) -> dict[str, Language]:
    """A header that any C unit includes is C, whichever unit it was read in."""
    c_units = [unit for unit in project.units if project.profile(unit).language is Language.C]
    in_c = {path for unit in c_units for path in project.graph(project.profile(unit), {}).reach(unit)}
    languages = {}
    for path, file in files.items():
        own = project.sources.documented[path].language
        parsed_as = (file.first_parse.profile if file.first_parse else project.profile(path)).language
        languages[path] = own if own and is_header(path) else Language.C if path in in_c else parsed_as
    return languages


def include_lines(project: NativeSources, path: str, file: FileCoverage) -> Iterator[tuple[IncludeLine, IncludeTarget]]:
    """Each `#include`, and where it leads with the flags that the file was parsed with."""
    closures = project.closures(file.first_parse.profile.search) if file.first_parse else project.common
    return zip(project.sources.scans[path].directives.includes, closures.resolver.includes(path), strict=True)


def absent_headers(
    project: NativeSources, path: str, file: FileCoverage
) -> Iterator[tuple[IncludeLine, IncludeTarget]]:
    """Those of the default configuration."""
    if file.first_parse and file.first_parse.is_default:
        for line, found in include_lines(project, path, file):
            is_absent = found.outcome in (Outcome.MISSING, Outcome.STAND_IN) or found.path in project.sources.templates
            if is_absent and not any(first < line.line < last for first, last in file.parts[0].skipped):
                yield line, found


def unresolved_in(file: FileCoverage) -> list[str]:
    """Clang's error for each time that it met a name that it did not know."""
    return [message for facts in file.parts for _, message in facts.errors if UNKNOWN_NAME.search(message)]


def describe_files(
    project: NativeSources, files: dict[str, FileCoverage], languages: Mapping[str, Language]
) -> list[File]:
    described, spellings = [], dict[str, list[str]]()
    for path, file in files.items():
        includes = []
        for line, found in include_lines(project, path, file):
            target = found.path if found.path in project.sources.documented else None
            includes.append(Include(line.line, f"<{line.name}>" if line.angled else f'"{line.name}"', target))
            spellings.setdefault(found.path, []).append(line.name)
        skipped = file.parts[0].skipped if file.parts else []
        inactive = [(first + 1, last - 1) for first, last in skipped if last - first > 1]
        scan = project.sources.scans[path]
        described.append(File(path, languages[path], includes, inactive=inactive, unresolved=len(unresolved_in(file))))
        described[-1].macro_blocks = scan.macro_blocks
        described[-1].conditions = [(each.line, each.end_line, each.condition) for each in scan.directives.branches]
    for each in described:
        each.include_as = _include_as(each.path, spellings.get(each.path, [])) if is_header(each.path) else None
    return described


def _include_as(path: str, spellings: list[str]) -> str:
    """From its public folder if it has one; else the fullest of the ways in which the project includes it."""
    if public := re.search(r"(?:^|/)(?:include|inc)/(.*)", path):
        return public[1]
    return max((name for name in spellings if f"/{path}".endswith(f"/{name}")), key=len, default=path)


def diagnose(project: NativeSources, path: str, file: FileCoverage) -> Iterator[Diagnostic]:
    """Where a header is absent, Clang's errors say little about the code: a few of them become notes."""
    if not (file.first_parse and file.first_parse.is_default):
        return
    for line, found in absent_headers(project, path, file):
        if found.outcome is Outcome.STAND_IN:
            yield Diagnostic(path, line.line, "note", f"{line.name} is not installed; docgen's stand-in is used")
        elif found.path:
            yield Diagnostic(path, line.line, "note", f"{line.name} is made by the build; {found.path} is read instead")
        else:
            optional = any(fnmatchcase(line.name, pattern) for pattern in project.settings.optional_headers)
            message = f"{line.name} was not found, so the names that it declares have no links"
            yield Diagnostic(path, line.line, "note" if optional else "warning", message)
    errors = list(dict.fromkeys(error for error in file.parts[0].errors if not error[1].endswith("file not found")))
    out_of_context = file.first_parse.host == path and is_header(path) and path in project.includers
    macro = next(((line, named[1]) for line, text in errors if (named := _UNKNOWN_MACRO.match(text))), None)
    if macro and not file.first_parse.distrusted and not out_of_context:
        yield Diagnostic(path, macro[0], "warning", f"{macro[1]} is not defined; if the build does that, set defines")
    modules = [(line, named[1]) for line, text in errors if (named := _MODULE.fullmatch(text))]
    for at, name in modules:
        yield Diagnostic(path, at, "warning", f"C++20 modules are not read, so the names from {name} have no links")
    if file.first_parse.distrusted or out_of_context or macro or modules:
        others = [error for error in errors if not (UNKNOWN_NAME.search(error[1]) or _MODULE.match(error[1]))]
        yield from (Diagnostic(path, line, "note", message) for line, message in others[:_MOST_NOTES])
        return
    yield from (Diagnostic(path, line, "error", message) for line, message in errors[:_MOST_ERRORS])
    if len(errors) > _MOST_ERRORS:
        yield Diagnostic(path, errors[_MOST_ERRORS][0], "note", f"{len(errors) - _MOST_ERRORS} more errors")
