"""Headers that the build would make from a template, as `config.h` from `config.h.in`."""

import re

from docgen.frontends.cpp.text.source import blank

SUFFIXES = (".in", ".cmake", ".cmakein", ".cmake.in")

_PLACEHOLDER = rb"(?:@\w+@|\$\{\w+\})"
_CHOSEN_BY_BUILD = re.compile(
    rb"^[ \t]*\#[ \t]*(?:cmakedefine01[ \t]+(\w+)|(?:cmake|meson)define\b|define[ \t]+(\w+)[ \t]+%s[ \t]*(?=\r?$|/))"
    rb"(?:[^/\n]|/(?!\*))*|^[ \t]*%s[ \t]*\r?$" % (_PLACEHOLDER, _PLACEHOLDER),
    re.MULTILINE,
)


def fixed_part(template: bytes) -> bytes:
    """Without the lines that the build decides, and with 0 for its other values. Offsets stay."""
    text = _CHOSEN_BY_BUILD.sub(lambda line: blank(line[0]), template)
    return re.sub(_PLACEHOLDER, lambda value: b"0".ljust(len(value[0])), text)


def configured(template: bytes) -> bytes:
    """A macro that always gets a value is 0, unless the parse has defined it to reach a branch."""
    names = filter(None, (line[1] or line[2] for line in _CHOSEN_BY_BUILD.finditer(template)))
    return fixed_part(template) + b"".join(b"\n#ifndef %s\n#define %s 0\n#endif" % (name, name) for name in names)
