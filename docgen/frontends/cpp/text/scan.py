"""The job that reads files once before any is parsed."""

from collections.abc import Collection
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from docgen.frontends.cpp.text.code_lines import CodeLines
from docgen.frontends.cpp.text.comments import Comments, ScannedComment
from docgen.frontends.cpp.text.directives import Directives, read_directives
from docgen.frontends.cpp.text.header_templates import fixed_part
from docgen.frontends.cpp.text.hints import (
    MacroRole,
    intrinsics_in,
    macro_roles,
    signs_in,
    upper_case_names,
    upper_case_types,
    words_in,
)
from docgen.frontends.cpp.text.macro_blocks import macro_blocks
from docgen.frontends.cpp.text.modules import ModuleUnit, read_module_unit
from docgen.frontends.cpp.text.source import SourceText
from docgen.runtime.digests import digest


class Scan(Struct, array_like=True, gc=False):
    """What planning needs to know of a file, and the macros and comments that it holds."""

    directives: Directives = msgspec.field(default_factory=Directives)
    module: ModuleUnit = msgspec.field(default_factory=ModuleUnit)
    comments: list[ScannedComment] = []
    signs: list[str] = []
    intrinsics: list[str] = []
    macro_roles: dict[str, MacroRole] = {}
    upper_case_names: list[str] = []
    upper_case_types: list[str] = []
    macro_blocks: list[tuple[int, int, str]] = []
    weight: int = 0
    """A measure of the time that Clang takes to read it."""
    outline: str = ""
    """A digest of the weight, and of the directives without their places."""
    code: str = ""
    """The digest of its `CodeLines`."""
    digest: str = ""
    """Of the bytes that were scanned."""


def scan_files(root: Path, paths: list[str], encoding: str, templates: Collection[str]) -> list[bytes]:
    """The encoded `Scan` of each file. Those among `templates` stand for a header that the build would make."""
    scans = (
        (_scan_template if path in templates else scan)((root / path).read_bytes(), path, encoding) for path in paths
    )
    return [msgspec.msgpack.encode(each) for each in scans]


def _scan_template(data: bytes, path: str, encoding: str) -> Scan:
    return replace(scan(fixed_part(data), path, encoding), code=digest(data), digest=digest(data))


def scan(data: bytes, path: str, encoding: str = "utf-8") -> Scan:
    """The scan of one file's bytes."""
    source = SourceText(data, encoding)
    comments, words = Comments(source, path), words_in(source)
    directives = read_directives(source, comments)
    module, lines = read_module_unit(source, directives), CodeLines(source)
    for define in directives.defines:
        define.offset = lines.offset(define.offset)
    # Rounded, so that small edits leave the plan of shared headers as it is.
    weight = 1 << (source.statements.count(b";") + 4).bit_length()
    outline = (
        [(line.name, line.angled, line.branch, line.leading) for line in directives.includes],
        [(branch.condition, branch.parent, branch.has_code) for branch in directives.branches],
        [(define.name, define.branch) for define in directives.defines],
        (directives.guarded, directives.has_code, weight, module.name),
    )
    return Scan(
        directives=directives,
        module=module,
        comments=comments.documenting(),
        signs=signs_in(source, words),
        intrinsics=intrinsics_in(words),
        macro_roles=macro_roles(source, words),
        upper_case_types=upper_case_types(source),
        upper_case_names=upper_case_names(words),
        code=lines.digest,
        digest=digest(data),
        macro_blocks=macro_blocks(source),
        weight=weight,
        outline=digest(repr(outline)),
    )
