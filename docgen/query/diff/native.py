"""The differences between two versions of a C-family symbol. They are judged from the source's text."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from docgen.export.records import Parameter, Symbol
from docgen.query.diff.reasons import Reason, value_change
from docgen.query.names import own_name

_TOKEN = re.compile(r"""\w+|"(?:\\.|[^"\\])*"|::|->|&&|\.\.\.|\S""")
_ATTRIBUTE = re.compile(
    r"\[\[.*?\]\]|\b(?:__attribute__|__declspec|alignas)\s*\((?:[^()]|\([^()]*\))*\)+|extern\s*\"C\""
)
_MARKER_MACRO = re.compile(
    r"\b[A-Z0-9_]*(?:EXPORT|API|DEPRECATED|INLINE|NODISCARD)[A-Z0-9_]*\b(?:\s*\([^()]*\))?(?=\s)"
)
_SPECIFIERS = {"static", "inline", "virtual", "explicit", "constexpr", "consteval", "extern", "friend", "typedef"}
_SPECIFIERS |= {"struct", "class", "enum", "union", "typename", "using", "mutable"}
_FUNCTIONS = {"function", "method", "constructor", "destructor"}
_BREAKS_WHEN_GAINED = {"pure", "final", "delete", "explicit", "consteval", "scoped"}
_BREAKS_WHEN_LOST = {"virtual", "static", "const", "noexcept", "constexpr", "scoped"}


def differences(old: Symbol, new: Symbol) -> Iterator[Reason]:
    """Nothing, where the two differ only in white space, attributes or place."""
    yield from _labels(old, new)
    yield from _template_heads(old, new)
    if old.kind in _FUNCTIONS:
        yield from _parameters(old, new)
        if (before := _return_type(old)) != (after := _return_type(new)):
            yield Reason(
                f"the return type changed from `{_spelled(before)}` to `{_spelled(after)}`", before != ["void"]
            )
    elif old.kind in {"variable", "field", "typedef"}:
        if (before := _declared_type(old)) != (after := _declared_type(new)):
            yield Reason(f"the type changed from `{_spelled(before)}` to `{_spelled(after)}`", True)
    elif old.kind == "macro" and len(old.parameters) != len(new.parameters):
        yield Reason(f"takes {len(new.parameters)} arguments, not {len(old.parameters)}", "..." not in new.signature)
    elif old.kind == "concept" and tokens(old.signature) != tokens(new.signature):
        yield Reason("its constraint changed", True)
    if old.kind != "typedef" and tokens(old.value) != tokens(new.value):
        yield Reason(value_change(old.value, new.value), old.kind == "enumerator")


def tokens(text: str) -> list[str]:
    """The words and signs that carry meaning."""
    return _TOKEN.findall(_MARKER_MACRO.sub(" ", _ATTRIBUTE.sub(" ", text)))


def parameter_types(symbol: Symbol) -> list[list[str]]:
    """As overloading sees them."""
    return [_parameter_type(parameter) for parameter in _own_parameters(symbol)]


def _labels(old: Symbol, new: Symbol) -> Iterator[Reason]:
    before, after = _implied_labels(old), _implied_labels(new)
    for label in sorted((after - before) & (_BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST)):
        # An override stops overriding, or stops compiling, when its base gains one of these.
        unhooks_overrides = label in {"const", "noexcept"} and "virtual" in before
        yield Reason(f"now `{label}`", label in _BREAKS_WHEN_GAINED or unhooks_overrides)
    for label in sorted((before - after) & (_BREAKS_WHEN_GAINED | _BREAKS_WHEN_LOST)):
        is_linkage = label == "static" and old.kind in {"function", "variable"} and not old.parent
        yield Reason(f"no longer `{label}`", label in _BREAKS_WHEN_LOST and not is_linkage)


def _implied_labels(symbol: Symbol) -> set[str]:
    labels = set(symbol.labels)
    if symbol.overrides or labels & {"override", "pure"}:
        labels.add("virtual")
    if symbol.kind == "enum" and re.search(r"\benum (class|struct)\b", symbol.signature):
        labels.add("scoped")
    return labels if symbol.kind in _FUNCTIONS else labels - {"const"}


