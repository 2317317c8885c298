"""Matching brackets and splitting lists in text whose comments and literals are blank."""

import re

_BRACKET = re.compile(rb"[(){}\[\]]")
_ANGLE_OR_STOP = re.compile(rb"->|<<|<=|>=|[<>(\[{;})\]]")
_LIST_MARK = re.compile(rb"->|<<|<=|[,<(\[{]")
_SPACE = re.compile(rb"\s*")


def skip_space(code: bytes, at: int) -> int:
    """The first offset from `at` that is no white space."""
    match = _SPACE.match(code, at)
    return match.end() if match else at


def skip_space_back(code: bytes, at: int) -> int:
    """The end of the last token before `at`."""
    while at > 0:
        start = max(at - 80, 0)
        at = start + len(code[start:at].rstrip())
        if at > start:
            break
    return at


def word_start(code: bytes, end: int) -> int:
    """Where the identifier that ends at `end` starts; `end` if there is none."""
    while end > 0 and (code[end - 1 : end].isalnum() or code[end - 1] in b"_$" or code[end - 1] > 127):
        end -= 1
    return end


def group_end(code: bytes, opener: int) -> int:
    """The offset after the bracket that closes the round, square or curly one at `opener`."""
    depth = 0
    for match in _BRACKET.finditer(code, opener):
        depth += 1 if match[0] in b"({[" else -1
        if depth == 0:
            return match.end()
    return len(code)


def group_ends(code: bytes) -> dict[int, int]:
    """`group_end` of each opening bracket that is closed, by the offset after it."""
    ends, waiting = {}, []
    for match in _BRACKET.finditer(code):
        if match[0] in b"({[":
            waiting.append(match.end())
        elif waiting:
            ends[waiting.pop()] = match.end()
    return ends


def angle_end(code: bytes, opener: int) -> int | None:
    """The offset after the `>` that closes the `<` at `opener`; None if it is a comparison."""
    depth, at, without_comparisons = 0, opener, None
    spaced = 0  # How many `<` stand apart, as in `N < 3`.
    while match := _ANGLE_OR_STOP.search(code, at):
        mark, at = match[0], match.end()
        if mark in (b"(", b"[", b"{"):
            at = group_end(code, match.start())
        elif mark == b"<":
            spaced += depth > 0 and code[at - 2 : at + 1] == b" < "
            depth += 1
        elif mark == b">":
            depth -= 1
            if depth == 0:
                return at
            without_comparisons = without_comparisons or (at if depth == spaced else None)
        elif len(mark) == 1:
            break
    return without_comparisons


def group_start(code: bytes, end: int) -> int | None:
    """The offset of the bracket that the one before `end` closes."""
    closer = code[end - 1]
    opener = b"([{<"[b")]}>".index(closer)]
    depth = 0
    for at in range(end - 1, -1, -1):
        byte = code[at]
        depth += (byte == closer) - (byte == opener)
        if depth == 0:
            return at
        if byte in b";{}" and closer == ord(">"):
            break
    return None


def split_list(code: bytes, start: int, end: int) -> list[tuple[int, int]]:
    """The spans between the outermost commas."""
    spans, first, at = [], start, start
    while match := _LIST_MARK.search(code, at, end):
        mark, at = match[0], match.end()
        if mark == b",":
            spans.append((first, match.start()))
            first = at
        elif mark == b"<":
            closed = angle_end(code, match.start())
            at = closed if closed and closed <= end else at
        elif len(mark) == 1:
            at = group_end(code, match.start())
    if spans or code[first:end].strip():
        spans.append((first, end))
    return spans
