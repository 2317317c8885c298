"""Which setting each key of a Doxyfile becomes. An absent key means what it means to Doxygen."""

import mimetypes
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Final, get_args

from docgen.config import DoxygenPages, GraphKind, Settings
from docgen.model.diagnostics import Diagnostic
from docgen.project.doxyfile.appearance import omitted_parts, private_members, sorted_lists
from docgen.project.doxyfile.folders import DoxyfilePaths
from docgen.project.doxyfile.ignored import would_count
from docgen.project.doxyfile.inputs import exclude_patterns, exclusions, extensions, file_patterns
from docgen.project.doxyfile.keys import Keys
from docgen.project.doxyfile.layout import page_order
from docgen.project.doxyfile.predefined import predefined
from docgen.project.encodings import text_encoding

_PROGRAM_KEYS = ("INPUT_FILTER", "FILTER_PATTERNS", "FILTER_SOURCE_PATTERNS", "FILE_VERSION_FILTER")
_PROJECT_KEYS = ("PROJECT_NAME", "PROJECT_NUMBER")
_LISTS = ("todo", "test", "bug", "deprecated")
_EXAMPLE_KEYS = ("EXAMPLE_PATH", "DOTFILE_DIRS", "MSCFILE_DIRS", "MERMAIDFILE_DIRS", "PLANTUMLFILE_DIRS")
_PAGE_EXTENSIONS: Final = (".html", ".htm", ".xhtml")
_ALIAS = re.compile(r"\s*([\w-]+(?:\{[^{}]*\})?)\s*=\s*(.*)")


@dataclass(frozen=True)
class XmlOutput:
    """What a Doxyfile says of Doxygen's XML."""

    folder: Path
    with_each_build: bool
    listings: bool


@dataclass(frozen=True)
class Doxyfile:
    """What a Doxyfile asks for, in docgen's terms."""

    base: Path
    """Where the relative paths of the settings start."""
    settings: Settings
    site_name: str | None
    description: str | None
    version: str | None
    logo: Path | None
    strict: bool
    xml: XmlOutput
    ignored: tuple[str, ...]
    """The keys that would change Doxygen's site, and do not change docgen's."""
    diagnostics: tuple[Diagnostic, ...]


def load_doxyfile(path: Path, base: Path | None = None) -> Doxyfile:
    """Read `path`. Without `base`, the settings start at the nearest folder that holds all the input."""
    keys = Keys(path)
    folders = DoxyfilePaths(keys, base)
    settings = _settings(keys, folders)
    name, description, version = (keys.string(f"PROJECT_{part}") for part in ("NAME", "BRIEF", "NUMBER"))
    logo = _logo(keys, folders)
    strict = keys.flag("WARN_AS_ERROR", False, also_yes=("FAIL_ON_WARNINGS", "FAIL_ON_WARNINGS_PRINT"))
    for key in filter(keys.peek, _PROGRAM_KEYS):
        keys.remark(key, "note", f"{key}: docgen runs no filter, and reads the files as they are")
    xml = _xml_output(keys, folders)
    ignored = tuple(key for key in keys.ignored() if key not in _PROGRAM_KEYS and would_count(key, keys.peek(key)))
    remarks = sorted(set(keys.diagnostics))
    if ignored:
        remarks.append(Diagnostic(str(path), 1, "note", f"these keys have no effect: {', '.join(ignored)}"))
    return Doxyfile(folders.base, settings, name, description, version, logo, strict, xml, ignored, tuple(remarks))


