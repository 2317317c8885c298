"""What docgen asks of MkDocs's theme, and the look of a site that has no `mkdocs.yml`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mkdocs.config.defaults import MkDocsConfig

ASSETS = "assets/docgen"
STYLESHEETS = ("css/pages.css", "css/prose.css", "css/interactive.css")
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
    return {"name": "material", "font": False, "palette": palette, "features": [], "logo": logo}


def is_material(config: "MkDocsConfig") -> bool:
    """Whether the theme is Material or extends it."""
    return any(Path(folder).parent.name == "material" for folder in config.theme.dirs)


def adjust_config(config: "MkDocsConfig") -> None:
    """Load docgen's styles before the user's, and leave the page with one search box."""
    from mkdocs.config.config_options import ExtraScriptValue

    config.extra_css[:0] = [f"{ASSETS}/{name}" for name in STYLESHEETS]
    script = ExtraScriptValue(f"{ASSETS}/{SCRIPT}")
    script.defer = True
    config.extra_javascript.insert(0, script)
    if is_material(config):
        # The theme draws its box if it finds this name. The plugin's events stay registered, so its index is written.
        config.plugins.pop("material/search", None)
        # Instant navigation swaps pages without running their scripts again.
        features = config.theme.get("features") or []
        config.theme["features"] = [name for name in features if not name.startswith("navigation.instant")]
