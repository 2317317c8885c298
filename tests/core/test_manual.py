"""Holds the manual and the README against the code."""

import json
import re
import shlex
from pathlib import Path

import msgspec
import pytest
import typer
import yaml

from docgen.cli.app import app
from docgen.config import Settings
from docgen.project.file_types import FileTypes
from docgen.project.mkdocs_file import PLUGIN, parse_settings, plugin_entries
from tests.support.sample import SHAPES

CHECKOUT = Path(__file__).parents[2]
PAGES = {path.name: path.read_text("utf-8") for path in (CHECKOUT / "README.md", *CHECKOUT.glob("site_src/*.md"))}
COMMANDS = typer.main.get_command(app).commands


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", PAGES[page], re.MULTILINE | re.DOTALL)


def docgen_lines(page):
    text = "\n".join(blocks(page, "sh|bash|shell|console")).replace("\\\n", " ")
    lines = re.findall(r"^(?:\$ )?docgen (.*?)(?: [|>&].*)?$", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def test_the_settings_page_gives_every_setting_with_its_default():
    rows = re.findall(r"^\| `(\w+)` \| `([^`]*)` \| ", PAGES["settings.md"], re.MULTILINE)
    assert {name: json.loads(default) for name, default in rows} == json.loads(msgspec.json.encode(Settings()))


def test_the_settings_page_gives_the_type_of_each_extension():
    rows = re.findall(r"^\| `(\w+)` \| (`\.[^|,:]*)", PAGES["settings.md"], re.MULTILINE)
    listed = {suffix: name for name, suffixes in rows for suffix in re.findall(r"`(.*?)`", suffixes)}
    assert listed == FileTypes({})._types


def test_the_manual_names_every_command_and_option():
    assert set(re.findall(r"^\| \[?`docgen (\w+)`", PAGES["commands.md"], re.MULTILINE)) == set(COMMANDS)
    options = {name for command in COMMANDS.values() for option in command.params for name in option.opts}
    assert [name for name in options if name.startswith("--") and name not in "".join(PAGES.values())] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_commands_and_settings_in_examples_are_accepted(page):
    for name, *arguments in docgen_lines(page):
        if not name.startswith("-") and "--help" not in arguments:
            COMMANDS[name].make_context(name, arguments)
    for block in blocks(page, "yaml"):
        assert isinstance(parse_settings(plugin_entries(yaml.safe_load(block)).get(PLUGIN)), Settings)


@pytest.mark.parametrize("page", ["getting-started.md", "commands.md", "publishing.md"])
def test_the_commands_of_a_page_run_in_their_order(page, write_tree, command):
    root = write_tree(SHAPES)
    lines = [line for line in docgen_lines(page) if line[0] != "serve"]  # It has tests of its own.
    assert lines
    for line in lines:
        outcome = command(root, *line)
        assert outcome.status == 0, (line, outcome.err)
    assert any(root.glob("*/api/classes/shapes/Circle*"))
