"""Parsing that keeps what it can of a file with syntax errors."""

import ast
import re
import sys
import warnings

from docgen.frontends.python.source import is_cython
from docgen.model.diagnostics import Diagnostic

MAX_REPAIRS = 20

_DEFINITION = re.compile(r"\s*(?:async\s+def|def|class)\s")
_CONTINUATION = re.compile(r"\s*(?:$|[#)\]}]|(?:else|elif|except|finally)\b)")


def parse_quietly(text: str, mode: str = "exec") -> ast.AST:
    """Parse without printing the documented code's warnings, such as those for invalid escapes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text, mode=mode)


def parse(path: str, text: str) -> tuple[ast.Module, list[Diagnostic]]:
    """The statements that parse, at their true positions, and a diagnostic for each that is left out."""
    lines = text.split("\n")
    diagnostics: list[Diagnostic] = []
    failure = f"the file is left out after {MAX_REPAIRS} syntax errors"
    for _ in range(MAX_REPAIRS):
        try:
            module = parse_quietly("\n".join(lines))
        except SyntaxError as error:
            line = min(max(error.lineno or 1, 1), len(lines))
            diagnostics.append(Diagnostic(path, line, "error", _describe(error, path)))
            if not _drop_block(lines, line - 1):
                failure = "the file is left out for its syntax errors"
                break
        except (RecursionError, MemoryError):
            failure = "the code is nested more deeply than Python can parse"
            break
        except ValueError as error:
            failure = f"not Python source: {error}"
            break
        else:
            assert isinstance(module, ast.Module)
            return module, diagnostics
    return ast.Module([], []), [*diagnostics[:1], Diagnostic(path, 1, "error", failure)]


def _describe(error: SyntaxError, path: str) -> str:
    if is_cython(path):
        return f"syntax error, or Cython that docgen cannot read: {error.msg}"
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    return f"syntax error: {error.msg} (read as Python {version}; for newer syntax, run docgen on a newer Python)"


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
