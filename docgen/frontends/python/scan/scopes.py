"""Python's scoping rules, and what each name holds at the current point of the code."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from docgen.frontends.python.scan.builder import SummaryBuilder
from docgen.frontends.python.summary import MODULE, NO_PARENT
from docgen.frontends.python.terms import UNKNOWN, Either, Global, Narrowed

State = dict[str, int]
"""The term of each name. A key such as `.self.head` is a refinement: what a test or an assignment has just shown."""

ScopeKind = Literal["module", "class", "function", "inline"]


@dataclass
class Loop:
    """The states in which a loop's body is left early."""

    breaks: list[State] = field(default_factory=list)
    continues: list[State] = field(default_factory=list)


class Scope:
    """An `inline` scope is a comprehension or a list of type parameters: like a class, it runs where it stands."""

    def __init__(
        self, builder: SummaryBuilder, kind: ScopeKind, parent: "Scope | None" = None, definition: int = MODULE
    ) -> None:
        self.builder = builder
        self.kind = kind
        self.parent = parent
        self.definition = definition
        self.owner: int = parent.owner if parent else MODULE
        """The definition that uses are put down to."""
        self.enclosing_class: int | None = parent.enclosing_class if parent else None
        if kind == "class":
            self.enclosing_class = definition
        self.class_name = "" if self.enclosing_class is None else builder.definitions[self.enclosing_class].name
        self.receiver: int | None = parent.receiver if parent and kind != "class" else None
        """The term of `self` or `cls` in the method around this scope."""
        self.state: State = {}
        self.reachable = True
        self.has_refinements = False
        self.locals: set[str] = set()
        self.globals: set[str] = set()
        self.cells: dict[str, int] = {}
        """Locals that a nested function may rebind at any time, each as a reserved `Either` of all its values."""
        self.annotations: dict[str, int] = {}
        self.history: dict[str, list[int]] = {}
        self.loops: list[Loop] = []
        self.conditions: list[str] = []
        self.is_proxy = False
        """Whether it is the body of a class with `__getattr__`."""
        self.block = 0
        """The first line of the innermost block of statements."""
        self.branches = 0
        """How many `if`, `try` and `match` statements are open."""
        self._captured: list[_Snapshot] = parent._snapshots() if parent and kind == "function" else []

    @property
    def member_parent(self) -> int:
        """The parent of what is defined here."""
        return self.definition if self.kind in ("module", "class") else NO_PARENT

    @property
    def running(self) -> "Scope":
        """The function, class or module whose code this is."""
        return self.parent.running if self.kind == "inline" and self.parent else self

    def read(self, name: str) -> int:
        """The term of a name at this point."""
        if name in self.cells:
            return self.cells[name]
        if name in self.state:
            return self.state[name]
        if name in self.globals:
            return self.builder.term(Global(name))
        if name in self.locals:
            return UNKNOWN
        if self.kind == "function":
            return self._read_captured(name)
        outer = self.parent
        while outer and outer.kind == "class" and self.definition != NO_PARENT:
            outer = outer.parent
        return outer.read(name) if outer else self.builder.term(Global(name, early=True))

    def bind(self, name: str, term: int) -> None:
        """Give a name a value, and forget what was known of the old one."""
        self.drop_refinements(name)
        self.state[name] = term
        self.history.setdefault(name, []).append(term)
        if name in self.cells:
            self.builder.widen(self.cells[name], term)

    def share(self, name: str) -> None:
        """Make a local one that nested functions may rebind."""
        self.cells[name] = self.builder.reserve(Either(()))

    def declare_nonlocal(self, name: str) -> None:
        """Join the enclosing function's variable."""
        for snapshot in self._captured:
            if name in snapshot.scope.cells:
                self.cells[name] = snapshot.scope.cells[name]
                return

    def set_refinement(self, path: str, term: int) -> None:
        """Note what a name or a chain of attributes holds from here on."""
        self.state["." + path] = term
        self.has_refinements = True

    def drop_refinements(self, path: str) -> None:
        """Drop the refinements of a name or a chain of attributes, and of its own attributes."""
        if self.has_refinements:
            self.state.pop("." + path, None)
            for key in [key for key in self.state if key.startswith(f".{path}.")]:
                del self.state[key]

    def refinement(self, path: str) -> int | None:
        """What is known here of a name or a chain of attributes."""
        refined = self.state.get("." + path)
        if refined is None and self.kind == "inline" and self.parent and path.partition(".")[0] not in self.locals:
            return self.parent.refinement(path)
        return refined

    def leave(self) -> State | None:
        """The state at the end of a branch; None if the branch never gets there."""
        return self.state if self.reachable else None

    def enter(self, state: State) -> None:
        """Start a branch."""
        self.state, self.reachable = dict(state), True

    def join(self, exits: Sequence[State | None]) -> None:
        """Go on where branches meet."""
        states = [state for state in exits if state is not None]
        self.reachable = bool(states)
        if states:
            self.state = states[0] if len(states) == 1 else self._merged(states)

    def _merged(self, states: list[State]) -> State:
        merged = dict(states[0])
        differing = {key: None for state in states for key, term in state.items() if merged.get(key) != term}
        differing.update((key, None) for key in merged if key[0] == "." and self.has_refinements)
        for key in differing:
            if key[0] != ".":
                merged[key] = self.builder.either(state[key] for state in states if key in state)
            elif refined := self._merged_refinement(key, states, is_rebound=key[1:] in differing):
                merged[key] = refined
            else:
                merged.pop(key, None)
        return merged

    def _merged_refinement(self, key: str, states: list[State], *, is_rebound: bool) -> int | None:
        """A refinement lasts if each branch has one, or has given the name a new value. "Is not" must be the same."""
        options = [state.get(key, state.get(key[1:]) if is_rebound else None) for state in states]
        known = [option for option in dict.fromkeys(options) if option is not None]
        terms = (self.builder.terms[option] for option in known)
        is_denied = any(isinstance(term, Narrowed) and not term.holds for term in terms)
        return None if None in options or (is_denied and len(known) > 1) else self.builder.either(known)

    def _snapshots(self) -> "list[_Snapshot]":
        if self.parent is None:
            return []
        outer = self._captured if self.kind == "function" else self.parent._snapshots()
        if self.kind == "class":
            return outer
        return [_Snapshot(self, dict(self.state), {name: len(terms) for name, terms in self.history.items()}), *outer]

    def _read_captured(self, name: str) -> int:
        for snapshot in self._captured:
            if name in snapshot.scope.globals:
                break
            if name in snapshot.scope.locals:
                return snapshot.read(name)
        return self.builder.term(Global(name))


@dataclass
class _Snapshot:
    """An enclosing scope at the point where a function is defined."""

    scope: Scope
    state: State
    bindings_so_far: dict[str, int]

    def read(self, name: str) -> int:
        """The function may run at any later time, so every later value counts too."""
        if name in self.scope.cells:
            return self.scope.cells[name]
        later = self.scope.history.get(name, [])[self.bindings_so_far.get(name, 0) :]
        return self.scope.builder.either([self.state[name], *later] if name in self.state else later)
