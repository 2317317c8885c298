"""Changes to the text that Clang is given, for includes and macros that it could not cope with as they stand."""

from docgen.frontends.cpp.infer.native_sources import NativeSources
from docgen.frontends.cpp.infer.search import Outcome
from docgen.frontends.cpp.walk.job import Edit
from docgen.model.diagnostics import Diagnostic

MOST_EXPANDED_NAMES = 1_000_000


def plan_patches(project: NativeSources) -> tuple[dict[str, list[Edit]], list[Diagnostic]]:
    """The edits of each file that needs any, and what the reader should know of them."""
    edits: dict[str, list[Edit]] = {}
    diagnostics = []
    for path, scan in project.sources.scans.items():
        for line, found in zip(scan.directives.includes, project.common.resolver.includes(path), strict=True):
            if found.outcome is Outcome.REFUSED:
                edits.setdefault(path, []).append((*line.span, '""'))
                reason = "it is no regular file, or larger than max_file_megabytes"
                diagnostics.append(Diagnostic(path, line.line, "error", f"{line.name} is not read: {reason}"))
            elif found.respelled:
                edits.setdefault(path, []).append((line.span[0] + 1, line.span[1] - 1, found.respelled))
        if scan.module.edits:
            edits.setdefault(path, []).extend(scan.module.edits)
    for name in _runaway_macros(project):
        for path in sorted(project.macros.definers[name]):
            for define in project.sources.scans[path].directives.defines:
                if define.name == name:
                    edits.setdefault(path, []).append((*define.body, " 0"))
                    message = f"{name} is not expanded: it would grow past {MOST_EXPANDED_NAMES:,} names"
                    diagnostics.append(Diagnostic(path, define.line, "error", message))
    return edits, diagnostics


def _runaway_macros(project: NativeSources) -> list[str]:
    """The macros whose growth passes the limit. Libraries that compute with macros name many and expand few."""
    scans = project.sources.scans.values()
    bodies = {define.name: define for scan in scans for define in scan.directives.defines}
    sizes: dict[str, int] = {}
    runaway = []
    for start in bodies:
        stack, is_open = [start], set[str]()
        while stack:
            name = stack[-1]
            words = [word for word in bodies[name].words if word.name in bodies]
            inner = [word.name for word in words if word.called or bodies[word.name].parameters is None]
            waiting = [each for each in inner if each not in sizes and each not in is_open and each != name]
            if name not in is_open and name not in sizes and waiting:
                is_open.add(name)
                stack += waiting
                continue
            stack.pop()
            if name not in sizes:
                sizes[name] = 1 + sum(sizes.get(each, 1) for each in inner)
                if sizes[name] > MOST_EXPANDED_NAMES:
                    runaway.append(name)
                    sizes[name] = MOST_EXPANDED_NAMES
    return runaway
