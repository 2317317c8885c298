"""Asks Clang which of a project's flags it can use on this machine. They were written for another compiler or SDK."""

from collections.abc import Collection, Iterable
from concurrent.futures import Executor

from docgen.frontends.cpp.clang.library import load
from docgen.frontends.cpp.clang.toolchain import Toolchain
from docgen.frontends.cpp.clang.unit import ParseError, Unit
from docgen.frontends.cpp.infer.profiles import Profile
from docgen.frontends.cpp.infer.search import SearchPath
from docgen.model.diagnostics import Diagnostic
from docgen.model.symbols import Language
from docgen.runtime.services import WorkerError

_SYSROOT, _TARGET = ("--sysroot=", "-isysroot"), ("--target=",)
_DOUBTFUL = ("-f", "-m", "-ansi", *_SYSROOT, *_TARGET)
_FREESTANDING = frozenset(
    f"{name}.h" for name in ("float", "iso646", "limits", "stdalign", "stdarg", "stdbool", "stddef", "stdint")
)


class UsableFlags:
    """`system_headers` are those that the project includes and this machine has. Notes go to `diagnostics`."""

    def __init__(
        self, toolchain: Toolchain, executor: Executor, system_headers: Collection[str], diagnostics: list[Diagnostic]
    ) -> None:
        self._diagnostics = diagnostics
        self._toolchain, self._executor, self._system_headers = toolchain, executor, system_headers
        self._refused: dict[tuple[Language, tuple[str, ...]], dict[str, str]] = {}
        self._reported: set[str] = set()

    def of(self, profile: Profile, path: str) -> Profile:
        """Without the flags that would fail any file. Each gets a note, at the first `path` that has it."""
        key = (profile.language, tuple(flag for flag in profile.flags if flag.startswith(_DOUBTFUL)))
        if key not in self._refused:
            self._refused[key] = self._ask(*key) if key[1] else {}
            for flag, cause in self._refused[key].items():
                if flag not in self._reported:
                    self._reported.add(flag)
                    self._diagnostics.append(Diagnostic(path, 1, "note", f"read without the flag {flag}: {cause}"))
        refused = self._refused[key]
        return profile._replace(flags=tuple(flag for flag in profile.flags if flag not in refused))

    def _ask(self, language: Language, flags: tuple[str, ...]) -> dict[str, str]:
        arguments = [*Profile(language, (), SearchPath()).arguments(), *self._toolchain.arguments]
        text = "".join(f"#include <{name}>\n" for name in self._needed(language))
        try:
            return self._executor.submit(refused_flags, self._toolchain.library, arguments, flags, text).result()
        except WorkerError:  # The unit's own parse will fail in the same way, and report it.
            return {}

    def _needed(self, language: Language) -> list[str]:
        """A header for each library that the project uses, so that code with no C library keeps its target."""
        hosted = [name for name in self._system_headers if name not in _FREESTANDING]
        uses_cpp = language is not Language.C and any("." not in name for name in hosted)
        return (
            [] if language is Language.OPENCL else ["stdint.h", *["stdlib.h"] * bool(hosted), *["cstdlib"] * uses_cpp]
        )


def refused_flags(library: str, arguments: list[str], flags: tuple[str, ...], text: str) -> dict[str, str]:
    """The job: those of `flags` with which `text` does not compile, each with the cause."""

    def fault(tried: Iterable[str]) -> str | None:
        main = "/docgen-probe"
        try:
            with Unit(load(library), main, [*arguments, *tried], {main: text.encode()}) as unit:
                return next((error.message for error in unit.errors()), None)
        except ParseError:
            return "Clang does not take it for this language or target"

    if not fault(flags) or fault(()):
        return {}
    places = [flag for flag in flags if flag.startswith(_SYSROOT + _TARGET)]
    choices = ([flag for flag in places if not flag.startswith(left_out)] for left_out in ((), _SYSROOT, _TARGET))
    kept = next((choice for choice in choices if not fault(choice)), [])
    refused = {flag: "its system headers are not on this machine" for flag in places if flag not in kept}
    for flag in (flag for flag in flags if flag not in places):
        if cause := fault([*kept, flag]):
            refused[flag] = cause
        else:
            kept.append(flag)
    return refused
