"""References: each place where code names a symbol."""

from enum import StrEnum

from msgspec import Struct

NO_OWNER = ""
"""The source of a use that no symbol surrounds: an `#if`, a `using` line, the body of an absent test macro."""
WITH_OUT = ", given out="
"""Ends the reason of a hop to an operator's overload that few calls mean."""


class ReferenceKind(StrEnum):
    """How the code uses the target."""

    CALL = "call"
    USE = "use"
    MACRO = "macro"
    BINDING = "binding"


class Reference(Struct, array_like=True, gc=False):
    """One use of `target` inside the symbol `source`. Lines count from 1; columns count characters from 0."""

    source: str
    target: str
    kind: ReferenceKind
    exact: bool
    """False for a candidate: the language leaves it open, or no compiler saw it."""
    file: str
    line: int
    column: int
    length: int
    """The characters that spell the name; 0 where nothing does, as for a call inside a macro's expansion."""
    reason: str = ""
    """Why a hop leads to the target, such as "calling a Module runs forward". Empty where the code names it."""
    backend: str = ""
    """The backend for which the hop is taken, as its registry spells it: "CPU", "CUDA". Empty where it is for all."""
