"""What Python's authors write reaches the name that it is about."""


def test_the_constructor_of_a_record_class(check):
    index = check(
        '''
        import attr, dataclasses
        from dataclasses import KW_ONLY, InitVar, dataclass, field
        from typing import ClassVar
        class Unit: ...
        @dataclass
        class Base:
            """A base.

            Args:
                unit: What the sizes are in.
            """
            unit: Unit
            count: ClassVar[int] = 0
            area: int = field(init=False)
            size: int = 1
        @dataclasses.dataclass(frozen=True)
        class Box(Base):
            late: int = field(default=3, kw_only=True)
            size: int = 2
            tags: list[str] = field(default_factory=list)
            _: KW_ONLY
            seed: InitVar[int]
        @dataclass
        class Own:
            x: int
            def __init__(self, text): ...
        @dataclass(init=False)
        class Bare:
            x: int
        @attr.s
        class Old:
            _secret = attr.ib(default=None)
            constant: int = 3
        def make(): Box(unit=Unit())
        ''',
        """
        nosymbol m.Bare.__init__
        signature m.Own.__init__ '(self, text)'
        signature m.Old.__init__ '(self, secret=None)'
        calls m.make -> m.Box.__init__
        ref m.make -> m.Base.unit
        doc m.Base.unit 'What the sizes are in.'
        """,
    )
    declaration = index.symbol("py:m:Box.__init__").declaration
    assert declaration.text == (
        "def __init__(self, unit: Unit, size: int = 2, tags: list[str] = list(), *, late: int = 3, seed: InitVar[int])"
        " -> None"
    )
    assert [piece.target for piece in declaration.printed() if piece.target] == ["py:m:Unit"]


def test_every_docstring_of_a_name_is_kept(check):
    check(
        '''
        from functools import partial
        from typing import Annotated, overload
        from pydantic import Field
        @overload
        def read(x: str):
            """From text."""
        @overload
        def read(x: bytes):
            """From bytes."""
        def read(x):
            """Reads."""
        read_all = partial(read, 1)
        read_all.__doc__ = "Reads {what}.".format(what="all")
        def use(): read_all()
        class lazy(property): ...
        class Tank:
            """A tank.

            Attributes:
                level (float): How full it is.
                own: From the list.
            """
            #: Above it.
            own = 1
            """Below it."""
            litres: int = Field(description="The volume.")
            price: Annotated[int, Field(description="In cents.")]
            def __init__(self): self.level = self.plain = 0
            @lazy
            def depth(self):
                """Gets the depth."""
            @depth.setter
            def depth(self, value):
                """Moves the float."""

        #: Stands alone.

        ''',
        """
        brief m.read Reads.
        doc m.read 'From text. From bytes.'
        doc m.read_all Reads
        calls m.use -> m.read
        symbol m.Tank.depth property
        doc m.Tank.depth 'Gets the depth. Moves the float.'
        brief m.Tank.level 'How full it is.'
        nodoc m.Tank.plain full
        doc m.Tank.own 'Below it. Above it.'
        doc m.Tank.litres 'The volume.'
        doc m.Tank.price 'In cents.'
        diagnostic m.py ''
        """,
    )


def test_functions_of_one_name_stay_apart(check):
    check(
        """
        import sys
        from functools import singledispatch
        from plum import dispatch
        def a(): ...
        def b(): ...
        @singledispatch
        def show(x): ...
        @show.register
        def _(x: int): a()
        @show.register(float)
        def _(x): b()
        def as_text(x): ...
        show.register(str, as_text)
        @dispatch
        def add(x: int): a()
        @dispatch
        def add(x: str): b()
        def old(): a()
        def old(): b()
        if sys.platform == "win32":
            def variant(): ...
        else:
            def variant(): ...
        def use(): add(1); old()
        """,
        """
        count m._ 2
        noref m._@m.py:9 -> m.b
        candidate m.show -> m._@m.py:9
        candidate m.show -> m._@m.py:11
        candidate m.show -> m.as_text
        candidate m.use -> m.add@m.py:15
        candidate m.use -> m.add@m.py:17
        ref m.use -> m.old@m.py:19
        noref m.use -> m.old@m.py:18
        count m.variant 1
        """,
    )
