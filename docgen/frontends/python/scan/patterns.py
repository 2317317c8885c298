"""The patterns of a `match` statement."""

import ast

from docgen.frontends.python import terms as t
from docgen.frontends.python.scan.expressions import read
from docgen.frontends.python.scan.operations import attribute_of
from docgen.frontends.python.scan.scopes import Scope


def read_pattern(scope: Scope, pattern: ast.pattern, subject: int) -> int:
    """Bind what the pattern captures, and return the subject as it is where the pattern matches."""
    builder = scope.builder
    match pattern:
        case ast.MatchValue():
            read(scope, pattern.value)
        case ast.MatchClass():
            return _read_class_pattern(scope, pattern, subject)
        case ast.MatchOr():
            return builder.either([read_pattern(scope, option, subject) for option in pattern.patterns])
        case ast.MatchAs():
            subject = read_pattern(scope, pattern.pattern, subject) if pattern.pattern else subject
            _capture(scope, pattern.name, subject)
        case ast.MatchStar():
            _capture(scope, pattern.name, t.UNKNOWN)
        case ast.MatchSequence():
            shift = 0
            for position, element in enumerate(pattern.patterns):
                shift = len(pattern.patterns) if isinstance(element, ast.MatchStar) else shift
                read_pattern(scope, element, builder.term(t.Unpacked(subject, position - shift)))
        case ast.MatchMapping():
            for key, element in zip(pattern.keys, pattern.patterns, strict=True):
                read_pattern(scope, element, builder.term(t.Subscript(subject, (read(scope, key),))))
            _capture(scope, pattern.rest, subject)
    return subject


def _capture(scope: Scope, name: str | None, value: int) -> None:
    if name:
        scope.bind(name, scope.builder.copy(value))


def _read_class_pattern(scope: Scope, pattern: ast.MatchClass, subject: int) -> int:
    builder = scope.builder
    matched = builder.term(t.Narrowed(subject, read(scope, pattern.cls), holds=True))
    for position, element in enumerate(pattern.patterns):
        read_pattern(scope, element, builder.term(t.Unpacked(matched, position)))
    for name, element in zip(pattern.kwd_attrs, pattern.kwd_patterns, strict=True):
        field = attribute_of(scope, matched, name)
        line, column = builder.start(element)
        start = builder.lines[line - 1].rfind(name, 0, column)
        builder.use(field, scope.owner, (line, max(start, 0)), len(name) if start >= 0 else 0)
        read_pattern(scope, element, field)
    return matched
