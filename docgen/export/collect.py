"""An analysis as records."""

from collections.abc import Iterator

from docgen.check.findings import faults
from docgen.documentation.interface import Exposure
from docgen.export import records
from docgen.export.declarations import declaration_record
from docgen.model.doc import Doc
from docgen.model.references import NO_OWNER
from docgen.model.symbols import Symbol
from docgen.pipeline import Analysis, analyse_project
from docgen.project.locate import Project
from docgen.project.mkdocs_file import is_offline, read_mkdocs_file
from docgen.render.prose import to_text
from docgen.render.urls import Urls
from docgen.runtime.run import RunOptions, collector_paused


def index_project(project: Project, options: RunOptions, *, comments: bool = True) -> records.Export:
    """Analyse a project. The URLs are those of the site that `docgen build` would make of it."""
    site = read_mkdocs_file(project.mkdocs_file) if project.mkdocs_file else {"use_directory_urls": False}
    directory_urls = site.get("use_directory_urls") is not False and not is_offline(site)
    return collect(analyse_project(project, options), directory_urls=directory_urls, comments=comments)


def collect(analysis: Analysis, *, directory_urls: bool = False, comments: bool = True) -> records.Export:
    """Without `comments`, which are most of the work, there are no texts, URLs or diagnostics."""
    index, docs = analysis.index, analysis.docs
    urls = Urls(index, docs, analysis.settings, directory_urls)

    def record(symbol: Symbol) -> records.Symbol:
        doc, url = (docs.of(symbol.id), urls.symbol_or_source(symbol.id)) if comments else (Doc(), "")
        places = tuple(records.Location(place.file, place.line, place.role) for place in index.locations(symbol.id))
        return _symbol(symbol, places, doc, url, public=docs.interface.is_public(symbol.id))

    with collector_paused():
        return records.Export(
            records.FORMAT,
            tuple(map(record, index.symbols())),
            tuple(dict.fromkeys(_references(analysis))),
            tuple(_files(analysis, urls)),
            tuple(_diagnostics(analysis)) if comments else (),
        )


def _symbol(
    symbol: Symbol, places: tuple[records.Location, ...], doc: Doc, url: str, *, public: bool
) -> records.Symbol:
    declaration = symbol.declaration
    return records.Symbol(
        id=symbol.id,
        qualified_name=symbol.qualified_name,
        kind=symbol.kind.value,
        language=symbol.language.value,
        signature=declaration.text,
        brief=to_text(doc.brief),
        doc=to_text(doc.body),
        locations=places,
        condition=symbol.condition,
        bases=tuple(base.target for base in symbol.bases if base.target),
        overrides=tuple(symbol.overrides),
        url=url,
        name=symbol.name,
        parent=symbol.parent,
        public_name=symbol.public_name,
        access=symbol.access,
        public=public,
        deprecated=doc.deprecated or "deprecated" in symbol.labels,
        labels=tuple(symbol.labels),
        parameters=tuple(records.Parameter(each.name, each.type.text, each.default) for each in declaration.parameters),
        value=declaration.initializer,
        declaration=declaration_record(declaration),
        overloads=tuple(map(declaration_record, symbol.overloads)),
        aliased=tuple(symbol.aliased),
        supplies=tuple(symbol.supplies),
    )


def _references(analysis: Analysis) -> Iterator[records.Reference]:
    for use in analysis.index.references():
        if use.source != NO_OWNER:
            yield records.Reference(
                use.source, use.target, use.kind.value, use.exact, use.file, use.line, use.reason, use.backend
            )


def _diagnostics(analysis: Analysis) -> Iterator[records.Diagnostic]:
    rules = faults(analysis)
    for found in sorted({*analysis.diagnostics(), *rules}):
        rule = rules.get(found)
        yield records.Diagnostic(found.severity, found.file, found.line, found.message, rule and rule.value)


def _files(analysis: Analysis, urls: Urls) -> Iterator[records.File]:
    for file in analysis.index.files():
        includes = dict.fromkeys(include.target for include in file.includes if include.target)
        public = analysis.docs.interface.of_file(file.path) is Exposure.PUBLIC
        yield records.File(file.path, urls.file(file.path), tuple(includes), public, file.include_as)
