"""`docgen check`: how much of the public interface is documented, and what is wrong in the comments."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from docgen.check.findings import faults, needing_comments, undocumented
from docgen.check.rules import ERRORS, Finding, Rule
from docgen.pipeline import Analysis


class Coverage(Struct, frozen=True):
    """The public symbols in a folder and below it."""

    folder: str
    documented: int
    total: int
    percent: float
    """Rounded down, so that it reads 100 only when nothing is missing."""


class CheckReport(Struct, frozen=True):
    """What `docgen check` prints."""

    failures: list[str]
    """Why the check fails; empty if it passes."""
    coverage: Coverage
    folders: list[Coverage]
    findings: list[Finding]


def check(
    analysis: Analysis, covers: Callable[[str], bool], fail_under: float, ignore: Collection[Rule]
) -> CheckReport:
    """Of the files that `covers` accepts. It fails on an error, or on a coverage below `fail_under` percent."""
    rules = {found: rule for found, rule in faults(analysis).items() if covers(found.file)}
    total: Counter[str] = Counter()
    documented: Counter[str] = Counter()
    for symbol in needing_comments(analysis):
        if any(covers(place.file) for place in symbol.locations):
            folders = [str(folder) for folder in PurePosixPath(symbol.locations[0].file).parents]
            total.update(folders)
            if found := undocumented(analysis, symbol):
                rules[found] = Rule.UNDOCUMENTED
            else:
                documented.update(folders)
    findings = [
        Finding("error" if rule in ERRORS else "warning", found.file, found.line, found.message, rule)
        for found, rule in sorted(rules.items())
        if rule not in ignore
    ]
    whole = _coverage(".", documented, total)
    below = [_coverage(folder, documented, total) for folder in sorted(total, key=PurePosixPath) if folder != "."]
    return CheckReport(list(_failures(findings, whole, fail_under)), whole, below, findings)


def _failures(findings: list[Finding], coverage: Coverage, fail_under: float) -> Iterator[str]:
    if errors := sum(found.severity == "error" for found in findings):
        yield f"{errors} {'error' if errors == 1 else 'errors'} in the comments"
    if 100 * coverage.documented < fail_under * coverage.total:
        yield f"the coverage of {coverage.percent}% is under {fail_under:g}%"


def report_lines(report: CheckReport) -> Iterator[str]:
    """The findings as a compiler prints them, then the coverage as a table."""
    yield from map(str, report.findings)
    if report.findings:
        yield ""
    rows = [*report.folders, replace(report.coverage, folder="total")]
    width = max(len(name) for name in ["folder", *(row.folder for row in rows)])
    yield f"{'folder':<{width}}  documented  public  coverage"
    for row in rows:
        yield f"{row.folder:<{width}}  {row.documented:>10}  {row.total:>6}  {row.percent:>7.1f}%"


def _coverage(folder: str, documented: Counter[str], total: Counter[str]) -> Coverage:
    percent = 1000 * documented[folder] // total[folder] / 10 if total[folder] else 100.0
    return Coverage(folder, documented[folder], total[folder], percent)
