"""What a module defines, and how it is described."""

import pytest


def test_kinds(check):
    check(
        """
        import enum, typing
        from typing import Protocol, TypeAlias
        T = typing.TypeVar("T")
        Rows = list[int]
        Maybe: TypeAlias = "Rows | None"
        a, (b, *c) = 1, (2, 3)
        for index in range(3): pass
        class Base(enum.IntFlag): ...
        class Mode(Base):
            READ = enum.auto()
            _ignore_ = []
            def describe(self): ...
        class Sized(Protocol):
            limit: int
            def __init__(self):
                self.count, other.size = 0, 1
            @property
            def size(self): ...
            @size.setter
            def size(self, value): self.late = value
        class Sub(Sized):
            def reset(self):
                self.count = 0
                self.size = 0
        """,
        """
        symbol m.T variable
        symbol m.Rows typedef
        symbol m.Maybe typedef
        symbol m.c variable
        nosymbol m.index
        symbol m.Mode enum
        symbol m.Mode.READ enumerator
        symbol m.Mode._ignore_ field
        symbol m.Mode.describe method
        symbol m.Sized.limit field
        symbol m.Sized.count field
        symbol m.Sized.late field
        symbol m.Sized.size property
        count m.Sized.size 1
        nosymbol m.Sub.count
        ref m.Sub.reset -> m.Sized.count
        ref m.Sub.reset -> m.Sized.size
        """,
    )


def test_a_signature_is_as_written_with_links(check):
    index = check(
        """
        class Tile: ...
        def traced(level): ...
        @traced(level=1)
        async def run(
            tile: "Tile",  # A comment: with a colon.
            /,
            key=lambda a: "#",
            *rest: Tile,
        ) -> dict[str, Tile]: pass
        """,
        "calls m.run -> m.traced",
    )
    [run] = index.named("m.run")
    expected = '@traced(level=1) async def run(tile: "Tile", /, key=lambda a: "#", *rest: Tile) -> dict[str, Tile]'
    assert run.declaration.text == expected
    assert [piece.text for piece in run.declaration.printed() if piece.target] == ["traced", "Tile", "Tile", "Tile"]
    assert (run.declaration.attributes, run.declaration.name) == (["@traced(level=1)"], "run")
    assert [parameter.name for parameter in run.declaration.parameters] == ["tile", "key", "*rest"]
    assert run.labels == ["async"]


def test_comments_of_every_style(check):
    check(
        '''
        ## @package m
        #  Tile sizes.

        #: Sphinx above.
        ABOVE = 1
        BEHIND = 2  #: Sphinx behind.
        # An ordinary remark.
        PLAIN = 3
        ## Doxygen block.
        #  @param x The width.
        def block(x): ...
        class C:
            def __init__(self):
                self.size = 0
                """Of the instance."""
        ''',
        """
        brief m 'Tile sizes.'
        brief m.ABOVE 'Sphinx above.'
        brief m.BEHIND 'Sphinx behind.'
        nodoc m.PLAIN remark
        nodoc m.PLAIN Sphinx
        brief m.block 'Doxygen block.'
        doc m.block 'The width.'
        brief m.C.size 'Of the instance.'
        """,
    )


def test_a_stub_and_its_module_are_one(check):
    index = check(
        {
            "pkg/__init__.py": "",
            "pkg/io.py": 'class File:\n  def read(self): ...\ndef load(path):\n  """Opens it."""',
            "pkg/io.pyi": "class File:\n  size: int\n  def read(self) -> bytes: ...\ndef load(path: str) -> File: ...",
            "pkg/compiled.pyi": "def fast() -> None: ...",
            "use.py": "from pkg import compiled, io\ndef f(): io.load('').read(); compiled.fast()",
        },
        """
        count pkg.io 1
        count pkg.io.load 1
        signature pkg.io.load '(path: str) -> File'
        brief pkg.io.load 'Opens it.'
        symbol pkg.io.File.size field
        ref use.f -> pkg.io.File.read
        ref use.f -> pkg.compiled.fast
        """,
    )
    places = [(place.file, place.role) for place in index.named("pkg.io.load")[0].locations]
    assert places == [("pkg/io.py", "definition"), ("pkg/io.pyi", "declaration")]


