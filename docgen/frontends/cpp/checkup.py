"""What `docgen doctor` says: what was inferred, what is missing, what that costs, and which setting fixes it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from docgen.config import Settings
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.libraries import HEADERS, STANDARD
from docgen.frontends.cpp.plan.driver import ParseDriver
from docgen.frontends.cpp.report import absent_headers, include_lines, languages_of, unresolved_in
from docgen.project.tree import Tree
from docgen.runtime.services import Services

_MOST_NAMED = 8
_Library = tuple[str, bool]
"""The first part of its headers' paths, and whether they have a stand-in."""


def check_up(tree: Tree, settings: Settings, services: Services) -> list[str]:
    """The lines of the report on the tree's C-family files."""
    project = NativeSources(tree, settings, services)
    driver = ParseDriver(project, services)
    return [*_section("Inferred", _inferred(project, driver)), *_section("Missing", _missing(project, driver))]


def _section(title: str, lines: Iterable[str]) -> list[str]:
    return [title, *([f"  {line}" for line in lines] or ["  nothing"]), ""]


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = len(listed) - _MOST_NAMED
    return ", ".join(listed[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _inferred(project: NativeSources, driver: ParseDriver) -> Iterator[str]:
    languages = Counter(languages_of(project, driver.files).values())
    yield "files: " + ", ".join(f"{count} {language}" for language, count in languages.most_common())
    if project.commands:
        yield f"compile database: flags for {len(project.commands)} of {len(project.units)} units"
    standards = dict.fromkeys(project.profile(path).flags[:1] for path in project.first_mains)
    if named := [flag.removeprefix("-std=") for flags in standards for flag in flags if flag.startswith("-std=")]:
        yield f"standard: {', '.join(sorted(named))} (setting: flags)"
    for root, votes in project.roots.votes.most_common():
        yield f"include root: {root or '.'}, for {votes} #include lines (setting: include_paths)"
    for choice in driver.choices:
        yield (
            f"macro: {', '.join(choice.defines)}, for the choice at {choice.file}:{choice.line}; it took the errors of "
            f"a trial from {choice.errors_without} to {choice.errors_with} (setting: defines)"
        )
    if templates := project.sources.templates:
        yield f"templates read in place of the headers that the build makes: {_some(sorted(templates))}"
    if project.absent_macros:
        yield f"macros that nothing here defines, taken as empty: {_some(sorted(project.absent_macros))}"
    if installed := _installed(project, driver):
        yield f"headers read from this machine, which another may lack: {_some(installed)}"


def _installed(project: NativeSources, driver: ParseDriver) -> list[str]:
    lines = (pair for path, file in driver.files.items() for pair in include_lines(project, path, file))
    return sorted({line.name for line, found in lines if found.outcome is Outcome.EXTERNAL} - STANDARD)


def _missing(project: NativeSources, driver: ParseDriver) -> Iterator[str]:
    headers, includers = defaultdict[_Library, set[str]](set), defaultdict[_Library, set[str]](set)
    for path, file in driver.files.items():
        for line, found in absent_headers(project, path, file):
            if not found.path:
                library = (line.name.partition("/")[0], found.outcome is Outcome.STAND_IN)
                headers[library].add(line.name)
                includers[library].add(path)
    lacking = {
        path: {library for library, direct in includers.items() if not direct.isdisjoint(project.common.reach(path))}
        for path in driver.files
    }
    costs = _costs({path: unresolved_in(file) for path, file in driver.files.items()}, lacking)
    for library in sorted(headers, key=lambda library: (-costs[library].total(), library)):
        remedy = "docgen's stand-in is used" if library[1] else "install it"
        yield (
            f"{_some(sorted(headers[library]))}: {costs[library].total()} unresolved names in {len(costs[library])} "
            f"files; {remedy}, or add the folder that holds {library[0]} to include_paths"
        )
    if others := costs[None]:
        yield (
            f"{others.total()} unresolved names that no absent header explains, in "
            f"{_some(path for path, _ in others.most_common())}; if the build defines macros for these, add them to "
            "defines, or set compile_database"
        )
    if total := sum(cost.total() for cost in costs.values()):
        yield f"{total} unresolved names in all"


def _costs(errors: dict[str, list[str]], lacking: dict[str, set[_Library]]) -> dict[_Library | None, Counter[str]]:
    """Charges each error to one of the libraries that its file lacks, and counts them by file.

    That is the library that the name is called after, or else the one whose absence goes best with the name's.
    """
    files_of = defaultdict[str, set[str]](set)
    for path, messages in errors.items():
        for message in messages:
            files_of[message].add(path)
    sizes = Counter(library for libraries in lacking.values() for library in libraries)
    together = {
        message: Counter(each for path in paths for each in lacking[path]) for message, paths in files_of.items()
    }

    def likelihood(message: str, library: _Library) -> tuple[object, ...]:
        stem = library[0].partition(".")[0]
        starts = "|".join([re.escape(stem), *(f"{name}\\b" for name in HEADERS.namespaces.get(stem, ()))])
        is_named = re.search(f"'_*(?:{starts})", message, re.IGNORECASE) is not None
        return is_named, together[message][library], not library[1], -sizes[library], library

    costs = defaultdict[_Library | None, Counter[str]](Counter)
    for path, messages in errors.items():
        for message, count in Counter(messages).items():
            costs[max(lacking[path], key=partial(likelihood, message), default=None)][path] += count
    return costs
