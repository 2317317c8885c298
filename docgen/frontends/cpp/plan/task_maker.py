"""From what the planner has decided to a job, and the key of its result."""

import os
from pathlib import Path

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.standins import definitions
from docgen.frontends.cpp.libraries import HEADERS
from docgen.frontends.cpp.plan.tasks import Pass, Recipe, Task
from docgen.frontends.cpp.walk.job import Edit, ParseJob
from docgen.libraries import STAND_INS
from docgen.runtime.digests import digest


class TaskMaker:
    """A key names a job's inputs and never the precompiled header, so an edit leaves other units' results valid."""

    def __init__(
        self, project: NativeSources, profile: Profile, step: Pass, stand_ins: Path, patches: dict[str, list[Edit]]
    ) -> None:
        self._project, self._profile, self._step, self._patches = project, profile, step, patches
        self._graph, self._scans = project.graph(profile, step.defines), project.sources.scans
        root = project.sources.root
        own = (*profile.arguments(), *profile.search.arguments(root), *project.toolchain.arguments)
        built_in = ("-include", str(STAND_INS / name)) if (name := HEADERS.preludes.get(profile.language)) else ()
        self._arguments = (*own, f"-idirafter{stand_ins}", f"-idirafter{STAND_INS}", *built_in)
        library = Path(project.toolchain.library)
        # Not the search path: a key has the files that it leads to.
        portable = (word.replace(str(root), "") for word in profile.arguments())
        self._flags_key = digest(library.name, str(library.stat().st_size), *portable)
        self._defines = [(*item, project.macros.testers[item[0]]) for item in sorted(step.defines.items())]
        self.edited = patches.keys() | step.forced.keys()
        """The files that Clang is not given as they stand."""

    def task(self, recipe: Recipe, above: frozenset[str]) -> Task:
        """`above` are the files of the precompiled header that another is chained on."""
        project, closures = self._project, self._graph.closures
        if recipe.headers:
            files = above.union(*(closures.reach(name) for name in recipe.headers if not name.startswith("<")))
        else:
            files = closures.reach(recipe.main)
        job, name = self._job(recipe, files), recipe.chain if recipe.headers else recipe.main
        defines = {macro: value for macro, value, testers in self._defines if not files.isdisjoint(testers)}
        lines = definitions(project.absent_macros_in(files), defines)
        content = digest(repr((name, recipe.headers, lines, job.edits)), self._flags_key, closures.fingerprint(files))
        asked = repr((job.owned, job.unread, job.distrusted, job.encoding, project.settings.shared_headers))
        key = digest(content, asked, *map(project.sources.digest, job.owned))
        return Task(recipe, self._profile, job, content, key, files, lines)

    def _job(self, recipe: Recipe, files: frozenset[str]) -> ParseJob:
        sources, owned, main = self._project.sources, recipe.owned, "" if recipe.headers else recipe.main
        reached = self._graph.reach(main) if main else files
        distrusted = not self._step.is_default or self._graph.lacks_headers(reached)
        imported = self._imported(main, reached) if main and sources.modules else []
        return ParseJob(
            library=self._project.toolchain.library,
            root=str(sources.root),
            main=os.path.join(sources.root, main),  # noqa: PTH118 (there are thousands of them)
            arguments=(*self._arguments, *(word for path in imported for word in ("-include", sources.absolute(path)))),
            encoding=sources.encoding,
            owned=owned,
            branching=tuple(path for path in owned if self._scans[path].directives.branches),
            edits={path: self._edits(path) for path in sorted(self.edited & files)} if main else {},
            templates={path: sources.templates[path] for path in sorted(sources.templates.keys() & files)},
            unread={path: self._unread_lines(path) for path in owned if path in self._step.unread},
            linked=sources.linked,
            precompiles=not main,
            distrusted=distrusted,
            must_be_clean=recipe.shared and not distrusted,
        )

    def _edits(self, path: str) -> list[Edit]:
        branches = self._scans[path].directives.branches
        forced = ((*branches[index].span, text) for index, text in self._step.forced.get(path, ()))
        return [*self._patches.get(path, ()), *forced]

    def _unread_lines(self, path: str) -> list[tuple[int, int]]:
        branches = self._scans[path].directives.branches
        return [(branches[index].line, branches[index].end_line) for index in self._step.unread[path]]

    def _imported(self, main: str, reached: frozenset[str]) -> list[str]:
        """The interfaces of the modules that a unit needs. One that imports another reaches more, and comes later."""
        interfaces = reached.intersection(self._project.sources.modules.values()) - {main}
        return sorted(interfaces, key=lambda path: (len(self._graph.reach(path)), path))
