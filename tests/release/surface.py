"""What programs and links may rely on, as lines of text. This runs under every release."""

import html
import inspect
import re
from typing import Literal, get_args, get_origin, get_type_hints

import typer

import docgen
from docgen.cli.app import app

REDIRECT = re.compile(r"""http-equiv=["']?refresh[^>]*url=([^"'>#]+)""")
ANCHOR = re.compile(r"""<\w[^<>]*\sid=["']?([^"'\s>]+)""")
HEADING = re.compile(r"""<h[1-6][^<>]*\sid=["']?([^"'\s>]+)""")


def options():
    for name, command in typer.main.get_command(app).commands.items():
        for position, parameter in enumerate(each for each in command.params if each.param_type_name == "argument"):
            yield f"{name} argument {position}{'' if parameter.required else ', optional'}"
        for parameter in (each for each in command.params if each.param_type_name == "option"):
            hint = get_type_hints(inspect.unwrap(command.callback))[parameter.name]
            choices = get_args(hint) if get_origin(hint) is Literal else ()
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {choice}" for choice in choices)


def python_api():
    for name in docgen.__all__:
        value = getattr(docgen, name)
        members = inspect.getmembers(value) if inspect.isclass(value) else []
        for label, item in [(name, value), *((f"{name}.{key}", item) for key, item in members if key[0] != "_")]:
            yield label
            if inspect.isfunction(item):
                for position, parameter in enumerate(inspect.signature(item).parameters.values()):
                    optional = "" if parameter.default is parameter.empty else ", optional"
                    yield f"{label} parameter {position} {parameter.name}{optional}"


def anchors(page, pattern=ANCHOR):
    """Those of the page to which this one redirects, if it does."""
    text = page.read_text("utf-8")
    if target := REDIRECT.search(text):
        moved = page.parent / target[1]
        return anchors(moved / "index.html" if moved.is_dir() else moved, pattern)
    return {html.unescape(name) for name in pattern.findall(text)}
