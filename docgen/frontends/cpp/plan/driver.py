"""The order of the parses: trials, the default configuration, other branches, and headers that nothing reached."""

from collections.abc import Iterator

from docgen.frontends.cpp.facts import ParseResult
from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.plan.choices import choose_macros
from docgen.frontends.cpp.plan.coverage import FileCoverage, FirstParse
from docgen.frontends.cpp.plan.log import Plan, PlanLog
from docgen.frontends.cpp.plan.patches import plan_patches
from docgen.frontends.cpp.plan.pch_cache import PchCache
from docgen.frontends.cpp.plan.planner import Planner
from docgen.frontends.cpp.plan.runner import Runner
from docgen.frontends.cpp.plan.tasks import Pass, Task
from docgen.frontends.cpp.plan.variants import Variants
from docgen.frontends.cpp.text.conditions import Assignment
from docgen.model.diagnostics import Diagnostic
from docgen.runtime.services import Services


class ParseDriver:
    """Parses until every documented file, and every branch with code in it, has been seen."""

    def __init__(self, project: NativeSources, services: Services) -> None:
        self._project, sources = project, project.sources
        patches, self.diagnostics = plan_patches(project)
        pchs = PchCache(project, services.store)
        self._planner = Planner(project, services.store, pchs.write(project.generated_headers), patches)
        self._runner = Runner(sources, services, pchs)
        self._log = PlanLog(sources, pchs.dependencies, Plan(patches))
        self.files = {path: FileCoverage(sources.scans[path].directives.branches) for path in sources.documented}
        self._failed: set[str] = set()
        self.choices = choose_macros(project, self._count_errors, self.diagnostics)
        self._defines: Assignment = {name: value for choice in self.choices for name, value in choice.defines.items()}
        self._cover()
        pchs.prune()

    @property
    def plan(self) -> Plan | None:
        """None after a fault that may not come again."""
        return (
            self._log.plan
            if self._runner.kept_all and not (self._failed or self._project.sources.diagnostics)
            else None
        )

    def first_parse(self, path: str) -> FirstParse | None:
        return self.files[path].first_parse

    def _count_errors(self, mains: list[str], defines: Assignment) -> int:
        return sum(result.error_count for _, _, result in self._run([Pass(mains, set(), defines, is_trial=True)]))

    def _cover(self) -> None:
        variants = Variants(self._project, self.files, self._defines)
        self._log.plan.revealed = dict(variants.revealed)
        tried = set(self._project.first_mains)
        passes = [self._default_pass(self._project.first_mains)]
        # This ends: each round uses up a unit that may fail, an attempt at a branch, or a header not yet tried.
        while True:
            failures = len(self._failed)
            self._absorb(passes)
            if len(self._failed) > failures and (hosts := self._other_hosts()):
                passes = [self._default_pass(hosts)]
            elif not (passes := variants.passes()):
                if not (mains := self._unreached(tried)):
                    self.diagnostics += variants.unread()
                    return
                tried.update(mains)
                passes = [self._default_pass(mains)]

    def _default_pass(self, mains: list[str]) -> Pass:
        return Pass(mains, self._unseen(), self._defines, is_default=True)

    def _unseen(self) -> set[str]:
        return {path for path, file in self.files.items() if file.first_parse is None} - self._failed

    def _other_hosts(self) -> list[str]:
        """Units to take over the headers of one that failed."""
        project, unseen, hosts = self._project, self._unseen(), []
        for unit in project.units:
            reach = project.graph(project.profile(unit), self._defines).reach(unit)
            if unit not in self._failed and not unseen.isdisjoint(reach):
                hosts.append(unit)
                unseen -= reach
        return hosts

    def _unreached(self, tried: set[str]) -> list[str]:
        """The outermost of the headers that no parse has entered."""
        left = self._unseen() - tried
        outermost = [path for path in left if left.isdisjoint(self._project.includers.get(path, ()))]
        return sorted(outermost or left)

    def _absorb(self, passes: list[Pass]) -> None:
        for step, task, result in self._run(passes):
            first_parse = FirstParse(task.main, task.profile, step.defines, step.is_default, task.job.distrusted)
            for facts in result.files:
                self.files[facts.path].absorb(facts, first_parse)
            if result.outside_error and step.is_default and not task.job.distrusted:
                self.diagnostics.append(Diagnostic(task.main, 1, "note", f"in {result.outside_error}"))

    def _run(self, passes: list[Pass]) -> Iterator[tuple[Pass, Task, ParseResult]]:
        """Where a precompiled header is refused, its users are planned again without the headers at fault."""
        while passes := [step for step in passes if set(step.mains) - self._failed]:
            for step in passes:
                step.mains = [main for main in step.mains if main not in self._failed]
            trees = [self._planner.plan(step) for step in passes]
            for step, tasks, outcome in zip(passes, trees, self._runner.run(trees), strict=True):
                self._log.add(step, tasks, outcome)
                for task, result in outcome.results:
                    step.wanted.difference_update(facts.path for facts in result.files)
                    yield step, task, result
                for task, reason in outcome.failed:
                    self._report_failure(step, task, reason)
                for task, faulty in outcome.refused:
                    self._planner.exclude(task, faulty)
                step.mains = sorted(main for task, _ in outcome.refused for main in task.all_mains())

    def _report_failure(self, step: Pass, task: Task, reason: str) -> None:
        self._failed.add(task.main)
        if step.is_default or self.files[task.main].first_parse is None:
            self.diagnostics.append(Diagnostic(task.main, 1, "error", f"could not be parsed: {reason}"))
        else:
            self.diagnostics.append(Diagnostic(task.main, 1, "note", f"an inactive branch was not parsed: {reason}"))
