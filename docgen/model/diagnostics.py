"""What docgen has to say about its input."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "note"]


class Diagnostic(Struct, frozen=True, array_like=True, gc=False, order=True):
    """A located remark about the documented code. The site is built all the same."""

    file: str
    line: int
    severity: Severity
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"


class InputError(Exception):
    """Input that nothing can be built from. The message is one line with the cause and the remedy."""
