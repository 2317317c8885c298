"""Scans one file."""

import ast
import sys
from functools import partial

from docgen.frontends.python.depth import deep_recursion
from docgen.frontends.python.scan import docstrings
from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.scan.cython.statements import Cython
from docgen.frontends.python.scan.parsing import parse
from docgen.frontends.python.scan.scopes import Scope
from docgen.frontends.python.scan.statements import read_statement
from docgen.frontends.python.scan.type_parameters import TypeParameters
from docgen.frontends.python.source import decode, is_cython
from docgen.frontends.python.summary import FileSummary
from docgen.model.diagnostics import Diagnostic


def scan_file(path: str, data: bytes) -> FileSummary:
    """The summary of a file. What is wrong with the file is among the summary's diagnostics."""
    text, error = decode(data)
    with deep_recursion():
        summary = _scan(path, text)
    if error:
        line = text.count("\n", 0, max(text.find("\N{REPLACEMENT CHARACTER}"), 0)) + 1
        remedy = "save the file as UTF-8, or name its encoding in a coding line"
        summary.diagnostics.insert(
            0, Diagnostic(path, line, "error", f"Python cannot decode the file ({error}): {remedy}")
        )
    return summary


def _scan(path: str, text: str) -> FileSummary:
    builder = SummaryBuilder(path, text)
    summary = builder.summary
    body = _statements(builder, text)
    summary.comment = docstrings.module_comment(builder, body)
    summary.extends_path = "sys.path" in text
    scope = Scope(builder, "module")
    for node, following in zip(body, [*body[1:], None], strict=False):
        builder.deferred.append((node.lineno, partial(read_statement, scope, node, following)))
    _run_deferred(builder, len(body))
    summary.bindings |= {name: term for name, term in scope.state.items() if name[0] != "."}
    while builder.deferred:
        _run_deferred(builder, len(builder.deferred))
    for parent, name, item, key in builder.additions:
        if (index := builder.variables.get((parent, name))) is not None:
            for value in builder.definitions[index].values:
                builder.grow(value, item, key)
    summary.unplaced = docstrings.unplaced_comments(builder, body)
    return summary


def _statements(builder: SummaryBuilder, text: str) -> list[ast.stmt]:
    summary = builder.summary
    dialect: Cython | TypeParameters
    if is_cython(summary.path):
        dialect = Cython(builder, text)
    else:
        module, summary.diagnostics = parse(summary.path, text)
        if not summary.diagnostics or sys.version_info >= (3, 12):
            return module.body
        dialect = TypeParameters(builder, text)
    module, summary.diagnostics = parse(summary.path, dialect.text)
    summary.diagnostics += dialect.diagnostics if isinstance(dialect, Cython) else []
    dialect.visit(module)
    return module.body


def _run_deferred(builder: SummaryBuilder, count: int) -> None:
    for _ in range(count):
        line, job = builder.deferred.popleft()
        try:
            job()
        except RecursionError:
            message = "the code is nested too deeply to follow, so some of its references are missing"
            builder.summary.diagnostics.append(Diagnostic(builder.summary.path, line, "warning", message))
