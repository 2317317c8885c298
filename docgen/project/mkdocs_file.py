"""Reads docgen's settings from `mkdocs.yml` as data: no tag in it imports or runs anything."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, get_args, get_origin

import msgspec
import yaml
from yaml_env_tag import construct_env_tag

from docgen.config import GraphKind, Settings
from docgen.model.diagnostics import InputError

NAMES = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
PLUGIN = "docgen"
_FOLDER = re.compile(r"(?!assets/docgen\b)[\w-][\w.-]*(?:/[\w-][\w.-]*)*", re.ASCII)
"""One that a URL can hold unquoted."""


class _Loader(yaml.SafeLoader):
    """Knows `!ENV`, and reads any other tag as nothing."""


_Loader.add_constructor("!ENV", construct_env_tag)
_Loader.add_multi_constructor("", lambda loader, tag, node: None)


def find_mkdocs_file(folder: Path) -> Path | None:
    """The folder's own `mkdocs.yml`."""
    return next((folder / name for name in NAMES if (folder / name).is_file()), None)


def read_mkdocs_file(path: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    """Its keys, with those that it takes over by `INHERIT`."""
    if path.resolve() in heirs:
        raise InputError(f"{path.name} inherits from itself: correct its INHERIT")
    try:
        content = yaml.load(path.read_bytes(), _Loader) or {}
    except OSError as error:
        raise InputError(f"cannot read {path} ({error.strerror}): correct the path") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path.name}:{line}: broken YAML, {error.problem}: mend that line or the last") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path.name}: broken YAML, {str(error).splitlines()[0]}: save it as UTF-8 YAML") from None
    if not isinstance(content, dict):
        raise InputError(f"{path.name} is no mapping: write lines such as `site_name: My project`")
    if "INHERIT" not in content:
        return content
    return _merged(read_mkdocs_file(path.parent / str(content.pop("INHERIT")), (*heirs, path.resolve())), content)


def plugin_entries(content: Mapping[str, Any], *, enabled_groups_only: bool = False) -> dict[str, Any]:
    """The options of each plugin by its name, whichever way the list is written, and in Material's groups too."""
    plugins = content.get("plugins") or []
    entries: dict[str, Any] = {}
    for entry in plugins if isinstance(plugins, list) else [plugins]:
        if isinstance(plugins, list) and isinstance(entry, dict) and PLUGIN in entry and len(entry) > 1:
            stray = next(key for key in entry if key != PLUGIN)
            raise InputError(f"the setting `{stray}` stands level with `docgen:`: indent it further than that word")
        for name, options in entry.items() if isinstance(entry, dict) else [(str(entry), None)]:
            if name not in ("group", "material/group") or not isinstance(options, Mapping):
                entries[name] = options
            elif options.get("enabled") or not enabled_groups_only:
                entries |= plugin_entries(options)
    return entries


def is_offline(content: Mapping[str, Any]) -> bool:
    """Whether Material's `offline` plugin is on, which turns `use_directory_urls` off."""
    entries = plugin_entries(content, enabled_groups_only=True)
    return any((entries[name] or {}).get("enabled", True) for name in entries.keys() & {"offline", "material/offline"})


def parse_settings(options: Any) -> Settings:
    """Check the plugin's options. One value may stand for a list of one, and an empty value for the default."""
    if not isinstance(options or {}, Mapping):
        raise InputError("the `docgen` entry is no mapping: indent settings below it, such as `sources: [src]`")
    fields = {field.name: field for field in msgspec.structs.fields(Settings)}
    values = {}
    for name, value in (options or {}).items():
        if name == "enabled":  # MkDocs gives every plugin this one.
            continue
        if name not in fields:
            close = difflib.get_close_matches(str(name).lower(), fields, n=1)
            remedy = f"did you mean `{close[0]}`?" if close else f"use one of {', '.join(fields)}"
            raise InputError(f"docgen has no setting `{name}`: {remedy}")
        if value is not None:
            values[name] = [value] if isinstance(value, str) and get_origin(fields[name].type) is tuple else value
    if isinstance(folder := values.get("reference_path"), str):
        values["reference_path"] = folder = folder.replace("\\", "/").removeprefix("./").strip("/")
        if not _FOLDER.fullmatch(folder):
            raise InputError(f"the setting `reference_path` is {folder!r}: name a folder of the site, as in `cpp/api`")
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError as error:
        problem = re.sub(r"(.*) - at `(?:key` in `)?\$\.(.*)`", r"the setting `\2` is wrong: \1", str(error))
        problem = problem.replace("`array`", "a list").replace("`object`", "a mapping")
        is_kind = problem.startswith("the setting `graphs[")
        remedy = f"use some of {', '.join(get_args(GraphKind))}" if is_kind else "correct it, or leave it out"
        raise InputError(f"{problem}: {remedy}") from None


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    return parent | {
        key: _merged(parent[key], value) if isinstance(value, dict) and isinstance(parent.get(key), dict) else value
        for key, value in child.items()
    }
