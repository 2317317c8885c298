"""What docgen asks of MkDocs's theme, and the look of a site that has no `mkdocs.yml`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from docgen.config import Settings

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.structure.files import Files

ASSETS = "assets/docgen"
STYLESHEET = "css/docgen.css"
_STYLESHEET_PARTS = ("css/pages.css", "css/prose.css", "css/interactive.css")
SCRIPT = "js/docgen.js"
UNUSED_THEME_FILES = ("assets/javascripts/lunr/", "assets/javascripts/workers/")
"""Those of the theme's own search, which docgen's replaces."""


def default_theme(logo: str | None = None) -> dict[str, Any]:
    """Light or dark as the system is, and with no fonts from another host."""
    modes = [("light", "default", "brightness-7", "dark"), ("dark", "slate", "brightness-4", "light")]
    palette = [
        {
            "media": f"(prefers-color-scheme: {mode})",
            "scheme": scheme,
            "toggle": {"icon": f"material/{icon}", "name": f"Switch to {other} mode"},
        }
        for mode, scheme, icon, other in modes
    ]
    return {"name": "material", "font": False, "palette": palette, "features": ["toc.follow"], "logo": logo}


def is_material(config: "MkDocsConfig") -> bool:
    """Whether the theme is Material or extends it."""
    return any(Path(folder).parent.name == "material" for folder in config.theme.dirs)


def has_feature(config: "MkDocsConfig", name: str) -> bool:
    """One of Material's `features`."""
    return name in (config.theme.get("features") or ())


def adjust_config(config: "MkDocsConfig", settings: Settings) -> None:
    """Load docgen's styles and script before the user's."""
    from mkdocs.config.config_options import ExtraScriptValue

    config.extra_css.insert(0, f"{ASSETS}/{STYLESHEET}")
    moved = settings.reference_path != Settings().reference_path
    script = ExtraScriptValue(f"{ASSETS}/{SCRIPT}" + f"?reference={settings.reference_path}" * moved)
    script.defer = True
    config.extra_javascript.insert(0, script)
    if is_material(config):
        # Instant navigation swaps pages without running their scripts again.
        features = config.theme.get("features") or []
        config.theme["features"] = [name for name in features if not name.startswith("navigation.instant")]


def add_assets(files: "Files", config: "MkDocsConfig", overrides: Path | None) -> None:
    """docgen's styles and scripts, in place of the theme's files that no page loads."""
    from mkdocs.structure.files import File

    from docgen.render.environment import templates_folder

    if is_material(config):
        for file in list(files):
            unused = file.src_uri.startswith(UNUSED_THEME_FILES) or file.src_uri.endswith(".map")
            if unused and file.src_dir in config.theme.dirs:
                files.remove(file)
    for folder in [*([overrides] if overrides else []), templates_folder()]:
        for path in sorted(path for path in (folder / "assets").rglob("*") if path.is_file()):
            name = f"{ASSETS}/{path.relative_to(folder / 'assets').as_posix()}"
            if files.get_file_from_path(name) is None:
                files.append(File.generated(config, name, abs_src_path=str(path)))
    parts = [files.src_uris[f"{ASSETS}/{name}"] for name in _STYLESHEET_PARTS]
    if files.get_file_from_path(name := f"{ASSETS}/{STYLESHEET}") is None:
        files.append(File.generated(config, name, content="\n".join(part.content_string for part in parts)))
    for part in parts:
        files.remove(part)


@contextmanager
def without_search_box(config: "MkDocsConfig") -> Iterator[None]:
    """Material draws its box if it finds its plugin's name. Other plugins look for that too, so it goes briefly."""
    plugins: dict[str, Any] = config.plugins
    in_order = dict(plugins)
    plugins.pop("material/search", None)
    try:
        yield
    finally:
        plugins.clear()
        plugins.update(in_order)  # Unlike an assignment, this registers no events.
