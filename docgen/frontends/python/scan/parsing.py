"""Parsing that keeps what it can of a file with syntax errors."""

import ast
import re
import sys
import warnings

from docgen.model.diagnostics import Diagnostic

MAX_REPAIRS = 20

_TYPE_PARAMETERS = re.compile(r"^(\s*(?:async\s+def|def|class)\s+\w+\s*)(\[(?:[^\[\]]|\[[^\[\]]*\])*\])")
_TYPE_STATEMENT = re.compile(r"^\s*type\s+\w+\s*[\[=]")
_DEFINITION = re.compile(r"\s*(?:async\s+def|def|class)\s")
_CONTINUATION = re.compile(r"\s*(?:$|[#)\]}]|(?:else|elif|except|finally)\b)")


def parse_quietly(text: str, mode: str = "exec") -> ast.AST:
    """Parse without printing the documented code's warnings, such as those for invalid escapes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text, mode=mode)


def parse(path: str, text: str) -> tuple[list[ast.stmt], list[Diagnostic]]:
    """The statements that parse, at their true positions, and a diagnostic for the first error."""
    lines = text.split("\n")
    diagnostics: list[Diagnostic] = []
    for _ in range(MAX_REPAIRS):
        try:
            module = parse_quietly("\n".join(lines))
        except SyntaxError as error:
            line = min(max(error.lineno or 1, 1), len(lines))
            diagnostics = diagnostics or [Diagnostic(path, line, "error", _describe(error))]
            if not (_drop_type_parameters(lines) or _drop_block(lines, line - 1)):
                break
        except (RecursionError, MemoryError):
            return [], [Diagnostic(path, 1, "error", "the code is nested more deeply than Python can parse")]
        except ValueError as error:
            return [], [Diagnostic(path, 1, "error", f"not Python source: {error}")]
        else:
            assert isinstance(module, ast.Module)
            return module.body, diagnostics
    return [], diagnostics


def _describe(error: SyntaxError) -> str:
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"syntax error: {error.msg} (read as Python {version}; for newer syntax, run docgen on a newer Python)"


def _drop_type_parameters(lines: list[str]) -> bool:
    """Blank the generic syntax of Python 3.12, which an older interpreter refuses, and keep the columns."""
    if sys.version_info >= (3, 12):
        return False
    before = list(lines)
    for number, line in enumerate(lines):
        if found := _TYPE_PARAMETERS.match(line):
            lines[number] = found[1] + " " * len(found[2].encode()) + line[found.end() :]
        elif _TYPE_STATEMENT.match(line):
            lines[number] = line[: _indent(line)] + "pass"
    return lines != before


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _drop_block(lines: list[str], failed: int) -> bool:
    """Replace the innermost definition or top-level statement around a line with `pass`."""
    first, ceiling = failed, sys.maxsize
    while first > 0:
        line = lines[first]
        if not _CONTINUATION.match(line) and _indent(line) < ceiling:
            ceiling = _indent(line)
            if ceiling == 0 or _DEFINITION.match(line):
                break
        first -= 1
    depth = _indent(lines[first]) if first else 0
    last = max(first, failed) + 1
    while last < len(lines) and (_CONTINUATION.match(lines[last]) or _indent(lines[last]) > depth):
        last += 1
    margin = lines[first][:depth]
    while first > 0 and lines[first - 1].startswith(margin + "@"):
        first -= 1
    replacement = [margin + "pass", *[""] * (last - first - 1)]
    changed = lines[first:last] != replacement
    lines[first:last] = replacement
    return changed
