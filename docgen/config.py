"""Frozen settings, passed as arguments. They come from the `docgen` entry of `mkdocs.yml`."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Positive = Annotated[int, Meta(gt=0)]
CALL_PATTERN = r"[\w:]+\s*\([\w\s,.]*\)"
GraphKind = Literal["include", "included_by", "inheritance", "collaboration", "directory", "call"]
PagePart = Literal[
    "file_includes", "class_include", "class_files", "friend_classes", "local_classes", "file_index", "namespace_index"
]
SortedList = Literal["summaries", "details"]


class DoxygenPages(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a Doxygen site named its pages."""

    extension: Literal[".html", ".htm", ".xhtml"] = ".html"
    case_sensitive: bool = True
    subfolder_level: int | None = None


class Registry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A macro that enters a function under a key, and the function that looks it up. Without one, keys are called."""

    register: str
    lookup: str = ""
    backend: str = ""

    def __post_init__(self) -> None:
        if not _is_call_with(self.register, "key", "function"):
            raise ValueError(
                f"`{self.register}` is not of the form REGISTER(key, function), with _ for other arguments"
            )
        if self.lookup and not _is_call_with(self.lookup, "key"):
            raise ValueError(f"`{self.lookup}` is not of the form find(key), with _ for other arguments")


def _is_call_with(text: str, *roles: str) -> bool:
    return bool(re.fullmatch(CALL_PATTERN, text.strip())) and set(roles) <= set(re.findall(r"\w+", text)[1:])


class StatedHop(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A call that docgen cannot see. Each end is a qualified name, or its last parts."""

    source: str = field(name="from")
    target: str = field(name="to")
    reason: str = ""
    backend: str = ""


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Relative paths start at the folder of `mkdocs.yml`, or at the documented root where there is none."""

    sources: tuple[str, ...] = (".",)
    exclude: tuple[str, ...] = ()
    exclude_patterns: tuple[str, ...] = ()
    file_patterns: tuple[str, ...] = ()
    extensions: dict[str, str] = {}
    follow_links: bool = True
    encoding: str = "utf-8"

    include_paths: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    documentation_defines: tuple[str, ...] = ()
    expand_macros: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    folder_flags: dict[str, tuple[str, ...]] = {}
    compile_database: str | None = None
    optional_headers: tuple[str, ...] = ()
    shared_headers: bool = True
    libclang: str | None = None
    libclang_resources: str | None = None

    registries: tuple[Registry, ...] = ()
    hops: tuple[StatedHop, ...] = ()

    plain_comments: bool | Literal["auto"] = "auto"
    aliases: dict[str, str] = {}
    enabled_sections: tuple[str, ...] = ()
    omitted_lists: tuple[str, ...] = ()
    comment_language: str = "english"
    body_comments: bool = True
    inherit_comments: bool = True
    share_group_comments: bool = False
    autolink: bool = True
    unlinked_words: tuple[str, ...] = ()
    bibliographies: tuple[str, ...] = ()
    doxygen_values: dict[str, str] = {}
    example_paths: tuple[str, ...] = ()
    image_paths: tuple[str, ...] = ()
    main_page: str | None = None
    page_order: tuple[str | dict[str, tuple[str, ...]], ...] = ()

    exclude_symbols: tuple[str, ...] = ()
    private_members: bool | Literal["virtual"] = False
    undocumented: bool = True
    file_local: bool = True
    inline_bodies: bool = True
    source_pages: bool = True
    references: bool = True
    graphs: bool | tuple[GraphKind, ...] = True
    omit: tuple[PagePart, ...] = ()
    sort: tuple[SortedList, ...] = ("details",)
    c_terms: bool = False
    index_prefixes: tuple[str, ...] = ()
    strip_paths: tuple[str, ...] = ()
    repository_link: str | None = None
    templates: str | None = None
    reference_path: str = "api"

    inventories: dict[str, str] = {}
    tag_file: str = "docgen.tag"
    doxygen_redirects: bool | DoxygenPages = False
    warn_comments: bool = True
    warn_undocumented: bool = False

    max_file_megabytes: Positive = 32
    max_unit_seconds: Positive = 120
    max_worker_megabytes: Positive = 4096

    def draws(self, kind: GraphKind) -> bool:
        """Whether pages show graphs of this kind."""
        return self.graphs if isinstance(self.graphs, bool) else kind in self.graphs
