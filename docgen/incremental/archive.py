"""The results of a batch of jobs, packed as they travel from the worker and rest in the cache."""

import msgspec
import zstandard
from msgspec import Struct

from docgen.incremental.layout import PageContent
from docgen.model.diagnostics import CommentCounts, Diagnostic


class Result(Struct, array_like=True):
    """What a job gives. A page is without the theme, so that it outlives a change to that or to the navigation."""

    files: dict[str, bytes] = {}
    page: PageContent | None = None
    diagnostics: list[Diagnostic] = []
    comments: CommentCounts | None = None


def pack(results: dict[str, Result]) -> bytes:
    """`results` are by the name of the job."""
    return zstandard.compress(msgspec.msgpack.encode(results), 1)


def unpack(archive: bytes) -> dict[str, Result]:
    """What was packed."""
    return msgspec.msgpack.decode(zstandard.decompress(archive), type=dict[str, Result])
