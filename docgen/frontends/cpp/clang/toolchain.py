"""Which libclang is used, and which headers and macros it finds on this machine."""

import os
import re
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct

from docgen.config import Settings
from docgen.frontends.cpp.clang import kinds
from docgen.frontends.cpp.clang.library import load
from docgen.frontends.cpp.clang.unit import ParseError, Unit
from docgen.frontends.cpp.environment import environment_flags
from docgen.model.diagnostics import InputError

_FOUND = "__docgen_found_"
_SEARCHED = re.compile(rb'^(?:ignoring nonexistent directory "(.*)"| ((?:/|\w:).*?))\r?$', re.MULTILINE)


class Toolchain(Struct, frozen=True):
    library: str
    arguments: tuple[str, ...]
    bundled_library_headers: str
    """libc++, for a machine that has no C++ library of its own."""

    def with_bundled_library(self) -> "Toolchain":
        """Never beside the system's library: every `<cmath>` would fail."""
        arguments = (*self.arguments, "-nostdinc++", "-cxx-isystem", self.bundled_library_headers)
        return Toolchain(self.library, arguments, self.bundled_library_headers)


class Probe(Struct, frozen=True):
    headers: frozenset[str]
    predefined: frozenset[str]


def find_toolchain(settings: Settings, base: Path) -> Toolchain:
    """The library of the `libclang-ng` wheel, unless the settings name another."""
    package = find_spec("clang")
    native = Path(next(iter(package.submodule_search_locations or ()), "") if package else "", "native")
    library = base / settings.libclang if settings.libclang else next(iter(sorted(native.glob("libclang.*"))), native)
    resources = base / settings.libclang_resources if settings.libclang_resources else native / "resource"
    if not library.is_file():
        raise InputError(f"there is no libclang at {library}: correct the setting `libclang`, or reinstall docgen")
    if not (resources / "include" / "stddef.h").is_file():
        raise InputError(f"{resources} has no include/stddef.h: set `libclang_resources` to Clang's resource folder")
    arguments = ("-resource-dir", str(resources), f"-working-directory={base}", *environment_flags())
    return Toolchain(str(library), arguments, str(native / "libcxx"))


def system_folders(library: str, arguments: list[str]) -> list[str]:
    """Where Clang looks for `<...>` of its own accord, in the folders that are absent too. Only `-v` tells."""
    main = "/docgen-probe"
    with tempfile.TemporaryFile() as printed:
        standard_error = os.dup(2)
        os.dup2(printed.fileno(), 2)
        try:
            with suppress(ParseError), Unit(load(library), main, [*arguments, "-v"], {main: b"\n"}):
                pass
        finally:
            os.dup2(standard_error, 2)
            os.close(standard_error)
        printed.seek(0)
        folders = [os.fsdecode(absent or there) for absent, there in _SEARCHED.findall(printed.read())]
    return [os.path.realpath(folder) if "/../" in folder else folder for folder in folders]


def probe(toolchain: Toolchain, headers: list[str]) -> Probe:
    """Which of `headers` the system has. None of them is opened for reading."""
    try:
        library = load(toolchain.library)
    except (OSError, AttributeError) as error:
        raise InputError(f"{toolchain.library} is no libclang ({error}): correct the setting `libclang`") from None
    text = "".join(
        f"#if __has_include(<{name}>)\n#define {_FOUND}{index}\n#endif\n"
        for index, name in enumerate(headers)
        if re.fullmatch(r"\w[\w./+-]*", name) and ".." not in name
    )
    main = "/docgen-probe.cpp"
    with Unit(library, main, ["-xc++", *toolchain.arguments], {main: text.encode()}) as unit:
        names = {unit.spelling(cursor) for cursor in unit.top_level() if cursor.kind == kinds.MACRO_DEFINITION}
    found = frozenset(name for index, name in enumerate(headers) if f"{_FOUND}{index}" in names)
    return Probe(found, frozenset(name for name in names if not name.startswith(_FOUND)))
