"""Headers of docgen's own that take the place of absent ones, and the prelude that every unit starts with."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from docgen.frontends.cpp.infer.intrinsics import arm_headers
from docgen.frontends.cpp.libraries import HEADERS, MACROS, matches
from docgen.frontends.cpp.text.conditions import ANY_VALUE, Assignment
from docgen.frontends.cpp.text.hints import MacroRole
from docgen.libraries import STAND_INS
from docgen.runtime.digests import digest

_UNIQUE = """#ifndef __DOCGEN_PASTE
#define __DOCGEN_PASTE(a, b) a##b
#define __DOCGEN_NAME(n) __DOCGEN_PASTE(__docgen_, n)
#define __DOCGEN_FIXTURE(name, base) struct name : base { void __docgen_body(); }; void name::__docgen_body()
#define __DOCGEN_FIXTURE_OF(name, base) __DOCGEN_FIXTURE(name, base)
#endif"""
_EXPANSIONS = {
    MacroRole.DECORATION: "",
    MacroRole.CALL_DECORATION: "(...)",
    MacroRole.TYPE_WRAPPER: "(...) __VA_ARGS__",
    MacroRole.CLASS_KEY: "(...) struct",
    MacroRole.BODY: "(...) static void __DOCGEN_NAME(__COUNTER__)()",
    MacroRole.BLOCK: "(...) inline namespace __docgen_block",
    MacroRole.STATEMENT: "(...) static int __DOCGEN_NAME(__COUNTER__) = __docgen_absent()",
}
_FIXTURE_BODY = "(base, ...) __DOCGEN_FIXTURE_OF(__DOCGEN_NAME(__COUNTER__), base)"


@cache
def _shipped() -> frozenset[str]:
    return frozenset(path.relative_to(STAND_INS).as_posix() for path in STAND_INS.rglob("*") if path.is_file())


def _forwarded(name: str) -> str | None:
    return next((to for pattern, to in HEADERS.forward.items() if matches(name, [pattern]) and ".." not in name), None)


@cache
def has_stand_in(name: str) -> bool:
    return name in _shipped() or bool(_forwarded(name)) or (name.startswith("arm_") and name in arm_headers(()))


def generated_headers(wanted: Iterable[str], intrinsics: Iterable[str]) -> dict[str, str]:
    """The stand-ins for `wanted` that are not shipped as files."""
    names = set(wanted) - _shipped()
    headers = arm_headers(intrinsics) if any(name.startswith("arm_") for name in names) else {}
    return headers | {name: f"#include <{_forwarded(name)}>\n" for name in names - headers.keys()}


def definitions(roles: Mapping[str, MacroRole], defines: Assignment) -> list[str]:
    """For the macros of absent frameworks, and for the configuration that is being parsed."""
    lines = []
    for name, role in sorted(roles.items()):
        has_fixture = role is MacroRole.BODY and matches(name, MACROS.fixtures)
        lines.append(f"#ifndef {name}\n#define {name}{_FIXTURE_BODY if has_fixture else _EXPANSIONS[role]}\n#endif")
    defined = {name: value for name, value in sorted(defines.items()) if value is not None and name not in roles}
    # A macro whose value is unknown stays itself, so that `DATA_TYPE x;` costs no more than an unknown type does.
    lines += [f"#define {name} {name if value == ANY_VALUE else value}" for name, value in defined.items()]
    for pattern, implied in MACROS.implied.items():
        lines += [f"#define {each}" for each in implied if any(matches(name, [pattern]) for name in defined)]
    return lines


def prelude(lines: list[str]) -> str:
    """A header with those `definitions`."""
    return "\n".join([_UNIQUE, *lines, ""])


def write_once(folder: Path, files: Mapping[str, str]) -> Path:
    """A folder, named for its content, that holds `files`. Builds that run at once may share it."""
    home = folder / digest(*(part for item in sorted(files.items()) for part in item))
    home.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        path, data = home / name, os.fsencode(text)
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f"{path.name}.{os.getpid()}")
            draft.write_bytes(data)
            # Clang recognises a precompiled header's inputs by their times.
            os.utime(draft, (1, 1))
            draft.replace(path)
    return home
