"""The works that `@cite` names, from the BibTeX files of the setting `bibliographies`."""

import codecs
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from docgen.comments.anchors import anchor_for
from docgen.comments.literals import URL, url_link
from docgen.index.code_index import CodeIndex
from docgen.model.doc import Element, Node, Nodes
from docgen.runtime.tracking import memoised

if TYPE_CHECKING:
    from pybtex.database import Entry

PAGE = "citelist"
"""Doxygen's name for the page, which `@ref` may use."""

_DETAILS = ("journal", "booktitle", "school", "institution", "howpublished", "publisher")
_NUMBERS = {"volume": "volume", "number": "number", "chapter": "chapter", "pages": "pages"}


class Work(NamedTuple):
    """One entry, as plain text."""

    key: str
    authors: str
    short_author: str
    year: str
    title: str
    details: str
    url: str

    @property
    def anchor(self) -> str:
        """As on Doxygen's page."""
        return anchor_for(f"CITEREF_{self.key}")

    def nodes(self) -> Nodes:
        """Its line in the bibliography."""
        nodes: list[Node] = [f"{self.authors}. " if self.authors else "", Element("em", (self.title,))]
        return (*nodes, f". {self.details}. " if self.details else ". ", *([url_link(self.url)] if self.url else []))


class Bibliography:
    """Keys count without their case, as in BibTeX."""

    def __init__(self, index: CodeIndex, files: list[Path]) -> None:
        self._index = index
        self.files = files

    def find(self, key: str) -> Work | None:
        """The work with this key."""
        return self._read()[0].get(key.lower())

    def faults(self) -> list[str]:
        """Why files could not be read."""
        return self._read()[1]

    def in_order(self, keys: list[str]) -> list[Work]:
        """The works among these, by author and year."""
        works = {work for key in keys if (work := self.find(key))}
        return sorted(works, key=lambda work: (work.short_author.lower(), work.year, work.title, work.key))

    @memoised
    def _read(self) -> tuple[dict[str, Work], list[str]]:
        works: dict[str, Work] = {}
        faults = []
        for path in self.files:
            if (content := self._index.read(path)) is None:
                faults.append(f"{path.name} was not found")
                continue
            entries, errors = _parse(content.decode("utf-8-sig", errors="replace"))
            faults += [f"{path.name}: {error}" for error in errors]
            works = {key.lower(): _work(key, entry) for key, entry in entries.items()} | works
        return works, faults


def _parse(text: str) -> "tuple[dict[str, Entry], list[str]]":
    """A broken entry costs only itself."""
    from pybtex import errors
    from pybtex.database import parse_string

    with errors.capture() as found:
        return dict(parse_string(text, "bibtex").entries), [" ".join(str(error).split()) for error in found]


def _work(key: str, entry: "Entry") -> Work:
    fields = {name.lower(): value for name, value in entry.fields.items()}
    people = entry.persons.get("author") or entry.persons.get("editor") or []
    names = [
        _plain(" ".join([*one.first_names, *one.middle_names, *one.prelast_names, *one.last_names])) for one in people
    ]
    names = ["others" if name.lower() == "others" else name for name in names]
    surname = _plain(" ".join([*people[0].prelast_names, *people[0].last_names])) if people else key
    year = _plain(fields.get("year", fields.get("date", "")[:4]))
    details = [_plain(fields[name]) for name in _DETAILS if name in fields]
    details += [f"{label} {_plain(fields[name])}" for name, label in _NUMBERS.items() if name in fields]
    url = (
        fields.get("url")
        or ("doi" in fields and f"https://doi.org/{fields['doi'].removeprefix('https://doi.org/')}")
        or ""
    )
    return Work(
        key,
        " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]])),
        surname + " et al." * (len(people) > 1),
        year,
        _plain(fields.get("title", key)),
        ", ".join(filter(None, [*details, year, _plain(fields.get("note", ""))])),
        url if URL.fullmatch(url) else "",
    )


def _plain(latex: str) -> str:
    import latexcodec  # noqa: F401 - It registers the codec.

    with suppress(UnicodeError, ValueError):
        latex = codecs.decode(re.sub(r"(?<!\\)%", r"\\%", latex), "ulatex")  # type: ignore[call-overload]
    return " ".join(re.sub(r"\\(?:url|emph|text\w+)\b|[{}]", "", latex).split())
