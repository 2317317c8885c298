"""The order of the front ends. Each brings its layers up to date with what has changed since the last build."""

from functools import partial
from typing import Any

from docgen.config import Settings
from docgen.documentation.declared import declared_in_comments, declaring_comments
from docgen.frontends import native_code
from docgen.frontends.hops.stated import Statement, Statements, stated_hops, stated_registries, statements_in
from docgen.frontends.native_code import NativeCode
from docgen.frontends.operators import OperatorRegistry, Registered
from docgen.layers import stack
from docgen.layers.layer import Layer
from docgen.layers.stack import Stack
from docgen.layers.steps import Steps, name_of
from docgen.layers.texts import Texts
from docgen.layers.views import View
from docgen.model.diagnostics import Diagnostic
from docgen.model.extraction import Extraction
from docgen.project.tree import Tree
from docgen.runtime.database import Database
from docgen.runtime.run import reuse_memory
from docgen.runtime.services import Services
from docgen.runtime.tracking import record


def extract(
    tree: Tree, settings: Settings, services: Services, database: Database, diagnostics: tuple[Diagnostic, ...]
) -> tuple[Stack, dict[str, str]]:
    """The layers, and the digests of the files and folders outside the tree that they rest on. Nothing is committed."""
    front_ends = _FrontEnds(tree, settings, services, database, [*diagnostics, *tree.diagnostics])
    return record(front_ends.run)[0], front_ends.inputs


class _FrontEnds:
    """One that has no files is not even imported."""

    def __init__(
        self, tree: Tree, settings: Settings, services: Services, database: Database, diagnostics: list[Diagnostic]
    ) -> None:
        self._tree, self._settings, self._services, self._database = tree, settings, services, database
        self._texts, self._comments = Texts(tree, database), declaring_comments(settings)
        self._diagnostics = diagnostics
        self.inputs: dict[str, str] = {}
        self._launches = Layer("launches", (), database)
        self._hops, self._labelled, self._python, self._stated = map(
            self._layer, ("hops", "labelled", "python", "stated")
        )

    def _layer(self, name: str, *views: View[Any]) -> Layer:
        return Layer(name, (*stack.VIEWS, self._comments, *views), self._database)

    def run(self) -> Stack:
        tree, code = self._tree, NativeCode(self._link_native(), self._texts)
        reuse_memory()
        steps = Steps(self._database, self._texts.changed | (code.layer.changed or set()))
        statements = self._texts.collect("statements", (*tree.native, *tree.python), Statement, statements_in)
        bound, operators = self._follow_native(code, steps, statements)
        name = name_of("python", bool(tree.native), [file.path for file in tree.python], bound, operators)
        steps.run(name, type(None), partial(self._link_python, code, bound, operators))
        reuse_memory()
        found = [code.layer, self._hops, self._labelled, self._python]
        layers = Stack(found, self._launches)
        stated = declared_in_comments(layers, self._comments, tree, self._settings)
        hops = stated_hops(statements, self._settings.hops, layers)
        stated.references = hops.references
        stated.diagnostics += [*hops.diagnostics, *self._diagnostics, *steps.close()]
        self._stated.replace_all(stated)
        self._texts.save()
        return Stack([*found, self._stated], self._launches)

    def _link_native(self) -> Layer:
        if not self._tree.native:
            return Layer.of({})
        from docgen.frontends.bindings.extract import VIEWS
        from docgen.frontends.cpp.extract import extract_native

        layer = self._layer("native", *native_code.VIEWS, *VIEWS)
        rest = extract_native(self._tree, self._settings, self._services, self._database, layer, self._texts)
        self._diagnostics += rest.diagnostics
        self.inputs |= rest.inputs
        return layer

    def _follow_native(
        self, code: NativeCode, steps: Steps, statements: Statements
    ) -> tuple[Extraction, list[Registered]]:
        """Gives the modules and the operators that it binds."""
        if not self._tree.native:
            for layer in (self._hops, self._launches, self._labelled):
                layer.replace_all(Extraction())
            return Extraction(), []
        from docgen.frontends.bindings.extract import extract_bindings
        from docgen.frontends.hops.extract import as_cpu_kernels, find_hops

        native = {path: found for path, found in statements.items() if path in code.layer.digests}
        registries, faults = stated_registries(native)
        found = find_hops(self._tree, self._settings, registries, code, steps)
        self._launches.replace_all(Extraction(references=found.launches))
        steps.run(
            name_of("labelled", found.cpu_kernels),
            type(None),
            lambda: self._labelled.replace_all(Extraction(as_cpu_kernels(code, found.cpu_kernels))),
        )
        reuse_memory()
        bound, operators, calls = extract_bindings(self._tree, code, steps)
        self._hops.replace_all(Extraction([], found.hops + calls.references, calls.files, faults + calls.diagnostics))
        self.inputs |= calls.inputs
        return bound, operators

    def _link_python(self, code: NativeCode, bound: Extraction, operators: list[Registered]) -> None:
        registry, result = OperatorRegistry(), Extraction()
        for each in operators:
            registry.absorb(each)
        if self._tree.python or bound != result:
            from docgen.frontends.python.extract import extract_python

            result = extract_python(self._tree, self._services, code, bound, registry)
        listed = registry.extraction()
        result.symbols += listed.symbols
        result.references += listed.references
        self._python.replace_all(result)
