"""Comments that hold their text in several natural languages, each after a `@~language`."""

import re

_SWITCH = re.compile(r"(?<![\w@\\])[@\\]~((?:[a-z]{4,}(?:-[a-z]+)?)?)(?=\s|$)")


def in_language(text: str, language: str) -> str:
    """The text for all languages and that for one. Lines keep their numbers."""
    first, *rest = _SWITCH.split(text) if "~" in text else (text,)
    names, stretches = rest[::2], rest[1::2]
    if not any(names):  # Such as Markdown's escaped tilde.
        return text
    wanted = ("", language.lower())
    return first + "".join(
        stretch if name in wanted else "\n" * stretch.count("\n")
        for name, stretch in zip(names, stretches, strict=True)
    )
