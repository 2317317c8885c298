"""Holds the lines of an `expect.txt` against the JSON export. tests/conformance/README.md gives their grammar."""

import json
import re
import shlex

from docgen.export.collect import collect
from docgen.export.json import write_json

KIND_OF_VERB = {"calls": "call", "uses": "use", "binds": "binding"}


def export_json(analysis):
    return write_json(collect(analysis))


def unmet(analysis, expectations):
    """The lines of `expectations` that do not hold."""
    export = json.loads(export_json(analysis))
    lines = [(line.strip(), shlex.split(line, comments=True)) for line in expectations.splitlines()]
    return [line for line, words in lines if words and not _holds(export, *words)]


def _holds(export, verb, subject, *rest):
    if verb == "diagnostic":
        return any(rest[0] in item["message"] for item in export["diagnostics"] if item["file"] == subject)
    if verb in ("includes", "noincludes"):
        answers = [rest[1] in file["includes"] for file in export["files"] if file["path"] == subject]
        return answers == [verb == "includes"]
    subjects = _pick(export, subject)
    if rest[:1] == ("->",):
        return _related(export, verb, subjects, _pick(export, rest[1]), rest[3:])
    return _described(verb, list(subjects.values()), *rest)


def _described(verb, symbols, value=""):
    if verb in ("count", "nosymbol"):
        return len(symbols) == int(value or 0)
    if verb in ("label", "nolabel"):
        return bool(symbols) and any(value in symbol["labels"] for symbol in symbols) == (verb == "label")
    if verb == "symbol":
        return value in [symbol["kind"] for symbol in symbols]
    mentions = [_dense(value) in _dense(symbol[verb.removeprefix("no")] or "") for symbol in symbols]
    return bool(symbols) and any(mentions) != verb.startswith("no")


def _related(export, verb, sources, targets, line):
    if not (sources and targets):
        return False
    if verb == "nooverrides":
        return not _related(export, "overrides", sources, targets, line)
    if verb in ("base", "overrides"):
        field = {"base": "bases"}.get(verb, verb)
        return any(other in targets for symbol in sources.values() for other in symbol[field])
    uses = [use for use in export["references"] if use["from"] in sources and use["to"] in targets]
    if verb in KIND_OF_VERB:
        return bool(uses) and all(use["kind"] == KIND_OF_VERB[verb] for use in uses)
    if line:
        return int(line[0]) in [use["line"] for use in uses]
    return {"ref": any(use["exact"] for use in uses), "maybe": bool(uses), "noref": not uses}[verb]


def _pick(export, selector):
    name, file, line = re.fullmatch(r"([^@]*)@?([^:]*):?(\d*)", selector).groups()
    named = [symbol for symbol in export["symbols"] if _bare(symbol["qualified_name"]) == _bare(name)]
    return {symbol["id"]: symbol for symbol in named if not file or _lies_at(symbol, file, line)}


def _lies_at(symbol, file, line):
    return any(at["file"] == file and (not line or at["line"] == int(line)) for at in symbol["locations"])


def _bare(name):
    """Without unnamed scopes and template arguments; the angle brackets of an operator's name stay."""
    name = re.sub(r"\(anonymous[^)]*\)::", "", name)
    operator = re.search(r"\boperator\b|$", name).start()
    depth, kept = 0, ""
    for character in name[:operator]:
        depth += character == "<"
        kept += "" if depth else character
        depth -= character == ">"
    return _dense(kept + name[operator:])


def _dense(text):
    return re.sub(r"\s", "", text)
