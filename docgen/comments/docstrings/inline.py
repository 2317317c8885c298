"""reST's inline markup and mkdocstrings' links, to placeholders. Emphasis and Markdown's links are left to Markdown."""

import re

from docgen.comments.atoms import Atoms
from docgen.comments.literals import URL, url_link
from docgen.model.doc import Element, Formula, Node, Ref

_INLINE = re.compile(
    r"(?<!`)``(?P<literal>(?s:.){1,1000}?)``(?!`)"
    r"|(?::(?P<role>[\w:+-]{1,40}):)?`(?P<quoted>[^`]{1,1000})`(?P<linked>__?(?!\w))?"
    r"|\$\$(?P<display>[^$]{1,2000})\$\$"
    r"|(?<![\w$])\$(?P<math>[^\s$`](?:[^$`]{0,500}[^\s$`])?)\$(?![\d{])"
    r"|\[(?P<citation>[\w#.-]{1,40})\]_"
    r"|(?<![\w\]])\[(?P<label>[^\[\]]{1,200})\]\[(?P<name>[A-Za-z_][\w.]{0,200}|)\]"
    rf"|<(?P<bracketed>{URL.pattern})>|(?P<url>{URL.pattern})"
    r"|\\(?P<escaped>[*_`| ])"
    r"|(?P<verbatim>(?<!\w)__\w{1,80}|(?<=[\w)])\*{1,2}(?=[\w(])|\*{1,2}(?:kw)?args\b(?!\*))"
)
_TARGET = re.compile(rf"\.\. _([^:\n]{{1,200}}):\s{{1,80}}({URL.pattern})")
_NAMED_LINK = re.compile(r"(?:`([^`<]{1,200})`|\b([^\W_]{1,80}))_(?!\w)")
_TITLED = re.compile(r"(.*\S)\s*<([^<>]+)>", re.DOTALL)
_SYMBOL_ROLES = frozenset({
    "class", "func", "meth", "attr", "mod", "obj", "exc", "data", "const", "any", "type", "member", "var", "macro",
    "struct", "enum",
})  # fmt: skip
_STYLE_ROLES = {"emphasis": "em", "dfn": "em", "strong": "strong", "sub": "sub", "sup": "sup"}
_PROSE_ROLES = frozenset({"ref", "doc", "term", "abbr", "download", "guilabel"})


def with_targets_inline(docstring: str) -> str:
    """Spells each link whose URL stands on a `.. _name: url` line as `` `name <url>`_ ``."""
    urls = {name.strip("`").lower(): url for name, url in _TARGET.findall(docstring)} if ".. _" in docstring else {}

    def spelt_out(link: re.Match[str]) -> str:
        name = link[1] or link[2]
        url = urls.get(" ".join(name.lower().split()))
        return f"`{name} <{url}>`_" if url else link[0]

    return _NAMED_LINK.sub(spelt_out, docstring) if urls else docstring


def protect(text: str, atoms: Atoms) -> str:
    """The text with a placeholder for each literal, role, formula and link."""
    return _INLINE.sub(lambda found: atoms.add(_node(found)), text)


def _node(found: re.Match[str]) -> Node:
    words = " ".join((found[found.lastgroup or 0]).split())
    match found.lastgroup:
        case "literal":
            return Element("code", (words,))
        case "quoted" | "linked":
            return _quoted(" ".join(found["quoted"].split()), found["role"], linked=bool(found["linked"]))
        case "math" | "display":
            return Formula(words, display=found.lastgroup == "display")
        case "citation":
            return f"[{words}]"
        case "name":
            label = found["label"].strip("`")
            shown = Element("code", (label,)) if label != found["label"] else label
            return Ref(words or label, (shown,))
        case "url" | "bracketed":
            return url_link(words)
    return words


def _quoted(text: str, role: str | None, *, linked: bool) -> Node:
    titled = _TITLED.fullmatch(text)
    title, target = titled.groups() if titled else (text, text)
    if linked:
        url = target.replace(" ", "").strip("<>")
        return Element("a", (title.strip("<>"),), (("href", url),)) if URL.fullmatch(url) else title
    kind = (role or "").rpartition(":")[2]
    if kind in _SYMBOL_ROLES:
        if not titled:
            title = re.split(r"\.|::", text)[-1].lstrip("~") if text.startswith("~") else text.lstrip(".!")
            title += "()" * (kind in ("func", "meth") and not title.endswith(")"))
        return Ref(target.lstrip("~.").removesuffix("()"), (Element("code", (title,)),))
    if kind == "math":
        return Formula(text)
    if kind in ("pep", "rfc"):
        return f"{kind.upper()} {text}"
    if kind in _PROSE_ROLES:
        return title
    return Element(_STYLE_ROLES.get(kind, "code"), (text,))
