"""Repeats the parses that an edit reaches, by the last build's plan."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache

from docgen.frontends.cpp.facts import NONE, FileFacts, ParseResult
from docgen.frontends.cpp.infer.inferences import Inferences
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.plan.coverage import FileCoverage, FirstParse
from docgen.frontends.cpp.plan.log import Plan, PlanLog
from docgen.frontends.cpp.plan.pch_cache import PchCache
from docgen.frontends.cpp.plan.runner import Runner
from docgen.frontends.cpp.plan.task_maker import TaskMaker
from docgen.frontends.cpp.plan.tasks import Task
from docgen.frontends.cpp.plan.variants import revealed_lines
from docgen.layers.layer import Table
from docgen.model.relations import grouped, reachable
from docgen.runtime.services import Services
from docgen.runtime.store import decoder


class FarReachingEdit(Exception):
    """The edit may change more than can be told without the whole tree. The message says why."""


class Replay:
    """Brings the plan up to date. It raises `FarReachingEdit` wherever planning anew could give another."""

    def __init__(self, project: NativeSources, inferences: Inferences, plan: Plan, services: Services) -> None:
        self._project, self._inferences, self._plan = project, inferences, plan
        pchs = PchCache(project, services.store)
        stand_ins = pchs.write(project.generated_headers)
        self._runner = Runner(project.sources, services, pchs)
        self._log = PlanLog(project.sources, pchs.dependencies, plan)
        self._store = services.store
        self._maker = cache(
            lambda step, profile: TaskMaker(project, plan.profiles[profile], plan.passes[step], stand_ins, plan.patches)
        )
        self._givers = grouped((path, number) for number, parse in enumerate(plan.parses) for path in parse.gave)
        self._results: dict[int, ParseResult] = {}
        self.files = Table(self._coverage)

    def run(self, edited: Mapping[str, str]) -> set[str]:
        """Takes the edited files with their earlier digests. Gives them, and the others whose facts have changed."""
        sources, parses = self._project.sources, self._plan.parses
        sources.add(edited)
        recoded = [path for path, before in edited.items() if self._has_new_code(path, before)]
        numbers = self._reached(edited, recoded)
        earlier = {number: self._store.get(parses[number].key) for number in numbers if parses[number].gave}
        self._repeat(numbers)
        changed = set(edited)
        for number, held in earlier.items():
            before = decoder(ParseResult).decode(held).files if held else []
            changed.update(facts.path for facts in self._results[number].files if facts not in before)
        return changed

    def first_parse(self, path: str) -> FirstParse | None:
        for parse in (self._plan.parses[number] for number in self._givers.get(path, ())):
            step, profile = self._plan.passes[parse.step], self._plan.profiles[parse.profile]
            return FirstParse(parse.recipe.main, profile, step.defines, step.is_default, parse.distrusted)
        return None

    def _has_new_code(self, path: str, digest_before: str) -> bool:
        before, after = self._project.sources.cached_scan(path, digest_before), self._project.sources.scans[path]
        if before is None or path in self._plan.patches or not self._inferences.survive(before, after):
            raise FarReachingEdit(f"what was inferred from {path} has changed")
        (lines := revealed_lines([after])).subtract(revealed_lines([before]))
        for name, more in lines.items():
            total = self._plan.revealed[name] = self._plan.revealed[name] + more
            if (total > 0) != (total - more > 0):
                raise FarReachingEdit(f"{name} now shows more than it hides, or the reverse")
        return before.code != after.code

    def _reached(self, edited: Collection[str], recoded: list[str]) -> list[int]:
        """With the precompiled headers that they run on."""
        users = set(reachable(recoded, lambda path: self._inferences.any_includers.get(path, ())))
        parses, paths, numbers, rebuilt = self._plan.parses, set(edited), list[int](), set[int]()
        for number, parse in enumerate(parses):
            recipe = parse.recipe
            if recipe.headers and (parse.parent in rebuilt or not users.isdisjoint(recipe.headers)):
                rebuilt.add(number)
            has_new_code = number in rebuilt or (not recipe.headers and recipe.main in users)
            if has_new_code or not (paths.isdisjoint(parse.gave) and paths.isdisjoint(parse.watched)):
                numbers.append(number)
        return sorted(reachable(numbers, lambda number: {parses[number].parent} - {NONE}))

    def _repeat(self, numbers: Iterable[int]) -> None:
        parses, tasks = self._plan.parses, dict[int, Task]()
        trees: dict[int, list[Task]] = {}
        for number in numbers:
            parse, parent = parses[number], tasks.get(parses[number].parent)
            task = self._maker(parse.step, parse.profile).task(parse.recipe, parent.files if parent else frozenset())
            (parent.children if parent else trees.setdefault(parse.step, [])).append(task)
            tasks[number] = task
        number_of = {id(task): number for number, task in tasks.items()}
        for (step, roots), outcome in zip(trees.items(), self._runner.run(list(trees.values())), strict=True):
            if outcome.failed or not self._runner.kept_all:
                raise FarReachingEdit("a parse has failed")
            self._results |= {number_of[id(task)]: result for task, result in outcome.results}
            for task, _, after in self._log.parses(self._plan.passes[step], roots, outcome):
                parse = parses[number_of[id(task)]]
                if after.outcome != parse.outcome:
                    raise FarReachingEdit(f"the parse of {task.main} has taken other branches, or has other errors")
                parse.key, parse.watched = after.key, after.watched

    def _coverage(self, path: str) -> FileCoverage:
        file, first_parse = FileCoverage(self._project.sources.scans[path].directives.branches), self.first_parse(path)
        for number in self._givers.get(path, ()):
            assert first_parse
            file.absorb(self._facts(number, path), first_parse)
        return file

    def _facts(self, number: int, path: str) -> FileFacts:
        if number not in self._results:
            parse = self._plan.parses[number]
            if (result := self._runner.cached(parse.key, self._plan.profiles[parse.profile])) is None:
                raise FarReachingEdit(f"the cache has lost the facts of {path}")
            self._results[number] = result
        return next(facts for facts in self._results[number].files if facts.path == path)
