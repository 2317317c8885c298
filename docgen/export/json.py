"""The JSON export: writing it, reading it back, and its schema."""

import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from docgen.export.records import FORMAT, Export
from docgen.model.diagnostics import InputError

MAX_BYTES = 2 << 30
_REMEDY = "write it again with `docgen export --format json`"


class _Header(msgspec.Struct):
    format: int


def write_json(export: Export) -> bytes:
    """Compact, with one record on each line, so that `grep` and `diff` work on it."""
    encoder = msgspec.json.Encoder()
    parts = [b'{"format":%d' % export.format]
    for name in ("symbols", "references", "files", "diagnostics"):
        rows = encoder.encode_lines(getattr(export, name)).rstrip().replace(b"\n", b",\n")
        parts.append(b'"%s":[\n%s\n]' % (name.encode(), rows))
    return b",\n".join(parts) + b"}\n"


def schema() -> bytes:
    """The JSON Schema of an export."""
    document = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Export)}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_json(path: Path) -> Export:
    """Fields that this release does not know are passed over."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: larger than {MAX_BYTES >> 30} GB, the limit for an export")
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise InputError(f"{path}: cannot read this export: {error.strerror}") from error
    export = _decode(data, path)
    for problem in _dangling_ids(export):
        raise InputError(f"{path}: broken export: {problem}; {_REMEDY}")
    return export


def _decode(data: bytes, path: Path) -> Export:
    try:
        if (version := msgspec.json.decode(data, type=_Header).format) > FORMAT:
            raise InputError(f"{path}: `$.format` is {version}, and this docgen reads up to {FORMAT}; upgrade docgen")
        return msgspec.json.decode(data, type=Export)
    except msgspec.ValidationError as error:
        raise InputError(f"{path}: no docgen export: {error}; {_REMEDY}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        offset = int(found[1]) if (found := re.search(r"\(byte (\d+)\)", str(error))) else len(data)
        line, column = data.count(b"\n", 0, offset) + 1, offset - data.rfind(b"\n", 0, offset)
        raise InputError(f"{path}:{line}:{column}: broken export: {error}; {_REMEDY}") from error


def _dangling_ids(export: Export) -> Iterator[str]:
    ids: set[str] = set()
    for number, symbol in enumerate(export.symbols):
        if symbol.id in ids:
            yield f"`$.symbols[{number}]` repeats the id {symbol.id!r}"
        ids.add(symbol.id)
    for number, symbol in enumerate(export.symbols):
        for named in (*symbol.bases, *symbol.overrides, *filter(None, [symbol.parent])):
            if named not in ids:
                yield f"`$.symbols[{number}]` names {named!r}, which is no symbol's id"
    for number, reference in enumerate(export.references):
        for named in (reference.source, reference.target):
            if named not in ids:
                yield f"`$.references[{number}]` names {named!r}, which is no symbol's id"
