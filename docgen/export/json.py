"""The JSON export."""

from typing import Any

import msgspec

from docgen.model.symbols import Symbol
from docgen.pipeline import Analysis
from docgen.render.prose import to_text
from docgen.render.urls import Urls

FORMAT = 1


def export_json(analysis: Analysis) -> bytes:
    """Every symbol, reference, file and diagnostic."""
    index = analysis.index
    urls = Urls(index, analysis.docs, analysis.settings, directory_urls=False)
    references = [
        {"from": use.source, "to": use.target, "kind": use.kind, "exact": use.exact, "file": use.file, "line": use.line}
        for use in index.references()
        if use.source
    ]
    files = [
        {
            "path": file.path,
            "url": urls.file(file.path),
            "includes": list(dict.fromkeys(include.target for include in file.includes if include.target)),
        }
        for file in index.files()
    ]
    return msgspec.json.encode(
        {
            "format": FORMAT,
            "symbols": [_symbol(symbol, analysis, urls) for symbol in index.symbols()],
            "references": references,
            "files": files,
            "diagnostics": [msgspec.structs.asdict(diagnostic) for diagnostic in analysis.diagnostics()],
        }
    )


def _symbol(symbol: Symbol, analysis: Analysis, urls: Urls) -> dict[str, Any]:
    doc = analysis.docs.of(symbol.id)
    return {
        "id": symbol.id,
        "qualified_name": symbol.qualified_name,
        "kind": symbol.kind,
        "language": symbol.language,
        "signature": symbol.signature,
        "brief": to_text(doc.brief),
        "doc": to_text(doc.body),
        "locations": [
            {"file": at.file, "line": at.line, "role": at.role} for at in analysis.index.locations(symbol.id)
        ],
        "condition": symbol.condition,
        "bases": [base.target for base in symbol.bases if base.target],
        "overrides": symbol.overrides,
        "url": urls.symbol_or_source(symbol.id),
    }
