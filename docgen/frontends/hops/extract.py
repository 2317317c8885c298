"""The entry: finds the hops in what the C++ front end linked."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from docgen.config import Registry, Settings
from docgen.frontends.cpp.text.macro_expansion import leading_to
from docgen.frontends.hops.conventions import CONVENTIONS, CallPattern
from docgen.frontends.hops.factories import follow_factories
from docgen.frontends.hops.findings import Findings
from docgen.frontends.hops.lookups import Lookups, RegisteredFunction, renamed_kernels
from docgen.frontends.hops.pointers import LAUNCHERS, Pointers
from docgen.frontends.hops.program import Program
from docgen.frontends.hops.registries import follow_keys, registered
from docgen.frontends.hops.templates import Instantiations
from docgen.frontends.native_code import NativeCode
from docgen.layers.steps import Steps, name_of
from docgen.model.references import Reference
from docgen.model.symbols import CPU_KERNEL, DEVICE_KERNEL, Symbol
from docgen.project.tree import Tree

_KERNELS = "kernels"
"""In place of a registry's look-up: those that find a device's kernel."""


class _Macros(NamedTuple):
    definitions: str
    """A digest of all."""
    leading_to: dict[str, list[str]]
    """Each name that launches or registers."""


def find_hops(tree: Tree, settings: Settings, stated: list[Registry], code: NativeCode, steps: Steps) -> Findings:
    """`stated` are the registries of comments."""
    registries = [*CONVENTIONS.registries, *settings.registries, *stated]
    findings = list(_Search(code, registries, steps).findings([file.path for file in tree.native]))
    hops = {
        (use.file, use.line, use.source, use.target): use
        for found in findings[::-1]
        for use in found.hops
        if use.source != use.target
    }
    return Findings(
        [hops[key] for key in sorted(hops)],
        [use for found in findings for use in found.launches],
        cpu_kernels=sorted({id for found in findings for id in found.cpu_kernels}),
    )


def as_cpu_kernels(code: NativeCode, ids: list[str]) -> list[Symbol]:
    """The routines that a table or a registry chooses, with their label."""
    symbols = (symbol for symbol in map(code.symbol, ids) if DEVICE_KERNEL not in symbol.labels)
    return [replace(symbol, labels=[*symbol.labels, CPU_KERNEL]) for symbol in symbols]


class _Search:
    """What one file shows is a step of its own. What joins several files comes after."""

    def __init__(self, code: NativeCode, registries: Sequence[Registry], steps: Steps) -> None:
        self._registries, self._steps = registries, steps
        calls = [*LAUNCHERS, *(CallPattern.of(registry.register) for registry in registries)]
        marks = sorted({*(each.name[-1] for each in calls), *CONVENTIONS.kernel_names})

        def read_macros() -> _Macros:
            macros = code.macro_outlines()
            definitions = name_of(*((macro.locations[0].file, macro.declaration) for macro in macros))
            return _Macros(definitions, {mark: leading_to(macros, [mark]) for mark in marks})

        definitions, names = steps.run(name_of("macros of hops", marks), _Macros, read_macros)
        self._key = name_of("hops", registries, definitions)
        self._program = Program(code, names)
        self._instantiations = Instantiations(self._program)
        self._lookups = {each.lookup: [CallPattern.of(each.lookup)] for each in registries if each.lookup}
        self._lookups[_KERNELS] = [CallPattern.of(text) for text in CONVENTIONS.kernel_lookups]

    def findings(self, paths: list[str]) -> Iterator[Findings]:
        program = self._program
        entries: dict[str, dict[str, list[RegisteredFunction]]] = defaultdict(lambda: defaultdict(list))
        holders, stored = defaultdict(list), list[Reference]()
        for lookup, key, function, backend in self._run("kernels", self._device_kernels).entries:
            entries[lookup][key].append(RegisteredFunction(function, backend))
        for path in paths:
            yield (found := self._run(f"file {path}", partial(self._read_file, path)))
            program.release(path)
            stored += found.stored
            for lookup, key, function, backend in found.entries:
                entries[lookup][key].append(RegisteredFunction(function, backend))
            for lookup in found.lookups:
                holders[lookup].append(path)
        yield self._run(name_of("stored", stored), partial(Pointers(program).follow_stored, stored))
        for lookup, own in entries.items():
            known = name_of(lookup, own, holders[lookup])
            if lookup:
                lookups = Lookups(program, own, open_ended=lookup != _KERNELS)
                yield self._run(known, partial(lookups.follow, self._lookups[lookup], holders[lookup]))
            for path in () if lookup else paths:
                yield self._run(f"{known} {path}", partial(follow_keys, program, own, path))
                program.release(path)

    def _run(self, name: str, step: Callable[[], Findings]) -> Findings:
        return self._steps.run(f"{self._key} {name}", Findings, step)

    def _device_kernels(self) -> Findings:
        kernels = (each for each in self._program.kernel_outlines() if DEVICE_KERNEL in each.labels)
        return Findings(entries=[(_KERNELS, kernel.name, kernel.id, "") for kernel in kernels])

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
