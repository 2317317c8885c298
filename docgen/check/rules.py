"""What `docgen check` looks for."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Rule(StrEnum):
    """As printed, and as `--ignore` takes it."""

    UNDOCUMENTED = "undocumented"
    WRONG_PARAMETER = "wrong-param"
    MISSING_PARAMETER = "missing-param"
    DEAD_REFERENCE = "dead-ref"
    UNPLACED_COMMENT = "unplaced-comment"


ERRORS = frozenset({Rule.DEAD_REFERENCE, Rule.WRONG_PARAMETER})
"""These fail the check."""


class Finding(Struct, frozen=True):
    """One place that goes against a rule."""

    severity: Literal["error", "warning"]
    file: str
    line: int
    message: str
    rule: Rule

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message} [{self.rule}]"
