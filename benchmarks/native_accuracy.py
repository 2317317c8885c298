"""Holds docgen's exact references, made with no settings, against Clang's with the project's real flags."""

import argparse
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from clang import cindex

import docgen
from docgen.model.relations import grouped

Kinds = cindex.CursorKind
FUNCTIONS = (Kinds.FUNCTION_DECL, Kinds.CXX_METHOD, Kinds.CONSTRUCTOR, Kinds.DESTRUCTOR, Kinds.CONVERSION_FUNCTION)
SCOPES = (Kinds.NAMESPACE, Kinds.LINKAGE_SPEC, Kinds.CLASS_DECL, Kinds.STRUCT_DECL)
TAGS = (Kinds.CLASS_DECL, Kinds.STRUCT_DECL, Kinds.UNION_DECL, Kinds.ENUM_DECL, Kinds.CLASS_TEMPLATE)
NAMES = (Kinds.DECL_REF_EXPR, Kinds.MEMBER_REF_EXPR, Kinds.MEMBER_REF, Kinds.TYPE_REF, Kinds.TEMPLATE_REF)
ROWS = (
    "Functions",
    "Overloaded functions",
    "Constructors",
    "Destructors",
    "Operators",
    "Types",
    "Fields",
    "Other values",
)
ROW_OF_KIND = {
    **dict.fromkeys(("class", "struct", "union", "enum", "typedef", "concept"), "Types"),
    **dict.fromkeys(("variable", "enumerator"), "Other values"),
    **{"constructor": "Constructors", "destructor": "Destructors", "field": "Fields"},
}
Place = tuple[str, int, str]
"""The file, the line and the name of a declaration."""
FORWARD = ("", 0)
"""The place of a forward declaration, which stands for any class of its name."""


class Body(NamedTuple):
    """A function's lines, and what Clang sees it name: True where its own text does, False inside a macro's."""

    file: str
    lines: range
    targets: dict[Place, bool]


@cache
def source(path: str) -> bytes:
    return Path(path).read_bytes()


def plain(name: str) -> str:
    return "operator" if re.match(r"operator\b", name) else name.partition("<")[0]


def target_of(cursor: Any) -> Any:
    """The declaration that an expression names or, for a construction and a `delete`, runs."""
    if cursor.kind == Kinds.CXX_DELETE_EXPR:
        record = next(cursor.get_children()).type.get_canonical().get_pointee().get_declaration()
        return next((member for member in record.get_children() if member.kind == Kinds.DESTRUCTOR), None)
    target = cursor.referenced if cursor.kind in NAMES or cursor.kind == Kinds.CALL_EXPR else None
    if target is None or cursor.kind in NAMES:
        return target
    # Clang gives a constructor that nobody wrote its class's place.
    return target if target.kind == Kinds.CONSTRUCTOR and target.location != target.semantic_parent.location else None


def bodies_in(parent: Any, unit: Path, root: Path) -> Iterator[Body]:
    text = source(str(unit))
    for cursor in parent.get_children():
        if not cursor.location.file or cursor.location.file.name != str(unit):
            continue
        start, end = cursor.extent.start, cursor.extent.end
        if cursor.kind in SCOPES:
            yield from bodies_in(cursor, unit, root)
        elif cursor.kind in FUNCTIONS and cursor.is_definition():
            is_written = text.startswith(plain(cursor.spelling).encode(), cursor.location.offset)
            if is_written and not re.search(rb"#\s*if|\btemplate\b", text[start.offset : end.offset]):
                file = unit.relative_to(root).as_posix()
                yield Body(file, range(start.line, end.line + 1), targets_in(cursor, text, root))


def targets_in(function: Any, text: bytes, root: Path) -> dict[Place, bool]:
    targets: dict[Place, bool] = {}
    own_file = str(function.location.file)
    for cursor in function.walk_preorder():
        target = target_of(cursor)
        if target is None or not target.location.file or target.kind == Kinds.PARM_DECL:
            continue
        path = (root / target.location.file.name).resolve()
        if path.is_relative_to(root):
            name, at = plain(target.spelling), cursor.location.offset
            is_unnamed = name == "operator" or target.kind in (Kinds.CONSTRUCTOR, Kinds.DESTRUCTOR)
            is_written = text.startswith(name.encode(), at) or (
                is_unnamed and not re.match(rb"[A-Z_]{4}", text[at : at + 4])
            )
            # A definition inherits the default arguments that are written in its declaration.
            is_written &= function.extent.start.offset <= at and str(cursor.location.file) == own_file
            place = (path.relative_to(root).as_posix(), target.location.line, name)
            if target.kind in TAGS and not target.is_definition():
                place = (*FORWARD, name)
            targets[place] = targets.get(place, False) or is_written
    return targets


