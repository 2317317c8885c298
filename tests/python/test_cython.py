from textwrap import dedent

import pytest

from docgen.frontends.python.scan.file import scan_file
from tests.support.expectations import unmet

FILES = {
    "geo/shape.h": """
        namespace geo { struct Rect { Rect(int); double area() const; int width; }; enum Side { LEFT }; }
        double c_norm(const double* values);
    """,
    "other.c": "double sqrt(double x) { return x; }",
    "geo/__init__.py": "from geo.core import Box\ndef use(): Box(1).size()",
    "geo/shape.pxd": """
        cdef extern from "shape.h" namespace "geo" nogil:
            cdef cppclass Rect:
                Rect(int) except +
                double area() const
                int width
                bint operator==(const Rect&)
            enum Side:
                LEFT, RIGHT
        cdef extern from "shape.h":
            double norm "c_norm" (const double*)
        cdef extern from "<math.h>":
            double sqrt(double)
    """,
    "geo/core.pxd": """
        cdef class Box:
            cdef readonly int depth
            cpdef double size(self, int scale=*) except? -1
    """,
    "geo/core.pyx": '''
        from .shape cimport Rect, norm, sqrt, LEFT
        include "more-parts.pxi"
        DEF LIMIT = 10UL
        ctypedef unsigned long long count_t
        ctypedef double (*metric_t)(const double*, int) noexcept
        ctypedef fused real:
            float
            double
        cdef enum Mode:
            FAST = 1
            SLOW
        cdef struct Pair:
            int first, *rest
        cdef inline double measure(
            const double[:, ::1] values not None,  # größe
            Box owner=None,
        ) noexcept nogil:
            """Measures."""
            cdef:
                Py_ssize_t i = 0, n = sizeof(double*)
            for i from 0 <= i < n by 2:
                owner.reset()
            return norm(<const double*> &values[0, 0]) + sqrt(LEFT)
        cdef class Box:
            """Holds a rectangle."""
            cdef Rect* rect
            def __cinit__(self, int width):
                self.rect = new Rect(width)
                if self.rect == NULL:
                    raise MemoryError, "full"
            cpdef double size(self, int scale=1) except? -1:
                return self.rect.area() * self.rect.width + part()
            cdef void reset(self): pass
            property label:
                """Its name."""
                def __get__(self): return measure(None)
    ''',
    "geo/more-parts.pxi": "cdef int part():\n    return LIMIT",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_cython_is_a_bridge(analyse, line_end):
    analysis = analyse({path: dedent(text).replace("\n", line_end).encode() for path, text in FILES.items()})
    expected = """
        ref geo.use -> geo.core.Box.size
        calls geo.core.Box.size -> geo::Rect::area
        uses geo.core.Box.size -> geo::Rect::width
        calls geo.core.Box.size -> geo.core.part
        ref geo.core.part -> geo.core.LIMIT
        ref geo.core.Box.__cinit__ -> geo::Rect
        ref geo.core.measure -> c_norm
        ref geo.core.measure -> geo::LEFT
        ref geo.core.measure -> geo.core.Box.reset
        noref geo.core.measure -> sqrt
        nosymbol geo.shape.Rect
        count geo.core.Box.size 1
        signature geo.core.Box.size 'cpdef double size(self, int scale=1) except? -1'
        signature geo.core.measure '(const double[:, ::1] values not None, Box owner=None) noexcept nogil'
        signature geo.core.Box.depth 'cdef readonly int depth'
        signature geo.core.Pair.rest 'int *rest'
        brief geo.core.measure Measures.
        symbol geo.core.count_t typedef
        symbol geo.core.metric_t typedef
        symbol geo.core.real typedef
        symbol geo.core.Mode.SLOW enumerator
        symbol geo.core.Box.label property
        ref geo.core.Box.label -> geo.core.measure
        includes geo/core.pyx -> geo/more-parts.pxi
    """
    assert unmet(analysis, expected) == []
    assert list(analysis.index.diagnostics) == []


def test_cut_off_cython_never_raises():
    for text in (FILES["geo/shape.pxd"], FILES["geo/core.pyx"]):
        for line in text.split("\n"):
            words = line.split()
            for count in range(len(words)):
                for part in (words[:count], words[:count] + words[count + 1 :], [*words[:count], "("]):
                    source = f"def kept(): ...\ncdef extern from *:\n    {' '.join(part)}\n"
                    assert scan_file("m.pyx", source.encode()).definitions[0].name == "kept"
