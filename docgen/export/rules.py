"""The names of what `docgen check` looks for."""

from enum import StrEnum


class Rule(StrEnum):
    """As printed, and as `--ignore` takes it."""

    UNDOCUMENTED = "undocumented"
    WRONG_PARAMETER = "wrong-param"
    MISSING_PARAMETER = "missing-param"
    DEAD_REFERENCE = "dead-ref"
