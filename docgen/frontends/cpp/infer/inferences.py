"""What was inferred from all files together, and which edits leave it as it is."""

from msgspec import Struct

from docgen.frontends.cpp.clang.toolchain import Toolchain
from docgen.frontends.cpp.infer.graph import MacroUsage
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.search import SearchPath
from docgen.frontends.cpp.text.hints import MacroRole, is_export_name
from docgen.frontends.cpp.text.scan import Scan
from docgen.model.symbols import Language


class Inferences(Struct):
    """Each field is as `NativeSources` or its `sources` have it."""

    toolchain: Toolchain
    system_headers: set[str]
    predefined: frozenset[str]
    roots: SearchPath
    system_folders: list[tuple[Profile, list[str]]]
    templates: dict[str, str]
    modules: dict[str, str]
    linked: dict[str, str]
    macros: MacroUsage
    includers: dict[str, list[str]]
    any_includers: dict[str, list[str]]
    """On any search path, and documented or not."""
    generated_headers: dict[str, str]
    absent_macros: dict[str, MacroRole]
    absent_by_file: dict[str, dict[str, MacroRole]]
    standards: dict[Language, str]

    def survive(self, before: Scan, after: Scan) -> bool:
        """Whether they hold after an edit of one file. Inference must read no more of a scan than `_basis` has."""
        return self._basis(before) == self._basis(after)

    def _basis(self, scan: Scan) -> object:
        directives, defined = scan.directives, self.macros.defined
        return (
            scan.outline,
            [(branch.test, branch.group, branch.has_error) for branch in directives.branches],
            [line.backslashes for line in directives.includes],
            [(define.parameters, define.value) for define in directives.defines],
            (directives.too_deep, scan.module, scan.signs, scan.intrinsics, scan.upper_case_types),
            {name: role for name, role in scan.macro_roles.items() if name not in defined or is_export(name, role)},
            self.absent_macros.keys() & scan.upper_case_names,
        )


def is_export(name: str, role: MacroRole) -> bool:
    """Whether a macro that is used in this way marks a library's interface."""
    return role in (MacroRole.DECORATION, MacroRole.TYPE_WRAPPER) and is_export_name(name)
