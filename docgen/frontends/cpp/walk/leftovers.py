"""Text at file level that gave no declaration: macro uses, and whatever Clang could not parse."""

from docgen.frontends.cpp.clang.unit import Unit
from docgen.frontends.cpp.facts import NONE
from docgen.frontends.cpp.walk.mentions import OpenNames
from docgen.frontends.cpp.walk.recorder import Recorder
from docgen.frontends.cpp.walk.uses import Body


def record_leftovers(unit: Unit, recorder: Recorder) -> None:
    """Look for names between the declarations."""
    at = 0
    for start, end, _ in [*sorted(recorder.owners), (len(recorder.source.raw), 0, NONE)]:
        if start > at:
            names = OpenNames(unit, recorder, Body(), (at, start), NONE)
            names.record(everywhere=recorder.has_error(at, start - 1), in_template=False)
        at = max(at, end)
