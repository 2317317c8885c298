"""What is left of an `#if` condition when some of its macros are known."""

import re

from docgen.frontends.cpp.text.conditions import Assignment, conjunction, evaluate, names_in, negation, parse


def without_macros(condition: str, known: Assignment) -> str | bool:
    """Its value if that is settled. Else the parts that still count, each with its own text."""
    node = parse(condition)
    names = names_in(node)
    if names.isdisjoint(known):
        return condition
    if (value := evaluate(node, known, frozenset(names - known.keys()))) is not None:
        return bool(value)
    for mark in ("||", "&&"):
        if len(parts := _split(condition, mark)) > 1:
            rest = [left for part in parts if isinstance(left := without_macros(part, known), str)]
            return " || ".join(rest) if mark == "||" else conjunction(rest)
    if not (bracketed := re.fullmatch(r"(!?)\s*\((.*)\)", condition)):
        return condition
    inner = without_macros(bracketed[2].strip(), known)
    return negation(inner) if bracketed[1] and isinstance(inner, str) else inner


def _split(condition: str, mark: str) -> list[str]:
    """At each `mark` outside brackets."""
    parts: list[str] = []
    for part in condition.split(mark):
        is_inside = bool(parts) and parts[-1].count("(") > parts[-1].count(")")
        parts.append(parts.pop() + mark + part if is_inside else part)
    return [part.strip() for part in parts]