def _settings(keys: Keys, folders: DoxyfilePaths) -> Settings:
    def existing(key: str) -> tuple[str, ...]:
        return tuple(map(folders.relative, folders.existing(key)))

    def any_of(*names: str) -> bool:
        return any([keys.flag(name, False) for name in names])  # noqa: C419 - each key must count as read

    extracts_all = keys.flag("EXTRACT_ALL", False)
    uses_clang = keys.flag("CLANG_ASSISTED_PARSING", False)
    warns = keys.flag("WARNINGS", True)
    macros = predefined(keys)
    main_page = _one_file(keys, folders, "USE_MDFILE_AS_MAINPAGE")
    return Settings(
        sources=tuple(map(folders.relative, folders.inputs)),
        exclude=exclusions(folders),
        exclude_patterns=exclude_patterns(keys, folders),
        file_patterns=file_patterns(keys, folders),
        follow_links=not keys.flag("EXCLUDE_SYMLINKS", False),
        encoding=_encoding(keys),
        extensions=extensions(keys, folders),
        include_paths=existing("INCLUDE_PATH"),
        defines=macros.defines,
        documentation_defines=macros.documentation_defines,
        expand_macros=tuple(keys.words("EXPAND_AS_DEFINED")),
        flags=tuple(keys.words("CLANG_OPTIONS", commas_separate=False)) if uses_clang else (),
        compile_database=_compile_database(keys, folders) if uses_clang else None,
        aliases=_aliases(keys),
        enabled_sections=(*keys.words("ENABLED_SECTIONS"), *["internal"] * keys.flag("INTERNAL_DOCS", False)),
        omitted_lists=tuple(kind for kind in _LISTS if not keys.flag(f"GENERATE_{kind.upper()}LIST", True)),
        comment_language=(keys.string("OUTPUT_LANGUAGE") or "english").lower(),
        body_comments=not keys.flag("HIDE_IN_BODY_DOCS", False),
        inherit_comments=keys.flag("INHERIT_DOCS", True),
        share_group_comments=keys.flag("DISTRIBUTE_GROUP_DOC", False),
        autolink=keys.flag("AUTOLINK_SUPPORT", True),
        unlinked_words=tuple(keys.words("AUTOLINK_IGNORE_WORDS")),
        bibliographies=_bibliographies(keys, folders),
        doxygen_values={key: value for key in _PROJECT_KEYS if (value := keys.string(key))},
        example_paths=tuple(path for key in _EXAMPLE_KEYS for path in existing(key)),
        image_paths=(*existing("IMAGE_PATH"), *_extra_pictures(keys, folders)),
        main_page=folders.relative(main_page) if main_page else None,
        page_order=page_order(keys, _one_file(keys, folders, "LAYOUT_FILE")),
        exclude_symbols=_excluded_symbols(keys),
        private_members=private_members(keys),
        undocumented=not any_of("HIDE_UNDOC_MEMBERS", "HIDE_UNDOC_CLASSES") or extracts_all,
        file_local=any_of("EXTRACT_STATIC", "EXTRACT_ANON_NSPACES"),
        inline_bodies=keys.flag("INLINE_SOURCES", False),
        source_pages=keys.flag("SOURCE_BROWSER", False),
        references=any_of("REFERENCED_BY_RELATION", "REFERENCES_RELATION"),
        graphs=_graphs(keys),
        omit=omitted_parts(keys),
        sort=sorted_lists(keys),
        c_terms=keys.flag("OPTIMIZE_OUTPUT_FOR_C", False),
        index_prefixes=tuple(keys.words("IGNORE_PREFIX")),
        strip_paths=tuple(folders.relative(path) for path in folders.paths("STRIP_FROM_PATH") if path != folders.base),
        inventories=_tag_files(keys, folders),
        tag_file=PurePosixPath((keys.string("GENERATE_TAGFILE") or "").replace("\\", "/")).name or Settings().tag_file,
        doxygen_redirects=_page_names(keys),
        warn_comments=keys.flag("WARN_IF_DOC_ERROR", True) and warns,
        warn_undocumented=keys.flag("WARN_IF_UNDOCUMENTED", True) and warns and not extracts_all,
    )


def _encoding(keys: Keys) -> str:
    name, usual = (keys.string("INPUT_ENCODING") or "").lower(), Settings().encoding
    if name and not text_encoding(name):
        keys.remark("INPUT_ENCODING", "warning", f"INPUT_ENCODING: {name} cannot be read, so the files count as UTF-8")
    return text_encoding(name) or usual


def _bibliographies(keys: Keys, folders: DoxyfilePaths) -> tuple[str, ...]:
    names = (name if name.lower().endswith(".bib") else f"{name}.bib" for name in keys.words("CITE_BIB_FILES"))
    return tuple(folders.relative(path) for name in names if (path := folders.find("CITE_BIB_FILES", name)))


def _one_file(keys: Keys, folders: DoxyfilePaths, key: str) -> Path | None:
    name = keys.raw(key)
    # Doxygen also takes the bare name of an input file.
    named = next((path for path in folders.inputs if path.name == name and path.is_file()), None)
    return (named or folders.find(key, name)) if name else None


def _logo(keys: Keys, folders: DoxyfilePaths) -> Path | None:
    path = _one_file(keys, folders, "PROJECT_LOGO")
    if path and not _is_picture(path):
        keys.remark("PROJECT_LOGO", "warning", f"PROJECT_LOGO: left out {path.name}, which is no picture")
        return None
    return path


def _extra_pictures(keys: Keys, folders: DoxyfilePaths) -> list[str]:
    """Comments name the pictures of HTML_EXTRA_FILES in `<img>` tags."""
    paths = [path for path in folders.paths("HTML_EXTRA_FILES") if path.is_file()]
    if others := [path.name for path in paths if not _is_picture(path)]:
        keys.remark("HTML_EXTRA_FILES", "note", f"HTML_EXTRA_FILES: left out {', '.join(others)}: only pictures count")
    return [folders.relative(path) for path in paths if _is_picture(path)]