def _parameters(old: Symbol, new: Symbol) -> Iterator[Reason]:
    is_virtual = "virtual" in _implied_labels(old)
    for position, (before, after) in enumerate(zip_longest(_own_parameters(old), _own_parameters(new)), 1):
        name = f"`{known}`" if (known := (before or after).name) else str(position)
        if after is None:
            yield Reason(f"parameter {name} was removed", True)
        elif before is None and not after.default and "..." not in after.type + after.name:
            yield Reason(f"parameter {name} was added without a default", True)
        elif before is None:
            yield Reason(f"optional parameter {name} was added" + ", which overrides lack" * is_virtual, is_virtual)
        else:
            is_moved = bool(before.name) and before.name != after.name
            is_moved = is_moved and any(other.name == before.name for other in new.parameters)
            yield from [Reason(f"parameter {name} moved", True)] if is_moved else _parameter(name, before, after)


def _parameter(name: str, old: Parameter, new: Parameter) -> Iterator[Reason]:
    if (before := _parameter_type(old)) != (after := _parameter_type(new)):
        only_gains_const = after == ["const", *before] and before.count("*") + before.count("&") == 1
        yield Reason(f"parameter {name} changed from `{old.type}` to `{new.type}`", not only_gains_const)
    elif old.name and new.name and old.name != new.name:
        yield Reason(f"parameter {name} was renamed to `{new.name}`", False)
    if old.default and not new.default:
        yield Reason(f"parameter {name} lost its default", True)
    elif tokens(old.default) != tokens(new.default):
        yield Reason(f"parameter {name} now defaults to `{new.default}`", False)


def _template_heads(old: Symbol, new: Symbol) -> Iterator[Reason]:
    before, after = _split_template(old.signature)[0], _split_template(new.signature)[0]
    if len(before) != len(after):
        added = after[len(before) :]
        is_optional = bool(before and added) and all("=" in each or "..." in each for each in added)
        is_deduced = old.kind in _FUNCTIONS and not before
        yield Reason(f"has {len(after)} template parameters, not {len(before)}", not (is_optional or is_deduced))
    elif any("=" in was and "=" not in now for was, now in zip(before, after, strict=True)):
        yield Reason("a template parameter lost its default", True)


def _split_template(signature: str) -> tuple[list[list[str]], list[str]]:
    """The template parameters, and the rest of the signature."""
    words = tokens(signature)
    if words[:2] != ["template", "<"]:
        return [], words
    parameters: list[list[str]] = [[]]
    depth = 0
    for position, word in enumerate(words[2:], 2):
        depth += (word in "<(") - (word in ">)")
        if depth < 0:
            return list(filter(None, parameters)), words[position + 1 :]
        if word == "," and not depth:
            parameters.append([])
        else:
            parameters[-1].append(word)
    return [], words


def _own_parameters(symbol: Symbol) -> list[Parameter]:
    return [parameter for parameter in symbol.parameters if parameter.name or parameter.type != "void"]


def _parameter_type(parameter: Parameter) -> list[str]:
    """Without a `const` on the parameter itself, and with any other in front."""
    words = [word for word in tokens(parameter.type) if word not in _SPECIFIERS]
    if words[-1:] == ["const"] or not {"*", "&", "&&", "["} & set(words):
        return words[1:] if words[:1] == ["const"] and words[-1] != "const" else _without_last_const(words)
    if len(words) > 2 and words[-2] == "const" and words[-3] not in "*&":
        return ["const", *words[:-2], words[-1]]
    return words


def _without_last_const(words: list[str]) -> list[str]:
    return words[:-1] if words[-1:] == ["const"] else words


def _return_type(symbol: Symbol) -> list[str]:
    words = _split_template(symbol.signature)[1]
    name = "operator" if own_name(symbol).startswith("operator") and "operator" in words else own_name(symbol)
    end = next((at for at, word in enumerate(words) if word == name and words[at + 1 : at + 2] != ["::"]), 0)
    while words[end - 1 : end] == ["::"]:
        end -= 2
    leading = [word for word in words[: max(end, 0)] if word not in _SPECIFIERS]
    if leading == ["auto"] and "->" in words:
        trailing = " ".join(words[words.index("->") + 1 :])
        return re.split(r" (?:=|override|final|requires)(?: |$)", trailing)[0].split()
    return leading


def _declared_type(symbol: Symbol) -> list[str]:
    words = _split_template(symbol.signature)[1]
    if words[:1] == ["using"]:
        words = words[words.index("=") + 1 :] if "=" in words else []
    else:
        words = words[: next((at for at, word in enumerate(words) if word in "={"), len(words))]
    words = ["const" if word == "constexpr" else word for word in words]
    return [word for word in words if word not in _SPECIFIERS and word != own_name(symbol)]


def _spelled(words: list[str]) -> str:
    return re.sub(r" (?![\w(])|(?<![\w,]) ", "", " ".join(words))
