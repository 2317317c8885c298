"""Turning the files that still need a parse into a tree of jobs, each with the key of its result."""

import os
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from docgen.frontends.cpp.infer.graph import Graph
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.project import Project
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.infer.standard_headers import CPP_LIBRARY
from docgen.frontends.cpp.infer.standins import CUDA_PRELUDE, SHIPPED, generated_headers, prelude, write_once
from docgen.frontends.cpp.plan.sharing import Node, Sharing
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.frontends.cpp.walk.job import Edit, ParseJob
from docgen.model.symbols import Language
from docgen.runtime.digests import digest


@dataclass
class Pass:
    """Some main files, parsed under one set of macros."""

    mains: list[str]
    wanted: set[str]
    """The files whose facts are needed, if a main reaches them."""
    defines: Assignment = field(default_factory=dict)
    forced: dict[str, list[Edit]] = field(default_factory=dict)
    is_default: bool = False
    strangers: frozenset[str] = frozenset()
    """Wanted files that only a forced branch includes."""


@dataclass
class Task:
    """The parse of a main file; or, where `headers` is set, a precompiled header that its children are parsed on."""

    main: str
    """For a precompiled header, the first of its users."""
    profile: Profile
    job: ParseJob
    key: str
    files: frozenset[str]
    """All that the key accounts for."""
    headers: list[str] = field(default_factory=list)
    children: list["Task"] = field(default_factory=list)

    def all_mains(self) -> list[str]:
        return [main for child in self.children for main in child.all_mains()] if self.headers else [self.main]

    @property
    def umbrella(self) -> str:
        """The text of the precompiled header."""
        spelled = (name if name.startswith("<") else f'"{Path(self.job.root, name)}"' for name in self.headers)
        return "".join(f"#include {name}\n" for name in spelled)


class Planner:
    """A key names a job's inputs and never the precompiled header, so an edit leaves other units' results valid."""

    def __init__(self, project: Project, folder: Path, mends: dict[str, list[Edit]]) -> None:
        self._project, self._sources, self._folder, self._mends = project, project.sources, folder, mends
        self.barred: set[str] = set()
        """Headers that have errors when they are precompiled."""
        self.generated: set[Path] = set()
        self._libraries: dict[Profile, list[str]] = {}

    @cached_property
    def _stand_ins(self) -> Path:
        intrinsics = {name for scan in self._sources.scans.values() for name in scan.intrinsics}
        return self._write(generated_headers(self._project.stand_ins, intrinsics))

    def _write(self, files: dict[str, str]) -> Path:
        self.generated.add(home := write_once(self._folder, files))
        return home

    def plan(self, step: Pass) -> list[Task]:
        """The roots of the tree. Each wanted file gets one owner: the first job that reaches it."""
        groups: dict[Profile, list[str]] = {}
        for main in step.mains:
            groups.setdefault(self._project.profile(main), []).append(main)
        unowned = step.wanted - set(step.mains)
        roots: list[Task] = []
        # C++ comes first: it sees all of a header that it shares with C.
        for profile in sorted(groups, key=lambda profile: profile.language is not Language.CPP):
            roots += _ProfilePlan(self, profile, step, unowned).tasks(groups[profile])
        return roots

    def bar(self, task: Task, faulty: list[str]) -> None:
        """Keep the headers at fault, or else all of the task's, out of later precompiled headers."""
        if task.headers == [f"<{name}>" for name in self.library(task.profile)]:
            self._libraries[task.profile] = []
        self.barred.update(set(faulty) & task.files - self.barred or task.headers)

    def library(self, profile: Profile) -> list[str]:
        """The standard headers that two or more units of the profile may include."""
        if profile not in self._libraries:
            project, counts = self._project, Counter[str]()
            if profile.language in (Language.CPP, Language.CUDA) and project.settings.shared_headers:
                closures = project.closures(profile.search)
                mains = [path for path in project.first_mains if project.profile(path) == profile]
                for path, users in Counter(path for main in mains for path in closures.reach(main)).items():
                    lines = zip(
                        self._sources.scans[path].directives.includes, closures.resolver.includes(path), strict=True
                    )
                    counts.update({line.name: users for line, found in lines if found.outcome is Outcome.EXTERNAL})
            self._libraries[profile] = sorted(name for name in CPP_LIBRARY if counts[name] > 1)
        return self._libraries[profile]


class _ProfilePlan:
    def __init__(self, planner: Planner, profile: Profile, step: Pass, unowned: set[str]) -> None:
        self._planner, self._profile, self._step, self._unowned = planner, profile, step, unowned
        self._project = project = planner._project
        self._graph: Graph = project.graph(profile, step.defines)
        root = project.sources.root
        own = (*profile.arguments(), *profile.search.arguments(root), *project.toolchain.arguments)
        cuda = ("-include", str(CUDA_PRELUDE)) * (profile.language is Language.CUDA)
        self._arguments = (*own, f"-idirafter{planner._stand_ins}", f"-idirafter{SHIPPED}", *cuda)
        text = prelude(project.absent_macros, step.defines)
        self._prelude = ("-include", str(planner._write({"prelude.h": text}) / "prelude.h"))
        library = Path(project.toolchain.library)
        portable = (word.replace(str(root), "") for word in (*profile.arguments(), *profile.search.arguments(Path())))
        self._flags_key = digest(library.name, str(library.stat().st_size), *portable)
        self._edits = planner._mends | {
            path: [*planner._mends.get(path, ()), *edits] for path, edits in step.forced.items()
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
        root = Sharing(self._graph, {*self._planner.barred, *self._edits}, library).tree(shared)
        tasks = self._below(root, frozenset(), "", shared=bool(library))
        if library and tasks:
            headers = [f"<{name}>" for name in library]
            job = self._job("", self._arguments, (), frozenset())
            tasks = [Task(mains[0], self._profile, job, digest(self._flags_key, *headers), frozenset(), headers, tasks)]
        return [*tasks, *(self._unit(main, shared=False) for main in alone)]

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
        owned = self._claim(self._graph.reach(main) | (files & self._step.strangers))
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
            linked=sources.linked,
            distrusted=distrusted,
            must_be_clean=shared and not distrusted,
        )

    def _key(self, name: str, job: ParseJob, files: frozenset[str]) -> str:
        testers = self._project.macros.testers
        defines = [item for item in sorted(self._step.defines.items()) if not files.isdisjoint(testers[item[0]])]
        absent = self._planner._stand_ins.name + repr(self._project.absent_macros)
        described = repr((defines, job.owned, job.edits, job.distrusted, self._project.settings.shared_headers))
        return digest("parse", name, self._flags_key, absent, described, self._graph.closures.fingerprint(files))


def _tunes_library(macro: str) -> bool:
    return macro == "NDEBUG" or macro.startswith(("_GLIBCXX", "_LIBCPP", "__STDC_WANT"))
