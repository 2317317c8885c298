"""Everything that is known or inferred before the first parse."""

import os
from bisect import bisect
from functools import cached_property, partial
from pathlib import Path

from docgen.config import Settings
from docgen.frontends.cpp.clang.toolchain import find_toolchain, probe, system_folders
from docgen.frontends.cpp.infer.folders import MOST_FOLDERS, shared_parts
from docgen.frontends.cpp.infer.graph import Closures, IncludeGraph, MacroUsage
from docgen.frontends.cpp.infer.inferences import Inferences, is_export
from docgen.frontends.cpp.infer.profiles import HeaderLanguages, Profile, own_flags, standard_flags
from docgen.frontends.cpp.infer.roots import OpenLine, Roots, find_open_lines, infer_roots
from docgen.frontends.cpp.infer.search import HeaderSearch, Outcome, SearchPath, search_path_of
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.infer.standins import generated_headers
from docgen.frontends.cpp.infer.usable_flags import UsableFlags
from docgen.frontends.cpp.libraries import MACROS
from docgen.frontends.cpp.text.conditions import ANY_VALUE, Assignment
from docgen.frontends.cpp.text.hints import MacroRole
from docgen.model.diagnostics import Diagnostic, InputError
from docgen.model.relations import grouped
from docgen.model.symbols import Language
from docgen.project.compile_database import CompileCommand, load_commands
from docgen.project.file_types import is_header
from docgen.project.flags import safe_flags
from docgen.project.tree import Tree
from docgen.runtime.services import Services, WorkerError

_CHOOSE_FOLDERS = ("--", "-isysroot", "-stdlib", "-nostd", "-m32", "-m64", "-mx32")


