"""The options that are given as words, and their C++ enumerators."""

from enum import Enum
from typing import Literal, TypeVar

Overflow = Literal["wrap", "saturate"]
"""What becomes of an integer sum that its type cannot hold."""

GemmMethod = Literal["auto", "native", "reshaped_rhs_only", "reshaped"]
"""Which operands of a GEMM are repacked first: decided by a heuristic, neither, ``b`` alone, or both."""

Backend = Literal["cpu", "opencl"]
"""Where a GEMM runs."""

EnumT = TypeVar("EnumT", bound=Enum)


def parse_option(choices: type[EnumT], word: str, parameter: str) -> EnumT:
    """Return the enumerator called ``word``, or raise a ValueError that lists those there are."""
    try:
        return choices[word]
    except KeyError:
        raise ValueError(f"{parameter} must be one of {', '.join(choices.__members__)}, not {word!r}") from None
