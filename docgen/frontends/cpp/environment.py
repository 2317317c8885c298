"""The variables that Clang's driver would read. They reach it as flags instead, which are the same on every worker."""

import os
from pathlib import Path

_FLAGS = {
    "CPATH": ("-I",),
    "C_INCLUDE_PATH": ("-Xclang", "-c-isystem", "-Xclang"),
    "CPLUS_INCLUDE_PATH": ("-cxx-isystem",),
}
SHUT_OUT = (*_FLAGS, "SOURCE_DATE_EPOCH")


def environment_flags() -> list[str]:
    """An empty entry stands for the working folder, as it does for a compiler."""
    return [
        word
        for name, flag in _FLAGS.items()
        if (value := os.environ.get(name))
        for folder in value.split(os.pathsep)
        for word in (*flag, str(Path(folder).absolute()))
    ]
