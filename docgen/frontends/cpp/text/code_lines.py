"""A file as those that include it see it: without blank lines, lines of comments, and comments at the ends of lines.

So an edit to a header's comments leaves the parses of its includers valid.
"""

from array import array
from bisect import bisect_right

from docgen.frontends.cpp.text.source import SourceText
from docgen.runtime.digests import digest


class CodeLines:
    """Files with one `digest` give each token the same `offset`."""

    def __init__(self, source: SourceText) -> None:
        self._starts, self._dropped = array("q", [0]), array("q", [0])
        kept = [b""]
        start = length = 0
        for line in source.bare.split(b"\n"):
            code = line.rstrip()
            if code or kept[-1].endswith(b"\\"):
                if start - length != self._dropped[-1]:
                    self._starts.append(start)
                    self._dropped.append(start - length)
                kept.append(code)
                length += len(code) + 1
            start += len(line) + 1
        self.digest = digest(b"\n".join(kept))

    def offset(self, in_file: int) -> int:
        return in_file - self._dropped[bisect_right(self._starts, in_file) - 1]