def test_both_branches_define_one_symbol(check):
    check(
        """
        import sys
        def a(): ...
        def b(): ...
        if sys.platform == "win32":
            def clock(): a()
            def only(): ...
        else:
            def clock(): b()
        def f(): clock()
        """,
        "count m.clock 1\nref m.clock -> m.a\nref m.clock -> m.b\nref m.f -> m.clock\ncondition m.only win32",
    )


def test_a_keyword_names_a_dataclass_field(check):
    check(
        "from dataclasses import dataclass\n@dataclass\nclass P:\n x: int\n y: int = 0\ndef f(): P(x=1)",
        "uses m.f -> m.P.x\nnoref m.f -> m.P.y",
    )


def test_generic_syntax_is_read_by_any_python(check):
    code = """
        class A:
            def run(self): ...
        type Many[T] = list[T]
        class Box[T]:
            def get[U: A](self, other: U) -> T: other.run(); A()
        def f(box: Box[A]): box.get(1).run()
        class Pair[
            K,  # größe
            V: dict[str, list[int]],
        ](Box[K]):
            '''Write it as:

            type x = Pair[int, dict]
            '''
    """
    index = check(
        code,
        """
        symbol m.Many typedef
        ref m.f -> m.A.run
        ref m.Box.get -> m.A.run
        base m.Pair -> m.Box
        signature m.Pair 'class Pair[K, V: dict[str, list[int]]](Box[K])'
        doc m.Pair 'type x = Pair[int, dict]'
        """,
    )
    assert list(index.diagnostics) == []


@pytest.mark.parametrize(
    "native",
    [
        {"lib.c": "int tick(void) { return 1; }\nstatic int hidden(void) { return 0; }"},
        {"lib.cpp": 'namespace n { extern "C" int tick() { return 1; } }\nint hidden() { return 0; }'},
    ],
)
def test_ctypes(check, native):
    tick = "tick" if "lib.c" in native else "n::tick"
    code = """
        import ctypes, functools, numpy
        from ctypes import CDLL as Library, cdll
        @functools.cache
        def load(): return Library("a.so")
        alias = cdll.LoadLibrary("a.so").tick
        class Wrapper:
            def __init__(self): self._lib = ctypes.cdll.liba
            def field(self): self._lib.tick()
        def result(): load().tick(); load().hidden()
        def aliased(): alias()
        def annotated(lib: ctypes.CDLL): lib["tick"]()
        def by_text(): getattr(numpy.ctypeslib.load_library("a", "."), "tick")()
        def by_prototype(): ctypes.CFUNCTYPE(None)(("tick", load()))()
        def unknown(lib): lib.tick()
        def of_the_system(): Library("libc.so.6").tick(); Library(ctypes.util.find_library("m")).tick()
    """
    callers = ["Wrapper.field", "result", "aliased", "annotated", "by_text", "by_prototype"]
    lines = [f"{verb} m.{caller} -> {tick}" for caller in callers for verb in ("ref", "calls")]
    lines += [f"noref m.{caller} -> {tick}" for caller in ("unknown", "of_the_system")]
    check({**native, "m.py": code}, "\n".join([*lines, "noref m.result -> hidden"]))


def test_ctypes_reads_a_variable(check):
    code = "import ctypes\ndef f(): ctypes.c_int.in_dll(ctypes.CDLL('a.so'), 'level')"
    check({"lib.cpp": "int level;", "m.py": code}, "uses m.f -> level")


def test_properties_of_other_spellings(check):
    code = """
        class Base:
            def _get(self): "From the getter."
            size = property(_get)
            width = property(_get, doc="Its own.")
        class Derived(Base):
            @Base.size.setter
            def size(self, value): ...
    """
    check(code, "brief m.Base.size 'From the getter.'\nbrief m.Base.width 'Its own.'\nsymbol m.Derived.size property")
