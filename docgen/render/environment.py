"""The Jinja environment."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.loaders import ChoiceLoader

from docgen.model.diagnostics import InputError
from docgen.render.filters import FILTERS


def templates_folder() -> Path:
    """docgen's own templates: inside the package when installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "templates" if (package / "templates").is_dir() else package.parent / "templates"


class _Unindenting(FileSystemLoader):
    """Templates are indented for their readers; the pages need not carry that."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:  # type: ignore[override]
        source, filename, _ = super().get_source(environment, template)
        return "".join(line.strip() for line in source.splitlines()), filename, None


def environment(overrides: Path | None) -> Environment:
    """A template in `overrides` hides docgen's, which stays within reach as `docgen/NAME`."""
    if overrides is None:
        return _environment(None, ())
    if not overrides.is_dir():
        raise InputError(
            f"The templates folder {overrides} does not exist. Create it, or mend the `templates` setting."
        )
    # A server lives through edits to the templates.
    return _environment(overrides, tuple((path, path.stat().st_mtime_ns) for path in sorted(overrides.rglob("*.html"))))


@cache
def _environment(overrides: Path | None, versions: tuple[tuple[Path, int], ...]) -> Environment:
    own = _Unindenting(templates_folder())
    users = [FileSystemLoader(overrides, encoding="utf-8-sig")] if overrides else []
    templates = Environment(
        loader=ChoiceLoader([*users, own, PrefixLoader({"docgen": own})]),
        autoescape=True,
        auto_reload=False,
        undefined=StrictUndefined,
    )
    templates.filters |= FILTERS
    if not overrides:
        # docgen's own templates read only attributes that exist, and the built-in is much faster than Jinja's.
        templates.getattr = getattr  # type: ignore[method-assign, assignment]
    return templates


@contextmanager
def blaming_overrides(overrides: Path | None) -> Iterator[None]:
    """Turn an error that passed through one of the user's templates into a message with its place."""
    try:
        yield
    except Exception as error:
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if overrides and Path(frame.filename).is_relative_to(os.path.normpath(overrides)):
                raise InputError(f"{frame.filename}:{frame.lineno}: {error}. Mend or remove this template.") from error
        raise
