"""SARIF 2.1.0, from which code review tools show a remark on its line."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import PurePath
from urllib.parse import quote

from docgen.export.records import Diagnostic


def sarif_log(diagnostics: Iterable[Diagnostic], root: PurePath) -> dict[str, object]:
    """`root` is the documented root, from the top of the repository, where those tools start a path."""
    diagnostics = list(diagnostics)
    rules = sorted({each.rule or "" for each in diagnostics})
    driver = {"name": "docgen", "version": version("docgen"), "rules": [{"id": rule} for rule in rules]}
    run = {"tool": {"driver": driver}, "results": [_result(each, root) for each in diagnostics]}
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(found: Diagnostic, root: PurePath) -> dict[str, object]:
    uri = quote((root / found.file).as_posix(), errors="surrogateescape")
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": max(found.line, 1)}}
    return {
        "ruleId": found.rule,
        "level": found.severity,
        # A message may hold links in square brackets.
        "message": {"text": found.message.replace("](", "]\\(")},
        "locations": [{"physicalLocation": place}] if found.file else [],
    }
