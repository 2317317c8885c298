"""The entry: adds the hops to what the C++ front end linked."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from docgen.config import Settings
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.factories import follow_factories
from docgen.frontends.hops.lookups import Entry, Lookups, renamed_kernels
from docgen.frontends.hops.pointers import LAUNCHERS, Pointers
from docgen.frontends.hops.program import Program
from docgen.frontends.hops.registries import follow_registries
from docgen.frontends.hops.stated import stated_registries
from docgen.frontends.hops.templates import Instantiations
from docgen.frontends.hops.texts import Texts
from docgen.model.extraction import Extraction
from docgen.model.references import ReferenceKind
from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL
from docgen.project.tree import Tree

_KERNEL_WORD = re.compile(r"kernels|micro_?kernel|[a-z_]kernel|kernel_", re.IGNORECASE)


def with_native_hops(tree: Tree, settings: Settings, native: Extraction) -> Extraction:
    """A use that is a launch becomes a call, and a routine that a table or a registry chooses gets a label."""
    texts = Texts(tree, tree.native)
    stated, faults = stated_registries(texts)
    registries = [*CONVENTIONS.registries, *settings.registries, *stated]
    marks = [*LAUNCHERS, *(CallPattern.of(registry.register) for registry in registries)]
    program = Program(texts, native, frozenset({*(each.name[-1] for each in marks), *CONVENTIONS.kernel_names}))

    pointers = Pointers(program)
    references = [
        replace(use, kind=ReferenceKind.CALL) if id(use) in pointers.direct else use for use in native.references
    ]
    Instantiations(program).follow()
    follow_factories(program, texts)
    entries = follow_registries(program, registries, texts)
    _follow_kernel_names(program, texts)

    chosen = {entry.function for entry in entries if entry.backend == "CPU"}
    chosen.update(id for id, cells in pointers.entries.items() if _is_micro_kernel(program, id, cells))
    symbols = [
        replace(symbol, labels=[*symbol.labels, CPU_KERNEL])
        if symbol.id in chosen and DEVICE_KERNEL not in symbol.labels
        else symbol
        for symbol in native.symbols
    ]
    diagnostics = [*native.diagnostics, *faults, *sorted(program.diagnostics)]
    hops = [program.hops[key] for key in sorted(program.hops, key=lambda key: (key[2:], key))]
    return replace(native, symbols=symbols, references=[*references, *hops], diagnostics=diagnostics)


def _follow_kernel_names(program: Program, texts: Texts) -> None:
    kernels = defaultdict(list)
    for symbol in program.symbols.values():
        if DEVICE_KERNEL in symbol.labels:
            kernels[symbol.name].append(Entry(symbol.id))
    for path in texts.files_with(program.macros_using(CONVENTIONS.kernel_names)) if kernels else ():
        for name, kernel in renamed_kernels(program, path):
            kernels[name].append(Entry(kernel.id))
    if kernels:
        calls = [CallPattern.of(text) for text in CONVENTIONS.kernel_lookups]
        Lookups(program, kernels, open_ended=False).follow(
            calls, texts.files_with("::".join(call.name) for call in calls)
        )


def _is_micro_kernel(program: Program, id: str, cells: Sequence[str]) -> bool:
    """It works on its arguments and gives nothing back, and the project calls it or its table a kernel."""
    function = program.symbols[id]
    if function.declaration.key != "void" or not function.declaration.parameters:
        return False
    symbols = [function, *(program.symbols[cell] for cell in cells)]
    names = (name for each in symbols for name in (each.qualified_name, each.locations[0].file))
    return any(map(_KERNEL_WORD.search, names))
