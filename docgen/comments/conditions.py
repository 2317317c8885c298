"""Which branches of `@if` and `@cond` count. A condition is section labels, joined by `!`, `&&`, `||` and brackets."""

import re
from collections.abc import Collection

BRANCH_COMMANDS = ("if", "ifnot", "elseif", "else")

_BRANCH = re.compile(r"[@\\](ifnot|if|elseif|else|endif)\b")
_CONDITION = re.compile(r"[ \t]*(\([^\n@\\]{0,500}\)|!?[\w.-]+)?")
_TOKEN = re.compile(r"[\w.-]+|&&|\|\||[!()]")


def chosen_branch(text: str, position: int, command: str, enabled: Collection[str]) -> int | None:
    """Where the text goes on after one of `BRANCH_COMMANDS` that ends at `position`; None if an `@endif` is missing."""
    searching = command in ("if", "ifnot")
    if searching:
        value, position = read_condition(text, position, enabled)
        if value == (command == "if"):
            return position
    depth = 0
    for mark in _BRANCH.finditer(text, position):
        depth += (mark[1] in ("if", "ifnot")) - (mark[1] == "endif")
        if depth < 0 or (searching and not depth and mark[1] == "else"):
            return mark.end()
        if searching and not depth and mark[1] == "elseif":
            value, position = read_condition(text, mark.end(), enabled)
            if value:
                return position
    return None


def read_condition(text: str, position: int, enabled: Collection[str]) -> tuple[bool, int]:
    """Whether the condition at `position` holds, and where it ends."""
    found = _CONDITION.match(text, position)
    return (holds(found[1] or "", enabled), found.end()) if found else (False, position)


def holds(condition: str, enabled: Collection[str]) -> bool:
    """Whether the enabled labels make the condition true. An empty one is false."""
    outer: list[tuple[bool, bool, bool]] = []
    any_before, all_so_far, negated = False, bool(condition), False
    for token in _TOKEN.findall(condition):
        if token == "!":
            negated = not negated
        elif token == "(":
            outer.append((any_before, all_so_far, negated))
            any_before, all_so_far, negated = False, True, False
        elif token == "||":
            any_before, all_so_far = any_before or all_so_far, True
        elif token != "&&":
            value = token in enabled
            if token == ")" and outer:
                value = any_before or all_so_far
                any_before, all_so_far, negated = outer.pop()
            all_so_far, negated = all_so_far and value != negated, False
    return any_before or all_so_far
