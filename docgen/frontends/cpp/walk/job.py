"""The job that parses one unit, or builds one precompiled header, and reads the files that it owns."""

import os
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import Cursor, load
from docgen.frontends.cpp.clang.unit import ParseError, Unit
from docgen.frontends.cpp.facts import MACRO, NONE, UNKNOWN_NAME, ParseResult
from docgen.frontends.cpp.text.header_templates import configured
from docgen.frontends.cpp.text.source import WORD, SourceText, blank, decode
from docgen.frontends.cpp.walk.declarations import Walker
from docgen.frontends.cpp.walk.leftovers import record_leftovers
from docgen.frontends.cpp.walk.names import HIDDEN_PREFIX, CursorNames
from docgen.frontends.cpp.walk.reads import ParseInputs
from docgen.frontends.cpp.walk.recorder import Recorder

Edit = tuple[int, int, str]
"""Put this text, padded with spaces, between two offsets."""


class ParseJob(Struct, frozen=True):
    """Paths are relative to `root`, but for `main`."""

    library: str
    root: str
    main: str
    arguments: tuple[str, ...]
    encoding: str = "utf-8"
    owned: tuple[str, ...] = ()
    branching: tuple[str, ...] = ()
    """The owned files that have an `#if`."""
    edits: dict[str, list[Edit]] = {}
    templates: dict[str, str] = {}
    """The files from which absent headers are made, each with that header's path."""
    unread: dict[str, list[tuple[int, int]]] = {}
    """Of an owned file that is listed here, only the declarations that touch these lines are needed."""
    linked: dict[str, str] = {}
    """The path of each documented file that is a link, by its real path."""
    precompiles: bool = False
    """`main` lists the headers of a precompiled header."""
    save_as: str | None = None
    distrusted: bool = False
    """Headers are known to be missing."""
    must_be_clean: bool = False
    """Fail on an error that may come from seeing more of the standard library than the unit includes."""


def parse_and_walk(job: ParseJob) -> bytes:
    """The encoded `ParseResult`."""
    originals = {path: Path(job.root, path).read_bytes() for path in (*job.edits, *job.templates)}
    texts = {str(Path(job.root, path)): _edited(originals[path], edits) for path, edits in job.edits.items()}
    texts |= {str(Path(job.root, header)): configured(originals[path]) for path, header in job.templates.items()}
    linked = job.linked | {header: path for path, header in job.templates.items()}
    saving = job.precompiles
    # Clang keeps the bodies that a caller's meaning can rest on: constexpr ones, and those that deduce a type.
    bodies = bool(job.owned) or not saving
    with Unit(load(job.library), job.main, job.arguments, texts, saving=saving, bodies=bodies) as unit:
        errors = list(unit.errors())
        if errors and job.must_be_clean and not UNKNOWN_NAME.search(errors[0].message):
            raise ParseError(errors[0].message)
        # Saving comes first, as a walk leaves traces in the unit.
        if job.save_as and not unit.save(job.save_as):
            raise ParseError("the precompiled header could not be saved")
        reads, top_level = ParseInputs(unit, job.root, linked, originals), unit.top_level()
        tree_path, recorders = cache(reads.tree_path), _recorders(unit, job, reads)
        result = ParseResult(error_count=len(errors), read=reads.digests, header_names=reads.header_names(top_level))
        result.faulty = sorted(filter(None, map(tree_path, {error.file for error in errors})))
        result.counter = _counter(unit, top_level) if saving else 0
        for error in errors:
            if recorder := recorders.get(error.file):
                recorder.error_offsets.append(error.offset)
                recorder.facts.errors.append((recorder.source.line(error.offset), _portable(error.message, job.root)))
            elif not result.outside_error and tree_path(error.file) is None:
                result.outside_error = f"{Path(reads.path(error.file)).name or 'flags'}: {error.message}"
        for recorder in recorders.values():
            recorder.error_offsets.sort()
            recorder.distrusted = job.distrusted or bool(errors)
        if recorders:
            _walk(unit, top_level, Walker(unit, tree_path, recorders, top_level), recorders)
        result.files = [recorder.finish() for recorder in recorders.values()]
        for facts in result.files:
            reads.use_code_offsets(facts)
        return msgspec.msgpack.encode(result)


def counter_probe(key: str) -> str:
    """The last line of a precompiled header, from which its job reads `__COUNTER__`."""
    return f"enum {{ {HIDDEN_PREFIX}_counter_{key} = __COUNTER__ }};\n"


def _counter(unit: Unit, top_level: list[Cursor]) -> int:
    for probe in top_level[-1:]:
        for value in unit.children(probe) if probe.kind == kinds.ENUM else ():
            return int(unit.library.clang_getEnumConstantDeclValue(value))
    return 0


def _edited(original: bytes, edits: list[Edit]) -> bytes:
    data = bytearray(original)
    for start, end, text in edits:
        data[start:end] = text.encode() + blank(bytes(data[start + len(text) : end]))
    return bytes(data)


def _portable(message: str, root: str) -> str:
    message = message.replace(root + os.sep, "")
    return message if len(message) <= 300 else f"{message[:300]}…"


def _recorders(unit: Unit, job: ParseJob, reads: ParseInputs) -> dict[int, Recorder]:
    owned, recorders = set(job.owned), dict[int, Recorder]()
    for file in reads.entered:
        if (path := reads.path(file)) in owned:
            recorders[file] = Recorder(path, file, SourceText(reads.contents(file), job.encoding), job.unread.get(path))
            # Asking goes through every range of the precompiled headers, and most files have only a guard.
            recorders[file].skipped = sorted(unit.skipped(file)) if path in job.branching else []
    return recorders


def _walk(unit: Unit, cursors: list[Cursor], walker: Walker, recorders: dict[int, Recorder]) -> None:
    for cursor in cursors:
        if cursor.kind == kinds.MACRO_EXPANSION:
            file, offset = unit.place_of(cursor)
            if recorder := recorders.get(file):
                recorder.expansions[offset] = cursor
    walker.visit([cursor for cursor in cursors if not _is_instantiation(unit, cursor)])
    for recorder in recorders.values():
        record_leftovers(unit, recorder)
        _record_macro_uses(unit, walker.names, recorder)


def _is_instantiation(unit: Unit, cursor: Cursor) -> bool:
    """Clang lists one at the top level as soon as it is made: before the namespace that holds its template."""
    if cursor.kind not in kinds.FUNCTIONS and cursor.kind != kinds.VARIABLE:
        return False
    written_in = unit.library.clang_getCursorLexicalParent(cursor).kind
    return written_in == kinds.NAMESPACE or written_in in kinds.RECORDS


def _record_macro_uses(unit: Unit, names: CursorNames, recorder: Recorder) -> None:
    """A macro's use belongs to the innermost declaration around it."""
    waiting = sorted(recorder.owners, key=lambda span: (-span[0], span[1]))
    around: list[tuple[int, int, int]] = []
    generated = {each.target for each in recorder.facts.declarations if each.declared_by != NONE}
    for offset in recorder.expansion_offsets:
        if not recorder.needs(offset, offset):
            continue
        while waiting and waiting[-1][0] <= offset:
            around.append(waiting.pop())
        around = [span for span in around if offset < span[1]]
        macro: Cursor = unit.library.clang_getCursorReferenced(recorder.expansions[offset])
        word = WORD.match(recorder.source.raw, offset)
        if word and (target := names.of(macro).target):
            owners = [owner for start, _, owner in around if start != offset or owner not in generated]
            use = (owners[-1] if owners else NONE, MACRO, len(decode(word[0])))
            recorder.uses[offset, recorder.index(target)] = use
