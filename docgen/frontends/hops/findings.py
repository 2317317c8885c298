"""What a step of the search for hops gives."""

from msgspec import Struct

from docgen.model.references import Reference


class Findings(Struct, array_like=True):
    """Each step fills its own parts."""

    hops: list[Reference] = []
    launches: list[Reference] = []
    """The uses that are calls after all."""
    stored: list[Reference] = []
    """From a field, a variable or a function's result to a function whose address it is given."""
    cpu_kernels: list[str] = []
    entries: list[tuple[str, str, str, str]] = []
    """A registry's look-up, a key, a function and its backend."""
    lookups: list[str] = []
    """The look-ups whose names a file holds."""
