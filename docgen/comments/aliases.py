"""Commands that a project defines for itself, as in Doxygen's `ALIASES`."""

import re
from collections.abc import Mapping

ADDED_LINE_END = "\t\n"
"""A line end that an alias made. A comment's own tabs are spaces by now, so line numbers can leave these out."""

_USE = re.compile(r"[@\\](?:[@\\]|(?<!\w.)(\w[\w-]*))")
_DEFINITION = re.compile(r"([\w-]+)(?:\{(\d{1,2})(.*)\})?")
_PARAMETER = re.compile(r"\\(\d{1,2})")
_LINE_END = re.compile(r"\^\^|\\n(?![a-z])|\\_linebr")
_BRACE = re.compile(r"\\.|[{}]")
_MAX_DEPTH = 16
_MAX_GROWTH = 200_000


def line_count(text: str, start: int, end: int) -> int:
    """How many of the source's lines end between two places of an expanded text."""
    return text.count("\n", start, end) - text.count(ADDED_LINE_END, max(start - 1, 0), end)


class Aliases:
    """Keys are `name` or `name{2}`; values hold `\\1`, `\\2` for the arguments and `^^` for a line end."""

    def __init__(self, definitions: Mapping[str, str]) -> None:
        self._bodies: dict[str, dict[int, tuple[str, str]]] = {}
        for key, body in definitions.items():
            if found := _DEFINITION.fullmatch(key.strip()):
                text = _LINE_END.sub("\n", body).replace("\n", ADDED_LINE_END)
                self._bodies.setdefault(found[1], {})[int(found[2] or 0)] = (text, found[3] or ",")

    def expand(self, text: str) -> tuple[str, list[tuple[int, str]]]:
        """The text with each alias replaced, and what went wrong on which of its lines."""
        if not self._bodies:
            return text, []
        expansion = _Expansion(self._bodies)
        return expansion.of(text, ()), expansion.problems


class _Expansion:
    def __init__(self, bodies: dict[str, dict[int, tuple[str, str]]]) -> None:
        self.problems: list[tuple[int, str]] = []
        self._bodies = bodies
        self._budget = _MAX_GROWTH
        self._line = 0

    def of(self, text: str, active: tuple[str, ...]) -> str:
        parts, done, counted = [], 0, 0
        closers = _closing_braces(text)
        for use in _USE.finditer(text):
            name = use[1] if use[1] in self._bodies else (use[1] or "").partition("-")[0]
            if use.start() < done or name not in self._bodies or self._budget < 0:
                continue
            if not active:
                self._line, counted = self._line + text.count("\n", counted, use.start()), use.start()
            start = use.start() + 1 + len(name)
            close = closers.get(start) if any(self._bodies[name]) else None
            replacement = self._replacement(name, text[start + 1 : close] if close else None, active)
            if replacement is not None:
                parts += [text[done : use.start()], replacement]
                done = close + 1 if close else start
        return "".join([*parts, text[done:]])

    def _replacement(self, name: str, inside: str | None, active: tuple[str, ...]) -> str | None:
        body, arguments = self._overload(name, inside)
        key = f"{name}{{{len(arguments)}}}" if arguments else name
        if body is None:
            return None
        if key in active or len(active) > _MAX_DEPTH:
            chain = " -> ".join(filter(None, (*active, key)))
            self.problems.append((self._line, f"alias cycle: {chain}" if key in active else "aliases nest too deeply"))
            return f"\\@{name}"
        values = dict(enumerate((self.of(argument, (*active, "")) for argument in arguments), 1))
        text = _PARAMETER.sub(lambda number: values.get(int(number[1]), number[0]), body)
        self._budget -= len(text) + 1
        if self._budget < 0:
            self.problems.append((self._line, f"aliases add more than {_MAX_GROWTH:,} characters to one comment"))
        return self.of(text, (*active, key))

    def _overload(self, name: str, inside: str | None) -> tuple[str | None, list[str]]:
        """The definition that takes the most of the arguments. Its last one takes any that are left over."""
        for count, (body, separator) in sorted(self._bodies[name].items(), reverse=True):
            arguments = [] if inside is None else _arguments(inside, separator, count)
            if len(arguments) == count:
                return body, arguments
        return None, []


def _closing_braces(text: str) -> dict[int, int]:
    closers, opened = {}, []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif brace[0] == "}" and opened:
            closers[opened.pop()] = brace.start()
    return closers


def _arguments(inside: str, separator: str, most: int) -> list[str]:
    arguments: list[str] = []
    depth = start = 0
    for mark in re.finditer(rf"\\.|[{{}}]|{re.escape(separator)}", inside):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark[0] == separator and not depth and len(arguments) < most - 1:
            arguments.append(inside[start : mark.start()])
            start = mark.end()
    return [argument.replace(f"\\{separator}", separator) for argument in (*arguments, inside[start:])]
