"""The section labels after `@if` and `@cond`, joined by `!`, `&&`, `||` and brackets."""

import re
from collections.abc import Collection

CONDITION = re.compile(r"[ \t]*(\([^\n@\\]{0,500}\)|!?[\w.-]+)?")
_TOKEN = re.compile(r"[\w.-]+|&&|\|\||[!()]")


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
