"""Turning the files that still need a parse into a tree of jobs, each with the key of its result."""

import os
from collections import Counter
from functools import cached_property
from pathlib import Path

import msgspec

from docgen.frontends.cpp.infer.graph import Graph
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.infer.standins import generated_headers, prelude, write_once
from docgen.frontends.cpp.libraries import HEADERS
from docgen.frontends.cpp.plan.sharing import Node, Sharing
from docgen.frontends.cpp.plan.tasks import Pass, Task
from docgen.frontends.cpp.walk.job import Edit, ParseJob
from docgen.libraries import STAND_INS
from docgen.model.symbols import CPP_LANGUAGES, Language
from docgen.runtime.digests import digest
from docgen.runtime.services import Store


class Planner:
    """A key names a job's inputs and never the precompiled header, so an edit leaves other units' results valid."""

    def __init__(self, project: NativeSources, store: Store, folder: Path, patches: dict[str, list[Edit]]) -> None:
        self.project, self._sources, self._folder, self.patches = project, project.sources, folder, patches
        self.store = store
        self.excluded: set[str] = set()
        """Headers that have errors when they are precompiled."""
        self.generated: set[Path] = set()
        self._libraries: dict[Profile, list[str]] = {}

    @cached_property
    def stand_ins(self) -> Path:
        intrinsics = {name for scan in self._sources.scans.values() for name in scan.intrinsics}
        return self.write(generated_headers(self.project.stand_ins, intrinsics))

    def write(self, files: dict[str, str]) -> Path:
        self.generated.add(home := write_once(self._folder, files))
        return home

    def plan(self, step: Pass) -> list[Task]:
        """The roots of the tree. Each wanted file gets one owner: the first job that reaches it."""
        groups: dict[Profile, list[str]] = {}
        for main in step.mains:
            groups.setdefault(self.project.profile(main), []).append(main)
        unowned = step.wanted - set(step.mains)
        roots: list[Task] = []
        # C++ comes first: it sees all of a header that it shares with C.
        for profile in sorted(groups, key=lambda profile: profile.language is not Language.CPP):
            roots += _ProfilePlan(self, profile, step, unowned).tasks(groups[profile])
        return roots

    def exclude(self, task: Task, faulty: list[str]) -> None:
        """Keep the headers at fault, or else all of the task's, out of later precompiled headers."""
        if task.headers == [f"<{name}>" for name in self.library(task.profile)]:
            self._libraries[task.profile] = []
        self.excluded.update(set(faulty) & task.files - self.excluded or task.headers)

    def library(self, profile: Profile) -> list[str]:
        """The standard headers that two or more units of the profile may include."""
        if profile not in self._libraries:
            project, counts = self.project, Counter[str]()
            if profile.language in CPP_LANGUAGES and project.settings.shared_headers:
                closures = project.closures(profile.search)
                mains = [path for path in project.first_mains if project.profile(path) == profile]
                for path, users in Counter(path for main in mains for path in closures.reach(main)).items():
                    lines = zip(
                        self._sources.scans[path].directives.includes, closures.resolver.includes(path), strict=True
                    )
                    counts.update({line.name: users for line, found in lines if found.outcome is Outcome.EXTERNAL})
            self._libraries[profile] = sorted(name for name in HEADERS.cpp_library if counts[name] > 1)
        return self._libraries[profile]