class NativeSources:
    """Scans the files, and follows their includes until no new header turns up.

    Given the `Inferences` of an earlier build, it scans only the files that it is asked about.
    """

    def __init__(self, tree: Tree, settings: Settings, services: Services, known: Inferences | None = None) -> None:
        self.settings, self._services = settings, services
        self.toolchain = find_toolchain(settings, tree.base)
        self.sources = Sources(tree, services, settings.max_file_megabytes << 20)
        self.commands, self.diagnostics = load_commands(tree, settings)
        self._commanded = sorted(self.commands)
        words = [*(f"-I{path}" for path in settings.include_paths), *(f"-D{name}" for name in settings.defines)]
        self._flags = safe_flags([*words, *settings.flags], tree.base)
        self._folder_flags = _folder_flags(tree, settings, self.diagnostics)
        self.system_headers: set[str] = set()
        self.predefined: frozenset[str] = frozenset()
        self.roots = Roots()
        self._probed: set[str] = set()
        self._closures: dict[SearchPath, Closures] = {}
        self._graphs: dict[tuple[Profile, tuple[tuple[str, int | None], ...]], IncludeGraph] = {}
        self._profiles: dict[str, Profile] = {}
        self._shapes: dict[tuple[tuple[str, ...] | None, Language, tuple[str, ...]], Profile] = {}
        self._system_folders: dict[Profile, list[str]] = {}
        if known:
            self._resume(known)
        else:
            self._gather()

    def inferences(self) -> Inferences:
        """Once the parses are planned."""
        sources, edges = self.sources, {edge for each in self._closures.values() for edge in each.resolver.edges()}
        return Inferences(
            self.toolchain,
            self.system_headers,
            self.predefined,
            self.roots.search,
            list(self._system_folders.items()),
            sources.templates,
            sources.modules,
            sources.linked,
            self.macros,
            self.includers,
            grouped((target, path) for path, target in sorted(edges)),
            self.generated_headers,
            self.absent_macros,
            self._absent_by_file,
            self.standards,
        )

    def _resume(self, known: Inferences) -> None:
        self.toolchain, self.system_headers, self.predefined = known.toolchain, known.system_headers, known.predefined
        self.roots, self._system_folders = Roots(known.roots), dict(known.system_folders)
        self.sources.templates, self.sources.modules, self.sources.linked = known.templates, known.modules, known.linked
        self.macros, self.includers, self.generated_headers = known.macros, known.includers, known.generated_headers
        self.absent_macros, self._absent_by_file = known.absent_macros, known.absent_by_file
        self.standards = known.standards

    def _gather(self) -> None:
        sources, new = self.sources, set(self.sources.documented)
        given, open_lines = self.closures(search_path_of(self._flags, sources)).resolver, list[OpenLine]()
        while new:
            sources.add(new)
            self._probe({line.name for path in new for line in sources.scans[path].directives.includes})
            open_lines += find_open_lines(sources, sorted(new), given, self.system_headers)
            self.roots = infer_roots(sources, open_lines)
            self._shapes.clear()
            new = self._unscanned()
        for folder in sources.folders.passed_over[:1]:
            message = f"headers are looked for in {MOST_FOLDERS:,} folders, and not from here on: set include_paths"
            self.diagnostics.append(Diagnostic(folder, 1, "note", message))

    def _unscanned(self) -> set[str]:
        """The headers that some search path leads to, and that are not scanned yet."""
        common = self._shape(None, Language.CPP).search
        searches = {
            common,
            *(self._shape(command.arguments, Language.CPP).search for command in self.commands.values()),
            *(self._shape(None, Language.CPP, flags).search for _, flags in self._folder_flags),
        }
        searches |= {_with_first(common, roots) for roots in self.roots.preferred.values()}
        lines = {
            (line.name, line.angled): line for scan in self.sources.scans.values() for line in scan.directives.includes
        }
        found = {each.path for path in self.sources.scans for each in self.closures(common).resolver.includes(path)}
        for search in searches - {common}:
            found |= {self.closures(search).resolver.find("", line).path for line in lines.values()}
        return found - self.sources.scans.keys() - {""}

    def _probe(self, names: set[str]) -> None:
        wanted = sorted({*names, "vector"} - self._probed)
        if not wanted:
            return
        try:
            found = self._services.executor.submit(probe, self.toolchain, wanted).result()
        except WorkerError as error:
            raise InputError(f"{self.toolchain.library} cannot be used, as {error}: reinstall it") from None
        if not self._probed and "vector" not in found.headers and "-nostdinc++" not in self.toolchain.arguments:
            self.toolchain = self.toolchain.with_bundled_library()
            self._probe(names)
            return
        self._probed.update(wanted)
        self.system_headers |= found.headers
        self.predefined = found.predefined

    def system_folders(self, profile: Profile) -> list[str]:
        """The folders that are searched after `profile.search.angled`."""
        flags = tuple(flag for flag in profile.flags if flag.startswith(_CHOOSE_FOLDERS))
        if (bare := Profile(profile.language, flags, SearchPath())) not in self._system_folders:
            arguments, folders = [*bare.arguments(), *self.toolchain.arguments], self.sources.folders
            try:
                found = self._services.executor.submit(system_folders, self.toolchain.library, arguments).result()
            except WorkerError:  # So will each parse with these flags, which reports it.
                found = []
            self._system_folders[bare] = [folders.relative(folder) for folder in found]
            for folder in found:
                if Path(folder).name.isdecimal():  # A newer compiler would put its headers beside these.
                    folders.entries(folders.relative(Path(folder).parent))
        return self._system_folders[bare]

    @cached_property
    def macros(self) -> MacroUsage:
        return MacroUsage.of(self.sources)

    @cached_property
    def standards(self) -> dict[Language, str]:
        return standard_flags(self.sources)

    @cached_property
    def _languages(self) -> HeaderLanguages:
        return HeaderLanguages(self.sources)

    @cached_property
    def _usable_flags(self) -> UsableFlags:
        included = {line.name for scan in self.sources.scans.values() for line in scan.directives.includes}
        return UsableFlags(self.toolchain, self._services.executor, included & self.system_headers, self.diagnostics)

    def profile(self, path: str) -> Profile:
        """How the file is parsed when it is the main one."""
        if path not in self._profiles:
            command = self.commands.get(path)
            language = (command and command.language) or self._languages.of(path)
            command = command or self._nearest_command(path)
            own = [flag for folder, flags in self._folder_flags if f"{path}/".startswith(folder) for flag in flags]
            profile = self._shape(command.arguments if command else None, language, tuple(own))
            if self.roots.preferred and path not in self.commands:
                profile = profile._replace(search=self._preferred_search(path, profile.search))
            self._profiles[path] = self._usable_flags.of(profile, path)
        return self._profiles[path]

    def _preferred_search(self, path: str, search: SearchPath) -> SearchPath:
        preferred = self.roots.preferred
        reached = self.closures(_with_first(search, preferred.get(path, []))).reach(path)
        return _with_first(
            search, [root for each in (path, *sorted(reached & preferred.keys())) for root in preferred.get(each, ())]
        )

    def _nearest_command(self, path: str) -> CompileCommand | None:
        # In a sorted list, the path that shares most with another is one of its two neighbours.
        at = bisect(self._commanded, path)
        nearest = max(self._commanded[max(at - 1, 0) : at + 1], key=partial(shared_parts, path), default=None)
        return self.commands[nearest] if nearest else None

    def _shape(self, arguments: tuple[str, ...] | None, language: Language, of_folder: tuple[str, ...] = ()) -> Profile:
        key = (arguments, language, of_folder)
        if key not in self._shapes:
            flags = (*(arguments or ()), *self._flags, *of_folder)
            given, inferred = search_path_of(flags, self.sources), self.roots.search
            if arguments is not None or given.angled:
                # What was asked for comes first, for both forms of `#include`.
                inferred = SearchPath(after=(*inferred.quoted, *inferred.angled, *inferred.after))
            search = SearchPath(*(tuple(dict.fromkeys((*a, *b))) for a, b in zip(given, inferred, strict=True)))
            self._shapes[key] = Profile(language, own_flags(flags, language, self.standards), search)
        return self._shapes[key]

    def closures(self, search: SearchPath) -> Closures:
        if search not in self._closures:
            self._closures[search] = Closures(self.sources, HeaderSearch(self.sources, search, self.system_headers))
        return self._closures[search]

    def graph(self, profile: Profile, defines: Assignment) -> IncludeGraph:
        """The includes of `profile` with `defines` added to its own."""
        key = (profile, tuple(sorted(defines.items())))
        if key not in self._graphs:
            known: Assignment = dict.fromkeys(self.predefined, ANY_VALUE)
            if profile.language in (Language.C, Language.OPENCL):
                known = {name: value for name, value in known.items() if not name.startswith(("__cp", "__GXX"))}
            if profile.language in MACROS.compilers:
                known[MACROS.compilers[profile.language]] = ANY_VALUE
            self._graphs[key] = IncludeGraph(
                self.closures(profile.search), self.macros, known | profile.defines() | defines
            )
        return self._graphs[key]

    @cached_property
    def common(self) -> Closures:
        """The includes of a file that has no flags of its own."""
        return self.closures(self._shape(None, Language.CPP).search)

    @cached_property
    def includers(self) -> dict[str, list[str]]:
        """The documented files that include each file."""
        includers: dict[str, list[str]] = {}
        for path in self.sources.documented:
            closures = self.closures(self.profile(path).search) if path in self.commands else self.common
            for target in dict.fromkeys(found.path for found in closures.resolver.includes(path)):
                if target and target != path:
                    includers.setdefault(target, []).append(path)
        return includers

    @cached_property
    def units(self) -> list[str]:
        """The files that a compiler would be run on. A source file that another includes is a part of that one."""
        return [
            path
            for path in self.sources.documented
            if path in self.commands or not (is_header(path) or self._is_fragment(path))
        ]

    @cached_property
    def first_mains(self) -> list[str]:
        """The units, and the headers that no documented file includes."""
        return sorted({*self.units, *(path for path in self.sources.documented if path not in self.includers)})

    def _is_fragment(self, path: str) -> bool:
        return path in self.includers and not self.sources.scans[path].directives.includes

    @cached_property
    def generated_headers(self) -> dict[str, str]:
        """The stand-ins that the project needs, and that are not shipped as files."""
        scans = self.sources.scans
        wanted = {
            line.name
            for path, scan in scans.items()
            for line, found in zip(scan.directives.includes, self.common.resolver.includes(path), strict=True)
            if found.outcome is Outcome.STAND_IN
        }
        return generated_headers(wanted, {name for scan in scans.values() for name in scan.intrinsics})

    def absent_macros_in(self, files: frozenset[str]) -> dict[str, MacroRole]:
        """Those that the files name. A unit is given no others, so that it does not depend on them."""
        naming = self._absent_by_file
        return {name: role for path in naming.keys() & files for name, role in naming[path].items()}

    @cached_property
    def _absent_by_file(self) -> dict[str, dict[str, MacroRole]]:
        absent, found = self.absent_macros, {}
        for path, scan in self.sources.scans.items():
            roles = {name: absent[name] for name in absent.keys() & scan.upper_case_names}
            # A header that nothing includes may count on its users to include the one with the export macro first.
            for name, role in scan.macro_roles.items() if is_header(path) and path not in self.includers else ():
                definers = self.macros.definers.get(name)
                if definers and is_export(name, role) and definers.isdisjoint(self.common.reach(path)):
                    roles[name] = role
            found[path] = roles
        return {path: roles for path, roles in found.items() if roles}

    @cached_property
    def absent_macros(self) -> dict[str, MacroRole]:
        """The macros that the code uses, and that an absent header or the build system would define."""
        lacking = {
            path
            for path in self.sources.scans
            if any(found.outcome is Outcome.MISSING for found in self.common.resolver.includes(path))
        }
        types = {name for scan in self.sources.scans.values() for name in scan.upper_case_types}
        roles: dict[str, MacroRole] = {}
        for path, scan in self.sources.scans.items():
            for name, role in scan.macro_roles.items():
                if name in self.macros.defined or name in self.predefined or name in types or name in roles:
                    continue
                if is_export(name, role) or not lacking.isdisjoint(self.common.reach(path)):
                    roles[name] = role
        return roles


def _folder_flags(tree: Tree, settings: Settings, diagnostics: list[Diagnostic]) -> list[tuple[str, tuple[str, ...]]]:
    """Each folder as the start of its files' paths, outer ones first."""
    found = []
    for folder, flags in settings.folder_flags.items():
        start = f"{Path(os.path.relpath((tree.base / folder).resolve(), tree.root)).as_posix()}/"
        start = "" if set(start) <= set("./") else start  # It holds the whole tree.
        if not any(f"{file.path}/".startswith(start) for file in tree.native):
            diagnostics.append(
                Diagnostic(folder, 1, "warning", "folder_flags names this, but no documented file is in it")
            )
        found.append((start, tuple(safe_flags(flags, tree.base))))
    return sorted(found)


def _with_first(search: SearchPath, roots: list[tuple[str, bool]]) -> SearchPath:
    quoted = dict.fromkeys([*(root for root, _ in roots), *search.quoted])
    angled = dict.fromkeys([*(root for root, for_angles in roots if for_angles), *search.angled])
    return SearchPath(tuple(quoted), tuple(angled), search.after)
