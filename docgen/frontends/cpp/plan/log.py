"""The parses of a build as plain data, so that the next can repeat some of them without planning all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from msgspec import Struct

from docgen.frontends.cpp.facts import NONE, ParseResult
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.sources import Sources
from docgen.frontends.cpp.plan.coverage import compiled
from docgen.frontends.cpp.plan.dependencies import Dependencies
from docgen.frontends.cpp.plan.runner import PassResult
from docgen.frontends.cpp.plan.tasks import Pass, Recipe, Task
from docgen.frontends.cpp.walk.job import Edit
from docgen.runtime.digests import digest


class Parse(Struct, array_like=True, gc=False):
    """A task that has run. Its numbers are places in the lists of the `Plan`."""

    step: int
    profile: int
    parent: int
    recipe: Recipe
    key: str
    distrusted: bool
    outcome: str
    """A digest of all that later planning has taken from it."""
    gave: list[str] = []
    """The files whose facts it has."""
    watched: list[str] = []
    """The other documented files whose comments and blank lines matter to it."""


class Plan(Struct):
    """The parses are in the order in which their facts were taken."""

    patches: dict[str, list[Edit]]
    revealed: dict[str, int] = {}
    passes: list[Pass] = []
    profiles: list[Profile] = []
    parses: list[Parse] = []


class PlanLog:
    def __init__(self, sources: Sources, dependencies: Dependencies, plan: Plan) -> None:
        self._sources, self.plan = sources, plan
        self._profiles = {profile: number for number, profile in enumerate(plan.profiles)}
        self._documented_in = cache(lambda record: sources.documented.keys() & dependencies.files([record]))

    def add(self, step: Pass, tasks: list[Task], outcome: PassResult) -> None:
        """A tree of tasks that has run."""
        plan, numbers = self.plan, dict[int, int]()
        plan.passes.append(replace(step, mains=[], wanted=set(), forced_includes=frozenset()))
        for task, parent, parse in self.parses(step, tasks, outcome):
            if task.profile not in self._profiles:
                self._profiles[task.profile] = len(plan.profiles)
                plan.profiles.append(task.profile)
            parse.step, parse.profile = len(plan.passes) - 1, self._profiles[task.profile]
            parse.parent, numbers[id(task)] = numbers[id(parent)] if parent else NONE, len(plan.parses)
            plan.parses.append(parse)

    def parses(self, step: Pass, tasks: list[Task], outcome: PassResult) -> Iterator[tuple[Task, Task | None, Parse]]:
        """Each task that has run with its parent, and its record without the numbers."""
        results = {id(task): result for task, result in outcome.results}
        refusals = {id(task): faulty for task, faulty in outcome.refused}
        waiting: list[tuple[Task, Task | None]] = [(task, None) for task in reversed(tasks)]
        while waiting:
            task, parent = waiting.pop()
            parse = Parse(NONE, NONE, NONE, task.recipe, task.key, task.job.distrusted, "")
            watched = {*task.job.owned, *task.job.edits}
            if id(task) in refusals:
                parse.outcome = digest("refused", *refusals[id(task)])
            else:
                waiting += ((child, task) for child in reversed(task.children))
            if result := results.get(id(task)):
                parse.outcome, parse.gave = self._outcome(step, result), [facts.path for facts in result.files]
                watched.update(result.read, *map(self._documented_in, result.dependencies))
            parse.watched = sorted(watched.difference(parse.gave))
            yield task, parent, parse

    def _outcome(self, step: Pass, result: ParseResult) -> str:
        files = ((facts, self._sources.scans[facts.path].directives.branches) for facts in result.files)
        seen = [(facts.path, compiled(facts, branches, range(len(branches)))) for facts, branches in files]
        return digest(repr((seen, result.error_count * step.is_trial, result.outside_error)))
