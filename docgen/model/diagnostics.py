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


class CommentCounts(Struct, frozen=True, array_like=True):
    """What became of the documentation comments."""

    shown: int = 0
    hidden: int = 0
    """On purpose: by `@cond`, `@internal`, `#if 0`, `private:` or a setting."""
    reported: int = 0

    def __add__(self, other: "CommentCounts") -> "CommentCounts":
        return CommentCounts(self.shown + other.shown, self.hidden + other.hidden, self.reported + other.reported)

    def __str__(self) -> str:
        total = self.shown + self.hidden + self.reported
        advice = ": `docgen check` says where and why" * bool(self.reported)
        return (
            f"{total:,} documentation comment{'s' * (total != 1)}: {self.shown:,} shown, "
            f"{self.hidden:,} hidden on purpose, {self.reported:,} on no page{advice}"
        )


class InputError(Exception):
    """Input that nothing can be built from. The message is one line with the cause and the remedy."""