def parse(root: Path, flags: list[str], unit: Path) -> list[Body] | None:
    """None if the unit has errors."""
    cindex.Config.libcxx_dir = None  # The system's standard library, as the project's own build has it.
    parsed = cindex.Index.create().parse(str(unit), ["-w", f"-working-directory={root}", *flags])
    if any(diagnostic.severity >= cindex.Diagnostic.Error for diagnostic in parsed.diagnostics):
        return None
    return list(bodies_in(parsed.cursor, unit, root))


def rows_by_id(index: docgen.Index) -> dict[str, str]:
    namesakes = Counter((symbol.qualified_name, symbol.parent) for symbol in index.symbols)
    rows = {}
    for symbol in index.symbols:
        if symbol.kind in ("function", "method"):
            is_overloaded = namesakes[symbol.qualified_name, symbol.parent] > 1
            rows[symbol.id] = "Operators" if plain(symbol.name) == "operator" else ROWS[is_overloaded]
        elif symbol.kind in ROW_OF_KIND:
            rows[symbol.id] = ROW_OF_KIND[symbol.kind]
    return rows


def score(index: docgen.Index, bodies: list[Body], verbose: bool) -> Counter[tuple[str, str]]:
    """Counts pairs of a body and a symbol. A symbol is known by where it is declared, so each overload is its own."""
    rows, declared, listed = rows_by_id(index), defaultdict(set), defaultdict(set)
    for symbol in index.symbols:
        for location in symbol.locations if symbol.id in rows else ():
            declared[location.file, location.line, plain(symbol.name)].add(symbol.id)
        if symbol.kind in ("class", "struct", "union", "enum"):
            declared[*FORWARD, plain(symbol.name)].add(symbol.id)
    for reference in index.references:
        if reference.exact and reference.target in rows:
            listed[reference.file, reference.line].add(reference.target)
    documented = {file.path for file in index.files}
    named = grouped((place[2], id) for place, ids in declared.items() for id in ids)

    def elsewhere(place: Place) -> list[str]:
        """Clang may name a declaration outside the documented folders, of which they hold another."""
        return [] if place[0] in documented else named[place[2]]

    counts = Counter[tuple[str, str]]()
    for body in bodies:
        found = {target for line in body.lines for target in listed.get((body.file, line), ())}
        allowed = {target for place in body.targets for target in declared[place] or elsewhere(place)}
        outcomes = [(target, "right" if target in allowed else "wrong") for target in found]
        for place, is_written in body.targets.items():
            # What is implicit, local or in an undocumented folder is no symbol.
            if is_written and declared[place]:
                outcomes.append((min(declared[place]), "found" if declared[place] & found else "missed"))
        for target, outcome in outcomes:
            counts[rows[target], outcome] += 1
            if verbose and outcome in ("wrong", "missed"):
                print(f"{body.file}:{body.lines.start}: {outcome}: {index.symbol(target).qualified_name}")
    return counts


def share(part: int, rest: int) -> str:
    return f"{part / (part + rest):.1%}" if part + rest else "none"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s TREE EXPORT UNITS... [-v] -- FLAGS")
    parser.add_argument("tree", type=lambda text: Path(text).resolve())
    parser.add_argument("export", help="what `docgen export` wrote for the tree")
    parser.add_argument("units", nargs="+", help="patterns of the files to judge, such as 'src/**/*.cpp'")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="judge only each Nth of these files")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each wrong and missed reference")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options, flags = parser.parse_args(sys.argv[1:split]), sys.argv[split + 1 :]
    units = sorted({unit for pattern in options.units for unit in options.tree.glob(pattern)})[:: options.every]
    with ProcessPoolExecutor() as pool:
        clean = [found for found in pool.map(partial(parse, options.tree, flags), units) if found is not None]
    counts = score(docgen.load(options.export), [body for found in clean for body in found], options.verbose)
    print(f"{len(clean):,} of {len(units):,} units compile alone\n")
    print("| Targets | To find | Precision | Recall |\n|---|--:|--:|--:|")
    for row in ROWS:
        right, wrong, found, missed = (counts[row, outcome] for outcome in ("right", "wrong", "found", "missed"))
        print(f"| {row} | {found + missed:,} | {share(right, wrong)} | {share(found, missed)} |")


if __name__ == "__main__":
    main()
