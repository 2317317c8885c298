"""Turns a compiler's command line into GCC's words: splits it, reads its response files, and restates its dialect."""

import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

MAX_RESPONSE_MEGABYTES = 8
DRIVE = re.compile(r"\b[A-Za-z]:[\\/]")

_LAUNCHER = re.compile(r"\w*cache|distcc|icecc|gomacc|env|xcrun|cmake|time|nice|wine\d*|-.*")
_MSVC = re.compile(r"(\w+-)?(cl|icl)(-[\d.]+)?")
_WINDOWS_WORD = re.compile(r'(?:"(?:\\.|[^"\\])*"|\\[\\"]|\S)+')
_RESPONSE_FLAGS = ("--options-file", "-optf")
_NVCC_LIST_FLAG = re.compile(
    r"(-D|-U|-I|-isystem|-include|--(?:define-macro|undefine-macro|include-path|system-include|pre-include))=?(.*)"
)
_NVCC_ITEM = re.compile(r'(?:"[^"]*"|\([^()]*\)|\\,|[^,])+')
_MSVC_VALUE_FLAGS = {"external:I": "-isystem", "imsvc": "-isystem", "std:": "-std=", "FI": "-include", "clang:": ""} | {
    letter: f"-{letter}" for letter in "IDU"
}
_MSVC_SWITCHES = {
    "J": "-funsigned-char",
    "GR": "-frtti",
    "GR-": "-fno-rtti",
    "TP": "-xc++",
    "TC": "-xc",
    "openmp": "-fopenmp",
    "arch:SSE2": "-msse2",
    "arch:SSE4.2": "-msse4.2",
    "arch:AVX": "-mavx",
    "arch:AVX2": "-march=haswell",
    "arch:AVX512": "-march=skylake-avx512",
    "Zc:char8_t": "-fchar8_t",
    "Zc:char8_t-": "-fno-char8_t",
}


def posix_path(text: str) -> str:
    """A Windows path without its drive, and with slashes."""
    return DRIVE.sub("/", text).replace("\\", "/") if "\\" in text or DRIVE.search(text) else text


def is_for_windows(command: str, directory: str) -> bool:
    """Whether Windows's rules split the command, by where it was written and not by its arguments."""
    program = command.lstrip().partition(" ")[0].strip('"')
    if DRIVE.match(directory) or DRIVE.match(program) or program.lower().endswith(".exe"):
        return True
    return not directory.startswith("/") and bool(_MSVC.fullmatch(compiler_of(command.split())))


def split(command: str, *, windows: bool) -> list[str]:
    """As the shell does, or a program's start-up code on Windows."""
    if windows:
        return [re.sub(r'(\\*)"', _windows_quote, word) for word in _WINDOWS_WORD.findall(command)]
    return shlex.split(command) if re.search(r"""["'\\]""", command) else command.split()


def _windows_quote(found: re.Match[str]) -> str:
    pairs, odd = divmod(len(found[1]), 2)
    return "\\" * pairs + '"' * odd


def compiler_of(words: Iterable[str]) -> str:
    """The name of the first word that is no launcher, such as ccache, and no setting of a variable."""
    names = (posix_path(word).rpartition("/")[2].lower().removesuffix(".exe") for word in words if "=" not in word)
    return next((name for name in names if not _LAUNCHER.fullmatch(name)), "")


class ResponseFiles:
    """Puts the words of each response file in its place. One that is gone, as in a cleaned build, adds none."""

    def __init__(self, directory: Path, *, windows: bool) -> None:
        self.absent: list[str] = []
        self._directory, self._windows = directory, windows
        self._bytes_left = MAX_RESPONSE_MEGABYTES << 20

    def expand(self, words: Iterable[str], open_files: frozenset[Path] = frozenset()) -> Iterator[str]:
        """Raises ValueError past the limit."""
        rest = iter(words)
        for word in rest:
            flag, _, value = word.partition("=")
            if word.startswith("@"):
                yield from self._read(word[1:], open_files)
            elif flag in _RESPONSE_FLAGS:
                for name in (value or next(rest, "")).split(","):
                    yield from self._read(name, open_files)
            else:
                yield word

    def _read(self, name: str, open_files: frozenset[Path]) -> Iterator[str]:
        path = (self._directory / posix_path(name)).resolve()
        if not path.is_file():
            self.absent.append(name)
        elif path not in open_files:
            # Files that name each other many times must not multiply without end, so each counts as a block at least.
            self._bytes_left -= max(path.stat().st_size, 4096)
            if self._bytes_left < 0:
                raise ValueError(f"its response files hold more than {MAX_RESPONSE_MEGABYTES} MB")
            words = split(path.read_text("utf-8-sig", "replace"), windows=self._windows)
            yield from self.expand(words, open_files | {path})


def as_gcc(words: list[str], source: str) -> Iterable[str]:
    """The words of the command that compiles `source`, as GCC would take them."""
    compiler = compiler_of(words)
    if _MSVC.fullmatch(compiler) or "--driver-mode=cl" in words:
        return _from_msvc(word for word in words[1:] if word != source)
    return _from_nvcc(words) if compiler == "nvcc" else words


def _from_nvcc(words: Iterable[str]) -> Iterator[str]:
    """nvcc takes a list with commas where GCC takes one value."""
    rest = iter(words)
    for word in rest:
        if word in ("-Xcompiler", "--compiler-options"):
            yield from (word, next(rest, ""))
        elif found := _NVCC_LIST_FLAG.fullmatch(word):
            for item in _NVCC_ITEM.findall(found[2] or next(rest, "")):
                yield from (found[1], item.replace("\\,", ","))
        else:
            yield word


def _from_msvc(words: Iterable[str]) -> Iterator[str]:
    """Flags that do not change what code means are left out."""
    rest = iter(words)
    yield "-fms-extensions"
    for word in rest:
        body = word[1:] if word.startswith(("/", "-")) else ""
        name = next((name for name in _MSVC_VALUE_FLAGS if body.startswith(name)), None)
        if body == "link":
            return
        if switch := _MSVC_SWITCHES.get("openmp" if body.startswith("openmp:") else body):
            yield switch
        elif body.startswith(("Tp", "Tc")):
            yield _MSVC_SWITCHES[body[:2].upper()]
        elif name and not body.startswith("Users/"):
            value = body[len(name) :] or next(rest, "")
            yield _MSVC_VALUE_FLAGS[name] + (re.sub(r"^(\w+)#", r"\1=", value) if name == "D" else value)
        elif word.startswith(("-m", "--target=")):  # clang-cl takes these as Clang does.
            yield word
