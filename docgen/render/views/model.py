"""What the templates are given. A `str` is text that they escape; `Markup` is finished HTML."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from docgen.render.filters import Link as Link

NOTHING = Markup()


class More(NamedTuple):
    """The rest of a long list, in a file that loads on demand."""

    src: str
    key: str
    count_left: int


class LinkList(NamedTuple):
    """A labelled run of links, such as "Reimplemented in". `folded` are behind a click."""

    title: str
    links: Sequence[Link]
    folded: Sequence[Link] = ()
    more: More | None = None

    @property
    def is_nonpublic(self) -> bool:
        """Whether all its links are marked. The public ones come first."""
        return bool(self.links[0].mark)


class Place(NamedTuple):
    """Reads "Definition at line 12 of file db.h"."""

    role: str
    line: Link
    file: Link
    condition: str
    repository: str


class Row(NamedTuple):
    """A line of a summary table."""

    lead: Markup
    """A return type or a keyword."""
    entry: Markup
    brief: Markup = NOTHING
    labels: Sequence[str] = ()
    head: Markup = NOTHING
    """A template head, and a result that is too long for its column."""
    mark: str = ""


class Table(NamedTuple):
    """Rows, of which the last may load on demand."""

    rows: Sequence[Row]
    more: More | None = None


class Inherited(NamedTuple):
    """The rows that one base adds to a summary."""

    base: Link
    size: int
    table: Table
    certain: bool = True
    """False where template arguments decide whether it is a base."""


class Summary(NamedTuple):
    """A titled table."""

    title: str
    anchor: str
    table: Table
    inherited: Sequence[Inherited] = ()
    text: Markup = NOTHING

    @property
    def is_nonpublic(self) -> bool:
        """Whether all its rows are marked."""
        return not self.inherited and all(row.mark for row in self.table.rows)


class Contents(NamedTuple):
    """The most used names of a header or a package, or the guides under one heading; each with its brief."""

    title: Link
    brief: Markup
    rows: Sequence[tuple[Link, str, Markup]]
    """A name, its kind and its brief."""
    rest: Link | None = None


class Users(NamedTuple):
    """A part of Referenced by: direct users, tests, or callers through a base."""

    title: str
    size: int
    open: bool
    shown: Markup
    folded: Markup
    folded_size: int
    more: More | None
    continued_at: Sequence[Link]
    is_nonpublic: bool


class Value(NamedTuple):
    """An enumerator."""

    name: str
    anchor: str
    value: str
    labels: Sequence[str]
    text: Markup
    users: Sequence[Users]


class Body(NamedTuple):
    """The code of a definition."""

    numbers: str
    code: Markup
    line_count: int
    open: bool
    rest: Link | None
    """Leads to the lines that were left out."""
    more: More | None = None
    """Where the code is, if it loads when its fold opens."""


class ChainStep(NamedTuple):
    """A function of a chain, with why and where the one before leads to it."""

    link: Link
    reason: str = ""
    site: Link | None = None


class Chain(NamedTuple):
    """`ends` are what the list is about: the kernels that it leads to, or the Python function that it starts at."""

    ends: Sequence[Link]
    steps: Sequence[ChainStep]


class ChainGroup(NamedTuple):
    """The kernels of one backend, or those who reach a kernel. `others` are named without their chains."""

    title: str
    size: int
    chains: Sequence[Chain]
    others: Sequence[Link]

    @property
    def unnamed(self) -> int:
        return self.size - len(self.others) - sum(len(chain.ends) for chain in self.chains)


@dataclass(slots=True)
class Member:
    """All that is said of one symbol."""

    name: str
    anchor: str
    signatures: Sequence[Markup]
    labels: Sequence[str]
    text: Markup
    text_from: Link | None
    relations: Sequence[LinkList]
    places: Sequence[Place]
    users: Sequence[Users]
    references: LinkList | None
    bound: Sequence[tuple[Link, Markup]] = ()
    """The native symbols behind a Python name, each with its signature."""
    implementations: Sequence[tuple[str, Sequence[Link]]] = ()
    """Those of an operator, by backend."""
    value: Markup = NOTHING
    values: Sequence[Value] = ()
    body: Body | None = None
    kernels: Sequence[ChainGroup] = ()
    call_graph: bool = False
    overload: str = ""
    """Such as `1/3`."""
    name_anchor: str = ""
    """The anchor of the bare name, on the first of its overloads."""
    variants: "Sequence[Member]" = ()
    """One for each branch of an `#if`, with what is particular to it."""


class Details(NamedTuple):
    """A titled run of members."""

    title: str
    anchor: str
    members: Sequence[Member]


class Figure(NamedTuple):
    """A graph under a title that folds it."""

    title: str
    figure: Markup
    open: bool = True


class TreeRow(NamedTuple):
    """A row of a tree that is flattened, so that no depth can exhaust the stack."""

    link: Link
    kind: str
    brief: Markup
    has_children: bool
    open: bool
    closes: int
    """How many levels end after it."""


class OutlineHeading(NamedTuple):
    """An entry of a page's outline, in plain text."""

    title: str
    anchor: str
    children: "Sequence[OutlineHeading]" = ()


@dataclass(slots=True)
class PageView:
    """Every page fills the parts that it has, and its template says where they go."""

    template: str
    name: str
    kind: str = ""
    """Such as "Class Reference"."""
    scope: str = ""
    """What stands before the name in the title, with its separator."""
    mark: str = ""
    crumbs: Sequence[Link] = ()
    brief: Markup = NOTHING
    actions: Sequence[Link] = ()
    introduction: Markup = NOTHING
    """Text that comes before the summaries."""
    continuation: Markup = NOTHING
    """The rest of the introduction, folded."""
    condition: str = ""
    member_condition: str = ""
    """What holds for all the members beyond `condition`. No member repeats either."""
    include: Markup = NOTHING
    subject: Member | None = None
    relations: Sequence[LinkList] = ()
    diagrams: Sequence[Figure] = ()
    summaries: Sequence[Summary] = ()
    text: Markup = NOTHING
    text_first: bool = False
    """Whether the description is short enough to stand before the summaries, in place of its brief."""
    text_outline: Sequence[OutlineHeading] = ()
    details: Sequence[Details] = ()
    all_members: Sequence[Link] = ()
    users: Sequence[Users] = ()
    code: Markup = NOTHING
    tree: Sequence[TreeRow] = ()
    cards: Sequence[Link] = ()
    api: Sequence[Contents] = ()
    api_more: More | None = None
    guides: Sequence[Contents] = ()
    names: Sequence[tuple[str, Sequence[Link]]] = ()
    symbol_ids: list[str] | None = None
    """The symbols whose hover cards this page serves; None for a page that documents none."""

    @property
    def title(self) -> str:
        """The whole title as text."""
        return f"{self.scope}{self.name} {self.kind}".strip()

    @property
    def has_description(self) -> bool:
        """Whether there is anything to put under Detailed Description."""
        return bool(self.text or (self.subject and (self.subject.text or self.subject.bound)))

    @property
    def has_uses(self) -> bool:
        """Whether there is anything to put under Definition and Uses."""
        return bool(self.subject and (self.subject.places or self.subject.users or self.subject.references))
