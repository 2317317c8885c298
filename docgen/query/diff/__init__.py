"""What changed in the public interface between two indexes, and whether code written against the old one breaks."""

from docgen.query.diff.changes import Change, compare

__all__ = ["Change", "compare"]
