"""Scans one file."""

from functools import partial
from pathlib import Path

from docgen.frontends.python.depth import deep_recursion
from docgen.frontends.python.scan import docstrings
from docgen.frontends.python.scan.parsing import parse
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.scan.sheet import Sheet
from docgen.frontends.python.scan.statements import read_statement
from docgen.frontends.python.source import decode
from docgen.frontends.python.summary import Summary
from docgen.model.diagnostics import Diagnostic


def scan_file(root: Path, path: str) -> Summary:
    """The summary of a file. What is wrong with the file is among the summary's diagnostics."""
    text, error = decode(root / path)
    with deep_recursion():
        summary = _scan(path, text)
    if error:
        line = text.count("\n", 0, max(text.find("\N{REPLACEMENT CHARACTER}"), 0)) + 1
        remedy = "save the file as UTF-8, or name its encoding in a coding line"
        summary.diagnostics.insert(
            0, Diagnostic(path, line, "error", f"Python cannot decode the file ({error}): {remedy}")
        )
    return summary


def _scan(path: str, text: str) -> Summary:
    sheet = Sheet(path, text)
    summary = sheet.summary
    body, summary.diagnostics = parse(path, text)
    summary.comment = docstrings.module_comment(sheet, body)
    summary.extends_path = "sys.path" in text
    scope = Scope(sheet, "module")
    for node, following in zip(body, [*body[1:], None], strict=False):
        sheet.deferred.append((node.lineno, partial(read_statement, scope, node, following)))
    _run_deferred(sheet, len(body))
    summary.bindings |= {name: term for name, term in scope.state.items() if name[0] != "."}
    while sheet.deferred:
        _run_deferred(sheet, len(sheet.deferred))
    for parent, name, item, key in sheet.additions:
        if (index := sheet.variables.get((parent, name))) is not None:
            for value in sheet.definitions[index].values:
                sheet.grow(value, item, key)
    return summary


def _run_deferred(sheet: Sheet, count: int) -> None:
    for _ in range(count):
        line, job = sheet.deferred.popleft()
        try:
            job()
        except RecursionError:
            message = "the code is nested too deeply to follow, so some of its references are missing"
            sheet.summary.diagnostics.append(Diagnostic(sheet.summary.path, line, "warning", message))
