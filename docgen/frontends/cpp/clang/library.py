"""Loading libclang and declaring the functions that docgen calls."""

import ctypes
import os
from ctypes import POINTER, c_char_p, c_int, c_uint, c_ulong, c_void_p
from functools import cache

from docgen.frontends.cpp.environment import SHUT_OUT


class Cursor(ctypes.Structure):
    """`node` is a declaration's address; in an expression, `second` is the expression's."""

    _fields_ = (("kind", c_int), ("xdata", c_int), ("node", c_void_p), ("second", c_void_p), ("unit", c_void_p))


class String(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("flags", c_uint))


class SourceLocation(ctypes.Structure):
    _fields_ = (("manager", c_void_p), ("language", c_void_p), ("raw", c_uint))


IN_MACRO = 1 << 31
"""This bit of a raw location is set inside an expansion. Without it, raw locations in one file differ as offsets do."""


class SourceRange(ctypes.Structure):
    _fields_ = (("manager", c_void_p), ("language", c_void_p), ("start", c_uint), ("end", c_uint))


class RangeList(ctypes.Structure):
    _fields_ = (("count", c_uint), ("ranges", POINTER(SourceRange)))


class ClangType(ctypes.Structure):
    _fields_ = (("kind", c_int), ("first", c_void_p), ("second", c_void_p))


class UnsavedFile(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("contents", c_char_p), ("length", c_ulong))


Visitor = ctypes.PYFUNCTYPE(c_int, Cursor, Cursor, c_void_p)
InclusionVisitor = ctypes.PYFUNCTYPE(None, c_void_p, POINTER(SourceLocation), c_uint, c_void_p)
CONTINUE, RECURSE = 1, 2

# A function without argument types takes structures and references as they are, which is faster.
_RESULTS: dict[type | None, str] = {
    Cursor: """getCursorReferenced getCursorSemanticParent getCanonicalCursor getSpecializedCursorTemplate
        getOverloadedDecl getCursorLexicalParent getTypeDeclaration getTranslationUnitCursor""",
    String: """getCursorSpelling getCursorDisplayName getCursorUSR getFileName getDiagnosticSpelling getTypeSpelling
        getCursorPrettyPrinted""",
    SourceLocation: "getCursorLocation getDiagnosticLocation",
    c_char_p: "getCString",
    SourceRange: "getCursorExtent",
    ClangType: "getCursorType getCanonicalType",
    POINTER(RangeList): "getSkippedRanges",
    c_void_p: """createIndex getDiagnosticSetFromTU getDiagnosticInSet getCursorPrintingPolicy getFileContents
        getIncludedFile""",
    None: """disposeString disposeIndex disposeTranslationUnit disposeSourceRangeList getInclusions
        disposeOverriddenCursors getOverriddenCursors getFileLocation getExpansionLocation""",
}


@cache
def load(path: str) -> ctypes.PyDLL:
    """The library at `path`. The GIL stays held: releasing it around millions of short calls only costs time."""
    for name in SHUT_OUT:
        os.environ.pop(name, None)
    library = ctypes.PyDLL(path)
    # A parse can hang, and the worker's other thread must then still be able to end the process.
    library.clang_parseTranslationUnit2 = ctypes.CDLL(path).clang_parseTranslationUnit2  # type: ignore[attr-defined]
    for result, names in _RESULTS.items():
        for name in names.split():
            getattr(library, f"clang_{name}").restype = result
    return library


def text(library: ctypes.PyDLL, string: String, errors: str = "replace") -> str:
    """The value of `string`, which is freed."""
    value: bytes = library.clang_getCString(string) or b""
    library.clang_disposeString(string)
    return value.decode(errors=errors)
