"""Turning the files that still need a parse into a tree of jobs."""

from collections import Counter
from pathlib import Path

import msgspec

from docgen.frontends.cpp.infer.graph import IncludeGraph
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.libraries import HEADERS, MACROS, matches
from docgen.frontends.cpp.plan.sharing import PchNode, Sharing
from docgen.frontends.cpp.plan.task_maker import TaskMaker
from docgen.frontends.cpp.plan.tasks import Pass, Recipe, Task
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.frontends.cpp.walk.job import Edit
from docgen.model.relations import grouped
from docgen.model.symbols import CPP_LANGUAGES, Language
from docgen.runtime.digests import digest
from docgen.runtime.services import Store


class Planner:
    """One for a whole build."""

    def __init__(self, project: NativeSources, store: Store, stand_ins: Path, patches: dict[str, list[Edit]]) -> None:
        self.project, self._sources, self.stand_ins, self.patches = project, project.sources, stand_ins, patches
        self.store = store
        self.excluded: set[str] = set()
        """Headers that have errors when they are precompiled."""
        self.default_trees: dict[Profile, tuple[PchNode, Assignment, str]] = {}
        """The first tree of the default configuration, with its macros and its key."""
        self._libraries: dict[Profile, list[str]] = {}

    def plan(self, step: Pass) -> list[Task]:
        """The roots of the tree. Each wanted file gets one owner: the first job that reaches it."""
        groups = grouped((self.project.profile(main), main) for main in step.mains)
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
        self._graph: IncludeGraph = project.graph(profile, step.defines)
        self._maker = TaskMaker(project, profile, step, planner.stand_ins, planner.patches)

    def tasks(self, mains: list[str]) -> list[Task]:
        if not self._project.settings.shared_headers:
            return [self._unit(main, shared=False) for main in mains]
        library = self._planner.library(self._profile)
        scans = self._project.sources.scans
        # A macro such as NDEBUG or _GLIBCXX_DEBUG changes the standard library.
        alone = [
            main
            for main in mains
            if library and any(matches(define.name, MACROS.tune_library) for define in scans[main].directives.defines)
        ]
        shared = [main for main in mains if main not in alone]
        root = self._tree(shared, library)
        tasks = self._below(root, frozenset(), "", shared=bool(library))
        if library and tasks:
            parent = self._maker.task(Recipe(mains[0], headers=[f"<{name}>" for name in library]), frozenset())
            parent.children, tasks = tasks, [parent]
        return [*tasks, *(self._unit(main, shared=False) for main in alone)]

    def _tree(self, mains: list[str], library: list[str]) -> PchNode:
        """Most edits leave the directives as they are, and so the tree."""
        graph, excluded = self._graph, {*self._planner.excluded, *self._maker.edited}
        outline = graph.closures.outline(frozenset[str]().union(*map(graph.closures.reach, mains)))
        macros = sorted(graph.macros.defined & graph.macros.tested), sorted(graph.known.items())
        earlier, defines, earlier_key = self._planner.default_trees.get(self._profile, (PchNode(), {}, ""))
        key = digest("tree", outline, repr((mains, library, sorted(excluded), macros)), earlier_key)
        if held := self._planner.store.get(key):
            root = msgspec.msgpack.decode(held, type=PchNode)
        else:
            differing = {name for name, _ in defines.items() ^ self._step.defines.items()}
            affected = frozenset(path for name in differing for path in graph.macros.testers[name])
            root = Sharing(graph, excluded, library).tree(mains, earlier, affected)
            self._planner.store.put(key, msgspec.msgpack.encode(root))
        if self._step.is_default:
            self._planner.default_trees.setdefault(self._profile, (root, self._step.defines, key))
        return root

    def _below(self, node: PchNode, above: frozenset[str], chain: str, *, shared: bool) -> list[Task]:
        tasks = [self._header(child, above, chain) for child in node.children]
        return [*tasks, *(self._unit(main, shared=shared) for main in node.mains)]

    def _header(self, node: PchNode, above: frozenset[str], chain: str) -> Task:
        names = [header.name for header in node.headers]
        paths = [name for name in names if not name.startswith("<")]
        owned = self._claim(frozenset[str]().union(*map(self._graph.reach, paths)))
        recipe = Recipe(min(node.all_mains()), owned, headers=names, chain=digest(chain, *names))
        task = self._maker.task(recipe, above)
        task.children = self._below(node, task.files, recipe.chain, shared=True)
        return task

    def _unit(self, main: str, *, shared: bool) -> Task:
        owned = self._claim(self._graph.reach(main) | (self._graph.closures.reach(main) & self._step.forced_includes))
        return self._maker.task(
            Recipe(main, (main, *owned) if main in self._step.wanted else owned, shared), frozenset()
        )

    def _claim(self, reached: frozenset[str]) -> tuple[str, ...]:
        owned = self._unowned & reached
        self._unowned -= owned
        return tuple(sorted(owned))
