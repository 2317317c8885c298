"""The text of a commented `mkdocs.yml`."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import yaml

from docgen.config import Settings

_WIDTH = 110
_MOST_ON_ONE_LINE = 80
_MEANINGS = {
    "sources": "The files and folders to document.",
    "exclude": "What to leave out, written as in a .gitignore.",
    "exclude_patterns": "More to leave out: names or paths, in which * crosses folders.",
    "file_patterns": "In a source folder, only files with such a name or path are read.",
    "encoding": "That of the C-family files, the pages of prose and the examples.",
    "follow_links": "Whether symbolic links in a source folder are followed.",
    "extensions": "The language of files with other extensions.",
    "include_paths": "Folders of headers, beside those that docgen finds itself.",
    "defines": "Macros, as after a compiler's -D.",
    "documentation_defines": "Macros for the pages alone: they choose #if branches, and simplify signatures.",
    "expand_macros": "The project's macros that signatures show expanded.",
    "flags": "Further compiler flags.",
    "compile_database": "The flags that each file is really compiled with.",
    "aliases": "Comment commands of your own.",
    "enabled_sections": "The labels for which @if and @cond are true.",
    "omitted_lists": "The lists, such as todo, that are left out with their items.",
    "comment_language": "Which text is shown where @~language gives several.",
    "body_comments": "Whether documentation comments in a function's body are shown.",
    "inherit_comments": "Whether an override without a comment shows its base's.",
    "share_group_comments": "Whether members between @{ and @} share a comment.",
    "autolink": "Whether names in running text link.",
    "unlinked_words": "Words that never link in running text.",
    "bibliographies": "The BibTeX files for @cite.",
    "doxygen_values": "What @doxyconfig shows.",
    "example_paths": "Where @include, @snippet and @example look.",
    "image_paths": "Where @image looks.",
    "main_page": "The Markdown file that opens the reference.",
    "page_order": "The pages that are listed first, alone or under a heading.",
    "exclude_symbols": "Names to hide, with * as a wildcard.",
    "private_members": "Whether private members are shown.",
    "undocumented": "Whether symbols without a comment are shown.",
    "file_local": "Whether static functions and anonymous namespaces are shown.",
    "inline_bodies": "Whether a function's body is shown below its comment.",
    "source_pages": "Whether the linked source of each file is published.",
    "references": "Whether members list their References and Referenced by.",
    "graphs": "true, false, or the kinds of graph to draw.",
    "omit": "The parts of pages that are left out.",
    "sort": "The lists of members that go by name, and not as in the source.",
    "c_terms": "Whether titles speak of data structures and fields.",
    "index_prefixes": "Prefixes that the index of names passes over.",
    "strip_paths": "Folders that are left off the start of shown paths.",
    "inventories": "Other projects' tag files and objects.inv files, each with the address of its site.",
    "tag_file": "The name of this site's tag file.",
    "doxygen_redirects": "Keeps links to the old Doxygen pages alive.",
    "warn_comments": "Whether the build warns of mistakes in comments.",
    "warn_undocumented": "Whether the build warns of public symbols without a comment.",
}
_EXAMPLES = {
    "exclude": ["tests/"],
    "include_paths": ["build/generated"],
    "defines": ["NDEBUG"],
    "compile_database": "build/compile_commands.json",
    "private_members": True,
}


class Site(NamedTuple):
    """The keys of MkDocs itself."""

    name: str
    pages_folder: str
    description: str | None = None
    logo: str | None = None
    strict: bool = False


def mkdocs_text(site: Site, settings: Settings, remarks: Sequence[str] = ()) -> str:
    """Settings that differ from their defaults, a few others as comments, and the `remarks` at the end."""
    lines = [
        *_yaml("site_name", site.name),
        *(_yaml("site_description", site.description) if site.description else ()),
        "# Markdown files in this folder become pages beside the reference.",
        *_yaml("docs_dir", site.pages_folder),
        *(["# Warnings fail the build.", "strict: true"] if site.strict else ()),
        *_yaml("theme", {"name": "material"} | ({"logo": site.logo} if site.logo else {})),
        "",
        "plugins:",
        "  - docgen:",
        *(f"      {line}" for line in _setting_lines(settings)),
    ]
    if remarks:
        lines += ["", "# What was not carried over:"]
    for remark in remarks:
        printable = "".join(character if character.isprintable() else " " for character in remark)
        lines += textwrap.wrap(printable, _WIDTH, initial_indent="# ", subsequent_indent="#   ")
    return "\n".join(lines) + "\n"


def _setting_lines(settings: Settings) -> Iterator[str]:
    values, defaults = msgspec.to_builtins(settings), msgspec.to_builtins(Settings())
    for name, value in values.items():
        is_set = name == "sources" or value != defaults[name]
        if is_set or name in _EXAMPLES:
            yield f"# {_MEANINGS[name]}"
            yield from _yaml(name, value) if is_set else (f"# {line}" for line in _yaml(name, _EXAMPLES[name]))


def _yaml(key: str, value: object) -> list[str]:
    """A short list stays on its key's line, and so does a long one of short items."""
    items = value if isinstance(value, list | tuple) else ()
    is_flow = bool(items) and (len(str(value)) < _MOST_ON_ONE_LINE or max(map(len, items)) < 12)
    style = None if is_flow else False
    return yaml.safe_dump({key: value}, default_flow_style=style, sort_keys=False, allow_unicode=True).splitlines()
