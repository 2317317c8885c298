"""The Python side of a tree: files are scanned in workers or taken from the cache, and then linked."""

import sys
from concurrent.futures import Future
from pathlib import Path

import msgspec

from docgen.frontends.native_code import NativeCode
from docgen.frontends.operators import OperatorRegistry
from docgen.frontends.python.link.program import link
from docgen.frontends.python.scan.file import scan_file
from docgen.frontends.python.summary import FileSummary
from docgen.frontends.python.terms import Unknown
from docgen.layers.steps import run_again
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.project.tree import SourceFile, Tree
from docgen.runtime.digests import digest
from docgen.runtime.services import Services, WorkerError

STAGE = "Reading Python"
SMALL_BYTES = 100_000
"""Up to this much source is scanned in less time than a worker takes to start."""

_DECODER = msgspec.msgpack.Decoder(FileSummary)


def extract_python(
    tree: Tree, services: Services, native: NativeCode, bound: Extraction, registry: OperatorRegistry
) -> Extraction:
    """The symbols of the Python files and of the `bound` modules, which get their full names and stubs here."""
    native.texts.count_as_read(file.path for file in tree.python)
    encoded = {file.path: services.store.get(_key(file.path, file.digest)) for file in tree.python}
    missing = [file for file in tree.python if encoded[file.path] is None]
    is_small = sum((tree.root / file.path).stat().st_size for file in missing) <= SMALL_BYTES
    futures = [None if is_small else services.executor.submit(_scan, tree.root, file.path) for file in missing]
    for done, (file, future) in enumerate(zip(missing, futures, strict=True), 1):
        encoded[file.path] = _collect(tree, services, file, future)
        services.progress(STAGE, done, len(missing))
    return link(tree.root, [_DECODER.decode(data) for data in encoded.values() if data], native, bound, registry)


def _key(path: str, content: str) -> str:
    return f"python:{sys.version_info[:2]}:{content}:{path}"


def _scan(root: Path, path: str) -> tuple[str, bytes]:
    """With the digest of what was read: the file may have been saved since it was found."""
    data = (root / path).read_bytes()
    return digest(data), msgspec.msgpack.encode(scan_file(path, data))


def _collect(tree: Tree, services: Services, file: SourceFile, future: Future[tuple[str, bytes]] | None) -> bytes:
    try:
        content, data = future.result() if future else _scan(tree.root, file.path)
    except (WorkerError, OSError) as error:
        run_again()
        failure = Diagnostic(file.path, 1, "error", f"the file could not be read: {error}")
        return msgspec.msgpack.encode(FileSummary(file.path, [Unknown()], diagnostics=[failure]))
    services.store.put(_key(file.path, content), data)
    return data
