"""Where the licence notice in a comment starts and ends, so that the text around it can be kept."""

import re

_START = re.compile(
    rb"^[ \t/*!#]*(?:copyright\b.{0,40}(?:\d{4}|\(c\)|\xc2\xa9|authors|contributors|inc\b)|(?:\(c\)|\xc2\xa9) *\d{4}"
    rb"|spdx-|licensed (?:under|to)\b|permission is hereby granted|all rights reserved|this file is (?:a )?part of"
    rb"|this (?:program|library|file) is free software|this source code (?:form is subject|is licensed)"
    rb"|use of this source code is governed|redistribution and use in source|distributed under the)",
    re.IGNORECASE | re.MULTILINE,
)
_VOCABULARY = re.compile(
    rb"licen[sc]|copyright|\(c\) *\d|warrant|redistribut|permission (?:is|to use|notice)|th(?:is|e) software"
    rb"|this notice|source versions|rights reserved|\bliab|\w@[\w-]+\.\w|contributors|spdx-|this file is (?:a )?part of"
    rb"|public domain|^[ \t/*!]*(?:authors?|created|written by|modified|contact|maintainers?|\$Id)\b",
    re.IGNORECASE | re.MULTILINE,
)
_PARAGRAPH = re.compile(rb"(?:[^\w\n]*+\w.*+\n?)++")
_SENTENCE_END = re.compile(rb"[.>][ \t\r*/]*$|\n(?=[^\w\n]*$)|\Z", re.MULTILINE)
_LINE_REST = re.compile(rb"(?<!\n).*\n?|")
_NEAR_THE_START = 600
_SHORT = 120


def licence_in(comment: bytes) -> tuple[int, int] | None:
    """The offsets of the whole lines that the notice takes."""
    first = _START.search(comment, 0, _NEAR_THE_START)
    if first is None:
        return None
    end, passed_over = first.end(), 0
    for paragraph in _PARAGRAPH.finditer(comment, first.start()):
        if words := list(_VOCABULARY.finditer(comment, *paragraph.span())):
            end, passed_over = words[-1].end(), 0
        elif (passed_over := passed_over + len(paragraph[0])) > _SHORT:  # More than a name or an address.
            break
    for pattern in (_SENTENCE_END, _LINE_REST):
        end = found.end() if (found := pattern.search(comment, end)) else end
    return first.start(), end
