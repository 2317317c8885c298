"""The HTML that a comment may hold. Anything else in angle brackets, such as `Span<T>`, is text."""

import re

CONTAINERS = frozenset({"table", "ul", "ol", "dl", "blockquote", "div", "details", "center"})
"""Inside one of these, a blank line ends nothing and indentation is no code."""
PAIRED = frozenset({
    "a", "b", "i", "u", "s", "em", "strong", "code", "tt", "kbd", "var", "small", "sub", "sup", "del", "ins", "strike",
    "mark", "samp", "q", "abbr", "span", "cite", "dfn", "summary", "caption", "pre", "h1", "h2", "h3", "h4", "h5", "h6",
})  # fmt: skip
"""These count only if the comment closes them."""
SINGLE = frozenset({
    "p", "br", "hr", "img", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot",
})  # fmt: skip
TAGS = CONTAINERS | PAIRED | SINGLE
IGNORED = frozenset({"font", "picture", "source", "nobr", "col", "colgroup", "big", "figure", "figcaption"})
"""Markup that only styles: the sanitiser drops the tag and keeps the text."""

TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]{0,9})(?:\s+[\w-]+(?:(?:\s+[\w-]+)?\s*=[^<>]{0,2000}+)?)?\s*/?>")
CLOSING_TAG = re.compile(r"</([A-Za-z][A-Za-z0-9]{0,9})\s*>")

_XML_START = re.compile(r"\s*<(?:summary>|inheritdoc\b)")
_XML = re.compile(r'<(/?)([a-z]+)(?:\s+(?:name|cref|langword|type)="([^"<>]*)")?\s*/?>')
_XML_SECTIONS = {
    "summary": "brief",
    "remarks": "details",
    "example": "details",
    "value": "details",
    "returns": "return",
    "param": "param",
    "typeparam": "tparam",
    "exception": "throws",
    "permission": "note",
}
_XML_WORDS = {"see": "@ref", "seealso": "@see", "paramref": "@p", "typeparamref": "@p"}
_XML_TAGS = {
    "c": "code",
    "para": "p",
    "list": "ul",
    "item": "li",
    "listheader": "li",
    "term": "b",
    "description": "span",
}


def commands_for_xml(text: str) -> str:
    """A comment in Visual Studio's XML, respelled with commands. Any other comment comes back as it is."""
    return _XML.sub(_command, text) if _XML_START.match(text) else text


def _command(tag: re.Match[str]) -> str:
    closing, name, argument = tag.groups("")
    if name in _XML_SECTIONS:
        return " @details " if closing else f" @{_XML_SECTIONS[name]} {argument} "
    if name == "inheritdoc":
        return f"@copydoc {argument} " if argument else "@inheritdoc "
    if name in _XML_WORDS:
        return "" if closing else f"{_XML_WORDS[name]} {argument}"
    return f"<{closing}{_XML_TAGS[name]}>{' ' * (tag[0] == '</term>')}" if name in _XML_TAGS else tag[0]
