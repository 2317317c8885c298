"""`make_unique<T>(...)` and its kin run a constructor of `T`."""

import re
from collections.abc import Iterator

from docgen.frontends.cpp.text.brackets import angle_end, group_end, skip_space, split_list
from docgen.frontends.cpp.text.source import SourceText, decode
from docgen.frontends.cpp.text.tokens import Token
from docgen.frontends.cpp.text.types import TEMPLATES
from docgen.frontends.hops.program import Program, hop
from docgen.model.references import Reference
from docgen.model.symbols import RECORD_KINDS

_FACTORY = re.compile(rf"({'|'.join(sorted(TEMPLATES.factories))})\s*(<)(?:\s*const\b)?[\w\s:]*?(\w+)\s*[<>]".encode())


def follow_factories(program: Program, path: str) -> Iterator[Reference]:
    """These are so common that each is read where it stands, without the definition around it."""
    if not program.holds(path, TEMPLATES.factories):
        return
    source = SourceText(program.texts[path])
    code = source.code
    for found in _FACTORY.finditer(code):
        opener = skip_space(code, angle_end(code, found.start(2)) or len(code))
        name = Token(decode(found[3]), "word", path, *source.position(found.start(3)))
        for use in program.references_at(name) if code.startswith(b"(", opener) else ():
            if use.source and (record := program.symbol(use.target)).kind in RECORD_KINDS:
                count = len(split_list(code, opener + 1, group_end(code, opener) - 1))
                for constructor in program.constructors(record, count):
                    yield hop(use.source, constructor.id, name, f"constructed by {decode(found[1])}")