def _is_picture(path: Path) -> bool:
    return (mimetypes.guess_type(path)[0] or "").startswith("image/") or path.suffix.lower() == ".webp"


def _excluded_symbols(keys: Keys) -> tuple[str, ...]:
    """Doxygen finds a pattern at any depth in the name of a class or a namespace, unless `^` ties it to the start."""
    patterns = []
    for word in keys.words("EXCLUDE_SYMBOLS"):
        patterns.append(pattern := word.removeprefix("^").removesuffix("$"))
        if "::" in pattern and not word.startswith(("^", "*")):
            patterns.append(f"*::{pattern.removeprefix('::')}::")
    return tuple(dict.fromkeys(patterns))


def _compile_database(keys: Keys, folders: DoxyfilePaths) -> str | None:
    folder = _one_file(keys, folders, "CLANG_DATABASE_PATH")
    if folder is None or not (database := folder / "compile_commands.json").is_file():
        return None
    return folders.relative(database)


def _xml_output(keys: Keys, folders: DoxyfilePaths) -> XmlOutput:
    is_wanted = keys.flag("GENERATE_XML", False)
    # Without it they still give the export its folder, and count as ignored by a build.
    top, name = ((keys.string if is_wanted else keys.peek)(key) for key in ("OUTPUT_DIRECTORY", "XML_OUTPUT"))
    folder = (folders.resolve(top or ".") or folders.start) / (name or "xml").replace("\\", "/")
    return XmlOutput(folder, is_wanted, keys.flag("XML_PROGRAMLISTING", True))


def _aliases(keys: Keys) -> dict[str, str]:
    aliases = {}
    for word in (word for entry in keys.entries("ALIASES") for word in entry.words(commas_separate=False)):
        if found := _ALIAS.fullmatch(word):
            aliases[found[1]] = found[2]
        elif word.strip(","):
            keys.remark("ALIASES", "warning", f'ALIASES: left out {word!r}; write "name=text"', word)
    return aliases


def _graphs(keys: Keys) -> bool | tuple[GraphKind, ...]:
    has_dot = keys.flag("HAVE_DOT", False)
    class_graph = keys.flag("CLASS_GRAPH", True, also_yes=("TEXT", "GRAPH", "BUILTIN"))
    calls = [keys.flag("CALL_GRAPH", False), keys.flag("CALLER_GRAPH", False)]
    wanted: dict[GraphKind, bool] = {
        "include": keys.flag("INCLUDE_GRAPH", True) and has_dot,
        "included_by": keys.flag("INCLUDED_BY_GRAPH", True) and has_dot,
        # Doxygen draws this one without dot, and up to 1.9.2 it had a second switch for that.
        "inheritance": keys.flag("CLASS_DIAGRAMS", class_graph) or (class_graph and has_dot),
        "collaboration": keys.flag("COLLABORATION_GRAPH", True) and has_dot,
        "directory": keys.flag("DIRECTORY_GRAPH", True) and has_dot,
        "call": any(calls) and has_dot,
    }
    kinds = tuple(kind for kind, is_wanted in wanted.items() if is_wanted)
    return kinds if 0 < len(kinds) < len(get_args(GraphKind)) else bool(kinds)


def _tag_files(keys: Keys, folders: DoxyfilePaths) -> dict[str, str]:
    inventories = {}
    for word in (word for entry in keys.entries("TAGFILES") for word in entry.words()):
        name, _, url = word.partition("=")
        if name.strip() and (path := folders.find("TAGFILES", name.strip())):
            inventories[folders.relative(path)] = url.strip()
    return inventories


def _page_names(keys: Keys) -> bool | DoxygenPages:
    extension = keys.string("HTML_FILE_EXTENSION") or ".html"
    if keys.flag("SHORT_NAMES", False):
        keys.remark("SHORT_NAMES", "note", "SHORT_NAMES: no redirects are written, as those names are only counted")
        return False
    if (known := next((each for each in _PAGE_EXTENSIONS if each == extension), None)) is None:
        keys.remark("HTML_FILE_EXTENSION", "note", f"no redirects are written for pages that end in {extension}")
        return False
    pages = DoxygenPages(
        extension=known,
        case_sensitive=keys.flag("CASE_SENSE_NAMES", True, also_yes=("SYSTEM",)),
        subfolder_level=keys.number("CREATE_SUBDIRS_LEVEL", 8, 8) if keys.flag("CREATE_SUBDIRS", False) else None,
    )
    return pages == DoxygenPages() or pages
