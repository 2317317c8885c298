"""The entry: adds the hops to what the C++ front end linked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from docgen.config import Registry, Settings
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.factories import follow_factories
from docgen.frontends.hops.findings import Findings
from docgen.frontends.hops.lookups import Lookups, RegisteredFunction, renamed_kernels
from docgen.frontends.hops.pointers import LAUNCHERS, Pointers
from docgen.frontends.hops.program import Program
from docgen.frontends.hops.registries import follow_keys, registered
from docgen.frontends.hops.stated import stated_registries
from docgen.frontends.hops.templates import Instantiations
from docgen.frontends.steps import Steps
from docgen.model.extraction import Extraction
from docgen.model.references import Reference, ReferenceKind
from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL, without_further_places
from docgen.project.tree import Tree
from docgen.runtime.digests import digest
from docgen.runtime.services import Store

_KERNELS = "kernels"
"""In place of a registry's look-up: those that find a device's kernel."""


def with_native_hops(tree: Tree, settings: Settings, native: Extraction, store: Store) -> Extraction:
    """A use that is a launch becomes a call, and a routine that a table or a registry chooses gets a label."""
    texts = tree.contents(tree.native)
    stated, faults = stated_registries(texts)
    linked = replace(native, symbols=list(map(without_further_places, native.symbols)))
    search = _Search(linked, texts, [*CONVENTIONS.registries, *settings.registries, *stated], store)
    findings = list(search.findings())

    launches = {(use.file, use.line, use.column, use.target) for found in findings for use in found.launches}
    launched = {target for *_, target in launches}
    references = [
        replace(use, kind=ReferenceKind.CALL)
        if use.target in launched and (use.file, use.line, use.column, use.target) in launches
        else use
        for use in native.references
    ]
    hops = {
        (use.file, use.line, use.source, use.target): use
        for found in findings[::-1]
        for use in found.hops
        if use.source != use.target
    }
    chosen = {id for found in findings for id in found.cpu_kernels}
    symbols = [
        replace(symbol, labels=[*symbol.labels, CPU_KERNEL])
        if symbol.id in chosen and DEVICE_KERNEL not in symbol.labels
        else symbol
        for symbol in native.symbols
    ]
    diagnostics = [*native.diagnostics, *faults, *search.steps.notes()]
    return replace(
        native, symbols=symbols, references=references + [hops[key] for key in sorted(hops)], diagnostics=diagnostics
    )


class _Search:
    """What one file shows is a step of its own. What joins several files comes after."""

    def __init__(
        self, native: Extraction, texts: dict[str, bytes], registries: Sequence[Registry], store: Store
    ) -> None:
        self._paths, self._registries = list(texts), registries
        marks = [*LAUNCHERS, *(CallPattern.of(registry.register) for registry in registries)]
        self._program = Program(
            texts, native, frozenset({*(each.name[-1] for each in marks), *CONVENTIONS.kernel_names})
        )
        self._instantiations = Instantiations(self._program)
        self._lookups = {each.lookup: [CallPattern.of(each.lookup)] for each in registries if each.lookup}
        self._lookups[_KERNELS] = [CallPattern.of(text) for text in CONVENTIONS.kernel_lookups]
        key = digest("hops", msgspec.msgpack.encode([registries, self._program.reader.definitions]))
        self.steps = Steps(store, key, self._program.tables, Findings)

    def findings(self) -> Iterator[Findings]:
        program, steps = self._program, self.steps
        entries: dict[str, dict[str, list[RegisteredFunction]]] = defaultdict(lambda: defaultdict(list))
        holders, stored = defaultdict(list), list[Reference]()
        for kernel in program.device_kernels:
            entries[_KERNELS][kernel.name].append(RegisteredFunction(kernel.id))
        for path in self._paths:
            yield (found := steps.run(f"file {path}", partial(self._read_file, path)))
            program.release(path)
            stored += found.stored
            for lookup, key, function, backend in found.entries:
                entries[lookup][key].append(RegisteredFunction(function, backend))
            for lookup in found.lookups:
                holders[lookup].append(path)
        yield steps.run(
            digest("stored", msgspec.msgpack.encode(stored)), partial(Pointers(program).follow_stored, stored)
        )
        for lookup, own in entries.items():
            known = digest(lookup, msgspec.msgpack.encode([own, holders[lookup]]))
            if lookup:
                lookups = Lookups(program, own, open_ended=lookup != _KERNELS)
                yield steps.run(known, partial(lookups.follow, self._lookups[lookup], holders[lookup]))
            for path in () if lookup else self._paths:
                yield steps.run(f"{known} {path}", partial(follow_keys, program, own, path))
                program.release(path)
        steps.save()

    def _read_file(self, path: str) -> Findings:
        program, text = self._program, self._program.texts[path]
        found = Pointers(program).follow_addresses(path)
        found.hops += [*self._instantiations.hops_in(path), *follow_factories(program, path)]
        for registry in self._registries:
            for key, entry in registered(program, registry, path):
                found.entries.append((registry.lookup, key, *entry))
                found.cpu_kernels += [entry.function] * (entry.backend == "CPU")
        found.entries += [(_KERNELS, name, kernel.id, "") for name, kernel in renamed_kernels(program, path)]
        for lookup, calls in self._lookups.items():
            found.lookups += [lookup] * any("::".join(call.name).encode() in text for call in calls)
        return found
