"""What a server keeps from one build to the next, so that it need not read it from the cache."""

from dataclasses import dataclass, field

from docgen.incremental.preview import Preview
from docgen.incremental.state import State
from docgen.runtime.memos import Memos


@dataclass
class LastBuild:
    """Its parts fit each other only at the end of a build that succeeded."""

    state: State
    memos: Memos


@dataclass
class Memory:
    """For one output folder, one cache and one pool."""

    preview: Preview = field(default_factory=Preview)
    last: LastBuild | None = None
    """A build takes it out, and puts its own in when it succeeds."""
