"""What `docgen doctor` says: what was inferred, what is missing, what that costs, and which setting fixes it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from docgen.config import Settings
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.libraries import STANDARD
from docgen.frontends.cpp.plan.driver import ParseDriver
from docgen.frontends.cpp.report import absent_headers, include_lines, languages_of, unresolved_in
from docgen.project.tree import Tree
from docgen.runtime.services import Services

_MOST_NAMED = 8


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
    if project.absent_macros:
        yield f"macros that nothing here defines, taken as empty: {_some(sorted(project.absent_macros))}"
    if installed := _installed(project, driver):
        yield f"headers read from this machine, which another may lack: {_some(installed)}"


def _installed(project: NativeSources, driver: ParseDriver) -> list[str]:
    lines = (pair for path, file in driver.files.items() for pair in include_lines(project, path, file))
    return sorted({line.name for line, found in lines if found.outcome is Outcome.EXTERNAL} - STANDARD)


def _missing(project: NativeSources, driver: ParseDriver) -> Iterator[str]:
    unresolved = Counter({path: unresolved_in(file) for path, file in driver.files.items()})
    includers: dict[tuple[str, Outcome], dict[str, set[str]]] = {}
    for path, file in driver.files.items():
        for line, found in absent_headers(project, path, file):
            library = line.name.partition("/")[0]
            includers.setdefault((library, found.outcome), {}).setdefault(line.name, set()).add(path)
    rows, explained = [], set[str]()
    for (library, outcome), headers in includers.items():
        direct = set().union(*headers.values())
        affected = {path for path in driver.files if not direct.isdisjoint(project.common.reach(path))}
        explained |= affected
        count = sum(unresolved[path] for path in affected)
        remedy = "docgen's stand-in is used" if outcome is Outcome.STAND_IN else "install it"
        rows.append((
            -count,
            f"{_some(sorted(headers))}: {count} unresolved names in the files that include it ({len(affected)}); "
            f"{remedy}, or add the folder that holds {library} to include_paths",
        ))  # fmt: skip
    yield from (text for _, text in sorted(rows))
    if others := [path for path, count in unresolved.most_common() if count and path not in explained]:
        yield (
            f"{sum(unresolved[path] for path in others)} unresolved names that no absent header explains, in "
            f"{_some(others)}; if the build defines macros for these, add them to defines, or set compile_database"
        )
    if unresolved.total():
        yield f"{unresolved.total()} unresolved names in all"