class _ProfilePlan:
    def __init__(self, planner: Planner, profile: Profile, step: Pass, unowned: set[str]) -> None:
        self._planner, self._profile, self._step, self._unowned = planner, profile, step, unowned
        self._project = project = planner.project
        self._graph: Graph = project.graph(profile, step.defines)
        root = project.sources.root
        own = (*profile.arguments(), *profile.search.arguments(root), *project.toolchain.arguments)
        built_in = ("-include", str(STAND_INS / name)) if (name := HEADERS.preludes.get(profile.language)) else ()
        self._arguments = (*own, f"-idirafter{planner.stand_ins}", f"-idirafter{STAND_INS}", *built_in)
        text = prelude(project.absent_macros, step.defines)
        self._prelude = ("-include", str(planner.write({"prelude.h": text}) / "prelude.h"))
        library = Path(project.toolchain.library)
        portable = (word.replace(str(root), "") for word in (*profile.arguments(), *profile.search.arguments(Path())))
        self._flags_key = digest(library.name, str(library.stat().st_size), *portable)
        self._absent_key = digest(planner.stand_ins.name, repr(project.absent_macros))
        self._defines = [(*item, project.macros.testers[item[0]]) for item in sorted(step.defines.items())]
        self._edits = planner.patches | {
            path: [*planner.patches.get(path, ()), *edits] for path, edits in step.forced.items()
        }

    def tasks(self, mains: list[str]) -> list[Task]:
        if not self._project.settings.shared_headers:
            return [self._unit(main, shared=False) for main in mains]
        library = self._planner.library(self._profile)
        scans = self._project.sources.scans
        # A macro such as NDEBUG or _GLIBCXX_DEBUG changes the standard library.
        alone = [
            main
            for main in mains
            if library and any(_tunes_library(define.name) for define in scans[main].directives.defines)
        ]
        shared = [main for main in mains if main not in alone]
        root = self._tree(shared, library)
        tasks = self._below(root, frozenset(), "", shared=bool(library))
        if library and tasks:
            headers = [f"<{name}>" for name in library]
            job = self._job("", self._arguments, (), frozenset())
            tasks = [Task(mains[0], self._profile, job, digest(self._flags_key, *headers), frozenset(), headers, tasks)]
        return [*tasks, *(self._unit(main, shared=False) for main in alone)]

    def _tree(self, mains: list[str], library: list[str]) -> Node:
        """Most edits leave the directives as they are, and so the tree."""
        graph, excluded = self._graph, {*self._planner.excluded, *self._edits}
        outline = graph.closures.outline(frozenset[str]().union(*map(graph.closures.reach, mains)))
        macros = sorted(graph.macros.defined & graph.macros.tested), sorted(graph.known.items())
        key = digest("tree", outline, repr((mains, library, sorted(excluded), macros)))
        if held := self._planner.store.get(key):
            return msgspec.msgpack.decode(held, type=Node)
        root = Sharing(graph, excluded, library).tree(mains)
        self._planner.store.put(key, msgspec.msgpack.encode(root))
        return root

    def _below(self, node: Node, above: frozenset[str], chain: str, *, shared: bool) -> list[Task]:
        tasks = [self._header(child, above, chain) for child in node.children]
        return [*tasks, *(self._unit(main, shared=shared) for main in node.mains)]

    def _header(self, node: Node, above: frozenset[str], chain: str) -> Task:
        paths = [name for name in node.headers if not name.startswith("<")]
        files = above.union(*map(self._graph.closures.reach, paths))
        reached = frozenset[str]().union(*map(self._graph.reach, paths))
        chain = digest(chain, *node.headers)
        job = self._job("", (*self._arguments, *self._prelude), self._claim(reached), files)
        task = Task(min(node.all_mains()), self._profile, job, self._key(chain, job, files), files, node.headers)
        task.children = self._below(node, files, chain, shared=True)
        return task

    def _unit(self, main: str, *, shared: bool) -> Task:
        files = self._graph.closures.reach(main)
        owned = self._claim(self._graph.reach(main) | (files & self._step.forced_includes))
        owned = (main, *owned) if main in self._step.wanted else owned
        job = self._job(main, (*self._arguments, *self._prelude), owned, files, shared=shared)
        return Task(main, self._profile, job, self._key(main, job, files), files)

    def _claim(self, reached: frozenset[str]) -> tuple[str, ...]:
        owned = self._unowned & reached
        self._unowned -= owned
        return tuple(sorted(owned))

    def _job(
        self,
        main: str,
        arguments: tuple[str, ...],
        owned: tuple[str, ...],
        files: frozenset[str],
        *,
        shared: bool = False,
    ) -> ParseJob:
        sources = self._project.sources
        reached = self._graph.reach(main) if main else files
        distrusted = not self._step.is_default or self._graph.lacks_headers(reached)
        edits = {path: self._edits[path] for path in sorted(self._edits.keys() & files)} if main else {}
        return ParseJob(
            library=self._project.toolchain.library,
            root=str(sources.root),
            main=os.path.join(sources.root, main),  # noqa: PTH118 (thousands of them in every warm build)
            arguments=arguments,
            owned=owned,
            branching=tuple(path for path in owned if sources.scans[path].directives.branches),
            edits=edits,
            unread={path: self._step.unread[path] for path in owned if path in self._step.unread},
            linked=sources.linked,
            distrusted=distrusted,
            must_be_clean=shared and not distrusted,
        )

    def _key(self, name: str, job: ParseJob, files: frozenset[str]) -> str:
        defines = [(macro, value) for macro, value, testers in self._defines if not files.isdisjoint(testers)]
        is_shared = self._project.settings.shared_headers
        described = repr((defines, job.owned, job.edits, job.unread, job.distrusted, is_shared))
        return digest(
            "parse", name, self._flags_key, self._absent_key, described, self._graph.closures.fingerprint(files)
        )


def _tunes_library(macro: str) -> bool:
    return macro == "NDEBUG" or macro.startswith(("_GLIBCXX", "_LIBCPP", "__STDC_WANT"))
