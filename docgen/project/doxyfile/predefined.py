"""PREDEFINED: what of it the compiler is given, and what is for the pages alone."""

import re
from typing import NamedTuple

from docgen.project.doxyfile.keys import Keys

_KEYWORDS = """
    alignas alignof asm auto bool break case catch char char8_t char16_t char32_t class concept const const_cast
    consteval constexpr constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false final float for friend goto if inline int long mutable namespace new noexcept nullptr operator override
    private protected public register reinterpret_cast requires restrict return short signed sizeof static static_assert
    static_cast struct switch template this thread_local throw true try typedef typeid typename union unsigned using
    virtual void volatile wchar_t while defined NULL size_t
"""
_COMPILER_NAMES = r"""
    _(Alignas|Alignof|Atomic|Bool|Complex|Generic|Noreturn|Pragma|Static_assert|Thread_local)
    __(attribute|asm|const|declspec|extension|forceinline|inline|restrict|typeof|volatile|cdecl|stdcall|fastcall)(__)?
    __(host|device|global|shared|constant|managed|launch_bounds|kernel|local|private)(__)?
    __cplusplus __(cpp|has|builtin)_\w+ __STDC(_VERSION|_HOSTED)?__ __(FILE|LINE|func|VA_ARGS)__
    __GNUC\w* __clang\w* _MSC_\w+ _MSVC_LANG __INTEL_COMPILER __NVCC__ __CUDACC\w* __CUDA_ARCH__ __OPENCL_\w*VERSION__
    _WIN(32|64) __(APPLE|linux|unix|ANDROID|aarch64|arm|x86_64|i386)__ __ARM_\w+ __(SSE|AVX)\w*
"""
_RESERVED = re.compile("|".join([*_KEYWORDS.split(), *_COMPILER_NAMES.split()]))
_DECORATION = re.compile(r"_(_\w+|Noreturn)")
_SWITCH = re.compile(r"DOXY|DOCUMENTATION|(^|_)(Q|API)?DOCS?(_|$)", re.IGNORECASE)
"""The name of a macro under which a library shows another API than the one that compiles."""
_DEFINITION = re.compile(r"\s*([A-Za-z_]\w*)(\([^()]*\))?\s*(?::?=\s*(.*))?")


class Predefined(NamedTuple):
    """The settings of these names."""

    defines: tuple[str, ...]
    documentation_defines: tuple[str, ...]


def predefined(keys: Keys) -> Predefined:
    """With a note for each entry that is left out."""
    compiled, shown = [], []
    for word in _entries(keys):
        if (found := _DEFINITION.fullmatch(word)) is None:
            keys.remark("PREDEFINED", "note", f"PREDEFINED: left out {word}, which defines no macro", word)
            continue
        name, parameters, text = found.groups()
        definition = name + (parameters or "") + ("" if text is None else f"={text}")
        if _RESERVED.fullmatch(name) and not (text == "" and _DECORATION.fullmatch(name)):
            keys.remark("PREDEFINED", "note", f"PREDEFINED: left out {word}: {name} belongs to the compiler", word)
        elif _SWITCH.search(name) and not parameters and text in (None, "1"):
            shown.append(name)
        else:
            compiled += [] if _RESERVED.fullmatch(name) else [definition]
            shown += [definition] if parameters or (text is not None and not text[:1].isdecimal()) else []
    return Predefined(tuple(compiled), tuple(shown))


def _entries(keys: Keys) -> list[str]:
    """A comma separates entries only where no `=` or parameter list makes it part of one."""
    words = keys.words("PREDEFINED", commas_separate=False)
    return [part for word in words for part in ([word] if "=" in word or "(" in word else word.split(",")) if part]
