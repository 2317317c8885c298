"""A docstring as numbered lines, which blocks cut by indentation."""

from typing import NamedTuple


class Line(NamedTuple):
    """A blank line has no text."""

    number: int
    indent: int
    text: str


def split_lines(docstring: str) -> list[Line]:
    """The first line stands behind the quotes, so it counts as level with the others."""
    raw = docstring.expandtabs().split("\n")
    lines = [Line(number, len(line) - len(line.lstrip()), line.strip()) for number, line in enumerate(raw)]
    first, *rest = lines
    if first.text.endswith(":") and rest and not rest[-1].text:
        # All the rest may be that line's block: only the closing quotes show the margin.
        return [first._replace(indent=0), *outdented([*rest[:-1], rest[-1]._replace(text='"')])[:-1]]
    return [first._replace(indent=0), *outdented(rest)]


def outdented(lines: list[Line]) -> list[Line]:
    """The lines without their common margin."""
    margin = min((line.indent for line in lines if line.text), default=0)
    return [Line(number, max(indent - margin, 0), text) for number, indent, text in lines] if margin else lines


def block_end(lines: list[Line], start: int, indent: int) -> int:
    """The end of the lines from `start` that stand right of `indent`, without the blank ones after them."""
    end = start
    for position in range(start, len(lines)):
        if lines[position].text:
            if lines[position].indent <= indent:
                break
            end = position + 1
    return end


def paragraph_end(lines: list[Line], start: int) -> int:
    """The first blank line from `start`."""
    return next((position for position in range(start, len(lines)) if not lines[position].text), len(lines))


def joined(lines: list[Line]) -> str:
    """The lines as text."""
    return "\n".join(" " * line.indent + line.text if line.text else "" for line in outdented(lines)).strip("\n")


def hanging(first: Line, text: str, rest: list[Line]) -> list[Line]:
    """A block that starts with `text` behind a label on the line `first`."""
    return [Line(first.number, 0, text), *outdented(rest)] if text else outdented(rest)


def items(lines: list[Line]) -> list[tuple[Line, list[Line]]]:
    """Each line at the margin, with those below it that are indented."""
    found: list[tuple[Line, list[Line]]] = []
    for line in outdented(lines):
        if line.text and (not line.indent or not found):
            found.append((line, []))
        elif found:
            found[-1][1].append(line)
    return found
