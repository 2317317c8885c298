"""HTML without the quotes and end tags that the language lets a page leave out. A browser builds the same tree."""

import re

_NOT_MARKUP = re.compile(rb"(<(?:script|style|textarea)\b.*?</(?:script|style|textarea)>)", re.DOTALL)
# Text has `>` escaped, so a quote is in a tag if that sign comes before any `<`.
_QUOTED = re.compile(rb'"(?<==")([\w./#-]++)"(?=>| [^<>]*+>)')
_END_TAG = re.compile(rb"</(?:t[dhr]|d[dt]|li)>(?=<(?:t[dhr]|d[dt]|li|/t(?:r|able|body|head)|/[duo]l)[ >])")


def compacted(html: bytes) -> bytes:
    """Scripts and styles stay as they are."""
    parts = _NOT_MARKUP.split(html)
    parts[::2] = [_END_TAG.sub(b"", b"".join(_QUOTED.split(part))) for part in parts[::2]]
    return b"".join(parts)
