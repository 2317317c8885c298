"""The keys that say what pages hold, and in which order."""

from typing import Literal

from docgen.config import PagePart, SortedList
from docgen.project.doxyfile.keys import Keys

_SHOWN_BY: dict[str, PagePart] = {
    "SHOW_INCLUDE_FILES": "file_includes",
    "SHOW_HEADERFILE": "class_include",
    "SHOW_USED_FILES": "class_files",
    "EXTRACT_LOCAL_CLASSES": "local_classes",
    "SHOW_FILES": "file_index",
    "SHOW_NAMESPACES": "namespace_index",
}
_SORTED_BY: dict[str, tuple[SortedList, bool]] = {
    "SORT_BRIEF_DOCS": ("summaries", False),
    "SORT_MEMBER_DOCS": ("details", True),
}


def omitted_parts(keys: Keys) -> tuple[PagePart, ...]:
    """The `omit` setting."""
    parts = [part for key, part in _SHOWN_BY.items() if not keys.flag(key, True)]
    if keys.flag("HIDE_FRIEND_COMPOUNDS", False):
        parts.append("friend_classes")
    return tuple(parts)


def sorted_lists(keys: Keys) -> tuple[SortedList, ...]:
    """The `sort` setting."""
    return tuple(name for key, (name, default) in _SORTED_BY.items() if keys.flag(key, default))


def private_members(keys: Keys) -> bool | Literal["virtual"]:
    """The setting of that name."""
    shows_virtual = keys.flag("EXTRACT_PRIV_VIRTUAL", False)
    return keys.flag("EXTRACT_PRIVATE", False) or (shows_virtual and "virtual")
